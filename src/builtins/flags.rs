//! Prolog flags: those that every engine has, in one table, and those that a program makes.

use std::collections::BTreeMap;

use super::arguments::{Argument, Out};
use super::conversions::apply_conversions;
use crate::machine::{MAX_PREDICATE_ARITY, Machine, OccursCheck, Outcome, State, Unknown};
use crate::stream::MAX_NAME;
use crate::syntax::{Form, Setting, head};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Importer, Store, Term};

/// What a flag has until it is set.
#[derive(Clone, Copy)]
enum Value {
    Word(&'static str),
    /// One word, and another under the flag `iso`.
    ByDialect(&'static str, &'static str),
    Integer(i64),
    Made(fn(&mut Store) -> Cell),
}

/// What a flag may be given. Anything else is a domain error, even if the flag cannot be changed.
#[derive(Clone, Copy)]
enum Domain {
    Any,
    Number,
    Truth,
    /// The same, but under the flag `iso` only `on` and `off`.
    Switch,
    Words(&'static [&'static str]),
}

#[derive(Clone, Copy)]
enum Flag {
    Fixed(Value, Domain),
    /// It is kept with the program's own flags, and the engine at most reads it there.
    Kept(Value, Domain),
    /// It is a field of the machine, which a function reads and another sets if it knows the word.
    Field(fn(&Machine) -> &'static str, fn(&mut Machine, &str) -> Option<()>),
}

use Flag::{Field, Fixed, Kept};
use Value::{ByDialect, Integer, Made, Word};

/// The version of SWI-Prolog that programs may take the engine for.
const VERSION: [i64; 3] = [9, 0, 0];

const FLAGS: &[(&str, Flag)] = &[
    ("bounded", Fixed(Word("false"), Domain::Truth)),
    ("max_integer", Fixed(Integer(i64::MAX), Domain::Number)),
    ("min_integer", Fixed(Integer(i64::MIN), Domain::Number)),
    ("integer_rounding_function", Fixed(Word("toward_zero"), Domain::Words(&["toward_zero", "down"]))),
    ("char_conversion", Kept(ByDialect("false", "on"), Domain::Switch)),
    ("debug", Kept(ByDialect("false", "off"), Domain::Switch)),
    ("max_arity", Fixed(Integer(Functor::MAX_ARITY as i64), Domain::Any)),
    (
        "unknown",
        Field(|m| m.flags.unknown.name(), |m, word| Unknown::of(word).map(|new| m.flags.unknown = new)),
    ),
    ("double_quotes", Field(|m| m.flags.read.double_quotes.name(), set_double_quotes)),
    ("back_quotes", Field(|m| m.flags.read.back_quotes.name(), set_back_quotes)),
    (
        "iso",
        Field(
            |m| if m.flags.iso { "true" } else { "false" },
            |m, word| truth(word).map(|new| m.set_iso(new)),
        ),
    ),
    ("occurs_check", Field(|m| m.flags.occurs_check.name(), set_occurs_check)),
    ("color_term", Kept(Word("false"), Domain::Truth)),
    ("argv", Kept(Word("[]"), Domain::Any)),
    ("dialect", Fixed(Word("swi"), Domain::Any)),
    ("max_procedure_arity", Fixed(Integer(MAX_PREDICATE_ARITY as i64), Domain::Any)),
    ("max_tagged_integer", Fixed(Integer(Cell::MAX_SMALL), Domain::Any)),
    ("min_tagged_integer", Fixed(Integer(Cell::MIN_SMALL), Domain::Any)),
    ("float_max", Fixed(Made(|store| store.heap.float(f64::MAX)), Domain::Any)),
    ("float_min", Fixed(Made(|store| store.heap.float(f64::MIN_POSITIVE)), Domain::Any)),
    ("encoding", Kept(Word("utf8"), Domain::Any)),
    ("version", Fixed(Integer(10_000 * VERSION[0] + 100 * VERSION[1] + VERSION[2]), Domain::Any)),
    ("version_data", Fixed(Made(version_data), Domain::Any)),
];

fn set_double_quotes(m: &mut Machine, word: &str) -> Option<()> {
    Form::of(word).map(|form| m.flags.read.double_quotes = form)
}

fn set_back_quotes(m: &mut Machine, word: &str) -> Option<()> {
    Form::of(word).map(|form| m.flags.read.back_quotes = form)
}

fn set_occurs_check(m: &mut Machine, word: &str) -> Option<()> {
    OccursCheck::of(word).map(|check| m.set_occurs_check(check))
}

fn version_data(store: &mut Store) -> Cell {
    let [major, minor, patch] = VERSION.map(Cell::small);
    store.named("swi", &[major, minor, patch, Cell::NIL])
}

fn truth(word: &str) -> Option<bool> {
    match word {
        "true" | "on" => Some(true),
        "false" | "off" => Some(false),
        _ => None,
    }
}

impl Domain {
    fn contains(self, m: &Machine, value: Cell, word: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Number => m.store.cells().number(value).is_some(),
            Self::Switch if m.flags.iso => matches!(word, "on" | "off"),
            Self::Truth | Self::Switch => truth(word).is_some(),
            Self::Words(words) => words.contains(&word),
        }
    }
}

/// A copy of an atom's text, cut where it is too long to be a flag's name or one of the words that flags know.
fn word_of(m: &Machine, atom: Atom) -> String {
    head(m.store.text(atom), MAX_NAME + 4).to_owned()
}

