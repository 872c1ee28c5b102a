% A search tree that is rebuilt on every insertion: structures, comparison and garbage.

top :- fill(20000, leaf, Tree), depth(Tree, Depth), Depth < 200.

fill(0, Tree, Tree) :- !.
fill(N, Tree0, Tree) :- Key is N * N * 7919 mod 100003, insert(Tree0, Key, Tree1), M is N - 1, fill(M, Tree1, Tree).

insert(leaf, Key, node(leaf, Key, leaf)).
insert(node(Left, Own, Right), Key, Tree) :- compare(Order, Key, Own), insert(Order, Left, Own, Right, Key, Tree).

insert(=, Left, Own, Right, _, node(Left, Own, Right)).
insert(<, Left0, Own, Right, Key, node(Left, Own, Right)) :- insert(Left0, Key, Left).
insert(>, Left, Own, Right0, Key, node(Left, Own, Right)) :- insert(Right0, Key, Right).

depth(leaf, 0).
depth(node(Left, _, Right), Depth) :- depth(Left, A), depth(Right, B), Depth is 1 + max(A, B).
