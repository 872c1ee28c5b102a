//! Directives that steer the current load, and questions about it.

use std::path::Path;

use super::loader::Loader;
use super::sources::encoding_named;
use crate::builtins::arguments::{Callable, Natural};
use crate::builtins::flags::value_of;
use crate::database::Definition;
use crate::machine::{Machine, Outcome, Unknown};
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, Functor, Shape};

/// %! initialization(:Goal) is det.
/// %! initialization(:Goal, +When) is det.
/// Runs Goal once the file that is being loaded has been read to its end. When may also be `now`, or `main`,
/// which makes the file a script: the command runs Goal after loading everything, and then halts.
pub(crate) fn initialization(
    m: &mut Machine,
    Callable(goal): Callable,
    when: Option<Atom>,
) -> Fallible<Outcome> {
    let is_main = match when.map(|when| m.store.text(when)) {
        Some("main") => true,
        None | Some("after_load" | "program") if Loader::is_in_directive(m) => false,
        None | Some("after_load" | "program" | "now") => return Ok(Outcome::Call(goal)),
        _ => return Err(Fault::domain("initialization_type", m.argument(1))),
    };
    let goal =
        if m.module == Atom::USER { goal } else { m.store.compound(Atom::COLON, &[m.module.into(), goal]) };
    let goal = m.store.flatten(goal, Attributes::Drop)?;
    if is_main {
        Loader::of(m).main = Some(goal);
        return Ok(Outcome::True);
    }
    m.store.claim(goal.bytes())?;
    let load = Loader::current(m);
    load.charged += goal.bytes();
    load.after_load.push_back((goal, load.clause.clone()));
    Ok(Outcome::True)
}

/// %! main_goal(-Goal) is semidet.
/// Takes the goal of `initialization(Goal, main)`.
/// @private
pub(crate) fn main_goal(m: &mut Machine, goal: Cell) -> bool {
    let Some(main) = Loader::of(m).main.take() else { return false };
    let main = m.store.restore(&main);
    m.unify(goal, main)
}

/// %! main is det.
/// Calls the program's `main/1` with the list of the command's arguments.
pub(crate) fn main(m: &mut Machine) -> Fallible<Outcome> {
    // Whoever calls this without a `main/1` has most likely meant a `main/0` of their own.
    if !has_main(m, m.module) && m.unknown_in(m.module) == Unknown::Error {
        let functor = Functor::new(m.store.intern("main"), 0);
        let parts = [m.store.atom("procedure"), m.predicate_indicator(m.module, functor)];
        let formal = m.store.named("existence_error", &parts);
        return Err(Fault::throw(m.store.compound(Atom::ERROR, &[formal, parts[1]])));
    }
    let arguments = value_of(m, "argv").unwrap_or(Cell::NIL);
    Ok(Outcome::Call(m.store.named("main", &[arguments])))
}

/// Whether the library's `main/0` has a `main/1` to call.
pub(super) fn has_main(m: &Machine, module: Atom) -> bool {
    m.store
        .atoms
        .find("main")
        .is_some_and(|name| m.look_up_in_program(module, Functor::new(name, 1)).is_some())
}

/// %! encoding(+Name) is det.
/// As a directive, names the encoding of the rest of the file: `utf8`, `iso_latin_1`, `ascii`, or a code page such
/// as `cp1252`. A byte-order mark overrules it.
pub(crate) fn encoding(m: &mut Machine, name: Atom) -> Fallible<()> {
    let encoding = encoding_named(m, name)?;
    // The decoder has looked ahead for the directive, so all that is left is to refuse one that it could not use.
    if !Loader::is_in_directive(m) || Loader::current(m).clause.0.agrees_with(encoding) {
        return Ok(());
    }
    Err(Fault::permission("set", "encoding", name.into()).with_message(match encoding.is_utf16() {
        true => "a file in UTF-16 starts with a byte-order mark",
        false => "it must be a directive of its own, as in `:- encoding(iso_latin_1).`",
    }))
}

/// %! style_check(+Change) is det.
/// `-singleton` and `-discontiguous` turn those warnings off for the rest of the file, and `+` turns them on.
pub(crate) fn style_check(m: &mut Machine, changes: Cell) -> Fallible<()> {
    for change in m.store.items(changes).unwrap_or_else(|_| vec![changes]) {
        let (is_on, name) = match m.store.shape(change) {
            Shape::Compound(sign @ (Atom::PLUS | Atom::MINUS), &[name]) => {
                (sign == Atom::PLUS, m.store.deref(name))
            }
            _ => return Err(Fault::expected("style_check", change)),
        };
        let (loader, store) = m.state::<Loader>();
        match (loader.loads.last_mut(), name.as_atom().map(|name| store.text(name))) {
            (Some(load), Some("singleton")) => load.style.allows_singletons = !is_on,
            (Some(load), Some("discontiguous")) => load.style.allows_discontiguous = !is_on,
            _ => {}
        }
    }
    Ok(())
}

