//! An expression becomes a linear sum, in which a new variable stands for each part that is not linear.

use smallvec::SmallVec;

use super::integers::huge_integer;
use super::{Posted, Posting, integer};
use crate::fd::{Comparison, Conflict, Connective, Constraint, Function, Gate, Int, Operation, Sum, Var};
use crate::term::{Atom, Cell, Fault, Functor, Store, Tag};

/// The operations that are not linear, by name.
pub(super) const OPERATIONS: [(&str, Operation); 15] = [
    ("*", Operation::Multiply),
    ("//", Operation::Quotient),
    ("div", Operation::Divide),
    ("rem", Operation::Remainder),
    ("mod", Operation::Modulo),
    ("^", Operation::Power),
    ("abs", Operation::Abs),
    ("min", Operation::Min),
    ("max", Operation::Max),
    ("/\\", Operation::And),
    ("\\/", Operation::Or),
    ("xor", Operation::Xor),
    ("msb", Operation::HighestBit),
    ("lsb", Operation::LowestBit),
    ("popcount", Operation::Population),
];

#[derive(Clone, Copy)]
enum UnaryOperator {
    Negate,
    Complement,
    Apply(Operation),
}

#[derive(Clone, Copy)]
enum BinaryOperator {
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Apply(Operation),
}

/// An operator that waits for the sum being made.
enum PendingOperator {
    Unary(UnaryOperator),
    /// That sum is the left operand, and the right one is still a term.
    Left(BinaryOperator, Cell),
    Right(BinaryOperator, Sum),
}

impl PendingOperator {
    fn takes_factors(&self) -> bool {
        use BinaryOperator::Apply;
        matches!(self, Self::Left(Apply(Operation::Multiply), _) | Self::Right(Apply(Operation::Multiply), _))
    }

    /// The operator at the top of a dereferenced term, if there is one, as it waits for its first operand.
    #[inline]
    fn of(store: &Store, term: Cell) -> Option<Self> {
        const COMPLEMENT: Atom = Atom::ascii(b'\\');
        let cells = store.cells();
        let binary = |operator| Self::Left(operator, cells.argument(term, 1));
        Some(match term.is(Tag::Structure).then(|| Functor::of_header(cells.at(term.index())))?.parts() {
            (Atom::PLUS, 2) => binary(BinaryOperator::Add),
            (Atom::MINUS, 2) => binary(BinaryOperator::Subtract),
            (Atom::MINUS, 1) => Self::Unary(UnaryOperator::Negate),
            (COMPLEMENT, 1) => Self::Unary(UnaryOperator::Complement),
            (Atom::SHIFT_LEFT, 2) => binary(BinaryOperator::ShiftLeft),
            (Atom::SHIFT_RIGHT, 2) => binary(BinaryOperator::ShiftRight),
            (name, arity) => match (OPERATIONS.iter().find(|known| known.0 == store.text(name))?.1, arity) {
                (operation, 1) if operation.is_unary() => Self::Unary(UnaryOperator::Apply(operation)),
                (operation, 2) if !operation.is_unary() => binary(BinaryOperator::Apply(operation)),
                _ => return None,
            },
        })
    }
}

/// What to do where an operation has no value, as when it divides by zero.
pub(super) enum Undefined<'a> {
    Fail,
    /// Go on with some value, and add a truth value that says whether the operation was defined.
    Note(&'a mut Vec<Var>),
}

