% Tabling: recursion that would otherwise loop, answer modes, and what interrupts a table.

edge(a, b). edge(b, c). edge(c, a). edge(c, d).

:- table left/2, right/2, double/2.
left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Z), right(Z, Y).
double(X, Y) :- edge(X, Y) ; double(X, Z), double(Z, Y).

?- left(a, Y).
%@ Y = b ;
%@ Y = c ;
%@ Y = a ;
%@ Y = d.
?- setof(Y, right(b, Y), Ys), aggregate_all(count, double(_, _), Count).
%@ Ys = [a, b, c, d],
%@ Count = 12.
?- time(( left(a, _), fail )).
%@ % 4 inferences
%@ false.
?- dif(Y, a), left(c, Y), Y @< c.
%@ Y = b.
?- aggregate_all(count, left(c, _), Count).
%@ Count = 4.

:- table even/1, odd/1.
even(0).
even(N) :- odd(M), ( M < 6 -> N is M + 1 ; fail ).
odd(N) :- catch(even(M), _, fail), N is M + 1.

?- findall(N, odd(N), Odd), findall(N, even(N), Even).
%@ Odd = [1, 3, 5, 7],
%@ Even = [0, 2, 4, 6].

:- table fib/2.
fib(N, F) :- N < 2, !, F = N.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

?- fib(100, F).
%@ F = 354224848179261915075.

:- table sum//1.
sum(X + Y) --> sum(X), [+], [Y].
sum(X) --> [X].

?- phrase(sum(Tree), [1, +, 2, +, 3]).
%@ Tree = 1+2+3.

road(a, b, 5). road(a, c, 1). road(c, b, 1). road(b, a, 1).

:- table distance(_, _, min), route(_, _, lattice(shorter/3)), kept(first, last, max, sum).
distance(X, Y, D) :- road(X, Y, D).
distance(X, Y, D) :- distance(X, Z, A), road(Z, Y, B), D is A + B.
route(X, Y, [X, Y]) :- edge(X, Y).
route(X, Y, [X|Path]) :- edge(X, Z), route(Z, Y, Path).
shorter(A, B, Kept) :- length(A, M), length(B, N), ( M =< N -> Kept = A ; Kept = B ).
kept(N, N, N, N) :- member(N, [2, 3, 1]).

?- distance(a, To, D).
%@ To = c,
%@ D = 1 ;
%@ To = b,
%@ D = 2 ;
%@ To = a,
%@ D = 3.
?- route(a, d, Path).
%@ Path = [a, b, c, d].
?- kept(First, Last, Max, Sum).
%@ First = 2,
%@ Last = 1,
%@ Max = 3,
%@ Sum = 6.

:- dynamic broken/0.
:- table fragile/1, greedy/1.
fragile(X) :- fragile(Y), Y < 3, X is Y + 1, ( broken, X = 2 -> throw(oops) ; true ).
fragile(0).
greedy(N) :- findall(X, greedy(X), Xs), length(Xs, N).

?- assertz(broken), catch(fragile(_), Ball, true), retract(broken), findall(X, fragile(X), Xs).
%@ Ball = oops,
%@ Xs = [0, 1, 2, 3].
?- assertz(broken), fragile(3), abolish_all_tables, catch(fragile(_), Ball, true).
%@ Ball = oops.
?- catch(greedy(_), error(E, _), true).
%@ E = permission_error(collect, incomplete_table, greedy/1).
?- left(a, Y), abolish_all_tables.
%@ Y = b ;
%@ Y = c ;
%@ Y = a ;
%@ Y = d.

% A stratified program completes each table before a condition reads it.

:- table reaches/2, cut_off/2, first_exit/2.
reaches(X, Y) :- edge(X, Y) ; reaches(X, Z), reaches(Z, Y).
cut_off(X, Y) :- member(X, [a, d]), member(Y, [a, d]), \+ reaches(X, Y).
cut_off(X, Y) :- cut_off(Y, X), ( reaches(X, X) -> true ; X == Y ).
first_exit(X, Y) :- once(( reaches(X, Y), \+ edge(Y, _) )).

