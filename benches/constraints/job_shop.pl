% The shortest schedule of four jobs on three machines.
:- use_module(library(clpfd)).

top :- schedule(_), !.

jobs([[1-3, 2-2, 3-4], [2-4, 1-3, 3-1], [3-3, 2-3, 1-2], [1-2, 3-2, 2-3]]).

schedule(End) :-
    jobs(Jobs), End in 0..40,
    maplist(steps(End), Jobs, Nested), append(Nested, Steps),
    maplist(machine(Steps), [1, 2, 3]),
    maplist(arg(2), Steps, Starts), Starts ins 0..40,
    labeling([min, min(End)], [End|Starts]).

steps(End, Job, Steps) :- foldl(step, Job, Steps, 0, Last), Last #=< End.

step(Machine-Duration, step(Machine, Start, Duration), Ready, Start + Duration) :- Ready #=< Start.

machine(Steps, Machine) :-
    include(on(Machine), Steps, Own),
    maplist(arg(2), Own, Starts), maplist(arg(3), Own, Durations),
    serialized(Starts, Durations).

on(Machine, step(Machine, _, _)).
