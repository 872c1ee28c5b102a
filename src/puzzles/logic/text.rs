//! A formula in the notation of textbooks.
//!
//! From tightest to loosest the connectives are `¬`, `∧`, `∨`, `=>` and `<=>`. `=>` groups to the right; the other
//! three are associative, so a chain of one of them needs no brackets.

use std::fmt;

use super::Formula;
use super::formula::Operator;
use crate::term::{Term, View};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Iff,
    Implies,
    Or,
    And,
    Tightest,
}

enum Piece {
    Text(&'static str),
    /// A node, and the loosest binding that may stand there without brackets.
    Node(u32, Binding),
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(self.root() as u32, formatter)
    }
}

impl Formula {
    /// The text of one of the formulas in a knowledge base, by its place in the list.
    pub fn fact_text(&self, index: usize) -> Option<String> {
        let mut text = String::new();
        self.write(*self.facts().get(index)?, &mut text).ok()?;
        Some(text)
    }

    fn write(&self, top: u32, formatter: &mut impl fmt::Write) -> fmt::Result {
        let mut pieces = vec![Piece::Node(top, Binding::Iff)];
        while let Some(piece) = pieces.pop() {
            let (node, place) = match piece {
                Piece::Text(text) => {
                    formatter.write_str(text)?;
                    continue;
                }
                Piece::Node(index, place) => (&self.nodes[index as usize], place),
            };
            let operands = self.operands_of(node);
            let mut infix = |sign, binding, left| {
                if binding < place {
                    pieces.push(Piece::Text(")"));
                }
                push_separated(&mut pieces, operands, sign, left, binding);
                formatter.write_str(if binding < place { "(" } else { "" })
            };
            match (node.operator, operands) {
                (Operator::Constant(true), _) | (Operator::And, []) => formatter.write_str("true")?,
                (Operator::Constant(false), _) | (Operator::Or, []) => formatter.write_str("false")?,
                (Operator::Symbol(index), _) => {
                    formatter.write_str(&symbol_text(&self.symbols()[index as usize]))?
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

fn counting(
    formatter: &mut impl fmt::Write,
    pieces: &mut Vec<Piece>,
    name: &str,
    count: u64,
    operands: &[u32],
) -> fmt::Result {
    pieces.push(Piece::Text("])"));
    push_separated(pieces, operands, ", ", Binding::Iff, Binding::Iff);
    write!(formatter, "{name}({count}, [")
}

fn push_separated(
    pieces: &mut Vec<Piece>,
    operands: &[u32],
    sign: &'static str,
    others: Binding,
    last: Binding,
) {
    let Some((&final_operand, earlier)) = operands.split_last() else { return };
    pieces.push(Piece::Node(final_operand, last));
    for &operand in earlier.iter().rev() {
        pieces.extend([Piece::Text(sign), Piece::Node(operand, others)]);
    }
}

/// A symbol that is written with an operator gets brackets, or `¬x=1` would have two readings.
fn symbol_text(symbol: &Term) -> String {
    let text = symbol.to_string();
    match symbol.view() {
        View::Compound(name, _) if !is_canonical(&text, name) => format!("({text})"),
        _ => text,
    }
}

fn is_canonical(text: &str, name: &str) -> bool {
    text.strip_prefix(&Term::atom(name).to_string()).is_some_and(|rest| rest.starts_with('('))
}
