//! Adding a clause from a file, with the warnings that it may deserve.

use std::sync::Arc;

use super::loader::Loader;
use super::naming::{indicator_of, name_of};
use crate::builtins::declarations::{Indicator, declare_meta_arguments, declared_items};
use crate::builtins::matching::{self, Translated};
use crate::compile::Goal;
use crate::database::{Clause, ClauseId, ClauseOrigin, Definition, End, Matching, PredId, RuleSource};
use crate::machine::{Machine, NewClause};
use crate::syntax::{DiagnosticKind, Parsed, Severity};
use crate::term::{Atom, Cell, Fallible, Fault, Functor, HeapIndex, Shape, Store};

/// Adds a clause to the program, for the current load. `parsed` is what the reader made, unless the clause came of expansion.
pub(super) fn add(m: &mut Machine, term: Cell, parsed: Option<&Parsed>) -> Fallible<()> {
    let module = Loader::current(m).module;
    let (term, rule) = match matching::translate(m, term, module)? {
        Some(Translated { clause, written }) => {
            let source = parsed.and_then(|parsed| rule_source(&m.store, parsed, &written));
            (
                clause,
                matching::source_of(Matching::Rule(Box::new(Clause { source, ..Clause::new(written.flat) }))),
            )
        }
        None => (term, None),
    };
    let plain = m.strip_module(term, module).1;
    m.expand_dollars(plain)?;
    let new = m.prepare_clause(term, module)?;
    let id = match m.definable(new.module, new.functor) {
        Err(_) if super::check::is_in_prelude(m) => {
            m.program.database.intern(&mut m.store, new.module, new.functor)
        }
        id => id?,
    };
    let load = Loader::current(m);
    let origin = ClauseOrigin { file: load.place.file, line: load.line() as u32 };
    let previous = load.previous.replace(id);
    if previous != Some(id) {
        let is_first = load.defined.insert(id);
        if is_first { take_over(m, id) } else { warn_of_gap(m, id, previous.unwrap_or(id)) }
    }
    let source = rule.or_else(|| rule_source(&m.store, parsed?, &new));

    if source.is_some() || super::check::is_checking(m) {
        let text = Arc::clone(&Loader::current(m).clause.0);
        Loader::of(m).file(origin.file).source.get_or_insert(text);
    }
    let (clause, loader) = (Clause { term: new.flat, origin, source }, Loader::of(m));
    if loader.collected.is_some() && !clause.is_fact() {
        loader.new_rules.insert((id, origin.file));
    }
    matching::add_clause(m, id, clause, End::Back).map(drop)
}

/// The predicates that any file may add to without declaring so.
fn is_hook(m: &Machine, id: PredId) -> bool {
    names_hook(m, m.program.database[id].module, m.program.database[id].functor)
}

pub(super) fn names_hook(m: &Machine, module: Atom, functor: Functor) -> bool {
    let (name, arity) = functor.parts();
    matches!(
        (m.store.text(module), m.store.text(name), arity),
        (_, "term_expansion" | "goal_expansion", 2 | 4)
            | ("user", "portray", 1)
            | ("user", "file_search_path", 2)
            | ("user", "message_hook", 3)
            | ("prolog", "message", 3)
    )
}

/// A static predicate belongs to one file, so the clauses that another gave it go.
fn take_over(m: &mut Machine, id: PredId) {
    let predicate = &m.program.database[id];
    let other = predicate.clauses.iter().next().map(|(_, clause)| clause.origin);
    if let Definition::Imported(source) = predicate.definition() {
        super::modules::warn_of_override(m, id, source);
    } else if let Some(other) = other.filter(|other| other.file > 0)
        && predicate.definition() == Definition::Static
        && !(predicate.declaration.multifile || is_hook(m, id))
    {
        erase_where(m, id, |_| true);
        let (name, file) = (name_of(m, id), Loader::of(m).file(other.file).name.clone());
        let message = format!("this replaces the definition of {name} in {file}:{}", other.line);
        let hint = format!("to keep the clauses of both, write `:- multifile {name}.` in each");
        let warning =
            Loader::remark(m, Severity::Warning, DiagnosticKind::Redefinition, message).with_hint(hint);
        Loader::report_as(m, warning, |m| {
            let parts = [m.store.atom("static"), indicator_of(m, id)];
            m.store.named("redefined_procedure", &parts)
        });
    }
}

fn warn_of_gap(m: &mut Machine, id: PredId, previous: PredId) {
    let declaration = &m.program.database[id].declaration;
    let may_scatter =
        declaration.discontiguous || declaration.multifile || declaration.definition == Definition::Dynamic;
    if !(may_scatter || is_hook(m, id) || Loader::current(m).style.allows_discontiguous) {
        let name = name_of(m, id);
        let hint = format!("check the name and the number of arguments, or write `:- discontiguous {name}.`");
        let warning = Loader::remark(
            m,
            Severity::Warning,
            DiagnosticKind::Discontiguous,
            format!("the clauses of {name} are not together"),
        );
        Loader::report_as(m, warning.with_hint(hint), |m| {
            let parts = [id, previous].map(|id| indicator_of(m, id));
            m.store.named("discontiguous", &parts)
        });
    }
}