impl Posting<'_> {
    /// The variable or integer that `?(X)` or `#(X)` marks.
    pub(super) fn unmarked(&self, term: Cell) -> Option<Cell> {
        [b'?', b'#']
            .into_iter()
            .find_map(|mark| self.store.matching(term, Atom::ascii(mark)))
            .map(|[inner]| inner)
    }

    fn leaf(&mut self, term: Cell) -> Posted<Sum> {
        let marked = self.unmarked(term);
        let term = marked.unwrap_or(term);
        if term.is_variable() {
            return Ok(self.variable(term).into());
        }
        let is_division = self.store.matching::<2>(term, Atom::SLASH).is_some();
        let advice = if is_division {
            "constraints are over integers: divide with //"
        } else {
            "constraints are over integers"
        };
        match integer(self.store, term) {
            Err(_) if marked.is_none() => {
                Err(Fault::domain("clpfd_expression", term).with_message(advice).into())
            }
            value => Ok(value?.into()),
        }
    }

    pub(super) fn expression(&mut self, expression: Cell, undefined: &mut Undefined<'_>) -> Posted<Sum> {
        let mut pending: SmallVec<[PendingOperator; 4]> = SmallVec::new();
        let (mut term, mut held) = (self.store.deref(expression), 0);
        loop {
            self.step(expression, size_of_val(&pending[..]) + held)?;
            if !pending.last().is_some_and(PendingOperator::takes_factors) {
                term = self.with_powers(term)?;
            }
            if let Some(operator) = PendingOperator::of(self.store, term) {
                pending.push(operator);
                term = self.store.cells().argument(term, 0);
                continue;
            }
            let mut sum = self.leaf(term)?;
            term = loop {
                sum = match pending.pop() {
                    None => return Ok(sum),
                    Some(PendingOperator::Unary(operator)) => self.unary(operator, sum, undefined)?,
                    Some(PendingOperator::Left(operator, right)) => {
                        held += sum.bytes();
                        pending.push(PendingOperator::Right(operator, sum));
                        break right;
                    }
                    Some(PendingOperator::Right(operator, left)) => {
                        held -= left.bytes();
                        self.binary(operator, left, sum, undefined)?
                    }
                };
                self.store.budget.spend(sum.bytes() / 64)?;
            };
        }
    }

    fn unary(&mut self, operator: UnaryOperator, x: Sum, undefined: &mut Undefined<'_>) -> Posted<Sum> {
        match operator {
            UnaryOperator::Negate => Ok(x.negated()),
            UnaryOperator::Complement => Ok(x.plus(Int::ONE.into()).negated()),
            UnaryOperator::Apply(operation) => self.apply(operation, x.clone(), x, undefined),
        }
    }

    fn binary(
        &mut self,
        operator: BinaryOperator,
        x: Sum,
        y: Sum,
        undefined: &mut Undefined<'_>,
    ) -> Posted<Sum> {
        match operator {
            BinaryOperator::Add => Ok(x.plus(y)),
            BinaryOperator::Subtract => Ok(x.minus(y)),
            BinaryOperator::Apply(operation) => self.apply(operation, x, y, undefined),
            BinaryOperator::ShiftLeft => self.shift_left(x, y),
            BinaryOperator::ShiftRight => self.shift_left(x, y.negated()),
        }
    }

    /// A shift by a negative number of places goes the other way, so one of unknown sign is two, of which one is by 0.
    fn shift_left(&mut self, mut x: Sum, places: Sum) -> Posted<Sum> {
        for (scaling, places) in
            [(Operation::Multiply, places.clone()), (Operation::Divide, places.negated())]
        {
            let places = match places.bounds(self.solver)? {
                (_, greatest) if greatest.sign() <= 0 => continue,
                (least, _) if least.sign() >= 0 => places,
                _ => self.apply(Operation::Max, places, Int::ZERO.into(), &mut Undefined::Fail)?,
            };
            let factor = self.apply(Operation::Power, Int::from(2).into(), places, &mut Undefined::Fail)?;
            x = self.apply(scaling, x, factor, &mut Undefined::Fail)?;
        }
        Ok(x)
    }

    fn apply(&mut self, operation: Operation, x: Sum, y: Sum, undefined: &mut Undefined<'_>) -> Posted<Sum> {
        let result = match (x.as_constant().cloned(), y.as_constant().cloned()) {
            (Some(x), Some(y)) => match (operation.apply(&x, &y), undefined) {
                (Some(value), _) => value.into(),
                (None, Undefined::Fail) => return Err(Conflict.into()),
                (None, Undefined::Note(conditions)) => {
                    conditions.push(self.solver.variable_between(0, 0));
                    Int::ZERO.into()
                }
            },
            (Some(factor), None) if operation == Operation::Multiply => {
                y.times(&factor, &self.store.budget)?
            }
            (None, Some(factor)) if operation == Operation::Multiply => {
                x.times(&factor, &self.store.budget)?
            }
            _ => {
                let x = self.solver.variable_for(x)?;
                let y = if operation.is_unary() { x } else { self.solver.variable_for(y)? };
                let mut function = Function { operation, x, y, z: self.solver.variable() };
                if let Undefined::Note(conditions) = undefined {
                    conditions.extend(self.make_total(&mut function)?);
                }
                self.solver.post_with_repeats(Constraint::Function(function))?;
                function.z.into()
            }
        };
        let is_too_large = |number: &Int| !number.is_finite() || number.is_too_large();
        if is_too_large(&result.constant) || result.terms.iter().any(|term| is_too_large(&term.0)) {
            return Err(huge_integer().into());
        }
        Ok(result)
    }

    /// If a function can be undefined, gives it operands for which it is not, and that are its own where it is
    /// defined. Returns the truth value that says whether it is.
    fn make_total(&mut self, function: &mut Function) -> Posted<Option<Var>> {
        let Function { operation, x, y, .. } = *function;
        let one = || Sum::from(Int::ONE);
        let fail = &mut Undefined::Fail;
        let (defined, operand) = match operation {
            Operation::Quotient | Operation::Divide | Operation::Remainder | Operation::Modulo
                if self.solver.domains.has(y, 0) =>
            {
                let defined = self.truth_of(y.into(), Comparison::Unequal)?;
                (defined, Sum::from(y).plus(one()).minus(defined.into()))
            }
            Operation::Power if self.solver.domains.lower(y).sign() < 0 => {
                let size = self.apply(Operation::Abs, x.into(), x.into(), fail)?;
                let is_unit = self.truth_of(size.minus(one()), Comparison::Equal)?;
                let is_natural = self.truth_of(Sum::from(y).negated(), Comparison::AtMost)?;
                let truth = self.solver.variable_between(0, 1);
                self.solver.post(Constraint::Gate(Gate {
                    connective: Connective::Or,
                    x: is_unit,
                    y: is_natural,
                    truth,
                }))?;
                (truth, self.apply(Operation::Multiply, y.into(), truth.into(), fail)?)
            }
            Operation::HighestBit | Operation::LowestBit | Operation::Population => {
                let least = Sum::from(Int::from(i64::from(operation != Operation::Population)));
                let defined = self.truth_of(least.clone().minus(x.into()), Comparison::AtMost)?;
                (defined, self.apply(Operation::Max, x.into(), least, fail)?)
            }
            _ => return Ok(None),
        };
        function.y = self.solver.variable_for(operand)?;
        if operation.is_unary() {
            function.x = function.y;
        }
        Ok(Some(defined))
    }

    /// A new variable that says whether a sum compares so with zero.
    pub(super) fn truth_of(&mut self, sum: Sum, comparison: Comparison) -> Posted<Var> {
        let truth = self.solver.variable_between(0, 1);
        self.solver.compare_reified(sum, comparison, truth)?;
        Ok(truth)
    }
}
