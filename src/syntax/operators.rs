//! The operator table.
//!
//! Every name in it is pinned, so the table needs no part in atom collection.

use rustc_hash::FxHashMap;

use crate::term::{Atom, Cell, Fallible, Fault, Number, Store};
use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Specifier {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl Specifier {
    pub fn of(name: &str) -> Option<Self> {
        [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf].into_iter().find(|specifier| specifier.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"][self as usize]
    }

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
    /// From 1 to 1200.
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

const STANDARD: &Rows = &[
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
];

const EXTENSIONS: &Rows = &[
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

/// A name's definitions, by [`Fixity`].
type Definitions = [Option<Operator>; 3];

#[derive(Clone, Debug)]
pub(crate) struct Operators {
    table: FxHashMap<Atom, Definitions>,
    /// No name has more bytes than this.
    longest: usize,
}

impl Operators {
    /// SWI-Prolog's table.
    pub fn new(store: &mut Store) -> Self {
        let mut table = Self::standard(store);
        table.add_rows(store, EXTENSIONS);
        table
    }

    /// The standard's table and nothing more.
    pub fn standard(store: &mut Store) -> Self {
        let mut table =
            Self { table: FxHashMap::with_capacity_and_hasher(100, Default::default()), longest: 0 };
        table.add_rows(store, STANDARD);
        table
    }

    /// Adds what `library(clpfd)` exports. A name that is an operator of that kind already stays as it is.
    pub fn add_clpfd(&mut self, store: &mut Store) {
        let before: Vec<(Atom, Operator)> = self.iter().collect();
        self.add_rows(store, CLPFD);
        before.into_iter().for_each(|(name, operator)| self.add(store, name, operator));
    }

    /// Adds what `library(clpb)` exports.
    pub fn add_clpb(&mut self, store: &mut Store) {
        self.add_rows(store, CLPB);
    }

    fn add_rows(&mut self, store: &mut Store, rows: &Rows) {
        for &(priority, specifier, names) in rows {
            for name in names {
                let name = store.intern(name);
                self.add(store, name, Operator { priority, specifier });
            }
        }
    }

    /// Defines an operator without the checks of `op/3`.
    pub fn add(&mut self, store: &mut Store, name: Atom, operator: Operator) {
        debug_assert!((1..=1200).contains(&operator.priority));
        self.longest = self.longest.max(store.text(name).len());
        self.table.entry(store.atoms.pin(name)).or_default()[operator.specifier.fixity() as usize] =
            Some(operator);
    }

    pub fn remove(&mut self, name: Atom, fixity: Fixity) {
        if let Some(definitions) = self.table.get_mut(&name) {
            definitions[fixity as usize] = None;
            if *definitions == [None; 3] {
                self.table.remove(&name);
            }
        }
    }

    #[inline]
    pub fn get(&self, name: Atom, fixity: Fixity) -> Option<Operator> {
        self.table.get(&name)?[fixity as usize]
    }

    /// The atom of a name that may be an operator's.
    #[inline]
    pub(super) fn candidate(&self, store: &Store, name: &str) -> Option<Atom> {
        if name.len() <= self.longest { store.atoms.find(name) } else { None }
    }

    #[inline]
    pub fn is_operator(&self, name: Atom) -> bool {
        self.table.contains_key(&name)
    }

    /// Every definition, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Atom, Operator)> {
        self.table.iter().flat_map(|(&name, all)| all.iter().flatten().map(move |&operator| (name, operator)))
    }

    /// Does what `op/3` does with these arguments. After an error the table is as it was.
    pub fn declare(
        &mut self,
        store: &mut Store,
        [priority, specifier, names]: [Cell; 3],
        iso: bool,
    ) -> Fallible<()> {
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
            (_, None | Some(Number::Float(_))) => return Err(Fault::type_error("integer", priority)),
            _ => return Err(Fault::domain("operator_priority", priority)),
        };
        let kind = specifier.as_atom().ok_or_else(|| Fault::type_error("atom", specifier))?;
        let kind =
            Specifier::of(store.text(kind)).ok_or_else(|| Fault::domain("operator_specifier", specifier))?;
        let atoms = names.iter().map(|&name| name.as_atom().ok_or_else(|| Fault::expected("atom", name)));
        let names = store.gather(names.len(), atoms)?;
        for &name in &names {
            store.watch.spend(8)?;
            self.check(name, level, kind.fixity(), iso)?;
        }
        for name in names {
            store.watch.spend(8)?;
            store.watch.make_room(&mut self.table)?;
            match level {
                0 => self.remove(name, kind.fixity()),
                _ => self.add(store, name, Operator { priority: level, specifier: kind }),
            }
        }
        Ok(())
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
