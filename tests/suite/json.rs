//! JSON through serde and through library(json), with serde_json as the second opinion; and terms as data.

use std::collections::BTreeMap;
use std::sync::Arc;

use grevy::serde::{Serde, to_term};
use grevy::{Engine, Error, FromTerm, MemoryHost, PrologString, Term};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::api::{all, error, loaded};

fn random_text(random: &mut Pcg64) -> String {
    let pieces = [
        "[]", "{}", "true", "false", "null", "none", "007", "1.5", "\"", "\\", "</", "\n", "\0", "é", "😀",
        " ",
    ];
    (0..random.random_range(0..3)).map(|_| *pieces.choose(random).unwrap()).collect()
}

fn random_value(random: &mut Pcg64, depth: usize) -> Value {
    match random.random_range(0..if depth == 0 { 6 } else { 10 }) {
        0 => [Value::Null, true.into(), false.into()].choose(random).unwrap().clone(),
        1 => (random.random::<i64>() >> random.random_range(0..64)).into(),
        2 => random.random::<u64>().into(),
        3 => [f64::from_bits(random.random()), 2.0, -0.5, 1e21].choose(random).copied().into(),
        4 | 5 => random_text(random).into(),
        6 | 7 => (0..random.random_range(0..4)).map(|_| random_value(random, depth - 1)).collect(),
        _ => (0..random.random_range(0..4))
            .map(|_| (random_text(random), random_value(random, depth - 1)))
            .collect(),
    }
}

fn read<T: serde::de::DeserializeOwned>(term: &Term) -> grevy::Result<T> {
    Serde::from_term(term.as_ref()).map(|Serde(value)| value)
}

#[test]
fn any_value_survives_a_term_a_query_and_both_directions_of_the_library() {
    let mut engine = loaded(
        "trip(Term, Text, Copy, Written, Read) :-
            assertz(kept(Term)), retract(kept(Copy)), is_json_term(Term),
            atom_json_term(Written, Term, [as(string), width(30)]),
            setup_call_cleanup(open_string(Text, In), json_read(In, Read, [string(string)]), close(In)).",
    );
    let goal = engine.prepare("trip(Term, Text, Copy, Written, Read)").unwrap();
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..500 {
        let value = random_value(&mut random, 4);
        let term = to_term(&value).unwrap();
        assert_eq!(read::<Value>(&term).unwrap(), value);
        let mut query = engine.run(&goal).bind("Term", term).bind("Text", PrologString(format!("{value:#}")));
        let answer = query.next().unwrap().unwrap();
        assert_eq!(answer.get::<Serde<Value>>("Copy").unwrap().0, value);
        assert_eq!(answer.get::<Serde<Value>>("Read").unwrap().0, value);
        assert_eq!(serde_json::from_str::<Value>(&answer.get::<String>("Written").unwrap()).unwrap(), value);
    }
}

#[test]
fn damaged_text_is_read_as_serde_json_reads_it_or_is_a_syntax_error() {
    let mut engine = Engine::new();
    let goal = engine
        .prepare("catch(atom_json_term(Text, X, [string(string)]), error(syntax_error(_), _), fail)")
        .unwrap();
    let mut random = Pcg64::seed_from_u64(2);
    for _ in 0..2000 {
        let mut text: Vec<char> = random_value(&mut random, 2).to_string().chars().collect();
        let (place, stray) =
            (random.random_range(0..text.len()), *b"[]{}:\"\\-+.e0 u".choose(&mut random).unwrap());
        text[place] = stray.into();
        let text = String::from_iter(text);
        let answer = engine.run(&goal).bind("Text", PrologString(text.clone())).next().transpose().unwrap();
        let has_last_comma = text.replace(' ', "").contains(",]") || text.replace(' ', "").contains(",}");
        assert!(has_last_comma || answer.is_some() == serde_json::from_str::<Value>(&text).is_ok(), "{text}");
    }
}

#[test]
fn json_inside_other_values_leaves_those_as_they_are() {
    #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
    struct Event {
        unit: (),
        counts: BTreeMap<String, bool>,
        body: Box<Value>,
        more: Vec<Option<Value>>,
        fields: serde_json::Map<String, Value>,
    }
    let counts = BTreeMap::from([("true".into(), true)]);
    let event = Event {
        unit: (),
        counts,
        body: json!({}).into(),
        more: vec![Some(json!(null)), None],
        fields: Default::default(),
    };
    let term = to_term(&event).unwrap();
    assert_eq!(term.to_string(), "event([],[true-true],json([]),[some(@(null)),none],json([]))");
    assert_eq!(read::<Event>(&term).unwrap(), event);
    assert_eq!(to_term(&&json!(null)).unwrap().to_string(), "@(null)");
    assert_eq!(to_term(&std::borrow::Cow::Borrowed(&json!({}))).unwrap().to_string(), "json([])");
    assert_eq!(read::<Value>(&"[true, f(1)]".parse().unwrap()).unwrap(), json!([true, [1]]));
}

