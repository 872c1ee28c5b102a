//! How a command ends when its output cannot be written, or a signal comes.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::folder::Folder;

fn command(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grevy"));
    command.current_dir(folder.0.path()).args(arguments).stdin(Stdio::null()).stderr(Stdio::piped());
    command
}

#[test]
fn no_command_succeeds_if_standard_output_is_full() {
    let folder = Folder::with(&[
        ("p.pl", "p(1).\nknow(a).\n?- p(X).\n:- begin_tests(p).\ntest(p) :- p(1).\n:- end_tests(p).\n"),
        ("main.pl", ":- initialization(write(a), main)."),
        ("grid.txt", "1.....2..3.....4"),
    ]);
    for arguments in [
        &["-g", "write(a), halt"][..],
        &["-g", "write(a), halt(0)"],
        &["-g", "write(a)", "-t", "halt"],
        &["-g", "at_halt(write(a))"],
        &["-g", "catch((write(a), flush_output), _, true)"],
        &["main.pl"],
        &["--help"],
        &["--version"],
        &["run", "p.pl"],
        &["test", "p.pl"],
        &["tree", "p.pl", "p(X)"],
        &["compare", "p.pl", "p(X)"],
        &["logic", "p.pl"],
        &["lesson"],
        &["lesson", "facts"],
        &["exercise", "last", "--handout"],
        &["sudoku", "solve", "grid.txt"],
        &["sudoku", "check", "grid.txt"],
        &["sudoku", "solve", "--html", "grid.txt"],
        &["abc", "generate"],
        &["zebra", "generate", "--size", "3x2"],
    ] {
        let done = command(&folder, arguments).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let errors = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(2) && errors.contains("No space left"), "{arguments:?}: {errors}");
    }
}

#[test]
fn no_command_succeeds_if_a_file_is_left_unwritten() {
    let program = "spill :- open('/dev/full', write, Out), write(Out, a).\nknow(a) :- spill.\n\
        closing :- setup_call_cleanup(open('/dev/full', write, Out), ( write(Out, a), halt ), close(Out)).\n\
        :- begin_tests(p).\ntest(p) :- spill.\n:- end_tests(p).\n";
    let folder = Folder::with(&[("p.pl", program), ("q.pl", &format!("{program}?- spill.\n"))]);
    for arguments in [
        &["p.pl", "-g", "spill, halt"][..],
        &["p.pl", "-g", "spill"],
        &["p.pl", "-t", "spill"],
        &["p.pl", "-g", "closing"],
        &["q.pl"],
        &["run", "q.pl"],
        &["test", "p.pl"],
        &["tree", "p.pl", "spill"],
        &["compare", "p.pl", "spill"],
        &["logic", "p.pl"],
    ] {
        let run = folder.grevy(arguments, "");
        assert!(run.status == 2 && run.errors.contains("cannot write /dev/full"), "{arguments:?}: {run:?}");
    }
    assert_eq!(folder.grevy(&["p.pl", "-g", "spill, halt(5)"], "").status, 5);
}

const LOGGER: &str = "\
start :- open('log.txt', write, Log), write(Log, kept), nb_setval(log, Log), writeln(user_error, ready).
spin :- start, repeat, fail.
stubborn :- start, repeat, catch(( repeat, fail ), _, true), fail.
wait :- start, read(_).
doze :- start, sleep(1000).
tidy :- at_halt(( nb_getval(log, Log), write(Log, ' tidied') )), spin.
endless_ending :- at_halt(( repeat, fail )), spin.
:- begin_tests(t).
test(spin) :- spin.
:- end_tests(t).
";

/// Signals the command twice, as `timeout` does, once it is ready. Gives the signal that it died of, and its log.
fn signalled(arguments: &[&str], signal: &str) -> (Option<i32>, String) {
    let folder = Folder::with(&[("p.pl", LOGGER), ("q.pl", &format!("{LOGGER}?- spin.\n?- spin.\n"))]);
    // Tests may be run with Ctrl-C ignored, which a child would inherit.
    let mut command = Command::new("env");
    command
        .arg("--default-signal")
        .arg(env!("CARGO_BIN_EXE_grevy"))
        .args(arguments)
        .current_dir(folder.0.path());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (_input, mut errors) = (child.stdin.take(), child.stderr.take().unwrap());
    errors.read_exact(&mut [0; 6]).unwrap();
    let kill = format!("kill -{signal} {0} {0}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    (child.wait().unwrap().signal(), String::from_utf8(folder.read("log.txt")).unwrap())
}

#[test]
fn a_signal_loses_no_buffered_output() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        for arguments in [
            &["p.pl", "-g", "spin"][..],
            &["p.pl", "-g", "stubborn"],
            &["p.pl", "-g", "wait"],
            &["p.pl", "-g", "doze"],
            &["q.pl"],
            &["run", "q.pl"],
            &["run", "--update", "q.pl"],
            &["test", "p.pl"],
        ] {
            assert_eq!(signalled(arguments, name), (Some(number), "kept".to_owned()), "{name} {arguments:?}");
        }
    }
}

#[test]
fn a_signal_runs_the_last_goals_but_does_not_wait_for_ever() {
    assert_eq!(signalled(&["p.pl", "-g", "tidy"], "INT"), (Some(2), "kept tidied".to_owned()));
    assert_eq!(signalled(&["p.pl", "-g", "endless_ending"], "TERM"), (Some(15), "kept".to_owned()));
    assert_eq!(signalled(&["--no-signals", "p.pl", "-g", "tidy"], "INT"), (Some(2), String::new()));
}
