//! Reading terms, from streams and from texts.

use super::writing::spelled;
use super::{check_bound, stream_and};
use crate::builtins::arguments::{Argument, OrNil, Text};
use crate::machine::Machine;
use crate::stream::Content;
use crate::syntax::{Form, NamedVariable, Parsed, ReadOptions, Reader, Setting, WriteOptions, named};
use crate::term::{Atom, Cell, Fallible, Fault, FaultKind};

named! {
    /// An option that is to hear about the term's variables.
    Report { Variables "variables", Names "variable_names", Singletons "singletons" }
}

/// What a list of `read_term/2` asks for.
struct Request {
    syntax: ReadOptions,
    reports: Vec<(Report, Cell)>,
    fails_on_error: bool,
}

impl Request {
    fn of(m: &Machine, list: Cell) -> Fallible<Self> {
        const DOMAIN: &str = "read_option";
        let mut request = Self { syntax: m.flags.read.clone(), reports: Vec::new(), fails_on_error: false };
        Setting::each(&m.store, list, m.flags.iso, |option| {
            match (option.name, Report::of(option.name)) {
                (_, Some(report)) => request.reports.push((report, option.value)),
                ("double_quotes", _) => request.syntax.double_quotes = option.word(DOMAIN, Form::of)?,
                ("back_quotes", _) => request.syntax.back_quotes = option.word(DOMAIN, Form::of)?,
                ("syntax_errors", _) => {
                    request.fails_on_error = option.word(DOMAIN, |word| match word {
                        "error" => Some(false),
                        _ => matches!(word, "fail" | "quiet").then_some(true),
                    })?;
                }
                _ => option.ignore(DOMAIN, m.flags.iso)?,
            }
            Ok(())
        })?;
        Ok(request)
    }

    fn answer(&self, m: &mut Machine, read: Fallible<Option<Parsed>>, wanted: Cell) -> Fallible<bool> {
        let is_syntax = |fault: &Fault| matches!(*fault.0, FaultKind::Error { name: "syntax_error", .. });
        let (term, variables) = match read {
            Ok(Some(parsed)) => (parsed.term, parsed.variables),
            Ok(None) => (Atom::END_OF_FILE.into(), Vec::new()),
            Err(fault) if self.fails_on_error && is_syntax(&fault) => return Ok(false),
            Err(fault) => return Err(fault),
        };
        // All are made before any is unified, since that may bind the term's variables.
        let mut pairs = vec![(wanted, term)];
        for &(report, given) in &self.reports {
            m.store.watch.spend(8)?;
            m.store.reserve(8 * size_of::<Cell>() * variables.len())?;
            let items = match report {
                Report::Variables => m.store.variables(term),
                Report::Singletons => bindings(m, &variables, |variable| variable.occurrences == 1)?,
                Report::Names => bindings(m, &variables, |_| true)?,
            };
            let list = m.store.list_of(items.len(), |position| items[position], Cell::NIL)?;
            pairs.push((given, list));
        }
        Ok(pairs.into_iter().all(|(given, found)| !m.store.watch.abandons(8) && m.unify(given, found)))
    }

    /// Reads the first term of a text, whose full stop may be left out.
    fn parse(&self, m: &mut Machine, text: Cell, wanted: Cell) -> Fallible<bool> {
        let Text(text) = Text::read(m, text)?;
        let read =
            Reader::new(&text, 0).with_optional_full_stop().read(&mut m.store, &m.operators, &self.syntax);
        self.answer(m, read.map_err(|error| error.fault()), wanted)
    }
}

/// A `Name = Variable` for each variable that is wanted.
fn bindings(
    m: &mut Machine,
    variables: &[NamedVariable],
    is_wanted: fn(&NamedVariable) -> bool,
) -> Fallible<Vec<Cell>> {
    let mut pairs = Vec::new();
    for variable in variables {
        m.store.watch.spend(16 + variable.name.len())?;
        if is_wanted(variable) {
            let name = m.store.try_intern(&variable.name)?.into();
            pairs.push(m.store.compound(Atom::EQUAL, &[name, variable.cell]));
        }
    }
    Ok(pairs)
}

fn read_with(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Fallible<bool> {
    check_bound(stream)?;
    let request = Request::of(m, options)?;
    let read =
        m.streams.input(&mut m.store, stream, Some(Content::Text))?.term(&m.operators, &request.syntax);
    request.answer(m, read, term)
}

/// %! read(-Term) is det.
/// %! read(+Stream, -Term) is det.
/// Reads a term that ends in a full stop, or `end_of_file`.
/// @iso
pub(crate) fn read(m: &mut Machine) -> Fallible<bool> {
    let (stream, [term]) = stream_and(m);
    read_with(m, stream, term, Cell::NIL)
}

/// %! read_term(-Term, +Options) is det.
/// %! read_term(+Stream, -Term, +Options) is det.
/// As `read/1`. The options are `variables(List)`, `variable_names(Bindings)`, `singletons(Bindings)`,
/// `double_quotes(Kind)`, `back_quotes(Kind)` and `syntax_errors(error, fail or quiet)`.
/// @iso
pub(crate) fn read_term(m: &mut Machine) -> Fallible<bool> {
    let (stream, [term, options]) = stream_and(m);
    read_with(m, stream, term, options)
}

/// %! read_term_from_atom(+Text, -Term, +Options) is det.
/// Reads Term from Text, with the options of `read_term/2`.
pub(crate) fn read_term_from_atom(m: &mut Machine, text: Cell, term: Cell, options: Cell) -> Fallible<bool> {
    Request::of(m, options)?.parse(m, text, term)
}

/// %! atom_to_term(+Text, -Term, -Bindings) is det.
/// Reads Term from Text. Bindings has a `Name = Variable` for each of its named variables.
pub(crate) fn atom_to_term(m: &mut Machine, text: Cell, term: Cell, names: Cell) -> Fallible<bool> {
    let option = m.store.named("variable_names", &[names]);
    let options = m.store.list(&[option]);
    read_term_from_atom(m, text, term, options)
}

fn convert(m: &mut Machine, term: Cell, text: Cell, form: Form, options: Cell) -> Fallible<bool> {
    if !text.is_variable() {
        return read_term_from_atom(m, text, term, options);
    }
    let quoted = m.store.named("quoted", &[Cell::TRUE]);
    let options = m.store.cons(quoted, options);
    let written = spelled(m, term, &WriteOptions::from_list(&m.store, options, m.flags.iso)?)?;
    let written = form.build(&mut m.store, &written)?;
    Ok(m.unify(text, written))
}

/// %! term_to_atom(?Term, ?Atom) is semidet.
/// Reads Term from Atom if that is given, and otherwise writes Term, with quotes, to make it.
pub(crate) fn term_to_atom(m: &mut Machine, term: Cell, atom: Cell) -> Fallible<bool> {
    convert(m, term, atom, Form::Atom, Cell::NIL)
}

/// %! term_string(?Term, ?String) is semidet.
/// %! term_string(?Term, ?String, +Options) is semidet.
/// As `term_to_atom/2`, with a string. Options are those of `read_term/2` or of `write_term/2`.
pub(crate) fn term_string(
    m: &mut Machine,
    term: Cell,
    string: Cell,
    OrNil(options): OrNil,
) -> Fallible<bool> {
    convert(m, term, string, Form::String, options)
}
