//! Syntax colour for the query that is being typed, and the partner of the bracket at the cursor.

use std::borrow::Cow;
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use grevy::teach::{Token, tokens};

const VARIABLE: Style = AnsiColor::Magenta.on_default();
const NUMBER: Style = AnsiColor::Cyan.on_default();
const TEXT: Style = AnsiColor::Green.on_default();
const FUNCTOR: Style = Style::new().bold();
const OPERATOR: Style = AnsiColor::Yellow.on_default();
const COMMENT: Style = Style::new().dimmed();
const PARTNER: Style = Style::new().invert();
const MISTAKE: Style = AnsiColor::BrightRed.on_default().bold();

/// A longer line is left plain, since all of it is drawn again at every key.
const LONGEST: usize = 1 << 12;

fn style_of(token: Token, has_arguments: bool) -> Style {
    match token {
        Token::Variable => VARIABLE,
        Token::Number => NUMBER,
        Token::Word if has_arguments => FUNCTOR,
        Token::Quoted => TEXT,
        Token::Symbol => OPERATOR,
        Token::Comment => COMMENT,
        Token::Mistake => MISTAKE,
        _ => Style::new(),
    }
}

/// The style of each token and comment, in order.
fn styles(text: &str, cursor: Option<usize>, iso: bool) -> Vec<(Range<usize>, Style)> {
    let mut styles = Vec::new();
    // Each is the place in `styles` of a bracket.
    let (mut open, mut pairs): (Vec<(usize, u8)>, Vec<[usize; 2]>) = (Vec::new(), Vec::new());
    for (token, span) in tokens(text, iso) {
        let mut style = style_of(token, text[span.end..].starts_with('('));
        match *text[span.clone()].as_bytes() {
            [bracket @ (b'(' | b'[' | b'{')] => open.push((styles.len(), bracket)),
            [closer @ (b')' | b']' | b'}')] => {
                let fits =
                    |&mut (_, bracket): &mut (usize, u8)| matches!(&[bracket, closer], b"()" | b"[]" | b"{}");
                match open.pop_if(fits) {
                    Some((place, _)) => pairs.push([place, styles.len()]),
                    None => style = MISTAKE,
                }
            }
            _ => {}
        }
        styles.push((span, style));
    }
    let at = |edge: fn(&Range<usize>) -> usize| {
        pairs.iter().find(|pair| pair.iter().any(|&place| Some(edge(&styles[place].0)) == cursor))
    };
    for &place in at(|span| span.end).or_else(|| at(|span| span.start)).into_iter().flatten() {
        styles[place].1 = PARTNER;
    }
    styles
}

/// The line in colour. `earlier` is the query's text before it, whose quotes and brackets may still be open.
pub(super) fn coloured<'a>(earlier: &str, line: &'a str, cursor: Option<usize>, iso: bool) -> Cow<'a, str> {
    if earlier.len() + line.len() > LONGEST {
        return line.into();
    }
    let text = format!("{earlier}{line}");
    let (mut shown, mut copied) = (String::new(), earlier.len());
    for (span, style) in styles(&text, cursor.map(|cursor| earlier.len() + cursor), iso) {
        if span.end > copied {
            let start = span.start.max(copied);
            shown += &format!("{}{style}{}{style:#}", &text[copied..start], &text[start..span.end]);
            copied = span.end;
        }
    }
    (shown + &text[copied..]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str, cursor: usize, wanted: Style) -> Vec<usize> {
        let styled = styles(text, Some(cursor), false).into_iter().filter(|(_, style)| *style == wanted);
        styled.map(|(span, _)| span.start).collect()
    }

    #[test]
    fn brackets_find_their_partners_outside_quotes_and_comments() {
        let text = "f([a, ')', 0'(], /* ( */ g(X))";
        assert_eq!(marked(text, text.len(), PARTNER), [1, 29]);
        assert_eq!(marked(text, 15, PARTNER), [2, 14]);
        assert!(marked(text, 5, PARTNER).is_empty());
        assert_eq!(marked("f([a)", 0, MISTAKE), [4]);
    }

    #[test]
    fn colour_changes_no_character_of_any_part_of_a_line() {
        let text = "é(X, \"a\\qb\", 'c''d', 0'a, 1.5e, “x”) :- \\+ [Y|_]}. % (\n/* open";
        for (cut, _) in text.char_indices() {
            for (earlier, line) in [("", &text[..cut]), text.split_at(cut)] {
                let shown = coloured(earlier, line, Some(0), false);
                assert_eq!(anstream::adapter::strip_str(&shown).to_string(), line);
            }
        }
        assert_eq!(
            coloured("f('a\n", "b', X", None, false),
            format!("{TEXT}b'{TEXT:#}, {VARIABLE}X{VARIABLE:#}")
        );
    }
}
