//! Propositional logic through the Rust API, against truth tables.

use grevy::Term;
use grevy::puzzles::Control;
use grevy::puzzles::logic::{Cnf, Error, Formula, Verdict, Verdicts};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const SYMBOLS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// A truth table over `SYMBOLS`: bit `row` is the truth when symbol `i` has the value of bit `i` of `row`.
type Table = u64;

fn table(truth: impl Fn(usize) -> bool) -> Table {
    (0..64).fold(0, |table, row| table | Table::from(truth(row)) << row)
}

fn column(symbol: &Term) -> usize {
    SYMBOLS.iter().position(|&name| symbol.as_ref().as_atom() == Some(name)).unwrap()
}

fn random_formula(random: &mut Pcg64, depth: u32) -> (Term, Table) {
    let (choice, count) = (random.next_u32() % 12, random.next_u32() as usize % 4);
    if depth == 0 || choice > 7 {
        return match random.next_u32() as usize % 20 {
            0 => (Term::atom("true"), !0),
            1 => (Term::atom("false"), 0),
            index => (Term::atom(SYMBOLS[index % 6]), table(|row| row >> (index % 6) & 1 == 1)),
        };
    }
    let size = [1, 2, 2].get(choice as usize).copied().unwrap_or(random.next_u32() % 5);
    let (terms, tables): (Vec<Term>, Vec<Table>) =
        (0..size).map(|_| random_formula(random, depth - 1)).unzip();
    let holding = |row: usize| tables.iter().filter(|&&table| table >> row & 1 == 1).count();
    let counting = |name, terms| Term::compound(name, [Term::integer(count as i64), Term::list(terms)]);
    let joined = |name, terms: Vec<Term>| {
        Term::compound(name, if count < 2 || size == 0 { vec![Term::list(terms)] } else { terms })
    };
    match choice {
        0 => (Term::compound("not", terms), !tables[0]),
        1 => (Term::compound("implies", terms), !tables[0] | tables[1]),
        2 => (Term::compound("iff", terms), !(tables[0] ^ tables[1])),
        3 => (joined("and", terms), table(|row| holding(row) == tables.len())),
        4 => (joined("or", terms), table(|row| holding(row) > 0)),
        5 => (counting("exactly", terms), table(|row| holding(row) == count)),
        6 => (counting("at_most", terms), table(|row| holding(row) <= count)),
        _ => (counting("at_least", terms), table(|row| holding(row) >= count)),
    }
}

fn parse(text: &str) -> Result<Formula, Error> {
    Formula::from_term(text.parse::<Term>().unwrap().as_ref())
}

#[test]
fn evaluation_entailment_and_models_agree_with_truth_tables() {
    let (random, control) = (&mut Pcg64::seed_from_u64(6), &mut Control::default());
    let mut entailed = 0;
    for _ in 0..1000 {
        let [(knowledge, known), (query, asked)] = [3, 2].map(|depth| random_formula(random, depth));
        let [knowledge, query] = [knowledge, query].map(|term| Formula::from_term(term.as_ref()).unwrap());
        let evaluated =
            table(|row| knowledge.evaluate(|symbol| Some(row >> column(symbol) & 1 == 1)).unwrap());
        assert_eq!(evaluated, known, "{knowledge}");
        assert_eq!(
            knowledge.entails(&query, control),
            Ok(known & !asked == 0),
            "{knowledge} entails {query}"
        );
        entailed += u32::from(known & !asked == 0);

        let row_of = |model: Vec<bool>| -> usize {
            knowledge
                .symbols()
                .iter()
                .zip(model)
                .map(|(symbol, value)| usize::from(value) << column(symbol))
                .sum()
        };
        let mut rows: Vec<usize> = knowledge.models().map(row_of).collect();
        rows.sort_unstable();
        let used = row_of(vec![true; 6]);
        assert!(
            rows.into_iter().eq((0..64).filter(|row| row & !used == 0 && known >> row & 1 == 1)),
            "{knowledge}"
        );
    }
    assert!((200..800).contains(&entailed), "{entailed}");
}

