% Permute, then test: backtracking through the library.

top :- numlist(1, 7, Rows), findall(Board, (permutation(Rows, Board), peaceful(Board)), Boards), length(Boards, 40).

peaceful([]).
peaceful([Row|Rows]) :- clear(Rows, Row, 1), peaceful(Rows).

clear([], _, _).
clear([Other|Others], Row, Gap) :- abs(Row - Other) =\= Gap, Wider is Gap + 1, clear(Others, Row, Wider).
