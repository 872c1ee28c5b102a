//! Writes terms as text, with an explicit stack.
//!
//! A space goes between two tokens only where they would otherwise read as something else.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::characters::{is_alphanumeric, is_symbol, starts_variable};
use super::quoting::write_escaped;
use super::runs::{head, run};
use super::{
    Fixity, Label, Operator, Operators, WriteOptions, coded_by, needs_quotes, variable_name, write_number,
};
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Number, Shape, Store, Tag};

/// Appends a term to `out`. A cyclic one is written as `@(Template, Substitutions)`.
pub(crate) fn write_term(
    out: &mut String,
    store: &Store,
    operators: &Operators,
    term: Cell,
    options: &WriteOptions,
) -> Fallible<()> {
    write_elided(out, store, operators, term, options).map(drop)
}

/// As [`write_term`], and says whether it has cut a list short.
pub(crate) fn write_elided(
    out: &mut String,
    store: &Store,
    operators: &Operators,
    term: Cell,
    options: &WriteOptions,
) -> Fallible<bool> {
    let term = store.deref(term);
    if let Some(option) = options.refused_attributes
        && store.variables(term).into_iter().any(|variable| store.attributes(variable) != Cell::NIL)
    {
        let hint = "Grevy does not write attributes; copy_term/3 gives them as goals";
        return Err(Fault::domain("write_option", option).with_message(hint));
    }
    let own = options.module.map(|module| operators.seen_from(&[module]));
    let operators = own.as_ref().unwrap_or(operators);
    let (tasks, cycles) = (Vec::new(), FxHashMap::default());
    let mut writer = TermWriter {
        start: out.len(),
        out,
        store,
        operators,
        options,
        tasks,
        cycles,
        after: LastToken::Token,
        has_cut_list: false,
    };
    let role = if options.operand { TermRole::Operand } else { TermRole::Argument };
    let place = TermContext { priority: options.priority, role, depth: 1 };
    if term.is_compound() && options.max_depth == 0 && store.is_cyclic(term) {
        writer.cyclic(term, place)?;
    } else {
        writer.term(term, place)?;
    }
    while let Some(task) = writer.tasks.pop()
        && writer.out.len() - writer.start <= options.max_bytes
    {
        writer.perform(task)?;
        store.budget.spend(8)?;
        store.reserve(writer.out.len() + size_of_val(&writer.tasks[..]))?;
    }
    if options.full_stop {
        writer.token(if options.newline { "." } else { ". " });
    }
    if options.newline {
        writer.out.push('\n');
    }
    Ok(writer.has_cut_list)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TermRole {
    Argument,
    Operand,
    /// The left operand of an operator that takes its own priority there.
    AssociativeLeft,
}

#[derive(Clone, Copy)]
struct TermContext {
    priority: u16,
    role: TermRole,
    depth: usize,
}

impl TermContext {
    fn inner(self, priority: u16, role: TermRole) -> Self {
        Self { priority, role, depth: self.depth + 1 }
    }

    fn left_of(self, operator: Operator) -> Self {
        let is_associative = operator.left() == operator.priority;
        self.inner(
            operator.left(),
            if is_associative { TermRole::AssociativeLeft } else { TermRole::Operand },
        )
    }

    fn needs_parentheses(self, operator: Operator) -> bool {
        // Left of `yfx`, an `fy` or `xfy` operator of the same priority would take in what follows it.
        operator.priority > self.priority
            || (self.role == TermRole::AssociativeLeft && operator.right() == self.priority)
    }
}

enum WriteTask<'a> {
    Term(Cell, TermContext),
    /// `Name=Term` for a term at which a cycle closes.
    Substitution(Cell),
    /// The arguments after the first, and the closing parenthesis.
    Arguments(&'a [Cell], TermContext),
    /// What follows an item, with the number of items so far.
    Tail(Cell, TermContext, usize),
    Operator(Atom, Fixity),
    Comma,
    Close(char),
}

/// What was written last, where that matters beyond its last character.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastToken {
    Token,
    Prefix,
    Minus,
}

struct TermWriter<'a> {
    out: &'a mut String,
    start: usize,
    store: &'a Store,
    operators: &'a Operators,
    options: &'a WriteOptions,
    tasks: Vec<WriteTask<'a>>,
    /// The terms at which cycles close, each with its number if the options give it no name.
    cycles: FxHashMap<Cell, usize>,
    after: LastToken,
    has_cut_list: bool,
}

