//! The REPL and the lessons, driven through a terminal as a person would.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};
use tempfile::TempDir;

struct Terminal(PtySession);

impl Terminal {
    fn open(home: &Path, arguments: &[&str]) -> Self {
        Self::open_with(home, arguments, "1")
    }

    fn open_with(home: &Path, arguments: &[&str], no_color: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grevy"));
        command
            .args(arguments)
            .current_dir(home)
            .env("HOME", home)
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color);
        Self(spawn_with_options(command, Options::new().timeout_ms(Some(60_000))).unwrap())
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    fn sees(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).unwrap();
        self
    }

    /// Waits for the line editor to take the terminal, which it shows by asking for bracketed paste.
    fn prompt(&mut self, prompt: &str) -> &mut Self {
        self.sees("\x1b[?2004h").sees(prompt)
    }

    fn asks(&mut self, query: &str) -> &mut Self {
        self.prompt("?- ").keys(query).keys("\r")
    }

    fn leaves(&mut self) {
        self.prompt("?- ").keys("\x04").0.exp_eof().unwrap();
        let status = self.0.process().wait().unwrap();
        assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, 0)), "{status:?}");
    }
}

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("pets.pl"), "pet_of_ann(cat).\nspin :- spin.\n").unwrap();
    home
}

#[test]
fn answers_come_on_demand() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &[]);
    terminal.sees("Grevy").asks("between(1, 5, X).").sees("X = 1 ").keys(";").sees(";\r\nX = 2 ");
    terminal.keys(" ").sees(";\r\nX = 3 ").keys("a").sees(";\r\nX = 4 ;\r\nX = 5.\r\n");
    terminal.asks("between(1, 5, X).").sees("X = 1 ").keys("\r").sees(".\r\n");
    terminal.asks("between(1, 5, X).").sees("X = 1 ").keys("?").sees("all answers").sees("X = 1 ").keys(".");
    terminal.asks("between(1, 2, X), X < 2.").sees("X = 1 ").keys(";").sees("false.");
    terminal.asks("numlist(1, 1500, L).").sees("1000|...]").keys("w").sees("1499, 1500].").leaves();
}

#[test]
fn a_query_may_span_lines_be_pasted_or_lack_its_full_stop() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["-q"]);
    terminal.asks("X is 1 +").prompt("|    ").keys("2.\r").sees("X = 3.");
    terminal.asks("X is 2 * 2").prompt("|    ").keys("\r").sees("X = 4.");
    terminal.asks("\x1b[200~?- X is 2 + 3.\n%@ old\n?- X is 2 * 3.\x1b[201~").sees("X = 5.").sees("X = 6.");
    terminal.asks("grevy lesson map").sees("for the shell");
    terminal.asks("foo(").prompt("|    ").keys("\r").sees("error");
    terminal.asks("abandoned(").prompt("|    ").keys("\x03").asks("X is 7.").sees("X = 7.").leaves();
}

#[test]
fn a_fact_typed_before_any_program_is_told_where_facts_go() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["-q"]);
    terminal.asks("likes(ann, tea).").sees("unknown procedure").sees("No program is loaded");
    terminal.asks("[pets].").sees("true.").asks("likes(ann, tea).").sees("unknown procedure");
    terminal.asks("X is 6 * 7.");
    assert!(!terminal.0.exp_string("X = 42.").unwrap().contains("No program"));
    terminal.leaves();
}

#[test]
fn an_interrupt_stops_the_query_and_keeps_the_program() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["pets.pl"]);
    terminal.asks("X is 6 * 7, writeln(X), spin.").sees("42").keys("\x03").sees("cancelled");
    terminal.asks("read(X).").prompt("|: ").keys("\x03").sees("cancelled");
    terminal.asks("pet_of_ann(X).").sees("X = cat.").leaves();
}

#[test]
fn a_file_is_loaded_and_reloaded_from_the_prompt() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &[]);
    terminal.asks("[pets].").sees("true.").asks("pet_of_ann(X).").sees("X = cat.");
    std::fs::write(home.path().join("pets.pl"), "pet_of_ann(dog).\n").unwrap();
    terminal.asks("make.").sees("true.").asks("pet_of_ann(X).").sees("X = dog.").leaves();
}

