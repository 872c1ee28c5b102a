//! Local time follows the process's `TZ`. The rules of the calendar are in the transcript `dates.pl`.

use assert_cmd::cargo::cargo_bin_cmd;
use grevy::Engine;

fn output(zone: &str, goal: &str) -> String {
    let done = cargo_bin_cmd!("grevy").env("TZ", zone).args(["-g", goal, "-t", "halt"]).output().unwrap();
    String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
}

const SUMMER: &str = "format_time(current_output, '%R %z %Z', 1720000000)";

#[test]
fn the_variable_gives_a_rule_and_nonsense_means_utc() {
    assert_eq!(output("CET-1CEST,M3.5.0,M10.5.0/3", SUMMER), "11:46 +0200 CEST");
    assert_eq!(output("IST-5:30", SUMMER), "15:16 +0530 IST");
    assert_eq!(output("", SUMMER), "09:46 +0000 UTC");
    assert_eq!(output("No/Where", SUMMER), "09:46 +0000 UTC");
}

#[test]
fn today_is_the_local_day() {
    let day = |zone| output(zone, "date(Day), print(Day)");
    assert_ne!(day("EAST-14"), day("WEST12"));
}

#[test]
fn a_program_sets_the_zone_of_its_own_engine_only() {
    let hour = |engine: &mut Engine| {
        let mut query = engine.query("format_time(string(Text), '%R %z', 0)").unwrap();
        query.next().unwrap().unwrap().get::<String>("Text").unwrap()
    };
    let (mut engine, mut other) = (Engine::new(), Engine::new());
    let before = hour(&mut other);
    assert!(engine.query("setenv('TZ', 'ODD-3:07')").unwrap().succeeds().unwrap());
    assert_eq!([hour(&mut engine), hour(&mut other)], ["03:07 +0307".into(), before]);
    assert!(other.query("getenv('TZ', _)").unwrap().succeeds().is_err());
}
