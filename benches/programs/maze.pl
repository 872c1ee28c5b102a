% A flood fill that remembers where it has been: assert, retract and indexing.

:- dynamic(seen/2).

top :- retractall(seen(_, _)), flood([0-0], 0, Cells), Cells > 500.

flood([], Cells, Cells).
flood([X-Y|Open], Cells0, Cells) :-
    (   seen(X, Y)
    ->  flood(Open, Cells0, Cells)
    ;   assertz(seen(X, Y)),
        findall(Next, step(X-Y, Next), Near),
        append(Near, Open, More),
        Cells1 is Cells0 + 1,
        flood(More, Cells1, Cells)
    ).

step(X0-Y0, X-Y) :-
    member(DX-DY, [1-0, 0-1, -1-0, 0-(-1)]),
    X is X0 + DX, Y is Y0 + DY,
    between(0, 29, X), between(0, 29, Y),
    (X * 7 + Y * Y) mod 11 =\= 5.
