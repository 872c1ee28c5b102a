% over budget
coins(Amount, S, F, T) :-
    MS is Amount // 7, MF is Amount // 5, MT is Amount // 2,
    between(0, MS, S), between(0, MF, F), between(0, MT, T),
    7 * S + 5 * F + 2 * T =:= Amount.
