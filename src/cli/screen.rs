//! Where a program's output meets the replies to its queries.
//!
//! Both pass through here in the order in which they come, so a reply can always start on a line of its own.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstyle::{AnsiColor, Style};
use console::{Key, Term};

use super::aside::{output_column, set_stream};
use super::output::StandardOutput;
use grevy::teach::{Console, Steering};
use grevy::{Diagnostic, Engine, Error};

/// The most output that is kept in memory.
const MOST_BYTES: usize = 1 << 26;
/// Only so much of an unfinished line is remembered.
const LONGEST_LINE: usize = 1 << 10;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
const COST: Style = AnsiColor::Green.on_default();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

static IS_TERMINAL_DISABLED: AtomicBool = AtomicBool::new(false);

/// Leaves a terminal as it is, for `--no-tty`: no colour, no line editor and no single keys.
pub(super) fn disable_terminal() {
    IS_TERMINAL_DISABLED.store(true, Ordering::Relaxed);
}

/// Whether a terminal that may be controlled is behind this stream.
pub(super) fn has_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && !IS_TERMINAL_DISABLED.load(Ordering::Relaxed)
}

/// Whether a terminal that takes colour is behind this stream.
pub(super) fn takes_colour(stream: &impl IsTerminal) -> bool {
    let is_set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    has_terminal(stream) && is_set("NO_COLOR").is_none() && is_set("TERM").is_none_or(|name| name != "dumb")
}

