/*
# The youngest of each branch

Write `childless(Person)`: Person is somebody's child, and nobody's parent.

It should be able to list them, as well as to test one.
*/

% define: childless/1

parent(maren, ivo).
parent(maren, tove).
parent(ivo, pia).
parent(ivo, sami).
parent(tove, lev).
parent(pia, noa).

% begin secret
childless(Person) :-
    parent(_, Person),
    \+ parent(Person, _).
% end secret

?- childless(Who).
%@ Who = sami ;
%@ Who = lev ;
%@ Who = noa.

?- childless(lev).
%@ true.

?- childless(ivo).
%@ false.

% begin secret

?- childless(stranger).
%@ false.

% end secret
