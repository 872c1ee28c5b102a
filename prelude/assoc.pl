% Maps from keys to values, as AVL trees.
%
% A tree is `t`, or `t(Key, Value, Balance, Left, Right)`. Balance is `<` if Left is one deeper, `>` if Right is,
% and otherwise `-`.

%!  empty_assoc(?Assoc) is semidet.
%   Assoc is the map with no keys.
empty_assoc(t).

%!  get_assoc(+Key, +Assoc, ?Value) is semidet.
%   Assoc maps Key to Value. It takes time in proportion to the logarithm of the number of keys.
get_assoc(Key, Assoc, Value) :-
    check_assoc(Assoc),
    find(Assoc, Key, Value).

%!  check_assoc(@Term) is det.
%   @private
check_assoc(Term) :-
    var(Term),
    instantiation_error(Term).
check_assoc(t) :-
    !.
check_assoc(t(_, _, _, _, _)) :-
    !.
check_assoc(Term) :-
    type_error(btree, Term).

%!  find(+Tree, +Key, ?Value) is semidet.
%   @private
find(t(K, V, _, Left, Right), Key, Value) :-
    compare(Order, Key, K),
    find(Order, V, Left, Right, Key, Value).

%!  find(+Order, ?Here, +Left, +Right, +Key, ?Value) is semidet.
%   @private
find(=, Value, _, _, _, Value).
find(<, _, Left, _, Key, Value) :-
    find(Left, Key, Value).
find(>, _, _, Right, Key, Value) :-
    find(Right, Key, Value).

%!  get_assoc(+Key, +Assoc, ?Old, -NewAssoc, ?New) is semidet.
%   Assoc maps Key to Old, and NewAssoc is the same but maps it to New.
get_assoc(Key, Assoc, Old, NewAssoc, New) :-
    get_assoc(Key, Assoc, Old),
    insert(Assoc, Key, New, NewAssoc, _).

%!  put_assoc(+Key, +Assoc, ?Value, -NewAssoc) is det.
%   NewAssoc is Assoc with Key mapped to Value, in place of any value that it had.
put_assoc(Key, Assoc, Value, NewAssoc) :-
    check_assoc(Assoc),
    insert(Assoc, Key, Value, NewAssoc, _).

