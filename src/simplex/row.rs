//! Sparse linear expressions, as integers over one denominator.
//!
//! Adding a multiple of one row to another then takes two multiplications for each entry, and no common divisor is sought
//! unless a denominator says that there may be one. That holds as long as the entries of each row have none in common.

use rustc_hash::FxHashMap;

use super::{Ratio, Scalar, Var, words};
use crate::term::{Budget, Fallible, Fault};

/// The most 64-bit words in a number, which keeps one search for a common divisor to some tens of milliseconds.
const MAX_WORDS: usize = 1 << 13;

/// The numbers that variables range over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Rationals,
    /// Exact while numbers fit in machine words, and floats from then on.
    Reals,
}

/// `(constant + terms) / denominator`. The terms are in the order of their variables, none is zero, and the denominator
/// is positive.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub terms: Vec<(Var, Scalar)>,
    pub constant: Scalar,
    pub denominator: Scalar,
    /// What its large numbers take.
    words: usize,
}

impl Row {
    pub const ZERO: Self =
        Self { terms: Vec::new(), constant: Scalar::ZERO, denominator: Scalar::ONE, words: 0 };
    pub const ONE: Self =
        Self { terms: Vec::new(), constant: Scalar::ONE, denominator: Scalar::ONE, words: 0 };

    pub fn of_variable(var: Var) -> Self {
        Self { terms: vec![(var, Scalar::ONE)], ..Self::ZERO }
    }

    #[inline]
    pub(super) fn of_words(terms: Vec<(Var, Scalar)>, constant: i64, denominator: i64) -> Self {
        Self { terms, constant: Scalar::Small(constant), denominator: Scalar::Small(denominator), words: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.terms.capacity() * size_of::<(Var, Scalar)>() + 8 * self.words
    }

    /// Roughly the instructions that it takes to change. Large numbers count a tenth of what their lowest terms would take,
    /// since that is paid only once.
    #[inline]
    pub(super) fn upkeep(&self) -> usize {
        1000 + 50 * self.terms.len() + self.words * (64 + self.denominator.words())
    }

    /// Only over the rationals.
    pub(super) fn has_large_numbers(&self) -> bool {
        self.words > 0
    }

    pub fn variables(&self) -> impl DoubleEndedIterator<Item = Var> {
        self.terms.iter().map(|term| term.0)
    }

    /// The numerator of a variable's coefficient.
    #[inline]
    pub fn entry(&self, var: Var) -> Option<&Scalar> {
        self.terms.binary_search_by_key(&var, |term| term.0).ok().map(|place| &self.terms[place].1)
    }

    /// Its value where all its variables are zero.
    pub fn value(&self) -> Ratio {
        Ratio::new(&self.constant, &self.denominator)
    }

    /// The value of a row of the tableau that has no variables. Those are in their lowest terms.
    pub fn fixed_value(&self) -> Ratio {
        match self.constant.is_float() {
            true => self.value(),
            false => Ratio { numerator: self.constant.clone(), denominator: self.denominator.clone() },
        }
    }

    /// The coefficient of each variable, and the constant, where `unit` is the entry that stands for 1.
    pub fn in_units_of(&self, unit: &Scalar) -> (Vec<(Var, Ratio)>, Ratio) {
        let terms = self.terms.iter().map(|(var, entry)| (*var, Ratio::new(entry, unit))).collect();
        (terms, Ratio::new(&self.constant, unit))
    }

    pub fn negate(&mut self) {
        self.terms.iter_mut().for_each(|term| term.1.negate());
        self.constant.negate();
    }

    pub fn negated(&self) -> Self {
        let mut result = self.clone();
        result.negate();
        result
    }

    /// What `subject`, one of its variables, must be for the row to equal `value`, or zero.
    pub fn solved_for(mut self, subject: Var, value: Option<Var>) -> Self {
        let place = self.terms.partition_point(|term| term.0 < subject);
        let (_, entry) = self.terms.remove(place);
        let mut old = std::mem::replace(&mut self.denominator, entry);
        if let Some(var) = value {
            old.negate();
            self.terms.insert(self.terms.partition_point(|term| term.0 < var), (var, old));
        }
        if self.denominator.sign().is_lt() {
            self.denominator.negate();
        } else {
            self.negate();
        }
        self
    }

    fn entry_at(&mut self, place: usize) -> Option<&mut Scalar> {
        match place.checked_sub(self.terms.len()) {
            None => Some(&mut self.terms[place].1),
            Some(beyond) => [&mut self.constant, &mut self.denominator].into_iter().nth(beyond),
        }
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Scalar> {
        self.terms.iter_mut().map(|term| &mut term.1).chain([&mut self.constant, &mut self.denominator])
    }
}

/// Operations that keep numbers to their field, and spend the budget.
#[derive(Clone, Copy)]
pub(crate) struct Arithmetic<'a> {
    pub field: Field,
    pub budget: &'a Budget,
}

fn overflow() -> Fault {
    Fault::evaluation("float_overflow")
}

impl Arithmetic<'_> {
    /// Accounts for an operation on a number of this many words.
    fn spend_on(self, words: usize) -> Fallible<()> {
        if words > MAX_WORDS {
            return Err(Fault::memory().with_message("a number in a linear constraint has too many digits"));
        }
        self.budget.spend(words * (4 + words / 8))
    }

