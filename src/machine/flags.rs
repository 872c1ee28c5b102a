//! The flags that change how programs are read and run.

use rustc_hash::FxHashMap;

use crate::syntax::{ReadOptions, named};
use crate::term::Term;

named! {
    /// What a call of an unknown predicate does.
    #[derive(Default)]
    Unknown { #[default] Error "error", Fail "fail", Warning "warning" }
}

named! {
    /// What a unification does that would make a cyclic term.
    #[derive(Default)]
    OccursCheck { #[default] Off "false", Fail "true", Error "error" }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flags {
    pub occurs_check: OccursCheck,
    pub iso: bool,
    pub unknown: Unknown,
    pub read: ReadOptions,
    /// Runs every clause through the interpreter, against which the compiler is checked.
    pub interpret: bool,
    /// Collects the heap and the atoms at every call, to find what the collector does not see.
    pub always_collect: bool,
    /// Compiles each control construct, lambda and asserted rule when it is first called, to check that code too.
    pub eager: bool,
    /// The flags that only programs look at, by name.
    pub other: FxHashMap<String, Term>,
}

impl Flags {
    /// Whether nothing is to be compiled.
    pub fn interprets(&self) -> bool {
        self.interpret || self.occurs_check != OccursCheck::Off
    }
}

impl super::Machine {
    /// Sets the flag `iso`, which the store's order of terms follows.
    pub fn set_iso(&mut self, iso: bool) {
        (self.flags.iso, self.store.floats_first) = (iso, iso);
    }
}
