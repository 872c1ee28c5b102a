//! Taking terms apart, making them and copying them.

use super::arguments::{Argument, Integer, Natural, Out, ProperList};
use crate::machine::{Machine, Outcome};
use crate::syntax::occurrences;
use crate::term::{Atom, Attributes, Cell, Fallible, Fault, Functor, HeapIndex, Number};

fn checked_functor(m: &Machine, name: Atom, arity: usize) -> Fallible<Functor> {
    if arity > Functor::MAX_ARITY {
        return Err(if m.env.flags.iso { Fault::representation("max_arity") } else { Fault::memory() });
    }
    Ok(Functor::new(name, arity))
}

fn compound_of(m: &mut Machine, name: Atom, arguments: &[Cell]) -> Fallible<Cell> {
    let functor = checked_functor(m, name, arguments.len())?;
    m.store.compound_with(functor, arguments)
}

/// The name of a new compound term.
fn name_of_compound(name: Cell) -> Fallible<Atom> {
    name.as_atom().ok_or_else(|| Fault::expected(if name.is_compound() { "atomic" } else { "atom" }, name))
}

/// %! functor(?Term, ?Name, ?Arity) is semidet.
/// True when Term has this Name and Arity. An unbound Term becomes one with fresh arguments.
/// @iso
pub(crate) fn functor(m: &mut Machine, term: Cell, name: Cell, arity: Cell) -> Fallible<bool> {
    if !term.is_variable() {
        let own = m.store.cells().functor(term).map_or((term, 0), |own| (own.name().into(), own.arity()));
        return Ok(m.unify(name, own.0) && m.unify(arity, Cell::count(own.1)));
    }
    if name.is_variable() || name.is_compound() && !arity.is_variable() {
        return Err(Fault::expected("atomic", name));
    }
    let new = match Natural::read(m, arity)? {
        Natural(0) => name,
        Natural(arity) => {
            let functor = checked_functor(m, name_of_compound(name)?, arity)?;
            m.store.compound_with(functor, &[])?
        }
    };
    Ok(m.unify(term, new))
}

/// A compound term.
pub(crate) struct Compound(Cell);

impl Argument for Compound {
    #[inline]
    fn read(_: &Machine, term: Cell) -> Fallible<Self> {
        if term.is_compound() { Ok(Self(term)) } else { Err(Fault::expected("compound", term)) }
    }
}

impl Compound {
    /// The cell of the argument with this number, from 1.
    #[inline]
    fn place(&self, m: &Machine, number: usize) -> Option<HeapIndex> {
        let (first, arity) = m.store.cells().argument_range(self.0);
        number.checked_sub(1).filter(|&position| position < arity).map(|position| first + position)
    }
}

/// %! arg(?Number, +Term, ?Argument) is nondet.
/// Argument is argument Number of the compound Term, counting from 1.
/// @iso
pub(crate) fn arg(
    m: &mut Machine,
    number: Out<Integer>,
    term: Compound,
    argument: Cell,
) -> Fallible<Outcome> {
    let position = match number.value {
        None if m.env.flags.iso => return Err(Fault::instantiation()),
        None => {
            return Ok(Outcome::each(0..m.store.cells().arguments(term.0).len(), |m, position| {
                let own = m.store.cells().argument(m.argument(1), position);
                Ok(m.unify(m.argument(2), own) && m.unify(m.argument(0), Cell::count(position + 1)))
            }));
        }
        Some(_) if m.env.flags.iso => Natural::read(m, number.cell)?.0,
        Some(Integer(Number::Integer(number))) => usize::try_from(number).unwrap_or(0),
        Some(_) => 0,
    };
    Ok(term.place(m, position).is_some_and(|place| m.unify(argument, m.store.cells().at(place))).into())
}

/// %! '=..'(?Term, ?List) is semidet.
/// List is the name of Term followed by its arguments.
/// @iso
pub(crate) fn univ(m: &mut Machine, term: Cell, list: Cell) -> Fallible<bool> {
    if !term.is_variable() {
        m.store.check_partial_list(list)?;
        let name = m.store.cells().functor(term).map_or(term, |functor| functor.name().into());
        let arguments = m.store.argument_list(term)?;
        let parts = m.store.cons(name, arguments);
        return Ok(m.unify(list, parts));
    }
    let new = match m.store.items(list)?[..] {
        [] => return Err(Fault::domain("non_empty_list", list)),
        [name] if name.is_variable() || name.is_compound() => return Err(Fault::expected("atomic", name)),
        [name] => name,
        [name, ref arguments @ ..] => {
            let name = name.as_atom().ok_or_else(|| Fault::expected("atom", name))?;
            compound_of(m, name, arguments)?
        }
    };
    Ok(m.unify(term, new))
}

/// %! compound_name_arity(?Compound, ?Name, ?Arity) is semidet.
/// As `functor/3`, but only for compound terms, of which `f()` is one.
pub(crate) fn compound_name_arity(
    m: &mut Machine,
    term: Out<Compound>,
    name: Cell,
    arity: Cell,
) -> Fallible<bool> {
    if term.value.is_none() && arity == Cell::count(0) {
        let new = m.store.structure(name_of_compound(name)?, &[]);
        return Ok(m.unify(term.cell, new));
    }
    functor(m, term.cell, name, arity)
}

