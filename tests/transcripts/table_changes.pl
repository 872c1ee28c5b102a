% Which tables a program's own changes drop. A goal whose table is still there costs one inference.

remembered(Goal) :- call_time(ignore(Goal), time(2, _, _)).

:- dynamic edge/2 as incremental.
:- dynamic plain/1.
:- table linked/2 as incremental.
:- table fib/2, stale/1, cheapest(_, min).

linked(A, B) :- edge(A, B).
fib(N, F) :- N < 2, F = N.
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.
stale(X) :- plain(X).
cheapest(Item, Price) :- member(Item-Price, [tea-3, tea-2, jam-4]).

?- fib(20, _), \+ linked(a, _), assertz(edge(a, b)), linked(a, To), remembered(fib(20, _)).
%@ To = b.
?- \+ stale(_), assertz(plain(1)), \+ stale(_), abolish_table_subgoals(stale(_)), stale(X).
%@ X = 1.
?- abolish_table_subgoals(fib(19, _)), remembered(fib(20, _)), remembered(fib(18, _)), \+ remembered(fib(19, _)).
%@ true.
?- cheapest(tea, _), cheapest(jam, _), abolish_table_subgoals(cheapest(tea, 2)), remembered(cheapest(jam, _)), \+ remembered(cheapest(tea, _)).
%@ true.
?- abolish_module_tables(other), remembered(fib(20, _)), abolish_module_tables(user), \+ remembered(fib(20, _)).
%@ true.

% A table whose facts change while it is being filled serves only that call.

:- table drain/1 as incremental.
drain(X) :- edge(X, _), retractall(edge(X, _)).

?- drain(X), \+ drain(_).
%@ X = a.
