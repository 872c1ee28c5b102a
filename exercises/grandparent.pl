/*
# A first rule

Write a rule `grandparent(Elder, Child)`: Elder is a parent of someone who is a
parent of Child.

The facts below are given. Under each query are the answers that your rule must
give, in any order.
*/

% define: grandparent/2

parent(maren, ivo).
parent(maren, tove).
parent(ivo, pia).
parent(ivo, sami).
parent(tove, lev).
parent(pia, noa).

% begin secret
grandparent(Elder, Child) :-
    parent(Elder, Middle),
    parent(Middle, Child).
% end secret

?- grandparent(maren, Child).
%@ Child = pia ;
%@ Child = sami ;
%@ Child = lev.

?- grandparent(Elder, noa).
%@ Elder = ivo.

?- grandparent(maren, ivo).
%@ false.

% begin secret

?- grandparent(Elder, Child).
%@ Elder = maren,
%@ Child = pia ;
%@ Elder = maren,
%@ Child = sami ;
%@ Elder = maren,
%@ Child = lev ;
%@ Elder = ivo,
%@ Child = noa.

% end secret
