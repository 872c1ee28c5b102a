//! Numbers as the directives `~d`, `~f`, `~e` and `~g` lay them out. Digits are exact, and a tie rounds to even.

/// A float has no more digits than this before only zeros follow.
const EXACT_DIGITS: usize = 1100;

/// A signed integer's digits, with a point before the last `decimals` and the rest in groups if asked.
pub(super) fn integer(digits: &str, decimals: usize, groups: Option<(usize, char)>) -> String {
    let unsigned = digits.trim_start_matches('-');
    let padded = "0".repeat((decimals + 1).saturating_sub(unsigned.len())) + unsigned;
    let (whole, fraction) = padded.split_at(padded.len() - decimals);
    let mut text = digits[..digits.len() - unsigned.len()].to_owned();
    for (position, digit) in whole.char_indices() {
        let starts_group =
            |&(size, _): &(usize, char)| position > 0 && (whole.len() - position).is_multiple_of(size);
        text.extend(groups.filter(starts_group).map(|(_, separator)| separator));
        text.push(digit);
    }
    if decimals > 0 {
        text.extend([".", fraction]);
    }
    text
}

/// What C's `printf` gives for the conversion `f`, `e` or `g`.
pub(super) fn float(value: f64, conversion: char, precision: usize) -> String {
    match conversion {
        _ if value.is_nan() => "nan".into(),
        _ if value.is_infinite() => value.to_string(),
        'f' => fixed(value, precision),
        'e' => with_exponent(scientific(value, precision)),
        _ => {
            let digits = precision.clamp(1, EXACT_DIGITS);
            let (mantissa, exponent) = scientific(value, digits - 1);
            if (-4..digits as i32).contains(&exponent) {
                trimmed(fixed(value, (digits as i32 - 1 - exponent) as usize))
            } else {
                with_exponent((trimmed(mantissa), exponent))
            }
        }
    }
}

fn fixed(value: f64, decimals: usize) -> String {
    let exact = decimals.min(EXACT_DIGITS);
    format!("{value:.exact$}") + &"0".repeat(decimals - exact)
}

fn scientific(value: f64, decimals: usize) -> (String, i32) {
    let exact = decimals.min(EXACT_DIGITS);
    let text = format!("{value:.exact$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned() + &"0".repeat(decimals - exact), exponent.parse().unwrap_or(0))
}

fn with_exponent((mantissa, exponent): (String, i32)) -> String {
    format!("{mantissa}e{exponent:+03}")
}

fn trimmed(text: String) -> String {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}
