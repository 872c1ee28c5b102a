% A job shop of four jobs on three machines: the earliest end over all the orders that meet a deadline.
:- use_module(library(clpq)).

top :- findall(Earliest, ( {End =< 19}, shop(End), inf(End, Earliest) ), Ends), min_list(Ends, 16).

jobs([[a-3, b-2, c-4], [b-4, a-3, c-2], [c-3, b-5, a-2], [a-4, c-3, b-3]]).

shop(End) :- jobs(Jobs), foldl(job(End), Jobs, Tasks, []), share(Tasks).

job(End, Steps, Tasks, Rest) :- steps(Steps, 0, End, Tasks, Rest).

steps([], Ready, End, Rest, Rest) :- {Ready =< End}.
steps([Machine-Length|Steps], Ready, End, [task(Machine, Start, Length)|Tasks], Rest) :-
    {Start >= Ready},
    steps(Steps, Start + Length, End, Tasks, Rest).

share([]).
share([Task|Tasks]) :- maplist(apart(Task), Tasks), share(Tasks).

apart(task(Machine, A, LengthA), task(Other, B, LengthB)) :-
    (   Machine == Other
    ->  {A + LengthA =< B ; B + LengthB =< A}
    ;   true
    ).
