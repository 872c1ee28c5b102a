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
        let precision = usize::from(self.1);
        let mut text = match self.0 {
            'f' => format!("{value:.precision$}"),
            'e' => {
                let (mantissa, exponent) = scientific(value, precision);
                format!("{mantissa}e{exponent:+03}")
            }
            _ => general(value, precision.max(1)),
        };
        if !text.contains('.') {
            text.insert_str(text.find('e').unwrap_or(text.len()), ".0");
        }
        text
    }
}

/// What C's `%g` gives.
pub(crate) fn general(value: f64, digits: usize) -> String {
    let (mantissa, exponent) = scientific(value, digits - 1);
    if (-4..digits as i32).contains(&exponent) {
        trimmed(&format!("{value:.*}", (digits as i32 - 1 - exponent) as usize)).to_owned()
    } else {
        format!("{}e{exponent:+03}", trimmed(&mantissa))
    }
}

/// The mantissa and the exponent of C's `%e`.
pub(crate) fn scientific(value: f64, decimals: usize) -> (String, i32) {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

fn trimmed(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}
