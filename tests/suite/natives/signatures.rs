//! The closures that a host writes first, and the errors that it brings.

use std::error::Error as _;
use std::num::ParseIntError;

use grevy::serde::Serde;
use grevy::{Caller, Context, Engine, Error, Term};

use super::{error_of, holds};

#[test]
fn parameters_may_be_borrowed() -> grevy::Result<()> {
    fn starts(text: &str, context: &mut Context, start: &str) -> grevy::Result<bool> {
        context.check().map(|()| text.starts_with(start))
    }

    let engine = &mut Engine::new();
    engine.register("starts", starts)?;
    engine.register("shout", |text: &str| text.to_uppercase())?;
    engine.register("or_else", |text: Option<&str>| text.unwrap_or("none").to_owned())?;
    engine.register("join", |words: Vec<&str>, glue: char| words.join(&glue.to_string()))?;
    engine.register("bounds", |items: &[i64]| Some([*items.first()?, *items.last()?]))?;
    engine.register("show", |term: &Term| Ok(term.to_string()))?;
    engine.register("sum8", |a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8, h: u8| {
        a + b + c + d + e + f + g + h
    })?;
    holds(
        engine,
        "starts(abc, \"ab\"), shout(hi, 'HI'), or_else(_, none), or_else(a, a), join([a, b], -, 'a-b')",
    );
    holds(
        engine,
        "bounds([1, 2, 3], [1, 3]), \\+ bounds([], _), show(1 + 2, '1+2'), sum8(1, 2, 3, 4, 5, 6, 7, 8, 36)",
    );
    holds(engine, "catch(shout(f(x), _), error(type_error(text, f(x)), _), true)");
    Ok(())
}

#[test]
fn an_f32_is_a_float_that_fits() -> grevy::Result<()> {
    let engine = &mut Engine::new();
    engine.register("half", |x: f32| x / 2.0)?;
    holds(engine, "half(3, 1.5), catch((half(1.0e300, _), fail), error(type_error(f32, _), _), true)");
    let answer = engine.query("Y = X")?.bind("X", 0.1_f32).next().unwrap()?;
    assert_eq!(answer.get::<f32>("Y")?, 0.1);
    Ok(())
}

#[test]
fn the_hosts_error_comes_back_intact_and_prolog_can_catch_it() -> grevy::Result<()> {
    let engine = &mut Engine::new();
    engine.register_fallible("parse", |text: &str| text.parse::<i64>())?;
    engine.register_fallible("parse_later", |text: String| async move { text.parse::<i64>() })?;
    engine.register("parse_mapped", |text: &str| text.parse::<i64>().map_err(Error::host))?;
    engine.register("first", |caller: Caller, goal: Term| caller.query_term(goal).succeeds())?;
    let expected = "x".parse::<i64>().unwrap_err();
    for goal in [
        "parse(x, _)",
        "parse_later(x, _)",
        "parse_mapped(x, _)",
        "first(parse(x, _))",
        "catch(parse(x, _), E, (garbage_collect, throw(E)))",
    ] {
        let error = engine.query(goal)?.isolated().succeeds().unwrap_err();
        assert_eq!(error.downcast_ref(), Some(&expected), "{goal}");
        assert!(error.source().unwrap().is::<ParseIntError>());
    }
    assert_eq!(error_of(engine, "parse(x, _)").to_string(), "parse/2: invalid digit found in string");
    holds(
        engine,
        "parse('12', 12), catch(parse(x, _), error(host_error(M, _), context(parse/2, _)), true), sub_atom(M, 0, _, _, invalid)",
    );
    assert!(error_of(engine, "throw(error(host_error(a, b), _))").source().is_none());

    engine.register_fallible("refuse", || Err::<(), _>("no"))?;
    engine.register_fallible("stop", || Err::<(), _>(Error::Cancelled))?;
    assert_eq!(error_of(engine, "refuse").to_string(), "refuse/0: no");
    assert!(matches!(error_of(engine, "stop"), Error::Cancelled));
    Ok(())
}

#[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
struct Point {
    x: i32,
    y: i32,
}

#[test]
fn serde_values_are_taken_returned_and_bound() -> grevy::Result<()> {
    let engine = &mut Engine::new();
    engine.register("flip", |Serde(Point { x, y }): Serde<Point>| Serde(Point { x: y, y: x }))?;
    engine.register("corners", || (vec![Serde(Point { x: 0, y: 0 })], Serde(Some(1))))?;
    engine.assert(Serde(Point { x: 5, y: 6 }))?;
    let answer = engine.query("flip(P, Q)")?.bind("P", Serde(&Point { x: 1, y: 2 })).next().unwrap()?;
    assert_eq!(answer.get::<Serde<Point>>("Q")?.0, Point { x: 2, y: 1 });
    holds(engine, "point(5, 6), corners([point(0, 0)], some(1))");
    Ok(())
}

#[test]
fn a_value_that_does_not_serialize_is_an_error_wherever_it_is_given() -> grevy::Result<()> {
    struct Secret;

    impl serde::Serialize for Secret {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("classified"))
        }
    }

    let engine = &mut Engine::new();
    engine.register("secret", || vec![Serde(Secret)])?;
    let errors = [
        error_of(engine, "secret(_)"),
        engine.query("X = X").unwrap().bind("X", Serde(Secret)).succeeds().unwrap_err(),
        engine.query("true").unwrap().assume(grevy::term!(f({ Serde(Secret) }))).succeeds().unwrap_err(),
        engine.assert(Serde(Secret)).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.to_string().contains("classified")), "{errors:?}");
    Ok(())
}
