//! The host's objects in terms.

use std::collections::HashSet;
use std::sync::Arc;

use grevy::{AnyHandle, Engine, Error, Handle, Limits, Term, View, term};

use super::{error_of, holds};

/// The count of the `Arc` says how many are alive.
struct Door(i64, #[expect(dead_code)] Arc<()>);

fn engine() -> (Engine, impl Fn() -> usize) {
    let (mut engine, token) = (Engine::new(), Arc::new(()));
    let alive = Arc::downgrade(&token);
    engine.register("door", move |n: i64| Handle::new(Door(n, Arc::clone(&token)))).unwrap();
    engine.register("number_of", |door: Handle<Door>| door.0).unwrap();
    (engine, move || alive.strong_count().saturating_sub(1))
}

#[test]
fn it_stays_itself_wherever_it_is_copied() {
    let (mut engine, _) = engine();
    engine.consult_str(":- table same/2. same(X, X).").unwrap();
    holds(&mut engine, "set_prolog_flag('$self_check', collect)");
    for copy in [
        "copy_term(H, C)",
        "findall(H, true, [C])",
        "setof(X, member(X, [H, H]), [C])",
        "assertz(kept(H)), retract(kept(C))",
        "assertz((rule(X) :- X = H)), rule(C)",
        "nb_setval(k, f(H)), nb_getval(k, f(C))",
        "catch(throw(H), C, true)",
        "same(f(H), f(C))",
        "list_to_assoc([H-1], A), gen_assoc(C, A, 1)",
    ] {
        holds(&mut engine, &format!("door(7, H), {copy}, C == H, number_of(C, 7), atom(H)"));
    }
    holds(&mut engine, "door(1, A), door(1, B), A \\= B, A \\== B, sort([A, B, A], [_, _])");
}

#[test]
fn no_text_leads_to_it() {
    let (mut engine, _) = engine();
    // Enough atoms for a clone to share them.
    holds(
        &mut engine,
        "forall(between(1, 3000, N), (atom_concat(a, N, A), assertz(word(A)))), door(7, H), assertz(the(H))",
    );
    let mut second = engine.clone();
    holds(&mut second, "forall(between(1, 3000, N), (atom_concat(b, N, A), assertz(word(A))))");
    for mut engine in [engine.clone(), second.clone(), engine] {
        for forge in [
            "atom_codes(H, L), atom_codes(F, L)",
            "atom_chars(H, L), atom_chars(F, L)",
            "atom_string(H, S), atom_string(F, S)",
            "term_to_atom(H, T), term_to_atom(F, T)",
            "format(atom(F), '~w', [H])",
            "format(string(S), '~k.', [H]), open_string(S, In), read_term(In, F, [])",
            "sub_atom(H, 0, 1, _, A), sub_atom(H, 1, _, 0, B), atom_concat(A, B, F)",
            "atomic_list_concat([H, ''], F)",
        ] {
            let differs = "F \\= H, F \\== H, F \\=@= H, F @< H, f(F) @< f(H), sort([H, F], [F, H]), \\+ the(F), \\+ memberchk(F, [H])";
            holds(&mut engine, &format!("the(H), {forge}, {differs}"));
            let error = error_of(&mut engine, &format!("the(H), {forge}, number_of(F, _)"));
            assert!(error.to_string().contains("expected a Door handle"), "{forge}: {error}");
        }
    }
}

#[test]
fn it_survives_in_answers_and_can_go_to_any_engine() {
    let (mut engine, alive) = engine();
    let answer = engine.query("door(7, H), T = f(H, [H])").unwrap().isolated().next().unwrap().unwrap();
    let (door, whole): (Handle<Door>, Term) = (answer.get("H").unwrap(), answer.get("T").unwrap());
    assert_eq!(whole, term!(f({ &door }, [{ &door }])));
    assert!(matches!(answer.get::<String>("H"), Err(Error::Type { .. })));
    assert!(matches!(answer.get::<Handle<u8>>("H"), Err(Error::Type { .. })));
    let any: AnyHandle = answer.get("H").unwrap();
    assert_eq!(whole.to_string(), format!("f('{any}',['{any}'])"));
    assert!(any.to_string().starts_with("<Door>("));
    let terms = [Term::from(&door), Term::atom(any.to_string()), Term::from(any)];
    assert!(matches!(terms[0].view(), View::Handle(_)) && terms[1] < terms[0]);
    assert_eq!(HashSet::from(terms).len(), 2);

    drop((answer, engine));
    let (mut other, _) = self::engine();
    let query = other.query("T = f(H, [H]), number_of(H, 7)").unwrap().bind("T", whole).bind("H", door);
    assert!(query.isolated().succeeds().unwrap());
    assert_eq!(alive(), 0);
}

#[test]
fn it_is_released_when_nothing_has_it() {
    let (mut engine, alive) = engine();
    holds(&mut engine, "door(1, H), assertz(kept(H)), door(2, _)");
    holds(&mut engine, "garbage_collect");
    assert_eq!(alive(), 1);
    let mut clone = engine.clone();
    holds(&mut engine, "retract(kept(_))");
    holds(&mut engine, "garbage_collect");
    holds(&mut clone, "garbage_collect, kept(H), number_of(H, 1)");
    assert_eq!(alive(), 1);
    drop(clone);
    assert_eq!(alive(), 0);
}

#[test]
fn an_isolated_query_releases_what_it_brought_in_and_nothing_else() {
    let (mut engine, alive) = engine();
    holds(&mut engine, "door(1, H), assertz(kept(H))");
    let goal = "retract(kept(_)), door(2, H), assertz(kept(H)), nb_setval(k, H), op(200, xfy, H)";
    assert!(engine.query(goal).unwrap().isolated().succeeds().unwrap());
    assert_eq!(alive(), 1);
    holds(&mut engine, "garbage_collect, findall(N, (kept(H), number_of(H, N)), [1])");

    engine.consult_str(":- table same/2. same(X, X).").unwrap();
    let shared = Handle::new(Door(3, Arc::new(())));
    for _ in 0..3 {
        let query = engine.query("same(H, C), number_of(C, 3)").unwrap().bind("H", &shared);
        assert!(query.isolated().succeeds().unwrap());
    }
}

#[test]
fn garbage_handles_do_not_pile_up() {
    let (mut engine, alive) = engine();
    let mut query = engine.query("between(1, 3000, N), door(N, _)").unwrap();
    assert!(query.by_ref().map(|_| alive()).max().unwrap() < 300);
    drop(query);
    let door = engine.prepare("door(1, _)").unwrap();
    assert!((0..3000).map(|_| engine.run(&door).count() + alive()).max().unwrap() < 300);
}

#[test]
fn its_size_counts_against_the_limit() {
    let mut engine = Engine::new();
    engine.register("block", || Handle::with_size((), 1 << 20)).unwrap();
    engine.set_limits(Limits::default().memory(8 << 20));
    holds(&mut engine, "forall(between(1, 100, _), block(_))");
    assert!(matches!(
        error_of(&mut engine, "length(L, 100), maplist(block, L), ground(L)"),
        Error::MemoryLimit
    ));
    holds(&mut engine, "block(_)");
}

#[test]
fn a_panic_in_its_drop_leaves_the_engine_usable() {
    struct Bomb;

    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("on purpose");
        }
    }

    let mut engine = Engine::new();
    engine.register("bomb", || Handle::new(Bomb)).unwrap();
    holds(&mut engine, "\\+ \\+ bomb(_), garbage_collect, atom_length(abc, 3)");
    holds(&mut engine, "garbage_collect");
}
