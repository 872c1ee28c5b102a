//! Ways for a builtin to give its answers.

use crate::machine::{Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Number};

impl Machine {
    #[inline]
    pub fn unify_number(&mut self, term: Cell, number: &Number) -> bool {
        let number = self.store.number(number);
        self.unify(term, number)
    }

    /// The text must be short.
    pub fn unify_atom(&mut self, term: Cell, text: &str) -> bool {
        let atom = self.store.atom(text);
        self.unify(term, atom)
    }

    pub fn unify_list(&mut self, term: Cell, items: &[Cell]) -> Fallible<bool> {
        let list = self.store.list_of(items.len(), |position| items[position], Cell::NIL)?;
        Ok(self.unify(term, list))
    }

    /// Unifies the terms of `pattern` with those of each row in turn.
    pub fn one_row_of<const N: usize>(&mut self, pattern: [Cell; N], rows: Vec<[Cell; N]>) -> Outcome {
        let answers: Vec<Cell> = rows.iter().map(|row| self.store.structure(Atom::MINUS, row)).collect();
        let pattern = self.store.structure(Atom::MINUS, &pattern);
        self.one_of(pattern, &answers)
    }

    /// A goal for the library's own predicate, whatever the program defines, and even if it is private.
    pub fn library_goal(&mut self, name: &str, arguments: &[Cell]) -> Cell {
        let goal = self.store.named(name, arguments);
        let is_public = self.catalogue().documented(name, arguments.len()).is_some();
        let module = if is_public { self.system_module() } else { Atom::LIBRARY };
        self.store.compound(Atom::COLON, &[module.into(), goal])
    }
}
