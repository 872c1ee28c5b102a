% Failed assertions, comparisons of all answers, and the options that change how a unit test runs.

:- begin_tests(passing).
test(arithmetic, all(X =:= [1, 2])) :- member(X, [1.0, 1 + 1]).
test(ordered, all(X < [2, 3])) :- member(X, [1, 2]).
test(variants, all(X =@= [f(Y), f(Y)])) :- member(X, [f(_), f(_)]).
test(as_a_set, set(X =:= [1, 2])) :- member(X, [2.0, 1.0]).
test(timed, [timeout(60), all(X == [a, b])]) :- member(X, [a, b]).
test(untimed, timeout(0)).
test(finite, [occurs_check(true), fail]) :- X = f(X).
test(refused, [occurs_check(error), error(occurs_check(_, _))]) :- X = f(X).
test(finite_trees, [sto(finite_trees), fail]) :- X = f(X).
test(restored) :- X = f(X).
test(asserted) :- assertion(true).
test(expected, error(assertion_error(_, _))) :- assertion(fail).
:- end_tests(passing).

:- begin_tests(inheriting, [occurs_check(true)]).
test(inherited, fail) :- X = f(X).
test(overridden, sto(rational_trees)) :- X = f(X).
:- end_tests(inheriting).

:- begin_tests(failing).
test(caught) :- catch(assertion(1 == 2), _, true).
test(caught_and_failed, fail) :- catch(assertion(fail), _, fail).
test(any_exception, throws(_)) :- assertion(fail).
test(in_set_up, setup(catch(assertion(fail), _, true))).
test(longer, all(X =:= [1])) :- member(X, [1, 2]).
test(unequal, all(X =:= [1, 3])) :- member(X, [1, 2]).
test(both, [forall(member(X, [1, 2])), forall(member(Y, [1]))]) :- X = Y.
test(slow, timeout(0.01)) :- repeat, fail.
test(contrary, [fail, throws(a)]) :- throw(a).
test(unchecked, [all(X == [1]), true(fail)]) :- X = 1.
test(mode, occurs_check(maybe)).
:- end_tests(failing).

:- begin_tests(misspelt, [set_up(true)]).
test(plain).
:- end_tests(misspelt).

% The report without the places, which name this file by its path.
report(Tests, Options) :-
    with_output_to(string(Text), ( current_output(Out), ignore(run_tests(Tests, [stream(Out)|Options])) )),
    string_lines(Text, Lines),
    forall(member(Line, Lines),
           (   sub_string(Line, _, _, _, "unit_test_options.pl:")
           ->  split_string(Line, "(", " ", [Heading|_]), writeln(Heading)
           ;   writeln(Line)
           )).

?- report([passing, inheriting], []).
%@ % Tests: 14 passed
%@ true.
?- report([failing, misspelt], []).
%@ FAILED: failing:caught
%@     it caught a failed assertion: the assertion `1==2` failed
%@ FAILED: failing:caught_and_failed
%@     it caught a failed assertion: the assertion `fail` failed
%@ FAILED: failing:any_exception
%@     it raised an exception: the assertion `fail` failed
%@ FAILED: failing:in_set_up
%@     its set-up caught a failed assertion: the assertion `fail` failed
%@ FAILED: failing:longer
%@     wrong answer, compared with =:=
%@     expected: [1]
%@     got:      [1,2]
%@ FAILED: failing:unequal
%@     wrong answer, compared with =:=
%@     expected: [1,3]
%@     got:      [1,2]
%@ FAILED: failing:both-[2,1]
%@     it failed
%@ FAILED: failing:slow
%@     it raised an exception: unhandled exception: time_limit_exceeded
%@ FAILED: failing:contrary
%@     the options fail and throws(a) cannot be combined
%@ FAILED: failing:unchecked
%@     the options all(A==[1]) and true(fail) cannot be combined
%@ FAILED: failing:mode
%@     unknown option occurs_check(maybe)
%@ FAILED: misspelt
%@     unknown option set_up(true)
%@ % Tests: 1 passed, 12 failed
%@ true.
?- report(passing:restored, [occurs_check(true)]).
%@ FAILED: passing:restored
%@     it failed
%@ % Tests: 0 passed, 1 failed
%@ true.
?- catch(run_tests(passing, [colour(red)]), error(Error, _), true).
%@ Error = domain_error(run_tests_option, colour(red)).
?- catch(assertion(fail), _, true), report(passing:asserted, []).
%@ % Tests: 1 passed
%@ true.
