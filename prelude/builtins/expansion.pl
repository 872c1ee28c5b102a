% Rewriting clauses as they are loaded, by the program's term_expansion/2 and goal_expansion/2.

%!  expand_term(+Term, -Expanded) is det.
%   Expanded is what the loader makes of Term, which may be a list of clauses. It applies the program's
%   term_expansion/2, then translates grammar rules, and then applies goal_expansion/2 to each goal.
expand_term(Term, Expanded) :-
    (   var(Term)
    ->  Expanded = Term
    ;   hook_modules(term_expansion, Modules),
        rewrite_terms(Modules, Term, Rewritten),
        (   is_list(Rewritten)
        ->  expand_clauses(Rewritten, Result)
        ;   expand_clause(Rewritten, Result)
        ),
        Expanded = Result
    ).

%!  source_module(-Module) is det.
%   @private
source_module(Module) :-
    (   prolog_load_context(module, Loading)
    ->  Module = Loading
    ;   Module = user
    ).

%!  hook_modules(+Hook, -Modules) is det.
%   Modules are those whose Hook applies, in order: the one being loaded, then `user`.
%   @private
hook_modules(Hook, Modules) :-
    source_module(Source),
    findall(Module,
            call_free(( ( Module = Source ; Source \== user, Module = user ),
                        program_defines(Module, Hook, 2)
                      )),
            Modules).

%!  rewrite_terms(+Modules, +Terms, -Rewritten) is det.
%   @private
rewrite_terms([], Terms, Terms).
rewrite_terms([Module|Modules], Term, Rewritten) :-
    (   Module:term_expansion(Term, New)
    ->  true
    ;   New = Term
    ),
    (   is_list(New)
    ->  findall(Item,
                call_free(( item(Part, New),
                            rewrite_terms(Modules, Part, Later),
                            ( is_list(Later) -> item(Item, Later) ; Item = Later )
                          )),
                Rewritten)
    ;   rewrite_terms(Modules, New, Rewritten)
    ).

%!  expand_clauses(+Terms, -Clauses) is det.
%   @private
expand_clauses([], []).
expand_clauses([Term|Terms], [Clause|Clauses]) :-
    expand_clause(Term, Clause),
    expand_clauses(Terms, Clauses).

%!  expand_clause(+Term, -Clause) is det.
%   @private
expand_clause(Term, Clause) :-
    (   dcg_translate_rule(Term, Translated)
    ->  true
    ;   Translated = Term
    ),
    (   subsumes_term((_, _ => _), Translated)
    ->  Translated = (Head, Guard => Body),
        expand_goal(Guard, NewGuard),
        expand_goal(Body, NewBody),
        Clause = (Head, NewGuard => NewBody)
    ;   compound(Translated),
        with_body(Translated, Body, Clause, NewBody)
    ->  expand_goal(Body, NewBody)
    ;   Clause = Translated
    ).

%!  with_body(+Clause, -Body, -NewClause, ?NewBody) is semidet.
%   @private
with_body((Head :- Body), Body, (Head :- New), New).
with_body((Head => Body), Body, (Head => New), New).
with_body((:- Body), Body, (:- New), New).

%!  expand_goal(+Goal, -Expanded) is det.
%   Applies the program's goal_expansion/2 to Goal and the goals inside it, until it applies no more.
expand_goal(Goal, Expanded) :-
    hook_modules(goal_expansion, Modules),
    (   Modules == [],
        \+ function(_, _)
    ->  Result = Goal
    ;   rewrite_goal(Modules, [], Goal, Result)
    ),
    Expanded = Result.

%!  rewrite_goal(+Modules, +Done, +Goal, -Expanded) is det.
%   Done holds the goals that this one came of, which are not rewritten twice.
%   @private
rewrite_goal(Modules, Done, Goal, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( item(Earlier, Done), Earlier == Goal ),
        item(Module, Modules),
        Module:goal_expansion(Goal, New)
    ->  rewrite_goal(Modules, [Goal|Done], New, Expanded)
    ;   with_functions_called(Goal, Calls)
    ->  Expanded = Calls
    ;   compound(Goal),
        goal_arguments(Goal, Pattern)
    ->  Goal =.. [Name|Arguments],
        Pattern =.. [_|Kinds],
        rewrite_arguments(Kinds, Modules, Done, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

%!  rewrite_arguments(+Kinds, +Modules, +Done, +Arguments, -Expanded) is det.
%   @private
rewrite_arguments([], _, _, [], []).
rewrite_arguments([Kind|Kinds], Modules, Done, [Argument|Arguments], [Expanded|Others]) :-
    (   ( Kind == 0 ; Kind == (^) )
    ->  rewrite_goal(Modules, Done, Argument, Expanded)
    ;   Expanded = Argument
    ),
    rewrite_arguments(Kinds, Modules, Done, Arguments, Others).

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
        source_module(Module),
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
