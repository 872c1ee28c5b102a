% CLP(B): constraints over 0 and 1.
%
% A variable has `boolean(Stamp, Group)`. Stamps tell the order in which variables were first constrained, which is
% their order in diagrams and in labelling. The variables that constraints join share one Group: a variable whose own
% attribute is `group(Variables, Formula)`, so that a walk over their attributes passes through it once. Formula is all
% that is known of them. Posting takes that attribute from the groups that it touches, and makes one group of them.

%!  sat(+Formula) is semidet.
%   Formula is true, given the Boolean constraints so far. It is made of 0, 1 and variables with `~`, `+`, `*`, `#`,
%   `=:=`, `=\=`, `=<`, `>=`, `<`, `>`, `Variable^Formula`, `+(List)`, `*(List)` and `card(Counts, List)`. An atom stands
%   for any truth value. Variables that are decided are bound, and those that must be equal are unified.
sat(Formula) :-
    post(Formula, []).

%!  post(+Formula, +Groups) is semidet.
%   @private
post(Formula, Groups) :-
    joined(Formula, Groups, Whole, Order),
    boolean_simplified(Whole, Order, implies(Decided, Values, Rest)),
    put_attr(Group, '$clpb', group(Order, Rest)),
    regroup(Order, Group),
    release(Decided),
    Decided = Values.

%!  regroup(+Variables, +Group) is det.
%   @private
regroup([], _).
regroup([Variable|Variables], Group) :-
    get_attr(Variable, '$clpb', boolean(Stamp, _)),
    put_attr(Variable, '$clpb', boolean(Stamp, Group)),
    regroup(Variables, Group).

%!  release(+Variables) is det.
%   @private
release([]).
release([Variable|Variables]) :-
    del_attr(Variable, '$clpb'),
    release(Variables).

%!  joined(+Formula, +Groups, -Whole, -Order) is det.
%   Whole is Formula with the formulas of Groups and of every group that they lead to, all of which are now taken.
%   @private
joined(Formula, Groups, *([Formula|Formulas]), Order) :-
    term_variables(Formula, Variables),
    gather(Variables, Groups, Stamped, Formulas),
    sort(Stamped, Sorted),
    unstamped(Sorted, Order).

%!  gather(+Variables, +Groups, -Stamped, -Formulas) is det.
%   @private
gather([], Groups, Stamped, Formulas) :-
    take(Groups, Stamped, Formulas).
gather([Variable|Variables], Groups, [Stamp-Variable|Stamped], Formulas) :-
    (   get_attr(Variable, '$clpb', boolean(Stamp, Group))
    ->  true
    ;   boolean_stamp(Stamp),
        put_attr(Variable, '$clpb', boolean(Stamp, Group))
    ),
    gather(Variables, [Group|Groups], Stamped, Formulas).

%!  take(+Groups, -Stamped, -Formulas) is det.
%   A unification may have joined a group's variables to others, before its hooks have run.
%   @private
take([], [], []).
take([Group|Groups], Stamped, Formulas) :-
    (   get_attr(Group, '$clpb', group(Own, Formula))
    ->  del_attr(Group, '$clpb'),
        Formulas = [Formula|More],
        term_variables(Own, Variables),
        gather(Variables, Groups, Stamped, More)
    ;   take(Groups, Stamped, Formulas)
    ).

%!  unstamped(+Stamped, -Variables) is det.
%   @private
unstamped([], []).
unstamped([_-Variable|Stamped], [Variable|Variables]) :-
    unstamped(Stamped, Variables).

%!  attr_unify_hook(+Boolean, ?Value) is semidet.
%   A group that has been taken was read with this value already.
%   @private
attr_unify_hook(boolean(_, Group), Value) :-
    (   \+ attvar(Group),
        ( Value == 0 ; Value == 1 )
    ->  true
    ;   post(1 + Value, [Group])
    ).

%!  attribute_goals(+Variable)// is det.
%   A group speaks for its variables.
%   @private
attribute_goals(Variable, Goals, Rest) :-
    (   get_attr(Variable, '$clpb', group(Own, Formula))
    ->  term_variables(Formula, Tied),
        term_variables(Tied-Own, All),
        free(Tied, All, Free, Rest),
        (   Formula == 1
        ->  Goals = Free
        ;   Goals = [clpb:sat(Formula)|Free]
        )
    ;   Goals = Rest
    ).

