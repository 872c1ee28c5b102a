% The shortest Golomb ruler with seven marks.
:- use_module(library(clpfd)).

top :- ruler(7, Marks), !, last(Marks, 25).

ruler(N, Marks) :-
    length(Marks, N), Longest is N * N, Marks ins 0..Longest,
    Marks = [0|_], chain(Marks, #<),
    distances(Marks, Distances), all_different(Distances),
    last(Marks, Length),
    labeling([min(Length)], Marks).

distances([], []).
distances([Mark|Marks], All) :- maplist(distance(Mark), Marks, Own), append(Own, Rest, All), distances(Marks, Rest).

distance(From, To, Distance) :- Distance #= To - From, Distance #> 0.
