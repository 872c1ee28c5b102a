//! How a term is to be written: the writer's options, and reading them from a Prolog list.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Setting;
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Store, table_bytes};

#[derive(Clone, Debug)]
pub(crate) struct WriteOptions {
    pub quoted: bool,
    pub ignore_ops: bool,
    /// Writes `'$VAR'(1)` as `B`.
    pub numbervars: bool,
    /// Writes for a reader that takes only the standard's syntax.
    pub iso: bool,
    /// Puts a space after each comma, as `spacing(next_argument)` does.
    pub spacing: bool,
    /// Writes lists as `'.'(Head, Tail)`.
    pub dotlists: bool,
    /// Writes `{}(a)` as `{a}`.
    pub brace_terms: bool,
    /// What lies deeper is written as `...`. Zero is no limit.
    pub max_depth: usize,
    /// The items of a list after this many are written as `|...`. Zero is no limit.
    pub max_items: usize,
    /// A term whose operator is looser than this is put in parentheses.
    pub priority: u16,
    /// Whether the term is an operator's operand, as in `X = (-)`, so that an operator needs parentheses.
    pub operand: bool,
    /// Names for dereferenced variables. A compound term at which a cycle closes may be named too: the name
    /// then stands for it everywhere but at the root, which gives the toplevel's `X = f(X)`.
    pub variable_names: FxHashMap<Cell, String>,
    /// Writes a variable that has no name as `_`.
    pub anonymous: bool,
    /// Ends the term with a full stop, and a space unless a newline follows.
    pub full_stop: bool,
    pub newline: bool,
    /// Asks for the program's `portray/1`, which is for the writer's caller to apply.
    pub portray: bool,
}

impl Default for WriteOptions {
    /// The options of `write_term(Term, [])`.
    fn default() -> Self {
        Self {
            quoted: false,
            ignore_ops: false,
            numbervars: false,
            iso: false,
            spacing: false,
            dotlists: false,
            brace_terms: true,
            max_depth: 0,
            max_items: 0,
            priority: 1200,
            operand: false,
            variable_names: FxHashMap::default(),
            anonymous: false,
            full_stop: false,
            newline: false,
            portray: false,
        }
    }
}

impl WriteOptions {
    pub fn write() -> Self {
        Self { numbervars: true, ..Self::default() }
    }

    pub fn writeq() -> Self {
        Self { quoted: true, ..Self::write() }
    }

    /// For the value in the toplevel's `Name = Value`.
    pub fn answer() -> Self {
        Self { spacing: true, priority: 699, operand: true, ..Self::writeq() }
    }

    /// The options of `write_canonical/1` for this term.
    pub fn canonical(store: &Store, term: Cell, iso: bool) -> Self {
        let mut options = Self {
            quoted: true,
            ignore_ops: true,
            brace_terms: false,
            iso,
            dotlists: iso,
            ..Self::default()
        };
        if !iso {
            options.name_variables(store, term);
        }
        options
    }

    /// Reads the list of `write_term/2`. An unknown option is an error only under `iso`.
    pub fn from_list(store: &Store, list: Cell, iso: bool) -> Fallible<Self> {
        let mut options = Self { iso, ..Self::default() };
        Setting::each(store, list, iso, |option| options.take(store, &option))?;
        if iso && options.ignore_ops {
            (options.dotlists, options.brace_terms) = (true, false);
        }
        Ok(options)
    }

    fn take(&mut self, store: &Store, option: &Setting<'_>) -> Fallible<()> {
        const DOMAIN: &str = "write_option";
        match option.name {
            "quoted" => self.quoted = option.truth(DOMAIN)?,
            "ignore_ops" => self.ignore_ops = option.truth(DOMAIN)?,
            "numbervars" => self.numbervars = option.truth(DOMAIN)?,
            "dotlists" => self.dotlists = option.truth(DOMAIN)?,
            "brace_terms" => self.brace_terms = option.truth(DOMAIN)?,
            "fullstop" => self.full_stop = option.truth(DOMAIN)?,
            "nl" => self.newline = option.truth(DOMAIN)?,
            "portray" => self.portray = option.truth(DOMAIN)?,
            "max_depth" => self.max_depth = option.count(DOMAIN, usize::MAX)?,
            "priority" => self.priority = option.count(DOMAIN, 1200)? as u16,
            "spacing" => {
                self.spacing = option.word(DOMAIN, |word| match word {
                    "standard" => Some(false),
                    _ => (word == "next_argument").then_some(true),
                })?;
            }
            "variable_names" => option.accept(DOMAIN, self.add_names(store, option.value)?)?,
            _ => option.ignore(DOMAIN, self.iso)?,
        }
        Ok(())
    }

    /// Takes a list of `Name = Variable`, in which a variable's first name wins. `None` if it is no such list.
    fn add_names(&mut self, store: &Store, list: Cell) -> Fallible<Option<()>> {
        if matches!(store.scan_list(list).1, ListEnd::Other(_) | ListEnd::Cycle) {
            return Ok(None);
        }
        for pair in store.items(list)? {
            store.watch.spend(16)?;
            let [name, variable] = store.matching(pair, Atom::EQUAL).unwrap_or([pair; 2]);
            if name.is_variable() {
                return Err(Fault::instantiation());
            }
            let Some(name) = name.as_atom().filter(|_| pair.is_compound()) else { return Ok(None) };
            if variable.is_variable() {
                self.variable_names.entry(variable).or_insert_with(|| store.text(name).into());
            }
        }
        Ok(Some(()))
    }

    /// Names the term's unnamed variables `A`, `B` and so on, or `_` where they occur once.
    pub fn name_variables(&mut self, store: &Store, term: Cell) {
        let taken: FxHashSet<String> = self.variable_names.values().cloned().collect();
        let mut names = (0..).map(variable_name).filter(|name| !taken.contains(name));
        for (variable, _) in occurrences(store, term).filter(|&(_, is_repeated)| is_repeated) {
            self.variable_names.entry(variable).or_insert_with(|| names.next().unwrap_or_default());
        }
        self.anonymous = true;
    }
}

/// The variables of a term in order, each with whether it occurs more than once.
pub(crate) fn occurrences(store: &Store, term: Cell) -> impl Iterator<Item = (Cell, bool)> {
    // Two visits to a shared subterm are enough to tell once from often, and they end on a cycle.
    let mut visits: FxHashMap<Cell, u8> = FxHashMap::default();
    let (mut order, mut rest) = (Vec::new(), vec![term]);
    while let Some(next) = rest.pop().filter(|_| !store.abandons(8, table_bytes(&visits))) {
        let next = store.deref(next);
        if next.is_variable() || next.is_compound() {
            let count = visits.entry(next).or_default();
            order.extend((next.is_variable() && *count == 0).then_some(next));
            if *count < 2 {
                *count += 1;
                rest.extend(store.cells().arguments(next).iter().rev());
            }
        }
    }
    order
        .into_iter()
        .take_while(|_| !store.watch.abandons(8))
        .map(move |variable| (variable, visits[&variable] > 1))
}

/// The name of `'$VAR'(number)`: `A` to `Z`, then `A1` and so on.
pub(crate) fn variable_name(number: u64) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
}
