//! Clones share their program, and none sees what another does to it.

use grevy::{Engine, Term};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Row = (i64, String);

fn with_rows(count: i64) -> (Engine, Vec<Row>) {
    let mut engine = Engine::new();
    engine.consult_str(":- dynamic row/2.").unwrap();
    let fill =
        "between(1, N, K), atom_concat(name, K, Name), Key is K mod 500, assertz(row(Key, Name)), fail";
    assert!(!engine.query(fill).unwrap().bind("N", count).succeeds().unwrap());
    (engine, (1..=count).map(|number| (number % 500, format!("name{number}"))).collect())
}

/// The rows that match a key and a name, either of which may be left open.
fn rows(engine: &mut Engine, key: Option<i64>, name: Option<&str>) -> Vec<Row> {
    let open = || Term::variable("_");
    let query = engine.query("row(Key, Name)").unwrap();
    let query =
        query.bind("Key", key.map_or_else(open, Term::from)).bind("Name", name.map_or_else(open, Term::from));
    query.map(|answer| answer.unwrap()).map(|it| (it.get("Key").unwrap(), it.get("Name").unwrap())).collect()
}

fn run(engine: &mut Engine, goal: &str) {
    assert!(engine.query(goal).unwrap().succeeds().unwrap(), "{goal}");
}

#[test]
fn a_family_of_clones_behaves_as_separate_engines() {
    for (seed, size) in [0, 5, 40, 300, 1500, 1500].into_iter().enumerate() {
        let mut random = Pcg64::seed_from_u64(seed as u64);
        let mut family = vec![with_rows(size)];
        for step in 0..400 {
            let (chosen, members) = (random.random_range(0..family.len()), family.len());
            let (engine, model) = &mut family[chosen];
            let (key, name) = (random.random_range(0..20), format!("name{}", random.random_range(0..2000)));
            match random.random_range(0..14) {
                0 if members < 6 => {
                    let copy = (engine.clone(), model.clone());
                    family.push(copy);
                }
                0 | 1 if members > 1 => drop(family.swap_remove(chosen)),
                2 => {
                    run(engine, &format!("assertz(row({key}, {name}))"));
                    model.push((key, name));
                }
                3 => {
                    run(engine, &format!("asserta((row({key}, Name) :- Name = {name}))"));
                    run(engine, &format!("forall(between(1, 12, _), once(row({key}, _)))"));
                    model.insert(0, (key, name));
                }
                4 => {
                    run(engine, &format!("retractall(row({key}, _))"));
                    model.retain(|row| row.0 != key);
                }
                5 => {
                    // The call goes on over the clauses that it began with.
                    let moved =
                        format!("retractall(row({key}, _)), Next is {key} + 1, assertz(row(Next, Name))");
                    run(engine, &format!("forall(row({key}, Name), ({moved}))"));
                    let moved: Vec<Row> = model.extract_if(.., |row| row.0 == key).collect();
                    model.extend(moved.into_iter().map(|row| (key + 1, row.1)));
                }
                6 => {
                    let goal = format!("retractall(row({key}, _)), asserta(row(0, x{step})), row(_, {name})");
                    let row = Term::compound("row", [(-1).into(), name.into()]);
                    assert!(engine.query(&goal).unwrap().assume(row).succeeds().unwrap());
                }
                7 if step % 4 == 0 => {
                    run(
                        engine,
                        &format!(
                            "forall(between(1, 90, N), (atom_concat(s{step}_, N, A), assertz(row(N, A))))"
                        ),
                    );
                    model.extend((1..=90).map(|number| (number, format!("s{step}_{number}"))));
                }
                8 => run(engine, "garbage_collect, garbage_collect_atoms"),
                9 | 10 => {
                    let expected = Vec::from_iter(model.iter().filter(|row| row.0 == key).cloned());
                    assert_eq!(rows(engine, Some(key), None), expected, "seed {seed}, step {step}");
                }
                _ => {
                    let name =
                        model.get(random.random_range(0..=model.len())).map_or(name, |row| row.1.clone());
                    let expected = Vec::from_iter(model.iter().filter(|row| row.1 == name).cloned());
                    assert_eq!(rows(engine, None, Some(&name)), expected, "seed {seed}, step {step}");
                }
            }
        }
        for (engine, model) in &mut family {
            assert_eq!(&rows(engine, None, None), model, "seed {seed}");
        }
    }
}

#[test]
fn a_clone_and_its_request_take_no_memory_in_proportion_to_the_program() {
    let peak = |count| {
        let (engine, _) = with_rows(count);
        let request = || {
            let mut copy = engine.clone();
            let row = Term::compound("row", [1.into(), "new".into()]);
            assert!(copy.query("row(Key, new), row(Key, name1)").unwrap().assume(row).succeeds().unwrap());
        };
        // The first makes the indexes, for all.
        request();
        allocation_counter::measure(request).bytes_max
    };
    let (small, large) = (peak(2_000), peak(30_000));
    assert!(large < small + 20_000 && large < 1 << 20, "{small} and {large} bytes");
}

#[test]
fn clones_on_several_threads_make_and_change_the_same_indexes() {
    let (engine, model) = with_rows(2_000);
    std::thread::scope(|scope| {
        for (key, mut engine) in (0..4).map(|key| (key, engine.clone())) {
            let mut model = model.clone();
            scope.spawn(move || {
                run(&mut engine, &format!("retractall(row({key}, _))"));
                model.retain(|row| row.0 != key);
                for row in model.iter().step_by(7) {
                    assert_eq!(rows(&mut engine, None, Some(&row.1)), std::slice::from_ref(row));
                }
                assert_eq!(rows(&mut engine, None, None), model);
            });
        }
    });
}
