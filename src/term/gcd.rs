//! The greatest common divisor of huge integers, by the half-GCD method.
//!
//! dashu's own takes quadratic time and cannot be stopped, so it gets the integers only once they are small enough.

use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::{Budget, Fallible};

/// Integers of this many bits take dashu a few milliseconds.
const QUICK_BITS: usize = 1 << 17;
/// Euclid's steps take a pair of this many bits down directly.
const EUCLID_BITS: usize = 256;

/// An integer, and the factors that make it of the two that a reduction began with.
type Row = [IBig; 3];

/// The gcd of zero and another number is that number.
pub(crate) fn gcd(left: UBig, right: UBig, budget: &Budget) -> Fallible<UBig> {
    if left.is_zero() || right.is_zero() {
        return Ok(left + right);
    }
    gcd_above(left, right, QUICK_BITS, budget)
}

fn gcd_above(left: UBig, right: UBig, quick_bits: usize, budget: &Budget) -> Fallible<UBig> {
    let mut pair = if left >= right { [left, right] } else { [right, left] };
    while pair[1].bit_len() > quick_bits {
        let bits = (pair[1].bit_len() / 2).max(quick_bits);
        pair = reduce(pair.map(IBig::from), bits, budget)?.map(|[value, ..]| value.unsigned_abs());
    }
    let [larger, smaller] = pair;
    Ok(larger.gcd(smaller))
}

/// A pair, the larger first, that has the same common divisors as `pair` and whose smaller has at most `bits` bits.
///
/// The leading halves decide the next quotients. Every step keeps the divisors, so a wrong guess costs only time. Each
/// level of the recursion halves the size.
fn reduce([larger, smaller]: [IBig; 2], bits: usize, budget: &Budget) -> Fallible<[Row; 2]> {
    let mut rows = [[larger, IBig::ONE, IBig::ZERO], [smaller, IBig::ZERO, IBig::ONE]];
    while rows[1][0].bit_len() > bits {
        let size = rows[0][0].bit_len();
        budget.spend(size)?;
        let leading = (2 * (size - bits)).min(size / 2);
        let heads = [0, 1].map(|row| &rows[row][0] >> (size - leading));
        if size > EUCLID_BITS && heads[1].bit_len() > leading / 2 + 2 {
            let factors = reduce(heads, leading / 2 + 2, budget)?;
            rows = factors.map(|[_, first, second]| {
                let row: Row = std::array::from_fn(|part| &first * &rows[0][part] + &second * &rows[1][part]);
                if row[0].sign() == Sign::Negative { row.map(|part| -part) } else { row }
            });
            if rows[0][0] < rows[1][0] {
                rows.swap(0, 1);
            }
        }
        if rows[1][0].bit_len() > bits {
            let [[value, first, second], smaller] = rows;
            let (quotient, rest) = value.div_rem(&smaller[0]);
            let next = [rest, first - &quotient * &smaller[1], second - quotient * &smaller[2]];
            rows = [smaller, next];
        }
    }
    Ok(rows)
}

#[test]
fn the_divisor_is_that_of_the_plain_method() {
    use rand::{RngExt, SeedableRng};

    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for _ in 0..200 {
        let [common, left, right] = [(); 3].map(|()| {
            let mut bytes = vec![0; random.random_range(1..375)];
            random.fill(&mut bytes[..]);
            UBig::from_le_bytes(&bytes) + UBig::ONE
        });
        let (left, right) = (&common * left, common * right);
        assert_eq!(gcd_above(left.clone(), right.clone(), 64, &Budget::default()).unwrap(), left.gcd(right));
    }
}
