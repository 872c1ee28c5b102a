//! The library under a watch that may stop it.

use std::sync::atomic::Ordering;

use super::LIBRARY;
use crate::machine::{Counting, Machine, Status};
use crate::syntax::read_term;
use crate::term::{Atom, Cell, Functor, PIECE};

#[test]
fn a_query_that_is_being_stopped_leaves_no_predicate_half_loaded() {
    for steps_left in 1..8 {
        let mut m = Machine::new(LIBRARY);
        let functor = Functor::new(m.store.intern("append"), 3);
        m.store.watch.spend(PIECE - steps_left).unwrap();
        m.store.watch.cancelled.store(true, Ordering::Relaxed);
        let _ = m.look_up(Atom::USER, functor);
        m.store.watch.cancelled.store(false, Ordering::Relaxed);
        let id = m.look_up(Atom::USER, functor).unwrap().unwrap();
        assert_eq!(m.database[id].clauses.len(), 2);
    }
}

#[test]
fn the_solvers_look_at_the_watch_while_they_read_long_arguments() {
    let goals = [
        "symbols(Codes, _)",
        "formula_text(Codes, _)",
        "evaluate(Wide, [], _)",
        "all_different(Codes)",
        "label(Codes)",
        "use_module(library(clpb)), sat(+(Codes))",
        "zebra_solve([Wide], _)",
        "sudoku_valid(3, 3, Codes)",
        "abc_solve(2, Wide, _)",
    ];
    let seldom = |goal: &&str| looks(&format!("ignore(catch(({goal}), _, true))")) < 2 * SIZE / PIECE;
    assert_eq!(goals.into_iter().filter(seldom).collect::<Vec<_>>(), [""; 0]);
}

/// The bytes of the long texts, and the items of the long lists.
const SIZE: usize = 32 * PIECE;

/// How often the watch is looked at while a goal runs, in which some variables stand for long terms.
fn looks(goal: &str) -> usize {
    let mut m = Machine::new(LIBRARY);
    m.open_query();
    let parsed = read_term(goal, &mut m.store, &m.operators, &m.flags.read).unwrap();
    let codes = vec![Cell::small(97); SIZE];
    for variable in &parsed.variables {
        let value = match &*variable.name {
            "Text" => m.store.string(&"a".repeat(SIZE)),
            "Listed" => m.store.string(&format!("[{}a]", "a,".repeat(SIZE / 2))),
            "Codes" => m.store.list(&codes),
            "Wide" => m.store.compound(Atom::CALL, &codes),
            "Size" => m.store.integer(SIZE as i64),
            _ => continue,
        };
        m.store.bind(variable.cell, value);
    }
    m.set_goal(parsed.term, Atom::USER, Counting::Counted);
    assert!(matches!(m.run(), Status::Answer), "{goal}");
    m.store.watch.looks.get()
}

#[test]
fn a_pass_over_a_long_text_or_list_looks_at_the_watch_as_it_goes() {
    let goals = [
        "atom_codes(Text, _)",
        "atom_chars(Text, _)",
        "atom_codes(_, Codes)",
        "atom_length(Codes, _)",
        "atom_string(_, Text)",
        "string_concat(Text, b, _)",
        r"\+ sub_string(Text, _, _, _, b)",
        "split_string(Text, b, '', _)",
        "split_string(Text, '', a, _)",
        "split_string(b, Text, '', _)",
        "atomic_list_concat(_, b, Text)",
        "normalize_space(string(_), Text)",
        "term_hash(Text, _)",
        "write(Text)",
        "writeq(Text)",
        "format(Text)",
        "format('~s', [Codes])",
        "format(atom(_), '~*f', [Size, 1.0])",
        "format(atom(_), '~*d', [Size, 1])",
        "open_string(Text, S), read_string(S, '', a, _, _)",
        "term_to_atom(_, Listed)",
        "phrase(Codes, _)",
        "phrase(Text, _)",
        "functor(_, f, Size)",
        "_ =.. [f|Codes]",
        "Wide =.. _",
    ];
    let seldom: Vec<_> = goals.into_iter().filter(|goal| looks(goal) < SIZE / PIECE / 2).collect();
    assert!(seldom.is_empty() && looks("string_length(Text, _)") < SIZE / PIECE / 4, "{seldom:#?}");
}

/// The same for a goal in which `Text` is a string: `repeated` between `front` and `back`, with its count for each `#`.
fn looks_at_text(goal: &str, [front, repeated, back]: [&str; 3]) -> usize {
    let parts = (0..SIZE / repeated.len()).map(|count| repeated.replace('#', &count.to_string()));
    let mut m = Machine::new(LIBRARY);
    m.open_query();
    let parsed = read_term(goal, &mut m.store, &m.operators, &m.flags.read).unwrap();
    let text = m.store.string(&format!("{front}{}{back}", parts.collect::<String>()));
    m.store.bind(parsed.variables.iter().find(|variable| variable.name == "Text").unwrap().cell, text);
    m.set_goal(parsed.term, Atom::USER, Counting::Counted);
    assert!(matches!(m.run(), Status::Answer), "{goal}");
    m.store.watch.looks.get()
}

#[test]
fn writing_and_comparing_long_terms_look_at_the_watch_as_they_go() {
    let (name, variables) = (["", "a", ""], ["f(", "X#,X#,", "a)"]);
    // Each goal does one more long pass than the goal beside it.
    let cases = [
        (name, "atom_string(A, Text)", "write(A)", "writeq(A)"),
        (["", "+", ""], "atom_string(A, Text)", "write(A)", "writeq(A)"),
        (["", "A", ""], "atom_string(A, Text)", "write(A)", "print('$VAR'(A))"),
        (["", "é", "b"], "true", r"\+ sub_string(Text, _, _, _, c)", "sub_string(Text, _, _, _, b)"),
        (name, "true", "with_output_to(string(_), write(Text))", "format(string(_), '~@', write(Text))"),
        (variables, "term_string(T, Text)", "write(T)", "write_canonical(T)"),
    ];
    for (text, setup, less, more) in cases {
        let [less, more] = [less, more].map(|goal| looks_at_text(&format!("{setup}, {goal}"), text));
        assert!(more >= less + SIZE / PIECE / 2, "{setup}: {less} and {more}");
    }
}
