//! Passes over any number of variables or intervals, which count against the budget because propagation can
//! repeat them without end.

use crate::term::{Budget, Fallible};

/// The steps that a variable, an interval or a term of a sum counts for in a pass.
pub(crate) const ITEM: usize = 8;

/// Collects items that each take a few steps to make. They may be far more than the data that they are made from.
#[inline]
pub(crate) fn gather<T, All: FromIterator<T>>(
    items: impl IntoIterator<Item = T>,
    budget: &Budget,
) -> Fallible<All> {
    const FEW: usize = 1 << 14;
    let items = items.into_iter();
    match items.size_hint() {
        (_, Some(most @ ..FEW)) => budget.spend(ITEM * most).map(|()| items.collect()),
        _ => items.map(|item| budget.spend(ITEM).map(|()| item)).collect(),
    }
}

#[inline]
pub(crate) fn sort<T: Ord>(items: &mut [T], budget: &Budget) -> Fallible<()> {
    budget.spend(ITEM * items.len()).map(|()| items.sort_unstable())
}
