//! A source as it was saved: decoding its bytes, and editing them.
//!
//! The original bytes are kept, so an edit changes only the bytes of the text that it replaces.

use std::ops::Range;

use super::encoding::{Encoding, Undecoded};
use super::{Diagnostic, DiagnosticKind, Lexer, Reader, Source, Span, TokenKind};

/// The default is for a text that was never bytes.
#[derive(Clone, Debug, Default)]
pub(super) struct SourceBytes {
    /// `None` if they are the bytes of the text.
    bytes: Option<Vec<u8>>,
    /// The length of the byte-order mark, which the text lacks.
    mark: usize,
    /// What the text has a newline for, if every line ends in a return. A mixture of endings is left as it is.
    line_ending: Option<&'static str>,
    /// The encoding at the start, and each one that is declared, with the offset in the bytes from which it holds.
    first: Encoding,
    declared: Vec<(usize, Encoding)>,
    /// Whether the text came from bytes with no mark, so that a declaration matters.
    obeys_declarations: bool,
    pub undecoded: Vec<Undecoded>,
    /// Whether it starts with a zero byte, as UTF-16 with no mark does. None of it is then decoded.
    pub is_not_text: bool,
}

impl SourceBytes {
    /// The encoding at an offset in the bytes.
    fn encoding_at(&self, offset: usize) -> Encoding {
        let count = self.declared.partition_point(|&(start, _)| start <= offset);
        self.declared[..count].last().map_or(self.first, |&(_, encoding)| encoding)
    }
}

/// Each `:- encoding(Name).` in some bytes, with the offset from which it holds: its end, or the very start if only
/// comments come before it.
fn declarations(bytes: &[u8]) -> Vec<(usize, Encoding)> {
    const WORD: &[u8] = b"encoding(";
    let Some(last) = bytes.windows(WORD.len()).rposition(|window| window == WORD) else { return Vec::new() };
    // Every encoding that can be declared agrees on ASCII, and one character for each byte keeps the offsets.
    let plain = |&byte: &u8| match byte {
        b'\r' => '\n',
        0x80.. => ' ',
        _ => char::from(byte),
    };
    let text: String = bytes.iter().map(plain).collect();
    let mut lexer = Lexer::new(&text, Reader::of_program(&text, 0).offset(), false);
    let (mut found, mut clause, mut is_first) = (Vec::new(), Vec::new(), true);
    while lexer.offset() < text.len() && (lexer.offset() <= last || !clause.is_empty()) {
        use TokenKind::{FullStop, Name, Punctuation};
        match lexer.token().map(|token| token.kind) {
            Ok(FullStop) => {
                if let [Name(neck), Name(word), Punctuation(b'('), Name(name), Punctuation(b')')] =
                    &clause[..]
                    && (&**neck, &**word) == (":-", "encoding")
                    && let Some(encoding) = Encoding::of(name).filter(|encoding| !encoding.is_utf16())
                {
                    found.push((if is_first { 0 } else { lexer.offset() }, encoding));
                }
                clause.clear();
                is_first = false;
            }
            Ok(kind) if clause.len() < 6 => clause.push(kind),
            _ => {}
        }
    }
    found
}

/// The ranges into which declarations cut some bytes, each with its encoding.
fn parts(
    first: Encoding,
    declared: &[(usize, Encoding)],
    whole: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, Encoding)> {
    let starts = std::iter::once((whole.start, first)).chain(declared.iter().copied());
    let ends = declared.iter().map(|&(start, _)| start).chain([whole.end]);
    starts.zip(ends).map(|((start, encoding), end)| (start..end, encoding))
}

/// How every line of a text ends, if that is with a return.
fn line_ending(text: &str) -> Option<&'static str> {
    text.contains('\r').then(|| match text.matches('\n').count() {
        0 => Some("\r"),
        count => (count == text.matches("\r\n").count()).then_some("\r\n"),
    })?
}

