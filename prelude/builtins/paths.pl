% Finding files: by a pattern, by an alias, or near the file that is being loaded.

%!  wildcard_match(+Pattern, +Text) is semidet.
%   Text fits Pattern, in which `*` is any run of characters, `?` any one, `[a-z_]` one of a set, and `{a,b}` one of
%   several patterns. A backslash takes the meaning from the character after it.
wildcard_match(Pattern, Text) :-
    string_chars(Pattern, Marks),
    string_chars(Text, Characters),
    fits(Marks, Characters),
    !.

%!  fits(+Pattern, +Characters) is nondet.
%   @private
fits([], []).
fits([Mark|Marks], Characters) :-
    (   Mark == (*)
    ->  ( fits(Marks, Characters) ; Characters = [_|Later], fits([*|Marks], Later) )
    ;   Mark == '{'
    ->  alternative(Marks, Chosen),
        fits(Chosen, Characters)
    ;   Characters = [Character|Later],
        fits_one(Mark, Character, Marks, Rest),
        fits(Rest, Later)
    ).

%!  fits_one(+Mark, +Character)// is nondet.
%   @private
fits_one(?, _) --> !.
fits_one('[', Character) --> !, in_set(Character), past(']').
fits_one(\, Character) --> !, [Character].
fits_one(Character, Character) --> [].

%!  in_set(+Character)// is nondet.
%   @private
in_set(Character) -->
    [Low],
    { Low \== ']' },
    ( [-, High], { High \== ']' } -> [] ; { High = Low } ),
    ( { Low @=< Character, Character @=< High } -> [] ; in_set(Character) ).

%!  past(+Closing)// is semidet.
%   @private
past(Closing) --> [Mark], ( { Mark == Closing } -> [] ; past(Closing) ).

%!  alternative(+Pattern, -Chosen) is nondet.
%   Pattern follows a brace. Chosen is one of the alternatives, and then what follows the closing brace.
%   @private
alternative(Marks, Chosen) :-
    first_alternative(Marks, Own, Tail, Ending, Later),
    (   Ending == '}'
    ->  Chosen = Own,
        Tail = Later
    ;   Chosen = Own,
        past('}', Later, Tail)
    ;   alternative(Later, Chosen)
    ).

%!  first_alternative(+Pattern, -Own, ?Tail, -Ending, -Later) is semidet.
%   @private
first_alternative([Mark|Marks], Own, Tail, Ending, Later) :-
    (   memberchk(Mark, [',', '}'])
    ->  Own = Tail,
        Ending = Mark,
        Later = Marks
    ;   Own = [Mark|More],
        first_alternative(Marks, More, Tail, Ending, Later)
    ).

%!  expand_file_name(+Pattern, -Files) is det.
%   Files are those that exist and fit Pattern as in `wildcard_match/2`, in order. A plain name stands for itself.
%   `$NAME` is an environment variable's value, and `~` at the start is `$HOME`.
expand_file_name(Pattern, Files) :-
    string_chars(Pattern, Given),
    (   ( Given = [~], Rest = [] ; Given = [~|Rest], Rest = [/|_] )
    ->  Marks = [$, 'H', 'O', 'M', 'E'|Rest]
    ;   Marks = Given
    ),
    with_variables(Parts, Marks, []),
    atomic_list_concat(Parts, Name),
    (   has_wildcard(Name)
    ->  findall(File, call_free(file_that_fits(Name, File)), Files)
    ;   Files = [Name]
    ).

%!  with_variables(-Parts)// is det.
%   @private
with_variables([Value|Parts]) -->
    [$], variable_name([First|Later]),
    !,
    { atom_chars(Name, [First|Later]),
      ( getenv(Name, Value) -> true ; existence_error(variable, Name) )
    },
    with_variables(Parts).
with_variables([Mark|Parts]) --> [Mark], !, with_variables(Parts).
with_variables([]) --> [].

%!  variable_name(-Characters)// is det.
%   @private
variable_name([Mark|Marks]) --> [Mark], { char_type(Mark, csym) }, !, variable_name(Marks).
variable_name([]) --> [].

%!  has_wildcard(+Name) is semidet.
%   @private
has_wildcard(Name) :-
    \+ split_string(Name, "*?[{", "", [_]).

%!  file_that_fits(+Pattern, -File) is nondet.
%   @private
file_that_fits(Pattern, File) :-
    file_directory_name(Pattern, Folders),
    file_base_name(Pattern, Last),
    ( has_wildcard(Folders) -> file_that_fits(Folders, Folder) ; Folder = Folders ),
    exists_directory(Folder),
    directory_files(Folder, Names),
    item(Name, Names),
    ( sub_atom(Name, 0, _, _, '.') -> sub_atom(Last, 0, _, _, '.') ; true ),
    wildcard_match(Last, Name),
    directory_file_path(Folder, Name, File).

%!  is_absolute_file_name(@File) is semidet.
%   True when File is a name that starts at the root.
is_absolute_file_name(File) :-
    atomic(File),
    sub_atom(File, 0, _, _, /).

%!  prolog_to_os_filename(?Name, ?Native) is det.
%   The two names are the same.
prolog_to_os_filename(Name, Native) :-
    ( var(Name) -> atom_string(Name, Native) ; atom_string(Native, Name) ).

