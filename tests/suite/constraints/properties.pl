% What must be true of every random model. Each check throws the model that it is false of.

brute_force(model(Vars, Values, _, Goals), Solutions) :-
    findall(Vars, (maplist(member, Vars, Values), forall(member(Goal, Goals), holds(Goal))), Solutions).

post(model(Vars, _, Domains, Goals)) :- maplist(in, Vars, Domains), maplist(call, Goals).

% The ways to the solutions of a model.
solve(labeling, Model, Vars) :- Model = model(Vars, _, _, _), post(Model), strategy(Options), labeling(Options, Vars).
solve(domains_last, model(Vars, _, Domains, Goals), Vars) :- maplist(call, Goals), maplist(in, Vars, Domains), label(Vars).
solve(no_domains, model(Vars, Values, _, Goals), Vars) :- maplist(call, Goals), maplist(member, Vars, Values).
solve(all_at_once, Model, Vars) :-
    Model = model(Vars, Values, _, _), post(Model), same_length(Vars, Guess), maplist(member, Guess, Values), Vars = Guess.
solve(copy, Model, Copy) :- Model = model(Vars, _, _, _), findall(Vars, post(Model), [Copy]), label(Copy).
solve(bound_copy, Model, Copy) :-
    Model = model(Vars, Values, _, _), post(Model), copy_term(Vars, Copy), maplist(member, Copy, Values).
solve(residual_goals, Model, Copy) :-
    Model = model(Vars, _, _, _), post(Model), copy_term(Vars, Copy, Goals), maplist(call, Goals), label(Copy).
solve(woken, Model, Vars) :-
    Model = model(Vars, _, Domains, Goals), Vars = [First|_],
    maplist(in, Vars, Domains), freeze(First, maplist(call, Goals)), strategy(Options), labeling(Options, Vars).
solve(collected, Model, Vars) :-
    Model = model(Vars, _, _, _), Vars = [A, B|Rest], post(Model), garbage_collect,
    label([A, B]), garbage_collect, once(post(Model)), label(Rest), garbage_collect.

check(Model, What, Found, Expected) :- ( Found == Expected -> true ; throw(wrong(What, Model, Found, Expected)) ).

% Solved is the number of the models that have solutions.
agrees_with_brute_force(Kind, Rounds, Solved) :-
    aggregate_all(count, (between(1, Rounds, _), model(Kind, Model), agrees(Model, [_|_])), Solved).

agrees(Model, Solutions) :-
    brute_force(Model, Expected),
    forall(clause(solve(Way, _, _), _),
           ( findall(Vars, solve(Way, Model, Vars), Found), msort(Found, Sorted), check(Model, Way, Sorted, Expected) )),
    best_come_first(Model, Expected),
    Solutions = Expected.

best_come_first(Model, Solutions) :-
    Model = model(Vars, _, _, _), Vars = [A, B, C, _],
    findall(Vars, (post(Model), labeling([max(A - B), min(C * C)], Vars)), Found),
    findall(Gain-Cost-Vars, (member(Vars, Solutions), Gain is B - A, Cost is C * C), Keyed),
    msort(Keyed, Sorted), pairs_values(Sorted, Expected),
    check(Model, optimisation, Found, Expected).

% The same with values far apart, or near the edges of machine integers.
agrees_when_stretched(Kind, Rounds, Solved) :-
    aggregate_all(count, (between(1, Rounds, _), model(Kind, Small), stretched(Small, Model), agrees(Model, [_|_])), Solved).

stretched(model(Vars, Small, _, Goals), model(Vars, Values, Domains, Goals)) :-
    pick([30*N, 5000*N, N*2^58, N*10^30, N+2^60-2, N-2^60, N+2^63-1, N-2^63, N+10^30], Formula),
    maplist(maplist({N, Formula}/[V, W]>>(copy_term(N-Formula, V-Own), W is Own)), Small, Values),
    maplist(values_domain, Values, Domains).

% Every value that all_distinct/1 leaves is in a solution.
distinct_is_domain_consistent(Rounds, Pruned) :-
    aggregate_all(count, (between(1, Rounds, _), distinct_prunes), Pruned).

