% All 724 ways to place ten queens. GNU Prolog runs it too, with its own names for a domain and for labelling.
:- if(current_prolog_flag(dialect, gprolog)).
within(Rows, N) :- fd_domain(Rows, 1, N).
first_fail(Rows) :- fd_labeling(Rows, [variable_method(ff)]).
:- else.
:- use_module(library(clpfd)).
within(Rows, N) :- ins(Rows, '..'(1, N)).
first_fail(Rows) :- labeling([ff], Rows).
:- endif.

top :- findall(x, queens(10, _), All), length(All, 724).

queens(N, Rows) :- length(Rows, N), within(Rows, N), safe(Rows), first_fail(Rows).

safe([]).
safe([Row|Rows]) :- misses(Rows, Row, 1), safe(Rows).

misses([], _, _).
misses([Other|Others], Row, Gap) :-
    Row #\= Other, Row #\= Other + Gap, Row #\= Other - Gap,
    Wider is Gap + 1,
    misses(Others, Row, Wider).
