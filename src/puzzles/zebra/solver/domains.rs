//! The subjects that each item may still belong to, and the rules that a change wakes.
//!
//! Subjects are numbered by the values of one category, the anchor. A line against the anchor is then
//! just an item's domain, which is why the anchor is the series that most clues compare on.

use super::formula::{Formula, Formulas, Node};
use super::hall::confined_columns;
use super::inference::{Conflict, Knowledge, Learner, Outcome};
use crate::puzzles::zebra::layout::{
    Category, CategorySet, Item, Layout, Line, Mask, full_mask, is_single, members,
};

pub(super) struct Domains {
    pub(super) layout: Layout,
    pub(super) anchor: Category,
    pub(super) subjects: Vec<Mask>,
    /// For each group of 64 rules, and in it for each item, the rules that read the item.
    watchers: Vec<u64>,
    /// The rules to run, by group.
    pub(super) woken: smallvec::SmallVec<[u64; 4]>,
    /// The categories on which to run the one-each rule.
    pub(super) disturbed: CategorySet,
    /// Copies of `subjects` for the cases being tried. While there are any, changes wake nothing.
    trials: Vec<Mask>,
}

impl Domains {
    pub(super) fn new(layout: Layout, anchor: Category) -> Self {
        let subjects = vec![full_mask(layout.size); layout.item_count()];
        let mut domains = Self {
            layout,
            anchor,
            subjects,
            watchers: Vec::new(),
            woken: Default::default(),
            disturbed: CategorySet::EMPTY,
            trials: Vec::new(),
        };
        domains.reset();
        domains
    }

    /// Forgets all that was learnt, and wakes every rule.
    pub(super) fn reset(&mut self) {
        self.subjects.fill(full_mask(self.layout.size));
        for item in self.layout.items_of(self.anchor) {
            self.subjects[self.layout.index(item)] = item.bit();
        }
        self.woken.fill(u64::MAX);
        self.disturbed = CategorySet::EMPTY;
    }

    /// Has the rule woken now, and by any change to what it reads. Rules are numbered from 0 without gaps.
    pub(super) fn watch(&mut self, rule: usize, formulas: &Formulas, formula: Formula) {
        let (group, bit, layout) = (rule / 64, 1 << (rule % 64), self.layout);
        if group == self.woken.len() {
            self.woken.push(0);
            self.watchers.resize((group + 1) * layout.item_count(), 0);
        }
        self.woken[group] |= bit;
        let watchers = &mut self.watchers[group * layout.item_count()..];
        formulas.visit_lines(formula, &mut |line, node| {
            watchers[layout.index(line.item)] |= bit;
            if line.category != self.anchor && !matches!(node, Node::Same(..)) {
                watchers[layout.range(line.category)].iter_mut().for_each(|rules| *rules |= bit);
            }
        });
    }

    #[inline(always)]
    pub(super) fn of(&self, item: Item) -> Mask {
        self.subjects[self.layout.index(item)]
    }

    #[inline(always)]
    pub(super) fn narrow(&mut self, item: Item, allowed: Mask) -> Outcome {
        let index = self.layout.index(item);
        let before = self.subjects[index];
        if before & !allowed == 0 {
            return Ok(());
        }
        if before & allowed == 0 {
            return Err(Conflict);
        }
        self.subjects[index] = before & allowed;
        if self.trials.is_empty() {
            self.disturbed.insert(item.category);
            for (group, woken) in self.woken.iter_mut().enumerate() {
                *woken |= self.watchers[group * self.subjects.len() + index];
            }
        }
        Ok(())
    }

    /// Every subject has exactly one value of the category.
    pub(super) fn one_each(&mut self, category: Category) -> Outcome {
        let (mut once, mut twice, mut taken, mut taken_twice, mut open) = (0, 0, 0, 0, 0);
        for &subjects in &self.subjects[self.layout.range(category)] {
            let settled = if is_single(subjects) { subjects } else { 0 };
            twice |= once & subjects;
            once |= subjects;
            taken_twice |= taken & settled;
            taken |= settled;
            open |= subjects ^ settled;
        }
        if taken_twice != 0 || once != full_mask(self.layout.size) {
            return Err(Conflict);
        }
        let last_chance = open & !twice;
        if last_chance | open & taken == 0 {
            return Ok(());
        }
        for item in self.layout.items_of(category) {
            let subjects = self.of(item);
            match subjects & last_chance {
                0 if is_single(subjects) => {}
                0 => self.narrow(item, !taken)?,
                subject if is_single(subject) => self.narrow(item, subject)?,
                _ => return Err(Conflict),
            }
        }
        Ok(())
    }

