error(Goal, Error) :- catch(Goal, error(Error, _), true).

% The names are the program's own until it imports one of the two libraries.
?- error({_ = 1}, Braces), error(inf(_, _), Inf), \+ predicate_property(dump(_, _, _), defined).
%@ Braces = existence_error(procedure, {}/1),
%@ Inf = existence_error(procedure, inf/2).
?- clpq:{X = 1/3}, clpr:{Y = 1/4}.
%@ X = 1r3,
%@ Y = 0.25.

:- use_module(library(clpq)).

% Equations.
?- {X + Y = 10, X - Y = 3}.
%@ X = 13r2,
%@ Y = 7r2.
?- {X = 2*Y + 3*Z - 4}.
%@ {X= -4+2*Y+3*Z}.
?- {X + Y + Z = 10, X - Y = 2}.
%@ {Y= -2+X, Z=12-2*X}.
?- {X = Y/3 - Z/2}, Z = 1.
%@ Z = 1,
%@ {X= -1r2+1r3*Y}.
?- {X = 0.1 + 0.2, Y =:= 1r3 * X, Z = 1.0e20}.
%@ X = 3r10,
%@ Y = 1r10,
%@ Z = 100000000000000000000.
?- {X + Y = 1, 2*X + 2*Y = 3}.
%@ false.
?- {X + Y = Y + X}.
%@ true.
?- {X = 1/0} ; {X = Y/Z}, Z = 0.
%@ false.
?- {9223372036854775807*X + Y = -9223372036854775808, X - 4611686018427387904*Y = 1}.
%@ X = -42535295865117307932921825928971026431r42535295865117307928310139910543638529,
%@ Y = -18446744073709551615r42535295865117307928310139910543638529.

% Inequalities, and the equalities that they hide.
?- {X >= 1, X =< 5, X > 0, 2*X < 11}.
%@ {X>=1, X=<5}.
?- {X >= Y, Y >= Z, Z >= X}.
%@ {Y=X, Z=X}.
?- {X >= 0, Y >= 0, Z >= 0, X + Y =< 0}.
%@ X = Y, Y = 0,
%@ {Z>=0}.
?- {A >= 0, B >= A, C >= B, C =< 1, D >= 0, D =< C - A}, A = 1.
%@ A = B, B = C, C = 1,
%@ D = 0.
?- {X > Y, Y >= Z, Z >= X}.
%@ false.
?- {X > 1}, X = 1.
%@ false.

% Disequalities and disjunctions.
?- {X =\= Y}, ( X = Y ; {X >= Y, Y >= X} ; X = 1, Y = 2 ).
%@ X = 1,
%@ Y = 2.
?- {X + Y =\= 3, X >= 1}.
%@ {X>=1, X+Y=\=3}.
?- {X >= 0, (X = 1 ; X = -1 ; X > 2), Y = 2*X}.
%@ X = 1,
%@ Y = 2 ;
%@ {Y=2*X, X>2}.

% Unification.
?- {X >= 1}, {Y =< 1}, X = Y.
%@ X = Y, Y = 1.
?- {X >= 1, Y =< 2}, X = Y.
%@ X = Y,
%@ {Y>=1, Y=<2}.
?- {X + Y = 3}, ( f(X, Y) = f(1, 1) ; f(X, Y) = f(1, 2) ).
%@ X = 1,
%@ Y = 2.
?- {X >= 1}, error(X = a, Atom), error(X = 2.0, Float).
%@ Atom = type_error(rational, a),
%@ Float = type_error(rational, 2.0),
%@ {X>=1}.
?- {X >= 1}, freeze(X, writeln(fixed(X))), {X =< 1}.
%@ fixed(1)
%@ X = 1.
?- freeze(Y, writeln(woken)), {X >= 1}, X = Y, {Y =< 1}.
%@ woken
%@ Y = X, X = 1.
?- {X = Y + 1}, dif(X, 2), Y = 1.
%@ false.
?- X in 1..3, {Y = X/2}, Z #= X + 1, Y = 1.
%@ X = 2,
%@ Y = 1,
%@ Z = 3.
?- X in 1..3, {Y = X/2, Y > 1/2}, label([X]).
%@ X = 2,
%@ Y = 1 ;
%@ X = 3,
%@ Y = 3r2.
?- clpr:{X >= 1}, error({X >= 2}, permission_error(Action, Type, _)), clp_type(X, Library).
%@ Action = constrain,
%@ Type = variable,
%@ Library = clpr,
%@ {X>=1.0}.
?- findall(X, clpr:{X >= 1}, [Y]), error({Y >= 2}, permission_error(Action, _, _)).
%@ Action = constrain,
%@ {Y>=1.0}.

