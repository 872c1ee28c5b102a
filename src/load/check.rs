//! Checking a file: a load in which only declarations take effect, so that none of the program's own code runs.
//!
//! What is not run might have made operators or predicates. The check records that in [`Unseen`], and says nothing
//! that it could make untrue.

use std::path::Path;

use super::loader::{Loader, Queries};
use super::unseen::{Effects, Unseen, is_loading};
use crate::compile::Goal;
use crate::database::{Clause, ClauseId};
use crate::machine::Machine;
use crate::machine::catalogue::prelude_module;
use crate::syntax::{Lexer, Span, SyntaxError, TokenKind};
use crate::term::{Atom, Cell, Functor, Shape};

/// The flags that change how the rest is read, or whether a call needs a definition.
const READING_FLAGS: [&str; 9] = [
    "allow_dot_in_atom",
    "allow_variable_name_as_functor",
    "back_quotes",
    "char_conversion",
    "character_escapes",
    "double_quotes",
    "iso",
    "unknown",
    "var_prefix",
];

/// The most clauses of `term_expansion/2` that a term is tried against.
const MOST_EXPANSIONS: usize = 64;

pub(super) fn is_checking(m: &Machine) -> bool {
    let load = m.existing_state::<Loader>().and_then(|loader| loader.loads.last());
    load.is_some_and(|load| load.queries == Queries::NotRun)
}

/// The module in which to check a file of the library's own source, where it sees the private builtins as it will when
/// it is compiled in. Any other file has none.
pub(super) fn prelude_scope(m: &mut Machine, path: &Path) -> Option<Atom> {
    let is_in_prelude = path.ancestors().skip(1).take(2).any(|folder| folder.ends_with("prelude"));
    let is_prelude = is_in_prelude && m.catalogue().has_prelude_file(path.file_stem()?.to_str()?);
    is_prelude.then(|| prelude_module(m, "checked"))
}

/// Whether the text that is being read is in a [`prelude_scope`].
pub(super) fn is_in_prelude(m: &mut Machine) -> bool {
    let module = Loader::current(m).module;
    m.program.database.is_library(module) && is_checking(m)
}

/// The module that a goal in `caller` means by a name. The prelude has hidden names for its own.
pub(super) fn module_meant(m: &mut Machine, caller: Atom, name: Atom) -> Atom {
    let text = m.store.text(name);
    let is_hidden = m.program.database.is_library(caller) && m.catalogue().is_hidden_name(text);
    text.strip_prefix('$')
        .filter(|_| is_hidden)
        .map(str::to_owned)
        .map_or(name, |topic| prelude_module(m, &topic))
}

/// Keeps the current directive for the search for unknown predicates, unless it is a query whose reply is recorded.
pub(super) fn note_directive(m: &mut Machine) {
    let load = Loader::current(m);
    let ((source, span), file, module) = (load.clause.clone(), load.place.file, load.module);
    if !source.text.get(span.end..).is_some_and(|rest| rest.trim_start().starts_with("%@")) {
        Loader::of(m).file(file).unrun.push((source, span, module));
    }
}

fn unseen(m: &mut Machine) -> &mut Unseen {
    let file = Loader::current(m).place.file;
    &mut Loader::of(m).file(file).unseen
}

/// The name, the arity and the term of a goal that reaches the library, and not a predicate of the program's.
fn library_call(m: &Machine, goal: Cell, module: Atom) -> Option<(&str, usize, Cell)> {
    let (module, goal) = m.strip_module(goal, module);
    let functor = m.store.cells().functor(goal)?;
    let is_own = m.look_up_in_program(module, functor).is_some();
    (!is_own).then(|| (m.store.text(functor.name()), functor.arity(), goal))
}

