//! Steps that compute and compare. Small integers never leave their tagged form.

use crate::arith::{Binary, Word, integer_result, word_value};
use crate::compile::{Arithmetic, Relation};
use crate::machine::registers::{Address, Flow, Registers};
use crate::machine::{Incident, Machine, jit};
use crate::term::{Atom, Cell, Fallible, Functor, Tag};

const TAG: i64 = Tag::Integer as i64;

/// The tagged word of an operand, if it is a small integer.
#[inline(always)]
fn small(r: &mut Registers<'_>, number: usize) -> Option<i64> {
    let cell = r.get(number);
    if cell.is(Tag::Integer) {
        return Some(cell.bits() as i64);
    }
    let cell = r.deref(cell);
    r.set(number, cell);
    cell.is(Tag::Integer).then_some(cell.bits() as i64)
}

/// Operand `first` and the next one, or with `CONSTANT` the instruction's constant.
#[inline(always)]
fn both_small<const CONSTANT: bool>(r: &mut Registers<'_>, first: usize) -> Option<(i64, i64)> {
    let left = small(r, first)?;
    Some((left, if CONSTANT { r.operands().constant as i64 } else { small(r, first + 1)? }))
}

/// `None` on overflow. In WebAssembly, where the exact check is a call, also within a factor of two of it.
#[inline(always)]
fn multiply(left: i64, right: i64) -> Option<i64> {
    if cfg!(target_family = "wasm") {
        let spare_bits = left.unsigned_abs().leading_zeros() + right.unsigned_abs().leading_zeros();
        (spare_bits > i64::BITS).then(|| left * right)
    } else {
        left.checked_mul(right)
    }
}

/// `None` where the result is not a small integer, or is left to the slow path.
#[inline(always)]
fn apply(operation: Arithmetic, left: i64, right: i64) -> Option<Cell> {
    let (a, b) = (left >> 3, right >> 3);
    let tagged = |word: i64| Cell::from_bits(word as u64);
    let rounds_away = |remainder: i64| remainder != 0 && (remainder ^ b) < 0;
    match operation {
        Arithmetic::Add => left.checked_add(right - TAG).map(tagged),
        Arithmetic::Subtract => left.checked_sub(right - TAG).map(tagged),
        Arithmetic::Multiply => multiply(a, right - TAG).map(|product| tagged(product + TAG)),
        Arithmetic::IntegerDivide => Cell::try_small(a.checked_div(b)?),
        Arithmetic::Rem => a.checked_rem(b).map(Cell::small),
        Arithmetic::Mod => {
            a.checked_rem(b).map(|rest| Cell::small(if rounds_away(rest) { rest + b } else { rest }))
        }
        Arithmetic::Div => Cell::try_small(a.checked_div(b)? - i64::from(rounds_away(a % b))),
        Arithmetic::Min => Some(tagged(left.min(right))),
        Arithmetic::Max => Some(tagged(left.max(right))),
        Arithmetic::BitAnd => Some(tagged(left & right)),
        Arithmetic::BitOr => Some(tagged(left | right)),
        Arithmetic::Xor => Some(tagged(left ^ right | TAG)),
        Arithmetic::ShiftLeft => {
            (0..60).contains(&b).then(|| multiply(left - TAG, 1 << b))?.map(|x| tagged(x + TAG))
        }
        Arithmetic::ShiftRight => (0..64).contains(&b).then(|| Cell::small(a >> b)),
        Arithmetic::Negate => Cell::try_small(-a),
        Arithmetic::Abs => Cell::try_small(a.abs()),
        Arithmetic::Divide | Arithmetic::IntegerPower | Arithmetic::Power => None,
    }
}

#[inline(always)]
fn compute<const OPERATION: usize, const CONSTANT: bool>(r: &mut Registers<'_>) -> Flow {
    let operation = Arithmetic::ALL[OPERATION].0;
    match both_small::<CONSTANT>(r, 1).and_then(|(left, right)| apply(operation, left, right)) {
        Some(result) => {
            r.set(0, result);
            Flow::Next
        }
        None if matches!(
            operation,
            Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply | Arithmetic::Divide
        ) =>
        {
            Flow::OutOfLine(compute_floats::<OPERATION, CONSTANT>)
        }
        None => compute_slowly::<OPERATION, CONSTANT>(),
    }
}

