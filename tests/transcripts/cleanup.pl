% Clean-up goals, and the exceptions that pass them.

tidy :- setup_call_cleanup(true, member(_, [1, 2]), throw(tidy)).

ending(Goal) :- setup_call_catcher_cleanup(true, Goal, How, writeln(How)).

% The catcher says how the goal ended.

?- ending(true).
%@ exit
%@ true.
?- ending(fail).
%@ fail
%@ false.
?- once(ending(member(_, [1, 2]))).
%@ !
%@ true.
?- catch(ending(throw(x)), x, true).
%@ exception(x)
%@ true.
?- catch((ending(member(_, [1, 2])), throw(x)), x, true).
%@ external_exception(x)
%@ true.
?- call_with_inference_limit(ending((repeat, fail)), 100, Result).
%@ exception(inference_limit_exceeded)
%@ Result = inference_limit_exceeded.
?- catch(call_with_time_limit(0.01, ending((repeat, fail))), Ball, true).
%@ exception(time_limit_exceeded)
%@ Ball = time_limit_exceeded.
?- setup_call_catcher_cleanup(true, true, fail, writeln(wrong)).
%@ true.

% An exception goes to the nearest catch/3 that is running, whatever the clean-ups do.

?- catch(setup_call_cleanup(true, throw(goal), tidy), Ball, true).
%@ Ball = goal.
?- catch((catch(call_cleanup(member(_, [1, 2]), true), Inner, true), throw(x)), Outer, true).
%@ Outer = x.
?- catch((catch((between(1, 2, _), call_cleanup(member(_, [1, 2]), true)), Inner, true), throw(x)), Outer, true).
%@ Outer = x.
?- catch(once(tidy), Ball, true).
%@ Ball = tidy.

% Of two exceptions the first goes on, unless the clean-up's is more urgent.

?- catch(call_cleanup(throw(a), throw(b)), Ball, true).
%@ Ball = a.
?- catch(call_cleanup(throw(a), throw(error(b, c))), Ball, true).
%@ Ball = error(b, c).
?- catch(call_cleanup(throw(error(a, c)), throw(error(b, c))), Ball, true).
%@ Ball = error(a, c).
?- catch(call_with_time_limit(0.01, call_cleanup(throw(a), (repeat, fail))), Ball, true).
%@ Ball = time_limit_exceeded.

% A clean-up runs where its goal did, and the inner one first.

?- catch(with_output_to(string(_), call_cleanup(throw(x), writeln(captured))), x, true).
%@ true.
?- catch(call_cleanup(call_cleanup(throw(x), writeln(inner)), writeln(outer)), x, writeln(recovery)).
%@ inner
%@ outer
%@ recovery
%@ true.
?- catch((call_cleanup(member(_, [1, 2]), writeln(cut)) -> _ is foo + 1), error(type_error(_, _), _), true).
%@ cut
%@ true.

% When one cut removes several, an exception in one does not skip the others.

?- catch(once(call_cleanup(call_cleanup(member(_, [1, 2]), throw(inner)), writeln(outer))), Ball, true).
%@ outer
%@ Ball = inner.
?- catch(once(call_cleanup(call_cleanup(call_cleanup(repeat, fail), throw(middle)), throw(outer))), Ball, true).
%@ Ball = middle.

% A catch/3 sees an abort, but cannot stop it.

?- catch(catch(abort, _, writeln(inner)), _, (writeln(outer), fail)), writeln(wrong).
%@ inner
%@ outer
%@ error: the program called abort
?- catch(call_cleanup(abort, throw(other)), other, true).
%@ error: the program called abort
