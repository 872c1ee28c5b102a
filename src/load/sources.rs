//! Finding the files that a program names, and starting to load them.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::consult::load;
use super::loader::{Loader, Queries, ReadPosition, modified};
use super::{clauses, libraries, modules};
use crate::builtins::arguments::{Head, Text};
use crate::builtins::io::files::path_text;
use crate::host::{FileKind, OpenMode, OpenRequest};
use crate::machine::{Machine, Outcome, SavedState, State};
use crate::stream::Content;
use crate::syntax::{Encoding, Source, SourceIdentity};
use crate::term::{Atom, Cell, ColdSort, Fallible, Fault, Store};

/// The file that a name stands for: beside the file being loaded if there is one, and with `.pl` if need be.
fn find(m: &mut Machine, name: Cell) -> Fallible<PathBuf> {
    let text = path_text(m, name).map_err(|fault| match name.is_compound() && m.store.is_ground(name) {
        true => Fault::existence("source_sink", name),
        false => fault,
    })?;
    m.env.streams.check_file_access(name)?;
    let loader = Loader::of(m);
    let loading = loader.loads.last().map(|load| load.place.file);
    let loading = loading.and_then(|file| loader.file(file).path.as_deref());
    let beside = loading.and_then(Path::parent).map(Path::to_owned);
    let folders = beside.iter().map(PathBuf::as_path).chain([Path::new("")]);
    let mut candidates = folders
        .flat_map(|folder| [".pl", ".prolog", ""].map(|ending| folder.join(format!("{text}{ending}"))))
        .map(|path| m.env.streams.environment.locate(path));
    let found = candidates.find(|path| m.host().kind_at(path) == Some(FileKind::File));
    found
        .and_then(|path| m.host().canonicalize(&path).ok())
        .ok_or_else(|| Fault::existence("source_sink", name))
}

/// `encoding` holds where the file names none.
fn read(m: &Machine, path: &Path, name: Cell, encoding: Encoding) -> Fallible<Arc<Source>> {
    let refusal = |error: std::io::Error| {
        Fault::permission("open", "source_sink", name).with_message(error.kind().to_string())
    };
    let (mut bytes, file) =
        (Vec::new(), m.host().open(path, OpenRequest::new(OpenMode::Read)).map_err(refusal)?);
    file.contents.take(m.store.memory_left() as u64 + (1 << 12)).read_to_end(&mut bytes).map_err(refusal)?;
    m.store.reserve(bytes.len())?;
    let here = m.env.streams.environment.directory(m.host());
    let shown = here.ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
    let mut source = Source::decode(shown.display().to_string(), bytes, encoding);
    source.identity = Some(SourceIdentity::Name(path.into()));
    m.store.reserve(source.size()).map(|()| Arc::new(source))
}

/// The text of the file that `consult/1` would load under this name.
#[cfg(feature = "teach")]
pub(crate) fn source_named(m: &mut Machine, name: Cell) -> Fallible<Arc<Source>> {
    let path = find(m, name)?;
    read(m, &path, name, Encoding::Utf8)
}

pub(super) fn encoding_named(m: &Machine, name: Atom) -> Fallible<Encoding> {
    Encoding::of(m.store.text(name)).ok_or_else(|| Fault::domain("encoding", name.into()))
}

fn charge_text(m: &mut Machine) {
    let load = Loader::current(m);
    let bytes = load.place.source.size();
    load.charged += bytes;
    m.store.charge(bytes);
}

/// The number of the file at this path, if it has been loaded in its own right.
fn loaded(m: &mut Machine, path: &Path) -> Option<u32> {
    Loader::of(m).find_file(|number, file| file.owner == number && file.path.as_deref() == Some(path))
}

fn is_under_way(m: &mut Machine, file: u32) -> bool {
    Loader::of(m).loads.iter().any(|load| load.file() == file)
}

/// The clauses that have been typed for `[user]` so far, which are kept while it waits for more.
#[derive(Default)]
struct TypedClauses(String);

impl State for TypedClauses {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn end_query(&mut self, _: &mut Store) {
        self.0 = String::new();
    }
}

