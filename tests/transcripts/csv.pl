% The options of csv//2.

table(Text, Options, Rows) :- string_codes(Text, Codes), phrase(csv(Rows, Options), Codes).

?- table("aB,\"cD,e\",1E3", [case(up)], Up), table("aB,\"cD,e\",0xA", [case = down, convert(false)], Down).
%@ Up = [row('AB', 'CD,E', 1000.0)],
%@ Down = [row(ab, 'cd,e', '0xa')].

?- table("\"a,b\",\"12\"", [ignore_quotes(true)], Rows).
%@ Rows = [row('"a', 'b"', '"12"')].

?- table(" a ,\t\" b \" , 1", [strip(true)], Commas), table(" a \t\t\"b\"", [strip(true), separator(0'\t)], Tabs).
%@ Commas = [row(a, ' b ', 1)],
%@ Tabs = [row(a, '', b)].

?- table("#x\n\n#y,z\na,b\n#c,d", [skip_header(#)], Rows).
%@ Rows = [row(a, b), row('#c', d)].

?- table("a,b\n\nc", [match_arity(false)], Uneven), table("a,b", [arity(Arity)], _).
%@ Uneven = [row(a, b), row(''), row(c)],
%@ Arity = 2.

% A blank line is a row only where it could be one.
?- table("\r\na,b\r\n  \r\nc,d\r\n\r\n", [], Wide), table("\na\n\nb\n", [], Narrow), table("\n", [], Blank).
%@ Wide = [row(a, b), row(c, d)],
%@ Narrow = [row(''), row(a), row(''), row(b)],
%@ Blank = [row('')].

?- forall(member(_Option, [case(odd), convert(odd), separator(;), functor(1), arity(3), ignore_quotes(_), odd(1)]),
          catch(( table("a,b", [_Option], _), writeln(accepted) ), error(_Error, _), ( print(_Error), nl ))).
%@ type_error(oneof([down,preserve,up]),odd)
%@ type_error(boolean,odd)
%@ type_error(code,;)
%@ type_error(atom,1)
%@ domain_error(row_arity(3),2)
%@ instantiation_error
%@ accepted
%@ true.

% As a grammar it fails on what is no table, and a stream gives the line.
?- table("a,\"b\"c", [], _).
%@ false.

?- open_string("a,b\n\"c\nd\",e\nf,\"g", _Stream), csv_read_stream(_Stream, _, []).
%@ error: syntax error: misplaced quote (line 4: a field in quotes must end with a quote and then the separator or the line's end; check the option `separator`)

% What is written reads back.
?- _Rows = [row('a"b', 'c;d', ''), row('e\nf', -1.5, ' g')], phrase(csv(_Rows, [separator(0';)]), _Codes),
   phrase(csv(_Back, [separator(0';)]), _Codes), _Back == _Rows.
%@ true.
