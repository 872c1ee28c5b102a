% Designs a voltage divider that feeds a ladder of resistors: every choice from the stock whose output is in range.
:- use_module(library(clpq)).

top :- findall(Upper-Lower, design(Upper, Lower), Designs), length(Designs, 8).

design(Upper, Lower) :-
    stock(Upper), stock(Lower), ladder(6, Load),
    {Output >= 4, Output =< 5, Supply = 12},
    circuit(series(resistor(Upper), probe(Output, parallel(resistor(Lower), Load))), Supply, _).

stock(Ohms) :- member(Ohms, [10, 15, 22, 33, 47, 68, 100, 150]).

ladder(0, resistor(220)) :- !.
ladder(N, series(resistor(100), parallel(resistor(220), Rest))) :- Fewer is N - 1, ladder(Fewer, Rest).

circuit(resistor(Ohms), V, I) :- {V = I*Ohms}.
circuit(probe(V, Part), V, I) :- circuit(Part, V, I).
circuit(series(A, B), V, I) :- {V = VA + VB}, circuit(A, VA, I), circuit(B, VB, I).
circuit(parallel(A, B), V, I) :- {I = IA + IB}, circuit(A, V, IA), circuit(B, V, IB).