/// What is typed for `[user]`, up to the end of the input or a clause `end_of_file`.
fn typed_text(m: &mut Machine) -> Fallible<Arc<Source>> {
    let mut text = std::mem::take(&mut m.state::<TypedClauses>().0.0);
    let options = m.env.flags.read_in(m.env.flags.source_module());
    loop {
        let input = m.env.streams.input(&mut m.store, Some(Atom::USER_INPUT.into()), Some(Content::Text));
        match input.and_then(|mut input| input.clause_text(&options)) {
            Ok(Some(clause)) if clause.trim() != "end_of_file." => m.store.append(&mut text, &clause)?,
            Err(fault) if fault.is_wait() => {
                m.state::<TypedClauses>().0.0 = text;
                return Err(fault);
            }
            end => return end.map(|_| Arc::new(Source::new("user", text))),
        }
    }
}

/// %! load_source(+Module, +File, +When, +Imports) is det.
/// %! load_source(+Module, +File, +When, +Imports, +Encoding) is det.
/// When is `always` or `once`. Imports is `all`, or `some` if the caller sees to them.
/// @private
pub(crate) fn load_source(
    m: &mut Machine,
    module: Atom,
    file: Cell,
    when: Atom,
    imports: Atom,
    encoding: Option<Atom>,
) -> Fallible<Outcome> {
    let encoding = encoding.map_or(Ok(Encoding::Utf8), |name| encoding_named(m, name))?;
    let (module, name) = m.strip_module(file, module);
    if let Some(library) = libraries::name_in(m, name) {
        m.import_field(module, &library, m.store.text(imports) == "all");
        return libraries::import(m, &library, name).map(|()| Outcome::True);
    }
    let imports_all = m.store.text(imports) == "all";
    let source = if name == Atom::USER.into() {
        typed_text(m)?
    } else {
        let path = find(m, name)?;

        if let Some(file) = loaded(m, &path)
            && (m.store.text(when) == "once" || is_under_way(m, file))
        {
            if imports_all {
                modules::import_file(m, file, module);
            }
            return Ok(Outcome::True);
        }
        read(m, &path, name, encoding)?
    };
    Loader::open(m, source, module, Queries::Directives);
    Loader::current(m).imports_all = imports_all;
    charge_text(m);
    Ok(load(m))
}

/// %! load_text(+Module, +Name, +Text) is det.
/// Loads Text as the file Name. Loading another text under that name replaces it.
/// @private
pub(crate) fn load_text(m: &mut Machine, module: Atom, name: Cell, Text(text): Text) -> Fallible<Outcome> {
    let name = path_text(m, name)?;
    let path = PathBuf::from(&name);
    if loaded(m, &path).is_some_and(|file| is_under_way(m, file)) {
        return Ok(Outcome::True);
    }
    let mut source = Source::new(name, text);
    source.identity = Some(SourceIdentity::Name(path));
    Loader::open(m, Arc::new(source), module, Queries::Directives);
    charge_text(m);
    Ok(load(m))
}

/// %! has_changed(+File) is semidet.
/// True when File has been loaded, and it or a file that it includes has changed since.
/// @private
pub(crate) fn has_changed(m: &mut Machine, name: Cell) -> bool {
    let Some(owner) = find(m, name).ok().and_then(|path| loaded(m, &path)) else { return false };
    let mut parts = Loader::loaded_files(m).iter().filter(|file| file.owner == owner);
    parts.any(|file| file.path.as_deref().and_then(|path| modified(m, path)) != file.modified)
}

/// %! '.'(:File, :Files) is det.
/// A list as a goal loads its files, as `consult/1` does.
pub(crate) fn consult_list(m: &mut Machine) -> Outcome {
    let files = [m.module.into(), m.running_goal()];
    let files = m.store.compound(Atom::COLON, &files);
    Outcome::CallFree(m.library_goal("consult", &[files]))
}

/// %! module_of_source(+File, -Module) is semidet.
/// Module is the one that the loaded File declares, or `system` for a library.
/// @private
pub(crate) fn module_of_source(m: &mut Machine, file: Cell, module: Cell) -> Fallible<bool> {
    let (_, name) = m.strip_module(file, m.module);
    if libraries::name_in(m, name).is_some() {
        return Ok(m.unify(module, Atom::SYSTEM.into()));
    }
    let path = find(m, name)?;
    let declared = loaded(m, &path).and_then(|file| Loader::of(m).file(file).module);
    Ok(declared.is_some_and(|declared| m.unify(module, declared.into())))
}

