//! Small random programs that always end: a predicate calls only those before it.

use std::fmt;
use std::rc::Rc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Variable(usize),
    Integer(i64),
    Compound(Rc<str>, Rc<[Term]>),
}

pub fn term<const N: usize>(name: &str, arguments: [Term; N]) -> Term {
    Term::Compound(name.into(), arguments.into())
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(number) => write!(formatter, "_V{number}"),
            Self::Integer(value) => write!(formatter, "{value}"),
            Self::Compound(name, arguments) => match (&**name, &arguments[..]) {
                (_, []) => formatter.write_str(name),
                (".", [head, tail]) => write!(formatter, "[{head}|{tail}]"),
                (",", [first, second]) => write!(formatter, "({first}, {second})"),
                _ => write!(
                    formatter,
                    "{name}({})",
                    arguments.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
                ),
            },
        }
    }
}

pub const VARIABLES: usize = 6;

pub struct Generator {
    random: Pcg64,
    prefix: String,
    arities: Vec<usize>,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg64::seed_from_u64(seed), prefix: format!("p{seed}"), arities: Vec::new() }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn pick(&mut self, names: &[&'static str]) -> &'static str {
        names.choose(&mut self.random).unwrap()
    }

    /// Low numbers come more often, so that variables are shared.
    fn variable(&mut self) -> Term {
        Term::Variable(self.below(VARIABLES).min(self.below(VARIABLES)))
    }

    fn integer(&mut self) -> Term {
        Term::Integer(self.below(4) as i64 - 1)
    }

    /// Of ten terms, about `variables` are variables.
    fn data(&mut self, depth: usize, variables: usize) -> Term {
        if self.below(10) < variables {
            return self.variable();
        }
        let part = |own: &mut Self| own.data(depth - 1, variables.max(3));
        match self.below(if depth == 0 { 10 } else { 20 }) {
            0..7 => self.integer(),
            7..10 => term(self.pick(&["a", "b", "[]"]), []),
            10..15 => term(".", [part(self), part(self)]),
            15..17 => term("f", [part(self)]),
            17..19 => term("g", [part(self), part(self)]),
            _ => term("wide", std::array::from_fn::<_, 8, _>(|_| self.data(0, 8))),
        }
    }

    fn expression(&mut self, depth: usize) -> Term {
        match self.below(if depth == 0 { 6 } else { 8 }) {
            0..4 => self.variable(),
            4..6 => self.integer(),
            _ => term(
                self.pick(&["+", "-", "*", "mod"]),
                [self.expression(depth - 1), self.expression(depth - 1)],
            ),
        }
    }

    fn guard(&mut self) -> Term {
        match self.below(10) {
            0..3 => term("=", [self.variable(), self.data(2, 3)]),
            3..5 => term(self.pick(&["==", "\\=="]), [self.variable(), self.data(1, 5)]),
            5..8 => term(
                self.pick(&["var", "nonvar", "atom", "integer", "compound", "atomic"]),
                [self.variable()],
            ),
            _ => self.safely(|own| {
                term(own.pick(&["<", ">", "=<", ">=", "=:=", "=\\="]), [own.expression(1), own.expression(1)])
            }),
        }
    }

    /// Arithmetic, mostly behind tests that keep it from raising an error.
    fn safely(&mut self, make: impl Fn(&mut Self) -> Term) -> Term {
        fn variables(term: &Term) -> Vec<Term> {
            match term {
                Term::Compound(name, parts) => {
                    parts.iter().skip(usize::from(&**name == "is")).flat_map(variables).collect()
                }
                Term::Variable(_) => vec![term.clone()],
                Term::Integer(_) => Vec::new(),
            }
        }
        let goal = make(self);
        let checked = if self.below(4) > 0 { variables(&goal) } else { Vec::new() };
        checked.into_iter().fold(goal, |goal, variable| term(",", [term("integer", [variable]), goal]))
    }

    fn call(&mut self, predicate: usize, variables: usize) -> Term {
        let arguments = (0..self.arities[predicate]).map(|_| self.data(2, variables)).collect();
        Term::Compound(format!("{}_{predicate}", self.prefix).into(), arguments)
    }

    fn goal(&mut self, depth: usize, callable: usize) -> Term {
        let body = |own: &mut Self| own.body(depth - 1, callable);
        match self.below(if depth == 0 { 16 } else { 28 }) {
            0..7 if callable > 0 => {
                let predicate = self.below(callable);
                self.call(predicate, 8)
            }
            0..10 => self.guard(),
            10 => term("\\=", [self.variable(), self.data(1, 5)]),
            11..13 => self.safely(|own| term("is", [own.variable(), own.expression(2)])),
            13..15 => term("!", []),
            15 => term(self.pick(&["true", "true", "fail"]), []),
            16..19 => {
                term(";", [term(self.pick(&["->", "->", "->", "*->"]), [body(self), body(self)]), body(self)])
            }
            19..21 => term(";", [term(",", [term("true", []), body(self)]), body(self)]),
            21 => term("->", [body(self), body(self)]),
            22 => term("forall", [body(self), body(self)]),
            // What a lambda shares it does not copy, so it is `call/1` at the cost of one inference.
            23 => {
                let variables = (0..VARIABLES).map(Term::Variable);
                let shared = variables.reduce(|rest, variable| term(",", [variable, rest])).unwrap();
                term(">>", [term("/", [term("{}", [shared]), term("[]", [])]), body(self)])
            }
            _ => term(
                self.pick(&["\\+", "\\+", "call", "call", "call", "once", "not", "ignore"]),
                [body(self)],
            ),
        }
    }

    fn body(&mut self, depth: usize, callable: usize) -> Term {
        let first = self.goal(depth, callable);
        if self.below(5) < 2 { term(",", [first, self.body(depth, callable)]) } else { first }
    }

    pub fn program(&mut self) -> Vec<Term> {
        let mut clauses = Vec::new();
        for predicate in 0..6 {
            let (arity, most) = (1 + self.below(3), *[2, 3, 4, 10].choose(&mut self.random).unwrap());
            self.arities.push(arity);
            for _ in 0..=self.below(most) + usize::from(predicate == 0) {
                let variables = 3 + self.below(8);
                let (head, mut body) = (self.call(predicate, variables), self.body(2, predicate));
                if self.below(4) == 0 {
                    body = term("true", []);
                }
                if self.below(3) == 0 {
                    body = term(",", [term("!", []), body]);
                }
                while self.below(3) == 0 {
                    body = term(",", [self.guard(), body]);
                }
                clauses.push(term(":-", [head, body]));
            }
        }
        clauses
    }

    pub fn query(&mut self) -> Term {
        let (predicate, variables) = (self.below(self.arities.len()), self.below(9));
        self.call(predicate, variables)
    }
}
