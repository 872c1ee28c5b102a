% Tables of comma-separated values, as lists of rows such as `row(a, 1)`.

%!  csv_read_file(+File, -Rows) is semidet.
%!  csv_read_file(+File, -Rows, +Options) is semidet.
%!  csv_read_stream(+Stream, -Rows, +Options) is semidet.
%   Rows are those of File or Stream, with the options of `csv//2`, and for File those of `read_file_to_codes/3`. In a
%   `.tsv` file the separator is a tab. Quotes that are out of place are a syntax error.
csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :-
    read_file_to_codes(File, Codes, [tail([])|Options]),
    for_file(File, Options, All),
    read_rows(Rows, All, file(File), Codes, []).
csv_read_stream(Stream, Rows, Options) :-
    read_stream_to_codes(Stream, Codes),
    read_rows(Rows, Options, stream, Codes, []).

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%   Writes Rows, with the option `separator(Code)`. Each line ends in a return and a newline.
csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Options) :-
    for_file(File, Options, All),
    write_rows(Rows, All, Codes, []),
    open(File, write, Stream, Options),
    call_cleanup(call_free(format(Stream, "~s", [Codes])), call_free(close(Stream))).
csv_write_stream(Stream, Rows, Options) :-
    write_rows(Rows, Options, Codes, []),
    format(Stream, "~s", [Codes]).

