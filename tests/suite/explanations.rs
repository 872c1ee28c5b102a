//! A host's query explained as data: with `bind` and `assume`, through tables and native predicates.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use grevy::teach::{Explanation, ExplanationOptions, Failure, FailureCause, Justification, Proof};
use grevy::{Engine, Error, Limits, Term};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const POLICY: &str = "
    :- dynamic edge/2, banned/1.
    :- table path/2.
    path(X, Y) :- path(X, Z), edge(Z, Y).
    path(X, Y) :- edge(X, Y).
    may(User, Group) :- path(User, Group), \\+ banned(User).";

fn engine(program: &str) -> Engine {
    let mut engine = Engine::new();
    engine.consult_str(program).unwrap();
    engine
}

fn term(text: &str) -> Term {
    text.parse().unwrap()
}

fn proof(explanation: grevy::Result<Explanation>) -> Proof {
    match explanation.unwrap() {
        Explanation::Proof(proof) => proof,
        failure => panic!("{failure}"),
    }
}

fn failure(explanation: grevy::Result<Explanation>) -> Failure {
    match explanation.unwrap() {
        Explanation::Failure(failure) => failure,
        proof => panic!("{proof}"),
    }
}

#[test]
fn a_proof_through_tables_is_a_path_of_the_right_facts_on_random_graphs() {
    let edge = |(from, to): (u8, u8)| Term::compound("edge", [from.into(), to.into()]);
    let mut proofs = 0;
    for seed in 0..40 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut edges =
            Vec::from_iter((0..8).map(|_| (random.random_range(0..6), random.random_range(0..6))));
        edges.sort_unstable();
        edges.dedup();
        let assumed = edges.swap_remove(random.random_range(0..edges.len()));
        let mut engine = engine(POLICY);
        edges.iter().for_each(|&own| engine.assert(edge(own)).unwrap());
        let check = engine.prepare("may(User, Group)").unwrap();
        for to in 0..6 {
            // This leaves full tables, which the assumed clause must not be hidden by.
            let before = engine.run(&check).bind("User", 0).bind("Group", to).succeeds().unwrap();
            let query = engine.run(&check).bind("User", 0).bind("Group", to).assume(edge(assumed));
            let holds = query.succeeds().unwrap();
            let query = engine.run(&check).bind("User", 0).bind("Group", to).assume(edge(assumed));
            let explanation = query.why().unwrap();
            assert_eq!(explanation.is_proof(), holds);
            let Explanation::Proof(proof) = explanation else { continue };
            let mut at = 0;
            for step in proof.facts() {
                let own = edges.iter().chain([&assumed]).find(|&&own| step.term == Some(edge(own))).unwrap();
                assert_eq!((own.0, step.is_assumed), (at, *own == assumed), "{}", proof.text());
                at = own.1;
            }
            assert_eq!(at, to, "{}", proof.text());
            assert!(before || proof.facts().any(|step| step.is_assumed));
            proofs += 1;
        }
    }
    assert!(proofs > 40);
}

#[test]
fn a_failure_has_its_goals_as_terms_and_marks_what_was_assumed() {
    let mut engine = engine(POLICY);
    let query = engine.query("may(User, staff)").unwrap().bind("User", "ann");
    let missing = failure(query.assume(term("edge(ann, guests)")).why());
    assert_eq!(missing.term, Some(term("may(ann, staff)")));
    let dead_ends = Vec::from_iter(missing.dead_ends().map(|reason| reason.term.clone().unwrap()));
    assert_eq!(dead_ends, [term("edge(guests, staff)"), term("edge(ann, staff)")]);
    let miss = missing.reasons.last().unwrap();
    assert!(matches!(miss.cause, FailureCause::Mismatch { argument: 2, .. }));
    assert_eq!(miss.term, Some(term("edge(ann, guests)")));
    assert!(miss.clause.as_ref().unwrap().is_assumed && miss.text().starts_with("clause 1, assumed: "));

    let query = engine.query("may(ann, staff)").unwrap().explained(ExplanationOptions::default());
    let banned = failure(query.assume(term("edge(ann, staff)")).assume(term("banned(ann)")).why());
    assert_eq!(banned.reasons.last().unwrap().term, Some(term("banned(ann)")));
    assert!(!engine.query("edge(_, _)").unwrap().succeeds().unwrap());
}

#[test]
fn an_owned_query_is_explained_and_its_terms_are_serialised() {
    let mut query = engine(POLICY).into_query("may(a, b), X = f(X)").unwrap().assume(term("edge(a, b)"));
    let json = serde_json::to_value(query.why().unwrap()).unwrap();
    let steps = json["data"]["steps"].as_array().unwrap();
    assert_eq!(steps[2]["term"], serde_json::to_value(term("edge(a, b)")).unwrap());
    assert_eq!((&steps[2]["is_assumed"], steps.last().unwrap().get("term")), (&true.into(), None));
    assert!(serde_json::from_value::<Explanation>(json).unwrap().is_proof());
    assert!(!query.into_engine().query("edge(_, _)").unwrap().succeeds().unwrap());
}

