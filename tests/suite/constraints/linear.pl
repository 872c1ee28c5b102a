:- use_module(library(clpq)).
:- set_prolog_flag(prefer_rationals, true).

add(Term, Sum, Sum + Term).

% Random expressions. Some numbers are too large for a word, so both ways of reading are taken.
fraction(Number) :-
    random_between(-4, 4, Above), random_member(Below, [1, 1, 1, 2, 3, 4611686018427387905]),
    Number is Above / Below.

expression(0, Variables, Leaf) :- !,
    ( maybe -> random_member(Leaf, Variables) ; fraction(Leaf) ).
expression(Depth, Variables, Expression) :-
    Less is Depth - 1, random_between(0, Less, Other), random_between(-2, 3, Power),
    expression(Less, Variables, A), expression(Other, Variables, B), fraction(K),
    random_member(Expression, [A + B, B - A, -A, K*A, A*K, A/K, A*B, B/A, A^Power, abs(A), min(A, B), max(B, A)]).

% Count is how many of the expressions had a value.
expressions_agree(Rounds, Count) :-
    aggregate_all(count, ( between(1, Rounds, _), expression_agrees ), Count).

expression_agrees :-
    length(Variables, 3), length(Values, 3), maplist(fraction, Values),
    random_between(1, 4, Depth), expression(Depth, Variables, Expression),
    copy_term(Variables-Expression, Values-Known),
    catch(Expected is Known, error(evaluation_error(_), _), fail),
    assertion(( {Found = Expression}, maplist([V, X]>>{V = X}, Variables, Values), Found == Expected )),
    assertion(( {Expression = Found}, Variables = Values, Found == Expected )),
    assertion(( {Known >= Expected}, \+ {Known > Expected} )).

constraint(Variables, Constraint) :-
    foldl([V, Sum, Sum + K*V]>>random_between(-2, 2, K), Variables, 0, Left),
    random_between(-2, 2, Right), random_member(Name, [=<, >=, =<, >=, <, >, =, =\=]),
    Constraint =.. [Name, Left, Right].

% Count is how many of the points were allowed.
copies_agree(Rounds, Count) :-
    aggregate_all(count, ( between(1, Rounds, _), copy_agrees ), Count).

copy_agrees :-
    Variables = [X, Y, _], length(Constraints, 4), maplist(constraint(Variables), Constraints),
    maplist([C]>>{C}, Constraints),
    copy_term([X, Y], Copy), copy_term([X, Y], Plain, Goals),
    Point = [A, B], between(-1, 2, A), between(-1, 2, B),
    (   \+ [X, Y] = Point
    ->  assertion(\+ Copy = Point), assertion(\+ ( maplist(call, Goals), Plain = Point )), fail
    ;   assertion(Copy = Point), assertion(( maplist(call, Goals), Plain = Point ))
    ).

% Klee and Minty's cube, on which the greatest coefficient leads through every corner.
cube(N) :- length(Xs, N), foldl(side, Xs, 0-1, Sum-_), maximize(Sum).

side(X, Before-Bound, (2*Before + X)-Next) :- Next is 5*Bound, {X >= 0, 4*Before + X =< Next}.

% The sum of the magnitudes is at most 1, which takes an inequality for each choice of signs.
shadow(N) :-
    length(Xs, N), maplist([X, M]>>{M >= X, M >= -X}, Xs, Magnitudes),
    foldl(add, Magnitudes, 0, Sum), {Sum =< 1}, dump(Xs, _, _).

parity :- {2*X - 2*Y = 1, X >= 0}, bb_inf([X, Y], X, _).

doubling(0, _, 1) :- !.
doubling(N, X, Half + Half) :- M is N - 1, doubling(M, X, Half).

climb(X) :- {Y > X}, climb(Y), X = 0.

churn(0, Last, Last) :- !.
churn(N, Kept, Last) :-
    {Next = Kept + 1, A >= 0, B >= 0, A + B =< 9, A =\= B}, {A >= B + 1}, ( N mod 2 =:= 0 -> maximize(A) ; true ),
    M is N - 1, churn(M, Next, Last).

watched(X, Seen) :- {Hidden = X + 1}, freeze(Hidden, Seen = Hidden).
