//! An error or a warning with its place in a file, and how it is shown.
//!
//! A diagnostic keeps a short excerpt and not the source, so it can outlive the file it is about.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use textwrap::WordSplitter::NoHyphenation;

use super::{Source, Span};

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
#[non_exhaustive]
pub enum Severity {
    /// Something could not be read or done.
    Error,
    /// It was done, but is probably a mistake.
    Warning,
}

/// An error or a warning about a place in a text. `Display` shows the place, its line and a caret.
///
/// ```
/// let error = "likes (ann, bo)".parse::<grevy::Term>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (1, 6));
/// assert_eq!(error.hint(), Some("remove the space: `likes(`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    severity: Severity,
    message: String,
    notes: Vec<String>,
    hint: Option<String>,
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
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
        let (message, file) = (message.into(), source.name.clone());
        Self(Box::new(Details {
            severity,
            message,
            notes: Vec::new(),
            hint: None,
            file,
            line,
            column,
            excerpt,
            marked,
        }))
    }

    pub(crate) fn error(source: &Source, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, source, span, message)
    }

    pub(crate) fn warning(source: &Source, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, source, span, message)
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

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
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

    /// What `Display` gives, with a terminal's colours.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled(), ADVICE_WIDTH)
    }

    fn render(&self, renderer: &Renderer, width: usize) -> String {
        let details = &*self.0;
        let level = match details.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let snippet = Snippet::source(&details.excerpt)
            .line_start(details.line)
            .annotation(AnnotationKind::Primary.span(details.marked.clone()));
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
        formatter.write_str(&self.render(&Renderer::plain(), usize::MAX))
    }
}

impl std::error::Error for Diagnostic {}
