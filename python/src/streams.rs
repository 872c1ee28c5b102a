//! Prolog's three standard streams as Python's text files.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use pyo3::prelude::*;

use crate::lock;
use crate::run::Run;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    Input,
    Output,
    Error,
}

pub fn connect(engine: &mut grevy::Engine) {
    engine.set_input(Reader::default());
    engine.set_output_by_lines(Writer {
        stream: Standard::Output,
        unfinished: Vec::new(),
        is_within_line: false,
    });
    engine.set_error_output(Writer {
        stream: Standard::Error,
        unfinished: Vec::new(),
        is_within_line: false,
    });
}

/// Uses the file of the work that is running, if it has one. An exception ends that work.
fn with_file<T>(stream: Standard, action: impl FnOnce(Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
    let run = Run::current()?;
    let (scope, _) = run.work.as_ref()?;
    let attempt = |py: Python<'_>| {
        let own = lock(&scope.objects)
            .output
            .as_ref()
            .filter(|_| stream == Standard::Output)
            .map(|it| it.clone_ref(py));
        let file = match (own.or_else(|| scope.engine.get().file(py, stream)), stream) {
            (Some(file), _) => file.into_bound(py),
            (None, Standard::Input) => return Ok(None),
            // These are looked up each time, so that `redirect_stdout` and notebooks work.
            (None, Standard::Output) => py.import("sys")?.getattr("stdout")?,
            (None, Standard::Error) => py.import("sys")?.getattr("stderr")?,
        };
        (!file.is_none()).then(|| action(file)).transpose()
    };
    Python::try_attach(|py| attempt(py).map_err(|error| run.abort(error)).ok()?)?
}

struct Writer {
    stream: Standard,
    /// The start of a character whose end has yet to come.
    unfinished: Vec<u8>,
    /// Whether the file has been given part of a line since it was flushed. At whole lines it has its own policy.
    is_within_line: bool,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unfinished.extend(bytes);
        let last = self.unfinished.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let is_cut = std::str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
        let rest = self.unfinished.split_off(self.unfinished.len() - if is_cut { last.len() } else { 0 });
        let whole = std::mem::replace(&mut self.unfinished, rest);
        if !whole.is_empty() {
            self.is_within_line = !whole.ends_with(b"\n");
            with_file(self.stream, |file| {
                file.call_method1("write", (String::from_utf8_lossy(&whole),)).map(drop)
            });
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_within_line) {
            with_file(self.stream, |file| {
                file.getattr_opt("flush")?.map_or(Ok(()), |flush| flush.call0().map(drop))
            });
        }
        Ok(())
    }
}

/// What is left of the latest line.
#[derive(Default)]
struct Reader(VecDeque<u8>);

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() {
            let line = with_file(Standard::Input, |file| file.call_method0("readline")?.extract::<String>());
            self.0 = line.unwrap_or_default().into_bytes().into();
        }
        self.0.read(buffer)
    }
}
