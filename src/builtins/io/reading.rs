//! Reading terms, from streams and from texts.

use super::writing::{has_portray, listed_options, spelled};
use super::{check_bound, stream_and};
use crate::builtins::arguments::{Argument, OrNil, Text};
use crate::builtins::halting::{halt_after_message, write_message};
use crate::machine::{Machine, Outcome};
use crate::stream::{Content, Position};
use crate::syntax::{
    Form, NamedVariable, Operators, Parsed, ReadOptions, Reader, Setting, Severity, Span, TermLayout, named,
};
use crate::term::{Atom, Cell, Fallible, Fault, FaultKind};

const DOMAIN: &str = "read_option";

named! {
    /// An option whose argument is unified with something about the term.
    ReadReport {
        Variables "variables", Names "variable_names", Singletons "singletons", Quotations "quasi_quotations",
        Start "term_position", Parts "subterm_positions", Comments "comments"
    }
}

named! {
    /// What a syntax error does. With `dec10`, it is shown and the next term is read.
    OnError { Raise "error", Fail "fail", Quiet "quiet", Skip "dec10" }
}

/// What a list of `read_term/2` asks for.
struct ReadRequest {
    operators: Operators,
    syntax: ReadOptions,
    reports: Vec<(ReadReport, Cell)>,
    on_error: OnError,
    warns_of_singletons: bool,
    /// Whether `@(Template, Substitutions)` stands for a cyclic term.
    cycles: bool,
}

/// The text that a term was read from, and where in its stream that starts.
type TextAndStart<'a> = (&'a str, Position);

impl ReadRequest {
    fn of(m: &Machine, list: Cell) -> Fallible<Self> {
        // The other options override the module's flags, wherever they stand.
        let mut module = m.env.flags.source_module();
        Setting::each(&m.store, list, m.env.flags.iso, |option| match option.name {
            "module" => option.accept(DOMAIN, option.value.as_atom()).map(|name| module = name),
            _ => Ok(()),
        })?;
        let mut request = Self {
            operators: m.operators_in(module),
            syntax: m.env.flags.read_in(module),
            reports: Vec::new(),
            on_error: OnError::Raise,
            warns_of_singletons: false,
            cycles: false,
        };
        Setting::each(&m.store, list, m.env.flags.iso, |option| request.take(m, &option))?;
        Ok(request)
    }

    fn take(&mut self, m: &Machine, option: &Setting<'_>) -> Fallible<()> {
        match (option.name, ReadReport::of(option.name)) {
            ("singletons", _) if option.value.as_atom().is_some_and(|it| m.store.text(it) == "warning") => {
                self.warns_of_singletons = true;
            }
            (_, Some(report)) => self.reports.push((report, option.value)),
            ("double_quotes", _) => self.syntax.double_quotes = option.word(DOMAIN, Form::of)?,
            ("back_quotes", _) => self.syntax.back_quotes = option.word(DOMAIN, Form::of)?,
            ("backquoted_string", _) if option.truth(DOMAIN)? => self.syntax.back_quotes = Form::String,
            ("character_escapes", _) => self.syntax.character_escapes = option.truth(DOMAIN)?,
            ("var_prefix", _) => self.syntax.var_prefix = option.truth(DOMAIN)?,
            ("syntax_errors", _) => self.on_error = option.word(DOMAIN, OnError::of)?,
            ("cycles", _) => self.cycles = option.truth(DOMAIN)?,
            ("module" | "backquoted_string", _) => {}
            _ => option.ignore(DOMAIN, m.env.flags.iso)?,
        }
        Ok(())
    }

    fn needs_text(&self) -> bool {
        self.reports
            .iter()
            .any(|report| matches!(report.0, ReadReport::Start | ReadReport::Parts | ReadReport::Comments))
    }

    /// Whether to go on to the next term after this result. If so, its error has been shown.
    fn skips(&self, m: &mut Machine, read: &Fallible<Option<Parsed>>) -> Fallible<bool> {
        let Some(cause) = read.as_ref().err().and_then(syntax_message) else { return Ok(false) };
        if self.on_error == OnError::Skip {
            write_message(m, Severity::Error, &format!("error: syntax error: {cause}\n"));
            halt_after_message(m)?;
        }
        m.store.budget.spend(256).map(|()| self.on_error == OnError::Skip)
    }

