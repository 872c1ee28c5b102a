% Lists of `Key-Value` pairs.

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is nondet.
%   Pairs has a pair `Key-Value` for each position of Keys and Values.
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is nondet.
%   Keys are the keys of Pairs, in order.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is nondet.
%   Values are the values of Pairs, in order.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has a pair `Key-Values` for each run of Pairs with identical keys. Sort first to get one for each key.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    leading_values(Pairs, Key, Run, Rest),
    Values = Run,
    group_pairs_by_key(Rest, Groups).

%!  leading_values(+Pairs, +Key, -Values, -Rest) is det.
%   @private
leading_values([Own-Value|Pairs], Key, [Value|Values], Rest) :-
    Own == Key,
    !,
    leading_values(Pairs, Key, Values, Rest).
leading_values(Rest, _, [], Rest).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Transposed has `Value-Key` for each `Key-Value` of Pairs, sorted by value.
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Swapped, Values, Keys),
    keysort(Swapped, Transposed).

%!  map_list_to_pairs(:Goal, +List, -Pairs) is nondet.
%   Pairs has `Key-X` for each X of List, where `call(Goal, X, Key)`: the first step of sorting by a key.
:- meta_predicate map_list_to_pairs(2, +, -).
map_list_to_pairs(_, [], []).
map_list_to_pairs(Goal, [X|Xs], [Key-X|Pairs]) :-
    call(Goal, X, Key),
    map_list_to_pairs(Goal, Xs, Pairs).
