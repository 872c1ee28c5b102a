//! An error or a warning with its place in a file, and how it is shown.
//!
//! A diagnostic keeps a short excerpt and not the source, so it can outlive the file it is about.

use std::fmt;
use std::ops::Range;

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_WARNING_STYLE};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use textwrap::WordSplitter::NoHyphenation;

use super::{DiagnosticKind, Source, Span};

/// The characters of a long line that are kept on each side of the place.
const CONTEXT: usize = 100;

/// On a terminal, notes and hints are wrapped to fit 80 columns.
const ADVICE_WIDTH: usize = 68;

/// The text with its lines broken at spaces, so that none is wider than it need be.
pub(crate) fn wrapped(text: &str, width: usize) -> String {
    textwrap::fill(text, textwrap::Options::new(width).break_words(false).word_splitter(NoHyphenation))
}

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Severity {
    /// Something could not be read or done.
    Error,
    /// It was done, but is probably a mistake.
    Warning,
}

/// An error or a warning about a place in a text. `Display` shows the place, its line and a caret.
///
/// The place is a range, whose end is just past its last character. An error that has none has an empty file name and
/// zeros. Under `serde` the fields are named as the methods are.
///
/// ```
/// let error = "likes (ann, bo)".parse::<grevy::Term>().unwrap_err();
/// assert_eq!((error.line(), error.column(), error.end_column()), (1, 6, 7));
/// assert_eq!(error.kind(), grevy::DiagnosticKind::Syntax);
/// assert_eq!(error.hint(), Some("remove the space: `likes(`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Details {
    severity: Severity,
    kind: DiagnosticKind,
    message: String,
    notes: Vec<String>,
    hint: Option<String>,
    file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    /// Without one, only the message is shown.
    excerpt: Option<Excerpt>,
}

/// Part of the first line of the place, with the bytes of it that are at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Excerpt {
    text: String,
    marked: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, source: &Source, span: Span, message: impl Into<String>) -> Self {
        let start = source.boundary(span.start);
        let (line, column) = source.position(start);
        let whole = source.line_span(line);
        let (before, after) = (&source.text[whole.start..start], &source.text[start..whole.end]);
        let mut excerpt = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let kept =
            after.char_indices().nth(CONTEXT).map_or(after.trim_end_matches('\r'), |(cut, _)| &after[..cut]);
        let length = source.boundary(span.end).saturating_sub(start).min(kept.len());
        let marked = excerpt.len()..excerpt.len() + length;
        excerpt.push_str(kept);
        if after.len() > kept.len() + 1 {
            excerpt.push_str("...");
        }
        let (end_line, end_column) = source.position(span.end.max(start));
        let (file, excerpt) = (source.name.clone(), Some(Excerpt { text: excerpt, marked }));
        let mut details = Self::plain(DiagnosticKind::Other, message).0;
        *details = Details { severity, file, line, column, end_line, end_column, excerpt, ..*details };
        Self(details)
    }

    /// An error that has no place.
    pub(crate) fn plain(kind: DiagnosticKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            kind,
            message: message.into(),
            notes: Vec::new(),
            hint: None,
            file: String::new(),
            line: 0,
            column: 0,
            end_line: 0,
            end_column: 0,
            excerpt: None,
        }))
    }

    pub(crate) fn error(source: &Source, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, source, span, message)
    }

    pub(crate) fn warning(source: &Source, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, source, span, message)
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let Details { message, notes, hint, file, excerpt, .. } = &*self.0;
        let excerpt = excerpt.as_ref().map(|excerpt| &excerpt.text);
        let texts = [message, file].into_iter().chain(notes).chain(hint).chain(excerpt);
        texts.fold(size_of::<Details>(), |bytes, text| bytes + text.len() + 32)
    }

    pub(crate) fn with_kind(mut self, kind: DiagnosticKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Keeps the range, but shows only the message, as suits an error about the whole of what was just typed.
    pub(crate) fn without_excerpt(mut self) -> Self {
        self.0.excerpt = None;
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What it is about.
    pub fn kind(&self) -> DiagnosticKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What else is known of the cause, such as the calls that led to it.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The likely fix, if one is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The name of the file, or the name that was given to the text.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The line on which the place ends.
    pub fn end_line(&self) -> usize {
        self.0.end_line
    }

    /// The column just past the place.
    pub fn end_column(&self) -> usize {
        self.0.end_column
    }

    /// What `Display` gives, with a terminal's colours.
    pub fn coloured(&self) -> String {
        self.render(true)
    }

    fn render(&self, is_coloured: bool) -> String {
        let details = &*self.0;
        let (renderer, width) =
            if is_coloured { (Renderer::styled(), ADVICE_WIDTH) } else { (Renderer::plain(), usize::MAX) };
        let (level, word, style) = match details.severity {
            Severity::Error => (Level::ERROR, "error", DEFAULT_ERROR_STYLE),
            Severity::Warning => (Level::WARNING, "warning", DEFAULT_WARNING_STYLE),
        };
        // One that was deserialised may have any numbers.
        let is_sound = |excerpt: &&Excerpt| {
            excerpt.text.get(excerpt.marked.clone()).is_some() && (1..usize::MAX / 2).contains(&details.line)
        };
        let Some(Excerpt { text, marked }) = details.excerpt.as_ref().filter(is_sound) else {
            let style = if is_coloured { style } else { Default::default() };
            return format!("{style}{word}{style:#}: {}", details.message);
        };
        let snippet = Snippet::source(text)
            .line_start(details.line)
            .annotation(AnnotationKind::Primary.span(marked.clone()));

        let group = Group::with_title(level.primary_title(&details.message));
        // A snippet counts columns in its own text, so a line whose start is cut needs its origin given apart.
        let group = if details.column > CONTEXT + 1 {
            group
                .element(Origin::path(&details.file).line(details.line).char_column(details.column))
                .element(snippet)
        } else {
            group.element(snippet.path(&details.file))
        };
        let group =
            group.elements(details.notes.iter().map(|note| Level::NOTE.message(wrapped(note, width))));
        let group =
            group.elements(details.hint.as_ref().map(|hint| Level::HELP.message(wrapped(hint, width))));
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}
