% CLP(Q) and CLP(R): constraints over the rationals and over the reals. A module sees these predicates once it has
% imported one of the two libraries, whose name is the Field below.
%
% What is not linear yet waits as `waits(Woken, Goal, Shown)` on each of its variables, and is tried again when one is bound.

%!  linear_either(+Field, +Either, +Or, +Rest) is nondet.
%   Rest is a list of the constraints that come after the disjunction.
%   @private
linear_either(Field, Either, Or, Rest) :-
    (   linear_post(Field, Either)
    ;   linear_post(Field, Or)
    ),
    post_each(Rest, Field).

%!  linear_later(+Field, +Constraint, +Shown, +Rest) is nondet.
%   Shown is Constraint multiplied out.
%   @private
linear_later(Field, Constraint, Shown, Rest) :-
    wait_for(Shown, linear_post(Field, Constraint), {Shown}),
    post_each(Rest, Field).

%!  post_each(+Constraints, +Field) is nondet.
%   @private
post_each([], _).
post_each([Constraints], Field) :-
    linear_post(Field, Constraints).

%!  wait_for(+Term, +Goal, +Shown) is det.
%   @private
wait_for(Term, Goal, Shown) :-
    term_variables(Term, Variables),
    watch_all(Variables, waits(_, Goal, Shown)).

%!  watch_all(+Variables, +Suspension) is det.
%   @private
watch_all([], _).
watch_all([Variable|Variables], Suspension) :-
    (   get_attr(Variable, '$clpq', Older)
    ->  without_woken(Older, Waiting)
    ;   Waiting = []
    ),
    put_attr(Variable, '$clpq', [Suspension|Waiting]),
    watch_all(Variables, Suspension).

%!  without_woken(+Suspensions, -Waiting) is det.
%   Drops the newest for as long as they have been woken.
%   @private
without_woken(Suspensions, Waiting) :-
    (   Suspensions = [waits(Woken, _, _)|Older],
        nonvar(Woken)
    ->  without_woken(Older, Waiting)
    ;   Waiting = Suspensions
    ).

%!  attr_unify_hook(+Suspensions, ?Value) is nondet.
%   @private
attr_unify_hook([], _).
attr_unify_hook([waits(Woken, Goal, _)|Older], Value) :-
    attr_unify_hook(Older, Value),
    (   var(Woken)
    ->  Woken = true,
        resume(Goal)
    ;   true
    ).

%!  resume(+Goal) is nondet.
%   @private
resume(linear_post(Field, Constraint)) :-
    linear_post(Field, Constraint).
resume(optimise(Field, Expression, Goal)) :-
    optimise(Field, Expression, Goal).

%!  attribute_goals(+Variable)// is det.
%   @private
attribute_goals(Variable, Goals, Rest) :-
    get_attr(Variable, '$clpq', Suspensions),
    remaining(Suspensions, Goals, Rest).

%!  remaining(+Suspensions, -Goals, ?Rest) is det.
%   Showing a suspension marks it, so that its other variables do not show it again.
%   @private
remaining([], Rest, Rest).
remaining([waits(Woken, _, Shown)|Older], Goals, Rest) :-
    remaining(Older, Goals, Own),
    (   var(Woken)
    ->  Woken = true,
        Own = [Shown|Rest]
    ;   Own = Rest
    ).

%!  entailed(+Constraint) is semidet.
%   Constraint is true in every solution of the linear constraints so far. It may have `,` and `;`.
:- meta_predicate entailed(:).
entailed(Module:Constraint) :-
    linear_field(Module, Field),
    must_be(acyclic, Constraint),
    negation(Constraint, Negation),
    \+ linear_post(Field, Negation).

%!  negation(@Constraint, -Negation) is det.
%   What is no constraint stays as it is, for posting to refuse.
%   @private
negation(Constraint, Negation) :-
    (   nonvar(Constraint),
        opposite(Constraint, Opposite)
    ->  Negation = Opposite
    ;   Negation = Constraint
    ).

%!  opposite(+Constraint, -Opposite) is semidet.
%   @private
opposite((A, B), (NotA ; NotB)) :- negation(A, NotA), negation(B, NotB).
opposite((A ; B), (NotA, NotB)) :- negation(A, NotA), negation(B, NotB).
opposite(A = B, A =\= B).
opposite(A =:= B, A =\= B).
opposite(A =\= B, A = B).
opposite(A < B, A >= B).
opposite(A > B, A =< B).
opposite(A =< B, A > B).
opposite(<=(A, B), A > B).
opposite(A >= B, A < B).

%!  inf(+Expression, -Infimum) is semidet.
%!  inf(+Expression, -Infimum, +Variables, -Vertex) is semidet.
%   Infimum is the greatest number that Expression cannot be below, given the linear constraints so far. Fails if there is
%   none. Vertex has the values of Variables at a corner where it is reached or approached. Nothing is constrained.
:- meta_predicate inf(:, ?), inf(:, ?, ?, ?).
inf(Module:Expression, Infimum) :-
    optimise_in(Module, Expression, inf(Expression, Infimum, [], [])).
inf(Module:Expression, Infimum, Variables, Vertex) :-
    optimise_in(Module, Expression, inf(Expression, Infimum, Variables, Vertex)).

