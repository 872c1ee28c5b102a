//! Prolog and the counting rule, as plainly as they can be written.

use super::program::{Term, VARIABLES, term};

/// Why the search does not simply go on to the next alternative.
#[derive(Clone, Copy, PartialEq)]
enum Signal {
    Cut(usize),
    Error,
    /// A cyclic term, an overflow or too long a search.
    GiveUp,
}

type Search = Result<(), Signal>;
type Next<'a> = &'a mut dyn FnMut(&mut Interpreter<'_>) -> Search;

struct Interpreter<'a> {
    clauses: &'a [Term],
    values: Vec<Option<Term>>,
    trail: Vec<usize>,
    barriers: usize,
    inferences: i64,
}

fn parts(term: &Term) -> (&str, &[Term]) {
    if let Term::Compound(name, arguments) = term { (name, arguments) } else { ("", &[]) }
}

fn map_variables(term: &Term, map: &dyn Fn(usize) -> Term) -> Term {
    match term {
        Term::Variable(number) => map(*number),
        Term::Compound(name, arguments) => {
            Term::Compound(name.clone(), arguments.iter().map(|a| map_variables(a, map)).collect())
        }
        Term::Integer(_) => term.clone(),
    }
}

fn conjuncts(body: &Term) -> Vec<Term> {
    if let (",", both) = parts(body) { both.iter().flat_map(conjuncts).collect() } else { vec![body.clone()] }
}

fn is_guard(goal: &Term) -> bool {
    "= == \\== < > =< >= =:= =\\= var nonvar atom integer compound atomic"
        .split(' ')
        .any(|name| name == parts(goal).0)
}

