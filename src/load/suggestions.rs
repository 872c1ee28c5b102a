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
    let library =
        crate::library::predicates().filter(|entry| !entry.2.private).map(|entry| (entry.0, entry.1));
    // The program's own come first, so that they win a tie.
    let known: Vec<(&str, usize)> = own.chain(library).collect();

    let mut arities: Vec<usize> = known.iter().filter(|known| known.0 == name).map(|known| known.1).collect();
    arities.sort_unstable_by_key(|other| (other.abs_diff(arity), *other));
    arities.dedup();
    if !arities.is_empty() {
        let others: Vec<String> = arities.iter().take(3).map(|&arity| spelt(name, arity)).collect();
        return Some(format!("did you mean {}?", others.join(" or ")));
    }
    super::libraries::refusal_of_predicate(name).or_else(|| {
        let most = match name.chars().count() {
            0..=3 | 64.. => return None,
            4..=7 => 1,
            _ => 2,
        };
        let near =
            known.iter().filter(|known| known.1 == arity && known.0.len().abs_diff(name.len()) <= 4 * most);
        let (distance, nearest) =
            near.map(|known| (strsim::osa_distance(name, known.0), known.0)).min_by_key(|near| near.0)?;
        (distance <= most).then(|| format!("did you mean {}?", spelt(nearest, arity)))
    })
}
