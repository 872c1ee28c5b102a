% Control that is simplest to say in Prolog.

%!  forall(:Condition, :Action) is semidet.
%   True when Action holds for every answer of Condition.
:- meta_predicate forall(0, 0).

forall(Condition, Action) :-
    \+ ( call(Condition), \+ call(Action) ).

%!  setup_call_cleanup(:Setup, :Goal, :CleanUp) is nondet.
%   Calls Setup once and then Goal. CleanUp runs when Goal is over: after its last answer, or when it
%   fails, raises or is cut.
:- meta_predicate setup_call_cleanup(0, 0, 0).

setup_call_cleanup(Setup, Goal, CleanUp) :-
    once(Setup),
    call_cleanup(Goal, CleanUp).

%!  '$clean_up'(?Catcher, :Goal) is det.
%   Runs the clean-up of a goal that was cut. Its failure is no failure of what follows. If several were cut at once,
%   Goal is the list of their pairs Catcher-Goal. They all run, and the first exception goes on after the last.
%   @private
'$clean_up'(_, []) :- !.
'$clean_up'(_, [Catcher-Goal|Later]) :-
    !,
    (   Catcher = !,
        catch(Goal, Ball, true)
    ->  true
    ;   true
    ),
    (   var(Ball)
    ->  '$clean_up'(_, Later)
    ;   catch('$clean_up'(_, Later), _, true),
        throw(Ball)
    ).
'$clean_up'(Catcher, Goal) :-
    (   Catcher = !,
        call(Goal)
    ->  true
    ;   true
    ).

%!  recover_and_abort(:Recovery) is erroneous.
%   Runs the recovery goal of a `catch/3` that has caught an abort, and aborts again however that ends.
%   @private
recover_and_abort(Recovery) :-
    call_cleanup(( Recovery -> true ), call_free(throw('$aborted'))).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as `catch/3`. No backtrace is kept.
:- meta_predicate catch_with_backtrace(0, ?, 0).

catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :CleanUp) is nondet.
%   As `setup_call_cleanup/3`, but CleanUp runs only if Catcher unifies with how Goal ended: `exit`, `fail`,
%   `!`, `exception(Ball)`, or `external_exception(Ball)` if that was raised after Goal had exited with a choicepoint.
:- meta_predicate setup_call_catcher_cleanup(0, 0, ?, 0).
setup_call_catcher_cleanup(Setup, Goal, Catcher, CleanUp) :-
    once(Setup),
    call_cleanup(Goal, Catcher, CleanUp).

%!  '$at_halt'(:Goal) is det.
%   @private
'$at_halt'(Goal) :-
    '$clean_up'(_, catch(Goal, Ball, print_message(warning, Ball))).