    /// All that follows from the one-each rule, at several times the cost of [`Self::one_each`].
    pub(super) fn one_each_fully(&mut self, category: Category) -> Outcome {
        let confined = confined_columns(&self.subjects[self.layout.range(category)])?;
        for item in self.layout.items_of(category) {
            let subjects = self.of(item);
            let own = members(subjects).filter(|&subject| subjects & !confined[subject] == 0);
            self.narrow(item, own.fold(0, |own, subject| own | 1 << subject))?;
        }
        Ok(())
    }

    fn candidates_off_anchor(&self, line: Line) -> Mask {
        if line.item.category == line.category {
            return line.item.bit();
        }
        let subjects = self.of(line.item);
        let owners = self.subjects[self.layout.range(line.category)].iter().enumerate();
        owners.fold(0, |values, (value, &owner)| values | Mask::from(owner & subjects != 0) << value)
    }

    fn restrict_off_anchor(&mut self, line: Line, allowed: Mask) -> Outcome {
        if line.item.category == line.category {
            return (allowed & line.item.bit() != 0).then_some(()).ok_or(Conflict);
        }
        let values = full_mask(self.layout.size);
        let owners =
            members(allowed & values).fold(0, |owners, value| owners | self.of(line.category.item(value)));
        self.narrow(line.item, owners)?;
        let subject = self.of(line.item);
        if is_single(subject) {
            members(!allowed & values)
                .try_for_each(|value| self.narrow(line.category.item(value), !subject))?;
        }
        Ok(())
    }
}

impl Knowledge for Domains {
    #[inline(always)]
    fn candidates(&self, line: Line) -> Mask {
        if line.category == self.anchor { self.of(line.item) } else { self.candidates_off_anchor(line) }
    }

    #[inline]
    fn is_same(&self, a: Item, b: Item) -> Option<bool> {
        let (a, b) = (self.of(a), self.of(b));
        (a & b == 0 || is_single(a | b)).then_some(a == b)
    }
}

impl Learner for Domains {
    #[inline(always)]
    fn restrict(&mut self, line: Line, allowed: Mask) -> Outcome {
        if line.category == self.anchor {
            self.narrow(line.item, allowed)
        } else {
            self.restrict_off_anchor(line, allowed)
        }
    }

    #[inline(always)]
    fn set_same(&mut self, a: Item, b: Item, same: bool) -> Outcome {
        let allowed_by = |other: Mask| match same {
            true => other,
            false if is_single(other) => !other,
            false => Mask::MAX,
        };
        self.narrow(a, allowed_by(self.of(b)))?;
        self.narrow(b, allowed_by(self.of(a)))
    }

    fn one_of(&mut self, formulas: &Formulas, cases: &[Formula], truth: bool) -> Outcome {
        let (start, length) = (self.trials.len(), self.subjects.len());
        self.trials.extend_from_slice(&self.subjects);
        self.trials.resize(start + 2 * length, 0);
        for case in cases {
            let outcome = formulas.enforce(case.being(truth), self);
            let (before, union) = self.trials[start..].split_at_mut(length);
            if outcome.is_ok() {
                union.iter_mut().zip(&self.subjects).for_each(|(union, subjects)| *union |= subjects);
            }
            self.subjects.copy_from_slice(before);
        }
        let mut trials = std::mem::take(&mut self.trials);
        let union = &trials[start + length..];
        let outcome = if union[0] == 0 {
            Err(Conflict)
        } else if start > 0 || union == self.subjects {
            self.subjects.copy_from_slice(union);
            Ok(())
        } else {
            self.layout.items().zip(union).try_for_each(|(item, &allowed)| self.narrow(item, allowed))
        };
        trials.truncate(start);
        self.trials = trials;
        outcome
    }
}
