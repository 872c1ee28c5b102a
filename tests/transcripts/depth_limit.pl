% Proof to a limited depth.

down(0).
down(N) :- N > 0, M is N - 1, down(M).

loop :- loop.
loop.

first(X) :- member(X, [a, b]), !.
first(c).

?- call_with_depth_limit(down(3), 10, Depth).
%@ Depth = 4.
?- call_with_depth_limit(down(3), 3, Depth).
%@ Depth = depth_limit_exceeded.
?- call_with_depth_limit(down(-1), 3, Depth).
%@ false.
?- once(call_with_depth_limit(loop, 3, Depth)).
%@ Depth = 4.
?- call_with_depth_limit(first(X), 5, Depth).
%@ X = a,
%@ Depth = 2.
?- call_with_depth_limit(maplist(first, [X]), 5, Depth).
%@ X = a,
%@ Depth = 3.

% It costs one more than its goal.

?- time(down(3)).
%@ % 7 inferences
%@ true.
?- time(call_with_depth_limit(down(3), 10, _)).
%@ % 8 inferences
%@ true.

% The guards are free however they are bracketed.

done.
guarded(X) :- (X = 1, X == 1), integer(X), done.

?- time(call_with_depth_limit(guarded(_), 9, _)).
%@ % 3 inferences
%@ true.
?- time(call_with_depth_limit((forall(member(X, [1, 2]), down(X)), findall(Y, first(Y), _)), 20, _)).
%@ % 15 inferences
%@ true.
?- time((forall(member(X, [1, 2]), down(X)), findall(Y, first(Y), _))).
%@ % 14 inferences
%@ true.

% The limit holds within the goals that a builtin is given.

spin :- spin.

?- member(_Goal, [once(spin), catch(spin, _, true), catch(throw(x), x, spin), call([]>>spin), maplist([_]>>spin, [a])]),
   call_with_depth_limit(_Goal, 5, Depth).
%@ Depth = depth_limit_exceeded ;
%@ Depth = depth_limit_exceeded ;
%@ Depth = depth_limit_exceeded ;
%@ Depth = depth_limit_exceeded ;
%@ Depth = depth_limit_exceeded.
?- call_with_depth_limit(forall(true, spin), 5, Depth).
%@ Depth = depth_limit_exceeded.
?- call_with_depth_limit(findall(X, member(X, [a, b, c, d, e, f]), Found), 4, Depth).
%@ Found = [a, b, c],
%@ Depth = 5.
?- call_with_depth_limit(call_with_depth_limit(down(5), 10, Inner), 2, Outer).
%@ Inner = 6,
%@ Outer = 1.
?- call_with_depth_limit(down(1), 3, _), findall(x, down(10), Found).
%@ Found = [x].
?- call_with_depth_limit(down(1000), 1000000, Depth).
%@ Depth = 1001.
