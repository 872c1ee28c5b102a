//! Terms to Python values, without recursion. A part that is shared becomes one object, and a cycle a cycle.

use grevy::{Arguments, BigInteger, PartId, TermRef, Variable, View};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use rustc_hash::FxHashMap;

use crate::handles::Handles;
use crate::import::Originals;
use crate::{classes, errors};

/// Python's lists cannot share a tail, so a small term could fill the memory. One export stops at this many items.
const MOST_ITEMS: usize = 1 << 25;
/// A text no longer than this is quicker to copy than to look up.
const SHORT_TEXT: usize = 48;

/// Converts terms that have variables in common.
pub struct Exporter<'a, 'py> {
    py: Python<'py>,
    handles: &'a Handles,
    variables: FxHashMap<Variable<'a>, (Bound<'py, PyAny>, TermRef<'a>)>,
    /// Those of the term in hand.
    parts: FxHashMap<PartId, Bound<'py, PyAny>>,
    texts: FxHashMap<(usize, usize, bool), Bound<'py, PyAny>>,
    /// Objects that have been made, and are still to be filled in.
    unfilled: Vec<Unfilled<'a, 'py>>,
    items: usize,
}

enum Unfilled<'a, 'py> {
    List(Bound<'py, PyList>, TermRef<'a>),
    Compound(Bound<'py, PyAny>, Arguments<'a>),
}

fn as_pair(term: TermRef<'_>) -> Option<[TermRef<'_>; 2]> {
    if let View::Compound(".", arguments) = term.view() { arguments.to_array() } else { None }
}

impl<'a, 'py> Exporter<'a, 'py> {
    pub fn new(py: Python<'py>, handles: &'a Handles) -> Self {
        let (variables, parts, texts, unfilled) = Default::default();
        Self { py, handles, variables, parts, texts, unfilled, items: 0 }
    }

    /// Puts an object in place of a variable.
    pub fn substitute(&mut self, variable: TermRef<'a>, value: Bound<'py, PyAny>) {
        if let View::Variable(identity) = variable.view() {
            self.variables.insert(identity, (value, variable));
        }
    }

    /// The variables that it has met, so that they can go back as themselves.
    pub fn into_originals(self) -> Originals {
        let entry = |(object, term): (Bound<'_, PyAny>, TermRef<'_>)| {
            (object.as_ptr().addr(), (object.unbind(), term.to_term()))
        };
        self.variables.into_values().map(entry).collect()
    }

