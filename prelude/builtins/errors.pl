% Checking the types of arguments, and raising the standard's errors.

%!  must_be(+Type, @Term) is det.
%   Raises an instantiation error or a type error unless Term has this Type. The types are any, atom, atomic,
%   boolean, callable, char, chars, code, codes, compound, constant, float, ground, integer, list, list(Type),
%   list_or_partial_list, negative_integer, nonneg, nonvar, number, pair, positive_integer, string, text, var,
%   acyclic, cyclic, between(Low, High) and oneof(List).
must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   complain(Type, Term)
    ).

%!  is_of_type(+Type, @Term) is semidet.
%   True when Term has one of the types that `must_be/2` knows.
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   has_type(Type, Term)
    ).

%!  has_type(+Type, @Term) is semidet.
%   @private
has_type(any, _).
has_type(acyclic, X) :- acyclic_term(X).
has_type(atom, X) :- atom(X).
has_type(atomic, X) :- atomic(X).
has_type(between(Low, High), X) :-
    (   integer(Low), ( integer(High) ; High == inf ; High == infinite )
    ->  integer(X),
        between(Low, High, X)
    ;   number(X),
        Low =< X,
        X =< High
    ).
has_type(boolean, X) :- ( X == true -> true ; X == false ).
has_type(bool, X) :- has_type(boolean, X).
has_type(callable, X) :- callable(X).
has_type(char, X) :- atom(X), atom_length(X, 1).
has_type(chars, X) :- has_type(list(char), X).
has_type(code, X) :- integer(X), 0 =< X, X =< 0x10ffff.
has_type(codes, X) :- has_type(list(code), X).
has_type(compound, X) :- compound(X).
has_type(constant, X) :- atomic(X).
has_type(cyclic, X) :- cyclic_term(X).
has_type(float, X) :- float(X).
has_type(ground, X) :- ground(X).
has_type(integer, X) :- integer(X).
has_type(list, X) :- is_list(X).
has_type(list(Type), X) :- is_list(X), \+ misfit(X, Type, _).
has_type(list_or_partial_list, X) :- list_end(X, End), ( var(End) -> true ; End == [] ).
has_type(negative_integer, X) :- integer(X), X < 0.
has_type(nonneg, X) :- integer(X), X >= 0.
has_type(nonvar, X) :- nonvar(X).
has_type(number, X) :- number(X).
has_type(oneof(List), X) :- ground(X), \+ \+ memberchk(X, List).
has_type(pair, X) :- nonvar(X), X = _-_.
has_type(positive_integer, X) :- integer(X), X > 0.
has_type(proper_list, X) :- is_list(X).
has_type(rational, X) :- rational(X).
has_type(string, X) :- string(X).
has_type(symbol, X) :- atom(X).
has_type(text, X) :- ( ( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) ) -> true ).
has_type(var, X) :- var(X).

%!  misfit(+List, +Type, -Item) is semidet.
%   Item is the first of List that does not have this Type.
%   @private
misfit([X|Xs], Type, Item) :-
    (   is_of_type(Type, X)
    ->  misfit(Xs, Type, Item)
    ;   Item = X
    ).

%!  complain(+Type, @Term) is erroneous.
%   @private
complain(Type, _) :-
    \+ is_type(Type),
    existence_error(type, Type).
complain(var, Term) :-
    uninstantiation_error(Term).
complain(Type, Term) :-
    (   var(Term)
    ;   Type == ground
    ;   item_type(Type, _), list_end(Term, End), var(End)
    ),
    instantiation_error(Term).
complain(Type, Term) :-
    item_type(Type, ItemType),
    is_list(Term),
    misfit(Term, ItemType, Item),
    complain(ItemType, Item).
complain(Type, Term) :-
    memberchk(Type, [list_or_partial_list, proper_list]),
    type_error(list, Term).
complain(Type, Term) :-
    memberchk(Type, [acyclic, cyclic]),
    atom_concat(Type, '_term', Domain),
    domain_error(Domain, Term).
complain(Type, Term) :-
    type_error(Type, Term).

%!  item_type(+ListType, -ItemType) is semidet.
%   @private
item_type(list, any).
item_type(proper_list, any).
item_type(list(Type), Type).
item_type(chars, char).
item_type(codes, code).

%!  is_type(+Type) is semidet.
%   @private
is_type(Type) :-
    memberchk(Type,
              [ acyclic, atom, atomic, between(_, _), bool, boolean, callable, char, chars, code, codes, compound,
                constant, cyclic, float, ground, integer, list, list(_), list_or_partial_list, negative_integer,
                nonneg, nonvar, number, oneof(_), pair, positive_integer, proper_list, rational, string, symbol,
                text, var
              ]).

%!  instantiation_error(@Term) is erroneous.
%   Raises the error that says an argument was not bound enough.
instantiation_error(_) :-
    throw(error(instantiation_error, _)).

%!  uninstantiation_error(@Culprit) is erroneous.
%   Raises the error that says Culprit should have been unbound.
uninstantiation_error(Culprit) :-
    throw(error(uninstantiation_error(Culprit), _)).

%!  type_error(+Type, @Culprit) is erroneous.
%   Raises the error that says Culprit is not of this Type.
type_error(Type, Culprit) :-
    throw(error(type_error(Type, Culprit), _)).

%!  domain_error(+Domain, @Culprit) is erroneous.
%   Raises the error that says Culprit has the right type but lies outside Domain.
domain_error(Domain, Culprit) :-
    throw(error(domain_error(Domain, Culprit), _)).

%!  existence_error(+Kind, @Culprit) is erroneous.
%!  existence_error(+Kind, @Culprit, +Place) is erroneous.
%   Raises the error that says there is nothing of this Kind called Culprit, in Place.
existence_error(Kind, Culprit) :-
    throw(error(existence_error(Kind, Culprit), _)).
existence_error(Kind, Culprit, Place) :-
    throw(error(existence_error(Kind, Culprit, Place), _)).

%!  permission_error(+Action, +Kind, @Culprit) is erroneous.
%   Raises the error that says Action is not allowed on Culprit.
permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

%!  representation_error(+Limit) is erroneous.
%   Raises the error that says a limit of the implementation was passed.
representation_error(Limit) :-
    throw(error(representation_error(Limit), _)).

%!  resource_error(+Resource) is erroneous.
%   Raises the error that says Resource has run out.
resource_error(Resource) :-
    throw(error(resource_error(Resource), _)).

%!  syntax_error(+Cause) is erroneous.
%   Raises a syntax error.
syntax_error(Cause) :-
    throw(error(syntax_error(Cause), _)).