    /// The result of an operation on single numbers, as the field keeps it.
    #[inline]
    pub fn checked(self, number: Ratio) -> Fallible<Ratio> {
        if let (Scalar::Small(_), Scalar::Small(_)) = (&number.numerator, &number.denominator) {
            return Ok(number);
        }
        self.checked_slowly(number)
    }

    fn checked_slowly(self, number: Ratio) -> Fallible<Ratio> {
        self.spend_on(number.numerator.words().max(number.denominator.words()))?;
        match self.field {
            Field::Rationals => Ok(number),
            Field::Reals => match number.to_float() {
                near if near.is_finite() => Ok(Scalar::Float(near).into()),
                _ => Err(overflow()),
            },
        }
    }

    /// The row of terms that are in the order of their variables, and not zero.
    pub fn row(self, terms: &[(Var, Ratio)], constant: &Ratio) -> Fallible<Row> {
        let numbers = terms.iter().map(|term| &term.1).chain([constant]);
        let denominator = self.common_denominator(&mut numbers.map(|number| &number.denominator))?;
        let entry = |number: &Ratio| number.numerator.times(&denominator.over(&number.denominator));
        let mut entries = Vec::with_capacity(terms.len());
        for (var, number) in terms {
            self.budget.spend(1 + denominator.words())?;
            entries.push((*var, entry(number)));
        }
        self.reduced(Row { terms: entries, constant: entry(constant), denominator, words: 0 }, Scalar::ONE)
    }

    /// Their least common multiple or, over the reals, a float if that is no word.
    pub(super) fn common_denominator(
        self,
        denominators: &mut dyn Iterator<Item = &Scalar>,
    ) -> Fallible<Scalar> {
        let mut common = Scalar::ONE;
        for own in denominators.filter(|own| !own.is_one()) {
            common = common.times(&own.over(&own.gcd(&common)));
            self.spend_on(common.words())?;
            if self.field == Field::Reals && !matches!(common, Scalar::Small(_)) {
                return Ok(Scalar::Float(1.0));
            }
        }
        Ok(common)
    }

    /// `row + number`.
    pub fn shifted(self, row: &Row, number: &Ratio) -> Fallible<Row> {
        let Ratio { numerator, denominator } = Ratio::new(&row.denominator, &number.denominator);
        let constant = Row { constant: number.numerator.clone(), ..Row::ZERO };
        self.reduced(self.combined(row, &denominator, &constant, &numerator, None)?, row.denominator.clone())
    }

    /// `row` with `definition` in the place of one of its variables.
    #[inline]
    pub fn substituted(self, row: &Row, var: Var, definition: &Row) -> Fallible<Row> {
        self.budget.spend(8 + row.terms.len() + definition.terms.len())?;
        words::substituted(row, var, definition)
            .map_or_else(|| self.substituted_slowly(row, var, definition), Ok)
    }

    #[inline(never)]
    fn substituted_slowly(self, row: &Row, var: Var, definition: &Row) -> Fallible<Row> {
        let Some(entry) = row.entry(var) else { return Ok(row.clone()) };
        let Ratio { numerator, denominator } = Ratio::new(entry, &definition.denominator);
        // Neither factor has a divisor in common with the result, so any that is left divides the old denominator.
        let result = self.combined(row, &denominator, definition, &numerator, Some(var))?;
        self.reduced(result, row.denominator.clone())
    }

    /// The numerators of a row times a factor.
    pub(super) fn multiplied(self, row: &Row, factor: &Scalar) -> Fallible<Row> {
        self.combined(&Row::ZERO, &Scalar::ONE, row, factor, None)
    }

