//! Terms and goals as a line of text, shortened so that a huge or a cyclic one costs no more than a small one.

use dashu_int::ops::{BitTest, UnsignedAbs};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtins::listing::source_names;
use crate::compile::Goal;
use crate::database::{ClauseId, PredId};
use crate::machine::Machine;
use crate::render::shortened;
use crate::syntax::{Fixity, WriteOptions, write_term};
use crate::term::{Atom, Cell, Number, Shape, Store, Tag};

/// How much of a term is shown.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    parts: usize,
    depth: usize,
    items: usize,
    characters: usize,
}

impl Size {
    pub const SMALL: Self = Self { parts: 48, depth: 9, items: 12, characters: 40 };
    pub const USUAL: Self = Self { parts: 120, depth: 12, items: 20, characters: 80 };
    pub const LARGE: Self = Self { parts: 10_000, depth: 100, items: 10_000, characters: 1000 };
}

/// A copy of the top of a term, with a named variable for each part that is left out.
pub(crate) struct Sketch {
    term: Cell,
    size: Size,
    /// Those of the original, in order.
    pub variables: Vec<Cell>,
    pub names: FxHashMap<Cell, String>,
}

impl Sketch {
    pub fn of(store: &mut Store, term: Cell, size: Size) -> Self {
        let mut sketch = Self { term, size, variables: Vec::new(), names: FxHashMap::default() };
        sketch.term = sketch.copy(store, term, 0);
        sketch
    }

    /// A fresh variable that is written as this text.
    fn placeholder(&mut self, store: &mut Store, text: String) -> Cell {
        let variable = store.variable();
        self.names.insert(variable, text);
        variable
    }

    fn copy(&mut self, store: &mut Store, term: Cell, depth: usize) -> Cell {
        let term = store.deref(term);
        if term.is_compound() && (self.size.parts == 0 || depth >= self.size.depth) {
            return self.placeholder(store, "...".to_owned());
        }
        self.size.parts = self.size.parts.saturating_sub(1);
        match store.shape(term) {
            Shape::Variable if self.variables.contains(&term) => term,
            Shape::Variable => {
                self.variables.push(term);
                term
            }
            Shape::Atom(name) => {
                shortened(store.text(name), self.size.characters).map_or(term, |text| store.atom(&text))
            }
            Shape::String(text) => {
                shortened(text, self.size.characters).map_or(term, |text| store.string(&text))
            }
            Shape::Number(Number::Big(value)) => match (&value).unsigned_abs().bit_len() {
                bits if bits > 3 * self.size.characters => {
                    self.placeholder(store, format!("<{bits}-bit integer>"))
                }
                _ => term,
            },
            Shape::Number(Number::Rational(value)) if value.bits() > 3 * self.size.characters => {
                self.placeholder(store, format!("<{}-bit rational>", value.bits()))
            }
            Shape::Number(_) => term,
            Shape::Compound(..) if term.is(Tag::List) => self.copy_list(store, term, depth),
            Shape::Compound(name, arguments) => {
                let (arity, mut copies) = (arguments.len(), Vec::new());
                let name = shortened(store.text(name), self.size.characters)
                    .map_or(name, |text| store.intern(&text));
                // A conjunction is as flat as a list.
                let deeper = depth + usize::from(name != Atom::COMMA || self.size.depth > Size::USUAL.depth);
                for position in 0..arity {
                    if position >= 2 && position + 1 < arity && self.size.parts == 0 {
                        copies.push(self.placeholder(store, "...".to_owned()));
                        break;
                    }
                    copies.push(self.copy(store, store.cells().argument(term, position), deeper));
                }
                store.structure(name, &copies)
            }
        }
    }

    fn copy_list(&mut self, store: &mut Store, mut rest: Cell, depth: usize) -> Cell {
        let mut items = Vec::new();
        while rest.is(Tag::List) && (items.is_empty() || items.len() < self.size.items && self.size.parts > 0)
        {
            items.push(self.copy(store, store.cells().argument(rest, 0), depth + 1));
            rest = store.cells().argument(rest, 1);
        }
        let tail = match rest.tag() {
            Tag::List => self.placeholder(store, "...".to_owned()),
            _ => self.copy(store, rest, depth + 1),
        };
        store.list_with_tail(items, tail)
    }

