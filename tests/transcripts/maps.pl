% Hash tables and tries.

?- ht_new(_T), ht_put(_T, b, 1), ht_put(_T, a, 2), ht_put(_T, b, 3, 0, Old), ht_put(_T, c, 4, 0, New), ht_pairs(_T, Pairs).
%@ Old = 1,
%@ New = 0,
%@ Pairs = [a-2, b-3, c-4].

?- ht_pairs(_T, [a-1]), ( ht_put(_T, b, 2), ht_del(_T, a, _), fail ; ht_keys(_T, Keys) ), \+ ht_put_new(_T, a, 2).
%@ Keys = [a].

?- numlist(1, 50, _Keys), ht_new(_T), maplist(ht_put(_T), _Keys, _Keys), ht_update(_T, 37, Old, x), ht_size(_T, Size), ht_get(_T, 37, New).
%@ Old = 37,
%@ Size = 50,
%@ New = x.

?- ht_new(_T), ht_put(_T, f(_), 1).
%@ error: arguments are not sufficiently instantiated

?- trie_new(_T), ( trie_insert(_T, f(_), 1), fail ; trie_lookup(_T, f(_), Value) ), \+ trie_lookup(_T, f(a), _), \+ trie_insert(_T, f(_), 1).
%@ Value = 1.

?- trie_new(_T), trie_insert(_T, a, 1), trie_insert(_T, a, 2).
%@ error: no permission to modify trie key a

?- trie_new(_T), trie_insert(_T, a, 1), trie_insert(_T, b, 2), trie_update(_T, a, 3), trie_delete(_T, b, Gone), trie_gen(_T, Key, Value).
%@ Gone = 2,
%@ Key = a,
%@ Value = 3.

?- trie_new(_T), ht_new(_H), time((trie_update(_T, a, 1), trie_update(_T, a, 2), ht_put(_H, a, 1), ht_keys(_H, _))).
%@ % 4 inferences
%@ true.

?- list_to_rbtree([a-1, b-2, c-3, d-4], _T), rb_next(_T, b, Next, _), rb_previous(_T, b, Previous, _), \+ rb_next(_T, d, _, _).
%@ Next = c,
%@ Previous = a.
?- trie_new(_T), trie_insert(_T, f(a), 1), findall(_K-_V, trie_gen_compiled(_T, f(_K), _V), Pairs),
   findall(_K, trie_gen_compiled(_T, _K), Keys).
%@ Pairs = [a-1],
%@ Keys = [f(a)].
