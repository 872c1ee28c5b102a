% Goals that wait for a variable. Its attribute is a goal with its module, or `both(Earlier, Later)`.

%!  freeze(?Variable, :Goal) is nondet.
%   Calls Goal as soon as Variable is bound, which may be now.
:- meta_predicate freeze(?, 0).
freeze(Variable, Goal) :-
    (   var(Variable)
    ->  strip_module(Goal, Module, Plain),
        add_goals(Variable, Module:Plain)
    ;   call(Goal)
    ).

%!  add_goals(+Variable, +Goals) is det.
%   @private
add_goals(Variable, Goals) :-
    (   get_attr(Variable, '$freeze', Earlier)
    ->  put_attr(Variable, '$freeze', both(Earlier, Goals))
    ;   put_attr(Variable, '$freeze', Goals)
    ).

%!  attr_unify_hook(+Goals, ?Value) is nondet.
%   @private
attr_unify_hook(Goals, Value) :-
    (   var(Value)
    ->  add_goals(Value, Goals)
    ;   thaw(Goals)
    ).

%!  thaw(+Goals) is nondet.
%   @private
thaw(both(Earlier, Later)) :-
    thaw(Earlier),
    thaw(Later).
thaw(Module:Goal) :-
    call(Module:Goal).

%!  attribute_goals(+Variable)// is det.
%   @private
attribute_goals(Variable) -->
    { get_attr(Variable, '$freeze', Goals) },
    waiting(Goals, Variable).

%!  waiting(+Goals, +Variable)// is det.
%   @private
waiting(both(Earlier, Later), Variable) --> waiting(Earlier, Variable), waiting(Later, Variable).
waiting(Module:Goal, Variable) --> [freeze(Variable, Module:Goal)].
