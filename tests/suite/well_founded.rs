//! Random tabled programs with negation have the answers of their well-founded model, in whatever order they are asked.

use std::collections::BTreeMap;

use grevy::Error;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::api::loaded;

/// The constants are the numbers below this.
const DOMAIN: usize = 3;
const VARIABLES: [&str; 3] = ["X", "Y", "Z"];

#[derive(Clone, Copy)]
enum Argument {
    Constant(usize),
    Variable(usize),
    Anonymous,
}

#[derive(Clone)]
struct Call {
    predicate: usize,
    arguments: Vec<Argument>,
}

enum Goal {
    Call(Call),
    Undefined,
    And(Vec<Goal>),
    Or(Box<[Goal; 2]>),
    /// With the name of the negation.
    Not(&'static str, Box<Goal>),
    /// With its arrow.
    If(&'static str, Box<[Goal; 3]>),
    /// With what goes before and after it, which changes no answer.
    Wrapped([&'static str; 2], Box<Goal>),
}

impl Call {
    fn text(&self) -> String {
        let text = |argument: &Argument| match *argument {
            Argument::Constant(value) => value.to_string(),
            Argument::Variable(number) => VARIABLES[number].to_owned(),
            Argument::Anonymous => "_".to_owned(),
        };
        let arguments: Vec<String> = self.arguments.iter().map(text).collect();
        match self.predicate {
            predicate if arguments.is_empty() => format!("p{predicate}"),
            predicate => format!("p{predicate}({})", arguments.join(", ")),
        }
    }

    /// The arguments of each ground instance, when the variables have these values.
    fn instances(&self, values: &[usize]) -> Vec<Vec<usize>> {
        let fits = |(argument, value): (&Argument, &usize)| match *argument {
            Argument::Constant(own) => own == *value,
            Argument::Variable(number) => values[number] == *value,
            Argument::Anonymous => true,
        };
        tuples(self.arguments.len()).filter(|tuple| self.arguments.iter().zip(tuple).all(fits)).collect()
    }
}

fn tuples(length: usize) -> impl Iterator<Item = Vec<usize>> {
    let digit = |number: usize, place: usize| number / DOMAIN.pow(place as u32) % DOMAIN;
    (0..DOMAIN.pow(length as u32)).map(move |number| (0..length).map(|place| digit(number, place)).collect())
}

impl Goal {
    fn text(&self) -> String {
        match self {
            Self::Call(call) => call.text(),
            Self::Undefined => "undefined".to_owned(),
            Self::And(goals) if goals.is_empty() => "true".to_owned(),
            Self::And(goals) => format!("({})", goals.iter().map(Self::text).collect::<Vec<_>>().join(", ")),
            Self::Or(goals) => format!("({} ; {})", goals[0].text(), goals[1].text()),
            Self::Not(name, goal) => format!("{name}({})", goal.text()),
            Self::If(arrow, parts) => {
                format!("({} {arrow} {} ; {})", parts[0].text(), parts[1].text(), parts[2].text())
            }
            Self::Wrapped([before, after], goal) => format!("{before}{}{after}", goal.text()),
        }
    }
}

struct Maker {
    random: Pcg64,
    arities: Vec<usize>,
}

impl Maker {
    /// A variable that is not among the `bound` is used only if the call `may_bind`.
    fn call(&mut self, bound: &mut Vec<usize>, may_bind: bool) -> Call {
        let predicate = self.random.random_range(0..self.arities.len());
        let argument = |_| match self.random.random_range(0..VARIABLES.len() + 1) {
            number if number == VARIABLES.len() => Argument::Constant(self.random.random_range(0..DOMAIN)),
            number if may_bind || bound.contains(&number) => {
                bound.push(number);
                Argument::Variable(number)
            }
            _ => Argument::Anonymous,
        };
        Call { predicate, arguments: (0..self.arities[predicate]).map(argument).collect() }
    }

    fn goal(&mut self, bound: &mut Vec<usize>, may_bind: bool, depth: usize) -> Goal {
        let kind = if depth == 0 { 0 } else { self.random.random_range(0..24) };
        let negation = *["tnot", "tnot", "\\+", "\\+", "not"].choose(&mut self.random).unwrap();
        let mut part = |depth| self.goal(bound, false, depth);
        match kind {
            0..8 => Goal::Call(self.call(bound, may_bind)),
            8..14 => Goal::Not(negation, Box::new(part(0))),
            14..17 => Goal::Not(negation, Box::new(part(depth - 1))),
            17 | 18 => Goal::And(vec![part(depth - 1), part(depth - 1)]),
            19 => Goal::Or(Box::new([depth - 1; 2].map(part))),
            20 => Goal::If("->", Box::new([depth - 1; 3].map(part))),
            21 => Goal::If("*->", Box::new([depth - 1; 3].map(part))),
            22 => Goal::Wrapped(["catch(", ", _, fail)"], Box::new(part(depth - 1))),
            _ if negation == "not" => Goal::Undefined,
            _ => Goal::Wrapped(["interpret(", ")"], Box::new(part(depth - 1))),
        }
    }

    /// A head, a body, and their text, in which every variable of the head is bound by the end.
    fn clause(&mut self) -> (Call, Goal, String) {
        let (mut in_head, mut bound) = (Vec::new(), Vec::new());
        let head = self.call(&mut in_head, true);
        let chosen: Vec<usize> =
            (0..VARIABLES.len()).filter(|_| self.random.random_range(0..3) == 0).collect();
        bound.extend(&chosen);
        let length = self.random.random_range(0..8usize).div_ceil(3);
        let body = Goal::And((0..length).map(|_| self.goal(&mut bound, true, 3)).collect());
        let ranges = |numbers: &[usize]| {
            numbers.iter().map(|&number| format!("value({}), ", VARIABLES[number])).collect::<String>()
        };
        let text =
            format!("{} :- {}{}, {}true.\n", head.text(), ranges(&chosen), body.text(), ranges(&in_head));
        (head, body, text)
    }
}

/// A propositional program, whose literals are an atom and whether it is positive.
#[derive(Default)]
struct Ground {
    named: BTreeMap<(usize, Vec<usize>), usize>,
    atoms: usize,
    rules: Vec<(usize, Vec<(usize, bool)>)>,
}

impl Ground {
    fn define(&mut self, bodies: impl IntoIterator<Item = Vec<(usize, bool)>>) -> usize {
        self.rules.extend(bodies.into_iter().map(|body| (self.atoms, body)));
        self.atoms += 1;
        self.atoms - 1
    }

    fn named(&mut self, predicate: usize, arguments: Vec<usize>) -> usize {
        let fresh = self.define([]);
        *self.named.entry((predicate, arguments)).or_insert(fresh)
    }

    /// An atom that is as true as the goal is.
    fn atom(&mut self, goal: &Goal, values: &[usize]) -> usize {
        let mut atom = |goal| self.atom(goal, values);
        let bodies = match goal {
            Goal::Call(call) => call
                .instances(values)
                .into_iter()
                .map(|it| vec![(self.named(call.predicate, it), true)])
                .collect(),
            Goal::Undefined => vec![vec![(self.atoms, false)]],
            Goal::And(goals) => vec![goals.iter().map(|goal| (atom(goal), true)).collect()],
            Goal::Or(goals) => goals.iter().map(|goal| vec![(atom(goal), true)]).collect(),
            Goal::Not(_, goal) => vec![vec![(atom(goal), false)]],
            Goal::If(_, parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(atom);
                vec![vec![(condition, true), (then, true)], vec![(condition, false), (otherwise, true)]]
            }
            Goal::Wrapped(_, goal) => return atom(goal),
        };
        self.define(bodies)
    }

    /// The least model, when a negation holds of each atom that is not `assumed`.
    fn consequences(&self, assumed: &[bool]) -> Vec<bool> {
        let mut model = vec![false; self.atoms];
        loop {
            let before = model.clone();
            for (head, body) in &self.rules {
                model[*head] |=
                    body.iter().all(|&(atom, positive)| if positive { model[atom] } else { !assumed[atom] });
            }
            if model == before {
                return model;
            }
        }
    }

    /// The atoms that are true, and those that are true or undefined.
    fn alternating_fixpoint(&self) -> (Vec<bool>, Vec<bool>) {
        let mut certain = vec![false; self.atoms];
        loop {
            let possible = self.consequences(&certain);
            let next = self.consequences(&possible);
            if next == certain {
                return (certain, possible);
            }
            certain = next;
        }
    }
}

/// Checks one program, and returns how many of the answers were true and how many undefined.
fn check(seed: u64, most_arity: usize) -> [usize; 2] {
    let mut random = Pcg64::seed_from_u64(seed);
    let arities = (0..random.random_range(2..7)).map(|_| random.random_range(0..=most_arity)).collect();
    let (mut maker, mut ground) = (Maker { random, arities }, Ground::default());
    let mut program = format!("value(X) :- between(1, {DOMAIN}, N), X is N - 1.\ninterpret(Goal) :- Goal.\n");
    for (predicate, arity) in maker.arities.iter().enumerate() {
        program += &format!(":- table p{predicate}/{arity}.\n");
    }
    for _ in 0..2 * maker.arities.len() {
        let (head, body, text) = maker.clause();
        program += &text;
        for values in tuples(if most_arity == 0 { 0 } else { VARIABLES.len() }) {
            let head = ground.named(head.predicate, head.instances(&values).remove(0));
            let body = ground.atom(&body, &values);
            ground.rules.push((head, vec![(body, true)]));
        }
    }
    let (certain, possible) = ground.alternating_fixpoint();

    let (mut engine, mut counts) = (loaded(&program), [0; 2]);
    for _ in 0..12 {
        if maker.random.random_range(0..3) == 0 {
            assert!(engine.query("abolish_all_tables").unwrap().succeeds().unwrap());
        }
        let call = maker.call(&mut Vec::new(), true);
        let (mut expected, goal) = (BTreeMap::new(), call.text());
        for arguments in tuples(VARIABLES.len()).flat_map(|values| call.instances(&values)) {
            let Some(&atom) = ground.named.get(&(call.predicate, arguments.clone())) else { continue };
            expected.extend(possible[atom].then_some((arguments, !certain[atom])));
        }
        let query = engine.query(&format!("{goal}, {goal} =.. [_|Arguments]")).unwrap();
        let found: Vec<(Vec<usize>, bool)> = query
            .map(Result::unwrap)
            .map(|answer| (answer.get("Arguments").unwrap(), answer.is_undefined()))
            .collect();
        found.iter().for_each(|&(_, is_undefined)| counts[usize::from(is_undefined)] += 1);
        assert_eq!(
            found.len(),
            expected.len(),
            "seed {seed}: {goal}: {found:?}, not {expected:?}\n{program}"
        );
        assert_eq!(BTreeMap::from_iter(found), expected, "seed {seed}: {goal}\n{program}");
    }
    counts
}

/// `GREVY_WELL_FOUNDED` asks for more programs.
fn check_many(most_arity: usize) {
    let programs = std::env::var("GREVY_WELL_FOUNDED").map_or(300, |count| count.parse().unwrap());
    let counts: Vec<[usize; 2]> = (0..programs).map(|seed| check(seed, most_arity)).collect();
    let mixed = counts.iter().filter(|counts| !counts.contains(&0)).count();
    assert!(mixed > counts.len() / 10, "only {mixed} programs had both true and undefined answers");
}

#[test]
fn propositional_programs_agree_with_the_alternating_fixpoint() {
    check_many(0);
}

#[test]
fn programs_with_variables_agree_with_the_alternating_fixpoint() {
    check_many(2);
}

#[test]
fn a_host_is_never_told_that_an_undefined_query_succeeds_or_fails() {
    let mut engine = loaded(":- table liar/0. liar :- tnot(liar).");
    let mut succeeds = |goal| engine.query(goal).unwrap().succeeds();
    assert!(matches!(succeeds("liar"), Err(Error::Undefined)));
    assert!(matches!(succeeds("tnot(liar)"), Err(Error::Undefined)));
    assert!(matches!(succeeds("liar ; true"), Ok(true)));
    assert!(matches!(succeeds("liar, fail"), Ok(false)));
    assert!(matches!(succeeds("call_delays(liar, liar)"), Ok(true)));
}

#[test]
fn a_long_cycle_of_negations_is_settled_from_its_one_exit() {
    let mut engine = loaded(
        ":- table wins/1.
        wins(N) :- integer(N), Next is (N + 1) mod 20000, tnot(wins(Next)).
        wins(0) :- tnot(wins(exit)).",
    );
    assert!(engine.query("wins(0), wins(2), tnot(wins(1)), tnot(wins(19999))").unwrap().succeeds().unwrap());
}

#[test]
fn a_call_with_constraints_ends() {
    let mut engine = loaded(
        ":- use_module(library(clpfd)).
        :- table digit/1, up_to/1, natural/1.
        digit(N) :- between(0, 9, N).
        up_to(0).
        up_to(N) :- N #> 0, M #= N - 1, up_to(M).
        natural(N) :- between(0, inf, N).
        small(N) :- N in 0..3.",
    );
    assert_eq!(engine.query("small(N), dif(N, 1), digit(N)").unwrap().count(), 3);
    for goal in ["small(N), up_to(N)", "freeze(N, N < 3), natural(N)"] {
        let goal = format!("catch(({goal}, fail), error(type_error(free_of_attribute, _), _), true)");
        assert!(engine.query(&goal).unwrap().succeeds().unwrap());
    }
    assert_eq!(engine.query("up_to(3)").unwrap().count(), 1);
}
