//! Reads one clause after another from a text, onto the heap.
//!
//! After an error the heap is as it was and the reader stands past the faulty clause, so loading goes on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::advice::explain;
use super::characters::is_symbol;
use super::lexer::Lexer;
use super::parser::{LIMIT, Parser};
use super::{ClauseScanner, Diagnostic, DiagnosticKind, Form, Operators, Source, Span};
use crate::term::{Cell, Fault, HeapIndex, Store};

#[derive(Clone, Debug)]
pub(crate) struct ReadOptions {
    /// Refuses every extension of the standard's syntax.
    pub iso: bool,
    pub double_quotes: Form,
    pub back_quotes: Form,
    /// Whether a backslash between quotes starts an escape sequence.
    pub character_escapes: bool,
    /// Only a name that starts with `_` is a variable.
    pub var_prefix: bool,
    /// Reads `Name(...)` as `'Name'(...)`.
    pub variable_functors: bool,
    /// The table of `char_conversion/2` while its flag is on, and otherwise empty.
    pub conversions: Arc<BTreeMap<char, char>>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            iso: false,
            double_quotes: Form::String,
            back_quotes: Form::Codes,
            character_escapes: true,
            var_prefix: false,
            variable_functors: false,
            conversions: Arc::default(),
        }
    }
}

