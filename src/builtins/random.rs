//! Random numbers and random choices, all from the machine's one generator, so that a seed repeats a run.

use dashu_int::{IBig, UBig};

use rustc_hash::FxHashMap;

use super::arguments::{Argument, Integer, Natural, ProperList};
use crate::arith::random_below;
use crate::machine::Machine;
use crate::term::{Cell, Fallible, Fault, Number};

fn index_below(m: &mut Machine, bound: usize) -> usize {
    usize::try_from(random_below(&mut m.env.random, &bound.into())).unwrap_or(0)
}

/// %! random(-Float) is det.
/// Float is a random number above 0 and below 1.
pub(crate) fn random(m: &mut Machine, float: Cell) -> Fallible<bool> {
    let expression = m.store.atom("random_float");
    let value = m.evaluate(expression)?;
    Ok(m.unify_number(float, &value))
}

/// %! random_between(+Low, +High, -Integer) is semidet.
/// Integer is a random one from Low to High, both included. It fails if Low is greater than High.
pub(crate) fn random_between(m: &mut Machine, low: Integer, high: Integer, integer: Cell) -> bool {
    let Ok(spread) = UBig::try_from(high.big() - low.big()) else { return false };
    let value = low.big() + IBig::from(random_below(&mut m.env.random, &(spread + UBig::ONE)));
    m.unify_number(integer, &value.into())
}

/// %! random_member(-Element, +List) is semidet.
/// Element is an item of List, chosen at random. It fails if List is empty.
pub(crate) fn random_member(m: &mut Machine, element: Cell, ProperList(items): ProperList) -> bool {
    if items.is_empty() {
        return false;
    }
    let chosen = items[index_below(m, items.len())];
    m.unify(element, chosen)
}

/// %! random_permutation(?List, ?Shuffled) is det.
/// Shuffled has the items of List in a random order. Either of the two may be given.
pub(crate) fn random_permutation(m: &mut Machine, list: Cell, shuffled: Cell) -> Fallible<bool> {
    let (mut items, result) = match m.store.items(list) {
        Ok(items) => (items, shuffled),
        Err(fault) => (m.store.items(shuffled).map_err(|_| fault)?, list),
    };
    for last in (1..items.len()).rev() {
        items.swap(last, index_below(m, last + 1));
    }
    m.unify_list(result, &items)
}

/// %! randseq(+Count, +High, -List) is semidet.
/// List has Count different integers from 1 to High, in a random order. It fails if there are not so many.
pub(crate) fn randseq(m: &mut Machine, Natural(count): Natural, high: i64, list: Cell) -> Fallible<bool> {
    let Some(high) = u64::try_from(high).ok().filter(|&high| count as u64 <= high) else { return Ok(false) };
    m.store.reserve(count.saturating_mul(8 * size_of::<Cell>()))?;
    // The first steps of a shuffle of all the integers, which stores only those that have moved.
    let (mut moved, mut chosen) = (FxHashMap::default(), Vec::with_capacity(count));
    for next in 0..count as u64 {
        let other = next + u64::try_from(random_below(&mut m.env.random, &(high - next).into())).unwrap_or(0);
        let displaced = moved.remove(&next).unwrap_or(next);
        let value = if other == next { displaced } else { moved.insert(other, displaced).unwrap_or(other) };
        chosen.push(m.store.integer(value as i64 + 1));
    }
    m.unify_list(list, &chosen)
}

/// %! set_random(+Option) is det.
/// With `seed(Integer)`, starts the random numbers that belong to that seed. `seed(random)` picks a seed.
pub(crate) fn set_random(m: &mut Machine, option: Cell) -> Fallible<()> {
    let name = m.store.intern("seed");
    let [seed] = m.store.matching(option, name).ok_or_else(|| Fault::expected("random_option", option))?;
    let seed = match m.store.cells().number(seed) {
        Some(Number::Float(value)) => Some(value.to_bits()),
        Some(_) => u64::try_from(Integer::read(m, seed)?.big() & IBig::from(u64::MAX)).ok(),
        None if seed == m.store.atom("random") => None,
        None => return Err(Fault::expected("seed", seed)),
    };
    m.env.revision += 1;
    m.set_seed(seed);
    Ok(())
}
