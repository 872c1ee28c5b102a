% Atoms, strings and characters.

error_of(Goal, Formal) :- catch(Goal, error(Formal, _), true).

?- atom_length('héllo', A), atom_length(123, B), string_length([], C).
%@ A = 5,
%@ B = 3,
%@ C = 0.
?- atom_concat(Front, Back, 'aé').
%@ Front = '',
%@ Back = aé ;
%@ Front = a,
%@ Back = é ;
%@ Front = aé,
%@ Back = ''.
?- atom_concat(1, 2, X), atom_concat(Y, 2, 12), string_concat(abc, Z, "abcd").
%@ X = '12',
%@ Y = '1',
%@ Z = "d".
?- text_concat([a], b, X), text_concat(a, "b", Y).
%@ X = [a, b],
%@ Y = "ab".
?- sub_atom(ab, B, L, A, Part).
%@ B = L, L = 0,
%@ A = 2,
%@ Part = '' ;
%@ B = 0,
%@ L = A, A = 1,
%@ Part = a ;
%@ B = A, A = 0,
%@ L = 2,
%@ Part = ab ;
%@ B = A, A = 1,
%@ L = 0,
%@ Part = '' ;
%@ B = L, L = 1,
%@ A = 0,
%@ Part = b ;
%@ B = 2,
%@ L = A, A = 0,
%@ Part = ''.
?- sub_atom('ééxéé', B, _, A, 'éé').
%@ B = 0,
%@ A = 3 ;
%@ B = 3,
%@ A = 0.
?- sub_atom(aaa, B, _, _, aa).
%@ B = 0 ;
%@ B = 1.
?- sub_atom('héllö', B, 2, _, Part).
%@ B = 0,
%@ Part = hé ;
%@ B = 1,
%@ Part = él ;
%@ B = 2,
%@ Part = ll ;
%@ B = 3,
%@ Part = lö.
?- sub_atom('héllö', _, L, 3, Part).
%@ L = 2,
%@ Part = hé ;
%@ L = 1,
%@ Part = é ;
%@ L = 0,
%@ Part = ''.
?- sub_string("héllö", B, 2, 0, Part).
%@ B = 3,
%@ Part = "lö".
?- sub_atom(abc, 2, 2, _, _).
%@ false.
?- atom_chars(X, ['1', '2']), atom_codes(abc, Codes), char_code(C, 233).
%@ X = '12',
%@ Codes = [97, 98, 99],
%@ C = é.
?- number_codes(X, " 0x1f"), atom_number('-1.5', Y), name(Z, `12`), number_string(N, "7").
%@ X = 31,
%@ Y = -1.5,
%@ Z = 12,
%@ N = 7.
?- atom_number(abc, _).
%@ false.
?- upcase_atom('héß', Upper), string_lower("ÀB", Lower), string_code(2, "héé", Code).
%@ Upper = 'HÉß',
%@ Lower = "àb",
%@ Code = 233.
?- atomic_list_concat([a, 1, "s", 2.0], Atom), atomic_list_concat(Parts, ',', 'a,1,,').
%@ Atom = 'a1s2.0',
%@ Parts = [a, '1', '', ''].
?- atomics_to_string([a, 1], -, String), string_lines("a\nb\n", Lines).
%@ String = "a-1",
%@ Lines = ["a", "b"].
?- split_string("a, b,,c ", ",", " ", Fields).
%@ Fields = ["a", "b", "", "c"].
?- split_string("//a//b//", "/", "/", Fields).
%@ Fields = ["a", "b"].
?- split_string("  a b  ", "", " ", Fields).
%@ Fields = ["a b"].
?- char_type(X, digit(5)), char_type(Y, upper(a)), code_type(0'f, xdigit(W)), char_type('A', to_upper(L)).
%@ X = '5',
%@ Y = 'A',
%@ W = 15,
%@ L = a.
?- findall(D, char_type(D, digit(_)), Digits).
%@ Digits = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'].
?- char_type('_', alpha).
%@ false.

?- error_of(atom_length(_, _), A), error_of(atom_length(f(x), _), B), error_of(atom_chars(_, [a, bc]), C).
%@ A = instantiation_error,
%@ B = type_error(text, f(x)),
%@ C = type_error(character, bc).
?- error_of(number_codes(_, `12 `), A), error_of(sub_atom(abc, -1, _, _, _), B).
%@ A = syntax_error(illegal_number),
%@ B = domain_error(not_less_than_zero, -1).
?- error_of(atomic_list_concat(_, '', abc), A), error_of(char_type(a, tall), B).
%@ A = domain_error(non_empty_atom, ''),
%@ B = type_error(char_type, tall).

% In the standard order every string comes before every atom.
?- msort([b, "z", f(x), a, 1, "c"], Sorted).
%@ Sorted = [1, "c", "z", a, b, f(x)].

?- with_output_to(string(Text), ( current_output(_Out), print_message_lines(_Out, '> ', ['a~w'-[b], nl, c, nl]) )).
%@ Text = "> ab\n> c\n".

?- error_of(functor(_, f, -1), A), error_of(setarg(-1, f(a), b), B).
%@ A = B, B = domain_error(not_less_than_zero, -1).

?- X is [1, 2].
%@ error: (is)/2: type error: expected one character, found `[1,2]` (a list or a string is no number)

?- md5_hash(abc, Hash, []).
%@ Hash = '900150983cd24fb0d6963f7d28e17f72'.

?- variant_sha1(f(X, Y, X), _Hash), variant_sha1(f(Y, X, Y), _Hash), \+ variant_sha1(f(X, X, Y), _Hash).
%@ true.

?- tokenize_atom('Hello, 3.5 or -4 apples!', Tokens).
%@ Tokens = ['Hello', ',', 3.5, or, -4, apples, !].

?- wildcard_match("a*[b-d]?.{pl,txt}", 'azzcq.txt'), \+ wildcard_match("a?", a), \+ wildcard_match("[a-c]", d).
%@ true.

?- phrase(csv(Rows), `a,1,"x,""y"""\r\nb,,2.5\n`).
%@ Rows = [row(a, 1, 'x,"y"'), row(b, '', 2.5)].

?- phrase(csv(_), `a,b\nc`).
%@ error: domain error: expected a row_arity(2), found `1` (line 2: this row differs in length; check the option `separator`, or give `match_arity(false)`)

?- phrase(csv(Rows, [separator(0';), functor(r), strip(true), convert(false), skip_header(#)]), `#note\na; 1`).
%@ Rows = [r(a, '1')].

?- phrase(csv([row(a, 'x,y', "q\"")]), _Codes), atom_codes(Text, _Codes).
%@ Text = 'a,"x,y","q"""\r\n'.

?- phrase((string_without([b], Before), remainder(_)), [a, b, c]).
%@ Before = [a].

?- open_string("abc", _S), peek_string(_S, 2, Peeked), get_char(_S, First), peek_string(_S, 9, Rest), close(_S).
%@ Peeked = "ab",
%@ First = a,
%@ Rest = "bc".

?- setenv(colour, red), getenv(colour, Value), unsetenv(colour), \+ getenv(colour, _).
%@ Value = red.

% Unlike string_code/3, which fails there, get_string_code/3 refuses an index outside the text.

?- get_string_code(3, "héé", Code).
%@ Code = 233.
?- findall(_E, ( member(_I, [0, 4, -1]), catch(get_string_code(_I, "héé", _), error(_E, _), true) ), Errors).
%@ Errors = [domain_error(range(1, 3), 0), domain_error(range(1, 3), 4), domain_error(range(1, 3), -1)].
