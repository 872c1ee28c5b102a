//! Asking which predicates there are, and what they are like.

use super::arguments::{Argument, Head, Natural, Out};
use super::declarations::indicator_parts;
use super::records::RECORDS;
use crate::database::{Definition, MetaArgument, PredId};
use crate::machine::catalogue::{Article, Body};
use crate::machine::{Dependency, MAX_PREDICATE_ARITY, Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Shape};

/// What is known of the predicates that are asked about.
#[derive(Clone, Copy)]
pub(crate) struct PredicateFilter {
    pub name: Option<Atom>,
    pub arity: Option<usize>,
}

impl PredicateFilter {
    /// Of dereferenced terms, either of which may be unbound. A grammar rule has two `hidden` arguments.
    fn of(m: &Machine, name: Cell, arity: Cell, hidden: usize) -> Fallible<Self> {
        let (name, arity) = (Out::<Atom>::read(m, name)?.value, Out::<Natural>::read(m, arity)?.value);
        Ok(Self { name, arity: arity.map(|Natural(arity)| arity.saturating_add(hidden)) })
    }

    /// Of what a person may type: a name, an indicator or a goal. With it comes its module.
    pub fn loosely(m: &Machine, module: Atom, term: Cell) -> Fallible<(Atom, Self)> {
        let (module, term) = m.strip_module(term, module);
        if let Some((name, arity, hidden)) = indicator_parts(&m.store, term) {
            let (module, name) = m.strip_module(name, module);
            return Ok((module, Self::of(m, name, arity, hidden)?));
        }
        let wanted = match m.store.shape(term) {
            Shape::Compound(name, arguments) => Self { name: Some(name), arity: Some(arguments.len()) },
            _ => Self { name: Out::<Atom>::read(m, term)?.value, arity: None },
        };
        Ok((module, wanted))
    }
}

/// A term without its modules, and the innermost of those: an atom, or a variable to be bound to one.
fn in_any_module(m: &Machine, term: Cell) -> (Cell, Cell) {
    let (module, term) = m.strip_module(term, m.module);
    match m.store.matching(term, Atom::COLON) {
        Some([module, term]) if module.is_variable() => (module, term),
        _ => (module.into(), term),
    }
}

/// The predicates that the names in `module` and in the modules behind it lead to, in order of their ids.
fn within_reach(m: &Machine, module: Atom) -> Vec<PredId> {
    let database = &m.program.database;
    let enclosing = database.modules.get(&module).and_then(|own| own.enclosing);
    let user = Some(Atom::USER).filter(|&user| user != module);
    let named = [Some(module), enclosing, user].into_iter().flatten().flat_map(|it| database.in_module(it));
    let mut found: Vec<PredId> =
        named.filter_map(|&id| m.look_up_in_program(module, database[id].functor)).collect();
    found.sort_by_cached_key(|id| u64::from(id.0));
    found.dedup();
    found
}

/// The program's own predicates that `module` sees, or with `None` those of every module, most often in order of first
/// mention.
pub(crate) fn program_predicates(
    m: &Machine,
    module: Option<Atom>,
    PredicateFilter { name, arity }: PredicateFilter,
) -> Vec<PredId> {
    let candidates: Vec<PredId> = match name.zip(arity) {
        Some((_, arity)) if arity > MAX_PREDICATE_ARITY => Vec::new(),
        Some((name, arity)) => {
            let functor = Functor::new(name, arity);
            m.note_look_up(module.unwrap_or(Atom::USER), functor);
            match module {
                Some(module) => m.look_up_in_program(module, functor).into_iter().collect(),
                None => m.program.database.namesakes(functor).to_vec(),
            }
        }
        None => {
            m.note_use(Dependency::Environment);
            module.map_or_else(|| m.program.database.ids().collect(), |module| within_reach(m, module))
        }
    };
    let is_wanted = |&id: &PredId| {
        let predicate = &m.program[id];
        name.is_none_or(|name| name == predicate.functor.name())
            && arity.is_none_or(|arity| arity == predicate.functor.arity())
            && !m.program.database.is_library(predicate.module)
            && m.store.text(predicate.module) != RECORDS
            && m.look_up_in_program(module.unwrap_or(predicate.module), predicate.functor) == Some(id)
    };
    candidates.into_iter().filter(is_wanted).collect()
}