    /// `row` with definitions in the place of all the variables that have one. Those are numerators over `denominator`.
    pub(super) fn composed<'r>(
        self,
        row: &Row,
        definition: &dyn Fn(Var) -> Option<&'r Row>,
        denominator: &Scalar,
    ) -> Fallible<Row> {
        let (mut sums, mut constant) = (FxHashMap::default(), row.constant.times(denominator));
        let mut add = |var, a: &Scalar, b: &Scalar| {
            sums.entry(var).or_insert(Scalar::ZERO).add_product(a, b);
            self.budget.spend(4 + (1 + a.words()) * (1 + b.words()))
        };
        for (var, entry) in &row.terms {
            let Some(own) = definition(*var) else {
                add(*var, entry, denominator)?;
                continue;
            };
            own.terms.iter().try_for_each(|(other, factor)| add(*other, entry, factor))?;
            constant.add_product(entry, &own.constant);
            self.budget.spend((1 + entry.words()) * (1 + own.constant.words()))?;
        }
        let mut terms = Vec::from_iter(sums.into_iter().filter(|term| !term.1.is_zero()));
        terms.sort_by_cached_key(|term| u64::from(term.0.0));
        let denominator = row.denominator.times(denominator);
        self.reduced(Row { terms, constant, denominator: denominator.clone(), words: 0 }, denominator)
    }

    /// A positive multiple of the row whose entries have no common divisor, over 1.
    pub fn primitive(self, mut row: Row) -> Fallible<Row> {
        if row.terms.iter().any(|term| matches!(term.1, Scalar::Small(1 | -1))) && row.words == 0 {
            return Ok(Row { denominator: Scalar::ONE, ..row });
        }
        // Their divisor has none in common with the denominator, of which a new variable's entry is a small multiple.
        let newest = row.terms.last().map(|term| &term.1).filter(|entry| !entry.is_float());
        let bound = newest.map_or(Scalar::ONE, |entry| entry.over(&entry.gcd(&row.denominator)).magnitude());
        row.denominator = bound.clone();
        let mut row = self.reduced(row, bound)?;
        row.denominator = Scalar::ONE;
        Ok(row)
    }

    /// The numerators of `left` times `p` and those of `right` times `q`, over the denominator of `left` times `p`.
    fn combined(
        self,
        left: &Row,
        p: &Scalar,
        right: &Row,
        q: &Scalar,
        without: Option<Var>,
    ) -> Fallible<Row> {
        let most = left.terms.len() + right.terms.len() - usize::from(without.is_some());
        let factor_words = p.words() + q.words();
        self.budget.spend(8 + most + left.words + right.words)?;
        let mut terms = Vec::with_capacity(most);
        let (mut lefts, mut rights) = (&left.terms[..], &right.terms[..]);
        loop {
            let (var, entry) = match (lefts, rights) {
                ([(x, a), more @ ..], [(y, b), others @ ..]) if x == y => {
                    (lefts, rights) = (more, others);
                    (*x, Scalar::dot(a, p, b, q))
                }
                ([(x, a), more @ ..], _) if rights.first().is_none_or(|(y, _)| x < y) => {
                    lefts = more;
                    if Some(*x) == without {
                        continue;
                    }
                    (*x, a.times(p))
                }
                (_, [(y, b), others @ ..]) => {
                    rights = others;
                    (*y, b.times(q))
                }
                _ => break,
            };
            if factor_words > 0 {
                self.spend_on(entry.words())?;
            }
            if !entry.is_zero() {
                terms.push((var, entry));
            }
        }
        let constant = Scalar::dot(&left.constant, p, &right.constant, q);
        Ok(Row { terms, constant, denominator: left.denominator.times(p), words: 0 })
    }

    /// Divides by the greatest divisor of `bound` that all the entries have.
    fn reduced(self, mut row: Row, mut bound: Scalar) -> Fallible<Row> {
        // The bound is most often the divisor, or soon 1. So it is tried at once, and what it has divided is put right.
        let mut done = 0;
        while !bound.is_one() && !bound.is_float() {
            let Some(entry) = row.entry_at(done) else { break };
            self.spend_on(entry.words().min(bound.words()))?;
            match entry.divide(&bound) {
                None => done += 1,
                Some(rest) => {
                    let lesser = bound.gcd(&rest);
                    if done > 0 {
                        let excess = bound.over(&lesser);
                        row.entries().take(done).for_each(|entry| *entry = entry.times(&excess));
                    }
                    bound = lesser;
                }
            }
        }
        let is_small = |entry: &Scalar| matches!(entry, Scalar::Small(_));
        if row.terms.iter().all(|term| is_small(&term.1))
            && is_small(&row.constant)
            && is_small(&row.denominator)
        {
            return Ok(Row { words: 0, ..row });
        }
        self.measured(row)
    }

    fn measured(self, mut row: Row) -> Fallible<Row> {
        let (words, largest) = row
            .entries()
            .map(|entry| entry.words())
            .fold((0, 0), |(sum, most), own| (sum + own, most.max(own)));
        if self.field == Field::Rationals {
            return self.spend_on(largest).map(|()| Row { words, ..row });
        }
        if words > 0 || row.denominator.is_float() {
            let denominator = Scalar::Float(row.denominator.to_float());
            row.entries().for_each(|entry| *entry = entry.over(&denominator));
            row.terms.retain(|term| !term.1.is_zero());
            row.denominator = Scalar::ONE;
        }
        let is_finite = row.entries().all(|entry| entry.to_float().is_finite());
        if is_finite { Ok(Row { words: 0, ..row }) } else { Err(overflow()) }
    }
}
