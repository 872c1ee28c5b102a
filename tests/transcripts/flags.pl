% Flags, options and declarations: each that would change a result works, or is refused by name.

with(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

?- with(character_escapes, false, (term_to_atom(Path, '\'C:\\new\\\''), writeq(Path), nl)), atom_length(Path, Length).
%@ 'C:\new\'
%@ Path = 'C:\\new\\',
%@ Length = 7.

?- open_string("'a\\'. 0'\\. b.", _In), with(character_escapes, false, (read(_In, A), read(_In, B), read(_In, C))).
%@ A = 'a\\',
%@ B = 92,
%@ C = b.

?- with(var_prefix, true, term_to_atom(Term, 'f(Abc, _x, _x)')).
%@ Term = f('Abc', _A, _A).

?- with(allow_variable_name_as_functor, true, term_to_atom(Term, 'Foo(Bar, Bar)')).
%@ Term = 'Foo'(_A, _A).

?- with(float_format, '~3f', (write(1.0), format(" ~w ~q ", [2.5, 1.0e10]), print(0.1), nl)).
%@ 1.000 2.500 10000000000.000 0.100
%@ true.

?- write_term([1.0, 1.0e20, 0.123456], [float_format('%.3g'), nl(true)]).
%@ [1.0,1.0e+20,0.123]
%@ true.

?- set_prolog_flag(float_format, '~a').
%@ error: set_prolog_flag/2: domain error: expected a flag value, found `float_format+'~a'`

?- with(print_write_options, [max_depth(3)], (print([1, 2, 3, 4]), format(" ~p~n", [['A', 2, 3, 4]]))).
%@ [1,2|...] [A,2|...]
%@ true.

?- portray_text(true), print(f(`abc`, `ab`)), write(`abc`), nl, portray_text(false).
%@ f(`abc`,[97,98])[97,98,99]
%@ true.

?- set_prolog_flag(prefer_rationals, false), set_prolog_flag(gc, false), set_prolog_flag(verbose, silent).
%@ true.

?- set_prolog_flag(protect_static_code, true).
%@ error: set_prolog_flag/2: no permission to modify flag protect_static_code (Grevy has only the value false)

?- set_prolog_flag(rational_syntax, natural).
%@ error: set_prolog_flag/2: no permission to modify flag rational_syntax (Grevy has only the value compatibility)

?- set_prolog_flag(max_table_answer_size, 10).
%@ error: set_prolog_flag/2: no permission to modify flag max_table_answer_size (Grevy does not have this flag)

?- create_prolog_flag(level, 1, [type(integer)]), set_prolog_flag(level, high).
%@ error: set_prolog_flag/2: type error: expected an integer, found `high`

?- create_prolog_flag(switch, on, [type(boolean)]), create_prolog_flag(switch, off, [keep(true)]), current_prolog_flag(switch, Value).
%@ Value = true.

?- create_prolog_flag(side, left, [type(oneof([left, right]))]), set_prolog_flag(side, up).
%@ error: set_prolog_flag/2: domain error: expected a flag value, found `up`

?- create_prolog_flag(sealed, 1, [access(read_only)]), set_prolog_flag(sealed, 2).
%@ error: set_prolog_flag/2: no permission to modify flag sealed

% Reading

?- term_string(_, "foo(X, [a,b|T], \"s\", {x}, (a+b), - 1, [])", [subterm_positions(_Layout)]), print(_Layout), nl.
%@ term_position(0,41,0,3,[4-5,list_position(7,14,[8-9,10-11],12-13),string_position(16,19),brace_term_position(21,24,22-23),parentheses_term_position(26,31,term_position(27,30,28,29,[27-28,29-30])),term_position(33,36,33,34,[35-36]),38-40])
%@ true.

?- term_string(_, "(é)-[[1], (b)]", [subterm_positions(_Layout)]), print(_Layout), nl.
%@ term_position(0,14,3,4,[parentheses_term_position(0,3,1-2),list_position(4,14,[list_position(5,8,[6-7],none),parentheses_term_position(10,13,11-12)],none)])
%@ true.

?- open_string("a.\n% one\n% two\n  b(/* three */ c). ", _In), read(_In, _),
   read_term(_In, Term, [term_position(Start), subterm_positions(Layout), comments(Comments)]).
%@ Term = b(c),
%@ Start = '$stream_position'(17, 4, 2, 17),
%@ Layout = term_position(17, 33, 17, 18, [31-32]),
%@ Comments = ['$stream_position'(3, 2, 0, 3)-"% one\n% two", '$stream_position'(19, 4, 4, 19)-"/* three */"].

?- open_string("f( . g. ", _In), read_term(_In, Term, [syntax_errors(dec10)]).
%@ Term = g.

?- term_string(Term, "@(X, [X = f(X)])", [cycles(true)]).
%@ Term = f(Term).

?- term_string(Term, "f(Abc, 'a\\n')", [var_prefix(true), character_escapes(false)]).
%@ Term = f('Abc', 'a\\n').

% Writing

?- write_term(['a\x1\b', "s"], [quoted(true), character_escapes_unicode(true), back_quotes(string), nl(true)]).
%@ ['a\u0001b',`s`]
%@ true.

?- write_term('it''s\\', [quoted(true), character_escapes(false), nl(true)]).
%@ 'it''s\'
%@ true.

?- write_term(f(_), [partial(true)]).
%@ error: write_term/2: domain error: expected a write option, found `partial(true)` (Grevy does not have this option)

?- write_term(plain, [attributes(write), nl(true)]), freeze(X, true), write_term(X, [attributes(write)]).
%@ plain
%@ error: write_term/2: domain error: expected a write option, found `attributes(write)` (Grevy does not write attributes; copy_term/3 gives them as goals)

?- portray_clause(user_output, (a :- b + 'C'), [indent(4), ignore_ops(true), quoted(false)]).
%@     a :-
%@         +(b, C).
%@ true.

named(First, Second) :- First == Second.

?- listing(named/2, [variable_names(generated)]).
%@ named(A, B) :-
%@     A==B.
%@
%@ true.

?- listing(named/2, [source(true)]).
%@ error: listing/2: domain error: expected a listing option, found `source(true)` (Grevy does not have this option)

portray(secret(_)) :- write(hidden).

?- term_string(f(secret(1)), Text, [portray(true)]), format("~W~n", [secret(2), [portray(true)]]).
%@ hidden
%@ Text = "f(hidden)".

% Declarations

?- assertz(frozen_fact(1)), compile_predicates([frozen_fact/1]), frozen_fact(1), assertz(frozen_fact(2)).
%@ error: assertz/1: no permission to modify static procedure frozen_fact/1

?- expects_dialect(swi), set_module(class(library)), redefine_system_predicate(succ(_, _)), expects_dialect(sicstus).
%@ error: expects_dialect/1: domain error: expected a dialect, found `sicstus` (Grevy has only the dialect swi)

?- set_module(base(system)).
%@ error: set_module/1: domain error: expected a module property, found `base(system)` (Grevy does not have this option)

?- redefine_system_predicate(atom(_)).
%@ error: redefine_system_predicate/1: no permission to modify static procedure atom/1

% A builtin is current if it is asked for by name. A library's predicate is not, unless the library is named.

?- current_predicate(succ/2), current_predicate(Name, succ(_, _)), findall(N, current_predicate(format/N), Arities).
%@ Name = succ,
%@ Arities = [1, 2, 3].

?- current_predicate(lists:append/3), \+ current_predicate(append/3), \+ current_predicate(tree/1).
%@ true.

?- current_predicate(Name/2), Name == succ.
%@ false.

?- with(iso, true, current_predicate(succ/2)).
%@ false.
