//! The first call of a library predicate does little work, and behaves as the later ones do.

use grevy::{Engine, Term};

use crate::api::all;

/// Reading and compiling the library allocate in step with the instructions that they take.
#[test]
fn a_first_call_compiles_little() {
    for goal in [
        "permutation([1, 2, 3], _)",
        "append([[a], [b]], _)",
        "nth1(2, [a, b], _, _)",
        "must_be(positive_integer, 1)",
        "catch(must_be(integer, a), error(type_error(_, _), _), true)",
        "aggregate(max(X), member(X, [1, 2]), _)",
        "order_by([asc(X)], member(X, [b, a]))",
        "empty_assoc(A), put_assoc(a, A, 1, B), put_assoc(b, B, 2, C), put_assoc(c, C, 3, _)",
        "list_to_heap([2-b, 1-a], Heap), get_from_heap(Heap, 1, a, _)",
        "when(ground(X), true), X = 1",
    ] {
        let mut engine = Engine::new();
        let work = allocation_counter::measure(|| assert!(engine.query(goal).unwrap().succeeds().unwrap()));
        assert!(work.count_total < 5000, "{goal} made {} allocations", work.count_total);
    }
}

#[test]
fn a_cold_predicate_gives_the_answers_counts_and_choicepoints_of_a_compiled_one() {
    let mut eager = Engine::new();
    assert!(eager.query("set_prolog_flag('$self_check', eager)").unwrap().succeeds().unwrap());
    let goals = include_str!("../surface/costs.txt").lines().filter_map(|line| line.split("  %").next());
    // The draft of a zebra puzzle lasts from one goal to the next.
    for goal in goals.filter(|goal| !goal.contains("zebra_")) {
        let observed = format!(
            "_Goal = ({goal}), _Timed = call_time(call_cleanup(_Goal, _Last = true), time(_Count, _, _)),
             findall(_Goal-_Count-_Last, _Timed, _Found), copy_term(_Found, _Plain, _Residue),
             X = _Plain-_Residue, numbervars(X, 0, _)"
        );
        assert_eq!(all::<Term>(&mut Engine::new(), &observed), all::<Term>(&mut eager, &observed), "{goal}");
    }
}

#[test]
fn a_count_is_the_same_before_and_after_a_predicate_is_compiled() {
    let goal = "list_to_assoc([a-1, b-2], Assoc), between(1, 500, _), call_time(put_assoc(c, Assoc, 3, _), time(X, _, _))";
    let counts = all::<i64>(&mut Engine::new(), goal);
    assert_eq!(counts, [counts[0]; 500]);
}
