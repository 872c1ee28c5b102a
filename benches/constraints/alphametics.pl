% Three sums in letters, with proof that each has one solution.
:- use_module(library(clpfd)).

top :- forall(words(Addends, Total), findall(Total, solve(Addends, Total), [_])).

words([[_S, E, N, _D], [M, O, _R, E]], [M, O, N, E, _Y]).
words([[D, O, _N, A, L, D], [_G, E, R, A, L, D]], [R, O, _B, E, R, _T]).
words([[_F, _O, _R, T, Y], [T, E, N], [T, E, N]], [_S, _I, _X, T, Y]).

solve(Addends, Total) :-
    term_variables([Total|Addends], Letters), Letters ins 0..9, all_different(Letters),
    foldl(add_word, Addends, 0, Sum), add_word(Total, 0, Value), Sum #= Value,
    labeling([ff], Letters).

add_word([First|Digits], Sum, Sum + Value) :- First #\= 0, foldl(append_digit, Digits, First, Value).

append_digit(Digit, Value, 10 * Value + Digit).
