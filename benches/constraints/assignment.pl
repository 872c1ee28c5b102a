% The cheapest way to give seven people a task each, by element/3.
:- use_module(library(clpfd)).

top :- assign(7, _), !.

assign(N, Total) :-
    numlist(1, N, Numbers),
    maplist(cost(Numbers), Numbers, Tasks, Costs),
    all_different(Tasks), sum(Costs, #=, Total),
    labeling([ff, min(Total)], Tasks).

cost(Numbers, Person, Task, Cost) :-
    findall(Price, (member(Own, Numbers), Price is (7 * Person * Own + 3 * Own * Own + Person) mod 23 + 1), Prices),
    element(Task, Prices, Cost).
