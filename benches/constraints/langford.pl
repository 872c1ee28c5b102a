% All Langford sequences of seven pairs.
:- use_module(library(clpfd)).

top :- findall(x, langford(7), All), length(All, 52).

langford(N) :-
    numlist(1, N, Numbers), Length is 2 * N,
    maplist(pair, Numbers, Firsts, Seconds),
    append(Firsts, Seconds, Places), Places ins 1..Length, all_different(Places),
    labeling([ff], Places).

pair(Number, First, Second) :- Second #= First + Number + 1.