    fn write(&self, m: &Machine, term: Cell, priority: u16) -> String {
        let (variable_names, operand) = (self.names.clone(), priority < 999);
        let options =
            WriteOptions { priority, operand, variable_names, anonymous: true, ..WriteOptions::answer() };
        let mut text = String::new();
        // Only a limit stops the writer, and the machine is about to notice it too.
        if write_term(&mut text, &m.store, &m.program.operators, term, &options).is_err() {
            text.push_str("...");
        }
        text
    }

    /// As the right side of `Name = Value`.
    pub fn as_value(&self, m: &Machine) -> String {
        self.write(m, self.term, 699)
    }

    /// With spaces round the operators of its goals, as a program has them.
    pub fn as_goal(&self, m: &Machine) -> String {
        self.write_goal(m, self.term, 1200)
    }

    /// The same for one goal among others.
    pub fn as_conjunct(&self, m: &Machine) -> String {
        self.write_goal(m, self.term, 999)
    }

    fn write_goal(&self, m: &Machine, goal: Cell, priority: u16) -> String {
        let Shape::Compound(name, operands) = m.store.shape(goal) else { return self.write(m, goal, 999) };
        let fixity = if operands.len() == 1 { Fixity::Prefix } else { Fixity::Infix };
        let operator = m.program.operators.get(name, fixity).filter(|operator| operator.priority >= 700);
        let is_control = name == Atom::NECK || Goal::of(m.store.cells(), goal).parts().next().is_some();
        let side = |part, priority| match is_control {
            true => self.write_goal(m, part, priority),
            false => self.write(m, part, priority),
        };
        let (text, own) = match (operator, operands) {
            (Some(operator), &[left, right]) => {
                let between = match name {
                    Atom::COMMA => ", ".to_owned(),
                    _ => format!(" {} ", self.write(m, name.into(), 999)),
                };
                (side(left, operator.left()) + &between + &side(right, operator.right()), operator.priority)
            }
            (Some(operator), &[inner]) if is_control => {
                (format!("{} {}", m.store.text(name), side(inner, operator.right())), operator.priority)
            }
            _ => return self.write(m, goal, priority),
        };
        if own > priority { format!("({text})") } else { text }
    }
}

/// A fresh copy of a clause, and the names that its variables have in the source. `None` if the query is to stop.
pub(super) fn named_clause(
    m: &mut Machine,
    id: PredId,
    clause: ClauseId,
) -> Option<(Cell, FxHashMap<Cell, String>)> {
    let (stored, start) = (m.program.database[id].clauses[clause].clone(), m.store.heap.top());
    let names = source_names(&stored, start);
    Some((m.store.restore(&stored.term), names))
}

/// Names the variables that occur twice and have no name, as those do that link the parts of a grammar rule.
pub(super) fn name_links(store: &Store, clause: Cell, names: &mut FxHashMap<Cell, String>) {
    let mut uses: FxHashMap<Cell, usize> = FxHashMap::default();
    for variable in store.subterms(clause).filter(|part| part.is_variable()) {
        *uses.entry(variable).or_default() += 1;
    }
    let taken = FxHashSet::from_iter(names.values().cloned());
    let mut fresh = (0..).map(|number| format!("S{number}")).filter(|name| !taken.contains(name));
    for variable in store.variables(clause).into_iter().filter(|variable| uses.get(variable) > Some(&1)) {
        names.entry(variable).or_insert_with(|| fresh.next().unwrap_or_default());
    }
}

/// A term whose variables have these names, or else are `_`.
pub(super) fn sketch_named(m: &mut Machine, term: Cell, names: &FxHashMap<Cell, String>) -> Sketch {
    let mut sketch = Sketch::of(&mut m.store, term, Size::USUAL);
    let known =
        sketch.variables.iter().filter_map(|variable| Some((*variable, names.get(variable)?.clone())));
    sketch.names.extend(known);
    sketch
}