% What is not linear waits.
?- {X*Y = Z}.
%@ {Y*X-Z=0}.
?- {X*Y = Z, X = W + 1}, W = 2.
%@ X = 3,
%@ W = 2,
%@ {Z=3*Y}.
?- {X*Y >= 3}, ( X = 0 ; X = -2 ).
%@ X = -2,
%@ {Y=< -3r2}.
?- {(X + 1)*(X - 1) - X*X = Z}.
%@ Z = -1.
?- {X = (Y + 1)^2}.
%@ {-1-2*Y-Y^2+X=0}.
?- {X*Y = 4}, X = Y.
%@ X = Y,
%@ {-4+Y^2=0}.
?- {A = abs(X), B = min(X, 1), C = max(X, 1), D = pow(X, -3), E = exp(2, X)}, X = -2.
%@ A = 2,
%@ X = B, B = -2,
%@ C = 1,
%@ D = -1r8,
%@ E = 1r4.
?- {2 = 6/X + 1, Y^2 = 0, 2^Z = 8, W^(1/2) = 3, sin(V) = 0, 2 = 1/(U + 1)}.
%@ X = 6,
%@ Y = V, V = 0,
%@ Z = 3,
%@ W = 9,
%@ U = -1r2.
?- {0 = 1/_}.
%@ false.
?- {X/Y = 2}, X = 4.
%@ X = 4,
%@ Y = 2.
?- length(_Xs, 40), foldl([X, P, P*(1 + X)]>>true, _Xs, 1, _Product), {Y = _Product}, maplist(=(1), _Xs).
%@ Y = 1099511627776.

% Entailment and optima.
?- {X >= 1}, entailed(X > 0), entailed(X =\= 0), entailed((X > 2 ; X < 3)), \+ entailed((X > 0, X > 1)).
%@ {X>=1}.
?- {X > 1}, inf(X, Low), \+ sup(X, _), \+ minimize(X), inf(X, 1).
%@ Low = 1,
%@ {X>1}.
?- {X >= 0, Y >= 0, 2*X + Y =< 8, X + 3*Y =< 9}, sup(X + Y, Best, [X, Y], Corner).
%@ Best = 5,
%@ Corner = [3, 2],
%@ {X>=0, Y>=0, X+1r2*Y=<4, X+3*Y=<9}.
?- {X >= 0, Y >= 0, 2*X + Y =< 8, X + 3*Y =< 9}, maximize(X + Y).
%@ X = 3,
%@ Y = 2.
?- {X >= 0, Y >= 0, X + Y =< 4}, maximize(X + Y).
%@ {Y=4-X, X>=0, X=<4}.
?- {X >= 1}, inf(X*Y, Low), ( true ; Y = 2 ).
%@ {X>=1},
%@ inf(X*Y, Low, [], []) ;
%@ Y = Low, Low = 2,
%@ {X>=1}.
?- {_X >= 3/2, _Y >= _X + 1/4}, bb_inf([_X, _Y], _X + _Y, Low, Vertex), bb_inf([_X], _X + _Y, Mixed).
%@ Low = 5,
%@ Vertex = [2, 3],
%@ Mixed = 17r4,
%@ {_X>=3r2, _X-_Y=< -1r4}.
?- {_X > 1, _X =\= 2}, bb_inf([_X], _X, Low, Vertex).
%@ Low = 3,
%@ Vertex = [3],
%@ {_X>1, _X=\=2}.
?- {_X >= 1.01}, bb_inf([_X], _X, Low, Vertex, 0.1).
%@ Low = 101r100,
%@ Vertex = [1],
%@ {_X>=101r100}.
?- {X >= 1/3, X =< 2/3}, bb_inf([X], X, _) ; {X >= 0}, bb_inf([X], -X, _).
%@ false.

