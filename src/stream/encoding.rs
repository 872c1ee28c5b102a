//! How a text stream's characters are stored as bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextEncoding {
    /// A byte that is not UTF-8 reads as Latin-1, which is what such a file nearly always is.
    Utf8,
    Ascii,
    Latin1,
    Octet,
    Utf16Big,
    Utf16Little,
}

impl TextEncoding {
    pub fn of(name: &str) -> Option<Self> {
        Some(match name {
            "utf8" | "text" | "default" => Self::Utf8,
            "ascii" => Self::Ascii,
            "iso_latin_1" => Self::Latin1,
            "octet" => Self::Octet,
            "utf16be" | "unicode_be" => Self::Utf16Big,
            "utf16le" | "unicode_le" => Self::Utf16Little,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        ["utf8", "ascii", "iso_latin_1", "octet", "utf16be", "utf16le"][self as usize]
    }

    /// The encoding that a byte-order mark at the start of `bytes` announces, and the mark's length.
    pub(super) fn of_mark(bytes: &[u8]) -> Option<(Self, usize)> {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Some((Self::Utf8, 3)),
            [0xfe, 0xff, ..] => Some((Self::Utf16Big, 2)),
            [0xff, 0xfe, ..] => Some((Self::Utf16Little, 2)),
            _ => None,
        }
    }

    /// The first character and its length in bytes, or `None` if more bytes are needed to tell.
    #[inline]
    pub(super) fn decode(self, bytes: &[u8]) -> Option<(char, usize)> {
        let &first = bytes.first()?;
        match self {
            Self::Utf8 if !first.is_ascii() => {
                let length = (first.leading_ones() as usize).min(bytes.len());
                match std::str::from_utf8(&bytes[..length]) {
                    Ok(text) => text.chars().next().map(|character| (character, length)),
                    Err(error) => error.error_len().map(|_| (first.into(), 1)),
                }
            }
            Self::Utf16Big | Self::Utf16Little => {
                let unit = if self == Self::Utf16Big { u16::from_be_bytes } else { u16::from_le_bytes };
                match char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).next()? {
                    Ok(character) => Some((character, 2 * character.len_utf16())),
                    Err(_) => (bytes.len() >= 4).then_some((char::REPLACEMENT_CHARACTER, 2)),
                }
            }
            _ => Some((first.into(), 1)),
        }
    }

    /// Appends the bytes of `text`. If the encoding lacks one of its characters, appends nothing and says so.
    #[inline]
    pub fn encode(self, text: &str, out: &mut Vec<u8>) -> bool {
        match self {
            Self::Utf8 => out.extend_from_slice(text.as_bytes()),
            Self::Utf16Big => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Self::Utf16Little => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Self::Ascii if !text.is_ascii() => return false,
            _ if text.chars().any(|character| character > '\u{ff}') => return false,
            _ => out.extend(text.chars().map(|character| character as u8)),
        }
        true
    }
}
