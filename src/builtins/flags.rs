//! Asking about Prolog flags, setting them and making new ones.

use super::arguments::{Argument, Out};
use super::flag_table::Flag::{Field, Fixed, Kept, Local, Memory, Only, Refused};
use super::flag_table::{FLAGS, FlagDefault, FlagDomain, row, said, truth};
use crate::machine::{FlagType, KeptFlag, Machine, ModuleFlags, Outcome};
use crate::stream::MAX_NAME;
use crate::syntax::{FloatFormat, Setting, WriteOptions, head, text_of};
use crate::term::{Atom, Cell, ColdSort, Fallible, Fault, Importer, Number, Shape, Store, saturating_size};

fn float_format(store: &Store, value: Cell) -> Option<Option<FloatFormat>> {
    FloatFormat::of(&text_of(store, value).ok()?)
}

impl FlagDomain {
    fn contains(self, m: &Machine, value: Cell, word: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Number => m.store.cells().number(value).is_some(),
            Self::Switch if m.env.flags.iso => matches!(word, "on" | "off"),
            Self::Truth | Self::Switch => truth(word).is_some(),
            Self::Words(words) => words.contains(&word),
            Self::FloatFormat => float_format(&m.store, value).is_some(),
            Self::WriteOptions => WriteOptions::default().with_list(&m.store, value).is_ok(),
        }
    }
}

impl FlagDefault {
    fn term(self, m: &mut Machine) -> Cell {
        match self {
            Self::ByDialect(_, word) if m.env.flags.iso => m.store.atom(word),
            Self::Word(word) | Self::ByDialect(word, _) => m.store.atom(word),
            Self::Integer(value) => m.store.integer(value),
            Self::Made(make) => make(&mut m.store),
        }
    }
}

/// A copy of an atom's text, cut where it is too long to be a flag's name or one of the words that flags know.
fn word_of(m: &Machine, term: Cell) -> String {
    term.as_atom().map(|atom| head(m.store.text(atom), MAX_NAME + 4).to_owned()).unwrap_or_default()
}

fn value_in(m: &mut Machine, module: Atom, name: &str) -> Option<Cell> {
    if let Some(flag) = m.env.flags.kept(name) {
        return Some(Importer::default().import(&mut m.store, &flag.value));
    }
    let value = match row(name)? {
        Fixed(value, _) | Kept(value, _) | Only(value) => value,
        Field(get, _) => FlagDefault::Word(get(m)),
        Local(get, _) => FlagDefault::Word(get(ModuleFlags {
            unknown: Some(m.unknown_in(module)),
            ..m.env.flags.of_module(module)
        })),
        Memory => FlagDefault::Integer(m.store.memory_limit as i64),
        Refused => return None,
    };
    Some(value.term(m))
}

pub(crate) fn value_of(m: &mut Machine, name: &str) -> Option<Cell> {
    value_in(m, m.env.flags.source_module(), name)
}

/// %! current_prolog_flag(?Flag, ?Value) is nondet.
/// True when Flag has this Value. `Module:Flag` asks about a flag of which each module has its own.
/// @iso
pub(crate) fn current_prolog_flag(m: &mut Machine, flag: Cell, value: Cell) -> Fallible<Outcome> {
    let (module, flag) = m.strip_module(flag, m.env.flags.source_module());
    if Out::<Atom>::read(m, flag)?.value.is_some() {
        return match value_in(m, module, &word_of(m, flag)) {
            Some(found) => Ok(m.unify(value, found).into()),
            None if m.env.flags.iso => Err(Fault::domain("prolog_flag", flag)),
            None => Ok(Outcome::False),
        };
    }
    let mut others: Vec<String> =
        m.env.flags.kept_names().filter(|name| row(name).is_none()).map(str::to_owned).collect();
    others.cold_sort();
    let names = FLAGS.iter().map(|flag| flag.0).chain(others.iter().map(String::as_str));
    let rows = names.filter_map(|name| Some([m.store.atom(name), value_in(m, module, name)?])).collect();
    Ok(m.one_row_of([flag, value], rows))
}

