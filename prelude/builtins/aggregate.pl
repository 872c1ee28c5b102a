% Counting, summing and choosing among the answers of a goal.

%!  aggregate_all(+Aggregate, :Goal, -Result) is semidet.
%   Sums up all the answers of Goal. Aggregate is `count`, `sum(Expression)`, `max(Expression)`,
%   `min(Expression)`, `max(Number, Witness)`, `min(Number, Witness)`, `bag(Template)`, `set(Template)`, or a term
%   whose arguments are these. A `max` or a `min` fails if there is no answer.
:- meta_predicate aggregate_all(?, ^, -).
aggregate_all(Aggregate, Quantified, Result) :-
    (   var(Aggregate)
    ->  instantiation_error(Aggregate)
    ;   unquantified(Quantified, Goal),
        over_answers(Aggregate, Goal, Result)
    ).

%!  unquantified(:Quantified, -Goal) is det.
%   Goal is Quantified without its `Term^` prefixes, which change nothing where there are no groups.
%   @private
unquantified(Quantified, Goal) :-
    strip_module(Quantified, Module, Plain),
    (   nonvar(Plain),
        Plain = _^Inner
    ->  unquantified(Module:Inner, Goal)
    ;   Goal = Quantified
    ).

%!  over_answers(+Aggregate, :Goal, -Result) is semidet.
%   A number is kept up as the answers come, so that it takes no memory for each.
%   @private
over_answers(count, Goal, Count) :- !, count_answers(Goal, Count).
over_answers(sum(X), Goal, Sum) :- !, fold_answers(+, X, Goal, Sum).
over_answers(max(X), Goal, Max) :- !, fold_answers(max, X, Goal, Max).
over_answers(min(X), Goal, Min) :- !, fold_answers(min, X, Goal, Min).
over_answers(max(X, Witness), Goal, Max) :- !, best_answer(>, max(X, Witness), Goal, Max).
over_answers(min(X, Witness), Goal, Min) :- !, best_answer(<, min(X, Witness), Goal, Min).
over_answers(bag(X), Goal, Bag) :- !, findall(X, Goal, Bag).
over_answers(set(X), Goal, Set) :- !, findall(X, Goal, Bag), sort(Bag, Set).
over_answers(Aggregate, Goal, Result) :-
    check_aggregate(Aggregate),
    findall(Aggregate, Goal, Rows),
    over_rows(Aggregate, Rows, Result).

%!  is_simple(@Aggregate) is semidet.
%   @private
is_simple(Aggregate) :-
    nonvar(Aggregate),
    memberchk(Aggregate, [count, sum(_), max(_), min(_), max(_, _), min(_, _), bag(_), set(_)]).

%!  check_aggregate(@Aggregate) is det.
%   @private
check_aggregate(Aggregate) :-
    must_be(nonvar, Aggregate),
    (   is_simple(Aggregate)
    ->  true
    ;   compound(Aggregate)
    ->  compound_name_arguments(Aggregate, _, Parts),
        \+ ( item(Part, Parts), \+ check_aggregate(Part) )
    ;   domain_error(aggregate_template, Aggregate)
    ).

%!  over_rows(+Aggregate, +Rows, -Result) is semidet.
%   Each of Rows is a copy of Aggregate, as one answer bound it.
%   @private
over_rows(bag(_), Rows, Bag) :-
    !,
    column(Rows, 1, Bag).
over_rows(set(_), Rows, Set) :-
    !,
    column(Rows, 1, Bag),
    sort(Bag, Set).
over_rows(Aggregate, Rows, Result) :-
    compound(Aggregate),
    \+ is_simple(Aggregate),
    !,
    compound_name_arguments(Aggregate, Name, Parts),
    over_columns(Parts, 1, Rows, Results),
    compound_name_arguments(Result, Name, Results).
over_rows(Aggregate, Rows, Result) :-
    functor(Aggregate, Name, Arity),
    functor(Row, Name, Arity),
    over_answers(Row, call_free(item(Row, Rows)), Result).

%!  over_columns(+Parts, +Position, +Rows, -Results) is semidet.
%   @private
over_columns([], _, _, []).
over_columns([Part|Parts], Position, Rows, [Result|Results]) :-
    column(Rows, Position, Column),
    over_rows(Part, Column, Result),
    Next is Position + 1,
    over_columns(Parts, Next, Rows, Results).

%!  column(+Rows, +Position, -Column) is det.
%   @private
column([], _, []).
column([Row|Rows], Position, [Value|Column]) :-
    arg(Position, Row, Value),
    column(Rows, Position, Column).

%!  aggregate_all(+Aggregate, ?Discriminator, :Goal, -Result) is semidet.
%   As `aggregate_all/3`, but answers that agree on Discriminator and on Aggregate count once.
:- meta_predicate aggregate_all(?, ?, ^, -).
aggregate_all(Aggregate, Discriminator, Quantified, Result) :-
    check_aggregate(Aggregate),
    unquantified(Quantified, Goal),
    findall(Discriminator-Aggregate, Goal, Pairs),
    sort(Pairs, Distinct),
    column(Distinct, 2, Rows),
    over_rows(Aggregate, Rows, Result).

%!  aggregate(+Aggregate, :Goal, -Result) is nondet.
%   As `aggregate_all/3`, with a Result for each value of Goal's other variables, as `bagof/3` has.
:- meta_predicate aggregate(?, ^, -).
aggregate(Aggregate, Goal, Result) :-
    check_aggregate(Aggregate),
    bagof(Aggregate, Goal, Rows),
    over_rows(Aggregate, Rows, Result).

%!  aggregate(+Aggregate, ?Discriminator, :Goal, -Result) is nondet.
%   As `aggregate/3`, but answers that agree on Discriminator and on Aggregate count once.
:- meta_predicate aggregate(?, ?, ^, -).
aggregate(Aggregate, Discriminator, Goal, Result) :-
    check_aggregate(Aggregate),
    setof(Discriminator-Aggregate, Goal, Distinct),
    column(Distinct, 2, Rows),
    over_rows(Aggregate, Rows, Result).

%!  foreach(:Generator, :Goal) is nondet.
%   Goal holds for every answer of Generator at once. Unlike `forall/2`, it keeps the bindings that Goal makes.
:- meta_predicate foreach(0, 0).
foreach(Generator, Goal) :-
    free_variables(Generator, -Goal, _, _, Shared),
    findall(Shared-Goal, call_free(( call(Generator), plain(Shared) )), Instances),
    prove_instances(Instances, Shared).

%!  plain(+Variables) is det.
%   A copy of their attributes in each instance would repeat their constraints.
%   @private
plain([]).
plain([Variable|Variables]) :-
    del_attrs(Variable),
    plain(Variables).

%!  prove_instances(+Instances, ?Shared) is nondet.
%   @private
prove_instances([], _).
prove_instances([Shared-Goal|Instances], Shared) :-
    call(Goal),
    prove_instances(Instances, Shared).
