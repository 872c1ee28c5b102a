% Terms whose arguments have names, types and defaults.
%
% A field is `field(Position, Name, Type, Default)`, where Default is unbound if there is none.

%!  record(:Records) is det.
%   As a directive, defines the predicates for each record such as `point(x:integer=0, y)`. They are `default_point/1`,
%   `is_point/1`, `make_point/2,3`, `point_data/3`, `set_point_field/3` and `set_point_fields/3,4`, and for each field
%   `point_x/2`, `set_x_of_point/3`, and in place `set_x_of_point/2` and `nb_set_x_of_point/2`. A type is one of
%   `must_be/2` or the name of a record. With `library(record)` imported, `record` is a prefix operator.
:- meta_predicate record(:).
record(Qualified) :-
    strip_module(Qualified, Module, Records),
    must_be(callable, Records),
    (   \+ is_loading
    ->  throw(error(context_error(nodirective, record(Records)), _))
    ;   Records = (First, Others)
    ->  record(Module:First),
        record(Module:Others)
    ;   Records =.. [Name|Specifications],
        fields(Specifications, 1, Fields),
        findall(Module:Clause, call_free(record_clause(Name, Fields, Clause)), Clauses),
        multifile(Module:'$record'/2),
        compile_aux_clauses([Module:'$record'(Name, Records)|Clauses])
    ).

%!  fields(+Specifications, +Position, -Fields) is det.
%   @private
fields([], _, []).
fields([Specification|Specifications], Position, [field(Position, Name, Type, Default)|Fields]) :-
    ( subsumes_term(_ = _, Specification) -> Specification = (Typed = Default) ; Typed = Specification ),
    ( subsumes_term(_:_, Typed) -> Typed = Name:Type ; Typed = Name, Type = any ),
    must_be(atom, Name),
    must_be(callable, Type),
    Next is Position + 1,
    fields(Specifications, Next, Fields).

%!  record_clause(+Name, +Fields, -Clause) is multi.
%   The clauses of one predicate come together.
%   @private
record_clause(Name, Fields, Head) :-
    findall(Default, call_free(item(field(_, _, _, Default), Fields)), Defaults),
    Record =.. [Name|Defaults],
    goal([default, Name], [Record], Head).
record_clause(Name, Fields, ( Head :- nonvar(Term), Term = Record, Tests )) :-
    blank(Name, Fields, Record),
    goal([is, Name], [Term], Head),
    type_tests(Fields, Record, Tests).
record_clause(Name, _, ( Head :- Default, Set )) :-
    ( Extra = [] ; Extra = [_Others] ),
    goal([make, Name], [Values, Record|Extra], Head),
    goal([default, Name], [Start], Default),
    goal([set, Name, fields], [Values, Start, Record|Extra], Set).
record_clause(Name, _, Clause) :-
    goal([set, Name, fields], [Values, Old, New], All),
    goal([set, Name, fields], [Values, Old, New, []], NoneLeft),
    goal([set, Name, fields], [Values, Old, New, Others], Head),
    goal([set, Name, field], [Value, Old, Next], First),
    goal([set, Name, fields], [Rest, Next, New, Later], Again),
    item(Clause,
         [ ( All :- NoneLeft ),
           ( Head :- (   var(Values)
                     ->  system:instantiation_error(Values)
                     ;   Values = [Value|Rest]
                     ->  ( First -> Others = Later ; Next = Old, Others = [Value|Later] ),
                         Again
                     ;   Values = [], New = Old, Others = []
                     )
           )
         ]).
record_clause(Name, [], ( Head :- fail )) :-
    ( Words = [Name, data] ; Words = [set, Name, field] ),
    goal(Words, [_, _, _], Head).
record_clause(Name, Fields, Clause) :-
    item(Kind, [data, field]),
    item(Field, Fields),
    field_clause(Kind, Name, Fields, Field, Clause).
record_clause(Name, Fields, Clause) :-
    item(Field, Fields),
    item(Kind, [get, set, setarg, nb_setarg]),
    field_clause(Kind, Name, Fields, Field, Clause).

