//! The program that a machine holds, and all that is derived from it: compiled code and tables.
//!
//! It outlasts a query. A savepoint restores the definitions, and whatever was derived from a changed one is made anew.

use std::cell::Cell;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::access::Access;
use super::called::Outlines;
use super::code::CodeTable;
use super::entries::Entries;
use super::tabling::Tables;
use super::{Library, Native};
use crate::compile::Inlined;
use crate::database::{Database, PredId, Predicate};
use crate::syntax::Operators;
use crate::term::{Atom, Store};

pub(crate) struct Program {
    pub database: Database,
    pub operators: Operators,
    pub access: Access,
    pub(super) natives: Vec<Native>,
    pub(super) library: Library,
    /// The library predicates that are compiled in line, and that the program has redefined.
    pub(super) redefined: Inlined,
    /// Whether an attributed variable has ever been made.
    pub(super) coroutines: bool,
    /// Whether a variable has ever had an attribute besides the constraint solver's.
    pub has_attribute_hooks: bool,
    /// Whether `call_residue_vars/2` has ever been called.
    pub notes_residue: bool,

    pub(super) entries: Entries,
    pub(super) code: CodeTable,
    pub(super) outlines: Outlines,
    pub(super) tables: Tables,
    /// The time spent reading the prelude and compiling predicates, which a comparison leaves out.
    pub preparation: Duration,
    /// How many predicates the searches for what an unknown one means have looked at, beyond their share.
    pub names_searched: Cell<usize>,
    /// While calls are logged, each definition that has been looked up, with the module that asked for it.
    pub call_log: Option<FxHashSet<(Atom, PredId)>>,
}

impl Program {
    pub(super) fn new(operators: Operators, library: Library) -> Self {
        Self {
            database: Database::default(),
            operators,
            access: Access::default(),
            natives: Vec::new(),
            library,
            redefined: Inlined::NONE,
            coroutines: false,
            has_attribute_hooks: false,
            notes_residue: false,
            entries: Entries::new(),
            code: CodeTable::new(),
            outlines: Outlines::default(),
            tables: Tables::default(),
            preparation: Duration::ZERO,
            names_searched: Cell::new(0),
            call_log: None,
        }
    }

    /// A copy that is charged to another store. It shares the clauses, and has no code or tables yet.
    pub(super) fn duplicate(&mut self, store: &mut Store, other: &mut Store) -> Self {
        Self {
            database: self.database.duplicate(store, other),
            access: self.access.clone(),
            natives: self.natives.iter().map(Native::duplicate).collect(),
            redefined: self.redefined,
            coroutines: self.coroutines,
            has_attribute_hooks: self.has_attribute_hooks,
            outlines: self.outlines.duplicate(),
            ..Self::new(self.operators.duplicate(), self.library)
        }
    }
}

impl std::ops::Index<PredId> for Program {
    type Output = Predicate;

    #[inline(always)]
    fn index(&self, id: PredId) -> &Predicate {
        &self.database[id]
    }
}
