//! Passes over any number of variables or intervals, which end when the watch says so.

use crate::term::{Fallible, PIECE, Watch};

/// The steps that a variable, an interval or a term of a sum counts for in a pass.
pub(crate) const ITEM: usize = 8;

/// Collects items that each take a few steps to make.
#[inline]
pub(crate) fn gather<T, All: FromIterator<T>>(
    items: impl IntoIterator<Item = T>,
    watch: &Watch,
) -> Fallible<All> {
    let items = items.into_iter();
    match items.size_hint() {
        (_, Some(most @ ..PIECE)) => watch.spend(ITEM * most).map(|()| items.collect()),
        _ => items.map(|item| watch.spend(ITEM).map(|()| item)).collect(),
    }
}

/// Sorts. After a stop the items are of no use.
#[inline]
pub(crate) fn sort<T: Clone + Ord>(items: &mut [T], watch: &Watch) -> Fallible<()> {
    for piece in items.chunks_mut(PIECE) {
        watch.spend(ITEM * piece.len())?;
        piece.sort_unstable();
    }
    let mut run = PIECE;
    while run < items.len() {
        let mut pairs = items.chunks_mut(2 * run).filter(|both| both.len() > run);
        pairs.try_for_each(|both| merge(both, run, watch))?;
        run *= 2;
    }
    Ok(())
}

/// Merges the sorted runs before and from `middle`.
fn merge<T: Clone + Ord>(both: &mut [T], middle: usize, watch: &Watch) -> Fallible<()> {
    if both[middle - 1] <= both[middle] {
        return Ok(());
    }
    let front: Vec<T> = gather(both[..middle].iter().cloned(), watch)?;
    let mut right = middle;
    for (left, item) in front.into_iter().enumerate() {
        while both.get(right).is_some_and(|other| *other < item) {
            both.swap(left + right - middle, right);
            right += 1;
            watch.spend(ITEM)?;
        }
        both[left + right - middle] = item;
        watch.spend(ITEM)?;
    }
    Ok(())
}

#[test]
fn any_number_of_pieces_is_sorted() {
    for length in [0, 1, PIECE, PIECE + 1, 2 * PIECE, 5 * PIECE + 7] {
        for step in [1, 7919, 65536] {
            let mut items: Vec<usize> = (0..length).map(|place| place * step % 65537).collect();
            let mut sorted = items.clone();
            sorted.sort_unstable();
            sort(&mut items, &Watch::default()).unwrap();
            assert!(items == sorted, "{length} by {step}");
        }
    }
}
