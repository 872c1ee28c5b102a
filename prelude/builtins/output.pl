% Output that calls the program's hooks, or that is simplest to say in Prolog.

%!  write_portrayed(+Stream, @Term, +Options) is det.
%   Each subterm that portray/1 writes is replaced by a variable that has the written text as its name.
%   @private
write_portrayed(Stream, Term, Options) :-
    (   acyclic_term(Term)
    ->  portrayed(Term, Plain, Names, [])
    ;   Plain = Term,
        Names = []
    ),
    append(Options, [variable_names(Names), portray(false)], All),
    write_term(Stream, Plain, All).

%!  portrayed(@Term, -Plain, -Names, ?Rest) is det.
%   @private
portrayed(Term, Plain, Names, Rest) :-
    (   nonvar(Term),
        findall(Text, with_output_to(atom(Text), user:portray(Term)), [Text])
    ->  Names = [Text = Plain|Rest]
    ;   nonvar(Term),
        Term = [_|_]
    ->  portrayed_items(Term, Plain, Names, Rest)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        portrayed_items(Arguments, Plains, Names, Rest),
        compound_name_arguments(Plain, Name, Plains)
    ;   Plain = Term,
        Names = Rest
    ).

%!  portrayed_items(@Items, -Plains, -Names, ?Rest) is det.
%   @private
portrayed_items(Items, Plains, Names, Rest) :-
    (   nonvar(Items),
        Items = [Item|Later]
    ->  Plains = [Plain|Others],
        portrayed(Item, Plain, Names, Middle),
        portrayed_items(Later, Others, Middle, Rest)
    ;   Plains = Items,
        Names = Rest
    ).