impl<'a> TermWriter<'a> {
    #[cold]
    fn cyclic(&mut self, term: Cell, place: TermContext) -> Fallible<()> {
        let mut unnamed = Vec::new();
        for entry in self.store.cycle_entries(term) {
            unnamed.extend(Some(entry).filter(|entry| !self.options.variable_names.contains_key(entry)));
            self.cycles.insert(entry, unnamed.len());
        }
        if unnamed.is_empty() {
            return self.term(term, place);
        }
        self.out.push_str("@(");
        self.tasks.extend([WriteTask::Close(')'), WriteTask::Close(']')]);
        for (position, &entry) in unnamed.iter().enumerate().rev() {
            self.tasks.extend([
                WriteTask::Substitution(entry),
                if position == 0 { WriteTask::Close('[') } else { WriteTask::Comma },
            ]);
        }
        self.tasks.extend([WriteTask::Comma, WriteTask::Term(term, place.inner(999, TermRole::Argument))]);
        Ok(())
    }

    #[cold]
    fn cycle_name(&self, entry: Cell) -> String {
        let given = self.options.variable_names.get(&entry).cloned();
        given.unwrap_or_else(|| format!("S_{}", self.cycles[&entry]))
    }

    fn perform(&mut self, task: WriteTask<'a>) -> Fallible<()> {
        match task {
            WriteTask::Term(term, place) => {
                let term = self.store.deref(term);
                if self.is_too_deep(place) {
                    self.token("...");
                } else if self.cycles.contains_key(&term) {
                    self.token(&self.cycle_name(term));
                } else {
                    self.term(term, place)?;
                }
            }
            WriteTask::Substitution(entry) => {
                let name = self.cycle_name(entry);
                self.out.extend([&name, "="]);
                self.term(entry, TermContext { priority: 699, role: TermRole::Operand, depth: 1 })?;
            }
            WriteTask::Arguments([], _) => self.out.push(')'),
            WriteTask::Arguments([next, rest @ ..], place) => {
                self.comma(',');
                self.tasks.extend([WriteTask::Arguments(rest, place), WriteTask::Term(*next, place)]);
            }
            WriteTask::Tail(tail, place, count) => self.tail(self.store.deref(tail), place, count),
            WriteTask::Operator(name, fixity) => self.operator(name, fixity)?,
            WriteTask::Comma => self.comma(','),
            WriteTask::Close(bracket) => self.out.push(bracket),
        }
        Ok(())
    }

    fn is_too_deep(&self, place: TermContext) -> bool {
        self.options.max_depth > 0 && place.depth > self.options.max_depth
    }

    /// Writes a space if a token that starts with `first` needs one here, and says whether it did.
    #[inline]
    fn separate(&mut self, first: char) -> bool {
        let after = std::mem::replace(&mut self.after, LastToken::Token);
        let needed = self.out[self.start..].chars().next_back().is_some_and(|last| match first {
            '(' => after != LastToken::Token,
            '{' => after != LastToken::Token && !self.options.iso,
            '0'..='9' if after == LastToken::Minus => true,
            '\'' if last.is_ascii_digit() => true,
            '\'' | '"' | '`' => last == first && self.options.quoted,
            _ => (is_alphanumeric(last) && is_alphanumeric(first)) || (is_symbol(last) && is_symbol(first)),
        });
        if needed {
            self.out.push(' ');
        }
        needed
    }

    #[inline]
    fn token(&mut self, text: &str) -> bool {
        let spaced = text.chars().next().is_some_and(|first| self.separate(first));
        self.out.push_str(text);
        spaced
    }

    fn comma(&mut self, mark: char) {
        self.out.push(mark);
        if self.options.spacing {
            self.out.push(' ');
        }
    }

    /// Writes an atom's name or a string, and says whether a space went before it.
    fn text(&mut self, text: &str, quote: Option<char>) -> Fallible<bool> {
        self.store.budget.spend(text.len())?;
        let Some(quote) = quote else {
            let spaced = text.chars().next().is_some_and(|first| self.separate(first));
            return self.store.append(self.out, text).map(|()| spaced);
        };
        let spaced = self.separate(quote);
        self.out.push(quote);
        write_escaped(self.out, text, quote, self.options.iso, self.options.spelling);
        self.store.reserve(self.out.len())?;
        self.out.push(quote);
        Ok(spaced)
    }

