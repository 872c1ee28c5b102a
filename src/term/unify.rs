//! Unification.

use super::revisits::{Place, Revisits, Visit, WIDE};
use super::{Attributes, Cell, Fallible, HeapIndex, Store, Tag, Trail};

/// What a unification does that would make a cyclic term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cycles {
    Allowed,
    Fail,
    /// It fails, and leaves a [`Store::cycle_error`].
    Error,
}

impl Store {
    /// Unifies two terms. On failure some bindings may remain, for backtracking to undo.
    #[inline(always)]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let left = self.deref(left);
        // Most results go to a plain variable.
        if left.is(Tag::Reference) && !right.is_variable() && self.cycles == Cycles::Allowed {
            self.bind(left, right);
            return true;
        }
        left == right || self.unify_any(left, right)
    }

    /// `left` is dereferenced.
    fn unify_any(&mut self, left: Cell, right: Cell) -> bool {
        if self.cycles != Cycles::Allowed {
            return self.unify_checking(left, right);
        }
        let right = self.deref(right);
        self.unify_shallow(left, right).unwrap_or_else(|| self.unify_compounds::<false>(left, right))
    }

    #[cold]
    fn unify_checking(&mut self, left: Cell, right: Cell) -> bool {
        let unified = self.unify_with_occurs_check(left, right);
        // It is an error only if the terms would otherwise have unified.
        let unifies = |store: &mut Self| {
            let (left, right) = (store.deref(left), store.deref(right));
            store.unify_shallow(left, right).unwrap_or_else(|| store.unify_compounds::<false>(left, right))
        };
        if let Some(pair) = self.closing_binding.take()
            && self.cycles == Cycles::Error
            && self.tentatively(unifies)
        {
            let formal = self.named("occurs_check", &pair);
            self.cycle_error =
                self.cycle_error.take().or_else(|| self.flatten(formal, Attributes::Drop).ok());
            self.budget.ask_for_look();
        }
        unified
    }

    /// True only if two dereferenced terms cannot unify, going by their functors and those of their first arguments.
    #[inline(always)]
    pub fn clash(&self, left: Cell, right: Cell) -> bool {
        let cells = self.cells();
        let differ = |a: Cell, b: Cell| match a.tag() {
            _ if a.is_variable() || b.is_variable() => false,
            Tag::Atom | Tag::Integer => a != b,
            tag if tag != b.tag() => true,
            Tag::List => false,
            _ => cells.at(a.index()) != cells.at(b.index()),
        };
        differ(left, right)
            || left.is_compound()
                && right.is_compound()
                && (cells.arguments(left).iter().zip(cells.arguments(right)))
                    .take(WIDE)
                    .any(|(&a, &b)| differ(cells.deref(a), cells.deref(b)))
    }

    /// Unifies two terms, failing where that would make a cyclic one.
    pub fn unify_with_occurs_check(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        self.closing_binding = None;
        !self.would_cycle(left, right)
            && self.unify_shallow(left, right).unwrap_or_else(|| self.unify_compounds::<true>(left, right))
    }

    /// Whether two terms would unify, leaving wake-ups aside. Nothing stays bound.
    pub fn can_unify(&mut self, left: Cell, right: Cell) -> bool {
        self.tentatively(|store| store.unify(left, right))
    }

    /// Unifies two terms or leaves them as they were. `None`, with nothing bound, if woken goals would decide.
    pub fn try_unify(&mut self, left: Cell, right: Cell) -> Option<bool> {
        let (mark, boundary, waiting) = (self.trail.mark(), self.trail.boundary, self.woken.len());
        self.trail.boundary = usize::MAX;
        let unified = self.unify(left, right);
        self.trail.boundary = boundary;
        let verdict = (!unified || self.woken.len() == waiting).then_some(unified);
        if verdict != Some(true) {
            self.undo_to(mark);
        }
        verdict
    }

    /// The variables that unifying two terms would bind, in order, each with its value. Nothing stays bound.
    pub fn unifier(&mut self, left: Cell, right: Cell) -> Fallible<Option<Vec<[Cell; 2]>>> {
        let (from, waiting) = (self.trail.mark().0, self.woken.len());
        self.tentatively(|store| {
            if !store.unify(left, right) {
                return Ok(None);
            }
            let (entries, mut woken) = (&store.trail.entries[from..], store.woken[waiting..].iter().copied());
            let bound = entries.iter().filter_map(|&entry| match entry {
                Trail::DETAILED => woken.next(),
                index => Some(HeapIndex(index as usize)),
            });
            let bindings = bound.map(|index| Ok([Cell::reference(index), store.cells().at(index)]));
            store.gather(entries.len(), bindings).map(Some)
        })
    }

    /// Settles every pair of dereferenced terms but two compound ones of the same tag.
    #[inline(always)]
    fn unify_shallow(&mut self, left: Cell, right: Cell) -> Option<bool> {
        if left == right {
            return Some(true);
        }
        if left.is_variable() {
            // A plain variable yields to an attributed one, and otherwise the younger to the older.
            let rank = |variable: Cell| (variable.is(Tag::Reference), variable.0);
            if right.is_variable() && rank(right) > rank(left) {
                self.bind(right, left);
            } else {
                self.bind(left, right);
            }
            return Some(true);
        }
        if right.is_variable() {
            self.bind(right, left);
            return Some(true);
        }
        if (left.0 ^ right.0) & 7 != 0 || left.is_immediate() {
            return Some(false);
        }
        if left.is(Tag::Box) {
            let [left, right] = [left, right].map(|term| self.cells().box_image(term));
            self.budget.charge(left.len() / 2);
            Some(left == right)
        } else {
            None
        }
    }

    #[inline(never)]
    fn unify_compounds<const OCCURS_CHECK: bool>(&mut self, mut left: Cell, mut right: Cell) -> bool {
        self.pairs.clear();
        let mut revisits = Revisits::new();
        loop {
            if left.is(Tag::Structure) && self.cells().at(left.index()) != self.cells().at(right.index()) {
                return false;
            }
            let mut next = None;
            let unified = match revisits
                .visit(self, Place::of_both(left, right), || size_of_val(&self.pairs[..]))
            {
                Visit::Enter if left.is(Tag::List) => {
                    self.unify_places::<OCCURS_CHECK>(left.index(), right.index(), &mut next)
                        && self.unify_places::<OCCURS_CHECK>(left.index() + 1, right.index() + 1, &mut next)
                }
                Visit::Enter => {
                    let mut rest = self.cells().argument_range(left).1;
                    let (mut a, mut b) = (left.index() + 1, right.index() + 1);
                    while rest > 0 && self.unify_places::<OCCURS_CHECK>(a, b, &mut next) {
                        (a, b, rest) = (a + 1, b + 1, rest - 1);
                        if rest % WIDE == WIDE - 1 && self.abandons(WIDE, size_of_val(&self.pairs[..])) {
                            break;
                        }
                    }
                    rest == 0
                }
                Visit::Skip => true,
                Visit::Abandon => false,
            };
            if !unified {
                return false;
            }
            match next.or_else(|| self.pairs.pop()) {
                Some(pair) => (left, right) = pair,
                None => return true,
            }
        }
    }

    /// Unifies what two cells hold, or leaves two compound terms for later.
    #[inline(always)]
    fn unify_places<const OCCURS_CHECK: bool>(
        &mut self,
        left: HeapIndex,
        right: HeapIndex,
        next: &mut Option<(Cell, Cell)>,
    ) -> bool {
        let cells = self.cells();
        let (a, b) = (cells.at(left), cells.at(right));
        if a == b {
            return true;
        }
        let (a, b) = (cells.deref(a), cells.deref(b));
        if OCCURS_CHECK && self.would_cycle(a, b) {
            return false;
        }
        match self.unify_shallow(a, b) {
            Some(unified) => return unified,
            // The first compound pair comes next, so that a list of them needs no stack.
            None if next.is_none() => *next = Some((a, b)),
            None => self.pairs.push((a, b)),
        }
        true
    }

    /// Whether one of two dereferenced terms is a variable that occurs in the other.
    fn would_cycle(&mut self, left: Cell, right: Cell) -> bool {
        let [variable, term] = if left.is_variable() { [left, right] } else { [right, left] };
        let occurs =
            variable.is_variable() && term.is_compound() && self.subterms(term).any(|part| part == variable);
        self.closing_binding = occurs.then_some([variable, term]);
        occurs
    }
}
