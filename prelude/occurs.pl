% Looking inside terms, and rewriting them.

%!  sub_term(?Part, +Term) is nondet.
%   Part unifies with Term or with a term inside it, depth first and from the left.
sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    compound_name_arguments(Term, _, Arguments),
    member(Argument, Arguments),
    sub_term(Part, Argument).

%!  contains_term(?Part, +Term) is semidet.
%   Part unifies with Term or with a term inside it. Only the first is tried.
contains_term(Part, Term) :-
    sub_term(Part, Term),
    !.

%!  contains_var(@Part, +Term) is semidet.
%!  sub_var(@Part, +Term) is semidet.
%   Part is identical to Term or to a term inside it.
contains_var(Part, Term) :-
    sub_term(Found, Term),
    Found == Part,
    !.
sub_var(Part, Term) :-
    contains_var(Part, Term).

%!  free_of_term(@Part, +Term) is semidet.
%   Nothing in Term unifies with Part.
free_of_term(Part, Term) :-
    \+ sub_term(Part, Term).

%!  free_of_var(@Part, +Term) is semidet.
%   Nothing in Term is identical to Part.
free_of_var(Part, Term) :-
    \+ contains_var(Part, Term).

%!  occurrences_of_term(@Part, +Term, -Count) is det.
%   Count is the number of terms in Term that unify with Part.
occurrences_of_term(Part, Term, Count) :-
    aggregate_all(count, sub_term(Part, Term), Count).

%!  occurrences_of_var(@Part, +Term, -Count) is det.
%   Count is the number of terms in Term that are identical to Part.
occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, ( sub_term(Found, Term), Found == Part ), Count).

%!  mapargs(:Goal, +Term, ?NewTerm) is nondet.
%   The two compound terms have one name, and Goal is true of their arguments at each position.
:- meta_predicate mapargs(2, +, ?).
mapargs(Goal, Term, NewTerm) :-
    compound_name_arguments(Term, Name, Arguments),
    same_length(Arguments, NewArguments),
    compound_name_arguments(NewTerm, Name, NewArguments),
    maplist(Goal, Arguments, NewArguments).

%!  mapsubterms(:Goal, +Term, -NewTerm) is det.
%   NewTerm has New in the place of each outermost Old in Term for which `call(Goal, Old, New)` is true.
:- meta_predicate mapsubterms(2, +, -).
mapsubterms(Goal, Term, NewTerm) :-
    (   nonvar(Term),
        call(Goal, Term, New)
    ->  NewTerm = New
    ;   compound(Term)
    ->  mapargs(mapsubterms(Goal), Term, NewTerm)
    ;   NewTerm = Term
    ).

%!  foldsubterms(:Goal, @Term, ?Start, ?End) is det.
%   Goes from Start to End by `call(Goal, Subterm, Before, After)`, for each outermost Subterm for which that holds.
:- meta_predicate foldsubterms(3, ?, ?, ?).
foldsubterms(Goal, Term, Start, End) :-
    (   call(Goal, Term, Start, After)
    ->  End = After
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(foldsubterms(Goal), Arguments, Start, End)
    ;   End = Start
    ).
