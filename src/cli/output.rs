//! Output that could not be written. A command that has lost any never ends with status 0.
//!
//! The program may catch the error, or be ending when it comes, so the loss is remembered here.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_LOST: AtomicBool = AtomicBool::new(false);
/// Why standard output first refused some bytes.
static REFUSAL: OnceLock<String> = OnceLock::new();

/// Reports output that has been lost.
pub(super) fn note_loss(error: &impl Display) {
    HAS_LOST.store(true, Ordering::Relaxed);
    // With standard error gone as well, the status is all that is left to give.
    let _ = writeln!(io::stderr(), "error: {error}");
}

/// Whether all output has been written, at the end of a command that has reported no error of its own.
pub(super) fn is_complete() -> bool {
    let _ = StandardOutput.flush();
    if let (false, Some(cause)) = (HAS_LOST.load(Ordering::Relaxed), REFUSAL.get()) {
        note_loss(&format!("cannot write standard output: {cause}"));
    }
    !HAS_LOST.load(Ordering::Relaxed)
}

/// Standard output, for a program to write to. A reader that has closed its pipe has lost nothing.
pub(super) struct StandardOutput;

fn remember(error: &io::Error) {
    if !matches!(error.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::Interrupted) {
        REFUSAL.get_or_init(|| error.to_string());
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).inspect_err(remember)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().inspect_err(remember)
    }
}
