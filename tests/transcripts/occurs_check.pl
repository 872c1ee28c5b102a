% The flag occurs_check.

same(X, X).
loop :- X = f(X).

?- loop.
%@ true.

?- set_prolog_flag(occurs_check, true).
%@ true.

?- loop.
%@ false.

?- same(X, f(X)).
%@ false.

?- \+ memberchk(X, [f(X)]), \+ clause(same(X, f(X)), _), X \= f(X).
%@ true.

?- time(append(Front, [c], [a, b, c])).
%@ % 3 inferences
%@ Front = [a, b].

?- set_prolog_flag(occurs_check, error).
%@ true.

?- catch(same(X, f(X)), error(Error, _), true).
%@ Error = occurs_check(_A, f(_A)).

?- same(X-a, f(X)-b).
%@ false.

?- set_prolog_flag(occurs_check, false).
%@ true.

?- loop.
%@ true.

?- time(append(Front, [c], [a, b, c])).
%@ % 3 inferences
%@ Front = [a, b].

% Every unification heeds it, also in the clause that has set it, and in its callers.

cyclic(arg) :- arg(1, g(f(X)), X).
cyclic(univ) :- g(X) =.. [g, f(X)].
cyclic(copy) :- copy_term(A-f(A), X-X).
cyclic(findall) :- findall(Z-f(Z), true, [X-X]).
cyclic(catch) :- catch(catch(throw(A-f(A)), X-X, true), _, fail).
cyclic(retract) :- assertz(pair(A, f(A))), retract(pair(X, X)).
cyclic(sort) :- msort([f(X)], [X]).
cyclic(global) :- b_setval(key, f(X)), b_getval(key, X).
cyclic(attribute) :- put_attr(V, key, f(X)), get_attr(V, key, X).
cyclic(table) :- abolish_all_tables, tabled(X, X).
cyclic(read) :- term_to_atom(X-X, 'A-f(A)').

:- table tabled/2.
tabled(A, f(A)).

turn_on :- set_prolog_flag(occurs_check, true).
after_turning_on :- turn_on, X = f(X).

?- findall(How, cyclic(How), Hows).
%@ Hows = [arg, univ, copy, findall, catch, retract, sort, global, attribute, table, read].
?- after_turning_on.
%@ false.
?- findall(How, cyclic(How), Hows).
%@ Hows = [].
?- set_prolog_flag(occurs_check, error), catch(cyclic(arg), error(Error, _), true).
%@ Error = occurs_check(_A, f(_A)).
?- subsumes_term(X, f(X)).
%@ false.
?- set_prolog_flag(occurs_check, false).
%@ true.