/// Operand `first` and the next one or the constant, if one is a float and the other a float or an exact integer.
#[inline(always)]
fn both_real<const CONSTANT: bool>(r: &Registers<'_>, first: usize) -> Option<(f64, f64)> {
    let left = r.deref(r.get(first));
    let right = if CONSTANT { r.operands().cell() } else { r.deref(r.get(first + 1)) };
    let real = |term: Cell| match term.as_small() {
        Some(value) if value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => Some(value as f64),
        _ if term.is(Tag::Box) && r.field(term, Tag::Box, 0) == Cell::FLOAT_HEADER => {
            Some(f64::from_bits(r.field(term, Tag::Box, 1).bits()))
        }
        _ => None,
    };
    if left.is(Tag::Box) || right.is(Tag::Box) { real(left).zip(real(right)) } else { None }
}

#[inline(never)]
fn compute_floats<const OPERATION: usize, const CONSTANT: bool>(
    at: Address,
    machine: &mut Machine,
    heap: *mut Cell,
    top: usize,
) {
    let mut r = Registers { at, machine, heap, top };
    let result = both_real::<CONSTANT>(&r, 1).map_or(f64::NAN, |(a, b)| match Arithmetic::ALL[OPERATION].0 {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        _ => a / b,
    });
    if !result.is_finite() {
        return r.follow(compute_slowly::<OPERATION, CONSTANT>());
    }
    if let Some(flow) = jit::on_floats(&r) {
        return r.follow(flow);
    }
    r.store(top, Cell::FLOAT_HEADER);
    r.store(top + 8, Cell::from_bits(result.to_bits()));
    r.set(0, Cell::from_bits(top as u64 + Tag::Box as u64));
    r.top += 16;
    r.finish(Flow::Next);
}

#[inline(always)]
fn compute_slowly<const OPERATION: usize, const CONSTANT: bool>() -> Flow {
    Flow::Slow(|m, at| {
        let right = if CONSTANT { at.operands().cell() } else { m.operand(at, 2) };
        let (functor, left) = (Arithmetic::ALL[OPERATION].1, m.operand(at, 1));
        match m.compute_words(functor, left, right) {
            Some(word) => m.deliver_word(at, word),
            None => m.compute_in_full(at, functor, [left, right]),
        }
    })
}

#[inline(always)]
pub fn arithmetic<const OPERATION: usize>(r: &mut Registers<'_>) -> Flow {
    compute::<OPERATION, false>(r)
}

#[inline(always)]
pub fn arithmetic_constant<const OPERATION: usize>(r: &mut Registers<'_>) -> Flow {
    compute::<OPERATION, true>(r)
}

#[inline(always)]
pub fn evaluate(r: &mut Registers<'_>) -> Flow {
    let Some(value) = small(r, 1) else {
        return Flow::Slow(|m, at| {
            if let Some(word) = word_value(m.store.cells(), m.operand(at, 1), m.env.flags.dialect()) {
                return m.deliver_word(at, word);
            }
            let result = m.evaluate(m.operand(at, 1)).map(|number| m.store.number(&number));
            m.deliver_result(
                at,
                result,
                Functor::new(Atom::IS, 2),
                [Incident::UNSEEN.into(), m.operand(at, 1)],
            )
        });
    };
    r.set(0, Cell::from_bits(value as u64));
    Flow::Next
}

#[inline(always)]
fn holds(relation: usize, left: i64, right: i64) -> bool {
    match Relation(relation as u8) {
        Relation::LESS => left < right,
        Relation::EQUAL => left == right,
        Relation::AT_MOST => left <= right,
        Relation::GREATER => left > right,
        Relation::UNEQUAL => left != right,
        _ => left >= right,
    }
}

#[inline(always)]
fn comparison<const RELATION: usize, const CONSTANT: bool>(r: &mut Registers<'_>) -> Flow {
    match both_small::<CONSTANT>(r, 0) {
        Some((left, right)) => r.go_on_if(holds(RELATION, left, right)),
        None => Flow::OutOfLine(compare_floats::<RELATION, CONSTANT>),
    }
}

