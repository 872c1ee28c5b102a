% What statistics/2 says of memory and its collection.

nested(0, Used) :-
    statistics(local_stack, [Used, _]).
nested(N, Used) :-
    N > 0,
    M is N - 1,
    nested(M, Used),
    integer(Used).

% A list takes room among the terms, which is then not left.

?- garbage_collect, statistics(global_stack, [_Used, _Left]), numlist(1, 1000, _List),
   statistics(global_stack, [_More, _Less]), _More - _Used >= 8000, _Less < _Left, length(_List, N).
%@ N = 1000.

% Each call that waits takes room on the stack.

?- nested(0, _Shallow), nested(1000, _Deep), _Deep - _Shallow >= 8000, !.
%@ true.

% A collection is counted, with what it has freed.

?- statistics(garbage_collection, [_Count, _Freed, _Time, _]), numlist(1, 1000, _), garbage_collect,
   statistics(garbage_collection, [_Later, _More, _Longer, _]), _Later > _Count, _More > _Freed, _Longer >= _Time.
%@ true.

?- forall(member(_Key, [global, local, localused, trail, collected, atom_space]), ( statistics(_Key, _N), integer(_N) )).
%@ true.
?- forall(member(_Key, [core, program, stacks]), ( statistics(_Key, [_A, _B]), _A > 0, _B > 0 )).
%@ true.
?- statistics(threads, N).
%@ N = 1.
