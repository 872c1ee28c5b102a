//! The examples in the README and docs/ run as printed.
//!
//! A page's blocks run in order, in a folder that has the lessons. A block is checked by its opening line:
//!
//! | block | check |
//! | --- | --- |
//! | any with `file:NAME` | is saved under that name, for later blocks |
//! | `prolog` | loads, after any `load:FILE`, and its queries give their answers, which follow them as at the prompt or in `%@` comments |
//! | `console` | each `$` command prints what follows it, where a line `...` stands for any lines |
//! | `sh` | no command ends in an error; of Cargo's, only `cargo run` is tried |
//! | `rust` | is a documentation test |

use std::path::Path;
use std::time::Duration;

use crate::folder::Folder;
use crate::sources::{files, read};

/// Runs a command line, and gives its status and all that it printed.
fn shell(folder: &Folder, line: &str) -> (i32, String) {
    let commands = Path::new(env!("CARGO_BIN_EXE_grevy")).parent().unwrap();
    let done = assert_cmd::Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {}", line.replace("cargo run --release --", "grevy"))])
        .env("PATH", format!("{}:{}", commands.display(), std::env::var("PATH").unwrap()))
        .current_dir(folder.0.path())
        .write_stdin("")
        .timeout(Duration::from_secs(300))
        .output()
        .unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap())
}

/// Each command and the lines that follow it.
fn exchanges(block: &str) -> Vec<(&str, Vec<&str>)> {
    let mut found: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in block.lines() {
        match line.strip_prefix("$ ") {
            Some(input) => found.push((input, Vec::new())),
            None => found.last_mut().expect("the block opens with a prompt").1.push(line),
        }
    }
    found
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

/// A session at the prompt, with a blank line before each further query, as a lesson file.
fn as_lesson(session: &str) -> String {
    let lesson = session.split("\n\n?- ").map(|exchange| {
        let (query, answer) = exchange.split_once(".\n").expect("a query is shown with its answer");
        let recorded = answer.lines().map(|line| format!("%@ {line}").trim_end().to_owned() + "\n");
        format!("{query}.\n{}", String::from_iter(recorded))
    });
    Vec::from_iter(lesson).join("\n?- ")
}

/// What is wrong with a block.
fn faults(page: &Path, folder: &Folder, opening: &str, block: &str) -> Vec<String> {
    let values = |key| opening.split(' ').filter_map(move |word| word.strip_prefix(key));
    if let Some(name) = values("file:").next() {
        folder.write(name, block.as_bytes());
        return Vec::new();
    }
    let fault = |is_right: bool, input: &str, output: &str| {
        (!is_right).then(|| format!("{}: {input}\n{output}", page.display()))
    };
    match opening.split(' ').next().unwrap() {
        "prolog" => {
            let loads: String = values("load:").map(|file| format!(":- consult('{file}').\n")).collect();
            let is_session = block.starts_with("?- ") && !block.contains("\n%@");
            let program = if is_session { as_lesson(block) } else { block.to_owned() };
            folder.write("example.pl", (loads + &program).as_bytes());
            let (status, output) = shell(folder, "grevy run --check example.pl");
            fault(status == 0, block, &output).into_iter().collect()
        }
        "console" => Vec::from_iter(exchanges(block).into_iter().filter_map(|(command, shown)| {
            let output = shell(folder, command).1;
            fault(
                fits(&shown, &Vec::from_iter(output.trim_end().lines().map(str::trim_end))),
                command,
                &output,
            )
        })),
        "sh" => Vec::from_iter(block.lines().filter_map(|command| {
            (!command.starts_with("cargo ") || command.starts_with("cargo run --release -- "))
                .then_some(())?;
            let (status, output) = shell(folder, command);
            fault(status < 2, command, &output)
        })),
        "rust" => {
            let is_included = read("src/lib.rs").contains(&format!("\"../{}\"", page.display()));
            fault(is_included, "", "src/lib.rs does not run this page's Rust").into_iter().collect()
        }
        _ => {
            let has_prompt = block.starts_with("?- ") || block.starts_with("$ ");
            fault(!has_prompt, block, "mark this as `prolog` or `console`").into_iter().collect()
        }
    }
}

#[test]
fn the_examples_run_as_printed() {
    // The commands of docs/performance.md take minutes, and need other programs.
    let pages = files("docs", "md").into_iter().filter(|page| !page.ends_with("performance.md"));
    let given = [files("lessons", "pl"), files("docs", "svg")].concat();
    let mut found = Vec::new();
    for page in pages.chain(["README.md".into()]) {
        let folder = Folder::with(&[]);
        given.iter().for_each(|file| folder.write(file.to_str().unwrap(), read(file).as_bytes()));
        for fenced in read(&page).split("\n```").skip(1).step_by(2) {
            let (opening, block) = fenced.split_once('\n').unwrap();
            found.extend(faults(&page, &folder, opening, &format!("{block}\n")));
        }
        let stale = given.iter().filter(|file| folder.read(file.to_str().unwrap()) != read(file).as_bytes());
        found.extend(stale.map(|file| format!("{}: its command changes {}", page.display(), file.display())));
    }
    assert!(found.is_empty(), "{}", found.join("\n\n"));
}
