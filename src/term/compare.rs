//! The standard order of terms, and the variant relation.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::revisits::{LARGE_BOX, Revisits, table_bytes};
use super::{Atom, BoxKind, Cell, Fallible, Functor, Store, Tag};

/// The arguments that are compared by recursion, which is quicker than an explicit stack and so is tried first.
const SMALL_TERM: usize = 128;

impl Store {
    /// Compares in the standard order: variables, numbers, strings, atoms, compound terms.
    #[inline]
    pub fn compare(&self, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.is(Tag::Integer) && right.is(Tag::Integer) {
            (left.0 as i64).cmp(&(right.0 as i64))
        } else {
            self.compare_dereferenced(left, right)
        }
    }

    fn compare_dereferenced(&self, left: Cell, right: Cell) -> Ordering {
        self.compare_small(left, right, &mut { SMALL_TERM })
            .unwrap_or_else(|| self.compare_large(left, right))
    }

    #[inline(never)]
    fn compare_large(&self, left: Cell, right: Cell) -> Ordering {
        self.compare_by(left, right, true, |left, right| left.index().cmp(&right.index()))
    }

    /// `None` once it has entered terms with more than `room` arguments in all.
    #[inline(always)]
    fn compare_small(&self, left: Cell, right: Cell, room: &mut usize) -> Option<Ordering> {
        if left == right {
            return Some(Ordering::Equal);
        }
        let cells = self.cells();
        if (left.0 ^ right.0) & 7 == 0 {
            if left.is(Tag::Integer) {
                return Some((left.0 as i64).cmp(&(right.0 as i64)));
            }
            if let (Some(a), Some(b)) = (left.as_atom(), right.as_atom()) {
                return Some(self.compare_atoms(a, b));
            }
            if left.is(Tag::List)
                || left.is(Tag::Structure) && cells.at(left.index()) == cells.at(right.index())
            {
                return self.compare_arguments(left, right, room);
            }
        }
        if left.is_variable() && right.is_variable() {
            return Some(left.index().cmp(&right.index()));
        }
        self.compare_rare(left, right, room)
    }

    #[inline(never)]
    fn compare_rare(&self, left: Cell, right: Cell, room: &mut usize) -> Option<Ordering> {
        if left.is(Tag::Box) {
            *room = room.checked_sub(self.cells().box_image(left).len() / LARGE_BOX)?;
        }
        Some(self.compare_principals(left, right))
    }

    /// The two have one functor.
    fn compare_arguments(&self, left: Cell, right: Cell, room: &mut usize) -> Option<Ordering> {
        let cells = self.cells();
        let lefts = cells.arguments(left);
        let rights = &self.heap.words()[right.index().0 + usize::from(left.is(Tag::Structure))..];
        *room = room.checked_sub(lefts.len())?;
        for (&a, &b) in lefts.iter().zip(rights) {
            let (a, b) = (cells.deref(a), cells.deref(b));
            match self.compare_small(a, b, room)? {
                Ordering::Equal => {}
                order => return Some(order),
            }
        }
        Some(Ordering::Equal)
    }

    #[inline]
    fn compare_atoms(&self, left: Atom, right: Atom) -> Ordering {
        // A program can make an atom with a handle's text.
        let by_kind = || self.atoms.is_handle(left).cmp(&self.atoms.is_handle(right));
        let (left, right) = (self.text(left).as_bytes(), self.text(right).as_bytes());
        // Most differ too soon for a call of `memcmp` to pay.
        match left.iter().zip(right).take(16).find(|(a, b)| a != b) {
            Some((a, b)) => a.cmp(b),
            None => self.compare_texts(left, right).then_with(by_kind),
        }
    }

    fn compare_texts(&self, left: &[u8], right: &[u8]) -> Ordering {
        self.budget.charge(left.len().min(right.len()) / 16);
        left.cmp(right)
    }

    /// `==`
    #[inline]
    pub fn identical(&self, left: Cell, right: Cell) -> bool {
        self.compare(left, right).is_eq()
    }

