% Running the tests that begin_tests/1 has loaded.
%
% The verdict on a test is `passed`, `choicepoint`, `skipped`, `blocked(Reason)` or `failed(Format, Arguments)`.

%!  run_tests is semidet.
%!  run_tests(+Tests) is semidet.
%!  run_tests(+Tests, +Options) is semidet.
%   Runs `all` tests, a Unit, a `Unit:Test` or a list of these, reports on standard error, and fails if one did.
%   A test passes if its body succeeds, unless its options say otherwise: `true(Check)` or a bare comparison,
%   `all(X == List)`, `set(X == List)`, `fail`, `throws(Ball)` or `error(Formal)`. With `=@=` or an arithmetic
%   comparison, `all` and `set` compare item by item. A test in which an assertion fails has failed, even if it caught
%   the exception. Its other options are `nondet`, `forall(Generator)`, `condition(Goal)`, `setup(Goal)`,
%   `cleanup(Goal)`, `blocked(Reason)`, `fixme(Reason)`, `timeout(Seconds)`, `occurs_check(Mode)` and `sto(Trees)`.
%   The last three may also be given to a unit, or among the Options of the run, beside `stream(Stream)` for the
%   report, `found(Count)`, and `results(List)`. That has a `test(Unit, Name, Outcome, Message)` of strings for each
%   test, where Outcome is "passed", "failed" or "skipped", and with it the run succeeds even if a test has failed.
run_tests :-
    run_tests(all, []).
run_tests(Tests) :-
    run_tests(Tests, []).
run_tests(Tests, Options) :-
    must_be(ground, Tests),
    must_be(list, Options),
    (   item(Option, Options),
        \+ is_option(run, Option)
    ->  domain_error(run_tests_option, Option)
    ;   true
    ),
    (   memberchk(stream(Stream), Options)
    ->  true
    ;   Stream = user_error
    ),
    test_units(Units),
    findall(Unit, call_free(chosen(Tests, Units, Unit)), Chosen),
    findall(Result, call_free(( item(Unit, Chosen), run_unit(Unit, Options, Stream, Result) )), Results),
    findall(Verdict, call_free(item(result(_, _, Verdict), Results)), Verdicts),
    length(Verdicts, Count),
    (   memberchk(found(Found), Options)
    ->  Found = Count
    ;   true
    ),
    ( test_option(silent(true)), \+ memberchk(failed(_, _), Verdicts) -> true ; summarise(Verdicts, Stream) ),
    (   memberchk(results(List), Options)
    ->  findall(Test, call_free(( item(Result, Results), as_strings(Result, Test) )), List)
    ;   \+ memberchk(failed(_, _), Verdicts)
    ).

%!  test_option(?Option) is nondet.
%   @private
:- dynamic test_option/1.

%!  set_test_options(+Options) is det.
%   Replaces the options for all tests. `load(never)` has the units that follow passed over, and `always` and `normal`
%   load them. With `run(make)`, make/0 runs the units in the files that it has loaded again, with `run(make(all))` all
%   units, and with `run(manual)` none. `silent(true)` leaves out the summary unless a test fails. `timeout(Seconds)` and
%   `occurs_check(Mode)` are as for run_tests/2. `sto(true)` and `cleanup(true)` are refused.
set_test_options(Options) :-
    must_be(list(ground), Options),
    \+ ( item(Option, Options), \+ is_option(all, Option), refuse_option(Option) ),
    retractall(test_option(_)),
    \+ ( item(Option, Options), \+ assertz(test_option(Option)) ),
    ( memberchk(load(When), Options), When == never -> omit_tests(true) ; omit_tests(false) ).

%!  refuse_option(+Option) is erroneous.
%   @private
refuse_option(Option) :-
    throw(error(domain_error(global_test_option, Option), context(set_test_options/1, 'Grevy does not have this option'))).

