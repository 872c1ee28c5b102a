//! The outline of a goal that is a term: its control constructs, predicates and arithmetic, with holes for its data.
//!
//! Goals with one outline run one compiled clause, whose arguments are what fills the holes. An outline is short,
//! which bounds the recursion here.

use smallvec::SmallVec;

use crate::compile::Arithmetic;
use crate::term::{Atom, Attributes, Cell, Fallible, Flat, Store, Tag};

const MAX_TOKENS: usize = 200;
const MAX_HOLES: usize = 120;
/// The parts of a term that are looked at one by one, to see whether a lambda's own variables are among them.
const SMALL_TERM: usize = 64;

const HOLE: Cell = Cell::mark(0);

/// The outline of one goal or lambda. It is kept for its capacity.
#[derive(Default)]
pub(super) struct Outline {
    /// The module, whether calls count, and the number of a lambda's parameters. Then those and the goal in prefix
    /// order: functors, atoms, holes, and as further marks a lambda's own variables.
    pub tokens: Vec<Cell>,
    pub fillings: Vec<Cell>,
    /// The variables that each call of a lambda renames.
    pub own: Vec<Cell>,
    /// Whether a lambda holds a large term, which would make each copy of it slow.
    pub is_heavy: bool,
    /// The terms and variables that a lambda does not rename.
    shared: Vec<Cell>,
    /// How many more parts of an argument may be looked at one by one.
    budget: usize,
}

/// A lambda, taken apart and dereferenced.
#[derive(Clone, Copy)]
pub(crate) struct Lambda {
    pub module: Atom,
    /// `Shared/Parameters`, or the parameters alone.
    pub head: Cell,
    pub goal: Cell,
    /// How many arguments it is called with.
    pub arguments: usize,
}

/// Whether a dereferenced term is a control construct with goals inside it.
#[inline]
pub(super) fn is_construct(store: &Store, term: Cell) -> bool {
    matches!(
        store.cells().functor(term).map(|functor| functor.parts()),
        Some(
            (Atom::COMMA | Atom::SEMICOLON | Atom::BAR | Atom::IF_THEN | Atom::SOFT_IF, 2)
                | (Atom::NOT_PROVABLE, 1)
        )
    )
}

impl Outline {
    #[inline]
    fn start(&mut self, module: Atom, counted: bool, parameters: usize) {
        self.tokens.clear();
        self.fillings.clear();
        self.own.clear();
        self.tokens.extend([module.into(), Cell::count(counted.into()), Cell::count(parameters)]);
    }

    /// `None` if the goal is too large, or is not plainly a body.
    #[inline]
    pub fn of_goal(&mut self, store: &Store, goal: Cell, module: Atom, counted: bool) -> Option<()> {
        self.start(module, counted, 0);
        self.goal::<false>(store, goal, true)
    }

    /// `None` as for a goal, and if the lambda cannot be called with that many arguments.
    pub fn of_lambda(&mut self, store: &Store, lambda: Lambda) -> Option<()> {
        let Lambda { module, head, goal, arguments } = lambda;
        self.start(module, true, arguments);
        let [shared, mut parameters] = store.matching(head, Atom::SLASH).unwrap_or([Cell::NIL, head]);
        let large = self.share(store, shared)?;
        let mut missing = arguments;
        self.is_heavy = !large.is_empty();
        while let Some([parameter, rest]) = store.matching(parameters, Atom::DOT) {
            (missing, parameters) = (missing.checked_sub(1)?, rest);
            self.argument::<true>(store, parameter)?;
        }
        (parameters == Cell::NIL).then_some(())?;
        if missing == 0 {
            self.goal::<true>(store, goal, false)?;
        } else {
            let passed_on = (0..missing).map(|number| Cell::mark(MAX_TOKENS + number));
            self.tokens.extend(passed_on.clone());
            self.tokens.push(crate::term::Functor::new(Atom::CALL, 1 + missing).cell());
            self.argument::<true>(store, goal)?;
            self.tokens.extend(passed_on);
        }
        // Variables that were made with the lambda are not looked for in a large term that was there before it.
        let are_new = self.own.iter().all(|variable| variable.index() > head.index());
        let is_apart = |&term: &Cell| are_new && term.index() < head.index() || !self.holds_own(store, term);
        large.iter().all(is_apart).then_some(())
    }

