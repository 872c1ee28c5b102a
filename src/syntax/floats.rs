//! Floats with a chosen number of digits, as the flag `float_format` and `format/2` ask for them.

/// A conversion of C's `printf`, which is `e`, `f` or `g`, and its precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatFormat(char, u8);

impl FloatFormat {
    /// Reads `~3f` or `%.3f`. The inner `None` is for a text that asks for the fewest digits that read back.
    pub fn of(text: &str) -> Option<Option<Self>> {
        if matches!(text, "" | "~h" | "~15|") {
            return Some(None);
        }
        let rest = ["~", "%.", "%"].into_iter().find_map(|start| text.strip_prefix(start))?;
        let precision = match rest.strip_suffix(['e', 'f', 'g'])? {
            "" => 6,
            // Without a point, C takes the number for a width.
            _ if text.starts_with('%') && !text.starts_with("%.") => return None,
            digits => digits.parse().ok()?,
        };
        Some(Some(Self(rest.chars().next_back()?, precision)))
    }

    /// The text of a finite float. It has a point, so that it reads back as a float.
    pub(super) fn apply(self, value: f64) -> String {
        let mut text = printf(value, self.0, self.1.into());
        if !text.contains('.') {
            text.insert_str(text.find('e').unwrap_or(text.len()), ".0");
        }
        text
    }
}

/// What C's `printf` gives for the conversion `f`, `e` or `g`. Digits are exact, and a tie rounds to even.
pub(crate) fn printf(value: f64, conversion: char, precision: usize) -> String {
    // Only zeros follow this many digits, and Rust's own formatting takes no precision above 65,535.
    let exact = precision.min(1100);
    let zeros = || "0".repeat(precision - exact);
    match conversion {
        _ if !value.is_finite() => value.to_string().to_lowercase(),
        'f' => format!("{value:.exact$}{}", zeros()),
        'e' => {
            let (mantissa, exponent) = scientific(value, exact);
            format!("{mantissa}{}e{exponent:+03}", zeros())
        }
        _ => match (exact.saturating_sub(1), scientific(value, exact.saturating_sub(1))) {
            (decimals, (_, exponent @ -4..)) if exponent <= decimals as i32 => {
                trimmed(&format!("{value:.*}", (decimals as i32 - exponent) as usize)).to_owned()
            }
            (_, (mantissa, exponent)) => format!("{}e{exponent:+03}", trimmed(&mantissa)),
        },
    }
}

/// The mantissa and the exponent of C's `%e`.
fn scientific(value: f64, decimals: usize) -> (String, i32) {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

/// A numeral without the zeros that end its fraction.
pub(crate) fn trimmed(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}
