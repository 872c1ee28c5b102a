% library(broadcast).

:- use_module(library(broadcast)).

?- broadcast(nobody_listens).
%@ true.
?- listen(tick(_N), writeln(first(_N))), listen(clock, tick(_M), ( member(_K, [_M, other]), writeln(second(_K)) )).
%@ true.
?- broadcast(tick(1)).
%@ second(1)
%@ first(1)
%@ true.
?- listen(clock, colour(_C), member(_C, [red, green])), listen(clock, colour(_D), member(_D, [red, green])).
%@ true.
?- broadcast(colour(C)).
%@ true.
?- broadcast_request(colour(C)).
%@ C = red ;
%@ C = green.
?- listening(Listener, tick(7), _Module:_).
%@ Listener = clock ;
%@ Listener = user.
?- unlisten(clock, tick(_)), broadcast(tick(2)).
%@ first(2)
%@ true.
?- unlisten(_, _, writeln(_)), broadcast(tick(3)).
%@ true.
?- unlisten(clock), listening(_, _, _).
%@ false.
?- listen(alarm, throw(ring)), catch(broadcast(alarm), Ball, true).
%@ Ball = ring.