%!  test_after_make(+Files) is det.
%   @private
test_after_make(Files) :-
    (   Files \== [],
        test_option(run(When)),
        test_units(Units),
        findall(Name,
                call_free(( item(unit(_, (File:_)-'$unit'(Name, _), _), Units),
                            ( When == make -> item(_:Made, Files), same_file(File, Made) ; When == make(all) )
                          )),
                [First|Others])
    ->  ( run_tests([First|Others]) -> true ; true )
    ;   true
    ).

%!  as_strings(+Result, -Test) is det.
%   @private
as_strings(Result, test(UnitText, NameText, Outcome, Message)) :-
    copy_term_nat(Result, Copy),
    numbervars(Copy, 0, _),
    Copy = result(File:Line, Unit:Name, Verdict),
    format(string(UnitText), "~p", [Unit]),
    format(string(NameText), "~p", [Name]),
    (   Verdict = failed(Format, Arguments)
    ->  Outcome = "failed",
        format(string(Reason), Format, Arguments),
        format(string(Message), "~w~nat ~w:~d", [Reason, File, Line])
    ;   Verdict = blocked(Reason)
    ->  Outcome = "skipped",
        format(string(Message), "~w", [Reason])
    ;   Verdict == skipped
    ->  Outcome = "skipped",
        Message = "its condition does not hold"
    ;   Outcome = "passed",
        Message = ""
    ).

%!  chosen(+Tests, +Units, -Unit) is nondet.
%   @private
chosen(all, Units, Unit) :-
    !,
    item(Unit, Units).
chosen(List, Units, Unit) :-
    is_list(List),
    !,
    item(Tests, List),
    chosen(Tests, Units, Unit).
chosen(Name:Wanted, Units, unit(Module, Declared, Some)) :-
    !,
    chosen(Name, Units, unit(Module, Declared, Tests)),
    (   is_list(Wanted)
    ->  Names = Wanted
    ;   Names = [Wanted]
    ),
    findall(Test, call_free(( item(Test, Tests), Test = _-'$test'(Own, _, _), memberchk(Own, Names) )), Some),
    (   Some == []
    ->  existence_error(test, Name:Wanted)
    ;   true
    ).
chosen(Name, Units, Unit) :-
    Unit = unit(_, _-'$unit'(Name, _), _),
    (   memberchk(Unit, Units)
    ->  true
    ;   existence_error(test_unit, Name)
    ).

%!  run_unit(+Unit, +RunOptions, +Stream, -Result) is nondet.
%   A Result is `result(Place, Unit:Test, Verdict)`.
%   @private
run_unit(unit(Module, Place-'$unit'(Name, Options), Tests), RunOptions, Stream, Result) :-
    (   refusal(unit, Options, Refusal)
    ->  State = Refusal
    ;   prepare(Options, Module, State)
    ),
    (   State == ready
    ->  findall(Option, call_free(test_option(Option)), Defaults),
        Unit = within(Name, Module, [Options, RunOptions, Defaults]),
        findall(Each, call_free(( item(Test, Tests), run_test(Test, Unit, Stream, Each) )), Results),
        clean_up(Options, Module, passed, Tidy),
        (   item(Result, Results)
        ;   Tidy \== passed,
            report(Tidy, Stream, Place, Name),
            Result = result(Place, Name:cleanup, Tidy)
        )
    ;   report(State, Stream, Place, Name),
        item(Own-'$test'(Label, _, _), Tests),
        Result = result(Own, Name:Label, State)
    ).

%!  prepare(+Options, +Module, -State) is det.
%   State is `ready` once the conditions hold and the set-up is done, and otherwise a verdict.
%   @private
prepare(Options, _, blocked(Reason)) :-
    memberchk(blocked(Reason), Options),
    !.
prepare(Options, Module, State) :-
    attempt_each(Options, condition, Module, Condition),
    (   Condition = raised(Ball)
    ->  raised("its condition", Ball, State)
    ;   Condition == failed
    ->  State = skipped
    ;   attempt_each(Options, setup, Module, Setup),
        (   Setup = raised(Ball)
        ->  raised("its set-up", Ball, State)
        ;   Setup == failed
        ->  State = failed("its set-up failed", [])
        ;   State = ready
        )
    ).