#[inline(never)]
fn compare_floats<const RELATION: usize, const CONSTANT: bool>(
    at: Address,
    machine: &mut Machine,
    heap: *mut Cell,
    top: usize,
) {
    let r = Registers { at, machine, heap, top };
    let flow = match both_real::<CONSTANT>(&r, 0) {
        Some((a, b)) => jit::on_floats(&r)
            .unwrap_or(Flow::Jump(Machine::branch(at, Relation(RELATION as u8).holds(a.partial_cmp(&b))))),
        None => Flow::Slow(|m, at| {
            let right = if CONSTANT { at.operands().cell() } else { m.operand(at, 1) };
            let relation = Relation(RELATION as u8);
            match m.compare_values(m.operand(at, 0), right) {
                Ok(order) => Machine::branch(at, relation.holds(order)),
                Err(fault) => m.raise_at(at, fault, relation.functor(), [m.operand(at, 0), right]),
            }
        }),
    };
    r.follow(flow);
}

#[inline(always)]
pub fn compare<const RELATION: usize>(r: &mut Registers<'_>) -> Flow {
    comparison::<RELATION, false>(r)
}

#[inline(always)]
pub fn compare_constant<const RELATION: usize>(r: &mut Registers<'_>) -> Flow {
    comparison::<RELATION, true>(r)
}

#[inline(always)]
pub fn decide<const RELATION: usize>(r: &mut Registers<'_>) -> Flow {
    both_small::<false>(r, 0).map_or(r.other(), |(left, right)| r.go_on_if(holds(RELATION, left, right)))
}

#[inline(always)]
pub fn decide_constant<const RELATION: usize>(r: &mut Registers<'_>) -> Flow {
    both_small::<true>(r, 0).map_or(r.other(), |(left, right)| r.go_on_if(holds(RELATION, left, right)))
}

impl Machine {
    #[inline(always)]
    fn compute_words(&self, functor: Functor, left: Cell, right: Cell) -> Option<Word> {
        let (cells, dialect) = (self.store.cells(), self.env.flags.dialect());
        let left = word_value(cells, left, dialect)?;
        match functor.parts() {
            (name, 1) => left.unary(name, dialect.iso),
            (name, _) => {
                left.binary(Binary::of_known_atom(name)?, word_value(cells, right, dialect)?, dialect)
            }
        }
    }

    #[inline(always)]
    fn deliver_word(&mut self, at: Address, word: Word) -> Address {
        let number = word.term(&mut self.store);
        self.set_operand(at, 0, number);
        at.next()
    }

    #[inline(never)]
    fn compute_in_full(&mut self, at: Address, functor: Functor, operands: [Cell; 2]) -> Address {
        let [left, right] = operands.map(|operand| self.store.deref(operand));
        let function = Binary::of_known_atom(functor.name()).filter(|_| functor.arity() == 2);
        let result =
            match function.and_then(|function| integer_result(&mut self.store, function, left, right)) {
                Some(integer) => Ok(integer),
                None => {
                    let top = self.store.heap.top();
                    let expression = self.store.structure(functor.name(), &[left, right][..functor.arity()]);
                    self.evaluate_in_full(expression).map(|number| {
                        self.store.heap.truncate(top);
                        self.store.number(&number)
                    })
                }
            };
        self.deliver_result(at, result, functor, operands)
    }

    #[inline]
    fn deliver_result(
        &mut self,
        at: Address,
        result: Fallible<Cell>,
        operation: Functor,
        operands: [Cell; 2],
    ) -> Address {
        match result {
            Ok(number) => {
                self.set_operand(at, 0, number);
                at.next()
            }
            Err(fault) => self.raise_at(at, fault, operation, operands),
        }
    }

    /// Evaluates two expressions and compares their values. `None` if either is NaN.
    pub fn compare_values(&mut self, left: Cell, right: Cell) -> Fallible<Option<std::cmp::Ordering>> {
        let word = |term| word_value(self.store.cells(), term, self.env.flags.dialect());
        let big = || self.store.cells().compare_big(self.store.deref(left), self.store.deref(right));
        match word(left).and_then(|left| left.compare(word(right)?)).or_else(big) {
            Some(order) => Ok(Some(order)),
            None => {
                let (left, right) = (self.evaluate_in_full(left)?, self.evaluate_in_full(right)?);
                self.store.budget.spend(left.bits() + right.bits()).map(|()| left.compare(&right))
            }
        }
    }
}
