% CLP(FD). tests/suite/constraints holds each constraint to brute force.

% The operators arrive with the first query that needs them.
?- X #> 3.
%@ X in 4..sup.
?- X #= Y + 2, Y in 1 \/ 5..6.
%@ X in 3\/7..8,
%@ Y+2#=X,
%@ Y in 1\/5..6.
?- X + Y #= Z, X #< Y, Z #\= W + 1.
%@ X#=<Y+ -1,
%@ X+Y#=Z,
%@ Z#\=W+1.
?- X * X #= 144.
%@ X in -12\/12.
?- X #= Y, Y in 1..3.
%@ X = Y,
%@ Y in 1..3.
?- X #= 1 #\/ X #= 5.
%@ X in 1\/5.
?- X #= Y #<==> B, X = Y.
%@ X = Y,
%@ B = 1,
%@ Y in inf..sup.
?- X // Y #= 1 #<==> B, Y = 0, X = 1.
%@ X = 1,
%@ Y = B, B = 0.
?- X #\= Y, X = Y.
%@ false.
?- X #= 1 // 0.
%@ false.
?- all_distinct([X, Y, Z]), [X, Y] ins 1..2.
%@ X in 1..2,
%@ all_distinct([X, Y, Z]),
%@ Y in 1..2,
%@ Z in inf..0\/3..sup.
?- element(I, [10, 20, 30], V), V #> 15.
%@ I in 2..3,
%@ element(I, [10, 20, 30], V),
%@ V in 20\/30.
?- zcompare(Order, X, 0), X #> 0.
%@ Order = (>),
%@ X in 1..sup.
?- X in 1 \/ 3..5, fd_dom(X, Domain), fd_inf(X, Inf), fd_sup(X, Sup), fd_size(X, Size), fd_var(X), X = 1.
%@ X = Inf, Inf = 1,
%@ Domain = 1\/3..5,
%@ Sup = 5,
%@ Size = 4.
?- fd_dom(_, Domain), fd_size(_, Size), \+ fd_var(_).
%@ Domain = inf..sup,
%@ Size = sup.
?- _X #\= _Y, _X #< _Z, fd_degree(_X, Degree), [_X, _Y, _Z] = [1, 2, 3].
%@ Degree = 2.
?- transpose([[1, 2, 3], [4, 5, 6]], Columns).
%@ Columns = [[1, 4], [2, 5], [3, 6]].
?- automaton([5, 0, 7], _T, [1, 0, 1], [source(a), sink(a)], [arc(a, 0, a), arc(a, 1, a, [_C + _T])], [_C], [0], Totals).
%@ Totals = [12].

% Arithmetic is exact at any size, in both directions.
factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

