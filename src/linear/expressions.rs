//! Reading an expression as a sum of multiples of variables and, where it is not linear, of products.
//!
//! The terms of all the operands that wait lie in one vector, so that adding two moves nothing.

use super::LinearPosting;
use super::numbers::{field_name, ratio_of};
use crate::simplex::{Failure, Ratio, Scalar, Solved, Var};
use crate::term::{Atom, Cell, Fallible, Fault, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Add,
    Negate,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Abs,
    Sin,
    Cos,
    Tan,
}

enum Task {
    Read(Cell),
    Apply(Operation),
}

/// The terms are in the order of their variables, and none is zero. A product has a number beyond those of all variables.
#[derive(Clone)]
pub(super) struct Sum {
    pub terms: Vec<(Var, Ratio)>,
    pub constant: Ratio,
}

impl From<Ratio> for Sum {
    fn from(constant: Ratio) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl Sum {
    pub fn as_number(&self) -> Option<&Ratio> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn negate(&mut self) {
        self.terms.iter_mut().for_each(|term| term.1.numerator.negate());
        self.constant.numerator.negate();
    }
}

#[derive(Default)]
pub(super) struct Stacks {
    tasks: Vec<Task>,
    /// Where the terms of each operand start, and its constant.
    operands: Vec<(usize, Ratio)>,
    terms: Vec<(Var, Ratio)>,
}

impl Stacks {
    /// Empties them, and gives back the room that a large expression has needed.
    pub fn reset(&mut self) {
        if self.tasks.capacity() + self.operands.capacity() + self.terms.capacity() > 1 << 10 {
            *self = Self::default();
        }
        self.tasks.clear();
        self.operands.clear();
        self.terms.clear();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.tasks[..]) + size_of_val(&self.operands[..]) + size_of_val(&self.terms[..])
    }

    fn pop(&mut self) -> (usize, Ratio) {
        self.operands.pop().unwrap_or((0, Ratio::ZERO))
    }

    fn push(&mut self, mut sum: Sum) {
        self.operands.push((self.terms.len(), sum.constant));
        self.terms.append(&mut sum.terms);
    }
}