    /// Whether two terms are equal up to a one-to-one renaming of their variables.
    pub fn variant(&self, left: Cell, right: Cell) -> Fallible<bool> {
        let (mut forward, mut backward, mut room) = (FxHashMap::default(), FxHashMap::default(), Ok(()));
        let order = self.compare_by(self.deref(left), self.deref(right), false, |left, right| {
            let [left, right] = [left, right].map(|variable| variable.index().0 as u32);
            room = self.reserve(2 * table_bytes(&forward));
            let is_paired = room.is_ok()
                && *forward.entry(left).or_insert(right) == right
                && *backward.entry(right).or_insert(left) == left;
            if is_paired { Ordering::Equal } else { Ordering::Less }
        });
        room.map(|()| order.is_eq())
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
        let mut revisits = Revisits::new();
        // The arguments still to compare: of the innermost pair, then of the pairs around it.
        let mut rest: (&[Cell], &[Cell]) = (&[], &[]);
        let mut outer = Vec::new();
        loop {
            if !(skip_shared && left == right) {
                let order = match (left.is_variable(), right.is_variable()) {
                    (true, true) => variables(left, right),
                    _ if left == right || left.is(Tag::List) && right.is(Tag::List) => Ordering::Equal,
                    _ if left.is(Tag::Structure)
                        && right.is(Tag::Structure)
                        && cells.at(left.index()) == cells.at(right.index()) =>
                    {
                        Ordering::Equal
                    }
                    _ if left.is(Tag::Box)
                        && right.is(Tag::Box)
                        && match cells.box_image(left) {
                            large if large.len() > LARGE_BOX => {
                                revisits.skips(self, left, right, large.len())
                            }
                            small => small.iter().eq(cells.box_image(right)),
                        } =>
                    {
                        Ordering::Equal
                    }
                    _ => self.compare_principals(left, right),
                };
                if order.is_ne() {
                    return order;
                }
                let arguments = cells.arguments(left);
                if !arguments.is_empty() && !revisits.skips(self, left, right, arguments.len()) {
                    if !rest.0.is_empty() {
                        outer.push(rest);
                    }
                    rest = (arguments, cells.arguments(right));
                }
            }

            loop {
                if let ([a, lefts @ ..], [b, rights @ ..]) = rest {
                    rest = (lefts, rights);
                    if a == b && (skip_shared || a.is_immediate()) {
                        continue;
                    }
                    (left, right) = (cells.deref(*a), cells.deref(*b));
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
    #[inline(never)]
    fn compare_principals(&self, left: Cell, right: Cell) -> Ordering {
        let cells = self.cells();
        if let (Some(a), Some(b)) = (left.as_small(), right.as_small()) {
            return a.cmp(&b);
        }
        if let Some(order) = cells.compare_big(left, right) {
            return order;
        }
        if let (Some((a, _)), Some((b, _))) = (cells.string(left), cells.string(right)) {
            return self.compare_texts(a.as_bytes(), b.as_bytes());
        }
        let by_functor = |a: Functor, b: Functor| match a == b {
            true => Ordering::Equal,
            false => a.arity().cmp(&b.arity()).then_with(|| self.compare_atoms(a.name(), b.name())),
        };
        self.rank(left).cmp(&self.rank(right)).then_with(|| {
            match (cells.functor(left), cells.functor(right)) {
                (Some(a), Some(b)) => by_functor(a, b),
                _ => match (cells.number(left), cells.number(right)) {
                    (Some(a), Some(b)) => {
                        self.budget.charge(a.bits() + b.bits());
                        let is_exact = |term| self.floats_first && cells.float(term).is_none();
                        is_exact(left).cmp(&is_exact(right)).then_with(|| a.standard_order(&b))
                    }
                    _ => Ordering::Equal,
                },
            }
        })
    }

    #[inline]
    fn rank(&self, term: Cell) -> u8 {
        match term.tag() {
            Tag::Reference | Tag::Attributed | Tag::Header => 0,
            Tag::Box if self.cells().box_kind(term) == Some(BoxKind::String) => 2,
            Tag::Integer | Tag::Box => 1,
            Tag::Atom => 3,
            Tag::Structure | Tag::List => 4,
        }
    }
}
