//! Marked bodies: copies in which each goal says where it is written, and each branch that it was taken.
//!
//! A mark is the plain term `'$mark'(Goal, Kind, Ordinal, File, Line, Start, End)`, so the interpreter, the collector
//! and the tables need not know of it. It means the same as its goal, also after the watch has ended.

use smallvec::SmallVec;

use super::{BodyEvent, GoalSite};
use crate::compile::Goal;
use crate::database::{Clause, ClauseOrigin};
use crate::machine::interpreter::{Counting, Scope};
use crate::machine::registers::Address;
use crate::machine::{Machine, fixed};
use crate::term::{Atom, Cell, ColdSort, Fallible, Fault, Functor, HeapIndex, Store};

pub(in crate::machine) const MARK: Functor = Functor::new(Atom::MARK, 7);

/// The ordinals of a body's goals are this far apart, which leaves room for those that a `call/N` among them runs.
const STRIDE: u32 = 1 << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Call,
    /// A call that costs nothing.
    Guard,
    Cut,
    Disjunction,
    Either,
    Or,
    If,
    Then,
    Else,
    Names,
}

impl Kind {
    const ALL: [Self; 10] = [
        Self::Call,
        Self::Guard,
        Self::Cut,
        Self::Disjunction,
        Self::Either,
        Self::Or,
        Self::If,
        Self::Then,
        Self::Else,
        Self::Names,
    ];
}

/// The making of one marked body.
struct Marker<'a> {
    store: &'a mut Store,
    site: GoalSite,
    /// What the ordinal grows by from one goal to the next.
    stride: u32,
    /// The start and the end in the file of each goal, by the cell that holds it, in order.
    offsets: &'a [(HeapIndex, [u32; 2])],
    /// Whether only guards have been met so far, and they are free.
    is_opening: bool,
    /// The list for [`BodyEvent::Names`].
    names: Option<Cell>,
    /// The parts that are left, last first: where the marked part goes, and where the original is.
    open: SmallVec<[(HeapIndex, HeapIndex); 8]>,
}