% Projection.
between_two(X, Z) :- {X =< Y, Y + 1 < Z}.
shadow(X, Y) :- {X = A + B, Y = A - B, A >= 0, B >= 0, C >= 0, A + B + C =< 1}.
product(X) :- {X = Y + 1, Y*Z = 3, Z >= 0}.

?- between_two(X, Z).
%@ {X-Z< -1}.
?- shadow(X, Y).
%@ {X=<1, X+Y>=0, X-Y>=0}.
?- shadow(X, _).
%@ {X>=0, X=<1}.
?- product(X).
%@ {X=1+_A},
%@ {-3+_B*_A=0},
%@ {_B>=0}.
?- \+ \+ ( {X >= 1, Y >= X, Z >= Y, Z >= 0}, dump([X, Z], [x, z], Constraints), print(Constraints), nl ).
%@ [x>=1,x-z=<0]
%@ true.
?- \+ \+ ( {X*Y = Z, X =\= 1}, dump([X, Y, Z], [x, y, z], Constraints), print(Constraints), nl ).
%@ [x=\=1,y*x-z=0]
%@ true.
?- {X + Y = 1}, ordering([X, Y]).
%@ {X=1-Y}.
?- error(dump([1], _, _), Error).
%@ Error = uninstantiation_error(1).

% A copy has constraints of its own.
?- findall(X-Y, shadow(X, Y), [A-B]), {B >= 1}.
%@ A = B, B = 1.
?- findall(X, ( {X > 1} ; {X < 0} ), Both).
%@ Both = [_A, _B],
%@ {_A>1},
%@ {_B<0}.
?- {X >= 1}, copy_term(X, Y), {Y =< 1}.
%@ Y = 1,
%@ {X>=1}.
?- findall(X, {X > 1}, [Y]), ( Y = 1 ; Y = 2 ).
%@ Y = 2.
?- findall(X, {X >= 1}, [A]), findall(X, {X =< 1}, [B]), A = B.
%@ A = B, B = 1.
?- findall(X, product(X), [Y]), ( Y = 0 ; Y = 2 ).
%@ Y = 2.
?- findall(X, ( {X = 2*Y}, Y in 1..3 ), [Z]), ( Z = 8 ; Z = 6 ).
%@ Z = 6.
?- catch(( between_two(X, Z), throw(pair(X, Z)) ), pair(A, B), true), A = 0.
%@ A = 0,
%@ {B>1}.
?- shadow(X, Y), copy_term(X, Copy, Goals), X = 0.
%@ X = Y, Y = 0,
%@ Goals = [{Copy>=0, Copy=<1}].

% Errors.
?- error({_}, A), error({foo}, B), error({_ = f(1)}, C), error(entailed(1 == 1), D), error({_ = 2^(2^30)}, E).
%@ A = instantiation_error,
%@ B = type_error(clpq_constraint, foo),
%@ C = type_error(clpq_expression, f(1)),
%@ D = type_error(clpq_constraint, 1==1),
%@ E = resource_error(memory).
?- _X = _X + 1, error({_ = _X}, type_error(Type, _)), _C = (_C, 1 = 1), error({_C}, type_error(Type, _)).
%@ Type = acyclic_term.
