//! Declaring modules, and importing what they export.
//!
//! An import is a link to the exporter's predicate, whether or not that has clauses yet. So exports are
//! imported as soon as they are declared, and two modules may use each other.

use super::loader::{LoadedFile, Loader};
use super::naming::{indicator_of, name_of};
use crate::builtins::arguments::ProperList;
use crate::builtins::declarations::{Indicator, declared_items};
use crate::builtins::halting::write_message;
use crate::builtins::io::operators;
use crate::database::{Definition, PredId};
use crate::machine::{Machine, Outcome};
use crate::syntax::{Diagnostic, DiagnosticKind, Operator, Operators, Setting, Severity};
use crate::term::{Atom, Cell, ColdSort, Fallible, Fault, Functor};

/// Warns about an import. `message_hook/3` gets `Name(Module, Source:Name/Arity)`.
fn warn(m: &mut Machine, name: &str, into: Atom, exported: PredId, message: String) {
    if Loader::depth(m) == 0 {
        return write_message(m, Severity::Warning, &format!("warning: {message}\n"));
    }
    let warning = Loader::remark(m, Severity::Warning, DiagnosticKind::Import, message);
    Loader::report_as(m, warning, |m| {
        let parts = [into.into(), indicator_of(m, exported)];
        m.store.named(name, &parts)
    });
}

pub(super) fn warn_of_override(m: &mut Machine, own: PredId, exported: PredId) {
    let message = format!("{} is defined here, so {} is not imported", name_of(m, own), name_of(m, exported));
    warn(m, "ignored_weak_import", m.program.database[own].module, exported, message);
}

fn link(m: &mut Machine, into: Atom, from: Atom, functor: Functor) {
    if into == from || m.program.database.is_library(from) || m.program.database.is_library(into) {
        return;
    }
    let [own, exported] = [into, from].map(|module| m.program.database.intern(&mut m.store, module, functor));
    match m.program.database[own].definition() {
        Definition::Undefined if m.check_hides_nothing(functor).is_err() => {
            if m.look_up_in_program(Atom::USER, functor) != m.look_up_in_program(from, functor) {
                let message = format!(
                    "{} is not imported, because the host's rules use that name",
                    name_of(m, exported)
                );
                warn(m, "ignored_weak_import", into, exported, message);
            }
        }
        Definition::Undefined => {
            m.declare(own, |declaration| declaration.definition = Definition::Imported(exported))
        }
        Definition::Imported(known) => {
            if known != exported && m.look_up_in_program(into, functor) != m.look_up_in_program(from, functor)
            {
                let message =
                    format!("{} is not imported, because {} is", name_of(m, exported), name_of(m, known));
                warn(m, "ignored_weak_import", into, exported, message);
            }
        }
        _ if m.look_up_in_program(from, functor) == Some(own)
            && m.program.database[exported].definition() != Definition::Undefined => {}
        _ => warn_of_override(m, own, exported),
    }
}

fn exports(m: &Machine, module: Atom) -> Vec<Functor> {
    m.program.database.modules.get(&module).map(|module| module.exports.clone()).unwrap_or_default()
}

fn exported_operators(m: &Machine, module: Atom) -> Vec<(Atom, Operator)> {
    m.program.database.modules.get(&module).map(|module| module.operators.clone()).unwrap_or_default()
}

/// Imports all that a loaded file exports, if it is a module.
pub(super) fn import_file(m: &mut Machine, file: u32, into: Atom) {
    let Some(module) = Loader::of(m).file(file).module else { return };
    for (name, operator) in exported_operators(m, module) {
        m.program.operators.define(into, name, operator);
    }
    m.charge_settings();
    exports(m, module).into_iter().for_each(|functor| link(m, into, module, functor));
}

