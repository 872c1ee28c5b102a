//! Any bytes load or are refused, and a term that reads is written so that it reads back.

#![no_main]

mod harness;

use grevy::Term;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(term) = str::from_utf8(bytes).ok().and_then(|text| text.parse::<Term>().ok()) {
        let written = term.to_string();
        let again: Term = written.parse().unwrap_or_else(|error| panic!("{written} does not read back: {error}"));
        assert_eq!(again.to_string(), written);
    }
    let mut engine = harness::engine(bytes.len() % 4 == 0);
    match engine.consult_reader("fuzz", bytes) {
        Ok(warnings) => warnings.iter().for_each(|warning| drop(warning.to_string())),
        Err(error) => drop(error.to_string()),
    }
});
