//! The text of a file, decoded from the bytes that people save, and places in it.
//!
//! A source remembers how it was saved, so that writing its text back gives the same bytes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    #[inline]
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of a later one.
    #[inline]
    pub const fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The part of `text` that the span covers, or nothing if it does not belong to that text.
    pub fn of(self, text: &str) -> &str {
        text.get(self.start..self.end).unwrap_or("")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
    /// Latin-1, with punctuation in place of most of its unused control codes.
    Windows1252,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineEnding {
    /// Also a mixture, which is left as it is.
    Newline,
    ReturnNewline,
    Return,
}

/// The characters of the bytes 0x80 to 0x9F.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}',
    '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// A text with a name, such as a file's, for the places in messages.
///
/// ```
/// let source = grevy::Source::from_bytes("old.pl", b"caf\xe9.\r\n".to_vec());
/// assert_eq!(source.text(), "café.\n");
/// assert_eq!(source.encode("thé.\n"), b"th\xe9.\r\n");
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: String,
    /// Must not change once a position has been looked up.
    pub(crate) text: String,
    /// What tells a reload from a new load.
    pub(crate) path: Option<PathBuf>,
    pub(crate) encoding: Encoding,
    pub(crate) byte_order_mark: bool,
    pub(crate) line_ending: LineEnding,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// The text as it is.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            path: None,
            encoding: Encoding::Utf8,
            byte_order_mark: false,
            line_ending: LineEnding::Newline,
            line_starts: OnceLock::new(),
        }
    }

    /// Decodes UTF-8, UTF-16 or else Windows-1252, drops a byte-order mark, and ends lines with a newline alone.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        let (encoding, mut text) = match utf16_order(&bytes) {
            Some(encoding) => (encoding, decode_utf16(&bytes, encoding)),
            None => match String::from_utf8(bytes) {
                Ok(text) => (Encoding::Utf8, text),
                Err(error) if error.as_bytes().starts_with("\u{feff}".as_bytes()) => {
                    (Encoding::Utf8, String::from_utf8_lossy(error.as_bytes()).into_owned())
                }
                Err(error) => (Encoding::Windows1252, error.as_bytes().iter().map(decode_byte).collect()),
            },
        };
        let byte_order_mark = text.starts_with('\u{feff}');
        if byte_order_mark {
            text.remove(0);
        }
        let (line_ending, text) = if !text.contains('\r') {
            (LineEnding::Newline, text)
        } else if !text.contains('\n') {
            (LineEnding::Return, text.replace('\r', "\n"))
        } else if text.matches('\n').count() == text.matches("\r\n").count() {
            (LineEnding::ReturnNewline, text.replace("\r\n", "\n"))
        } else {
            (LineEnding::Newline, text)
        };
        Self { encoding, byte_order_mark, line_ending, ..Self::new(name, text) }
    }

    /// Says which file this is. The files that it loads are looked for beside it, and loading it again replaces
    /// the clauses that it gave.
    #[must_use]
    pub fn saved_at(self, path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().canonicalize().ok(), ..self }
    }

    /// The name that messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text, in which places are offsets.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of `text` saved as this source was, or as UTF-8 if its encoding lacks one of the characters.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        let ending = match self.line_ending {
            LineEnding::Newline => "\n",
            LineEnding::ReturnNewline => "\r\n",
            LineEnding::Return => "\r",
        };
        let text = format!("{mark}{}", text.replace('\n', ending));
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => {
                text.chars().map(encode_byte).collect::<Option<_>>().unwrap_or_else(|| text.into_bytes())
            }
        }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(offset, _)| offset + 1)).collect()
        })
    }

    /// The line, from 1, that holds a byte.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The line and the column, in characters, both from 1.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.boundary(offset);
        let line = self.line(offset);
        (line, self.text[self.line_span(line).start..offset].chars().count() + 1)
    }

    /// A line, from 1, without its newline. It is empty past the last one.
    pub(crate) fn line_span(&self, line: usize) -> Span {
        let starts = self.line_starts();
        let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(self.text.len());
        Span::new(start, starts.get(line.max(1)).map_or(self.text.len(), |next| next - 1))
    }

    /// The nearest offset, at or before this one, at which the text can be cut.
    pub(crate) fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&offset| self.text.is_char_boundary(offset)).unwrap_or(0)
    }
}

/// Without a mark, UTF-16 shows by the zero byte beside each ASCII character.
fn utf16_order(bytes: &[u8]) -> Option<Encoding> {
    let sample = &bytes[..bytes.len().min(1024)];
    let is_mostly_zero = |first: usize| {
        4 * sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > sample.len() / 2
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(Encoding::Utf16Little),
        [0xfe, 0xff, ..] => Some(Encoding::Utf16Big),
        _ if bytes.len() % 2 == 1 => None,
        _ if is_mostly_zero(1) => Some(Encoding::Utf16Little),
        _ if is_mostly_zero(0) => Some(Encoding::Utf16Big),
        _ => None,
    }
}

fn decode_utf16(bytes: &[u8], encoding: Encoding) -> String {
    let unit = if encoding == Encoding::Utf16Big { u16::from_be_bytes } else { u16::from_le_bytes };
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn decode_byte(&byte: &u8) -> char {
    WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(byte))
}

fn encode_byte(character: char) -> Option<u8> {
    let special =
        || WINDOWS_1252.iter().position(|&known| known == character).map(|index| 0x80 + index as u8);
    u8::try_from(character).ok().filter(|byte| decode_byte(byte) == character).or_else(special)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_decodes_alike_and_is_written_back_as_it_was() {
        let text = "café(“a”).\nb.\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 8] = [
            text.into(),
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
            b"caf\xe9(\x93a\x94).\nb.\n".into(),
        ];
        for bytes in files {
            let source = Source::from_bytes("file", bytes.clone());
            assert_eq!(source.text, text);
            assert_eq!(source.encode(text), bytes);
        }
    }

    #[test]
    fn positions_count_characters_and_tolerate_any_offset() {
        let source = Source::new("file", "a.\néé b");
        assert_eq!(
            [0, 2, 3, 4, 8, 99].map(|at| source.position(at)),
            [(1, 1), (1, 3), (2, 1), (2, 1), (2, 4), (2, 5)]
        );
    }
}