%!  clean_up(+Options, +Module, +Verdict, -Final) is det.
%   @private
clean_up(Options, Module, Verdict, Final) :-
    attempt_each(Options, cleanup, Module, Outcome),
    (   Outcome = raised(Ball),
        Verdict \= failed(_, _)
    ->  raised("its clean-up", Ball, Final)
    ;   Final = Verdict
    ).

%!  attempt_each(+Options, +Name, +Module, -Outcome) is det.
%   Calls the goal of each option with this Name, until one does not succeed.
%   @private
attempt_each([], _, _, succeeded(passed)).
attempt_each([Option|Options], Name, Module, Outcome) :-
    (   Option =.. [Name, Goal]
    ->  attempt(Module:Goal, First)
    ;   First = succeeded(passed)
    ),
    (   First = succeeded(_)
    ->  attempt_each(Options, Name, Module, Outcome)
    ;   Outcome = First
    ).

%!  attempt(:Goal, -Outcome) is det.
%   Outcome is `succeeded(Determinism)`, `failed` or `raised(Ball)`. If an assertion failed and its exception did not
%   come out, Ball is `'$caught'(Exception)`.
%   @private
attempt(Goal, Outcome) :-
    (   nb_current('$violation', Outer)
    ->  Restore = nb_setval('$violation', Outer)
    ;   Restore = nb_delete('$violation')
    ),
    nb_setval('$violation', none),
    (   catch(call_cleanup(Goal, Finished = true), Ball, true),
        (   nonvar(Ball)
        ->  Found = raised(Ball)
        ;   Finished == true
        ->  Found = succeeded(passed)
        ;   Found = succeeded(choicepoint)
        )
    ->  true
    ;   Found = failed
    ),
    nb_getval('$violation', Violation),
    call_free(Restore),
    (   ( Violation == none ; is_violation(Ball) )
    ->  Outcome = Found
    ;   Outcome = raised('$caught'(Violation))
    ).

%!  is_violation(@Ball) is semidet.
%   @private
is_violation(Ball) :-
    subsumes_term(error(assertion_error(_, _), _), Ball).

%!  run_test(+Test, +Unit, +Stream, -Result) is nondet.
%   There is a Result for each answer of the options `forall`.
%   @private
run_test(Place-'$test'(Name, Given, Body), within(Unit, Module, Outer), Stream, result(Place, Label, Verdict)) :-
    (   is_list(Given)
    ->  Options = Given
    ;   Options = [Given]
    ),
    (   refusal(test, Options, Refusal)
    ->  Label = Unit:Name,
        Verdict = Refusal
    ;   memberchk(forall(_), Options),
        \+ memberchk(blocked(_), Options)
    ->  generator(Options, Generator),
        term_variables(Generator, Values),
        attempt(findall(Values, Module:Generator, Cases), Outcome),
        (   Outcome = raised(Ball)
        ->  Label = Unit:Name,
            raised("its generator", Ball, Verdict)
        ;   item(Values, Cases),
            Label = Unit:Name-Values,
            run_case(Options, Outer, Module, Body, Verdict)
        )
    ;   Label = Unit:Name,
        run_case(Options, Outer, Module, Body, Verdict)
    ),
    report(Verdict, Stream, Place, Label).

%!  generator(+Options, -Goal) is det.
%   Goal is the conjunction of the options `forall`.
%   @private
generator([], true).
generator([Option|Options], Goal) :-
    (   Option = forall(First)
    ->  Goal = (First, Rest)
    ;   Goal = Rest
    ),
    generator(Options, Rest).

%!  refusal(+Holder, +Options, -Verdict) is semidet.
%   True if the Options of a `test` or a `unit` cannot all be honoured.
%   @private
refusal(Holder, Options, failed("unknown option ~q", [Option])) :-
    item(Option, Options),
    \+ is_option(Holder, Option),
    !.
