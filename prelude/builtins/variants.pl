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
%   As `numbervars/3`. With the option `singletons(true)` a variable that occurs once becomes `'$VAR'('_')`, and with
%   `attvar(skip)` one that has attributes is left as it is.
numbervars(Term, Start, End, Options) :-
    (   memberchk(singletons(true), Options)
    ->  term_singletons(Term, Singletons),
        chosen(Singletons, Options, Anonymous),
        all_are(Anonymous, '$VAR'('_'))
    ;   true
    ),
    term_variables(Term, Variables),
    chosen(Variables, Options, Numbered),
    numbervars(Numbered, Start, End).

%!  chosen(+Variables, +Options, -Chosen) is det.
%   @private
chosen([], _, []).
chosen([Variable|Variables], Options, Chosen) :-
    ( attvar(Variable), memberchk(attvar(skip), Options) -> Chosen = Later ; Chosen = [Variable|Later] ),
    chosen(Variables, Options, Later).

%!  all_are(?Items, ?Value) is semidet.
%   @private
all_are([], _).
all_are([Value|Items], Value) :-
    all_are(Items, Value).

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