impl Interpreter<'_> {
    fn resolve(&self, term: &Term) -> Term {
        map_variables(term, &|number| {
            self.values[number].as_ref().map_or(Term::Variable(number), |value| self.resolve(value))
        })
    }

    fn unify(&mut self, left: &Term, right: &Term) -> Result<bool, Signal> {
        match (self.resolve(left), self.resolve(right)) {
            (left, right) if left == right => Ok(true),
            (Term::Variable(number), value) | (value, Term::Variable(number)) => {
                if map_variables(&value, &|other| {
                    if other == number { Term::Integer(0) } else { Term::Variable(other) }
                }) != value
                {
                    return Err(Signal::GiveUp);
                }
                self.values[number] = Some(value);
                self.trail.push(number);
                Ok(true)
            }
            (Term::Compound(a, left), Term::Compound(b, right)) if a == b && left.len() == right.len() => {
                left.iter().zip(&*right).try_fold(true, |so_far, (a, b)| Ok(so_far && self.unify(a, b)?))
            }
            _ => Ok(false),
        }
    }

    fn evaluate(&self, expression: &Term) -> Result<i64, Signal> {
        let expression = self.resolve(expression);
        match (&expression, parts(&expression)) {
            (Term::Integer(value), _) => Ok(*value),
            // `[X]` evaluates in the dialect, and is not worth a place here.
            (_, (".", _)) => Err(Signal::GiveUp),
            (_, (name @ ("+" | "-" | "*" | "mod"), [a, b])) => {
                let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
                match name {
                    "+" => a.checked_add(b).ok_or(Signal::GiveUp),
                    "-" => a.checked_sub(b).ok_or(Signal::GiveUp),
                    "*" => a.checked_mul(b).ok_or(Signal::GiveUp),
                    _ => a.checked_rem(b).map(|rest| (rest + b) % b).ok_or(Signal::Error),
                }
            }
            _ => Err(Signal::Error),
        }
    }

    fn undoing<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.trail.len();
        let result = action(self);
        self.trail.drain(mark..).for_each(|number| self.values[number] = None);
        result
    }

    /// Runs `action` with a new barrier, at which its cuts stop.
    fn opaque(&mut self, action: impl FnOnce(&mut Self, usize) -> Search) -> Search {
        self.barriers += 1;
        let barrier = self.barriers;
        self.undoing(|own| action(own, barrier))
            .or_else(|signal| if signal == Signal::Cut(barrier) { Ok(()) } else { Err(signal) })
    }

    /// A deterministic builtin, or `None` for any other goal.
    fn builtin(&mut self, goal: &Term) -> Result<Option<bool>, Signal> {
        let goal = self.resolve(goal);
        let is_atom = |term: &Term| matches!(term, Term::Compound(_, arguments) if arguments.is_empty());
        Ok(Some(match parts(&goal) {
            ("=", [a, b]) => self.unify(a, b)?,
            ("\\=", [a, b]) => !self.undoing(|own| own.unify(a, b))?,
            ("==", [a, b]) => a == b,
            ("\\==", [a, b]) => a != b,
            ("is", [a, b]) => self.unify(a, &Term::Integer(self.evaluate(b)?))?,
            (name @ ("<" | ">" | "=<" | ">=" | "=:=" | "=\\="), [a, b]) => {
                let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
                [
                    ("<", a < b),
                    (">", a > b),
                    ("=<", a <= b),
                    (">=", a >= b),
                    ("=:=", a == b),
                    ("=\\=", a != b),
                ]
                .contains(&(name, true))
            }
            ("var", [a]) => matches!(a, Term::Variable(_)),
            ("nonvar", [a]) => !matches!(a, Term::Variable(_)),
            ("integer", [a]) => matches!(a, Term::Integer(_)),
            ("atom", [a]) => is_atom(a),
            ("atomic", [a]) => is_atom(a) || matches!(a, Term::Integer(_)),
            ("compound", [a]) => !parts(a).1.is_empty(),
            _ => return Ok(None),
        }))
    }

    fn if_then_else(
        &mut self,
        [test, then, otherwise]: [&Term; 3],
        soft: bool,
        cut: usize,
        next: Next<'_>,
    ) -> Search {
        let mut held = false;
        self.opaque(|own, commit| {
            own.opaque(|own, local| {
                own.solve(test, local, &mut |own| {
                    held = true;
                    own.solve(then, cut, next).and(if soft { Ok(()) } else { Err(Signal::Cut(commit)) })
                })
            })
        })?;
        if held { Ok(()) } else { self.solve(otherwise, cut, next) }
    }

    fn solve(&mut self, goal: &Term, cut: usize, next: Next<'_>) -> Search {
        let (yes, no) = (&term("true", []), &term("fail", []));
        match parts(goal) {
            ("true", []) => next(self),
            ("fail", []) => Ok(()),
            ("!", []) => next(self).and(Err(Signal::Cut(cut))),
            (",", [a, b]) => self.solve(a, cut, &mut |own| own.solve(b, cut, next)),
            (";", [a, b]) => match parts(a) {
                (arrow @ ("->" | "*->"), [test, then]) => {
                    self.if_then_else([test, then, b], arrow == "*->", cut, next)
                }
                _ => self.undoing(|own| own.solve(a, cut, next)).and_then(|()| self.solve(b, cut, next)),
            },
            ("->", [test, then]) => self.if_then_else([test, then, no], false, cut, next),
            ("\\+", [inner]) => self.if_then_else([inner, no, yes], false, cut, next),
            ("call", [inner]) => self.opaque(|own, local| own.solve(inner, local, next)),
            (name, arguments) => {
                self.inferences += 1;
                match self.builtin(goal)? {
                    _ if self.inferences > 150 => Err(Signal::GiveUp),
                    Some(true) => next(self),
                    Some(false) => Ok(()),
                    None if name == "once" => self.if_then_else([&arguments[0], yes, no], false, cut, next),
                    None if name == "ignore" => {
                        self.if_then_else([&arguments[0], yes, yes], false, cut, next)
                    }
                    None if name == "not" => self.if_then_else([&arguments[0], no, yes], false, cut, next),
                    None if name == "forall" => {
                        let [condition, action] = [0, 1].map(|part| term("call", [arguments[part].clone()]));
                        self.solve(&term("\\+", [term(",", [condition, term("\\+", [action])])]), cut, next)
                    }
                    None if name == ">>" => self.opaque(|own, local| own.solve(&arguments[1], local, next)),
                    None => self.call(goal, next),
                }
            }
        }
    }

    fn call(&mut self, goal: &Term, next: Next<'_>) -> Search {
        self.opaque(|own, cut| {
            let mut matching =
                own.clauses.iter().filter(|clause| parts(&parts(clause).1[0]).0 == parts(goal).0);
            matching.try_for_each(|clause| {
                let first = own.values.len();
                own.values.resize(first + VARIABLES, None);
                let clause = map_variables(clause, &|number| Term::Variable(first + number));
                let [head, body] = parts(&clause).1 else { unreachable!() };
                let mut goals = conjuncts(body);
                let rest = goals.split_off(goals.iter().take_while(|goal| is_guard(goal)).count());
                let rest = rest.into_iter().rfold(term("true", []), |rest, goal| term(",", [goal, rest]));
                own.undoing(|own| {
                    let matches = own.unify(head, goal)?;
                    let chosen = goals
                        .iter()
                        .try_fold(matches, |so_far, guard| Ok(so_far && own.builtin(guard)? == Some(true)))?;
                    if chosen { own.solve(&rest, cut, next) } else { Ok(()) }
                })
            })
        })
    }
}

/// `Answers-Inferences`, where Answers lists the goal's instances or is `error`. `None` if it gives up.
pub fn outcome(clauses: &[Term], goal: &Term) -> Option<Term> {
    let values = vec![None; VARIABLES];
    let mut interpreter = Interpreter { clauses, values, trail: Vec::new(), barriers: 0, inferences: 0 };
    let mut answers = Vec::new();
    let ended = interpreter.solve(goal, 0, &mut |own| {
        // Each answer has variables of its own.
        let shift = 100_000 * (answers.len() + 1);
        answers.push(map_variables(&own.resolve(goal), &|number| Term::Variable(shift + number)));
        if answers.len() < 40 { Ok(()) } else { Err(Signal::GiveUp) }
    });
    let answers = match ended {
        Err(Signal::GiveUp) => return None,
        Err(_) => term("error", []),
        Ok(()) => answers.into_iter().rfold(term("[]", []), |rest, answer| term(".", [answer, rest])),
    };
    Some(term("-", [answers, Term::Integer(interpreter.inferences)]))
}
