% The shortest plan for seven tasks that share five workers.
:- use_module(library(clpfd)).

top :- plan(_), !.

plan(End) :-
    maplist(task(End), [3, 2, 4, 2, 3, 1, 2], [2, 3, 1, 4, 2, 3, 2], Starts, Tasks),
    Starts ins 0..15, End in 0..20,
    cumulative(Tasks, [limit(5)]),
    labeling([min(End)], [End|Starts]).

task(End, Duration, Workers, Start, task(Start, Duration, Finish, Workers, _)) :- Finish #=< End.