refusal(test, Options, failed("the options ~q and ~q cannot be combined", [One, Other])) :-
    item(One, Options),
    expectation(One, Expected),
    item(Other, Options),
    expectation(Other, Rival),
    One \== Other,
    Expected-Rival \= true(_)-true(_),
    Expected-Rival \= true(true)-collected(_, _),
    Expected-Rival \= collected(_, _)-true(true),
    !.

%!  is_option(+Holder, @Option) is semidet.
%   Holder is `test`, `unit`, `run` or `all`. The options that share out the work or style the report change no verdict.
%   @private
is_option(_, Option) :-
    var(Option),
    !,
    fail.
is_option(_, Option) :-
    setting(Option, _),
    !.
is_option(test, Option) :-
    (   expectation(Option, _)
    ->  true
    ;   memberchk(Option, [nondet, forall(_), condition(_), setup(_), cleanup(_), blocked(_), fixme(_)])
    ).
is_option(unit, Option) :-
    memberchk(Option, [condition(_), setup(_), cleanup(_), blocked(_), concurrent(_), jobs(_)]).
is_option(run, Option) :-
    memberchk(Option, [stream(_), found(_), results(_), concurrent(_), jobs(_), format(_), output(_), silent(_)]).
is_option(all, Option) :-
    memberchk(Option,
              [ load(never), load(always), load(normal), run(manual), run(make), run(make(all)), silent(true),
                silent(false), sto(false), cleanup(false), concurrent(_), jobs(_), format(_), output(_), show_blocked(_)
              ]).

%!  setting(+Option, ?Setting) is semidet.
%   The options that a test inherits from its unit, and that from the run.
%   @private
setting(timeout(Seconds), timeout(Seconds)) :-
    number(Seconds).
setting(occurs_check(Mode), occurs_check(Mode)) :-
    atom(Mode),
    memberchk(Mode, [false, true, error]).
setting(sto(Trees), occurs_check(Mode)) :-
    atom(Trees),
    memberchk(Trees-Mode, [rational_trees-false, finite_trees-true]).

%!  nearest_setting(+OptionLists, ?Setting) is semidet.
%   @private
nearest_setting(OptionLists, Setting) :-
    item(Options, OptionLists),
    item(Option, Options),
    setting(Option, Setting),
    !.

%!  expectation(+Option, -Expected) is semidet.
%   @private
expectation(true, true(true)).
expectation(true(Check), true(Check)).
expectation(X = Y, true(X = Y)).
expectation(X == Y, true(X == Y)).
expectation(X =:= Y, true(X =:= Y)).
expectation(X =@= Y, true(X =@= Y)).
expectation(all(Check), collected(all, Check)).
expectation(set(Check), collected(set, Check)).
expectation(fail, fail).
expectation(false, fail).
expectation(throws(Ball), throws(Ball)).
expectation(exception(Ball), throws(Ball)).
expectation(error(Formal), throws(error(Formal, _))).
expectation(error(Formal, Context), throws(error(Formal, Context))).

%!  run_case(+Options, +OuterOptions, +Module, +Body, -Verdict) is det.
%   @private
run_case(Options, Outer, Module, Body, Verdict) :-
    prepare(Options, Module, State),
    (   State == ready
    ->  expectations(Options, Expected),
        (   nearest_setting([Options|Outer], timeout(Seconds)),
            Seconds > 0
        ->  Limit = Seconds
        ;   Limit = none
        ),
        Judge = judge(Expected, Module, Limit, Module:Body, Judged),
        (   nearest_setting([Options|Outer], occurs_check(Mode))
        ->  current_prolog_flag(occurs_check, Usual),
            setup_call_cleanup(call_free(set_prolog_flag(occurs_check, Mode)),
                               call_free(( Judge, ! )),
                               call_free(set_prolog_flag(occurs_check, Usual)))
        ;   call_free(Judge)
        ),
        clean_up(Options, Module, Judged, Cleaned),
        excuse(Cleaned, Options, Verdict)
    ;   Verdict = State
    ).

