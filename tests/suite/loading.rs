//! Programs that span files, scripts, and streams over files.

use assert_cmd::cargo::cargo_bin_cmd;
use grevy::Engine;

struct Run {
    output: String,
    errors: String,
    status: Option<i32>,
}

/// Runs the command in a new folder that holds these files.
fn run_with(files: &[(&str, &str)], arguments: &[&str], input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let done =
        cargo_bin_cmd!("grevy").current_dir(&folder).args(arguments).write_stdin(input).output().unwrap();
    let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { output, errors, status: done.status.code() }
}

fn run(files: &[(&str, &str)], goal: &str) -> Run {
    run_with(files, &["-g", goal, "-t", "halt"], "")
}

/// What a goal writes, when nothing is wrong.
fn output(files: &[(&str, &str)], goal: &str) -> String {
    let run = run(files, goal);
    assert_eq!((run.errors.as_str(), run.status), ("", Some(0)), "after {}", run.output);
    run.output
}

const STACK: (&str, &str) = (
    "lib/stack.pl",
    ":- module(stack, [push/3, top//1, op(200, xfy, on)]).
     :- use_module(helper).
     :- set_prolog_flag(double_quotes, codes).
     :- initialization(write(loaded)).
     push(X, S, X on S) :- hidden, helps.
     top(X) --> [X].
     hidden.",
);
const HELPER: (&str, &str) = ("lib/helper.pl", ":- module(helper, [helps/0]). :- use_module(stack). helps.");

