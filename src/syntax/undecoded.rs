//! The messages about bytes that do not decode: a warning in a comment, and an error anywhere else.

use std::ops::Range;

use super::encoding::{Encoding, Undecoded};
use super::{Diagnostic, DiagnosticKind, Lexer, Reader, Source, Span, SyntaxError};

/// The first of these places, from `start` on in a Prolog text, that is not in a comment.
pub(crate) fn first_in_code(text: &str, start: usize, mut places: &[Undecoded]) -> Option<Undecoded> {
    let mut lexer = Lexer::new(text, Reader::of_program(text, start).offset(), false);
    loop {
        let token_start = lexer.offset() + lexer.clone().layout_length();
        places = &places[places.partition_point(|place| place.offset < token_start)..];
        let &first = places.first()?;
        // A token that is malformed is passed all the same.
        let _ = lexer.token();
        if first.offset < lexer.offset() {
            return Some(first);
        }
    }
}

impl Source {
    /// What is wrong with the bytes of a Prolog text: an error for the first that does not decode outside a comment,
    /// or else a warning for the first in one.
    ///
    /// ```
    /// use grevy::{Severity, Source};
    ///
    /// let problem = |bytes: &[u8]| Source::from_bytes("old.pl", bytes.to_vec()).decoding_problem();
    /// assert_eq!(problem(b"% caf\xe9\n").unwrap().severity(), Severity::Warning);
    /// assert_eq!(problem(b"tea.\ncaf\xe9.\n").unwrap().line(), 2);
    /// assert_eq!(problem(b":- encoding(iso_latin_1).\ncaf\xe9.\n"), None);
    /// ```
    pub fn decoding_problem(&self) -> Option<Diagnostic> {
        self.check_decoding(0..self.text.len()).unwrap_or_else(|error| Some(error.diagnostic(self)))
    }

    /// As [`Source::decoding_problem`], for a text that is not Prolog. `is_comment` is asked about whole lines.
    pub fn decoding_problem_in_data(&self, is_comment: impl Fn(&str) -> bool) -> Option<Diagnostic> {
        const CURE: &str = "save the file as UTF-8";
        let places = &self.saved.undecoded;
        let mut by_line =
            places.chunk_by(|a, b| self.line(a.offset) == self.line(b.offset)).map(|line| line[0]);
        match by_line.find(|place| !is_comment(self.line_span(self.line(place.offset)).of(&self.text))) {
            Some(place) => Some(
                Diagnostic::error(self, span_of(place), self.complaint(place))
                    .with_kind(DiagnosticKind::Encoding)
                    .with_hint(CURE),
            ),
            None => places.first().map(|&place| self.comment_warning(place).with_hint(CURE)),
        }
    }

    /// Checks whole clauses of a Prolog text. There is one warning for a file, however many comments it is about.
    pub(crate) fn check_decoding(&self, range: Range<usize>) -> Result<Option<Diagnostic>, SyntaxError> {
        let all = &self.saved.undecoded;
        let [start, end] =
            [range.start, range.end].map(|bound| all.partition_point(|place| place.offset < bound));
        if start >= end {
            return Ok(None);
        }
        let cure = match all[start].encoding == Encoding::Utf8 && !self.saved.is_not_text {
            true => {
                "save the file as UTF-8, or declare its encoding at the top, as in `:- encoding(iso_latin_1).`"
            }
            false => "save the file as UTF-8",
        };
        match first_in_code(&self.text[..range.end], range.start, &all[start..end]) {
            Some(place) => Err(SyntaxError {
                cause: "illegal_multibyte_sequence",
                message: self.complaint(place),
                hint: Some(cure.into()),
                span: span_of(place),
            }),
            None => Ok((start == 0).then(|| self.comment_warning(all[0]).with_hint(cure))),
        }
    }

    fn complaint(&self, place: Undecoded) -> String {
        match self.saved.is_not_text {
            true => "the file starts with zero bytes, as UTF-16 does that lacks its byte-order mark".into(),
            false => place.complaint(),
        }
    }

    fn comment_warning(&self, place: Undecoded) -> Diagnostic {
        Diagnostic::warning(self, span_of(place), format!("in this comment, {}", self.complaint(place)))
            .with_kind(DiagnosticKind::Encoding)
    }
}

fn span_of(place: Undecoded) -> Span {
    Span::new(place.offset, place.offset + char::REPLACEMENT_CHARACTER.len_utf8())
}
