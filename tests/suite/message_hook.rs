//! `message_hook/3` hears the loader's warnings and errors.

use grevy::{Engine, Error};

use crate::folder::Folder;

const HOOK: &str = "message_hook(Message, Kind, _) :- assertz(heard(Kind-Message)).\n:- dynamic heard/1.\n";

#[test]
fn the_hook_hears_each_message_as_in_swi_prolog_and_silences_it() {
    for (text, expected) in [
        ("a b.", "[error-error(syntax_error(operator_expected), file(_, 1, _, _))]"),
        ("a(X, _Y).", "[warning-singletons(a(_, _), ['X'])]"),
        ("a(1). b. a(2).", "[warning-discontiguous(a/1, b/0)]"),
        (":- fail.", "[warning-goal_failed(directive, user:fail)]"),
        (
            ":- foo.",
            "[error-error(existence_error(procedure, foo/0), _), warning-goal_failed(directive, user:foo)]",
        ),
        (":- initialization(fail).", "[warning-initialization_failure(user:fail, _:1)]"),
        (":- initialization(throw(y)).", "[error-initialization_error(user:throw(y), y, _:1)]"),
        ("atom(a).", "[error-error(permission_error(modify, static_procedure, atom/1), _)]"),
        ("a, b.", "[error-cannot_redefine_comma]"),
        (":- [other]. p(2).", "[warning-redefined_procedure(static, p/1)]"),
        (":- module(m, [q/0]).", "[error-undefined_export(m, q/0)]"),
        (":- use_module(own). q.", "[warning-ignored_weak_import(user, own:q/0)]"),
        (":- use_module(own, [r/0]).", "[warning-import_private(user, own:r/0)]"),
        (":- endif.", "[error-error(conditional_compilation_error(no_if, endif), _)]"),
        (":- if(true).", "[error-error(conditional_compilation_error(unterminated, _:1), _)]"),
        (":- print_message(warning, own).", "[warning-own]"),
    ] {
        let own = ":- module(own, [q/0]). q. r.";
        let folder =
            Folder::with(&[("hook.pl", HOOK), ("text.pl", text), ("other.pl", "p(1)."), ("own.pl", own)]);
        let goal = format!(
            "[hook, text], findall(M, heard(M), All), (subsumes_term({expected}, All) -> true ; print(All))"
        );
        let run = folder.grevy(&["-g", &goal, "-t", "halt"], "");
        assert_eq!((run.status, run.output.as_str(), run.errors.as_str()), (0, "", ""), "{text}");
    }
}

#[test]
fn a_hook_that_fails_or_raises_leaves_the_message_to_be_shown() {
    for body in ["fail", "throw(oops)"] {
        let text = format!(
            "message_hook(_, _, Lines) :- source_location(_, Line), print_message_lines(user_output, '', Lines),
                                          writeln(Line), {body}.
             :- fail.
             last."
        );
        let run = Folder::with(&[("text.pl", &text)]).grevy(&["-g", "[text], last", "-t", "halt"], "");
        assert_eq!(run.output, "the directive failed: fail\n3\n");
        assert_eq!(run.errors.matches("the directive failed").count(), 1, "{}", run.errors);
        assert_eq!(run.errors.contains("unhandled exception: oops"), body != "fail");
    }
}

#[test]
fn a_hosts_load_fails_on_an_error_that_the_hook_has_taken() {
    let mut engine = Engine::new();
    engine.consult_str("message_hook(_, _, _).").unwrap();
    assert!(engine.consult_str("lonely(X).").unwrap().is_empty());
    let Err(Error::Load(problems)) = engine.consult_str("allow(ann).\ndeny(bo") else { panic!("it loaded") };
    assert_eq!(problems.iter().map(|problem| problem.line()).collect::<Vec<_>>(), [2]);
    assert!(engine.query("allow(ann)").unwrap().succeeds().is_err());
}
