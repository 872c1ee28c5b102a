//! The classes of characters that tokens are made of.
//!
//! The lexer and the writer both use these, which is what keeps them in agreement about quotes and spaces.

/// Includes the invisible characters that come with text pasted from a web page.
#[inline]
pub(crate) fn is_layout(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// True of what may continue a name or a variable.
#[inline]
pub(crate) fn is_alphanumeric(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_'
    } else {
        unicode_ident::is_xid_continue(character)
    }
}

#[inline]
pub(super) fn starts_variable(character: char) -> bool {
    character == '_' || (character.is_uppercase() && unicode_ident::is_xid_start(character))
}

#[inline]
pub(super) fn starts_name(character: char) -> bool {
    character.is_ascii_lowercase() || (unicode_ident::is_xid_start(character) && !character.is_uppercase())
}

/// True of what names such as `=..` are made of.
#[inline]
pub(crate) fn is_symbol(character: char) -> bool {
    match character {
        '+' | '-' | '*' | '/' | '\\' | '^' | '<' | '>' | '=' | '~' | ':' | '.' | '?' | '@' | '#' | '&' => {
            true
        }
        '$' => true,
        // It stands for a byte that does not decode, and must not join the full stop after it.
        char::REPLACEMENT_CHARACTER => false,
        _ if character.is_ascii() => false,
        _ => is_visible(character) && !is_alphanumeric(character) && !is_curly_quote(character),
    }
}

/// True of the quotes that word processors put in place of straight ones.
pub(super) fn is_curly_quote(character: char) -> bool {
    matches!(character, '\u{2018}'..='\u{201f}')
}

/// False of what is written as an escape sequence between quotes, and of the space.
pub(super) fn is_visible(character: char) -> bool {
    let is_format = matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    let is_private = matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..);
    !(character.is_control() || is_layout(character) || is_format || is_private)
}

/// The column, from 0, that follows a character written at `column`.
#[inline]
pub(crate) fn column_after(column: usize, character: char) -> usize {
    match character {
        '\n' | '\r' => 0,
        '\t' => (column | 7) + 1,
        '\x08' => column.saturating_sub(1),
        _ => column + 1,
    }
}
