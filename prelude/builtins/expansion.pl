% Rewriting clauses as they are loaded, by the program's term_expansion/2,4 and goal_expansion/2,4.
%
% A layout is what read_term/2 gives for `subterm_positions`. Any part of one may be unbound.

%!  expand_term(+Term, -Expanded) is det.
%!  expand_term(+Term, ?Layout, -Expanded, -NewLayout) is det.
%   Expanded is what the loader makes of Term, which may be a list of clauses. It applies the term_expansion/2 of the
%   module being loaded, of `user` and of `system`, then translates grammar rules, and then applies goal_expansion/2 to
%   each goal. A module's `term_expansion(Term, Layout, New, NewLayout)` is tried before its term_expansion/2. A Layout
%   is as for the option `subterm_positions` of read_term/2, or is unbound if it is not known.
expand_term(Term, Expanded) :-
    expand_term(Term, _, Expanded, _).

expand_term(Term, Layout, Expanded, NewLayout) :-
    (   var(Term)
    ->  Expanded = Term,
        NewLayout = Layout
    ;   hook_modules(term_expansion, Modules),
        rewrite_terms(Modules, Term, Layout, Rewritten, Own),
        (   is_list(Rewritten)
        ->  expand_clauses(Rewritten, Result)
        ;   expand_clause(Rewritten, Own, Result)
        ),
        ( Result == Rewritten -> NewLayout = Own ; true ),
        Expanded = Result
    ).

%!  hook_modules(+Hook, -Modules) is det.
%   Modules are those whose Hook applies, in order: the one being loaded, `user` and `system`.
%   @private
hook_modules(Hook, Modules) :-
    prolog_load_context(module, Source),
    findall(Module,
            call_free(( ( Module = Source ; item(Module, [user, system]), Module \== Source ),
                        ( program_defines(Module, Hook, 2) -> true ; program_defines(Module, Hook, 4) )
                      )),
            Modules).

%!  rewrite_terms(+Modules, +Term, ?Layout, -Rewritten, -NewLayout) is det.
%   @private
rewrite_terms([], Terms, Layout, Terms, Layout).
rewrite_terms([Module|Modules], Term, Layout, Rewritten, NewLayout) :-
    (   program_defines(Module, term_expansion, 4),
        Module:term_expansion(Term, Layout, New, Own)
    ->  true
    ;   program_defines(Module, term_expansion, 2),
        Module:term_expansion(Term, New)
    ->  true
    ;   New = Term,
        Own = Layout
    ),
    (   is_list(New)
    ->  findall(Item,
                call_free(( item(Part, New),
                            rewrite_terms(Modules, Part, _, Later, _),
                            ( is_list(Later) -> item(Item, Later) ; Item = Later )
                          )),
                Rewritten)
    ;   rewrite_terms(Modules, New, Own, Rewritten, NewLayout)
    ).

%!  expand_clauses(+Terms, -Clauses) is det.
%   @private
expand_clauses([], []).
expand_clauses([Term|Terms], [Clause|Clauses]) :-
    expand_clause(Term, _, Clause),
    expand_clauses(Terms, Clauses).

%!  expand_clause(+Term, ?Layout, -Clause) is det.
%   @private
expand_clause(Term, Layout, Clause) :-
    (   dcg_translate_rule(Term, Translated)
    ->  true
    ;   Translated = Term,
        Own = Layout
    ),
    (   subsumes_term((_, _ => _), Translated)
    ->  Translated = (Head, Guard => Body),
        argument_layout(Own, 1, Left),
        argument_layout(Left, 2, GuardLayout),
        argument_layout(Own, 2, BodyLayout),
        expand_goal(Guard, GuardLayout, NewGuard, _),
        expand_goal(Body, BodyLayout, NewBody, _),
        Clause = (Head, NewGuard => NewBody)
    ;   compound(Translated),
        with_body(Translated, Body, Clause, NewBody)
    ->  functor(Translated, _, Last),
        argument_layout(Own, Last, BodyLayout),
        expand_goal(Body, BodyLayout, NewBody, _)
    ;   Clause = Translated
    ).

%!  with_body(+Clause, -Body, -NewClause, ?NewBody) is semidet.
%   @private
with_body((Head :- Body), Body, (Head :- New), New).
with_body((Head => Body), Body, (Head => New), New).
with_body((:- Body), Body, (:- New), New).

%!  argument_layout(?Layout, +Position, -Part) is det.
%   @private
argument_layout(Layout, Position, Part) :-
    (   var(Layout)
    ->  true
    ;   Layout = parentheses_term_position(_, _, Inner)
    ->  argument_layout(Inner, Position, Part)
    ;   Layout = term_position(_, _, _, _, Parts),
        is_list(Parts),
        Row =.. [parts|Parts],
        compound(Row),
        arg(Position, Row, Found)
    ->  Part = Found
    ;   true
    ).

%!  expand_goal(+Goal, -Expanded) is det.
%!  expand_goal(+Goal, ?Layout, -Expanded, -NewLayout) is det.
%   Applies the program's goal_expansion/2,4 to Goal and the goals inside it, until it applies no more. The modules and
%   the layouts are as for expand_term/4.
expand_goal(Goal, Expanded) :-
    expand_goal(Goal, _, Expanded, _).

