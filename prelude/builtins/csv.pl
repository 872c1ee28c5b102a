% Tables of comma-separated values, as lists of rows such as `row(a, 1)`.

%!  csv_read_file(+File, -Rows) is semidet.
%!  csv_read_file(+File, -Rows, +Options) is semidet.
%!  csv_read_stream(+Stream, -Rows, +Options) is semidet.
%   Rows are those of File or Stream, with the options of `csv//2`. In a `.tsv` file the separator is a tab.
csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :-
    read_file_to_codes(File, Codes, Options),
    for_file(File, Options, All),
    read_rows(Rows, All, Codes, []).
csv_read_stream(Stream, Rows, Options) :-
    read_stream_to_codes(Stream, Codes),
    read_rows(Rows, Options, Codes, []).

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
    (   file_name_extension(_, tsv, File),
        \+ memberchk(separator(_), Options)
    ->  All = [separator(0'\t)|Options]
    ;   All = Options
    ).

%!  csv(?Rows)// is semidet.
%!  csv(?Rows, +Options)// is semidet.
%   The codes of a table, which are written if Rows is ground and otherwise read. The options are `separator(Code)`,
%   `functor(Name)`, `arity(Count)`, `match_arity(false)` for rows that differ in length, `convert(false)` for
%   numbers as atoms, `strip(true)` to drop the spaces round a field, and `skip_header(Start)` to pass over the first
%   lines that begin with the text Start.
csv(Rows) -->
    csv(Rows, []).
csv(Rows, Options) -->
    ( { ground(Rows) } -> write_rows(Rows, Options) ; read_rows(Rows, Options) ).

%!  setting(?Option, +Options, +Default) is det.
%   @private
setting(Option, Options, Default) :-
    ( memberchk(Option, Options) -> true ; arg(1, Option, Default) ).

%!  read_rows(-Rows, +Options)// is semidet.
%   @private
read_rows(Rows, Options) -->
    { must_be(list, Options),
      setting(separator(Separator), Options, 0',),
      setting(strip(Strips), Options, false),
      setting(convert(Converts), Options, true),
      setting(functor(Name), Options, row),
      setting(match_arity(Matches), Options, true),
      setting(arity(Arity), Options, _)
    },
    ( { memberchk(skip_header(Start), Options), string_codes(Start, Codes) } -> header(Codes) ; [] ),
    rows(Found, style(Separator, Strips, Converts), Name, Matches, Arity),
    { Rows = Found }.

%!  header(+Start)// is det.
%   @private
header(Start) --> \+ end, literal(Start), !, field_codes(_, none), line_end, header(Start).
header(_) --> [].

%!  rows(-Rows, +Style, +Name, +Matches, ?Arity)// is semidet.
%   @private
rows([], _, _, _, _) --> end, !.
rows([Row|Rows], Style, Name, Matches, Arity) -->
    fields(Fields, Style),
    { Row =.. [Name|Fields],
      length(Fields, Count),
      ( ( Matches == false ; Count = Arity ) -> true ; domain_error(row_arity(Arity), Count) )
    },
    rows(Rows, Style, Name, Matches, Arity).

%!  fields(-Fields, +Style)// is semidet.
%   @private
fields([Field|Fields], Style) -->
    { Style = style(Separator, Strips, Converts) },
    field(Codes, Separator, Strips),
    { Converts == true -> name(Field, Codes) ; atom_codes(Field, Codes) },
    ( [Separator] -> fields(Fields, Style) ; line_end, { Fields = [] } ).

%!  field(-Codes, +Separator, +Strips)// is semidet.
%   @private
field(Codes, _, Strips) --> spaces(Strips), "\"", !, quoted(Codes), spaces(Strips).
field(Codes, Separator, Strips) -->
    field_codes(All, Separator),
    { Strips == true -> split_string(All, "", " \t", [Inner]), string_codes(Inner, Codes) ; Codes = All }.

%!  spaces(+Strips)// is det.
%   @private
spaces(true) --> " ", !, spaces(true).
spaces(_) --> [].

%!  quoted(-Codes)// is semidet.
%   @private
quoted([0'"|Codes]) --> "\"\"", !, quoted(Codes).
quoted([]) --> "\"", !.
quoted([Code|Codes]) --> [Code], quoted(Codes).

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
      setting(separator(Separator), Options, 0',)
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
