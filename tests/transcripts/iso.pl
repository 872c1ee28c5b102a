% Where the flag `iso` changes what a builtin does.

:- set_prolog_flag(iso, true).

error_of(Goal, Error) :-
    catch(Goal, error(Error, _), true).

?- sort([1, 2.0, 3, 0.5], Sorted), compare(Order, 1, 2.0).
%@ Sorted = [0.5, 2.0, 1, 3],
%@ Order = (>).

?- error_of(bagof(X, (_^(X = 1) ; X = 2), _), Error).
%@ Error = existence_error(procedure, (^)/2).

?- error_of(setof(_, (true ; 4), _), Error).
%@ Error = type_error(callable, (true;4)).

?- error_of(put_char(97), A), error_of(current_output(user_output), B), error_of(open(f, update, _), C).
%@ A = type_error(character, 97),
%@ B = domain_error(stream, user_output),
%@ C = domain_error(io_mode, update).

?- error_of(write_term(a, [odd(1)]), A), error_of(read_term(_, [odd(1)]), B).
%@ A = domain_error(write_option, odd(1)),
%@ B = domain_error(read_option, odd(1)).

?- error_of(current_prolog_flag(odd, _), A), error_of(set_prolog_flag(debug, true), B).
%@ A = domain_error(prolog_flag, odd),
%@ B = domain_error(flag_value, debug+true).

?- write_canonical([a, {b}]), nl, writeq(-(1)), nl.
%@ '.'(a,'.'({}(b),[]))
%@ - (1)
%@ true.
