% Proof to a limited depth. Compiled code keeps no depth, so the goal is run by an interpreter.
%
% A scope is `scope(Module, Depth, Limit, Reached)`. A body is solved as far as its first cut, and what is left of it
% comes back as `cut(Rest)`, for the predicate that chose the clause to commit and go on.

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, but fails any call that is nested more than Limit deep. Result is the greatest depth reached in the
%   search for each answer. If a call was failed for its depth since the last answer, a final Result is
%   `depth_limit_exceeded`. A builtin takes one level, whatever it calls.
:- meta_predicate call_with_depth_limit(0, +, -).
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    duplicate_term(reached(1), Reached),
    (   solve_opaque(Goal, scope(user, 1, Limit, Reached)),
        arg(1, Reached, Deepest),
        nb_setarg(1, Reached, 1),
        Result = Deepest
    ;   arg(1, Reached, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

%!  solve_opaque(:Body, +Scope) is nondet.
%   @private
solve_opaque(Body, Scope) :-
    solve(Body, Scope, After),
    (   After = cut(Rest)
    ->  !,
        solve_opaque(Rest, Scope)
    ;   true
    ).

%!  solve(:Body, +Scope, -After) is nondet.
%   @private
solve(Body, _, _) :-
    var(Body),
    instantiation_error(Body).
solve(true, _, done) :- !.
solve(!, _, cut(true)) :- !.
solve(Module:Body, scope(_, Depth, Limit, Reached), After) :- !,
    must_be(atom, Module),
    solve(Body, scope(Module, Depth, Limit, Reached), Inner),
    (   Inner = cut(Rest)
    ->  After = cut(Module:Rest)
    ;   After = done
    ).
solve((First, Second), Scope, After) :- !,
    solve(First, Scope, Inner),
    (   Inner = cut(Rest)
    ->  After = cut((Rest, Second))
    ;   solve(Second, Scope, After)
    ).
solve((Either ; Or), Scope, After) :- !,
    (   nonvar(Either), Either = (If -> Then)
    ->  ( solve_opaque(If, Scope) -> solve(Then, Scope, After) ; solve(Or, Scope, After) )
    ;   nonvar(Either), Either = (If *-> Then)
    ->  ( solve_opaque(If, Scope) *-> solve(Then, Scope, After) ; solve(Or, Scope, After) )
    ;   ( solve(Either, Scope, After) ; solve(Or, Scope, After) )
    ).
solve((If -> Then), Scope, After) :- !,
    solve((If -> Then ; fail), Scope, After).
solve((If *-> Then), Scope, After) :- !,
    solve((If *-> Then ; fail), Scope, After).
solve(\+ Goal, Scope, done) :- !,
    \+ solve_opaque(Goal, Scope).
solve(Call, Scope, done) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Arguments]),
    !,
    extended_goal(Closure, Arguments, Goal),
    solve_opaque(Goal, Scope).
solve(Goal, Scope, done) :-
    within_limit(Scope),
    Scope = scope(Module, Depth, Limit, Reached),
    (   matching_clauses(Module:Goal, Home:Call, Clauses)
    ->  Deeper is Depth + 1,
        resolve(Call, Clauses, scope(Home, Deeper, Limit, Reached))
    ;   call(Module:Goal)
    ).

%!  within_limit(+Scope) is semidet.
%   @private
within_limit(scope(_, Depth, Limit, Reached)) :-
    (   arg(1, Reached, Deepest),
        Depth > Deepest
    ->  nb_setarg(1, Reached, Depth)
    ;   true
    ),
    Depth =< Limit.

%!  resolve(+Goal, +Clauses, +Scope) is nondet.
%   @private
resolve(Goal, Clauses, Scope) :-
    item(clause(Goal, Guards, Body), Clauses),
    (   Guards == true
    ->  true
    ;   within_limit(Scope),
        call_uncharged(Guards)
    ),
    solve(Body, Scope, After),
    (   After = cut(Rest)
    ->  !,
        solve_opaque(Rest, Scope)
    ;   true
    ).
