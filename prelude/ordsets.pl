% Sets as lists in the standard order of terms, without duplicates. Two sets are combined in one pass over both.

%!  is_ordset(@Term) is semidet.
%   True when Term is a list in strictly ascending order.
is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%   Set has the items of List.
list_to_ord_set(List, Set) :-
    sort(List, Set).

%!  ord_empty(?Set) is semidet.
%   Set has no elements.
ord_empty([]).

%!  ord_seteq(+Set, +Other) is semidet.
%   The two sets have the same elements.
ord_seteq(Set, Other) :-
    Set == Other.

%!  ord_memberchk(@Element, +Set) is semidet.
%   Element is identical to an element of Set. The search stops at the first that is not less.
ord_memberchk(Element, [X|Xs]) :-
    (   Element @> X
    ->  ord_memberchk(Element, Xs)
    ;   Element == X
    ).

%!  ord_add_element(+Set, @Element, -NewSet) is det.
%   NewSet is Set with Element.
ord_add_element(Set, Element, NewSet) :-
    ord_union(Set, [Element], NewSet).

%!  ord_del_element(+Set, @Element, -NewSet) is det.
%   NewSet is Set without Element.
ord_del_element(Set, Element, NewSet) :-
    ord_subtract(Set, [Element], NewSet).

%!  ord_selectchk(@Element, ?Set, ?Rest) is semidet.
%   Set has Element, and Rest its other elements.
ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Element, Set),
        ord_subtract(Set, [Element], Rest)
    ;   \+ ord_memberchk(Element, Rest),
        ord_union(Rest, [Element], Set)
    ).

%!  ord_union(+Set, +Other, -Union) is det.
%   Union has the elements that are in either set.
ord_union([], Ys, Ys).
ord_union([X|Xs], [], [X|Xs]).
ord_union([X|Xs], [Y|Ys], Union) :-
    compare(Order, X, Y),
    union_step(Order, X, Xs, Y, Ys, Union).

%!  union_step(+Order, +X, +Xs, +Y, +Ys, -Union) is det.
%   @private
union_step(<, X, Xs, Y, Ys, [X|Union]) :-
    ord_union(Xs, [Y|Ys], Union).
union_step(=, X, Xs, _, Ys, [X|Union]) :-
    ord_union(Xs, Ys, Union).
union_step(>, X, Xs, Y, Ys, [Y|Union]) :-
    ord_union([X|Xs], Ys, Union).

%!  ord_union(+Set, +Other, -Union, -New) is det.
%   Union has the elements that are in either set, and New those that only Other has.
ord_union(Set, Other, Union, New) :-
    ord_union(Set, Other, Union),
    ord_subtract(Other, Set, New).

%!  ord_union(+Sets, -Union) is det.
%   Union has the elements that are in any of Sets.
ord_union(Sets, Union) :-
    append(Sets, Elements),
    sort(Elements, Union).

%!  ord_intersection(+Set, +Other, -Common) is det.
%   Common has the elements that are in both sets.
ord_intersection([], _, []).
ord_intersection([_|_], [], []).
ord_intersection([X|Xs], [Y|Ys], Common) :-
    compare(Order, X, Y),
    intersection_step(Order, X, Xs, Y, Ys, Common).

%!  intersection_step(+Order, +X, +Xs, +Y, +Ys, -Common) is det.
%   @private
intersection_step(<, _, Xs, Y, Ys, Common) :-
    ord_intersection(Xs, [Y|Ys], Common).
intersection_step(=, X, Xs, _, Ys, [X|Common]) :-
    ord_intersection(Xs, Ys, Common).
intersection_step(>, X, Xs, _, Ys, Common) :-
    ord_intersection([X|Xs], Ys, Common).

%!  ord_intersection(+Set, +Other, -Common, -Difference) is det.
%   Common has the elements that are in both sets, and Difference those that only Other has.
ord_intersection(Set, Other, Common, Difference) :-
    ord_intersection(Set, Other, Common),
    ord_subtract(Other, Set, Difference).

%!  ord_intersection(+Sets, -Common) is semidet.
%   Common has the elements that are in all of Sets, of which there must be one at least.
ord_intersection([Set|Sets], Common) :-
    foldl(ord_intersection, Sets, Set, Common).

%!  ord_intersect(+Set, +Other, -Common) is det.
%   An older name for `ord_intersection/3`.
ord_intersect(Set, Other, Common) :-
    ord_intersection(Set, Other, Common).

%!  ord_intersect(+Set, +Other) is semidet.
%   The two sets have an element in common.
ord_intersect(Set, Other) :-
    \+ ord_intersection(Set, Other, []).

%!  ord_disjoint(+Set, +Other) is semidet.
%   The two sets have no element in common.
ord_disjoint(Set, Other) :-
    ord_intersection(Set, Other, []).

%!  ord_subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the elements of Set that are not in Unwanted.
ord_subtract([], _, []).
ord_subtract([X|Xs], [], [X|Xs]).
ord_subtract([X|Xs], [Y|Ys], Rest) :-
    compare(Order, X, Y),
    subtract_step(Order, X, Xs, Y, Ys, Rest).

%!  subtract_step(+Order, +X, +Xs, +Y, +Ys, -Rest) is det.
%   @private
subtract_step(<, X, Xs, Y, Ys, [X|Rest]) :-
    ord_subtract(Xs, [Y|Ys], Rest).
subtract_step(=, _, Xs, _, Ys, Rest) :-
    ord_subtract(Xs, Ys, Rest).
subtract_step(>, X, Xs, _, Ys, Rest) :-
    ord_subtract([X|Xs], Ys, Rest).

%!  ord_subset(+Part, +Whole) is semidet.
%   Every element of Part is in Whole.
ord_subset(Part, Whole) :-
    ord_subtract(Part, Whole, []).

%!  ord_symdiff(+Set, +Other, -Difference) is det.
%   Difference has the elements that are in exactly one of the two sets.
ord_symdiff(Set, Other, Difference) :-
    ord_subtract(Set, Other, OnlyInSet),
    ord_subtract(Other, Set, OnlyInOther),
    ord_union(OnlyInSet, OnlyInOther, Difference).
