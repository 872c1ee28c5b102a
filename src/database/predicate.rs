//! A predicate and what has been declared about it.

use std::sync::Arc;

use super::{ClauseId, Clauses};
use crate::term::{Atom, Functor};

/// A predicate of one module. It stands for the same module, name and arity until the query ends, and after that
/// for as long as the predicate is defined, declared or called by compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PredId(pub u32);

/// A Rust function in the machine's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NativeId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Definition {
    /// Calls go to the predicate of this name in `user`, or else in the library.
    #[default]
    Undefined,
    Static,
    Dynamic,
    Native(NativeId),
    Imported(PredId),
}

/// One argument in a `meta_predicate` declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MetaArgument {
    /// A goal that lacks this many arguments.
    Goal(u8),
    /// `:`, `^` or `//`: qualified with the caller's module as a goal is.
    Sensitive(Atom),
    /// `+`, `-`, `?` and the like.
    Plain(Atom),
}

/// What a table does with the values of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableMode {
    /// Keeps them all. Every other mode keeps one for each value of the arguments that have this mode.
    Index,
    Min,
    Max,
    First,
    Last,
    Sum,
    /// Keeps what this predicate of three arguments makes of the old value and the new.
    Lattice {
        module: Atom,
        name: Atom,
    },
    /// Keeps the old value if this predicate of two arguments holds of it and the new, and otherwise the new.
    PartialOrder {
        module: Atom,
        name: Atom,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Declaration {
    pub definition: Definition,
    pub discontiguous: bool,
    pub multifile: bool,
    /// Each call must succeed, and leave no choicepoint.
    pub det: bool,
    /// A change to its clauses drops the tables that depend on it.
    pub incremental: bool,
    /// If it is tabled, a call that grows in a recursion takes the answers of a more general one.
    pub subsumptive: bool,
    /// A builtin written in Prolog: the calls in its clauses cost nothing.
    pub uncounted: bool,
    pub meta: Option<Arc<[MetaArgument]>>,
    /// If it is tabled, the mode of each argument, or nothing for the plain kind.
    pub table: Option<Arc<[TableMode]>>,
    /// A Rust function that each call goes to first. It does the work of some recursive calls at once, charges
    /// what they would have cost, and leaves the rest to the clauses.
    pub shortcut: Option<NativeId>,
    /// Its clauses run in the context of the caller's module.
    pub transparent: bool,
    /// It is the host's, in a sandbox, and no program can change it.
    pub frozen: bool,
    /// If it is made of `=>` rules, the hidden clause that ends it.
    pub no_match: Option<ClauseId>,
}

pub(crate) struct Predicate {
    pub module: Atom,
    pub functor: Functor,
    pub declaration: Declaration,
    pub clauses: Clauses,
}

impl Predicate {
    pub(super) fn new(module: Atom, functor: Functor) -> Self {
        Self { module, functor, declaration: Declaration::default(), clauses: Clauses::default() }
    }

    #[inline]
    pub fn definition(&self) -> Definition {
        self.declaration.definition
    }

    pub fn has_clauses(&self) -> bool {
        matches!(self.definition(), Definition::Static | Definition::Dynamic)
    }
}