#[test]
fn a_struct_is_read_from_an_object() {
    #[derive(serde::Deserialize, Debug, PartialEq)]
    struct User {
        name: String,
        admin: bool,
        team: Option<String>,
        note: Option<Value>,
    }
    let goal =
        r#"atom_json_term('{"admin": false, "team": null, "name": "007", "note": "true", "x": 1}', X, [])"#;
    let user = User { name: "007".into(), admin: false, team: None, note: Some("true".into()) };
    assert_eq!(all::<Serde<User>>(&mut Engine::new(), goal), [Serde(user)]);
    assert!(read::<User>(&"json([name=ann])".parse().unwrap()).unwrap_err().to_string().contains("admin"));
}

#[test]
fn an_error_names_the_file_the_line_and_the_column() {
    let host = Arc::new(MemoryHost::new());
    host.put("data.json", "\u{feff}[1]\r\n\r\n  {\"a\": 1,\r\n   \"b\" 2}").unwrap();
    let goal = "open('data.json', read, In), json_read(In, [1]), json_read(In, _)";
    let message = error(&mut Engine::with_host(host), goal).to_string();
    assert!(message.contains("data.json:4:8: expected `:`, found `2`"), "{message}");
}

#[test]
fn terms_answers_and_diagnostics_are_data() {
    let mut engine = Engine::new();
    let answer =
        engine.query(r#"X = [a, 1, 2.5, "s", -1r3, 9007199254740993, f([]) | Y], dif(Y, b)"#).unwrap().next();
    let answer = answer.unwrap().unwrap();
    let variable = json!({"type": "variable", "name": "Y"});
    let items = json!([
        {"type": "atom", "name": "a"}, {"type": "integer", "value": 1}, {"type": "float", "value": 2.5},
        {"type": "string", "text": "s"}, {"type": "rational", "numerator": "-1", "denominator": "3"},
        {"type": "big_integer", "digits": "9007199254740993"},
        {"type": "compound", "name": "f", "arguments": [{"type": "list", "items": [], "tail": null}]},
    ]);
    let expected = json!({
        "bindings": {"X": {"type": "list", "items": items, "tail": variable}, "Y": variable},
        "residual_goals": [{"type": "compound", "name": "dif", "arguments": [variable, {"type": "atom", "name": "b"}]}],
        "is_undefined": false,
        "inferences": answer.inferences(),
    });
    assert_eq!(serde_json::to_value(&answer).unwrap(), expected);

    let term: Term = r#"f([a, 1, 2.5, "s", -1r3, 9007199254740993, [] | b])"#.parse().unwrap();
    let drawn = grevy::Session::new(engine).term_data(&term).unwrap();
    assert_eq!(serde_json::to_value(&term).unwrap(), serde_json::to_value(drawn).unwrap());
    assert_eq!(serde_json::to_value("f(".parse::<Term>().unwrap_err()).unwrap()["line"], 1);
}

#[test]
fn deep_cyclic_and_shared_terms_are_errors() {
    let mut engine = loaded(
        "nest(0, _, a) :- !.
         nest(N, Shape, Term) :- M is N - 1, nest(M, Shape, Inner), copy_term(Shape, Inner-Term).",
    );
    for goal in ["X = f(X)", "X = [a|X]", "nest(300, A-f(A), X)", "nest(60, A-f(A, A), X)"] {
        let answer = engine.query(goal).unwrap().next().unwrap().unwrap();
        let (term, mut written) = (answer.get::<Term>("X").unwrap(), Vec::new());
        assert!(serde_json::to_writer(&mut written, &term).is_err() && written.is_empty(), "{goal}");
        assert!(serde_json::to_string(&answer).unwrap_err().to_string().starts_with("the term is"), "{goal}");
    }
    for goal in ["numlist(1, 20000, X)", "nest(250, A-f(A), X)"] {
        assert!(serde_json::to_string(&all::<Term>(&mut engine, goal)[0]).is_ok(), "{goal}");
    }
    let texts = &all::<Term>(
        &mut engine,
        "format(atom(T), '~*c', [1000000, 0'a]), length(X, 5000), maplist(=(T), X)",
    )[0];
    assert!(matches!(read::<Value>(texts), Err(Error::MemoryLimit)));
}
