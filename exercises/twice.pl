/*
# An echo

Write `twice(List, Echo)`: Echo has each item of List two times in a row.

Build the result in the head of the clause, and it will work backwards too.
*/

% define: twice/2

% begin secret
twice([], []).
twice([Item|Items], [Item, Item|Echo]) :-
    twice(Items, Echo).
% end secret

?- twice([ship, ahoy], Echo).
%@ Echo = [ship, ship, ahoy, ahoy].

?- twice([], Echo).
%@ Echo = [].

?- twice(List, [a, a, b, b]).
%@ List = [a, b].

% begin secret

?- twice([1, [2], 1], Echo).
%@ Echo = [1, 1, [2], [2], 1, 1].

?- twice(List, [a, a, b]).
%@ false.

% end secret
