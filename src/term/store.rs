//! The heap, the trail and the atoms together: everything needed to build, inspect and bind terms.
//!
//! Building never collects. Code that builds in proportion to its input needs no check,
//! because the machine looks at the memory limit after every predicate; code that can build more than
//! that, such as `length/2`, asks [`Store::reserve`] first.

use std::any::Any;

use super::handle_table::HandleTable;
use super::{
    Atom, AtomTable, Budget, Cell, Cells, Cycles, Export, Fallible, Fault, Flat, Functor, Heap, HeapIndex,
    Number, Tag, Trail,
};

/// A dereferenced term, taken apart one level.
#[derive(Clone, Debug)]
pub(crate) enum Shape<'a> {
    Variable,
    Atom(Atom),
    Number(Number),
    String(&'a str),
    /// A name and arguments that are not dereferenced. A list cell is `Atom::DOT` with two.
    Compound(Atom, &'a [Cell]),
}

/// The constraint solver, as far as terms need to know of it.
pub(crate) trait ConstraintStore: Any + Send {
    /// Makes the attributes of all constrained variables that the terms lead to fit for copying, until backtracking.
    fn detach(&mut self, store: &mut Store, terms: &[Cell]) -> Fallible<()>;

    /// The query is over and its bindings are undone.
    fn end_query(&mut self, store: &mut Store);
}

pub(crate) struct Store {
    pub heap: Heap,
    pub trail: Trail,
    pub atoms: AtomTable,
    pub(super) handles: HandleTable,
    pub budget: Budget,
    /// Attributed variables that have been bound and whose goals have yet to run, oldest first.
    pub woken: Vec<HeapIndex>,
    /// The machine polls once the heap's top, in bytes, passes this. Zero asks for a poll at once.
    pub alarm: usize,
    /// The most memory, in bytes, that the engine may use.
    pub memory_limit: usize,
    /// Whether a savepoint is open, so that what is claimed can be given back.
    pub is_undoable: bool,
    pub cycles: Cycles,
    /// The `occurs_check(Variable, Term)` that a unification has failed with, for the machine to raise.
    pub cycle_error: Option<Flat>,
    /// Whether every float comes before every other number in the order of terms, as the standard has it.
    pub floats_first: bool,
    /// Bytes held outside the heap, the trail and the atoms: stacks, clauses, bags, tables, buffers.
    outside: usize,
    /// The size of the atom table and `outside` together that makes the machine look at memory.
    pub outside_alarm: usize,
    /// The constraint solver. `None` until a constraint is posted, and while the solver is running.
    pub constraints: Option<Box<dyn ConstraintStore>>,
    pub export: Export,
    /// Scratch space of the iterative algorithms, kept for its capacity.
    pub(super) pairs: Vec<(Cell, Cell)>,
    pub(super) forwarded: Vec<Cell>,
    pub(super) scratch: Vec<Cell>,
    spare_text: String,
}

impl Store {
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;
    pub const MIN_MEMORY_LIMIT: usize = 1 << 20;

    pub fn new() -> Self {
        Self::with_atoms(AtomTable::new())
    }

    /// A store with the same atoms and settings, and an empty heap.
    pub fn duplicate(&mut self) -> Self {
        let Self { memory_limit, cycles, floats_first, .. } = *self;
        let (handles, outside) = (self.handles.duplicate(), self.handles.bytes);
        Self {
            memory_limit,
            cycles,
            floats_first,
            handles,
            outside,
            ..Self::with_atoms(self.atoms.duplicate())
        }
    }

    fn with_atoms(atoms: AtomTable) -> Self {
        Self {
            heap: Heap::default(),
            trail: Trail::default(),
            atoms,
            handles: HandleTable::default(),
            budget: Budget::default(),
            woken: Vec::new(),
            alarm: 0,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            is_undoable: false,
            cycles: Cycles::Allowed,
            cycle_error: None,
            floats_first: false,
            outside: 0,
            outside_alarm: 0,
            constraints: None,
            export: Export::default(),
            pairs: Vec::new(),
            forwarded: Vec::new(),
            scratch: Vec::new(),
            spare_text: String::new(),
        }
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells<'_> {
        self.heap.cells()
    }

    #[inline(always)]
    pub fn deref(&self, cell: Cell) -> Cell {
        self.cells().deref(cell)
    }

    /// Dereferences a term and takes it apart.
    #[inline]
    pub fn shape(&self, term: Cell) -> Shape<'_> {
        let cells = self.cells();
        let term = cells.deref(term);
        if let Some(functor) = cells.functor(term) {
            if term.is_compound() {
                Shape::Compound(functor.name(), cells.arguments(term))
            } else {
                Shape::Atom(functor.name())
            }
        } else if let Some(number) = cells.number(term) {
            Shape::Number(number)
        } else {
            cells.string(term).map_or(Shape::Variable, |(text, _)| Shape::String(text))
        }
    }

    /// The dereferenced arguments of `term`, if it is a compound term with this name and `N` of them.
    #[inline]
    pub fn matching<const N: usize>(&self, term: Cell, name: Atom) -> Option<[Cell; N]> {
        let cells = self.cells();
        let (term, functor) = (cells.deref(term), Functor::new(name, N));
        let first = match term.tag() {
            Tag::Structure if cells.at(term.index()) == functor.cell() => term.index() + 1,
            Tag::List if functor == Functor::PAIR => term.index(),
            _ => return None,
        };
        Some(std::array::from_fn(|position| cells.deref(cells.at(first + position))))
    }

    #[inline]
    pub fn text(&self, atom: Atom) -> &str {
        self.atoms.text(atom)
    }

    pub fn intern(&mut self, text: &str) -> Atom {
        let atom = self.atoms.intern(text);
        self.budget.charge(text.len() / 8);
        self.notice_growth();
        atom
    }

    /// The atom that a program gets for the text of one that may be hidden.
    pub fn unhidden(&mut self, atom: Atom) -> Atom {
        self.atoms.find(self.text(atom)).unwrap_or_else(|| self.intern(&String::from(self.text(atom))))
    }

    pub fn atom(&mut self, text: &str) -> Cell {
        self.intern(text).into()
    }

    /// The atom of one character.
    #[inline]
    pub fn character(&mut self, character: char) -> Cell {
        match u8::try_from(character) {
            Ok(code) if code.is_ascii() => Atom::ascii(code).into(),
            _ => self.atom(character.encode_utf8(&mut [0; 4])),
        }
    }

    #[inline]
    pub fn variable(&mut self) -> Cell {
        let variable = Cell::reference(self.heap.top());
        self.heap.push(variable);
        variable
    }

    #[inline]
    pub fn integer(&mut self, value: i64) -> Cell {
        Cell::try_small(value).unwrap_or_else(|| self.heap.big_integer(&value.into()))
    }

    #[inline]
    pub fn number(&mut self, number: &Number) -> Cell {
        match number {
            Number::Integer(value) => self.integer(*value),
            Number::Big(value) => self.heap.big_integer(value),
            Number::Float(value) => self.heap.float(*value),
            Number::Rational(value) => self.heap.rational(value),
        }
    }

    pub fn string(&mut self, text: &str) -> Cell {
        self.budget.charge(text.len() / 16);
        self.heap.string(text)
    }

    #[inline]
    pub fn cons(&mut self, head: Cell, tail: Cell) -> Cell {
        Cell::pointer(Tag::List, self.heap.extend(&[head, tail]))
    }

    /// `name(arguments...)`, or the atom itself when there are no arguments.
    #[inline]
    pub fn compound(&mut self, name: Atom, arguments: &[Cell]) -> Cell {
        match (name, arguments) {
            (_, []) => name.into(),
            (Atom::DOT, &[head, tail]) => self.cons(head, tail),
            _ => self.structure(name, arguments),
        }
    }

    /// `name(arguments...)`, even with no arguments. `'.'/2` must go through [`Store::compound`].
    #[inline]
    pub fn structure(&mut self, name: Atom, arguments: &[Cell]) -> Cell {
        let start = self.heap.push(Functor::new(name, arguments.len()).cell());
        self.heap.extend(arguments);
        Cell::pointer(Tag::Structure, start)
    }

    /// [`Store::compound`] with the name given as text.
    pub fn named(&mut self, name: &str, arguments: &[Cell]) -> Cell {
        let name = self.intern(name);
        self.compound(name, arguments)
    }

    /// A term with this functor and fresh variables as its arguments.
    pub fn skeleton(&mut self, functor: Functor) -> Cell {
        self.heap.make_room(functor.arity() + 1);
        let term = match functor {
            Functor::PAIR => Cell::pointer(Tag::List, self.heap.top()),
            _ if functor.arity() == 0 => functor.name().into(),
            _ => Cell::pointer(Tag::Structure, self.heap.push(functor.cell())),
        };
        for _ in 0..functor.arity() {
            self.variable();
        }
        term
    }

    /// `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.compound(Atom::SLASH, &[functor.name().into(), Cell::count(functor.arity())])
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_with_tail(items.iter().copied(), Cell::NIL)
    }

    #[inline]
    pub fn list_with_tail(&mut self, items: impl IntoIterator<Item = Cell>, tail: Cell) -> Cell {
        let start = self.heap.top();
        let items = items.into_iter();
        self.heap.make_room(2 * items.size_hint().0);
        items.for_each(|item| self.push_item(item));
        self.end_list(start, tail)
    }

    /// Adds a list cell whose tail is the next thing on the heap: another such cell, until [`Store::end_list`].
    #[inline]
    pub fn push_item(&mut self, item: Cell) {
        self.cons(item, Cell::pointer(Tag::List, self.heap.top() + 2));
    }

    /// Ends the list cells that run from `start` to the heap's top.
    #[inline]
    pub fn end_list(&mut self, start: HeapIndex, tail: Cell) -> Cell {
        if self.heap.top() == start {
            return tail;
        }
        self.budget.charge((self.heap.top().0 - start.0) / 2);
        self.heap.set(HeapIndex(self.heap.top().0 - 1), tail);
        Cell::pointer(Tag::List, start)
    }

    /// Lends `action` an empty buffer, which saves allocating one for each short text.
    #[inline(always)]
    pub fn with_text_buffer<T>(&mut self, action: impl FnOnce(&mut Self, &mut String) -> T) -> T {
        let mut text = std::mem::take(&mut self.spare_text);
        let result = action(self, &mut text);
        if text.capacity() <= 1 << 16 {
            text.clear();
            self.spare_text = text;
        }
        result
    }

    /// Calls `action` with the constraint solver and the store, if there is a solver.
    #[inline]
    pub fn with_constraints<T>(
        &mut self,
        action: impl FnOnce(&mut dyn ConstraintStore, &mut Self) -> T,
    ) -> Option<T> {
        let mut constraints = self.constraints.take()?;
        let result = action(&mut *constraints, self);
        self.constraints = Some(constraints);
        Some(result)
    }

    /// See [`ConstraintStore::detach`].
    pub fn detach_constraints(&mut self, terms: &[Cell]) -> Fallible<()> {
        self.with_constraints(|constraints, store| constraints.detach(store, terms)).unwrap_or(Ok(()))
    }

    /// The bytes that count against the memory limit.
    pub fn memory_used(&self) -> usize {
        self.heap.top().0 * size_of::<Cell>() + self.trail.bytes() + self.memory_outside_heap()
    }

    pub fn memory_outside_heap(&self) -> usize {
        self.atoms.bytes() + self.outside
    }

    /// The bytes that are left under the memory limit.
    pub fn memory_left(&self) -> usize {
        self.memory_limit.saturating_sub(self.memory_used())
    }

    /// Raises the memory error unless `bytes` more would still be within the limit.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Fallible<()> {
        // Small requests always pass, so that there is room to handle the error itself.
        if bytes < 1 << 12 {
            return Ok(());
        }
        self.budget.pass_over(bytes);
        if bytes <= self.memory_left() { Ok(()) } else { Err(Fault::memory()) }
    }

    /// Gives back the scratch space that a large term has needed.
    pub fn trim_scratch(&mut self) {
        const KEPT: usize = 1 << 12;
        self.pairs.clear();
        self.pairs.shrink_to(KEPT);
        self.forwarded.clear();
        self.forwarded.shrink_to(KEPT);
    }

    /// Counts memory held outside the heap against the limit, until it is given to [`Store::release`].
    #[inline]
    pub fn charge(&mut self, bytes: usize) {
        self.outside += bytes;
        self.notice_growth();
    }

    /// [`Store::charge`] for memory that outlasts the query. It is refused a little short of the limit, so
    /// that the next query has room to run.
    #[inline]
    pub fn claim(&mut self, bytes: usize) -> Fallible<()> {
        self.check_room(bytes).map(|()| self.charge(bytes))
    }

    /// Raises the memory error unless so many bytes could be claimed.
    #[inline]
    pub fn check_room(&self, bytes: usize) -> Fallible<()> {
        if self.can_claim(bytes) { Ok(()) } else { Err(Fault::memory()) }
    }

    #[inline]
    pub fn can_claim(&self, bytes: usize) -> bool {
        self.memory_outside_heap().saturating_add(bytes) <= self.most_claimed()
    }

    /// A load or an isolated query may claim a little more than other queries, so that it works after one of those has
    /// taken all that it could.
    #[inline]
    pub fn most_claimed(&self) -> usize {
        self.memory_limit - self.memory_limit / 32 * if self.is_undoable { 3 } else { 4 }
    }

    #[inline]
    pub fn release(&mut self, bytes: usize) {
        debug_assert!(bytes <= self.outside, "released memory that was never charged");
        self.outside = self.outside.saturating_sub(bytes);
    }

    #[inline]
    fn notice_growth(&mut self) {
        if self.memory_outside_heap() > self.outside_alarm {
            self.alarm = 0;
        }
    }
}
