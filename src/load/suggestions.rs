//! What the caller of an unknown predicate may have meant.

use crate::builtins::declarations::Indicator;
use crate::machine::Machine;
use crate::syntax::write_atom;
use crate::term::{Atom, Cell};

/// Advice on a predicate that does not exist: its other arities, its module, or the nearest name.
pub(super) fn for_unknown(m: &Machine, indicator: Cell) -> Option<String> {
    let Indicator { module, functor } = Indicator::in_module(m, indicator, Atom::USER).ok()?;
    let (name, arity) = (m.store.text(functor.name()), functor.arity());
    let spelt = |name: &str, arity: usize| {
        let mut text = String::new();
        write_atom(&mut text, name);
        format!("{text}/{arity}")
    };
    match (name, arity) {
        (":-", 1 | 2) | ("-->", 2) => {
            return Some("clauses and directives go in a file; a query is a goal".to_owned());
        }
        ("exit" | "quit", 0) => return Some("to leave, type halt.".to_owned()),
        ("edit", 0 | 1) => return Some("change the file in your own editor, then type make.".to_owned()),
        _ => {}
    }
    let mut namesakes = m.database.namesakes(functor).iter().map(|&id| &m.database[id]);
    if let Some(other) = namesakes.find(|other| other.has_clauses() && !m.database.is_library(other.module)) {
        return Some(format!(
            "the module {} has one, which is not imported here",
            m.store.text(other.module)
        ));
    }
    let own = m.database.ids().map(|id| &m.database[id]).filter(|predicate| {
        [module, Atom::USER].contains(&predicate.module)
            && m.look_up_in_program(predicate.module, predicate.functor).is_some()
    });
    let own = own.map(|predicate| (m.store.text(predicate.functor.name()), predicate.functor.arity()));
    let own: Vec<(&str, usize)> = own.collect();
    let library = crate::catalogue::public().map(|entry| (entry.0, entry.1));
    // The program's own come first, so that they win a tie.
    let known: Vec<(&str, usize)> = own.iter().copied().chain(library).collect();

    let mut arities: Vec<usize> = known.iter().filter(|known| known.0 == name).map(|known| known.1).collect();
    arities.sort_unstable_by_key(|other| (other.abs_diff(arity), *other));
    arities.dedup();
    if !arities.is_empty() {
        let others: Vec<String> = arities.iter().take(3).map(|&arity| spelt(name, arity)).collect();
        return Some(format!("did you mean {}?", others.join(" or ")));
    }
    super::libraries::refusal_of_predicate(name).or_else(|| {
        let length = Some(name.chars().count()).filter(|length| (2..64).contains(length))?;
        let most = if length < 8 { 1 } else { 2 };
        let nearest = |names: &[(&'_ str, usize)], any_arity: bool| {
            let near = names
                .iter()
                .filter(|it| (any_arity || it.1 == arity) && it.0.len().abs_diff(name.len()) <= 4 * most);
            let (distance, it) =
                near.map(|it| (strsim::osa_distance(name, it.0), it)).min_by_key(|near| near.0)?;
            (distance <= most).then(|| spelt(it.0, it.1))
        };
        // Short names are all alike, so for those only the program's own are tried.
        let letters = |name: &str| name.replace('_', "").to_lowercase();
        let is_like = |other: &str| {
            let is_stem = |stem: &str, whole: &str| {
                stem.len() > 3 && whole.starts_with(stem) && whole.len() <= stem.len() + 3
            };
            letters(other) == letters(name) || is_stem(name, other) || is_stem(other, name)
        };
        let guess = nearest(if length > 3 { &known } else { &own }, false)
            .or_else(|| own.iter().find(|it| it.1 == arity && is_like(it.0)).map(|it| spelt(it.0, it.1)))
            .or_else(|| nearest(&own, true).filter(|_| length > 3))?;
        Some(format!("did you mean {guess}?"))
    })
}
