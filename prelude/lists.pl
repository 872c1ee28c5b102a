% Lists: membership, joining, choosing, positions, numbers and sets.

%!  member(?Element, ?List) is nondet.
%   Element is an item of List. Looking ahead at Rest leaves no choicepoint after the last one.
member(Element, [Element|_]).
member(Element, [_|Rest]) :-
    Rest = [_|_],
    member(Element, Rest).

%!  append(?Front, ?Back, ?List) is nondet.
%   List is the items of Front followed by those of Back.
append([], Back, Back).
append([X|Front], Back, [X|List]) :-
    append(Front, Back, List).

%!  append(+Lists, ?List) is nondet.
%   List is all of Lists, joined end to end.
append(Lists, List) :-
    must_be(list, Lists),
    append_all(Lists, List).

%!  append_all(+Lists, ?List) is nondet.
%   @private
append_all([], []).
append_all([Front|Lists], List) :-
    append(Front, Back, List),
    append_all(Lists, Back).

%!  prefix(?Front, ?List) is nondet.
%   List starts with the items of Front.
prefix(Front, List) :-
    append(Front, _, List).

%!  select(?Element, ?List, ?Rest) is nondet.
%   Rest is List with one occurrence of Element taken out.
select(Element, [Element|Rest], Rest).
select(Element, [X|Xs], [X|Rest]) :-
    Xs = [_|_],
    select(Element, Xs, Rest).

%!  selectchk(?Element, ?List, ?Rest) is semidet.
%   Rest is List without the first item that unifies with Element.
selectchk(Element, List, Rest) :-
    select(Element, List, Found),
    !,
    Rest = Found.

%!  select(?Old, ?OldList, ?New, ?NewList) is nondet.
%   NewList is OldList with New in the place of one occurrence of Old.
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [X|OldList], New, [X|NewList]) :-
    select(Old, OldList, New, NewList).

%!  selectchk(?Old, ?OldList, ?New, ?NewList) is semidet.
%   The first answer of `select/4`.
selectchk(Old, OldList, New, NewList) :-
    select(Old, OldList, New, NewList),
    !.

%!  permutation(?List, ?Arranged) is nondet.
%   Arranged has the items of List in some order. A list of N items has N! permutations.
permutation(List, Arranged) :-
    must_be(list_or_partial_list, List),
    same_length(List, Arranged),
    arrange(List, Arranged).

%!  arrange(?List, ?Arranged) is nondet.
%   @private
arrange([], []).
arrange(List, [First|Arranged]) :-
    select(First, List, Rest),
    arrange(Rest, Arranged).

%!  same_length(?List, ?Other) is nondet.
%   The two lists have as many items as each other.
same_length([], []).
same_length([_|Xs], [_|Ys]) :-
    same_length(Xs, Ys).

%!  proper_length(@List, -Length) is semidet.
%   As `length/2`, but fails unless List is a complete list.
proper_length(List, Length) :-
    is_list(List),
    length(List, Length).

%!  nextto(?Left, ?Right, ?List) is nondet.
%   Right comes directly after Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :-
    nextto(Left, Right, Rest).

%!  last(?List, ?Last) is nondet.
%   Last is the final item of List.
last([Last], Last).
last([_|Rest], Last) :-
    Rest = [_|_],
    last(Rest, Last).

%!  reverse(?List, ?Reversed) is nondet.
%   Reversed has the items of List, last first.
reverse(List, Reversed) :-
    var(Reversed),
    !,
    reverse_onto(List, [], Reversed).
reverse(List, Reversed) :-
    reverse_onto(List, [], Reversed, Reversed).

%!  reverse_onto(?List, ?Passed, -Reversed) is nondet.
%   @private
reverse_onto([], Reversed, Reversed).
reverse_onto([X|Xs], Passed, Reversed) :-
    reverse_onto(Xs, [X|Passed], Reversed).

%!  reverse_onto(?List, +Passed, ?Reversed, ?Bound) is nondet.
%   Bound loses an item at each step, which ends the search when only Reversed is known.
%   @private
reverse_onto([], Reversed, Reversed, []).
reverse_onto([X|Xs], Passed, Reversed, [_|Bound]) :-
    reverse_onto(Xs, [X|Passed], Reversed, Bound).

%!  nth0(?Index, ?List, ?Element) is nondet.
%   Element is the item of List at Index, counting from 0.
nth0(Index, List, Element) :-
    nth(Index, 0, List, Element).

%!  nth1(?Index, ?List, ?Element) is nondet.
%   Element is the item of List at Index, counting from 1.
nth1(Index, List, Element) :-
    nth(Index, 1, List, Element).

