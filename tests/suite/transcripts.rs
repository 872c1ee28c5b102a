//! Every transcript and lesson gives its recorded answers, compiled, interpreted and under constant collection.

use std::path::PathBuf;

use crate::command::grevy;
use crate::sources::{files, root};

fn prolog_files(folder: &str) -> Vec<PathBuf> {
    files(folder, "pl").iter().map(|file| root().join(file)).collect()
}

fn check(folder: &str, options: &[&str]) {
    let output = grevy().args(["run", "--check"]).args(options).args(prolog_files(folder)).output().unwrap();
    let [difference, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{}\n{difference}\n{errors}", output.status);
}

#[test]
fn compiled() {
    check("tests/transcripts", &["--no-jit"]);
}

#[test]
fn interpreted() {
    check("tests/transcripts", &["--self-check", "interpret"]);
}

#[test]
fn in_native_code_from_the_first_call() {
    check("tests/transcripts", &["--self-check", "eager"]);
}

#[test]
fn with_a_collection_at_every_call() {
    check("tests/transcripts", &["--self-check", "collect", "--no-jit"]);
}

#[test]
fn in_native_code_with_a_collection_at_every_call() {
    check("tests/transcripts", &["--self-check", "eager,collect"]);
}

#[test]
fn lessons() {
    check("lessons", &[]);
}

#[test]
fn exercises() {
    check("exercises", &[]);
}

#[test]
fn lessons_interpreted() {
    check("lessons", &["--self-check", "interpret"]);
}

/// Compares the answers of files with those under a spy point that is never reached, which has every goal watched.
///
/// Watching is slow, so both runs stop a query after 50,000 inferences, or as many as `GREVY_WATCHED` says.
fn check_watched(files: impl IntoIterator<Item = PathBuf>) {
    let limit = std::env::var("GREVY_WATCHED").unwrap_or_else(|_| "50000".to_owned());
    for file in files {
        let [plain, watched] = ["", ":- spy(unreached/0). "].map(|start| {
            let mut command = grevy();
            command.args(["run", "--update", "-", "--seed", "1", "--max-inferences", &limit]);
            let done =
                command.write_stdin(start.to_owned() + &std::fs::read_to_string(&file).unwrap()).unwrap();
            String::from_utf8_lossy(&done.stdout[start.len()..]).into_owned()
        });
        let difference = plain.lines().zip(watched.lines()).find(|(plain, watched)| plain != watched);
        assert!(plain.contains("%@") && plain == watched, "{}: {difference:?}", file.display());
    }
}

#[test]
fn lessons_watched() {
    check_watched(prolog_files("lessons"));
}

#[test]
fn control_and_counting_watched() {
    let topics = "aggregation constraints continuations control coroutines counting database depth_limit grammars iso lambdas tabling well_founded";
    let folder = root().join("tests/transcripts");
    check_watched(topics.split(' ').map(|topic| folder.join(format!("{topic}.pl"))));
}