#[test]
fn verdicts_agree_with_truth_tables_and_conflicts_are_minimal() {
    let random = &mut Pcg64::seed_from_u64(7);
    let mut sizes = [0; 3];
    for round in 0..1500 {
        let (terms, tables): (Vec<Term>, Vec<Table>) =
            (0..round % 9).map(|_| random_formula(random, 1 + round % 2)).unzip();
        let knowledge = Formula::from_term(Term::list(terms).as_ref()).unwrap();
        let known = tables.iter().fold(!0, |all, table| all & table);
        match knowledge.verdicts(&mut Control::default()).unwrap() {
            Verdicts { symbols, conflict, .. } if !conflict.is_empty() => {
                assert!(symbols.is_empty());
                let without = |left_out| {
                    conflict
                        .iter()
                        .filter(|&&fact| fact != left_out)
                        .fold(!0, |all, &fact| all & tables[fact])
                };
                assert_eq!(without(usize::MAX), 0, "{knowledge}");
                assert!(
                    conflict.is_sorted() && conflict.iter().all(|&fact| without(fact) != 0),
                    "{knowledge}"
                );
                sizes[conflict.len().min(3) - 1] += 1;
            }
            Verdicts { symbols, .. } => {
                let verdict = |symbol| match known & table(|row| row >> column(symbol) & 1 == 1) {
                    0 => Verdict::No,
                    rows if rows == known => Verdict::Yes,
                    _ => Verdict::Maybe,
                };
                assert_ne!(known, 0, "{knowledge}");
                assert_eq!(symbols, Vec::from_iter(knowledge.symbols().iter().map(verdict)), "{knowledge}");
            }
        }
    }
    assert!(sizes.iter().all(|&count| count > 10), "{sizes:?}");
}

#[test]
fn text_has_only_the_brackets_it_needs() {
    for (term, text) in [
        ("or(and(a, b), not(not(c)))", "a ∧ b ∨ ¬¬c"),
        ("and(or(a, b), not(and([c, d])), and(e, f))", "(a ∨ b) ∧ ¬(c ∧ d) ∧ e ∧ f"),
        ("implies(a, implies(b, c))", "a => b => c"),
        ("implies(implies(a, b), iff(c, d))", "(a => b) => (c <=> d)"),
        ("iff(or(a, b), implies(c, or([d])))", "a ∨ b <=> c => d"),
        ("[and([]), not(or([])), at_most(1, [a, or(b, c)])]", "true ∧ ¬false ∧ at_most(1, [a, b ∨ c])"),
        ("or(not(x-1), lit('Hall'))", "¬(x-1) ∨ lit('Hall')"),
    ] {
        assert_eq!(parse(term).unwrap().to_string(), text);
    }
}

#[test]
fn symbols_are_sorted_and_each_needs_a_value() {
    let formula = parse("or(in(b), z, 3, in(a), z)").unwrap();
    assert_eq!(Term::list(formula.symbols().to_vec()), "[3, z, in(a), in(b)]".parse().unwrap());
    let z = Term::atom("z");
    assert_eq!(formula.evaluate(|symbol| (*symbol != z).then_some(true)), Err(Error::NoValue(z)));
}

#[test]
fn a_malformed_formula_shows_the_part_at_fault() {
    let misuses = [
        "not(a, b)",
        "not",
        "or",
        "implies(a)",
        "iff(a, b, c)",
        "true(a)",
        "exactly(-1, [a])",
        "at_most(two, [a])",
    ];
    for part in misuses.into_iter().chain(["(a, b)", "(a ; b)", "\\+ a", "(a -> b)", "[a, b]"]) {
        let error = parse(&format!("[ok, implies(ok, {part})]")).unwrap_err();
        assert!(
            matches!(&error, Error::Malformed { part: shown, .. } if *shown == part.parse().unwrap()),
            "{error}"
        );
    }
    for text in ["X", "not(in(X))", "and([a|Rest])", "exactly(N, [a])"] {
        assert!(matches!(parse(text), Err(Error::Unbound(_))), "{text}");
    }
}

