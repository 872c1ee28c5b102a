//! Lays a clause out as `portray_clause/1` and `listing/1` show it, one goal a line, with an explicit stack.

use super::{Fixity, Operators, WriteOptions, is_symbol, write_term};
use crate::term::{Atom, Cell, Fallible, Shape, Store};

/// A goal that would end beyond this column gets a line for each argument.
const MARGIN: usize = 72;

/// The predicates whose arguments are laid out as goals, with a bit for each argument that is one.
const META_PREDICATES: &[(&str, usize, u8)] = &[
    ("findall", 3, 0b10),
    ("findall", 4, 0b10),
    ("bagof", 3, 0b10),
    ("setof", 3, 0b10),
    ("aggregate_all", 3, 0b10),
    ("forall", 2, 0b11),
    ("catch", 3, 0b101),
    ("call", 1, 1),
    ("once", 1, 1),
    ("ignore", 1, 1),
    ("not", 1, 1),
    ("time", 1, 1),
    ("freeze", 2, 0b10),
    ("when", 2, 0b10),
    ("call_cleanup", 2, 0b11),
    ("setup_call_cleanup", 3, 0b111),
];

/// Each task that has a number has it as the column at which its lines start.
enum Task {
    /// Goals joined by commas.
    Body(Cell, usize),
    /// One goal, in parentheses if it is a conjunction.
    Goal(Cell, usize),
    /// The alternatives inside a disjunction's parentheses.
    Branches(Cell, usize),
    /// One alternative, which may have a condition.
    Branch(Cell, usize),
    Term(Cell, u16),
    Text(&'static str),
    Line(usize),
}

struct Portrayer<'a> {
    out: &'a mut String,
    store: &'a Store,
    operators: &'a Operators,
    options: WriteOptions,
    tasks: Vec<Task>,
}

/// Appends a clause, its full stop and a newline. Variables that `options` does not name become `A`, `B` or `_`.
pub(crate) fn portray_clause(
    out: &mut String,
    store: &Store,
    operators: &Operators,
    clause: Cell,
    options: WriteOptions,
) -> Fallible<()> {
    let mut options = WriteOptions { quoted: true, numbervars: true, spacing: true, ..options };
    options.name_variables(store, clause);
    let mut portrayer = Portrayer { out, store, operators, options, tasks: Vec::new() };
    portrayer.clause(clause);
    while let Some(task) = portrayer.tasks.pop() {
        portrayer.perform(task)?;
        store.watch.spend(8)?;
        store.reserve(portrayer.out.len())?;
    }
    out.push_str(if out.ends_with(is_symbol) { " .\n" } else { ".\n" });
    Ok(())
}

