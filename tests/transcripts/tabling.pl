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

:- table wins/1, liar/0.
wins(N) :- N > 0, M is N - 1, tnot(wins(M)).
liar :- tnot(liar).

?- wins(3), tnot(wins(4)).
%@ true.
?- catch(liar, error(E, _), true).
%@ E = permission_error(collect, incomplete_table, liar/0).
