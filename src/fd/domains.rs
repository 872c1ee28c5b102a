//! The values that each variable may still take.
//!
//! A domain is what lies between two bounds and is not ruled out by its holes. Moving a bound leaves the holes
//! as they are. A bound that is infinite, or too large to be narrow, is kept by the holes alone.
//!
//! Methods on machine integers are for narrow values only, and each has a twin on [`Int`] for any value.

use super::bits::{Bits, mask};
use super::trail::Change;
use super::{Int, Set};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub u32);

impl Var {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The constraints cannot all hold. The solver must be rewound before it is used again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict;

pub(crate) type Narrowed = Result<(), Conflict>;

/// A set of ways in which a domain can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Events(u8);

impl Events {
    pub const NONE: Self = Self(0);
    pub const MIN: Self = Self(1);
    pub const MAX: Self = Self(2);
    pub const HOLE: Self = Self(4);
    pub const FIXED: Self = Self(8);
    pub const BOUNDS: Self = Self::MIN.and(Self::MAX);
    pub const ANY: Self = Self::BOUNDS.and(Self::HOLE);

    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    const fn when(self, condition: bool) -> Self {
        Self(self.0 * condition as u8)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Holes {
    None,
    Bits(Bits),
    Listed(Box<Set>),
}

impl Holes {
    pub fn bytes(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Bits(bits) => size_of_val(&bits.words[..]),
            Self::Listed(set) => set.bytes(),
        }
    }
}

/// How often an infinite domain may wake propagators in one epoch. `X #> Y, Y #> X, X #> 0` would never end.
const MAX_MOVES: u8 = 32;
/// The same when its bound is no longer narrow, since each move may square it.
const MAX_WIDE_MOVES: u8 = 2;

#[derive(Clone, Debug)]
pub(super) struct Domain {
    /// `i64::MIN` if the least value is not narrow.
    pub min: i64,
    /// `i64::MAX` if the greatest value is not narrow.
    pub max: i64,
    pub holes: Holes,
    /// The epoch in which the bounds were last trailed.
    epoch: u64,
    moves: u8,
    /// What has happened and has not been told to the propagators yet.
    pub events: Events,
    /// What some propagator waits for, or once did.
    pub watched: Events,
}

impl Domain {
    pub const FULL: Self = Self {
        min: i64::MIN,
        max: i64::MAX,
        holes: Holes::None,
        epoch: 0,
        moves: 0,
        events: Events::NONE,
        watched: Events::NONE,
    };

    #[inline(always)]
    fn is_narrow(&self) -> bool {
        self.min != i64::MIN && self.max != i64::MAX
    }

    /// The bounds, with an infinity for each that is not narrow.
    fn outer_bounds(&self) -> (Int, Int) {
        let low = if self.min == i64::MIN { Int::Inf } else { self.min.into() };
        (low, if self.max == i64::MAX { Int::Sup } else { self.max.into() })
    }
}

#[derive(Default)]
pub(crate) struct Domains {
    pub(super) all: Vec<Domain>,
    pub(super) trail: Vec<Change>,
    pub(super) old_holes: Vec<Holes>,
    /// What all holes, old ones too, hold outside themselves.
    pub(super) hole_bytes: usize,
    pub(super) epoch: u64,
    /// The variables that have events to tell.
    pub(super) changed: Vec<Var>,
    /// Whether the last conflict was a number too large to keep, and so proves nothing.
    pub overflowed: bool,
}

/// Reading.
impl Domains {
    #[inline(always)]
    pub fn min(&self, var: Var) -> i64 {
        self.all[var.index()].min
    }

    #[inline(always)]
    pub fn max(&self, var: Var) -> i64 {
        self.all[var.index()].max
    }

    #[inline(always)]
    pub fn is_narrow(&self, var: Var) -> bool {
        self.all[var.index()].is_narrow()
    }

