//! Prolog flags, and the table of character conversions that one of them switches on.

use std::collections::BTreeMap;

use super::arguments::{Argument, Items, Out, character_of};
use crate::machine::{MAX_PREDICATE_ARITY, Machine, Outcome, State, Unknown};
use crate::syntax::Quotes;
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, Functor, Importer, Store, Term};

/// The flags that every engine has. Those that are `true` here can be changed.
const STANDING: [(&str, bool); 18] = [
    ("bounded", false),
    ("max_integer", false),
    ("min_integer", false),
    ("integer_rounding_function", false),
    ("char_conversion", true),
    ("debug", true),
    ("max_arity", false),
    ("unknown", true),
    ("double_quotes", true),
    ("back_quotes", true),
    ("iso", true),
    ("occurs_check", true),
    ("color_term", true),
    ("argv", true),
    ("dialect", false),
    ("max_procedure_arity", false),
    ("max_tagged_integer", false),
    ("min_tagged_integer", false),
];

const UNKNOWN: [(&str, Unknown); 3] =
    [("error", Unknown::Error), ("fail", Unknown::Fail), ("warning", Unknown::Warning)];

fn is_on(m: &Machine, name: &str) -> bool {
    let set = m.flags.other.get(name).map(|value| matches!(value.as_ref().as_atom(), Some("on" | "true")));
    set.unwrap_or(m.flags.iso && name == "char_conversion")
}

pub(crate) fn value_of(m: &mut Machine, name: &str) -> Option<Cell> {
    if let Some(value) = m.flags.other.get(name) {
        return Some(Importer::default().import(&mut m.store, value));
    }
    let word = match name {
        "max_integer" => return Some(m.store.integer(i64::MAX)),
        "min_integer" => return Some(m.store.integer(i64::MIN)),
        "max_tagged_integer" => return Some(Cell::small(Cell::MAX_SMALL)),
        "min_tagged_integer" => return Some(Cell::small(Cell::MIN_SMALL)),
        "max_arity" => return Some(Cell::count(Functor::MAX_ARITY)),
        "max_procedure_arity" => return Some(Cell::count(MAX_PREDICATE_ARITY)),
        "argv" => "[]",
        "dialect" => "swi",
        "integer_rounding_function" => "toward_zero",
        "char_conversion" if m.flags.iso => "on",
        "debug" if m.flags.iso => "off",
        "iso" if m.flags.iso => "true",
        "bounded" | "char_conversion" | "debug" | "iso" | "occurs_check" | "color_term" => "false",
        "unknown" => UNKNOWN.iter().find(|known| known.1 == m.flags.unknown)?.0,
        "double_quotes" => m.flags.read.double_quotes.name(),
        "back_quotes" => m.flags.read.back_quotes.name(),
        _ => return None,
    };
    Some(m.store.atom(word))
}

/// %! current_prolog_flag(?Flag, ?Value) is nondet.
/// True when Flag has this Value.
/// @iso
pub(crate) fn current_prolog_flag(m: &mut Machine, flag: Out<Atom>, value: Cell) -> Fallible<Outcome> {
    if let Some(name) = flag.value {
        let name = m.store.text(name).to_owned();
        return match value_of(m, &name) {
            Some(found) => Ok(m.unify(value, found).into()),
            None if m.flags.iso => Err(Fault::domain("prolog_flag", flag.cell)),
            None => Ok(Outcome::False),
        };
    }
    let mut others: Vec<String> =
        m.flags.other.keys().filter(|name| standing(name).is_none()).cloned().collect();
    others.sort_unstable();
    let mut answers = Vec::new();
    for name in STANDING.iter().map(|flag| flag.0).chain(others.iter().map(String::as_str)) {
        let pair = [m.store.atom(name), value_of(m, name).unwrap_or(Cell::NIL)];
        answers.push(m.store.compound(Atom::MINUS, &pair));
    }
    let pattern = m.store.compound(Atom::MINUS, &[flag.cell, value]);
    Ok(m.one_of(pattern, &answers))
}

/// Whether a flag can be changed, if it is one that every engine has.
fn standing(name: &str) -> Option<bool> {
    STANDING.iter().find(|flag| flag.0 == name).map(|flag| flag.1)
}