    fn atom(&mut self, name: Atom) -> Fallible<bool> {
        let text = head(self.store.text(name), self.options.max_bytes);
        self.text(text, (self.options.quoted && needs_quotes(text)).then_some('\''))
    }

    fn open_parenthesis(&mut self) {
        self.token("(");
        self.tasks.push(WriteTask::Close(')'));
    }

    fn term(&mut self, term: Cell, place: TermContext) -> Fallible<()> {
        match self.store.shape(term) {
            Shape::Variable => match (self.options.variable_names.get(&term), self.options.labels.get(&term))
            {
                (Some(name), _) => drop(self.token(name)),
                (_, Some(&Label::Named(name))) => drop(self.text(self.store.text(name), None)?),
                (_, Some(&Label::Numbered(number))) => drop(self.token(&variable_name(number))),
                (None, None) => {
                    self.token("_");
                    if !self.options.anonymous {
                        // Writing to a string cannot fail.
                        let _ = write!(self.out, "{}", term.index().0);
                    }
                }
            },
            Shape::Atom(name) if place.role != TermRole::Argument && self.operators.is_operator(name) => {
                self.open_parenthesis();
                self.atom(name)?;
            }
            Shape::Atom(name) => drop(self.atom(name)?),
            Shape::String(text) => {
                let quote = if self.options.spelling.back_quoted_strings { '`' } else { '"' };
                self.text(head(text, self.options.max_bytes), self.options.quoted.then_some(quote))?;
            }
            Shape::Number(number) => {
                if let Number::Big(_) | Number::Rational(_) = number {
                    self.store.budget.spend(number.bits())?;
                }
                self.separate(if is_negative(&number) { '-' } else { '0' });
                match (&number, self.options.spelling.floats) {
                    (&Number::Float(value), Some(format)) if value.is_finite() => {
                        self.out.push_str(&format.apply(value));
                    }
                    _ => write_number(self.out, &number),
                }
            }
            Shape::Compound(..) if self.options.portray && self.portrayed_text(term)? => {}
            Shape::Compound(name, arguments) => self.compound(name, arguments, place)?,
        }
        Ok(())
    }

    /// Writes a list of codes as text, if it looks like one and `portray_text/1` has asked for that.
    fn portrayed_text(&mut self, list: Cell) -> Fallible<bool> {
        let store = self.store;
        if !self.options.spelling.portrays_text || !matches!(store.scan_list(list), (3.., ListEnd::Nil)) {
            return Ok(false);
        }
        let printable = |code| coded_by(code).filter(|it| it.is_ascii_graphic() || it.is_ascii_whitespace());
        let text: Option<String> = store.heads(list).map(printable).collect();
        text.map_or(Ok(false), |text| self.text(&text, Some('`')).map(|_| true))
    }

    fn compound(&mut self, name: Atom, arguments: &'a [Cell], place: TermContext) -> Fallible<()> {
        let inner = place.inner(999, TermRole::Argument);
        match (name, arguments) {
            (Atom::DOT, &[head, tail]) if !self.options.dotlists => {
                self.token("[");
                self.tasks.extend([WriteTask::Tail(tail, inner, 1), WriteTask::Term(head, inner)]);
            }
            (Atom::CURLY, &[content]) if self.options.brace_terms => {
                self.token("{");
                self.tasks.extend([
                    WriteTask::Close('}'),
                    WriteTask::Term(content, place.inner(1200, TermRole::Argument)),
                ]);
            }
            (Atom::NUMBERED_VARIABLE, &[number])
                if self.options.numbervars && self.numbered_variable(number)? => {}
            _ => match self.operator_of(name, arguments.len()) {
                Some(operator) => self.operation(name, operator, arguments, place)?,
                None => {
                    self.atom(name)?;
                    self.after = LastToken::Token;
                    self.out.push('(');
                    self.tasks.push(WriteTask::Arguments(arguments.get(1..).unwrap_or(&[]), inner));
                    self.tasks.extend(arguments.first().map(|&first| WriteTask::Term(first, inner)));
                }
            },
        }
        Ok(())
    }

