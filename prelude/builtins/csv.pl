% Tables of comma-separated values, as lists of rows such as `row(a, 1)`.
%
% A source is `stream(Stream)` or a list of codes. Its origin is `file(File)`, `stream`, or `grammar`, which fails on a text
% that is no table.

%!  csv_read_file(+File, -Rows) is semidet.
%!  csv_read_file(+File, -Rows, +Options) is semidet.
%!  csv_read_stream(+Stream, -Rows, +Options) is semidet.
%   Rows are those of File or Stream, with the options of `csv//2`, and for File those of `read_file_to_codes/3`. In a
%   `.tsv` file the separator is a tab. Quotes that are out of place are a syntax error. Only the rows take memory.
csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :-
    setup_call_cleanup(call_free('$input':opened_to_read(File, Options, Stream)),
                       call_free(( for_file(File, Options, All), read_rows(Found, All, file(File), stream(Stream), _) )),
                       call_free(close(Stream))),
    Rows = Found.
csv_read_stream(Stream, Rows, Options) :-
    read_rows(Rows, Options, stream, stream(Stream), _).

%!  csv_read_file_row(+File, ?Row, +Options) is nondet.
%   Row is each row of File in turn, and none is kept. The options are those of csv_read_file/3, and `line(Number)` for
%   the row's place among the records, from 1. Rows may differ in length unless `match_arity(true)` or `arity(Count)` is
%   given.
csv_read_file_row(File, Row, Options) :-
    setup_call_cleanup(call_free('$input':opened_to_read(File, Options, Stream)),
                       call_free(each_row(File, Stream, Options, Row)),
                       call_free(close(Stream))).

%!  each_row(+File, +Stream, +Options, ?Row) is nondet.
%   @private
each_row(File, Stream, Options, Row) :-
    for_file(File, Options, All),
    csv_options(csv_options(Style, Given, Arity, _, Header), All),
    ( Given == true, var(Arity), \+ given_option(match_arity, Options, _) -> Matches = loosely ; Matches = Given ),
    ( var(Arity) -> Known = none ; Known = Arity ),
    given_option(line, Options, Number, _),
    after_header(Header, 1, First, stream(Stream), Source),
    State = state(First, 0, Known),
    repeat,
    State = state(Line, Before, Last),
    ( Last == none -> true ; Width = Last ),
    next_rows(Rows, [], table(Style, Matches, Width, file(File)), Line, Next, Records, Source, _),
    (   Rows == []
    ->  !,
        fail
    ;   Count is Before + Records,
        nb_setarg(1, State, Next),
        nb_setarg(2, State, Count),
        ( var(Width) -> true ; nb_setarg(3, State, Width) ),
        ( var(Arity), Matches == true -> Arity = Width ; true ),
        numbered(Rows, Count, Row, Number)
    ).

%!  numbered(+Rows, +Last, ?Row, ?Number) is nondet.
%   Last is the number of the last of Rows.
%   @private
numbered([Only], Last, Row, Number) :-
    !,
    Row = Only,
    Number = Last.
numbered(Rows, Last, Row, Number) :-
    Table =.. [rows|Rows],
    functor(Table, _, Count),
    arg(Position, Table, Row),
    Number is Last - Count + Position.

%!  csv_options(-Compiled, +Options) is det.
%   Compiled stands for the Options of `csv//2` in csv_read_row/3.
csv_options(csv_options(Style, Matches, Arity, wide, Header), Options) :-
    setting(separator, code, 0',, Options, Separator),
    setting(strip, boolean, false, Options, Strips),
    setting(ignore_quotes, boolean, false, Options, IgnoresQuotes),
    setting(convert, boolean, true, Options, Converts),
    setting(case, oneof([down, preserve, up]), preserve, Options, Case),
    setting(functor, atom, row, Options, Name),
    setting(match_arity, boolean, true, Options, Matches),
    given_option(arity, Options, Arity, _),
    ( var(Arity) -> true ; must_be(nonneg, Arity) ),
    ( given_option(skip_header, Options, Start) -> text_to_string(Start, Header) ; Header = none ),
    Style = style(Separator, Strips, IgnoresQuotes, Converts, Case, Name).

%!  csv_read_row(+Stream, -Row, +Compiled) is det.
%   Row is the next row of Stream, or `end_of_file`. The first row binds the length in Compiled that the others must have,
%   until backtracking.
csv_read_row(Stream, Row, Compiled) :-
    (   subsumes_term(csv_options(_, _, _, _, _), Compiled)
    ->  Compiled = csv_options(Style, Matches, Arity, Shape, Header)
    ;   must_be(nonvar, Compiled),
        type_error(csv_options, Compiled)
    ),
    line_count(Stream, Start),
    ( Start == 1 -> after_header(Header, 1, Line, stream(Stream), _) ; Line = Start ),
    (   ( nonvar(Arity) ; Matches == false )
    ->  Table = table(Style, Matches, Arity, stream)
    ;   % Without the length, the last row tells whether a blank line is a row.
        ( Shape == narrow -> Width = 1 ; Width = 2 ),
        Table = table(Style, loosely, Width, stream)
    ),
    next_rows(Rows, [], Table, Line, _, _, stream(Stream), _),
    (   Rows = [Found]
    ->  functor(Found, _, Count),
        ( Matches == true -> Arity = Count ; true ),
        ( Count > 1 -> nb_setarg(4, Compiled, wide) ; nb_setarg(4, Compiled, narrow) )
    ;   Found = end_of_file
    ),
    Row = Found.

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%   Writes Rows, with the option `separator(Code)`. Each line ends in a return and a newline.
csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Options) :-
    for_file(File, Options, All),
    writable(Rows, All, Separator),
    open(File, write, Stream, Options),
    call_cleanup(call_free(write_lines(Rows, Separator, Stream)), call_free(close(Stream))).