%!  expectations(+Options, -Expected) is det.
%   @private
expectations([], []).
expectations([Option|Options], Expected) :-
    (   expectation(Option, Expectation)
    ->  Expected = [Expectation|More]
    ;   Expected = More
    ),
    expectations(Options, More).

%!  excuse(+Verdict, +Options, -Final) is det.
%   @private
excuse(choicepoint, Options, passed) :-
    memberchk(nondet, Options),
    !.
excuse(failed(_, _), Options, blocked(Reason)) :-
    memberchk(fixme(Reason), Options),
    !.
excuse(Verdict, _, Verdict).

%!  judge(+Expected, +Module, +TimeLimit, :Goal, -Verdict) is det.
%   @private
judge(Expected, Module, Limit, Goal, Verdict) :-
    memberchk(collected(Kind, Check), Expected),
    !,
    (   compound(Check),
        Check =.. [Comparison, Template, Wanted]
    ->  attempt_within(Limit, findall(Template, Goal, Found), Outcome),
        (   Kind == set, is_list(Wanted), is_list(Found)
        ->  sort(Found, Left),
            sort(Wanted, Right)
        ;   Left-Right = Found-Wanted
        ),
        Compared =.. [Comparison, Left, Right],
        (   memberchk(Comparison, [=@=, =:=, =\=, <, >, =<, >=])
        ->  Expectation = pairwise(Compared)
        ;   Expectation = true(Compared)
        ),
        verdict(Outcome, [Expectation], Module, Verdict)
    ;   Verdict = failed("the option ~w needs a comparison such as X == [1, 2]", [Kind])
    ).
judge(Expected, Module, Limit, Goal, Verdict) :-
    attempt_within(Limit, Goal, Outcome),
    verdict(Outcome, Expected, Module, Verdict).

%!  attempt_within(+TimeLimit, :Goal, -Outcome) is det.
%   @private
attempt_within(none, Goal, Outcome) :-
    !,
    attempt(Goal, Outcome).
attempt_within(Seconds, Goal, Outcome) :-
    attempt(call_with_time_limit(Seconds, Goal), Outcome).

%!  pairwise(+Comparison, @Left, @Right) is semidet.
%   True when the lists are equally long, and Comparison holds between their items.
%   @private
pairwise(_, [], Right) :-
    Right == [].
pairwise(Comparison, [Item|Left], Right) :-
    nonvar(Right),
    Right = [Other|Others],
    Check =.. [Comparison, Item, Other],
    call_free(Check),
    pairwise(Comparison, Left, Others).

%!  verdict(+Outcome, +Expected, +Module, -Verdict) is det.
%   A failed assertion is a test's expected exception only if the test names it.
%   @private
verdict(Outcome, Expected, _, Verdict) :-
    memberchk(throws(Wanted), Expected),
    Outcome \= raised('$caught'(_)),
    \+ ( Outcome = raised(Violation), is_violation(Violation), \+ is_violation(Wanted) ),
    !,
    (   Outcome = raised(Ball)
    ->  (   subsumes_term(Wanted, Ball)
        ->  Verdict = passed
        ;   Verdict = failed("wrong exception~n    expected: ~p~n    got:      ~p", [Wanted, Ball])
        )
    ;   functor(Outcome, Happened, _),
        Verdict = failed("it ~w, but should have raised ~p", [Happened, Wanted])
    ).
verdict(raised(Ball), _, _, Verdict) :-
    raised("it", Ball, Verdict).
verdict(failed, Expected, _, Verdict) :-
    (   memberchk(fail, Expected)
    ->  Verdict = passed
    ;   Verdict = failed("it failed", [])
    ).
