//! When a difference in a series may be told in the author's unit.
//!
//! The amounts of a series of words are its places in the list. From `january` to `april` may be one place, and is
//! three months, so the unit is right only where the words are known to follow each other one unit apart.

use crate::puzzles::zebra::categories::Categories;
use crate::puzzles::zebra::layout::Category;

/// Each unit, and the words that it counts, between spaces.
const COUNTED: [(&str, &str); 3] = [
    ("month", "january february march april may june july august september october november december"),
    ("day", "monday tuesday wednesday thursday friday saturday sunday"),
    ("place", "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"),
];

/// The fewest letters by which a word is known, as in `jan`.
const SHORTEST: usize = 3;

/// Whether one more in the amount of a series is one more of `unit`.
pub(super) fn counts_in(categories: &Categories, series: Category, unit: &str) -> bool {
    if categories.scales.is_numeric(series) {
        return true;
    }
    let Some((_, words)) = COUNTED.iter().find(|(known, _)| unit.eq_ignore_ascii_case(known)) else {
        return false;
    };
    let words: Vec<&str> = words.split(' ').collect();
    let number = |item| {
        let value = categories.value_text(item).to_lowercase();
        words.iter().position(|word| value.len() >= SHORTEST && word.starts_with(&value))
    };
    let numbers: Option<Vec<usize>> = categories.layout().items_of(series).map(number).collect();
    numbers.is_some_and(|numbers| numbers.windows(2).all(|pair| pair[1] == (pair[0] + 1) % words.len()))
}
