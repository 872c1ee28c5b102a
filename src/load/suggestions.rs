//! What the caller of an unknown predicate may have meant.

use super::libraries::refusal_of_predicate;
use crate::builtins::declarations::Indicator;
use crate::machine::Machine;
use crate::syntax::{head, written_indicator};
use crate::term::{Atom, Cell, Functor};

/// A predicate's name and arity.
type NameAndArity<'a> = (&'a str, usize);

/// No suggestion is made for a name of this many bytes.
const TOO_LONG: usize = 256;
/// Each search may look at this many of the program's predicates, and all since a load began at this many more. So a
/// flood of errors in a large program takes linear time, and most of its messages then suggest only the library's.
const NAMES_PER_SEARCH: usize = 128;
const SPARE_NAMES: usize = 1 << 19;

/// Advice on a predicate that does not exist: its other arities, its module, or the nearest name.
pub(super) fn for_unknown(m: &Machine, indicator: Cell) -> Option<String> {
    let Indicator { module, functor } = Indicator::in_module(m, indicator, Atom::USER).ok()?;
    let wanted = (m.store.text(functor.name()), functor.arity());
    if wanted.0.len() >= TOO_LONG {
        return None;
    }
    let advice = for_command(wanted).map(str::to_owned).or_else(|| in_other_module(m, functor));
    let advice = advice.or_else(|| {
        m.catalogue().documented(wanted.0, wanted.1).filter(|article| article.needs_import())?;
        Some(
            "it needs use_module(library(clpq)) for rationals, or use_module(library(clpr)) for floats"
                .to_owned(),
        )
    });
    advice.or_else(|| in_feature_left_out(wanted)).or_else(|| {
        let own = own_predicates(m, module);
        let suggest = |guess| format!("did you mean {guess}?");
        other_arities(m, wanted, &own).map(suggest).or_else(|| refusal_of_predicate(wanted.0)).or_else(|| {
            misspelt(m, wanted, &own).map(|(name, arity)| suggest(written_indicator(name, arity)))
        })
    })
}

pub(super) fn has_other_arity(m: &Machine, module: Atom, functor: Functor) -> bool {
    own_predicates(m, module).iter().any(|own| own.0 == m.store.text(functor.name()))
}

/// Whether a predicate of the program has the same name as an unknown one, or nearly.
pub(super) fn is_like_own(m: &Machine, module: Atom, functor: Functor) -> bool {
    let (wanted, own) = ((m.store.text(functor.name()), functor.arity()), own_predicates(m, module));
    own.iter().any(|it| it.0 == wanted.0)
        || wanted.0.len() > 3 && misspelt(m, wanted, &own).is_some_and(|near| own.contains(&near))
}

/// For what is typed at the prompt out of habit.
fn for_command(wanted: NameAndArity<'_>) -> Option<&'static str> {
    match wanted {
        (":-", 1 | 2) | ("-->", 2) => Some("clauses and directives go in a file; a query is a goal"),
        ("main", 0) => Some("the program defines neither main/0 nor main/1"),
        ("exit" | "quit", 0) => Some("to leave, type halt."),
        ("edit", 0 | 1) => Some("change the file in your own editor, then type make."),
        _ => None,
    }
}

fn in_feature_left_out(wanted: NameAndArity<'_>) -> Option<String> {
    const LEFT_OUT: &[(&str, usize, &str)] = include!(concat!(env!("OUT_DIR"), "/left_out.rs"));
    let (.., feature) = LEFT_OUT.iter().find(|entry| (entry.0, entry.1) == wanted)?;
    Some(format!("it comes with the feature `{feature}`, which this build of Grevy lacks"))
}

fn in_other_module(m: &Machine, functor: Functor) -> Option<String> {
    let mut namesakes = m.program.database.namesakes(functor).iter().map(|&id| &m.program.database[id]);
    let other =
        namesakes.find(|other| other.has_clauses() && !m.program.database.is_library(other.module))?;
    Some(format!(
        "the module {} has one, which is not imported here",
        head(m.store.text(other.module), TOO_LONG)
    ))
}

fn own_predicates(m: &Machine, module: Atom) -> Vec<NameAndArity<'_>> {
    let excess = m.program.names_searched.get().saturating_sub(NAMES_PER_SEARCH);
    let searched = if excess < SPARE_NAMES { m.program.database.ids().len() } else { 0 };
    m.program.names_searched.set(excess + searched);
    let own = m.program.database.ids().take(searched).map(|id| &m.program.database[id]).filter(|predicate| {
        [module, Atom::USER].contains(&predicate.module)
            && m.look_up_in_program(predicate.module, predicate.functor).is_some()
    });
    own.map(|predicate| (m.store.text(predicate.functor.name()), predicate.functor.arity())).collect()
}

fn other_arities(m: &Machine, (name, arity): NameAndArity<'_>, own: &[NameAndArity<'_>]) -> Option<String> {
    let library =
        m.catalogue().named(name).into_iter().filter(|it| !it.1.private && name != "main").map(|it| it.0);
    let mut arities: Vec<usize> =
        own.iter().filter(|it| it.0 == name).map(|it| it.1).chain(library).collect();
    arities.sort_by_cached_key(|&other| 2 * other.abs_diff(arity) as u64 + u64::from(other > arity));
    arities.dedup();
    let others: Vec<String> = arities.iter().take(3).map(|&arity| written_indicator(name, arity)).collect();
    (!others.is_empty()).then(|| others.join(" or "))
}

/// A bit for each character. An edit sets at most one, and clears at most one.
fn characters(name: &str) -> u64 {
    name.chars().fold(0, |bits, character| bits | 1 << (u32::from(character) % 64))
}

fn misspelt<'a>(
    m: &Machine,
    (name, arity): NameAndArity<'_>,
    own: &[NameAndArity<'a>],
) -> Option<NameAndArity<'a>> {
    let length = Some(name.chars().count()).filter(|length| (2..64).contains(length))?;
    let (most, wanted) = (if length < 8 { 1 } else { 2 }, characters(name));
    let distance = |other: &str| {
        let bits = (other.len().abs_diff(name.len()) <= 4 * most).then(|| characters(other))?;
        let least = (bits & !wanted).count_ones().max((wanted & !bits).count_ones()) as usize;
        (least <= most).then(|| strsim::osa_distance(name, other)).filter(|&distance| distance <= most)
    };
    let nearest_own = |any_arity: bool| {
        let suitable = own.iter().filter(|it| any_arity || it.1 == arity);
        suitable.filter_map(|it| Some((distance(it.0)?, *it))).min_by_key(|near| near.0)
    };
    // Short names are all alike, so for those only the program's own are tried.
    let library = m.catalogue().public_names().filter(|it| length > 3 && it.1 == arity);
    let in_library = library.filter_map(|it| Some((distance(it.0)?, it))).min();
    // The program's own come first, so that they win a tie.
    let nearest = nearest_own(false).into_iter().chain(in_library).min_by_key(|near| near.0);
    nearest
        .map(|near| near.1)
        .or_else(|| {
            own.iter().copied().find(|it| it.1 == arity && it.0.len() < TOO_LONG && is_like(name, it.0))
        })
        .or_else(|| nearest_own(true).filter(|_| length > 3).map(|near| near.1))
}

/// Whether two names differ only in capitals and underscores, or by a short ending.
fn is_like(name: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&character| character != '_').flat_map(char::to_lowercase)
    }
    let is_stem =
        |stem: &str, whole: &str| stem.len() > 3 && whole.starts_with(stem) && whole.len() <= stem.len() + 3;
    letters(other).eq(letters(name)) || is_stem(name, other) || is_stem(other, name)
}