%!  for_file(+File, +Options, -All) is det.
%   @private
for_file(File, Options, All) :-
    (   \+ given_option(separator, Options, _),
        format(string(Name), "~w", [File]),
        string_lower(Name, Lower),
        string_concat(_, ".tsv", Lower)
    ->  All = [separator(0'\t)|Options]
    ;   All = Options
    ).

%!  csv(?Rows)// is semidet.
%!  csv(?Rows, +Options)// is semidet.
%   The codes of a table, which are written if Rows is ground and otherwise read. The options are `separator(Code)`,
%   `functor(Name)`, `arity(Count)`, `match_arity(false)` for rows that differ in length, `convert(false)` for
%   numbers as atoms, `case(up, down or preserve)`, `strip(true)` to drop the spaces round a field,
%   `ignore_quotes(true)` to take a double quote as any other character, and `skip_header(Start)` to pass over the
%   first lines that are empty or begin with the text Start. Where rows must match and have several fields, a blank
%   line is no row.
csv(Rows) -->
    csv(Rows, []).
csv(Rows, Options) -->
    ( { ground(Rows) } -> write_rows(Rows, Options) ; read_rows(Rows, Options, grammar) ).

%!  setting(+Name, +Type, +Default, +Options, -Value) is det.
%   @private
setting(Name, Type, Default, Options, Value) :-
    given_option(Name, Options, Value, Default),
    must_be(Type, Value).

%!  read_rows(-Rows, +Options, +Origin)// is semidet.
%   Origin is `file(File)`, `stream`, or `grammar`, which fails on a text that is no table.
%   @private
read_rows(Rows, Options, Origin) -->
    { setting(separator, code, 0',, Options, Separator),
      setting(strip, boolean, false, Options, Strips),
      setting(ignore_quotes, boolean, false, Options, IgnoresQuotes),
      setting(convert, boolean, true, Options, Converts),
      setting(case, oneof([down, preserve, up]), preserve, Options, Case),
      setting(functor, atom, row, Options, Name),
      setting(match_arity, boolean, true, Options, Matches),
      given_option(arity, Options, Arity, _),
      ( var(Arity) -> true ; must_be(nonneg, Arity) ),
      Style = style(Separator, Strips, IgnoresQuotes, Converts, Case, Origin)
    },
    (   { given_option(skip_header, Options, Start) }
    ->  { string_codes(Start, Codes) }, header(Codes, 1, Line)
    ;   { Line = 1 }
    ),
    ( { Matches == true } -> first_arity(Style, Line, Arity) ; [] ),
    rows(Found, Style, Name, Matches, Arity, Line),
    { Rows = Found }.

%!  header(+Start, +Line, -After)// is det.
%   @private
header(Start, Line, After) -->
    \+ end,
    ( literal(Start) -> field_codes(_, none) ; [] ),
    line_end,
    !,
    { Next is Line + 1 },
    header(Start, Next, After).
header(_, Line, Line) --> [].

%!  first_arity(+Style, +Line, ?Arity)// is semidet.
%   Unless it is given, Arity is that of the first line that is not blank. Nothing is read.
%   @private
first_arity(Style, Line, Arity, Codes, Codes) :-
    (   ( nonvar(Arity) ; Codes == [] )
    ->  true
    ;   blank_line(Style, Codes, Rest)
    ->  Next is Line + 1,
        first_arity(Style, Next, Arity, Rest, _)
    ;   fields(Fields, Style, Line, _, Codes, _),
        length(Fields, Arity)
    ).

%!  rows(-Rows, +Style, +Name, +Matches, ?Arity, +Line)// is semidet.
%   @private
rows([], _, _, _, _, _) --> end, !.
rows(Rows, Style, Name, Matches, Arity, Line) -->
    (   { Matches == true, integer(Arity), Arity > 1 },
        blank_line(Style)
    ->  { Rows = Later, Last = Line }
    ;   fields(Fields, Style, Line, Last),
        { Row =.. [Name|Fields],
          Rows = [Row|Later],
          length(Fields, Count),
          (   ( Matches == false ; Count = Arity )
          ->  true
          ;   complain(domain_error(row_arity(Arity), Count), Style, Line,
                       "this row differs in length; check the option `separator`, or give `match_arity(false)`")
          )
        }
    ),
    { Next is Last + 1 },
    rows(Later, Style, Name, Matches, Arity, Next).

%!  blank_line(+Style)// is semidet.
%   @private
blank_line(style(Separator, _, _, _, _, _)) --> spaces(true, Separator), line_end.

%!  complain(+Error, +Style, +Line, +Advice) is erroneous.
%   @private
complain(Error, style(_, _, _, _, _, Origin), Line, Advice) :-
    (   Origin = file(File)
    ->  format(atom(Message), "~w:~d: ~w", [File, Line, Advice])
    ;   format(atom(Message), "line ~d: ~w", [Line, Advice])
    ),
    throw(error(Error, context(_, Message))).

%!  fields(-Fields, +Style, +Line, -Last)// is semidet.
%   The row starts on Line and ends on Last.
%   @private
fields([Field|Fields], Style, Line, Last) -->
    { Style = style(Separator, Strips, IgnoresQuotes, Converts, Case, Origin) },
    (   field(Codes, Separator, Strips, IgnoresQuotes, Line, Next),
        ( [Separator] -> { Ends = false } ; line_end, { Ends = true } )
    ->  { value(Converts, Case, Codes, Field) },
        ( { Ends == true } -> { Fields = [], Last = Next } ; fields(Fields, Style, Next, Last) )
    ;   { Origin \== grammar,
          complain(syntax_error(misplaced_quote), Style, Line,
                   "a field in quotes must end with a quote and then the separator or the line's end")
        }
    ).

%!  value(+Converts, +Case, +Codes, -Field) is det.
%   @private
value(Converts, Case, Codes, Field) :-
    (   Converts == true,
        name(Plain, Codes),
        % In a table, `2r4` is a label and not a half.
        \+ ( number(Plain), memberchk(0'r, Codes) )
    ->  true
    ;   atom_codes(Plain, Codes)
    ),
    (   ( Case == preserve ; number(Plain) )
    ->  Field = Plain
    ;   Case == up
    ->  upcase_atom(Plain, Field)
    ;   downcase_atom(Plain, Field)
    ).

%!  field(-Codes, +Separator, +Strips, +IgnoresQuotes, +Line, -Last)// is semidet.
%   @private
field(Codes, Separator, Strips, false, Line, Last) -->
    spaces(Strips, Separator), "\"", !, quoted(Codes, Line, Last), spaces(Strips, Separator).
field(Codes, Separator, Strips, _, Line, Line) -->
    field_codes(All, Separator),
    { Strips == true -> split_string(All, "", " \t", [Inner]), string_codes(Inner, Codes) ; Codes = All }.

%!  spaces(+Strips, +Separator)// is det.
%   @private
spaces(true, Separator) --> [Code], { Code \== Separator, memberchk(Code, ` \t`) }, !, spaces(true, Separator).
spaces(_, _) --> [].

%!  quoted(-Codes, +Line, -Last)// is semidet.
%   @private
quoted([0'"|Codes], Line, Last) --> "\"\"", !, quoted(Codes, Line, Last).
quoted([], Line, Line) --> "\"", !.
quoted([Code|Codes], Line, Last) -->
    [Code],
    { Code == 0'\n -> Next is Line + 1 ; Next = Line },
    quoted(Codes, Next, Last).

%!  field_codes(-Codes, +Separator)// is det.
%   @private
field_codes([Code|Codes], Separator) -->
    [Code],
    { Code \== Separator, Code \== 0'\n, Code \== 0'\r },
    !,
    field_codes(Codes, Separator).
field_codes([], _) --> [].

%!  line_end// is semidet.
%!  end// is semidet.
%   @private
line_end --> ( "\r\n" ; "\n" ; "\r" ; end ), !.
end([], []).

%!  literal(+Codes)// is semidet.
%   @private
literal([]) --> [].
literal([Code|Codes]) --> [Code], literal(Codes).

%!  write_rows(+Rows, +Options)// is det.
%   @private
write_rows(Rows, Options) -->
    { must_be(list(compound), Rows),
      setting(separator, code, 0',, Options, Separator)
    },
    lines(Rows, Separator).

%!  lines(+Rows, +Separator)// is det.
%   @private
lines([], _) --> [].
lines([Row|Rows], Separator) -->
    { Row =.. [_|Fields] },
    line(Fields, Separator),
    lines(Rows, Separator).

%!  line(+Fields, +Separator)// is det.
%   @private
line([], _) --> "\r\n".
line([Field|Fields], Separator) -->
    { format(codes(Codes), "~w", [Field]) },
    (   { item(Special, [Separator, 0'", 0'\n, 0'\r]), memberchk(Special, Codes) }
    ->  "\"", doubled(Codes), "\""
    ;   literal(Codes)
    ),
    ( { Fields == [] } -> [] ; [Separator] ),
    line(Fields, Separator).

%!  doubled(+Codes)// is det.
%   @private
doubled([]) --> [].
doubled([Code|Codes]) --> ( { Code == 0'" } -> "\"\"" ; [Code] ), doubled(Codes).
