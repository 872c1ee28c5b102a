//! Text to and from the terms that a host owns, with the default operators and no engine.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::{
    Diagnostic, Operators, Parsed, ReadOptions, Reader, Source, Span, WriteOptions, read_term, write_term,
};
use crate::term::{Cell, Importer, Store, Term, TermRef, View};

impl Parsed {
    /// A copy of the term in which the variables keep their names.
    pub fn to_term(&self, store: &Store) -> Term {
        let names: FxHashMap<_, _> =
            self.variables.iter().map(|known| (known.cell.index(), &*known.name)).collect();
        store.view(self.term).to_named_term(&|index| Some(names.get(&index).copied().unwrap_or("_")))
    }
}

impl FromStr for Term {
    type Err = Diagnostic;

    /// Reads one term, with or without a full stop.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let mut store = Store::new();
        let operators = Operators::new(&mut store);
        match read_term(text, &mut store, &operators, &ReadOptions::default()) {
            Ok(parsed) => Ok(parsed.to_term(&store)),
            Err(error) => Err(error.diagnostic(&Source::new("text", text))),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut store = Store::new();
        let operators = Operators::new(&mut store);
        let mut importer = Importer::default();
        let term = importer.import(&mut store, self);
        let variable_names =
            importer.into_variables().into_iter().map(|(name, cell)| (cell, name.to_owned())).collect();
        let options =
            WriteOptions { quoted: true, variable_names, anonymous: true, ..WriteOptions::default() };
        let mut text = String::new();
        // Shared subterms can spell out to more than memory holds, and `to_string` panics on an error.
        if write_term(&mut text, &store, &operators, term, &options).is_err() {
            text.push_str("...");
        }
        formatter.pad(&text)
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Display for TermRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_term(), formatter)
    }
}

impl fmt::Debug for TermRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A clause of a data file.
pub(crate) struct Datum {
    pub term: Term,
    /// The term and its full stop.
    pub span: Span,
    /// One for each subterm, breadth first: its span, and the position of its first argument.
    places: Vec<(Span, usize)>,
}

impl Datum {
    fn new(store: &Store, parsed: &Parsed) -> Self {
        let mut subterms: Vec<Cell> = vec![parsed.term];
        let mut places = vec![(parsed.span, 0)];
        let mut position = 0;
        while let Some(&term) = subterms.get(position) {
            let (first, arity) = store.cells().argument_range(term);
            places[position].1 = places.len();
            let whole = places[position].0;
            places
                .extend((0..arity).map(|offset| (parsed.argument_span(first + offset).unwrap_or(whole), 0)));
            subterms.extend(store.cells().arguments(term));
            position += 1;
        }
        Self { term: parsed.to_term(store), span: parsed.span, places }
    }

    pub fn root(&self) -> Spanned<'_> {
        Spanned { term: self.term.as_ref(), span: self.span, places: &self.places, first_argument: 1 }
    }
}

/// A part of a [`Datum`], with where it was written.
#[derive(Clone, Copy)]
pub(crate) struct Spanned<'a> {
    pub term: TermRef<'a>,
    pub span: Span,
    places: &'a [(Span, usize)],
    first_argument: usize,
}

impl Spanned<'_> {
    /// The argument at `position`, from 0.
    pub fn argument(self, position: usize) -> Option<Self> {
        let View::Compound(_, arguments) = self.term.view() else { return None };
        let term = arguments.get(position)?;
        let &(span, first_argument) = self.places.get(self.first_argument + position)?;
        Some(Self { term, span, first_argument, ..self })
    }

    pub fn arguments(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |position| self.argument(position))
    }

    /// The items, if this is a proper list.
    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        self.term.as_list()?;
        Some(std::iter::successors(Some(self), |rest| rest.argument(1)).filter_map(|pair| pair.argument(0)))
    }
}

/// Reads each clause of a source as data. Reading goes on after a syntax error.
pub(crate) fn read_data(source: &Source) -> impl Iterator<Item = Result<Datum, Diagnostic>> {
    let mut store = Store::new();
    let operators = Operators::new(&mut store);
    let mut reader = Reader::new(&source.text, 0);
    std::iter::from_fn(move || {
        store.heap.truncate(Default::default());
        let result = reader.read(&mut store, &operators, &ReadOptions::default()).transpose()?;
        Some(result.map(|parsed| Datum::new(&store, &parsed)).map_err(|error| error.diagnostic(source)))
    })
}
