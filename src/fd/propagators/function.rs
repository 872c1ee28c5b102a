//! Arithmetic that is not linear: a variable that is a function of one or two others.

use dashu_int::ops::UnsignedAbs;

use super::{Offset, Propagated, Verdict, division, power};
use crate::fd::domains::Domains;
use crate::fd::set::Interval;
use crate::fd::{Conflict, Int, Narrowed, Obstacle, Set, Var};
use crate::term::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Multiply,
    /// `//`, which rounds towards zero.
    Quotient,
    /// `div`, which rounds down.
    Divide,
    Remainder,
    Modulo,
    Power,
    Min,
    Max,
    And,
    Or,
    Xor,
    Abs,
    HighestBit,
    LowestBit,
    Population,
}

impl Operation {
    pub fn is_unary(self) -> bool {
        matches!(self, Self::Abs | Self::HighestBit | Self::LowestBit | Self::Population)
    }

    /// The value for finite operands, if there is one. It may be too large to keep, or infinite if it is far so.
    pub fn apply(self, x: &Int, y: &Int) -> Option<Int> {
        let bitwise =
            |operation: fn(_, _) -> dashu_int::IBig| Some(operation(x.to_big()?, y.to_big()?).into());
        match self {
            Self::Quotient | Self::Divide | Self::Remainder | Self::Modulo if y.sign() == 0 => None,
            Self::HighestBit | Self::LowestBit if x.sign() <= 0 => None,
            Self::Population if x.sign() < 0 => None,
            Self::Power if y.sign() < 0 && x.bits() != 1 => None,
            Self::Multiply => Some(x * y),
            Self::Quotient => Some(x.div_truncate(y)),
            Self::Divide => Some(x.div_floor(y)),
            Self::Remainder => Some(x - x.div_truncate(y) * y),
            Self::Modulo => Some(x.modulo(y)),
            Self::Power => Some(x.power(&y.abs(), Number::MAX_BITS)),
            Self::Min => Some(x.min(y).clone()),
            Self::Max => Some(x.max(y).clone()),
            Self::And => bitwise(|x, y| x & y),
            Self::Or => bitwise(|x, y| x | y),
            Self::Xor => bitwise(|x, y| x ^ y),
            Self::Abs => Some(x.abs()),
            Self::HighestBit => Some((x.bits() as i64 - 1).into()),
            Self::LowestBit => Some((x.to_big()?.trailing_zeros()? as i64).into()),
            Self::Population => Some((x.to_big()?.unsigned_abs().count_ones() as i64).into()),
        }
    }
}

/// `z` is the operation's value for `x` and `y`. For a unary operation `y` is `x`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub operation: Operation,
    pub x: Var,
    pub y: Var,
    pub z: Var,
}

impl Function {
    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        let Self { operation, x, y, z } = *self;
        if let (Some(x), Some(y)) = (domains.value(x), domains.value(y)) {
            let value = operation.apply(&x, &y).ok_or(Conflict)?;
            if !value.is_finite() {
                return if domains.is_finite(z) {
                    Err(Conflict)
                } else {
                    domains.give_up(Obstacle::HugeInteger)
                };
            }
            return domains.assign(z, &value).map(|()| Verdict::Entailed);
        }
        match operation {
            Operation::Multiply => multiply(domains, x, y, z),
            Operation::Quotient | Operation::Divide => division::quotient(domains, *self),
            Operation::Remainder | Operation::Modulo => division::remainder(domains, *self),
            Operation::Power => power::run(domains, x, y, z),
            Operation::Min | Operation::Max => self.extreme(domains),
            Operation::Abs => magnitude(domains, x, z),
            Operation::And | Operation::Or | Operation::Xor => Ok(Verdict::Stable),
            Operation::HighestBit | Operation::LowestBit | Operation::Population => {
                domains.raise(x, (operation != Operation::Population).into())?;
                domains.raise(z, 0).map(|()| Verdict::Open)
            }
        }
    }

    fn extreme(&self, domains: &mut Domains) -> Propagated {
        let Self { operation, x, y, z } = *self;
        // A minimum is the maximum of the negations.
        let turn =
            |(low, high): Interval| if operation == Operation::Max { (low, high) } else { (-high, -low) };
        let [(x_low, x_high), (y_low, y_high)] = [x, y].map(|var| turn(domains.bounds(var)));
        let (low, high) = turn(((&x_low).max(&y_low).clone(), (&x_high).max(&y_high).clone()));
        domains.confine(z, &low, &high)?;
        let (z_low, z_high) = turn(domains.bounds(z));
        let (low, high) = turn((Int::Inf, z_high));
        domains.confine(x, &low, &high)?;
        domains.confine(y, &low, &high)?;
        let is_passed = |var: Var, high: &Int| domains.is_fixed(var) && domains.is_fixed(z) && *high < z_low;
        Ok(if is_passed(x, &x_high) || x_high < y_low {
            Verdict::Becomes(Offset::equal(z, y))
        } else if is_passed(y, &y_high) || y_high < x_low {
            Verdict::Becomes(Offset::equal(z, x))
        } else {
            Verdict::Open
        })
    }
}

