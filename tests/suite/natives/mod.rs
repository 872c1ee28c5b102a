//! Native predicates that wait, call goals, borrow and hold the host's objects.

mod examples;
mod goals;
mod handles;
mod loans;
mod signatures;
mod term_macro;
mod waiting;

use std::sync::{Arc, Mutex};

use grevy::{Engine, Term};

#[track_caller]
fn holds(engine: &mut Engine, goal: &str) {
    let outcome = engine.query(goal).unwrap().succeeds();
    assert!(matches!(outcome, Ok(true)), "{goal}: {:?}", outcome.map_err(|error| error.to_string()));
}

#[track_caller]
fn error_of(engine: &mut Engine, goal: &str) -> grevy::Error {
    engine.query(goal).unwrap().succeeds().expect_err(goal)
}

/// What has happened, in order. The predicate `note/1` adds to it.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn of(engine: &mut Engine) -> Self {
        let log = Self::default();
        let shared = log.clone();
        engine.register("note", move |term: Term| shared.add(term)).unwrap();
        log
    }

    fn add(&self, event: impl ToString) {
        self.0.lock().unwrap().push(event.to_string());
    }

    fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join(" ")
    }

    fn on_drop(&self, event: &'static str) -> OnDrop {
        OnDrop(self.clone(), event)
    }
}

struct OnDrop(Log, &'static str);

impl Drop for OnDrop {
    fn drop(&mut self) {
        self.0.add(self.1);
    }
}
