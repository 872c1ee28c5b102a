% Goals that wait for a condition.
%
% A suspension is `waits(Woken, Condition, Goal)`, kept on enough variables that the condition cannot come true
% until one of them is bound. Then it is marked as woken, and looked at afresh.

%!  when(+Condition, :Goal) is nondet.
%   Calls Goal as soon as Condition holds: `nonvar(X)`, `ground(X)`, `?=(X, Y)`, or two conditions with `,` or `;`.
:- meta_predicate when(+, 0).
when(Condition, Goal) :-
    check_condition(Condition),
    call_or_wait(Condition, Goal).

%!  check_condition(@Condition) is det.
%   @private
check_condition(Condition) :-
    must_be(nonvar, Condition),
    (   ( Condition = (First, Second) ; Condition = (First ; Second) )
    ->  check_condition(First),
        check_condition(Second)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _)])
    ->  true
    ;   domain_error(when_condition, Condition)
    ).

%!  call_or_wait(+Condition, :Goal) is nondet.
%   @private
call_or_wait(Condition, Goal) :-
    (   unmet(Condition, Remaining, Variables, [])
    ->  watch_all(Variables, waits(_, Remaining, Goal))
    ;   call(Goal)
    ).

%!  unmet(+Condition, -Remaining, -Variables, ?Tail) is semidet.
%   Condition does not hold yet. Remaining is the part of it that does not, and Variables are those to watch.
%   @private
unmet(nonvar(X), nonvar(X), [X|Tail], Tail) :-
    var(X).
unmet(ground(X), ground(X), [Variable|Tail], Tail) :-
    nonground(X, Variable).
unmet(?=(X, Y), ?=(X, Y), Variables, Tail) :-
    unifiable(X, Y, Bindings),
    Bindings \== [],
    term_variables(Bindings, Variables, Tail).
unmet((First, Second), Remaining, Variables, Tail) :-
    (   unmet(First, Part, Variables, Tail)
    ->  Remaining = (Part, Second)
    ;   unmet(Second, Remaining, Variables, Tail)
    ).
unmet((First ; Second), (Either ; Or), Variables, Tail) :-
    unmet(First, Either, Variables, Middle),
    unmet(Second, Or, Middle, Tail).

%!  watch_all(+Variables, +Suspension) is det.
%   @private
watch_all([], _).
watch_all([Variable|Variables], Suspension) :-
    (   get_attr(Variable, '$when', Older)
    ->  put_attr(Variable, '$when', [Suspension|Older])
    ;   put_attr(Variable, '$when', [Suspension])
    ),
    watch_all(Variables, Suspension).

%!  attr_unify_hook(+Suspensions, ?Value) is nondet.
%   @private
attr_unify_hook([], _).
attr_unify_hook([waits(Woken, Condition, Goal)|Older], Value) :-
    attr_unify_hook(Older, Value),
    (   var(Woken)
    ->  Woken = true,
        call_or_wait(Condition, Goal)
    ;   true
    ).

%!  attribute_goals(+Variable)// is det.
%   @private
attribute_goals(Variable, Goals, Rest) :-
    get_attr(Variable, '$when', Suspensions),
    remaining(Suspensions, Goals, Rest).

%!  remaining(+Suspensions, -Goals, ?Rest) is det.
%   Showing a suspension marks it, so that its other variables do not show it again.
%   @private
remaining([], Rest, Rest).
remaining([waits(Woken, Condition, Goal)|Older], Goals, Rest) :-
    remaining(Older, Goals, Own),
    (   var(Woken)
    ->  Woken = true,
        Own = [when(Condition, Goal)|Rest]
    ;   Own = Rest
    ).