csv_write_stream(Stream, Rows, Options) :-
    writable(Rows, Options, Separator),
    write_lines(Rows, Separator, Stream).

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
    (   { ground(Rows) }
    ->  { writable(Rows, Options, Separator) },
        lines(Rows, Separator)
    ;   read_rows(Rows, Options, grammar),
        end
    ).

%!  end// is semidet.
%   @private
end([], []).

%!  setting(+Name, +Type, +Default, +Options, -Value) is det.
%   @private
setting(Name, Type, Default, Options, Value) :-
    given_option(Name, Options, Value, Default),
    must_be(Type, Value).

%!  read_rows(-Rows, +Options, +Origin)// is semidet.
%   @private
read_rows(Rows, Options, Origin) -->
    { csv_options(csv_options(Style, Matches, Arity, _, Header), Options) },
    after_header(Header, 1, Line),
    rows(Found, table(Style, Matches, Arity, Origin), Line),
    { Rows = Found }.

%!  after_header(+Start, +Line, -After)// is det.
%   @private
after_header(Start, Line, After, Source, Rest) :-
    (   Start == none
    ->  After = Line,
        Rest = Source
    ;   csv_header(Source, Start, Count, Rest),
        After is Line + Count
    ).

%!  rows(-Rows, +Table, +Line)// is semidet.
%   @private
rows(Rows, Table, Line) -->
    next_rows(Rows, Later, Table, Line, Next, _),
    ( { Rows == Later } -> { Later = [] } ; rows(Later, Table, Next) ).

%!  next_rows(-Rows, ?Tail, +Table, +Line, -Next, -Records)// is semidet.
%   Rows has the next row, or none at the end, and has taken this many Records. Table is `table(Style, Matches, Arity,
%   Origin)`, where Matches is `loosely` if Arity only decides whether a blank line is a row. Blank lines before the first
%   row wait until it has told that.
%   @private
next_rows(Rows, Tail, Table, Line, Next, Records) -->
    next_rows(Rows, Tail, Table, Line, Next, 1, Records, Blanks-Blanks).

%!  next_rows(-Rows, ?Tail, +Table, +Line, -Next, +Count, -Records, +Waiting)// is semidet.
%   @private
next_rows(Rows, Tail, Table, Line, Next, Count, Records, Blanks-End, Source, Rest) :-
    Table = table(Style, Matches, Arity, Origin),
    csv_record(Source, Style, Line, Record, Left),
    (   Record = blank(Row, After),
        Matches \== false,
        ( var(Arity) -> End = [Row|NewEnd] ; Arity > 1, NewEnd = End )
    ->  More is Count + 1,
        next_rows(Rows, Tail, Table, After, Next, More, Records, Blanks-NewEnd, Left, Rest)
    ;   Record == end_of_file
    ->  Rows = Blanks, End = Tail, Next = Line, Rest = Left,
        Records is Count - 1
    ;   Record = misquoted(Start)
    ->  Origin \== grammar,
        complain(syntax_error(misplaced_quote), Origin, Start,
                 "a field in quotes must end with a quote and then the separator or the line's end; check the option `separator`")
    ;   arg(1, Record, Row),
        arg(2, Record, Next),
        functor(Row, _, Length),
        (   ( Matches == false ; Length = Arity ; Matches == loosely )
        ->  true
        ;   complain(domain_error(row_arity(Arity), Length), Origin, Line,
                     "this row differs in length; check the option `separator`, or give `match_arity(false)`")
        ),
        ( Length == 1 -> Rows = Blanks, End = [Row|Tail] ; Rows = [Row|Tail] ),
        Records = Count,
        Rest = Left
    ).

%!  complain(+Error, +Origin, +Line, +Advice) is erroneous.
%   @private
complain(Error, Origin, Line, Advice) :-
    (   Origin = file(File)
    ->  format(atom(Message), "~w:~d: ~w", [File, Line, Advice])
    ;   format(atom(Message), "line ~d: ~w", [Line, Advice])
    ),
    throw(error(Error, context(_, Message))).

%!  literal(+Codes)// is semidet.
%   @private
literal([]) --> [].
literal([Code|Codes]) --> [Code], literal(Codes).

%!  writable(+Rows, +Options, -Separator) is det.
%   @private
writable(Rows, Options, Separator) :-
    must_be(list(compound), Rows),
    setting(separator, code, 0',, Options, Separator).

%!  write_lines(+Rows, +Separator, +Stream) is det.
%   @private
write_lines(Rows, Separator, Stream) :-
    \+ ( item(Row, Rows), lines([Row], Separator, Codes, []), \+ format(Stream, "~s", [Codes]) ).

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