    fn holds_own(&self, store: &Store, term: Cell) -> bool {
        store.subterms(term).any(|part| part.is_variable() && self.own.contains(&part))
    }

    /// Notes the items of `{A, B, ...}` and the variables of the small ones. Returns the large ones.
    fn share(&mut self, store: &Store, shared: Cell) -> Option<SmallVec<[Cell; 4]>> {
        self.shared.clear();
        let mut large = SmallVec::new();
        let mut rest = Some(store.matching(shared, Atom::CURLY).map_or(shared, |[items]| items));
        while let Some(items) = rest.take() {
            let item = store.matching(items, Atom::COMMA).map_or(items, |[first, more]| {
                rest = Some(more);
                first
            });
            (self.shared.len() < MAX_TOKENS).then(|| self.shared.push(item))?;
            if item.is_compound() {
                let mut parts = store.subterms(item);
                self.shared.extend(parts.by_ref().take(SMALL_TERM / 4).filter(|part| part.is_variable()));
                large.extend(parts.next().map(|_| item));
            }
        }
        Some(large)
    }

    #[inline(always)]
    fn token(&mut self, token: Cell) -> Option<()> {
        (self.tokens.len() < MAX_TOKENS).then(|| self.tokens.push(token))
    }

    #[inline(always)]
    fn hole(&mut self, filling: Cell) -> Option<()> {
        (self.fillings.len() < MAX_HOLES).then(|| self.fillings.push(filling))?;
        self.token(HOLE)
    }

    /// A variable may be a goal only if `is_converted`: elsewhere it could yet be bound to a cut.
    fn goal<const LAMBDA: bool>(&mut self, store: &Store, goal: Cell, is_converted: bool) -> Option<()> {
        let cells = store.cells();
        let goal = cells.deref(goal);
        if !goal.is(Tag::Structure) {
            return match goal.tag() {
                // What follows it is to be traced.
                _ if goal == Atom::TRACE.into() => None,
                Tag::Atom => self.token(goal),
                Tag::Reference | Tag::Attributed if is_converted => self.hole(goal),
                _ => None,
            };
        }
        let (functor, arguments) = (cells.functor(goal)?, cells.arguments(goal));
        self.token(functor.cell())?;
        match (functor.name(), arguments) {
            (Atom::COMMA | Atom::SEMICOLON | Atom::BAR | Atom::IF_THEN | Atom::SOFT_IF, &[first, second]) => {
                self.goal::<LAMBDA>(store, first, is_converted)?;
                self.goal::<LAMBDA>(store, second, is_converted)
            }
            (Atom::NOT_PROVABLE, &[inner]) => self.goal::<LAMBDA>(store, inner, false),
            (Atom::COLON, &[module, inner]) => {
                self.token(cells.deref(module).as_atom()?.into())?;
                self.goal::<LAMBDA>(store, inner, is_converted)
            }
            (Atom::IS, &[result, expression]) => {
                self.argument::<LAMBDA>(store, result)?;
                self.expression::<LAMBDA>(store, expression)
            }
            (
                Atom::LESS
                | Atom::GREATER
                | Atom::AT_MOST
                | Atom::AT_LEAST
                | Atom::NUMBER_EQUAL
                | Atom::NUMBER_UNEQUAL,
                &[left, right],
            ) => {
                self.expression::<LAMBDA>(store, left)?;
                self.expression::<LAMBDA>(store, right)
            }
            _ => arguments.iter().try_for_each(|&argument| self.argument::<LAMBDA>(store, argument)),
        }
    }

    #[inline(always)]
    fn expression<const LAMBDA: bool>(&mut self, store: &Store, term: Cell) -> Option<()> {
        let term = store.deref(term);
        if term.is(Tag::Structure) {
            self.operation::<LAMBDA>(store, term)
        } else {
            self.argument::<LAMBDA>(store, term)
        }
    }

