% No program can reach the library's private predicates, some of which make calls free.

reaches(Goal) :- catch(Goal, error(existence_error(procedure, _), _), fail).

?- reaches(system:call_free(true)).
%@ false.
?- reaches('$control':call_free(true)).
%@ false.
?- reaches(system:(true, call_free(true))).
%@ false.
?- reaches(system:findall(_, call_free(true), _)).
%@ false.
?- reverse([], _), reaches(( member(M, [system, lists, '$lists']), M:reverse_onto([], [], []) )).
%@ false.
?- reaches(system:'$clean_up'(_, true)).
%@ false.
?- reaches(system:'$load').
%@ false.
?- reaches('$mark'(true, 1, 0, 0, 0, 0)).
%@ false.
?- reaches(( put_attr(X, '$clean_up', true), X = 1 )).
%@ false.
?- assertz((free :- system:call_free(true))), reaches(free).
%@ false.
?- freeze(_X, true), get_attrs(_X, att(_Module, _, _)), reaches(_Module:call_free(true)).
%@ false.
?- system:append([a], [b], List).
%@ List = [a, b].
