//! Parting the words of `grevy` without a command into Grevy's own and the program's.
//!
//! The result is for clap: options have their usual spelling, and `--` stands before the program's words.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use clap::{Arg, ArgAction, Command};

use super::input::source_path;

/// More than any system reads of a `#!` line.
const LONGEST_INTERPRETER_LINE: u64 = 1024;

/// The `#!` line of a script. Only a plain file is looked at, since reading a pipe would use it up.
fn interpreter_line(name: &OsStr) -> Option<String> {
    let path = Some(source_path(Path::new(name))).filter(|path| path.is_file())?;
    let mut line = Vec::new();
    BufReader::new(File::open(path).ok()?.take(LONGEST_INTERPRETER_LINE))
        .read_until(b'\n', &mut line)
        .ok()?;
    line.starts_with(b"#!").then(|| String::from_utf8_lossy(&line).trim_end().to_owned())
}

/// One of Grevy's options, as a word gives it.
struct Known<'a> {
    /// The last option of the word, which may have several letters.
    option: &'a Arg,
    /// The word for clap, or `None` if it asks for the opposite of a switch, which is the default.
    spelling: Option<String>,
    /// Whether the next word is its value.
    wants_value: bool,
}

fn is_switch(option: &Arg) -> bool {
    matches!(option.get_action(), ArgAction::SetTrue)
}

/// `--name` or `--name=value`. As in `swipl`, `_` may stand for `-`, a switch takes `=true` or `=false`, and
/// `--no-name` or `--noname` is the opposite of `--name`.
fn long_option<'a>(command: &'a Command, word: &str) -> Option<Known<'a>> {
    let (name, value) = word.split_at(word.find('=').unwrap_or(word.len()));
    let name = name.replace('_', "-");
    let find = |name: &str| command.get_arguments().find(|option| option.get_long() == Some(name));
    if let Some(option) = find(&name).filter(|option| !is_switch(option)) {
        let wants_value = value.is_empty() && option.get_action().takes_values();
        return Some(Known { option, spelling: Some(format!("--{name}{value}")), wants_value });
    }
    let is_true = match value {
        "" | "=true" | "=yes" | "=on" => true,
        "=false" | "=no" | "=off" => false,
        _ => return None,
    };
    let opposite = name.strip_prefix("no-").or(name.strip_prefix("no"));
    let (stem, is_on) = (opposite.unwrap_or(&name), is_true == opposite.is_none());
    let (option, is_given) = match find(stem).filter(|option| is_switch(option)) {
        Some(option) => (option, is_on),
        None => (find(&format!("no-{stem}"))?, !is_on),
    };
    let spelling = option.get_long().filter(|_| is_given).map(|long| format!("--{long}"));
    Some(Known { option, spelling, wants_value: false })
}

/// Letters that each name an option, as far as one that takes the rest as its value.
fn short_options<'a>(command: &'a Command, letters: &str) -> Option<Known<'a>> {
    let mut rest = letters.chars();
    loop {
        let letter = rest.next()?;
        let option = command.get_arguments().find(|option| option.get_short() == Some(letter))?;
        let (takes_value, is_last) = (option.get_action().takes_values(), rest.as_str().is_empty());
        if takes_value || is_last {
            return Some(Known {
                option,
                spelling: Some(format!("-{letters}")),
                wants_value: takes_value && is_last,
            });
        }
    }
}

/// Linux hands over all the options of a `#!` line as one word, before the script's name.
fn split_interpreter_options(words: &mut Vec<OsString>) {
    if let [_, options, script, ..] = &words[..]
        && let Some(options) = options.to_str().filter(|it| it.starts_with('-') && it.contains([' ', '\t']))
        && interpreter_line(script).is_some_and(|line| line.ends_with(options))
    {
        let parts: Vec<OsString> = options.split_whitespace().map(OsString::from).collect();
        words.splice(1..2, parts);
    }
}

/// Rewrites the process's words for `command`, which has been built.
///
/// The program's words start after a `#!` script, or after another file at the first word that is neither one of
/// Grevy's options nor the name of a Prolog file.
pub(super) fn mark_program_arguments(command: &Command, words: &mut Vec<OsString>) {
    split_interpreter_options(words);
    let (mut has_file, mut position) = (false, 1);
    while let Some(word) = words.get(position).map(|word| word.to_string_lossy().into_owned()) {
        if word == "--" {
            return;
        } else if word.starts_with('-') && word != "-" {
            let known = match word.strip_prefix("--") {
                Some(name) => long_option(command, name),
                None => short_options(command, &word[1..]),
            };
            // The switches that only `swipl` needs have names, such as `--debug`, that a program may well use.
            let is_idle = |known: &Known| known.option.is_hide_set() && is_switch(known.option);
            let Some(known) = known.filter(|known| !has_file || !is_idle(known)) else {
                // Before a file it is a mistake, which clap reports.
                if has_file {
                    break;
                }
                return;
            };
            let Some(spelling) = known.spelling else {
                words.remove(position);
                continue;
            };
            if words[position].to_str().is_some() {
                words[position] = spelling.into();
            }
            position += 1 + usize::from(known.wants_value);
            if let Some(letter @ ('f' | 's' | 'l')) = known.option.get_short() {
                let Some(file) = words.get(position - 1) else { return };
                has_file |= letter != 'f' || !(file == "none" || file == "-fnone");
                if known.wants_value && interpreter_line(file).is_some_and(|line| line.ends_with(&word)) {
                    break;
                }
            }
        } else if has_file && !word.ends_with(".pl") && !word.ends_with(".plt") {
            break;
        } else {
            position += 1;
            if !std::mem::replace(&mut has_file, true) && interpreter_line(&words[position - 1]).is_some() {
                break;
            }
        }
    }
    if words.get(position).is_some_and(|word| word != "--") {
        words.insert(position, "--".into());
    }
}
