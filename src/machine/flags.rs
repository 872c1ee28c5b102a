//! The flags and the operators, which change how programs are read, run and written.
//!
//! Both are cheap to clone, and a clone that is put back undoes every change made since.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Machine, State};
use crate::arith::{Dialect, FloatFlags};
use crate::linear::field_named;
use crate::simplex::Field;
use crate::syntax::{FloatFormat, Form, Operator, Operators, ReadOptions, Spelling, WriteOptions, named};
use crate::term::{Atom, AtomMarks, Fallible, Store, Term};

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

/// The flags of which each module has its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModuleFlags {
    /// `None` follows the module around it, or else `user`.
    pub unknown: Option<Unknown>,
    /// Which of `library(clpq)` and `library(clpr)` it has imported. `None` follows in the same way.
    pub field: Option<Field>,
    pub double_quotes: Form,
    pub back_quotes: Form,
    pub character_escapes: bool,
    pub var_prefix: bool,
}

/// What `create_prolog_flag/3` lets a flag be set to.
#[derive(Clone, Debug, Default)]
pub(crate) enum FlagType {
    #[default]
    Term,
    Boolean,
    Atom,
    Integer,
    Float,
    OneOf(Arc<[String]>),
}

/// A flag that is kept by name, because the engine seldom or never looks at it.
#[derive(Clone, Debug)]
pub(crate) struct KeptFlag {
    pub value: Term,
    pub kind: FlagType,
    pub is_read_only: bool,
    pub bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flags {
    pub occurs_check: OccursCheck,
    /// Whether a clause of the program can turn that on.
    pub expects_occurs_check: bool,
    pub iso: bool,
    pub prefers_rationals: bool,
    pub floats: FloatFlags,
    pub determinism_error: super::Breach,
    /// The memory limit that the program has asked for.
    pub memory_limit: Option<usize>,
    /// These three are `user`'s.
    pub unknown: Unknown,
    pub field: Option<Field>,
    pub read: ReadOptions,
    pub float_format: Option<FloatFormat>,
    pub portrays_text: bool,
    /// The module that clauses are being loaded into.
    pub loading: Option<Atom>,
    /// Runs every clause through the interpreter, against which the compiler is checked.
    pub interpret: bool,
    /// Collects the heap and the atoms at every call, to find what the collector does not see.
    pub always_collect: bool,
    /// Compiles each control construct, lambda and asserted rule when it is first called, and all of it to native code, to
    /// check that code too.
    pub eager: bool,
    pub avoids_native_code: bool,
    by_module: Arc<FxHashMap<Atom, ModuleFlags>>,
    kept: Arc<FxHashMap<String, KeptFlag>>,
    kept_bytes: usize,
    /// The characters that convert to others, whether or not the flag `char_conversion` is on.
    conversions: Arc<BTreeMap<char, char>>,
}

impl Flags {
    /// A copy that has reference counts of its own, as [`Operators::duplicate`](crate::syntax::Operators::duplicate) gives.
    pub(super) fn duplicate(&self) -> Self {
        let (by_module, kept) = (Arc::new((*self.by_module).clone()), Arc::new((*self.kept).clone()));
        Self { by_module, kept, conversions: Arc::new((*self.conversions).clone()), ..self.clone() }
    }

    /// Whether nothing is to be compiled.
    pub fn interprets(&self) -> bool {
        self.interpret || self.expects_occurs_check || self.occurs_check != OccursCheck::Off
    }

    #[inline(always)]
    pub fn dialect(&self) -> Dialect {
        Dialect { iso: self.iso, prefers_rationals: self.prefers_rationals }
    }

    /// The module whose operators and flags are read with, set and asked about, whoever calls.
    pub fn source_module(&self) -> Atom {
        self.loading.unwrap_or(Atom::USER)
    }

    /// What every module starts with.
    pub fn of_new_module(&self) -> ModuleFlags {
        ModuleFlags {
            unknown: None,
            field: None,
            double_quotes: if self.iso { Form::Codes } else { Form::String },
            back_quotes: Form::Codes,
            character_escapes: true,
            var_prefix: false,
        }
    }

