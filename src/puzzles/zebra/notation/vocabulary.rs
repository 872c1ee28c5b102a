//! Checks categories, and finds the item or series that a term names.
//!
//! Names are borrowed and small puzzles are searched in place, because for them this set-up is
//! most of the cost of solving.

use rustc_hash::FxHashMap;

use crate::puzzles::source::counted;
use crate::puzzles::zebra::amount::{self, Amount};
use crate::puzzles::zebra::error::{Error, ErrorKind, Result, describe, list, quoted, suggestion};
use crate::puzzles::zebra::layout::{Category, Dimensions, Item, Scales};
use crate::puzzles::zebra::{MAX_CATEGORIES, MAX_SIZE};
use crate::term::{TermRef, View};

/// The category that the clues about houses refer to.
pub(crate) const POSITION: &str = "position";
/// Up to this many items, a scan is quicker than building a hash table.
const SCANNED_ITEMS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ValueKey<'a> {
    Atom(&'a str),
    String(&'a str),
    Integer(i64),
    Float(u64),
    Big(TermRef<'a>),
}

impl<'a> ValueKey<'a> {
    #[inline]
    fn of(term: TermRef<'a>) -> Option<Self> {
        match term.view() {
            View::Atom(text) => Some(Self::Atom(text)),
            View::String(text) => Some(Self::String(text)),
            View::Integer(number) => Some(Self::Integer(number)),
            View::Float(number) => Some(Self::Float(number.to_bits())),
            View::BigInteger(_) | View::Rational(_) => Some(Self::Big(term)),
            View::Variable(_) | View::Compound(..) | View::Handle(_) => None,
        }
    }

    #[inline]
    fn of_value(term: TermRef<'a>) -> Result<Self> {
        Self::of(term).ok_or_else(|| Error::expected("a value: an atom, a number or a string", term))
    }

    fn amount(self) -> Option<Amount> {
        match self {
            Self::Integer(number) => Some(Amount::whole(number)),
            Self::Float(bits) => Amount::from_float(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// A cheap summary that tells most unequal keys apart without comparing their text.
    #[inline]
    fn fingerprint(self) -> u32 {
        match self {
            Self::Atom(text) | Self::String(text) => {
                let bytes = text.as_bytes();
                let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
                u32::from_le_bytes([
                    byte(0),
                    byte(bytes.len() / 2),
                    byte(bytes.len().wrapping_sub(1)),
                    bytes.len() as u8,
                ])
            }
            Self::Integer(number) => number as u32,
            Self::Float(bits) => (bits >> 32) as u32,
            Self::Big(_) => 0,
        }
    }
}

struct ItemEntry<'a> {
    fingerprint: u32,
    item: Item,
    key: ValueKey<'a>,
    term: TermRef<'a>,
}

#[derive(Default)]
pub(crate) struct Vocabulary<'a> {
    names: Vec<&'a str>,
    entries: Vec<ItemEntry<'a>>,
    /// The first item with each value, and a second if there is one. Empty in a small puzzle.
    index: FxHashMap<ValueKey<'a>, (Item, Option<Item>)>,
    pub(crate) scales: Scales,
}

impl<'a> Vocabulary<'a> {
    /// From a list of `Name-Values`.
    pub(crate) fn from_pairs(categories: TermRef<'a>) -> Result<Self> {
        let pairs = list(categories, "a list of categories, each Name-Values")?;
        let count = pairs.len().min(MAX_CATEGORIES);
        let mut vocabulary = Self::default();
        for pair in pairs {
            let parts = if let View::Compound("-", parts) = pair.view() { parts.to_array() } else { None };
            let [name, values] = parts.ok_or_else(|| Error::expected("a category, as Name-Values", pair))?;
            let name = name.as_atom().ok_or_else(|| Error::expected("the name of a category", name))?;
            let values = list(values, "a list of values")?;
            if vocabulary.names.is_empty() {
                vocabulary.entries.reserve_exact(count * values.len().min(MAX_SIZE));
                vocabulary.scales.amounts.reserve_exact(count * values.len().min(MAX_SIZE));
            }
            vocabulary.add(name, values).map_err(|error| match error.culprit() {
                None if error.kind() != ErrorKind::Unbound => error.about(pair),
                _ => error,
            })?;
        }
        vocabulary.require_categories().map_err(|error| error.about(categories))?;
        Ok(vocabulary)
    }

    pub(crate) fn require_categories(&self) -> Result<()> {
        if self.names.is_empty() {
            Err(Error::invalid("a puzzle needs at least one category"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn add(
        &mut self,
        name: &'a str,
        values: impl ExactSizeIterator<Item = TermRef<'a>>,
    ) -> Result<()> {
        self.check_shape(name, values.len())?;
        let (category, start) = (Category(self.names.len() as u8), self.entries.len());
        self.scales.layout = Dimensions { size: values.len(), category_count: self.names.len() + 1 };
        self.names.push(name);
        for (value, term) in values.enumerate() {
            let key = ValueKey::of_value(term)?;
            let fingerprint = key.fingerprint();
            if self.entries[start..].iter().any(|entry| entry.fingerprint == fingerprint && entry.key == key)
            {
                return Err(repeated(name, term));
            }
            self.entries.push(ItemEntry { fingerprint, item: category.item(value), key, term });
        }
        self.measure(category)?;
        if self.entries.len() > SCANNED_ITEMS {
            for entry in &self.entries[if self.index.is_empty() { 0 } else { start }..] {
                self.index
                    .entry(entry.key)
                    .and_modify(|found| found.1 = Some(entry.item))
                    .or_insert((entry.item, None));
            }
        }
        Ok(())
    }

    /// Gives the newest category its amounts: its values if all are numbers, and otherwise 1, 2, 3...
    #[inline]
    fn measure(&mut self, category: Category) -> Result<()> {
        let (start, scales) = (self.scales.layout.range(category).start, &mut self.scales);
        let entries = &self.entries[start..];
        if entries.iter().any(|entry| matches!(entry.key, ValueKey::Atom(_) | ValueKey::String(_))) {
            scales.amounts.extend((1..=entries.len() as i64).map(Amount::whole));
            return Ok(());
        }
        scales.numeric.insert(category);
        for entry in entries {
            let amount = entry.key.amount();
            match amount {
                None => scales.unmeasurable.insert(category),
                // 1 and 1.0 are different terms but one amount.
                Some(amount)
                    if scales.is_measurable(category) && scales.amounts[start..].contains(&amount) =>
                {
                    return Err(repeated(self.names[category.index()], entry.term));
                }
                Some(_) => {}
            }
            scales.amounts.push(amount.unwrap_or(Amount::ZERO));
        }
        Ok(())
    }

    fn check_shape(&self, name: &str, size: usize) -> Result<()> {
        let (kind, complaint) = if self.names.contains(&name) {
            (ErrorKind::Invalid, "is given twice".to_owned())
        } else if self.names.len() == MAX_CATEGORIES {
            (ErrorKind::Limit, format!("is one too many: the limit is {MAX_CATEGORIES} categories"))
        } else if size > MAX_SIZE {
            (ErrorKind::Limit, format!("has {size} values: the limit is {MAX_SIZE}"))
        } else if size == 0 {
            (ErrorKind::Invalid, "has no values".to_owned())
        } else if let Some(first) = self.names.first().filter(|_| size != self.scales.layout.size) {
            let (values, usual) = (counted(size, "value"), self.scales.layout.size);
            (ErrorKind::Invalid, format!("has {values}, but {} has {usual}", quoted(first)))
        } else {
            return Ok(());
        };
        Err(Error::new(kind, format!("category {} {complaint}", quoted(name))))
    }

    pub(crate) fn names(&self) -> &[&'a str] {
        &self.names
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = TermRef<'a>> {
        self.entries.iter().map(|entry| entry.term)
    }

    pub(crate) fn named(&self, name: &str) -> Option<Category> {
        self.names.iter().position(|&known| known == name).map(|index| Category(index as u8))
    }

    pub(crate) fn category(&self, term: TermRef<'_>) -> Result<Category> {
        let name = term.as_atom().ok_or_else(|| Error::expected("the name of a category", term))?;
        self.named(name).ok_or_else(|| {
            let nearest = suggestion(name, self.names.iter().map(|name| quoted(name)));
            Error::invalid(format!("unknown category {}{nearest}", describe(term))).about(term)
        })
    }

    pub(crate) fn series(&self, term: TermRef<'_>) -> Result<Category> {
        self.measurable(self.category(term)?)
    }

    pub(crate) fn measurable(&self, series: Category) -> Result<Category> {
        if self.scales.is_measurable(series) {
            return Ok(series);
        }
        let name = quoted(self.names[series.index()]);
        Err(Error::limit(format!("category {name} cannot be a series: {}", amount::RANGE)))
    }

    /// The item of a `Value` or a `Category:Value`.
    pub(crate) fn item(&self, term: TermRef<'a>) -> Result<Item> {
        let Some(key) = ValueKey::of(term) else {
            let parts = if let View::Compound(":", parts) = term.view() { parts.to_array() } else { None };
            let [category, value] =
                parts.ok_or_else(|| Error::expected("an item: Value or Category:Value", term))?;
            return self.value_of(self.category(category)?, value);
        };
        match self.find(key) {
            Some((item, None)) => Ok(item),
            Some(_) => {
                let spellings =
                    self.entries.iter().filter(|entry| entry.key == key).map(|entry| self.qualified(entry));
                let spellings = spellings.collect::<Vec<_>>().join(" or ");
                Err(Error::invalid(format!("{} is ambiguous: write {spellings}", describe(term))).about(term))
            }
            None => {
                let nearest = suggestion(&describe(term), self.values().map(describe));
                Err(Error::invalid(format!("unknown item {}{nearest}", describe(term))).about(term))
            }
        }
    }

    pub(crate) fn value_of(&self, category: Category, term: TermRef<'a>) -> Result<Item> {
        let key = ValueKey::of_value(term)?;
        let entries = &self.entries[self.scales.layout.range(category)];
        entries.iter().find(|entry| entry.key == key).map(|entry| entry.item).ok_or_else(|| {
            let nearest = suggestion(&describe(term), entries.iter().map(|entry| describe(entry.term)));
            let name = quoted(self.names[category.index()]);
            Error::invalid(format!("category {name} has no value {}{nearest}", describe(term))).about(term)
        })
    }

    /// For each item, whether another category has the same value.
    pub(crate) fn ambiguities(&self) -> Vec<bool> {
        self.entries.iter().map(|entry| matches!(self.find(entry.key), Some((_, Some(_))))).collect()
    }

    #[inline]
    fn find(&self, key: ValueKey<'a>) -> Option<(Item, Option<Item>)> {
        if !self.index.is_empty() {
            return self.index.get(&key).copied();
        }
        let fingerprint = key.fingerprint();
        let matches =
            self.entries.iter().filter(|entry| entry.fingerprint == fingerprint && entry.key == key);
        let mut items = matches.map(|entry| entry.item);
        Some((items.next()?, items.next()))
    }

    fn qualified(&self, entry: &ItemEntry<'_>) -> String {
        format!("{}:{}", quoted(self.names[entry.item.category.index()]), describe(entry.term))
    }
}

fn repeated(category: &str, value: TermRef<'_>) -> Error {
    Error::invalid(format!("category {} has the value {} twice", quoted(category), describe(value)))
        .about(value)
}