/// %! prolog_load_context(?Key, ?Value) is nondet.
/// Tells of the load that is under way. The keys are `module`, `source` (the file being loaded), `file` (the one being
/// read, which may be included), `directory` and `dialect`. With no load, only `module`, which is `user`, and `dialect`
/// have values.
pub(crate) fn prolog_load_context(m: &mut Machine, key: Cell, value: Cell) -> Outcome {
    let (loader, store) = m.state::<Loader>();
    let load = loader.loads.last();
    let module = load.map_or(Atom::USER, |load| load.module);
    let mut facts = vec![("module", module.into()), ("dialect", store.atom("swi"))];
    if let Some(load) = load {
        let path = |file: u32| loader.files[file as usize - 1].path.as_deref();
        let paths = [
            ("source", path(load.file())),
            ("file", path(load.place.file)),
            ("directory", path(load.place.file).and_then(Path::parent)),
        ];
        facts.extend(
            paths.into_iter().filter_map(|(key, path)| Some((key, store.atom(&path?.to_string_lossy())))),
        );
    }
    let rows = facts.into_iter().map(|(key, value)| [store.atom(key), value]).collect();
    m.one_row_of([key, value], rows)
}

/// %! is_loading is semidet.
/// True while a load is under way.
/// @private
pub(crate) fn is_loading(m: &mut Machine) -> bool {
    !Loader::of(m).loads.is_empty()
}

/// %! current_load(-Load) is det.
/// Load stands for the load whose directive is running, or is `none`.
/// @private
pub(crate) fn current_load(m: &mut Machine, load: Cell) -> bool {
    let stamp = if Loader::is_in_directive(m) {
        let file = Loader::current(m).file();
        let parts = [file as usize, Loader::of(m).file(file).loads].map(Cell::count);
        m.store.compound(Atom::MINUS, &parts)
    } else {
        m.store.atom("none")
    };
    m.unify(load, stamp)
}

/// %! is_latest_load(+Load) is semidet.
/// True of what `current_load/1` gave, until that file is loaded again.
/// @private
pub(crate) fn is_latest_load(m: &mut Machine, load: Cell) -> bool {
    let Some(parts) = m.store.matching::<2>(load, Atom::MINUS) else { return true };
    let mut files = (1..).zip(Loader::loaded_files(m));
    files.any(|(number, file)| parts == [number, file.loads].map(Cell::count))
}

/// %! program_defines(+Module, +Name, +Arity) is semidet.
/// True when Module itself has such a predicate, as a hook must be before it is called.
/// @private
pub(crate) fn program_defines(m: &mut Machine, module: Atom, name: Atom, Natural(arity): Natural) -> bool {
    let id = m.program.database.find(module, Functor::new(name, arity.min(Functor::MAX_ARITY)));
    id.is_some_and(|id| m.program.database[id].definition() != Definition::Undefined)
}

/// %! compile_aux_clauses(+Clauses) is det.
/// Adds a list of clauses to the file that is being loaded, as they are. It is for a directive or an expansion hook,
/// and does not count as a gap in the predicate that is being read.
pub(crate) fn compile_aux_clauses(m: &mut Machine, clauses: Cell) -> Fallible<()> {
    if Loader::depth(m) == 0 {
        return Err(Fault::permission("compile", "clauses", clauses).with_message("no file is being loaded"));
    }
    let previous = Loader::current(m).previous;
    let added = m.store.items(clauses).unwrap_or_else(|_| vec![clauses]).into_iter().try_for_each(|clause| {
        m.store.budget.spend(256)?;
        super::clauses::add(m, clause, None)
    });
    Loader::current(m).previous = previous;
    added
}

/// %! expand_every_clause is det.
/// @private
pub(crate) fn expand_every_clause(m: &mut Machine) {
    Loader::of(m).always_expands = true;
}

/// %! source_location(-File, -Line) is semidet.
/// Where the clause or directive that is being loaded starts.
pub(crate) fn source_location(m: &mut Machine, file: Cell, line: Cell) -> bool {
    let (loader, store) = m.state::<Loader>();
    let Some(load) = loader.loads.last() else { return false };
    let record = &loader.files[load.place.file as usize - 1];
    let name = store.atom(&record.path.as_deref().map_or(record.name.as_str().into(), Path::to_string_lossy));
    store.unify(file, name) && store.unify(line, Cell::count(load.line()))
}
