% Comparing and naming the variables of terms.

%!  numbervars(?Term) is det.
%   Binds the variables of Term to `'$VAR'(0)` and onwards.
numbervars(Term) :-
    numbervars(Term, 0, _).

%!  variant(@Left, @Right) is semidet.
%   The same as `Left =@= Right`.
variant(Left, Right) :-
    Left =@= Right.

%!  subsumes_chk(@General, @Specific) is semidet.
%   An older name for `subsumes_term/2`.
subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%!  subsumes(?General, @Specific) is semidet.
%   Unifies the two terms, if that binds no variable of Specific.
subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%!  numbervars(?Term, +Start, -End, +Options) is det.
%   As `numbervars/3`. With the option `singletons(true)` a variable that occurs once becomes `'$VAR'('_')`, and
%   `functor_name(Name)` takes the place of `'$VAR'`. `attvar(bind, skip or error)` is for a variable with attributes.
numbervars(Term, Start, End, Options) :-
    must_be(integer, Start),
    given_option(functor_name, Options, Name, '$VAR'),
    must_be(atom, Name),
    given_option(singletons, Options, MarksSingletons, false),
    must_be(boolean, MarksSingletons),
    given_option(attvar, Options, Attributed, bind),
    (   Attributed == error,
        term_attvars(Term, [_|_])
    ->  type_error(free_of_attvar, Term)
    ;   must_be(oneof([bind, skip, error]), Attributed)
    ),
    (   MarksSingletons == true
    ->  term_singletons(Term, Singletons),
        chosen(Singletons, Attributed, Anonymous),
        Blank =.. [Name, '_'],
        all_are(Anonymous, Blank)
    ;   true
    ),
    term_variables(Term, Variables),
    chosen(Variables, Attributed, Numbered),
    ( Name == '$VAR' -> numbervars(Numbered, Start, End) ; number_with(Numbered, Name, Start, End) ).

%!  chosen(+Variables, +Attributed, -Chosen) is det.
%   @private
chosen([], _, []).
chosen([Variable|Variables], Attributed, Chosen) :-
    ( Attributed == skip, attvar(Variable) -> Chosen = Later ; Chosen = [Variable|Later] ),
    chosen(Variables, Attributed, Later).

%!  all_are(?Items, ?Value) is semidet.
%   @private
all_are([], _).
all_are([Value|Items], Value) :-
    all_are(Items, Value).

%!  number_with(?Variables, +Name, +Start, -End) is semidet.
%   @private
number_with([], _, End, End).
number_with([Variable|Variables], Name, Start, End) :-
    Variable =.. [Name, Start],
    Next is Start + 1,
    number_with(Variables, Name, Next, End).

%!  var_number(@Term, -Number) is semidet.
%   Term is `'$VAR'(Number)`.
var_number(Term, Number) :-
    nonvar(Term),
    Term = '$VAR'(Number).

%!  varnumbers(+Term, -Copy) is det.
%   Undoes `numbervars/1`: Copy has a variable for each `'$VAR'(Number)` in Term.
varnumbers(Term, Copy) :-
    must_be(acyclic, Term),
    ht_new(Variables),
    unnumbered([Term], Variables, Copies),
    Copies = [Copy].

%!  unnumbered(+Terms, +Variables, -Copies) is det.
%   @private
unnumbered([], _, []).
unnumbered([Term|Terms], Variables, [Copy|Copies]) :-
    (   var_number(Term, Number),
        integer(Number)
    ->  ht_put(Variables, Number, Copy, _, Copy)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        unnumbered(Arguments, Variables, New),
        compound_name_arguments(Copy, Name, New)
    ;   Copy = Term
    ),
    unnumbered(Terms, Variables, Copies).

%!  copy_term(+Variables, @Term, -Fresh, -Copy) is det.
%   Copy is Term with Fresh in place of Variables. It shares the other variables with Term.
copy_term(Variables, Term, Fresh, Copy) :-
    free_variables(Variables, -Term, _, _, Shared),
    copy_term_nat(Shared-Variables-Term, Shared-Fresh-Copy).

%!  variant_sha1(@Term, -Hash) is det.
%   Hash is an atom of 40 hexadecimal digits, which is the same only for terms that are variants of each other.
variant_sha1(Term, Hash) :-
    format(string(Text), "~k", [Term]),
    sha1_of_text(Text, Hash).

%!  same_functor(?Left, ?Right) is semidet.
%   The two terms have one name and one arity. Either may be unbound.
same_functor(Left, Right) :-
    (   nonvar(Left)
    ->  functor(Left, Name, Arity),
        functor(Right, Name, Arity)
    ;   functor(Right, Name, Arity),
        functor(Left, Name, Arity)
    ).