/// The least and the greatest value of a function at the corners of a rectangle.
pub(super) fn corners(a: &Interval, b: &Interval, function: impl Fn(&Int, &Int) -> Int) -> Interval {
    let values = [function(&a.0, &b.0), function(&a.0, &b.1), function(&a.1, &b.0), function(&a.1, &b.1)];
    values
        .into_iter()
        .fold((Int::Sup, Int::Inf), |(low, high), value| (low.min(value.clone()), high.max(value)))
}

/// The negative and the positive part of an interval, where it has them.
pub(super) fn signed_parts((low, high): Interval) -> impl Iterator<Item = Interval> {
    let negative = (low.sign() < 0).then(|| (low.clone(), high.clone().min((-1).into())));
    negative.into_iter().chain((high.sign() > 0).then(|| (low.max(Int::ONE), high)))
}

/// The smallest interval that holds all of some. Empty ones do not count.
pub(super) fn hull(intervals: impl Iterator<Item = Interval>) -> Interval {
    let filled = intervals.filter(|(low, high)| low <= high);
    filled.fold((Int::Sup, Int::Inf), |all, one| (all.0.min(one.0), all.1.max(one.1)))
}

/// The numbers whose product with some number of a one-signed interval can be in another.
fn factors(product: &Interval, other: &Interval) -> Interval {
    (corners(product, other, Int::div_ceil).0, corners(product, other, Int::div_floor).1)
}

fn multiply(domains: &mut Domains, x: Var, y: Var, z: Var) -> Propagated {
    for (known, other) in [(x, y), (y, x)] {
        if let Some(factor) = domains.value(known) {
            return scale(domains, factor, other, z);
        }
    }
    let (low, high) = corners(&domains.bounds(x), &domains.bounds(y), |a, b| a * b);
    domains.confine(z, &low, &high)?;
    if !domains.has(z, 0) {
        domains.remove(x, 0)?;
        domains.remove(y, 0)?;
    }
    for (var, other) in [(x, y), (y, x)] {
        if !(domains.has(z, 0) && domains.has(other, 0)) {
            let product = domains.bounds(z);
            let (low, high) = hull(signed_parts(domains.bounds(other)).map(|part| factors(&product, &part)));
            domains.confine(var, &low, &high)?;
        }
    }
    Ok(Verdict::Open)
}

/// `z = factor * y`. The gaps between multiples stay in `z`, and all other holes are shared.
fn scale(domains: &mut Domains, factor: Int, y: Var, z: Var) -> Propagated {
    match factor {
        Int::Small(0) => return domains.fix(z, 0).map(|()| Verdict::Entailed),
        Int::Small(sign @ (1 | -1)) => {
            return Ok(Verdict::Becomes(Offset { x: z, y, is_mirrored: sign < 0, offset: 0 }));
        }
        _ => {}
    }
    let turn = |low, high| if factor.sign() > 0 { (low, high) } else { (high, low) };
    map_onto(domains, z, y, |low, high| {
        let (low, high) = turn(low.clone(), high.clone());
        (low.div_ceil(&factor), high.div_floor(&factor))
    })?;
    map_onto(domains, y, z, |low, high| turn(low * &factor, high * &factor))?;
    Ok(Verdict::Open)
}

/// Keeps the values of `to` that lie in the image of an interval of `from`.
pub(super) fn map_onto(
    domains: &mut Domains,
    from: Var,
    to: Var,
    image: impl Fn(&Int, &Int) -> Interval,
) -> Narrowed {
    if domains.may_have_holes(from) {
        return domains.restrict(to, &domains.set(from).map(image));
    }
    let (low, high) = image(&domains.lower(from), &domains.upper(from));
    domains.confine(to, &low, &high)
}

/// `z = abs(x)`, with all holes shared.
fn magnitude(domains: &mut Domains, x: Var, z: Var) -> Propagated {
    domains.raise(z, 0)?;
    if domains.is_narrow(x) && domains.max(z) < 64 {
        let limit = domains.max(z);
        domains.confine(x, &(-limit).into(), &limit.into())?;
        let (positive, negative) = (domains.window(x, 0), domains.window(x, -63).reverse_bits());
        domains.keep_window(z, 0, positive | negative)?;
        let missing = !domains.window(z, 0);
        crate::fd::bits::ones(positive & missing).try_for_each(|value| domains.remove(x, value as i64))?;
        crate::fd::bits::ones(negative & missing).try_for_each(|value| domains.remove(x, -(value as i64)))?;
    } else {
        let both_signs = |set: Set| set.union(&set.negated());
        domains.restrict(z, &both_signs(domains.set(x)))?;
        domains.restrict(x, &both_signs(domains.set(z)))?;
    }
    Verdict::entailed_if(x != z && domains.is_fixed(z))
}
