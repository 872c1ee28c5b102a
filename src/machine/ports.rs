//! Port events: what a tracer, a profiler or a recorder of the search tree sees.
//!
//! While there is an observer nothing is compiled, and the interpreter puts a supervisor round each goal of
//! the program. Compiled code has no test for any of this, so what is not watched pays nothing.

use super::interpreter::Counting;
use super::registers::Address;
use super::{Action, Event, Machine, Outcome, Supervisor};
use crate::term::{Atom, Cell, Fallible};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    Call,
    /// If `last`, the goal has left no choicepoint and is not heard of again.
    Exit {
        last: bool,
    },
    Redo,
    Fail,
    Exception,
}

pub(crate) trait Observer: Send {
    /// `invocation` numbers the calls from 0. The goal has the bindings of that moment, and is gone at a
    /// redo, which comes before backtracking has restored them.
    fn observe(&mut self, m: &mut Machine, port: Port, invocation: u64, goal: Option<Cell>);
}

pub(super) struct Watching {
    /// Absent only while it is running.
    observer: Option<Box<dyn Observer>>,
    invocations: u64,
    /// The goal about to be called has its ports already.
    is_boxed: bool,
}

/// The ports of one call. Its goal is in the first register.
struct Ports(u64);

impl Supervisor for Ports {
    fn resume(&mut self, m: &mut Machine, event: Event<'_>) -> Fallible<Action> {
        let (port, action) = match event {
            Event::Start => (Port::Call, Action::CallFree(m.argument(0))),
            Event::Exited { last: true } => (Port::Exit { last: true }, Action::Finish(Outcome::True)),
            Event::Exited { last: false } => (Port::Exit { last: false }, Action::KeepWatching),
            Event::Backtracked => (Port::Fail, Action::Finish(Outcome::False)),
            Event::Raised(_) => (Port::Exception, Action::Pass),
        };
        m.pass_port(port, self.0, Some(m.argument(0)));
        Ok(action)
    }

    fn saved_registers(&self) -> Option<usize> {
        Some(1)
    }

    fn catches(&self) -> bool {
        true
    }

    fn redo(&mut self, m: &mut Machine) {
        m.pass_port(Port::Redo, self.0, None);
    }
}

impl Machine {
    /// Reports the ports of every goal that is called from now on.
    pub fn watch(&mut self, observer: Box<dyn Observer>) {
        self.watching = Some(Watching { observer: Some(observer), invocations: 0, is_boxed: false });
        self.discard_code();
        self.code.forget_cached();
    }

    fn pass_port(&mut self, port: Port, invocation: u64, goal: Option<Cell>) {
        if let Some(mut observer) = self.watching.as_mut().and_then(|watching| watching.observer.take()) {
            observer.observe(self, port, invocation, goal);
            if let Some(watching) = &mut self.watching {
                (watching.observer, watching.is_boxed) = (Some(observer), port == Port::Call);
            }
        }
    }

    /// Calls a plain goal within ports, unless it has them already or is part of a builtin.
    #[cold]
    pub(super) fn call_watched(
        &mut self,
        goal: Cell,
        module: Atom,
        counting: Counting,
        cost: u8,
    ) -> Option<Fallible<Address>> {
        let watching = self.watching.as_mut()?;
        if std::mem::take(&mut watching.is_boxed) || counting == Counting::Free {
            return None;
        }
        let ports = Ports(watching.invocations);
        watching.invocations += 1;
        self.count(cost.into());
        (self.module, self.running, self.registers[0]) = (module, None, goal);
        Some(self.supervise(Box::new(ports)))
    }
}
