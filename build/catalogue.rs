//! Finds every declared predicate and writes the sorted table that `src/catalogue.rs` includes.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::header::Declaration;

struct Found {
    declaration: Declaration,
    /// The file's name without its ending.
    topic: String,
    /// The Rust expression of its `Body`.
    body: String,
}

fn files(folder: &Path, ending: &str, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            files(&path, ending, found)?;
        } else if path.extension().is_some_and(|own| own == ending) {
            found.push(path);
        }
    }
    found.sort();
    Ok(())
}

fn topic(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A builtin is a function whose doc comment starts with a header. Those in `src/extensions` are written as a
/// host would write them.
fn scan_rust(path: &Path, text: &str, found: &mut Vec<Found>) -> Result<(), String> {
    let folders = path.with_extension("");
    let modules: Vec<_> =
        folders.iter().skip(1).map(|part| part.to_string_lossy()).filter(|part| part != "mod").collect();
    let mut open: Option<Declaration> = None;
    for line in text.lines() {
        if let Some(comment) = line.strip_prefix("///") {
            if open.is_some() || comment.starts_with(" %!") {
                open.get_or_insert_default().add_line(comment)?;
            }
        } else if let Some(declaration) = open.take_if(|_| !line.starts_with("#[")) {
            let signature = line.strip_prefix("pub(crate) fn ").and_then(|rest| rest.split_once('('));
            let (function, _) = signature.ok_or_else(|| format!("`{line}` should be a `pub(crate) fn`"))?;
            let function = format!("crate::{}::{function}", modules.join("::"));
            let body = if path.starts_with("src/extensions") {
                format!("Body::Native(|m| crate::api::call_host(m, &{function}))")
            } else {
                format!("Body::Native(|m| crate::builtins::invoke({function}, m))")
            };
            found.push(Found { declaration, topic: topic(path), body });
        }
    }
    Ok(())
}

/// A prelude predicate's text runs from its header to the next comment that has one.
fn scan_prolog(path: &Path, text: &str, found: &mut Vec<Found>) -> Result<(), String> {
    let counted = !path.starts_with("prelude/builtins");
    let mut lines = text.lines().skip_while(|line| !line.starts_with("%!")).peekable();
    while lines.peek().is_some() {
        let mut declaration = Declaration::default();
        while let Some(line) = lines.next_if(|line| line.starts_with('%')) {
            declaration.add_line(if line.starts_with("%!") { line } else { &line[1..] })?;
        }
        let clauses: Vec<&str> =
            std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("%!"))).collect();
        let body = format!("Body::Prolog {{ clauses: {:?}, counted: {counted} }}", clauses.join("\n").trim());
        found.push(Found { declaration, topic: topic(path), body });
    }
    Ok(())
}

pub fn generate() -> Result<String, Box<dyn Error>> {
    type Scan = fn(&Path, &str, &mut Vec<Found>) -> Result<(), String>;
    let mut found = Vec::new();
    for (folder, ending, scan) in [("src", "rs", scan_rust as Scan), ("prelude", "pl", scan_prolog)] {
        let mut paths = Vec::new();
        files(Path::new(folder), ending, &mut paths)?;
        for path in paths {
            let text = std::fs::read_to_string(&path)?;
            scan(&path, &text, &mut found).map_err(|cause| format!("{}: {cause}", path.display()))?;
        }
    }
    let mut index: Vec<(&str, usize, usize)> = Vec::new();
    let mut out = format!("static ARTICLES: [Article; {}] = [\n", found.len());
    for (number, Found { declaration, topic, body }) in found.iter().enumerate() {
        let Declaration { predicates, documentation, iso, private } = declaration;
        let fields =
            format!("topic: {topic:?}, documentation: {documentation:?}, iso: {iso}, private: {private}");
        writeln!(out, "    Article {{ {fields}, body: {body} }},")?;
        index.extend(predicates.iter().map(|(name, arity)| (name.as_str(), *arity, number)));
    }
    index.sort_unstable();
    index.dedup();
    for namesakes in index.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let shared = |entry: &&(&str, usize, usize)| {
            !found[entry.2].declaration.private || found[entry.2].body.starts_with("Body::Native")
        };
        if namesakes.iter().filter(shared).count() > 1 {
            return Err(format!("{}/{} is declared twice", namesakes[0].0, namesakes[0].1).into());
        }
    }
    writeln!(out, "];\nstatic INDEX: [(&str, usize, usize); {}] = {index:?};", index.len())?;
    Ok(out)
}