/// The module to answer with for a predicate: its own, if `asked` is unbound.
fn module_for(m: &Machine, asked: Cell, id: PredId) -> Cell {
    if asked.is_variable() { m.program[id].module.into() } else { asked }
}

/// The topics that are built in here, and that SWI-Prolog has as libraries or not at all.
const LIBRARY_TOPICS: &[&str] = &[
    "abc",
    "aggregate",
    "broadcast",
    "charsio",
    "clpb",
    "clpfd",
    "clpq",
    "csv",
    "ctypes",
    "debug",
    "debugger",
    "dif",
    "edinburgh",
    "errors",
    "fdsets",
    "hashtable",
    "help",
    "labeling",
    "json",
    "listing",
    "logic",
    "measuring",
    "output",
    "plunit",
    "pprint",
    "prolog_code",
    "quintus",
    "random",
    "record",
    "sudoku",
    "thread",
    "units",
    "watching",
    "when",
    "whole_clauses",
    "workshop",
    "yall",
    "zebra",
];

fn is_part_of_language(article: &Article) -> bool {
    !matches!(article.body, Body::Prolog { counted: true, .. }) && !LIBRARY_TOPICS.contains(&article.topic)
}

/// The predicates that `current_predicate/1,2` find, each with the module to answer with.
///
/// Outside the standard a builtin is found too, but only by its name.
fn current(m: &Machine, module: Cell, wanted: PredicateFilter) -> Vec<(Cell, Functor)> {
    let own = program_predicates(m, module.as_atom(), wanted).into_iter();
    let mut found: Vec<_> = own.map(|id| (module_for(m, module, id), m.program[id].functor)).collect();
    let Some(name) = wanted.name.filter(|_| !m.env.flags.iso) else { return found };
    let (home, text) = (module.as_atom().unwrap_or(Atom::SYSTEM), m.store.text(name));
    for (arity, article) in
        m.catalogue().named(text).into_iter().filter(|own| wanted.arity.is_none_or(|arity| arity == own.0))
    {
        let row = (home.into(), Functor::new(name, arity));
        let is_seen = is_part_of_language(article) || m.asks_for_library(home, row.1);
        if !article.private && is_seen && !found.contains(&row) {
            found.push(row);
        }
    }
    found
}

/// %! current_predicate(?Indicator) is nondet.
/// The program defines a predicate `Name/Arity`. Without the flag `iso`, it is also true of a builtin such as
/// `succ/2` if Name is given, and of a library's predicate if the library is, as in `lists:append/3`.
/// @iso
pub(crate) fn current_predicate(m: &mut Machine, indicator: Cell) -> Fallible<Outcome> {
    let (mut module, plain) = in_any_module(m, indicator);
    let malformed = || Fault::type_error("predicate_indicator", plain);
    let parts = indicator_parts(&m.store, plain).or(plain.is_variable().then_some((plain, plain, 0)));
    let (mut name, arity, hidden) = parts.ok_or_else(malformed)?;
    if m.store.matching::<2>(name, Atom::COLON).is_some() {
        (module, name) = in_any_module(m, name);
    }
    let wanted = PredicateFilter::of(m, name, arity, hidden).map_err(|_| malformed())?;
    let pattern = if plain.is_variable() { plain } else { m.store.compound(Atom::SLASH, &[name, arity]) };
    let mut rows = Vec::new();
    for (home, functor) in current(m, module, wanted) {
        let (name, arity) = functor.parts();
        if let Some(arity) = arity.checked_sub(hidden) {
            rows.push([home, m.store.indicator(Functor::new(name, arity))]);
        }
    }
    Ok(m.one_row_of([module, pattern], rows))
}

/// %! current_predicate(?Name, ?Head) is nondet.
/// The program defines a predicate called Name, and Head is a goal for it. If Head is given, the predicate may
/// also be a builtin.
pub(crate) fn current_predicate_head(m: &mut Machine, name: Cell, head: Cell) -> Outcome {
    let (module, head) = in_any_module(m, head);
    let functor = m.store.cells().functor(head);
    let wanted = PredicateFilter {
        name: name.as_atom().or(functor.map(Functor::name)),
        arity: functor.map(Functor::arity),
    };
    let mut found = current(m, module, wanted);
    if functor.is_none() {
        found.retain(|&(home, own)| {
            let id = home.as_atom().and_then(|home| m.look_up_in_program(home, own));
            id.is_some_and(|id| !m.program.database.is_library(m.program[id].module))
        });
    }
    let rows =
        found.into_iter().map(|(home, own)| [home, own.name().into(), m.store.skeleton(own)]).collect();
    m.one_row_of([module, name, head], rows)
}