distinct_prunes :-
    length(Vars, 5), length(Small, 5), maplist(random_domain(1, 6), Small, _),
    Plain = model(Vars, Small, Domains, [all_distinct(Vars)]), maplist(values_domain, Small, Domains),
    ( maybe -> Model = Plain ; stretched(Plain, Model) ),
    brute_force(Model, Solutions), transpose(Solutions, Columns), maplist(sort, Columns, Expected),
    ( post(Model) -> maplist(left, Vars, Found) ; Found = [] ),
    check(Model, consistency, Found, Expected),
    arg(2, Model, Values), Found \== Values.

left(Var, Values) :- fd_dom(Var, Domain), findall(X, (X in Domain, indomain(X)), Values).

% Meeting is the number of the pairs of sets that share a member.
sets_agree_with_lists(Rounds, Meeting) :- aggregate_all(count, (between(1, Rounds, _), sets_agree([_|_])), Meeting).

sets_agree(Common) :-
    random_between(0, 7, Count), smalls(Count, Picked), sort(Picked, As), smalls(3, More), sort(More, Bs),
    list_to_fdset(Picked, A), list_to_fdset(More, B), small(N),
    forall(member(fdset(Name, X, Y)-Expected, [fdset(fdset_union, A, B)-ord_union(As, Bs),
                                               fdset(fdset_intersection, A, B)-ord_intersection(As, Bs),
                                               fdset(fdset_subtract, A, B)-ord_subtract(As, Bs),
                                               fdset(fdset_add_element, A, N)-ord_add_element(As, N),
                                               fdset(fdset_del_element, A, N)-ord_del_element(As, N)]),
           (   call(Name, X, Y, Set), call(Expected, Members), is_fdset(Set), fdset_to_list(Set, Members),
               length(Members, Size), fdset_size(Set, Size), rebuilt(Set, Set)
           ->  true
           ;   throw(wrong(Name, X, Y))
           )),
    forall(member(Test-Twin, [fdset_subset(B, A)-ord_subset(Bs, As), fdset_disjoint(A, B)-ord_disjoint(As, Bs),
                              fdset_intersect(A, B)-ord_intersect(As, Bs), fdset_eq(A, B)-(As == Bs),
                              fdset_member(N, A)-memberchk(N, As), fdset_min(A, N)-(As = [N|_]), fdset_max(A, N)-last(As, N),
                              (fdset_complement(A, C), N in_set C)-(\+ memberchk(N, As))]),
           ( findall(yes, Test, Found), findall(yes, Twin, Expected), check(Test, sets, Found, Expected) )),
    ord_intersection(As, Bs, Common).

rebuilt(Set, Copy) :-
    ( fdset_parts(Set, Min, Max, Rest) -> rebuilt(Rest, Own), fdset_parts(Built, Min, Max, Own), Copy = Built ; empty_fdset(Copy) ).

% With operands of both signs, propagation keeps every solution. Solved is the number of the rounds that have one.
signs_lose_nothing(Rounds, Solved) :-
    aggregate_all(count, (between(1, Rounds, _), member(Name, [*, //, div, mod, rem]), keeps_solutions(Name, [_|_])), Solved).

keeps_solutions(Name, Solutions) :-
    maplist([Size, Low..High]>>(Least is -Size, random_between(Least, Size, Low), random_between(Low, Size, High)), [12, 7], [Xs, Ys]),
    Xs = XLow..XHigh, Ys = YLow..YHigh, Expression =.. [Name, X, Y],
    ( Name == (*) -> random_between(-30, 30, Low) ; random_between(-3, 3, Low) ), pick([0, 0, 1, 4], Span), High is Low + Span,
    findall([X, Y], (between(XLow, XHigh, X), between(YLow, YHigh, Y), value(Expression, V), between(Low, High, V)), Expected),
    findall([X, Y], (X in Xs, Y in Ys, Z in Low..High, Z #= Expression, label([X, Y])), Found),
    check(Expression-[Xs, Ys, Low..High], signs, Found, Expected),
    Solutions = Found.
