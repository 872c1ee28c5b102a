//! The public Rust items, read from the source by its rustfmt layout.
//!
//! The compiler's own list needs a nightly toolchain. In the folders read here, a plain `pub` at the left margin
//! means that an item is exported.

use std::collections::BTreeSet;
use std::path::PathBuf;

use grevy::puzzles::pencil::Technique;

use crate::sources::{files, read, words};

/// An item without its comments, and without the attributes that promise nothing.
struct Item {
    attributes: String,
    /// Up to its body, on one line.
    head: String,
    body: Vec<String>,
}

/// The items whose first lines have no indentation.
fn items(lines: &[String]) -> Vec<Item> {
    let mut lines = lines.iter().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"));
    let (mut found, mut attributes) = (Vec::new(), String::new());
    while let Some(first) = lines.next() {
        if first.starts_with('#') {
            let is_promise =
                ["#[derive", "#[non_exhaustive", "#[cfg(", "#[default", "#[doc(hidden", "#[macro_export"];
            if is_promise.iter().any(|start| first.starts_with(start)) {
                attributes += &format!("{first} ");
            }
            let mut last = first;
            while !last.ends_with(']') {
                last = lines.next().unwrap();
            }
            continue;
        }
        let (mut head, mut last) = (first.clone(), first);
        let is_end =
            |line: &str| line.ends_with(';') || !line.starts_with(' ') && line.ends_with(['{', '}', ',']);
        while !is_end(last) || last.ends_with('{') && first.contains("use ") && !first.contains("impl") {
            last = lines.next().unwrap();
            head += &format!(" {}", last.trim());
        }
        let body = lines.by_ref().take_while(|line| !line.starts_with('}'));
        let body = body.take(if head.ends_with('{') { usize::MAX } else { 0 });
        let body = body.map(|line| line.strip_prefix("    ").unwrap_or(line).to_owned()).collect();
        let head = head
            .trim_end_matches("{}")
            .trim_end_matches(['{', ' ', ',', ';'])
            .replace("( ", "(")
            .replace(", )", ")");
        found.push(Item { attributes: std::mem::take(&mut attributes), head, body });
    }
    found
}

/// The name of the type or trait that an item defines.
fn defined(head: &str) -> Option<&str> {
    let mut words = words(head).skip_while(|word| ["pub", "crate", "super"].contains(word));
    words.next().filter(|word| ["struct", "enum", "trait", "type"].contains(word)).and(words.next())
}

/// A member as its users see it: without a constant's value, private fields or `mut` on a parameter.
fn signature(item: &Item) -> String {
    let head = if item.head.contains("const ") { item.head.split(" = ").next().unwrap() } else { &item.head };
    let is_opaque = head.starts_with("pub struct") && head.ends_with(')') && !head.contains("(pub ");
    let head = if is_opaque { head.split('(').next().unwrap() } else { head };
    format!("{}{}", item.attributes, head.replace("(mut ", "(").replace(", mut ", ", "))
}

pub fn public_items() -> BTreeSet<String> {
    let folders = [
        "src/host",
        "src/term",
        "src/syntax",
        "src/puzzles",
        "src/library",
        "src/api",
        "src/teach",
        "src/session",
    ];
    let paths = folders.into_iter().flat_map(|folder| files(folder, "rs")).chain(["src/lib.rs".into()]);
    let parsed = |path: &PathBuf| items(&read(path).lines().map(str::to_owned).collect::<Vec<_>>());
    let all: Vec<(PathBuf, Item)> =
        paths.flat_map(|path| parsed(&path).into_iter().map(move |item| (path.clone(), item))).collect();
    let definitions: Vec<_> =
        all.iter().filter_map(|(path, item)| Some((defined(&item.head)?, path, item))).collect();
    // Whether a name is public, if it is the crate's. Of namesakes, the one in the nearest file is meant.
    let is_public = |name: &str, from: &PathBuf| {
        let namesakes = definitions.iter().filter(|(defined, ..)| *defined == name);
        let nearness = |path: &PathBuf| path.iter().zip(from).take_while(|(a, b)| a == b).count();
        let ranked = namesakes.map(|(_, path, item)| (nearness(path), item.head.starts_with("pub ")));
        ranked.max().map(|(_, is_public)| is_public)
    };

    let mut lines = BTreeSet::new();
    for (path, item) in &all {
        let parts = path
            .iter()
            .filter_map(|part| part.to_str())
            .map(|part| part.replace("recording.rs", "recording"));
        let exported = ["puzzles", "abc", "logic", "pencil", "sudoku", "zebra", "serde", "teach", "session"];
        let module: String =
            parts.filter(|part| exported.contains(&part.as_str())).map(|part| format!("::{part}")).collect();
        let mut add = |line: String| lines.insert(format!("grevy{module}: {line}"));
        let head = &item.head;
        if let Some((start, names)) = head.strip_prefix("pub use ").and_then(|path| path.rsplit_once("::")) {
            // Only the last step of a re-export is seen from outside.
            if start == "api" || path.ends_with("lib.rs") || !module.is_empty() {
                words(names).for_each(|name| _ = add(format!("{}pub use {name}", item.attributes)));
            }
        } else if head.starts_with("pub ") && !path.ends_with("api/mod.rs") {
            add(signature(item));
            let (name, is_struct) = (defined(head), head.starts_with("pub struct"));
            for member in items(&item.body.clone().into_iter().filter(|_| name.is_some()).collect::<Vec<_>>())
            {
                let fields =
                    items(&member.body.into_iter().filter(|_| head.contains("enum")).collect::<Vec<_>>());
                let fields: String = fields.iter().map(|field| format!(" {};", field.head)).collect();
                if !is_struct || member.head.starts_with("pub ") {
                    add(format!("{}: {}{}{fields}", name.unwrap(), member.attributes, member.head));
                }
            }
        } else if head.starts_with("impl") {
            let known: Vec<bool> = words(head).filter_map(|name| is_public(name, path)).collect();
            if known.is_empty() || known.contains(&false) {
                continue;
            }
            let is_of_trait = head.contains(" for ");
            for member in items(&item.body) {
                if member.head.starts_with(if is_of_trait { "type " } else { "pub " }) {
                    add(format!("{head}: {}", signature(&member)));
                }
            }
            if is_of_trait {
                add(signature(item));
            }
        } else if item.attributes.contains("macro_export") {
            add(signature(item));
        } else if path.starts_with("src/api") && module.is_empty() && head.contains("!(") {
            // These macros implement the conversions for the types that they are given.
            add(head.clone());
        }
    }
    let kinds = grevy::puzzles::zebra::ClueKind::ALL.iter();
    lines.extend(kinds.map(|kind| format!("grevy::puzzles::zebra: ClueKind: {kind:?}, written {kind}")));
    let techniques = Technique::SUDOKU.iter().chain(Technique::ABC);
    lines.extend(
        techniques.map(|name| format!("grevy::puzzles::pencil: Technique: {name:?}, written {name}")),
    );
    lines
}
