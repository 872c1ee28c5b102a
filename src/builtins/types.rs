//! Type tests.

use crate::compile::Classes;
use crate::machine::Machine;
use crate::term::{Cell, ListEnd, Number};

fn is_in(m: &Machine, term: Cell, classes: Classes) -> bool {
    Classes::of(m.store.cells(), term).meets(classes)
}

/// %! var(@Term) is semidet.
/// True when Term is an unbound variable.
/// @iso
pub(crate) fn var(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::VARIABLE)
}

/// %! nonvar(@Term) is semidet.
/// True when Term is not an unbound variable.
/// @iso
pub(crate) fn nonvar(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::BOUND)
}

/// %! atom(@Term) is semidet.
/// True when Term is an atom, as `[]` is.
/// @iso
pub(crate) fn atom(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::ATOM)
}

/// %! number(@Term) is semidet.
/// True when Term is an integer, a rational number or a float.
/// @iso
pub(crate) fn number(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::NUMBER)
}

/// %! integer(@Term) is semidet.
/// True when Term is an integer.
/// @iso
pub(crate) fn integer(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::INTEGER)
}

/// %! float(@Term) is semidet.
/// True when Term is a float.
/// @iso
pub(crate) fn float(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::FLOAT)
}

/// %! atomic(@Term) is semidet.
/// True when Term is an atom, a number or a string.
/// @iso
pub(crate) fn atomic(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::ATOMIC)
}

/// %! compound(@Term) is semidet.
/// True when Term is a compound term, as a list that is not empty is.
/// @iso
pub(crate) fn compound(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::COMPOUND)
}

/// %! callable(@Term) is semidet.
/// True when Term is an atom or a compound term.
/// @iso
pub(crate) fn callable(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::CALLABLE)
}

/// %! rational(@Term) is semidet.
/// True when Term is a rational number, as `1r3` and every integer are.
pub(crate) fn rational(m: &mut Machine, term: Cell) -> bool {
    is_in(m, term, Classes::RATIONAL)
}

/// %! rational(@Term, ?Numerator, ?Denominator) is semidet.
/// True when Term is the rational number Numerator/Denominator, in lowest terms and with a positive Denominator.
pub(crate) fn rational_parts(m: &mut Machine, term: Cell, numerator: Cell, denominator: Cell) -> bool {
    m.store.cells().number(term).and_then(Number::into_rational).is_some_and(|value| {
        m.unify_number(numerator, &value.numerator().0.into())
            && m.unify_number(denominator, &value.denominator().0.into())
    })
}

/// %! string(@Term) is semidet.
/// True when Term is a string.
pub(crate) fn string(m: &mut Machine, term: Cell) -> bool {
    m.store.cells().string(term).is_some()
}

/// %! is_list(@Term) is semidet.
/// True when Term is a proper list.
pub(crate) fn is_list(m: &mut Machine, term: Cell) -> bool {
    m.store.scan_list(term).1 == ListEnd::Nil
}

/// %! ground(@Term) is semidet.
/// True when Term has no unbound variable.
/// @iso
pub(crate) fn ground(m: &mut Machine, term: Cell) -> bool {
    m.store.is_ground(term)
}

/// %! cyclic_term(@Term) is semidet.
/// True when Term contains itself.
pub(crate) fn cyclic_term(m: &mut Machine, term: Cell) -> bool {
    m.store.is_cyclic(term)
}

/// %! acyclic_term(@Term) is semidet.
/// True when Term is finite.
/// @iso
pub(crate) fn acyclic_term(m: &mut Machine, term: Cell) -> bool {
    !m.store.is_cyclic(term)
}
