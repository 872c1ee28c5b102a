% The goals that stand for the attributes of variables.

%!  copy_term(@Term, -Copy, -Goals) is det.
%   Copy is Term with fresh, plain variables, and Goals would give them the constraints that those of Term have.
%   An attribute's module may say which goals with `attribute_goals//1`; the default is `put_attr/3`.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  Goals = [],
        copy_term(Term, Copy)
    ;   findall(Term-Found, call_free(stripped(Term, Found)), [Copy-Goals])
    ).

%!  stripped(+Term, -Goals) is det.
%   @private
stripped(Term, Goals) :-
    fd_detach(Term),
    term_attvars(Term, Variables),
    goals_of_all(Variables, Goals, []),
    term_attvars(Term-Goals, Remaining),
    strip_all(Remaining).

%!  strip_all(+Variables) is det.
%   @private
strip_all([]).
strip_all([Variable|Variables]) :-
    del_attrs(Variable),
    strip_all(Variables).

%!  goals_of_all(+Variables, -Goals, ?Tail) is det.
%   @private
goals_of_all([], Tail, Tail).
goals_of_all([Variable|Variables], Goals, Tail) :-
    (   get_attrs(Variable, Attributes)
    ->  goals_of(Attributes, Variable, Goals, More)
    ;   Goals = More
    ),
    goals_of_all(Variables, More, Tail).

%!  goals_of(+Attributes, +Variable, -Goals, ?Tail) is det.
%   @private
goals_of([], _, Tail, Tail).
goals_of(att(Module, Value, Attributes), Variable, Goals, Tail) :-
    (   Module == '$fd'
    ->  carried(Value, Goals, More)
    ;   Module == '$simplex'
    ->  carried_linear(Value, Goals, More)
    ;   var(Variable),
        predicate_property(Module:attribute_goals(_, _, _), defined),
        call(Module:attribute_goals(Variable, Goals, More))
    ->  true
    ;   Goals = [put_attr(Variable, Module, Value)|More]
    ),
    goals_of(Attributes, Variable, More, Tail).

%!  carried(+Carrier, -Goals, ?Tail) is det.
%   The variables of a group of constraints share one that carries all its goals, for the first of them to take.
%   @private
carried(Carrier, Goals, Tail) :-
    (   get_attr(Carrier, '$fd', Own)
    ->  del_attr(Carrier, '$fd'),
        with_tail(Own, Tail, Goals)
    ;   Goals = Tail
    ).

%!  carried_linear(+Carrier, -Goals, ?Tail) is det.
%   The same for CLP(Q) and CLP(R), whose goals are inside a term that is named after the library.
%   @private
carried_linear(Carrier, Goals, Tail) :-
    (   get_attr(Carrier, '$simplex', Carried)
    ->  del_attr(Carrier, '$simplex'),
        arg(1, Carried, Own),
        with_tail(Own, Tail, Goals)
    ;   Goals = Tail
    ).

%!  with_tail(+Goals, ?Tail, -Joined) is det.
%   @private
with_tail([], Tail, Tail).
with_tail([Goal|Goals], Tail, [Goal|Joined]) :-
    with_tail(Goals, Tail, Joined).

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait for the variables of Term, or `true`.
frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    attributes_of_all(Variables, Attributes),
    term_variables(Variables-Attributes, All),
    copy_term(All, Copies, Goals),
    rejoin(Copies, All),
    conjunction(Goals, Goal).

%!  attributes_of_all(+Variables, -Attributes) is det.
%   @private
attributes_of_all([], []).
attributes_of_all([Variable|Variables], [Own|Attributes]) :-
    get_attrs(Variable, Own),
    attributes_of_all(Variables, Attributes).

%!  rejoin(+Copies, +Variables) is det.
%   A copy that `attribute_goals//1` has bound was a mark of its own, and is left alone.
%   @private
rejoin([], []).
rejoin([Copy|Copies], [Variable|Variables]) :-
    (   var(Copy)
    ->  Copy = Variable
    ;   true
    ),
    rejoin(Copies, Variables).

%!  conjunction(+Goals, -Goal) is det.
%   @private
conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Rest),
        conjunction(Goals, Rest)
    ).

%!  call_residue_vars(:Goal, -Variables) is nondet.
%   Calls Goal. Variables are those to which it has given attributes that they still have, even if nothing leads to
%   them any more. Of those with only arithmetic constraints, it finds the ones that Goal leads to.
:- meta_predicate call_residue_vars(0, -).
call_residue_vars(Goal, Variables) :-
    term_attvars(Goal, Before),
    exchange_residue(Outer, []),
    call(Goal),
    ( Outer == none -> Restored = none ; Restored = [Noted|Outer] ),
    exchange_residue(Noted, Restored),
    term_attvars(Goal, After),
    free_variables(Before, -After, _, _, New),
    term_variables(New-Noted, Candidates),
    attributed(Candidates, Variables).

%!  attributed(+Variables, -Attributed) is det.
%   @private
attributed([], []).
attributed([Variable|Variables], Attributed) :-
    ( attvar(Variable) -> Attributed = [Variable|Later] ; Attributed = Later ),
    attributed(Variables, Later).

%!  put_attrs(+Variable, +Attributes) is det.
%   Replaces all the attributes of Variable with a chain such as `get_attrs/2` gives.
put_attrs(Variable, Attributes) :-
    del_attrs(Variable),
    put_each(Attributes, Variable).

%!  put_each(+Attributes, +Variable) is det.
%   @private
put_each([], _).
put_each(att(Module, Value, Attributes), Variable) :-
    put_attr(Variable, Module, Value),
    put_each(Attributes, Variable).
