% Taking the text of a program apart, as terms.

%!  comma_list(?Conjunction, ?Goals) is semidet.
%!  semicolon_list(?Disjunction, ?Goals) is semidet.
%   Goals are the terms between the commas, or between the semicolons. Either side may be given.
comma_list(Conjunction, Goals) :- operands(',', Conjunction, Goals).
semicolon_list(Disjunction, Goals) :- operands(;, Disjunction, Goals).

%!  operands(+Operator, ?Term, ?Operands) is semidet.
%   @private
operands(Operator, Term, Operands) :-
    (   var(Term),
        is_list(Operands)
    ->  Operands = [First|Later],
        chained(Later, First, Operator, Term)
    ;   unchained(Term, Operator, Found, []),
        Operands = Found
    ).

%!  chained(+Later, ?First, +Operator, -Term) is det.
%   @private
chained([], Last, _, Last).
chained([Next|Later], First, Operator, Term) :-
    Term =.. [Operator, First, Rest],
    chained(Later, Next, Operator, Rest).

%!  unchained(@Term, +Operator)// is det.
%   @private
unchained(Term, Operator) -->
    (   { compound(Term), Term =.. [Operator, Left, Right] }
    ->  unchained(Left, Operator),
        unchained(Right, Operator)
    ;   [Term]
    ).

%!  pi_head(?Indicator, ?Head) is det.
%   Head is a goal for the predicate `Name/Arity` or `Name//Arity`. Either may have a module in front.
pi_head(Indicator, Head) :-
    (   ( subsumes_term(_:_, Indicator) ; subsumes_term(_:_, Head) )
    ->  Indicator = Module:Plain,
        Head = Module:Goal,
        pi_head(Plain, Goal)
    ;   subsumes_term(_//_, Indicator)
    ->  Indicator = Name//Visible,
        Arity is Visible + 2,
        functor(Head, Name, Arity)
    ;   Indicator = Name/Arity,
        functor(Head, Name, Arity)
    ).

%!  nth_clause(?Head, ?Number, ?Reference) is nondet.
%   Reference stands for the clause with this Number, from 1, of the predicate that Head calls.
:- meta_predicate nth_clause(:, ?, ?).
nth_clause(Qualified, Number, Reference) :-
    strip_module(Qualified, Module, Head),
    ( nonvar(Reference) -> clause(Module:Known, _, Reference) ; Known = Head ),
    functor(Known, Name, Arity),
    functor(General, Name, Arity),
    call_nth(call_free(clause(Module:General, _, Own)), Number),
    Reference = Own,
    functor(Head, Name, Arity).