%!  nth(?Index, +First, ?List, ?Element) is nondet.
%   @private
nth(Index, First, List, Element) :-
    (   integer(Index)
    ->  item_at(Index, First, List, Element)
    ;   var(Index)
    ->  numbered_item(List, First, Index, Element)
    ;   type_error(integer, Index)
    ).

%!  item_at(+Index, +Here, ?List, ?Element) is semidet.
%   @private
:- shortcut(item_at/4 = skip_items).

item_at(Index, Here, [Item|_], Element) :-
    Index =:= Here,
    Element = Item,
    !.
item_at(Index, Here, [_|Rest], Element) :-
    Index > Here,
    Next is Here + 1,
    item_at(Index, Next, Rest, Element).

%!  numbered_item(?List, +Here, -Index, ?Element) is nondet.
%   @private
numbered_item([Element|_], Here, Here, Element).
numbered_item([_|Rest], Here, Index, Element) :-
    Rest = [_|_],
    Next is Here + 1,
    numbered_item(Rest, Next, Index, Element).

%!  nth0(?Index, ?List, ?Element, ?Rest) is nondet.
%   Element is the item of List at Index, counting from 0, and Rest is the others. It removes and it inserts.
nth0(Index, List, Element, Rest) :-
    nth(Index, 0, List, Element, Rest).

%!  nth1(?Index, ?List, ?Element, ?Rest) is nondet.
%   Element is the item of List at Index, counting from 1, and Rest is the others. It removes and it inserts.
nth1(Index, List, Element, Rest) :-
    nth(Index, 1, List, Element, Rest).

%!  nth(?Index, +First, ?List, ?Element, ?Rest) is nondet.
%   @private
nth(Index, First, List, Element, Rest) :-
    var(Index),
    !,
    select_numbered(List, First, Index, Element, Rest).
nth(Index, First, List, Element, Rest) :-
    must_be(nonneg, Index),
    select_at(Index, First, List, Element, Rest).

%!  select_at(+Index, +Here, ?List, ?Element, ?Rest) is semidet.
%   @private
select_at(Index, Here, [Element|Rest], Element, Rest) :-
    Index =:= Here,
    !.
select_at(Index, Here, [X|Xs], Element, [X|Rest]) :-
    Index > Here,
    Next is Here + 1,
    select_at(Index, Next, Xs, Element, Rest).

%!  select_numbered(?List, +Here, -Index, ?Element, ?Rest) is nondet.
%   @private
select_numbered([Element|Rest], Here, Here, Element, Rest).
select_numbered([X|Xs], Here, Index, Element, [X|Rest]) :-
    Next is Here + 1,
    select_numbered(Xs, Next, Index, Element, Rest).

%!  delete(+List, @Unwanted, -Rest) is det.
%   Rest is List without the items that unify with Unwanted. Nothing is bound.
delete([], _, []).
delete([X|Xs], Unwanted, Rest) :-
    (   X \= Unwanted
    ->  Rest = [X|More]
    ;   Rest = More
    ),
    delete(Xs, Unwanted, More).

%!  flatten(+Nested, -Flat) is det.
%   Flat has the items of Nested and of the lists inside it, to any depth, and no lists.
flatten(Nested, Flat) :-
    leaves(Nested, Leaves, []),
    Flat = Leaves.

%!  leaves(+Nested, -Leaves, ?Tail) is det.
%   @private
leaves(Leaf, [Leaf|Tail], Tail) :-
    var(Leaf),
    !.
leaves([], Tail, Tail) :-
    !.
leaves([First|Rest], Leaves, Tail) :-
    !,
    leaves(First, Leaves, Middle),
    leaves(Rest, Middle, Tail).
leaves(Leaf, [Leaf|Tail], Tail).

%!  clumped(+List, -Runs) is det.
%   Runs has a pair `Item-Count` for each run of identical items in List.
clumped([], []).
clumped([Item|Items], [Item-Count|Runs]) :-
    run_length(Items, Item, 1, Length, Rest),
    Count = Length,
    clumped(Rest, Runs).

%!  run_length(+List, +Item, +SoFar, -Length, -Rest) is det.
%   @private
run_length([X|Xs], Item, SoFar, Length, Rest) :-
    X == Item,
    !,
    Longer is SoFar + 1,
    run_length(Xs, Item, Longer, Length, Rest).
run_length(Rest, _, Length, Length, Rest).

%!  numlist(+Low, +High, -List) is semidet.
%   List is the integers from Low up to High. It fails if Low is greater than High.
numlist(Low, High, List) :-
    integer(Low),
    integer(High),
    !,
    count_up(Low, High, List).
numlist(Low, High, _) :-
    must_be(integer, Low),
    must_be(integer, High).

%!  count_up(+Low, +High, -List) is semidet.
%   @private
count_up(High, High, [High]) :-
    !.