#[test]
fn a_module_shows_only_its_exports_and_loads_once() {
    let main = ":- use_module(lib/stack). :- use_module('lib/stack.pl').
                go :- push(a, b, a on b), phrase(top(T), [t]), print(T - \"text\"), stack:hidden.";
    let files = [STACK, HELPER, ("main.pl", main)];
    assert_eq!(output(&files, "[main], go"), "loadedt-\"text\"");
    assert!(run(&files, "[main], hidden").errors.contains("the module stack has one"));
}

#[test]
fn a_goal_in_a_library_passes_over_the_programs_namesake() {
    let main = ("main.pl", "last(List, own(Item)) :- lists:last(List, Item). mine(1).");
    let goal = "[main], last([a, b], X), elsewhere:last([c], Y), lists:mine(Z), print([X, Y, Z])";
    assert_eq!(output(&[main], goal), "[own(b),own(c),1]");
    let own = ("lists.pl", ":- module(lists, []). go(X) :- last([a], X).");
    assert_eq!(output(&[main, own], "assertz(last(_, mine)), [lists], lists:go(X), print(X)"), "mine");
}

#[test]
fn imports_can_be_chosen_renamed_and_passed_on() {
    let outer =
        ("outer.pl", ":- module(outer, []). :- reexport(lib/stack, except([top//1, push/3 as add])).");
    let goal = "use_module(outer), add(a, b, S), write_canonical(S), \\+ catch(top(_, _, _), _, fail)";
    assert_eq!(output(&[STACK, HELPER, outer], goal), "loadedon(a,b)");
    let goal = "use_module(lib/stack, [top//1]), top(_, [a], []), \\+ catch(push(_, _, _), _, fail)";
    assert_eq!(output(&[STACK, HELPER], goal), "loaded");
}

#[test]
fn a_local_definition_wins_over_an_import_with_a_warning() {
    let run = run(
        &[STACK, HELPER, ("main.pl", ":- use_module(lib/stack). push(1, 2, 3).")],
        "[main], push(1, 2, 3)",
    );
    assert!(run.errors.contains("push/3 is defined here, so stack:push/3 is not imported"), "{}", run.errors);
    assert_eq!(run.status, Some(0));
}

#[test]
fn loading_again_replaces_the_clauses_of_included_files_too() {
    let files = [("main.pl", "p(1). :- include(part). p(3)."), ("part.pl", "p(2).")];
    assert_eq!(output(&files, "[main], [main], forall(p(X), write(X))"), "123");
}

#[test]
fn make_loads_what_has_changed() {
    let goal = "[a, b], get_time(Start), repeat, get_time(Now), Now > Start + 0.05, !,
                tell('a.pl'), portray_clause(p(new)), told, make, forall(p(X), write(X))";
    assert_eq!(output(&[("a.pl", "p(old)."), ("b.pl", ":- write(b).")], goal), "bnew");
}

#[test]
fn problems_are_reported_with_their_place_and_loading_goes_on() {
    let main = ":- module(m, [missing/0]).\n:- include(main).\n:- [absent].\n:- endif.\np(Lonely).\nq.\np(1).\n\
                :- print_message(warning, format(\"mind ~w\", [this])).\n:- consult(main).\n:- if(true).\n:- write(end).";
    let run = run(&[("main.pl", main)], "[main]");
    assert_eq!(run.output, "end");
    for (message, line) in [
        ("m:missing/0 is exported but not defined", 1),
        ("it would include itself", 2),
        ("there is no file absent", 3),
        ("this `endif` has no", 4),
        ("singleton variable: Lonely", 5),
        ("m:p/1 are not together", 7),
        ("mind this", 8),
        ("this `if` has no", 10),
    ] {
        let place = run.errors.lines().skip_while(|text| !text.contains(message)).nth(1);
        assert!(
            place.is_some_and(|place| place.contains(&format!("main.pl:{line}:"))),
            "{message}\n{}",
            run.errors
        );
    }
}

#[test]
fn style_checks_can_be_turned_off() {
    let main = ":- style_check(-singleton), style_check(-discontiguous). p(Lonely). q. p(1).";
    assert_eq!(output(&[("main.pl", main)], "[main], q"), "");
}

#[test]
fn the_flag_for_quotes_outlasts_a_plain_file_but_does_not_enter_a_unit() {
    let main = ":- set_prolog_flag(double_quotes, chars).
                :- begin_tests(u). :- print(\"a\"). :- end_tests(u). :- print(\"b\").";
    assert_eq!(output(&[("main.pl", main), ("next.pl", ":- print(\"c\").")], "[main, next]"), "\"a\"[b][c]");
}

#[test]
fn a_list_loads_into_the_callers_module() {
    let files = [("m.pl", ":- module(m, []). :- [part]."), ("part.pl", "p(1).")];
    assert_eq!(output(&files, "[m], m:p(X), write(X), \\+ current_predicate(p/1)"), "1");
}

#[test]
fn clauses_can_be_typed() {
    let goal = "[user], p(X), read(Y), write(X - Y)";
    assert_eq!(run_with(&[], &["-g", goal, "-t", "halt"], "p(1).\nend_of_file.\nrest.\n").output, "1-rest");
}

#[test]
fn a_main_goal_sets_the_exit_status() {
    for (body, status) in [("write(ran)", 0), ("fail", 1), ("throw(up)", 2)] {
        let script = format!("#!/usr/bin/env grevy\n:- initialization(main, main).\nmain(_) :- {body}.");
        let run = run_with(&[("script.pl", &script)], &["script.pl"], "");
        assert_eq!((run.status, run.output == "ran"), (Some(status), status == 0), "{}", run.errors);
    }
}

#[test]
fn files_hold_text_and_bytes() {
    let goal = "open(f, write, W), format(W, \"é(1).~n\", []), close(W), append(f), writeq(g('A')), put_char('.'), told,
                read_file_to_terms(f, Terms, []), print(Terms), size_file(f, 14),
                open(f, read, R, [type(binary)]), get_byte(R, 0xc3), seek(R, -1, eof, 13), peek_byte(R, 0'.), close(R),
                phrase_from_file((`é`, remainder(_)), f), delete_file(f), \\+ exists_file(f),
                \\+ absolute_file_name(f, _, [access(read), file_errors(fail)]),
                catch(see(f), error(E, _), print(E))";
    assert_eq!(output(&[], goal), "[é(1),g('A')]existence_error(source_sink,f)");
}

#[test]
fn an_embedded_engine_reaches_neither_files_nor_the_environment() {
    let mut engine = Engine::new();
    for goal in [
        "open('Cargo.toml', read, _)",
        "see('Cargo.toml')",
        "consult('Cargo.toml')",
        "exists_file('Cargo.toml')",
        "read_file_to_string('Cargo.toml', _, [])",
        "directory_files('.', _)",
        "absolute_file_name(a, _)",
        "working_directory(D, D)",
        "getenv('PATH', _)",
    ] {
        let refused = format!("catch(({goal}, fail), error(permission_error(_, _, _), _), true)");
        assert!(engine.query(&refused).unwrap().succeeds().unwrap(), "{goal}");
    }
    assert!(engine.query("use_module(library(lists))").unwrap().succeeds().unwrap());
}

#[test]
fn files_are_found_by_an_alias_or_a_pattern_and_can_be_unloaded() {
    let main = ("main.pl", "file_search_path(own, lib). :- use_module(own(part)).");
    let files = [main, ("lib/part.pl", ":- module(part, [p/1]). p(1)."), ("lib/notes.txt", "")];
    let goal = "[main], p(X), expand_file_name('l*/*.pl', Found), source_file(p(_), File), \
                module_property(part, file(File)), unload_file(File), \\+ catch(p(_), _, fail), print(X-Found)";
    assert_eq!(output(&files, goal), "1-['lib/part.pl']");
}

#[test]
fn a_table_goes_through_a_temporary_file() {
    let goal = "tmp_file(rows, F), \\+ access_file(F, exist), csv_write_file(F, [row(a, 1), row('b,c', 2.5)]), \
                access_file(F, read), csv_read_file(F, Rows), delete_file(F), print(Rows)";
    assert_eq!(output(&[], goal), "[row(a,1),row('b,c',2.5)]");
}

#[test]
fn goals_left_for_the_end_all_run_and_keep_the_status() {
    let main =
        ("main.pl", ":- at_halt(write(a)). :- at_halt(fail). :- at_halt(throw(x)). :- at_halt(write(b)).");
    let run = run(&[main], "[main], halt(3)");
    assert_eq!((&*run.output, run.status), ("ab", Some(3)));
    let ended = crate::folder::Folder::with(&[main]).grevy(&["main.pl"], "");
    assert_eq!((&*ended.output, ended.status), ("ab", 0));
}

#[test]
fn a_clause_too_large_for_memory_is_refused_as_it_is_read() {
    let mut engine = Engine::new();
    engine.set_limits(grevy::Limits::default().memory(4 << 20));
    let nested = format!("deep({}a{}).", "(".repeat(200_000), ")".repeat(200_000));
    assert!(engine.consult_str(&nested).unwrap_err().to_string().contains("memory"));
}

#[test]
fn each_call_of_a_hook_costs_one_inference() {
    let hooks = "term_expansion(a, [b, c]). goal_expansion(e, f). portray(z).";
    for (goal, calls) in [("expand_term(a, _)", 1), ("expand_goal((d, once(e)), _)", 5), ("print(f(x))", 2)] {
        let timed = format!("consult(hooks), call_time({goal}, time(Count, _, _)), format('<~w>', [Count])");
        let printed = output(&[("hooks.pl", hooks)], &timed);
        assert!(printed.ends_with(&format!("<{}>", 1 + calls)), "{goal}: {printed}");
    }
}

#[test]
fn builtins_that_are_written_in_prolog_cost_one_inference() {
    let coloured = "set_prolog_flag(color_term, true), set_stream(user_output, tty(true))";
    for (setting, goal) in [
        ("true", "read_file_to_string('a.pl', _, [])"),
        ("true", "read_file_to_terms('a.pl', _, [])"),
        ("true", "message_to_string(format(hello, []), _)"),
        ("true", "writef('%w%w', [a, b])"),
        ("true", r"writef('%r\\65b', [a, 3])"),
        ("true", "print_message_lines(user_output, kind(note), [a, nl, b, nl])"),
        ("true", "expand_term([(a --> b, c), (d :- e)], _)"),
        ("true", "use_module(library(lists), [append/3])"),
        ("true", "consult(['a.pl', 'a.pl'])"),
        ("true", "ansi_format([bold, fg(red)], '~w', [a])"),
        ("true", "random_numlist(0.5, 1, 9, _)"),
        ("true", "sat_count(_ + _, _)"),
        ("true", "weighted_maximum([1, 2], [_, _], _)"),
        ("list_to_fdset([1, 3], Set)", "fdset_to_list(Set, _)"),
        ("list_to_fdset([1, 3], Set)", "is_fdset(Set)"),
        ("true", "automaton([_, _], [source(a), sink(b)], [arc(a, 0, a), arc(a, 1, b)])"),
        (coloured, "ansi_format([bold, fg(red)], '~w', [a])"),
    ] {
        let timed = format!("{setting}, call_time({goal}, time(Count, _, _)), format('<~w>', [Count])");
        let printed = output(&[("a.pl", "a. b.")], &timed);
        assert!(printed.ends_with("<1>"), "{goal}: {printed}");
    }
}

#[test]
fn an_abort_or_a_time_limit_round_a_load_ends_the_whole_load() {
    let mut engine = Engine::new();
    assert!(engine.consult_str("before. :- abort. after.").unwrap_err().to_string().contains("abort"));
    assert!(!engine.query("current_predicate(user:_/_)").unwrap().succeeds().unwrap());

    let folder = crate::folder::Folder::with(&[("endless.pl", ":- repeat, fail.\n:- writeln(wrong).\n")]);
    let goal = "catch(call_with_time_limit(0.05, consult(endless)), Ball, print(Ball))";
    assert_eq!(folder.grevy(&["-g", goal, "-t", "halt"], "").outcome(), (0, "time_limit_exceeded"));
}

#[test]
fn a_program_for_swish_loads_silently_unless_it_asks_for_a_picture_that_grevy_lacks() {
    let program =
        |name| format!(":- use_module(library(swish/render)).\n:- use_rendering({name}).\ngo :- write(ran).");
    assert_eq!(output(&[("board.pl", &program("chess"))], "consult(board), go"), "ran");

    let run = run(&[("chart.pl", &program("graphviz, [engine(dot)]"))], "consult(chart), go");
    assert_eq!(run.output, "ran");
    assert!(
        run.errors.starts_with("warning: Grevy does not have SWISH's renderer graphviz"),
        "{}",
        run.errors
    );
    assert!(run.errors.contains("chart.pl:2"), "{}", run.errors);
}

#[test]
fn a_first_line_that_starts_with_a_hash_is_skipped_unless_it_starts_a_compound_term() {
    for line in ["# Solutions, week 3 (draft)", "#notes", "####", "#"] {
        assert_eq!(output(&[("a.pl", &format!("{line}\np(1)."))], "consult(a), p(X), write(X)"), "1");
    }
    assert_eq!(output(&[("a.pl", "#=>(a, b).")], "consult(a), #=>(X, _), write(X)"), "a");
    assert!(run(&[("a.pl", "p(1).\n# Too late\np(2).")], "consult(a)").errors.contains("syntax error"));
}

#[test]
fn a_hook_that_asks_for_the_module_serves_expand_term_outside_a_load() {
    let files = [("a.pl", "term_expansion(here, in(Module)) :- prolog_load_context(module, Module).")];
    assert_eq!(output(&files, "consult(a), expand_term(here, T), write(T)"), "in(user)");
    assert_eq!(output(&[], "findall(K, prolog_load_context(K, _), Keys), write(Keys)"), "[module,dialect]");
}
