/*
# The last item

Write `last(List, Item)`: Item is the final item of List. The library has a
`last/2` too, but here only yours counts.

Which is the shortest list that has a last item? Start with that.
*/

% define: last/2
% without: reverse/2, append/3

% begin secret
last([Item], Item).
last([_|Rest], Item) :-
    last(Rest, Item).
% end secret

?- last([quay, reef, cove], Item).
%@ Item = cove.

?- last([quay], Item).
%@ Item = quay.

?- last([], Item).
%@ false.

% begin secret

?- last([1, 2, 3, 4, 5, 6, 7], Item).
%@ Item = 7.

?- last([a, b], a).
%@ false.

?- last([a, [b, c]], Item).
%@ Item = [b, c].

% end secret
