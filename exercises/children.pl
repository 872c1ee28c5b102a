/*
# All the children

Write `children(Person, Names)`: Names is the list of Person's children, in
alphabetical order. It is empty if there are none.
*/

% define: children/2

parent(maren, tove).
parent(maren, ivo).
parent(ivo, sami).
parent(ivo, pia).
parent(tove, lev).

% begin secret
children(Person, Names) :-
    findall(Child, parent(Person, Child), Children),
    sort(Children, Names).
% end secret

?- children(maren, Names).
%@ Names = [ivo, tove].

?- children(ivo, Names).
%@ Names = [pia, sami].

?- children(lev, Names).
%@ Names = [].

% begin secret

?- children(tove, Names).
%@ Names = [lev].

?- children(ivo, [pia]).
%@ false.

% end secret
