//! Keeps docs/predicates.md in step with the catalogue, and the catalogue with the prelude.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::machine::Machine;
use crate::machine::catalogue::{Article, Body, Catalogue, Package, prelude_module};
use crate::term::{Atom, Functor, Term, View};

fn public() -> impl Iterator<Item = (&'static str, usize, &'static Article)> {
    Catalogue(crate::PACKAGES).public()
}

/// The line that says which feature brings a topic, unless it is the library's.
fn feature_note(topic: &str) -> String {
    let has_topic = |package: &&&Package| package.articles.iter().any(|article| article.topic == topic);
    match crate::PACKAGES.iter().filter(has_topic).map(|package| package.feature).collect::<Vec<_>>()[..] {
        [None] => String::new(),
        [Some(feature)] => format!("\nThese come with the [feature](embedding.md#features) `{feature}`.\n"),
        _ => panic!("files of two packages are called {topic}"),
    }
}

fn page() -> String {
    let mut topics: BTreeMap<&str, Vec<(&Article, Vec<String>)>> = BTreeMap::new();
    for (name, arity, article) in public() {
        let articles = topics.entry(article.topic).or_default();
        let indicator = format!("`{name}/{arity}`");
        match articles.iter_mut().find(|(known, _)| std::ptr::eq(*known, article)) {
            Some((_, indicators)) => indicators.push(indicator),
            None => articles.push((article, vec![indicator])),
        }
    }
    let links: Vec<String> = topics.keys().map(|topic| format!("[{topic}](#{topic})")).collect();
    let mut page = format!(
        "# Predicates\n\nGenerated from the source. Every predicate loads on first use. A program may define any of \
         them itself, except those marked ISO.\n\n{}\n",
        links.join(" · ")
    );
    for (topic, articles) in topics {
        write!(page, "\n## {topic}\n{}", feature_note(topic)).unwrap();
        for (article, indicators) in articles {
            let (headers, text) = article.parts();
            let (headers, text, iso) =
                (headers.join("\n"), text.join("\n"), if article.iso { " (ISO)" } else { "" });
            write!(page, "\n### {}{iso}\n\n```text\n{headers}\n```\n\n{text}\n", indicators.join(", "))
                .unwrap();
        }
    }
    page
}

#[test]
fn the_reference_page_is_a_snapshot_of_the_catalogue() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/predicates.md");
    let (page, recorded) = (page(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
    let is_update = std::env::var_os("UPDATE").is_some();
    if is_update {
        std::fs::write(path, &page).unwrap();
    }
    let headings = recorded.lines().filter(|line| line.starts_with("### "));
    let promised = headings.flat_map(|heading| heading.split('`').skip(1).step_by(2));
    let current: BTreeSet<String> = public().map(|(name, arity, _)| format!("{name}/{arity}")).collect();
    let gone: Vec<&str> = promised.filter(|&indicator| !current.contains(indicator)).collect();
    assert!(gone.is_empty(), "promises are broken: {gone:?} are gone");
    assert!(is_update || recorded == page, "run `UPDATE=1 cargo test snapshot`");
}

/// The cost of any other predicate follows from the rule in docs/inferences.md.
#[test]
fn every_predicate_that_counts_its_calls_has_a_goal_in_the_snapshot_of_costs() {
    let mut called = BTreeSet::new();
    for line in include_str!("../../tests/surface/costs.txt").lines() {
        let mut goal: Term = line.parse().unwrap();
        // The last goal of a line is its subject, and any before it make its input.
        while let View::Compound(",", parts) = goal.view()
            && parts.len() == 2
        {
            goal = parts.get(1).unwrap().into();
        }
        if let View::Compound(name, arguments) = goal.view() {
            called.insert((name.to_owned(), arguments.len()));
        }
    }
    let counted = public().filter(|(.., article)| matches!(article.body, Body::Prolog { counted: true, .. }));
    let missing: Vec<_> = counted
        .map(|(name, arity, _)| (name.to_owned(), arity))
        .filter(|predicate| !called.contains(predicate))
        .collect();
    assert!(
        missing.is_empty(),
        "add a goal for each of {missing:?} to tests/surface/costs.txt, then run `UPDATE=1 cargo test snapshot`"
    );
}

#[test]
fn every_header_defines_its_predicate_and_no_other() {
    let mut m = Machine::new(super::of(crate::PACKAGES), std::sync::Arc::new(crate::MemoryHost::new()));
    let mut declared = Vec::new();
    for (name, arity, article) in m.catalogue().predicates() {
        let is_prolog = matches!(article.body, Body::Prolog { .. });
        let module = if is_prolog { prelude_module(&mut m, article.topic) } else { Atom::LIBRARY };
        let atom = if m.catalogue().is_hidden_name(name) {
            m.store.atoms.hidden(name)
        } else {
            m.store.intern(name)
        };
        let functor = Functor::new(atom, arity);
        declared.push(
            m.look_up(module, functor).unwrap().unwrap_or_else(|| panic!("{name}/{arity} has no clauses")),
        );
    }
    let strays =
        m.program.database.ids().filter(|id| m.program.database[*id].has_clauses() && !declared.contains(id));
    let names: Vec<&str> = strays.map(|id| m.store.text(m.program.database[id].functor.name())).collect();
    assert!(names.is_empty(), "{names:?} have no header");
}
