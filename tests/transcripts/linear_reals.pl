:- use_module(library(clpr)).

error(Goal, Error) :- catch(Goal, error(Error, _), true).

% Values are floats, whatever was given.
?- {X + Y = 10, X - Y = 3}.
%@ X = 6.5,
%@ Y = 3.5.
?- {F = 32 + 9*C/5}, ( true ; C = 100 ; F = 98.6 ).
%@ {F=32.0+1.8*C} ;
%@ F = 212.0,
%@ C = 100 ;
%@ F = 98.6,
%@ C = 37.0.
?- {X >= 0, Y >= 0, 2*X + Y =< 8, X + 3*Y =< 9}, maximize(X + Y).
%@ X = 3.0,
%@ Y = 2.0.
?- {_X >= 1.5, _Y >= _X + 0.25}, bb_inf([_X, _Y], _X + _Y, Low, Vertex, 0.001).
%@ Low = 5.0,
%@ Vertex = [2, 3],
%@ {_X>=1.5, _X-_Y=< -0.25}.
?- {X >= 1}, inf(X, 1), error(X = a, Error).
%@ Error = type_error(real, a),
%@ {X>=1.0}.

% Short decimals and simple fractions are exact, however small.
?- {X = 0.1 + 0.2, Y = 1/3}, {3*Y = 1}.
%@ X = 0.3,
%@ Y = 0.3333333333333333.
?- {X = 1.0e-12, X > 0, Y*X = 1}.
%@ X = 1.0e-12,
%@ Y = 1000000000000.0.
?- {X = 10000000000, X = 10000000001}.
%@ false.

% Other floats may be off by their rounding.
?- X is 0.1 + 0.2, {X = 0.3, X =< 0.3}, \+ {X > 0.3}.
%@ X = 0.30000000000000004.
?- _Pi is pi, _E is e, {_Pi*_X + _E*_Y = 1, _E*_X - _Y = _Pi}, {_Pi*_X + _E*_Y = 1}, format("~6f ~6f~n", [_X, _Y]).
%@ 0.905902 -0.679096
%@ true.
?- _Pi is pi, {_X = _Pi*_Y + 1/7}, {_Y = (_X - 1/7)/_Pi}, _X = 2, format("~6f~n", [_Y]).
%@ 0.591147
%@ true.
?- _Huge = 1.0e300, error({_ = _Huge*_Huge}, A), _Inf is inf, error({_ =< _Inf}, B).
%@ A = B, B = evaluation_error(float_overflow).

% An equation in one power or function is solved.
?- {X*X = 4}.
%@ X = 2.0 ;
%@ X = -2.0.
?- {X^3 = -8, 2*Y^(-2) = 8, Y > 0, 2^Z = 1024}.
%@ X = -2.0,
%@ Y = 0.5,
%@ Z = 10.0.
?- {X^2 = -4}.
%@ false.
?- {2*sin(_X) = 1, cos(_Y + 1) = 1, tan(_Z) = 1}, format("~6f ~6f ~6f~n", [_X, _Y, _Z]).
%@ 0.523599 -1.000000 0.785398
%@ true.
?- error({sin(_) = 2}, Error).
%@ Error = evaluation_error(undefined).

% A long recurrence, in each direction.
loan(Debt, 0, _, _, Left) :- !, {Left = Debt}.
loan(Debt, Months, Rate, Payment, Left) :-
    {Next = Debt*(1 + Rate) - Payment},
    Fewer is Months - 1,
    loan(Next, Fewer, Rate, Payment, Left).

?- loan(120000, 360, 0.01, _Payment, 0), format("~6f~n", [_Payment]).
%@ 1234.335116
%@ true.
?- _Rate is 1.05**(1/12) - 1, loan(_Debt, 360, _Rate, 1000, 0), _Formula is 1000*(1 - 1.05** -30)/_Rate,
   format("~4f ~4f~n", [_Debt, _Formula]).
%@ 188659.5970 188659.5970
%@ true.

% Each inner point of a grid is the mean of its neighbours, so by symmetry the middle has a quarter of the one warm side.
plate(N, Middle) :-
    length(Top, N), maplist(=(100), Top), length(Bottom, N), maplist(=(0), Bottom),
    Inner is N - 2, length(Rows, Inner), maplist(row(N), Rows),
    append([Top|Rows], [Bottom], All), means(All),
    Half is N // 2, nth0(Half, All, Row), nth0(Half, Row, Middle).

row(N, Row) :- length(Row, N), Row = [0|_], last(Row, 0).

means([_, _]) :- !.
means([Above, Row, Below|Rows]) :- means(Above, Row, Below), means([Row, Below|Rows]).

means([_, _], _, _) :- !.
means([_, A|As], [L, M, R|Ms], [_, B|Bs]) :- {4*M = A + B + L + R}, means([A|As], [M, R|Ms], [B|Bs]).

?- plate(11, _Middle), format("~9f~n", [_Middle]).
%@ 25.000000000
%@ true.
