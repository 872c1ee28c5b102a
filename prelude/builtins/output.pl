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
    followed_by(Options, [variable_names(Names), portray(false)], All),
    write_term(Stream, Plain, All).

%!  followed_by(+Options, +Last, -All) is det.
%   @private
followed_by([], Last, Last).
followed_by([Option|Options], Last, [Option|All]) :-
    followed_by(Options, Last, All).

%!  portrayed(@Term, -Plain, -Names, ?Rest) is det.
%   @private
portrayed(Term, Plain, Names, Rest) :-
    (   nonvar(Term),
        findall(Text, call_free(with_output_to(atom(Text), user:portray(Term))), [Text])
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

%!  ansi_format(+Styles, +Template, :Arguments) is det.
%   As format/2, in a style or a list of them: `bold`, `faint`, `italic`, `underline`, `negative`, `fg(Colour)`,
%   `bg(Colour)`, and the bright `hfg(Colour)` and `hbg(Colour)`. Styles show only on a terminal, and only while
%   the flag `color_term` is true.
:- meta_predicate ansi_format(+, +, :).

ansi_format(Styles, Template, Qualified) :-
    strip_module(Qualified, Module, Arguments),
    (   current_prolog_flag(color_term, true),
        current_output(Stream),
        stream_property(Stream, tty(true))
    ->  findall(Code, call_free(( ( Style = Styles ; item(Style, Styles) ), style_code(Style, Code) )), Codes),
        atomic_list_concat(Codes, ;, Switch),
        format("\e[~wm~@\e[0m", [Switch, call_free(Module:format(Template, Arguments))])
    ;   call_uncharged(Module:format(Template, Arguments))
    ).

%!  tty_clear is det.
%   Clears the screen, if `user_output` is a terminal.
tty_clear :-
    (   stream_property(user_output, tty(true))
    ->  write(user_output, '\e[H\e[2J'),
        ttyflush
    ;   true
    ).

%!  style_code(+Style, -Code) is semidet.
%   @private
style_code(Style, Code) :-
    (   atom(Style)
    ->  memberchk(Style-Code, [bold-1, faint-2, italic-3, underline-4, negative-7, crossed_out-9])
    ;   Style =.. [Layer, Colour],
        memberchk(Layer-Base, [fg-30, bg-40, hfg-90, hbg-100]),
        memberchk(Colour-Offset, [black-0, red-1, green-2, yellow-3, blue-4, magenta-5, cyan-6, white-7])
    ->  Code is Base + Offset
    ).

%!  writef(+Template) is det.
%!  writef(+Template, +Arguments) is det.
%   An older format/2. `%w`, `%d`, `%t` and `%p` write the next argument, `%s` its codes and `%n` its character, and
%   `%r` repeats one as often as the next says. `%8l`, `%8r` and `%8c` set one to the left, the right or the
%   centre of 8 columns. `\n` and `\l` end the line.
writef(Template) :-
    writef(Template, []).

writef(Template, Arguments) :-
    text_to_string(Template, String),
    string_chars(String, Characters),
    write_template(Characters, Arguments).

%!  swritef(-String, +Template) is det.
%!  swritef(-String, +Template, +Arguments) is det.
%   String is what `writef/2` writes.
swritef(String, Template) :-
    swritef(String, Template, []).

swritef(String, Template, Arguments) :-
    with_output_to(string(String), call_free(writef(Template, Arguments))).

%!  write_template(+Characters, +Arguments) is det.
%   @private
write_template([], _).
write_template([First|Later], Arguments) :-
    (   template_item(First, Arguments, Left, Goal, Later, Rest)
    ->  call_uncharged(Goal),
        write_template(Rest, Left)
    ;   put_char(First),
        write_template(Later, Arguments)
    ).

%!  template_item(+First, +Arguments, -Left, -Goal)// is semidet.
%   @private
template_item('%', [Term|Left], Left, write(Term)) --> [w] ; [d] ; [t].
template_item('%', [Term|Left], Left, print(Term)) --> [p].
template_item('%', [Codes|Left], Left, format("~s", [Codes])) --> [s].
template_item('%', [Code|Left], Left, put(Code)) --> [n].
template_item('%', [Term, Times|Left], Left, write_times(Times, Term)) --> [r].
template_item('%', Left, Left, ttyflush) --> [f].
template_item('%', [Term|Left], Left, write(Padded)) -->
    template_number(Width),
    [Side],
    { memberchk(Side-Template, [l-"~w~t~*|", r-"~t~w~*|", c-"~t~w~t~*|"]),
      format(atom(Padded), Template, [Term, Width])
    }.
template_item(\, Left, Left, put(Character)) -->
    [Letter],
    { memberchk(Letter-Character, [n-'\n', l-'\n', r-'\r', t-'\t', '%'-'%', (\)-(\)]) }.
template_item(\, Left, Left, put(Code)) -->
    template_number(Code).

%!  write_times(+Times, @Term) is det.
%   @private
write_times(Times, Term) :-
    must_be(integer, Times),
    ( Times > 0 -> write(Term), Fewer is Times - 1, write_times(Fewer, Term) ; true ).

%!  template_number(-Number)// is semidet.
%   @private
template_number(Number) -->
    template_digits([First|Digits]),
    { number_chars(Number, [First|Digits]) }.

%!  template_digits(-Digits)// is det.
%   @private
template_digits(Digits) -->
    (   [Digit],
        { char_type(Digit, digit(_)) }
    ->  { Digits = [Digit|Later] },
        template_digits(Later)
    ;   { Digits = [] }
    ).

%!  flush is det.
%!  write_ln(@Term) is det.
%!  sformat(-String, +Template) is det.
%!  sformat(-String, +Template, +Arguments) is det.
%   Older names for flush_output/0, writeln/1 and format/3.
flush :-
    flush_output.

write_ln(Term) :-
    writeln(Term).

sformat(String, Template) :-
    format(string(String), Template, []).

sformat(String, Template, Arguments) :-
    format(string(String), Template, Arguments).

%!  copy_stream_data(+From, +To) is det.
%   Writes all the text that is left in the stream From to the stream To.
copy_stream_data(From, To) :-
    repeat,
    read_string(From, 4096, Piece),
    write(To, Piece),
    Piece == "",
    !.