/// Adds a predicate or an operator to what a module exports, and hands it to the module that is loading it.
fn export_item(m: &mut Machine, module: Atom, item: Cell) -> Fallible<()> {
    m.store.budget.spend(32)?;
    let loader = Loader::of(m);
    let loading = loader.loads.last().map(|load| (load.file(), load.imports_all));
    let importing =
        loading.filter(|&(file, imports_all)| imports_all && loader.file(file).module == Some(module));
    let importer = importing.map(|(file, _)| loader.file(file).loaded_into);
    let op = m.store.intern("op");
    if let Some(arguments) = m.store.matching(item, op) {
        let (owner, declared) = operators::declare(m, module, arguments)?;
        // An operator such as `user:likes` is declared there, and is not this module's to export.
        if owner != module {
            return Ok(());
        }
        let exported = &mut m.program.database.modules.entry(module).or_default().operators;
        m.store.budget.spend(exported.len().saturating_mul(declared.len()))?;
        exported.retain(|known| !declared.contains(known));
        exported.extend(&declared);
        return importer.map_or(Ok(()), |into| m.define_operators(into, &declared));
    }
    let functor = Indicator::in_module(m, item, module)?.functor;
    m.store.check_room(0)?;
    m.program.database.intern(&mut m.store, module, functor);
    let exported = &mut m.program.database.modules.entry(module).or_default().exports;
    m.store.budget.spend(exported.len())?;
    if !exported.contains(&functor) {
        exported.push(functor);
    }
    if let Some(into) = importer {
        link(m, into, module, functor);
    }
    Ok(())
}

/// %! module(+Name, +Exports) is det.
/// As a file's first directive, puts its clauses in the module Name. Only the predicates in Exports, each as
/// `Name/Arity` or `Name//Arity`, are seen by those who load it. Exports may also hold `op/3` terms.
pub(crate) fn module(m: &mut Machine, name: Atom, ProperList(exports): ProperList) -> Fallible<()> {
    let refusal = |why| Fault::permission("create", "module", name.into()).with_message(why);
    if m.program.database.is_library(name) || m.store.text(name).starts_with('$') {
        return Err(refusal("the name belongs to the library"));
    }
    let name = m.store.atoms.pin(name);
    if !Loader::is_in_directive(m) {
        return Err(refusal("module/2 is a directive"));
    }
    Loader::start_module(m, name);
    let load = Loader::current(m);
    load.declaration.get_or_insert(load.clause.1);
    let file = load.file();
    Loader::of(m).file(file).module = Some(name);
    let declared = m.program.database.modules.entry(name).or_default();
    declared.exports.clear();
    declared.operators.clear();
    exports.into_iter().try_for_each(|item| export_item(m, name, item))
}

/// %! set_module(+Property) is det.
/// Accepts `class(Name)` and `base(user)`, which change no result, and refuses any other Property.
pub(crate) fn set_module(m: &mut Machine, property: Cell) -> Fallible<()> {
    let property = Setting::of(&m.store, m.strip_module(property, m.module).1, false)?;
    match property.name {
        "class" => Ok(()),
        "base" if property.value == Atom::USER.into() => Ok(()),
        _ => Err(property.refusal("module_property")),
    }
}

/// %! @(:Goal, +Module) is nondet.
/// Calls Goal in the context of Module: the predicate is the one that Goal names, but it takes Module for its
/// caller's. It costs what Goal does.
pub(crate) fn in_context(m: &mut Machine, goal: Cell, module: Atom) -> Fallible<Outcome> {
    m.call_in_context(goal, module)
}

/// %! export(+Indicators) is det.
/// Adds predicates, or `op/3` terms, to what the calling module exports.
pub(crate) fn export(m: &mut Machine, indicators: Cell) -> Fallible<()> {
    declared_items(m, indicators, m.module)?
        .into_iter()
        .try_for_each(|(module, item)| export_item(m, module, item))
}

/// %! import(+Indicator) is det.
/// Lets the calling module use `Module:Name/Arity` as its own.
pub(crate) fn import(m: &mut Machine, Indicator { module, functor }: Indicator) -> Fallible<()> {
    m.store.check_room(0)?;
    link(m, m.module, module, functor);
    let is_private =
        m.program.database.modules.get(&module).is_some_and(|known| !known.exports.contains(&functor));
    if let Some(id) = m.program.database.find(module, functor).filter(|_| is_private && module != m.module) {
        let message = format!("{} is not exported, and is imported all the same", name_of(m, id));
        warn(m, "import_private", m.module, id, message);
    }
    Ok(())
}

