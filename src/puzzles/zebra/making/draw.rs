//! Draws random clues, of the wanted kinds, that are true of a solution.

use crate::puzzles::random::Random;
use crate::puzzles::zebra::amount::Amount;
use crate::puzzles::zebra::categories::Categories;
use crate::puzzles::zebra::clue::{Clue, ClueKind};
use crate::puzzles::zebra::english::grammar::joined;
use crate::puzzles::zebra::error::{Error, ErrorKind, Result};
use crate::puzzles::zebra::layout::{Category, Item, Layout, Scales};
use crate::puzzles::zebra::solution::Solution;

use ClueKind::*;

const HOUSE_KINDS: [(ClueKind, usize); 9] = [
    (Same, 8),
    (Different, 2),
    (At, 2),
    (LeftOf, 2),
    (RightOf, 2),
    (DirectlyLeftOf, 3),
    (DirectlyRightOf, 3),
    (NextTo, 4),
    (Distance, 3),
];
const MAGAZINE_KINDS: [(ClueKind, usize); 5] =
    [(Same, 4), (Different, 2), (Either, 3), (Neither, 2), (Pairs, 2)];
const SERIES_KINDS: [(ClueKind, usize); 4] = [(Less, 1), (More, 1), (MoreBy, 1), (LessBy, 1)];

/// Whether a clue of this kind fixes one item once another is fixed. Such clues keep search short.
pub(super) fn is_firm(kind: ClueKind) -> bool {
    matches!(kind, Same | At | DirectlyLeftOf | DirectlyRightOf | MoreBy | LessBy | Steps | And)
}

/// The kinds of clue to draw for a puzzle's categories, and how often.
pub(super) struct Repertoire<'a> {
    scales: &'a Scales,
    pub(super) position: Option<Category>,
    pub(super) series: Vec<Category>,
    kinds: Vec<(ClueKind, usize)>,
    /// How many times their usual weight the firm kinds get, in quarters.
    pub(super) firmness: usize,
}

impl<'a> Repertoire<'a> {
    /// With no `wanted` kinds, those usual for the categories.
    pub(super) fn new(categories: &'a Categories, wanted: &[ClueKind]) -> Result<Self> {
        let (position, mut series) = (categories.position(), categories.series());
        let mut kinds: Vec<_> =
            ClueKind::ALL.iter().filter(|kind| wanted.contains(kind)).map(|&kind| (kind, 1)).collect();
        if kinds.is_empty() {
            series.retain(|&series| Some(series) != position);
            kinds.extend(if position.is_some() { &HOUSE_KINDS[..] } else { &MAGAZINE_KINDS });
            let weight = if position.is_some() { 1 } else { 2 };
            kinds.extend(
                SERIES_KINDS
                    .iter()
                    .filter(|_| !series.is_empty())
                    .map(|&(kind, share)| (kind, share * weight)),
            );
        }
        for &(kind, _) in &kinds {
            let lacking = match kind {
                At | LeftOf | RightOf | DirectlyLeftOf | DirectlyRightOf | NextTo | Distance
                    if position.is_none() =>
                {
                    "a category named position"
                }
                Less | More | MoreBy | LessBy | Gap | Steps | Between | Odd | Even if series.is_empty() => {
                    "a numeric or ordered category"
                }
                Sum if series.len() < 2 => "two numeric or ordered categories",
                _ => continue,
            };
            return Err(Error::new(
                ErrorKind::Unreachable,
                format!("clues of the kind {kind} need {lacking}"),
            ));
        }
        Ok(Self { scales: &categories.scales, position, series, kinds, firmness: 4 })
    }

    pub(super) fn names(&self) -> String {
        joined(self.kinds.iter().map(|(kind, _)| kind.to_string()), "and")
    }

    /// A clue about `item`, unless the dice fell on one that cannot be.
    pub(super) fn draw(&self, item: Item, solution: &Solution, random: &mut Random) -> Option<Clue> {
        // Offsets alone still leave a hard packing problem, so great firmness turns to joins, then to places.
        let excess = (self.firmness / 16).max(1);
        let weight = |&(kind, weight): &(ClueKind, usize)| match kind {
            At => weight * self.firmness * excess * excess,
            Same => weight * self.firmness * excess,
            _ if is_firm(kind) => weight * self.firmness,
            _ => weight * 4,
        };
        let mut ticket = random.below(self.kinds.iter().map(weight).sum());
        let (kind, _) = self
            .kinds
            .iter()
            .find(|entry| ticket.checked_sub(weight(entry)).map(|rest| ticket = rest).is_none())?;
        Draw { repertoire: self, layout: self.scales.layout, solution, random }.clue(*kind, item)
    }
}

