% A seed gives the same random numbers in every run and every release.

?- set_random(seed(7)), random_between(1, 100, A), random_member(B, [a, b, c]), random(F).
%@ A = 1,
%@ B = a,
%@ F = 0.9015910018344259.
?- set_random(seed(7)), random_permutation([1, 2, 3, 4, 5], P), randseq(3, 1000000, S).
%@ P = [4, 2, 3, 5, 1],
%@ S = [491694, 591867, 89568].
?- randseq(6, 6, _List), msort(_List, Sorted).
%@ Sorted = [1, 2, 3, 4, 5, 6].
?- set_random(seed(1)), setof(X, _N^(between(1, 60, _N), random(3, 6, X)), Xs).
%@ Xs = [3, 4, 5].
?- random_select(X, [a], Rest).
%@ X = a,
%@ Rest = [].
?- random_between(2, 1, _) ; random_member(_, []) ; randseq(3, 2, _).
%@ false.
