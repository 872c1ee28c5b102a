//! Asking which predicates there are, what they are like, and what their clauses say.

use rustc_hash::FxHashMap;

use super::arguments::{Argument, Head, Natural};
use crate::database::{ClauseId, Definition, MetaArgument, PredId};
use crate::machine::{MAX_PREDICATE_ARITY, Machine, Outcome};
use crate::syntax::{WriteOptions, portray_clause, write_term};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, Shape, Tag};

/// A term without its modules, and the innermost of those: an atom, or a variable to be bound to one.
fn in_any_module(m: &Machine, term: Cell) -> (Cell, Cell) {
    let (module, term) = m.strip_module(term, m.module);
    match m.store.matching(term, Atom::COLON) {
        Some([module, term]) if module.is_variable() => (module, term),
        _ => (module.into(), term),
    }
}

/// The program's own predicates that `module` sees, or with `None` those of every module, in order of first mention.
fn program_predicates(
    m: &Machine,
    module: Option<Atom>,
    name: Option<Atom>,
    arity: Option<usize>,
) -> Vec<PredId> {
    let candidates: Vec<PredId> = match name.zip(arity) {
        Some((_, arity)) if arity > MAX_PREDICATE_ARITY => Vec::new(),
        Some((name, arity)) => m.database.namesakes(Functor::new(name, arity)).to_vec(),
        None => m.database.ids().collect(),
    };
    let is_wanted = |&id: &PredId| {
        let predicate = &m.database[id];
        name.is_none_or(|name| name == predicate.functor.name())
            && arity.is_none_or(|arity| arity == predicate.functor.arity())
            && !m.database.is_library(predicate.module)
            && m.store.text(predicate.module) != "$records"
            && m.look_up_in_program(module.unwrap_or(predicate.module), predicate.functor) == Some(id)
    };
    candidates.into_iter().filter(is_wanted).collect()
}

/// Unifies `Module-Pattern` with each predicate's module and with what `describe` makes of its functor.
fn each_predicate(
    m: &mut Machine,
    ids: Vec<PredId>,
    module: Cell,
    pattern: Cell,
    describe: impl Fn(&mut Machine, Functor) -> Cell,
) -> Outcome {
    let answer = |id: PredId| {
        let own = if module.is_variable() { m.database[id].module.into() } else { module };
        let description = describe(m, m.database[id].functor);
        m.store.cons(own, description)
    };
    let answers: Vec<Cell> = ids.into_iter().map(answer).collect();
    let pattern = m.store.cons(module, pattern);
    m.one_of(pattern, &answers)
}

/// %! current_predicate(?Indicator) is nondet.
/// The program defines a predicate `Name/Arity`. The library's predicates are not among them.
/// @iso
pub(crate) fn current_predicate(m: &mut Machine, indicator: Cell) -> Fallible<Outcome> {
    let (mut module, plain) = in_any_module(m, indicator);
    let malformed = || Fault::type_error("predicate_indicator", plain);
    let (mut name, arity, hidden) = match m.store.shape(plain) {
        Shape::Variable => (plain, plain, 0),
        Shape::Compound(Atom::SLASH, &[name, arity]) => (m.store.deref(name), m.store.deref(arity), 0),
        Shape::Compound(Atom::INTEGER_DIVIDE, &[name, arity]) => {
            (m.store.deref(name), m.store.deref(arity), 2)
        }
        _ => return Err(malformed()),
    };
    if m.store.matching::<2>(name, Atom::COLON).is_some() {
        (module, name) = in_any_module(m, name);
    }
    let known =
        (!arity.is_variable()).then(|| Natural::read(m, arity).map_err(|_| malformed())).transpose()?;
    if !name.is_variable() && !name.is(Tag::Atom) {
        return Err(malformed());
    }
    let mut ids = program_predicates(
        m,
        module.as_atom(),
        name.as_atom(),
        known.map(|Natural(known)| known.saturating_add(hidden)),
    );
    ids.retain(|&id| m.database[id].functor.arity() >= hidden);
    let pattern = if plain.is_variable() { plain } else { m.store.compound(Atom::SLASH, &[name, arity]) };
    Ok(each_predicate(m, ids, module, pattern, |m, functor| {
        m.store.indicator(Functor::new(functor.name(), functor.arity() - hidden))
    }))
}

