//! Files and folders.
//!
//! Whatever looks outside the engine goes through [`Permitted`], which the host must have allowed.

use std::io;
use std::path::{Path, PathBuf};

use crate::builtins::arguments::{Argument, Out};
use crate::builtins::ordering::sort_by;
use crate::host::{FileInfo, FileKind, OpenMode, OpenRequest, without_dots};
use crate::machine::Machine;
use crate::stream::check_path_length;
use crate::syntax::copy_text;
use crate::term::{Atom, Cell, Fallible, Fault, Number};

/// A file's name, or a part of one, as text.
pub(crate) struct FileName(String);

impl Argument for FileName {
    fn read(m: &Machine, term: Cell) -> Fallible<Self> {
        let name = copy_text(&m.store, term)?;
        check_path_length(name.len()).map(|()| Self(name))
    }
}

/// A file's name, in an engine that may use files. `a/b` may be written as a term.
pub(crate) struct Permitted {
    pub path: PathBuf,
    name: Cell,
}

impl Argument for Permitted {
    fn read(m: &Machine, name: Cell) -> Fallible<Self> {
        let path = m.env.streams.environment.locate(path_text(m, name)?);
        m.env.streams.check_file_access(name).map(|()| Self { path, name })
    }
}

/// The text of a file's name, which may be segments between slashes.
pub(crate) fn path_text(m: &Machine, mut name: Cell) -> Fallible<String> {
    let (mut segments, mut bytes) = (Vec::new(), 0);
    loop {
        let split = m.store.matching(name, Atom::SLASH);
        let FileName(segment) = FileName::read(m, split.map_or(name, |[_, last]| last))?;
        bytes += segment.len();
        check_path_length(bytes + segments.len())?;
        m.store.budget.spend(16 + segment.len())?;
        segments.push(segment);
        let Some([front, _]) = split else { break };
        name = front;
    }
    segments.reverse();
    Ok(segments.join("/"))
}

impl Permitted {
    fn attempt<T>(&self, action: &str, kind: &str, result: io::Result<T>) -> Fallible<T> {
        result.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Fault::existence(kind, self.name),
            cause => Fault::permission(action, kind, self.name).with_message(cause.to_string()),
        })
    }
}

/// %! exists_file(+File) is semidet.
/// True when File is a file, and not a folder.
pub(crate) fn exists_file(m: &mut Machine, file: Permitted) -> bool {
    m.host().kind_at(&file.path) == Some(FileKind::File)
}

/// %! exists_directory(+Folder) is semidet.
/// True when Folder is a folder.
pub(crate) fn exists_directory(m: &mut Machine, folder: Permitted) -> bool {
    m.host().kind_at(&folder.path) == Some(FileKind::Directory)
}

/// %! size_file(+File, -Size) is det.
/// File is Size bytes long.
pub(crate) fn size_file(m: &mut Machine, file: Permitted, size: Cell) -> Fallible<bool> {
    let length = m.store.integer(file.attempt("size", "file", m.host().metadata(&file.path))?.size as i64);
    Ok(m.unify(size, length))
}

/// %! time_file(+File, -Stamp) is det.
/// Stamp is when File was last changed, as `get_time/1` would have given it.
pub(crate) fn time_file(m: &mut Machine, file: Permitted, stamp: Cell) -> Fallible<bool> {
    let seconds = file.attempt("time", "file", m.host().metadata(&file.path))?.modified.as_secs_f64();
    Ok(m.unify_number(stamp, &Number::Float(seconds)))
}

/// %! access_file(+File, +Mode) is semidet.
/// True when File could be opened to `read`, `write` or `append`, does `exist`, may be run (`execute`), or is a folder
/// to `search`. The Mode `none` always holds.
pub(crate) fn access_file(m: &mut Machine, Permitted { path, .. }: Permitted, mode: Atom) -> Fallible<bool> {
    let host = m.host();
    let is_writable = |info: FileInfo| !info.is_read_only;
    let found = host.metadata(&path).ok();
    Ok(match (m.store.text(mode), found) {
        ("none", _) => true,
        ("exist", _) => found.is_some(),
        ("search", _) => {
            host.kind_at(&path.join(".")).is_some() && found.is_some_and(|it| it.kind == FileKind::Directory)
        }
        ("execute", _) => found.is_some_and(|info| info.is_executable),
        // Opening a pipe could wait for ever.
        ("read", _) => found.is_some_and(|info| {
            info.kind != FileKind::File || host.open(&path, OpenRequest::new(OpenMode::Read)).is_ok()
        }),
        ("write" | "append", Some(info)) => is_writable(info),
        ("write" | "append", None) => Path::new(".")
            .join(path)
            .parent()
            .is_some_and(|folder| host.metadata(folder).is_ok_and(is_writable)),
        _ => return Err(Fault::domain("io_mode", mode.into())),
    })
}

/// %! same_file(+File, +Other) is semidet.
/// True when the two names are the same, or lead to one file.
pub(crate) fn same_file(m: &mut Machine, file: Permitted, other: Permitted) -> bool {
    file.path == other.path
        || m.host()
            .canonicalize(&file.path)
            .is_ok_and(|own| m.host().canonicalize(&other.path).ok() == Some(own))
}

/// %! tmp_file(+Base, -File) is det.
/// File is a new name, with Base in it, in the system's folder for temporary files. Nothing removes the file.
pub(crate) fn tmp_file(m: &mut Machine, base: Cell, file: Cell) -> Fallible<bool> {
    let name = format!("grevy_{}_{:016x}", path_text(m, base)?, m.host().entropy());
    let folder = Permitted::read(m, base)?.attempt("create", "file", m.host().temporary_directory())?;
    Ok(m.unify_atom(file, &folder.join(name).to_string_lossy()))
}

