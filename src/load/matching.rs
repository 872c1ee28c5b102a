//! `Head, Guard => Body` rules, whose heads match a goal without binding it.
//!
//! Such a rule becomes a plain clause that tests its arguments, runs the guard and cuts.

use rustc_hash::FxHashMap;

use super::Loader;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Fallible, Shape, Store};

/// The parts of a head that have been replaced by new variables, which are still to be tested against them.
#[derive(Default)]
struct Pattern {
    seen: FxHashMap<Cell, ()>,
    open: Vec<[Cell; 2]>,
}

impl Pattern {
    /// The term with a new variable for each argument, except for a variable's first occurrence.
    fn generalise(&mut self, store: &mut Store, term: Cell) -> Fallible<Cell> {
        let Shape::Compound(name, arguments) = store.shape(term) else { return Ok(term) };
        let mut arguments =
            store.gather(arguments.len(), arguments.iter().map(|&argument| Ok(store.deref(argument))))?;
        for argument in &mut arguments {
            store.watch.spend(16)?;
            store.watch.make_room(&mut self.seen)?;
            if !(argument.is_variable() && self.seen.insert(*argument, ()).is_none()) {
                let given = store.variable();
                self.open.push([given, std::mem::replace(argument, given)]);
            }
        }
        Ok(if arguments.is_empty() { term } else { store.compound(name, &arguments) })
    }
}

/// The clause for a `=>` rule, and one that raises the error for a goal that no rule matches.
pub(super) fn translate(m: &mut Machine, rule: Cell) -> Fallible<Option<[Cell; 2]>> {
    let (left, body) = match m.store.shape(rule) {
        Shape::Compound(name, &[left, body]) if m.store.text(name) == "=>" && !m.flags.iso => (left, body),
        _ => return Ok(None),
    };
    let (head, guard) =
        m.store.matching(left, Atom::COMMA).map_or((left, None), |[head, guard]| (head, Some(guard)));
    let module = Loader::session(m).module;
    let (module, head) = m.strip_module(head, module);
    let (functor, store) = (m.head_functor(head)?, &mut m.store);
    let (mut pattern, mut goals) = (Pattern::default(), Vec::new());
    let general = pattern.generalise(store, head)?;
    while let Some([given, part]) = pattern.open.pop() {
        store.reserve(size_of_val(&goals[..]) + size_of_val(&pattern.open[..]))?;
        store.watch.spend(16)?;
        if part.is_compound() {
            let shape = pattern.generalise(store, part)?;
            goals.extend([
                store.compound(Atom::NONVAR, &[given]),
                store.compound(Atom::EQUAL, &[given, shape]),
            ]);
        } else {
            goals.push(store.compound(Atom::IDENTICAL, &[given, part]));
        }
    }
    goals.extend(guard.into_iter().chain([Atom::CUT.into()]));
    let body = goals.into_iter().try_rfold(body, |rest, goal| {
        store.watch.spend(4).map(|()| store.compound(Atom::COMMA, &[goal, rest]))
    })?;

    let unmatched = store.skeleton(functor);
    let formal = [store.atom("matching_rule"), unmatched];
    let context = [store.indicator(functor), store.variable()];
    let error = [store.named("existence_error", &formal), store.compound(Atom::CONTEXT, &context)];
    let error = store.compound(Atom::ERROR, &error);
    let complaint = store.compound(Atom::THROW, &[error]);
    Ok(Some([(general, body), (unmatched, complaint)].map(|(head, body)| {
        let head = store.compound(Atom::COLON, &[module.into(), head]);
        store.compound(Atom::NECK, &[head, body])
    })))
}
