% Priority queues, as pairing heaps. The least priority in the standard order of terms comes out first.
%
% A heap is `heap(Tree, Size)`. A tree is `nil`, or `t(Key, Priority, Trees)` with no lesser priority in Trees.

%!  empty_heap(?Heap) is semidet.
%   Heap has no keys.
empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%   Heap has just one Key.
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  heap_size(+Heap, -Size) is det.
%   Size is the number of keys in Heap.
heap_size(heap(_, Size), Size).

%!  add_to_heap(+Heap, +Priority, ?Key, -NewHeap) is det.
%   NewHeap is Heap with Key added. It takes constant time.
add_to_heap(heap(Tree, Size), Priority, Key, heap(NewTree, NewSize)) :-
    meld(Tree, t(Key, Priority, []), NewTree),
    NewSize is Size + 1.

%!  merge_heaps(+Heap, +Other, -Merged) is det.
%   Merged has the keys of both heaps.
merge_heaps(heap(Tree, Size), heap(OtherTree, OtherSize), heap(Merged, Total)) :-
    meld(Tree, OtherTree, Merged),
    Total is Size + OtherSize.

%!  meld(+Tree, +Other, -Melded) is det.
%   @private
meld(nil, Tree, Tree).
meld(t(K, P, Trees), nil, t(K, P, Trees)).
meld(t(K1, P1, Trees1), t(K2, P2, Trees2), Melded) :-
    (   P1 @< P2
    ->  Melded = t(K1, P1, [t(K2, P2, Trees2)|Trees1])
    ;   Melded = t(K2, P2, [t(K1, P1, Trees1)|Trees2])
    ).

%!  get_from_heap(+Heap, ?Priority, ?Key, -Rest) is semidet.
%   Key has the least Priority in Heap, and Rest has the other keys.
get_from_heap(heap(t(Key, Priority, Trees), Size), Priority, Key, heap(Tree, NewSize)) :-
    meld_in_pairs(Trees, Tree),
    NewSize is Size - 1.

%!  meld_in_pairs(+Trees, -Tree) is det.
%   @private
meld_in_pairs([], nil).
meld_in_pairs([Tree], Tree).
meld_in_pairs([First, Second|Trees], Tree) :-
    meld(First, Second, Pair),
    meld_in_pairs(Trees, Rest),
    meld(Pair, Rest, Tree).

%!  min_of_heap(+Heap, ?Priority, ?Key) is semidet.
%   Key has the least Priority in Heap.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

%!  min_of_heap(+Heap, ?Priority, ?Key, ?NextPriority, ?NextKey) is semidet.
%   Key and NextKey have the two least priorities in Heap.
min_of_heap(Heap, Priority, Key, NextPriority, NextKey) :-
    get_from_heap(Heap, Priority, Key, Rest),
    min_of_heap(Rest, NextPriority, NextKey).

%!  delete_from_heap(+Heap, ?Priority, ?Key, -Rest) is semidet.
%   Rest is Heap without the first entry that unifies with Priority and Key.
delete_from_heap(Heap, Priority, Key, Rest) :-
    get_from_heap(Heap, P, K, Others),
    (   P-K = Priority-Key
    ->  Rest = Others
    ;   delete_from_heap(Others, Priority, Key, Fewer),
        add_to_heap(Fewer, P, K, Rest)
    ).

%!  list_to_heap(+Pairs, -Heap) is det.
%   Heap has each `Priority-Key` of Pairs.
list_to_heap(Pairs, Heap) :-
    must_be(list, Pairs),
    add_pairs(Pairs, heap(nil, 0), Heap).

%!  add_pairs(+Pairs, +Heap, -NewHeap) is det.
%   @private
add_pairs([], Heap, Heap).
add_pairs([Priority-Key|Pairs], Heap, NewHeap) :-
    add_to_heap(Heap, Priority, Key, Next),
    add_pairs(Pairs, Next, NewHeap).

%!  heap_to_list(+Heap, -Pairs) is det.
%   Pairs has `Priority-Key` for each key of Heap, the least priority first.
heap_to_list(heap(nil, _), []) :-
    !.
heap_to_list(Heap, [Priority-Key|Pairs]) :-
    get_from_heap(Heap, Priority, Key, Rest),
    heap_to_list(Rest, Pairs).

%!  is_heap(@Term) is semidet.
%   True when Term is a well-formed heap.
is_heap(Term) :-
    subsumes_term(heap(_, _), Term),
    Term = heap(Tree, Size),
    (   Tree == nil
    ->  Size == 0
    ;   subsumes_term(t(_, _, _), Tree),
        Tree = t(_, Least, _),
        count_keys(Least, Tree, 0, Count),
        Size == Count
    ).

%!  count_keys(+Least, @Tree, +SoFar, -Count) is semidet.
%   @private
count_keys(Least, Tree, SoFar, Count) :-
    nonvar(Tree),
    Tree = t(_, Priority, Trees),
    Least @=< Priority,
    is_list(Trees),
    Next is SoFar + 1,
    foldl(count_keys(Priority), Trees, Next, Count).
