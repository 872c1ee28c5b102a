% The list library, in its usual modes and in reverse.

?- member(X, [a, b]).
%@ X = a ;
%@ X = b.
?- append(Front, Back, [1, 2]).
%@ Front = [],
%@ Back = [1, 2] ;
%@ Front = [1],
%@ Back = [2] ;
%@ Front = [1, 2],
%@ Back = [].
?- append([[1], [], [2, 3]], List).
%@ List = [1, 2, 3].
?- select(X, [a, b, c], Rest).
%@ X = a,
%@ Rest = [b, c] ;
%@ X = b,
%@ Rest = [a, c] ;
%@ X = c,
%@ Rest = [a, b].
?- select(x, List, [1, 2]).
%@ List = [x, 1, 2] ;
%@ List = [1, x, 2] ;
%@ List = [1, 2, x].
?- select(b, [a, b, b], y, List).
%@ List = [a, y, b] ;
%@ List = [a, b, y].
?- permutation([1, 2, 3], P).
%@ P = [1, 2, 3] ;
%@ P = [1, 3, 2] ;
%@ P = [2, 1, 3] ;
%@ P = [2, 3, 1] ;
%@ P = [3, 1, 2] ;
%@ P = [3, 2, 1].
?- permutation(P, [1, 2, 3]).
%@ P = [1, 2, 3] ;
%@ P = [1, 3, 2] ;
%@ P = [2, 1, 3] ;
%@ P = [3, 1, 2] ;
%@ P = [2, 3, 1] ;
%@ P = [3, 2, 1].
?- reverse(List, [1, 2, 3]).
%@ List = [3, 2, 1].
?- nth0(I, [a, b], X).
%@ I = 0,
%@ X = a ;
%@ I = 1,
%@ X = b.
?- nth1(2, List, x).
%@ List = [_, x|_].
?- nth1(2, List, x, [a, b]).
%@ List = [a, x, b].
?- nth1(0, [a], _).
%@ false.
?- catch(nth0(a, [a], _), error(E, _), true).
%@ E = type_error(integer, a).
?- last([1, 2, 3], X), nextto(Y, X, [1, 2, 3]).
%@ X = 3,
%@ Y = 2.
?- delete([a, f(_), b, f(1)], f(_), Rest).
%@ Rest = [a, b].
?- flatten([a, [B, [c, []]], d], Flat).
%@ Flat = [a, B, c, d].
?- clumped([a, a, b, a], Runs).
%@ Runs = [a-2, b-1, a-1].
?- numlist(1, 5, List), sum_list(List, Sum), max_list(List, Max), min_list(List, Min).
%@ List = [1, 2, 3, 4, 5],
%@ Sum = 15,
%@ Max = 5,
%@ Min = 1.
?- numlist(3, 2, _).
%@ false.
?- max_member(Max, [1, a, f(x), 2.0]), min_member(Min, [2, 1, 1.0]).
%@ Max = f(x),
%@ Min = 1.0.
?- list_to_set([b, a, B, b, B, 1, 1.0], Set), is_set(Set).
%@ Set = [b, a, B, 1, 1.0].
?- union([a, b], [b, c], U), intersection([a, b], [b, c], I), subtract([a, b], [b, c], S).
%@ U = [a, b, c],
%@ I = [b],
%@ S = [a].

?- maplist(succ, [1, 2], Ys), foldl(plus, Ys, 0, Sum), scanl(plus, Ys, 0, Sums).
%@ Ys = [2, 3],
%@ Sum = 5,
%@ Sums = [0, 2, 5].
?- maplist(between(0, 1), [A, B]).
%@ A = B, B = 0 ;
%@ A = 0,
%@ B = 1 ;
%@ A = 1,
%@ B = 0 ;
%@ A = B, B = 1.
?- include(integer, [1, a], I), exclude(integer, [1, a], E), partition(atom, [1, a], Yes, No).
%@ I = No, No = [1],
%@ E = Yes, Yes = [a].
?- partition([X, Order]>>compare(Order, X, 2), [3, 2, 1], Less, Equal, Greater).
%@ Less = [1],
%@ Equal = [2],
%@ Greater = [3].
?- convlist(atom_number, ['1', a, '2'], Numbers).
%@ Numbers = [1, 2].

?- pairs_keys_values(Pairs, [a, b], [2, 1]), transpose_pairs(Pairs, Transposed).
%@ Pairs = [a-2, b-1],
%@ Transposed = [1-b, 2-a].
?- group_pairs_by_key([a-1, a-2, b-3, a-4], Groups).
%@ Groups = [a-[1, 2], b-[3], a-[4]].
?- map_list_to_pairs(atom_length, [ab, c], Pairs).
%@ Pairs = [2-ab, 1-c].

by_key(Order, X-_, Y-_) :- compare(Order, X, Y).

?- predsort(by_key, [c-1, a-1, b-1, a-2, c-2], Sorted).
%@ Sorted = [a-1, b-1, c-1].

% The costs of library predicates are fixed.

?- time(( member(_, [a, b, c]), fail )).
%@ % 3 inferences
%@ false.
?- time(reverse([a, b, c], _)).
%@ % 5 inferences
%@ true.
?- time(nth1(3, [a, b, c], _)).
%@ % 8 inferences
%@ true.
?- time(numlist(1, 3, _)).
%@ % 6 inferences
%@ true.
?- time(maplist(succ, [1, 2, 3], _)).
%@ % 7 inferences
%@ true.
?- time(( permutation([a, b, c], _), fail )).
%@ % 37 inferences
%@ false.