    pub fn value(&mut self, term: TermRef<'a>) -> PyResult<Bound<'py, PyAny>> {
        let value = self.object(term)?;
        while let Some(unfilled) = self.unfilled.pop() {
            match unfilled {
                Unfilled::List(list, mut rest) => {
                    while let Some([head, tail]) = as_pair(rest) {
                        list.append(self.object(head)?)?;
                        rest = tail;
                    }
                }
                Unfilled::Compound(compound, arguments) => {
                    let arguments =
                        arguments.map(|argument| self.object(argument)).collect::<PyResult<Vec<_>>>()?;
                    compound.setattr(intern!(self.py, "args"), PyTuple::new(self.py, arguments)?)?;
                }
            }
        }
        self.parts.clear();
        Ok(value)
    }

    /// The object for a term. What is inside it is left to be filled in.
    fn object(&mut self, term: TermRef<'a>) -> PyResult<Bound<'py, PyAny>> {
        let (py, id) = (self.py, term.part_id());
        if let Some(known) = id.and_then(|id| self.parts.get(&id)) {
            return Ok(known.clone());
        }
        let object = match term.view() {
            View::Atom("[]") => PyList::empty(py).into_any(),
            View::Atom(text) => self.text(text, false)?,
            View::String(text) => self.text(text, true)?,
            View::Integer(value) => PyInt::new(py, value).into_any(),
            View::Float(value) => PyFloat::new(py, value).into_any(),
            View::BigInteger(value) => big_integer(py, &value)?,
            View::Rational(value) => classes::fraction(py)?
                .call1((big_integer(py, &value.numerator())?, big_integer(py, &value.denominator())?))?,
            View::Variable(identity) => match self.variables.get(&identity) {
                Some((known, _)) => known.clone(),
                None => {
                    let object = classes::variable(py)?.call_method1("_fresh", (identity.to_string(),))?;
                    self.variables.insert(identity, (object.clone(), term));
                    object
                }
            },
            View::Compound(".", arguments) if arguments.len() == 2 => return self.list(term),
            View::Compound(name, arguments) => self.compound(name, arguments)?,
            View::Handle(handle) => classes::handle(py)?.call1((self.handles.object(py, handle)?,))?,
            _ => return Err(PyTypeError::new_err(format!("`{term}` has no Python value"))),
        };
        self.parts.extend(id.map(|id| (id, object.clone())));
        Ok(object)
    }

    fn text(&mut self, text: &str, is_string: bool) -> PyResult<Bound<'py, PyAny>> {
        let key = (text.len() > SHORT_TEXT).then(|| (text.as_ptr().addr(), text.len(), is_string));
        if let Some(known) = key.and_then(|key| self.texts.get(&key)) {
            return Ok(known.clone());
        }
        let plain = PyString::new(self.py, text).into_any();
        let object = if is_string { classes::string(self.py)?.call1((plain,))? } else { plain };
        self.texts.extend(key.map(|key| (key, object.clone())));
        Ok(object)
    }

    fn compound(&mut self, name: &str, arguments: Arguments<'a>) -> PyResult<Bound<'py, PyAny>> {
        let class = classes::compound(self.py)?;
        let compound = class.call_method1(intern!(self.py, "__new__"), (class,))?;
        compound.setattr(intern!(self.py, "name"), self.text(name, false)?)?;
        self.unfilled.push(Unfilled::Compound(compound.clone(), arguments));
        Ok(compound)
    }

    /// A list, or a chain of compound terms if it does not end in `[]`.
    fn list(&mut self, term: TermRef<'a>) -> PyResult<Bound<'py, PyAny>> {
        if self.is_proper_list(term)? {
            let list = PyList::empty(self.py);
            self.unfilled.push(Unfilled::List(list.clone(), term));
            self.parts.extend(term.part_id().map(|id| (id, list.clone().into_any())));
            return Ok(list.into_any());
        }
        // The whole chain is made now, so that none of its cells is searched for its end again.
        let mut rest = term;
        while let (Some([_, tail]), Some(id), View::Compound(name, arguments)) =
            (as_pair(rest), rest.part_id(), rest.view())
            && !self.parts.contains_key(&id)
        {
            let cell = self.compound(name, arguments)?;
            self.parts.insert(id, cell);
            rest = tail;
        }
        self.object(term)
    }

    fn is_proper_list(&mut self, mut rest: TermRef<'a>) -> PyResult<bool> {
        // Brent's method finds a cycle: the mark moves on at each power of two.
        let (mut mark, mut length) = (None, 0_usize);
        while let Some([_, tail]) = as_pair(rest) {
            let id = rest.part_id();
            let known = id.and_then(|id| self.parts.get(&id));
            if id == mark || known.is_some_and(|known| !known.is_instance_of::<PyList>()) {
                return Ok(false);
            }
            (length, self.items, rest) = (length + 1, self.items + 1, tail);
            mark = if length.is_power_of_two() { id } else { mark };
        }
        if self.items > MOST_ITEMS {
            return Err(errors::too_many_items(self.py, MOST_ITEMS));
        }
        Ok(rest.as_atom() == Some("[]"))
    }
}

fn big_integer<'py>(py: Python<'py>, value: &BigInteger) -> PyResult<Bound<'py, PyAny>> {
    let options = PyDict::new(py);
    options.set_item("signed", true)?;
    py.get_type::<PyInt>().call_method(
        "from_bytes",
        (PyBytes::new(py, &value.to_le_bytes()), "little"),
        Some(&options),
    )
}