%!  free(+Tied, +All, -Goals, ?Rest) is det.
%   Goals say that the variables of All that come after those of Tied are 0 or 1.
%   @private
free([], [], Rest, Rest).
free([], [Variable|Variables], [clpb:sat(Variable =:= Variable)|Goals], Rest) :-
    free([], Variables, Goals, Rest).
free([_|Tied], [_|All], Goals, Rest) :-
    free(Tied, All, Goals, Rest).

%!  taut(+Formula, -Truth) is semidet.
%   Truth is 0 if the Boolean constraints so far leave no way to satisfy Formula, and 1 if they imply it. Otherwise
%   it fails.
taut(Formula, Truth) :-
    sat(1 + Formula),
    (   \+ ( joined(Formula, [], Whole, Order), boolean_simplified(Whole, Order, _) )
    ->  Truth = 0
    ;   \+ \+ ( joined(~(Formula), [], Whole, Order), boolean_false(Whole, Order) ),
        Truth = 1
    ).

%!  sat_count(+Formula, -Count) is det.
%   Count is the number of ways to give values to the variables of Formula so that it is true, and the Boolean
%   constraints so far can hold. `sat_count(+[1|Variables], Count)` counts the solutions of those constraints.
sat_count(Formula, Count) :-
    term_variables(Formula, Variables),
    findall(Found,
            call_free(( joined(Formula, [], Whole, Order), boolean_count(Whole, Order, Variables, Found) )),
            [Count]).

%!  labeling(+Variables) is nondet.
%   Gives Variables each combination of 0 and 1 that the Boolean constraints allow. They are taken in the order in
%   which they were first constrained.
labeling(Variables) :-
    in_order(Variables, Ordered),
    label_each(Ordered, true).

%!  in_order(+Variables, -Ordered) is det.
%   @private
in_order(Variables, Ordered) :-
    must_be(list, Variables),
    stamped(Variables, Stamped),
    keysort(Stamped, Sorted),
    unstamped(Sorted, Ordered).

%!  stamped(+Variables, -Stamped) is det.
%   @private
stamped([], []).
stamped([Variable|Variables], [Stamp-Variable|Stamped]) :-
    (   get_attr(Variable, '$clpb', boolean(Stamp, _))
    ->  true
    ;   ( var(Variable) ; Variable == 0 ; Variable == 1 )
    ->  Stamp = 0
    ;   domain_error(clpb_variable, Variable)
    ),
    stamped(Variables, Stamped).

%!  label_each(+Variables, :Check) is nondet.
%   @private
label_each([], _).
label_each([Variable|Variables], Check) :-
    (   var(Variable)
    ->  ( Variable = 0 ; Variable = 1 ),
        call_uncharged(Check)
    ;   true
    ),
    label_each(Variables, Check).

%!  weighted_maximum(+Weights, +Variables, -Maximum) is nondet.
%   Labels Variables in each way that the Boolean constraints allow and that makes the sum of the integer Weights of
%   the true ones as great as can be, which is Maximum.
weighted_maximum(Weights, Variables, Maximum) :-
    must_be(list(integer), Weights),
    in_order(Variables, Ordered),
    length(Weights, Length),
    length(Variables, Length),
    best(Weights, Variables, Maximum),
    label_each(Ordered, best(Weights, Variables, Maximum)).

%!  best(+Weights, +Variables, ?Maximum) is semidet.
%   @private
best(Weights, Variables, Maximum) :-
    findall(Found,
            call_free(( joined(+([1|Variables]), [], Whole, Order),
                        boolean_maximum(Whole, Order, Weights, Variables, Found)
                      )),
            [Maximum]).

%!  random_labeling(+Seed, +Variables) is semidet.
%   Gives Variables one of the combinations that the Boolean constraints allow, each as likely as any other. It seeds
%   the random generator with Seed.
random_labeling(Seed, Variables) :-
    in_order(Variables, Ordered),
    set_random(seed(Seed)),
    draw_each(Ordered).

%!  draw_each(+Variables) is semidet.
%   @private
draw_each([]).
draw_each([Variable|Variables]) :-
    (   var(Variable)
    ->  sat_count(+([1, Variable|Variables]), All),
        sat_count(Variable * +([1|Variables]), Ones),
        All > 0,
        (   random(All) < Ones
        ->  Variable = 1
        ;   Variable = 0
        )
    ;   true
    ),
    draw_each(Variables).
