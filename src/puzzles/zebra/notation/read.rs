//! Reads clues from terms: the one conversion behind fact files, JSON and the Prolog predicates.
//!
//! Depth and total size are limited here, so that all later passes may recurse on a clue, and so
//! that a cyclic or heavily shared term is refused quickly.

use super::vocabulary::{POSITION, Vocabulary};
use crate::puzzles::zebra::amount::{self, Amount};
use crate::puzzles::zebra::clue::{Clue, ClueKind};
use crate::puzzles::zebra::error::{Error, ErrorKind, Result, describe, list, suggestion};
use crate::puzzles::zebra::layout::{Category, Item};
use crate::puzzles::zebra::{MAX_CLUE_DEPTH, MAX_CLUE_PARTS};
use crate::term::{Arguments, TermRef, View};

pub(crate) struct ClueReader<'v, 'a> {
    pub(super) vocabulary: &'v Vocabulary<'a>,
    /// The clues and listed items read so far.
    pub(crate) parts: usize,
}

impl<'v, 'a> ClueReader<'v, 'a> {
    pub(crate) fn new(vocabulary: &'v Vocabulary<'a>) -> Self {
        Self { vocabulary, parts: 0 }
    }

    pub(crate) fn read(&mut self, term: TermRef<'a>) -> Result<Clue> {
        self.clue(term, 1)
    }

    fn count(&mut self, parts: usize) -> Result<()> {
        self.parts += parts;
        if self.parts <= MAX_CLUE_PARTS {
            return Ok(());
        }
        let message =
            format!("too many clues: the limit is {MAX_CLUE_PARTS}, nested clues and listed items included");
        Err(Error::new(ErrorKind::Limit, message))
    }

