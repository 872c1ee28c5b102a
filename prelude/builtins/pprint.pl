% Laying a large term out over several lines.

%!  print_term(@Term, +Options) is det.
%   Prints Term, and where a list or a compound term does not fit in the line, each of its parts on a line of its
%   own. The options are `right_margin(Column)`, at first 72, `output(Stream)`, `write_options(List)`,
%   `fullstop(Bool)` and `nl(Bool)`.
print_term(Term, Options) :-
    must_be(list, Options),
    ( memberchk(output(Stream), Options) -> true ; current_output(Stream) ),
    ( memberchk(right_margin(Margin), Options) -> true ; Margin = 72 ),
    (   memberchk(write_options(Writing), Options)
    ->  true
    ;   Writing = [quoted(true), numbervars(true), portray(true)]
    ),
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    (   acyclic_term(Copy)
    ->  line_position(Stream, Column),
        lay_out(Copy, 1200, Column, page(Stream, Margin, Writing))
    ;   write_term(Stream, Copy, Writing)
    ),
    ( memberchk(fullstop(true), Options) -> write(Stream, '.') ; true ),
    ( memberchk(nl(true), Options) -> nl(Stream) ; true ).

%!  lay_out(@Term, +Priority, +Column, +Page) is det.
%   @private
lay_out(Term, Priority, Column, Page) :-
    Page = page(Stream, Margin, Writing),
    format(string(Text), "~W", [Term, [priority(Priority)|Writing]]),
    string_length(Text, Length),
    (   Column + Length < Margin
    ->  write(Stream, Text)
    ;   is_list(Term),
        Term \== []
    ->  write(Stream, '[ '),
        Inner is Column + 2,
        lay_out_parts(Term, Inner, Page),
        format(Stream, "~n~*c]", [Column, 0'\s])
    ;   compound(Term),
        compound_name_arguments(Term, Name, [First|Others]),
        \+ has_own_syntax(Name, [First|Others])
    ->  format(string(Opening), "~W(", [Name, Writing]),
        write(Stream, Opening),
        string_length(Opening, Width),
        Inner is Column + Width,
        lay_out_parts([First|Others], Inner, Page),
        write(Stream, ')')
    ;   write(Stream, Text)
    ).

%!  lay_out_parts(+Parts, +Column, +Page) is det.
%   @private
lay_out_parts([Part|Parts], Column, Page) :-
    lay_out(Part, 999, Column, Page),
    (   Parts == []
    ->  true
    ;   Page = page(Stream, _, _),
        format(Stream, ",~n~*c", [Column, 0'\s]),
        lay_out_parts(Parts, Column, Page)
    ).

%!  has_own_syntax(+Name, +Arguments) is semidet.
%   @private
has_own_syntax(Name, Arguments) :-
    length(Arguments, Arity),
    (   memberchk(Name/Arity, ['.'/2, {}/1, '$VAR'/1])
    ->  true
    ;   current_op(_, Specifier, Name),
        atom_length(Specifier, Letters),
        Arity =:= Letters - 1
    ->  true
    ).
