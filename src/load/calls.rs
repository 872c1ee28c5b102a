//! Finding the calls of unknown predicates, and the predicates used as functions, in a program that is not run.
//!
//! A call is reported only if nothing in the program's text could define its predicate later.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clauses::names_hook;
use super::directives::has_main;
use super::incidents::unknown_hint;
use super::loader::Loader;
use super::messages::describe_absence;
use super::naming::written;
use super::rules::{RulePart, WrittenRule};
use super::suggestions::{has_other_arity, is_like_own};
use super::unseen::{Effects, Unseen};
use super::{check, functions};
use crate::builtins::halting::halt_after_message;
use crate::compile::Goal;
use crate::database::{Clause, MetaArgument, PredId};
use crate::machine::catalogue::{Article, Body};
use crate::machine::{Machine, Unknown};
use crate::syntax::{Diagnostic, DiagnosticKind};
use crate::term::{Atom, Cell, Fallible, Functor};

/// No more calls than this are reported, since each takes a search for what was meant.
const MOST_REPORTED: usize = 200;

/// A goal, or a closure that lacks some arguments.
struct Call {
    part: RulePart,
    module: Atom,
    lacking: usize,
    /// Whether it is in the goal of `catch/3`, which is how a program tries a predicate that may be missing.
    is_guarded: bool,
}

/// What is a mistake unless something that has not been run puts it right.
enum Suspect {
    Unknown(Call, Functor),
    /// A part of an expression that is no function, with the goal that evaluates it.
    Function(RulePart, Functor),
}

/// The arguments of a predicate written in Rust that are called, each with the number of arguments that it lacks.
fn native_goals(name: &str, arity: usize) -> Vec<(usize, usize)> {
    match (name, arity) {
        ("call", 1..) => vec![(0, arity - 1)],
        ("phrase", 2 | 3) => vec![(0, 2)],
        ("predsort", 3) => vec![(0, 3)],
        ("once" | "ignore" | "not" | "time" | "tnot", 1) | ("call_with_depth_limit", 3) => vec![(0, 0)],
        ("findall" | "bagof" | "setof" | "aggregate_all", 3) | ("findall", 4) => vec![(1, 0)],
        ("initialization", 1 | 2) | ("not_exists" | "distinct", 1) => vec![(0, 0)],
        ("call_with_inference_limit", 3) | ("call_nth", 2) | ("reset", 3) => vec![(0, 0)],
        ("limit" | "offset" | "distinct", 2) => vec![(1, 0)],
        ("freeze" | "with_output_to" | "call_with_time_limit", 2) => vec![(1, 0)],
        ("forall" | "call_cleanup", 2) => vec![(0, 0), (1, 0)],
        ("setup_call_cleanup", 3) => vec![(0, 0), (1, 0), (2, 0)],
        ("catch", 3) => vec![(0, 0), (2, 0)],
        _ => Vec::new(),
    }
}

/// The same for any predicate.
pub(crate) fn goal_arguments(m: &Machine, id: PredId) -> Vec<(usize, usize)> {
    let predicate = &m.program.database[id];
    let Some(modes) = &predicate.declaration.meta else {
        let (name, arity) = (m.store.text(predicate.functor.name()), predicate.functor.arity());
        return if predicate.module == Atom::SYSTEM { native_goals(name, arity) } else { Vec::new() };
    };
    let lacking = |(position, mode): (usize, &MetaArgument)| match *mode {
        MetaArgument::Goal(lacking) => Some((position, usize::from(lacking))),
        MetaArgument::Sensitive(Atom::CARET) => Some((position, 0)),
        MetaArgument::Sensitive(Atom::INTEGER_DIVIDE) => Some((position, 2)),
        _ => None,
    };
    modes.iter().enumerate().filter_map(lacking).collect()
}

