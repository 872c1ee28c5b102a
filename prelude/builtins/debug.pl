% Checks and messages for finding mistakes.

%!  assertion(:Goal) is det.
%   Raises `assertion_error` unless Goal is true. It keeps none of Goal's bindings.
:- meta_predicate assertion(0).
assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Formal, Context), call_free(violated(error(Formal, Context), Goal)))
    ->  true
    ;   violated(fail, Goal)
    ).

%!  violated(+Reason, :Goal) is erroneous.
%   A unit test that is running hears of it, even if the exception is caught.
%   @private
violated(Reason, Goal) :-
    Ball = error(assertion_error(Reason, Goal), _),
    (   nb_current('$violation', none)
    ->  nb_setval('$violation', Ball)
    ;   true
    ),
    throw(Ball).

%!  debug(+Topic) is det.
%   Makes `debug/3` print the messages whose topic unifies with Topic.
debug(Topic) :-
    recorda('$debug', Topic).

%!  nodebug(+Topic) is det.
%   Undoes `debug/1` for every topic that unifies with Topic.
nodebug(Topic) :-
    \+ ( recorded('$debug', Topic, Reference), \+ erase(Reference) ).

%!  debugging(?Topic) is semidet.
%   True when messages about Topic are printed.
debugging(Topic) :-
    recorded('$debug', Topic),
    !.

%!  debug(+Topic, +Format, +Arguments) is det.
%   Prints a line on standard error as `format/2` would, if `debug/1` has asked for this Topic.
debug(Topic, Format, Arguments) :-
    (   \+ debugging(Topic)
    ->  true
    ;   format(string(Message), Format, Arguments),
        format(user_error, "% ~w~n", [Message])
    ).

%!  statistics is det.
%   Prints the inferences made and the time used so far, on standard error.
statistics :-
    statistics(inferences, Inferences),
    statistics(cputime, Seconds),
    format(user_error, "% ~3f seconds of CPU time for ~D inferences~n", [Seconds, Inferences]).

%!  notrace(:Goal) is semidet.
%   The first answer of Goal, of which the tracer shows nothing.
:- meta_predicate notrace(0).
notrace(Goal) :-
    once(Goal).