    fn answer(
        &self,
        m: &mut Machine,
        read: Fallible<Option<Parsed>>,
        (text, start): TextAndStart<'_>,
        wanted: Cell,
    ) -> Fallible<bool> {
        let parsed = match read {
            Err(fault) if self.on_error != OnError::Raise && syntax_message(&fault).is_some() => {
                return Ok(false);
            }
            read => read?,
        };
        let mut term = parsed.as_ref().map_or(Atom::END_OF_FILE.into(), |parsed| parsed.term);
        let variables = parsed.as_ref().map_or(&[][..], |parsed| &parsed.variables);
        let layout = self.needs_text().then(|| {
            let end = parsed.as_ref().map_or(text.len(), |parsed| parsed.span.end);
            TermLayout::of(&m.store, text, Span::new(0, end), &self.syntax, start.characters as usize)
        });
        let layout = layout.transpose()?.unwrap_or_default();
        // All are made before any is unified, since that may bind the term's variables.
        let mut pairs = Vec::new();
        for &(report, given) in &self.reports {
            m.store.budget.spend(8 + text.len() + variables.len())?;
            m.store.reserve(8 * size_of::<Cell>() * variables.len())?;
            let items = match report {
                ReadReport::Variables => m.store.variables(term),
                ReadReport::Singletons => bindings(m, variables.iter().filter(|it| it.occurrences == 1)),
                ReadReport::Names => bindings(m, variables.iter()),
                ReadReport::Quotations => Vec::new(),
                ReadReport::Comments => comments(m, &layout, (text, start))?,
                ReadReport::Start => {
                    let before = parsed.as_ref().map_or(text.len(), |parsed| parsed.span.start);
                    pairs.push((given, start.after(text.get(..before).unwrap_or("")).to_term(&mut m.store)));
                    continue;
                }
                ReadReport::Parts => {
                    pairs.push((given, layout.positions(&mut m.store, parsed.as_ref())?));
                    continue;
                }
            };
            pairs.push((given, m.store.list_of(items.len(), |position| items[position], Cell::NIL)?));
        }
        if self.warns_of_singletons {
            warn_of_singletons(m, variables);
        }
        if let Some([template, substitutions]) =
            m.store.matching(term, Atom::ascii(b'@')).filter(|_| self.cycles)
        {
            for item in m.store.items(substitutions)? {
                let [name, value] =
                    m.store.matching(item, Atom::EQUAL).ok_or_else(|| Fault::expected("=", item))?;
                pairs.push((name, value));
            }
            term = template;
        }
        Ok([(wanted, term)].into_iter().chain(pairs).all(|(given, found)| m.unify(given, found)))
    }

    /// Reads the first term of a text, whose full stop may be left out.
    fn parse(&self, m: &mut Machine, text: Cell, wanted: Cell) -> Fallible<bool> {
        let Text(text) = Text::read(m, text)?;
        let mut reader = Reader::new(&text, 0).with_optional_full_stop();
        loop {
            let read =
                reader.read(&mut m.store, &self.operators, &self.syntax).map_err(|error| error.fault());
            if !self.skips(m, &read)? {
                return self.answer(m, read, (&text, Position::START), wanted);
            }
        }
    }
}

fn syntax_message(fault: &Fault) -> Option<&str> {
    match &*fault.0 {
        FaultKind::Error { name: "syntax_error", message, .. } => Some(message.as_deref().unwrap_or("")),
        _ => None,
    }
}

/// A `Position-String` for each comment.
fn comments(
    m: &mut Machine,
    layout: &TermLayout,
    (text, mut position): TextAndStart<'_>,
) -> Fallible<Vec<Cell>> {
    let (mut pairs, mut offset) = (Vec::new(), 0);
    for comment in &layout.comments {
        m.store.reserve(128 * pairs.len())?;
        (position, offset) = (position.after(&text[offset..comment.start]), comment.start);
        let pair = [position.to_term(&mut m.store), m.store.string(comment.of(text))];
        pairs.push(m.store.compound(Atom::MINUS, &pair));
    }
    Ok(pairs)
}

