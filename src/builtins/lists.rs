//! The length of a list, and sorting.

use std::cmp::Ordering;

use super::arguments::{Argument, Integer, Items, Natural, Out};
use super::ordering::{sort_by, sort_by_keys};
use crate::machine::{Attempt, Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault, HeapIndex, ListEnd, Number, Store, Tag};

/// How many items are dealt with between two looks at the clock.
const PIECE: usize = 1 << 14;

fn fresh_list(store: &mut Store, length: usize) -> Fallible<Cell> {
    store.reserve(length.saturating_mul(2 * size_of::<Cell>()))?;
    let start = store.heap.top().0;
    // Each head refers to itself, and each tail to the next cell.
    let cell = |cell: usize| match cell % 2 {
        0 => Cell::reference(HeapIndex(start + cell)),
        _ => Cell::pointer(Tag::List, HeapIndex(start + cell + 1)),
    };
    store.heap.make_room(2 * length);
    for piece in (0..2 * length).step_by(PIECE) {
        let cells = piece..(piece + PIECE).min(2 * length);
        store.watch.spend(cells.len())?;
        store.heap.extend_with(cells.map(cell));
    }
    Ok(store.end_list(HeapIndex(start), Cell::NIL))
}

/// %! length(?List, ?Length) is nondet.
/// True when List has Length items. If both are unknown, gives ever longer lists.
pub(crate) fn length(m: &mut Machine, list: Cell, length: Cell) -> Fallible<Outcome> {
    let (known, end) = m.store.scan_list(list);
    if end == ListEnd::Nil && (length.is_variable() || length.as_small() >= Some(0)) {
        return Ok(m.unify(length, Cell::count(known)).into());
    }
    let length = Out::<Integer>::read(m, length)?;
    let wanted = match length.value {
        Some(Integer(Number::Integer(value))) => Some(value),
        Some(Integer(big)) => {
            Some(if big.compare(&Number::Integer(0)) > Some(Ordering::Equal) { i64::MAX } else { -1 })
        }
        None => None,
    };
    match (end, wanted) {
        (ListEnd::Other(_) | ListEnd::Cycle, _) => Err(Fault::type_error("list", list)),
        (_, Some(..0)) => Err(Fault::domain("not_less_than_zero", length.cell)),
        (ListEnd::Nil, _) => Ok(m.unify(length.cell, Cell::count(known)).into()),
        (ListEnd::Variable(tail), Some(wanted)) => {
            let Some(missing) = (wanted as usize).checked_sub(known) else { return Ok(Outcome::False) };
            let rest = fresh_list(&mut m.store, missing)?;
            Ok(m.unify(tail, rest).into())
        }
        (ListEnd::Variable(tail), None) if tail == length.cell => Err(Fault::memory()),
        (ListEnd::Variable(_), None) => {
            let mut total = known;
            Ok(Outcome::search(move |m| {
                let whole = fresh_list(&mut m.store, total)?;
                let unified = m.unify(m.argument(0), whole) && m.unify(m.argument(1), Cell::count(total));
                total += 1;
                Ok(Attempt { unified, more: true })
            }))
        }
    }
}

/// %! memberchk(?Element, +List) is semidet.
/// True when Element unifies with an item of List. Only the first such item is tried.
pub(crate) fn memberchk(m: &mut Machine, element: Cell, list: Cell) -> Fallible<Outcome> {
    let mut rest = list;
    while rest.is(Tag::List) {
        let [item, tail] = [0, 1].map(|part| m.store.deref(m.store.cells().at(rest.index() + part)));
        if item == element {
            return Ok(Outcome::True);
        }
        if !(item.is_immediate() && element.is_immediate() || m.store.clash(element, item)) {
            match m.store.try_unify(element, item) {
                Some(true) => return Ok(Outcome::True),
                Some(false) => {}
                // Woken goals decide.
                None => {
                    let attempt = m.store.compound(Atom::EQUAL, &[element, item]);
                    let found = m.store.compound(Atom::IF_THEN, &[attempt, Cell::TRUE]);
                    let further = m.store.named("memberchk", &[element, tail]);
                    m.module = Atom::SYSTEM;
                    return Ok(Outcome::CallFree(m.store.compound(Atom::SEMICOLON, &[found, further])));
                }
            }
        }
        m.store.watch.spend(1)?;
        rest = tail;
    }
    match rest {
        Cell::NIL => Ok(Outcome::False),
        _ if rest.is_variable() => {
            let tail = m.store.variable();
            let list = m.store.cons(element, tail);
            Ok(m.unify(rest, list).into())
        }
        _ => Err(Fault::type_error("list", rest)),
    }
}

/// How to sort.
#[derive(Clone, Copy)]
struct Sorting {
    descending: bool,
    unique: bool,
}

