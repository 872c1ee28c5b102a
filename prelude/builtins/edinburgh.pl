% What older textbooks take from Edinburgh Prolog.

%!  abort is det.
%   Gives up the query, by throwing `'$aborted'`. A `catch/3` may see that, but cannot stop it.
abort :-
    throw('$aborted').

%!  reconsult(:Files) is det.
%   An older name for consult/1.
:- meta_predicate reconsult(:).

reconsult(Files) :-
    consult(Files).

%!  abolish(:Name, +Arity) is det.
%   The same as `abolish(Name/Arity)`.
:- meta_predicate abolish(:, +).

abolish(Qualified, Arity) :-
    strip_module(Qualified, Module, Name),
    abolish(Module:Name/Arity).

%!  unknown(-Old, +New) is semidet.
%   Reads and sets the flag `unknown`, whose value `error` is called `trace` here. `unknown(_, fail)` makes a call
%   to a predicate that does not exist fail.
unknown(Old, New) :-
    current_prolog_flag(unknown, Value),
    ( Value == error -> Old = trace ; Old = Value ),
    ( New == trace -> set_prolog_flag(unknown, error) ; set_prolog_flag(unknown, New) ).

%!  proper_list(@Term) is semidet.
%   An older name for `is_list/1`.
proper_list(Term) :-
    is_list(Term).

%!  displayq(@Term) is det.
%   Writes Term with quotes and without operators.
displayq(Term) :-
    write_term(Term, [quoted(true), ignore_ops(true)]).
