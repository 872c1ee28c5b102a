% Four prices in cents whose sum and whose product are both 7.11.
:- use_module(library(clpfd)).

top :- findall(Prices, prices(Prices), [_]).

prices([A, B, C, D]) :-
    [A, B, C, D] ins 1..711, chain([A, B, C, D], #=<),
    A + B + C + D #= 711, A * B * C * D #= 711000000,
    labeling([ff], [A, B, C, D]).
