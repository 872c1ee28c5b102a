//! The directives of `format_time/3`, which are C's with English names.

use super::moment::{Moment, Zone};
use super::{fields, local_moment, local_zone, read_date};
use crate::builtins::arguments::Text;
use crate::machine::Machine;
use crate::syntax::Form;
use crate::term::{Cell, Fallible, Fault, Store};

/// The directives that mean to `jiff` what they mean here.
const SHARED: &str = "aAbBdehHIjklmMnpPRStTuUVwW%";

/// The template that a directive is short for. None of these has such a directive in it.
fn stands_for(letter: char) -> Option<&'static str> {
    Some(match letter {
        'c' | '+' => "%a %b %e %T %Y",
        'D' | 'x' => "%m/%d/%y",
        'F' => "%Y-%m-%d",
        'r' => "%I:%M:%S %p",
        'X' => "%T",
        _ => return None,
    })
}

fn offset(west: i64, separator: &str) -> String {
    let minutes = west.unsigned_abs() / 60;
    format!("{}{:02}{separator}{:02}", if west > 0 { '-' } else { '+' }, minutes / 60, minutes % 60)
}

/// The fraction of a second, rounded, but never up to a whole one.
fn fraction(moment: &Moment, digits: usize) -> String {
    let rounded = format!("{:.digits$}", moment.fraction);
    rounded.strip_prefix("0.").map_or_else(|| "9".repeat(digits), Into::into)
}

/// What one directive writes. `argument` is what stands between its `%` and its letter.
fn part(moment: &Moment, argument: &str, letter: char) -> Option<String> {
    let (year, zone) = (moment.year(moment.wall.year()), &moment.zone);
    let week_year = || moment.year(moment.wall.date().iso_week_date().year());
    Some(match (argument, letter) {
        ("", 'f') => fraction(moment, 6),
        (digits, 'f') => fraction(moment, digits.parse::<u8>().ok()?.into()),
        ("" | ":", 'z') => offset(zone.west, argument),
        ("", 'Z') => zone.name.clone().unwrap_or_else(|| offset(zone.west, "")),
        ("", 'Y') => year.to_string(),
        ("", 'y') => format!("{:02}", year.rem_euclid(100)),
        ("", 'C') => format!("{:02}", year.div_euclid(100)),
        ("", 'G') => week_year().to_string(),
        ("", 'g') => format!("{:02}", week_year().rem_euclid(100)),
        ("", 's') => moment.stamp.to_string(),
        ("", _) if SHARED.contains(letter) => {
            jiff::fmt::strtime::format(format!("%{letter}"), moment.wall).ok()?
        }
        _ => return None,
    })
}

fn write_time(store: &mut Store, out: &mut String, mut template: &str, moment: &Moment) -> Fallible<()> {
    while let Some((plain, directive)) = template.split_once('%') {
        out.push_str(plain);
        let mut rest =
            directive.trim_start_matches(|next: char| next.is_ascii_digit() || next == ':').chars();
        let (argument, letter) = (&directive[..directive.len() - rest.as_str().len()], rest.next());
        template = rest.as_str();
        if let Some(longer) = letter.and_then(stands_for).filter(|_| argument.is_empty()) {
            write_time(store, out, longer, moment)?;
        } else if let Some(text) = letter.and_then(|letter| part(moment, argument, letter)) {
            out.push_str(&text);
        } else {
            let unknown = format!("%{}", &directive[..directive.len() - template.len()]);
            return Err(Fault::existence("format", store.intern(&unknown).into()));
        }
        store.reserve(out.len())?;
        store.budget.spend(64)?;
    }
    out.push_str(template);
    Ok(())
}

/// %! time_text(+Template, +Time, -Text) is det.
/// Text is what `format_time/3` writes.
/// @private
pub(crate) fn time_text(m: &mut Machine, Text(template): Text, time: Cell, text: Cell) -> Fallible<bool> {
    let mut moment = if time.is_compound() {
        let given = fields(m, time)?;
        read_date(m, given)?
    } else {
        local_moment(m, time)?
    };
    if moment.zone.name.is_none() {
        let local = Zone::of_stamp(&local_zone(m), moment.stamp.into())?;
        moment.zone.name =
            [local, Zone::utc()].into_iter().find(|it| it.west == moment.zone.west).and_then(|it| it.name);
    }
    let mut out = String::new();
    write_time(&mut m.store, &mut out, &template, &moment)?;
    let written = Form::String.build(&mut m.store, &out)?;
    Ok(m.unify(text, written))
}
