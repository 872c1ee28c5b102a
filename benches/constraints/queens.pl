% All 724 ways to place ten queens.
:- use_module(library(clpfd)).

top :- findall(x, queens(10, _), All), length(All, 724).

queens(N, Rows) :- length(Rows, N), Rows ins 1..N, safe(Rows), labeling([ff], Rows).

safe([]).
safe([Row|Rows]) :- misses(Rows, Row, 1), safe(Rows).

misses([], _, _).
misses([Other|Others], Row, Gap) :-
    Row #\= Other, Row #\= Other + Gap, Row #\= Other - Gap,
    Wider is Gap + 1,
    misses(Others, Row, Wider).