#[test]
fn deep_nesting_needs_no_stack() {
    let wrap = |inner, _| Term::compound("not", [Term::compound("or", [inner, Term::atom("false")])]);
    let deep = (0..20_000).fold(Term::atom("a"), wrap);
    let check = move || {
        let formula = Formula::from_term(deep.as_ref()).unwrap();
        assert_eq!(formula.evaluate(|_| Some(true)), Ok(true));
        assert_eq!(formula.to_string().matches('¬').count(), 20_000);
        assert_eq!(formula.models().collect::<Vec<_>>(), [[true]]);
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(check).unwrap().join().unwrap();
}

/// One more pigeon than holes, which takes a SAT solver exponential time.
fn pigeons(holes: i64) -> Formula {
    let sits = |pigeon, hole| Term::compound("sits", [Term::integer(pigeon), Term::integer(hole)]);
    let housed = (0..=holes).map(|pigeon| Term::compound("or", (0..holes).map(|hole| sits(pigeon, hole))));
    let guests = |hole| Term::list((0..=holes).map(|pigeon| sits(pigeon, hole)));
    let alone = (0..holes).map(|hole| Term::compound("at_most", [Term::integer(1), guests(hole)]));
    Formula::from_term(Term::list(housed.chain(alone)).as_ref()).unwrap()
}

#[test]
fn a_hard_problem_can_be_stopped_and_its_work_is_counted() {
    let mut looks = 0;
    let mut control = Control::stopping_when(|_| {
        looks += 1;
        looks > 50
    });
    let mut models = pigeons(20).models();
    assert!(models.next_with(&mut control).is_err());
    assert!(control.work().guesses > 0 && control.work().propagations > 0);
    std::thread::spawn(move || drop(models)).join().unwrap();
    assert_eq!(pigeons(4).verdicts(&mut Control::default()).unwrap().conflict, Vec::from_iter(0..9));
}

#[test]
fn stopping_loses_no_model() {
    let formula = parse("exactly(3, [a, b, c, d, e, f, g, h])").unwrap();
    let (mut models, mut found, mut stops) = (formula.models(), Vec::new(), 0);
    for patience in (0..4).cycle() {
        let mut looks = 0..patience;
        match models.next_with(&mut Control::stopping_when(|_| looks.next().is_none())) {
            Ok(Some(model)) => found.push(model),
            Ok(None) => break,
            Err(_) => stops += 1,
        }
    }
    assert!(stops > 10);
    assert_eq!(found.len(), 56);
    found.sort();
    found.dedup();
    assert_eq!(found.len(), 56);
}

#[test]
fn dimacs_answers_agree_with_truth_tables() {
    let mut random = Pcg64::seed_from_u64(8);
    let mut satisfiable = 0;
    for count in (0..400).map(|round| round % 60) {
        let mut literal = || [1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5, -6][random.next_u32() as usize % 12];
        let clauses: Vec<[i32; 3]> = (0..count).map(|_| [literal(), literal(), literal()]).collect();
        let lines: String = clauses.iter().map(|[a, b, c]| format!("{a} {b} {c} 0\n")).collect();
        let holds = |row: usize, literal: i32| (row >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        let models =
            table(|row| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(row, literal))));
        let cnf: Cnf = format!("p cnf 6 {count}\n{lines}").parse().unwrap();
        match cnf.solve(&mut Control::default()).unwrap() {
            Some(model) => {
                assert_eq!(models >> model.iter().rfold(0, |row, &value| 2 * row + u32::from(value)) & 1, 1)
            }
            None => assert_eq!(models, 0),
        }
        satisfiable += u32::from(models != 0);
    }
    assert!((100..350).contains(&satisfiable), "{satisfiable}");
}

#[test]
fn dimacs_reads_the_same_however_it_was_saved() {
    let expected: Cnf = "p cnf 3 2\n1 -2 0\n3 0\n".parse().unwrap();
    for text in [
        "c as in SATLIB\np  cnf 3  2 \n 1 -2 0\n3 0\n%\n0\n\n",
        "\u{feff}A title\r\np cnf 3 2\r\n\r\n1\t-2\r\nc between\r\n0 3 0",
        "P CNF 3 2\n+1 -2 0 c why\n3 0\n0\n",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn dimacs_errors_name_their_line_and_column() {
    for (text, expected) in [
        ("c\n1 2 0", "line 2, column 1: expected the header"),
        ("p wcnf 2 1\n1 2 0", "line 1, column 1: expected the header"),
        ("p cnf 2 1\n1 x 0", "line 2, column 3: 'x' is not a literal"),
        ("p cnf 2 1\n1 -3 0", "line 2, column 3: -3 is out of range"),
        ("p cnf 2 2\n1 0", "line 1, column 1: the header declares 2 clauses, but the file has 1"),
        ("p cnf 2 1\n1 0 2 0", "line 2, column 5: the header declares 1 clause, and this is one more"),
        ("p cnf 99999999999 0", "line 1, column 7: 99999999999 variables are too many"),
    ] {
        let error = text.parse::<Cnf>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
