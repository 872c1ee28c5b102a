//! A factor that a product has more than once becomes a power, whose roots the solver can take.

use smallvec::{SmallVec, smallvec};

use super::Posting;
use crate::term::{Atom, Cell, ColdSort, Fallible, Tag};

impl Posting<'_> {
    /// The factors of a product from left to right, each as a base and a positive exponent.
    fn factors(&mut self, product: Cell) -> Fallible<SmallVec<[(Cell, i64); 4]>> {
        let (mut factors, mut open) = (SmallVec::new(), SmallVec::<[Cell; 4]>::from_slice(&[product]));
        while let Some(term) = open.pop() {
            self.step(product, 2 * size_of_val(&factors[..]) + size_of_val(&open[..]))?;
            if let Some([left, right]) = self.store.matching(term, Atom::STAR) {
                open.extend([right, left]);
            } else if let Some([negated]) = self.store.matching(term, Atom::MINUS) {
                open.extend([negated, Cell::small(-1)]);
            } else {
                let power = self.store.matching(term, Atom::CARET).and_then(|[base, exponent]| {
                    Some((base, exponent.as_small().filter(|&it| 0 < it && it <= i32::MAX.into())?))
                });
                let (base, exponent) = power.unwrap_or((term, 1));
                factors.push((
                    self.unmarked(base).filter(|inner| inner.is_variable()).unwrap_or(base),
                    exponent,
                ));
            }
        }
        Ok(factors)
    }

    /// A dereferenced term with each repeated factor as one power, if it is a product that has any.
    pub(super) fn with_powers(&mut self, term: Cell) -> Fallible<Cell> {
        let Some(sides) = self.store.matching::<2>(term, Atom::STAR) else { return Ok(term) };
        if !sides.iter().any(|side| side.is(Tag::Structure)) {
            return Ok(term);
        }
        let mut factors = self.factors(term)?;
        let mut order: SmallVec<[usize; 4]> = smallvec![];
        order.extend((0..factors.len()).filter(|&place| !factors[place].0.is(Tag::Integer)));
        order.cold_sort_by(|&a, &b| self.store.compare(factors[a].0, factors[b].0));
        let mut has_repeats = false;
        for pair in order.windows(2).rev() {
            if self.store.identical(factors[pair[0]].0, factors[pair[1]].0) {
                factors[pair[0]].1 += std::mem::take(&mut factors[pair[1]].1);
                has_repeats = true;
            }
        }
        if !has_repeats {
            return Ok(term);
        }
        let mut product = None;
        for (base, exponent) in factors.into_iter().filter(|factor| factor.1 > 0) {
            let exponent = self.store.integer(exponent);
            let power = if exponent == Cell::small(1) {
                base
            } else {
                self.store.compound(Atom::CARET, &[base, exponent])
            };
            product = Some(product.map_or(power, |left| self.store.compound(Atom::STAR, &[left, power])));
        }
        Ok(product.unwrap_or(term))
    }
}
