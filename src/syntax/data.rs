//! Text to and from the terms that a host owns, with the default operators and no engine.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::{Diagnostic, Operators, Parsed, ReadOptions, Source, WriteOptions, head, read_term, write_term};
use crate::term::{Importer, Store, Term, TermRef};

/// The text of a term may take this much more than the text of any term of its size that shares no parts.
const SPARE_BYTES: usize = 4 << 20;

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
        let variable_names = importer.into_variables().into_iter().map(|(name, cell)| (cell, name)).collect();
        // Shared subterms can spell out to more than memory holds, and `to_string` panics on an error.
        let max_bytes =
            store.memory_used().saturating_add(self.bytes()).saturating_mul(8).saturating_add(SPARE_BYTES);
        store.memory_limit = usize::MAX;
        let options = WriteOptions {
            quoted: true,
            variable_names,
            anonymous: true,
            max_bytes,
            ..WriteOptions::default()
        };
        let mut text = String::new();
        if write_term(&mut text, &store, &operators, term, &options).is_err() || text.len() > max_bytes {
            text.truncate(head(&text, max_bytes).len());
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