    fn operation<const LAMBDA: bool>(&mut self, store: &Store, term: Cell) -> Option<()> {
        let functor = store.cells().functor(term)?;
        if Arithmetic::of(functor).is_none() {
            return self.argument::<LAMBDA>(store, term);
        }
        self.token(functor.cell())?;
        store
            .cells()
            .arguments(term)
            .iter()
            .try_for_each(|&operand| self.expression::<LAMBDA>(store, operand))
    }

    #[inline(always)]
    fn argument<const LAMBDA: bool>(&mut self, store: &Store, term: Cell) -> Option<()> {
        if !LAMBDA {
            return self.hole(term);
        }
        self.budget = SMALL_TERM;
        self.data(store, term).map(drop)
    }

    /// A term in a lambda. Returns whether it has own variables: if not, all of it is one hole.
    fn data(&mut self, store: &Store, term: Cell) -> Option<bool> {
        let term = store.deref(term);
        if !(term.is_variable() || term.is_compound()) || self.shared.contains(&term) {
            return self.hole(term).map(|()| false);
        }
        if term.is_variable() {
            term.is(Tag::Reference).then_some(())?;
            let number = self.own.iter().position(|&known| known == term).unwrap_or_else(|| {
                self.own.push(term);
                self.own.len() - 1
            });
            return self.token(Cell::mark(1 + number)).map(|()| true);
        }
        let (arguments, lengths) = (store.cells().arguments(term), (self.tokens.len(), self.fillings.len()));
        if let Some(budget) = self.budget.checked_sub(arguments.len()) {
            self.budget = budget;
            self.token(store.cells().functor(term)?.cell())?;
            if arguments.iter().try_fold(false, |any, &part| Some(self.data(store, part)? | any))? {
                return Some(true);
            }
            self.tokens.truncate(lengths.0);
            self.fillings.truncate(lengths.1);
        } else if store.subterms(term).any(|part| part.is_variable() && !self.shared.contains(&part)) {
            return None;
        } else {
            self.is_heavy = true;
        }
        self.hole(term).map(|()| false)
    }
}

/// The module and the counting of an outline's clause, and its arity: a lambda's parameters, then the holes.
pub(super) fn signature(tokens: &[Cell]) -> (Atom, bool, usize) {
    let holes = tokens.iter().filter(|&&token| token == HOLE).count();
    (tokens[0].as_atom().unwrap_or(Atom::USER), tokens[1] != Cell::count(0), tokens[2].index().0 + holes)
}

/// The clause that does what an outline's goals do.
pub(super) fn clause(store: &mut Store, tokens: &[Cell]) -> Fallible<Flat> {
    let top = store.heap.top();
    let (mut terms, mut holes, mut own) = (Vec::new(), Vec::new(), Vec::new());
    for &token in tokens[3..].iter().rev() {
        let term = match (token.as_functor(), token.as_mark()) {
            (Some(functor), _) if functor.arity() == 0 => store.structure(functor.name(), &[]),
            (Some(functor), _) => {
                let arguments: Vec<Cell> = terms.drain(terms.len() - functor.arity()..).rev().collect();
                store.compound(functor.name(), &arguments)
            }
            (_, Some(0)) => {
                holes.push(store.variable());
                holes[holes.len() - 1]
            }
            (_, Some(number)) => {
                own.resize(own.len().max(number + 1), None);
                *own[number].get_or_insert_with(|| store.variable())
            }
            _ => token,
        };
        terms.push(term);
    }
    let arguments: Vec<Cell> = terms[1..].iter().rev().chain(holes.iter().rev()).copied().collect();
    let head = store.compound(Atom::CALL, &arguments);
    // `true` keeps the first goals from being taken for guards, which would be free.
    let body = store.compound(Atom::COMMA, &[Cell::TRUE, terms[0]]);
    let clause = store.compound(Atom::NECK, &[head, body]);
    let flat = store.flatten(clause, Attributes::Drop);
    store.heap.truncate(top);
    flat
}