impl Source {
    /// Decodes a file, drops a byte-order mark, and ends lines with a newline alone.
    ///
    /// The encoding is UTF-8, unless a byte-order mark or a directive such as `:- encoding(iso_latin_1).` names
    /// another. The text has U+FFFD for bytes that do not decode. Loading it reports them, and so does
    /// [`Source::decoding_problem`].
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::decode(name.into(), bytes, Encoding::Utf8)
    }

    /// The text of a file that is already decoded, so that no declaration in it applies. It is otherwise read as
    /// [`Source::from_bytes`] reads it.
    pub fn from_text(name: impl Into<String>, text: &str) -> Self {
        let body = text.strip_prefix('\u{feff}').unwrap_or(text);
        let saved = SourceBytes { mark: text.len() - body.len(), ..SourceBytes::default() };
        Self::assemble(name.into(), body.to_owned(), text.into(), saved)
    }

    /// [`Source::from_bytes`], with the encoding that holds where the bytes name none.
    pub(crate) fn decode(name: String, bytes: Vec<u8>, default: Encoding) -> Self {
        let (first, mark) = Encoding::of_mark(&bytes).unwrap_or((default, 0));
        let obeys_declarations = mark == 0 && !first.is_utf16();
        let declared = if obeys_declarations { declarations(&bytes) } else { Vec::new() };
        let (mut text, mut undecoded) = (String::new(), Vec::new());
        for (part, encoding) in parts(first, &declared, mark..bytes.len()) {
            encoding.decode(&bytes[part], &mut text, &mut undecoded);
        }
        let is_not_text = text.chars().take(4).any(|character| character == '\0');
        if is_not_text {
            text = char::REPLACEMENT_CHARACTER.into();
            undecoded = vec![Undecoded { offset: 0, first_byte: 0, encoding: first }];
        }
        let saved = SourceBytes {
            mark,
            first,
            declared,
            obeys_declarations,
            undecoded,
            is_not_text,
            ..SourceBytes::default()
        };
        Self::assemble(name, text, bytes, saved)
    }

    fn assemble(name: String, mut text: String, bytes: Vec<u8>, mut saved: SourceBytes) -> Self {
        saved.line_ending = line_ending(&text);
        if saved.line_ending == Some("\r\n") {
            let (mut counted, mut returns) = (0, 0);
            for Undecoded { offset, .. } in &mut saved.undecoded {
                returns += text[counted..*offset].matches('\n').count();
                (counted, *offset) = (*offset, *offset - returns);
            }
        }
        if let Some(ending) = saved.line_ending {
            text = text.replace(ending, "\n");
        }
        saved.bytes = (bytes != text.as_bytes()).then_some(bytes);
        let mut source = Self::new(name, text);
        source.saved = saved;
        source
    }

    /// The bytes that it was decoded from.
    pub fn bytes(&self) -> &[u8] {
        self.saved.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The memory that it holds.
    pub(crate) fn size(&self) -> usize {
        self.text.len()
            + self.saved.bytes.as_ref().map_or(0, Vec::len)
            + size_of_val(&self.saved.undecoded[..])
    }

    /// Whether the decoder has taken note of a declaration of this encoding, or has had no need to.
    pub(crate) fn agrees_with(&self, encoding: Encoding) -> bool {
        let SourceBytes { first, declared, obeys_declarations, .. } = &self.saved;
        !obeys_declarations
            || declared.iter().any(|&(_, own)| own == encoding)
            || (declared.is_empty() && *first == encoding)
    }

    /// The encoding of a file that is included at this offset and names none: the one that holds here, unless a
    /// byte-order mark has chosen it.
    pub(crate) fn encoding_to_inherit(&self, offset: usize) -> Encoding {
        let saved = &self.saved;
        match saved.declared.last() {
            _ if saved.mark > 0 => Encoding::Utf8,
            None | Some((0, _)) => saved.encoding_at(0),
            Some(_) => saved.encoding_at(SourceCursor::at_start(self).advance_to(offset)),
        }
    }

    /// The original bytes, with these ranges of [the text](Source::text) replaced.
    ///
    /// The new text gets the file's encoding and line endings, and every other byte stays as it was, even one that
    /// does not decode. It is an error if the encoding lacks a character, or if the ranges are not in order.
    ///
    /// ```
    /// let source = grevy::Source::from_bytes("old.pl", b"% caf\xe9\r\nold.\r\n".to_vec());
    /// let start = source.text().find("old").unwrap();
    /// assert_eq!(source.edited([(start..start + 4, "a.\nb.")]).unwrap(), b"% caf\xe9\r\na.\r\nb.\r\n");
    /// ```
    pub fn edited(
        &self,
        edits: impl IntoIterator<Item = (Range<usize>, impl AsRef<str>)>,
    ) -> Result<Vec<u8>, Diagnostic> {
        let (bytes, mut edited, mut copied) = (self.bytes(), Vec::new(), 0);
        let mut cursor = SourceCursor::at_start(self);
        for (range, new) in edits {
            let span = Span::new(range.start, range.end);
            if range.start < cursor.in_text || self.text.get(range).is_none() {
                return Err(Diagnostic::error(self, span, "this edit is out of order, or not in the text"));
            }
            let start = cursor.advance_to(span.start);
            edited.extend_from_slice(&bytes[copied..start]);
            let encoding = self.saved.encoding_at(start);
            let new = new.as_ref().replace("\r\n", "\n").replace('\n', self.line_ending_before(span.start));
            encoding.encode(&new, &mut edited).map_err(|lacking| {
                let message = format!("the file's encoding, {}, has no `{lacking}`", encoding.name());
                Diagnostic::error(self, span, message)
                    .with_kind(DiagnosticKind::Encoding)
                    .with_hint("save the file as UTF-8, and declare no other encoding")
            })?;
            copied = cursor.advance_to(span.end);
        }
        edited.extend_from_slice(&bytes[copied..]);
        Ok(edited)
    }

    /// Where a file mixes its line endings, new lines end as the one before them does.
    fn line_ending_before(&self, offset: usize) -> &'static str {
        let line_start = self.line_span(self.line(offset)).start;
        self.saved.line_ending.unwrap_or(if self.text[..line_start].ends_with("\r\n") {
            "\r\n"
        } else {
            "\n"
        })
    }

    /// The bytes of another text, saved as this source was. A character that the encoding lacks becomes an escape
    /// such as `\x20AC\`. To change a file, use [`Source::edited`].
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let saved = &self.saved;
        let text = text.replace('\n', saved.line_ending.unwrap_or("\n"));
        let mut bytes = self.bytes()[..saved.mark].to_vec();
        let declared = if saved.obeys_declarations { declarations(text.as_bytes()) } else { Vec::new() };
        for (part, encoding) in parts(saved.first, &declared, 0..text.len()) {
            encoding.encode_escaping(&text[part], &mut bytes, |code| format!("\\x{code:X}\\"));
        }
        bytes
    }
}

/// One place, in a source's text and in its bytes.
struct SourceCursor<'a> {
    source: &'a Source,
    in_text: usize,
    in_bytes: usize,
}

impl<'a> SourceCursor<'a> {
    fn at_start(source: &'a Source) -> Self {
        Self { source, in_text: 0, in_bytes: source.saved.mark }
    }

    /// Moves on to an offset in the text, and returns the offset in the bytes.
    fn advance_to(&mut self, offset: usize) -> usize {
        let (saved, bytes) = (&self.source.saved, self.source.bytes());
        for character in self.source.text[self.in_text..offset].chars() {
            for _ in 0..saved.line_ending.filter(|_| character == '\n').map_or(1, str::len) {
                let next = saved.encoding_at(self.in_bytes).first(&bytes[self.in_bytes..], true);
                self.in_bytes += next.map_or(0, |decoded| decoded.length);
            }
        }
        self.in_text = offset;
        self.in_bytes
    }
}
