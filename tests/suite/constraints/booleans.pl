% Random Boolean constraints against their truth tables. Each check throws the case that it is false of.
:- use_module(library(clpb)).

bit(0).
bit(1).

formula(Leaves, Depth, Formula) :-
    (   ( Depth =:= 0 ; maybe(0.15) )
    ->  ( maybe(0.08) -> random_member(Formula, [0, 1]) ; random_member(Formula, Leaves) )
    ;   Less is Depth - 1,
        length(Parts, 3), maplist(formula(Leaves, Less), Parts), Parts = [A, B, _],
        random_between(0, 3, N), random_between(-1, 3, Low), random_between(0, 4, High),
        include(var, Leaves, Variables), random_member(Bound, Variables),
        random_member(Formula, [~A, A + B, A + B, A * B, A # B, A =:= B, A =\= B, A =< B, A >= B, A < B, A > B, +Parts,
                                *(Parts), card([N], Parts), card([Low-High, N], Parts), Bound^A])
    ).

% The value of a formula, when each of Symbols has the value at its place in Bits.
value(Symbols-Bits, Formula, Value) :-
    (   integer(Formula) -> Value = Formula
    ;   \+ compound(Formula) -> once((nth0(I, Symbols, Symbol), Symbol == Formula)), nth0(I, Bits, Value)
    ;   holds(Formula, Symbols-Bits) -> Value = 1
    ;   Value = 0
    ).

holds(Bound^F, Symbols-Bits) :- !, bit(Bit), value([Bound|Symbols]-[Bit|Bits], F, 1).
holds(~F, World) :- !, value(World, F, 0).
holds(+Fs, World) :- !, member(F, Fs), value(World, F, 1).
holds(*(Fs), World) :- !, forall(member(F, Fs), value(World, F, 1)).
holds(card(Counts, Fs), World) :- !,
    maplist(value(World), Fs, Values), sum_list(Values, N),
    member(Count, Counts), ( Count = Low-High -> between(Low, High, N) ; Count == N ).
holds(Formula, World) :-
    Formula =.. [Name, A, B], value(World, A, X), value(World, B, Y),
    ( memberchk(Name-Test, [(+)-(X + Y > 0), (*)-(X * Y > 0), (#)-(X =\= Y)]) -> call(Test) ; call(Name, X, Y) ).

models(Symbols, Formula, Models) :-
    findall(Bits, (same_length(Symbols, Bits), maplist(bit, Bits), value(Symbols-Bits, Formula, 1)), Models).

check(Case, Found, Expected) :- ( Found == Expected -> true ; throw(wrong(Case, Found, Expected)) ).

% The ways to the solutions of some formulas.
solve(labeling, Vars, Formulas, Vars) :- maplist(sat, Formulas), labeling(Vars).
solve(all_at_once, Vars, Formulas, Vars) :- maplist(sat, Formulas), same_length(Vars, Bits), maplist(bit, Bits), Vars = Bits.
solve(copy, Vars, Formulas, Copy) :- findall(Vars, maplist(sat, Formulas), [Copy]), garbage_collect, labeling(Copy).
solve(residual_goals, Vars, Formulas, Copy) :-
    maplist(sat, Formulas), copy_term(Vars, Copy, Goals), maplist(call, Goals), labeling(Copy).
solve(unified, Vars, Formulas, Vars) :- maplist(post_apart(Vars), Formulas, Copies), same_length(Copies, Same),
    maplist(=(Vars), Same), Copies = Same, labeling(Vars).
solve(integers, Vars, Formulas, Vars) :- maplist(sat, Formulas), ins(Vars, '..'(0, 1)), label(Vars).

post_apart(Vars, Formula, Copy) :- copy_term(Vars-Formula, Copy-Own), sat(Own).

agrees(Models) :-
    length(Vars, 5), random_between(1, 3, Count), length(Formulas, Count), maplist(formula(Vars, 2), Formulas),
    models(Vars, *(Formulas), Models),
    forall(( clause(solve(Way, _, _, _), _), \+ quantifies_a_decided_variable(Formulas) ),
           ( findall(Found, solve(Way, Vars, Formulas, Found), All), msort(All, Sorted), check(Way-Formulas, Sorted, Models) )),
    ( Models == [] -> \+ sat(*(Formulas)) ; decides(Vars, *(Formulas), Models), answers(Vars, *(Formulas), Models) ).

% Once X is bound, X^F is no formula.
quantifies_a_decided_variable([_|Later]) :- sub_term(Part, Later), subsumes_term(_^_, Part).

% Two terms among 0, 1 and the variables are identical after sat/1 exactly if they are equal in every model.
decides(Vars, Formula, Models) :-
    copy_term(Vars-Formula, Own-Posted), sat(Posted), transpose(Models, Columns),
    maplist([_, 0, 1]>>true, Models, Zeros, Ones), pairs_keys_values(Pairs, [0, 1|Own], [Zeros, Ones|Columns]),
    forall((member(A-As, Pairs), member(B-Bs, Pairs)), ( A == B -> check(Formula, As, Bs) ; As == Bs -> throw(undecided(Formula)) ; true )).

answers(Vars, Known, Models) :-
    repeat, formula(Vars, 2, Query), \+ quantifies_a_decided_variable([Known, Query]), !,
    models(Vars, Known * Query, Agreeing), length(Agreeing, Count),
    ( Agreeing == [] -> Truths = [0] ; Agreeing == Models -> Truths = [1] ; Truths = [] ),
    findall(T, (sat(Known), taut(Query, T)), Found), check(taut(Known, Query), Found, Truths),
    findall(N, (sat(Known), sat_count(Query * +[1|Vars], N)), Counts), check(count(Known, Query), Counts, [Count]),
    Vars = [A, B, C|_], length(Weights, 3), maplist(random_between(-3, 3), Weights),
    setof(Sum-[X, Y, Z], P^Q^R^Rest^(member([X, Y, Z|Rest], Models), Weights = [P, Q, R], Sum is P*X + Q*Y + R*Z), Sums),
    last(Sums, Most-_), findall(Most-Bits, member(Most-Bits, Sums), Best),
    findall(M-[A, B, C], (sat(Known), weighted_maximum(Weights, [A, B, C], M)), Maxima),
    msort(Maxima, Sorted), check(maximum(Known, Weights), Sorted, Best),
    random_between(1, 1000, Seed), sat(Known), random_labeling(Seed, Vars), memberchk(Vars, Models).

% A formula is satisfiable if it is so for all values of its atoms.
agrees_with_atoms(Verdict) :-
    formula([p, q, X, Y], 3, Formula), models([p, q, X, Y], Formula, Models),
    ( forall((bit(P), bit(Q)), memberchk([P, Q|_], Models)) -> Verdict = yes ; Verdict = no ),
    ( \+ sat(Formula) -> Found = no ; Found = yes ), check(Formula, Found, Verdict).

% Satisfiable is the number of the rounds that had a solution.
rounds(Check, Rounds, Satisfiable) :-
    aggregate_all(count, (between(1, Rounds, _), ( call(Check, Outcome) -> true ; throw(failed(Check)) ),
                          \+ memberchk(Outcome, [[], no])), Satisfiable).

% Any two of its variables that are Half apart are equal, which takes 2^Half nodes.
mirrored(Half) :-
    length(Xs, Half), length(Ys, Half), maplist([X, Y, X # Y]>>true, Xs, Ys, Pairs), sat(+Xs * +Ys * *(Pairs)).