count_up(Low, High, [Low|Rest]) :-
    Low < High,
    Next is Low + 1,
    count_up(Next, High, Rest).

%!  sum_list(+Numbers, -Sum) is det.
%   Sum is the total of Numbers.
sum_list(Numbers, Sum) :-
    add_up(Numbers, 0, Sum).

%!  sumlist(+Numbers, -Sum) is det.
%   An older name for `sum_list/2`.
sumlist(Numbers, Sum) :-
    add_up(Numbers, 0, Sum).

%!  add_up(+Numbers, +SoFar, -Sum) is det.
%   @private
add_up([], Sum, Sum).
add_up([X|Xs], SoFar, Sum) :-
    Total is SoFar + X,
    add_up(Xs, Total, Sum).

%!  max_list(+Numbers, -Max) is semidet.
%   Max is the greatest of Numbers. It fails if there are none.
max_list([First|Numbers], Max) :-
    greatest(Numbers, First, Max).

%!  greatest(+Numbers, +SoFar, -Max) is det.
%   @private
greatest([], Max, Max).
greatest([X|Xs], SoFar, Max) :-
    Greater is max(SoFar, X),
    greatest(Xs, Greater, Max).

%!  min_list(+Numbers, -Min) is semidet.
%   Min is the least of Numbers. It fails if there are none.
min_list([First|Numbers], Min) :-
    least(Numbers, First, Min).

%!  least(+Numbers, +SoFar, -Min) is det.
%   @private
least([], Min, Min).
least([X|Xs], SoFar, Min) :-
    Less is min(SoFar, X),
    least(Xs, Less, Min).

%!  max_member(-Max, +List) is semidet.
%   Max is the item of List that comes last in the standard order of terms.
max_member(Max, [First|Rest]) :-
    latest(Rest, @=<, First, Max).

%!  max_member(:AtMost, -Max, +List) is semidet.
%   Max is the greatest item of List, where `call(AtMost, X, Y)` says that X is no greater than Y.
:- meta_predicate max_member(2, -, +).
max_member(AtMost, Max, [First|Rest]) :-
    latest(Rest, AtMost, First, Max).

%!  latest(+List, :AtMost, +SoFar, -Max) is det.
%   @private
latest([], _, Max, Max).
latest([X|Xs], AtMost, SoFar, Max) :-
    (   call(AtMost, X, SoFar)
    ->  latest(Xs, AtMost, SoFar, Max)
    ;   latest(Xs, AtMost, X, Max)
    ).

%!  min_member(-Min, +List) is semidet.
%   Min is the item of List that comes first in the standard order of terms.
min_member(Min, [First|Rest]) :-
    earliest(Rest, @=<, First, Min).

%!  min_member(:AtMost, -Min, +List) is semidet.
%   Min is the least item of List, where `call(AtMost, X, Y)` says that X is no greater than Y.
:- meta_predicate min_member(2, -, +).
min_member(AtMost, Min, [First|Rest]) :-
    earliest(Rest, AtMost, First, Min).

%!  earliest(+List, :AtMost, +SoFar, -Min) is det.
%   @private
earliest([], _, Min, Min).
earliest([X|Xs], AtMost, SoFar, Min) :-
    (   call(AtMost, SoFar, X)
    ->  earliest(Xs, AtMost, SoFar, Min)
    ;   earliest(Xs, AtMost, X, Min)
    ).

%!  is_set(@List) is semidet.
%   True when List is a complete list in which no two items are identical.
is_set(List) :-
    is_list(List),
    sort(List, Distinct),
    same_length(List, Distinct).

%!  subset(+Part, +Whole) is semidet.
%   Every item of Part is in Whole.
subset([], _).
subset([X|Xs], Whole) :-
    memberchk(X, Whole),
    subset(Xs, Whole).

%!  subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the items of Set that are not in Unwanted.
subtract([], _, []).
subtract([X|Xs], Unwanted, Rest) :-
    (   memberchk(X, Unwanted)
    ->  Rest = More
    ;   Rest = [X|More]
    ),
    subtract(Xs, Unwanted, More).

%!  intersection(+Set, +Other, -Common) is det.
%   Common has the items of Set that are also in Other.
intersection([], _, []).
intersection([X|Xs], Other, Common) :-
    (   memberchk(X, Other)
    ->  Common = [X|More]
    ;   Common = More
    ),
    intersection(Xs, Other, More).

%!  union(+Set, +Other, -Union) is det.
%   Union has the items of Set that are not in Other, and then all of Other.
union([], Other, Other).
union([X|Xs], Other, Union) :-
    (   memberchk(X, Other)
    ->  Union = More
    ;   Union = [X|More]
    ),
    union(Xs, Other, More).
