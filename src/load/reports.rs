//! The loader's warnings and errors, on their way to `message_hook/3` and then to the user or the host.
//!
//! The loader cannot call a goal in the middle of a step. So if the program has a hook, each report waits in the
//! load, and the hook is called with it before the next term is read.

use std::path::Path;
use std::sync::Arc;

use super::check::is_checking;
use super::loader::Loader;
use crate::builtins::halting::{note_message, write_message};
use crate::machine::Machine;
use crate::stream::StreamId;
use crate::syntax::{Diagnostic, DiagnosticKind, Severity, Source, Span};
use crate::term::{Atom, Attributes, Cell, Flat, Functor};

const HOOK: &str = "message_hook";
/// A file keeps no more of its problems than this.
const MOST_KEPT: usize = 100;

/// A report that waits for the hook.
pub(super) struct PendingMessage {
    diagnostic: Diagnostic,
    /// SWI-Prolog's term for it.
    pub message: Flat,
    /// It only follows an error that says as much, and is never shown.
    is_for_hook_only: bool,
}

impl PendingMessage {
    /// The call of the hook.
    pub fn goal(&self, m: &mut Machine) -> Cell {
        let kind = if self.diagnostic.severity() == Severity::Error { "error" } else { "warning" };
        let text = m.store.string(self.diagnostic.message());
        let line = [m.store.atom("~w"), m.store.list(&[text])];
        let line = m.store.compound(Atom::MINUS, &line);
        let arguments = [m.store.restore(&self.message), m.store.atom(kind), m.store.list(&[line])];
        let goal = m.store.named(HOOK, &arguments);
        m.store.compound(Atom::COLON, &[Atom::USER.into(), goal])
    }

    /// Reports it, after the hook has failed or raised an error.
    pub fn announce(self, m: &mut Machine) {
        if !self.is_for_hook_only {
            Loader::announce(m, self.diagnostic);
        }
    }

    /// Drops it, after the hook has succeeded. An all-or-nothing load must still learn of an error.
    pub fn silence(self, m: &mut Machine) {
        if self.diagnostic.severity() == Severity::Error && Loader::of(m).collected.is_some() {
            self.announce(m);
        }
    }
}

fn has_hook(m: &Machine) -> bool {
    let hook =
        m.store.atoms.find(HOOK).and_then(|name| m.look_up_in_program(Atom::USER, Functor::new(name, 3)));
    hook.is_some_and(|id| !m.program.database[id].has_clauses() || m.program.database[id].clauses.len() > 0)
}

/// `error(Formal, _)`
pub(super) fn error_term(m: &mut Machine, name: &str, arguments: &[Cell]) -> Cell {
    let parts = [m.store.named(name, arguments), m.store.variable()];
    m.store.compound(Atom::ERROR, &parts)
}

fn file_name(m: &mut Machine, source: &Source) -> Cell {
    let loader = Loader::of(m);
    let known =
        loader.files.iter().rfind(|file| file.name == source.name).and_then(|file| file.path.as_deref());
    let name = known.unwrap_or(Path::new(&source.name)).to_string_lossy().into_owned();
    m.store.atom(&name)
}

/// `File:Line`
pub(super) fn line_term(m: &mut Machine, source: &Source, span: Span) -> Cell {
    let parts = [file_name(m, source), Cell::count(source.line(span.start))];
    m.store.compound(Atom::COLON, &parts)
}

/// `error(syntax_error(Cause), file(File, Line, Column, Offset))`, where the offset is in bytes.
pub(super) fn syntax_error_term(m: &mut Machine, cause: &str, source: &Source, span: Span) -> Cell {
    let ((line, column), cause) = (source.position(span.start), m.store.atom(cause));
    let [line, column, offset] = [line, column - 1, span.start].map(Cell::count);
    let place = [file_name(m, source), line, column, offset];
    let parts = [m.store.named("syntax_error", &[cause]), m.store.named("file", &place)];
    m.store.compound(Atom::ERROR, &parts)
}

