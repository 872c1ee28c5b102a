//! What a toplevel or a marker says of a query: its answers as text, the cause of its error, and the program's predicates.

use rustc_hash::FxHashMap;

use crate::api::{Engine, Error, Prepared, Query, Result};
use crate::database::Definition;
use crate::syntax::{Diagnostic, Operators, WriteOptions, head, variable_name, write_elided};
use crate::term::{Atom, Cell, Fallible, Shape, Store};

impl Engine {
    /// The place and the likely cause of the error that has just ended a query. If no goal can be blamed, the range is
    /// the whole query's. It comes with the feature `teach`, and can be asked once, before the next query.
    ///
    /// ```
    /// let mut engine = grevy::Engine::new();
    /// engine.consult_str("half(N, Half) :-\n    Half is N / 2.")?;
    /// let error = engine.query("half(ten, _)")?.succeeds().unwrap_err();
    /// assert_eq!(engine.explain(&error).line(), 2);
    /// # Ok::<(), grevy::Error>(())
    /// ```
    pub fn explain(&mut self, error: &Error) -> Diagnostic {
        self.diagnose(error).unwrap_or_else(|| match (&self.query_text, error) {
            (None, _) | (_, Error::Syntax(_)) => error.into(),
            (Some((source, span)), _) => Diagnostic::error(source, *span, error.to_string())
                .with_kind(error.diagnostic_kind())
                .without_excerpt(),
        })
    }

    /// As [`Engine::explain`], after a run of this query, so that the place can be in the query's own text.
    pub fn explain_run(&mut self, prepared: &Prepared, error: &Error) -> Diagnostic {
        self.query_text.clone_from(&prepared.text);
        self.explain(error)
    }

    /// The place and the likely cause of the error that has just ended a query, if there is more to say than its
    /// message. It can be asked once, and before the next query.
    pub(crate) fn diagnose(&mut self, error: &Error) -> Option<Diagnostic> {
        let m = self.machine.get_mut();
        let incident = m.take_incident().filter(|incident| incident.is_uncaught)?;
        let is_this_error = match error {
            Error::Exception(_) | Error::MemoryLimit => incident.ball.is_some(),
            Error::InferenceLimit | Error::TimeLimit | Error::Cancelled => incident.ball.is_none(),
            Error::FuelLimit | Error::OutputLimit => incident.ball.is_none(),
            _ => false,
        };
        let query = self.query_text.as_ref().map(|(source, span)| (source, *span));
        let diagnostic =
            is_this_error.then(|| crate::load::diagnose(m, &incident, &error.to_string(), query))??;
        Some(diagnostic.with_kind(error.diagnostic_kind()))
    }

    /// The name and the arity of each predicate that the program or the host defines, in any module.
    pub(crate) fn predicates(&self) -> Vec<(String, usize)> {
        let m = self.machine.borrow();
        let (database, store) = (&m.program.database, &m.store);
        let own = database.ids().map(|id| &database[id]).filter(|predicate| {
            !matches!(predicate.definition(), Definition::Undefined | Definition::Imported(_))
                && !database.is_library(predicate.module)
        });
        own.map(|predicate| (store.text(predicate.functor.name()).to_owned(), predicate.functor.arity()))
            .collect()
    }
}

/// An answer as text that follows the program's operators.
pub(crate) struct Description {
    /// One binding a line, then the residual goals, then `undefined` if it is that; or else `true`.
    pub text: String,
    /// Each variable that is shown, with the text of its value and the value.
    pub bindings: Vec<(String, String, Cell)>,
    pub residual_goals: Vec<String>,
    pub is_elided: bool,
    pub variable_names: FxHashMap<Cell, String>,
}

