//! The operator tables: one that every module sees, which is `user`'s, and one for each module that declares any.
//!
//! A table never loses a name, since a removed operator stays with priority 0. So marking the atoms of the tables in
//! use also keeps those of any copy that was saved before them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::named;
use crate::term::{Atom, AtomMarks, Cell, Fallible, Fault, Number, Store};
use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

named!(Specifier { Fx "fx", Fy "fy", Xfx "xfx", Xfy "xfy", Yfx "yfx", Xf "xf", Yf "yf" });

impl Specifier {
    pub fn fixity(self) -> Fixity {
        match self {
            Fx | Fy => Fixity::Prefix,
            Xfx | Xfy | Yfx => Fixity::Infix,
            Xf | Yf => Fixity::Postfix,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operator {
    /// From 1 to 1200. In a declaration, 0 removes the operator.
    pub priority: u16,
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority that the left operand may have.
    #[inline]
    pub fn left(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Yfx | Yf))
    }

    /// The highest priority that the right operand may have.
    #[inline]
    pub fn right(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Xfy | Fy))
    }
}

type Rows = [(u16, Specifier, &'static [&'static str])];

const INITIAL: &Rows = &[
    // The standard's.
    (1200, Xfx, &[":-", "-->"]),
    (1200, Fx, &[":-", "?-"]),
    (1100, Xfy, &[";"]),
    (1050, Xfy, &["->"]),
    (1000, Xfy, &[","]),
    (900, Fy, &["\\+"]),
    (700, Xfx, &["=", "\\=", "==", "\\==", "@<", "@>", "@=<", "@>=", "=.."]),
    (700, Xfx, &["is", "=:=", "=\\=", "<", ">", "=<", ">="]),
    (500, Yfx, &["+", "-", "/\\", "\\/"]),
    (400, Yfx, &["*", "/", "//", "rem", "mod", "div", "<<", ">>"]),
    (200, Xfx, &["**"]),
    (200, Xfy, &["^"]),
    (200, Fy, &["-", "+", "\\"]),
    // SWI-Prolog's.
    (1200, Xfx, &["=>"]),
    (1150, Fx, &["dynamic", "discontiguous", "initialization", "multifile", "public", "table"]),
    (
        1150,
        Fx,
        &["meta_predicate", "module_transparent", "thread_initialization", "thread_local", "volatile"],
    ),
    (1105, Xfy, &["|"]),
    (1050, Xfy, &["*->"]),
    (800, Xfx, &[":="]),
    (700, Xfx, &["=@=", "\\=@=", "as", ":<", ">:<"]),
    (600, Xfy, &[":"]),
    (400, Yfx, &["xor", "rdiv"]),
    (1, Fx, &["$"]),
];

const CLPFD: &Rows = &[
    (760, Yfx, &["#<==>"]),
    (750, Xfy, &["#==>"]),
    (750, Yfx, &["#<=="]),
    (740, Yfx, &["#\\/"]),
    (730, Yfx, &["#\\"]),
    (720, Yfx, &["#/\\"]),
    (710, Fy, &["#\\"]),
    (700, Xfx, &["#>", "#<", "#>=", "#=<", "#=", "#\\=", "in", "ins", "in_set"]),
    (450, Xfx, &[".."]),
    (150, Fx, &["#"]),
];

const CLPB: &Rows = &[(500, Yfx, &["#"]), (300, Fy, &["~"])];

/// Each name's definitions, by [`Fixity`].
type OperatorTable = FxHashMap<Atom, [Option<Operator>; 3]>;

/// What a name costs in a table that is half full, and what an empty table costs.
const NAME_BYTES: usize = 48;
const TABLE_BYTES: usize = 128;

