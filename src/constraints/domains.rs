//! Domains as terms, such as `1..3 \/ 7..sup`.

use super::{Posted, Posting, integer, integer_term};
use crate::fd::{Int, Set};
use crate::term::{Atom, Cell, Fallible, Fault, Shape, Store};

/// An integer, `inf` or `sup`.
pub(crate) fn bound_term(store: &mut Store, bound: &Int) -> Cell {
    match bound {
        Int::Inf => store.atom("inf"),
        Int::Sup => store.atom("sup"),
        finite => integer_term(store, finite),
    }
}

/// The one term of a set. A lone value is a range, and among others it is itself. The empty set is `1..0`.
pub(crate) fn domain_term(store: &mut Store, set: &Set) -> Cell {
    let mut whole = None;
    for (low, high) in set.intervals() {
        let mut part = bound_term(store, low);
        if low != high || set.intervals().len() == 1 {
            let high = bound_term(store, high);
            part = store.compound(Atom::RANGE, &[part, high]);
        }
        whole = Some(whole.map_or(part, |earlier| store.compound(Atom::BIT_OR, &[earlier, part])));
    }
    whole.unwrap_or_else(|| store.compound(Atom::RANGE, &[Cell::small(1), Cell::small(0)]))
}

/// A bound that may be the named infinity.
fn bound(store: &Store, term: Cell, name: &str, infinity: Int) -> Option<Int> {
    match term.as_atom() {
        Some(atom) => (store.text(atom) == name).then_some(infinity),
        None => integer(store, term).ok(),
    }
}

impl Posting<'_> {
    /// The set that a domain stands for.
    pub fn domain(&mut self, domain: Cell) -> Fallible<Set> {
        const COMPLEMENT: Atom = Atom::ascii(b'\\');
        // The intervals so far, and those of each union that a complement has interrupted.
        let (mut intervals, mut interrupted) = (Vec::new(), Vec::new());
        let (mut next, mut open) = (Some(Some(domain)), Vec::new());
        while let Some(part) = next.take().or_else(|| open.pop()) {
            self.step(domain, size_of_val(&intervals[..]) + size_of_val(&open[..]))?;
            let Some(part) = part.map(|part| self.store.deref(part)) else {
                let inner = std::mem::replace(&mut intervals, interrupted.pop().unwrap_or_default());
                intervals.extend_from_slice(Set::of(inner).complement().intervals());
                continue;
            };
            let store = &*self.store;
            let interval = match store.shape(part) {
                Shape::Compound(Atom::BIT_OR | Atom::COMMA, &[left, right]) => {
                    open.extend([Some(left), Some(right)]);
                    continue;
                }
                Shape::Compound(Atom::CURLY, &[values]) => {
                    next = Some(Some(values));
                    continue;
                }
                Shape::Compound(COMPLEMENT, &[inner]) => {
                    interrupted.push(std::mem::take(&mut intervals));
                    open.extend([None, Some(inner)]);
                    continue;
                }
                Shape::Compound(Atom::RANGE, &[low, high]) => bound(store, store.deref(low), "inf", Int::Inf)
                    .zip(bound(store, store.deref(high), "sup", Int::Sup)),
                _ => integer(store, part).ok().map(|value| (value.clone(), value)),
            };
            intervals.push(interval.ok_or_else(|| match store.is_ground(domain) {
                true => Fault::domain("clpfd_domain", domain),
                false => Fault::instantiation(),
            })?);
        }
        Ok(Set::of(intervals))
    }

    /// Posts that a variable or an integer is in a set.
    pub fn restrict(&mut self, term: Cell, set: &Set) -> Posted {
        let term = self.store.deref(term);
        if !term.is_variable() {
            return set.contains(&integer(self.store, term)?).then_some(()).ok_or(super::Refusal::Conflict);
        }
        let var = self.variable(term);
        Ok(self.solver.domains.restrict(var, set)?)
    }

    /// The values that a dereferenced variable or integer can take.
    pub fn values_of(&mut self, term: Cell) -> Posted<Set> {
        if !term.is_variable() {
            return Ok(Set::only(integer(self.store, term)?));
        }
        if self.store.attribute(term, Atom::SOLVER).is_none() {
            return Ok(Set::all());
        }
        let var = self.variable(term);
        self.post_revived()?;
        Ok(self.solver.domains.set(var))
    }
}
