/*
# The rowing race

Ivo, Lev, Pia and Tove raced to the reef, with no ties. Pia was not first. Ivo
came in right after Lev. Tove beat Pia. Lev was neither first nor third.

Write `race(Ivo, Lev, Pia, Tove)`, where each is a place from 1 to 4. Generate
with `permutation/2`, and let the clues be the tests.
*/

% define: race/4

% begin secret
race(Ivo, Lev, Pia, Tove) :-
    permutation([1, 2, 3, 4], [Ivo, Lev, Pia, Tove]),
    Pia \= 1,
    Ivo =:= Lev + 1,
    Tove < Pia,
    Lev \= 1,
    Lev \= 3.
% end secret

?- race(Ivo, Lev, Pia, Tove).
%@ Ivo = 3,
%@ Lev = 2,
%@ Pia = 4,
%@ Tove = 1.

?- race(_, _, 2, _).
%@ false.
