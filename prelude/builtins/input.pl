% Reading whole files, and the stream predicates of Edinburgh Prolog.

%!  read_file_to_string(+File, -String, +Options) is det.
%!  read_file_to_codes(+File, -Codes, +Options) is det.
%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Reads all of File. Options are those of open/4 and absolute_file_name/3, for terms also those of read_term/2, and
%   `tail(Tail)` for what ends the list.
read_file_to_string(File, String, Options) :-
    reading(File, Options, Stream, read_string(Stream, _, String)).

read_file_to_codes(File, Codes, Options) :-
    given_option(tail, Options, Tail, []),
    reading(File, Options, Stream, read_stream_to_codes(Stream, Codes, Tail)).

read_file_to_terms(File, Terms, Options) :-
    given_option(tail, Options, Tail, []),
    options_of(Options, read_term, Syntax),
    reading(File, Options, Stream, read_terms(Stream, Syntax, Terms, Tail)).

%!  reading(+File, +Options, -Stream, +Goal) is semidet.
%   @private
reading(File, Options, Stream, Goal) :-
    setup_call_cleanup(call_free(opened_to_read(File, Options, Stream)), call_free(( Goal, ! )), call_free(close(Stream))).

%!  opened_to_read(+File, +Options, -Stream) is semidet.
%   @private
opened_to_read(File, Options, Stream) :-
    (   options_of(Options, absolute_file_name, []),
        ( compound(File) -> is_list(File) ; true ),
        ( var(File) ; access_file(File, exist) )
    ->  Path = File
    ;   absolute_file_name(File, Path, [access(read), solutions(first)|Options])
    ),
    options_of(Options, open, Opening),
    open(Path, read, Stream, Opening).

%!  options_of(+Options, +Predicate, -Own) is det.
%   Own are those of Options that go to Predicate. `open` gets any that no other knows.
%   @private
options_of([], _, []).
options_of([Option|Options], Predicate, Own) :-
    (   item(Owner-Names,
             [ list-[tail],
               csv-[arity, case, convert, functor, ignore_quotes, line, match_arity, separator, skip_header, strip],
               absolute_file_name-[access, expand, extensions, file_errors, file_type, relative_to, solutions],
               read_term-[ back_quotes, character_escapes, comments, cycles, dotlists, double_quotes, module, singletons,
                           subterm_positions, syntax_errors, term_position, var_prefix, variable_names, variables
                         ]
             ]),
        item(Name, Names),
        given_option(Name, [Option], _)
    ->  true
    ;   Owner = open
    ),
    ( Owner == Predicate -> Own = [Option|Later] ; Own = Later ),
    options_of(Options, Predicate, Later).

%!  read_terms(+Stream, +Options, -Terms, ?Tail) is semidet.
%   @private
read_terms(Stream, Options, Terms, Tail) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        read_terms(Stream, Options, Rest, Tail)
    ).

%!  see(+Source) is det.
%!  seeing(-Source) is det.
%!  seen is det.
%   see/1 makes a stream or a file the current input, and opens the file unless it is open. seeing/1 gives
%   the current input, and seen/0 closes it and goes back to the one before. The terminal is `user`.
see(Source) :-
    current_input(Before),
    stream_for(Source, read, user_input, Stream),
    remember(Stream, Before),
    set_input(Stream).

seeing(Source) :-
    current_input(Stream),
    stream_name(Stream, user_input, Source).

seen :-
    current_input(Stream),
    close_to(Stream, user_input, Before),
    set_input(Before).

%!  tell(+Destination) is det.
%!  append(+File) is det.
%!  telling(-Destination) is det.
%!  told is det.
%   As see/1, seeing/1 and seen/0, for the current output. append/1 writes at the end of the file.
tell(Destination) :-
    redirect(Destination, write).

append(File) :-
    redirect(File, append).

telling(Destination) :-
    current_output(Stream),
    stream_name(Stream, user_output, Destination).

told :-
    current_output(Stream),
    close_to(Stream, user_output, Before),
    set_output(Before).

%!  redirect(+Destination, +Mode) is det.
%   @private
redirect(Destination, Mode) :-
    current_output(Before),
    stream_for(Destination, Mode, user_output, Stream),
    remember(Stream, Before),
    set_output(Stream).

%!  opened(?Name, ?Standard, ?Stream) is nondet.
%!  replaced(?Stream, ?Before) is nondet.
%   The files that were opened by name, and the stream that each one followed.
%   @private
:- dynamic opened/3, replaced/2.

%!  stream_for(+Name, +Mode, +Standard, -Stream) is det.
%   @private
stream_for(Name, Mode, Standard, Stream) :-
    (   Name == user
    ->  Stream = Standard
    ;   is_stream(Name)
    ->  Stream = Name
    ;   nonvar(Name),
        opened(Name, Standard, Known),
        is_stream(Known)
    ->  Stream = Known
    ;   open(Name, Mode, Stream),
        retractall(opened(Name, Standard, _)),
        assertz(opened(Name, Standard, Stream))
    ).

%!  remember(+Stream, +Before) is det.
%   @private
remember(Stream, Before) :-
    (   ( atom(Stream) ; replaced(Stream, _) )
    ->  true
    ;   assertz(replaced(Stream, Before))
    ).

%!  stream_name(+Stream, +Standard, -Name) is det.
%   @private
stream_name(Stream, Standard, Name) :-
    (   stream_property(Stream, alias(Standard))
    ->  Name = user
    ;   Name = Stream
    ).

%!  close_to(+Stream, +Standard, -Before) is det.
%   @private
close_to(Stream, Standard, Before) :-
    retractall(opened(_, _, Stream)),
    close(Stream),
    (   retract(replaced(Stream, Earlier)),
        is_stream(Earlier)
    ->  Before = Earlier
    ;   Before = Standard
    ).

%!  readln(-Words) is det.
%   Reads a line as a list of words, numbers and single marks, or `[end_of_file]`.
readln(Words) :-
    current_input(Stream),
    read_line_to_codes(Stream, Line),
    (   Line == end_of_file
    ->  Words = [Line]
    ;   words(Found, Line, [])
    ->  Words = Found
    ).

%!  words(-Words)// is nondet.
%   @private
words(Words) --> [Code], { code_type(Code, space) }, !, words(Words).
words([Word|Words]) --> letters([Code|Codes]), !, { name(Word, [Code|Codes]) }, words(Words).
words([Mark|Words]) --> [Code], !, { char_code(Mark, Code) }, words(Words).
words([]) --> [].

%!  letters(-Codes)// is nondet.
%   @private
letters([Digit, 0'., Next|Codes]) -->
    [Digit, 0'., Next], { code_type(Digit, digit), code_type(Next, digit) }, !, letters(Codes).
letters([Code|Codes]) --> [Code], { code_type(Code, csym) }, !, letters(Codes).
letters([]) --> [].

%!  stream_position_data(?Field, +Position, -Count) is nondet.
%   Count is the `char_count`, `line_count`, `line_position` or `byte_count` of a stream's Position.
stream_position_data(Field, '$stream_position'(Characters, Line, Column, Bytes), Count) :-
    Fields = [char_count-Characters, line_count-Line, line_position-Column, byte_count-Bytes],
    ( var(Field) -> item(Field-Count, Fields) ; memberchk(Field-Count, Fields) ).

%!  read_clause(+Stream, -Term, +Options) is det.
%   The same as `read_term/3`.
read_clause(Stream, Term, Options) :-
    read_term(Stream, Term, Options).
