//! One clue as one sentence.

use super::grammar::{capitalised, counted, filled, joined, number_word};
use super::voice::{Row, Voice};
use crate::puzzles::random::Random;
use crate::puzzles::zebra::amount::Amount;
use crate::puzzles::zebra::clue::Clue;
use crate::puzzles::zebra::layout::{Category, Item, Line};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Lower,
    Higher,
}

impl Direction {
    fn pick<T>(self, lower: T, higher: T) -> T {
        if self == Self::Lower { lower } else { higher }
    }

    fn reversed(self) -> Self {
        self.pick(Self::Higher, Self::Lower)
    }
}

pub(super) struct Speaker<'a> {
    pub(super) voice: &'a Voice<'a>,
    pub(super) random: Random,
}

impl Speaker<'_> {
    pub(super) fn sentence(&mut self, clue: &Clue) -> String {
        capitalised(&self.statement(clue)) + "."
    }

    pub(super) fn question(&mut self, question: Line) -> String {
        let (voice, wording) = (self.voice, self.voice.wording(question.category));
        match &wording.ask {
            Some(ask) => capitalised(&filled(ask, &voice.name(question.item, false))),
            None if wording.names && voice.subject.is_person => {
                format!("Who {}?", voice.verb(question.item, true))
            }
            None if wording.names => {
                format!("Which {} {}?", voice.subject.singular, voice.verb(question.item, true))
            }
            None => format!(
                "What is the {} of {}?",
                voice.noun(question.category),
                voice.name(question.item, false)
            ),
        }
    }

    fn name(&mut self, item: Item) -> String {
        self.voice.name(item, self.random.below(4) == 0)
    }

    fn names(&mut self, items: &[Item], conjunction: &str) -> String {
        joined(items.iter().map(|&item| self.name(item)), conjunction)
    }

    fn row(&self, series: Category) -> Option<Row> {
        self.voice.row.filter(|row| row.category == series)
    }

    fn statement(&mut self, clue: &Clue) -> String {
        use Direction::{Higher, Lower};
        match *clue {
            Clue::Same(a, b) | Clue::At(a, b) => self.identity(a, b, true),
            Clue::Different(a, b) => self.identity(a, b, false),
            Clue::AllDifferent(ref items) => self.all_different(items),
            Clue::Neither(a, b, c) if b.category == c.category && b != c && self.random.coin() => {
                format!("neither {} nor {} {}", self.name(b), self.name(c), self.voice.verb(a, true))
            }
            Clue::Neither(a, b, c) => self.all_different(&[a, b, c]),
            Clue::OneOf(a, ref items) => match items[..] {
                [] => format!("{} is nobody at all", self.name(a)),
                [b] => self.identity(a, b, true),
                _ => {
                    let may_overlap = items.iter().any(|item| item.category != items[0].category);
                    let overlap =
                        if items.len() == 2 { " (or both)" } else { " (or more than one of these)" };
                    let choices = joined(items.iter().map(|&item| self.voice.verb(item, true)), "or");
                    format!("{} {choices}{}", self.name(a), if may_overlap { overlap } else { "" })
                }
            },
            Clue::Either(a, b, c) => {
                let only = if b.category == c.category && b != c { "" } else { ", but not both" };
                if self.random.coin() {
                    format!(
                        "{} either {} or {}{only}",
                        self.name(a),
                        self.voice.verb(b, true),
                        self.voice.verb(c, true)
                    )
                } else {
                    format!("{} is either {}{only}", self.name(a), self.names(&[b, c], "or"))
                }
            }
            Clue::Pairs(a, b, c, d) => {
                let ways =
                    format!("one {} and the other {}", self.voice.verb(c, true), self.voice.verb(d, true));
                if a.category == b.category && a != b {
                    format!("of {}, {ways}", self.names(&[a, b], "and"))
                } else {
                    format!("{}: {ways}", self.all_different(&[a, b]))
                }
            }
            Clue::Less(series, a, b) | Clue::LeftOf(series, a, b) => self.order(series, a, b, Lower),
            Clue::More(series, a, b) | Clue::RightOf(series, a, b) => self.order(series, a, b, Higher),
            Clue::MoreBy(series, a, b, by) => self.difference(series, a, b, by, Higher),
            Clue::LessBy(series, a, b, by) => self.difference(series, a, b, by, Lower),
            Clue::DirectlyLeftOf(series, a, b) => self.difference(series, a, b, Amount::ONE, Lower),
            Clue::DirectlyRightOf(series, a, b) => self.difference(series, a, b, Amount::ONE, Higher),
            Clue::Gap(series, a, b, by) | Clue::Distance(series, a, b, by) => {
                self.gap(series, a, b, by.abs())
            }
            Clue::NextTo(series, a, b) => self.gap(series, a, b, Amount::ONE),
            Clue::Steps(series, a, b, places) => self.steps(series, a, b, places),
            Clue::Between(series, a, b, c) => self.between(series, a, b, c),
            Clue::Odd(series, a) => self.parity(series, a, "odd"),
            Clue::Even(series, a) => self.parity(series, a, "even"),
            Clue::Sum(a, first, second, total) => {
                let [first, second] = [first, second].map(|series| self.measure(series));
                format!("the {first} and the {second} of {} add up to {total}", self.name(a))
            }
            Clue::Not(ref clue) => self.negation(clue),
            Clue::And(ref clues) => match &clues[..] {
                [only] => self.statement(only),
                [first, second] if !clues.iter().any(is_compound) => {
                    format!("{}, and {}", self.statement(first), self.statement(second))
                }
                _ => self.tally("all", "are", clues),
            },
            Clue::Or(ref clues) => self.tally("at least one", "is", clues),
            Clue::Exactly(0, ref clues) => self.tally("none", "is", clues),
            Clue::Exactly(1, ref clues) => self.tally("exactly one", "is", clues),
            Clue::Exactly(count, ref clues) => {
                self.tally(&format!("exactly {}", number_word(count)), "are", clues)
            }
        }
    }

    fn identity(&mut self, a: Item, b: Item, truth: bool) -> String {
        // A proper name leads, and a position follows.
        let precedence = |item: Item| {
            (self.voice.wording(item.category).names, Some(item.category) != self.voice.categories.position())
        };
        let is_swapped =
            if precedence(a) == precedence(b) { self.random.coin() } else { precedence(a) < precedence(b) };
        let (a, b) = if is_swapped { (b, a) } else { (a, b) };
        format!("{} {}", self.name(a), self.voice.verb(b, truth))
    }

    fn all_different(&mut self, items: &[Item]) -> String {
        let subject = &self.voice.subject;
        match items {
            [] => format!("each {} is one {0}", subject.singular),
            &[only] => format!("{} is one of the {}", self.name(only), subject.plural),
            _ => format!(
                "{} are {} different {}",
                self.names(items, "and"),
                number_word(items.len()),
                subject.plural
            ),
        }
    }

    fn measure(&self, series: Category) -> String {
        self.row(series).map_or_else(|| self.voice.measure(series), |row| format!("{} number", row.place))
    }

    /// The item as a landmark in the row: a house stands for itself, not for who lives there.
    fn landmark(&mut self, row: Row, item: Item) -> String {
        if item.category == row.category {
            format!("{} {}", row.place, self.voice.label(item))
        } else {
            self.name(item)
        }
    }

    /// A comparison in the category's own phrases, turned round if it has only the opposite one.
    fn phrased(
        &mut self,
        series: Category,
        a: Item,
        b: Item,
        direction: Direction,
        by: &str,
    ) -> Option<String> {
        let wording = self.voice.wording(series);
        let template = |direction: Direction| direction.pick(&wording.lower, &wording.higher).as_ref();
        let (a, b, template) = template(direction)
            .map(|own| (a, b, own))
            .or(template(direction.reversed()).map(|other| (b, a, other)))?;
        Some(format!("{} {} {}", self.name(a), filled(template, by), self.name(b)))
    }

    fn order(&mut self, series: Category, a: Item, b: Item, direction: Direction) -> String {
        if let Some(row) = self.row(series) {
            let side = direction.pick("left", "right");
            let way = if self.random.coin() { format!("to the {side}") } else { side.to_owned() };
            return format!("{} {} somewhere {way} of {}", self.name(a), row.verb, self.landmark(row, b));
        }
        let (noun, is_numeric) = (self.voice.noun(series), self.voice.categories.scales.is_numeric(series));
        if is_numeric && b.category == series {
            let comparison = direction.pick("less", "greater");
            return format!("the {noun} of {} is {comparison} than {}", self.name(a), self.voice.label(b));
        }
        self.phrased(series, a, b, direction, "").unwrap_or_else(|| match is_numeric {
            true => format!(
                "{} has a {} {noun} than {}",
                self.name(a),
                direction.pick("lower", "higher"),
                self.name(b)
            ),
            false => format!(
                "in order of {noun}, {} comes somewhere {} {}",
                self.name(a),
                direction.pick("before", "after"),
                self.name(b)
            ),
        })
    }

    fn difference(&mut self, series: Category, a: Item, b: Item, by: Amount, direction: Direction) -> String {
        if by <= Amount::ZERO {
            return if by == Amount::ZERO {
                self.identity(a, b, true)
            } else {
                self.difference(series, a, b, -by, direction.reversed())
            };
        }
        let places = by.as_whole().map(i64::unsigned_abs);
        if let (Some(row), Some(places)) = (self.row(series), places) {
            let (side, a, b) = (direction.pick("left", "right"), self.name(a), self.landmark(row, b));
            return match places {
                1 if self.random.coin() => format!("{a} {} directly {side} of {b}", row.verb),
                1 => format!("{a} {} immediately to the {side} of {b}", row.verb),
                _ => format!(
                    "{a} {} {} to the {side} of {b}, with {} between them",
                    row.verb,
                    counted(places, row.place, row.places),
                    counted(places - 1, row.place, row.places)
                ),
            };
        }
        let quantity = format!("exactly {}", self.voice.quantity(series, by));
        let has_unit = self.voice.wording(series).unit.is_some();
        let is_numeric = self.voice.categories.scales.is_numeric(series);
        let phrased =
            (has_unit || is_numeric).then(|| self.phrased(series, a, b, direction, &quantity)).flatten();
        phrased.unwrap_or_else(|| match places {
            Some(places) if !is_numeric => self.places(series, a, b, places, direction),
            _ => {
                let (measure, comparison) = (self.measure(series), direction.pick("less", "more"));
                format!(
                    "the {measure} of {} is {quantity} {comparison} than that of {}",
                    self.name(a),
                    self.name(b)
                )
            }
        })
    }

    fn places(&mut self, series: Category, a: Item, b: Item, places: u64, direction: Direction) -> String {
        let order = if self.voice.categories.scales.is_numeric(series) { "rising order" } else { "order" };
        let how_far = if places == 1 {
            "directly".to_owned()
        } else {
            format!("exactly {} places", number_word(places))
        };
        let (noun, way) = (self.voice.noun(series), direction.pick("before", "after"));
        format!("in {order} of {noun}, {} comes {how_far} {way} {}", self.name(a), self.name(b))
    }

    fn steps(&mut self, series: Category, a: Item, b: Item, places: i64) -> String {
        if places == 0 || self.voice.categories.scales.listed_step(series) == Some(Amount::ONE) {
            return self.difference(series, a, b, Amount::whole(places), Direction::Higher);
        }
        self.places(
            series,
            a,
            b,
            places.unsigned_abs(),
            if places < 0 { Direction::Lower } else { Direction::Higher },
        )
    }

    fn gap(&mut self, series: Category, a: Item, b: Item, by: Amount) -> String {
        match (self.row(series), by.as_whole().map(i64::unsigned_abs)) {
            (_, Some(0)) => self.identity(a, b, true),
            (Some(row), Some(1)) if self.random.coin() => {
                format!("{} {} next to {}", self.name(a), row.verb, self.landmark(row, b))
            }
            (Some(row), Some(1)) => {
                format!("{} are in neighbouring {}", self.names(&[a, b], "and"), row.places)
            }
            (Some(row), Some(places)) => {
                let between = counted(places - 1, row.place, row.places);
                let (a, b) = (self.landmark(row, a), self.landmark(row, b));
                format!(
                    "there {} exactly {between} between {a} and {b}",
                    if places == 2 { "is" } else { "are" }
                )
            }
            _ => {
                let (names, quantity) = (self.names(&[a, b], "and"), self.voice.quantity(series, by));
                format!("{names} differ in {} by exactly {quantity}", self.measure(series))
            }
        }
    }

    fn between(&mut self, series: Category, a: Item, b: Item, c: Item) -> String {
        let (a, b, c) = (self.name(a), self.name(b), self.name(c));
        match self.row(series) {
            Some(row) => format!("{a} {} somewhere between {b} and {c}, in either order", row.verb),
            None => format!(
                "in order of {}, {a} comes somewhere between {b} and {c}, either way round",
                self.voice.noun(series)
            ),
        }
    }

    fn parity(&mut self, series: Category, a: Item, parity: &str) -> String {
        match self.row(series) {
            Some(row) => format!("{} {} in an {parity}-numbered {}", self.name(a), row.verb, row.place),
            None => format!("the {} of {} is {parity}", self.measure(series), self.name(a)),
        }
    }

    fn negation(&mut self, clue: &Clue) -> String {
        match *clue {
            Clue::Same(a, b) | Clue::At(a, b) => self.identity(a, b, false),
            Clue::Different(a, b) => self.identity(a, b, true),
            Clue::Not(ref inner) => self.statement(inner),
            Clue::Or(ref clues) => self.tally("none", "is", clues),
            Clue::And(ref clues) => self.tally("not all", "are", clues),
            _ => {
                let statement = self.statement(clue);
                // "It is not true that" could be taken to end at a comma, so such a statement is bracketed.
                if is_compound(clue) || statement.contains([',', ':', '(']) {
                    format!("this statement is false: [{statement}]")
                } else {
                    format!("it is not true that {statement}")
                }
            }
        }
    }

    fn tally(&mut self, how_many: &str, verb: &str, clues: &[Clue]) -> String {
        if clues.is_empty() {
            return format!("of no statements at all, {how_many} {verb} true");
        }
        let parts = clues.iter().enumerate().map(|(index, clue)| {
            let label =
                if index < 26 { char::from(b'a' + index as u8).to_string() } else { (index + 1).to_string() };
            let statement = self.statement(clue);
            if statement.contains(" true: (a)") {
                format!("({label}) [{statement}]")
            } else {
                format!("({label}) {statement}")
            }
        });
        format!("{how_many} of these statements {verb} true: {}", parts.collect::<Vec<_>>().join("; "))
    }
}

/// Whether the clue's sentence may have parts, so that a following "and" could be read as one of them.
fn is_compound(clue: &Clue) -> bool {
    matches!(
        clue,
        Clue::Not(_)
            | Clue::And(_)
            | Clue::Or(_)
            | Clue::Exactly(..)
            | Clue::OneOf(..)
            | Clue::Either(..)
            | Clue::Pairs(..)
    )
}
