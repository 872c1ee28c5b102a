//! Prolog text: reading it into terms, writing terms as it, and saying what is wrong with it.
//!
//! Neither direction recurses on the depth of a term, and what `writeq/1` prints reads back as the same term.

mod advice;
mod boundary;
mod characters;
mod data;
mod diagnostic;
mod diagnostic_kind;
mod encoding;
mod floats;
mod layout;
mod lexer;
mod named;
mod numerals;
mod operators;
mod parser;
mod portray;
mod quoting;
mod reader;
mod runs;
mod saved;
mod settings;
mod source;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod undecoded;
mod writer;

pub(crate) use advice::{as_atom_name, indentation};
pub(crate) use boundary::ClauseScanner;
pub(crate) use characters::{column_after, is_alphanumeric, is_symbol};
pub(crate) use diagnostic::wrapped;
pub use diagnostic::{Diagnostic, Severity};
pub use diagnostic_kind::DiagnosticKind;
pub(crate) use encoding::{Decoded, Encoding, Undecoded};
pub(crate) use floats::{FloatFormat, printf, trimmed};
pub(crate) use layout::TermLayout;
pub(crate) use lexer::{Lexer, TokenKind, read_number};
pub(crate) use named::named;
pub(crate) use numerals::{parse_number, write_integer, write_number};
pub(crate) use operators::{Fixity, Operator, Operators, Specifier};
pub(crate) use portray::portray_clause;
pub(crate) use quoting::{needs_quotes, write_atom, written_indicator};
pub(crate) use reader::{NamedVariable, Parsed, ReadOptions, Reader, SyntaxError, read_term};
pub(crate) use runs::{head, tail};
pub(crate) use settings::Setting;
pub use source::Source;
pub(crate) use source::{SourceIdentity, Span};
pub(crate) use style::{Label, Spelling, WriteOptions, occurrences, variable_name};
pub(crate) use text::{
    Form, append_list, append_text, character_of, character_or_code, coded_by, copy_text, held_text, text_of,
};
pub(crate) use undecoded::first_in_code;
pub(crate) use writer::{write_elided, write_term};
