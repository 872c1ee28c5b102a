//! Runs a template's directives over its arguments, pausing where a goal must be called.

use dashu_int::IBig;

use super::columns::Columns;
use super::numbers;
use crate::arith::{EvalContext, check_size, evaluate, to_float};
use crate::syntax::{
    Operators, Spelling, WriteOptions, append_list, append_text, character_or_code, coded_by, printf,
    write_integer, write_term,
};
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Number, Shape, Store, saturating_size};

/// Why [`Formatter::run`] returned. After a goal, give its output to [`Formatter::insert`] and run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FormatStep {
    Done,
    /// `~p`: call `print/1` on this term.
    Print(Cell),
    /// `~W` with `portray(true)`: call `write_term/2` on this term and these options.
    Portray(Cell, Cell),
    /// `~@`: call this goal.
    Call(Cell),
}

#[derive(Default)]
pub(crate) struct Formatter {
    template: String,
    offset: usize,
    arguments_used: usize,
    columns: Columns,
    pub spelling: Spelling,
}

impl Formatter {
    /// `column` is the output stream's column, from 0.
    pub fn new(template: String, column: usize) -> Self {
        Self { template, columns: Columns::new(column), ..Self::default() }
    }

    /// The arguments that the last argument of `format/2` stands for: what is not a list is the only one.
    pub fn arguments(store: &Store, term: Cell) -> Fallible<Vec<Cell>> {
        match store.scan_list(term) {
            (length, ListEnd::Nil) => store.gather(length, store.heads(term).map(Ok)),
            _ => Ok(vec![term]),
        }
    }

    /// Goes on from where it stopped. Each call must be given the same arguments, wherever they now lie.
    pub fn run(
        &mut self,
        store: &mut Store,
        operators: &Operators,
        context: &mut EvalContext<'_>,
        arguments: &[Cell],
    ) -> Fallible<FormatStep> {
        loop {
            let rest = &self.template[self.offset..];
            let tilde = rest.bytes().position(|byte| byte == b'~');
            self.columns.push(store, &rest[..tilde.unwrap_or(rest.len())])?;
            self.offset += tilde.map_or(rest.len(), |tilde| tilde + 1);
            if tilde.is_none() {
                let is_finished = self.arguments_used >= arguments.len();
                return if is_finished {
                    Ok(FormatStep::Done)
                } else {
                    Err(format_error("too many arguments"))
                };
            }
            let (count, letter) = self.directive(store, arguments)?;
            match letter {
                'p' => return self.argument(store, arguments).map(FormatStep::Print),
                '@' => return self.argument(store, arguments).map(FormatStep::Call),
                'w' | 'q' | 'k' | 'W' => {
                    if let Some(step) = self.term(letter, store, operators, context.iso, arguments)? {
                        return Ok(step);
                    }
                }
                'i' => _ = self.argument(store, arguments)?,
                'a' | 's' | 'c' => {
                    let argument = self.argument(store, arguments)?;
                    self.text(letter, count, store, argument)?;
                }
                'd' | 'D' | 'I' | 'r' | 'R' | 'f' | 'e' | 'g' => {
                    let argument = self.argument(store, arguments)?;
                    let number = evaluate(store, argument, context)?;
                    self.number(letter, count, store, number, argument)?;
                }
                _ => self.layout(letter, count, store)?,
            }
        }
    }

    /// Adds what the goal of a [`FormatStep`] wrote.
    pub fn insert(&mut self, store: &Store, text: &str) -> Fallible<()> {
        self.columns.push(store, text)
    }

    /// The memory it holds, to be charged while it waits for a goal.
    pub fn bytes(&self) -> usize {
        self.template.len() + self.columns.text.len()
    }

    /// The text so far, which after an error is what came before the faulty directive.
    pub fn output(&self) -> &str {
        &self.columns.text
    }

    fn argument(&mut self, store: &Store, arguments: &[Cell]) -> Fallible<Cell> {
        let &argument =
            arguments.get(self.arguments_used).ok_or_else(|| format_error("not enough arguments"))?;
        self.arguments_used += 1;
        Ok(store.deref(argument))
    }

    fn next_character(&mut self) -> Fallible<char> {
        let next = self.template[self.offset..]
            .chars()
            .next()
            .ok_or_else(|| format_error("truncated format specification"))?;
        self.offset += next.len_utf8();
        Ok(next)
    }

    /// Reads what follows a tilde: a count, if there is one, and a letter.
    fn directive(&mut self, store: &Store, arguments: &[Cell]) -> Fallible<(Option<usize>, char)> {
        let mut letter = self.next_character()?;
        let mut count = None;
        if letter == '*' {
            let given =
                self.argument(store, arguments)?.as_small().filter(|&count| count >= 0).map(saturating_size);
            count = Some(given.ok_or_else(|| format_error("no or negative integer for `*' argument"))?);
            letter = self.next_character()?;
        } else if letter == '`' {
            count = Some(self.next_character()? as usize);
            letter = self.next_character()?;
        } else {
            while let Some(digit) = letter.to_digit(10) {
                count = Some(count.unwrap_or(0usize).saturating_mul(10).saturating_add(digit as usize));
                letter = self.next_character()?;
            }
        }
        // A colon asks for the locale's way, and the only locale is the plain one.
        if letter == ':' {
            letter = self.next_character()?;
        }
        Ok((count, letter))
    }

