//! The files of the repository, for the tests that read them.

use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

/// The files with this ending in a folder and below it, in order, as paths from the root.
pub fn files(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    let (mut found, mut open) = (Vec::new(), vec![folder.as_ref().to_owned()]);
    while let Some(folder) = open.pop() {
        for entry in root().join(&folder).read_dir().unwrap() {
            let path = folder.join(entry.unwrap().file_name());
            if root().join(&path).is_dir() {
                open.push(path);
            } else if path.extension() == Some(ending.as_ref()) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "{} has no .{ending} files", folder.as_ref().display());
    found.sort();
    found
}

/// The identifiers in a piece of Rust.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|next: char| !next.is_alphanumeric() && next != '_').filter(|word| !word.is_empty())
}