/// %! include(+File) is det.
/// As a directive, reads the text of File as though it stood here.
pub(crate) fn include(m: &mut Machine, name: Cell) -> Fallible<()> {
    let refusal = |why| Fault::permission("include", "source_sink", name).with_message(why);
    if !Loader::is_in_directive(m) {
        return Err(refusal("include/1 is a directive; use consult/1"));
    }
    let path = Some(find(m, name)?);
    let load = Loader::current(m);
    let (owner, module) = (load.file(), load.module);
    let open: Vec<u32> = load.including.iter().chain([&load.place]).map(|place| place.file).collect();
    let known = Loader::of(m).find_file(|_, file| file.owner == owner && file.path == path);
    if known.is_some_and(|file| open.contains(&file)) {
        return Err(refusal("it would include itself"));
    }
    let place = &Loader::current(m).place;
    let encoding = place.source.encoding_to_inherit(place.offset);
    let source = read(m, path.as_deref().unwrap_or(Path::new("")), name, encoding)?;
    let file = Loader::record(m, known, Some(owner), &source, path, module);
    let load = Loader::current(m);
    load.including.push(std::mem::replace(&mut load.place, ReadPosition::new(source, file)));
    charge_text(m);
    Ok(())
}

/// %! exists_source(+File) is semidet.
/// True when File, or `library(Name)`, could be loaded.
pub(crate) fn exists_source(m: &mut Machine, name: Cell) -> bool {
    match libraries::name_in(m, name) {
        Some(library) => libraries::exists(m.catalogue(), &library),
        None => find(m, name).is_ok(),
    }
}

/// %! source_file(?File) is nondet.
/// True when File is the full name of a file that has been loaded.
pub(crate) fn source_file(m: &mut Machine, file: Cell) -> Outcome {
    let (loader, store) = m.state::<Loader>();
    let own = (1..).zip(&loader.files).filter(|(number, file)| file.owner == *number);
    let names: Vec<Cell> =
        own.filter_map(|(_, file)| Some(store.atom(&file.path.as_ref()?.to_string_lossy()))).collect();
    m.one_of(file, &names)
}

/// %! source_file(+Head, ?File) is semidet.
/// File is the full name of the file that gave the first clause of the predicate that Head calls.
pub(crate) fn file_of_predicate(m: &mut Machine, head: Head, file: Cell) -> bool {
    let first = m
        .look_up_in_program(head.module, head.functor)
        .and_then(|id| m.program.database[id].clauses.iter().next());
    let path = first.and_then(|(_, clause)| Loader::file_of(m, clause.origin)?.path.clone());
    path.is_some_and(|path| m.unify_atom(file, &path.to_string_lossy()))
}

/// %! unload_file(+File) is det.
/// Removes the clauses that File gave.
pub(crate) fn unload_file(m: &mut Machine, name: Cell) -> Fallible<()> {
    let path = find(m, name)?;
    if let Some(file) = loaded(m, &path) {
        clauses::unload(m, file);
        Loader::of(m).file(file).path = None;
    }
    Ok(())
}

/// %! changed_sources(-Files) is det.
/// Each is `Module:File`, for a file that has changed since it was loaded, or that includes one that has.
/// @private
pub(crate) fn changed_sources(m: &mut Machine, changed: Cell) -> Fallible<bool> {
    let stale = Loader::loaded_files(m).iter().filter(|file| {
        let now = file.path.as_deref().and_then(|path| modified(m, path));
        now.zip(file.modified).is_some_and(|(now, then)| now != then)
    });
    let mut owners: Vec<u32> = stale.map(|file| file.owner).collect();
    owners.cold_sort();
    owners.dedup();
    let ((loader, store), mut files) = (m.state::<Loader>(), Vec::new());
    for owner in owners {
        let file = loader.file(owner);
        let name = file.path.as_ref().map(|path| store.atom(&path.to_string_lossy()));
        files.extend(name.map(|name| store.compound(Atom::COLON, &[file.loaded_into.into(), name])));
    }
    m.unify_list(changed, &files)
}