/// What a goal in `module` calls: `None` if nothing, and otherwise its arguments that are called in turn.
fn callee(m: &mut Machine, module: Atom, functor: Functor) -> Fallible<Option<Vec<(usize, usize)>>> {
    let (catalogue, name, arity) = (m.catalogue(), m.store.text(functor.name()), functor.arity());
    if Goal::is_closure_call(functor) {
        return Ok(Some(native_goals("call", arity)));
    } else if let Some(id) = m.look_up_in_program(module, functor) {
        return Ok(Some(goal_arguments(m, id)));
    } else if names_hook(m, module, functor)
        || m.program.database.is_library(module) && catalogue.is_hidden_name(name)
    {
        return Ok(Some(Vec::new()));
    } else if (name, arity) == ("main", 0) {
        return Ok(has_main(m, module).then(Vec::new));
    }
    Ok(match catalogue.documented(name, arity) {
        Some(article) if article.needs_import() && m.field_in(module).is_none() => None,
        Some(Article { body: Body::Native(_), .. }) => Some(native_goals(name, arity)),
        // Loading a predicate of the library takes time, so it is left alone unless it may declare goals.
        Some(Article { body: Body::Prolog { clauses, .. }, .. }) if !clauses.contains("meta_predicate") => {
            Some(Vec::new())
        }
        _ => m.look_up(module, functor)?.map(|id| goal_arguments(m, id)),
    })
}

/// The goal of a lambda, if its parameters are written out and it gets that many arguments.
fn lambda_goal(call: &Call) -> Option<Call> {
    let (cells, head) = (call.part.cells(), call.part.argument(0).term);
    let mut rest = if cells.functor(head) == Some(Functor::new(Atom::SLASH, 2)) {
        cells.argument(head, 1)
    } else {
        head
    };
    let mut lacking = call.lacking + call.part.functor()?.arity() - 2;
    while rest != Cell::NIL {
        lacking = lacking.checked_sub(1).filter(|_| cells.functor(rest) == Some(Functor::PAIR))?;
        rest = cells.argument(rest, 1);
    }
    Some(Call { part: call.part.argument(1), lacking, ..*call })
}

/// Adds the calls in a body that reach no predicate, and what its arithmetic cannot evaluate. Returns whether it has a
/// list as a goal, which loads files.
fn find_suspects(m: &mut Machine, body: Call, suspects: &mut Vec<Suspect>) -> Fallible<bool> {
    let (mut loads, mut open) = (false, vec![body]);
    while let Some(call) = open.pop() {
        m.store.budget.spend(16 + call.part.path.len())?;
        let Some(written) = call.part.functor() else { continue };
        let (module, lacking, is_guarded) = (call.module, call.lacking, call.is_guarded);
        let within = |part, module, lacking| Call { part, module, lacking, is_guarded };
        match (call.part.goal(), written.parts()) {
            (Goal::Qualified(inner, _), _) => {
                let inner = check::module_meant(m, module, inner);
                open.push(within(call.part.argument(1), inner, lacking));
            }
            (_, (Atom::CARET, 2)) if lacking == 0 => open.push(within(call.part.argument(1), module, 0)),
            (_, (Atom::DOT, 2)) => loads |= lacking == 0,
            (goal, _) if goal.parts().next().is_some() => {
                // With arguments lacking it is the body of a grammar rule.
                let goals = call.part.arguments().rev().filter(|_| lacking == 0);
                open.extend(goals.map(|part| within(part, module, 0)));
            }
            (goal @ (Goal::Is(..) | Goal::Compare(..)), _) if lacking == 0 => {
                let expressions = call.part.arguments().skip(matches!(goal, Goal::Is(..)).into());
                let parts = expressions.flat_map(|part| functions::unevaluable_parts(m, part));
                suspects.extend(parts.filter(|_| !is_guarded).map(|part| Suspect::Function(part, written)));
            }
            (_, (Atom::CUT | Atom::NIL | Atom::CURLY | Atom::COLON, _)) => {}
            (_, (Atom::SHIFT_RIGHT, 2..)) => open.extend(lambda_goal(&call)),
            _ if written.arity() + lacking > Functor::MAX_ARITY => {}
            _ => {
                let functor = Functor::new(written.name(), written.arity() + lacking);
                let Some(goals) = callee(m, module, functor)? else {
                    suspects.push(Suspect::Unknown(call, functor));
                    continue;
                };
                let catches = m.store.text(functor.name()) == "catch";
                for (at, lacking) in
                    goals.into_iter().rev().filter(|&(position, _)| position < written.arity())
                {
                    let is_guarded = is_guarded || catches && at == 0;
                    open.push(Call { part: call.part.argument(at), module, lacking, is_guarded });
                }
            }
        }
    }
    Ok(loads)
}

