//! Writing terms and layout.

use super::{check_bound, stream_and};
use crate::builtins::arguments::OrNil;
use crate::machine::{Machine, Outcome};
use crate::stream::Content;
use crate::syntax::{self, WriteOptions};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Number};

/// A term as text.
pub(crate) fn spelled(m: &Machine, term: Cell, options: &WriteOptions) -> Fallible<String> {
    let mut text = String::new();
    syntax::write_term(&mut text, &m.store, &m.operators, term, options).map(|()| text)
}

fn emit(m: &mut Machine, stream: Option<Cell>, term: Cell, options: WriteOptions) -> Fallible<()> {
    let text = spelled(m, term, &WriteOptions { iso: m.flags.iso, ..options })?;
    m.streams.write(&mut m.store, stream, &text)
}

/// %! write(@Term) is det.
/// %! write(+Stream, @Term) is det.
/// Writes Term for a person to read: with operators, and without quotes.
/// @iso
pub(crate) fn write(m: &mut Machine) -> Fallible<()> {
    let (stream, [term]) = stream_and(m);
    emit(m, stream, term, WriteOptions::write())
}

/// %! writeln(@Term) is det.
/// %! writeln(+Stream, @Term) is det.
/// Writes Term as `write/1` does, and ends the line.
pub(crate) fn writeln(m: &mut Machine) -> Fallible<()> {
    let (stream, [term]) = stream_and(m);
    emit(m, stream, term, WriteOptions { newline: true, ..WriteOptions::write() })
}

/// %! writeq(@Term) is det.
/// %! writeq(+Stream, @Term) is det.
/// Writes Term with the quotes that it needs to be read back.
/// @iso
pub(crate) fn writeq(m: &mut Machine) -> Fallible<()> {
    let (stream, [term]) = stream_and(m);
    emit(m, stream, term, WriteOptions::writeq())
}

/// %! write_canonical(@Term) is det.
/// %! write_canonical(+Stream, @Term) is det.
/// Writes Term with quotes and without operators, so that it reads back under any operator table.
/// @iso
pub(crate) fn write_canonical(m: &mut Machine) -> Fallible<()> {
    let (stream, [term]) = stream_and(m);
    emit(m, stream, term, WriteOptions::canonical(&m.store, term, m.flags.iso)?)
}

/// %! display(@Term) is det.
/// %! display(+Stream, @Term) is det.
/// Writes Term without operators, which shows how it is built.
pub(crate) fn display(m: &mut Machine) -> Fallible<()> {
    let (stream, [term]) = stream_and(m);
    emit(
        m,
        stream,
        term,
        WriteOptions { ignore_ops: true, quoted: true, dotlists: true, ..WriteOptions::default() },
    )
}

/// Whether the program defines the hook `portray/1`.
pub(super) fn has_portray(m: &Machine) -> bool {
    let hook = m.store.atoms.find("portray").map(|name| Functor::new(name, 1));
    hook.and_then(|hook| m.look_up_in_program(Atom::USER, hook)).is_some()
}

fn write_portrayed(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    let stream = stream.unwrap_or_else(|| m.streams.current_output().to_term(&mut m.store));
    Outcome::CallFree(m.library_goal("write_portrayed", &[stream, term, options]))
}

/// %! write_term(@Term, +Options) is det.
/// %! write_term(+Stream, @Term, +Options) is det.
/// Writes Term as the options say: `quoted(Bool)`, `ignore_ops(Bool)`, `numbervars(Bool)`, `portray(Bool)`,
/// `variable_names(Bindings)`, `max_depth(N)`, `priority(N)`, `spacing(next_argument)`, `dotlists(Bool)`,
/// `brace_terms(Bool)`, `fullstop(Bool)` and `nl(Bool)`.
/// @iso
pub(crate) fn write_term(m: &mut Machine) -> Fallible<Outcome> {
    let (stream, [term, list]) = stream_and(m);
    check_bound(stream)?;
    let options = WriteOptions::from_list(&m.store, list, m.flags.iso)?;
    if options.portray && has_portray(m) {
        return Ok(write_portrayed(m, stream, term, list));
    }
    emit(m, stream, term, options).map(|()| Outcome::True)
}

/// %! print(@Term) is det.
/// %! print(+Stream, @Term) is det.
/// Writes Term as `writeq/1` does, except for the subterms that the program's own `portray/1` writes.
pub(crate) fn print(m: &mut Machine) -> Fallible<Outcome> {
    let (stream, [term]) = stream_and(m);
    if !has_portray(m) {
        return emit(m, stream, term, WriteOptions::writeq()).map(|()| Outcome::True);
    }
    let options = ["quoted", "numbervars"].map(|name| m.store.named(name, &[Cell::TRUE]));
    let options = m.store.list(&options);
    Ok(write_portrayed(m, stream, term, options))
}

/// %! portray_clause(@Clause) is det.
/// %! portray_clause(+Stream, @Clause) is det.
/// %! portray_clause(+Stream, @Clause, +Options) is det.
/// Writes Clause as a program would have it: one goal a line, with named variables and a full stop. The option
/// `variable_names(Bindings)` gives the names.
pub(crate) fn portray_clause(
    m: &mut Machine,
    first: Cell,
    second: Option<Cell>,
    OrNil(options): OrNil,
) -> Fallible<()> {
    let (stream, clause) = second.map_or((None, first), |clause| (Some(first), clause));
    let WriteOptions { labels, iso, .. } = WriteOptions::from_list(&m.store, options, m.flags.iso)?;
    let (mut text, options) = (String::new(), WriteOptions { labels, iso, ..WriteOptions::default() });
    syntax::portray_clause(&mut text, &m.store, &m.operators, clause, options)?;
    m.streams.write(&mut m.store, stream, &text)
}

/// %! nl is det.
/// %! nl(+Stream) is det.
/// Ends the line.
/// @iso
pub(crate) fn nl(m: &mut Machine) -> Fallible<()> {
    let (stream, []) = stream_and(m);
    m.streams.write(&mut m.store, stream, "\n")
}

/// %! tab(+Count) is det.
/// %! tab(+Stream, +Count) is det.
/// Writes Count spaces. Count may be an arithmetic expression.
pub(crate) fn tab(m: &mut Machine) -> Fallible<()> {
    let (stream, [expression]) = stream_and(m);
    let count = match m.evaluate(expression)? {
        Number::Integer(count) => usize::try_from(count).unwrap_or(0),
        _ => return Err(Fault::type_error("integer", expression)),
    };
    m.streams.output(&mut m.store, stream, Some(Content::Text))?.repeat(' ', count)
}

/// %! flush_output is det.
/// %! flush_output(+Stream) is det.
/// Hands on what has been written and is still in the stream's buffer.
/// @iso
pub(crate) fn flush_output(m: &mut Machine) -> Fallible<()> {
    let (stream, []) = stream_and(m);
    m.streams.output(&mut m.store, stream, None)?.flush()
}

/// %! ttyflush is det.
/// Flushes `user_output`, so that a prompt shows.
pub(crate) fn ttyflush(m: &mut Machine) -> Fallible<()> {
    m.flush_output()
}
