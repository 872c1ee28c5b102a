//! The table of character conversions, which the reader follows while the flag `char_conversion` is on.

use super::arguments::Out;
use crate::machine::{Machine, Outcome};
use crate::syntax::character_of;
use crate::term::{Cell, Fallible, Fault};

/// %! char_conversion(+From, +To) is det.
/// While the flag `char_conversion` is on, the reader takes each unquoted From for To.
/// @iso
pub(crate) fn char_conversion(m: &mut Machine, from: Cell, to: Cell) -> Fallible<()> {
    if from.is_variable() || to.is_variable() {
        return Err(Fault::instantiation());
    }
    let read = |term| character_of(&m.store, term).ok_or_else(|| Fault::representation("character"));
    let (from, to) = (read(from)?, read(to)?);
    m.env.revision += 1;
    m.env.flags.convert(from, to);
    m.charge_settings();
    Ok(())
}

/// %! current_char_conversion(?From, ?To) is nondet.
/// True when From converts to To. Of the characters that convert to themselves, it lists those of Latin-1.
/// @iso
pub(crate) fn current_char_conversion(m: &mut Machine, from: Out<char>, to: Out<char>) -> Outcome {
    let table = m.env.flags.conversions();
    let mut sources: Vec<char> = match (from.value, to.value) {
        (Some(from), _) => vec![from],
        (None, Some(to)) => table.keys().copied().chain([to]).collect(),
        (None, None) => table.keys().copied().chain('\0'..='\u{ff}').collect(),
    };
    sources.sort_by_cached_key(|&source| u64::from(source));
    sources.dedup();
    let row = |source| {
        [source, *table.get(&source).unwrap_or(&source)].map(|character| m.store.character(character))
    };
    let rows = sources.into_iter().map(row).collect();
    m.one_row_of([from.cell, to.cell], rows)
}