/// The rules that some files gave to some predicates, in the order of the text.
fn loaded_rules(
    m: &Machine,
    predicates: impl Iterator<Item = PredId>,
    is_wanted: &dyn Fn(PredId, u32) -> bool,
) -> Vec<(PredId, Clause)> {
    let (database, mut found) = (&m.program.database, Vec::new());
    for id in predicates {
        let is_expansion = database[id].functor.name() == Atom::GOAL_EXPANSION;
        let clauses = database[id].clauses.iter().map(|(_, clause)| clause).filter(|clause| {
            clause.origin.line > 0 && (!clause.is_fact() || is_expansion) && is_wanted(id, clause.origin.file)
        });
        let written =
            |clause: &Clause| Some((id, Clause { origin: clause.origin, ..clause.as_written()?.clone() }));
        found.extend(clauses.filter_map(written));
    }
    found.sort_by_cached_key(|(_, it)| u64::from(it.origin.file) << 32 | u64::from(it.origin.line));
    found
}

fn all_rules(m: &Machine) -> Vec<(PredId, Clause)> {
    loaded_rules(m, m.program.database.ids(), &|_, _| true)
}

/// What the rules could define as they run, and the goals that `goal_expansion/2` may rewrite.
fn defined_later(m: &mut Machine, clauses: &[(PredId, Clause)]) -> Unseen {
    let mut unseen = Unseen::default();
    Loader::loaded_files(m).iter().for_each(|file| unseen.absorb(file.unseen.clone()));
    for (id, clause) in clauses {
        let top = m.store.heap.top();
        let term = m.store.restore(&clause.term);
        let (head, body) = Goal::split_clause(m.store.cells(), term);
        unseen.note_definitions(&m.store, body);
        unseen.any_predicate |= Effects::within(&m.store, body).loads;
        if matches!(m.program.database[*id].functor.parts(), (Atom::GOAL_EXPANSION, 2 | 4)) {
            let rewritten = m.strip_module(m.store.cells().argument(head, 0), Atom::USER).1;
            match m.store.cells().functor(rewritten) {
                Some(functor) => unseen.add(m.store.text(functor.name()), Some(functor.arity())),
                None => unseen.any_predicate = true,
            }
        }
        m.store.heap.truncate(top);
    }
    unseen
}

/// The names of the unknown calls that the program also has as data, from which it could make clauses.
fn named_in_data(m: &mut Machine, suspects: &[Suspect], directives: &[Call]) -> Fallible<FxHashSet<Atom>> {
    // Each call accounts for one mention of its name.
    let mut mentions: FxHashMap<Atom, isize> = FxHashMap::default();
    for suspect in suspects {
        if let Suspect::Unknown(_, functor) = suspect {
            *mentions.entry(functor.name()).or_default() -= 1;
        }
    }
    let database = &m.program.database;
    let own = database.ids().filter(|&id| !database.is_library(database[id].module));
    let clauses = own.flat_map(|id| database[id].clauses.iter().map(|(_, clause)| &clause.term));
    for term in clauses.chain(directives.iter().map(|call| &call.part.rule.term)) {
        m.store.budget.spend(term.words().len())?;
        for name in
            term.words().iter().filter_map(|word| word.as_atom().or(word.as_functor().map(Functor::name)))
        {
            mentions.entry(name).and_modify(|count| *count += 1);
        }
    }
    Ok(mentions.into_iter().filter(|&(_, count)| count > 0).map(|(name, _)| name).collect())
}

/// The goals of the directives and the queries that a check has not run.
fn unrun_goals(m: &mut Machine) -> Vec<Call> {
    let unrun = Vec::from_iter(Loader::loaded_files(m).iter().flat_map(|file| &file.unrun).cloned());
    let goal = |(source, span, module)| {
        let part = WrittenRule::of_query(m, &source, span)?.body()?.arguments().next()?;
        Some(Call { part, module, lacking: 0, is_guarded: false })
    };
    unrun.into_iter().filter_map(goal).collect()
}

type Rules = Vec<(PredId, Clause)>;