/// A clone shares the tables until one of them is changed.
#[derive(Clone, Debug)]
pub(crate) struct Operators {
    /// The table that an engine starts with, which is that of the module `system`.
    initial: Arc<OperatorTable>,
    shared: Arc<OperatorTable>,
    by_module: Arc<FxHashMap<Atom, Arc<OperatorTable>>>,
    /// The tables that are searched before the shared one. Only [`Operators::seen_from`] gives any.
    nearer: Vec<Arc<OperatorTable>>,

    bytes: usize,
}

/// The operators in some rows. Their names are pinned.
fn listed<'a>(store: &'a mut Store, rows: &'a Rows) -> impl Iterator<Item = (Atom, Operator)> {
    let each = rows.iter().flat_map(|&(priority, specifier, names)| {
        names.iter().map(move |name| (name, Operator { priority, specifier }))
    });
    each.map(|(name, operator)| {
        let name = store.intern(name);
        (store.atoms.pin(name), operator)
    })
}

impl Operators {
    /// SWI-Prolog's table.
    pub fn new(store: &mut Store) -> Self {
        let mut table = OperatorTable::with_capacity_and_hasher(100, Default::default());
        for (name, operator) in listed(store, INITIAL) {
            table.entry(name).or_default()[operator.specifier.fixity() as usize] = Some(operator);
        }
        let (initial, by_module) = (Arc::new(table), Arc::default());
        Self { shared: Arc::clone(&initial), initial, by_module, nearer: Vec::new(), bytes: 0 }
    }

    /// A copy for another engine. Every savepoint counts references to the tables, so two threads would contend for shared ones.
    pub fn duplicate(&self) -> Self {
        let [initial, shared] =
            [&self.initial, &self.shared].map(|table| Arc::new(OperatorTable::clone(table)));
        Self { initial, shared, by_module: Arc::new((*self.by_module).clone()), ..self.clone() }
    }

    /// What `library(Name)` exports.
    pub fn of_library(store: &mut Store, name: &str) -> Vec<(Atom, Operator)> {
        match name {
            "clpfd" => listed(store, CLPFD).collect(),
            "clpb" => listed(store, CLPB).collect(),
            "record" => listed(store, &[(1150, Fx, &["record"])]).collect(),
            _ => Vec::new(),
        }
    }

    /// The operators in force in the first of these modules, which inherits from the others and then from `user`.
    pub fn seen_from(&self, modules: &[Atom]) -> Self {
        let shared = if modules == [Atom::SYSTEM] { &self.initial } else { &self.shared };
        let nearer = modules.iter().filter_map(|module| self.by_module.get(module).cloned()).collect();
        Self { shared: Arc::clone(shared), nearer, ..self.clone() }
    }

    /// Gives `user` what `library(clpfd)` exports.
    pub fn add_clpfd(&mut self, store: &mut Store) {
        self.add_clpfd_to(store, &[Atom::USER]);
    }

    /// The same for the first of these modules. A name that is an operator of that kind there stays as it is.
    pub fn add_clpfd_to(&mut self, store: &mut Store, modules: &[Atom]) {
        let (mut missing, seen) = (Self::of_library(store, "clpfd"), self.seen_from(modules));
        missing.retain(|&(name, operator)| seen.get(name, operator.specifier.fixity()).is_none());
        drop(seen);
        missing.into_iter().for_each(|(name, operator)| self.define(modules[0], name, operator));
    }

    /// Defines or removes an operator of a module, without the checks of `op/3`.
    pub fn define(&mut self, module: Atom, name: Atom, operator: Operator) {
        let table = match module {
            Atom::USER => &mut self.shared,
            _ => Arc::make_mut(&mut self.by_module).entry(module).or_insert_with(|| {
                self.bytes += TABLE_BYTES;
                Arc::default()
            }),
        };
        let definitions = Arc::make_mut(table).entry(name).or_insert_with(|| {
            self.bytes += NAME_BYTES;
            [None; 3]
        });
        definitions[operator.specifier.fixity() as usize] = Some(operator);
    }