expand_goal(Goal, Layout, Expanded, NewLayout) :-
    hook_modules(goal_expansion, Modules),
    (   Modules == [],
        \+ function(_, _)
    ->  Result = Goal
    ;   rewrite_goal(Modules, [], Goal, Layout, Result)
    ),
    ( Result == Goal -> NewLayout = Layout ; true ),
    Expanded = Result.

%!  rewrite_goal(+Modules, +Done, +Goal, ?Layout, -Expanded) is det.
%   Done holds the goals that this one came of, which are not rewritten twice.
%   @private
rewrite_goal(Modules, Done, Goal, Layout, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( item(Earlier, Done), Earlier == Goal ),
        item(Module, Modules),
        (   program_defines(Module, goal_expansion, 4),
            Module:goal_expansion(Goal, Layout, New, NewLayout)
        ;   program_defines(Module, goal_expansion, 2),
            Module:goal_expansion(Goal, New)
        )
    ->  rewrite_goal(Modules, [Goal|Done], New, NewLayout, Expanded)
    ;   with_functions_called(Goal, Calls)
    ->  Expanded = Calls
    ;   compound(Goal),
        goal_arguments(Goal, Pattern)
    ->  Goal =.. [Name|Arguments],
        Pattern =.. [_|Kinds],
        rewrite_arguments(Kinds, Modules, Done, Arguments, Layout, 1, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

%!  rewrite_arguments(+Kinds, +Modules, +Done, +Arguments, ?Layout, +Position, -Expanded) is det.
%   Layout is that of the whole goal, in which the first of Arguments has this Position.
%   @private
rewrite_arguments([], _, _, [], _, _, []).
rewrite_arguments([Kind|Kinds], Modules, Done, [Argument|Arguments], Layout, Position, [Expanded|Others]) :-
    (   ( Kind == 0 ; Kind == (^) )
    ->  argument_layout(Layout, Position, Part),
        rewrite_goal(Modules, Done, Argument, Part, Expanded)
    ;   Expanded = Argument
    ),
    Next is Position + 1,
    rewrite_arguments(Kinds, Modules, Done, Arguments, Layout, Next, Others).

%!  goal_arguments(+Goal, -Pattern) is semidet.
%   Pattern marks the arguments of Goal that are goals, as meta_predicate/1 does.
%   @private
goal_arguments(Goal, Pattern) :-
    functor(Goal, Name, Arity),
    functor(Pattern, Name, Arity),
    (   memberchk(Pattern,
                  [ (0, 0), (0 ; 0), (0 -> 0), (0 *-> 0), \+(0), call(0), once(0), ignore(0), not(0), time(0),
                    catch(0, ?, 0), findall(?, 0, -), findall(?, 0, -, ?), call_cleanup(0, 0), initialization(0)
                  ])
    ->  true
    ;   Name \== (:),
        prolog_load_context(module, Module),
        predicate_property(Module:Goal, meta_predicate(Pattern))
    ).

%!  function(?Name, ?Arity) is nondet.
%   @private
:- dynamic function/2.

%!  arithmetic_function(+Indicator) is det.
%   Lets the clauses that are loaded from now on use `Name/Arity` in `is/2` and the comparisons. The predicate Name
%   is called with the values of the arguments, and one more for the result.
arithmetic_function(Indicator) :-
    strip_module(Indicator, _, Plain),
    ( Plain = Name/Arity -> must_be(atom, Name), must_be(nonneg, Arity) ; type_error(predicate_indicator, Plain) ),
    ( function(Name, Arity) -> true ; assertz(function(Name, Arity)) ),
    expand_every_clause.

%!  with_functions_called(+Goal, -Expanded) is semidet.
%   Fails unless Goal is arithmetic that uses a function of the program's.
%   @private
with_functions_called(Goal, Expanded) :-
    compound(Goal),
    Goal =.. [Relation, Left, Right],
    (   Relation == (is)
    ->  calls_for([Right], [NewRight], Calls, Last),
        NewLeft = Left
    ;   memberchk(Relation, [=:=, =\=, <, =<, >, >=]),
        calls_for([Left, Right], [NewLeft, NewRight], Calls, Last)
    ),
    Calls \== Last,
    Last =.. [Relation, NewLeft, NewRight],
    Expanded = Calls.

%!  calls_for(+Expressions, -Plain, -Calls, ?Rest) is det.
%   Plain are Expressions with a variable for each function of the program's. Calls binds those, and ends in Rest.
%   @private
calls_for([], [], Rest, Rest).
calls_for([Expression|Expressions], [Plain|Others], Calls, Rest) :-
    (   callable(Expression)
    ->  Expression =.. [Name|Arguments],
        calls_for(Arguments, Operands, Calls, Own),
        length(Arguments, Arity),
        (   function(Name, Arity)
        ->  evaluated(Operands, Values, Plain, Own, (Call, Later)),
            Call =.. [Name|Values]
        ;   Plain =.. [Name|Operands],
            Own = Later
        )
    ;   Plain = Expression,
        Calls = Later
    ),
    calls_for(Expressions, Others, Later, Rest).

%!  evaluated(+Operands, -Values, ?Result, -Calls, ?Rest) is det.
%   Values end in Result.
%   @private
evaluated([], [Result], Result, Rest, Rest).
evaluated([Operand|Operands], [Value|Values], Result, (Value is Operand, Calls), Rest) :-
    evaluated(Operands, Values, Result, Calls, Rest).
