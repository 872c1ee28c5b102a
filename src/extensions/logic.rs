//! Propositional logic from Prolog. A model is a list of `Symbol-true` and `Symbol-false`.

use std::collections::BTreeMap;

use super::errors::iso_error;
use super::job::solved;
use crate::puzzles::logic::{self, Formula, Verdict, Verdicts};
use crate::{Answers, Context, Error, FromTerm, PrologString, Result, Term, TermRef};

fn refusal(error: logic::Error) -> Error {
    let (formal, advice) = match &error {
        logic::Error::Malformed { part, advice } => {
            (Term::compound("type_error", ["formula".into(), part.clone()]), (*advice).to_owned())
        }
        logic::Error::Unbound(_) => ("instantiation_error".into(), "a formula has no variables".to_owned()),
        logic::Error::TooLarge => {
            (Term::compound("representation_error", ["formula_size".into()]), error.to_string())
        }
        logic::Error::NoValue(symbol) => (
            Term::compound("existence_error", ["value_for_symbol".into(), symbol.clone()]),
            error.to_string(),
        ),
    };
    iso_error(formal, advice)
}

/// A formula, or a list of formulas that all hold.
pub(crate) struct Knowledge(Formula);

impl FromTerm for Knowledge {
    fn from_term(term: TermRef<'_>) -> Result<Self> {
        Formula::from_term(term).map(Self).map_err(refusal)
    }
}

fn by_symbol<T: Into<Term>>(formula: &Formula, values: impl IntoIterator<Item = T>) -> Term {
    Term::list(formula.symbols().iter().zip(values).map(Term::from))
}

/// %! evaluate(+Formula, +Model, -Truth) is det.
/// Truth is `true` or `false`: the value of Formula under Model, a list of `Symbol-true` and `Symbol-false`.
/// A symbol without a value is an error.
pub(crate) fn evaluate(Knowledge(formula): Knowledge, model: Vec<(Term, bool)>) -> Result<Term> {
    // Reversed, so that the first value given for a symbol counts.
    let values: BTreeMap<Term, bool> = model.into_iter().rev().collect();
    formula.evaluate(|symbol| values.get(symbol).copied()).map(Term::from).map_err(refusal)
}

/// %! symbols(+Formula, -Symbols) is det.
/// Symbols is the sorted list of the symbols in Formula.
pub(crate) fn symbols(Knowledge(formula): Knowledge) -> Term {
    Term::from(formula.symbols())
}

/// %! formula_text(+Formula, -Text) is det.
/// Text is a string with Formula in the notation of textbooks, and only the brackets that it needs.
pub(crate) fn formula_text(Knowledge(formula): Knowledge) -> PrologString {
    PrologString(formula.to_string())
}

/// %! entails(+Knowledge, +Query) is semidet.
/// True when Query holds in every model of Knowledge, a formula or a list of them. A SAT solver decides it.
pub(crate) fn entails(
    context: &mut Context<'_>,
    Knowledge(knowledge): Knowledge,
    Knowledge(query): Knowledge,
) -> Result<bool> {
    solved(context, |control| knowledge.entails(&query, control))
}

/// %! model(+Knowledge, -Model) is nondet.
/// Model makes Knowledge true. It has a `Symbol-true` or `Symbol-false` for each symbol, in order.
pub(crate) fn model(Knowledge(knowledge): Knowledge) -> Answers<Term> {
    let mut models = knowledge.models();
    Answers::from_fn(move |context| {
        let values = solved(context, |control| models.next_with(control))?;
        Ok(values.map(|values| by_symbol(&knowledge, values)))
    })
}

/// %! verdicts(+Knowledge, -Pairs) is det.
/// Pairs has `Symbol-yes`, `Symbol-no` or `Symbol-maybe` for each symbol: true in every model, in none, or in some.
/// Knowledge without a model is an error that shows a minimal set of formulas in conflict.
pub(crate) fn verdicts(context: &mut Context<'_>, Knowledge(knowledge): Knowledge) -> Result<Term> {
    let word = |verdict| match verdict {
        Verdict::Yes => "yes",
        Verdict::No => "no",
        Verdict::Maybe => "maybe",
    };
    let Verdicts { symbols, conflict } = solved(context, |control| knowledge.verdicts(control))?;
    if conflict.is_empty() {
        return Ok(by_symbol(&knowledge, symbols.into_iter().map(word)));
    }
    let texts: Vec<String> = conflict.iter().filter_map(|&fact| knowledge.fact_text(fact)).collect();
    let culprit = match context.argument(0).and_then(TermRef::as_list).map(Vec::from_iter) {
        Some(facts) => conflict.iter().filter_map(|&fact| facts.get(fact).copied()).collect(),
        None => Term::from(context.argument(0)),
    };
    let message = format!("these cannot all hold: {}", texts.join("; "));
    Err(Error::domain_error("consistent_knowledge_base", culprit, &message))
}
