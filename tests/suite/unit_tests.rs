//! `grevy test` and `run_tests/0` as a course's script runs them: the exit status says whether the tests passed.

use assert_cmd::cargo::cargo_bin_cmd;

const TESTS: &str = "
:- begin_tests(doubling).
test(two, Y == 4) :- double(2, Y).
test(zero) :- double(0, 0).
:- end_tests(doubling).
";

/// The exit status, and both outputs together.
fn grevy(solution: &str, tests: &str, arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("solution.pl"), solution).unwrap();
    std::fs::write(folder.path().join("tests.plt"), tests).unwrap();
    let done = cargo_bin_cmd!("grevy").current_dir(&folder).args(arguments).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

const COMMAND: [&str; 3] = ["test", "solution.pl", "tests.plt"];

#[test]
fn passing_tests_exit_with_zero() {
    assert_eq!(grevy("double(X, Y) :- Y is 2 * X.", TESTS, &COMMAND), (0, "% Tests: 2 passed\n".to_owned()));
}

#[test]
fn a_failing_test_is_shown_with_its_place() {
    let (status, output) = grevy("double(X, Y) :- Y is 3 * X.", TESTS, &COMMAND);
    assert_eq!(status, 1);
    assert!(
        output.contains("doubling:two (tests.plt:3)") && output.contains("1 passed, 1 failed"),
        "{output}"
    );
}

#[test]
fn a_program_cannot_pass_without_being_tested() {
    assert_eq!(grevy("double(_, _).", "", &COMMAND).0, 2);
    assert_eq!(grevy(":- halt.", TESTS, &COMMAND).0, 2);
    assert_eq!(grevy("double(X, Y) :- Y is 2 * X. oops(.", TESTS, &COMMAND).0, 2);
    assert_eq!(grevy("run_tests(_, _).", TESTS, &COMMAND).0, 1);
}

#[test]
fn tests_beside_a_module_see_its_private_predicates() {
    let folder = tempfile::tempdir().unwrap();
    let module = ":- module(solution, []).\ndouble(X, Y) :- Y is 2 * X.";
    std::fs::write(folder.path().join("solution.pl"), module).unwrap();
    std::fs::write(folder.path().join("solution.plt"), TESTS).unwrap();
    let goal = "load_test_files([]), run_tests";
    let run =
        cargo_bin_cmd!("grevy").current_dir(&folder).args(["solution.pl", "-g", goal, "-t", "halt"]).assert();
    run.success().stderr("% Tests: 2 passed\n");
}

#[test]
fn run_tests_as_a_goal_gives_the_exit_status() {
    let command =
        ["-f", "solution.pl", "-s", "tests.plt", "-g", "run_tests,halt", "-t", "halt(1)", "--", "--all"];
    assert_eq!(grevy("double(X, Y) :- Y is 2 * X.", TESTS, &command).0, 0);
    assert_eq!(grevy("double(X, X).", TESTS, &command).0, 1);
}

#[test]
fn junit_has_every_test_and_nothing_that_the_program_prints() {
    let more = ":- begin_tests(more).\ntest('a<b', blocked(later)) :- true.\n:- end_tests(more).";
    let folder = crate::folder::Folder::with(&[
        ("triple.pl", "double(X, Y) :- write('<oops>'), Y is 3 * X."),
        ("halts.pl", "double(_, _) :- halt."),
        ("tests.plt", &format!("{TESTS}{more}")),
    ]);
    let run = folder.grevy(&["test", "triple.pl", "tests.plt", "--format", "junit"], "");
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="grevy test" tests="3" failures="1" errors="0">
  <testsuite name="doubling" tests="2" failures="1" errors="0" skipped="0">
    <testcase classname="doubling" name="two">
      <failure message="wrong answer, compared with ==">wrong answer, compared with ==
    expected: 4
    got:      6
at tests.plt:3</failure>
    </testcase>
    <testcase classname="doubling" name="zero"/>
  </testsuite>
  <testsuite name="more" tests="1" failures="0" errors="0" skipped="1">
    <testcase classname="more" name="'a&lt;b'">
      <skipped message="later">later</skipped>
    </testcase>
  </testsuite>
</testsuites>
"#;
    assert_eq!(run.outcome(), (1, expected));
    let run = folder.grevy(&["test", "halts.pl", "tests.plt", "--format", "junit"], "");
    assert!(run.status == 2 && run.output.contains("<error message=\"the program halted"), "{run:?}");
}

#[test]
fn options_for_all_tests_work_or_are_refused() {
    let with = |options: &str| {
        grevy(&format!(":- set_test_options([{options}]).\ndouble(X, Y) :- Y is 2 * X."), TESTS, &COMMAND)
    };
    assert_eq!(with("load(always), run(manual), format(log)"), (0, "% Tests: 2 passed\n".to_owned()));
    assert_eq!(with("silent(true)"), (0, String::new()));
    assert!(with("load(never)").1.contains("no tests"));
    for refused in ["sto(true)", "cleanup(true)", "colour(red)"] {
        let (status, output) = with(refused);
        assert!(status == 2 && output.contains(refused) && output.contains("does not have"), "{output}");
    }
    let cyclic = ":- begin_tests(u).\ntest(finite, fail) :- X = f(X).\n:- end_tests(u).";
    assert_eq!(grevy(":- set_test_options([occurs_check(true)]).", cyclic, &COMMAND).0, 0);
}

#[test]
fn make_runs_the_tests_that_the_options_ask_for() {
    let other = ":- begin_tests(other).\ntest(one).\n:- end_tests(other).\ndouble(X, Y) :- Y is 2 * X.";
    for (when, report) in
        [("manual", ""), ("make", "% Tests: 2 passed\n"), ("make(all)", "% Tests: 3 passed\n")]
    {
        let goal = format!(
            "set_test_options([run({when})]), sleep(0.02), open('tests.plt', append, S), nl(S), close(S), make"
        );
        let (status, output) = grevy(other, TESTS, &["solution.pl", "tests.plt", "-g", &goal, "-t", "halt"]);
        assert_eq!((status, output.as_str()), (0, report));
    }
}
