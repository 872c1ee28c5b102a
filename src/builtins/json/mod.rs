//! library(json) in its classic form, where an object is `json([Key=Value, ...])`.

mod reader;
mod writer;

use crate::machine::Machine;
use crate::stream::{Content, Position};
use crate::syntax::{Form, Setting, copy_text};
use crate::term::{Cell, Fallible, Store};

const DOMAIN: &str = "json_option";
const CONSTANTS: [&str; 3] = ["null", "true", "false"];

/// The options of all the predicates. Each ignores those that it has no use for.
struct JsonOptions {
    /// The terms that stand for [`CONSTANTS`].
    constants: [Cell; 3],
    string: Form,
    end_of_file: Option<Cell>,
    /// The form of the text that `atom_json_term/3` makes.
    output: Form,
    width: usize,
    step: usize,
    tab: usize,
    indent: usize,
    serializes_unknown: bool,
}

impl JsonOptions {
    fn of(store: &mut Store, list: Option<Cell>) -> Fallible<Self> {
        let constants = CONSTANTS.map(|name| {
            let name = store.atom(name);
            store.named("@", &[name])
        });
        let mut own = Self {
            constants,
            string: Form::Atom,
            end_of_file: None,
            output: Form::Atom,
            width: 72,
            step: 2,
            tab: 8,
            indent: 0,
            serializes_unknown: false,
        };
        // Of two with one name, the first counts.
        for item in store.items(list.unwrap_or(Cell::NIL))?.into_iter().rev() {
            let option = Setting::of(store, item, false)?;
            let columns = || option.count(DOMAIN, u32::MAX as usize);
            let positive = || option.accept(DOMAIN, columns().ok().filter(|&count| count > 0));
            match option.name {
                "string" => own.string = option.word(DOMAIN, Form::of)?,
                "as" => own.output = option.word(DOMAIN, Form::of)?,
                "end_of_file" => {
                    own.end_of_file =
                        Some(option.value).filter(|&value| store.view(value).as_atom() != Some("error"));
                }
                "width" => own.width = columns()?,
                "indent" => own.indent = columns()?,
                "step" => own.step = positive()?,
                "tab" => own.tab = positive()?,
                "serialize_unknown" => own.serializes_unknown = option.truth(DOMAIN)?,
                "json_object" if store.view(option.value).as_atom() != Some("term") => {
                    return Err(option.refusal(DOMAIN).with_message("Grevy has no dicts"));
                }
                name => match CONSTANTS.iter().position(|&constant| constant == name) {
                    Some(position) => own.constants[position] = option.value,
                    None => option.ignore(DOMAIN, false)?,
                },
            }
        }
        Ok(own)
    }
}

/// %! json_read(+Stream, -Term) is det.
/// %! json_read(+Stream, -Term, +Options) is det.
/// Reads the next JSON value. An object is `json([Key=Value, ...])`, an array is a list and a string is an atom, except
/// that `"[]"` is a Prolog string. The constants are `@(null)`, `@(true)` and `@(false)`, or the terms that the options
/// `null(Term)`, `true(Term)` and `false(Term)` give. `string(Type)` reads strings as `atom`, `string`, `codes` or `chars`.
/// The end of the stream is a syntax error, or with `end_of_file(Term)` that Term.
pub(crate) fn json_read(m: &mut Machine, stream: Cell, term: Cell, options: Option<Cell>) -> Fallible<bool> {
    let options = JsonOptions::of(&mut m.store, options)?;
    let mut input = m.env.streams.input(&mut m.store, Some(stream), Some(Content::Text))?;
    let (text, start) = reader::next_text(&mut input)?;
    let source = m.env.streams.get(m.env.streams.resolve(&m.store, stream)?);
    let file = source.and_then(|source| source.properties().file_name.as_deref());
    let value = reader::read(&mut m.store, &text, (file, start), &options)?;
    Ok(m.unify(term, value))
}

/// %! json_write(+Stream, +Term) is det.
/// %! json_write(+Stream, +Term, +Options) is det.
/// Writes a term of the kind that `json_read/2` gives. A member may also be `Key-Value` or `Key(Value)`, and `#(Term)` is the
/// text of Term. What does not fit in `width(72)` is laid out over lines, and `width(0)` keeps it on one. Lines start at
/// `indent(0)` and go in by `step(2)`, with a tab for each `tab(8)` columns. `null/1`, `true/1` and `false/1` are as for
/// reading. Any other term is a type error, or with `serialize_unknown(true)` a string.
pub(crate) fn json_write(m: &mut Machine, stream: Cell, term: Cell, options: Option<Cell>) -> Fallible<()> {
    let options = JsonOptions::of(&mut m.store, options)?;
    let column = m.env.streams.output(&mut m.store, Some(stream), Some(Content::Text))?.column();
    let text = writer::write(m, term, column, &options)?;
    m.env.streams.write(&mut m.store, Some(stream), &text)
}

/// %! atom_json_term(?Text, ?Term, +Options) is det.
/// Reads Text as one JSON value, or if Text is unbound writes Term. The options are those of `json_read/3` and
/// `json_write/3`, and `as(Type)` makes Text an `atom`, a `string`, `codes` or `chars`.
pub(crate) fn atom_json_term(m: &mut Machine, text: Cell, term: Cell, options: Cell) -> Fallible<bool> {
    let options = JsonOptions::of(&mut m.store, Some(options))?;
    if text.is_variable() {
        let written = writer::write(m, term, 0, &options)?;
        let written = options.output.build(&mut m.store, &written)?;
        return Ok(m.unify(text, written));
    }
    let text = copy_text(&m.store, text)?;
    let value = reader::read(
        &mut m.store,
        text.trim_start_matches(reader::BYTE_ORDER_MARK),
        (None, Position::START),
        &options,
    )?;
    Ok(m.unify(term, value))
}

/// %! is_json_term(@Term) is semidet.
/// %! is_json_term(@Term, +Options) is semidet.
/// True when `json_write/3` can write Term.
pub(crate) fn is_json_term(m: &mut Machine, term: Cell, options: Option<Cell>) -> Fallible<bool> {
    let options = JsonOptions::of(&mut m.store, options)?;
    match writer::check(&m.store, term, &options) {
        Err(fault) if fault.is_limit() => Err(fault),
        checked => Ok(checked.is_ok()),
    }
}