/// %! module_exports(+Module, -Indicators) is det.
/// @private
pub(crate) fn module_exports(m: &mut Machine, module: Atom, indicators: Cell) -> Fallible<bool> {
    let found: Vec<Cell> = exports(m, module).into_iter().map(|functor| m.store.indicator(functor)).collect();
    m.unify_list(indicators, &found)
}

/// %! operators_of(+Source, -Operators) is det.
/// Operators has an `op/3` term for each operator that a module, or `library(Name)`, exports.
/// @private
pub(crate) fn operators_of(m: &mut Machine, source: Cell, list: Cell) -> Fallible<bool> {
    let exported = match super::libraries::name_in(m, source) {
        Some(library) => Operators::of_library(&mut m.store, &library),
        None => source.as_atom().map(|module| exported_operators(m, module)).unwrap_or_default(),
    };
    let term = |(name, operator): (Atom, Operator)| {
        let specifier = m.store.atom(operator.specifier.name());
        m.store.named("op", &[Cell::small(operator.priority.into()), specifier, name.into()])
    };
    let terms: Vec<Cell> = exported.into_iter().map(term).collect();
    m.unify_list(list, &terms)
}

/// %! current_module(?Module) is nondet.
/// True when Module is `user`, `system`, or one that the program has declared or put a predicate in.
pub(crate) fn current_module(m: &mut Machine, module: Cell) -> Outcome {
    if let Some(name) = module.as_atom() {
        let database = &m.program.database;
        let is_known = database.modules.contains_key(&name)
            || database.in_module(name).iter().any(|&id| database[id].has_clauses());
        return (matches!(name, Atom::USER | Atom::SYSTEM) || is_known && !database.is_library(name)).into();
    }
    let inhabited = m
        .program
        .database
        .ids()
        .map(|id| &m.program.database[id])
        .filter(|predicate| predicate.has_clauses());
    let all = inhabited.map(|predicate| predicate.module).chain(m.program.database.modules.keys().copied());
    let mut names: Vec<Atom> =
        all.filter(|&name| !m.program.database.is_library(name)).chain([Atom::USER, Atom::SYSTEM]).collect();
    names.cold_sort_by_key(|&name| m.store.text(name));
    names.dedup();
    m.one_of(module, &names.into_iter().map(Cell::from).collect::<Vec<_>>())
}

/// %! context_module(-Module) is det.
/// Module is the one that this goal is called in, which in a transparent predicate is the caller's.
pub(crate) fn context_module(m: &mut Machine, module: Cell) -> bool {
    m.unify(module, m.module.into())
}

/// At the end of a module's file: reports the exports that have no definition.
pub(super) fn conclude(m: &mut Machine) {
    let Some(span) = Loader::current(m).declaration.take() else { return };
    let file = Loader::current(m).file();
    let Some(module) = Loader::of(m).file(file).module else { return };
    for functor in exports(m, module) {
        let (name, arity) = (m.store.text(functor.name()), functor.arity());
        let may_be_made =
            |file: &LoadedFile| file.unseen.may_define(name, arity) || file.unseen.has_called_asserts;
        if super::check::is_checking(m) && Loader::loaded_files(m).iter().any(may_be_made) {
            continue;
        }
        if let (Ok(None), Some(id)) = (m.look_up(module, functor), m.program.database.find(module, functor)) {
            let message = format!("{} is exported but not defined", name_of(m, id));
            let error = Diagnostic::error(&Loader::current(m).place.source, span, message)
                .with_kind(DiagnosticKind::UndefinedExport);
            Loader::report_as(m, error, |m| {
                let parts = [module.into(), m.store.indicator(functor)];
                m.store.named("undefined_export", &parts)
            });
        }
    }
}
