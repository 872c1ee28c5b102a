//! Building texts, vectors and lists whose size a program has chosen, within the memory limit.

use super::{Atom, Cell, Fallible, Functor, Store, Tag};

impl Store {
    /// Appends a text to a buffer that counts against the memory limit.
    #[inline]
    pub fn append(&self, buffer: &mut String, text: &str) -> Fallible<()> {
        self.reserve(buffer.len() + text.len()).map(|()| buffer.push_str(text))
    }

    /// Collects `count` items, of which there must be as many, or gives the first error among them.
    #[inline]
    pub fn gather<T>(&self, count: usize, items: impl Iterator<Item = Fallible<T>>) -> Fallible<Vec<T>> {
        self.reserve(count.saturating_mul(size_of::<T>()))?;
        self.budget.charge(count);
        let mut gathered = Vec::with_capacity(count);
        for item in items.take(count) {
            gathered.push(item?);
        }
        Ok(gathered)
    }

    /// Pushes `count` cells, each of which `cell` makes from its number.
    #[inline(always)]
    fn fill(&mut self, count: usize, cell: impl Fn(usize) -> Cell) -> Fallible<()> {
        self.reserve(count.saturating_mul(size_of::<Cell>()))?;
        self.budget.charge(count / 2);
        self.heap.extend_with((0..count).map(cell));
        Ok(())
    }

    /// A compound term with these first arguments, and fresh variables for the others.
    #[inline(always)]
    pub fn compound_with(&mut self, functor: Functor, arguments: &[Cell]) -> Fallible<Cell> {
        let term = match functor {
            Functor::PAIR => Cell::pointer(Tag::List, self.heap.top()),
            _ => Cell::pointer(Tag::Structure, self.heap.push(functor.cell())),
        };
        let first = self.heap.top();
        let argument =
            |position| arguments.get(position).copied().unwrap_or(Cell::reference(first + position));
        self.fill(functor.arity(), argument).map(|()| term)
    }

    /// [`Store::structure`] with arguments that are not in a slice.
    #[inline]
    pub fn structure_from(&mut self, name: Atom, arguments: impl ExactSizeIterator<Item = Cell>) -> Cell {
        let start = self.heap.push(Functor::new(name, arguments.len()).cell());
        self.heap.extend_with(arguments);
        Cell::pointer(Tag::Structure, start)
    }

    /// The list of the arguments of a dereferenced term.
    pub fn argument_list(&mut self, term: Cell) -> Fallible<Cell> {
        let ((first, arity), start) = (self.cells().argument_range(term), self.heap.top());
        self.reserve(2 * arity * size_of::<Cell>())?;
        (0..arity).for_each(|position| self.push_item(self.cells().at(first + position)));
        Ok(self.end_list(start, Cell::NIL))
    }

    /// A list of fresh variables.
    pub fn fresh_list(&mut self, length: usize) -> Fallible<Cell> {
        let start = self.heap.top();
        self.list_of(length, |position| Cell::reference(start + 2 * position), Cell::NIL)
    }

    /// The list of `length` items and then `tail`. `item` makes each from its position.
    #[inline(always)]
    pub fn list_of(&mut self, length: usize, item: impl Fn(usize) -> Cell, tail: Cell) -> Fallible<Cell> {
        let start = self.heap.top();
        self.fill(length.saturating_mul(2), |cell| match cell % 2 {
            0 => item(cell / 2),
            _ => Cell::pointer(Tag::List, start + (cell + 1)),
        })?;
        Ok(self.end_list(start, tail))
    }
}