    pub fn of_module(&self, module: Atom) -> ModuleFlags {
        if module != Atom::USER {
            return self.by_module.get(&module).copied().unwrap_or_else(|| self.of_new_module());
        }
        let ReadOptions { double_quotes, back_quotes, character_escapes, var_prefix, .. } = self.read;
        ModuleFlags {
            unknown: Some(self.unknown),
            field: self.field,
            double_quotes,
            back_quotes,
            character_escapes,
            var_prefix,
        }
    }

    pub fn set_module(&mut self, module: Atom, flags: ModuleFlags) {
        if module == Atom::USER {
            (self.unknown, self.read) = (flags.unknown.unwrap_or(self.unknown), self.read_with(flags));
            self.field = flags.field;
        } else {
            Arc::make_mut(&mut self.by_module).insert(module, flags);
        }
    }

    fn read_with(&self, flags: ModuleFlags) -> ReadOptions {
        let ModuleFlags { double_quotes, back_quotes, character_escapes, var_prefix, .. } = flags;
        ReadOptions { double_quotes, back_quotes, character_escapes, var_prefix, ..self.read.clone() }
    }

    /// How a module's text is read.
    pub fn read_in(&self, module: Atom) -> ReadOptions {
        self.read_with(self.of_module(module))
    }

    #[inline]
    pub fn spelling(&self) -> Spelling {
        Spelling {
            no_escapes: !self.read.character_escapes,
            portrays_text: self.portrays_text,
            floats: self.float_format,
            ..Spelling::default()
        }
    }

    /// A writer's options, as the flags change them.
    #[inline]
    pub fn writing(&self, options: WriteOptions) -> WriteOptions {
        WriteOptions { iso: self.iso, spelling: self.spelling(), ..options }
    }

    pub fn kept(&self, name: &str) -> Option<&KeptFlag> {
        self.kept.get(name)
    }

    pub fn kept_names(&self) -> impl Iterator<Item = &str> {
        self.kept.keys().map(String::as_str)
    }

    /// Sets a flag that is kept by name, or with `None` forgets it.
    pub fn keep(&mut self, name: &str, flag: Option<KeptFlag>) {
        self.kept_bytes += flag.as_ref().map_or(0, |flag| flag.bytes);
        let old = match flag {
            Some(flag) => Arc::make_mut(&mut self.kept).insert(name.to_owned(), flag),
            None if self.kept.contains_key(name) => Arc::make_mut(&mut self.kept).remove(name),
            None => None,
        };
        self.kept_bytes -= old.map_or(0, |old| old.bytes);
        self.apply_conversions();
    }

    pub fn conversions(&self) -> &BTreeMap<char, char> {
        &self.conversions
    }

    pub fn convert(&mut self, from: char, to: char) {
        // The reader's share is let go first, so that the table is changed in place.
        self.read.conversions = Arc::default();
        let table = Arc::make_mut(&mut self.conversions);
        _ = if from == to { table.remove(&from) } else { table.insert(from, to) };
        self.apply_conversions();
    }

    /// Gives the reader the table of conversions if the flag `char_conversion` is on, as it is at first under `iso`.
    pub fn apply_conversions(&mut self) {
        let set = self.kept("char_conversion").and_then(|flag| flag.value.as_ref().as_atom());
        let is_on = set.map_or(self.iso, |word| matches!(word, "true" | "on"));
        self.read.conversions = if is_on { Arc::clone(&self.conversions) } else { Arc::default() };
    }

    /// The memory that the program's settings take.
    pub fn bytes(&self) -> usize {
        self.kept_bytes + 32 * (self.by_module.len() + self.conversions.len())
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.by_module.keys().chain(&self.loading).for_each(|&module| marks.word(module.into()));
    }
}

/// What has been charged for the flags and the operators.
#[derive(Default)]
struct Charged(usize);

impl State for Charged {
    fn save(&self) -> Option<Box<dyn super::SavedState>> {
        None
    }

    fn bytes(&self) -> usize {
        self.0
    }

