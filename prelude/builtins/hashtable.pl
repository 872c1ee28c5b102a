% Hash tables that are changed in place, until backtracking.
%
% A table is `ht(Size, Buckets)`. Each argument of Buckets is unbound or a list of `Key-Value` pairs.

%!  ht_new(-Table) is det.
%   Table is a new, empty hash table. Its keys must be ground.
ht_new(ht(0, Buckets)) :-
    functor(Buckets, buckets, 8).

%!  ht_is_hashtable(@Term) is semidet.
%   True when Term is a hash table.
ht_is_hashtable(Term) :-
    subsumes_term(ht(_, _), Term).

%!  ht_size(+Table, -Size) is det.
%   Table has Size keys.
ht_size(ht(Size, _), Size).

%!  bucket(+Table, +Key, -Position, -Pairs) is det.
%   @private
bucket(ht(_, Buckets), Key, Position, Pairs) :-
    term_hash(Key, Hash),
    ( var(Hash) -> instantiation_error(Key) ; true ),
    functor(Buckets, _, Count),
    Position is Hash mod Count + 1,
    arg(Position, Buckets, Bucket),
    ( var(Bucket) -> Pairs = [] ; Pairs = Bucket ).

%!  ht_get(+Table, +Key, ?Value) is semidet.
%   Table maps Key to Value.
ht_get(Table, Key, Value) :-
    bucket(Table, Key, _, Pairs),
    memberchk(Key-Found, Pairs),
    Value = Found.

%!  ht_put(+Table, +Key, ?Value) is det.
%!  ht_put(+Table, +Key, ?Value, ?IfNew, -Old) is semidet.
%   Makes Table map Key to Value. Old is the value that Key had, or else IfNew.
ht_put(Table, Key, Value) :-
    ht_put(Table, Key, Value, _, _).
ht_put(Table, Key, Value, IfNew, Old) :-
    bucket(Table, Key, Position, Pairs),
    Table = ht(Size, Buckets),
    (   without(Pairs, Key, Found, Others)
    ->  Old = Found,
        setarg(Position, Buckets, [Key-Value|Others])
    ;   Old = IfNew,
        setarg(Position, Buckets, [Key-Value|Pairs]),
        Larger is Size + 1,
        setarg(1, Table, Larger),
        make_room(Table)
    ).

%!  ht_put_new(+Table, +Key, ?Value) is semidet.
%   As `ht_put/3`, but fails if Table has Key.
ht_put_new(Table, Key, Value) :-
    ht_put(Table, Key, Value, New, Old),
    Old == New.

%!  ht_update(+Table, +Key, ?Old, ?New) is semidet.
%   Table mapped Key to Old, and now maps it to New.
ht_update(Table, Key, Old, New) :-
    ht_get(Table, Key, Old),
    ht_put(Table, Key, New).

%!  ht_del(+Table, +Key, ?Value) is semidet.
%   Removes Key, which Table mapped to Value.
ht_del(Table, Key, Value) :-
    bucket(Table, Key, Position, Pairs),
    without(Pairs, Key, Value, Others),
    Table = ht(Size, Buckets),
    setarg(Position, Buckets, Others),
    Smaller is Size - 1,
    setarg(1, Table, Smaller).

%!  without(+Pairs, +Key, ?Value, -Others) is semidet.
%   @private
without([Own-Found|Pairs], Key, Value, Others) :-
    (   Own == Key
    ->  Value = Found,
        Others = Pairs
    ;   Others = [Own-Found|Rest],
        without(Pairs, Key, Value, Rest)
    ).

%!  make_room(+Table) is det.
%   @private
make_room(Table) :-
    Table = ht(Size, Buckets),
    functor(Buckets, _, Count),
    (   Size > Count
    ->  all_pairs(Table, Pairs),
        More is 4 * Count,
        functor(Wider, buckets, More),
        setarg(2, Table, Wider),
        spread(Pairs, Table, Wider)
    ;   true
    ).

%!  spread(+Pairs, +Table, +Buckets) is det.
%   @private
spread([], _, _).
spread([Key-Value|Pairs], Table, Buckets) :-
    bucket(Table, Key, Position, Others),
    setarg(Position, Buckets, [Key-Value|Others]),
    spread(Pairs, Table, Buckets).

%!  all_pairs(+Table, -Pairs) is det.
%   @private
all_pairs(ht(_, Buckets), Pairs) :-
    Buckets =.. [_|Lists],
    joined(Lists, Pairs).

%!  joined(+Buckets, -Pairs) is det.
%   @private
joined([], []).
joined([Bucket|Buckets], Pairs) :-
    (   nonvar(Bucket),
        Bucket = [Pair|Others]
    ->  Pairs = [Pair|Rest],
        joined([Others|Buckets], Rest)
    ;   joined(Buckets, Pairs)
    ).

%!  ht_pairs(?Table, ?Pairs) is det.
%   Pairs has a `Key-Value` for each key of Table, in the order of the keys. An unbound Table is made from them.
ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list(pair), Pairs),
        ht_new(Table),
        put_all(Pairs, Table)
    ;   all_pairs(Table, All),
        keysort(All, Pairs)
    ).

%!  put_all(+Pairs, +Table) is det.
%   @private
put_all([], _).
put_all([Key-Value|Pairs], Table) :-
    ht_put(Table, Key, Value),
    put_all(Pairs, Table).

%!  ht_keys(+Table, -Keys) is det.
%   Keys are those of Table, in order.
ht_keys(Table, Keys) :-
    findall(Key, call_free(ht_gen(Table, Key, _)), Keys).

%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%   Table maps Key to Value. The keys come in order.
ht_gen(Table, Key, Value) :-
    must_be(compound, Table),
    ht_pairs(Table, Pairs),
    item(Key-Value, Pairs).
