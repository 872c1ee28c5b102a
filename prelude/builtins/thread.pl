% What needs no thread among the predicates that are meant for several. Their goals run one after another.

%!  concurrent_maplist(:Goal, ?List) is semidet.
%!  concurrent_maplist(:Goal, ?List, ?Second) is semidet.
%!  concurrent_maplist(:Goal, ?List, ?Second, ?Third) is semidet.
%   As `maplist/2,3,4`, but takes only the first answer for each item.
:- meta_predicate concurrent_maplist(1, ?), concurrent_maplist(2, ?, ?), concurrent_maplist(3, ?, ?, ?).
concurrent_maplist(_, []) :- !.
concurrent_maplist(Goal, [A|As]) :-
    ( call(Goal, A) -> concurrent_maplist(Goal, As) ).
concurrent_maplist(_, [], []) :- !.
concurrent_maplist(Goal, [A|As], [B|Bs]) :-
    ( call(Goal, A, B) -> concurrent_maplist(Goal, As, Bs) ).
concurrent_maplist(_, [], [], []) :- !.
concurrent_maplist(Goal, [A|As], [B|Bs], [C|Cs]) :-
    ( call(Goal, A, B, C) -> concurrent_maplist(Goal, As, Bs, Cs) ).

%!  concurrent_forall(:Condition, :Action) is semidet.
%!  concurrent_forall(:Condition, :Action, +Options) is semidet.
%   The same as `forall/2`.
:- meta_predicate concurrent_forall(0, 0), concurrent_forall(0, 0, +).
concurrent_forall(Condition, Action) :- forall(Condition, Action).
concurrent_forall(Condition, Action, _) :- forall(Condition, Action).

%!  with_mutex(+Name, :Goal) is semidet.
%   The same as `once(Goal)`.
:- meta_predicate with_mutex(+, 0).
with_mutex(_, Goal) :-
    once(Goal).
