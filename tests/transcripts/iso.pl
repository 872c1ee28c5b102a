% Where the flag `iso` changes what a builtin does.

:- set_prolog_flag(iso, true).

error_of(Goal, Error) :-
    catch(Goal, error(Error, _), true).

?- sort([1, 2.0, 3, 0.5], Sorted), compare(Order, 1, 2.0).

?- error_of(bagof(X, (_^(X = 1) ; X = 2), _), Error).

?- error_of(setof(_, (true ; 4), _), Error).

?- error_of(put_char(97), A), error_of(current_output(user_output), B), error_of(open(f, update, _), C).

?- error_of(write_term(a, [odd(1)]), A), error_of(read_term(_, [odd(1)]), B).

?- error_of(current_prolog_flag(odd, _), A), error_of(set_prolog_flag(debug, true), B).

?- write_canonical([a, {b}]), nl, writeq(-(1)), nl.