impl Query<'_> {
    /// The whole text of the answer that [`Query::advance`] has found.
    pub(crate) fn describe_answer(&mut self) -> Result<String> {
        let (values, goals) = self.bindings()?;
        self.describe(&values, &goals, [0, 0]).map(|description| description.text)
    }

    /// Describes what [`Query::bindings`] has given, with each list cut after so many items, and each term after about so
    /// many bytes. Zero is no limit.
    pub(crate) fn describe(
        &mut self,
        values: &[Cell],
        goals: &[Cell],
        [max_items, max_bytes]: [usize; 2],
    ) -> Result<Description> {
        let is_undefined = self.is_undefined();
        self.restart_clock();
        let m = &mut *self.machine;

        let goals: Vec<Cell> = goals.iter().map(|&goal| as_typed(&mut m.store, goal)).collect();
        // Constraints are shown with their operators, whichever module has imported those.
        let mut goal_operators = (!goals.is_empty()).then(|| m.program.operators.clone());
        goal_operators.iter_mut().for_each(|operators| operators.add_clpfd(&mut m.store));
        let (store, spelling) = (&m.store, m.env.flags.spelling());
        // Variables with identical values are shown together, as in `X = Y, Y = 1`.
        let mut groups: Vec<(Cell, Vec<&str>)> = Vec::new();
        let mut hidden = Vec::new();
        for (name, value) in self.names.iter().zip(values.iter().map(|&value| store.deref(value))) {
            if name.starts_with('_') {
                hidden.push((value, name.clone()));
                continue;
            }
            match groups.iter_mut().find(|(known, _)| store.identical(*known, value)) {
                Some((_, names)) => names.push(name),
                None => groups.push((value, vec![name])),
            }
        }
        let shown: Vec<Cell> = groups.iter().map(|group| group.0).chain(goals.iter().copied()).collect();
        let is_named = |value: Cell| value.is_variable() || store.is_cyclic(value);
        let named = groups.iter().filter_map(|(value, names)| Some((*value, (*names.last()?).to_owned())));
        let mut variable_names: FxHashMap<Cell, String> =
            hidden.into_iter().filter(|(value, _)| value.is_variable()).collect();
        variable_names.extend(named.filter(|(value, _)| is_named(*value)));
        name_shared_variables(store, &shown, &self.names, &mut variable_names);

        let max_bytes = if max_bytes == 0 { usize::MAX } else { max_bytes };
        let mut options = WriteOptions {
            max_items,
            max_bytes,
            variable_names,
            spelling,
            anonymous: true,
            ..WriteOptions::answer()
        };
        let (mut lines, mut bindings, mut residual_goals, mut is_elided) =
            (Vec::new(), Vec::new(), Vec::new(), false);
        let mut write_all = || -> Fallible<()> {
            for &(value, ref names) in &groups {
                let mut parts: Vec<String> = names.windows(2).map(|pair| pair.join(" = ")).collect();
                let mut text = format!("{} = ", names[names.len() - 1]);
                let start = text.len();
                is_elided |= write_bounded(&mut text, store, &m.program.operators, value, &options)?;
                bindings.extend(names.iter().map(|&name| (name.to_owned(), text[start..].to_owned(), value)));
                parts.extend((!value.is_variable()).then_some(text));
                lines.extend((!parts.is_empty()).then(|| parts.join(", ")));
            }
            (options.priority, options.operand) = (999, false);
            let operators = goal_operators.as_ref().unwrap_or(&m.program.operators);
            for &goal in &goals {
                let mut text = String::new();
                is_elided |= write_bounded(&mut text, store, operators, goal, &options)?;
                residual_goals.push(text);
            }
            Ok(())
        };
        write_all().map_err(|fault| Error::from_fault(m, fault))?;
        bindings.sort_by_cached_key(|(name, ..)| self.names.iter().position(|own| own == name));
        lines.extend(residual_goals.iter().cloned().chain(is_undefined.then(|| "undefined".to_owned())));
        let text = if lines.is_empty() { "true".to_owned() } else { lines.join(",\n") };
        Ok(Description { text, bindings, residual_goals, is_elided, variable_names: options.variable_names })
    }
}

/// Appends a term, and says whether any of it was left out.
fn write_bounded(
    text: &mut String,
    store: &Store,
    operators: &Operators,
    term: Cell,
    options: &WriteOptions,
) -> Fallible<bool> {
    let start = text.len();
    let has_cut_list = write_elided(text, store, operators, term, options)?;
    let is_too_long = text.len() - start > options.max_bytes;
    if is_too_long {
        text.truncate(start + head(&text[start..], options.max_bytes).len());
        text.push_str("...");
    }
    Ok(has_cut_list || is_too_long)
}

/// A residual goal as it would be typed: without `user:` on itself, or on the goal that it holds back.
fn as_typed(store: &mut Store, goal: Cell) -> Cell {
    let plain = |store: &Store, goal: Cell| match store.matching(goal, Atom::COLON) {
        Some([module, plain]) if module == Atom::USER.into() => plain,
        _ => goal,
    };
    let goal = plain(store, goal);
    match store.shape(goal) {
        Shape::Compound(name, &[condition, held]) if matches!(store.text(name), "freeze" | "when") => {
            let held = plain(store, held);
            store.compound(name, &[condition, held])
        }
        _ => goal,
    }
}

/// Calls the nameless variables that are shown more than once `_A`, `_B` and so on.
fn name_shared_variables(
    store: &Store,
    shown: &[Cell],
    taken: &[String],
    names: &mut FxHashMap<Cell, String>,
) {
    let occurrences =
        || shown.iter().flat_map(|&term| store.subterms(term)).filter(|part| part.is_variable());
    let mut counts: FxHashMap<Cell, usize> = FxHashMap::default();
    for variable in occurrences() {
        *counts.entry(variable).or_default() += 1;
    }
    let mut fresh =
        (0..).map(|number| format!("_{}", variable_name(number))).filter(|name| !taken.contains(name));
    for variable in occurrences().filter(|variable| counts.get(variable) > Some(&1)) {
        names.entry(variable).or_insert_with(|| fresh.next().unwrap_or_default());
    }
}
