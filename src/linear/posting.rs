//! Posting: finding the tableau's variables of terms, adding constraints, and binding the variables that become fixed.

use smallvec::{SmallVec, smallvec};

use super::expressions::{Stacks, Sum};
use super::nonlinear::Products;
use super::numbers::{field_name, field_named, number_term};
use super::quick::WordSum;
use super::{LinearStore, has_other_attributes, named_variable, unbound_term};
use crate::simplex::{Arithmetic, Failure, Field, Ratio, Relation, Row, Simplex, Solved, Tableau, Var};
use crate::term::{Atom, Cell, Fallible, Fault, HeapIndex, Number, Shape, Store, Tag};

/// The part of a conjunction at which posting has stopped.
pub(crate) enum Postponed {
    Either(Cell, Cell),
    /// As it was given, and multiplied out.
    Nonlinear(Cell, Cell),
}

pub(crate) struct LinearPosting<'a> {
    pub store: &'a mut Store,
    pub(super) tableau: &'a mut Tableau,
    pub(super) field: Field,
    pub(super) stacks: &'a mut Stacks,
    pub(super) products: Products,
    /// Constraints that copied variables have brought, and that are still to be posted.
    revived: Vec<Cell>,
    steps: usize,
    bytes_at_start: usize,
}

impl LinearStore {
    /// Runs `action` from the state that belongs to the engine's, and makes its result that state. `None` is a conflict.
    #[inline]
    pub fn post<T>(
        &mut self,
        store: &mut Store,
        field: Field,
        action: impl FnOnce(&mut LinearPosting<'_>) -> Solved<T>,
    ) -> Fallible<Option<T>> {
        let bytes_at_start = self.tableau.bytes();
        self.rewind(store);
        let (Self { tableau, stacks, .. }, products, revived) = (self, Products::default(), Vec::new());
        let mut posting =
            LinearPosting { store, tableau, field, stacks, products, revived, steps: 0, bytes_at_start };
        let result = action(&mut posting).and_then(|value| posting.settle().map(|()| value));
        posting.stacks.reset();
        if result.is_ok() {
            posting.store.trail.raise_simplex(posting.tableau.mark());
        }
        Failure::caught(result)
    }
}

/// The field and the goals that a variable carries for a copy, unless they have been taken.
fn carried(store: &Store, carrier: Cell) -> Option<(Field, Cell)> {
    match store.shape(store.attribute(carrier, Atom::SIMPLEX)?) {
        Shape::Compound(name, &[goals]) => Some((field_named(store.text(name))?, goals)),
        _ => None,
    }
}

impl LinearPosting<'_> {
    #[inline]
    pub(super) fn arithmetic(&self) -> Arithmetic<'_> {
        Arithmetic { field: self.field, budget: &self.store.budget }
    }

    pub fn simplex(&mut self) -> Simplex<'_> {
        let room = (self.store.memory_left() + self.bytes_at_start).saturating_sub(self.tableau.bytes());
        Simplex::new(self.tableau, Arithmetic { field: self.field, budget: &self.store.budget }, room)
    }

    /// Accounts for one step of a walk over `terms` that holds `bytes` of its own.
    #[inline]
    pub(super) fn step(&mut self, terms: &[Cell], bytes: usize) -> Fallible<()> {
        const STEPS_PER_CHECK: usize = 1 << 10;
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_PER_CHECK) {
            return Ok(());
        }
        let is_due = self.steps.is_power_of_two();
        if let Some(&term) = terms.iter().find(|&&term| is_due && self.store.is_cyclic(term)) {
            return Err(Fault::type_error("acyclic_term", term));
        }
        self.store.budget.spend(4 * STEPS_PER_CHECK)?;
        self.store.reserve(bytes + self.tableau.bytes().saturating_sub(self.bytes_at_start))
    }

    /// The tableau's variable for a dereferenced, unbound variable.
    pub(super) fn variable(&mut self, term: Cell) -> Fallible<Var> {
        if let Some(attribute) = self.store.attribute(term, Atom::SIMPLEX) {
            let known = named_variable(self.tableau, attribute, term.index());
            let field =
                known.map(|var| self.tableau[var].field).or_else(|| Some(carried(self.store, attribute)?.0));
            if field.is_some_and(|field| field != self.field) {
                let why = "a variable cannot be in constraints of both library(clpq) and library(clpr)";
                return Err(Fault::permission("constrain", "variable", term).with_message(why));
            }
            if let Some(var) = known {
                return Ok(var);
            }
            self.revive(attribute);
        }
        Ok(self.new_variable(term))
    }

    fn new_variable(&mut self, term: Cell) -> Var {
        let var = self.tableau.variable(self.field);
        self.store.set_attribute(term, Atom::SIMPLEX, Some(Cell::count(self.tableau[var].serial)));
        self.tableau[var].term = Some(self.store.deref(term));
        var
    }

    /// Makes a term the newest variable, if it is one, so that projection gives it in terms of the others.
    pub fn renew(&mut self, term: Cell) -> Solved {
        if !self.store.deref(term).is_variable() {
            return Ok(());
        }
        let old = self.variable(self.store.deref(term))?;
        self.post_revived()?;
        let terms =
            vec![(old, Ratio::ONE.negated()), (self.new_variable(self.store.deref(term)), Ratio::ONE)];
        self.add(&Sum { terms, constant: Ratio::ZERO }, Relation::Zero)
    }

    /// Takes the constraints from the variable that carries them for a copy, unless that has been done.
    fn revive(&mut self, carrier: Cell) {
        let Some((_, goals)) = carried(self.store, carrier) else { return };
        self.store.bind_quietly(carrier, Cell::NIL);
        let constraints =
            self.store.heads(goals).filter_map(|goal| self.store.matching::<1>(goal, Atom::CURLY));
        self.revived.extend(constraints.flatten());
    }

    fn post_revived(&mut self) -> Solved {
        while let Some(constraint) = self.revived.pop() {
            self.step(&[constraint], size_of_val(&self.revived[..]))?;
            if let Some([first, rest]) = self.store.matching(constraint, Atom::COMMA) {
                self.revived.extend([rest, first]);
                continue;
            }
            let (sum, relation) = self.comparison(constraint)?;
            // It is linear unless one of its variables has been bound to a term that is about to be refused.
            if sum.is_linear() {
                self.add(&sum, relation)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, sum: &Sum, relation: Relation) -> Solved {
        let row = self.arithmetic().row(&sum.terms, &sum.constant)?;
        self.simplex().add(row, relation)
    }

    /// How the difference of two sides compares with zero in a dereferenced constraint, and each side with its sign there.
    /// They are in the order in which they are to be read.
    fn sides(&self, constraint: Cell) -> Solved<([(Cell, i64); 2], Relation)> {
        let refusal = || Fault::expected(&format!("{}_constraint", field_name(self.field)), constraint);
        let Shape::Compound(name, &[left, right]) = self.store.shape(constraint) else {
            return Err(refusal().into());
        };
        let (left, right) = (self.store.deref(left), self.store.deref(right));
        let (relation, is_less) = match name {
            Atom::EQUAL | Atom::NUMBER_EQUAL => (Relation::Zero, false),
            Atom::NUMBER_UNEQUAL => (Relation::Nonzero, false),
            Atom::AT_LEAST => (Relation::NotNegative, false),
            Atom::GREATER => (Relation::Positive, false),
            Atom::AT_MOST => (Relation::NotNegative, true),
            Atom::LESS => (Relation::Positive, true),
            _ if self.store.text(name) == "<=" => (Relation::NotNegative, true),
            _ => return Err(refusal().into()),
        };
        // The variable that an equation defines becomes the newest, so answers give it in terms of the others.
        let is_swapped = relation == Relation::Zero && left.is_variable() && !right.is_variable();
        let sign = if is_less { -1 } else { 1 };
        Ok((if is_swapped { [(right, -1), (left, 1)] } else { [(left, sign), (right, -sign)] }, relation))
    }

    /// A dereferenced constraint, as a sum that is compared with zero.
    fn comparison(&mut self, constraint: Cell) -> Solved<(Sum, Relation)> {
        let ([(first, sign), (second, _)], relation) = self.sides(constraint)?;
        let mut sum = self.difference(first, second)?;
        if sign < 0 {
            sum.negate();
        }
        Ok((sum, relation))
    }

    /// Posts a dereferenced constraint if it is short and linear, and says whether it was.
    fn post_quickly(&mut self, constraint: Cell) -> Solved<bool> {
        let (([(first, sign), (second, _)], relation), mut sum) = (self.sides(constraint)?, WordSum::new());
        if self.read_words(&mut sum, first, sign).is_none() {
            return Ok(false);
        }
        // A plain variable that is set to a number needs no place in the tableau.
        if relation == Relation::Zero
            && self.store.deref(second).is(Tag::Reference)
            && let Some(number) = sum.as_number()
        {
            let value =
                number_term(self.store, self.field, &if sign < 0 { number.negated() } else { number })?;
            self.store.bind(second, value);
            return Ok(true);
        }
        if self.read_words(&mut sum, second, -sign).is_none() {
            return Ok(false);
        }
        self.post_revived()?;
        self.simplex().add(sum.into_row(), relation).map(|()| true)
    }

    /// Posts a conjunction up to a part that Prolog must see to. Returns that part, and the rest if there is any.
    pub fn constraints(&mut self, conjunction: Cell) -> Solved<Option<(Postponed, Option<Cell>)>> {
        let mut open: SmallVec<[Cell; 4]> = smallvec![conjunction];
        let postponed = loop {
            let Some(constraint) = open.pop().map(|term| self.store.deref(term)) else { return Ok(None) };
            self.step(&[conjunction], size_of_val(&open[..]))?;
            if let Some([first, rest]) = self.store.matching(constraint, Atom::COMMA) {
                open.push(rest);
                open.push(first);
                continue;
            }
            if let Some([either, or]) = self.store.matching(constraint, Atom::SEMICOLON) {
                break Postponed::Either(either, or);
            }
            if self.post_quickly(constraint)? {
                continue;
            }
            let (mut sum, relation) = self.comparison(constraint)?;
            self.post_revived()?;
            if sum.is_linear() {
                self.add(&sum, relation)?;
                continue;
            }
            // It may be linear once the variables that the constraints before it have fixed are bound.
            self.simplex().refresh()?;
            if !self.tableau.fixed.is_empty() {
                self.settle()?;
                open.push(constraint);
                continue;
            }
            let name = match relation {
                Relation::Zero => Atom::EQUAL,
                Relation::Nonzero => Atom::NUMBER_UNEQUAL,
                Relation::NotNegative => Atom::AT_MOST,
                Relation::Positive => Atom::LESS,
            };
            if matches!(relation, Relation::NotNegative | Relation::Positive) {
                sum.negate();
            }
            match if relation == Relation::Zero { self.isolated(&sum)? } else { None } {
                Some(simpler) => open.push(simpler),
                None => {
                    let sides = [self.term_of(&sum)?, number_term(self.store, self.field, &Ratio::ZERO)?];
                    break Postponed::Nonlinear(constraint, self.store.structure(name, &sides));
                }
            }
        };
        let rest = open.into_iter().reduce(|rest, first| self.store.structure(Atom::COMMA, &[first, rest]));
        Ok(Some((postponed, rest)))
    }

    /// An expression as a row, or `None` if it is not linear.
    pub fn row_of(&mut self, expression: Cell) -> Solved<Option<Row>> {
        let sum = self.difference(expression, Cell::small(0))?;
        self.post_revived()?;
        Ok(sum.is_linear().then(|| self.arithmetic().row(&sum.terms, &sum.constant)).transpose()?)
    }

    /// The field of a dereferenced variable, or of the one at `place` before it was bound.
    pub fn field_at(&self, place: HeapIndex) -> Option<Field> {
        let attribute = self.attribute_at(place)?;
        let known = named_variable(self.tableau, attribute, place).map(|var| self.tableau[var].field);
        known.or_else(|| Some(carried(self.store, attribute)?.0))
    }

    fn attribute_at(&self, place: HeapIndex) -> Option<Cell> {
        let mut links = self.store.attribute_links(self.store.cells().at(place + 1));
        links.find(|link| link.0 == Atom::SIMPLEX.into()).map(|link| link.1)
    }

    /// Tells the tableau that the attributed variable at `place` has been bound. Telling it twice does no harm.
    pub fn note_binding(&mut self, place: HeapIndex) -> Solved {
        let Some(attribute) = self.attribute_at(place) else { return Ok(()) };
        self.field = self.field_at(place).unwrap_or(self.field);
        let value = self.store.deref(self.store.cells().at(place));
        match (self.store.shape(value), self.field) {
            (Shape::Variable, _) | (Shape::Number(_), Field::Reals) => {}
            (Shape::Number(number), _) if !matches!(number, Number::Float(_)) => {}
            (_, Field::Rationals) => return Err(Fault::type_error("rational", value).into()),
            (_, Field::Reals) => return Err(Fault::type_error("real", value).into()),
        }
        if let Some(var) = named_variable(self.tableau, attribute, place) {
            let Sum { mut terms, constant } = self.difference(Cell::small(0), value)?;
            terms.push((var, Ratio::ONE));
            let sum = self.collected(terms, constant)?;
            self.post_revived()?;
            self.add(&sum, Relation::Zero)?;
        } else {
            self.revive(attribute);
            self.post_revived()?;
        }
        // The next binding may be of the other field.
        self.simplex().refresh()
    }

    /// Binds the variables that have been fixed.
    fn settle(&mut self) -> Solved {
        self.post_revived()?;
        self.simplex().refresh()?;
        let mut fixed = std::mem::take(&mut self.tableau.fixed);
        // Their goals wake in the order of their ages.
        if !fixed.is_sorted() {
            fixed.sort_by_cached_key(|var| u64::from(var.0));
        }
        for var in fixed.drain(..) {
            let Some((term, row)) = unbound_term(self.tableau, self.store, var).zip(self.tableau.row(var))
            else {
                continue;
            };
            self.store.budget.spend(8 + 16 * row.denominator.words())?;
            let value = number_term(self.store, self.tableau[var].field, &row.fixed_value())?;
            if has_other_attributes(self.store, term) {
                self.store.set_attribute(term, Atom::SIMPLEX, None);
                self.store.bind(term, value);
            } else {
                self.store.bind_quietly(term, value);
            }
        }
        self.tableau.fixed = fixed;
        Ok(())
    }
}
