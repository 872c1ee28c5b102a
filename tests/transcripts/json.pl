% library(json).

:- use_module(library(json)).
:- use_module(library(http/json)).

% Text stays text.

?- atom_json_term('{"id": "007", "1": "1.5", "on": "true", "none": "[]", "tags": [], "more": {}}', Term, []).
%@ Term = json([id='007', '1'='1.5', on=true, none="[]", tags=[], more=json([])]).
?- atom_json_term("[null, true, false, -0, -0.0, 1E+2, 25e-1, 123456789012345678901234567890]", Term, []).
%@ Term = [@(null), @(true), @(false), 0, -0.0, 100.0, 2.5, 123456789012345678901234567890].
?- atom_json_term('"\\u00e9\\ud83d\\ude00\\n\\/\\\\"', Text, []).
%@ Text = 'é😀\n/\\'.
?- atom_json_term('[null, true, false, {"k": "v"},]', Term, [null(nil), true(yes), false(no), string(string)]).
%@ Term = [nil, yes, no, json([k="v"])].
?- atom_json_term('"ab"', Codes, [string(codes)]), atom_json_term('"ab"', Chars, [string(chars), string(atom)]).
%@ Codes = [97, 98],
%@ Chars = [a, b].

% A stream gives one value at a time, and nothing after it is read.

?- open_string("{\"a\": \"}\\\"\"}\n[1]\n12 \"x\"true, rest", _In), length(Values, 5), maplist(json_read(_In), Values),
   read_string(_In, _, Rest), json_read(_In, End, [end_of_file(@(eof))]).
%@ Values = [json([a='}"']), [1], 12, x, @(true)],
%@ Rest = ", rest",
%@ End = @(eof).
?- open_string(" ", _In), json_read(_In, _).
%@ error: json_read/2: syntax error in JSON (line 1, column 2: expected a value)

% Errors say where.

?- forall(member(_Text, ['[1 2]', '{a: 1}', '{"a": 1\n "b": 2}', '[1, 2', '[\n"open]', '[01]', '1.', '1e999', '[NaN]', '[,]',
                         '"C:\\data"', '"\\ud83d"', '[1] 2', '// note\n1', '[\u201ca\u201d]']),
          catch(atom_json_term(_Text, _, []), error(_Error, context(_, _Message)), format("~q: ~w~n", [_Error, _Message]))).
%@ syntax_error(json(illegal_array)): line 1, column 4: expected `,` or `]`, found `2`
%@ syntax_error(json(illegal_json)): line 1, column 2: expected a key in double quotes, found `a`
%@ syntax_error(json(illegal_object)): line 2, column 2: expected `,` or `}`, found `"`
%@ syntax_error(json(unexpected_end_of_file)): line 1, column 6: expected `,` or `]`
%@ syntax_error(json(eof_in_string)): line 2, column 1: this string is never closed
%@ syntax_error(illegal_number): line 1, column 2: expected a number such as 0, -12 or 1.5e3, found `01`
%@ syntax_error(illegal_number): line 1, column 1: expected a number such as 0, -12 or 1.5e3, found `1.`
%@ syntax_error(illegal_number): line 1, column 1: this number is too large
%@ syntax_error(json(illegal_json)): line 1, column 2: expected a value, found `NaN`
%@ syntax_error(json(illegal_json)): line 1, column 2: expected a value, found `,`
%@ syntax_error(json(illegal_string_escape)): line 1, column 4: JSON has no such escape; write a backslash as `\\`
%@ syntax_error(json(illegal_string_escape)): line 1, column 2: this is half of a surrogate pair
%@ syntax_error(json(illegal_json)): line 1, column 5: expected the end of the text, found `2`
%@ syntax_error(json(illegal_json)): line 1, column 1: expected a value; JSON has no comments
%@ syntax_error(json(illegal_json)): line 1, column 2: expected a value, found `\u{201c}`
%@ true.
?- json_read(user_output, _).
%@ error: json_read/2: no permission to input stream user_output
?- atom_json_term('1', _, [string(text)]).
%@ error: atom_json_term/3: domain error: expected a json option, found `string(text)`
?- atom_json_term('1', _, [json_object(dict)]).
%@ error: atom_json_term/3: domain error: expected a json option, found `json_object(dict)` (Grevy has no dicts)
?- atom_json_dict('{}', _, []).
%@ error: unknown procedure atom_json_dict/3 (out of scope: Grevy does without dicts)

% Writing.

?- atom_json_term(Text, json([a=1, b-[1.5, 1r4], c(@(null)), "d"=true, e= #(f(x)), f='</\t"\x1\', g=[], h=json([])]), [width(0)]).
%@ Text = '{"a":1, "b": [1.5, 0.25 ], "c":null, "d":"true", "e":"f(x)", "f":"<\\/\\t\\"\\u0001", "g": [], "h": {}}'.
?- json_write(current_output, json([name=ann, pets=[json([kind=cat, age=3]), json([kind=dog, age=12])]]), [width(40)]), nl.
%@ {
%@   "name":"ann",
%@   "pets": [
%@     {"kind":"cat", "age":3},
%@     {"kind":"dog", "age":12}
%@   ]
%@ }
%@ true.
?- atom_json_term(Text, [[[1]]], [width(1), step(4), indent(2), as(string)]).
%@ Text = "[\n      [\n\t  [\n\t      1\n\t  ]\n      ]\n  ]".
?- atom_json_term(Text, [nil, f('A')], [null(nil), serialize_unknown(true), as(string)]).
%@ Text = "[null, \"f('A')\" ]".
?- _Infinite is inf,
   forall(member(_Term, [[1, f(x)], [_], [a|b], json(x), json([a]), json([1=1]), @(foo), _Infinite]),
          (\+ is_json_term(_Term), catch(json_write(current_output, _Term), error(_Error, _), (writeq(_Error), nl)))).
%@ type_error(json_term,f(x))
%@ instantiation_error
%@ type_error(json_term,[a|b])
%@ type_error(list,x)
%@ type_error(pair,a)
%@ type_error(text,1)
%@ type_error(json_term,@(foo))
%@ type_error(json_term,1.0Inf)
%@ true.
?- is_json_term(json([a=[1, "s", @(true)]])), is_json_term(f(x), [null(f(x))]), \+ is_json_term(@(null), [null(x)]).
%@ true.

% Depth, cycles and sharing.

nest(0, _, []) :- !.
nest(N, Copies, List) :- M is N - 1, nest(M, Copies, Inner), length(List, Copies), maplist(=(Inner), List).

?- format(string(_Text), "~*c~*c", [20000, 0'[, 20000, 0']]), atom_json_term(_Text, _Term, []),
   atom_json_term(_Again, _Term, [width(0)]), atom_json_term(_Again, _Term, []).
%@ true.
?- _Term = json([self=_Term]), \+ is_json_term(_Term), _List = [1|_List], \+ is_json_term(_List).
%@ true.
?- nest(60, 2, _Term), is_json_term(_Term), catch(call_with_time_limit(0.02, atom_json_term(_, _Term, [])), Error, true).
%@ Error = time_limit_exceeded.
