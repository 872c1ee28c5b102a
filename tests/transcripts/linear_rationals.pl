error(Goal, Error) :- catch(Goal, error(Error, _), true).

% The names are the program's own until it imports one of the two libraries.
?- error({_ = 1}, Braces), error(inf(_, _), Inf), \+ predicate_property(dump(_, _, _), defined).
?- clpq:{X = 1/3}, clpr:{Y = 1/4}.

:- use_module(library(clpq)).

% Equations.
?- {X + Y = 10, X - Y = 3}.
?- {X = 2*Y + 3*Z - 4}.
?- {X + Y + Z = 10, X - Y = 2}.
?- {X = Y/3 - Z/2}, Z = 1.
?- {X = 0.1 + 0.2, Y =:= 1r3 * X, Z = 1.0e20}.
?- {X + Y = 1, 2*X + 2*Y = 3}.
?- {X + Y = Y + X}.
?- {X = 1/0} ; {X = Y/Z}, Z = 0.
?- {9223372036854775807*X + Y = -9223372036854775808, X - 4611686018427387904*Y = 1}.

% Inequalities, and the equalities that they hide.
?- {X >= 1, X =< 5, X > 0, 2*X < 11}.
?- {X >= Y, Y >= Z, Z >= X}.
?- {X >= 0, Y >= 0, Z >= 0, X + Y =< 0}.
?- {A >= 0, B >= A, C >= B, C =< 1, D >= 0, D =< C - A}, A = 1.
?- {X > Y, Y >= Z, Z >= X}.
?- {X > 1}, X = 1.

% Disequalities and disjunctions.
?- {X =\= Y}, ( X = Y ; {X >= Y, Y >= X} ; X = 1, Y = 2 ).
?- {X + Y =\= 3, X >= 1}.
?- {X >= 0, (X = 1 ; X = -1 ; X > 2), Y = 2*X}.

% Unification.
?- {X >= 1}, {Y =< 1}, X = Y.
?- {X >= 1, Y =< 2}, X = Y.
?- {X + Y = 3}, ( f(X, Y) = f(1, 1) ; f(X, Y) = f(1, 2) ).
?- {X >= 1}, error(X = a, Atom), error(X = 2.0, Float).
?- {X >= 1}, freeze(X, writeln(fixed(X))), {X =< 1}.
?- freeze(Y, writeln(woken)), {X >= 1}, X = Y, {Y =< 1}.
?- {X = Y + 1}, dif(X, 2), Y = 1.
?- X in 1..3, {Y = X/2}, Z #= X + 1, Y = 1.
?- X in 1..3, {Y = X/2, Y > 1/2}, label([X]).
?- clpr:{X >= 1}, error({X >= 2}, permission_error(Action, Type, _)), clp_type(X, Library).

% What is not linear waits.
?- {X*Y = Z}.
?- {X*Y = Z, X = W + 1}, W = 2.
?- {X*Y >= 3}, ( X = 0 ; X = -2 ).
?- {(X + 1)*(X - 1) - X*X = Z}.
?- {X = (Y + 1)^2}.
?- {X*Y = 4}, X = Y.
?- {A = abs(X), B = min(X, 1), C = max(X, 1), D = pow(X, -3), E = exp(2, X)}, X = -2.
?- {2 = 6/X + 1, Y^2 = 0, 2^Z = 8, W^(1/2) = 3, sin(V) = 0, 2 = 1/(U + 1)}.
?- {0 = 1/_}.
?- {X/Y = 2}, X = 4.
?- length(_Xs, 40), foldl([X, P, P*(1 + X)]>>true, _Xs, 1, _Product), {Y = _Product}, maplist(=(1), _Xs).

% Entailment and optima.
?- {X >= 1}, entailed(X > 0), entailed(X =\= 0), entailed((X > 2 ; X < 3)), \+ entailed((X > 0, X > 1)).
?- {X > 1}, inf(X, Low), \+ sup(X, _), \+ minimize(X), inf(X, 1).
?- {X >= 0, Y >= 0, 2*X + Y =< 8, X + 3*Y =< 9}, sup(X + Y, Best, [X, Y], Corner).
?- {X >= 0, Y >= 0, 2*X + Y =< 8, X + 3*Y =< 9}, maximize(X + Y).
?- {X >= 0, Y >= 0, X + Y =< 4}, maximize(X + Y).
?- {X >= 1}, inf(X*Y, Low), ( true ; Y = 2 ).
?- {_X >= 3/2, _Y >= _X + 1/4}, bb_inf([_X, _Y], _X + _Y, Low, Vertex), bb_inf([_X], _X + _Y, Mixed).
?- {_X > 1, _X =\= 2}, bb_inf([_X], _X, Low, Vertex).
?- {_X >= 1.01}, bb_inf([_X], _X, Low, Vertex, 0.1).
?- {X >= 1/3, X =< 2/3}, bb_inf([X], X, _) ; {X >= 0}, bb_inf([X], -X, _).

% Projection.
between_two(X, Z) :- {X =< Y, Y + 1 < Z}.
shadow(X, Y) :- {X = A + B, Y = A - B, A >= 0, B >= 0, C >= 0, A + B + C =< 1}.
product(X) :- {X = Y + 1, Y*Z = 3, Z >= 0}.

?- between_two(X, Z).
?- shadow(X, Y).
?- shadow(X, _).
?- product(X).
?- \+ \+ ( {X >= 1, Y >= X, Z >= Y, Z >= 0}, dump([X, Z], [x, z], Constraints), print(Constraints), nl ).
?- \+ \+ ( {X*Y = Z, X =\= 1}, dump([X, Y, Z], [x, y, z], Constraints), print(Constraints), nl ).
?- {X + Y = 1}, ordering([X, Y]).
?- error(dump([1], _, _), Error).

% A copy has constraints of its own.
?- findall(X-Y, shadow(X, Y), [A-B]), {B >= 1}.
?- findall(X, ( {X > 1} ; {X < 0} ), Both).
?- {X >= 1}, copy_term(X, Y), {Y =< 1}.
?- findall(X, {X > 1}, [Y]), ( Y = 1 ; Y = 2 ).
?- findall(X, {X >= 1}, [A]), findall(X, {X =< 1}, [B]), A = B.
?- findall(X, product(X), [Y]), ( Y = 0 ; Y = 2 ).
?- findall(X, ( {X = 2*Y}, Y in 1..3 ), [Z]), ( Z = 8 ; Z = 6 ).
?- catch(( between_two(X, Z), throw(pair(X, Z)) ), pair(A, B), true), A = 0.
?- shadow(X, Y), copy_term(X, Copy, Goals), X = 0.

% Errors.
?- error({_}, A), error({foo}, B), error({_ = f(1)}, C), error(entailed(1 == 1), D), error({_ = 2^(2^30)}, E).
?- _X = _X + 1, error({_ = _X}, type_error(Type, _)), _C = (_C, 1 = 1), error({_C}, type_error(Type, _)).
