% The cheapest way to supply ten towns from six depots.
:- use_module(library(clpq)).

top :-
    Stocks = [70, 50, 90, 60, 80, 55], Needs = [30, 45, 25, 40, 35, 50, 20, 55, 30, 40],
    foldl(depot(Needs), Stocks, Rows, 1-0, _-Cost),
    towns(Needs, Rows),
    {Total = Cost}, minimize(Total), Total == 2140.

depot(Needs, Stock, Loads, Depot-Before, Next-After) :-
    same_length(Needs, Loads), foldl(load(Depot), Loads, 1-Before, _-After),
    foldl(add, Loads, 0, Sent), {Sent =< Stock},
    Next is Depot + 1.

load(Depot, Load, Town-Cost, Next-(Cost + Price*Load)) :-
    {Load >= 0}, Price is 3 + (7*Depot*Town + 5*Depot + 3*Town) mod 17, Next is Town + 1.

towns([], _).
towns([Need|Needs], Rows) :-
    maplist(first, Rows, Loads, Rests), foldl(add, Loads, 0, Received), {Received = Need},
    towns(Needs, Rests).

first([Load|Rest], Load, Rest).

add(Term, Sum, Sum + Term).