/// %! set_prolog_flag(+Flag, +Value) is det.
/// Changes a flag, such as `double_quotes` to `codes`, `chars`, `atom` or `string`, `unknown` to `error`, `fail`
/// or `warning`, or `occurs_check` to `true` or `error`. Without the flag `iso`, a flag that does not exist is made.
/// Each module has its own `double_quotes`, `back_quotes`, `character_escapes`, `var_prefix` and `unknown`: this
/// sets that of the module that is being loaded, or else of `user`, unless Flag is `Module:Name`.
/// @iso
pub(crate) fn set_prolog_flag(m: &mut Machine, flag: Cell, value: Cell) -> Fallible<()> {
    if value.is_variable() {
        return Err(Fault::instantiation());
    }
    let (module, flag) = m.strip_module(flag, m.env.flags.source_module());
    Atom::read(m, flag)?;
    let (name, word) = (word_of(m, flag), word_of(m, value));
    let pair = m.store.compound(Atom::PLUS, &[flag, value]);
    let (wrong, refusal) =
        (|| Fault::domain("flag_value", pair), || Fault::permission("modify", "flag", flag));
    m.env.revision += 1;
    match row(&name) {
        Some(Field(_, set)) => set(m, &word).ok_or_else(wrong),
        Some(Local(_, set)) => {
            let mut own = m.env.flags.of_module(module);
            set(&mut own, &word).ok_or_else(wrong)?;
            m.store.check_room(0)?;
            m.env.flags.set_module(module, own);
            m.charge_settings();
            Ok(())
        }
        Some(Fixed(_, domain) | Kept(_, domain)) if !domain.contains(m, value, &word) => Err(wrong()),
        Some(Fixed(..)) => Err(refusal()),
        Some(Only(only)) => {
            let only = only.term(m);
            if only == truth(&word).map_or(value, |truth| m.store.atom(said(truth))) {
                return Ok(());
            }
            Err(refusal().with_message(format!("Grevy has only the value {}", text_of(&m.store, only)?)))
        }
        Some(Memory) => {
            let bytes =
                value.as_small().filter(|&bytes| bytes >= 0).map(saturating_size).ok_or_else(wrong)?;
            // Tables have no space of their own to run out of, so the flag for them can only ask for more.
            if name == "table_space" && bytes <= m.store.memory_limit || m.set_stack_limit(bytes) {
                return Ok(());
            }
            let most = m.limits.memory_ceiling;
            Err(refusal().with_message(format!("this engine may use at most {most} bytes")))
        }
        Some(Refused) => Err(refusal().with_message("Grevy does not have this flag")),
        Some(Kept(_, domain)) => {
            keep(m, &name, value, FlagType::Term, false)?;
            if let FlagDomain::FloatFormat = domain {
                m.env.flags.float_format = float_format(&m.store, value).flatten();
            }
            Ok(())
        }
        None if name == "$self_check" => check_self(m, &word).ok_or_else(wrong),
        None => match m.env.flags.kept(&name) {
            Some(known) if known.is_read_only => Err(refusal()),
            Some(known) => keep(m, &name, value, known.kind.clone(), false),
            None if m.env.flags.iso => Err(Fault::domain("prolog_flag", flag)),
            None => keep(m, &name, value, FlagType::Term, false),
        },
    }
}

/// %! set_prolog_stack(+Stack, +Setting) is det.
/// With `limit(Bytes)`, where Bytes may be an expression, sets the flag `stack_limit`. The other settings change no result.
pub(crate) fn set_prolog_stack(m: &mut Machine, _: Cell, setting: Cell) -> Fallible<()> {
    let (name, flag) = (m.store.intern("limit"), m.store.atom("stack_limit"));
    let Some([bytes]) = m.store.matching(setting, name) else { return Ok(()) };
    let bytes = m.evaluate(bytes).map(|bytes| m.store.number(&bytes))?;
    set_prolog_flag(m, flag, bytes)
}

/// Turns on a way of running that checks the engine, for its own tests.
fn check_self(m: &mut Machine, way: &str) -> Option<()> {
    match way {
        "collect" => m.env.flags.always_collect = true,
        "eager" => m.env.flags.eager = true,
        "interpret" => m.env.flags.interpret = true,
        _ => return None,
    }
    Some(())
}