verdict(succeeded(Determinism), Expected, Module, Verdict) :-
    (   memberchk(fail, Expected)
    ->  Verdict = failed("it succeeded, but should have failed", [])
    ;   check_each(Expected, Module, Determinism, Verdict)
    ).

%!  check_each(+Expected, +Module, +Otherwise, -Verdict) is det.
%   @private
check_each([], _, Verdict, Verdict).
check_each([Expectation|Expected], Module, Otherwise, Verdict) :-
    (   Expectation = pairwise(Check)
    ->  Check =.. [Pairing, Left, Right],
        attempt(call_free(pairwise(Pairing, Left, Right)), Outcome)
    ;   Expectation = true(Check),
        attempt(Module:Check, Outcome)
    ),
    (   Outcome = succeeded(_)
    ->  check_each(Expected, Module, Otherwise, Verdict)
    ;   Outcome = raised(Ball)
    ->  raised("its check", Ball, Verdict)
    ;   Check =.. [Comparison, Got, Wanted],
        memberchk(Comparison, [=, ==, =:=, =@=])
    ->  Verdict = failed("wrong answer, compared with ~w~n    expected: ~p~n    got:      ~p",
                         [Comparison, Wanted, Got])
    ;   Verdict = failed("wrong answer: ~p is false", [Check])
    ).

%!  raised(+Subject, @Ball, -Verdict) is det.
%   @private
raised(Subject, '$caught'(Ball), failed("~w caught a failed assertion: ~w", [Subject, Text])) :-
    !,
    exception_text(Ball, Text).
raised(Subject, Ball, failed("~w raised an exception: ~w", [Subject, Text])) :-
    exception_text(Ball, Text).

%!  report(+Verdict, +Stream, +Place, +Label) is det.
%   @private
report(passed, _, _, _).
report(skipped, _, _, _).
report(choicepoint, Stream, Place, Label) :-
    say(Stream, warning, Place, Label, "it passed, but left a choicepoint; if that is meant, say nondet", []).
report(blocked(Reason), Stream, Place, Label) :-
    say(Stream, blocked, Place, Label, "~w", [Reason]).
report(failed(Format, Arguments), Stream, Place, Label) :-
    say(Stream, 'FAILED', Place, Label, Format, Arguments).

%!  say(+Stream, +Heading, +Place, +Label, +Format, +Arguments) is det.
%   @private
say(Stream, Heading, File:Line, Label, Format, Arguments) :-
    copy_term_nat(Label-Arguments, Name-Values),
    numbervars(Name-Values, 0, _),
    format(Stream, "~N~w: ~p (~w:~d)~n    ", [Heading, Name, File, Line]),
    format(Stream, Format, Values),
    nl(Stream).

%!  summarise(+Verdicts, +Stream) is det.
%   @private
summarise([], Stream) :-
    !,
    format(Stream, "~N% There are no tests to run~n", []).
summarise(Verdicts, Stream) :-
    tally(Verdicts, [passed, choicepoint], Passed),
    format(Stream, "~N% Tests: ~D passed", [Passed]),
    \+ ( item(Word-Kind, [failed-failed(_, _), blocked-blocked(_), skipped-skipped]),
         tally(Verdicts, [Kind], Count),
         Count > 0,
         \+ format(Stream, ", ~D ~w", [Count, Word])
       ),
    nl(Stream).

%!  tally(+Verdicts, +Kinds, -Count) is det.
%   @private
tally(Verdicts, Kinds, Count) :-
    count_answers(call_free(( item(Verdict, Verdicts), memberchk(Verdict, Kinds) )), Count).

%!  load_test_files(+Options) is det.
%   Loads `Name.plt`, where there is one, for each `Name.pl` that has been loaded, and into that file's module.
load_test_files(_) :-
    \+ ( source_file(File),
         file_name_extension(Name, pl, File),
         file_name_extension(Name, plt, Tests),
         exists_file(Tests),
         (   module_of_source(File, Module)
         ->  true
         ;   Module = user
         ),
         \+ ensure_loaded(Module:Tests)
       ).
