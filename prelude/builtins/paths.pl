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
expand_file_name(Pattern, Files) :-
    atom_string(Name, Pattern),
    (   has_wildcard(Name)
    ->  findall(File, call_free(file_that_fits(Name, File)), Files)
    ;   Files = [Name]
    ).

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
%   Stream writes to a new File that `tmp_file/2` has named. Encoding may be `binary`.
tmp_file_stream(Encoding, File, Stream) :-
    ( Encoding == binary -> Option = type(binary) ; Option = encoding(Encoding) ),
    tmp_file('', File),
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

%!  absolute_file_name(+File, -Absolute, +Options) is semidet.
%   As absolute_file_name/2. The options are `relative_to(Folder)`, `extensions(List)`, `file_type(prolog or
%   directory)`, `access(Mode)`, by which `read` and `exist` ask for a file that exists, and `file_errors(fail)`.
absolute_file_name(File, Absolute, Options) :-
    (   memberchk(relative_to(Near), Options)
    ->  ( exists_file(Near) -> file_directory_name(Near, Folder) ; Folder = Near )
    ;   prolog_load_context(directory, Folder)
    ->  true
    ;   Folder = '.'
    ),
    (   expand_file_search_path(File, Expanded),
        format(atom(Name), "~w", [Expanded]),
        directory_file_path(Folder, Name, Base),
        file_ending(Options, Ending),
        file_name_extension(Base, Ending, Path),
        file_suits(Options, Path)
    ->  absolute_file_name(Path, Absolute)
    ;   \+ memberchk(file_errors(fail), Options),
        existence_error(source_sink, File)
    ).

%!  file_ending(+Options, -Ending) is nondet.
%   @private
file_ending(Options, Ending) :-
    memberchk(extensions(Endings), Options),
    item(Ending, Endings).
file_ending(Options, pl) :-
    memberchk(file_type(prolog), Options).
file_ending(_, '').

%!  file_suits(+Options, +Path) is semidet.
%   @private
file_suits(Options, Path) :-
    (   memberchk(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   memberchk(access(Mode), Options),
        memberchk(Mode, [read, exist])
    ->  exists_file(Path)
    ;   true
    ).