    /// The value of a variable that has one narrow value left.
    #[inline(always)]
    pub fn fixed(&self, var: Var) -> Option<i64> {
        let domain = &self.all[var.index()];
        (domain.min == domain.max).then_some(domain.min)
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        let domain = &self.all[var.index()];
        domain.min == domain.max || matches!(&domain.holes, Holes::Listed(set) if set.min() == set.max())
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<Int> {
        self.is_fixed(var).then(|| self.lower(var))
    }

    #[inline]
    pub fn lower(&self, var: Var) -> Int {
        match &self.all[var.index()] {
            Domain { min: i64::MIN, holes: Holes::Listed(set), .. } => set.min(),
            Domain { min: i64::MIN, .. } => Int::Inf,
            domain => domain.min.into(),
        }
    }

    #[inline]
    pub fn upper(&self, var: Var) -> Int {
        match &self.all[var.index()] {
            Domain { max: i64::MAX, holes: Holes::Listed(set), .. } => set.max(),
            Domain { max: i64::MAX, .. } => Int::Sup,
            domain => domain.max.into(),
        }
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> (Int, Int) {
        (self.lower(var), self.upper(var))
    }

    pub fn is_finite(&self, var: Var) -> bool {
        self.is_narrow(var) || self.lower(var).is_finite() && self.upper(var).is_finite()
    }

    /// False only if every value between the bounds is in the domain.
    #[inline]
    pub fn may_have_holes(&self, var: Var) -> bool {
        !matches!(self.all[var.index()].holes, Holes::None)
    }

    #[inline]
    pub fn has(&self, var: Var, value: i64) -> bool {
        let domain = &self.all[var.index()];
        (domain.min..=domain.max).contains(&value)
            && match &domain.holes {
                Holes::None => true,
                Holes::Bits(bits) => bits.contains(value),
                Holes::Listed(set) => set.contains(&value.into()),
            }
    }

    #[inline]
    pub fn contains(&self, var: Var, value: &Int) -> bool {
        match value.narrow() {
            Some(value) => self.has(var, value),
            None => !self.is_narrow(var) && self.set(var).contains(value),
        }
    }

    /// The number of values, or `i64::MAX` if a bound is not narrow.
    #[inline]
    pub fn count(&self, var: Var) -> i64 {
        match &self.all[var.index()] {
            Domain { holes: Holes::Bits(bits), min, max, .. } => bits.count(*min, *max),
            domain if !domain.is_narrow() => i64::MAX,
            Domain { holes: Holes::None, min, max, .. } => max - min + 1,
            _ => self.set(var).size().narrow().unwrap_or(i64::MAX),
        }
    }

    pub fn set(&self, var: Var) -> Set {
        let domain = &self.all[var.index()];
        let (low, high) = domain.outer_bounds();
        match &domain.holes {
            Holes::None => Set::between(low, high),
            Holes::Bits(bits) => {
                Set::ascending(bits.runs(domain.min, domain.max).map(|(low, high)| (low.into(), high.into())))
            }
            Holes::Listed(set) => Set::ascending(set.within(&low, &high)),
        }
    }

    /// The least value that is at least `from`, in a domain with narrow bounds.
    #[inline]
    pub fn next_from(&self, var: Var, from: i64) -> Option<i64> {
        let domain = &self.all[var.index()];
        let from = Some(from.max(domain.min)).filter(|&from| from <= domain.max)?;
        match &domain.holes {
            Holes::None => Some(from),
            Holes::Bits(bits) => Some(bits.next_from(from)),
            Holes::Listed(set) => set.next_from(&from.into()).narrow(),
        }
    }

    /// The values of a domain with narrow bounds, in ascending order.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(self.min(var)), move |value| self.next_from(var, value + 1))
    }

    /// Whether the whole domain is among the 64 values from its least on.
    #[inline]
    pub fn fits_window(&self, var: Var) -> bool {
        self.max(var).saturating_sub(self.min(var)) < 64 && self.is_narrow(var)
    }

    /// Which of the 64 values from `first` on are in a domain with narrow bounds.
    #[inline]
    pub fn window(&self, var: Var, first: i64) -> u64 {
        let domain = &self.all[var.index()];
        let between = mask(domain.min - first, domain.max - first);
        match &domain.holes {
            Holes::None => between,
            Holes::Bits(bits) => between & bits.window(first),
            Holes::Listed(set) => {
                let offset = |value: &Int| value.narrow().map_or(0, |value| value - first);
                let (low, high) = (domain.min.max(first).into(), domain.max.min(first + 63).into());
                let runs = set.within(&low, &high).map(|(low, high)| mask(offset(&low), offset(&high)));
                between & runs.fold(0, |all, run| all | run)
            }
        }
    }
}

/// Narrowing.
impl Domains {
    /// Removes the values below `min`.
    #[inline(always)]
    pub fn raise(&mut self, var: Var, min: i64) -> Narrowed {
        if min <= self.min(var) { Ok(()) } else { self.move_min(var, min) }
    }

    /// Removes the values above `max`.
    #[inline(always)]
    pub fn cap(&mut self, var: Var, max: i64) -> Narrowed {
        if max >= self.max(var) { Ok(()) } else { self.move_max(var, max) }
    }

    fn move_min(&mut self, var: Var, min: i64) -> Narrowed {
        let domain = &self.all[var.index()];
        let min = match &domain.holes {
            _ if min > domain.max => return Err(Conflict),
            Holes::None => min,
            Holes::Bits(bits) => bits.next_from(min),
            Holes::Listed(set) => match set.next_from(&min.into()).narrow() {
                Some(min) => min,
                None => return self.intersect(var, &Set::between(min.into(), Int::Sup)),
            },
        };
        self.set_bounds(var, min, domain.max);
        Ok(())
    }

