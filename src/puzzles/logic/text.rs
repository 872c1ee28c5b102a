//! A formula in the notation of textbooks.
//!
//! From tightest to loosest the connectives are `¬`, `∧`, `∨`, `=>` and `<=>`. `=>` groups to the right; the other
//! three are associative, so a chain of one of them needs no brackets.

use std::fmt;

use super::Formula;
use super::formula::Operator;
use crate::syntax::{Operators, WriteOptions, write_term};
use crate::term::{Importer, Store, Term, View};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Iff,
    Implies,
    Or,
    And,
    Tightest,
}

enum Piece<'a> {
    Text(&'static str),
    /// A node, and the loosest binding that may stand there without brackets.
    Node(u32, Binding),
    /// Nodes with a sign between them, the binding for all but the last, and that for the last.
    Separated(&'a [u32], &'static str, Binding, Binding),
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(self.root() as u32, &mut SymbolWriter::default(), formatter)
    }
}

impl Formula {
    /// The text of one of the formulas in a knowledge base, by its place in the list.
    pub fn fact_text(&self, index: usize) -> Option<String> {
        let mut text = String::new();
        self.write_facts(&[index], "", &mut text).ok()?;
        Some(text)
    }

    /// Writes the formulas at some places in the list, all of which must exist.
    pub(crate) fn write_facts(
        &self,
        places: &[usize],
        separator: &str,
        out: &mut impl fmt::Write,
    ) -> fmt::Result {
        let mut symbols = SymbolWriter::default();
        places.iter().enumerate().try_for_each(|(count, &place)| {
            out.write_str(if count > 0 { separator } else { "" })?;
            self.write(*self.facts().get(place).ok_or(fmt::Error)?, &mut symbols, out)
        })
    }

    fn write(&self, top: u32, symbols: &mut SymbolWriter, formatter: &mut impl fmt::Write) -> fmt::Result {
        let mut pieces = vec![Piece::Node(top, Binding::Iff)];
        while let Some(piece) = pieces.pop() {
            let (node, place) = match piece {
                Piece::Text(text) => {
                    formatter.write_str(text)?;
                    continue;
                }
                Piece::Separated(operands, sign, others, last) => {
                    match *operands {
                        [] => {}
                        [only] => pieces.push(Piece::Node(only, last)),
                        [first, ref rest @ ..] => pieces.extend([
                            Piece::Separated(rest, sign, others, last),
                            Piece::Text(sign),
                            Piece::Node(first, others),
                        ]),
                    }
                    continue;
                }
                Piece::Node(index, place) => (&self.nodes[index as usize], place),
            };
            let operands = self.operands_of(node);
            let mut infix = |sign, binding, left| {
                if binding < place {
                    pieces.push(Piece::Text(")"));
                }
                pieces.push(Piece::Separated(operands, sign, left, binding));
                formatter.write_str(if binding < place { "(" } else { "" })
            };
            match (node.operator, operands) {
                (Operator::Constant(true), _) | (Operator::And, []) => formatter.write_str("true")?,
                (Operator::Constant(false), _) | (Operator::Or, []) => formatter.write_str("false")?,
                (Operator::Symbol(index), _) => {
                    formatter.write_str(&symbols.text(&self.symbols()[index as usize]))?
                }
                (Operator::Not, _) => {
                    pieces.extend([Piece::Node(operands[0], Binding::Tightest), Piece::Text("¬")])
                }
                (Operator::And | Operator::Or, &[only]) => pieces.push(Piece::Node(only, place)),
                (Operator::And, _) => infix(" ∧ ", Binding::And, Binding::And)?,
                (Operator::Or, _) => infix(" ∨ ", Binding::Or, Binding::Or)?,
                (Operator::Implies, _) => infix(" => ", Binding::Implies, Binding::Or)?,
                (Operator::Iff, _) => infix(" <=> ", Binding::Iff, Binding::Iff)?,
                (Operator::Exactly(count), _) => {
                    counting(formatter, &mut pieces, "exactly", count, operands)?
                }
                (Operator::AtMost(count), _) => counting(formatter, &mut pieces, "at_most", count, operands)?,
                (Operator::AtLeast(count), _) => {
                    counting(formatter, &mut pieces, "at_least", count, operands)?
                }
            }
        }
        Ok(())
    }
}

fn counting<'a>(
    formatter: &mut impl fmt::Write,
    pieces: &mut Vec<Piece<'a>>,
    name: &str,
    count: u64,
    operands: &'a [u32],
) -> fmt::Result {
    pieces.extend([Piece::Text("])"), Piece::Separated(operands, ", ", Binding::Iff, Binding::Iff)]);
    write!(formatter, "{name}({count}, [")
}

/// Writes symbols as [`Term`] does, but many with one store and one table of operators.
#[derive(Default)]
struct SymbolWriter(Option<(Store, Operators)>);

impl SymbolWriter {
    /// A symbol that is written with an operator gets brackets, or `¬x=1` would have two readings.
    fn text(&mut self, symbol: &Term) -> String {
        let text = self.plain(symbol);
        let View::Compound(name, _) = symbol.view() else { return text };
        let is_canonical =
            text.strip_prefix(&self.plain(&Term::atom(name))).is_some_and(|rest| rest.starts_with('('));
        if is_canonical { text } else { format!("({text})") }
    }

    fn plain(&mut self, term: &Term) -> String {
        /// A store is given up when it holds this much, as nothing collects it.
        const MAX_BYTES: usize = 1 << 20;
        self.0.take_if(|(store, _)| store.memory_used() > MAX_BYTES);
        let (store, operators) = self.0.get_or_insert_with(|| {
            let mut store = Store::new();
            let operators = Operators::new(&mut store);
            (store, operators)
        });
        let (cell, mut text) = (Importer::default().import(store, term), String::new());
        let options = WriteOptions { quoted: true, ..WriteOptions::default() };
        // Shared subterms can spell out to more than memory holds.
        if write_term(&mut text, store, operators, cell, &options).is_err() {
            text.push_str("...");
        }
        text
    }
}
