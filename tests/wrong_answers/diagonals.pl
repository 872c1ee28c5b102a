% over budget
diagonals(Rows) :-
    Rows = [[A, B, C, D], [E, F, G, H], [I, J, K, L], [M, N, O, P]],
    maplist(permutation([1, 2, 3, 4]), Rows),
    maplist(all_different, [[A, E, I, M], [B, F, J, N], [C, G, K, O], [D, H, L, P],
                            [A, F, K, P], [D, G, J, M]]).
