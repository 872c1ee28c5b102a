//! What an editor needs to know of Prolog text that is still being typed. Places are offsets in bytes.

use std::ops::Range;

use super::{ReferenceEntry, Session};
use crate::library::entries::{function_entries, function_entry, library_entries, own_entries};
use crate::syntax::{ClauseScanner, Lexer, TokenKind, is_alphanumeric};
use crate::term::ColdSort;

/// How far the first clause of a text has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "type", content = "end", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Scan {
    /// There is nothing but layout and finished comments.
    Blank,
    /// It has begun, and has no full stop yet.
    Unfinished,
    /// Its full stop ends at this offset.
    Ends(usize),
}

/// Looks for the end of the first clause or query, as the reader would. `iso` is as in
/// [`Engine::set_iso`](crate::Engine::set_iso).
///
/// ```
/// use grevy::session::{Scan, scan};
///
/// assert_eq!(scan("X = 'a. b'", false), Scan::Unfinished);
/// assert_eq!(scan("X = 1.5. Y", false), Scan::Ends(8));
/// ```
pub fn scan(text: &str, iso: bool) -> Scan {
    let mut scanner = ClauseScanner::new(iso);
    match scanner.feed(text) {
        Some(end) => Scan::Ends(end),
        None if scanner.is_at_full_stop() => Scan::Ends(text.len()),
        None if scanner.is_blank() => Scan::Blank,
        None => Scan::Unfinished,
    }
}

/// A token or a run of comments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Highlight {
    /// What it is.
    pub kind: HighlightKind,
    /// Where it is.
    pub range: Range<usize>,
    /// For a bracket, where the other of its pair is.
    pub partner: Option<usize>,
}

/// The kind of a piece of text, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum HighlightKind {
    /// An atom of letters and digits.
    Word,
    /// The same, with arguments.
    Functor,
    /// An atom of other characters, such as `=..` or `!`.
    Symbol,
    /// A variable.
    Variable,
    /// A number, which may be a character code.
    Number,
    /// Text in quotes of any kind, or a quote that is never closed.
    Quoted,
    /// A bracket, a comma, a bar or a full stop.
    Punctuation,
    /// A run of comments, of which the last may still be open.
    Comment,
    /// What no token may be, or a bracket that closes nothing.
    Mistake,
}

/// The tokens and the comments of any text, in order.
///
/// ```
/// use grevy::session::{HighlightKind::*, highlight};
///
/// let found = highlight("f(X) % c", false);
/// assert!(found.iter().map(|part| part.kind).eq([Functor, Punctuation, Variable, Punctuation, Comment]));
/// assert_eq!((&found[1].range, found[1].partner), (&(1..2), Some(3)));
/// ```
pub fn highlight(text: &str, iso: bool) -> Vec<Highlight> {
    let (mut parts, mut open): (Vec<Highlight>, Vec<(usize, u8)>) = Default::default();
    for (kind, range) in tokens(text, iso) {
        let mut part = Highlight { kind, range, partner: None };
        match *text[part.range.clone()].as_bytes() {
            [opener @ (b'(' | b'[' | b'{')] => open.push((parts.len(), opener)),
            [closer @ (b')' | b']' | b'}')] => match open
                .pop_if(|last| matches!(&[last.1, closer], b"()" | b"[]" | b"{}"))
            {
                Some((at, _)) => {
                    (parts[at].partner, part.partner) = (Some(part.range.start), Some(parts[at].range.start))
                }
                None => part.kind = HighlightKind::Mistake,
            },
            _ => {}
        }
        parts.push(part);
    }
    parts
}

