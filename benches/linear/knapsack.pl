% An integer programme: the most valuable cargo, with up to three of each of ten goods, within three capacities.
:- use_module(library(clpq)).

top :-
    length(Counts, 10), maplist(count, Counts),
    within([23, 31, 29, 44, 53, 38, 63, 85, 89, 82], Counts, 465),
    within([17, 9, 24, 12, 31, 15, 8, 27, 19, 22], Counts, 170),
    within([5, 12, 7, 14, 6, 11, 16, 9, 13, 8], Counts, 95),
    weighted([52, 57, 63, 78, 91, 69, 94, 127, 131, 119], Counts, Value),
    bb_inf(Counts, -Value, Least), Least == -792.

count(Count) :- {Count >= 0, Count =< 3}.

within(Sizes, Counts, Capacity) :- weighted(Sizes, Counts, Sum), {Sum =< Capacity}.

weighted(Weights, Counts, Sum) :- foldl(add, Weights, Counts, 0, Sum).

add(Weight, Count, Sum, Sum + Weight*Count).
