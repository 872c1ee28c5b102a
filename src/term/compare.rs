//! The standard order of terms, and the variant relation.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::walk::Revisits;
use super::{BoxKind, Cell, Functor, Store, Tag};

impl Store {
    /// Compares in the standard order: variables, numbers, atoms, strings, compound terms.
    #[inline]
    pub fn compare(&self, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.is(Tag::Integer) && right.is(Tag::Integer) {
            (left.0 as i64).cmp(&(right.0 as i64))
        } else if left == right {
            Ordering::Equal
        } else {
            self.compare_by(left, right, true, |left, right| left.index().cmp(&right.index()))
        }
    }

    /// `==`
    #[inline]
    pub fn identical(&self, left: Cell, right: Cell) -> bool {
        self.compare(left, right).is_eq()
    }

    /// Whether two terms are equal up to a one-to-one renaming of their variables.
    pub fn variant(&self, left: Cell, right: Cell) -> bool {
        let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
        self.compare_by(self.deref(left), self.deref(right), false, |left, right| {
            let paired = *forward.entry(left).or_insert(right) == right;
            if paired && *backward.entry(right).or_insert(left) == left {
                Ordering::Equal
            } else {
                Ordering::Less
            }
        })
        .is_eq()
    }

    /// Walks two dereferenced terms in step. With `skip_shared`, one cell on both sides is not entered.
    fn compare_by(
        &self,
        mut left: Cell,
        mut right: Cell,
        skip_shared: bool,
        mut variables: impl FnMut(Cell, Cell) -> Ordering,
    ) -> Ordering {
        let cells = self.cells();
        let mut revisits = Revisits::new(self);
        // The arguments still to compare: of the innermost pair, then of the pairs around it.
        let mut rest: (&[Cell], &[Cell]) = (&[], &[]);
        let mut outer = Vec::new();
        loop {
            if !(skip_shared && left == right) {
                let order = match (left.is_variable(), right.is_variable()) {
                    (true, true) => variables(left, right),
                    _ => self.compare_principals(left, right),
                };
                if order.is_ne() {
                    return order;
                }
                if left.is_compound() && !revisits.seen((left, right)) {
                    if !rest.0.is_empty() {
                        outer.push(rest);
                    }
                    rest = (cells.arguments(left), cells.arguments(right));
                }
            }
            loop {
                if let ([a, lefts @ ..], [b, rights @ ..]) = rest {
                    (left, right, rest) = (cells.deref(*a), cells.deref(*b), (lefts, rights));
                    break;
                }
                match outer.pop() {
                    Some(next) => rest = next,
                    None => return Ordering::Equal,
                }
            }
        }
    }

    /// Compares two dereferenced terms, not both variables, without looking at arguments.
    #[inline]
    fn compare_principals(&self, left: Cell, right: Cell) -> Ordering {
        let cells = self.cells();
        if let (Some(a), Some(b)) = (left.as_small(), right.as_small()) {
            return a.cmp(&b);
        }
        let by_functor = |a: Functor, b: Functor| match a == b {
            true => Ordering::Equal,
            false => a.arity().cmp(&b.arity()).then_with(|| self.text(a.name()).cmp(self.text(b.name()))),
        };
        self.rank(left).cmp(&self.rank(right)).then_with(|| {
            match (cells.functor(left), cells.functor(right)) {
                (Some(a), Some(b)) => by_functor(a, b),
                _ => match (cells.number(left), cells.number(right)) {
                    (Some(a), Some(b)) => {
                        let is_integer = |term| self.floats_first && cells.float(term).is_none();
                        is_integer(left).cmp(&is_integer(right)).then_with(|| a.standard_order(&b))
                    }
                    _ => cells.string(left).cmp(&cells.string(right)),
                },
            }
        })
    }

    #[inline]
    fn rank(&self, term: Cell) -> u8 {
        match term.tag() {
            Tag::Reference | Tag::Attributed | Tag::Header => 0,
            Tag::Box if self.cells().box_kind(term) == Some(BoxKind::String) => 3,
            Tag::Integer | Tag::Box => 1,
            Tag::Atom => 2,
            Tag::Structure | Tag::List => 4,
        }
    }
}
