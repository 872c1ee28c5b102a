% over budget
sown([M, A, B, C, D, E, F]) :-
    maplist(crop, [M, A, B, C, D, E, F]),
    maplist(\=(M), [A, B, C, D, E, F]),
    A \= B, B \= C, C \= D, D \= E, E \= F, F \= A.
