% A list of twenty numbers, each of which says how often its position occurs in it, by reification.
:- use_module(library(clpfd)).

top :- findall(Series, series(20, Series), [_]).

series(N, Series) :-
    length(Series, N), Last is N - 1, Series ins 0..Last, numlist(0, Last, Positions),
    maplist(occurs(Series), Positions, Series),
    sum(Series, #=, N),
    labeling([ff], Series).

occurs(Series, Value, Count) :- maplist(is_value(Value), Series, Truths), sum(Truths, #=, Count).

is_value(Value, Item, Truth) :- Item #= Value #<==> Truth.
