% Reading characters, lines and terms, and the properties of streams.

error_of(Goal, Error) :-
    catch(Goal, error(Error, _), true).

?- open_string("aé", _S), peek_char(_S, A), get_char(_S, B), get_code(_S, C), get_char(_S, D), peek_code(_S, E).
%@ A = B, B = a,
%@ C = 233,
%@ D = end_of_file,
%@ E = -1.

?- open_string("one\r\n\nlast", _S), read_line_to_string(_S, A), read_line_to_codes(_S, B),
   read_line_to_string(_S, C), read_line_to_string(_S, D).
%@ A = "one",
%@ B = [],
%@ C = "last",
%@ D = end_of_file.

?- open_string("  a b , c", _S), read_string(_S, ",", " ", Separator, Field), read_string(_S, Length, Rest).
%@ Separator = 44,
%@ Field = "a b",
%@ Length = 2,
%@ Rest = " c".

?- open_string("  x y!z", _S), get(_S, A), skip(_S, !), get0(_S, B), at_end_of_stream(_S).
%@ A = 120,
%@ B = 122.

?- open_string("f(X, Y, _, X). g.", _S), read_term(_S, T, [variable_names(N), singletons(One), variables(Vs)]),
   read(_S, Next), read(_S, End).
%@ T = f(_A, _B, _C, _A),
%@ N = ['X'=_A, 'Y'=_B],
%@ One = ['Y'=_B],
%@ Vs = [_A, _B, _C],
%@ Next = g,
%@ End = end_of_file.

?- open_string("bad bad. good.", _S), error_of(read(_S, _), E), read(_S, T).
%@ E = syntax_error(operator_expected),
%@ T = good.

?- open_string("a. b.", _S), read(_S, _), stream_property(_S, position(_P)), read(_S, First),
   set_stream_position(_S, _P), read(_S, Again).
%@ First = Again, Again = b.

?- open_string("", _S), set_stream(_S, eof_action(error)), set_stream(_S, alias(empty)), get_char(empty, C),
   stream_property(_S, end_of_stream(Where)), error_of(get_char(empty, _), E), close(empty),
   error_of(get_char(empty, _), Closed).
%@ C = end_of_file,
%@ Where = past,
%@ E = permission_error(input, past_end_of_stream, empty),
%@ Closed = existence_error(stream, empty).

?- open_string("inner.", _S), see(_S), read(T), seen, seeing(Now).
%@ T = inner,
%@ Now = user.

?- error_of(get_char(_, _), A), error_of(get_char(user_output, _), B), error_of(get_char(1), C),
   error_of(get_code(-2), D), error_of(get_byte(user_input, _), E), error_of(nl(1), F).
%@ A = instantiation_error,
%@ B = permission_error(input, stream, user_output),
%@ C = type_error(in_character, 1),
%@ D = representation_error(in_character_code),
%@ E = permission_error(input, text_stream, user_input),
%@ F = domain_error(stream_or_alias, 1).

?- error_of(close(user_input, [odd]), A), error_of(stream_property(_, odd), B), error_of(open(f, odd, _), C),
   error_of(open(f, read, s(1)), D), error_of(open(1, read, _), E).
%@ A = domain_error(close_option, odd),
%@ B = domain_error(stream_property, odd),
%@ C = domain_error(io_mode, odd),
%@ D = uninstantiation_error(s(1)),
%@ E = domain_error(source_sink, 1).

?- stream_property(_S, alias(user_error)), stream_property(_S, output), \+ current_output(_S).
%@ true.

?- term_to_atom(T, 'p(X, "s", X)'), term_to_atom(f('A', 1 + 2), A), term_string(U, "[1|T]"), term_string('a b', S).
%@ T = p(_A, "s", _A),
%@ A = 'f(\'A\',1+2)',
%@ U = [1|_],
%@ S = "'a b'".

?- atom_to_term('p(X, Y, X)', T, Bindings), read_term_from_atom('"a"', Codes, [double_quotes(codes)]).
%@ T = p(_A, _B, _A),
%@ Bindings = ['X'=_A, 'Y'=_B],
%@ Codes = [97].

?- error_of(term_to_atom(_, 'f('), syntax_error(_)).
%@ true.

?- writef("%w and %5r|%5l|%5c|\\n", [a, b, c, d]), ansi_format([bold], "plain ~w~n", [here]).
%@ a and     b|c    |  d  |
%@ plain here
%@ true.

% Flags.

?- current_prolog_flag(bounded, B), current_prolog_flag(double_quotes, Q), \+ current_prolog_flag(odd, _).
%@ B = false,
%@ Q = string.

?- set_prolog_flag(double_quotes, chars).
%@ true.

?- X = "ab", set_prolog_flag(double_quotes, string).
%@ X = [a, b].

?- create_prolog_flag(mine, f(1), []), create_prolog_flag(mine, 2, [keep(true)]), current_prolog_flag(mine, V).
%@ V = f(1).

?- error_of(set_prolog_flag(bounded, true), A), error_of(set_prolog_flag(unknown, maybe), B).
%@ A = permission_error(modify, flag, bounded),
%@ B = domain_error(flag_value, unknown+maybe).

?- set_prolog_flag(unknown, fail), \+ nowhere, set_prolog_flag(unknown, error).
%@ true.

?- char_conversion(&, ','), current_char_conversion(&, C), term_to_atom(Off, 'f(&)'),
   set_prolog_flag(char_conversion, true), term_to_atom(On, 'f(a & \'&\')'), char_conversion(&, &).
%@ C = (','),
%@ Off = f(&),
%@ On = f(a, &).

% Older names.

?- open_string("It costs 3.5, or 4.", _S), see(_S), readln(Words), seen.
%@ Words = ['It', costs, 3.5, ',', or, 4, '.'].

?- open_string("copied\n", _S), copy_stream_data(_S, user_output), write_ln(done), writef("%t\n", [t]), flush.
%@ copied
%@ done
%@ t
%@ true.

?- sformat(S, "~w", [a]), prompt(Old, '> '), prompt(New, Old), call_dcg([a], [a|end], Rest).
%@ S = "a",
%@ Old = '|: ',
%@ New = '> ',
%@ Rest = end.

?- atom_char(a, Code), notrace, nodebug.
%@ Code = 97.

% Names have a greatest length.
long_name(Name) :-
    format(atom(Name), '~*c', [65537, 0'a]).

?- long_name(_N), error_of(file_base_name(_N, _), A), error_of(open(_N, read, _), B).
%@ A = B, B = representation_error(max_path_length).

?- _Path = _Path/a, error_of(exists_file(_Path), A).
%@ A = representation_error(max_path_length).

?- long_name(_N), error_of(set_prolog_flag(_N, true), A), error_of(setenv(_N, a), B),
   \+ current_prolog_flag(_N, _).
%@ A = B, B = representation_error(max_name_length).
