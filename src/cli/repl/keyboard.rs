//! Reading from a person: queries, and the lines that their program asks for.
//!
//! One line editor serves both, so nothing that was typed ahead is lost between them.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config};

use super::completion::Helper;
use crate::cli::aside::is_tracing;
use crate::cli::screen::Screen;
use grevy::teach::{Scan, scan};
use grevy::{CancelHandle, Engine};

const HISTORY_FILE: &str = ".grevy_history";
const HISTORY_LENGTH: usize = 1000;

type Editor = rustyline::Editor<Helper, DefaultHistory>;

fn lock(editor: &Mutex<Editor>) -> MutexGuard<'_, Editor> {
    editor.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lessons name commands such as `grevy exercise last`, which are easily typed at the wrong prompt.
fn is_shell_command(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some("grevy") && words.next().is_some_and(|word| word.starts_with(char::is_alphabetic))
}

pub(super) struct Keyboard {
    editor: Arc<Mutex<Editor>>,
    screen: Screen,
    history: Option<PathBuf>,
    /// What has been typed or pasted and is not yet a query that ran.
    pending: String,
}

impl Keyboard {
    pub fn new(screen: Screen) -> io::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LENGTH);
        let mut editor =
            config.and_then(|config| Editor::with_config(config.build())).map_err(io::Error::other)?;
        let history = std::env::home_dir().map(|home| home.join(HISTORY_FILE));
        // The REPL works without a history, so a file that cannot be read or written is no error.
        let _ = history.as_ref().map(|path| editor.load_history(path));
        Ok(Self { editor: Arc::new(Mutex::new(editor)), screen, history, pending: String::new() })
    }

    /// The next query, or `None` when the person leaves.
    pub fn read_query(&mut self, engine: &mut Engine, iso: bool) -> io::Result<Option<String>> {
        self.screen.end_line()?;
        let mut editor = lock(&self.editor);
        editor.set_helper(Some(Helper::of(engine, iso)));
        let prompt = if is_tracing(engine) { "[trace] ?- " } else { "?- " };
        let end = loop {
            match scan(&self.pending, iso) {
                Scan::Ends(end) => break end,
                Scan::Blank => self.pending.clear(),
                _ => {}
            }
            let earlier = self.screen.has_colour().then(|| self.pending.clone());
            editor.helper_mut().into_iter().for_each(|helper| helper.earlier.clone_from(&earlier));
            match editor.readline(if self.pending.is_empty() { prompt } else { "|    " }) {
                // The full stop is optional, so a query that lacks only that runs, and any other shows its error.
                Ok(line) if line.trim().is_empty() && !self.pending.is_empty() => break self.pending.len(),
                Ok(line) if self.pending.is_empty() && is_shell_command(&line) => {
                    self.screen
                        .say("That is a command for the shell. Leave Prolog first, with Ctrl-D.\n\n")?;
                }
                Ok(line) => self.pending.extend([&line, "\n"]),
                Err(ReadlineError::Interrupted) => self.pending.clear(),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    self.screen.report(&io::Error::other("what was typed is not UTF-8").into())?;
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(error) => return Err(io::Error::other(error)),
            }
        };
        editor.helper_mut().into_iter().for_each(|helper| helper.earlier = None);
        let query = self.pending.drain(..end).as_str().trim().to_owned();
        let _ = editor.add_history_entry(&query);
        let _ = self.history.as_ref().map(|path| editor.append_history(path));
        Ok(Some(query))
    }

    pub fn program_input(&self, engine: &Engine) -> ProgramInput {
        let (editor, screen) = (Arc::clone(&self.editor), self.screen.clone());
        ProgramInput { editor, screen, cancel: engine.cancel_handle(), line: VecDeque::new() }
    }
}

/// The `user_input` of a query. Unlike standard input itself, it lets Ctrl-C end a wait.
pub(super) struct ProgramInput {
    editor: Arc<Mutex<Editor>>,
    screen: Screen,
    cancel: CancelHandle,
    line: VecDeque<u8>,
}

impl Read for ProgramInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.is_empty() {
            // The editor redraws the line, so what the program has written on it becomes the prompt.
            let written = self.screen.take_open_line();
            match lock(&self.editor).readline(if written.is_empty() { "|: " } else { &written }) {
                Ok(line) => self.line.extend(line.bytes().chain([b'\n'])),
                Err(ReadlineError::Eof) => {}
                Err(ReadlineError::Interrupted) => {
                    self.cancel.cancel();
                    return Err(io::ErrorKind::Interrupted.into());
                }
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        self.line.read(buffer)
    }
}