impl LinearPosting<'_> {
    /// `left - right`. Variables that are new to the tableau are numbered from left to right.
    pub(super) fn difference(&mut self, left: Cell, right: Cell) -> Solved<Sum> {
        let tasks = [
            Task::Apply(Operation::Add),
            Task::Apply(Operation::Negate),
            Task::Read(right),
            Task::Read(left),
        ];
        self.stacks.tasks.extend(tasks);
        while let Some(task) = self.stacks.tasks.pop() {
            match task {
                Task::Read(term) => {
                    self.step(&[left, right], self.stacks.bytes())?;
                    self.read(self.store.deref(term))?;
                }
                Task::Apply(operation) => self.apply(operation)?,
            }
        }
        Ok(self.pop_sum()?)
    }

    fn read(&mut self, term: Cell) -> Fallible<()> {
        let start = self.stacks.terms.len();
        if let Some(value) = term.as_small() {
            self.stacks.operands.push((start, Scalar::Small(value).into()));
            return Ok(());
        }
        if term.is_variable() {
            let var = self.variable(term)?;
            self.stacks.operands.push((start, Ratio::ZERO));
            self.stacks.terms.push((var, Ratio::ONE));
            return Ok(());
        }
        let refusal = || Fault::type_error(&format!("{}_expression", field_name(self.field)), term);
        let (name, arguments) = match self.store.shape(term) {
            Shape::Compound(name, arguments) => (name, arguments),
            Shape::Number(number) => {
                let number = ratio_of(number, self.arithmetic())?;
                self.stacks.operands.push((start, number));
                return Ok(());
            }
            _ => return Err(refusal()),
        };
        let operations: &[Operation] = match (name, arguments.len()) {
            (Atom::PLUS, 1) => &[],
            (Atom::PLUS, 2) => &[Operation::Add],
            (Atom::MINUS, 1) => &[Operation::Negate],
            (Atom::MINUS, 2) => &[Operation::Add, Operation::Negate],
            (Atom::STAR, 2) => &[Operation::Multiply],
            (Atom::SLASH, 2) => &[Operation::Divide],
            (Atom::CARET | Atom::EXP, 2) => &[Operation::Power],
            (Atom::MIN, 2) => &[Operation::Min],
            (Atom::MAX, 2) => &[Operation::Max],
            (Atom::ABS, 1) => &[Operation::Abs],
            (Atom::SIN, 1) => &[Operation::Sin],
            (Atom::COS, 1) => &[Operation::Cos],
            (_, 1) if self.store.text(name) == "tan" => &[Operation::Tan],
            (_, 2) if self.store.text(name) == "pow" => &[Operation::Power],
            _ => return Err(refusal()),
        };
        operations.iter().for_each(|&operation| self.stacks.tasks.push(Task::Apply(operation)));
        arguments.iter().rev().for_each(|&argument| self.stacks.tasks.push(Task::Read(argument)));
        Ok(())
    }

    fn apply(&mut self, operation: Operation) -> Solved {
        let (end, operands) = (self.stacks.terms.len(), &mut self.stacks.operands[..]);
        match (operation, operands) {
            (Operation::Negate, [.., (start, constant)]) => {
                constant.numerator.negate();
                self.store.budget.charge(end - *start);
                self.stacks.terms[*start..].iter_mut().for_each(|term| term.1.numerator.negate());
            }
            (Operation::Add, _) => {
                let ((_, right), (start, left)) = (self.stacks.pop(), self.stacks.pop());
                let sum = self.arithmetic().checked(left.plus(&right))?;
                self.stacks.operands.push((start, sum));
            }
            (Operation::Multiply | Operation::Divide, [.., (start, _)]) if *start == end => {
                let (_, factor) = self.stacks.pop();
                match operation {
                    Operation::Divide if factor.is_zero() => return Err(Failure::Conflict),
                    Operation::Divide => self.scale(&factor.inverse())?,
                    _ => self.scale(&factor)?,
                }
            }
            (Operation::Multiply, [.., left, right]) if left.0 == right.0 => {
                std::mem::swap(left, right);
                let (_, factor) = self.stacks.pop();
                self.scale(&factor)?;
            }
            (Operation::Abs | Operation::Sin | Operation::Cos | Operation::Tan, _) => {
                let argument = self.pop_sum()?;
                let result = self.function(operation, &[argument])?;
                self.stacks.push(result);
            }
            _ => {
                let (right, left) = (self.pop_sum()?, self.pop_sum()?);
                let result = self.function(operation, &[left, right])?;
                self.stacks.push(result);
            }
        }
        Ok(())
    }

    /// Multiplies the newest operand.
    fn scale(&mut self, factor: &Ratio) -> Fallible<()> {
        let (start, constant) = self.stacks.pop();
        let constant = self.arithmetic().checked(constant.times(factor))?;
        self.stacks.operands.push((start, constant));
        self.store.budget.spend(self.stacks.terms.len() - start)?;
        for place in start..self.stacks.terms.len() {
            self.stacks.terms[place].1 =
                self.arithmetic().checked(self.stacks.terms[place].1.times(factor))?;
        }
        Ok(())
    }

    fn pop_sum(&mut self) -> Fallible<Sum> {
        let (start, constant) = self.stacks.pop();
        let terms = self.stacks.terms.drain(start..).collect();
        self.collected(terms, constant)
    }

    /// Sorts terms, and adds up those of one variable.
    pub(super) fn collected(&self, mut terms: Vec<(Var, Ratio)>, constant: Ratio) -> Fallible<Sum> {
        self.store.budget.spend(terms.len())?;
        if terms.len() > 12 {
            terms.sort_by_cached_key(|term| u64::from(term.0.0));
        }
        let mut count: usize = 0;
        // An insertion sort, since most constraints have a few terms.
        for next in 0..terms.len() {
            let var = terms[next].0;
            let place = terms[..count].iter().rposition(|term| term.0 <= var).map_or(0, |place| place + 1);
            if place > 0 && terms[place - 1].0 == var {
                terms[place - 1].1 = self.arithmetic().checked(terms[place - 1].1.plus(&terms[next].1))?;
            } else {
                terms.swap(count, next);
                (place..count).rev().for_each(|at| terms.swap(at, at + 1));
                count += 1;
            }
        }
        terms.truncate(count);
        terms.retain(|term| !term.1.is_zero());
        Ok(Sum { terms, constant })
    }
}
