% A closed tour of a knight on a chessboard.
:- use_module(library(clpfd)).

top :- tour(8, _), !.

tour(N, Next) :-
    Count is N * N, numlist(1, Count, Squares),
    maplist(moves(N), Squares, Next),
    circuit(Next),
    labeling([ff], Next).

moves(N, From, To) :-
    findall(Square, jump(N, From, Square), [First|Others]),
    foldl(either, Others, First, Domain),
    To in Domain.

either(Square, Domain, Domain \/ Square).

jump(N, From, To) :-
    member(Down/Right, [1/2, 2/1, -1/2, -2/1, 1/(-2), 2/(-1), -1/(-2), -2/(-1)]),
    Row is (From - 1) // N + Down, Column is (From - 1) mod N + Right,
    Row >= 0, Row < N, Column >= 0, Column < N,
    To is Row * N + Column + 1.
