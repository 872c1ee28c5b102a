% Writing terms, and format/2,3.

?- write('a b'), nl, writeq('a b'), nl, print("text"), nl, write_canonical([X, 'A', Y, X]), nl.
%@ a b
%@ 'a b'
%@ "text"
%@ [A,'A',_,A]
%@ true.

?- writeln([1 + 2 * 3, (1 + 2) * 3, - 1, -(1), -(-(1)), 1 - -1, +((p, q)), - (-), [-]]).
%@ [1+2*3,(1+2)*3,- 1,- 1,- - 1,1- -1,+ (p,q),- (-),[-]]
%@ true.

?- write_term(f('$VAR'(1), 'A', 1 + 2, [a, b]), [quoted(true), ignore_ops(true), numbervars(true)]), nl.
%@ f(B,'A',+(1,2),[a,b])
%@ true.

?- write_term(f(X, [1, 2, 3, 4, 5]), [variable_names(['Name' = X]), max_depth(4), spacing(next_argument)]), nl.
%@ f(Name, [1, 2|...])
%@ true.

?- put_char(a), tab(1 + 1), put_code(0'b), put("c"), nl.
%@ a  bc
%@ true.

?- format("~w and ~q, ~a ~s~n", ['A', 'B', c, "d"]), format("~3f ~D ~8r~n", [7, 1234567, 8]).
%@ A and 'B', c d
%@ 7.000 1,234,567 10
%@ true.

?- write(ab), format("~t~w~8|~`-t~w~6+~n", [right, x]).
%@ ab right-----x
%@ true.

?- format(atom(A), "~w", x), format(string(S), "~p", ['X']), format(codes(C, T), "a", []), format(chars(H), "b", []).
%@ A = x,
%@ S = "'X'",
%@ C = [97|T],
%@ H = [b].

?- format("<~t~@~8|~@>~n", [write(one), (member(X, [1, 2]), write(X))]).
%@ <    one1>
%@ X = 1.

?- format(atom(A), "~@", [fail]).
%@ false.

?- catch(format("~@", [(write(lost), throw(up))]), Ball, true), writeln(back).
%@ back
%@ Ball = up.

?- catch(format(atom(_), "~w ~w", [a]), error(E, _), true).
%@ E = format('not enough arguments').

?- catch(format("~d", [1.5]), error(E, _), true).
%@ E = format_argument_type(d, 1.5).

?- with_output_to(string(S), (write(a), with_output_to(atom(A), write(b)), write(c))).
%@ S = "ac",
%@ A = b.

?- with_output_to(atom(A), (write(lost), fail)) ; writeln(back).
%@ back
%@ true.

?- portray_clause((p(X, Y, _) :- q(X), (r -> s(Y) ; \+ t))).
%@ p(A, B, _) :-
%@     q(A),
%@     (   r
%@     ->  s(B)
%@     ;   \+ t
%@     ).
%@ true.

?- op(700, xfx, [likes, hates]), current_op(P, T, likes).
%@ P = 700,
%@ T = xfx.

?- writeq(ann likes bo), nl, op(0, xfx, likes), writeq(likes(ann, bo)), nl.
%@ ann likes bo
%@ likes(ann,bo)
%@ true.

?- current_op(P, T, -).
%@ P = 200,
%@ T = fy ;
%@ P = 500,
%@ T = yfx.

?- catch(current_op(1201, _, _), error(E, _), true).
%@ E = domain_error(operator_priority, 1201).

portray(secret(_)) :- write('<hidden>').

?- print([secret(1), 'B' - secret(2)]), format(" ~p~n", [f(secret(3))]), writeq(secret(4)), nl.
%@ [<hidden>,'B'- <hidden>] f(<hidden>)
%@ secret(4)
%@ true.

?- print_term(plan([move(table, floor), move(floor, shelf)], [a-1, X, X, _]), [right_margin(30), nl(true)]).
%@ plan([ move(table,floor),
%@        move(floor,shelf)
%@      ],
%@      [a-1,A,A,_])
%@ true.

?- swritef(String, '%w and %w', [a, b]), write_to_chars(a + 'B', Codes).
%@ String = "a and b",
%@ Codes = [97, 43, 66].

?- format(current_output, "~w~n", [here]), write_term('a b', [quoted, nl = true]).
%@ here
%@ 'a b'
%@ true.

?- portray_clause(current_output, (p(X) :- q(X, _)), [variable_names(['Item' = X])]).
%@ p(Item) :-
%@     q(Item, _).
%@ true.

% A new name avoids those that are given.
?- portray_clause(user_output, f(_X, _X, _Y, _Y, _Z, _Z), [variable_names(['A' = _Y, 'B0' = _Z])]).
%@ f(B, B, A, A, B0, B0).
%@ true.
