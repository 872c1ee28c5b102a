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

%!  '$clean_up'(:Goal) is det.
%   Runs the clean-up of a goal that was cut. Its failure is no failure of what follows.
%   @private
'$clean_up'(Goal) :-
    (   call(Goal)
    ->  true
    ;   true
    ).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as `catch/3`. No backtrace is kept.
:- meta_predicate catch_with_backtrace(0, ?, 0).

catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).