    /// Gives `user` all that a module has declared.
    pub fn share(&mut self, module: Atom) {
        let Some(table) = self.by_module.get(&module).cloned() else { return };
        for (&name, definitions) in &*table {
            definitions.iter().flatten().for_each(|&operator| self.define(Atom::USER, name, operator));
        }
    }

    #[inline]
    pub fn get(&self, name: Atom, fixity: Fixity) -> Option<Operator> {
        let look = |table: &Arc<OperatorTable>| table.get(&name)?[fixity as usize];
        self.nearer.iter().find_map(look).or_else(|| look(&self.shared)).filter(|found| found.priority > 0)
    }

    #[inline]
    pub fn is_operator(&self, name: Atom) -> bool {
        (!self.nearer.is_empty() || self.shared.contains_key(&name))
            && self.definitions(name).next().is_some()
    }

    /// The prefix, infix and postfix operator of a name, as far as it has them.
    pub fn definitions(&self, name: Atom) -> impl Iterator<Item = Operator> {
        [Fixity::Prefix, Fixity::Infix, Fixity::Postfix]
            .into_iter()
            .filter_map(move |kind| self.get(name, kind))
    }

    /// Every name that may have [`Operators::definitions`], in no particular order and perhaps more than once.
    pub fn names(&self) -> impl Iterator<Item = Atom> {
        self.nearer.iter().chain([&self.shared]).flat_map(|table| table.keys().copied())
    }

    /// The memory that has been added to the initial table.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        let tables = self.by_module.values().chain([&self.shared]);
        let names = tables.flat_map(|table| table.keys()).chain(self.by_module.keys());
        names.for_each(|&name| marks.word(name.into()));
    }

    /// The definitions that `op/3` makes of these arguments, or its error.
    pub fn declared_by(
        &self,
        store: &Store,
        [priority, specifier, names]: [Cell; 3],
        iso: bool,
    ) -> Fallible<Vec<(Atom, Operator)>> {
        let [priority, specifier, names] = [priority, specifier, names].map(|cell| store.deref(cell));
        if priority.is_variable() || specifier.is_variable() {
            return Err(Fault::instantiation());
        }
        let names = match names.as_atom() {
            Some(_) => vec![names],
            None => store.items(names)?,
        };
        let level = match (priority.as_small(), store.cells().number(priority)) {
            (Some(level @ 0..=1200), _) => level as u16,
            (_, None | Some(Number::Float(_) | Number::Rational(_))) => {
                return Err(Fault::type_error("integer", priority));
            }
            _ => return Err(Fault::domain("operator_priority", priority)),
        };
        let kind = specifier.as_atom().ok_or_else(|| Fault::type_error("atom", specifier))?;
        let kind =
            Specifier::of(store.text(kind)).ok_or_else(|| Fault::domain("operator_specifier", specifier))?;
        let atoms = names.iter().map(|&name| name.as_atom().ok_or_else(|| Fault::expected("atom", name)));
        let names = store.gather(names.len(), atoms)?;
        store.reserve(names.len() * NAME_BYTES)?;
        names.iter().try_for_each(|&name| self.check(name, level, kind.fixity(), iso))?;
        Ok(names.into_iter().map(|name| (name, Operator { priority: level, specifier: kind })).collect())
    }

    fn check(&self, name: Atom, priority: u16, fixity: Fixity, iso: bool) -> Fallible<()> {
        let clashes = match fixity {
            Fixity::Prefix => false,
            Fixity::Infix => self.get(name, Fixity::Postfix).is_some(),
            Fixity::Postfix => self.get(name, Fixity::Infix).is_some(),
        };
        let action = match name {
            Atom::COMMA => "modify",
            Atom::BAR if fixity != Fixity::Infix || (1..=1000).contains(&priority) => "create",
            Atom::NIL | Atom::CURLY => "create",
            _ if iso && clashes && priority > 0 => "create",
            _ => return Ok(()),
        };
        Err(Fault::permission(action, "operator", name.into()))
    }
}
