//! Evaluates an expression on the heap, left to right, with an explicit stack.

use smallvec::SmallVec;

use super::binary::modular_power;
use super::functions::MODULAR_POWER;
use super::{Binary, Constant, EvalContext, Unary};
use crate::term::{Cell, Fallible, Fault, Functor, Number, Store, Tag};

/// An expression this deep may be cyclic, and is worth the walk that finds out.
const SUSPICIOUS_DEPTH: usize = 1 << 12;

/// A function that waits for the value being computed.
enum PendingFunction {
    Unary(Unary),
    /// That value is the left operand, and the right one is still a term.
    Left(Binary, Cell),
    /// That value is the right operand.
    Right(Binary, Number),
    /// A `powm/3` term, with the values of its arguments so far.
    ModularPower(Cell, Vec<Number>),
}

/// The value of an expression. The heap grows only by the culprit of an error.
#[inline]
pub(crate) fn evaluate(
    store: &mut Store,
    expression: Cell,
    context: &mut EvalContext<'_>,
) -> Fallible<Number> {
    let expression = store.deref(expression);
    match expression.as_small() {
        Some(value) => Ok(Number::Integer(value)),
        None => evaluate_term(store, expression, context),
    }
}

fn evaluate_term(store: &mut Store, expression: Cell, context: &mut EvalContext<'_>) -> Fallible<Number> {
    let mut pending: SmallVec<[PendingFunction; 8]> = SmallVec::new();
    let mut term = expression;
    let mut is_known_finite = false;
    let mut held_bits = 0;
    loop {
        while let Some(function) = waiting_function(store, term) {
            store.budget.spend(6)?;
            pending.push(function);
            term = store.deref(store.cells().at(term.index() + 1));
            if pending.len() >= SUSPICIOUS_DEPTH {
                if !is_known_finite && store.is_cyclic(expression) {
                    return Err(Fault::type_error("expression", expression).with_message("cyclic term"));
                }
                is_known_finite = true;
                store.reserve(size_of_val(&pending[..]))?;
            }
        }
        let mut value = match store.cells().number(term) {
            Some(number) => number,
            None => leaf(store, term, context)?,
        };
        term = loop {
            value = match pending.pop() {
                None => return Ok(value),
                Some(PendingFunction::Unary(function)) => function.apply(value, store, context)?,
                Some(PendingFunction::Left(function, right)) => match right.as_small() {
                    Some(right) => function.apply(value, Number::Integer(right), store, context)?,
                    None => {
                        held_bits += value.bits();
                        store.reserve(held_bits / 8)?;
                        pending.push(PendingFunction::Right(function, value));
                        break right;
                    }
                },
                Some(PendingFunction::Right(function, left)) => {
                    held_bits -= left.bits();
                    function.apply(left, value, store, context)?
                }
                Some(PendingFunction::ModularPower(whole, mut values)) => {
                    held_bits += value.bits();
                    store.reserve(held_bits / 8)?;
                    values.push(value);
                    match <[Number; 3]>::try_from(values) {
                        Ok(values) => {
                            held_bits -= values.iter().map(Number::bits).sum::<usize>();
                            modular_power(values, store)?
                        }
                        Err(values) => {
                            let next = store.cells().argument(whole, values.len());
                            pending.push(PendingFunction::ModularPower(whole, values));
                            break next;
                        }
                    }
                }
            };
        };
    }
}

/// If a dereferenced term applies a function, that function waiting for its first argument.
#[inline]
fn waiting_function(store: &Store, term: Cell) -> Option<PendingFunction> {
    let cells = store.cells();
    match term.is(Tag::Structure).then(|| Functor::of_header(cells.at(term.index())))?.parts() {
        (name, 2) => Some(PendingFunction::Left(
            Binary::of_atom(store, name)?,
            cells.deref(cells.at(term.index() + 2)),
        )),
        (name, 1) => Unary::of_atom(store, name).map(PendingFunction::Unary),
        (name, 3) if store.text(name) == MODULAR_POWER => {
            Some(PendingFunction::ModularPower(term, Vec::new()))
        }
        _ => None,
    }
}

/// The value of what is neither a number nor a function of other expressions.
#[cold]
fn leaf(store: &mut Store, term: Cell, context: &mut EvalContext<'_>) -> Fallible<Number> {
    let code = |text: &str| {
        let mut characters = text.chars();
        characters.next().filter(|_| characters.as_str().is_empty()).map(|only| Number::Integer(only as i64))
    };
    let one_character = || Fault::type_error("[]", term).with_message("a list or a string is no number");
    let Some(functor) = store.cells().functor(term) else {
        let (text, _) = store.cells().string(term).ok_or_else(Fault::instantiation)?;
        return code(text).ok_or_else(one_character);
    };
    if functor == Functor::PAIR && !context.iso {
        let [head, tail] = [0, 1].map(|position| store.cells().argument(term, position));
        if tail != Cell::NIL {
            return Err(one_character());
        }
        let value = head.as_small().map(Number::Integer).or_else(|| code(store.text(head.as_atom()?)));
        return value.ok_or_else(|| Fault::expected("character", head));
    }
    match Constant::of_atom(store, functor.name()).filter(|_| functor.arity() == 0) {
        Some(constant) => Ok(constant.value(context)),
        None => Err(Fault::type_error("evaluable", store.indicator(functor))),
    }
}

/// The numbers of arguments that the arithmetic functions of this name take.
pub(crate) fn function_arities(name: &str) -> Vec<usize> {
    let exists = [
        Constant::of(name).is_some(),
        Unary::of(name).is_some(),
        Binary::of(name).is_some(),
        name == MODULAR_POWER,
    ];
    (0..exists.len()).filter(|&arity| exists[arity]).collect()
}
