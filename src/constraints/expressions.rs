//! Arithmetic constraints. An expression becomes a linear sum, in which a new variable stands for each part that
//! is not linear.

use smallvec::SmallVec;

use super::posting::huge_integer;
use super::{Posted, Posting, Refusal, integer, integer_term};
use crate::fd::{Comparison, Connective, Constraint, Function, Gate, Int, Operation, Sum, Var};
use crate::term::{Atom, Cell, Cells, Fault, Functor, Store, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "#=" => Self::Equal,
            "#\\=" => Self::Unequal,
            "#<" => Self::Less,
            "#=<" => Self::AtMost,
            "#>" => Self::Greater,
            "#>=" => Self::AtLeast,
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The same as a comparison of one sum with zero.
    pub(super) fn against_zero(self, left: Sum, right: Sum) -> (Sum, Comparison) {
        match self {
            Self::Equal => (left.minus(right), Comparison::Equal),
            Self::Unequal => (left.minus(right), Comparison::Unequal),
            Self::AtMost => (left.minus(right), Comparison::AtMost),
            Self::AtLeast => (right.minus(left), Comparison::AtMost),
            Self::Less => (left.minus(right).plus(Int::ONE.into()), Comparison::AtMost),
            Self::Greater => (right.minus(left).plus(Int::ONE.into()), Comparison::AtMost),
        }
    }
}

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
enum Operator {
    Add,
    Subtract,
    Negate,
    Complement,
    ShiftLeft,
    ShiftRight,
    Apply(Operation),
}

impl Operator {
    #[inline]
    fn of(store: &Store, functor: Functor) -> Option<Self> {
        const COMPLEMENT: Atom = Atom::ascii(b'\\');
        Some(match functor.parts() {
            (Atom::PLUS, 2) => Self::Add,
            (Atom::MINUS, 2) => Self::Subtract,
            (Atom::MINUS, 1) => Self::Negate,
            (COMPLEMENT, 1) => Self::Complement,
            (Atom::SHIFT_LEFT, 2) => Self::ShiftLeft,
            (Atom::SHIFT_RIGHT, 2) => Self::ShiftRight,
            (name, arity) => {
                let &(_, operation) = OPERATIONS.iter().find(|known| known.0 == store.text(name))?;
                (arity == if operation.is_unary() { 1 } else { 2 }).then_some(Self::Apply(operation))?
            }
        })
    }
}

/// An operator that waits for the sum being made.
enum Pending {
    Unary(Operator),
    /// That sum is the left operand, and the right one is still a term.
    Left(Operator, Cell),
    Right(Operator, Sum),
}

/// The value of a shallow expression over small integers, if it is defined and small at every step.
#[inline]
pub(crate) fn quick_value(cells: Cells<'_>, term: Cell) -> Option<i64> {
    const MAX_DEPTH: u8 = 12;
    let term = cells.deref(term);
    term.as_small().or_else(|| quick_compound(cells, term, MAX_DEPTH))
}

fn quick_compound(cells: Cells<'_>, term: Cell, depth: u8) -> Option<i64> {
    let functor =
        (term.is(Tag::Structure) && depth > 0).then(|| Functor::of_header(cells.at(term.index())))?;
    let operand = |position| {
        let operand = cells.argument(term, position);
        operand.as_small().or_else(|| quick_compound(cells, operand, depth - 1))
    };
    let value = match functor.parts() {
        (Atom::MINUS, 1) => -operand(0)?,
        (Atom::ABS, 1) => operand(0)?.abs(),
        (name, 2) => match (name, operand(0)?, operand(1)?) {
            (Atom::PLUS, x, y) => x + y,
            (Atom::MINUS, x, y) => x - y,
            (Atom::STAR, x, y) => x.checked_mul(y)?,
            (Atom::INTEGER_DIVIDE, x, y) => x.checked_div(y)?,
            (Atom::REM, x, y) => x.checked_rem(y)?,
            (Atom::DIV, x, y @ 1..) => x.div_euclid(y),
            (Atom::MOD, x, y @ 1..) => x.rem_euclid(y),
            (Atom::MIN, x, y) => x.min(y),
            (Atom::MAX, x, y) => x.max(y),
            (Atom::CARET, x, y) => x.checked_pow(y.try_into().ok()?)?,
            _ => return None,
        },
        _ => return None,
    };
    Cell::try_small(value).map(|_| value)
}

/// What to do where an operation has no value, as when it divides by zero.
pub(super) enum Undefined<'a> {
    Fail,
    /// Go on with some value, and add a truth value that says whether the operation was defined.
    Note(&'a mut Vec<Var>),
}

