//! The few primitive formulas that all clues come down to.
//!
//! Amounts disappear here: a comparison becomes a relation between the indexes of values.

use crate::puzzles::zebra::MAX_CATEGORIES;
use crate::puzzles::zebra::amount::Amount;
use crate::puzzles::zebra::clue::Clue;
use crate::puzzles::zebra::layout::{Category, Item, Layout, Line, Mask, Scales, members};

/// A relation between a left and a right value index. The first three need a series listed in rising order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Less,
    /// Left is right plus this.
    Ahead(u8),
    /// Left is right plus or minus this.
    Apart(u8),
    /// The start of two tables in [`Formulas`]: the lefts of each right, then the rights of each left.
    Table(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

/// A run of formulas in [`Formulas`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    True,
    /// The items are of different categories.
    Same(Item, Item),
    Within(Line, Mask),
    /// The lines differ. If their items differ too, the link never holds of a single subject.
    Related(Line, Line, Link),
    /// Between `least` and `most` of the parts hold.
    Count {
        parts: Parts,
        least: u32,
        most: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Formula {
    pub(crate) node: Node,
    pub(crate) positive: bool,
}

impl Formula {
    fn constant(truth: bool) -> Self {
        Self { node: Node::True, positive: truth }
    }

    pub(crate) fn same(a: Item, b: Item) -> Self {
        if a.category == b.category { Self::constant(a == b) } else { Node::Same(a, b).into() }
    }

    /// The formula if `truth`, or else its negation.
    pub(crate) fn being(self, truth: bool) -> Self {
        Self { positive: self.positive == truth, ..self }
    }
}

impl From<Node> for Formula {
    fn from(node: Node) -> Self {
        Self { node, positive: true }
    }
}

impl std::ops::Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        self.being(false)
    }
}

/// What formulas refer to. A clue that compares on a plain series, or joins two items, adds nothing to it.
#[derive(Clone, Debug)]
pub(crate) struct Formulas {
    pub(crate) layout: Layout,
    parts: Vec<Formula>,
    tables: Vec<Mask>,
    series_uses: [u16; MAX_CATEGORIES],
}

/// A point to which [`Formulas`] can be cut back.
#[derive(Clone, Copy)]
pub(crate) struct Extent(usize, usize);