#[test]
fn a_program_reads_from_the_keyboard() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &[]);
    terminal.asks("write('Name? '), read(X).").prompt("Name? ").keys("ann.\r").sees("X = ann.").leaves();
}

#[test]
fn names_complete_and_history_is_kept_between_runs() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["pets.pl"]);
    terminal.asks("pet_o\t(X), atom_len\t(X, N).").sees("N = 3.").leaves();
    Terminal::open(home.path(), &["pets.pl"]).asks("\x1b[A").sees("N = 3.").leaves();
}

#[test]
fn a_query_is_coloured_as_it_is_typed_unless_colour_is_off() {
    let home = home();
    let mut terminal = Terminal::open_with(home.path(), &["-q"], "");
    terminal
        .prompt("?- ")
        .keys("X = f(1)")
        .sees("\x1b[35mX\x1b[0m")
        .sees("\x1b[7m(\x1b[0m\x1b[36m1\x1b[0m\x1b[7m)");
    terminal.keys(".\r").sees("X = f(1).").leaves();
    let mut terminal = Terminal::open(home.path(), &["-q"]);
    let echoed = terminal.asks("Y = g(2), Z is 6 * 7.").0.exp_string("Z = 42.").unwrap();
    assert!(echoed.contains("Y = g(2), Z is 6 * 7.") && !echoed.contains("\x1b[0m"), "{echoed:?}");
    terminal.leaves();
}

#[test]
fn a_lesson_waits_for_the_learner_and_ends_in_the_repl() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["lesson", "pets"]);
    terminal.sees("Who owns which pet?").sees("[Enter: run it").keys("\r").sees("Ann = cat,");
    terminal.sees("[Enter: go on").keys("q").sees("grevy exercise race").sees("Next: grevy lesson map");
    terminal.asks("once(pets(_, Bo, _)).").sees("Bo = fish.").leaves();
}

#[test]
fn the_tracer_takes_single_keys() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["pets.pl"]);
    terminal.asks("trace.").sees("true.").prompt("[trace] ?- ").keys("pet_of_ann(X), spin.\r");
    terminal.sees("Call: (1) pet_of_ann(X) ? ").keys(" ").sees("creep");
    terminal.sees("Exit: (1) pet_of_ann(cat)   % by pets.pl:1 ? ").keys("r").sees("retry");
    terminal.sees("Call: (1) pet_of_ann(X) ? ").keys("x").sees("help").sees("abort");
    terminal
        .sees("Call: (1) pet_of_ann(X) ? ")
        .keys("s")
        .sees("Exit: (1) pet_of_ann(cat)")
        .sees(" ? ")
        .keys("\r");
    terminal
        .sees("Call: (1) spin ? ")
        .keys("c")
        .sees("Call: (2) spin   % pets.pl:2 ? ")
        .keys("a")
        .sees("cancelled");
    terminal.asks("nodebug.").sees("true.").asks("pet_of_ann(X).").sees("X = cat.").leaves();
}

#[test]
fn a_program_can_wait_for_one_key() {
    let home = home();
    let mut terminal = Terminal::open(home.path(), &["-q"]);
    terminal.asks("upcase_atom(ready, _Word), writeln(_Word), get_single_char(Code).").sees("READY");
    terminal.keys("y").sees("Code = 121.").leaves();
}

#[test]
fn without_control_of_the_terminal_whole_lines_are_read_and_answered() {
    let home = home();
    let mut terminal = Terminal::open_with(home.path(), &["--no-tty"], "");
    let shown = terminal.sees("?- ").keys("member(X, [a, b]).\n").0.exp_string("X = b.").unwrap();
    assert!(shown.contains("X = a ;") && !shown.contains('\x1b'), "{shown}");
    terminal.keys("upcase_atom(ready, _Word), writeln(_Word), repeat, fail.\n").sees("READY").keys("\x03");
    terminal.sees("?- ").keys("X is 6 * 7.\n").sees("X = 42.").keys("halt.\n").0.exp_eof().unwrap();
}
