//! Terms as bytes, which is how they cross to and from grevy.js. src/library/packing.ts describes the layout.
//!
//! A part that a term uses twice is packed once, and nothing here recurses.

use grevy::{PartId, Rational, Term, TermBuilder, TermRef, Variable, View};
use rustc_hash::FxHashMap;

const ATOM: u8 = 0;
const STRING: u8 = 1;
const INTEGER: u8 = 2;
const BIG_INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const VARIABLE: u8 = 5;
const COMPOUND: u8 = 6;
const LIST: u8 = 7;
const ARGUMENT_VARIABLE: u8 = 8;
const RATIONAL: u8 = 9;

/// The bytes of a text that is quicker to look up by its address than by what it says.
const LONG_TEXT: usize = 48;

/// The largest integer whose neighbours are JavaScript numbers too.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Stored(PartId),
    Variable(Variable<'a>),
    ShortText(u8, &'a str),
    LongText(u8, usize, usize),
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Text(u8, &'a str),
    Other(TermRef<'a>),
}

#[derive(Default)]
struct Packer<'a> {
    bytes: Vec<u8>,
    parts: Vec<Part<'a>>,
    numbers: FxHashMap<Key<'a>, usize>,
}

impl<'a> Packer<'a> {
    fn count(&mut self, count: usize) {
        self.bytes.extend_from_slice(&(count as u32).to_le_bytes());
    }

    fn text(&mut self, tag: u8, text: &str) {
        self.bytes.push(tag);
        self.count(text.len());
        self.bytes.extend_from_slice(text.as_bytes());
    }

    fn number(&mut self, tag: u8, value: f64) {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(&value.to_le_bytes());
    }

    /// Writes the number of a part, which is queued if it is new.
    fn refer(&mut self, part: Part<'a>) {
        let (part, key) = match part {
            Part::Text(tag, text) if text.len() <= LONG_TEXT => (part, Some(Key::ShortText(tag, text))),
            Part::Text(tag, text) => (part, Some(Key::LongText(tag, text.as_ptr().addr(), text.len()))),
            Part::Other(term) => match term.part_id().ok_or_else(|| term.view()) {
                Ok(id) => (part, Some(Key::Stored(id))),
                Err(View::Atom(text)) => return self.refer(Part::Text(ATOM, text)),
                Err(View::String(text)) => return self.refer(Part::Text(STRING, text)),
                Err(View::Variable(variable)) => (part, Some(Key::Variable(variable))),
                Err(_) => (part, None),
            },
        };
        let next = self.parts.len();
        let number = key.map_or(next, |key| *self.numbers.entry(key).or_insert(next));
        if number == next {
            self.parts.push(part);
        }
        self.count(number);
    }
}

/// The terms as bytes, and their variables in the order in which the bytes have them.
pub fn pack<'a>(roots: &[TermRef<'a>]) -> (Vec<u8>, Vec<TermRef<'a>>) {
    let (mut packer, mut variables, mut done) = (Packer::default(), Vec::new(), 0);
    packer.count(roots.len());
    roots.iter().for_each(|&root| packer.refer(Part::Other(root)));
    while let Some(&part) = packer.parts.get(done) {
        done += 1;
        match part {
            Part::Text(tag, text) => packer.text(tag, text),
            Part::Other(term) => match term.view() {
                View::Integer(value) if value.unsigned_abs() <= SAFE_INTEGER => {
                    packer.number(INTEGER, value as f64)
                }
                View::Integer(value) => packer.text(BIG_INTEGER, &value.to_string()),
                View::BigInteger(value) => packer.text(BIG_INTEGER, &value.to_string()),
                View::Rational(value) => packer.text(RATIONAL, &value.to_string()),
                View::Float(value) => packer.number(FLOAT, value),
                View::Variable(variable) => {
                    variables.push(term);
                    packer.text(VARIABLE, &variable.to_string());
                }
                View::Compound(name, arguments) => {
                    packer.bytes.push(COMPOUND);
                    packer.refer(Part::Text(ATOM, name));
                    packer.count(arguments.len());
                    arguments.for_each(|argument| packer.refer(Part::Other(argument)));
                }
                _ => packer.text(ATOM, &term.to_string()),
            },
        }
    }
    (packer.bytes, variables)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        self.array().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    fn numbers(&mut self) -> Option<Vec<usize>> {
        (0..self.count()?).map(|_| self.count()).collect()
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.count()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }
}

/// The terms that bytes hold. `variables` are those of a predicate's arguments, which its results may use.
pub fn unpack(bytes: &[u8], variables: &[Term]) -> Option<Vec<Term>> {
    let (mut reader, mut builder) = (Reader(bytes), TermBuilder::new());
    let roots = reader.numbers()?;
    while let Some([tag]) = reader.array() {
        let leaf = match tag {
            COMPOUND => {
                builder.add_compound(reader.count()?, reader.numbers()?);
                continue;
            }
            LIST => {
                builder.add_list(reader.numbers()?);
                continue;
            }
            ATOM => Term::atom(reader.text()?),
            STRING => Term::string(reader.text()?),
            INTEGER => Term::integer(f64::from_le_bytes(reader.array()?) as i64),
            BIG_INTEGER => Term::big_integer(reader.text()?.parse().ok()?),
            RATIONAL => {
                let (numerator, denominator) = reader.text()?.split_once('r')?;
                Term::rational(Rational::new(numerator.parse().ok()?, denominator.parse().ok()?)?)
            }
            FLOAT => Term::float(f64::from_le_bytes(reader.array()?)),
            VARIABLE => Term::variable(reader.text()?),
            ARGUMENT_VARIABLE => variables.get(reader.count()?)?.clone(),
            _ => return None,
        };
        builder.add(leaf);
    }
    let list = builder.add_list(roots);
    Some(builder.finish(list)?.as_ref().as_list()?.map(TermRef::to_term).collect())
}