fn standing(name: &str) -> Option<Flag> {
    FLAGS.iter().find(|(known, _)| *known == name).map(|&(_, flag)| flag)
}

pub(super) fn converts_characters(m: &Machine) -> bool {
    let set = m.flags.other.get("char_conversion").and_then(|value| truth(value.as_ref().as_atom()?));
    set.unwrap_or(m.flags.iso)
}

pub(crate) fn value_of(m: &mut Machine, name: &str) -> Option<Cell> {
    if let Some(value) = m.flags.other.get(name) {
        return Some(Importer::default().import(&mut m.store, value));
    }
    let value = match standing(name)? {
        Fixed(value, _) | Kept(value, _) => value,
        Field(get, _) => Word(get(m)),
    };
    Some(match value {
        ByDialect(_, word) if m.flags.iso => m.store.atom(word),
        Word(word) | ByDialect(word, _) => m.store.atom(word),
        Integer(value) => m.store.integer(value),
        Made(make) => make(&mut m.store),
    })
}

/// %! current_prolog_flag(?Flag, ?Value) is nondet.
/// True when Flag has this Value.
/// @iso
pub(crate) fn current_prolog_flag(m: &mut Machine, flag: Out<Atom>, value: Cell) -> Fallible<Outcome> {
    if let Some(name) = flag.value {
        let name = word_of(m, name);
        return match value_of(m, &name) {
            Some(found) => Ok(m.unify(value, found).into()),
            None if m.flags.iso => Err(Fault::domain("prolog_flag", flag.cell)),
            None => Ok(Outcome::False),
        };
    }
    let mut others: Vec<String> =
        m.flags.other.keys().filter(|name| standing(name).is_none()).cloned().collect();
    others.sort_unstable();
    let names = FLAGS.iter().map(|flag| flag.0).chain(others.iter().map(String::as_str));
    let rows = names.filter_map(|name| Some([m.store.atom(name), value_of(m, name)?])).collect();
    Ok(m.one_row_of([flag.cell, value], rows))
}

/// %! set_prolog_flag(+Flag, +Value) is det.
/// Changes a flag, such as `double_quotes` to `codes`, `chars`, `atom` or `string`, `unknown` to `error`, `fail`
/// or `warning`, or `occurs_check` to `true` or `error`. Without the flag `iso`, a flag that does not exist is made.
/// @iso
pub(crate) fn set_prolog_flag(m: &mut Machine, flag: Cell, value: Cell) -> Fallible<()> {
    if value.is_variable() {
        return Err(Fault::instantiation());
    }
    let name = word_of(m, Atom::read(m, flag)?);
    let word = value.as_atom().map(|word| word_of(m, word)).unwrap_or_default();
    let pair = m.store.compound(Atom::PLUS, &[flag, value]);
    let wrong = || Fault::domain("flag_value", pair);
    match standing(&name) {
        Some(Field(_, set)) => set(m, &word).ok_or_else(wrong)?,
        Some(Fixed(_, domain) | Kept(_, domain)) if !domain.contains(m, value, &word) => return Err(wrong()),
        Some(Fixed(..)) => return Err(Fault::permission("modify", "flag", flag)),
        None if name == "$self_check" => check_self(m, &word).ok_or_else(wrong)?,
        None if m.flags.iso && !m.flags.other.contains_key(&name) => {
            return Err(Fault::domain("prolog_flag", flag));
        }
        Some(Kept(..)) | None => keep(m, name, value)?,
    }
    apply_conversions(m);
    Ok(())
}

/// Turns on a way of running that checks the engine, for its own tests.
fn check_self(m: &mut Machine, way: &str) -> Option<()> {
    match way {
        "collect" => m.flags.always_collect = true,
        "eager" => m.flags.eager = true,
        "interpret" => m.flags.interpret = true,
        _ => return None,
    }
    Some(())
}

/// The most that each flag's value has been charged. A smaller value reuses that.
#[derive(Default)]
struct Charges(BTreeMap<String, usize>);

impl State for Charges {}

fn keep(m: &mut Machine, name: String, value: Cell) -> Fallible<()> {
    if name.len() > MAX_NAME {
        return Err(Fault::representation("max_name_length"));
    }
    let mut room = m.store.memory_left();
    let copy = m.store.view(value).export(&|_| None, &mut room)?;
    let bytes = 2 * (name.len() + size_of::<Term>() + m.store.memory_left() - room);
    let (Charges(charges), store) = m.state();
    let charged = charges.get(&name).copied().unwrap_or(0);
    store.claim(bytes.saturating_sub(charged))?;
    charges.insert(name.clone(), charged.max(bytes));
    m.flags.other.insert(name, copy);
    Ok(())
}

/// %! create_prolog_flag(+Flag, +Value, +Options) is det.
/// Makes a flag of the program's own. With the option `keep(true)`, one that exists keeps its value.
pub(crate) fn create_prolog_flag(m: &mut Machine, flag: Atom, value: Cell, options: Cell) -> Fallible<()> {
    let (name, mut keeps) = (word_of(m, flag), false);
    Setting::each(&m.store, options, false, |option| match option.name {
        "keep" => option.truth("prolog_flag_option").map(|truth| keeps = truth),
        _ => Ok(()),
    })?;
    match value_of(m, &name) {
        None => keep(m, name, value),
        Some(_) if keeps => Ok(()),
        Some(_) => set_prolog_flag(m, flag.into(), value),
    }
}
