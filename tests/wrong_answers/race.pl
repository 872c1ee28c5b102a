% wrong answer
race(Ivo, Lev, Pia, Tove) :-
    permutation([1, 2, 3, 4], [Ivo, Lev, Pia, Tove]),
    Pia \= 1, Ivo > Lev, Tove < Pia, Lev \= 1, Lev \= 3.
