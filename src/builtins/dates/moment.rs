//! A point in time with its zone, over `jiff`'s calendar.
//!
//! `jiff` stops at the year 9999. The calendar repeats every 400 years, weekdays and all, so a time that is further
//! away is moved by whole cycles into range, and its year is moved back.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use crate::term::{Fallible, Fault};

const DAY: i128 = 24 * 60 * 60;
const CYCLE_YEARS: i128 = 400;
const CYCLE: i128 = 146_097 * DAY;

fn out_of_range<E>(_: E) -> Fault {
    Fault::representation("time")
}

/// A time within 4,000 years of 1970, and the cycles by which it has been moved there.
fn in_range(seconds: i128) -> Fallible<(Timestamp, i128)> {
    let cycles = seconds / CYCLE - (seconds / CYCLE).clamp(-9, 9);
    Ok((Timestamp::from_second((seconds - cycles * CYCLE) as i64).map_err(out_of_range)?, cycles))
}

/// The stamp that the start of a day has in UTC. The month and the day may overflow.
pub(super) fn wall_seconds(year: i128, month: i128, day: i128) -> Fallible<i128> {
    let (year, month) = (year + (month - 1).div_euclid(12), (month - 1).rem_euclid(12) + 1);
    let first = Date::new(year.rem_euclid(CYCLE_YEARS) as i16, month as i8, 1).map_err(out_of_range)?;
    let start = Offset::UTC.to_timestamp(first.to_datetime(Time::MIN)).map_err(out_of_range)?;
    Ok(i128::from(start.as_second()) + year.div_euclid(CYCLE_YEARS) * CYCLE + (day - 1) * DAY)
}

/// How clocks are set at one time and place.
pub(super) struct Zone {
    pub west: i64,
    pub name: Option<String>,
    pub is_summer: Option<bool>,
}

impl Zone {
    pub fn utc() -> Self {
        Self { west: 0, name: Some("UTC".into()), is_summer: None }
    }

    pub fn of_stamp(rules: &TimeZone, stamp: i128) -> Fallible<Self> {
        let found = rules.to_offset_info(in_range(stamp)?.0);
        let west = -i64::from(found.offset().seconds());
        Ok(Self { west, name: Some(found.abbreviation().into()), is_summer: Some(found.dst().is_dst()) })
    }

    /// The setting at a time on the clock. Where the clocks change, it is the one before the change, unless
    /// `is_summer` asks for the other.
    pub fn of_wall_time(rules: &TimeZone, wall: i128, is_summer: Option<bool>) -> Fallible<Self> {
        let with = |offset: Offset| Self::of_stamp(rules, wall - i128::from(offset.seconds()));
        let [before, after] =
            match rules.to_ambiguous_timestamp(Offset::UTC.to_datetime(in_range(wall)?.0)).offset() {
                AmbiguousOffset::Unambiguous { offset } => return with(offset),
                AmbiguousOffset::Fold { before, after } => [with(before)?, with(after)?],
                // A time that is skipped, read with either offset, falls on the other side of the change.
                AmbiguousOffset::Gap { before, after } => [with(after)?, with(before)?],
            };
        Ok(if is_summer == after.is_summer && is_summer != before.is_summer { after } else { before })
    }
}

pub(super) struct Moment {
    pub stamp: i64,
    /// Of a second.
    pub fraction: f64,
    pub zone: Zone,
    /// What clocks and calendars in the zone show, but for the year: see [`Moment::year`].
    pub wall: DateTime,
    cycles: i128,
}

impl Moment {
    pub fn new(stamp: i128, fraction: f64, zone: Zone) -> Fallible<Self> {
        let (wall, cycles) = in_range(stamp - i128::from(zone.west))?;
        let stamp = stamp.try_into().map_err(out_of_range)?;
        Ok(Self { stamp, fraction, zone, wall: Offset::UTC.to_datetime(wall), cycles })
    }

    /// The true year for one that `wall` gives.
    pub fn year(&self, shown: i16) -> i64 {
        i64::from(shown) + (self.cycles * CYCLE_YEARS) as i64
    }
}
