% Grouping anagrams: atoms, sorting, and higher-order predicates.

top :-
    findall(Word, word(Word), Words),
    maplist(keyed, Words, Pairs),
    keysort(Pairs, Sorted),
    groups(Sorted, Groups),
    forall(member(Group, Groups), ( length(Group, Size), Size =< 24 )).

word(Word) :- Letters = [a, e, n, s, t], member(A, Letters), member(B, Letters), member(C, Letters), member(D, Letters),
    atom_chars(Word, [A, B, C, D]).

keyed(Word, Key-Word) :- atom_codes(Word, Codes), msort(Codes, Key).

groups([], []).
groups([Key-Word|Pairs], [[Word|Same]|Groups]) :- same_key(Pairs, Key, Same, Rest), groups(Rest, Groups).

same_key([Other-Word|Pairs], Key, [Word|Same], Rest) :- Other == Key, !, same_key(Pairs, Key, Same, Rest).
same_key(Rest, _, [], Rest).
