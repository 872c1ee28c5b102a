//! Steps that unify.

use crate::machine::Machine;
use crate::machine::registers::{Address, Flow, Registers};
use crate::term::{Cell, Tag};

/// How two dereferenced terms stand, at a glance.
pub(super) enum Glance {
    Same,
    Clash,
    /// The first, a variable without attributes, is to be bound to the second.
    Bind(Cell, Cell),
    /// Two compound terms, two boxes, or an attributed variable.
    Unclear,
}

#[inline(always)]
pub(super) fn glance(left: Cell, right: Cell) -> Glance {
    if left == right {
        Glance::Same
    } else if left.is(Tag::Reference) {
        let is_younger = right.is(Tag::Reference) && right.0 > left.0;
        if is_younger { Glance::Bind(right, left) } else { Glance::Bind(left, right) }
    } else if right.is(Tag::Reference) {
        Glance::Bind(right, left)
    } else if left.is_variable() || right.is_variable() || (left.0 ^ right.0) & 7 == 0 && !left.is_immediate()
    {
        Glance::Unclear
    } else {
        Glance::Clash
    }
}

#[inline(always)]
fn unify_cells(r: &mut Registers<'_>, left: Cell, right: Cell, unclear: Flow) -> Flow {
    match glance(r.deref(left), r.deref(right)) {
        Glance::Same => Flow::Next,
        Glance::Clash => Flow::Fail,
        Glance::Bind(variable, value) => {
            r.bind(variable, value);
            Flow::Next
        }
        Glance::Unclear => unclear,
    }
}

#[inline(always)]
fn unify_immediate(r: &mut Registers<'_>, term: Cell, constant: Cell, attributed: Flow) -> Flow {
    let term = r.deref(term);
    if term == constant {
        Flow::Next
    } else if term.is(Tag::Reference) {
        r.bind(term, constant);
        Flow::Next
    } else if term.is(Tag::Attributed) {
        attributed
    } else {
        Flow::Fail
    }
}

#[inline(always)]
pub fn unify(r: &mut Registers<'_>) -> Flow {
    unify_cells(r, r.get(0), r.get(1), Flow::Slow(unify_slowly))
}

fn unify_slowly(m: &mut Machine, at: Address) -> Address {
    let unified = m.store.unify(m.operand(at, 0), m.operand(at, 1));
    m.go_on_or_fail(at, unified)
}

#[inline(always)]
pub fn unify_constant(r: &mut Registers<'_>) -> Flow {
    let slowly = |m: &mut Machine, at: Address| {
        let unified = m.store.unify(m.operand(at, 0), at.operands().cell());
        m.go_on_or_fail(at, unified)
    };
    unify_immediate(r, r.get(0), r.operands().cell(), Flow::Slow(slowly))
}

#[inline(always)]
pub fn bind(r: &mut Registers<'_>) -> Flow {
    let variable = r.get(0);
    if !variable.is(Tag::Reference) {
        return Flow::Slow(unify_slowly);
    }
    r.bind(variable, r.get(1));
    Flow::Next
}

const FRESH: usize = 0;
const REGISTER: usize = 1;

#[inline(always)]
pub fn pair<const MODES: usize>(r: &mut Registers<'_>) -> Flow {
    let modes = [MODES / 3, MODES % 3];
    let subject = r.deref(r.get(0));
    let parts = if subject.is(Tag::Reference) {
        let start = r.top;
        let parts = [0, 1].map(|part| match modes[part] {
            FRESH => Cell((start + 8 * part) as u64),
            REGISTER => r.get(1 + part),
            _ => r.operands().cell(),
        });
        r.store(start, parts[0]);
        r.store(start + 8, parts[1]);
        r.top += 16;
        r.bind(subject, Cell(start as u64 + Tag::List as u64));
        parts
    } else if subject.is(Tag::List) {
        let parts = [r.field(subject, Tag::List, 0), r.field(subject, Tag::List, 1)];
        for part in 0..2 {
            let slowly = Flow::Slow(pair_slowly::<MODES>);
            match modes[part] {
                FRESH => {}
                REGISTER => match unify_cells(r, r.get(1 + part), parts[part], slowly) {
                    Flow::Next => {}
                    flow => return flow,
                },
                _ => match unify_immediate(r, parts[part], r.operands().cell(), slowly) {
                    Flow::Next => {}
                    flow => return flow,
                },
            }
        }
        parts
    } else if subject.is(Tag::Attributed) {
        return Flow::Slow(pair_slowly::<MODES>);
    } else {
        return Flow::Fail;
    };
    for part in 0..2 {
        if modes[part] == FRESH {
            r.set(1 + part, parts[part]);
        }
    }
    Flow::Next
}

fn pair_slowly<const MODES: usize>(m: &mut Machine, at: Address) -> Address {
    let modes = [MODES / 3, MODES % 3];
    let mut subject = m.store.deref(m.operand(at, 0));
    if subject.is_variable() {
        let pair = m.store.skeleton(crate::term::Functor::PAIR);
        m.store.bind(std::mem::replace(&mut subject, pair), pair);
    }
    let parts = [0, 1].map(|part| m.store.cells().at(subject.index() + part));
    let unified = (0..2).all(|part| match modes[part] {
        FRESH => true,
        REGISTER => m.store.unify(m.operand(at, 1 + part), parts[part]),
        _ => m.store.unify(at.operands().cell(), parts[part]),
    });
    (0..2).filter(|&part| modes[part] == FRESH).for_each(|part| m.set_operand(at, 1 + part, parts[part]));
    m.go_on_or_fail(at, unified)
}

#[inline(always)]
pub fn glance_at(r: &mut Registers<'_>) -> Flow {
    match glance(r.resolve(0), r.resolve(1)) {
        Glance::Same => Flow::Next,
        Glance::Clash => r.target(),
        Glance::Bind(..) | Glance::Unclear => r.other(),
    }
}

/// Where a test goes that holds, fails, or with `None` must be left to woken goals.
fn branch_or_defer(at: Address, holds: Option<bool>) -> Address {
    holds.map_or(at.jump(at.operands().other()), |holds| Machine::branch(at, holds))
}

#[inline(always)]
pub fn try_unify(r: &mut Registers<'_>) -> Flow {
    let slowly = |m: &mut Machine, at: Address| {
        let (left, right) = (m.operand(at, 0), m.operand(at, 1));
        branch_or_defer(at, m.store.try_unify(left, right))
    };
    match unify_cells(r, r.get(0), r.get(1), Flow::Slow(slowly)) {
        Flow::Fail => r.target(),
        flow => flow,
    }
}

#[inline(always)]
pub fn differ(r: &mut Registers<'_>) -> Flow {
    match glance(r.deref(r.get(0)), r.deref(r.get(1))) {
        Glance::Clash => Flow::Next,
        Glance::Same | Glance::Bind(..) => r.target(),
        Glance::Unclear => Flow::Slow(|m, at| {
            let (left, right) = (m.operand(at, 0), m.operand(at, 1));
            branch_or_defer(
                at,
                m.store.tentatively(|store| store.try_unify(left, right)).map(|unified| !unified),
            )
        }),
    }
}
