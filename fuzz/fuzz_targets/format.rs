//! `format/2` with any template and any arguments writes or raises an error.

#![no_main]

mod harness;

use grevy::{PrologString, Term};
use harness::Choices;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (template, rest) = bytes.split_at(bytes.len() / 2);
    let mut choices = Choices(rest);
    let arguments: Vec<Term> = (0..choices.below(5)).map(|_| choices.data(2)).collect();
    let template = PrologString(String::from_utf8_lossy(template).into_owned());
    harness::run(&mut harness::engine(false), &Term::compound("format", [template.into(), arguments.into()]));
});