    /// Writes the variable that `'$VAR'(argument)` stands for, if it stands for one.
    fn numbered_variable(&mut self, argument: Cell) -> Fallible<bool> {
        let store = self.store;
        let name = match store.shape(argument) {
            Shape::Number(Number::Integer(number @ 0..)) => variable_name(number.unsigned_abs()),
            _ if self.options.iso => return Ok(false),
            Shape::Number(Number::Integer(number)) => format!("S_{}", number.unsigned_abs()),
            Shape::Atom(name) if store.text(name).starts_with(starts_variable) => {
                let name = head(store.text(name), self.options.max_bytes);
                store.budget.spend(name.len())?;
                let is_variable = run(name, is_alphanumeric).1.is_empty();
                return if is_variable { self.text(name, None).map(|_| true) } else { Ok(false) };
            }
            _ => return Ok(false),
        };
        self.token(&name);
        Ok(true)
    }

    fn operator_of(&self, name: Atom, arity: usize) -> Option<Operator> {
        match arity {
            _ if self.options.ignore_ops => None,
            1 => {
                self.operators.get(name, Fixity::Prefix).or_else(|| self.operators.get(name, Fixity::Postfix))
            }
            2 => self.operators.get(name, Fixity::Infix),
            _ => None,
        }
    }

    fn operation(
        &mut self,
        name: Atom,
        operator: Operator,
        operands: &[Cell],
        place: TermContext,
    ) -> Fallible<()> {
        if place.needs_parentheses(operator) {
            self.open_parenthesis();
        }
        let (fixity, right) = (operator.specifier.fixity(), place.inner(operator.right(), TermRole::Operand));
        if fixity != Fixity::Prefix {
            self.tasks.extend(operands.get(1).map(|&second| WriteTask::Term(second, right)));
            self.tasks.extend([
                WriteTask::Operator(name, fixity),
                WriteTask::Term(operands[0], place.left_of(operator)),
            ]);
            return Ok(());
        }
        self.atom(name)?;
        self.after = if name == Atom::MINUS { LastToken::Minus } else { LastToken::Prefix };
        // In the standard's syntax, `- 1` is a number.
        if self.options.iso && name == Atom::MINUS && self.starts_with_digit(operands[0], right) {
            self.open_parenthesis();
        }
        self.tasks.push(WriteTask::Term(operands[0], right));
        Ok(())
    }

    fn starts_with_digit(&self, mut term: Cell, mut place: TermContext) -> bool {
        while !self.is_too_deep(place) && !self.cycles.contains_key(&self.store.deref(term)) {
            self.store.budget.charge(4);
            let (name, arguments) = match self.store.shape(term) {
                Shape::Number(number) => return !is_negative(&number),
                Shape::Compound(name, arguments) => (name, arguments),
                _ => break,
            };
            let operator =
                self.operator_of(name, arguments.len()).filter(|it| it.specifier.fixity() != Fixity::Prefix);
            let Some(operator) = operator.filter(|&it| !place.needs_parentheses(it)) else { break };
            (term, place) = (arguments[0], place.left_of(operator));
        }
        false
    }

    fn operator(&mut self, name: Atom, fixity: Fixity) -> Fallible<()> {
        match name {
            Atom::COMMA => self.comma(','),
            Atom::BAR => self.comma('|'),
            _ => {
                let is_infix = fixity == Fixity::Infix;
                let is_iso_word = self.options.iso && self.store.text(name).starts_with(is_alphanumeric);
                self.out.extend((is_infix && is_iso_word).then_some(' '));
                let has_space_before = self.atom(name)? || is_iso_word;
                self.out.extend((is_infix && has_space_before).then_some(' '));
            }
        }
        Ok(())
    }

    fn tail(&mut self, tail: Cell, place: TermContext, count: usize) {
        let place = place.inner(999, TermRole::Argument);
        if tail == Cell::NIL {
            self.out.push(']');
        } else if self.is_too_deep(place) || (tail.is(Tag::List) && count == self.options.max_items) {
            self.out.push_str("|...]");
            self.has_cut_list = true;
        } else if tail.is(Tag::List) && !self.cycles.contains_key(&tail) {
            let pair = self.store.cells().arguments(tail);
            self.comma(',');
            self.tasks.extend([WriteTask::Tail(pair[1], place, count + 1), WriteTask::Term(pair[0], place)]);
        } else {
            self.out.push('|');
            self.tasks.extend([WriteTask::Close(']'), WriteTask::Term(tail, place)]);
        }
    }
}

fn is_negative(number: &Number) -> bool {
    match number {
        Number::Integer(value) => *value < 0,
        Number::Big(value) => value.sign() == dashu_int::Sign::Negative,
        Number::Rational(value) => value.is_negative(),
        Number::Float(value) => value.is_sign_negative() && !value.is_nan(),
    }
}