/// %! current_predicate(?Name, ?Head) is nondet.
/// The program defines a predicate called Name, and Head is a goal for it.
pub(crate) fn current_predicate_head(m: &mut Machine, name: Cell, head: Cell) -> Outcome {
    let (module, head) = in_any_module(m, head);
    let functor = m.store.cells().functor(head);
    let ids = program_predicates(
        m,
        module.as_atom(),
        name.as_atom().or(functor.map(Functor::name)),
        functor.map(Functor::arity),
    );
    let pattern = m.store.cons(name, head);
    each_predicate(m, ids, module, pattern, |m, functor| {
        let head = m.store.skeleton(functor);
        m.store.cons(functor.name().into(), head)
    })
}

fn meta_head(m: &mut Machine, id: PredId) -> Option<Cell> {
    let mode = |argument: &MetaArgument| match *argument {
        MetaArgument::Goal(missing) => Cell::count(missing.into()),
        MetaArgument::Sensitive(name) | MetaArgument::Plain(name) => name.into(),
    };
    let modes: Vec<Cell> = m.database[id].declaration.meta.as_deref()?.iter().map(mode).collect();
    Some(m.store.compound(m.database[id].functor.name(), &modes))
}

fn properties(m: &mut Machine, id: PredId, asking: Atom) -> Vec<Cell> {
    let predicate = &m.database[id];
    let (module, declaration, definition) =
        (predicate.module, predicate.declaration.clone(), predicate.definition());
    let is_built_in = module == Atom::SYSTEM || declaration.uncounted;
    let has_clauses = predicate.has_clauses() && !is_built_in;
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
        ("tabled", declaration.table.is_some()),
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
        let clauses = &m.database[id].clauses;
        valued.push(("number_of_clauses", Cell::count(clauses.len())));
        let line = clauses.iter().next().map(|(_, first)| first.origin.line).filter(|&line| line > 0);
        valued.extend(line.map(|line| ("line_count", Cell::count(line as usize))));
    }
    found.extend(valued.into_iter().map(|(name, value)| m.store.named(name, &[value])));
    found
}

/// %! predicate_property(?Head, ?Property) is nondet.
/// The predicate that Head calls has this Property: `defined`, `visible`, `built_in`, `system`, `iso`, `foreign`,
/// `interpreted`, `static`, `dynamic`, `multifile`, `discontiguous`, `tabled`, `meta_predicate(Modes)`,
/// `imported_from(Module)`, `number_of_clauses(Count)` or `line_count(Line)`.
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

/// The predicates that `Name`, `Name/Arity` or `Name//Arity` stands for: the program's, or else the library's.
fn listed(m: &mut Machine, module: Atom, specification: Cell) -> Fallible<Vec<PredId>> {
    let (name, arity, hidden) = match m.store.shape(specification) {
        Shape::Compound(Atom::SLASH, &[name, arity]) => (name, Some(arity), 0),
        Shape::Compound(Atom::INTEGER_DIVIDE, &[name, arity]) => (name, Some(arity), 2),
        Shape::Compound(name, arguments) => (name.into(), Some(Cell::count(arguments.len())), 0),
        _ => (specification, None, 0),
    };
    let (module, name) = m.strip_module(name, module);
    let arity = arity.map(|arity| m.store.deref(arity)).filter(|arity| !arity.is_variable());
    let arity = arity
        .map(|arity| Natural::read(m, arity))
        .transpose()?
        .map(|Natural(arity)| arity.saturating_add(hidden));
    let name = (!name.is_variable()).then(|| Atom::read(m, name)).transpose()?;
    let mut ids = program_predicates(m, Some(module), name, arity);
    let Some(name) = name else { return Ok(ids) };
    if ids.is_empty() {
        let text = m.store.text(name).to_owned();
        let namesakes = crate::catalogue::predicates()
            .filter(|entry| entry.0 == text && arity.is_none_or(|own| own == entry.1));
        for (_, arity, article) in namesakes {
            let is_prolog = matches!(article.body, crate::catalogue::Body::Prolog { counted: true, .. });
            if is_prolog || !article.private {
                let home =
                    if is_prolog { crate::catalogue::prelude_module(m, article.topic) } else { Atom::SYSTEM };
                ids.extend(m.look_up(home, Functor::new(name, arity))?);
            }
        }
    }
    if ids.is_empty() {
        return Err(Fault::existence("procedure", specification));
    }
    ids.sort_by_key(|&id| m.database[id].functor.arity());
    Ok(ids)
}