impl Marker<'_> {
    /// Marks the converted body that is in this cell.
    fn run(mut self, body: HeapIndex) -> Fallible<Cell> {
        let (start, root) = (self.store.heap.top(), self.store.heap.push(Cell::TRUE));
        self.open.push((root, body));
        while let Some((to, from)) = self.open.pop() {
            self.store.budget.spend(16)?;
            let marked = self.part(from);
            self.store.heap.set(to, marked);
            // A body that shares its parts can be far larger than the heap that it takes.
            if self.store.heap.top().0 - start.0 > 1 << 12 && self.store.memory_left() == 0 {
                return Err(Fault::memory());
            }
        }
        Ok(self.store.cells().at(root))
    }

    fn part(&mut self, from: HeapIndex) -> Cell {
        let cells = self.store.cells();
        let goal = cells.deref(cells.at(from));
        let (form, (first, _)) = (Goal::of(cells, goal), cells.argument_range(goal));
        if !matches!(form, Goal::And(..)) {
            self.is_opening &= Counting::AfterGuards.at(form) != Counting::Counted;
            self.locate(from);
        }
        match form {
            Goal::True => goal,
            Goal::Cut => self.mark(Kind::Cut, goal),
            Goal::And(..) => {
                let copy = self.store.compound(Atom::COMMA, &[Cell::TRUE; 2]);
                self.open.extend([(copy.index() + 2, first + 1), (copy.index() + 1, first)]);
                copy
            }
            Goal::Qualified(module, _) => {
                let copy = self.store.compound(Atom::COLON, &[module.into(), Cell::TRUE]);
                self.open.push((copy.index() + 2, first + 1));
                copy
            }
            Goal::Or(..) => {
                let or = self.branch(Kind::Or, goal, first + 1);
                let either = self.branch(Kind::Either, goal, first);
                let choice = self.store.compound(Atom::SEMICOLON, &[either, or]);
                self.after(Kind::Disjunction, goal, choice)
            }
            Goal::If { condition, otherwise, soft, .. } => {
                let cells = self.store.cells();
                let arrow = if otherwise.is_some() { cells.argument(goal, 0).index() + 1 } else { first };
                let otherwise = otherwise.map(|_| self.branch(Kind::Else, condition, first + 1));
                let then = self.branch(Kind::Then, condition, arrow + 1);
                let name = if soft { Atom::SOFT_IF } else { Atom::IF_THEN };
                let test = self.store.compound(name, &[Cell::TRUE, then]);
                self.open.push((test.index() + 1, arrow));
                let whole =
                    otherwise.map_or(test, |other| self.store.compound(Atom::SEMICOLON, &[test, other]));
                self.after(Kind::If, condition, whole)
            }
            _ => {
                let call = self.mark(if self.is_opening { Kind::Guard } else { Kind::Call }, goal);
                let Some(names) = self.names.filter(|_| goal == Atom::TRACE.into()) else { return call };
                let names = self.mark(Kind::Names, names);
                self.store.compound(Atom::COMMA, &[call, names])
            }
        }
    }

    /// Moves the site on to the goal in this cell. A control construct is where its first goal is.
    fn locate(&mut self, mut place: HeapIndex) {
        const DEEPEST: usize = 16;
        self.site.ordinal = self.site.ordinal.saturating_add(self.stride);
        let cells = self.store.cells();
        for _ in 0..DEEPEST {
            if let Ok(found) = self.offsets.binary_search_by_key(&place, |&(place, _)| place) {
                [self.site.offset, self.site.end] = self.offsets[found].1.map(Some);
                return;
            }
            let goal = cells.deref(cells.at(place));
            if self.offsets.is_empty() || Goal::of(cells, goal).parts().next().is_none() {
                return;
            }
            place = goal.index() + 1;
        }
    }

    fn mark(&mut self, kind: Kind, goal: Cell) -> Cell {
        let GoalSite { origin: ClauseOrigin { file, line }, offset, end, ordinal } = self.site;
        let [kind, ordinal, file, line] = [kind as u32, ordinal, file, line].map(|n| Cell::small(n.into()));
        let [offset, end] = [offset, end].map(|byte| Cell::small(byte.map_or(-1, i64::from)));
        self.store.structure(Atom::MARK, &[goal, kind, ordinal, file, line, offset, end])
    }

    fn after(&mut self, kind: Kind, subject: Cell, body: Cell) -> Cell {
        let mark = self.mark(kind, subject);
        self.store.compound(Atom::COMMA, &[mark, body])
    }

    /// A mark, and then the part in the cell `from`.
    fn branch(&mut self, kind: Kind, subject: Cell, from: HeapIndex) -> Cell {
        let branch = self.after(kind, subject, Cell::TRUE);
        self.open.push((branch.index() + 2, from));
        branch
    }
}

/// A part of a marked body as it was written, unless it only marks a branch. It lies `depth` constructs deep.
pub(super) fn unmarked(store: &mut Store, part: Cell, depth: usize) -> Option<Cell> {
    const DEEPEST: usize = 32;
    let (cells, part) = (store.cells(), store.deref(part));
    let functor = cells.functor(part)?;
    if functor == MARK {
        let kind = *Kind::ALL.get(cells.argument(part, 1).as_small()? as usize)?;
        return matches!(kind, Kind::Call | Kind::Guard | Kind::Cut).then(|| cells.argument(part, 0));
    }
    match (Goal::of(cells, part).parts().next(), cells.arguments(part)) {
        (Some(_), _) if depth == DEEPEST => Some(store.atom("...")),
        (Some(_), &[left, right]) => match [left, right].map(|side| unmarked(store, side, depth + 1)) {
            [Some(left), Some(right)] => Some(store.compound(functor.name(), &[left, right])),
            [left, right] => left.or(right),
        },
        _ => Some(part),
    }
}

impl Machine {
    /// Whether a body, or what is left of one, has marks. If so, one of its first parts is a mark.
    pub(in crate::machine) fn has_marks(&self, body: Cell) -> bool {
        let cells = self.store.cells();
        let parts = std::iter::successors(Some(cells.deref(body)), |&goal| {
            Goal::of(cells, goal).parts().map(|part| cells.deref(part)).find(|&part| part != Cell::TRUE)
        });
        parts.take(8).any(|part| cells.functor(part) == Some(MARK))
    }

