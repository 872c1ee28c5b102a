/*
# Dominoes

A domino is `tile(Left, Right)`. Write three predicates, with facts alone.

`double(Tile)`: both of its halves are the same.
`fits(A, B)`: the right half of A is the left half of B.
`laid(Tile, Way)`: Way is the tile as it is, or turned round.
*/

% define: double/1, fits/2, laid/2

% begin secret
double(tile(Spots, Spots)).

fits(tile(_, Spots), tile(Spots, _)).

laid(tile(Left, Right), tile(Left, Right)).
laid(tile(Left, Right), tile(Right, Left)).
% end secret

?- double(tile(4, Spots)).
%@ Spots = 4.

?- fits(tile(1, 2), tile(3, 2)).
%@ false.

?- laid(tile(3, 2), Way).
%@ Way = tile(3, 2) ;
%@ Way = tile(2, 3).

?- laid(tile(3, 2), Way), fits(tile(1, 2), Way).
%@ Way = tile(2, 3).

% begin secret

?- double(tile(1, 2)).
%@ false.

?- double(Tile), fits(tile(6, 5), Tile).
%@ Tile = tile(5, 5).

?- fits(tile(0, 1), Middle), fits(Middle, tile(4, 0)).
%@ Middle = tile(1, 4).

% end secret