/// Whether a goal only declares something, and calls none of the program's predicates to do so.
fn is_declaration(m: &Machine, goal: Cell, module: Atom) -> bool {
    let Some((name, arity, goal)) = library_call(m, goal, module) else { return false };
    match (name, arity) {
        ("op", 3) | ("module" | "char_conversion", 2) | ("dynamic" | "begin_tests", 1 | 2) => true,
        ("discontiguous" | "multifile" | "table" | "thread_local" | "meta_predicate" | "det", 1) => true,
        ("module_transparent" | "export" | "import" | "end_tests" | "style_check" | "encoding", 1) => true,
        ("record", 1) => true,
        ("set_prolog_flag", 2) => {
            let flag = m.store.cells().argument(goal, 0).as_atom();
            flag.is_some_and(|flag| READING_FLAGS.contains(&m.store.text(flag)))
        }
        _ => (is_loading(name, arity) || (name, arity) == list_as_goal(m)) && names_plain_files(m, goal),
    }
}

fn list_as_goal(m: &Machine) -> (&str, usize) {
    (m.store.text(Atom::DOT), 2)
}

/// Whether a goal that loads takes no input, and has no use for the program's `file_search_path/2`.
fn names_plain_files(m: &Machine, goal: Cell) -> bool {
    let has_search_path = m.store.atoms.find("file_search_path").is_some_and(|name| {
        m.look_up_in_program(Atom::USER, Functor::new(name, 2)).is_some()
            || Loader::loaded_files(m).iter().any(|file| file.unseen.names("file_search_path", 2))
    });
    let needs_more = |part| match m.store.shape(part) {
        Shape::Atom(name) => name == Atom::USER,
        Shape::Compound(Atom::DOT, _) => false,
        Shape::Compound(name, _) => has_search_path || m.store.text(name) == "stream",
        _ => false,
    };
    !m.store.subterms_of_all(m.store.cells().arguments(goal)).any(needs_more)
}

/// The part of a directive that a check may run, if any. The rest is passed over.
pub(super) fn declarations_in(m: &mut Machine, directive: Cell) -> Option<Cell> {
    let module = Loader::current(m).module;
    let goals = Goal::conjuncts(m.store.cells(), m.store.deref(directive));
    let mut kept = Vec::new();
    for (position, goal) in goals.into_iter().enumerate() {
        // A goal that is not run may be the one that binds the variables of a later one.
        let is_settled = kept.len() == position || m.store.is_ground(goal);
        if is_settled && is_declaration(m, goal, module) { kept.push(goal) } else { pass_over(m, goal) }
    }
    kept.into_iter().rev().reduce(|rest, goal| m.store.compound(Atom::COMMA, &[goal, rest]))
}

/// Whether the condition of an `if/1` only asks the library about the system.
pub(super) fn can_decide(m: &mut Machine, condition: Cell) -> bool {
    let module = Loader::current(m).module;
    let mut open = vec![m.store.deref(condition)];
    while let Some(goal) = open.pop() {
        let kind = Goal::of(m.store.cells(), goal);
        match kind {
            Goal::Variable | Goal::NotCallable | Goal::Qualified(..) => return false,
            Goal::Plain => match library_call(m, goal, module) {
                Some(("current_prolog_flag", 2, _) | ("exists_source", 1, _) | ("current_op", 3, _)) => {}
                Some(("current_predicate", 1 | 2, _) | ("predicate_property", 2, _))
                    if Loader::loaded_files(m).iter().all(|file| file.unseen.is_empty()) => {}
                Some(("catch", 3, call)) => open.extend([0, 2].map(|at| m.store.cells().argument(call, at))),
                _ => return false,
            },
            _ if library_call(m, goal, module).is_none() => return false,
            _ => open.extend(kind.parts()),
        }
    }
    true
}

fn effects_of(m: &Machine, goal: Cell) -> Effects {
    let is_list = m.store.matching::<2>(goal, Atom::DOT).is_some();
    Effects::within(&m.store, goal).with(Effects { loads: is_list, ..Effects::default() })
}

/// After a declaration has raised an error: a file that is missing is reported once, and not at each use of it.
pub(super) fn note_error(m: &mut Machine, declaration: Cell) {
    if effects_of(m, declaration).loads {
        pass_over(m, declaration);
    }
}