struct Draw<'a> {
    repertoire: &'a Repertoire<'a>,
    layout: Layout,
    solution: &'a Solution,
    random: &'a mut Random,
}

impl Draw<'_> {
    fn clue(&mut self, kind: ClueKind, a: Item) -> Option<Clue> {
        let row = self.solution.row_of(a);
        match kind {
            Same => {
                let has_at = self.repertoire.kinds.iter().any(|&(kind, _)| kind == At);
                let avoided = self.repertoire.position.filter(|_| has_at).unwrap_or(a.category);
                (a.category != avoided || !has_at).then_some(())?;
                Some(Clue::Same(a, self.item_in(row, &[a.category, avoided])?))
            }
            Different => Some(Clue::Different(a, self.stranger(&[row], &[a.category])?)),
            At => {
                let position = self.repertoire.position.filter(|&position| position != a.category)?;
                Some(Clue::At(a, self.solution.item(row, position)))
            }
            Neither | AllDifferent => {
                let count = if kind == Neither { 3 } else { 3 + self.random.below(2) };
                let (mut items, mut rows) = (vec![a], vec![row]);
                while items.len() < count.min(self.layout.size) {
                    items.push(self.stranger(&rows, &[a.category])?);
                    rows.push(self.solution.row_of(*items.last()?));
                }
                match items[..] {
                    [a, b, c] if kind == Neither => Some(Clue::Neither(a, b, c)),
                    _ => (kind == AllDifferent).then_some(Clue::AllDifferent(items)),
                }
            }
            Either | OneOf => {
                let mut items =
                    vec![self.item_in(row, &[a.category])?, self.stranger(&[row], &[a.category])?];
                if kind == OneOf && self.random.coin() {
                    items.extend(self.stranger(&[row, self.solution.row_of(items[1])], &[a.category]));
                }
                self.random.shuffle(&mut items);
                Some(if kind == Either { Clue::Either(a, items[0], items[1]) } else { Clue::OneOf(a, items) })
            }
            Pairs => {
                let b = self.stranger(&[row], &[])?;
                let avoided = [a.category, b.category];
                let mut others =
                    [self.item_in(row, &avoided)?, self.item_in(self.solution.row_of(b), &avoided)?];
                self.random.shuffle(&mut others);
                Some(Clue::Pairs(a, b, others[0], others[1]))
            }
            LeftOf | RightOf | DirectlyLeftOf | DirectlyRightOf | NextTo | Distance => {
                self.comparison(kind, self.repertoire.position?, a)
            }
            Less | More | MoreBy | LessBy | Gap | Steps | Between | Odd | Even | Sum => {
                let series = *self.random.choose(&self.repertoire.series)?;
                self.comparison(kind, series, a)
            }
            Not => Some(Clue::Not(Box::new(self.part(a, false)?))),
            And | Or | Exactly => {
                let length = if kind == Exactly { 3 } else { 2 };
                let true_parts = if kind == And { length } else { 1 + self.random.below(length - 1) };
                let mut parts = vec![self.part(a, true)?];
                for index in 1..length {
                    let item = self.layout.item(self.random.below(self.layout.item_count()));
                    let part = self.part(item, index < true_parts).filter(|part| !parts.contains(part))?;
                    parts.push(part);
                }
                self.random.shuffle(&mut parts);
                Some(match kind {
                    And => Clue::And(parts),
                    Or => Clue::Or(parts),
                    _ => Clue::Exactly(true_parts as i64, parts),
                })
            }
        }
    }

    /// A simple clue with the given truth, to nest in another.
    fn part(&mut self, a: Item, truth: bool) -> Option<Clue> {
        let row = self.solution.row_of(a);
        let series = self.repertoire.position.or(self.repertoire.series.first().copied());
        let Some(series) = series.filter(|&series| series != a.category && self.random.coin()) else {
            let b =
                if truth { self.item_in(row, &[a.category]) } else { self.stranger(&[row], &[a.category]) };
            return Some(Clue::Same(a, b?));
        };
        let b = self.stranger(&[row], &[series])?;
        let difference = self.amount(series, row) - self.amount(series, self.solution.row_of(b));
        let is_left = (difference < Amount::ZERO) == truth;
        Some(match self.repertoire.position {
            Some(_) if (difference.abs() == Amount::ONE) == truth && self.random.coin() => {
                Clue::NextTo(series, a, b)
            }
            Some(_) if is_left => Clue::LeftOf(series, a, b),
            Some(_) => Clue::RightOf(series, a, b),
            None if is_left => Clue::Less(series, a, b),
            None => Clue::More(series, a, b),
        })
    }

    fn comparison(&mut self, kind: ClueKind, series: Category, a: Item) -> Option<Clue> {
        (a.category != series).then_some(())?;
        let row = self.solution.row_of(a);
        let own = self.amount(series, row);
        match kind {
            Odd => return own.is_odd()?.then_some(Clue::Odd(series, a)),
            Even => return (!own.is_odd()?).then_some(Clue::Even(series, a)),
            Sum => {
                let other = *self.random.choose(&self.repertoire.series)?;
                let total = own + self.amount(other, row);
                return (other > series && other != a.category && total.is_writable())
                    .then_some(Clue::Sum(a, series, other, total));
            }
            _ => {}
        }
        let (b, difference) = self.compared(series, own, |difference| match kind {
            Less | LeftOf | LessBy | Between => difference < Amount::ZERO,
            More | RightOf | MoreBy | Steps => difference > Amount::ZERO,
            DirectlyLeftOf => difference == -Amount::ONE,
            DirectlyRightOf => difference == Amount::ONE,
            NextTo => difference.abs() == Amount::ONE,
            Distance => difference != Amount::ZERO && difference.abs() != Amount::ONE,
            _ => difference != Amount::ZERO,
        })?;
        let by = || Some(difference.abs()).filter(|by| by.is_writable());
        let rank =
            |item: Item| self.repertoire.scales.rank(self.solution.partner(item.against(series))) as i64;
        Some(match kind {
            Less => Clue::Less(series, a, b),
            More => Clue::More(series, a, b),
            LeftOf => Clue::LeftOf(series, a, b),
            RightOf => Clue::RightOf(series, a, b),
            DirectlyLeftOf => Clue::DirectlyLeftOf(series, a, b),
            DirectlyRightOf => Clue::DirectlyRightOf(series, a, b),
            NextTo => Clue::NextTo(series, a, b),
            MoreBy => Clue::MoreBy(series, a, b, by()?),
            LessBy => Clue::LessBy(series, a, b, by()?),
            Distance => Clue::Distance(series, a, b, by()?),
            Steps => Clue::Steps(series, a, b, rank(a) - rank(b)),
            Between => {
                let (c, _) = self.compared(series, own, |difference| difference > Amount::ZERO)?;
                if self.random.coin() {
                    Clue::Between(series, a, b, c)
                } else {
                    Clue::Between(series, a, c, b)
                }
            }
            _ => Clue::Gap(series, a, b, by()?),
        })
    }

    fn amount(&self, series: Category, row: usize) -> Amount {
        self.repertoire.scales.of(series)[self.solution.item(row, series).value()]
    }

    /// An item outside the series, and `own` minus its amount, such that this difference `fits`.
    fn compared(
        &mut self,
        series: Category,
        own: Amount,
        fits: impl Fn(Amount) -> bool,
    ) -> Option<(Item, Amount)> {
        let rows = (0..self.layout.size).filter(|&row| fits(own - self.amount(series, row)));
        let rows: smallvec::SmallVec<[usize; 8]> = rows.collect();
        let row = *self.random.choose(&rows)?;
        Some((self.item_in(row, &[series])?, own - self.amount(series, row)))
    }

    fn item_in(&mut self, row: usize, avoided: &[Category]) -> Option<Item> {
        let mut categories = self.layout.categories().filter(|category| !avoided.contains(category));
        let category = categories.nth(self.random.below(categories.clone().count()))?;
        Some(self.solution.item(row, category))
    }

    /// An item of none of these rows.
    fn stranger(&mut self, rows: &[usize], avoided: &[Category]) -> Option<Item> {
        let mut others = (0..self.layout.size).filter(|row| !rows.contains(row));
        let row = others.nth(self.random.below(others.clone().count()))?;
        self.item_in(row, avoided)
    }
}
