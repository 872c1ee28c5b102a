% The flag occurs_check.

same(X, X).
loop :- X = f(X).

?- loop.
%@ true.

?- set_prolog_flag(occurs_check, true).
%@ true.

?- loop.
%@ false.

?- same(X, f(X)).
%@ false.

?- \+ memberchk(X, [f(X)]), \+ clause(same(X, f(X)), _), X \= f(X).
%@ true.

?- time(append(Front, [c], [a, b, c])).
%@ % 3 inferences
%@ Front = [a, b].

?- set_prolog_flag(occurs_check, error).
%@ true.

?- catch(same(X, f(X)), error(Error, _), true).
%@ Error = occurs_check(_A, f(_A)).

?- same(X-a, f(X)-b).
%@ false.

?- set_prolog_flag(occurs_check, false).
%@ true.

?- loop.
%@ true.

?- time(append(Front, [c], [a, b, c])).
%@ % 3 inferences
%@ Front = [a, b].