/// %! compound_name_arguments(?Compound, ?Name, ?Arguments) is semidet.
/// True when the compound term has this Name and this list of Arguments.
pub(crate) fn compound_name_arguments(
    m: &mut Machine,
    term: Out<Compound>,
    name: Cell,
    list: Cell,
) -> Fallible<bool> {
    if let Some(functor) = m.store.cells().functor(term.cell) {
        let arguments = m.store.argument_list(term.cell)?;
        return Ok(m.unify(name, functor.name().into()) && m.unify(list, arguments));
    }
    let (name, ProperList(arguments)) = (name_of_compound(name)?, ProperList::read(m, list)?);
    let new = compound_of(m, name, &arguments)?;
    Ok(m.unify(term.cell, new))
}

fn unify_copy(m: &mut Machine, term: Cell, copy: Cell, attributes: Attributes) -> Fallible<bool> {
    let new = m.store.copy(term, attributes)?;
    Ok(m.unify(copy, new))
}

/// %! copy_term(@Term, -Copy) is det.
/// Copy is Term with fresh variables, which have copies of the attributes.
/// @iso
pub(crate) fn copy_term(m: &mut Machine, term: Cell, copy: Cell) -> Fallible<bool> {
    if m.store.is_ground(term) { Ok(m.unify(copy, term)) } else { duplicate_term(m, term, copy) }
}

/// %! duplicate_term(@Term, -Copy) is det.
/// As `copy_term/2`, but Copy shares nothing with Term, even if it is ground.
pub(crate) fn duplicate_term(m: &mut Machine, term: Cell, copy: Cell) -> Fallible<bool> {
    unify_copy(m, term, copy, Attributes::Keep)
}

/// %! copy_term_nat(@Term, -Copy) is det.
/// As `copy_term/2`, but the new variables have no attributes.
pub(crate) fn copy_term_nat(m: &mut Machine, term: Cell, copy: Cell) -> Fallible<bool> {
    unify_copy(m, term, copy, Attributes::Drop)
}

/// %! term_variables(@Term, -Variables) is det.
/// Variables are the distinct variables of Term, in order of first occurrence.
/// @iso
pub(crate) fn term_variables(m: &mut Machine, term: Cell, list: Cell) -> Fallible<bool> {
    m.store.check_partial_list(list)?;
    term_variables_with_tail(m, term, list, Cell::NIL)
}

/// %! term_variables(@Term, -Variables, ?Tail) is det.
/// As `term_variables/2`, but the list ends in Tail.
pub(crate) fn term_variables_with_tail(
    m: &mut Machine,
    term: Cell,
    list: Cell,
    tail: Cell,
) -> Fallible<bool> {
    let found = m.store.variables(term);
    let variables = m.store.list_of(found.len(), |position| found[position], tail)?;
    Ok(m.unify(list, variables))
}

/// %! numbervars(?Term, +Start, -End) is det.
/// Binds the variables of Term to `'$VAR'(Start)` and onwards, which print as capital letters.
pub(crate) fn numbervars(m: &mut Machine, term: Cell, start: i64, end: Cell) -> bool {
    let mut next = start;
    for variable in m.store.variables(term) {
        let number = m.store.integer(next);
        let name = m.store.compound(Atom::NUMBERED_VARIABLE, &[number]);
        m.store.bind(variable, name);
        next = next.saturating_add(1);
    }
    m.unify_number(end, &Number::Integer(next))
}

/// %! setarg(+Number, +Term, ?Value) is semidet.
/// Replaces an argument of Term with Value, until backtracking.
pub(crate) fn setarg(m: &mut Machine, Natural(number): Natural, term: Compound, value: Cell) -> bool {
    term.place(m, number).map(|place| m.store.assign(place, value)).is_some()
}

/// %! nb_setarg(+Number, +Term, ?Value) is semidet.
/// Replaces an argument of Term with a copy of Value. Backtracking does not undo it.
pub(crate) fn nb_setarg(
    m: &mut Machine,
    Natural(number): Natural,
    term: Compound,
    value: Cell,
) -> Fallible<bool> {
    let Some(place) = term.place(m, number) else { return Ok(false) };
    super::globals::note_lasting_assignment(m);
    m.lasting_copy(value).map(|lasting| m.store.heap.set(place, lasting)).and(Ok(true))
}

/// %! nb_linkarg(+Number, +Term, ?Value) is semidet.
/// As `nb_setarg/3`, but with Value itself, so that backtracking may undo the bindings within it.
pub(crate) fn nb_linkarg(
    m: &mut Machine,
    Natural(number): Natural,
    term: Compound,
    value: Cell,
) -> Fallible<bool> {
    let Some(place) = term.place(m, number) else { return Ok(false) };
    super::globals::note_lasting_assignment(m);
    m.lasting_link(value).map(|lasting| m.store.heap.set(place, lasting)).and(Ok(true))
}

/// %! term_singletons(@Term, -Variables) is det.
/// Variables are those that occur once in Term.
pub(crate) fn term_singletons(m: &mut Machine, term: Cell, list: Cell) -> Fallible<bool> {
    let singletons: Vec<Cell> =
        occurrences(&m.store, term).filter(|&(_, is_repeated)| !is_repeated).map(|it| it.0).collect();
    m.unify_list(list, &singletons)
}

/// %! nonground(@Term, -Variable) is semidet.
/// Variable is the first variable in Term. It fails if there is none.
pub(crate) fn nonground(m: &mut Machine, term: Cell, variable: Cell) -> bool {
    let first = m.store.subterms(term).find(|part| part.is_variable());
    first.is_some_and(|first| m.unify(variable, first))
}
