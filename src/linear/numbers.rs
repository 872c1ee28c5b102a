//! Numbers and sums, to and from terms.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use crate::arith::rationalize;
use crate::simplex::{Arithmetic, Field, Ratio, Scalar};
use crate::term::{Atom, Cell, Fallible, Fault, Number, Rational, Store};

/// The name of the library whose variables range over a field.
pub(crate) fn field_name(field: Field) -> &'static str {
    if field == Field::Rationals { "clpq" } else { "clpr" }
}

pub(crate) fn field_named(name: &str) -> Option<Field> {
    [Field::Rationals, Field::Reals].into_iter().find(|&field| field_name(field) == name)
}

pub(super) fn ratio_of(number: Number, arithmetic: Arithmetic<'_>) -> Fallible<Ratio> {
    let fraction = |value: Rational| {
        let (numerator, denominator) = value.0.into_parts();
        Ratio { numerator: numerator.into(), denominator: IBig::from(denominator).into() }
    };
    arithmetic.checked(match number {
        Number::Integer(value) => Scalar::from(i128::from(value)).into(),
        Number::Big(value) => Scalar::from(value).into(),
        Number::Rational(value) => fraction(value),
        Number::Float(value) if value.is_nan() => return Err(Fault::evaluation("undefined")),
        Number::Float(value) => match Ratio::of_float(value) {
            rounded if rounded.is_float() && arithmetic.field == Field::Rationals => {
                fraction(rationalize(value)?)
            }
            number => number,
        },
    })
}

pub(crate) fn number_term(store: &mut Store, field: Field, number: &Ratio) -> Fallible<Cell> {
    Ok(match (field, &number.numerator) {
        (Field::Reals, _) | (_, Scalar::Float(_)) => match number.to_float() {
            // Adding zero makes a negative zero plain.
            near if near.is_finite() => store.heap.float(near + 0.0),
            _ => return Err(Fault::evaluation("float_overflow")),
        },
        (_, Scalar::Small(value)) if number.denominator.is_one() => store.integer(*value),
        (_, numerator) => {
            let denominator = (&*number.denominator.to_integer()).unsigned_abs();
            store.number(&Rational::of_coprime(numerator.to_integer().into_owned(), denominator).into())
        }
    })
}

/// A sum of multiples of terms, with the constant first.
pub(super) fn sum_term(
    store: &mut Store,
    field: Field,
    terms: &[(Cell, Ratio)],
    constant: &Ratio,
) -> Fallible<Cell> {
    let mut sum = match constant.is_zero() && !terms.is_empty() {
        true => None,
        false => Some(number_term(store, field, constant)?),
    };
    for (term, coefficient) in terms {
        store.budget.spend(8 + 16 * coefficient.denominator.words())?;
        let is_negative = coefficient.sign().is_lt();
        let size = if is_negative { coefficient.negated() } else { coefficient.clone() };
        let product = if size == Ratio::ONE || size.numerator == Scalar::Float(1.0) {
            if is_negative && sum.is_none() { store.structure(Atom::MINUS, &[*term]) } else { *term }
        } else {
            let factor = number_term(store, field, if sum.is_none() { coefficient } else { &size })?;
            store.structure(Atom::STAR, &[factor, *term])
        };
        let operator = if is_negative { Atom::MINUS } else { Atom::PLUS };
        sum = Some(sum.map_or(product, |sum| store.structure(operator, &[sum, product])));
    }
    store.reserve(1 << 12)?;
    Ok(sum.unwrap_or(Cell::NIL))
}
