% A magic square of order five.
:- use_module(library(clpfd)).

top :- magic(5, _), !.

magic(N, Rows) :-
    Largest is N * N, Total is N * (Largest + 1) // 2,
    length(Rows, N), maplist(same_length(Rows), Rows),
    append(Rows, Cells), Cells ins 1..Largest, all_different(Cells),
    transpose(Rows, Columns), reverse(Rows, Flipped),
    diagonal(Rows, 1, Falling), diagonal(Flipped, 1, Rising),
    append([[Falling, Rising], Rows, Columns], Lines),
    maplist(adds_up(Total), Lines),
    labeling([ff], Cells).

diagonal([], _, []).
diagonal([Row|Rows], Place, [Cell|Cells]) :- nth1(Place, Row, Cell), Next is Place + 1, diagonal(Rows, Next, Cells).

adds_up(Total, Line) :- sum(Line, #=, Total).