/// Records what a goal or a term might have done, had it been run or loaded.
pub(super) fn pass_over(m: &mut Machine, term: Cell) {
    let mut effects = effects_of(m, term);
    let functors: Vec<Functor> =
        m.store.subterms(term).filter_map(|part| m.store.cells().functor(part)).collect();
    // The goal of `initialization/1` comes too late to change how this file is read.
    let is_later = m
        .store
        .cells()
        .functor(m.store.deref(term))
        .is_some_and(|functor| (m.store.text(functor.name()), functor.arity()) == ("initialization", 1));
    let is_own = |&functor: &Functor| {
        functor.arity() == 0
            || !m.program.database.namesakes(functor).is_empty()
                && m.catalogue().documented(m.store.text(functor.name()), functor.arity()).is_none()
    };
    if !is_later && functors.iter().any(is_own) {
        effects = Loader::loaded_files(m).iter().fold(effects, |all, file| all.with(file.unseen.of_rules));
    }
    let mut found = Unseen::default();
    found.note_definitions(&m.store, term);
    found.any_predicate |= effects.loads;
    unseen(m).absorb(found);
    if !is_later {
        allow_for(m, effects);
    }
}

fn allow_for(m: &mut Machine, effects: Effects) {
    unseen(m).operators |= effects.makes_operators || effects.loads;
    unseen(m).has_called_asserts |= effects.declares;
    let style = &mut Loader::current(m).style;
    style.allows_discontiguous |= effects.declares || effects.changes_style;
    style.allows_singletons |= effects.changes_style;
}

/// Records what a rule could do if a directive called it.
pub(super) fn note_rule(m: &mut Machine, clause: Cell) {
    if let Some([_, body]) = m.store.matching(clause, Atom::NECK) {
        let effects = Effects::within(&m.store, body);
        let own = &mut unseen(m).of_rules;
        *own = own.with(effects);
    }
}

/// Records that a stretch of the text was not loaded, and so may define anything that it names.
pub(super) fn pass_over_text(m: &mut Machine, span: Span) {
    let source = Loader::current(m).place.source.clone();
    let mut lexer = Lexer::new(span.of(&source.text), 0, false);
    loop {
        let before = lexer.offset();
        match lexer.token().map(|token| token.kind) {
            Ok(TokenKind::Name(name)) => unseen(m).add(&name, None),
            _ if lexer.offset() == before => return,
            _ => {}
        }
    }
}

/// Whether an operator that the check has not seen could make the text right.
pub(super) fn may_be_right(m: &Machine, error: &SyntaxError) -> bool {
    matches!(error.cause, "operator_expected" | "operator_clash" | "cannot_start_term" | "list_rest")
        && Loader::loaded_files(m).iter().any(|file| file.unseen.operators)
}

/// Whether a clause of the program's `term_expansion/2` may rewrite a term. If so, anything may come of it.
pub(super) fn may_be_expanded(m: &mut Machine, term: Cell) -> bool {
    let module = Loader::current(m).module;
    let own = m.store.cells().functor(m.store.deref(term));
    let hooks = [module, Atom::USER, Atom::SYSTEM].into_iter().flat_map(|module| {
        [2, 4].map(|arity| m.look_up_in_program(module, Functor::new(Atom::TERM_EXPANSION, arity)))
    });
    let may_match = |(count, (_, clause)): &(usize, (ClauseId, &Clause))| {
        let pattern = clause.term.cells().argument(clause.parts().0, 0);
        *count >= MOST_EXPANSIONS || pattern.is_variable() || clause.term.cells().functor(pattern) == own
    };
    let found =
        hooks.flatten().flat_map(|id| m.program.database[id].clauses.iter()).enumerate().find(may_match);
    let Some(clause) = found.map(|(_, (_, clause))| clause.term.clone()) else {
        let is_unseen =
            |arity| Loader::loaded_files(m).iter().any(|file| file.unseen.names("term_expansion", arity));
        return is_unseen(2) || is_unseen(4);
    };
    let clause = m.store.restore(&clause);
    let effects = Effects { declares: true, ..Effects::within(&m.store, clause) };
    allow_for(m, effects);
    unseen(m).any_predicate = true;
    true
}
