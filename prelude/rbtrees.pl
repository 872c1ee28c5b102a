% The interface of red-black trees. The trees themselves are those of assoc.pl, which have the same bounds.

%!  rb_new(-Tree) is det.
%!  rb_empty(?Tree) is semidet.
%   Tree is the map with no keys.
rb_new(Tree) :-
    empty_assoc(Tree).
rb_empty(Tree) :-
    empty_assoc(Tree).

%!  is_rbtree(@Term) is semidet.
%   True when Term is a well-formed tree.
is_rbtree(Term) :-
    is_assoc(Term).

%!  rb_lookup(+Key, ?Value, +Tree) is semidet.
%   Tree maps Key to Value.
rb_lookup(Key, Value, Tree) :-
    get_assoc(Key, Tree, Value).

%!  rb_in(?Key, ?Value, +Tree) is nondet.
%   Tree maps Key to Value. The keys come in ascending order.
rb_in(Key, Value, Tree) :-
    gen_assoc(Key, Tree, Value).

%!  rb_insert(+Tree, +Key, ?Value, -NewTree) is det.
%   NewTree is Tree with Key mapped to Value.
rb_insert(Tree, Key, Value, NewTree) :-
    put_assoc(Key, Tree, Value, NewTree).

%!  rb_insert_new(+Tree, +Key, ?Value, -NewTree) is semidet.
%   As `rb_insert/4`, but fails if Tree has Key.
rb_insert_new(Tree, Key, Value, NewTree) :-
    \+ get_assoc(Key, Tree, _),
    put_assoc(Key, Tree, Value, NewTree).

%!  rb_update(+Tree, +Key, ?New, -NewTree) is semidet.
%!  rb_update(+Tree, +Key, ?Old, ?New, -NewTree) is semidet.
%   Tree maps Key to Old, and NewTree is the same but maps it to New.
rb_update(Tree, Key, New, NewTree) :-
    get_assoc(Key, Tree, _, NewTree, New).
rb_update(Tree, Key, Old, New, NewTree) :-
    get_assoc(Key, Tree, Old, NewTree, New).

%!  rb_apply(+Tree, +Key, :Goal, -NewTree) is nondet.
%   NewTree has New in place of the value Old of Key, where `call(Goal, Old, New)`.
:- meta_predicate rb_apply(+, +, 2, -).
rb_apply(Tree, Key, Goal, NewTree) :-
    get_assoc(Key, Tree, Old, NewTree, New),
    call(Goal, Old, New).

%!  rb_delete(+Tree, +Key, -NewTree) is semidet.
%!  rb_delete(+Tree, +Key, ?Value, -NewTree) is semidet.
%   Tree maps Key to Value, and NewTree is the same without Key.
rb_delete(Tree, Key, NewTree) :-
    del_assoc(Key, Tree, _, NewTree).
rb_delete(Tree, Key, Value, NewTree) :-
    del_assoc(Key, Tree, Value, NewTree).

%!  rb_min(+Tree, ?Key, ?Value) is semidet.
%!  rb_max(+Tree, ?Key, ?Value) is semidet.
%   Key is the least, or the greatest, key of Tree.
rb_min(Tree, Key, Value) :-
    min_assoc(Tree, Key, Value).
rb_max(Tree, Key, Value) :-
    max_assoc(Tree, Key, Value).

%!  rb_del_min(+Tree, ?Key, ?Value, -NewTree) is semidet.
%!  rb_del_max(+Tree, ?Key, ?Value, -NewTree) is semidet.
%   NewTree is Tree without its least, or its greatest, Key.
rb_del_min(Tree, Key, Value, NewTree) :-
    del_min_assoc(Tree, Key, Value, NewTree).
rb_del_max(Tree, Key, Value, NewTree) :-
    del_max_assoc(Tree, Key, Value, NewTree).

%!  rb_visit(+Tree, -Pairs) is det.
%   Pairs has `Key-Value` for each key of Tree, in ascending order.
rb_visit(Tree, Pairs) :-
    assoc_to_list(Tree, Pairs).

%!  rb_keys(+Tree, -Keys) is det.
%   Keys are the keys of Tree, in ascending order.
rb_keys(Tree, Keys) :-
    assoc_to_keys(Tree, Keys).

%!  rb_size(+Tree, -Size) is det.
%   Size is the number of keys in Tree.
rb_size(Tree, Size) :-
    assoc_to_list(Tree, Pairs),
    length(Pairs, Size).

%!  rb_map(+Tree, :Goal) is nondet.
%!  rb_map(+Tree, :Goal, -NewTree) is nondet.
%   Goal is true of each value in Tree, and of the value that NewTree has for the same key.
:- meta_predicate rb_map(+, 1), rb_map(+, 2, -).
rb_map(Tree, Goal) :-
    map_assoc(Goal, Tree).
rb_map(Tree, Goal, NewTree) :-
    map_assoc(Goal, Tree, NewTree).

%!  rb_fold(:Goal, +Tree, +Start, -End) is nondet.
%   As `foldl/4` over the `Key-Value` pairs of Tree.
:- meta_predicate rb_fold(3, +, +, -).
rb_fold(Goal, Tree, Start, End) :-
    assoc_to_list(Tree, Pairs),
    foldl(Goal, Pairs, Start, End).

%!  list_to_rbtree(+Pairs, -Tree) is det.
%!  ord_list_to_rbtree(+Pairs, -Tree) is det.
%   Tree maps the key of each `Key-Value` in Pairs to its value.
list_to_rbtree(Pairs, Tree) :-
    sort(1, @<, Pairs, Sorted),
    ord_list_to_assoc(Sorted, Tree).
ord_list_to_rbtree(Pairs, Tree) :-
    ord_list_to_assoc(Pairs, Tree).

%!  rb_next(+Tree, +Key, -Next, -Value) is semidet.
%!  rb_previous(+Tree, +Key, -Previous, -Value) is semidet.
%   Tree has Key, and maps the key after it, or the one before it, to Value.
rb_next(Tree, Key, Next, Value) :-
    get_assoc(Key, Tree, _),
    nearest(Tree, >, Key, none, Next-Value).
rb_previous(Tree, Key, Previous, Value) :-
    get_assoc(Key, Tree, _),
    nearest(Tree, <, Key, none, Previous-Value).

%!  nearest(+Tree, +Side, +Key, +SoFar, -Pair) is det.
%   Pair has the nearest key that lies on this Side of Key, or else is SoFar.
%   @private
nearest(t, _, _, Pair, Pair).
nearest(t(Own, Value, _, Left, Right), Side, Key, SoFar, Pair) :-
    ( Side == (>) -> Nearer = Left, Further = Right ; Nearer = Right, Further = Left ),
    (   compare(Side, Own, Key)
    ->  nearest(Nearer, Side, Key, Own-Value, Pair)
    ;   nearest(Further, Side, Key, SoFar, Pair)
    ).