/// Warns of the mistakes in some rules and directives. `context` gives the rules that could define more, if not those.
fn report_mistakes(
    m: &mut Machine,
    rules: &[(PredId, Clause)],
    directives: &[Call],
    context: fn(&Machine, usize) -> Option<Rules>,
) -> Fallible<()> {
    let (mut suspects, mut loads) = (Vec::new(), false);
    for (id, clause) in rules {
        let Some(part) = WrittenRule::of_clause(m, *id, clause).body() else { continue };
        let body = Call { part, module: m.program.database[*id].module, lacking: 0, is_guarded: false };
        loads |= find_suspects(m, body, &mut suspects)?;
    }
    for goal in directives {
        find_suspects(m, Call { part: goal.part.clone(), ..*goal }, &mut suspects)?;
    }
    if suspects.is_empty() {
        return Ok(());
    }
    let context = context(m, rules.len());
    let later = defined_later(m, context.as_deref().unwrap_or(rules));
    let as_data =
        if later.asserts_data { named_in_data(m, &suspects, directives)? } else { FxHashSet::default() };
    let (mut messages, mut warnings) = (FxHashMap::<(Atom, Functor), String>::default(), Vec::new());
    for suspect in &suspects {
        m.store.budget.spend(64)?;
        let is_named = |m: &Machine, it: Functor| later.names(m.store.text(it.name()), it.arity());
        warnings.extend(match *suspect {
            _ if warnings.len() == MOST_REPORTED || later.any_predicate => break,
            Suspect::Function(ref part, goal) => {
                let functor = part.functor().filter(|&it| !is_named(m, it) && !is_named(m, goal));
                functor.and_then(|functor| misused_predicate(m, part, functor))
            }
            Suspect::Unknown(Call { ref part, module, is_guarded, .. }, functor) => {
                // Without a slip of the pen, these may be calls of what is meant to be missing, or is read in.
                let is_doubtful = is_guarded || later.asserts_data && later.makes_names;
                let is_mistake = !loads
                    && m.unknown_in(module) != Unknown::Fail
                    && !is_named(m, functor)
                    && (!as_data.contains(&functor.name()) || has_other_arity(m, module, functor))
                    && (!is_doubtful || is_like_own(m, module, functor));
                let place = if is_mistake { part.span(m) } else { None };
                place.map(|(source, span)| {
                    let message = messages.entry((module, functor)).or_insert_with(|| {
                        let indicator = m.predicate_indicator(module, functor);
                        describe_absence(m, "procedure", indicator)
                    });
                    let warning = Diagnostic::warning(&source, span, &*message)
                        .with_kind(DiagnosticKind::UnknownProcedure);
                    unknown_hint(m, part).into_iter().fold(warning, Diagnostic::with_hint)
                })
            }
        });
    }
    warnings.into_iter().for_each(|warning| Loader::pass_on(m, warning));
    halt_after_message(m)
}

fn misused_predicate(m: &mut Machine, part: &RulePart, functor: Functor) -> Option<Diagnostic> {
    let (hint, (source, span)) = (functions::advice(m, functor, Some(part))?, part.span(m)?);
    let indicator = m.store.indicator(functor);
    let message = format!("there is no arithmetic function {}", written(m, indicator));
    Some(Diagnostic::warning(&source, span, message).with_kind(DiagnosticKind::TypeError).with_hint(hint))
}

/// %! '$check_calls' is det.
/// Warns of each call in a loaded rule, or in a directive that was not run, whose predicate does not exist.
/// @private
pub(crate) fn check_calls(m: &mut Machine) -> Fallible<()> {
    let (rules, directives) = (all_rules(m), unrun_goals(m));
    report_mistakes(m, &rules, &directives, |_, _| None)
}

/// %! '$check_new_calls' is det.
/// The same for the rules of the host's load alone.
/// @private
pub(crate) fn check_new_calls(m: &mut Machine) -> Fallible<()> {
    let new = std::mem::take(&mut Loader::of(m).new_rules);
    let predicates = FxHashSet::from_iter(new.iter().map(|&(id, _)| id));
    let rules = loaded_rules(m, predicates.into_iter(), &|id, file| new.contains(&(id, file)));
    // Many small loads must not each take time in proportion to the whole program.
    report_mistakes(m, &rules, &[], |m, count| {
        (m.program.database.ids().len() < 1024 + 16 * count).then(|| all_rules(m))
    })
}

/// %! check is det.
/// Warns of what is wrong with the loaded program, without running it: it repeats the errors and warnings of each file's
/// load, and finds calls of unknown predicates, wrong numbers of arguments, and predicates used as functions.
pub(crate) fn check(m: &mut Machine) -> Fallible<()> {
    // A load that is under way has only just given its own.
    let files = Loader::loaded_files(m).iter().filter(|_| !Loader::is_in_directive(m));
    for problem in Vec::from_iter(files.flat_map(|file| file.problems.iter()).cloned()) {
        Loader::pass_on(m, problem);
    }
    check_calls(m)
}
