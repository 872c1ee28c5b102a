% Options of the library's predicates that each change the result.

sample(plan([move(table, floor), move(floor, shelf)], first + second)).

?- sample(_Term), print_term(_Term, [right_margin = 40, indent_arguments(2), fullstop(true), nl(true)]).
%@ plan(
%@   [move(table,floor),move(floor,shelf)],
%@   first+second).
%@ true.

?- sample(_Term), print_term(_Term, [right_margin(20), indent_arguments(false), operators(false), nl(true)]).
%@ plan([move(table,floor),move(floor,shelf)],+(first,second))
%@ true.

?- with_output_to(string(Text), print_term([aaaa, bbbb], [right_margin(12), left_margin(3), tab_width(4)])).
%@ Text = "[ aaaa,\n\t bbbb\n   ]".

?- with_output_to(string(Text), print_term(+, [fullstop(true)])).
%@ Text = "+ .".

?- Term = f(_X, _Y, _X), numbervars(Term, 0, End, [functor_name(v), singletons = true]).
%@ Term = f(v(0), v('_'), v(0)),
%@ End = 1.

?- freeze(_X, true), catch(numbervars(f(_X), 0, _, [attvar(error)]), error(type_error(Type, _), _), true),
   numbervars(f(_X, _), 0, End, [attvar(skip)]), _X = bound.
%@ Type = free_of_attvar,
%@ End = 1.

% A stream in memory holds characters, whatever encoding is asked for.
?- with_output_to(atom(Text), ( set_stream(current_output, encoding(utf8)), write(é) )),
   catch(with_output_to(atom(_), set_stream(current_output, encoding(octet))), error(permission_error(What, _, _), _), true).
%@ Text = é,
%@ What = encoding.

?- open_string("é", _Stream), set_stream(_Stream, encoding(utf8)), peek_char(_Stream, Character), get_byte(_Stream, Byte).
%@ Character = é,
%@ Byte = 233.

?- open_string("a b.", _Stream), set_stream(_Stream, file_name(notes)), stream_property(_Stream, newline(Newline)),
   catch(read(_Stream, _), error(_, context(_, _Message)), true), sub_atom(_Message, 0, 8, _, Place).
%@ Newline = posix,
%@ Place = 'notes:1:'.

?- set_stream(user_input, timeout(infinite)), catch(set_stream(user_input, timeout(1)), error(permission_error(What, _, _), _), true).
%@ What = timeout.

?- md5_hash(é, Hash, [encoding(octet)]).
%@ Hash = '3406877694691ddd1dfb0aca54681407'.

% The options for writing are added to the usual ones.
?- print_term(f('A', _), [write_options([spacing(next_argument)]), nl(true)]),
   print_term(f('A', "b"), [write_options([quoted(false)]), nl(true)]).
%@ f('A', _)
%@ f(A,b)
%@ true.
