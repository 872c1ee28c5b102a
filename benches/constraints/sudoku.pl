% A Sudoku that needs search, with proof that it has one solution.
:- use_module(library(clpfd)).

top :- findall(Rows, (puzzle(Rows), sudoku(Rows)), [_]).

sudoku(Rows) :-
    append(Rows, Cells), Cells ins 1..9,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns), maplist(all_distinct, Columns),
    bands(Rows),
    labeling([ff], Cells).

bands([]).
bands([A, B, C|Rows]) :- boxes(A, B, C), bands(Rows).

boxes([], [], []).
boxes([A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]) :-
    all_distinct([A, B, C, D, E, F, G, H, I]),
    boxes(Top, Middle, Bottom).

puzzle([[_, _, _, _, _, _, _, 3, _],
        [9, 7, _, _, _, _, _, 8, 5],
        [_, 5, _, _, _, _, 4, _, _],
        [_, _, _, 4, _, _, _, _, _],
        [_, _, 9, _, _, 2, _, _, _],
        [1, _, _, 3, 5, _, 2, _, 6],
        [_, 8, _, _, 9, 5, _, _, 1],
        [7, _, _, _, _, 4, 5, _, _],
        [2, _, _, _, 6, _, _, _, 9]]).
