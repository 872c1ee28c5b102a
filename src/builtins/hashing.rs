//! Hashes of terms.
//!
//! A hash depends on text and values, never on an atom's number, so it is the same in every run.

use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::term::{Cell, Fallible, Shape, Store, Tag};

/// FNV-1a, folded to 24 bits. Variables count by the order of their first occurrence.
fn hash(store: &Store, term: Cell) -> Fallible<Cell> {
    const CYCLIC_PARTS: usize = 64;
    let mut state: u64 = 0xcbf2_9ce4_8422_2325;
    let mut add = |bytes: &[u8]| {
        bytes.iter().for_each(|&byte| state = (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    let mut variables = FxHashMap::default();
    let mut parts = if store.is_cyclic(term) { CYCLIC_PARTS } else { usize::MAX };
    let mut open = vec![term];
    while let Some(part) = open.pop().filter(|_| parts > 0) {
        let part = store.deref(part);
        parts -= 1;
        store.watch.spend(4)?;
        match store.shape(part) {
            Shape::Variable => {
                let next = variables.len() as u64;
                add(&variables.entry(part).or_insert(next).to_le_bytes());
            }
            Shape::Atom(name) => add(store.text(name).as_bytes()),
            Shape::Compound(name, arguments) => {
                add(store.text(name).as_bytes());
                add(&(arguments.len() as u32).to_le_bytes());
                open.extend(arguments.iter().rev());
            }
            _ if part.is(Tag::Box) => {
                store.cells().box_image(part).iter().for_each(|word| add(&word.0.to_le_bytes()))
            }
            _ => add(&part.0.to_le_bytes()),
        }
        add(&[0xff]);
    }
    Ok(Cell::small(((state ^ state >> 24 ^ state >> 48) & 0xff_ffff) as i64))
}

/// %! term_hash(@Term, -Hash) is det.
/// Hash is an integer that is the same for identical terms. It stays unbound unless Term is ground.
pub(crate) fn term_hash(m: &mut Machine, term: Cell, result: Cell) -> Fallible<bool> {
    if m.store.is_ground(term) { variant_hash(m, term, result) } else { Ok(true) }
}

/// %! variant_hash(@Term, -Hash) is det.
/// Hash is an integer that is the same for terms that are variants of each other.
pub(crate) fn variant_hash(m: &mut Machine, term: Cell, result: Cell) -> Fallible<bool> {
    let hash = hash(&m.store, term)?;
    Ok(m.unify(result, hash))
}