%!  field_clause(+Kind, +Name, +Fields, +Field, -Clause) is det.
%   @private
field_clause(Kind, Name, Fields, field(Position, Field, Type, _), Clause) :-
    blank(Name, Fields, Old),
    Old =.. [_|Values],
    replaced(Position, Values, Present, Value, NewValues),
    New =.. [Name|NewValues],
    Named =.. [Field, Value],
    type_check(Type, Value, Check),
    memberchk(form(Kind, Words, Arguments, Body),
              [ form(data, [Name, data], [Field, Old, Present], true),
                form(field, [set, Name, field], [Named, Old, New], Check),
                form(get, [Name, Field], [Old, Present], true),
                form(set, [set, Field, of, Name], [Value, Old, New], Check),
                form(setarg, [set, Field, of, Name], [Value, Record], ( Check, setarg(Position, Record, Value) )),
                form(nb_setarg, [nb_set, Field, of, Name], [Value, Record], ( Check, nb_setarg(Position, Record, Value) ))
              ]),
    goal(Words, Arguments, Head),
    Clause = ( Head :- Body ).

%!  replaced(+Position, +List, -Old, ?New, -Changed) is det.
%   @private
replaced(1, [Old|Items], Old, New, [New|Items]) :-
    !.
replaced(Position, [Item|Items], Old, New, [Item|Changed]) :-
    Next is Position - 1,
    replaced(Next, Items, Old, New, Changed).

%!  blank(+Name, +Fields, -Record) is det.
%   @private
blank(Name, Fields, Record) :-
    length(Fields, Arity),
    functor(Record, Name, Arity).

%!  goal(+Words, +Arguments, -Goal) is det.
%   @private
goal(Words, Arguments, Goal) :-
    atomic_list_concat(Words, '_', Name),
    Goal =.. [Name|Arguments].

%!  type_tests(+Fields, +Record, -Goal) is det.
%   @private
type_tests([], _, true).
type_tests([field(Position, _, Type, _)|Fields], Record, Goal) :-
    arg(Position, Record, Value),
    (   Type == any
    ->  Goal = Others
    ;   record_test(Type, Value, Test)
    ->  Goal = ( Test, Others )
    ;   Goal = ( system:is_of_type(Type, Value), Others )
    ),
    type_tests(Fields, Record, Others).

%!  type_check(+Type, ?Value, -Goal) is det.
%   Goal raises an error unless Value has the Type.
%   @private
type_check(Type, Value, Goal) :-
    (   Type == any
    ->  Goal = true
    ;   record_test(Type, Value, Test)
    ->  prolog_load_context(module, Module),
        Goal = ( Test -> true ; system:type_error(record(Module:Type), Value) )
    ;   Goal = system:must_be(Type, Value)
    ).

%!  record_test(+Type, ?Value, -Test) is semidet.
%   A name that `must_be/2` does not know is that of a record, which may be declared later.
%   @private
record_test(Type, Value, Test) :-
    ( Type = record(Name) -> true ; Name = Type, \+ '$errors':is_type(Type) ),
    atom(Name),
    goal([is, Name], [Value], Test).

%!  current_record(?Name, :Record) is nondet.
%   True of each Record that the module has declared, as it was written.
:- meta_predicate current_record(?, :).
current_record(Name, Qualified) :-
    strip_module(Qualified, Module, Record),
    program_defines(Module, '$record', 2),
    call_free(Module:'$record'(Name, Record)).

%!  current_record_predicate(?Name, :Indicator) is nondet.
%   Indicator is the `Name/Arity` of a predicate that the record with this Name has given the module.
:- meta_predicate current_record_predicate(?, :).
current_record_predicate(Name, Qualified) :-
    strip_module(Qualified, Module, Indicator),
    current_record(Name, Module:Record),
    Record =.. [_|Specifications],
    (   item(Words/Arity,
             [ [is, Name]/1, [default, Name]/1, [make, Name]/2, [make, Name]/3, [Name, data]/3,
               [set, Name, fields]/3, [set, Name, fields]/4, [set, Name, field]/3
             ])
    ;   fields(Specifications, 1, Fields),
        item(field(_, Field, _, _), Fields),
        item(Words/Arity,
             [[Name, Field]/2, [set, Field, of, Name]/2, [set, Field, of, Name]/3, [nb_set, Field, of, Name]/2])
    ),
    goal(Words, [], Predicate),
    Indicator = Predicate/Arity.