    fn move_max(&mut self, var: Var, max: i64) -> Narrowed {
        let domain = &self.all[var.index()];
        let max = match &domain.holes {
            _ if max < domain.min => return Err(Conflict),
            Holes::None => max,
            Holes::Bits(bits) => bits.previous_from(max),
            Holes::Listed(set) => match set.previous_from(&max.into()).narrow() {
                Some(max) => max,
                None => return self.intersect(var, &Set::between(Int::Inf, max.into())),
            },
        };
        self.set_bounds(var, domain.min, max);
        Ok(())
    }

    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Narrowed {
        if !self.has(var, value) {
            return Err(Conflict);
        }
        if self.fixed(var).is_none() {
            self.set_bounds(var, value, value);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn remove(&mut self, var: Var, value: i64) -> Narrowed {
        let domain = &mut self.all[var.index()];
        if value < domain.min || value > domain.max {
            return Ok(());
        }
        if value == domain.min {
            return self.move_min(var, value + 1);
        }
        if value == domain.max {
            return self.move_max(var, value - 1);
        }
        let Holes::Bits(bits) = &mut domain.holes else { return self.remove_between(var, value, value) };
        let (index, bit) = bits.place(value);
        let word = &mut bits.words[index];
        if *word >> bit & 1 == 1 {
            self.trail.push(Change::Word { var, index: index as u32, old: *word });
            *word ^= 1 << bit;
            self.notify(var, Events::HOLE);
        }
        Ok(())
    }

    /// Removes the values from `low` to `high`.
    pub fn remove_between(&mut self, var: Var, low: i64, high: i64) -> Narrowed {
        if low <= self.min(var) {
            return self.raise(var, high + 1);
        }
        if high >= self.max(var) {
            return self.cap(var, low - 1);
        }
        match self.bits(var) {
            Some(bits) => bits.stretch(low, high).for_each(|(index, ones)| self.clear(var, index, ones)),
            None => self.intersect(var, &Set::between(low.into(), high.into()).complement())?,
        }
        Ok(())
    }

    /// Keeps the values that `kept` has a bit for, of a domain that lies among the 64 values from `first` on.
    pub fn keep_window(&mut self, var: Var, first: i64, kept: u64) -> Narrowed {
        let present = self.window(var, first);
        let kept = kept & present;
        if kept == present {
            return Ok(());
        }
        if kept == 0 {
            return Err(Conflict);
        }
        let (low, high) = (i64::from(kept.trailing_zeros()), 63 - i64::from(kept.leading_zeros()));
        self.set_bounds(var, first + low, first + high);
        let holes = (present & !kept & mask(low, high)) >> low;
        if holes != 0
            && let Some((index, bit)) = self.bits(var).map(|bits| bits.place(first + low))
        {
            self.clear(var, index, holes << bit);
            if bit > 0 && holes >> (64 - bit) != 0 {
                self.clear(var, index + 1, holes >> (64 - bit));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn at_least(&mut self, var: Var, low: &Int) -> Narrowed {
        match low.narrow() {
            Some(low) => self.raise(var, low),
            None if *low <= self.lower(var) => Ok(()),
            None => self.intersect(var, &Set::between(low.clone(), Int::Sup)),
        }
    }

    #[inline]
    pub fn at_most(&mut self, var: Var, high: &Int) -> Narrowed {
        match high.narrow() {
            Some(high) => self.cap(var, high),
            None if *high >= self.upper(var) => Ok(()),
            None => self.intersect(var, &Set::between(Int::Inf, high.clone())),
        }
    }

    #[inline]
    pub fn confine(&mut self, var: Var, low: &Int, high: &Int) -> Narrowed {
        self.at_least(var, low)?;
        self.at_most(var, high)
    }

    #[inline]
    pub fn assign(&mut self, var: Var, value: &Int) -> Narrowed {
        match value.narrow() {
            Some(value) => self.fix(var, value),
            None => self.intersect(var, &Set::only(value.clone())),
        }
    }

    #[inline]
    pub fn exclude(&mut self, var: Var, value: &Int) -> Narrowed {
        match value.narrow() {
            Some(value) => self.remove(var, value),
            None => self.intersect(var, &Set::only(value.clone()).complement()),
        }
    }

    /// Keeps the values that are in `set`.
    pub fn restrict(&mut self, var: Var, set: &Set) -> Narrowed {
        if set.is_empty() {
            return Err(Conflict);
        }
        self.confine(var, &set.min(), &set.max())?;
        if set.intervals().len() == 1 {
            return Ok(());
        }
        if !self.suits_bits(var) {
            return self.intersect(var, set);
        }
        let (low, high) = self.bounds(var);
        let mut gap = self.min(var);
        for (first, last) in set.within(&low, &high).filter_map(|(low, high)| low.narrow().zip(high.narrow()))
        {
            if gap < first {
                self.remove_between(var, gap, first - 1)?;
            }
            gap = last + 1;
        }
        self.cap(var, gap - 1)
    }

    /// The general case of all narrowing.
    fn intersect(&mut self, var: Var, set: &Set) -> Narrowed {
        let old = self.set(var);
        let new = old.intersection(set);
        let (low, high) = (new.min(), new.max());
        self.overflowed = low.is_too_large() || high.is_too_large();
        if new.is_empty() || self.overflowed {
            return Err(Conflict);
        }
        if new != old {
            let events = Events::HOLE
                .and(Events::MIN.when(low != old.min()))
                .and(Events::MAX.when(high != old.max()))
                .and(Events::FIXED.when(low == high));
            self.store_bounds(var, low.narrow().unwrap_or(i64::MIN), high.narrow().unwrap_or(i64::MAX));
            self.set_holes(var, Holes::Listed(Box::new(new)));
            self.notify_unless_creeping(var, events);
        }
        Ok(())
    }

    fn suits_bits(&self, var: Var) -> bool {
        self.is_narrow(var) && self.max(var) - self.min(var) < Bits::MAX_SPAN
    }

    /// The holes as bits, into which they are turned if the span allows.
    #[inline]
    fn bits(&mut self, var: Var) -> Option<&Bits> {
        if !matches!(self.all[var.index()].holes, Holes::Bits(_)) && self.suits_bits(var) {
            let (min, max) = (self.min(var), self.max(var));
            let bits = if self.may_have_holes(var) {
                let set = self.set(var);
                Bits::new(
                    min,
                    max,
                    set.intervals().iter().filter_map(|(low, high)| low.narrow().zip(high.narrow())),
                )
            } else {
                Bits::new(min, max, std::iter::once((min, max)))
            };
            self.set_holes(var, Holes::Bits(bits));
        }
        match &self.all[var.index()].holes {
            Holes::Bits(bits) => Some(bits),
            _ => None,
        }
    }

    /// Clears bits that lie strictly between the bounds.
    #[inline]
    fn clear(&mut self, var: Var, index: usize, ones: u64) {
        if let Holes::Bits(bits) = &mut self.all[var.index()].holes
            && bits.words[index] & ones != 0
        {
            self.trail.push(Change::Word { var, index: index as u32, old: bits.words[index] });
            bits.words[index] &= !ones;
            self.notify(var, Events::HOLE);
        }
    }

    fn set_holes(&mut self, var: Var, holes: Holes) {
        self.hole_bytes += holes.bytes();
        self.old_holes.push(std::mem::replace(&mut self.all[var.index()].holes, holes));
        self.trail.push(Change::Holes(var));
    }

    /// Both are values of the domain, or are as they were.
    #[inline(always)]
    fn set_bounds(&mut self, var: Var, min: i64, max: i64) {
        let domain = &self.all[var.index()];
        let events = Events::MIN
            .when(min != domain.min)
            .and(Events::MAX.when(max != domain.max))
            .and(Events::FIXED.when(min == max));
        self.store_bounds(var, min, max);
        if min == i64::MIN || max == i64::MAX {
            self.notify_unless_creeping(var, events);
        } else {
            self.notify(var, events);
        }
    }

    #[inline(always)]
    fn store_bounds(&mut self, var: Var, min: i64, max: i64) {
        let domain = &mut self.all[var.index()];
        if domain.epoch != self.epoch {
            (domain.epoch, domain.moves) = (self.epoch, 0);
            self.trail.push(Change::Bounds { var, min: domain.min, max: domain.max });
        }
        (domain.min, domain.max) = (min, max);
    }

    #[cold]
    fn notify_unless_creeping(&mut self, var: Var, events: Events) {
        let (low, high) = self.bounds(var);
        let is_wide = [&low, &high].iter().any(|bound| bound.is_finite() && bound.narrow().is_none());
        let moves = &mut self.all[var.index()].moves;
        *moves = moves.saturating_add(1);
        if low.is_finite() && high.is_finite() || *moves <= if is_wide { MAX_WIDE_MOVES } else { MAX_MOVES } {
            self.notify(var, events);
        }
    }

    #[inline(always)]
    fn notify(&mut self, var: Var, events: Events) {
        let domain = &mut self.all[var.index()];
        if domain.watched.meets(events) {
            if domain.events == Events::NONE {
                self.changed.push(var);
            }
            domain.events = domain.events.and(events);
        }
    }
}