impl Portrayer<'_> {
    /// Schedules tasks to run next, in this order.
    fn then<const N: usize>(&mut self, tasks: [Task; N]) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    fn clause(&mut self, clause: Cell) {
        use Task::{Body, Line, Term, Text};
        let store = self.store;
        let Shape::Compound(name, arguments) = store.shape(clause) else {
            return self.then([Term(clause, 1200)]);
        };
        let mut rule = |head, neck, body| self.then([Term(head, 1199), Text(neck), Line(4), Body(body, 4)]);
        match (store.text(name), arguments) {
            _ if store.is_cyclic(clause) => self.then([Term(clause, 1200)]),
            (":-", &[head, body]) if store.deref(body) == Cell::TRUE => self.then([Term(head, 1199)]),
            (":-", &[head, body]) => rule(head, " :-", body),
            ("-->", &[head, body]) => rule(head, " -->", body),
            ("=>", &[head, body]) => rule(head, " =>", body),
            (":-", &[body]) => self.then([Text(":- "), Body(body, 3)]),
            (",", [_, _]) => self.then([Body(clause, 0)]),
            _ => self.then([Term(clause, 1200)]),
        }
    }

    fn perform(&mut self, task: Task) -> Fallible<()> {
        use Task::{Body, Branch, Branches, Goal, Line, Term, Text};
        match task {
            Body(goals, column) => match self.store.matching(goals, Atom::COMMA) {
                Some([first, rest]) => {
                    self.then([Body(first, column), Text(","), Line(column), Body(rest, column)])
                }
                None => self.goal(goals, column)?,
            },
            Goal(goal, column) => self.goal(goal, column)?,
            Branches(goal, column) => match self.store.matching(goal, Atom::SEMICOLON) {
                Some([first, rest]) => {
                    self.then([Branch(first, column), Line(column), Text(";   "), Branches(rest, column)])
                }
                None => self.then([Branch(goal, column)]),
            },
            Branch(goal, column) => {
                let arrows = [(Atom::IF_THEN, "->  "), (Atom::SOFT_IF, "*-> ")];
                match arrows
                    .into_iter()
                    .find_map(|(name, arrow)| Some((self.store.matching(goal, name)?, arrow)))
                {
                    Some(([condition, action], arrow)) => {
                        self.then([
                            Body(condition, column + 4),
                            Line(column),
                            Text(arrow),
                            Body(action, column + 4),
                        ]);
                    }
                    None => self.then([Body(goal, column + 4)]),
                }
            }
            Term(term, priority) => self.write(term, priority)?,
            Text(text) => self.out.push_str(text),
            Line(column) => {
                self.store.watch.spend(column)?;
                self.out.push('\n');
                self.out.extend(std::iter::repeat_n(' ', column));
            }
        }
        Ok(())
    }

    fn write(&mut self, term: Cell, priority: u16) -> Fallible<()> {
        self.options.priority = priority;
        write_term(self.out, self.store, self.operators, term, &self.options)
    }

    fn is_control(&self, goal: Cell) -> bool {
        let names = [Atom::COMMA, Atom::SEMICOLON, Atom::IF_THEN, Atom::SOFT_IF];
        names.into_iter().any(|name| self.store.matching::<2>(goal, name).is_some())
    }

    fn goal(&mut self, goal: Cell, column: usize) -> Fallible<()> {
        use Task::{Body, Branches, Goal, Line, Text};
        let store = self.store;
        let Shape::Compound(name, arguments) = store.shape(goal) else { return self.write(goal, 999) };
        match (name, arguments) {
            (Atom::COMMA, [_, _]) => self.then([Text("( "), Body(goal, column + 2), Line(column), Text(")")]),
            _ if self.is_control(goal) => {
                self.then([Text("(   "), Branches(goal, column), Line(column), Text(")")])
            }
            (Atom::NOT_PROVABLE, &[inner]) => self.then([Text("\\+ "), Goal(inner, column + 3)]),
            (Atom::CURLY, &[inner]) => {
                self.then([Text("{ "), Body(inner, column + 2), Line(column), Text("}")])
            }
            _ => return self.call(goal, name, arguments, column),
        }
        Ok(())
    }

    /// Writes a goal on one line if it fits and has no control construct in it, and otherwise an argument a line.
    fn call(&mut self, goal: Cell, name: Atom, arguments: &[Cell], column: usize) -> Fallible<()> {
        let is = |fixity| self.operators.get(name, fixity).is_some();
        let has_arguments = match arguments.len() {
            0 => false,
            1 => !is(Fixity::Prefix) && !is(Fixity::Postfix) && name != Atom::NUMBERED_VARIABLE,
            2 => !is(Fixity::Infix) && name != Atom::DOT,
            _ => true,
        };
        let key = (self.store.text(name), arguments.len());
        let goals = META_PREDICATES.iter().find(|known| (known.0, known.1) == key).map_or(0, |known| known.2);
        let is_goal = |position: usize| position < 8 && goals >> position & 1 == 1;
        let has_control =
            arguments.iter().enumerate().any(|(position, &part)| is_goal(position) && self.is_control(part));
        let start = self.out.len();
        if !has_control || !has_arguments {
            self.write(goal, 999)?;
            self.store.watch.spend(self.out.len() - start)?;
            if !has_arguments || column + self.out[start..].chars().count() <= MARGIN {
                return Ok(());
            }
            self.out.truncate(start);
        }
        self.write(name.into(), 999)?;
        self.out.push('(');
        let column = column + self.out[start..].chars().count();
        self.tasks.push(Task::Text(")"));
        for (position, &argument) in arguments.iter().enumerate().rev() {
            self.tasks.push(if is_goal(position) {
                Task::Goal(argument, column)
            } else {
                Task::Term(argument, 999)
            });
            if position > 0 {
                self.then([Task::Text(","), Task::Line(column)]);
            }
        }
        Ok(())
    }
}