    fn duplicate(&self) -> Option<Box<dyn State>> {
        Some(Box::new(Self(self.0)))
    }
}

impl Machine {
    /// Sets the flag `iso`, which the store's order of terms follows.
    pub fn set_iso(&mut self, iso: bool) {
        (self.env.flags.iso, self.store.floats_first) = (iso, iso);
    }

    /// Sets the host's memory limit, and the most that a program may raise that to.
    pub fn set_memory_limit(&mut self, limit: usize, ceiling: usize) {
        self.limits.memory_ceiling = ceiling;
        self.store.memory_limit = self.env.flags.memory_limit.map_or(limit, |own| own.min(ceiling));
    }

    /// Gives the program room for this many bytes besides what lasts, as far as the host allows. Returns false if they
    /// alone are more than that.
    pub fn set_stack_limit(&mut self, bytes: usize) -> bool {
        let is_allowed = bytes <= self.limits.memory_ceiling;
        if is_allowed {
            let limit = bytes.max(Store::MIN_MEMORY_LIMIT).saturating_add(self.program.database.bytes());
            self.env.flags.memory_limit = Some(limit);
            self.set_memory_limit(limit, self.limits.memory_ceiling);
            self.collect_soon();
        }
        is_allowed
    }

    /// Must follow a change to the flags or the operators, and their replacement by a saved copy.
    pub fn charge_settings(&mut self) {
        let bytes = self.env.flags.bytes() + self.program.operators.bytes();
        let (Charged(charged), store) = self.state();
        store.release(std::mem::replace(charged, bytes));
        store.charge(bytes);
    }

    /// A module, and the one around it if it is a unit of tests.
    fn with_enclosing(&self, module: Atom) -> SmallVec<[Atom; 2]> {
        let known = self.program.database.modules.get(&module).filter(|_| module != Atom::USER);
        [module].into_iter().chain(known.and_then(|known| known.enclosing)).collect()
    }

    pub fn unknown_in(&self, module: Atom) -> Unknown {
        let set = self.with_enclosing(module).into_iter().find_map(|it| self.env.flags.of_module(it).unknown);
        set.unwrap_or(self.env.flags.unknown)
    }

    /// What `{}/1` constrains in a module, if anything. A goal may also name the library as its module.
    pub fn field_in(&self, module: Atom) -> Option<Field> {
        let flags = &self.env.flags;
        if module == Atom::USER {
            return flags.field;
        }
        let own = self.with_enclosing(module).into_iter().find_map(|it| flags.of_module(it).field);
        own.or_else(|| field_named(self.store.text(module))).or(flags.field)
    }

    /// Notes the import of `library(clpq)` or `library(clpr)`. One with a list of imports does not displace the other.
    pub fn import_field(&mut self, module: Atom, library: &str, imports_all: bool) {
        let flags = self.env.flags.of_module(module);
        if let Some(field) = field_named(library).filter(|_| imports_all || flags.field.is_none()) {
            self.env.flags.set_module(module, ModuleFlags { field: Some(field), ..flags });
            self.charge_settings();
        }
    }

    pub fn operators_in(&self, module: Atom) -> Operators {
        self.program.operators.seen_from(&self.with_enclosing(module))
    }

    /// What the text in hand is read with: the operators and the flags of the source module.
    pub fn source_syntax(&self) -> (Operators, ReadOptions) {
        let module = self.env.flags.source_module();
        (self.operators_in(module), self.env.flags.read_in(module))
    }

    pub fn define_operators(&mut self, module: Atom, operators: &[(Atom, Operator)]) -> Fallible<()> {
        self.store.check_room(0)?;
        operators.iter().for_each(|&(name, operator)| self.program.operators.define(module, name, operator));
        self.charge_settings();
        Ok(())
    }

    /// Gives a module those operators of `library(clpfd)` that it does not have.
    pub fn add_clpfd_operators(&mut self, module: Atom) {
        let modules = self.with_enclosing(module);
        self.program.operators.add_clpfd_to(&mut self.store, &modules);
        self.charge_settings();
    }
}