/// %! set_prolog_flag(+Flag, +Value) is det.
/// Changes a flag, such as `double_quotes` to `codes`, `chars`, `atom` or `string`, or `unknown` to `error`,
/// `fail` or `warning`. Without the flag `iso`, a flag that does not exist is made.
/// @iso
pub(crate) fn set_prolog_flag(m: &mut Machine, flag: Cell, value: Cell) -> Fallible<()> {
    if value.is_variable() {
        return Err(Fault::instantiation());
    }
    let name = m.store.text(Atom::read(m, flag)?).to_owned();
    let word = value.as_atom().map_or("", |word| m.store.text(word)).to_owned();
    let is_number = m.store.cells().number(value).is_some();
    let truth = match &*word {
        "true" | "on" => Some(true),
        "false" | "off" => Some(false),
        _ => None,
    };
    let pair = m.store.compound(Atom::PLUS, &[flag, value]);
    let wrong = || Fault::domain("flag_value", pair);
    match (&*name, standing(&name)) {
        ("double_quotes", _) => m.flags.read.double_quotes = Quotes::of(&word).ok_or_else(wrong)?,
        ("back_quotes", _) => m.flags.read.back_quotes = Quotes::of(&word).ok_or_else(wrong)?,
        ("unknown", _) => m.flags.unknown = UNKNOWN.iter().find(|known| known.0 == word).ok_or_else(wrong)?.1,
        // Ways of running that check the engine, for its own tests.
        ("$self_check", _) if word == "collect" => m.flags.always_collect = true,
        ("$self_check", _) if word == "eager" => m.flags.eager = true,
        ("$self_check", _) if word == "interpret" => m.flags.interpret = true,
        ("iso", _) => m.set_iso(truth.ok_or_else(wrong)?),
        ("char_conversion" | "debug", _) if m.flags.iso && !matches!(&*word, "on" | "off") => {
            return Err(wrong());
        }
        ("occurs_check", _) if truth == Some(false) => {}
        ("occurs_check", _) => return Err(wrong().with_message("use unify_with_occurs_check/2 instead")),
        ("char_conversion" | "debug" | "color_term" | "bounded", _) if truth.is_none() => return Err(wrong()),
        ("integer_rounding_function", _) if !matches!(&*word, "toward_zero" | "down") => return Err(wrong()),
        ("max_integer" | "min_integer", _) if !is_number => return Err(wrong()),
        (_, Some(false)) => return Err(Fault::permission("modify", "flag", flag)),
        (_, None) if m.flags.iso && !m.flags.other.contains_key(&name) => {
            return Err(Fault::domain("prolog_flag", flag));
        }
        _ => keep(m, name, value)?,
    }
    apply_conversions(m);
    Ok(())
}

/// The most that each flag's value has been charged. A smaller value reuses that.
#[derive(Default)]
struct Charges(BTreeMap<String, usize>);

impl State for Charges {}

fn keep(m: &mut Machine, name: String, value: Cell) -> Fallible<()> {
    let texts = m.store.subterms(value).filter_map(|part| m.store.cells().functor(part));
    let text_bytes: usize = texts.map(|functor| m.store.text(functor.name()).len()).sum();
    let bytes = 2 * name.len() + 2 * size_of::<Term>() + text_bytes;
    let bytes = bytes + 4 * m.store.flatten(value, Attributes::Drop)?.bytes();
    let (Charges(charges), store) = m.state();
    let charged = charges.get(&name).copied().unwrap_or(0);
    store.claim(bytes.saturating_sub(charged))?;
    charges.insert(name.clone(), charged.max(bytes));
    m.flags.other.insert(name, m.store.view(value).to_term());
    Ok(())
}

/// %! create_prolog_flag(+Flag, +Value, +Options) is det.
/// Makes a flag of the program's own. With the option `keep(true)`, one that exists keeps its value.
pub(crate) fn create_prolog_flag(
    m: &mut Machine,
    flag: Atom,
    value: Cell,
    Items(options): Items,
) -> Fallible<()> {
    let (name, keeping) = (m.store.text(flag).to_owned(), m.store.named("keep", &[Cell::TRUE]));
    match value_of(m, &name) {
        None => keep(m, name, value),
        Some(_) if options.iter().any(|&option| m.store.identical(option, keeping)) => Ok(()),
        Some(_) => set_prolog_flag(m, flag.into(), value),
    }
}

/// The characters that convert to others, whether or not the flag is on.
#[derive(Clone, Default)]
struct Conversions(BTreeMap<char, char>);

impl State for Conversions {
    fn duplicate(&self, _: &mut Store) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn apply_conversions(m: &mut Machine) {
    let table = m.existing_state::<Conversions>().filter(|_| is_on(m, "char_conversion"));
    m.flags.read.conversions = table.map(|table| table.0.clone()).unwrap_or_default();
}

/// %! char_conversion(+From, +To) is det.
/// While the flag `char_conversion` is on, the reader takes each unquoted From for To.
/// @iso
pub(crate) fn char_conversion(m: &mut Machine, from: Cell, to: Cell) -> Fallible<()> {
    if from.is_variable() || to.is_variable() {
        return Err(Fault::instantiation());
    }
    let read = |term| character_of(&m.store, term).ok_or_else(|| Fault::representation("character"));
    let (from, to) = (read(from)?, read(to)?);
    let (Conversions(table), store) = m.state();
    if from == to {
        table.remove(&from);
    } else if table.insert(from, to).is_none() {
        store.charge(4 * size_of::<(char, char)>());
    }
    apply_conversions(m);
    Ok(())
}

/// %! current_char_conversion(?From, ?To) is nondet.
/// True when From converts to To. Of the characters that convert to themselves, it lists those of Latin-1.
/// @iso
pub(crate) fn current_char_conversion(m: &mut Machine, from: Out<char>, to: Out<char>) -> Outcome {
    let table = m.state::<Conversions>().0.0.clone();
    let mut sources: Vec<char> = match (from.value, to.value) {
        (Some(from), _) => vec![from],
        (None, Some(to)) => table.keys().copied().chain([to]).collect(),
        (None, None) => table.keys().copied().chain('\0'..='\u{ff}').collect(),
    };
    sources.sort_unstable();
    sources.dedup();
    let mut answers = Vec::new();
    for source in sources {
        let pair =
            [source, *table.get(&source).unwrap_or(&source)].map(|character| m.store.character(character));
        answers.push(m.store.compound(Atom::MINUS, &pair));
    }
    let pattern = m.store.compound(Atom::MINUS, &[from.cell, to.cell]);
    m.one_of(pattern, &answers)
}
