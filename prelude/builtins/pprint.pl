% Laying a large term out over several lines.

%!  print_term(@Term, +Options) is det.
%   Prints Term, and where a list or a compound term does not fit in the line, each of its parts on a line of its
%   own. The options are `right_margin(Column)`, at first 72, `left_margin(Column)`, `output(Stream)`,
%   `write_options(List)`, `operators(false)`, `fullstop(Bool)`, `nl(Bool)`, `tab_width(Width)` to indent with tabs, and
%   `indent_arguments(How)`: `true` under the first, a count of columns from the name, or `false` for one line.
print_term(Term, Options) :-
    ( given_option(output, Options, Stream) -> true ; current_output(Stream) ),
    line_position(Stream, Here),
    setting(left_margin, nonneg, Here, Options, Column),
    setting(right_margin, integer, 72, Options, Margin),
    setting(tab_width, nonneg, 0, Options, Tab),
    given_option(indent_arguments, Options, Indent, auto),
    ( integer(Indent) -> must_be(nonneg, Indent) ; must_be(oneof([auto, true, false]), Indent) ),
    setting(write_options, list, [], Options, Given),
    ( setting(operators, boolean, true, Options, true) -> Own = Given ; Own = [ignore_ops(true)|Given] ),
    Writing = [quoted(true), numbervars(true), portray(true)|Own],
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    (   Indent \== false,
        acyclic_term(Copy)
    ->  lay_out(Copy, 1200, Column, page(Stream, Margin, Tab, Indent, Writing))
    ;   write_term(Stream, Copy, Writing)
    ),
    (   setting(fullstop, boolean, false, Options, true)
    ->  format(string(Text), "~W", [Copy, Writing]),
        ( sub_atom(Text, _, 1, 0, Last), char_type(Last, prolog_symbol) -> write(Stream, ' .') ; write(Stream, '.') )
    ;   true
    ),
    ( setting(nl, boolean, false, Options, true) -> nl(Stream) ; true ).

%!  setting(+Name, +Type, +Default, +Options, ?Value) is semidet.
%   @private
setting(Name, Type, Default, Options, Value) :-
    given_option(Name, Options, Given, Default),
    must_be(Type, Given),
    Value = Given.

%!  lay_out(@Term, +Priority, +Column, +Page) is det.
%   @private
lay_out(Term, Priority, Column, Page) :-
    Page = page(Stream, Margin, _, Indent, Writing),
    format(string(Text), "~W", [Term, [priority(Priority)|Writing]]),
    string_length(Text, Length),
    (   Column + Length < Margin
    ->  write(Stream, Text)
    ;   is_list(Term),
        Term \== []
    ->  write(Stream, '[ '),
        Inner is Column + 2,
        lay_out_parts(Term, Inner, Page),
        new_line(Column, Page),
        write(Stream, ']')
    ;   compound(Term),
        compound_name_arguments(Term, Name, [First|Others]),
        \+ has_own_syntax(Name, [First|Others], Writing)
    ->  format(string(Opening), "~W(", [Name, Writing]),
        write(Stream, Opening),
        (   integer(Indent)
        ->  Inner is Column + Indent,
            new_line(Inner, Page)
        ;   string_length(Opening, Width),
            Inner is Column + Width
        ),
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
    ;   arg(1, Page, Stream),
        write(Stream, ','),
        new_line(Column, Page),
        lay_out_parts(Parts, Column, Page)
    ).

%!  new_line(+Column, +Page) is det.
%   @private
new_line(Column, page(Stream, _, Tab, _, _)) :-
    ( Tab > 1 -> divmod(Column, Tab, Tabs, Spaces) ; Tabs = 0, Spaces = Column ),
    format(Stream, "~n~*c~*c", [Tabs, 0'\t, Spaces, 0'\s]).

%!  has_own_syntax(+Name, +Arguments, +Writing) is semidet.
%   @private
has_own_syntax(Name, Arguments, Writing) :-
    length(Arguments, Arity),
    (   memberchk(Name/Arity, ['.'/2, {}/1, '$VAR'/1])
    ->  true
    ;   \+ given_option(ignore_ops, Writing, true),
        current_op(_, Specifier, Name),
        atom_length(Specifier, Letters),
        Arity =:= Letters - 1
    ->  true
    ).
