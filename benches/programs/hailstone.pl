% The longest hailstone sequence: arithmetic and if-then-else.

top :- longest(1000, 0, 178).

longest(0, Most, Most) :- !.
longest(N, Most0, Most) :- steps(N, 0, Steps), Most1 is max(Most0, Steps), M is N - 1, longest(M, Most1, Most).

steps(1, Steps, Steps) :- !.
steps(N, Steps0, Steps) :-
    ( N mod 2 =:= 0 -> M is N // 2 ; M is 3 * N + 1 ),
    Steps1 is Steps0 + 1,
    steps(M, Steps1, Steps).
