% Sorting in an order that the program defines, and merging.

%!  predsort(:Compare, +List, -Sorted) is semidet.
%   Sorts List by `call(Compare, Order, X, Y)`, which gives `<`, `=` or `>`. Of equal items only the first stays.
:- meta_predicate predsort(3, +, -).
predsort(Compare, List, Sorted) :-
    length(List, Length),
    merge_sort(Length, Compare, List, _, Result),
    !,
    Sorted = Result.

%!  merge_sort(+Count, :Compare, +List, -Rest, -Sorted) is nondet.
%   Sorts the first Count items of List.
%   @private
merge_sort(0, _, Rest, Rest, []).
merge_sort(1, _, [X|Rest], Rest, [X]).
merge_sort(Count, Compare, List, Rest, Sorted) :-
    Count > 1,
    Half is Count // 2,
    OtherHalf is Count - Half,
    merge_sort(Half, Compare, List, Middle, Front),
    merge_sort(OtherHalf, Compare, Middle, Rest, Back),
    merge_by(Front, Back, Compare, Sorted).

%!  merge_by(+Xs, +Ys, :Compare, -Merged) is nondet.
%   @private
merge_by([], Ys, _, Ys).
merge_by([X|Xs], [], _, [X|Xs]).
merge_by([X|Xs], [Y|Ys], Compare, Merged) :-
    call(Compare, Order, X, Y),
    merge_step(Order, [X|Xs], [Y|Ys], Compare, Merged).

%!  merge_step(+Order, +Xs, +Ys, :Compare, -Merged) is nondet.
%   @private
merge_step(<, [X|Xs], Ys, Compare, [X|Merged]) :-
    merge_by(Xs, Ys, Compare, Merged).
merge_step(=, [X|Xs], [_|Ys], Compare, [X|Merged]) :-
    merge_by(Xs, Ys, Compare, Merged).
merge_step(>, Xs, [Y|Ys], Compare, [Y|Merged]) :-
    merge_by(Xs, Ys, Compare, Merged).

%!  merge(+Xs, +Ys, -Merged) is det.
%   Merged has the items of two sorted lists, in order, with any duplicates.
merge([], Ys, Ys).
merge([X|Xs], [], [X|Xs]).
merge([X|Xs], [Y|Ys], [First|Merged]) :-
    (   X @=< Y
    ->  First = X,
        merge(Xs, [Y|Ys], Merged)
    ;   First = Y,
        merge([X|Xs], Ys, Merged)
    ).
