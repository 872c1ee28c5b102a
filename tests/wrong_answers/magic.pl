% wrong answer: Squares =
magic([[A, B, C], [D, E, F], [G, H, I]]) :-
    Cells = [A, B, C, D, E, F, G, H, I],
    Cells ins 1..9,
    maplist(fifteen, [[A, B, C], [D, E, F], [G, H, I], [A, D, G],
                      [B, E, H], [C, F, I], [A, E, I], [C, E, G]]),
    label(Cells).

fifteen([X, Y, Z]) :- X + Y + Z #= 15.
