//! An exercise with its expected answers, and the marking of a program against it.

use std::sync::Arc;
use std::time::Duration;

use super::bans;
use super::classroom::Classroom;
use super::questions::{self, Question};
use super::sheet::Sheet;
use crate::Engine;
use crate::syntax::{Diagnostic, DiagnosticKind, Source};
use crate::teach::recording::full_stop;
use crate::teach::{Job, Mark, PartMark, QueryMark};

/// What a query may use unless its budget or the engine's own limits say otherwise.
const USUAL_INFERENCES: u64 = 10_000_000;
const USUAL_TIME: Duration = Duration::from_secs(10);
/// So many directives that stop a load are left out. One that runs out of time counts as several.
const MOST_SKIPPED: usize = 20;
const SKIPS_FOR_A_TIME_OUT: usize = 7;

/// An exercise with the answers that it expects, as `grevy exercise` marks it. docs/marking.md has the format.
///
/// ```
/// use grevy::teach::Exercise;
/// use grevy::{Engine, Source};
///
/// let sheet = "% define: twice/2\n?- twice(2, X).\n%@ X = 4.\n";
/// let exercise = Exercise::new(Source::new("twice.pl", sheet), Engine::new())?;
/// assert!(exercise.mark(Source::new("right.pl", "twice(N, M) :- M is 2 * N.")).passed);
/// assert_eq!(exercise.mark(Source::new("wrong.pl", "twice(N, N).")).queries[0].wrong, ["X = 2"]);
/// # Ok::<(), grevy::teach::ExerciseError>(())
/// ```
#[derive(Debug)]
pub struct Exercise {
    sheet: Arc<Sheet>,
    /// Each program is run in a copy of it.
    engine: Engine,
    questions: Arc<[Question]>,
    has_checker: bool,
    /// An error if some of the answer is not secret, so that there can be no handout.
    secrecy: Result<(), Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// What is wrong with an exercise itself. `Display` gives the whole report, with places.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Vec::from_iter(.0.iter().map(Diagnostic::to_string)).join("\n"))]
pub struct ExerciseError(pub(super) Vec<Diagnostic>);

impl ExerciseError {
    /// The parts of the report, of which there is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for ExerciseError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

/// An error if running the exercise's own text has given any.
fn check_errors(room: &Classroom) -> Result<(), ExerciseError> {
    if room.errors.is_empty() { Ok(()) } else { Err(ExerciseError(room.errors.clone())) }
}

/// The reports on parts that have no query. In a handout, whose queries may all have been secret, they are warnings.
fn check_parts(sheet: &Sheet, questions: &[Question]) -> Result<Vec<Diagnostic>, Diagnostic> {
    let empty = sheet.parts.iter().enumerate().filter(|(at, _)| questions.iter().all(|it| it.part != *at));
    let (message, hint) = ("this part has no query, and so no points", "a part's queries go below its line");
    let report = |opening| match sheet.has_answer() {
        true => Err(sheet.mistake(opening, message, hint)),
        false => Ok(sheet.warning(opening, message, "if this is a handout, the teacher has its queries")),
    };
    empty.map(|(_, part)| report(part.opening)).collect()
}

/// Shares each part's points among its queries, and adds them up.
fn score(sheet: &Sheet, mut mark: Mark) -> Mark {
    // Thirds then add up to whole numbers, and read well.
    let rounded = |points: f64| (points * 1e6).round() / 1e6;
    let (mut score, mut max_score) = (0.0, 0.0);
    for (at, part) in sheet.parts.iter().enumerate() {
        let own = Vec::from_iter(mark.queries.iter_mut().filter(|query| query.part == at));
        let (all, right) = (own.len() as f64, own.iter().filter(|query| query.passed).count() as f64);
        let share = part.points.map_or(1.0, |points| points / all.max(1.0));
        own.into_iter().for_each(|query| query.points = rounded(share));
        (score, max_score) = (score + share * right, max_score + share * all);
        let (name, passed) = (part.name.clone(), right == all);
        mark.parts.push(PartMark {
            name,
            passed,
            score: rounded(share * right),
            max_score: rounded(share * all),
        });
    }
    let passed = mark.errors.is_empty() && mark.queries.iter().all(|query| query.passed);
    Mark { passed, score: rounded(score), max_score: rounded(max_score), ..mark }
}

impl Exercise {
    /// Reads an exercise, and takes the expected answers from its model answer or else from those that it records.
    ///
    /// Each program will run in a copy of `engine`, which should have no program. Where it has no such limit, a query
    /// gets ten seconds and ten million inferences, or the largest budget. The copy has an empty
    /// [`MemoryHost`](crate::MemoryHost) on the clock of the engine's own, so it cannot reach that host's files.
    pub fn new(source: Source, engine: Engine) -> Result<Self, ExerciseError> {
        Self::start_reading(source, engine).finish()
    }

