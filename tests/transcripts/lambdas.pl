% A lambda is copied for each call, but for the variables that it shares and for its ground parts.

?- maplist([X, Y]>>(Y is 2 * X), [1, 2, 3], Ys).
%@ Ys = [2, 4, 6].
?- maplist([X]>>(X = Y), [1, 2]).
%@ true.
?- maplist({Y}/[X]>>(X = Y), [1, 2]).
%@ false.
?- call({Y}/[X]>>(X = Y), 1).
%@ Y = 1.
?- call([X]>>atom_length(X), abc, Length).
%@ Length = 3.
?- call({L}/atom_length(abc, L)).
%@ L = 3.
?- Counter = count(0), maplist([X]>>nb_setarg(1, Counter, X), [1, 2]).
%@ Counter = count(2).
?- _Cycle = f(_Cycle, _), call([X]>>(_Cycle = f(_, X)), 1).
%@ true.
?- catch(call([_, _]>>true, 1), error(E, _), true).
%@ E = domain_error(lambda_parameters, [_, _]>>true).
?- time(call([X]>>succ(X, _), 1)).
%@ % 2 inferences
%@ true.

?- is_lambda([X]>>p(X)), \+ is_lambda(p), lambda_calls([X]>>p(X), [a, b], Goal).
%@ X = a,
%@ Goal = p(a, b).
