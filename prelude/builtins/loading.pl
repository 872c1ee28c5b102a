% Loading files and importing from them.

%!  consult(:Files) is det.
%   Loads a file, or each of a list of files; `[file]` is short for that. The ending `.pl` may be left out.
%   Loading a file again replaces what it gave. The file `user` is what is typed, up to the end of the input.
:- meta_predicate consult(:).

consult(Files) :-
    load_each(Files, always).

%!  ensure_loaded(:Files) is det.
%!  use_module(:Files) is det.
%!  autoload(:Files) is det.
%   Loads each file unless it has been loaded, and imports all that it exports. `library(Name)` is accepted
%   and, but for `clpq` and `clpr`, never needed, since the library loads on first use.
:- meta_predicate ensure_loaded(:), use_module(:), autoload(:).

ensure_loaded(Files) :-
    load_each(Files, once).

use_module(Files) :-
    load_each(Files, once).

autoload(Files) :-
    load_each(Files, once).

%!  load_files(:Files) is det.
%!  load_files(:Files, +Options) is det.
%   As consult/1. The options are `if(true, exists, changed or not_loaded)`, `imports(List)` as in use_module/2,
%   `reexport(Bool)`, `must_be_module(Bool)`, `encoding(Name)`, and `stream(Stream)` to load what is left in a stream
%   under the name File.
:- meta_predicate load_files(:), load_files(:, +).

load_files(Files) :-
    load_each(Files, always).

load_files(Qualified, Options) :-
    must_be(list, Options),
    \+ ( item(Option, Options), must_be(nonvar, Option), refused_load_option(Option, Options), refuse(Option) ),
    strip_module(Qualified, Module, Files),
    (   is_list(Files)
    ->  \+ ( item(File, Files), \+ load_files(Module:File, Options) )
    ;   memberchk(stream(Stream), Options)
    ->  read_string(Stream, _, Text),
        load_text(Module, Files, Text)
    ;   located(Files, File),
        ( memberchk(if(Condition), Options) -> true ; Condition = true ),
        must_be(oneof([true, exists, changed, not_loaded]), Condition),
        (   Condition == exists,
            \+ exists_source(File)
        ->  true
        ;   ( Condition == not_loaded ; Condition == changed, \+ has_changed(File) )
        ->  load_file(Module, File, once, Options)
        ;   load_file(Module, File, always, Options)
        )
    ).

%!  refused_load_option(+Option, +Options) is semidet.
%   True of an option that would change the result, and that Grevy does not have.
%   @private
refused_load_option(Option, Options) :-
    (   memberchk(Option, [module(_), sandboxed(true), expand(true), format(qlf)])
    ->  true
    ;   Option = dialect(Dialect)
    ->  Dialect \== swi
    ;   memberchk(stream(_), Options),
        memberchk(Option, [imports([]), imports([_|_]), imports(except(_)), reexport(true), must_be_module(true)])
    ).

%!  refuse(+Option) is erroneous.
%   @private
refuse(Option) :-
    throw(error(domain_error(load_files_option, Option), context(load_files/2, 'Grevy does not have this option'))).

%!  load_file(+Module, +File, +When, +Options) is det.
%   @private
load_file(Module, File, When, Options) :-
    ( memberchk(encoding(Encoding), Options) -> true ; Encoding = utf8 ),
    ( memberchk(imports(Imports), Options) -> true ; Imports = all ),
    ( Imports == all -> Extent = all ; Extent = some ),
    load_source(Module, File, When, Extent, Encoding),
    (   (   memberchk(must_be_module(true), Options)
        ;   ( Extent == some ; memberchk(reexport(true), Options) ),
            module_of_source(File, _)
        )
    ->  import_loaded(Module, File, Imports, Imported),
        ( memberchk(reexport(true), Options) -> export(Module:Imported) ; true )
    ;   true
    ).

%!  load_each(+Files, +When) is det.
%   @private
load_each(Qualified, When) :-
    strip_module(Qualified, Module, Files),
    (   is_list(Files)
    ->  \+ ( item(File, Files), \+ load_each(Module:File, When) )
    ;   located(Files, File),
        load_source(Module, File, When, all)
    ).

%!  located(+Name, -File) is det.
%   @private
located(Name, File) :-
    (   compound(Name),
        expand_file_search_path(Name, Path),
        exists_source(Path)
    ->  File = Path
    ;   File = Name
    ).

%!  use_module(:File, +Imports) is det.
%!  autoload(:File, +Imports) is det.
%   As use_module/1, but imports only the list of Imports, each `Name/Arity`, `Name/Arity as NewName` or
%   `op(Priority, Specifier, Name)`, which stands for all the exported operators that it unifies with.
%   `except(List)` imports all but those.
:- meta_predicate use_module(:, +), autoload(:, +).

use_module(File, Imports) :-
    import_from(File, Imports, _).

autoload(File, Imports) :-
    import_from(File, Imports, _).

%!  reexport(:Files) is det.
%!  reexport(:File, +Imports) is det.
%   As use_module/1,2, and exports what has been imported.
:- meta_predicate reexport(:), reexport(:, +).