?- factorial(30, F).
%@ F = 265252859812191058636308480000000.
?- factorial(N, 265252859812191058636308480000000).
%@ N = 30.
?- factorial(_, 100).
%@ false.
?- X #= 2 ^ 62 + 2 ^ 62, Y * Y #= X * 2, Y #> 0.
%@ X = 9223372036854775808,
%@ Y = 4294967296.
?- X #> 10 ^ 30, X #< 10 ^ 30 + 3, label([X]).
%@ X = 1000000000000000000000000000001 ;
%@ X = 1000000000000000000000000000002.
?- catch(_ #= 7 ^ (10 ^ 10), error(Error, _), true).
%@ Error = resource_error(memory).
?- catch((_ #= 7 ^ _Y, _Y = 10000000000), error(Error, _), true).
%@ Error = resource_error(memory).

% In a clause, known integers take a shorter way to the same answers, errors and counts.
next(X, Y) :- Y #= X * 2 - 1, Y #> X mod 3, abs(X) + 1 #= Z, Z #\= 7.

?- time(findall(X-Y, (between(-1, 7, X), next(X, Y)), Pairs)).
%@ % 49 inferences
%@ Pairs = [2-3, 3-5, 4-7, 5-9, 7-13].
?- next(X, 9).
%@ X = 5.
?- next(4, 8).
%@ false.
?- Y in 8..9, next(4, Y).
%@ false.
?- next(1152921504606846975, Y).
%@ Y = 2305843009213693949.
?- catch(next(1.0, _), error(Error, _), true).
%@ Error = domain_error(clpfd_expression, 1.0).
?- catch(next(2, three), error(Error, _), true).
%@ Error = domain_error(clpfd_expression, three).
?- next(1 + 1, 1 + 2).
%@ true.

% Bounds that would rise for ever stop, and the constraints still hold.
?- \+ \+ (X #> Y, Y #> X, X in 0..sup), \+ (X #> Y, Y #> X, X in 0..sup, X = 1000).
%@ true.
?- \+ \+ (X #> 1, X * X #< X).
%@ true.

% The orders of labelling.
order(Options, Answers) :- findall(X-Y, (X in 1..4, Y in 2..3, X #\= Y, labeling(Options, [X, Y])), Answers).

?- order([], Answers).
%@ Answers = [1-2, 1-3, 2-3, 3-2, 4-2, 4-3].
?- order([ff], Answers).
%@ Answers = [1-2, 3-2, 4-2, 1-3, 2-3, 4-3].
?- order([ff, enum], Answers).
%@ Answers = [1-2, 3-2, 4-2, 1-3, 2-3, 4-3].
?- order([max, down], Answers).
%@ Answers = [4-3, 4-2, 3-2, 2-3, 1-3, 1-2].
?- order([min, bisect], Answers).
%@ Answers = [1-2, 1-3, 2-3, 3-2, 4-2, 4-3].
?- [X, Y] ins 1..3, X #< Y, labeling([max(Y - X), min(X)], [X, Y]).
%@ X = 1,
%@ Y = 3 ;
%@ X = 1,
%@ Y = 2 ;
%@ X = 2,
%@ Y = 3.

% A constraint costs one inference, and labelling one more for each further answer.
?- time(findall(X, (X in 1..5, X #\= 3, label([X])), Xs)).
%@ % 7 inferences
%@ Xs = [1, 2, 4, 5].
?- time(findall(X, (X in 1..5, X #\= 3, labeling([max(X)], [X])), Xs)).
%@ % 7 inferences
%@ Xs = [5, 4, 2, 1].
?- time(findall(X-Y, ([X, Y] ins 1..2, dif(X, Y), label([X, Y])), Pairs)).
%@ % 5 inferences
%@ Pairs = [1-2, 2-1].
?- statistics(guesses, _Before), _X in 1..3, forall(label([_X]), true), statistics(guesses, _After),
   _X = 1, Guesses is _After - _Before.
%@ Guesses = 2.

% With cut, exceptions, copies and other attributes.
?- X in 1..9, ( X #> 5, X #< 3 -> true ; X #> 7 ).
%@ X in 8..9.
?- X in 1..9, catch((X #> 5, throw(up)), up, X #< 3).
%@ X in 1..2.
?- catch((_X in 1..2, throw(ball(_X))), ball(Y), Y #> 1).
%@ Y = 2.
?- findall(X-Y, (X in 1..2, Y #= X + 1), [A-B]), A = 2.
%@ A = 2,
%@ B = 3.
?- X in 1..3, copy_term(X, Y), Y #> 2.
%@ Y = 3,
%@ X in 1..3.
?- _X in 1..3, _X #< _Y, copy_term(_X-_Y, Copy, Goals), _X = 1, _Y = 2.
%@ Copy = _A-_B,
%@ Goals = [clpfd:(_A in 1..3), clpfd:(_A#=<_B+ -1), clpfd:(_B in 2..sup)].
?- _X in 1..2, nb_setval(kept, _X), _X = 1.
%@ true.
?- nb_getval(kept, X), X #> 1.
%@ X = 2.
?- X in 1..3, Y #= X + 1, freeze(Y, format("Y is ~w~n", [Y])), label([X]).
%@ Y is 2
%@ X = 1,
%@ Y = 2 ;
%@ Y is 3
%@ X = 2,
%@ Y = 3 ;
%@ Y is 4
%@ X = 3,
%@ Y = 4.
?- X in 1..2, freeze(X, member(Y, [a, b])), label([X]).
%@ X = 1,
%@ Y = a ;
%@ X = 1,
%@ Y = b ;
%@ X = 2,
%@ Y = a ;
%@ X = 2,
%@ Y = b.
?- _X #< _Y, term_attvars(_X, _Found), length(_Found, Count), _X = 1, _Y = 2.
%@ Count = 2.
?- put_attr(_X, '$fd', 7), copy_term(_X, _Y), _X #= 1, _Y = a.
%@ true.

% Errors.
?- _ #= 7 / 2.
%@ error: (#=)/2: domain error: expected a clpfd expression, found `7/2` (constraints are over integers: divide with //)
?- X #> 0, X = a.
%@ error: type error: expected an integer, found `a` (a variable with constraints such as #= can only be an integer)

error(Goal, Error) :- catch(Goal, error(Error, _), true).

?- error(label([_]), Error).
%@ Error = instantiation_error.
?- error((_X #> 0, label([_X])), Error).
%@ Error = instantiation_error.
?- error(label([a]), Error).
%@ Error = type_error(integer, a).
?- error(label(a), Error).
%@ Error = type_error(list, a).
?- error(labeling([fast], []), Error).
%@ Error = domain_error(labeling_option, fast).
?- error(labeling([ff, min], []), Error).
%@ Error = domain_error(consistent_labeling_options, [ff, min]).
?- error(labeling([up, up], []), Error).
%@ Error = domain_error(nonrepeating_labeling_options, [up, up]).
?- error(([_X, _Y] ins 1..2, labeling([min(_Y)], [_X])), Error).
%@ Error = instantiation_error.
?- error(_ #= a, Error).
%@ Error = domain_error(clpfd_expression, a).
?- error(_ #= 1.5, Error).
%@ Error = domain_error(clpfd_expression, 1.5).
?- error(_ #= 7 / 2, Error).
%@ Error = domain_error(clpfd_expression, 7/2).
?- error((_X #> 0, _X = a), Error).
%@ Error = type_error(integer, a).
?- error(_ in 1..a, Error).
%@ Error = domain_error(clpfd_domain, 1..a).
?- error(_ in 1.._, Error).
%@ Error = instantiation_error.
?- error(_ #<==> 2, Error).
%@ Error = domain_error(clpfd_reifiable_expression, 2).
?- error(sum([_], less, 3), Error).
%@ Error = domain_error(scalar_product_relation, less).
?- error(all_different([a]), Error).
%@ Error = type_error(integer, a).
?- _E = _E + 1, catch(_ #= _E, error(type_error(Type, _), _), true).
%@ Type = acyclic_term.

% Each sign of a factor or a divisor is reasoned about alone.
?- X in -7..3, Y in -4..5, X * Y #= -20, fd_dom(X, Xs), fd_dom(Y, Ys), label([X]).
%@ X = -5,
%@ Y = 4,
%@ Xs = -5.. -4,
%@ Ys = 4..5 ;
%@ X = -4,
%@ Y = 5,
%@ Xs = -5.. -4,
%@ Ys = 4..5.
?- X in -4..3, Y in -2..sup, X * Y #= 19.
%@ X = 1,
%@ Y = 19.
?- \+ \+ (3 // _Y #= 0, fd_dom(_Y, inf.. -4 \/ 4..sup)).
%@ true.

% An FD set is a set of integers as a value.
?- list_to_fdset([5, 1, 2, 3], _Set), X in_set _Set, X #> 1, fd_set(X, _Left), fdset_to_list(_Left, Values).
%@ Values = [2, 3, 5],
%@ X in 2..3\/5.
?- range_to_fdset(2..8, _Set), X in_set _Set #<==> Truth, X = 9.
%@ X = 9,
%@ Truth = 0.
?- range_to_fdset(1..3, _Set), fdset_complement(_Set, _Rest), fdset_parts(_Rest, Min, Max, _Higher), fdset_size(_Higher, Size).
%@ Min = inf,
%@ Max = 0,
%@ Size = sup.
?- range_to_fdset(1 \/ 7..sup, _Set), \+ fdset_to_list(_Set, _), limit(3, fdset_member(X, _Set)).
%@ X = 1 ;
%@ X = 7 ;
%@ X = 8.
?- fdset_singleton(_Set, 3), fdset_to_range(_Set, Range), fdset_interval(_Set, Min, Max).
%@ Range = Min, Min = Max, Max = 3.
?- empty_fdset(_Set), fdset_union([], _Set), empty_interval(1, 0), empty_interval(inf, inf), \+ _ in_set _Set.
%@ true.
?- member(_Term, [_, foo, [], 3, 1..2 \/ 3]), is_fdset(_Term).
%@ false.
?- range_to_fdset(1..3 \/ 7..9, _Set), call_time(findall(_, fdset_member(_, _Set), _), time(Inferences, _, _)).
%@ Inferences = 2.
?- error(fdset_size(foo, _), Error).
%@ Error = domain_error(clpfd_domain, foo).

% A program's own definition wins, even in a clause that has run.
?- assertz((_ #> _ :- writeln(own))), next(0, Y).
%@ own
%@ Y = -1.

% A time limit stops the solver, whose older constraints hold afterwards.

pigeons(Count, Holes) :- length(Holes, Count), Last is Count - 1, Holes ins 1..Last, all_different(Holes).

?- X in 1..3, X #\= 2, catch(call_with_time_limit(0.02, (pigeons(30, _Holes), X #=< 3, label([X|_Holes]))), Ball, true), once(label([X])).
%@ X = 1,
%@ Ball = time_limit_exceeded.
