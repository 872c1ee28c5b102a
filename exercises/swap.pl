/*
# Changing seats

A rowing boat holds `crew(Bow, Middle, Stern)`. Write `swap(Before, After)`:
the rowers in the bow and the stern change places, and the one in the middle
stays.

One fact is enough. Let unification do the work.
*/

% define: swap/2

% begin secret
swap(crew(Bow, Middle, Stern), crew(Stern, Middle, Bow)).
% end secret

?- swap(crew(pia, ivo, lev), After).
%@ After = crew(lev, ivo, pia).

?- swap(Before, crew(tove, sami, noa)).
%@ Before = crew(noa, sami, tove).

?- swap(pair(pia, lev), After).
%@ false.

% begin secret

?- swap(crew(1, 2, 3), Once), swap(Once, Twice).
%@ Once = crew(3, 2, 1),
%@ Twice = crew(1, 2, 3).

?- swap(crew(a, b, Stern), crew(c, Middle, Bow)).
%@ Stern = c,
%@ Middle = b,
%@ Bow = a.

% end secret