    /// Marks a converted body that was built at run time, unless it is the library's own.
    #[cold]
    pub(in crate::machine) fn mark_called_body(&mut self, body: Cell, scope: Scope) -> Fallible<Cell> {
        if scope.counting == Counting::Free {
            Ok(body)
        } else {
            self.mark_body_at(self.current_site(), STRIDE, body)
        }
    }

    /// Marks a converted body with one place for all its goals, whose ordinals go on from the site's.
    pub(super) fn mark_body_at(&mut self, site: GoalSite, stride: u32, body: Cell) -> Fallible<Cell> {
        let (body, store) = (self.store.heap.push(body), &mut self.store);
        Marker { store, site, stride, offsets: &[], is_opening: false, names: None, open: SmallVec::new() }
            .run(body)
    }

    /// Marks the body of a clause that has just been put on the heap at `copy`.
    pub(super) fn mark_clause_body(
        &mut self,
        clause: &Clause,
        copy: HeapIndex,
        body: Cell,
    ) -> Fallible<Cell> {
        if body == Cell::TRUE {
            return Ok(body);
        }
        let goals = clause.source.iter().flat_map(|source| &source.goals);
        let mut offsets: SmallVec<[(HeapIndex, [u32; 2]); 8]> =
            goals.map(|(place, span)| (copy + place.0, [span.start as u32, span.end as u32])).collect();
        offsets.cold_sort();
        let store = &mut self.store;
        let names = clause.source.as_ref().filter(|_| self.watching.observers.is_empty()).map(|source| {
            let pair = |(place, name): &(HeapIndex, Box<str>)| {
                let name = store.atom(name);
                store.compound(Atom::EQUAL, &[name, Cell::reference(copy + place.0)])
            };
            let pairs: Vec<Cell> = source.names.iter().map(pair).collect();
            store.list(&pairs)
        });
        let site = GoalSite { origin: clause.origin, ..GoalSite::default() };
        Marker {
            store,
            site,
            stride: STRIDE,
            offsets: &offsets,
            is_opening: true,
            names,
            open: SmallVec::new(),
        }
        .run(copy + clause.term.root().index().0 + 2)
    }

    /// Runs a dereferenced mark.
    #[cold]
    pub(in crate::machine) fn call_mark(&mut self, mark: Cell, scope: Scope) -> Fallible<Address> {
        let cells = self.store.cells();
        let number = |position| cells.argument(mark, position).as_small().and_then(|n| u32::try_from(n).ok());
        let [kind, ordinal, file, line] = [1, 2, 3, 4].map(|position| number(position).unwrap_or_default());
        let site =
            GoalSite { origin: ClauseOrigin { file, line }, offset: number(5), end: number(6), ordinal };
        let goal = cells.argument(mark, 0);
        let control = match Kind::ALL.get(kind as usize).copied().unwrap_or(Kind::Call) {
            kind @ (Kind::Call | Kind::Guard) => {
                let is_free = kind == Kind::Guard;
                if self.is_watched(scope.module) {
                    return self.call_at(site, goal, scope.module, is_free);
                }
                let counting = if is_free { Counting::Free } else { Counting::Counted };
                return self.push_goal(goal, Scope { counting, ..scope }).map(|()| fixed::proceed());
            }
            Kind::Cut => BodyEvent::Cut(scope.barrier),
            Kind::Disjunction => BodyEvent::Disjunction,
            Kind::Either => BodyEvent::Either,
            Kind::Or => BodyEvent::Or,
            Kind::If => BodyEvent::If,
            Kind::Then => BodyEvent::Then,
            Kind::Else => BodyEvent::Else,
            Kind::Names => BodyEvent::Names,
        };
        self.tell_control(control, site, goal)?;
        if let BodyEvent::Cut(barrier) = control {
            self.cut(barrier);
        }
        Ok(fixed::proceed())
    }
}