/// A value as a flag of this type holds it.
fn of_type(m: &mut Machine, value: Cell, kind: &FlagType) -> Fallible<Cell> {
    let (word, number) = (word_of(m, value), m.store.cells().number(value));
    let (expected, converted) = match kind {
        FlagType::Term => return Ok(value),
        FlagType::Boolean => ("bool", truth(&word).map(|truth| m.store.atom(said(truth)))),
        FlagType::Atom => ("atom", value.as_atom().map(Cell::from)),
        FlagType::Integer => ("integer", number.filter(Number::is_integer).map(|_| value)),
        FlagType::Float => match number {
            Some(Number::Integer(whole)) => return Ok(m.store.heap.float(whole as f64)),
            _ => ("float", number.filter(|it| matches!(it, Number::Float(_))).map(|_| value)),
        },
        FlagType::OneOf(words) if value.as_atom().is_some() && words.contains(&word) => return Ok(value),
        FlagType::OneOf(_) => return Err(Fault::domain("flag_value", value)),
    };
    converted.ok_or_else(|| Fault::expected(expected, value))
}

fn keep(m: &mut Machine, name: &str, value: Cell, kind: FlagType, is_read_only: bool) -> Fallible<()> {
    if name.len() > MAX_NAME {
        return Err(Fault::representation("max_name_length"));
    }
    let value = of_type(m, value, &kind)?;
    let mut room = m.store.memory_left();
    let value = m.store.view(value).export(&|_| None, &mut room)?;
    let words = if let FlagType::OneOf(words) = &kind { &words[..] } else { &[] };
    let text: usize = words.iter().map(|word| size_of::<String>() + word.len()).sum();
    let bytes = text + 2 * (name.len() + size_of::<KeptFlag>() + m.store.memory_left() - room);
    let growth = bytes.saturating_sub(m.env.flags.kept(name).map_or(0, |old| old.bytes));
    if growth > 0 && !m.store.can_claim(growth) {
        return Err(Fault::memory());
    }
    m.env.revision += 1;
    m.env.flags.keep(name, Some(KeptFlag { value, kind, is_read_only, bytes }));
    m.charge_settings();
    Ok(())
}

fn flag_type(m: &Machine, term: Cell) -> Option<FlagType> {
    Some(match m.store.shape(term) {
        Shape::Compound(name, &[words]) if m.store.text(name) == "oneof" => {
            let word = |item: Cell| item.as_atom().map(|_| word_of(m, item));
            FlagType::OneOf(m.store.items(words).ok()?.into_iter().map(word).collect::<Option<_>>()?)
        }
        _ => match m.store.text(term.as_atom()?) {
            "term" => FlagType::Term,
            "boolean" => FlagType::Boolean,
            "atom" => FlagType::Atom,
            "integer" => FlagType::Integer,
            "float" => FlagType::Float,
            _ => return None,
        },
    })
}

/// %! create_prolog_flag(+Flag, +Value, +Options) is det.
/// Makes a flag of the program's own. With the option `keep(true)`, one that exists keeps its value. With
/// `access(read_only)` it cannot be set again, and with `type(Type)` only to a `boolean`, an `atom`, an `integer`, a
/// `float`, a `term` or `oneof(Atoms)`.
pub(crate) fn create_prolog_flag(m: &mut Machine, flag: Cell, value: Cell, options: Cell) -> Fallible<()> {
    const DOMAIN: &str = "prolog_flag_option";
    let plain = Atom::read(m, m.strip_module(flag, m.module).1)?;
    let (name, mut keeps, mut is_read_only, mut kind) = (word_of(m, plain.into()), false, false, None);
    Setting::each(&m.store, options, false, |option| {
        match option.name {
            "keep" => keeps = option.truth(DOMAIN)?,
            "type" => kind = Some(option.accept(DOMAIN, flag_type(m, option.value))?),
            "access" => {
                let access = |word: &str| ["read_write", "read_only"].iter().position(|&known| known == word);
                is_read_only = option.word(DOMAIN, access)? == 1;
            }
            _ => {}
        }
        Ok(())
    })?;
    let known = m.env.flags.kept(&name).map(|known| (known.kind.clone(), known.is_read_only));
    let kept_value = value_of(m, &name).filter(|_| keeps);
    if row(&name).is_some() || matches!(known, Some((_, true))) {
        return if kept_value.is_some() { Ok(()) } else { set_prolog_flag(m, flag, value) };
    }
    let kind = kind.or(known.map(|known| known.0)).unwrap_or_default();
    keep(m, &name, kept_value.unwrap_or(value), kind, is_read_only)
}
