//! An observer that checks the machine's port events, for `--self-check watch`.

use crate::load::Loader;
use crate::machine::{Machine, Observer, Port};
use crate::term::Cell;

/// The invocations that are running, innermost last. Each must be left before the one around it.
#[derive(Default)]
pub(crate) struct PortCheck(Vec<u64>);

impl Observer for PortCheck {
    fn observe(&mut self, m: &mut Machine, port: Port, invocation: u64, goal: Option<Cell>) {
        match port {
            Port::Call | Port::Redo => self.0.push(invocation),
            _ if self.0.pop() == Some(invocation) => {}
            _ => {
                let goal = goal.map(|goal| crate::load::written(m, goal)).unwrap_or_default();
                m.write_error(&format!("error: {port:?} of call {invocation} is out of order: {goal}\n"));
                Loader::of(m).errors += 1;
            }
        }
    }
}

pub(crate) fn attach(engine: &mut crate::Engine) {
    engine.machine.watch(Box::new(PortCheck::default()));
}
