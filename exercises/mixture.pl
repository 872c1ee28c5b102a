/*
# Mixing two liquids

A liquid is `Litres-Strength`: `2-40` is two litres with 40% of syrup. Write
`mixture(First, Second, Mixed)`, which holds when pouring the first two
together gives the third. No amount is negative.

Use constraints, so that it works whichever numbers are known.
*/

% define: mixture/3

:- use_module(library(clpr)).

% begin secret
mixture(A-StrengthA, B-StrengthB, Total-Strength) :-
    {A >= 0, B >= 0, Total = A + B},
    {Total * Strength = A * StrengthA + B * StrengthB}.
% end secret

?- mixture(1-10, 3-50, Litres-Strength).
%@ Litres = 4.0,
%@ Strength = 40.0.

?- mixture(Water-0, Syrup-80, 10-20).
%@ Water = 7.5,
%@ Syrup = 2.5.

% No amounts of these two make anything so strong.
?- mixture(_-10, _-30, 5-40).
%@ false.

% begin secret

?- mixture(2-Strength, 6-20, _-25).
%@ Strength = 40.0.

?- mixture(Weak-5, 4-50, Litres-20).
%@ Weak = 8.0,
%@ Litres = 12.0.

% end secret