%!  sup(+Expression, -Supremum) is semidet.
%!  sup(+Expression, -Supremum, +Variables, -Vertex) is semidet.
%   As `inf/2,4`, for the least number that Expression cannot be above.
:- meta_predicate sup(:, ?), sup(:, ?, ?, ?).
sup(Module:Expression, Supremum) :-
    optimise_in(Module, Expression, sup(Expression, Supremum, [], [])).
sup(Module:Expression, Supremum, Variables, Vertex) :-
    optimise_in(Module, Expression, sup(Expression, Supremum, Variables, Vertex)).

%!  minimize(+Expression) is semidet.
%   Constrains Expression to equal its infimum. Fails if it has none, or cannot reach it.
:- meta_predicate minimize(:).
minimize(Module:Expression) :-
    optimise_in(Module, Expression, minimize(Expression)).

%!  maximize(+Expression) is semidet.
%   Constrains Expression to equal its supremum. Fails if it has none, or cannot reach it.
:- meta_predicate maximize(:).
maximize(Module:Expression) :-
    optimise_in(Module, Expression, maximize(Expression)).

%!  bb_inf(+Integers, +Expression, -Infimum) is semidet.
%!  bb_inf(+Integers, +Expression, -Infimum, -Vertex) is semidet.
%!  bb_inf(+Integers, +Expression, -Infimum, -Vertex, +Tolerance) is semidet.
%   Infimum is that of Expression where the variables in the list Integers are integers, and Vertex has their values
%   there. It is found by branch and bound, which may not end unless they are bounded. A number that is within
%   Tolerance of an integer counts as one. Nothing is constrained.
:- meta_predicate bb_inf(?, :, ?), bb_inf(?, :, ?, ?), bb_inf(?, :, ?, ?, ?).
bb_inf(Integers, Module:Expression, Infimum) :-
    optimise_in(Module, Expression, bb_inf(Integers, Expression, Infimum, _, 0)).
bb_inf(Integers, Module:Expression, Infimum, Vertex) :-
    optimise_in(Module, Expression, bb_inf(Integers, Expression, Infimum, Vertex, 0)).
bb_inf(Integers, Module:Expression, Infimum, Vertex, Tolerance) :-
    must_be(number, Tolerance),
    (   Tolerance >= 0,
        Tolerance < 0.5
    ->  optimise_in(Module, Expression, bb_inf(Integers, Expression, Infimum, Vertex, Tolerance))
    ;   domain_error(between(0, 0.5), Tolerance)
    ).

%!  optimise_in(+Module, +Expression, +Goal) is semidet.
%   @private
optimise_in(Module, Expression, Goal) :-
    linear_field(Module, Field),
    optimise(Field, Expression, Goal).

%!  optimise(+Field, +Expression, +Goal) is semidet.
%   Does what Goal says as soon as Expression is linear.
%   @private
optimise(Field, Expression, Goal) :-
    (   linear_waits(Field, Expression)
    ->  wait_for(Expression, optimise(Field, Expression, Goal), Goal)
    ;   optimum(Goal, Field)
    ).

%!  optimum(+Goal, +Field) is semidet.
%   @private
optimum(minimize(Expression), Field) :-
    linear_maximize(Field, -Expression).
optimum(maximize(Expression), Field) :-
    linear_maximize(Field, Expression).
optimum(inf(Expression, Bound, Variables, Vertex), Field) :-
    linear_bound(Field, inf, Expression, Variables, none, Found-Vertex),
    equate(Field, Bound, Found).
optimum(sup(Expression, Bound, Variables, Vertex), Field) :-
    linear_bound(Field, sup, Expression, Variables, none, Found-Vertex),
    equate(Field, Bound, Found).
optimum(bb_inf(Integers, Expression, Bound, Vertex, Tolerance), Field) :-
    linear_bound(Field, inf, Expression, Integers, Tolerance, Found-Vertex),
    equate(Field, Bound, Found).

%!  equate(+Field, ?Expression, +Number) is semidet.
%   @private
equate(Field, Expression, Number) :-
    (   var(Expression)
    ->  Expression = Number
    ;   linear_post(Field, Expression = Number)
    ).

%!  dump(+Variables, ?Names, -Constraints) is semidet.
%   Constraints is the list of what `{}/1` has said of Variables, with the items of Names in their places. Other variables
%   are projected away, unless a disequality or a waiting goal needs them, and no constraint follows from the rest.
dump(Variables, Names, Constraints) :-
    must_be(list(var), Variables),
    findall(Copies-Goals,
            call_free(( linear_project(Variables), copy_term(Variables, Copies, Goals) )),
            [Names-Goals]),
    in_braces(Goals, Constraints).

%!  in_braces(+Goals, -Constraints) is det.
%   @private
in_braces([], []).
in_braces([Goal|Goals], Constraints) :-
    (   Goal = {Conjunction}
    ->  conjuncts(Conjunction, Constraints, Rest)
    ;   Constraints = Rest
    ),
    in_braces(Goals, Rest).

%!  conjuncts(+Conjunction, -Constraints, ?Rest) is det.
%   @private
conjuncts(Conjunction, [Constraint|Constraints], Rest) :-
    (   Conjunction = (Constraint, More)
    ->  conjuncts(More, Constraints, Rest)
    ;   Constraint = Conjunction,
        Constraints = Rest
    ).