pub(super) fn meta_head(m: &mut Machine, id: PredId) -> Option<Cell> {
    let mode = |argument: &MetaArgument| match *argument {
        MetaArgument::Goal(missing) => Cell::count(missing.into()),
        MetaArgument::Sensitive(name) | MetaArgument::Plain(name) => name.into(),
    };
    let modes: Vec<Cell> = m.program[id].declaration.meta.as_deref()?.iter().map(mode).collect();
    Some(m.store.compound(m.program[id].functor.name(), &modes))
}

fn properties(m: &mut Machine, id: PredId, asking: Atom) -> Vec<Cell> {
    let predicate = &m.program[id];
    let (module, declaration, definition) =
        (predicate.module, predicate.declaration.clone(), predicate.definition());
    let is_built_in = module == Atom::SYSTEM || declaration.uncounted;
    let has_clauses = predicate.has_clauses() && !is_built_in;
    let is_meta =
        declaration.meta.iter().flat_map(|all| all.iter()).any(|it| !matches!(it, MetaArgument::Plain(_)));
    let flags = [
        ("interpreted", has_clauses),
        ("visible", true),
        ("built_in", is_built_in),
        ("system", is_built_in),
        ("foreign", matches!(definition, Definition::Native(_))),
        ("static", definition != Definition::Dynamic),
        ("dynamic", definition == Definition::Dynamic),
        ("multifile", declaration.multifile),
        ("discontiguous", declaration.discontiguous),
        ("incremental", declaration.incremental),
        ("tabled", declaration.table.is_some()),
        ("transparent", declaration.transparent || is_meta),
        ("det", declaration.det),
        ("ssu", declaration.no_match.is_some()),
        ("iso", m.is_protected(predicate.functor)),
        ("defined", true),
    ];
    let mut found: Vec<Cell> = flags.iter().filter(|flag| flag.1).map(|flag| m.store.atom(flag.0)).collect();
    let mut valued: Vec<(&str, Cell)> =
        meta_head(m, id).map(|head| ("meta_predicate", head)).into_iter().collect();
    if module != asking {
        let name =
            if is_built_in { "system" } else { m.store.text(module).trim_start_matches('$') }.to_owned();
        valued.push(("imported_from", m.store.atom(&name)));
    }
    if has_clauses {
        let clauses = &m.program[id].clauses;
        valued.push((
            "number_of_clauses",
            Cell::count(clauses.len() - usize::from(declaration.no_match.is_some())),
        ));
        let line = clauses.iter().next().map(|(_, first)| first.origin.line).filter(|&line| line > 0);
        valued.extend(line.map(|line| ("line_count", Cell::count(line as usize))));
    }
    found.extend(valued.into_iter().map(|(name, value)| m.store.named(name, &[value])));
    found
}

/// %! predicate_property(?Head, ?Property) is nondet.
/// The predicate that Head calls has this Property: `defined`, `visible`, `built_in`, `system`, `iso`, `foreign`,
/// `interpreted`, `static`, `dynamic`, `multifile`, `discontiguous`, `tabled`, `incremental`, `transparent`, `det`, `ssu`,
/// `meta_predicate(Modes)`, `imported_from(Module)`, `number_of_clauses(Count)` or `line_count(Line)`.
pub(crate) fn predicate_property(m: &mut Machine, head: Cell, property: Cell) -> Fallible<Outcome> {
    let (module, plain) = in_any_module(m, head);
    if module.is_variable() || plain.is_variable() {
        let (name, qualified) = (m.store.variable(), m.store.compound(Atom::COLON, &[module, plain]));
        let each = m.store.named("current_predicate", &[name, qualified]);
        m.module = Atom::SYSTEM;
        let own = m.store.compound(m.running_functor().name(), &[qualified, property]);
        return Ok(Outcome::CallFree(m.store.compound(Atom::COMMA, &[each, own])));
    }
    let Ok(Head { module, functor, .. }) = Head::read(m, head) else { return Ok(Outcome::False) };
    let Some(id) = m.look_up(module, functor)? else { return Ok(Outcome::False) };
    let found = properties(m, id, module);
    Ok(m.one_of(property, &found))
}
