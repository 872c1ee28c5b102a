% Random choices that are made of the native ones.

%!  random(+Low, +High, -Number) is det.
%   Number is at least Low and less than High: an integer if both are, and otherwise a float.
random(Low, High, Number) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low), integer(High)
    ->  Number is Low + random(High - Low)
    ;   Number is Low + random_float * (High - Low)
    ).

%!  maybe is semidet.
%!  maybe(+Probability) is semidet.
%!  maybe(+Chances, +Of) is semidet.
%   Succeeds half of the time, with this Probability, or Chances times out of Of.
maybe :-
    random(2) =:= 0.
maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    random_float < Probability.
maybe(Chances, Of) :-
    must_be(between(0, Of), Chances),
    random(Of) < Chances.

%!  random_select(?Element, ?List, ?Rest) is semidet.
%   Takes a random Element out of List to leave Rest, or puts Element into Rest at a random place.
random_select(Element, List, Rest) :-
    (   is_list(List)
    ->  length(List, Length)
    ;   must_be(list, Rest),
        length([Element|Rest], Length)
    ),
    random_between(1, Length, Index),
    select_at(Index, List, Element, Rest).

%!  select_at(+Index, ?List, ?Element, ?Rest) is semidet.
%   @private
select_at(1, [Element|Rest], Element, Rest).
select_at(Index, [X|Xs], Element, [X|Rest]) :-
    Index > 1,
    Next is Index - 1,
    select_at(Next, Xs, Element, Rest).

%!  random_subseq(+List, -Chosen, -Rest) is det.
%   Deals each item of List at random to Chosen or to Rest.
random_subseq([], [], []).
random_subseq([X|Xs], Chosen, Rest) :-
    (   maybe
    ->  Chosen = [X|More],
        random_subseq(Xs, More, Rest)
    ;   Rest = [X|More],
        random_subseq(Xs, Chosen, More)
    ).

%!  randset(+Count, +High, -Set) is semidet.
%   Set has Count different random integers from 1 to High, in ascending order.
randset(Count, High, Set) :-
    randseq(Count, High, List),
    sort(List, Set).

%!  random_numlist(+Probability, +Low, +High, -List) is det.
%   List has each of the integers from Low to High with this Probability.
random_numlist(Probability, Low, High, List) :-
    must_be(integer, Low),
    must_be(integer, High),
    (   Low > High
    ->  List = []
    ;   ( maybe(Probability) -> List = [Low|Rest] ; List = Rest ),
        Next is Low + 1,
        random_numlist(Probability, Next, High, Rest)
    ).
