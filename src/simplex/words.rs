//! The quick way through a substitution, while every entry fits in a machine word. Most pivots take no other.

use super::{Row, Scalar, Var};

#[inline(always)]
fn word(entry: &Scalar) -> Option<i64> {
    if let Scalar::Small(value) = entry { Some(*value) } else { None }
}

#[inline(always)]
fn product(entry: &Scalar, factor: i64) -> Option<i64> {
    word(entry)?.checked_mul(factor).filter(|&value| value != i64::MIN)
}

#[inline(always)]
fn sum(a: i64, b: i64) -> Option<i64> {
    a.checked_add(b).filter(|&value| value != i64::MIN)
}

/// Of two words that are not `i64::MIN`.
#[inline]
pub(crate) fn word_gcd(a: i64, b: i64) -> i64 {
    let (mut a, mut b) = (a.unsigned_abs().min(b.unsigned_abs()), a.unsigned_abs().max(b.unsigned_abs()));
    if a <= 1 {
        return if a == 0 { b as i64 } else { 1 };
    }
    // One division first, since the smaller most often divides the larger.
    b %= a;
    if b == 0 {
        return a as i64;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    (a << twos) as i64
}

/// As [`Arithmetic::substituted`](super::Arithmetic::substituted), or `None` if a number is no word.
#[inline]
pub(super) fn substituted(row: &Row, var: Var, definition: &Row) -> Option<Row> {
    let (entry, below, bound) =
        (word(row.entry(var)?)?, word(&definition.denominator)?, word(&row.denominator)?);
    let (p, q) = match word_gcd(entry, below) {
        1 => (below, entry),
        common => (below / common, entry / common),
    };
    let constant = sum(product(&row.constant, p)?, product(&definition.constant, q)?)?;
    let denominator = product(&row.denominator, p)?;
    let mut terms = Vec::with_capacity(row.terms.len() + definition.terms.len() - 1);
    let (mut own, mut others) = (row.terms.iter(), definition.terms.iter());
    let (mut left, mut right) = (own.next(), others.next());
    loop {
        let (column, value) = match (left, right) {
            (Some((x, a)), Some((y, b))) if x == y => {
                (left, right) = (own.next(), others.next());
                (*x, sum(word(a)?.checked_mul(p)?, word(b)?.checked_mul(q)?)?)
            }
            (Some((x, a)), _) if right.is_none_or(|(y, _)| x < y) => {
                left = own.next();
                (*x, if *x == var { 0 } else { product(a, p)? })
            }
            (_, Some((y, b))) => {
                right = others.next();
                (*y, product(b, q)?)
            }
            _ => break,
        };
        if value != 0 {
            terms.push((column, Scalar::Small(value)));
        }
    }
    Some(reduced(terms, constant, denominator, bound))
}

/// The row of these words, divided by the greatest divisor of `bound` that they all have. It divides the denominator.
#[inline]
pub(crate) fn reduced(mut terms: Vec<(Var, Scalar)>, constant: i64, denominator: i64, bound: i64) -> Row {
    let (mut common, mut entries) = (word_gcd(bound, constant), terms.iter());
    while common != 1
        && let Some((_, Scalar::Small(value))) = entries.next()
    {
        common = word_gcd(common, *value);
    }
    if common == 1 {
        return Row::of_words(terms, constant, denominator);
    }
    for term in &mut terms {
        if let Scalar::Small(value) = &mut term.1 {
            *value /= common;
        }
    }
    Row::of_words(terms, constant / common, denominator / common)
}