impl ReadOptions {
    pub fn iso() -> Self {
        Self { iso: true, double_quotes: Form::Codes, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NamedVariable {
    pub name: String,
    pub cell: Cell,
    pub occurrences: usize,
    /// The first occurrence.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub term: Cell,
    /// In order of first occurrence, without `_`.
    pub variables: Vec<NamedVariable>,
    /// The term and its full stop.
    pub span: Span,
    /// The span of what each heap cell from `base` on holds.
    pub(super) spans: Vec<Span>,
    pub(super) base: HeapIndex,
}

impl Parsed {
    /// Where the argument that the cell at `index` holds was written. Good until the heap is collected.
    #[inline]
    pub fn argument_span(&self, index: HeapIndex) -> Option<Span> {
        self.spans.get(index.0.checked_sub(self.base.0)?).copied().filter(|span| span.end > 0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SyntaxError {
    /// The argument of `syntax_error/1`.
    pub cause: &'static str,
    pub message: String,
    pub hint: Option<String>,
    pub span: Span,
}

impl SyntaxError {
    pub fn new(cause: &'static str, message: &str, span: Span) -> Self {
        Self { cause, message: message.into(), hint: None, span }
    }

    pub fn diagnostic(&self, source: &Source) -> Diagnostic {
        let diagnostic = Diagnostic::error(source, self.span, format!("syntax error: {}", self.message))
            .with_kind(DiagnosticKind::Syntax);
        self.hint.iter().fold(diagnostic, Diagnostic::with_hint)
    }

    /// Whether the reader ran out of memory, and the text may be right.
    pub fn is_limit(&self) -> bool {
        self.cause == LIMIT
    }

    pub fn fault(&self) -> Fault {
        if self.is_limit() {
            return Fault::memory();
        }
        Fault::syntax(self.cause).with_message(match &self.hint {
            Some(hint) => format!("{}; {hint}", self.message),
            None => self.message.clone(),
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    offset: usize,
    needs_full_stop: bool,
}

impl<'a> Reader<'a> {
    /// Starts at a byte offset. At the very start, a `#!` line is skipped.
    pub fn new(text: &'a str, offset: usize) -> Self {
        let is_script = offset == 0 && text.starts_with("#!");
        let offset = if is_script { text.find('\n').unwrap_or(text.len()) } else { offset };
        Self { text, offset, needs_full_stop: true }
    }

    /// The same for a program, whose first line is skipped if it starts with `#`, unless that begins a compound term.
    pub fn of_program(text: &'a str, offset: usize) -> Self {
        let is_remark =
            offset == 0 && text.starts_with('#') && !text.trim_start_matches(is_symbol).starts_with('(');
        Self::new(text, if is_remark { text.find('\n').unwrap_or(text.len()) } else { offset })
    }

    /// Lets the end of the text stand for a full stop.
    pub fn with_optional_full_stop(self) -> Self {
        Self { needs_full_stop: false, ..self }
    }

    /// The offset just after the last full stop that was read.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The next clause, or `None` if only layout is left.
    pub fn read(
        &mut self,
        store: &mut Store,
        operators: &Operators,
        options: &ReadOptions,
    ) -> Result<Option<Parsed>, SyntaxError> {
        let start = self.offset;
        let read = if options.conversions.is_empty() {
            self.read_plain(store, operators, options)
        } else {
            self.read_converted(store, operators, options)
        };
        store.budget.charge(self.offset.saturating_sub(start));
        read
    }

    fn read_plain(
        &mut self,
        store: &mut Store,
        operators: &Operators,
        options: &ReadOptions,
    ) -> Result<Option<Parsed>, SyntaxError> {
        let (start, top) = (self.offset, store.heap.top());
        let lexer = Lexer::following(self.text, start, options);
        let parsed = Parser::new(lexer, store, operators, options).clause(self.needs_full_stop);
        self.offset = parsed.as_ref().ok().and_then(Option::as_ref).map_or(self.text.len(), |it| it.span.end);
        parsed.map_err(|mistake| {
            store.heap.truncate(top);
            if mistake.cause == LIMIT {
                return SyntaxError::new(LIMIT, "the term is too large", mistake.span);
            }
            let is_operator = |name: &str| store.atoms.find(name).is_some_and(|it| operators.is_operator(it));
            let (error, resume) = explain(self.text, start, options, mistake, &is_operator);
            self.offset = Lexer::following(self.text, resume, options).clause_end(&store.budget);
            error
        })
    }

    /// Reads a converted copy of the clause. Its spans are exact unless a conversion changes a width in bytes.
    #[cold]
    fn read_converted(
        &mut self,
        store: &mut Store,
        operators: &Operators,
        options: &ReadOptions,
    ) -> Result<Option<Parsed>, SyntaxError> {
        let start = self.offset;
        let mut scanner = ClauseScanner::following(options);
        let mut converted = String::new();
        for original in self.text.get(start..).unwrap_or("").chars() {
            let conversion = options.conversions.get(&original).filter(|_| !scanner.is_in_quotes());
            let character = conversion.copied().unwrap_or(original);
            if scanner.push(character) {
                break;
            }
            converted.push(character);
            self.offset += original.len_utf8();
        }
        let shift = |span: &mut Span| *span = Span::new(span.start + start, span.end + start);
        let mut reader = Reader { needs_full_stop: self.needs_full_stop, ..Reader::new(&converted, 0) };
        let mut result = reader.read_plain(store, operators, options);
        match &mut result {
            Ok(None) => {}
            Ok(Some(parsed)) => {
                shift(&mut parsed.span);
                let firsts = parsed.variables.iter_mut().map(|variable| &mut variable.span);
                let spans = parsed.spans.iter_mut().chain(firsts);
                spans.filter(|span| span.end > 0).for_each(shift);
            }
            Err(error) => shift(&mut error.span),
        }
        result
    }
}

/// Reads a text that holds exactly one term, with or without a full stop.
pub(crate) fn read_term(
    text: &str,
    store: &mut Store,
    operators: &Operators,
    options: &ReadOptions,
) -> Result<Parsed, SyntaxError> {
    let mut reader = Reader::new(text, 0).with_optional_full_stop();
    let parsed = reader.read(store, operators, options)?;
    let parsed =
        parsed.ok_or_else(|| SyntaxError::new("end_of_file", "there is no term here", Span::default()))?;
    let span = match Lexer::new(text, reader.offset(), options.iso).token() {
        Ok(token) if token.kind == super::TokenKind::EndOfText => return Ok(parsed),
        Ok(token) => token.span,
        Err(mistake) => mistake.span,
    };
    Err(SyntaxError::new("end_of_clause_expected", "there is more text after the full stop", span))
}
