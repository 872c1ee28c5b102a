//! Every transcript and lesson gives its recorded answers, compiled, interpreted and under constant collection.

use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;

fn prolog_files(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let files: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("pl".as_ref()))
        .collect();
    assert!(!files.is_empty(), "{folder} has no Prolog files");
    files
}

fn check(folder: &str, options: &[&str]) {
    let output = cargo_bin_cmd!("grevy")
        .args(["run", "--check"])
        .args(options)
        .args(prolog_files(folder))
        .output()
        .unwrap();
    let [difference, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{}\n{difference}\n{errors}", output.status);
}

#[test]
fn compiled() {
    check("tests/transcripts", &[]);
}

#[test]
fn interpreted() {
    check("tests/transcripts", &["--self-check", "interpret"]);
}

#[test]
fn with_called_goals_compiled_at_once() {
    check("tests/transcripts", &["--self-check", "eager"]);
}

#[test]
fn with_a_collection_at_every_call() {
    check("tests/transcripts", &["--self-check", "collect"]);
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
