//! Collecting all the answers of a goal.

use super::arguments::{Items, PartialList};
use crate::machine::{Action, Event, Machine, Outcome, Supervisor};
use crate::term::{Atom, AtomMarks, Cell, Fallible, Fault, FlatList};

struct Bag(FlatList);

impl Supervisor for Bag {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        Ok(match event {
            Event::Start => Action::Exhaust(m.argument(1)),
            Event::Exited { .. } => {
                m.store.append_flat(&mut self.0, m.argument(0))?;
                // The list will be there twice as it goes back on the heap.
                if !m.store.can_claim(self.0.bytes()) {
                    return Err(Fault::memory());
                }
                Action::Keep(Outcome::False)
            }
            _ => {
                let tail = if m.arity() == 4 { m.argument(3) } else { Cell::NIL };
                let list = m.store.restore_list(&self.0, tail)?;
                Action::Finish(m.unify(m.argument(2), list).into())
            }
        })
    }

    fn release(&mut self, m: &mut Machine) {
        m.store.release(self.0.bytes());
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.0.mark_atoms(marks);
    }
}

/// %! findall(?Template, :Goal, -List) is det.
/// List has a copy of Template for each answer of Goal, in order.
/// @iso
pub(crate) fn findall(m: &mut Machine, _: Cell, _: Cell, list: Cell) -> Fallible<Outcome> {
    if m.flags.iso {
        m.store.check_partial_list(list)?;
    }
    Ok(findall_with_tail(m))
}

/// %! findall(?Template, :Goal, -List, ?Tail) is det.
/// As `findall/3`, but List ends in Tail.
pub(crate) fn findall_with_tail(_: &mut Machine) -> Outcome {
    Outcome::Supervise(Box::new(Bag(FlatList::default())))
}

struct Count(usize);

impl Supervisor for Count {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        Ok(match event {
            Event::Start => Action::Exhaust(m.argument(0)),
            Event::Exited { .. } => {
                self.0 += 1;
                Action::Keep(Outcome::False)
            }
            _ => Action::Finish(m.unify(m.argument(1), Cell::count(self.0)).into()),
        })
    }
}

/// %! count_answers(:Goal, -Count) is det.
/// @private
pub(crate) fn count_answers(_: &mut Machine) -> Outcome {
    Outcome::Supervise(Box::new(Count(0)))
}

/// %! free_variables(+Template, :Quantified, ?Result, -Goal, -Witness) is det.
/// Goal is Quantified without its `Term^` prefixes. Witness lists its variables that are not in those or in Template.
/// @private
pub(crate) fn free_variables(
    m: &mut Machine,
    template: Cell,
    quantified: Cell,
    _: PartialList,
    goal: Cell,
    witness: Cell,
) -> bool {
    let mut bound = vec![template];
    let (mut module, mut body) = m.strip_module(quantified, m.module);
    while let Some([variables, rest]) =
        m.store.matching(body, Atom::CARET).filter(|_| bound.len() <= m.store.heap.top().0)
    {
        bound.push(variables);
        (module, body) = m.strip_module(rest, module);
    }
    let bound = m.store.list(&bound);
    let both = m.store.cons(bound, body);
    let free = m.store.variables(both).split_off(m.store.variables(bound).len());
    let (free, body) = (m.store.list(&free), m.store.compound(Atom::COLON, &[module.into(), body]));
    m.unify(goal, body) && m.unify(witness, free)
}

/// %! group_by_witness(+Pairs, -Groups) is det.
/// Groups has a pair `Witness-Values` for each set of variant witnesses among the `Witness-Value` Pairs, in order.
/// @private
pub(crate) fn group_by_witness(m: &mut Machine, Items(pairs): Items, groups: Cell) -> Fallible<bool> {
    let mut pairs: Vec<[Cell; 2]> =
        pairs.iter().filter_map(|&pair| m.store.matching(pair, Atom::MINUS)).collect();
    // With the nth variable of every witness made one, variants are identical.
    let mut shared: Vec<Cell> = Vec::new();
    for &[witness, _] in &pairs {
        m.store.watch.spend(8)?;
        let variables = m.store.variables(witness);
        while shared.len() < variables.len() {
            shared.push(variables[shared.len()]);
        }
        variables.into_iter().zip(&shared).for_each(|(own, &common)| _ = m.unify(own, common));
    }
    super::ordering::sort_by_keys(&m.store, &mut pairs, false)?;
    let runs: Vec<&[[Cell; 2]]> = pairs.chunk_by(|a, b| m.store.identical(a[0], b[0])).collect();
    let group = |run: &[[Cell; 2]]| {
        let values = m.store.list_with_tail(run.iter().map(|pair| pair[1]), Cell::NIL);
        m.store.compound(Atom::MINUS, &[run[0][0], values])
    };
    let list: Vec<Cell> = runs.into_iter().map(group).collect();
    let list = m.store.list(&list);
    Ok(m.unify(groups, list))
}
