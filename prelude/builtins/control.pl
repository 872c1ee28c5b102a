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

%!  '$clean_up'(+IsRaising, :Goal) is det.
%   Runs the clean-up of a goal that was cut or has raised. Its failure is no failure of what follows, and
%   its exception does not replace the goal's own.
%   @private
'$clean_up'(false, Goal) :-
    (   call(Goal)
    ->  true
    ;   true
    ).
'$clean_up'(true, Goal) :-
    (   catch(Goal, _, true)
    ->  true
    ;   true
    ).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as `catch/3`. No backtrace is kept.
:- meta_predicate catch_with_backtrace(0, ?, 0).

catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :CleanUp) is nondet.
%   As `setup_call_cleanup/3`, but CleanUp runs only if Catcher unifies with how Goal ended: `exit`, `fail`,
%   `exception(Ball)`, or else `!`.
:- meta_predicate setup_call_catcher_cleanup(0, 0, ?, 0).

setup_call_catcher_cleanup(Setup, Goal, Catcher, CleanUp) :-
    once(Setup),
    duplicate_term(ending(!), Ending),
    call_cleanup(call_free(noting_end(Goal, Ending)), call_free(( Ending = ending(Catcher), call(CleanUp) ))).

%!  noting_end(:Goal, +Ending) is nondet.
%   @private
noting_end(Goal, Ending) :-
    catch(call_free(call_cleanup(Goal, call_free(IsOver = true))),
          Ball,
          call_free(( nb_setarg(1, Ending, exception(Ball)), throw(Ball) ))),
    ( IsOver == true -> !, nb_setarg(1, Ending, exit) ; true ).
noting_end(_, Ending) :-
    nb_setarg(1, Ending, fail),
    fail.

%!  '$'(:Goal) is det.
%   The first answer of Goal, which must have one. A `$` that stands by itself in a clause of a file is a cut.
:- meta_predicate $(0).

$(Qualified) :-
    (   call(Qualified)
    ->  true
    ;   strip_module(Qualified, _, Goal),
        throw(error(determinism_error(Goal, det, fail, goal), _))
    ).

%!  '$at_halt'(:Goal) is det.
%   @private
'$at_halt'(Goal) :-
    '$clean_up'(false, catch(Goal, Ball, print_message(warning, Ball))).
