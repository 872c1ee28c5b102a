//! Finds every declared predicate, and writes the table of each package: see `src/machine/catalogue.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::header::Declaration;

/// The package of all that is in no other. The rest are named after their features.
const LIBRARY: &str = "library";

/// The folders of each feature's package.
const FEATURES: [(&str, &[&str]); 2] =
    [("puzzles", &["src/extensions", "prelude/puzzles"]), ("teach", &["src/teach", "src/session"])];

struct Found {
    declaration: Declaration,
    package: &'static str,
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

impl Found {
    fn new(path: &Path, declaration: Declaration, body: String) -> Self {
        let feature = FEATURES.iter().find(|(_, folders)| folders.iter().any(|it| path.starts_with(it)));
        let named = path.parent().filter(|_| path.ends_with("mod.rs")).unwrap_or(path);
        let topic = named.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { declaration, package: feature.map_or(LIBRARY, |feature| feature.0), topic, body }
    }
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
            let call = if path.starts_with("src/extensions") {
                format!("crate::api::call_host(m, &{function})")
            } else {
                format!("crate::builtins::invoke({function}, m)")
            };
            // A closure would have its body optimised a second time, in the shim that makes it a function pointer.
            let body =
                format!("Body::Native({{ fn run(m: &mut Machine) -> Fallible<Outcome> {{ {call} }} run }})");
            found.push(Found::new(path, declaration, body));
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
        found.push(Found::new(path, declaration, body));
    }
    Ok(())
}

fn scan() -> Result<Vec<Found>, Box<dyn Error>> {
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
    Ok(found)
}

/// Each predicate's name and arity, sorted, with the position of its declaration.
fn index<'a>(found: impl IntoIterator<Item = &'a Found>) -> Vec<(&'a str, usize, usize)> {
    let mut index = Vec::new();
    for (position, Found { declaration, .. }) in found.into_iter().enumerate() {
        index.extend(declaration.predicates.iter().map(|(name, arity)| (name.as_str(), *arity, position)));
    }
    index.sort_unstable();
    index.dedup();
    index
}

/// Only the private helpers of prelude files may share a name and an arity, in one package or in two.
fn check_declared_once(found: &[Found]) -> Result<(), String> {
    for namesakes in index(found).chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let shared = |entry: &&(&str, usize, usize)| {
            !found[entry.2].declaration.private || found[entry.2].body.starts_with("Body::Native")
        };
        if namesakes.iter().filter(shared).count() > 1 {
            return Err(format!("{}/{} is declared twice", namesakes[0].0, namesakes[0].1));
        }
    }
    Ok(())
}

/// The Rust source of a package's `static PACKAGE`.
fn table(found: &[Found], package: &str) -> Result<String, std::fmt::Error> {
    let own = || found.iter().filter(|found| found.package == package);
    let mut out = String::from(
        "pub(crate) static PACKAGE: crate::machine::catalogue::Package = {
use crate::machine::catalogue::{Article, Body, Package};
use crate::machine::{Machine, Outcome};
use crate::term::Fallible;
Package { articles: &[\n",
    );
    for Found { declaration, topic, body, .. } in own() {
        let Declaration { documentation, iso, private, .. } = declaration;
        let fields =
            format!("topic: {topic:?}, documentation: {documentation:?}, iso: {iso}, private: {private}");
        writeln!(out, "    Article {{ {fields}, body: {body} }},")?;
    }
    let feature = (package != LIBRARY).then_some(package);
    writeln!(out, "], index: &{:?}, #[cfg(test)] feature: {feature:?} }}\n}};", index(own()))?;
    Ok(out)
}

/// The public predicates of the features that are off, each as its name, its arity and the feature.
fn left_out(found: &[Found]) -> String {
    let is_off = |package: &str| {
        package != LIBRARY && std::env::var_os(format!("CARGO_FEATURE_{}", package.to_uppercase())).is_none()
    };
    let mut rows = Vec::new();
    for Found { declaration, package, .. } in found.iter().filter(|it| is_off(it.package)) {
        let public = declaration.predicates.iter().filter(|_| !declaration.private);
        rows.extend(public.map(|(name, arity)| (name, arity, package)));
    }
    format!("&{rows:?}")
}

pub fn generate(out: &Path) -> Result<(), Box<dyn Error>> {
    let found = scan()?;
    check_declared_once(&found)?;
    for package in FEATURES.map(|feature| feature.0).into_iter().chain([LIBRARY]) {
        std::fs::write(out.join(format!("package_{package}.rs")), table(&found, package)?)?;
    }
    Ok(std::fs::write(out.join("left_out.rs"), left_out(&found))?)
}