/// %! delete_file(+File) is det.
/// Removes File.
pub(crate) fn delete_file(m: &mut Machine, file: Permitted) -> Fallible<()> {
    file.attempt("delete", "file", m.host().remove_file(&file.path))
}

/// %! rename_file(+Old, +New) is det.
/// Gives a file another name.
pub(crate) fn rename_file(m: &mut Machine, old: Permitted, new: Permitted) -> Fallible<()> {
    old.attempt("rename", "file", m.host().rename(&old.path, &new.path))
}

/// %! make_directory(+Folder) is det.
/// Makes a new folder.
pub(crate) fn make_directory(m: &mut Machine, folder: Permitted) -> Fallible<()> {
    folder.attempt("create", "directory", m.host().create_directory(&folder.path))
}

/// %! make_directory_path(+Folder) is det.
/// Makes Folder and those above it, unless they exist.
pub(crate) fn make_directory_path(m: &mut Machine, folder: Permitted) -> Fallible<()> {
    folder.attempt("create", "directory", m.host().create_directories(&folder.path))
}

/// %! delete_directory(+Folder) is det.
/// Removes an empty folder.
pub(crate) fn delete_directory(m: &mut Machine, folder: Permitted) -> Fallible<()> {
    folder.attempt("delete", "directory", m.host().remove_directory(&folder.path))
}

/// %! directory_files(+Folder, -Names) is det.
/// Names are those of the entries in Folder, in order, with `.` and `..`.
pub(crate) fn directory_files(m: &mut Machine, folder: Permitted, names: Cell) -> Fallible<bool> {
    let entries = folder.attempt("read", "directory", m.host().read_directory(&folder.path))?;
    let mut atoms = vec![m.store.atom("."), m.store.atom("..")];
    for entry in entries {
        atoms.push(m.store.intern(&entry).into());
    }
    sort_by(&m.store, &mut atoms, |&a, &b| m.store.compare(a, b))?;
    m.unify_list(names, &atoms)
}

/// %! working_directory(-Old, +New) is det.
/// Old is the engine's working folder, which then becomes New. `working_directory(D, D)` only asks.
pub(crate) fn working_directory(m: &mut Machine, old: Cell) -> Fallible<bool> {
    let here = Permitted::read(m, Atom::DOT.into())?;
    let current = here.attempt("read", "directory", m.env.streams.environment.directory(m.host()))?;
    if !m.unify_atom(old, &current.join("").to_string_lossy()) {
        return Ok(false);
    }
    let new = Permitted::read(m, m.argument(1))?;
    if new.path != current && new.path != Path::new("") {
        // The dot makes a plain file an error.
        let whole = m.host().metadata(&new.path.join(".")).and_then(|_| m.host().canonicalize(&new.path));
        m.env.revision += 1;
        m.env.streams.set_directory(&mut m.store, new.attempt("enter", "directory", whole)?)?;
    }
    Ok(true)
}

/// %! absolute_file_name(+File, -Absolute) is det.
/// Absolute is File's name from the root, without `.` and `..`. The file need not exist.
pub(crate) fn absolute_file_name(m: &mut Machine, file: Permitted, absolute: Cell) -> Fallible<bool> {
    let whole = file.attempt("read", "file", m.env.streams.environment.absolute(m.host(), &file.path))?;
    Ok(m.unify_atom(absolute, &without_dots(&whole).to_string_lossy()))
}

/// %! file_base_name(+Path, -Name) is det.
/// Name is the last part of Path.
pub(crate) fn file_base_name(m: &mut Machine, FileName(path): FileName, name: Cell) -> bool {
    m.unify_atom(name, path.trim_end_matches('/').rsplit('/').next().unwrap_or_default())
}

/// %! file_directory_name(+Path, -Folder) is det.
/// Folder is Path without its last part.
pub(crate) fn file_directory_name(m: &mut Machine, FileName(path): FileName, folder: Cell) -> bool {
    let parent = Path::new(&path).parent().map_or(path.as_str().into(), Path::to_string_lossy);
    m.unify_atom(folder, if parent.is_empty() { "." } else { &parent })
}

/// %! directory_file_path(+Folder, +File, -Path) is det.
/// Path names File within Folder.
pub(crate) fn directory_file_path(
    m: &mut Machine,
    FileName(folder): FileName,
    FileName(file): FileName,
    path: Cell,
) -> bool {
    m.unify_atom(path, &Path::new(if folder == "." { "" } else { &folder }).join(file).to_string_lossy())
}

/// %! file_name_extension(?Base, ?Extension, ?Name) is semidet.
/// Name is Base with a dot and Extension, which is added only if Base does not end in it.
pub(crate) fn file_name_extension(
    m: &mut Machine,
    base: Out<FileName>,
    extension: Out<FileName>,
    name: Out<FileName>,
) -> Fallible<bool> {
    let wanted = extension.value.as_ref().map(|FileName(text)| text.trim_start_matches('.'));
    match (name.value, base.value, wanted) {
        (Some(FileName(name)), ..) => {
            let (front, ending) =
                name.rsplit_once('.').filter(|parts| !parts.1.contains('/')).unwrap_or((&name, ""));
            let agrees =
                wanted.map_or_else(|| m.unify_atom(extension.cell, ending), |wanted| wanted == ending);
            Ok(agrees && m.unify_atom(base.cell, front))
        }
        (None, Some(FileName(base)), Some(wanted)) => {
            let ending = if wanted.is_empty() { String::new() } else { format!(".{wanted}") };
            Ok(m.unify_atom(name.cell, &format!("{}{ending}", base.strip_suffix(&ending).unwrap_or(&base))))
        }
        _ => Err(Fault::instantiation()),
    }
}
