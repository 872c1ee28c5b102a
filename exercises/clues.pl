/*
# Clues for a solution

Set a puzzle with this solution:

    position   1       2      3
    name       kemal   ines   jo
    pet        dog     cat    parrot

Write one fact, `clues(List)`. The clues must leave no other solution, and none
may be needless. Use only `same`, `different`, `next_to` and `left_of`, as in
`clues([same(ines, cat), left_of(dog, jo)])`, and name no position.
*/

% define: clues/1

puzzle([category(position, [1, 2, 3]),
        category(name, [ines, jo, kemal]),
        category(pet, [cat, dog, parrot])|Facts]) :-
    clues(Clues),
    findall(clue(Clue), member(Clue, Clues), Facts).

allowed(Clue) :-
    Clue =.. [Kind, A, B],
    memberchk(Kind, [same, different, next_to, left_of]),
    atom(A),
    atom(B).

% begin secret
clues([same(ines, cat), left_of(kemal, ines), left_of(cat, parrot)]).
% end secret

?- puzzle(_Puzzle), zebra_solve(_Puzzle, Rows).
%@ Rows = [[1, kemal, dog], [2, ines, cat], [3, jo, parrot]].

?- puzzle(_Puzzle), zebra_check(_Puzzle, Audit).
%@ Audit = unique([]).

% No clue is of another kind.
?- clues(_Clues), exclude(allowed, _Clues, Others).
%@ Others = [].
