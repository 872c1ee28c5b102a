% Every option of a unit test, met and not met.

test(of_the_program).
:- dynamic ready/0.

:- begin_tests(good, [setup(assertz(user:ready)), cleanup(retract(user:ready))]).
helper(1).
test(plain) :- ready, helper(_), test(of_the_program).
test(compared, X == 2) :- X is 1 + 1.
test(checked, [true(X > 1), nondet]) :- member(X, [2, 3]).
test(all, all(X == [b, a])) :- member(X, [b, a]).
test(set, set(X == [b, a])) :- member(X, [a, b, a]).
test(fails, fail) :- helper(2).
test(throws, throws(oops(_))) :- throw(oops(1)).
test(error, error(type_error(_, _))) :- atom_length(f(x), _).
test(each, forall(member(X-Y, [1-2, 2-3]))) :- succ(X, Y).
test(prepared, [setup(X = 1), cleanup(writeln(X))]) :- X == 1.
test(skipped, condition(fail)) :- fail.
test(later, blocked('not written')) :- fail.
:- end_tests(good).

:- begin_tests(bad).
test(plain) :- fail.
test(compared, X == 3) :- X is 1 + 1.
test(all, all(X == [a])) :- member(X, [a, b]).
test(fails, fail).
test(throws, throws(oops)).
test(error, error(type_error(_, _))) :- throw(oops).
test(raises) :- atom_length(_, _).
test(each, forall(member(X, [1, 2]))) :- X < 2.
test(prepared, setup(fail)).
test(misspelt, nodnet).
:- end_tests(bad).

% The report without the places, which name this file by its path.
report(Tests) :-
    with_output_to(string(Text), ( current_output(Out), ignore(run_tests(Tests, [stream(Out)])) )),
    string_lines(Text, Lines),
    forall(member(Line, Lines),
           (   sub_string(Line, _, _, _, "unit_tests.pl:")
           ->  split_string(Line, "(", " ", [Heading|_]), writeln(Heading)
           ;   writeln(Line)
           )).

?- report(good).
%@ 1
%@ blocked: good:later
%@     not written
%@ % Tests: 11 passed, 1 blocked, 1 skipped
%@ true.
?- ready.
%@ false.
?- report(bad).
%@ FAILED: bad:plain
%@     it failed
%@ FAILED: bad:compared
%@     wrong answer, compared with ==
%@     expected: 3
%@     got:      2
%@ FAILED: bad:all
%@     wrong answer, compared with ==
%@     expected: [a]
%@     got:      [a,b]
%@ FAILED: bad:fails
%@     it succeeded, but should have failed
%@ FAILED: bad:throws
%@     it succeeded, but should have raised oops
%@ FAILED: bad:error
%@     wrong exception
%@     expected: error(type_error(A,B),C)
%@     got:      oops
%@ FAILED: bad:raises
%@     it raised an exception: atom_length/2: arguments are not sufficiently instantiated
%@ FAILED: bad:each-[2]
%@     it failed
%@ FAILED: bad:prepared
%@     its set-up failed
%@ FAILED: bad:misspelt
%@     unknown option nodnet
%@ % Tests: 1 passed, 10 failed
%@ true.
?- run_tests(good:[compared, all], [stream(user_output)]).
%@ % Tests: 2 passed
%@ true.
?- catch(run_tests(missing), error(E, _), true).
%@ E = existence_error(test_unit, missing).