/// Says whether any clause went.
fn erase_where(m: &mut Machine, id: PredId, goes: impl Fn(&Clause) -> bool) -> bool {
    let clauses = m.program.database[id]
        .clauses
        .iter()
        .filter(|(_, clause)| clause.as_written().is_some() && goes(clause));
    let doomed: Vec<ClauseId> = clauses.map(|(id, _)| id).collect();
    if doomed.is_empty() {
        return false;
    }
    doomed.into_iter().for_each(|clause| _ = m.erase_clause(id, clause));
    matching::drop_lone_no_match(m, id);
    true
}

/// Removes the clauses that a file gave, and the static predicates that are left with none.
pub(super) fn unload(m: &mut Machine, file: u32) {
    let owners: Vec<u32> = [0].into_iter().chain(Loader::of(m).files.iter().map(|file| file.owner)).collect();
    for id in m.program.database.ids() {
        if m.program[id].declaration.frozen {
            continue;
        }
        let had_clauses = erase_where(m, id, |clause| owners.get(clause.origin.file as usize) == Some(&file));
        if had_clauses
            && m.program.database[id].clauses.len() == 0
            && m.program.database[id].definition() == Definition::Static
        {
            m.abolish(id);
        }
    }
}

/// The names of a clause's variables and the places of its goals. A ground fact has neither.
pub(crate) fn rule_source(store: &Store, parsed: &Parsed, clause: &NewClause) -> Option<Arc<RuleSource>> {
    let (heap, flat) = (store.cells(), clause.flat.cells());
    let is_rule = Goal::split_clause(heap, clause.term).1 != Cell::TRUE;
    if !is_rule && parsed.variables.is_empty() || clause.flat.has_sharing() {
        return None;
    }
    let mut source = RuleSource::default();
    let mut names =
        rustc_hash::FxHashMap::with_capacity_and_hasher(parsed.variables.len(), Default::default());
    names.extend(parsed.variables.iter().map(|v| (v.cell, &*v.name)));
    // The two copies are walked in step. With each pair goes whether its arguments are goals.
    let mut open = vec![(clause.term, clause.flat.root(), is_rule)];
    while let Some((original, copy, holds_goals)) = open.pop() {
        let ((first, arity), (first_copy, _)) = (heap.argument_range(original), flat.argument_range(copy));
        for position in 0..arity {
            let place: HeapIndex = first_copy + position;
            let (part, part_copy) = (heap.deref(heap.at(first + position)), flat.at(place));
            let is_goal = holds_goals && (position > 0 || original != clause.term);
            let is_control = is_goal && Goal::of(heap, part).parts().next().is_some();
            // The neck is built anew, so the place of a body of one goal is kept by the neck that was read.
            let read = store.matching::<2>(parsed.term, Atom::NECK).filter(|_| original == clause.term);
            let slot = read.map_or(first, |_| heap.argument_range(parsed.term).0) + position;
            if let Some(span) = parsed.argument_span(slot).filter(|_| is_goal && !is_control) {
                source.goals.push((place, span.start..span.end));
            }
            source.names.extend(names.remove(&part).map(|name| (part_copy.index(), name.into())));
            open.extend(part.is_compound().then_some((part, part_copy, is_control)));
        }
    }
    Some(Arc::new(source))
}

/// The two directives that the prelude may use. They are applied at once, since no goal can run there.
pub(crate) fn declare_in_library(m: &mut Machine, module: Atom, directive: Cell) -> Fallible<()> {
    let (name, items) = match m.store.shape(directive) {
        Shape::Compound(name, &[items]) => (name, items),
        _ => return Err(Fault::domain("directive", directive)),
    };
    for (module, item) in declared_items(m, items, module)? {
        match m.store.text(name) {
            "dynamic" => {
                let functor = Indicator::in_module(m, item, module)?.functor;
                let id = m.program.database.intern(&mut m.store, module, functor);
                m.declare(id, |declaration| declaration.definition = Definition::Dynamic);
            }
            "meta_predicate" => {
                let functor = m.head_functor(item)?;
                let id = m.program.database.intern(&mut m.store, module, functor);
                declare_meta_arguments(m, id, item)?;
            }
            "shortcut" => declare_shortcut(m, module, item)?,
            _ => return Err(Fault::domain("directive", directive)),
        }
    }
    Ok(())
}

/// `Name/Arity = Builtin`, where the private builtin has the same arity.
fn declare_shortcut(m: &mut Machine, module: Atom, item: Cell) -> Fallible<()> {
    let malformed = || Fault::domain("shortcut", item);
    let [predicate, builtin] = m.store.matching(item, Atom::EQUAL).ok_or_else(malformed)?;
    let functor = Indicator::in_module(m, predicate, module)?.functor;
    let builtin = Functor::new(builtin.as_atom().ok_or_else(malformed)?, functor.arity());
    let Some(Definition::Native(native)) =
        m.look_up(module, builtin)?.map(|id| m.program.database[id].definition())
    else {
        return Err(malformed());
    };
    let id = m.program.database.intern(&mut m.store, module, functor);
    m.declare(id, |declaration| declaration.shortcut = Some(native));
    Ok(())
}