impl Formulas {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, parts: Vec::new(), tables: Vec::new(), series_uses: [0; MAX_CATEGORIES] }
    }

    pub(crate) fn parts(&self, parts: Parts) -> &[Formula] {
        &self.parts[parts.start as usize..parts.end as usize]
    }

    pub(crate) fn extent(&self) -> Extent {
        Extent(self.parts.len(), self.tables.len())
    }

    pub(crate) fn truncate(&mut self, extent: Extent) {
        self.parts.truncate(extent.0);
        self.tables.truncate(extent.1);
    }

    /// The series that the clues compare on most, or the first category.
    pub(crate) fn main_series(&self) -> Category {
        let busiest = self.layout.categories().min_by_key(|series| !self.series_uses[series.index()]);
        busiest.unwrap_or(Category::FIRST)
    }

    /// The values on `side` that the link joins to at least one of `others`, which is not empty.
    /// Bits past the last value may be set.
    #[inline(always)]
    pub(crate) fn linked_to_any(&self, link: Link, side: Side, others: Mask) -> Mask {
        match (link, side) {
            (Link::Less, Side::Left) => Mask::MAX >> 1 >> others.leading_zeros(),
            (Link::Less, Side::Right) => !(others ^ (others - 1)),
            (Link::Ahead(places), Side::Left) => others << places,
            (Link::Ahead(places), Side::Right) => others >> places,
            (Link::Apart(places), _) => others << places | others >> places,
            (Link::Table(start), _) => {
                let table = &self.tables[start as usize + side as usize * self.layout.size..];
                members(others).fold(0, |linked, other| linked | table[other])
            }
        }
    }

    /// The values on `side` that the link joins to all of `others`.
    #[inline]
    pub(crate) fn linked_to_all(&self, link: Link, side: Side, others: Mask) -> Mask {
        let mut linked = Mask::MAX;
        for other in members(others) {
            linked &= self.linked_to_any(link, side, 1 << other);
            if linked == 0 {
                break;
            }
        }
        linked
    }

    /// Calls `visit` on every line that the formula reads.
    pub(crate) fn visit_lines(&self, formula: Formula, visit: &mut impl FnMut(Line, Node)) {
        match formula.node {
            Node::True => {}
            Node::Same(a, b) => {
                visit(a.against(b.category), formula.node);
                visit(b.against(a.category), formula.node);
            }
            Node::Within(line, _) => visit(line, formula.node),
            Node::Related(left, right, _) => {
                visit(left, formula.node);
                visit(right, formula.node);
            }
            Node::Count { parts, .. } => {
                self.parts(parts).iter().for_each(|&part| self.visit_lines(part, visit))
            }
        }
    }

    /// The items that a formula is about, sorted.
    pub(crate) fn items(&self, formula: Formula) -> Vec<Item> {
        let mut items = Vec::new();
        self.visit_lines(formula, &mut |line, _| items.push(line.item));
        items.sort_unstable();
        items.dedup();
        items
    }

    /// The formula of a clue. Where a person would see at once that two items differ, it says so outright.
    pub(crate) fn lower(&mut self, scales: &Scales, clue: &Clue) -> Formula {
        let same = Formula::same;
        match *clue {
            Clue::Same(a, b) => same(a, b),
            Clue::Different(a, b) => !same(a, b),
            Clue::At(a, place) => {
                self.note_use(place.category);
                same(a, place)
            }
            Clue::AllDifferent(ref items) => self.all_different(items),
            Clue::Neither(a, b, c) => self.all_different(&[a, b, c]),
            Clue::OneOf(a, ref items) => self.count(items.iter().map(|&b| same(a, b)), 1, u32::MAX),
            Clue::Either(a, b, c) => {
                let one = self.count([same(a, b), same(a, c)], 1, 1);
                self.all([!same(b, c), one])
            }
            Clue::Pairs(a, b, c, d) => {
                let ways = [(c, d), (d, c)]
                    .map(|(c, d)| self.all([same(a, c), same(b, d), !same(a, d), !same(b, c)]));
                let one_way = self.count(ways, 1, 2);
                self.all([!same(a, b), !same(c, d), one_way])
            }
            Clue::Less(series, a, b)
            | Clue::LeftOf(series, a, b)
            | Clue::More(series, b, a)
            | Clue::RightOf(series, b, a) => self.less(scales, series, a, b),
            Clue::MoreBy(series, a, b, by) | Clue::LessBy(series, b, a, by) => {
                self.differ(scales, series, a, b, by, false)
            }
            Clue::DirectlyRightOf(series, a, b) | Clue::DirectlyLeftOf(series, b, a) => {
                self.differ(scales, series, a, b, Amount::ONE, false)
            }
            Clue::Gap(series, a, b, by) | Clue::Distance(series, a, b, by) => {
                self.differ(scales, series, a, b, by, true)
            }
            Clue::NextTo(series, a, b) => self.differ(scales, series, a, b, Amount::ONE, true),
            Clue::Steps(series, a, b, places) => self.steps(scales, series, a, b, places),
            Clue::Between(series, a, b, c) => {
                let ways = [(b, c), (c, b)].map(|(low, high)| {
                    let below = self.less(scales, series, low, a);
                    let above = self.less(scales, series, a, high);
                    // Parts are enforced in one pass, so the repeat carries the upper bound down to `low`.
                    self.all([below, above, below, !same(b, c)])
                });
                self.count(ways, 1, 2)
            }
            Clue::Odd(series, a) => {
                self.within(scales, a.against(series), |amount| amount.is_odd() == Some(true))
            }
            Clue::Even(series, a) => {
                self.within(scales, a.against(series), |amount| amount.is_odd() == Some(false))
            }
            Clue::Sum(a, first, second, total) if first == second => {
                self.within(scales, a.against(first), |amount| amount + amount == total)
            }
            Clue::Sum(a, first, second, total) => {
                self.note_use(first);
                self.note_use(second);
                let link =
                    self.table(|left, right| scales.of(first)[left] + scales.of(second)[right] == total);
                Node::Related(a.against(first), a.against(second), link).into()
            }
            Clue::Not(ref clue) => !self.lower(scales, clue),
            Clue::And(ref clues) => self.count_clues(scales, clues, clues.len() as u32, u32::MAX),
            Clue::Or(ref clues) => self.count_clues(scales, clues, 1, u32::MAX),
            Clue::Exactly(count, ref clues) => match u32::try_from(count) {
                Ok(count) => self.count_clues(scales, clues, count, count),
                Err(_) => Formula::constant(false),
            },
        }
    }

    fn note_use(&mut self, series: Category) {
        self.series_uses[series.index()] = self.series_uses[series.index()].saturating_add(1);
    }

    fn count(&mut self, formulas: impl IntoIterator<Item = Formula>, least: u32, most: u32) -> Formula {
        let start = self.parts.len() as u32;
        self.parts.extend(formulas);
        let end = self.parts.len() as u32;
        Node::Count { parts: Parts { start, end }, least, most: most.min(end - start) }.into()
    }

    fn count_clues(&mut self, scales: &Scales, clues: &[Clue], least: u32, most: u32) -> Formula {
        let formulas: Vec<Formula> = clues.iter().map(|clue| self.lower(scales, clue)).collect();
        self.count(formulas, least, most)
    }

    fn all<const N: usize>(&mut self, formulas: [Formula; N]) -> Formula {
        self.count(formulas, N as u32, N as u32)
    }

    fn all_different(&mut self, items: &[Item]) -> Formula {
        if items.len() > self.layout.size {
            return Formula::constant(false);
        }
        let pairs = items.iter().enumerate().flat_map(|(end, &a)| items[..end].iter().map(move |&b| (a, b)));
        self.count(pairs.map(|(a, b)| Formula::same(a, b)), 0, 0)
    }

    fn within(&mut self, scales: &Scales, line: Line, allows: impl Fn(Amount) -> bool) -> Formula {
        self.note_use(line.category);
        let amounts = scales.of(line.category).iter().enumerate();
        Node::Within(
            line,
            amounts.fold(0, |mask, (value, &amount)| mask | Mask::from(allows(amount)) << value),
        )
        .into()
    }

    fn table(&mut self, holds: impl Fn(usize, usize) -> bool) -> Link {
        let (start, size) = (self.tables.len(), self.layout.size);
        self.tables.resize(start + 2 * size, 0);
        for left in 0..size {
            for right in (0..size).filter(|&right| holds(left, right)) {
                self.tables[start + right] |= 1 << left;
                self.tables[start + size + left] |= 1 << right;
            }
        }
        Link::Table(start as u32)
    }

    /// Two subjects, compared by a link that no value has with itself.
    fn compare(&mut self, series: Category, a: Item, b: Item, link: Link) -> Formula {
        self.note_use(series);
        if a == b {
            Formula::constant(false)
        } else {
            Node::Related(a.against(series), b.against(series), link).into()
        }
    }

    fn less(&mut self, scales: &Scales, series: Category, a: Item, b: Item) -> Formula {
        let amounts = scales.of(series);
        let link = if amounts.is_sorted() {
            Link::Less
        } else {
            self.table(|left, right| amounts[left] < amounts[right])
        };
        self.compare(series, a, b, link)
    }

    fn differ(
        &mut self,
        scales: &Scales,
        series: Category,
        a: Item,
        b: Item,
        by: Amount,
        either_way: bool,
    ) -> Formula {
        if by == Amount::ZERO {
            return Formula::same(a, b);
        }
        let (a, b, by) = if by < Amount::ZERO { (b, a, -by) } else { (a, b, by) };
        let amounts = scales.of(series);
        let places =
            scales.listed_step(series).and_then(|_| amounts.iter().position(|&end| end - amounts[0] == by));
        let link = match places {
            Some(places) if either_way => Link::Apart(places as u8),
            Some(places) => Link::Ahead(places as u8),
            None => self.table(|left, right| {
                amounts[left] - amounts[right] == by || either_way && amounts[right] - amounts[left] == by
            }),
        };
        self.compare(series, a, b, link)
    }

    fn steps(&mut self, scales: &Scales, series: Category, a: Item, b: Item, places: i64) -> Formula {
        let (a, b) = if places < 0 { (b, a) } else { (a, b) };
        let places = match places.unsigned_abs() {
            0 => return Formula::same(a, b),
            places if places >= self.layout.size as u64 => return Formula::constant(false),
            places => places as usize,
        };
        let link = if scales.of(series).is_sorted() {
            Link::Ahead(places as u8)
        } else {
            let ranks: Vec<usize> = self.layout.items_of(series).map(|item| scales.rank(item)).collect();
            self.table(|left, right| ranks[left] == ranks[right] + places)
        };
        self.compare(series, a, b, link)
    }
}
