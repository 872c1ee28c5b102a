//! `exercise/1,2`: checking an answer without leaving the toplevel.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Exercise;
use crate::Engine;
use crate::load::Loader;
use crate::load::sources::source_named;
use crate::machine::{Machine, SavedState, State};
use crate::syntax::Source;
use crate::teach::Job;
use crate::term::{Cell, Fallible, Fault};

/// How the host finds an exercise by its name.
#[derive(Default)]
struct NamedExercises(Option<fn(&str) -> Option<Source>>);

impl State for NamedExercises {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn duplicate(&self) -> Option<Box<dyn State>> {
        Some(Box::new(Self(self.0)))
    }
}

impl Engine {
    /// Gives `exercise/1,2` exercises that it finds by name, before it looks for a file. It comes with the feature `teach`.
    pub fn set_exercises(&mut self, find: fn(&str) -> Option<Source>) {
        self.machine().state::<NamedExercises>().0.0 = Some(find);
    }
}

/// Runs a job to its end, unless the query that waits for it is stopped.
fn finish<T>(m: &Machine, mut job: Job<T>) -> Fallible<T> {
    loop {
        m.store.budget.check()?;
        match job.step() {
            ControlFlow::Break(result) => return Ok(result),
            ControlFlow::Continue(rest) => job = rest,
        }
    }
}

/// The files that have been loaded, as they are saved now.
fn loaded_files(m: &mut Machine) -> Vec<Source> {
    let paths = Vec::from_iter(Loader::of(m).files.iter().filter_map(|file| file.path.clone()));
    let read = |path: std::path::PathBuf| {
        let name = m.store.atom(&path.to_string_lossy());
        source_named(m, name).ok().map(Arc::unwrap_or_clone)
    };
    paths.into_iter().filter_map(read).collect()
}

/// %! exercise(+Name) is semidet.
/// %! exercise(+Name, +File) is semidet.
/// Checks File against an exercise and prints the report, as `grevy exercise` does. It fails unless File passes. Name is
/// a built-in exercise or an exercise's file. Without File, the answer is all the files that have been loaded, as they
/// are saved now.
pub(crate) fn exercise(m: &mut Machine, name: Cell, file: Option<Cell>) -> Fallible<bool> {
    let find = m.state::<NamedExercises>().0.0;
    let sheet = match find.zip(name.as_atom()).and_then(|(find, name)| find(m.store.text(name))) {
        Some(sheet) => sheet,
        None => Arc::unwrap_or_clone(source_named(m, name)?),
    };
    let files = match file {
        Some(file) => vec![Arc::unwrap_or_clone(source_named(m, file)?)],
        None => loaded_files(m),
    };
    if files.is_empty() {
        let why =
            "no file is loaded; load your answer first, as in [mine], or name its file as a second argument";
        return Err(Fault::existence("answer", name).with_message(why));
    }
    let mut engine = Engine::with_host(Arc::clone(&m.env.host));
    engine.set_system_access(false);
    engine.set_seed(0);
    engine.set_iso(m.env.flags.iso);
    engine.set_limits(crate::Limits::default().memory(m.store.memory_limit));
    let (passed, report) = match finish(m, Exercise::start_reading(sheet, engine))? {
        Ok(exercise) => {
            let mark = finish(m, exercise.start_marking_files(files))?;
            (mark.passed, mark.to_string())
        }
        Err(fault) => (false, format!("{fault}\n")),
    };
    let mut output = m.env.streams.output(&mut m.store, None, None)?;
    output.text(if output.column() > 0 { "\n" } else { "" })?;
    output.text(&report).map(|()| passed)
}
