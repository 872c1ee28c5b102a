/*
# Brothers, sisters and cousins

Write `sibling(A, B)`: A and B have the same parent. Then use it for
`cousin(A, B)`: their parents are siblings.

Nobody is their own sibling. The goal `A \= B` says that A and B differ; put it
after the goals that give them their values.
*/

% define: sibling/2, cousin/2

parent(maren, ivo).
parent(maren, tove).
parent(ivo, pia).
parent(ivo, sami).
parent(tove, lev).
parent(pia, noa).

% begin secret
sibling(A, B) :-
    parent(Parent, A),
    parent(Parent, B),
    A \= B.

cousin(A, B) :-
    parent(ParentOfA, A),
    parent(ParentOfB, B),
    sibling(ParentOfA, ParentOfB).
% end secret

?- sibling(pia, Who).
%@ Who = sami.

?- sibling(lev, Who).
%@ false.

?- cousin(lev, Who).
%@ Who = pia ;
%@ Who = sami.

% begin secret

?- sibling(A, B).
%@ A = ivo,
%@ B = tove ;
%@ A = tove,
%@ B = ivo ;
%@ A = pia,
%@ B = sami ;
%@ A = sami,
%@ B = pia.

?- cousin(A, B).
%@ A = pia,
%@ B = lev ;
%@ A = sami,
%@ B = lev ;
%@ A = lev,
%@ B = pia ;
%@ A = lev,
%@ B = sami.

% end secret