impl Posting<'_> {
    /// Posts that two dereferenced expressions are so related.
    pub fn relate(&mut self, left: Cell, relation: Relation, right: Cell) -> Posted {
        // A side that needs its own treatment goes last.
        let is_special = |side: Cell| match relation {
            Relation::Equal => side.is_variable(),
            Relation::Unequal => self.store.matching::<1>(side, Atom::ABS).is_some(),
            _ => false,
        };
        let Some((special, other)) =
            [(left, right), (right, left)].into_iter().find(|pair| is_special(pair.0))
        else {
            let left = self.expression(left, &mut Undefined::Fail)?;
            return self.relate_sum(left, relation, right);
        };
        let other = self.expression(other, &mut Undefined::Fail)?;
        match (other.as_constant(), self.store.matching(special, Atom::ABS)) {
            (Some(value), None) => {
                let value = integer_term(self.store, value);
                self.unify(special, value)
            }
            (Some(distance), Some([inner])) => {
                let inner = self.expression(inner, &mut Undefined::Fail)?;
                if distance.sign() >= 0 {
                    let [above, below] =
                        [distance.clone(), -distance].map(|avoided| inner.clone().minus(avoided.into()));
                    self.solver.compare(above, Comparison::Unequal)?;
                    self.solver.restating(|solver| solver.compare(below, Comparison::Unequal))?;
                }
                Ok(())
            }
            (None, _) if special == right => self.relate_sum(other, relation, special),
            (None, _) => {
                let (sum, comparison) =
                    relation.against_zero(self.expression(special, &mut Undefined::Fail)?, other);
                Ok(self.solver.compare(sum, comparison)?)
            }
        }
    }

    pub fn relate_sum(&mut self, left: Sum, relation: Relation, right: Cell) -> Posted {
        let (sum, comparison) = relation.against_zero(left, self.expression(right, &mut Undefined::Fail)?);
        Ok(self.solver.compare(sum, comparison)?)
    }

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
        let mut pending: SmallVec<[Pending; 4]> = SmallVec::new();
        let (mut term, mut held) = (self.store.deref(expression), 0);
        loop {
            self.step(expression, size_of_val(&pending[..]) + held)?;
            let cells = self.store.cells();
            let functor = term.is(Tag::Structure).then(|| Functor::of_header(cells.at(term.index())));
            if let Some((functor, operator)) =
                functor.and_then(|functor| Some((functor, Operator::of(self.store, functor)?)))
            {
                pending.push(match functor.arity() {
                    1 => Pending::Unary(operator),
                    _ => Pending::Left(operator, cells.argument(term, 1)),
                });
                term = cells.argument(term, 0);
                continue;
            }
            let mut sum = self.leaf(term)?;
            term = loop {
                sum = match pending.pop() {
                    None => return Ok(sum),
                    Some(Pending::Unary(operator)) => self.combine(operator, sum, None, undefined)?,
                    Some(Pending::Left(operator, right)) => {
                        held += sum.bytes();
                        pending.push(Pending::Right(operator, sum));
                        break right;
                    }
                    Some(Pending::Right(operator, left)) => {
                        held -= left.bytes();
                        self.combine(operator, left, Some(sum), undefined)?
                    }
                };
                self.store.watch.spend(sum.bytes() / 64)?;
            };
        }
    }

    fn combine(
        &mut self,
        operator: Operator,
        x: Sum,
        y: Option<Sum>,
        undefined: &mut Undefined<'_>,
    ) -> Posted<Sum> {
        let Some(y) = y else {
            return match operator {
                Operator::Apply(operation) => self.apply(operation, x.clone(), x, undefined),
                Operator::Complement => Ok(Sum::from(Int::from(-1)).minus(x)),
                _ => Ok(Sum::from(Int::ZERO).minus(x)),
            };
        };
        match operator {
            Operator::Apply(operation) => self.apply(operation, x, y, undefined),
            Operator::Subtract => Ok(x.minus(y)),
            Operator::ShiftLeft | Operator::ShiftRight => {
                let is_reversed = y.as_constant().is_some_and(|places| places.sign() < 0);
                let places = if is_reversed { y.times(&Int::from(-1)) } else { y };
                let factor = self.apply(Operation::Power, Int::from(2).into(), places, undefined)?;
                let grows = matches!(operator, Operator::ShiftLeft) != is_reversed;
                self.apply(if grows { Operation::Multiply } else { Operation::Divide }, x, factor, undefined)
            }
            _ => Ok(x.plus(y)),
        }
    }

    fn apply(&mut self, operation: Operation, x: Sum, y: Sum, undefined: &mut Undefined<'_>) -> Posted<Sum> {
        let result = match (x.as_constant().cloned(), y.as_constant().cloned()) {
            (Some(x), Some(y)) => match (operation.apply(&x, &y), undefined) {
                (Some(value), _) => value.into(),
                (None, Undefined::Fail) => return Err(Refusal::Conflict),
                (None, Undefined::Note(conditions)) => {
                    conditions.push(self.solver.variable_between(0, 0));
                    Int::ZERO.into()
                }
            },
            (Some(factor), None) if operation == Operation::Multiply => y.times(&factor),
            (None, Some(factor)) if operation == Operation::Multiply => x.times(&factor),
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
                let is_natural = self.truth_of(Sum::from(Int::ZERO).minus(y.into()), Comparison::AtMost)?;
                let truth = self.solver.variable_between(0, 1);
                self.solver.post(Constraint::Gate(Gate {
                    connective: Connective::Or,
                    x: is_unit,
                    y: is_natural,
                    truth,
                }));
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