    fn clue(&mut self, term: TermRef<'a>, depth: usize) -> Result<Clue> {
        if depth > MAX_CLUE_DEPTH {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("clues nest too deeply: the limit is {MAX_CLUE_DEPTH} levels"),
            ));
        }
        self.count(1)?;
        let View::Compound(name, arguments) = term.view() else {
            return Err(Error::expected("a clue, such as same(A, B)", term));
        };
        let Some(kind) = ClueKind::named(name) else {
            return self.statement(term).unwrap_or_else(|| {
                let nearest = suggestion(name, ClueKind::ALL.iter().map(|kind| kind.name()));
                Err(Error::invalid(format!("unknown clue {}{nearest}", describe(term))).about(term))
            });
        };
        let call = Call { term, kind, arguments };
        match kind {
            ClueKind::Not => Ok(Clue::Not(Box::new(self.clue(call.arguments::<1>()?[0], depth + 1)?))),
            ClueKind::And => Ok(Clue::And(self.clues(call.arguments::<1>()?[0], depth)?)),
            ClueKind::Or => Ok(Clue::Or(self.clues(call.arguments::<1>()?[0], depth)?)),
            ClueKind::Exactly => {
                let [count, clues] = call.arguments()?;
                Ok(Clue::Exactly(integer(count)?, self.clues(clues, depth)?))
            }
            ClueKind::AllDifferent => Ok(Clue::AllDifferent(self.items(call.arguments::<1>()?[0])?)),
            ClueKind::OneOf => {
                let [a, items] = call.arguments()?;
                Ok(Clue::OneOf(self.vocabulary.item(a)?, self.items(items)?))
            }
            _ => self.simple_clue(&call),
        }
    }

    fn clues(&mut self, term: TermRef<'a>, depth: usize) -> Result<Vec<Clue>> {
        list(term, "a list of clues")?.map(|clue| self.clue(clue, depth + 1)).collect()
    }

    fn items(&mut self, term: TermRef<'a>) -> Result<Vec<Item>> {
        let items = list(term, "a list of items")?;
        self.count(items.len())?;
        items.map(|item| self.vocabulary.item(item)).collect()
    }

    // Apart from `clue`, so that its many locals are not in every frame of the recursion.
    #[inline(never)]
    fn simple_clue(&self, call: &Call<'a>) -> Result<Clue> {
        let item = |term| self.vocabulary.item(term);
        let series = |term| self.vocabulary.series(term);
        let position = || self.position(call);
        let two = |make: fn(Item, Item) -> Clue| {
            let [a, b] = call.arguments()?;
            Ok(make(item(a)?, item(b)?))
        };
        let three = |make: fn(Item, Item, Item) -> Clue| {
            let [a, b, c] = call.arguments()?;
            Ok(make(item(a)?, item(b)?, item(c)?))
        };
        let parity = |make: fn(Category, Item) -> Clue| {
            let [on, a] = call.arguments()?;
            Ok(make(series(on)?, item(a)?))
        };
        let order = |make: fn(Category, Item, Item) -> Clue| {
            let [on, a, b] = call.arguments()?;
            Ok(make(series(on)?, item(a)?, item(b)?))
        };
        let difference = |make: fn(Category, Item, Item, Amount) -> Clue| {
            let [on, a, b, by] = call.arguments()?;
            Ok(make(series(on)?, item(a)?, item(b)?, amount(by)?))
        };
        let placement = |make: fn(Category, Item, Item) -> Clue| {
            let [a, b] = call.arguments()?;
            Ok(make(position()?, item(a)?, item(b)?))
        };
        match call.kind {
            ClueKind::Same => two(Clue::Same),
            ClueKind::Different => two(Clue::Different),
            ClueKind::Either => three(Clue::Either),
            ClueKind::Neither => three(Clue::Neither),
            ClueKind::Odd => parity(Clue::Odd),
            ClueKind::Even => parity(Clue::Even),
            ClueKind::Less => order(Clue::Less),
            ClueKind::More => order(Clue::More),
            ClueKind::MoreBy => difference(Clue::MoreBy),
            ClueKind::LessBy => difference(Clue::LessBy),
            ClueKind::Gap => difference(Clue::Gap),
            ClueKind::LeftOf => placement(Clue::LeftOf),
            ClueKind::RightOf => placement(Clue::RightOf),
            ClueKind::DirectlyLeftOf => placement(Clue::DirectlyLeftOf),
            ClueKind::DirectlyRightOf => placement(Clue::DirectlyRightOf),
            ClueKind::NextTo => placement(Clue::NextTo),
            ClueKind::Pairs => {
                let [a, b, c, d] = call.arguments()?;
                Ok(Clue::Pairs(item(a)?, item(b)?, item(c)?, item(d)?))
            }
            ClueKind::Steps => {
                let [on, a, b, places] = call.arguments()?;
                Ok(Clue::Steps(series(on)?, item(a)?, item(b)?, integer(places)?))
            }
            ClueKind::Between => {
                let [on, a, b, c] = call.arguments()?;
                Ok(Clue::Between(series(on)?, item(a)?, item(b)?, item(c)?))
            }
            ClueKind::Sum => {
                let [a, first, second, total] = call.arguments()?;
                Ok(Clue::Sum(item(a)?, series(first)?, series(second)?, amount(total)?))
            }
            ClueKind::At => {
                let [a, place] = call.arguments()?;
                Ok(Clue::At(item(a)?, self.vocabulary.value_of(position()?, place)?))
            }
            ClueKind::Distance => {
                let [a, b, by] = call.arguments()?;
                Ok(Clue::Distance(position()?, item(a)?, item(b)?, amount(by)?))
            }
            ClueKind::AllDifferent
            | ClueKind::OneOf
            | ClueKind::Not
            | ClueKind::And
            | ClueKind::Or
            | ClueKind::Exactly => {
                unreachable!("clues with lists and nested clues are read by the caller")
            }
        }
    }

    fn position(&self, call: &Call<'a>) -> Result<Category> {
        let missing =
            || Error::invalid(format!("{} needs a category named {POSITION}", call.kind)).about(call.term);
        self.vocabulary.measurable(self.vocabulary.named(POSITION).ok_or_else(missing)?)
    }
}

struct Call<'a> {
    term: TermRef<'a>,
    kind: ClueKind,
    arguments: Arguments<'a>,
}

impl<'a> Call<'a> {
    #[inline]
    fn arguments<const N: usize>(&self) -> Result<[TermRef<'a>; N]> {
        self.arguments.to_array().ok_or_else(|| {
            Error::invalid(format!("unknown clue {}: write {}", describe(self.term), self.kind.usage()))
                .about(self.term)
        })
    }
}

pub(crate) fn integer(term: TermRef<'_>) -> Result<i64> {
    term.as_integer().ok_or_else(|| Error::expected("an integer of at most 64 bits", term))
}

pub(super) fn amount(term: TermRef<'_>) -> Result<Amount> {
    let view = term.view();
    Amount::from_view(&view).ok_or_else(|| match view {
        View::Float(_) | View::BigInteger(_) => {
            Error::new(ErrorKind::Limit, format!("{} is out of range: {}", describe(term), amount::RANGE))
                .about(term)
        }
        _ => Error::expected("a number", term),
    })
}