    fn layout(&mut self, letter: char, count: Option<usize>, store: &mut Store) -> Fallible<()> {
        let columns = &mut self.columns;
        match letter {
            '~' => columns.push(store, "~"),
            'n' => columns.repeat(store, '\n', count.unwrap_or(1)),
            'N' if columns.column() == 0 => Ok(()),
            'N' => columns.push(store, "\n"),
            't' => {
                let fill = count.map_or(Some(' '), |code| char::from_u32(code.try_into().ok()?));
                columns.fill(store, fill.ok_or_else(|| Fault::representation("character_code"))?)
            }
            '|' => columns.stop_at(store, count.unwrap_or(0)),
            '+' => columns.stop_after(store, count.unwrap_or(8)),
            _ => Err(Fault::existence("format_character", store.character(letter))),
        }
    }

    fn term(
        &mut self,
        letter: char,
        store: &Store,
        operators: &Operators,
        iso: bool,
        arguments: &[Cell],
    ) -> Fallible<Option<FormatStep>> {
        let (term, spelling) = (self.argument(store, arguments)?, self.spelling);
        let options = match letter {
            'w' => WriteOptions { iso, spelling, ..WriteOptions::write() },
            'q' => WriteOptions { iso, spelling, ..WriteOptions::writeq() },
            'k' => WriteOptions { spelling, ..WriteOptions::canonical(store, term, iso) },
            _ => {
                let list = self.argument(store, arguments)?;
                let options =
                    WriteOptions { iso, spelling, ..WriteOptions::default() }.with_list(store, list)?;
                if options.portray {
                    return Ok(Some(FormatStep::Portray(term, list)));
                }
                options
            }
        };
        write_term(&mut self.columns.text, store, operators, term, &options).map(|()| None)
    }

    fn text(&mut self, letter: char, count: Option<usize>, store: &Store, argument: Cell) -> Fallible<()> {
        let wrong = || wrong_argument(letter, argument);
        let (start, out) = (self.columns.text.len(), &mut self.columns.text);
        match (letter, store.shape(argument)) {
            ('c', _) => {
                return self.columns.repeat(store, coded_by(argument).ok_or_else(wrong)?, count.unwrap_or(1));
            }
            ('s', Shape::Atom(Atom::NIL) | Shape::Compound(..)) => {
                if append_list(store, argument, |item| character_or_code(store, item), out)?.is_some() {
                    out.truncate(start);
                    return Err(wrong());
                }
            }
            (_, Shape::Atom(_) | Shape::String(_)) | ('a', Shape::Number(_)) => {
                append_text(store, argument, out)?
            }
            _ => return Err(wrong()),
        }
        store.budget.spend(out.len() - start)?;
        if let Some(count) = count.filter(|_| letter == 's') {
            out.truncate(
                out[start..].char_indices().nth(count).map_or(out.len(), |(offset, _)| start + offset),
            );
        }
        Ok(())
    }

    fn number(
        &mut self,
        letter: char,
        count: Option<usize>,
        store: &Store,
        number: Number,
        argument: Cell,
    ) -> Fallible<()> {
        // The count is of digits after the point, which take memory, unless it is a radix or the size of a group.
        store.reserve(count.filter(|_| "dDef".contains(letter)).unwrap_or(0).saturating_mul(2))?;
        let numeral = match (letter, number) {
            ('d', Number::Integer(value)) if count.is_none() => {
                write_integer(&mut self.columns.text, value);
                return Ok(());
            }
            ('e' | 'f' | 'g', Number::Rational(value)) => {
                let precision = count.unwrap_or(6);
                // A decimal digit takes a little less than ten thirds of a bit.
                check_size(store, precision.saturating_mul(10) / 3)?;
                store.budget.spend(value.bits()).map(|()| numbers::rational(&value, letter, precision))?
            }
            ('e' | 'g', number) | ('f', number @ Number::Float(_)) => {
                printf(to_float(&number)?, letter, count.unwrap_or(6))
            }
            (_, Number::Float(_) | Number::Rational(_)) => return Err(wrong_argument(letter, argument)),
            (_, Number::Integer(value)) => integer_numeral(letter, count, &value.into())?,
            (_, Number::Big(value)) => {
                store.budget.check().and_then(|()| integer_numeral(letter, count, &value))?
            }
        };
        self.columns.push(store, &numeral)
    }
}

fn integer_numeral(letter: char, count: Option<usize>, value: &IBig) -> Fallible<String> {
    Ok(match (letter, count) {
        ('d', _) | ('f', Some(0)) => numbers::integer(&value.to_string(), count.unwrap_or(0), None),
        ('D', _) => numbers::integer(&value.to_string(), count.unwrap_or(0), Some((3, ','))),
        ('I', _) => numbers::integer(&value.to_string(), 0, Some((count.unwrap_or(3), '_'))),
        ('f', _) => format!("{value}.{}", "0".repeat(count.unwrap_or(6))),
        ('r', None | Some(2..=36)) => value.in_radix(count.unwrap_or(8) as u8).to_string(),
        (_, None | Some(2..=36)) => format!("{:#}", value.in_radix(count.unwrap_or(8) as u8)),
        (_, Some(radix)) => {
            return Err(Fault::domain(
                "radix",
                Cell::small((radix as u64).min(Cell::MAX_SMALL as u64) as i64),
            ));
        }
    })
}

fn format_error(message: &str) -> Fault {
    Fault::error("format", &[message], None)
}

fn wrong_argument(letter: char, culprit: Cell) -> Fault {
    Fault::error("format_argument_type", &[letter.encode_utf8(&mut [0; 4])], Some(culprit))
}
