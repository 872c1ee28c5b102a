/*
# Once is enough

Write `dedupe(List, Shorter)`: where an item comes several times in a row,
Shorter has it only once. The items have no variables in them.

There must be exactly one answer.
*/

% define: dedupe/2
% without: clumped/2

% begin secret
dedupe([], []).
dedupe([Item|Items], Shorter) :-
    (   Items = [Item|_]
    ->  Shorter = Rest
    ;   Shorter = [Item|Rest]
    ),
    dedupe(Items, Rest).
% end secret

?- dedupe([fog, fog, sun, fog, rain, rain, rain], Shorter).
%@ Shorter = [fog, sun, fog, rain].

?- dedupe([], Shorter).
%@ Shorter = [].

?- dedupe([fog, fog], [fog, fog]).
%@ false.

% begin secret

?- dedupe([1], Shorter).
%@ Shorter = [1].

?- dedupe([a, b, c], Shorter).
%@ Shorter = [a, b, c].

?- dedupe([x, x, x, x], Shorter).
%@ Shorter = [x].

% end secret