%!  insert(+Tree, +Key, ?Value, -NewTree, -Change) is det.
%   Change says whether the tree became `deeper` or stayed the `same`.
%   @private
insert(t, Key, Value, t(Key, Value, -, t, t), deeper).
insert(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    insert(Order, t(K, V, Balance, Left, Right), Key, Value, Tree, Change).

%!  insert(+Order, +Tree, +Key, ?Value, -NewTree, -Change) is det.
%   @private
insert(=, t(K, _, Balance, Left, Right), _, Value, t(K, Value, Balance, Left, Right), same).
insert(<, t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    insert(Left, Key, Value, NewLeft, Below),
    rebalance(Below, <, t(K, V, Balance, NewLeft, Right), Tree, Change).
insert(>, t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    insert(Right, Key, Value, NewRight, Below),
    rebalance(Below, >, t(K, V, Balance, Left, NewRight), Tree, Change).

%!  rebalance(+Below, +Side, +Tree, -Balanced, -Change) is det.
%   The branch of Tree on Side has become `deeper` or `shallower`, or is the `same`. Change says which Tree has.
%   @private
rebalance(same, _, Tree, Tree, same).
rebalance(deeper, Side, t(K, V, Balance, Left, Right), Tree, Change) :-
    tilt(Balance, Side, t(K, V, Balance, Left, Right), Tree),
    (   Balance == (-)
    ->  Change = deeper
    ;   Change = same
    ).
rebalance(shallower, Side, t(K, V, Balance, Left, Right), Tree, Change) :-
    opposite(Side, Other),
    tilt(Balance, Other, t(K, V, Balance, Left, Right), Tree),
    (   Tree = t(_, _, -, _, _)
    ->  Change = shallower
    ;   Change = same
    ).

%!  opposite(?Side, ?Other) is nondet.
%   @private
opposite(<, >).
opposite(>, <).

%!  tilt(+Balance, +Side, +Tree, -Balanced) is det.
%   Tree leans one more towards Side than its Balance says. A lean of two is rotated away.
%   @private
tilt(-, Side, t(K, V, _, Left, Right), t(K, V, Side, Left, Right)).
tilt(<, >, t(K, V, _, Left, Right), t(K, V, -, Left, Right)).
tilt(>, <, t(K, V, _, Left, Right), t(K, V, -, Left, Right)).
tilt(<, <, t(K, V, _, Left, Right), Tree) :-
    rotate_right(Left, K, V, Right, Tree).
tilt(>, >, t(K, V, _, Left, Right), Tree) :-
    rotate_left(Right, K, V, Left, Tree).

%!  rotate_right(+Left, +Key, ?Value, +Right, -Tree) is det.
%   @private
rotate_right(t(K1, V1, <, A, B), K2, V2, C, t(K1, V1, -, A, t(K2, V2, -, B, C))).
rotate_right(t(K1, V1, -, A, B), K2, V2, C, t(K1, V1, >, A, t(K2, V2, <, B, C))).
rotate_right(t(K1, V1, >, A, t(K2, V2, Middle, B, C)), K3, V3, D,
             t(K2, V2, -, t(K1, V1, LeftBalance, A, B), t(K3, V3, RightBalance, C, D))) :-
    shared_out(Middle, LeftBalance, RightBalance).

%!  rotate_left(+Right, +Key, ?Value, +Left, -Tree) is det.
%   @private
rotate_left(t(K2, V2, >, B, C), K1, V1, A, t(K2, V2, -, t(K1, V1, -, A, B), C)).
rotate_left(t(K2, V2, -, B, C), K1, V1, A, t(K2, V2, <, t(K1, V1, >, A, B), C)).
rotate_left(t(K3, V3, <, t(K2, V2, Middle, B, C), D), K1, V1, A,
            t(K2, V2, -, t(K1, V1, LeftBalance, A, B), t(K3, V3, RightBalance, C, D))) :-
    shared_out(Middle, LeftBalance, RightBalance).

%!  shared_out(+Middle, -LeftBalance, -RightBalance) is det.
%   The balances of the two trees that each get one branch of a tree with the balance Middle.
%   @private
shared_out(-, -, -).
shared_out(<, -, >).
shared_out(>, <, -).

%!  del_assoc(+Key, +Assoc, ?Value, -NewAssoc) is semidet.
%   Assoc maps Key to Value, and NewAssoc is the same without Key.
del_assoc(Key, Assoc, Value, NewAssoc) :-
    check_assoc(Assoc),
    remove(Assoc, Key, Value, NewAssoc, _).

%!  remove(+Tree, +Key, ?Value, -NewTree, -Change) is semidet.
%   @private
remove(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(Left, Key, Value, NewLeft, Below),
        rebalance(Below, <, t(K, V, Balance, NewLeft, Right), Tree, Change)
    ;   Order == (>)
    ->  remove(Right, Key, Value, NewRight, Below),
        rebalance(Below, >, t(K, V, Balance, Left, NewRight), Tree, Change)
    ;   Value = V,
        join(Balance, Left, Right, Tree, Change)
    ).

%!  join(+Balance, +Left, +Right, -Tree, -Change) is det.
%   Joins the branches of a root that has been removed.
%   @private
join(_, t, t, t, shallower) :-
    !.
join(>, Left, Right, Tree, Change) :-
    !,
    remove_min(Right, K, V, NewRight, Below),
    rebalance(Below, >, t(K, V, >, Left, NewRight), Tree, Change).
join(Balance, Left, Right, Tree, Change) :-
    remove_max(Left, K, V, NewLeft, Below),
    rebalance(Below, <, t(K, V, Balance, NewLeft, Right), Tree, Change).

%!  del_min_assoc(+Assoc, ?Key, ?Value, -NewAssoc) is semidet.
%   Key is the least key of Assoc, and NewAssoc is the same without it.
del_min_assoc(Assoc, Key, Value, NewAssoc) :-
    remove_min(Assoc, Key, Value, NewAssoc, _).

%!  remove_min(+Tree, ?Key, ?Value, -NewTree, -Change) is semidet.
%   @private
remove_min(t(Key, Value, _, t, Right), Key, Value, Right, shallower) :-
    !.
remove_min(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    remove_min(Left, Key, Value, NewLeft, Below),
    rebalance(Below, <, t(K, V, Balance, NewLeft, Right), Tree, Change).

%!  del_max_assoc(+Assoc, ?Key, ?Value, -NewAssoc) is semidet.
%   Key is the greatest key of Assoc, and NewAssoc is the same without it.
del_max_assoc(Assoc, Key, Value, NewAssoc) :-
    remove_max(Assoc, Key, Value, NewAssoc, _).

%!  remove_max(+Tree, ?Key, ?Value, -NewTree, -Change) is semidet.
%   @private
remove_max(t(Key, Value, _, Left, t), Key, Value, Left, shallower) :-
    !.
remove_max(t(K, V, Balance, Left, Right), Key, Value, Tree, Change) :-
    remove_max(Right, Key, Value, NewRight, Below),
    rebalance(Below, >, t(K, V, Balance, Left, NewRight), Tree, Change).

%!  min_assoc(+Assoc, ?Key, ?Value) is semidet.
%   Key is the least key of Assoc, and Value its value.
min_assoc(t(Key, Value, _, t, _), Key, Value) :-
    !.
min_assoc(t(_, _, _, Left, _), Key, Value) :-
    min_assoc(Left, Key, Value).

%!  max_assoc(+Assoc, ?Key, ?Value) is semidet.
%   Key is the greatest key of Assoc, and Value its value.
max_assoc(t(Key, Value, _, _, t), Key, Value) :-
    !.
max_assoc(t(_, _, _, _, Right), Key, Value) :-
    max_assoc(Right, Key, Value).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Assoc maps Key to Value. The keys come in ascending order.
gen_assoc(Key, Assoc, Value) :-
    check_assoc(Assoc),
    (   ground(Key)
    ->  find(Assoc, Key, Value)
    ;   entry(Assoc, Key, Value)
    ).

%!  entry(+Tree, ?Key, ?Value) is nondet.
%   @private
entry(t(_, _, _, Left, _), Key, Value) :-
    entry(Left, Key, Value).
entry(t(Key, Value, _, _, _), Key, Value).
entry(t(_, _, _, _, Right), Key, Value) :-
    entry(Right, Key, Value).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%   Assoc maps the key of each `Key-Value` in Pairs to its value. No key may occur twice.
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   ascending(Sorted)
    ->  length(Sorted, Length),
        build(Length, Sorted, [], _, Assoc)
    ;   domain_error(unique_key_pairs, Pairs)
    ).

%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   As `list_to_assoc/2`, for Pairs whose keys are in ascending order.
ord_list_to_assoc(Pairs, Assoc) :-
    (   ascending(Pairs)
    ->  length(Pairs, Length),
        build(Length, Pairs, [], _, Assoc)
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

%!  ascending(+Pairs) is semidet.
%   @private
ascending(Pairs) :-
    sort(1, @<, Pairs, Sorted),
    Sorted == Pairs.

%!  build(+Count, +Pairs, -Rest, -Depth, -Tree) is det.
%   Tree holds the first Count of Pairs.
%   @private
build(0, Rest, Rest, 0, t) :-
    !.
build(Count, Pairs, Rest, Depth, t(Key, Value, Balance, Left, Right)) :-
    LeftCount is Count // 2,
    RightCount is Count - LeftCount - 1,
    build(LeftCount, Pairs, [Key-Value|Middle], LeftDepth, Left),
    build(RightCount, Middle, Rest, RightDepth, Right),
    balance(LeftDepth, RightDepth, Balance, Depth).

%!  balance(+LeftDepth, +RightDepth, ?Balance, -Depth) is semidet.
%   @private
balance(LeftDepth, RightDepth, Balance, Depth) :-
    Lean is RightDepth - LeftDepth,
    lean(Lean, Balance),
    Depth is max(LeftDepth, RightDepth) + 1.

%!  lean(+Difference, ?Balance) is semidet.
%   @private
lean(-1, <).
lean(0, -).
lean(1, >).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%   Pairs has `Key-Value` for each key of Assoc, in ascending order.
assoc_to_list(Assoc, Pairs) :-
    check_assoc(Assoc),
    entries(Assoc, Pairs, []).

%!  entries(+Tree, -Pairs, ?Tail) is det.
%   @private
entries(t, Tail, Tail).
entries(t(Key, Value, _, Left, Right), Pairs, Tail) :-
    entries(Left, Pairs, [Key-Value|Middle]),
    entries(Right, Middle, Tail).

%!  assoc_to_keys(+Assoc, -Keys) is det.
%   Keys are the keys of Assoc, in ascending order.
assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

%!  assoc_to_values(+Assoc, -Values) is det.
%   Values are the values of Assoc, in the order of their keys.
assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

%!  map_assoc(:Goal, +Assoc) is nondet.
%   Goal is true of every value in Assoc.
:- meta_predicate map_assoc(1, +).
map_assoc(Goal, Assoc) :-
    assoc_to_values(Assoc, Values),
    maplist(Goal, Values).

%!  map_assoc(:Goal, +Assoc, ?NewAssoc) is nondet.
%   NewAssoc has the keys of Assoc, with New for each value Old, where `call(Goal, Old, New)`.
:- meta_predicate map_assoc(2, +, ?).
map_assoc(_, t, t).
map_assoc(Goal, t(Key, Old, Balance, Left, Right), t(Key, New, Balance, NewLeft, NewRight)) :-
    map_assoc(Goal, Left, NewLeft),
    call(Goal, Old, New),
    map_assoc(Goal, Right, NewRight).

%!  is_assoc(@Term) is semidet.
%   True when Term is a balanced tree whose keys are in order.
is_assoc(Term) :-
    depth(Term, _),
    entries(Term, Pairs, []),
    ascending(Pairs).

%!  depth(@Tree, -Depth) is semidet.
%   @private
depth(Tree, 0) :-
    Tree == t.
depth(Tree, Depth) :-
    nonvar(Tree),
    Tree = t(_, _, Balance, Left, Right),
    nonvar(Balance),
    depth(Left, LeftDepth),
    depth(Right, RightDepth),
    balance(LeftDepth, RightDepth, Balance, Depth).