/// Sorts pairs of a dereferenced key and an item, and unifies the items with `result`.
fn sort_keyed(m: &mut Machine, mut keyed: Vec<[Cell; 2]>, sorting: Sorting, result: Cell) -> Fallible<bool> {
    let store = &m.store;
    sort_by_keys(store, &mut keyed, sorting.descending)?;
    if sorting.unique {
        keyed.dedup_by(|a, b| !store.watch.abandons(8) && store.identical(a[0], b[0]));
    }
    store.reserve(2 * size_of_val(&keyed[..]))?;
    let sorted = m.store.list_with_tail(keyed.into_iter().map(|[_, item]| item), Cell::NIL);
    Ok(m.unify(result, sorted))
}

fn sort_whole(m: &mut Machine, items: &[Cell], unique: bool, result: Cell) -> Fallible<bool> {
    sort_keyed(
        m,
        items.iter().map(|&item| [item, item]).collect(),
        Sorting { descending: false, unique },
        result,
    )
}

/// %! sort(+List, -Sorted) is det.
/// Sorted has the items of List in the standard order of terms, without duplicates.
/// @iso
pub(crate) fn sort(m: &mut Machine, Items(items): Items, sorted: Cell) -> Fallible<bool> {
    if m.flags.iso {
        m.store.check_partial_list(sorted)?;
    }
    sort_whole(m, &items, true, sorted)
}

/// %! msort(+List, -Sorted) is det.
/// As `sort/2`, but keeps duplicates.
pub(crate) fn msort(m: &mut Machine, Items(items): Items, sorted: Cell) -> Fallible<bool> {
    sort_whole(m, &items, false, sorted)
}

/// %! sort(+Key, +Order, +List, -Sorted) is det.
/// Sorts on argument Key of each item, or with 0 on the whole item. Order `@<` or `@>` removes items whose keys
/// are equal, and `@=<` or `@>=` keeps them in their order.
pub(crate) fn sort_on(
    m: &mut Machine,
    Natural(key): Natural,
    order: Atom,
    Items(items): Items,
    sorted: Cell,
) -> Fallible<bool> {
    let sorting = match order {
        Atom::BEFORE | Atom::LESS => Sorting { descending: false, unique: true },
        Atom::NOT_AFTER | Atom::AT_MOST => Sorting { descending: false, unique: false },
        Atom::AFTER | Atom::GREATER => Sorting { descending: true, unique: true },
        Atom::NOT_BEFORE | Atom::AT_LEAST => Sorting { descending: true, unique: false },
        _ => return Err(Fault::domain("order", order.into())),
    };
    let cells = m.store.cells();
    let with_key = |item: Cell| match key.checked_sub(1) {
        None => Ok([item, item]),
        Some(_) if !item.is_compound() => Err(Fault::expected("compound", item)),
        Some(position) => match cells.arguments(item).get(position) {
            Some(&argument) => Ok([cells.deref(argument), item]),
            None => Err(Fault::existence("argument", item)),
        },
    };
    let mut keyed = Vec::with_capacity(items.len());
    for item in items {
        keyed.push(with_key(item)?);
    }
    sort_keyed(m, keyed, sorting, sorted)
}

/// %! keysort(+Pairs, -Sorted) is det.
/// Sorts `Key-Value` pairs by their keys. Pairs with equal keys stay in their order.
/// @iso
pub(crate) fn keysort(m: &mut Machine, Items(pairs): Items, sorted: Cell) -> Fallible<bool> {
    let with_key = |pair: Cell| match m.store.matching(pair, Atom::MINUS) {
        Some([key, _]) => Ok([key, pair]),
        None => Err(Fault::expected("pair", pair)),
    };
    let mut keyed = Vec::with_capacity(pairs.len());
    for pair in pairs {
        keyed.push(with_key(pair)?);
    }
    if m.flags.iso {
        m.store.check_partial_list(sorted)?;
        m.store
            .heads(sorted)
            .filter(|item| !item.is_variable())
            .try_for_each(|item| with_key(item).map(drop))?;
    }
    sort_keyed(m, keyed, Sorting { descending: false, unique: false }, sorted)
}

/// %! list_to_set(+List, -Set) is det.
/// Set is List without the items that are identical to an earlier one.
pub(crate) fn list_to_set(m: &mut Machine, Items(items): Items, set: Cell) -> Fallible<bool> {
    let mut positions: Vec<usize> = (0..items.len()).collect();
    sort_by(&m.store, &mut positions, |&a, &b| m.store.compare(items[a], items[b]))?;
    positions.dedup_by(|a, b| m.store.watch.abandons(8) || m.store.identical(items[*a], items[*b]));
    positions.sort_unstable();
    let list = m.store.list_with_tail(positions.into_iter().map(|position| items[position]), Cell::NIL);
    Ok(m.unify(set, list))
}

/// %! list_end(@List, -End) is det.
/// End is what follows the list cells that List starts with. A cyclic list is its own end.
/// @private
pub(crate) fn list_end(m: &mut Machine, list: Cell, end: Cell) -> bool {
    let own = match m.store.scan_list(list).1 {
        ListEnd::Nil => Cell::NIL,
        ListEnd::Variable(tail) | ListEnd::Other(tail) => tail,
        ListEnd::Cycle => list,
    };
    m.unify(end, own)
}
