//! The ways to start a query: from text, from a term, or from one that has been prepared.

use std::ops::Range;
use std::sync::Arc;

use super::{Engine, Error, Query, Result};
use crate::machine::Machine;
use crate::syntax::{Reader, Source, Span, SyntaxError};
use crate::term::{Atom, Cell, Importer, Term, TermRef};

/// A query that has been read, to be run many times and by any engine.
///
/// ```
/// let mut engine = grevy::Engine::new();
/// let square = engine.prepare("Square is N * N")?;
/// for n in 1..4 {
///     let answer = engine.run(&square).bind("N", n).next().unwrap()?;
///     assert_eq!(answer.get::<i32>("Square")?, n * n);
/// }
/// # Ok::<(), grevy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prepared {
    /// The list of the goal and then its named variables.
    term: Term,
    names: Arc<[String]>,
    /// Where it was read from, if it was.
    pub(crate) text: Option<(Arc<Source>, Span)>,
}

impl Prepared {
    fn of(mut query: Query<'_>) -> Result<Self> {
        query.mistake.take().map_or(Ok(()), Err)?;
        let (store, roots) = (&mut query.machine.store, &mut query.machine.roots);
        roots.rotate_right(1);
        let list = store.list(roots);
        Ok(Self { term: store.view(list).to_term(), names: Arc::clone(&query.names), text: None })
    }

    /// The goal.
    pub fn goal(&self) -> TermRef<'_> {
        self.term.as_ref().as_pair().map_or(self.term.as_ref(), |(goal, _)| goal)
    }

    /// Each named variable of the [goal](Prepared::goal), in order of first occurrence.
    pub fn variables(&self) -> impl Iterator<Item = (&str, TermRef<'_>)> {
        self.names.iter().map(String::as_str).zip(self.term.as_ref().as_list().into_iter().flatten().skip(1))
    }
}

/// The goal that is this part of a text, and its named variables.
pub(super) fn read_query(
    m: &mut Machine,
    source: &Arc<Source>,
    span: Span,
) -> Result<(Cell, Vec<(String, Cell)>)> {
    let mut reader = Reader::new(&source.text[..span.end], span.start).with_optional_full_stop();
    let mut read =
        |m: &mut Machine| crate::load::read_clause(m, &mut reader).map_err(|e| e.diagnostic(source));
    let problem = |message, span| Error::Syntax(SyntaxError::new("query", message, span).diagnostic(source));
    let parsed = read(m).map_err(Error::Syntax)?.ok_or_else(|| problem("the query is empty", span))?;
    if let Some(second) = read(m).map_err(Error::Syntax)? {
        return Err(problem("there is more after the query's full stop", second.span));
    }
    let goal = m.store.matching(parsed.term, Atom::QUERY).map_or(parsed.term, |[goal]| goal);
    Ok((goal, parsed.variables.into_iter().map(|variable| (variable.name, variable.cell)).collect()))
}

impl Engine {
    /// Starts a query. The full stop is optional.
    ///
    /// Give it values with [`Query::bind`], and never by pasting them into the text.
    pub fn query(&mut self, goal: &str) -> Result<Query<'_>> {
        self.query_in(Source::new("<query>", goal), 0..goal.len())
    }

    /// Starts the query that is this part of a text, with or without its `?-`. Its errors name their place there.
    pub(crate) fn query_in(
        &mut self,
        source: impl Into<Arc<Source>>,
        place: Range<usize>,
    ) -> Result<Query<'_>> {
        let source = &source.into();
        let span = Span::new(source.boundary(place.start.min(place.end)), source.boundary(place.end));
        self.query_text = Some((Arc::clone(source), span));
        let mut query = Query::open(self.machine.get_mut(), self.limits, Arc::new([]));
        let (goal, variables) = read_query(query.machine, source, span)?;
        query.machine.roots.extend(variables.iter().map(|(_, variable)| *variable).chain([goal]));
        query.names = variables.into_iter().map(|(name, _)| name).collect();
        Ok(query)
    }

    /// Reads a query with this engine's operators and flags, for [`Engine::run`].
    pub fn prepare(&mut self, goal: &str) -> Result<Prepared> {
        let prepared = Prepared::of(self.query(goal)?)?;
        Ok(Prepared { text: self.query_text.clone(), ..prepared })
    }

    /// The same for a goal that is a term, as [`Engine::query_term`] takes it.
    pub fn prepare_term(&mut self, goal: &Term) -> Result<Prepared> {
        Prepared::of(self.query_term(goal))
    }

    /// Starts a prepared query.
    pub fn run(&mut self, prepared: &Prepared) -> Query<'_> {
        let query = self.open(Arc::clone(&prepared.names));
        let (store, roots) = (&mut query.machine.store, &mut query.machine.roots);
        let list = Importer::default().import(store, &prepared.term);
        roots.extend(store.heads(list));
        roots.rotate_left(1);
        query
    }

    /// Starts a query whose goal is a term. Its variables go by the names that they have in the term.
    pub fn query_term(&mut self, goal: &Term) -> Query<'_> {
        let mut query = self.open(Arc::new([]));
        let (m, mut importer) = (&mut *query.machine, Importer::default());
        let goal = importer.import(&mut m.store, goal);
        query.mistake = Error::of_import(&importer).err();
        let mut variables = importer.into_variables();
        let order = m.store.variables(goal);
        variables
            .sort_by_cached_key(|(_, variable)| order.iter().take(256).position(|other| other == variable));
        m.roots.extend(variables.iter().map(|(_, variable)| *variable).chain([goal]));
        query.names = variables.into_iter().map(|(name, _)| name).collect();
        query
    }

    /// Starts a call of one of the library's private predicates that has no arguments.
    pub(crate) fn system_query(&mut self, name: &str) -> Query<'_> {
        let query = self.open(Arc::new([])).in_system();
        let goal = query.machine.store.atom(name);
        query.machine.roots.push(goal);
        query
    }

    fn open(&mut self, names: Arc<[String]>) -> Query<'_> {
        self.query_text = None;
        Query::open(self.machine.get_mut(), self.limits, names)
    }
}