fn warn_of_singletons(m: &mut Machine, variables: &[NamedVariable]) {
    let lonely = variables.iter().filter(|it| it.occurrences == 1 && !it.name.starts_with('_'));
    let names: Vec<&str> = lonely.map(|variable| variable.name.as_str()).collect();
    if !names.is_empty() {
        write_message(m, Severity::Warning, &format!("warning: singleton variables: {}\n", names.join(", ")));
    }
}

/// A `Name = Variable` for each variable.
fn bindings<'a>(m: &mut Machine, variables: impl Iterator<Item = &'a NamedVariable>) -> Vec<Cell> {
    let binding = |variable: &NamedVariable| {
        let name = m.store.atom(&variable.name);
        m.store.compound(Atom::EQUAL, &[name, variable.cell])
    };
    variables.map(binding).collect()
}

fn read_with(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Fallible<bool> {
    check_bound(stream)?;
    let request = ReadRequest::of(m, options)?;
    loop {
        let mut input = m.env.streams.input(&mut m.store, stream, Some(Content::Text))?;
        let start = input.start.1;
        let (read, text) = if request.needs_text() {
            let text = input.clause_text(&request.syntax)?.unwrap_or_default();
            let read = Reader::new(&text, 0).read(&mut m.store, &request.operators, &request.syntax);
            (read.map_err(|error| error.fault()), text)
        } else {
            (input.term(&request.operators, &request.syntax), String::new())
        };
        if !request.skips(m, &read)? {
            return request.answer(m, read, (&text, start), term);
        }
    }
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
/// `term_position(Position)`, `subterm_positions(Layout)`, `comments(Pairs)`, `module(Module)` for its operators and
/// flags, `double_quotes(Kind)`, `back_quotes(Kind)`, `character_escapes(Bool)`, `var_prefix(Bool)`, `cycles(Bool)`
/// and `syntax_errors(error, fail, quiet or dec10)`.
/// @iso
pub(crate) fn read_term(m: &mut Machine) -> Fallible<bool> {
    let (stream, [term, options]) = stream_and(m);
    read_with(m, stream, term, options)
}

/// %! read_term_from_atom(+Text, -Term, +Options) is det.
/// Reads Term from Text, with the options of `read_term/2`.
pub(crate) fn read_term_from_atom(m: &mut Machine, text: Cell, term: Cell, options: Cell) -> Fallible<bool> {
    ReadRequest::of(m, options)?.parse(m, text, term)
}

/// %! atom_to_term(+Text, -Term, -Bindings) is det.
/// Reads Term from Text. Bindings has a `Name = Variable` for each of its named variables.
pub(crate) fn atom_to_term(m: &mut Machine, text: Cell, term: Cell, names: Cell) -> Fallible<bool> {
    let option = m.store.named("variable_names", &[names]);
    let options = m.store.list(&[option]);
    read_term_from_atom(m, text, term, options)
}

fn convert(m: &mut Machine, term: Cell, text: Cell, form: Form, list: Cell) -> Fallible<Outcome> {
    if !text.is_variable() {
        return read_term_from_atom(m, text, term, list).map(Outcome::from);
    }
    let quoted = m.store.named("quoted", &[Cell::TRUE]);
    let list = m.store.cons(quoted, list);
    let options = listed_options(m, list)?;
    if options.portray && has_portray(m) {
        let arguments =
            [m.store.named(form.name(), &[text]), m.store.atom("~W"), m.store.list(&[term, list])];
        return Ok(Outcome::CallFree(m.library_goal("format", &arguments)));
    }
    let written = spelled(m, term, &options)?;
    let written = form.build(&mut m.store, &written)?;
    Ok(m.unify(text, written).into())
}

/// %! term_to_atom(?Term, ?Atom) is semidet.
/// Reads Term from Atom if that is given, and otherwise writes Term, with quotes, to make it.
pub(crate) fn term_to_atom(m: &mut Machine, term: Cell, atom: Cell) -> Fallible<Outcome> {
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
) -> Fallible<Outcome> {
    convert(m, term, string, Form::String, options)
}
