% Laplace's equation on a plate of 25 by 25 points with one warm side: each inner point is the mean of its neighbours.
:- use_module(library(clpq)).

top :- plate(25, Rows), nth0(12, Rows, Row), nth0(12, Row, Middle), Middle == 25.

plate(N, Rows) :-
    length(Top, N), maplist(=(100), Top), length(Bottom, N), maplist(=(0), Bottom),
    Count is N - 2, length(Inner, Count), maplist(row(N), Inner),
    append([Top|Inner], [Bottom], Rows), means(Rows).

row(N, Row) :- length(Row, N), Row = [0|_], last(Row, 0).

means([_, _]) :- !.
means([Above, Row, Below|Rows]) :- means(Above, Row, Below), means([Row, Below|Rows]).

means([_, _], _, _) :- !.
means([_, A|As], [L, M, R|Ms], [_, B|Bs]) :- {4*M = A + B + L + R}, means([A|As], [M, R|Ms], [B|Bs]).
