//! The text of a file, decoded from the bytes that people save, and places in it.
//!
//! A source remembers how it was saved, so that writing its text back gives the same bytes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::term::{Fallible, PIECE, Watch};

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
        Self::decode(&Watch::default(), name.into(), &bytes)
            .unwrap_or_else(|_| unreachable!("nothing stops a new watch"))
    }

    /// [`Source::from_bytes`] within a query.
    pub(crate) fn decode(watch: &Watch, name: String, bytes: &[u8]) -> Fallible<Self> {
        let order = utf16_order(bytes);
        let mark: &[u8] = match order {
            Some(Encoding::Utf16Big) => &[0xfe, 0xff],
            Some(_) => &[0xff, 0xfe],
            None => "\u{feff}".as_bytes(),
        };
        let (byte_order_mark, bytes) = bytes.strip_prefix(mark).map_or((false, bytes), |rest| (true, rest));
        let (encoding, text) = match order {
            Some(encoding) => (encoding, decode_utf16(watch, bytes, encoding)?),
            None => match decode_utf8(watch, bytes, byte_order_mark)? {
                Some(text) => (Encoding::Utf8, text),
                None => (Encoding::Windows1252, decode_latin(watch, bytes, |byte| decode_byte(&byte))?),
            },
        };
        let (line_ending, text) = with_newlines(watch, text)?;
        Ok(Self { encoding, byte_order_mark, line_ending, ..Self::new(name, text) })
    }

    /// Finds the starts of the lines now, and not in one step when the first is asked for.
    pub(crate) fn with_lines(self, watch: &Watch) -> Fallible<Self> {
        let (mut starts, mut done) = (vec![0], 0);
        watch.each_piece(&self.text, |piece| {
            starts.extend(piece.match_indices('\n').map(|(offset, _)| done + offset + 1));
            done += piece.len();
            Ok(())
        })?;
        Ok(Self { line_starts: starts.into(), ..self })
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

fn decode_utf16(watch: &Watch, bytes: &[u8], encoding: Encoding) -> Fallible<String> {
    let unit = if encoding == Encoding::Utf16Big { u16::from_be_bytes } else { u16::from_le_bytes };
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
        .map(|character| watch.spend(1).map(|()| character.unwrap_or(char::REPLACEMENT_CHARACTER)))
        .collect()
}

/// The text of bytes in UTF-8. What is wrong in them is replaced if `is_lossy`, and otherwise gives `None`.
pub(crate) fn decode_utf8(watch: &Watch, mut bytes: &[u8], is_lossy: bool) -> Fallible<Option<String>> {
    let mut text = String::with_capacity(bytes.len());
    while !bytes.is_empty() {
        // At most three bytes continue a character.
        let furthest = bytes.len().min(PIECE + 3);
        let piece;
        (piece, bytes) =
            bytes.split_at((PIECE..furthest).find(|&at| bytes[at] >> 6 != 2).unwrap_or(furthest));
        match std::str::from_utf8(piece) {
            Ok(valid) => text.push_str(valid),
            Err(_) if is_lossy => text.push_str(&String::from_utf8_lossy(piece)),
            Err(_) => return Ok(None),
        }
        if !bytes.is_empty() {
            watch.spend(PIECE)?;
        }
    }
    Ok(Some(text))
}

/// The text of bytes that are one character each.
pub(crate) fn decode_latin(watch: &Watch, bytes: &[u8], character: impl Fn(u8) -> char) -> Fallible<String> {
    bytes.iter().map(|&byte| watch.spend(1).map(|()| character(byte))).collect()
}

/// How a text ends its lines, and the text with a newline in the place of that.
fn with_newlines(watch: &Watch, text: String) -> Fallible<(LineEnding, String)> {
    if watch.find(&text, "\r")?.is_none() {
        return Ok((LineEnding::Newline, text));
    }
    let ending = if watch.find(&text, "\n")?.is_none() { "\r" } else { "\r\n" };
    let (mut changed, mut newlines) = (String::new(), 0);
    watch.each_piece(&text, |piece| {
        if piece.starts_with('\n') && changed.ends_with('\r') {
            changed.pop();
        }
        changed.push_str(&piece.replace(ending, "\n"));
        newlines += piece.matches('\n').count();
        Ok(())
    })?;
    Ok(match newlines {
        0 => (LineEnding::Return, changed),
        _ if newlines == text.len() - changed.len() => (LineEnding::ReturnNewline, changed),
        _ => (LineEnding::Newline, text),
    })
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
    fn a_character_or_a_line_ending_may_lie_across_two_pieces() {
        for before in PIECE - 8..=PIECE {
            let text = format!("{}😀\nb.\n", "a".repeat(before));
            let source = Source::from_bytes("file", text.replace('\n', "\r\n").into());
            assert_eq!((source.encoding, source.line_ending), (Encoding::Utf8, LineEnding::ReturnNewline));
            assert!(source.text == text);
            let eager = source.clone().with_lines(&Watch::default()).unwrap();
            assert_eq!(eager.line_starts(), source.line_starts());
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