impl Loader {
    /// A diagnostic about the clause that is being loaded.
    pub(super) fn remark(
        m: &mut Machine,
        severity: Severity,
        kind: DiagnosticKind,
        message: String,
    ) -> Diagnostic {
        let (source, span) = &Self::current(m).clause;
        Diagnostic::new(severity, source, *span, message).with_kind(kind)
    }

    /// Reports something for which SWI-Prolog has no message of its own. The hook gets `format("~w", [Text])`.
    pub fn report(m: &mut Machine, diagnostic: Diagnostic) {
        let text = diagnostic.message().to_owned();
        Self::report_as(m, diagnostic, |m| {
            let text = m.store.string(&text);
            let parts = [m.store.string("~w"), m.store.list(&[text])];
            m.store.named("format", &parts)
        });
    }

    /// `message` makes the term for the hook, and is called only if there is one.
    pub(super) fn report_as(m: &mut Machine, report: Diagnostic, message: impl FnOnce(&mut Machine) -> Cell) {
        Self::queue_for_hook(m, report, false, message);
    }

    /// As [`Loader::report_as`]. What `is_for_hook_only` is not shown even if no hook takes it.
    pub(super) fn queue_for_hook(
        m: &mut Machine,
        diagnostic: Diagnostic,
        is_for_hook_only: bool,
        message: impl FnOnce(&mut Machine) -> Cell,
    ) {
        let message = (Self::is_in_directive(m) && has_hook(m) && !is_checking(m)).then(|| message(m));
        match message.and_then(|message| m.store.flatten(message, Attributes::Drop).ok()) {
            Some(message) => {
                Self::charge_to_load(m, diagnostic.bytes() + message.bytes());
                Self::current(m).pending.push_back(PendingMessage { diagnostic, message, is_for_hook_only })
            }
            None if is_for_hook_only => {}
            None => Self::announce(m, diagnostic),
        }
    }

    /// Counts a diagnostic of the load, keeps it with its file, and passes it on.
    pub(super) fn announce(m: &mut Machine, diagnostic: Diagnostic) {
        let loader = Self::of(m);
        loader.errors += usize::from(diagnostic.severity() == Severity::Error);
        if let Some(file) = loader.loads.last().map(|load| load.file())
            && loader.file(file).problems.len() < MOST_KEPT
            && diagnostic.kind() != DiagnosticKind::ProgramMessage
        {
            Arc::make_mut(&mut loader.file(file).problems).push(diagnostic.clone());
        }
        Self::pass_on(m, diagnostic);
    }

    /// Gives a diagnostic to the host if it is collecting them, and otherwise shows it.
    pub(super) fn pass_on(m: &mut Machine, diagnostic: Diagnostic) {
        let bytes = diagnostic.bytes();
        let Some(collected) = &mut Self::of(m).collected else { return Self::show(m, &diagnostic) };
        collected.push(diagnostic);
        Self::charge_to_load(m, bytes);
    }

    /// Counts memory against the limit until the outermost load ends, since a directive can make diagnostics for ever.
    fn charge_to_load(m: &mut Machine, bytes: usize) {
        let (loader, store) = m.state::<Self>();
        if let Some(load) = loader.loads.first_mut() {
            load.charged += bytes;
            store.charge(bytes);
        }
    }

    pub(super) fn show(m: &mut Machine, diagnostic: &Diagnostic) {
        let is_standard = m.env.streams.aliases.get(Atom::USER_ERROR) == Some(StreamId::USER_ERROR);
        if let Some(listener) = Self::of(m).listener.filter(|_| is_standard && m.store.budget.can_pause) {
            // A stream that cannot be written is reported when the query ends.
            let _ = m.flush_output();
            note_message(m, diagnostic.severity());
            return listener(m, diagnostic.clone());
        }
        write_message(m, diagnostic.severity(), &format!("{diagnostic}\n"));
    }
}
