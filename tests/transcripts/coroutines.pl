% Goals that wait, and the goals that stand for them in an answer.

?- dif(X, a), member(X, [a, b]).
%@ X = b.
?- dif(X, Y), X = Y.
%@ false.
?- dif(f(X, Y), f(1, 2)), X = 1.
%@ X = 1,
%@ dif(Y, 2).
?- dif(f(X, Y), f(1, 2)), Y = 2, X = 1.
%@ false.
?- dif(f(X, Y), f(1, 2)), X = 2.
%@ X = 2.
?- dif(X, Y), X = f(A), Y = f(B), A = B.
%@ false.
?- dif(X, Y), dif(Y, Z).
%@ dif(X, Y),
%@ dif(Y, Z).

?- freeze(X, Y = woken), X = 1.
%@ X = 1,
%@ Y = woken.
?- freeze(X, member(Z, [1, 2])), freeze(Y, Z > 1), X = Y, Y = go.
%@ X = Y, Y = go,
%@ Z = 2.
?- freeze(X, atom(X)), frozen(X, Goal).
%@ Goal = freeze(X, user:atom(X)),
%@ freeze(X, atom(X)).
?- when(ground(X + Y), Z is X + Y), X = 1, Y = 2.
%@ X = 1,
%@ Y = 2,
%@ Z = 3.
?- when(( nonvar(X) ; nonvar(Y) ), member(Z, [once])), X-Y = a-b.
%@ X = a,
%@ Y = b,
%@ Z = once.
?- when(?=(X, Y), Z = decided), X = f(_), Y = g(_).
%@ X = f(_),
%@ Y = g(_),
%@ Z = decided.
?- when(( nonvar(X), nonvar(Y) ), true), X = 1.
%@ X = 1,
%@ when(nonvar(Y), true).
?- catch(when(later, true), error(E, _), true).
%@ E = domain_error(when_condition, later).

?- put_attr(X, colour, red), copy_term(f(X), Copy, Goals), del_attr(X, colour).
%@ Copy = f(_A),
%@ Goals = [put_attr(_A, colour, red)].
?- time(( dif(X, a), X = b )).
%@ % 2 inferences
%@ X = b.

forgets :- freeze(_, fail).

?- call_residue_vars((forgets, freeze(X, true), X = 1), _Left), length(_Left, Count).
%@ X = Count, Count = 1,
%@ freeze(_, fail).

?- freeze(X, true), call_residue_vars(call_residue_vars(true, Inner), Outer), X = 1.
%@ X = 1,
%@ Inner = Outer, Outer = [].

?- call_residue_vars(call_residue_vars(forgets, _), _Outer), length(_Outer, Count).
%@ Count = 1,
%@ freeze(_, fail).