%!  tmp_file_stream(+Encoding, -File, -Stream) is det.
%   Stream writes to a new File that `tmp_file/2` has named. Encoding may be
%   `binary`. It may also be called as `tmp_file_stream(File, Stream, Options)`, with `encoding(E)` and `extension(E)`.
tmp_file_stream(First, Second, Third) :-
    (   is_list(Third)
    ->  [File, Stream, Options] = [First, Second, Third]
    ;   [Options, File, Stream] = [[encoding(First)], Second, Third]
    ),
    given_option(encoding, Options, Encoding, text),
    given_option(extension, Options, Extension, ''),
    ( Encoding == binary -> Option = type(binary) ; Option = encoding(Encoding) ),
    tmp_file('', Base),
    file_name_extension(Base, Extension, File),
    open(File, write, Stream, [Option]).

%!  expand_file_search_path(+Name, -Path) is nondet.
%   Path is what `Alias(Name)` stands for by the program's `file_search_path(Alias, Folder)`, where Folder may have
%   an alias too. Any other Name stands for itself.
expand_file_search_path(Name, Path) :-
    (   compound(Name),
        Name =.. [Alias, Inner]
    ->  program_defines(user, file_search_path, 2),
        user:file_search_path(Alias, Given),
        expand_file_search_path(Given, Folder),
        format(atom(Path), "~w/~w", [Folder, Inner])
    ;   Path = Name
    ).

%!  absolute_file_name(+File, -Absolute, +Options) is nondet.
%   As absolute_file_name/2, for the first name that suits Options, or each with `solutions(all)`. The others are
%   `relative_to(Folder)`, `extensions(List)`, `file_type(txt, prolog, source, executable, regular or directory)`,
%   `access(Mode)` with a mode of `access_file/2` or a list of them, `expand(true)` for `expand_file_name/2`, and
%   `file_errors(fail)`. During a load, a name is first looked for beside the file that is being loaded.
absolute_file_name(File, Absolute, Options) :-
    var(Options),
    is_list(Absolute),
    !,
    absolute_file_name(File, Options, Absolute).
absolute_file_name(File, Absolute, Options) :-
    must_be(ground, File),
    choice(solutions, [first, all], Options, Solutions),
    choice(file_errors, [error, fail], Options, Errors),
    (   Solutions == all
    ->  findall(Path, call_free(suitable_name(File, Options, Path)), Paths),
        new_item(Absolute, Paths, [])
    ;   suitable_name(File, Options, Path)
    ->  Absolute = Path
    ;   Errors == error,
        existence_error(source_sink, File)
    ).

%!  new_item(?Item, +Items, +Seen) is nondet.
%   Item is each of Items that has not come before.
%   @private
new_item(Item, [First|Later], Seen) :-
    (   memberchk(First, Seen)
    ->  new_item(Item, Later, Seen)
    ;   ( Item = First ; new_item(Item, Later, [First|Seen]) )
    ).

%!  choice(+Name, +Values, +Options, -Value) is det.
%   Value is one of Values, and the first if the option is not given.
%   @private
choice(Name, [Default|Others], Options, Value) :-
    given_option(Name, Options, Value, Default),
    must_be(atom, Value),
    ( memberchk(Value, [Default|Others]) -> true ; domain_error(Name, Value) ).

%!  suitable_name(+File, +Options, -Absolute) is nondet.
%   @private
suitable_name(File, Options, Absolute) :-
    choice(file_type, [txt, prolog, source, qlf, executable, regular, directory], Options, Type),
    choice(expand, [false, true], Options, Expands),
    given_option(access, Options, Access, none),
    ( is_list(Access) -> Modes = Access ; Modes = [Access] ),
    file_endings(Type, Options, Endings),
    base_folder(Options, Folder),
    expand_file_search_path(File, Found),
    ( is_list(Found) -> text_to_string(Found, Written) ; format(string(Written), "~w", [Found]) ),
    ( Expands == true -> expanded_name(Folder, Written, Base) ; directory_file_path(Folder, Written, Base) ),
    item(Ending, Endings),
    file_name_extension(Base, Ending, Path),
    (   Type == directory
    ->  exists_directory(Path)
    ;   ( Type == regular ; Modes \== [none] )
    ->  \+ exists_directory(Path)
    ;   true
    ),
    \+ ( item(Mode, Modes), \+ access_file(Path, Mode) ),
    absolute_file_name(Path, Absolute).

%!  expanded_name(+Folder, +Pattern, -Name) is nondet.
%   @private
expanded_name(Folder, Pattern, Name) :-
    (   ( string_concat("~", _, Pattern) ; string_concat("$", _, Pattern) )
    ->  Whole = Pattern
    ;   directory_file_path(Folder, Pattern, Whole)
    ),
    expand_file_name(Whole, Names),
    item(Name, Names).

%!  base_folder(+Options, -Folder) is multi.
%   @private
base_folder(Options, Folder) :-
    (   given_option(relative_to, Options, Near)
    ->  ( exists_file(Near) -> file_directory_name(Near, Folder) ; Folder = Near )
    ;   ( prolog_load_context(directory, Folder) ; Folder = '.' )
    ).

%!  file_endings(+Type, +Options, -Endings) is det.
%   @private
file_endings(Type, Options, Endings) :-
    (   given_option(extensions, Options, Given),
        Given \== []
    ->  must_be(list, Given),
        Endings = Given
    ;   memberchk(Type-Own, [prolog-[pl, prolog, ''], source-[pl, prolog, ''], qlf-[qlf, ''], executable-[so, '']])
    ->  Endings = Own
    ;   Endings = ['']
    ).