    /// [`Exercise::new`] in slices.
    pub fn start_reading(source: Source, mut engine: Engine) -> Job<Result<Self, ExerciseError>> {
        Job::new(async move {
            let sheet = Arc::new(Sheet::read(source)?);
            let mut warnings = sheet.warnings.clone();
            warnings.extend(bans::check_names(&sheet, engine.machine().catalogue())?);
            let budgets = sheet.budgets.iter().map(|budget| budget.1);
            engine.limits.inferences.get_or_insert(budgets.fold(USUAL_INFERENCES, u64::max));
            engine.limits.time.get_or_insert(USUAL_TIME);
            let (mut room, model) = (Classroom::new(&engine, &sheet), [sheet.text(true)]);
            let mut queries = room.load_given().await;
            let secrecy = room.check_secrecy();
            if sheet.has_answer() {
                secrecy.clone()?;
                queries.extend(room.load_program(&model, &[]).await);
                queries.sort_by_cached_key(|query| query.start as u64);
            }
            check_errors(&room)?;
            let has_checker = questions::needs_checker(&mut room, &queries)?;
            if has_checker {
                room = Classroom::new(&engine, &sheet);
                room.load_given().await;
                room.load_checker().await;
                room.load_program(&model, &[]).await;
                check_errors(&room)?;
            }
            let questions: Arc<[Question]> = questions::read_all(&mut room, &queries).await?.into();
            warnings.extend(check_parts(&sheet, &questions)?);
            Ok(Self { sheet, engine, questions, has_checker, secrecy, warnings })
        })
    }

    /// What is probably a mistake in the exercise, though it changes no mark.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The model answer, if there is one.
    pub fn model_answer(&self) -> Option<String> {
        self.sheet.has_answer().then(|| self.sheet.answer())
    }

    /// Loads a program in a fresh engine, and asks it the queries.
    pub fn mark(&self, program: Source) -> Mark {
        self.start_marking(program).finish()
    }

    /// [`Exercise::mark`] in slices.
    pub fn start_marking(&self, program: Source) -> Job<Mark> {
        self.start_marking_files(vec![program])
    }

    /// The same for a program in several files, whose names are paths. They may load each other, and each is loaded once.
    pub fn start_marking_files(&self, files: Vec<Source>) -> Job<Mark> {
        let (engine, sheet, has_checker) = (self.engine.clone(), Arc::clone(&self.sheet), self.has_checker);
        let (questions, files) =
            (Arc::clone(&self.questions), Vec::from_iter(files.into_iter().map(Arc::new)));
        Job::new(async move {
            // A directive that loops or halts is left out of a new load, so neither its effects nor its cost remain.
            let (mut skipped, mut errors, mut spent) = (Vec::new(), Vec::new(), 0);
            let mut room = loop {
                let mut room = Classroom::new(&engine, &sheet);
                room.load_given().await;
                if has_checker {
                    room.load_checker().await;
                }
                room.load_program(&files, &skipped).await;
                let Some((directive, error)) = room.stop.take().filter(|_| spent < MOST_SKIPPED) else {
                    break room;
                };
                spent += if error.kind() == DiagnosticKind::TimeLimit { SKIPS_FOR_A_TIME_OUT } else { 1 };
                skipped.push(directive);
                errors.push(error);
            };
            let queries = questions::mark_all(&mut room, &questions).await;
            errors.append(&mut room.errors);
            score(&sheet, Mark { errors, warnings: room.warnings, queries, ..Mark::default() })
        })
    }

    /// The mark of a program that could not be read at all: every query fails with this error.
    pub fn unread(&self, error: Diagnostic) -> Mark {
        let failed = |it: &Question| QueryMark { error: Some(error.clone()), ..it.blank_mark(&self.sheet) };
        let queries = self.questions.iter().map(failed).collect();
        score(&self.sheet, Mark { errors: vec![error], queries, ..Mark::default() })
    }

    /// The exercise without its secrets, with every expected answer recorded. It is an exercise too.
    pub fn handout(&self) -> Result<String, ExerciseError> {
        self.secrecy.clone()?;
        let reply = |Question { query, expected, .. }: &Question| match expected.last() {
            Some(last) => (query.range(), expected.join(" ;\n") + full_stop(last)),
            None => (query.range(), "false.\n".to_owned()),
        };
        Ok(self.sheet.handout(&Vec::from_iter(self.questions.iter().map(reply)))?)
    }
}
