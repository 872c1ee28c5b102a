//! `swipl`'s options, and which words are the program's own.

use crate::folder::Folder;

const SHOW: &str =
    ":- initialization(show, main).\nshow :- current_prolog_flag(argv, Words), writeq(Words).\n";

#[test]
fn the_usual_options_are_known_in_every_spelling() {
    let folder = Folder::with(&[("a.pl", "main :- write(a).")]);
    for options in [
        "-O",
        "-Oq",
        "--quiet --quiet=false -q",
        "-f none",
        "--no-tty --notty --tty=false --tty",
        "--nosignals --no-signals --signals=false",
        "--stack-limit=2g --stack_limit=512m --stack-limit 64G",
        "--on-error=status --on_warning=status --on-error halt",
        "--no-packs --no-threads --nopce --debug=false",
    ] {
        let words: Vec<&str> = options.split(' ').chain(["-g", "main", "-t", "halt", "a.pl"]).collect();
        let run = folder.grevy(&words, "");
        assert_eq!((run.outcome(), run.errors.as_str()), ((0, "a"), ""), "{options}");
    }
    let run = folder.grevy(&["-O", "-g", "current_prolog_flag(optimise, Is), write(Is)"], "");
    assert_eq!(run.outcome(), (0, "true"));
}

#[test]
fn an_option_that_cannot_be_honoured_is_refused_by_name() {
    for option in ["--traditional", "--on-error=maybe", "--stack-limit=big", "--table-space=1g", "-pfoo"] {
        let run = Folder::with(&[]).grevy(&[option, "-g", "halt"], "");
        let name = option.split(['=', 'f']).next().unwrap();
        assert!(run.status == 2 && run.errors.contains(name), "{run:?}");
    }
}

#[test]
fn the_stack_limit_is_the_memory_limit() {
    let status =
        |limit| Folder::with(&[]).grevy(&[limit, "-g", "numlist(1, 1000000, L), length(L, _)"], "").status;
    assert_eq!(["--stack-limit=4m", "--stack_limit=1g"].map(status), [2, 0]);
}

#[test]
fn search_paths_find_files() {
    let folder = Folder::with(&[
        ("lib/greet.pl", ":- module(greet, [greet/0]).\ngreet :- write(hello)."),
        ("lib/data/facts.pl", "fact(1)."),
        ("main.pl", ":- use_module(library(greet)), use_module(library(lists)).\n:- consult(data(facts))."),
    ]);
    let libraries = format!("library={}", std::env::join_paths(["none", "lib"]).unwrap().to_str().unwrap());
    let run =
        folder.grevy(&["-p", &libraries, "-p", "data=library(data)", "-g", "greet, fact(1)", "main.pl"], "");
    assert_eq!((run.outcome(), run.errors.as_str()), ((0, "hello"), ""));
}

#[test]
fn a_script_that_is_only_loaded_does_not_run_its_main_goal() {
    let run = Folder::with(&[("show.pl", SHOW)]).grevy(&["-l", "show.pl", "a"], "show.\n");
    assert_eq!(run.outcome(), (0, "[a]\ntrue.\n\n"));
}

#[test]
fn an_unknown_option_after_a_file_starts_argv() {
    let folder = Folder::with(&[("show.pl", SHOW)]);
    for (words, argv) in [
        ("show.pl --verbose -q x.pl", "['--verbose','-q','x.pl']"),
        ("show.pl -q --seed 1 -n 3", "['-n','3']"),
        ("show.pl -5", "['-5']"),
        ("show.pl -quick", "['-quick']"),
        ("show.pl --debug --threads=2", "['--debug','--threads=2']"),
        ("-s show.pl --size=3 -- a", "['--size=3',--,a]"),
        ("-f none show.pl -- -q", "['-q']"),
    ] {
        assert_eq!(folder.grevy(&words.split(' ').collect::<Vec<_>>(), "").outcome(), (0, argv), "{words}");
    }
    assert_eq!(folder.grevy(&["--verbose", "show.pl"], "").status, 2);
}

#[test]
fn a_script_gets_all_of_its_words() {
    let script = |line: &str| format!("#!{line}\n{SHOW}");
    let folder = Folder::with(&[
        ("tool", &script("/usr/bin/env grevy")),
        ("joined", &script("/usr/bin/grevy -q -O -s")),
    ]);
    for start in [&["./tool"][..], &["-q", "./tool"], &["-q -O -s", "./joined"]] {
        for words in [&["--help"][..], &["-g", "halt"], &["x.pl", "run"], &["--version", "--", "-"], &[]] {
            let show = |word: &&str| {
                if matches!(*word, "halt" | "run" | "--" | "-") {
                    word.to_string()
                } else {
                    format!("'{word}'")
                }
            };
            let argv = format!("[{}]", words.iter().map(show).collect::<Vec<_>>().join(","));
            assert_eq!(folder.grevy(&[start, words].concat(), "").outcome(), (0, argv.as_str()));
        }
    }
}

#[test]
fn messages_give_the_status_that_their_option_asks_for() {
    let main = ":- initialization(main, main).\nmain :- write(main).\n";
    for (option, other, mistake, message) in [
        ("--on-error", "--on-warning", "p(.\n", "print_message(error, oops)"),
        ("--on-warning", "--on-error", "p(Lonely).\n", "print_message(warning, oops)"),
    ] {
        let hook = ":- multifile message_hook/3.\nmessage_hook(_, _, _).\n";
        let folder = Folder::with(&[
            ("bad.pl", &format!("{mistake}:- write(loaded).\n")),
            ("main.pl", &format!("{mistake}{main}")),
            ("hooked.pl", &format!("{hook}{mistake}")),
            ("clean.pl", main),
        ]);
        for (option, style, words, expected) in [
            (option, "print", &["bad.pl", "-t", "halt"][..], (0, "loaded")),
            (option, "status", &["bad.pl", "-t", "halt"], (1, "loaded")),
            (option, "status", &["bad.pl", "-g", "halt(0)"], (0, "loaded")),
            (option, "status", &["main.pl"], (1, "main")),
            (option, "status", &["-g", message, "-g", "write(after)"], (1, "after")),
            (option, "status", &["hooked.pl"], (0, "")),
            (option, "status", &["clean.pl"], (0, "main")),
            (option, "halt", &["bad.pl", "-g", "halt(0)"], (1, "")),
            (
                option,
                "halt",
                &["-g", "at_halt(write(last))", "-g", message, "-g", "write(after)"],
                (1, "last"),
            ),
            (other, "halt", &["bad.pl"], (0, "loaded")),
        ] {
            let run = folder.grevy(&[&[option, style], words].concat(), "");
            assert_eq!(run.outcome(), expected, "{option}={style} {words:?}: {}", run.errors);
        }
    }
}

#[test]
fn a_goal_with_an_undefined_answer_succeeds_once() {
    let goal = "member(X, [a, b]), undefined, write(X)";
    assert_eq!(Folder::with(&[]).grevy(&["-g", goal, "-t", "halt"], "").outcome(), (0, "a"));
}
