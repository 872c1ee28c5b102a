/*
# Who rang the bell?

Someone rang the fog bell in the night. Write `know(Formula)`, with one fact for
each thing that is known. The symbols `ivo`, `lev` and `pia` mean that this
person was at the bell, and `boat` that the boat was out.

 1. At least one of the three was at the bell.
 2. Lev is never there without Ivo.
 3. Ivo was there only if the boat was out.
 4. Ivo and Pia were not both there.

Use `not/1`, `and`, `or` and `implies/2`. The queries then add what the keeper
saw, and ask what follows.
*/

% define: know/1

follows(Seen, Verdicts) :-
    findall(Formula, know(Formula), Known),
    verdicts([Seen|Known], Verdicts).

% begin secret
know(or(ivo, lev, pia)).
know(implies(lev, ivo)).
know(implies(ivo, boat)).
know(not(and(ivo, pia))).
% end secret

% The boat was in.
?- follows(not(boat), Verdicts).
%@ Verdicts = [boat-no, ivo-no, lev-no, pia-yes].

% The boat was out, which settles nothing.
?- follows(boat, Verdicts).
%@ Verdicts = [boat-yes, ivo-maybe, lev-maybe, pia-maybe].

?- follows(lev, Verdicts).
%@ Verdicts = [boat-yes, ivo-yes, lev-yes, pia-no].

% begin secret

?- findall(_Formula, know(_Formula), _Known), model(_Known, Model).
%@ Model = [boat-false, ivo-false, lev-false, pia-true] ;
%@ Model = [boat-true, ivo-false, lev-false, pia-true] ;
%@ Model = [boat-true, ivo-true, lev-false, pia-false] ;
%@ Model = [boat-true, ivo-true, lev-true, pia-false].

% end secret
