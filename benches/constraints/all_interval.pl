% All series of eight notes in which every interval differs.
:- use_module(library(clpfd)).

top :- findall(x, series(8), All), length(All, 40).

series(N) :-
    length(Notes, N), Notes ins 1..N, all_different(Notes),
    intervals(Notes, Intervals), Widest is N - 1, Intervals ins 1..Widest, all_different(Intervals),
    labeling([ff], Notes).

intervals([_], []).
intervals([A, B|Notes], [Interval|Intervals]) :- Interval #= abs(A - B), intervals([B|Notes], Intervals).
