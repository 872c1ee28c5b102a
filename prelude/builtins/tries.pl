% Maps from terms to terms that backtracking does not undo. Two keys are the same if they are variants.

%!  entry(?Hash, ?Trie, ?Key, ?Value) is nondet.
%   @private
:- dynamic entry/4.

%!  trie_new(-Trie) is det.
%   Trie is a new, empty map, which lasts until `trie_destroy/1`.
trie_new('$trie'(Number)) :-
    flag('$trie', Number, Number + 1).

%!  is_trie(@Term) is semidet.
%   True when Term is what `trie_new/1` gives.
is_trie(Term) :-
    subsumes_term('$trie'(_), Term).

%!  trie_destroy(+Trie) is det.
%   Removes all the keys of Trie.
trie_destroy(Trie) :-
    hash_in(Trie, [], _),
    retractall(entry(_, Trie, _, _)).

%!  hash_in(+Trie, @Key, -Hash) is det.
%   @private
hash_in(Trie, Key, Hash) :-
    (   is_trie(Trie)
    ->  variant_hash(Trie-Key, Hash)
    ;   must_be(nonvar, Trie),
        type_error(trie, Trie)
    ).

%!  stored(+Hash, +Trie, @Key, -Value) is semidet.
%   @private
stored(Hash, Trie, Key, Value) :-
    entry(Hash, Trie, Own, Value),
    Own =@= Key,
    !.

%!  trie_lookup(+Trie, @Key, ?Value) is semidet.
%   Trie maps a variant of Key to Value.
trie_lookup(Trie, Key, Value) :-
    hash_in(Trie, Key, Hash),
    stored(Hash, Trie, Key, Found),
    Value = Found.

%!  trie_insert(+Trie, @Key) is semidet.
%!  trie_insert(+Trie, @Key, @Value) is semidet.
%   Adds Key to Trie. It fails if Key is there with this Value, and another value is an error.
trie_insert(Trie, Key) :-
    trie_insert(Trie, Key, true).
trie_insert(Trie, Key, Value) :-
    hash_in(Trie, Key, Hash),
    (   stored(Hash, Trie, Key, Old)
    ->  Old \=@= Value,
        permission_error(modify, trie_key, Key)
    ;   assertz(entry(Hash, Trie, Key, Value))
    ).

%!  trie_update(+Trie, @Key, @Value) is det.
%   Makes Trie map Key to Value, whatever it had.
trie_update(Trie, Key, Value) :-
    ( trie_delete(Trie, Key, _) -> true ; true ),
    trie_insert(Trie, Key, Value).

%!  trie_delete(+Trie, @Key, ?Value) is semidet.
%   Removes Key, which Trie mapped to Value.
trie_delete(Trie, Key, Value) :-
    trie_lookup(Trie, Key, Value),
    hash_in(Trie, Key, Hash),
    findall(entry(Hash, Trie, Own, Kept), call_free(( entry(Hash, Trie, Own, Kept), Own \=@= Key )), Others),
    retractall(entry(Hash, Trie, _, _)),
    \+ ( item(Other, Others), \+ assertz(Other) ).

%!  trie_gen(+Trie, ?Key) is nondet.
%!  trie_gen(+Trie, ?Key, ?Value) is nondet.
%   Key unifies with a key that Trie maps to Value.
trie_gen(Trie, Key) :-
    trie_gen(Trie, Key, _).
trie_gen(Trie, Key, Value) :-
    hash_in(Trie, [], _),
    entry(_, Trie, Key, Value).

%!  trie_gen_compiled(+Trie, ?Key) is nondet.
%!  trie_gen_compiled(+Trie, ?Key, ?Value) is nondet.
%   The same as `trie_gen/2,3`.
trie_gen_compiled(Trie, Key) :-
    trie_gen(Trie, Key, _).
trie_gen_compiled(Trie, Key, Value) :-
    trie_gen(Trie, Key, Value).