fn list_declarations(m: &mut Machine, id: PredId, out: &mut String) -> Fallible<()> {
    let declaration = m.database[id].declaration.clone();
    let indicator = m.predicate_indicator(m.database[id].module, m.database[id].functor);
    let declared = [
        ("dynamic", Some(indicator).filter(|_| declaration.definition == Definition::Dynamic)),
        ("multifile", Some(indicator).filter(|_| declaration.multifile)),
        ("table", Some(indicator).filter(|_| declaration.table.is_some())),
        ("meta_predicate", meta_head(m, id)),
    ];
    let start = out.len();
    for (word, term) in declared.into_iter().filter_map(|(word, term)| Some((word, term?))) {
        out.extend([":- ", word, " "]);
        write_term(out, &m.store, &m.operators, term, &WriteOptions::writeq())?;
        out.push_str(".\n");
    }
    if out.len() > start {
        out.push('\n');
    }
    Ok(())
}

fn list_clause(m: &mut Machine, id: PredId, clause: ClauseId, out: &mut String) -> Fallible<()> {
    let (start, stored) = (m.store.heap.top(), &m.database[id].clauses[clause]);
    let term = m.store.restore(&stored.term);
    let names = stored.source.iter().flat_map(|source| &source.names);
    let variable_names: FxHashMap<Cell, String> =
        names.map(|(place, name)| (Cell::reference(start + place.0), name.to_string())).collect();
    let written = portray_clause(
        out,
        &m.store,
        &m.operators,
        term,
        WriteOptions { variable_names, ..WriteOptions::default() },
    );
    m.store.heap.truncate(start);
    written.and_then(|()| m.store.reserve(out.len()))
}

fn list_predicate(m: &mut Machine, id: PredId, out: &mut String) -> Fallible<()> {
    let predicate = &m.database[id];
    let (is_library, functor) = (m.database.is_library(predicate.module), predicate.functor);
    let is_built_in = !predicate.has_clauses() || predicate.declaration.uncounted;
    if is_library {
        let (name, topic) = (m.store.text(functor.name()), m.store.text(predicate.module).strip_prefix('$'));
        let mut namesakes =
            crate::catalogue::predicates().filter(|entry| (entry.0, entry.1) == (name, functor.arity()));
        let own =
            namesakes.find(|(.., article)| topic.map_or(!article.private, |topic| topic == article.topic));
        for line in own.into_iter().flat_map(|(.., article)| article.documentation.lines()) {
            let is_header = line.trim_start_matches('\'').starts_with(name) && line.ends_with("det.");
            out.extend([if is_header { "%!  " } else { "%   " }, line, "\n"]);
        }
    }
    if is_built_in {
        out.push_str("%   It is built in, and has no clauses to show.\n\n");
        return Ok(());
    }
    list_declarations(m, id, out)?;
    let clauses: Vec<ClauseId> = m.database[id].clauses.iter().map(|(clause, _)| clause).collect();
    for clause in clauses {
        m.store.watch.spend(256)?;
        list_clause(m, id, clause, out)?;
    }
    out.push('\n');
    Ok(())
}

/// %! listing is det.
/// %! listing(+Predicates) is det.
/// Prints the clauses of the whole program, or of `Name`, `Name/Arity` or a list of these. A library predicate
/// comes with its documentation.
pub(crate) fn listing(m: &mut Machine) -> Fallible<Outcome> {
    let specifications = if m.arity() == 0 { m.store.variable() } else { m.argument(0) };
    let mut out = String::new();
    for (module, specification) in super::declarations::declared_items(m, specifications, m.module)? {
        for id in listed(m, module, specification)? {
            list_predicate(m, id, &mut out)?;
        }
    }
    let text = m.store.string(&out);
    m.module = Atom::SYSTEM;
    Ok(Outcome::CallFree(m.store.named("write", &[text])))
}
