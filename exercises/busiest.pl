/*
# The best catch

Write `total(Who, Kilos)`: Who is in the log, and landed Kilos in all. It gives
one answer for each person.

Then write `busiest(Who)`: nobody landed more than Who. There may be a tie.
*/

% define: total/2, busiest/1

landed(pia, cod, 12).
landed(ivo, herring, 17).
landed(pia, herring, 12).
landed(lev, cod, 20).
landed(ivo, cod, 7).

% begin secret
total(Who, Kilos) :-
    bagof(Weight, Fish^landed(Who, Fish, Weight), Weights),
    sum_list(Weights, Kilos).

busiest(Who) :-
    aggregate_all(max(Kilos), total(_, Kilos), Most),
    total(Who, Most).
% end secret

?- total(pia, Kilos).
%@ Kilos = 24.

?- total(Who, Kilos).
%@ Who = ivo,
%@ Kilos = 24 ;
%@ Who = lev,
%@ Kilos = 20 ;
%@ Who = pia,
%@ Kilos = 24.

?- busiest(Who).
%@ Who = ivo ;
%@ Who = pia.

% begin secret

?- total(maren, Kilos).
%@ false.

?- busiest(lev).
%@ false.

% end secret