reexport(Qualified) :-
    strip_module(Qualified, Module, Files),
    (   is_list(Files)
    ->  \+ ( item(File, Files), \+ reexport(Module:File) )
    ;   reexport(Qualified, except([]))
    ).

reexport(File, Imports) :-
    strip_module(File, Module, _),
    import_from(File, Imports, Imported),
    export(Module:Imported).

%!  import_from(+File, +Imports, -Imported) is det.
%   @private
import_from(Qualified, Imports, Imported) :-
    strip_module(Qualified, Module, Name),
    located(Name, File),
    load_source(Module, File, once, some),
    import_loaded(Module, File, Imports, Imported).

%!  import_loaded(+Module, +File, +Imports, -Imported) is det.
%   @private
import_loaded(Module, File, Imports, Imported) :-
    (   module_of_source(File, Source)
    ->  true
    ;   domain_error(module_file, File)
    ),
    ( Source == system -> operators_of(File, Operators) ; operators_of(Source, Operators) ),
    findall(Own,
            call_free(( chosen(Imports, Source, Operators, Item), import_item(Item, Source, Module, Own) )),
            Imported).

%!  chosen(+Imports, +Source, +Operators, -Item) is nondet.
%   @private
chosen(Imports, Source, Operators, Item) :-
    (   Imports == all
    ->  chosen(except([]), Source, Operators, Item)
    ;   subsumes_term(except(_), Imports)
    ->  Imports = except(Others),
        must_be(list, Others),
        module_exports(Source, Exports),
        (   item(Item, Exports),
            \+ ( item(Other, Others), indicator(Other, Item) )
        ;   item(Item, Operators),
            \+ item(Item, Others)
        ;   Item = (_ as _),
            item(Item, Others)
        )
    ;   must_be(list, Imports),
        item(Item, Imports),
        ( subsumes_term(op(_, _, _), Item), \+ ground(Item) -> item(Item, Operators) ; true )
    ).

%!  indicator(+Item, ?Indicator) is semidet.
%   @private
indicator(Name/Arity, Name/Arity).
indicator(Name//Visible, Name/Arity) :-
    Arity is Visible + 2.
indicator(Item as _, Indicator) :-
    indicator(Item, Indicator).

%!  import_item(+Item, +Source, +Module, -Own) is det.
%   A predicate that is renamed gets a clause that calls it.
%   @private
import_item(Item, Source, Module, Own) :-
    must_be(ground, Item),
    (   Item = op(Priority, Specifier, Names)
    ->  op(Priority, Specifier, Module:Names),
        Own = Item
    ;   Item = (Old as New),
        indicator(Old, Name/Arity)
    ->  length(Arguments, Arity),
        Head =.. [New|Arguments],
        Goal =.. [Name|Arguments],
        retractall(Module:Head),
        assertz(Module:(Head :- Source:Goal)),
        (   predicate_property(Source:Goal, meta_predicate(Modes))
        ->  Modes =.. [_|Kinds],
            NewModes =.. [New|Kinds],
            meta_predicate(Module:NewModes)
        ;   true
        ),
        Own = New/Arity
    ;   call_uncharged(@(import(Source:Item), Module)),
        Own = Item
    ).

%!  module_property(?Module, ?Property) is nondet.
%   The program's Module has this Property: `exports(Indicators)`, `exported_operators(Operators)` if it has any,
%   or `file(File)` if a file declares it.
module_property(Module, Property) :-
    current_module(Module),
    (   Property = exports(Indicators),
        module_exports(Module, Indicators)
    ;   Property = exported_operators([First|Others]),
        operators_of(Module, [First|Others])
    ;   Property = file(File),
        source_file(File),
        module_of_source(File, Module)
    ).

%!  make is det.
%   Loads again each file that has changed since it was loaded, and then warns of unknown predicates as `check/0` does.
make :-
    changed_sources(Files),
    load_each(Files, always),
    '$check_calls',
    '$plunit':test_after_make(Files).

%!  '$run_main' is det.
%   Runs the goal of `initialization(Goal, main)` and halts, if there is one.
%   @private
'$run_main' :-
    (   main_goal(Goal)
    ->  (   catch(user:Goal, Ball, ( show_exception(Ball), halt(2) ))
        ->  halt
        ;   print_message(error, format("the main goal failed: ~q", [Goal])),
            halt(1)
        )
    ;   true
    ).

%!  show_exception(@Ball) is det.
%   @private
show_exception(Ball) :-
    exception_text(Ball, Text),
    show_message(error, Ball, Text).

%!  dynamic(:Indicators, +Options) is det.
%   As `dynamic/1`, with the options `incremental(Bool)`, `discontiguous(Bool)` and `multifile(Bool)`.
:- meta_predicate dynamic(:, +).

dynamic(Qualified, Options) :-
    must_be(list, Options),
    strip_module(Qualified, Module, Indicators),
    findall(Name, call_free(( item(Option, Options), Option =.. [Name, true] )), Names),
    dynamic(Module:(Indicators as Names)).