#[test]
fn a_clause_that_the_query_asserts_is_not_assumed() {
    let mut engine = engine(POLICY);
    let query = engine.query("assertz(edge(b, c)), may(a, c)").unwrap().assume(term("edge(a, b)"));
    let proof = proof(query.why());
    assert_eq!(Vec::from_iter(proof.facts().map(|step| step.is_assumed)), [true, false]);
    assert!(proof.text().contains("assumed fact") && proof.text().contains("asserted fact"));
}

#[test]
fn each_answer_has_its_proof_and_its_usual_count() {
    let mut engine = engine(&format!("{POLICY} edge(a, b). edge(b, c)."));
    let plain = Vec::from_iter(engine.clone().query("may(a, To)").unwrap().map(Result::unwrap));
    let mut query = engine.query("may(a, To)").unwrap().explained(ExplanationOptions::default());
    assert_eq!(query.explanation(), None);
    for answer in plain {
        assert_eq!(query.next().unwrap().unwrap(), answer);
        let goal = Term::compound("may", ["a".into(), answer.get("To").unwrap()]);
        assert_eq!(proof(Ok(query.explanation().unwrap())).steps[0].term, Some(goal));
    }
    assert!(query.next().is_none());
    assert_eq!(query.explanation(), None);
}

#[test]
fn a_native_predicate_is_called_again_only_if_that_is_allowed() {
    let (mut engine, calls) = (Engine::new(), Arc::new(AtomicUsize::new(0)));
    let count = Arc::clone(&calls);
    let is_known = move |name: String| count.fetch_add(1, Ordering::Relaxed) < 100 && name == "ann";
    engine.register("is_known", is_known).unwrap();
    engine.consult_str(":- table user/1. user(Name) :- is_known(Name).").unwrap();

    assert_eq!(failure(engine.query("is_known(bo)").unwrap().why()).goal, "is_known(bo)");
    assert_eq!(proof(engine.query("user(ann)").unwrap().why()).steps[0].by, Justification::Table);
    assert_eq!(calls.load(Ordering::Relaxed), 2);

    let options = ExplanationOptions::default().repeat_natives(true);
    let proof = proof(engine.query("user(ann)").unwrap().explained(options).why());
    assert_eq!(proof.steps[1].term, Some(term("is_known(ann)")));
    let failure = failure(engine.query("user(bo)").unwrap().explained(options).why());
    assert_eq!(failure.dead_ends().next().unwrap().term, Some(term("is_known(bo)")));
}

#[test]
fn a_long_proof_is_whole_up_to_its_limit_and_a_large_goal_is_only_text() {
    let mut engine = engine("down(0). down(N) :- N > 0, M is N - 1, down(M). any(_).");
    let whole = proof(engine.query("down(1000)").unwrap().why());
    assert_eq!(whole.steps.len(), 3001);
    assert!(whole.text().len() < 3001 * 1000);
    let options = ExplanationOptions::default().steps(10);
    let short = proof(engine.query("down(1000)").unwrap().explained(options).why());
    assert_eq!((short.steps.len(), short.steps[10].by), (11, Justification::Omitted(2991)));

    let long = "x".repeat(1000);
    let text = proof(engine.query("any(X)").unwrap().bind("X", long.as_str()).why());
    assert_eq!(text.steps[0].term, Some(Term::compound("any", [long.into()])));
    let large = proof(engine.query("numlist(1, 100000, _L), X = f(a), any(X)").unwrap().why());
    assert_eq!(Vec::from_iter(large.steps.iter().map(|step| step.term.is_some())), [false, true, true]);
}

#[test]
fn errors_limits_and_undefined_answers_are_as_for_succeeds() {
    let mut engine = engine(":- table liar/0. liar :- tnot(liar). loop :- loop.");
    assert!(matches!(engine.query("liar").unwrap().why(), Err(Error::Undefined)));
    assert!(engine.query("liar ; true").unwrap().why().unwrap().is_proof());
    assert!(matches!(engine.query("throw(oops)").unwrap().why(), Err(Error::Exception(_))));
    let query = engine.query("loop").unwrap().limits(Limits::default().inferences(1000));
    assert!(matches!(query.why(), Err(Error::InferenceLimit)));
    let query = engine.query("X = X").unwrap().explained(ExplanationOptions::default());
    assert!(!query.bind("X", 1).bind("X", 2).why().unwrap().is_proof());
    // One that never started leaves nothing behind.
    drop(engine.query("true").unwrap().explained(ExplanationOptions::default()));
    assert_eq!(proof(engine.query("1 < 2").unwrap().why()).steps[0].by, Justification::Builtin);
}