pub(super) fn painted(colour: bool, style: Style, text: &str) -> String {
    if colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

/// The lines that report an error.
pub(super) fn error_text(error: &Error, colour: bool) -> String {
    match error {
        Error::Syntax(diagnostic) if colour => format!("{}\n", diagnostic.coloured()),
        Error::Syntax(diagnostic) => format!("{diagnostic}\n"),
        _ if colour => format!("{ERROR}error{ERROR:#}: {error}\n"),
        _ => format!("error: {error}\n"),
    }
}

/// The tracer's next command. Ctrl-C and Ctrl-D abort.
fn read_tracer_key() -> io::Result<char> {
    Ok(match Term::stderr().read_key_raw()? {
        Key::CtrlC | Key::Char('\u{4}') => 'a',
        Key::Char(key) => key,
        Key::Enter => 'c',
        _ => 'h',
    })
}

/// The next key, for `get_single_char/1`. Keys that are no character, such as the arrows, are passed over.
fn read_program_key() -> io::Result<char> {
    loop {
        return Ok(match Term::stderr().read_key_raw()? {
            Key::Char(key) => key,
            Key::Enter => '\r',
            Key::Tab => '\t',
            Key::Escape => '\x1b',
            Key::Backspace => '\x7f',
            Key::CtrlC => '\x03',
            _ => continue,
        });
    }
}

/// The console that suits the process's standard streams.
pub(super) fn console() -> Console {
    let has_keys = has_terminal(&io::stdin()) && has_terminal(&io::stderr());
    let console = Console::default().coloured(takes_colour(&io::stderr()));
    match has_keys {
        true => console.steering(Steering::Keys(read_tracer_key)).keys(read_program_key),
        false => console.steering(Steering::Lines),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// Everything goes to memory, without times, guesses or propagations.
    Recording,
    /// Everything goes to standard output.
    Transcript,
    /// Errors and the reports of `time/1` go to standard error, and the rest to standard output.
    Toplevel,
}

/// Something that a running query gave.
pub(super) enum Piece {
    Output(Vec<u8>),
    /// The line that `time/1` reports.
    Cost(String),
    /// Some of the tracer's text, which need not end a line.
    Trace(String),
}

struct State {
    medium: Medium,
    colour: bool,
    recorded: Vec<u8>,
    recorded_lines: usize,
    /// What has been shown since the last newline.
    open_line: Vec<u8>,
    /// While it is there, pieces wait in it. The number is their size.
    held: Option<(Vec<Piece>, usize)>,
}

fn check_size(bytes: usize) -> io::Result<()> {
    if bytes > MOST_BYTES { Err(io::Error::other("more than 64 MiB of output")) } else { Ok(()) }
}

impl State {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let line_start = bytes.iter().rposition(|&byte| byte == b'\n').map(|newline| newline + 1);
        if line_start.is_some() {
            self.open_line.clear();
        }
        let room = LONGEST_LINE - self.open_line.len();
        self.open_line.extend(bytes[line_start.unwrap_or(0)..].iter().take(room));
        if self.medium == Medium::Recording {
            self.recorded_lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
            return self.recorded.write_all(bytes);
        }
        StandardOutput.write_all(bytes).and_then(|()| StandardOutput.flush())
    }

    fn end_line(&mut self) -> io::Result<()> {
        if self.open_line.is_empty() { Ok(()) } else { self.put(b"\n") }
    }

    /// Shows lines that are about the query, and not its answer. `text` is told whether to use colour.
    fn remark(&mut self, text: impl FnOnce(bool) -> String) -> io::Result<()> {
        self.end_line()?;
        match self.medium {
            Medium::Toplevel => io::stderr().write_all(text(takes_colour(&io::stderr())).as_bytes()),
            _ => self.put(text(self.colour).as_bytes()),
        }
    }

    fn show(&mut self, piece: Piece) -> io::Result<()> {
        if let Some((pieces, size)) = &mut self.held {
            *size += size_of::<Piece>()
                + match &piece {
                    Piece::Output(bytes) => bytes.len(),
                    Piece::Trace(text) | Piece::Cost(text) => text.len(),
                };
            return check_size(*size).map(|()| pieces.push(piece));
        }
        check_size(self.recorded.len())?;
        match piece {
            Piece::Output(bytes) => self.put(&bytes),
            Piece::Trace(text) if text == "\n" && self.medium != Medium::Toplevel => self.put(b"\n"),
            Piece::Trace(text) => self.remark(|_| text),
            Piece::Cost(line) => self.remark(|colour| painted(colour, COST, &line) + "\n"),
        }
    }
}

/// A handle on the one screen of an engine.
#[derive(Clone)]
pub(super) struct Screen(Arc<Mutex<State>>);

impl Screen {
    /// Takes over the engine's `user_output`, its tracer's text and its reports of `time/1`.
    pub fn attach(engine: &mut Engine, medium: Medium) -> grevy::Result<Self> {
        let column = output_column(engine)?;
        let is_live = medium != Medium::Recording;
        let screen = Self(Arc::new(Mutex::new(State {
            medium,
            colour: is_live && takes_colour(&io::stdout()),
            recorded: Vec::new(),
            recorded_lines: 0,
            open_line: vec![b' '; column.min(LONGEST_LINE)],
            held: None,
        })));
        engine.set_output(screen.clone());
        if is_live && io::stdout().is_terminal() {
            set_stream(engine, "user_output", "buffer", "line")?;
        }
        let (costs, trace) = (screen.clone(), screen.clone());
        let console = if medium == Medium::Toplevel { console() } else { console().steering(Steering::None) };
        let console = console.on_trace(move |text| trace.show(Piece::Trace(text.to_owned())));
        // A screen that cannot take the report will refuse the answer too.
        let console = console.on_cost(move |line| drop(costs.show(Piece::Cost(line.to_owned()))));
        engine.set_console(console.recorded(!is_live));
        Ok(screen)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show(&self, piece: Piece) -> io::Result<()> {
        self.state().show(piece)
    }

    /// Shows text from the start of a line.
    pub fn say(&self, text: &str) -> io::Result<()> {
        let mut state = self.state();
        state.end_line().and_then(|()| state.put(text.as_bytes()))
    }

    /// Shows text right after what was last shown.
    pub fn append(&self, text: &str) -> io::Result<()> {
        self.state().put(text.as_bytes())
    }

    pub fn end_line(&self) -> io::Result<()> {
        self.state().end_line()
    }

    pub fn report(&self, error: &Error) -> io::Result<()> {
        self.state().remark(|colour| error_text(error, colour))
    }

    /// Reports an error with its place. A recording leaves that out, since it changes as the file is edited.
    pub fn report_at(&self, error: &Error, diagnostic: Option<Diagnostic>) -> io::Result<()> {
        match diagnostic.filter(|_| self.state().medium != Medium::Recording) {
            Some(diagnostic) => self.report(&Error::Syntax(diagnostic)),
            None => self.report(error),
        }
    }

    /// The text in a style, if this screen takes colour.
    pub fn painted(&self, style: Style, text: &str) -> String {
        painted(self.has_colour(), style, text)
    }

    pub fn has_colour(&self) -> bool {
        self.state().colour
    }

    /// Runs `action`, and returns what the engine gave meanwhile in place of showing it.
    pub fn holding<T>(&self, action: impl FnOnce() -> T) -> (T, Vec<Piece>) {
        self.state().held = Some(Default::default());
        let result = action();
        (result, self.state().held.take().unwrap_or_default().0)
    }

    /// The unfinished line, for a caller that will finish it behind this screen's back.
    pub fn take_open_line(&self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.state().open_line)).into_owned()
    }

    /// The whole lines that [`Screen::take_recording`] would give.
    pub fn recorded_lines(&self) -> usize {
        self.state().recorded_lines
    }

    /// What has been recorded since the last call. It is nothing unless the medium is a recording.
    pub fn take_recording(&self) -> String {
        let mut state = self.state();
        state.recorded_lines = 0;
        if state.medium == Medium::Recording {
            state.open_line.clear();
        }
        String::from_utf8_lossy(&std::mem::take(&mut state.recorded)).into_owned()
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.show(Piece::Output(bytes.to_vec())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
