//! What an editor needs to know of Prolog text that is still being typed.

use std::ops::Range;

use crate::syntax::{ClauseScanner, Lexer, TokenKind, is_alphanumeric};

/// How far the first clause of a text has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
/// use grevy::teach::{Scan, scan};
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

/// The kind of a piece of text, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token {
    /// An atom of letters and digits.
    Word,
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
    /// What no token may be.
    Mistake,
}

/// The tokens and the comments of any text, in order, with their places.
///
/// ```
/// use grevy::teach::{Token, tokens};
///
/// let found: Vec<_> = tokens("X = 'ab % c'", false).collect();
/// assert_eq!(found, [(Token::Variable, 0..1), (Token::Symbol, 2..3), (Token::Quoted, 4..12)]);
/// ```
pub fn tokens(text: &str, iso: bool) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut lexer = Lexer::new(text, 0, iso);
    let comment_and_token = move || {
        let from = lexer.offset();
        let (read, to) = (lexer.token(), lexer.offset());
        // A mistake may lie within its token, which starts after the layout all the same.
        let start = from + Lexer::new(&text[from..to], 0, iso).layout_length();
        let token = match read {
            Ok(token) => kind_of(&token.kind, &text[start..to]),
            Err(mistake) if mistake.cause == "end_of_file_in_quoted" => Some(Token::Quoted),
            Err(_) => (start < to).then_some(Token::Mistake),
        };
        let gap = &text[from..start];
        let comment = gap.find(['%', '/']).map(|first| from + first..from + gap.trim_end().len());
        (from < to).then(|| [comment.map(|place| (Token::Comment, place)), token.map(|it| (it, start..to))])
    };
    std::iter::from_fn(comment_and_token).flatten().flatten()
}

fn kind_of(kind: &TokenKind<'_>, written: &str) -> Option<Token> {
    Some(match kind {
        TokenKind::Variable(_) => Token::Variable,
        TokenKind::Number(_) => Token::Number,
        TokenKind::Name(_) if written.starts_with(is_alphanumeric) => Token::Word,
        TokenKind::Name(_) if !written.starts_with('\'') => Token::Symbol,
        TokenKind::Name(_) | TokenKind::DoubleQuoted(_) | TokenKind::BackQuoted(_) => Token::Quoted,
        TokenKind::Punctuation(_) | TokenKind::FullStop => Token::Punctuation,
        TokenKind::EndOfText => return None,
    })
}