?- setof(X-Y, cut_off(X, Y), Pairs), first_exit(b, Exit).
%@ Pairs = [a-d, d-a, d-d],
%@ Exit = d.

% The supervisors round a call that waits for a table are there again when it resumes.

:- table caught/1, picked/1.
caught(X) :- catch(( caught(Y), Y == 0, throw(late(Y)) ), late(Z), X = caught(Z)).
caught(0).
picked(X) :- _Goal = once(( picked(Y), member(Step, [1, 2]) )), call(_Goal), Y < 2, X is 10 * Y + Step.
picked(0).

?- findall(X, caught(X), Xs).
%@ Xs = [0, caught(0)].
?- findall(X, picked(X), Xs).
%@ Xs = [0, 1, 11].

% Modes: a key with variables, and a lattice with several answers.

:- table cheapest(_, min), merged(_, lattice(either/3), max).
cheapest(f(_), Price) :- member(Price, [3, 1, 2]).
cheapest(g(X, X), 5).
either(Old, New, Kept) :- member(Kept, [Old+New, New]).
merged(k, X, X) :- member(X, [1, 3, 2]).

?- cheapest(What, Price).
%@ What = f(_),
%@ Price = 1 ;
%@ What = g(_A, _A),
%@ Price = 5.
?- time(merged(k, Tree, Most)).
%@ % 8 inferences
%@ Tree = 1+3+2,
%@ Most = 3.

% A partial order keeps the old value wherever it holds of that and the new one.

:- table highest(_, po((>)/2)), widest(po(covers)).
highest(k, X) :- member(X, [4, 2, 7, 5]).
widest(Set) :- member(Set, [[a], [a, b], [b]]).
covers(Old, New) :- subset(New, Old).

?- highest(k, X), widest(Set).
%@ X = 7,
%@ Set = [a, b].
?- table(highest(_, po(covers/3))).
%@ error: (table)/1: domain error: expected a po arity, found `covers/3`

% A subsumptive recursion ends although its goals grow. A goal that only unifies with an enclosing one has its own table.

:- table (peels/1, pairs/2) as subsumptive.
peels(X) :- peels(f(X)).
peels(f(f(core))).
pairs(X, X) :- pairs(f(_), f(Y)), X = Y.
pairs(f(a), f(b)).

?- findall(X, peels(X), Xs).
%@ Xs = [f(f(core)), f(core), core].
?- pairs(X, X).
%@ X = b.

% An incremental table follows the facts that it was made from.

:- dynamic stocked/1 as incremental.
:- table on_offer/1 as incremental.
:- table (left_over/1, sold/1) as (subsumptive, dynamic).

stocked(tea).
on_offer(Item) :- stocked(Item).

?- setof(X, on_offer(X), Before), assertz(stocked(jam)), setof(X, on_offer(X), Added), retract(stocked(tea)), setof(X, on_offer(X), After).
%@ Before = [tea],
%@ Added = [jam, tea],
%@ After = [jam].

?- assertz(sold(tea)), sold(Item), untable(sold/1), \+ predicate_property(sold(_), tabled).
%@ Item = tea.

?- member(_Option, [max_answers(3), subgoal_abstract(2), answer_abstract(2)]), catch(table(sold/1 as _Option), error(E, _), true).
%@ E = domain_error(table_option, max_answers(3)) ;
%@ E = domain_error(table_option, subgoal_abstract(2)) ;
%@ E = domain_error(table_option, answer_abstract(2)).
?- table(sold/1 as quickly).
%@ error: (table)/1: domain error: expected a table option, found `quickly`

?- dynamic([wanted/1], [incremental(true), multifile(false)]), predicate_property(wanted(_), incremental), \+ predicate_property(wanted(_), multifile).
%@ true.