pub(super) fn tokens(text: &str, iso: bool) -> impl Iterator<Item = (HighlightKind, Range<usize>)> {
    let mut lexer = Lexer::new(text, 0, iso);
    let comment_and_token = move || {
        let from = lexer.offset();
        let (read, to) = (lexer.token(), lexer.offset());
        // A mistake may lie within its token, which starts after the layout all the same.
        let start = from + Lexer::new(&text[from..to], 0, iso).layout_length();
        let kind = match read {
            Ok(token) => kind_of(&token.kind, &text[start..to], &text[to..]),
            Err(mistake) if mistake.cause == "end_of_file_in_quoted" => Some(HighlightKind::Quoted),
            Err(_) => (start < to).then_some(HighlightKind::Mistake),
        };
        let gap = &text[from..start];
        let comment = gap
            .find(['%', '/'])
            .map(|first| (HighlightKind::Comment, from + first..from + gap.trim_end().len()));
        (from < to).then(|| [comment, kind.map(|kind| (kind, start..to))])
    };
    std::iter::from_fn(comment_and_token).flatten().flatten()
}

fn kind_of(kind: &TokenKind<'_>, written: &str, after: &str) -> Option<HighlightKind> {
    Some(match kind {
        TokenKind::Variable(_) => HighlightKind::Variable,
        TokenKind::Number(_) => HighlightKind::Number,
        TokenKind::Name(_) if written.starts_with(is_alphanumeric) && after.starts_with('(') => {
            HighlightKind::Functor
        }
        TokenKind::Name(_) if written.starts_with(is_alphanumeric) => HighlightKind::Word,
        TokenKind::Name(_) if !written.starts_with('\'') => HighlightKind::Symbol,
        TokenKind::Name(_) | TokenKind::DoubleQuoted(_) | TokenKind::BackQuoted(_) => HighlightKind::Quoted,
        TokenKind::Punctuation(_) | TokenKind::FullStop => HighlightKind::Punctuation,
        TokenKind::EndOfText => return None,
    })
}

/// What the word before a cursor could become.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Completions {
    /// Where the word starts.
    pub start: usize,
    /// The name and the arity of each predicate that starts with it, in order.
    pub predicates: Vec<(String, usize)>,
}

impl Session {
    /// The predicates of the program and the library that could complete a text, which ends at the cursor. It can be
    /// asked at any time.
    pub fn complete(&self, text: &str) -> Completions {
        let start = text.trim_end_matches(|last: char| last.is_alphanumeric() || last == '_').len();
        let fits = |name: &str| start < text.len() && name.starts_with(&text[start..]);
        let library = self.engine.machine.borrow().catalogue().public().filter(|(name, ..)| fits(name));
        let own = self.predicates().filter(|(name, _)| fits(name));
        let mut predicates: Vec<_> =
            own.chain(library.map(|(name, arity, ..)| (name.to_owned(), arity))).collect();
        predicates.cold_sort();
        predicates.dedup();
        Completions { start, predicates }
    }

    /// The whole reference of the library, in the order of the predicates' names, and then the arithmetic functions.
    pub fn reference(&self) -> Vec<ReferenceEntry> {
        library_entries(&self.engine.machine.borrow(), |_, _| true)
            .into_iter()
            .chain(function_entries())
            .collect()
    }

    /// What has this name, and this arity if one is given: the program's predicates, the library's, and then arithmetic
    /// functions. `help/1` is a view of the same. It can be asked at any time.
    ///
    /// ```
    /// let session = grevy::Session::new(grevy::Engine::new());
    /// assert_eq!(session.help("length", Some(2))[0].headers, ["length(?List, ?Length) is nondet."]);
    /// ```
    pub fn help(&self, name: &str, arity: Option<usize>) -> Vec<ReferenceEntry> {
        let (m, fits) = (&self.engine.machine.borrow(), |own| arity.is_none_or(|arity| arity == own));
        let mut entries = own_entries(m, name, arity);
        entries.extend(library_entries(m, |own, arity| own == name && fits(arity)));
        entries.extend(function_entry(name).filter(|entry| entry.predicates.iter().any(|it| fits(it.1))));
        entries
    }

    /// The name and the arity of each predicate that the program or the host defines, in any module.
    pub fn predicates(&self) -> impl Iterator<Item = (String, usize)> + use<> {
        self.engine.predicates().into_iter()
    }
}
