//! Python values to terms, without recursion. An object that is used twice becomes one shared part.

use grevy::{BigInteger, Rational, Term, TermBuilder};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use rustc_hash::FxHashMap;

use crate::classes;
use crate::handles::Handles;

/// The variables that a function was given, by the addresses of their objects, which this keeps in use.
pub type Originals = FxHashMap<usize, (Py<PyAny>, Term)>;

pub struct Importer<'a> {
    /// Without these, all handles are one atom.
    handles: Option<&'a Handles>,
    originals: Option<&'a Originals>,
}

enum Part<'py> {
    Leaf(Term),
    List(Bound<'py, PyAny>),
    /// The number of its name, and its arguments.
    Compound(usize, Bound<'py, PyAny>),
}

/// The parts that have been found. Each has the number that the builder will give it.
#[derive(Default)]
struct Parts<'py> {
    found: Vec<Option<Part<'py>>>,
    /// By address. The object is kept, so that no other takes its address.
    numbers: FxHashMap<usize, (usize, Bound<'py, PyAny>)>,
}

/// A text no longer than this is quicker to copy than to look up.
const SHORT_TEXT: usize = 48;

impl<'a> Importer<'a> {
    pub fn new(handles: &'a Handles) -> Self {
        Self { handles: Some(handles), originals: None }
    }

    pub fn for_hashing() -> Self {
        Self { handles: None, originals: None }
    }

    pub fn returning_to(self, originals: &'a Originals) -> Self {
        Self { originals: Some(originals), ..self }
    }

    pub fn term<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<Term> {
        if let Some(term) = plain_leaf(value, usize::MAX)? {
            return Ok(term);
        }
        let (mut parts, mut builder, mut next) = (Parts::default(), TermBuilder::new(), 0);
        let root = self.number(&mut parts, value.clone())?;
        while let Some(part) = parts.found.get_mut(next).and_then(Option::take) {
            let mut numbers = |items: Bound<'py, PyAny>| -> PyResult<Vec<usize>> {
                items.try_iter()?.map(|item| self.number(&mut parts, item?)).collect()
            };
            next = 1 + match part {
                Part::Leaf(term) => builder.add(term),
                Part::List(items) => builder.add_list(numbers(items)?),
                Part::Compound(name, arguments) => builder.add_compound(name, numbers(arguments)?),
            };
        }
        builder
            .finish(root)
            .ok_or_else(|| PyValueError::new_err("a Compound has more arguments than a term can have"))
    }

    fn number<'py>(&self, parts: &mut Parts<'py>, value: Bound<'py, PyAny>) -> PyResult<usize> {
        let (py, address) = (value.py(), value.as_ptr().addr());
        if let Some(term) = plain_leaf(&value, SHORT_TEXT)? {
            parts.found.push(Some(Part::Leaf(term)));
            return Ok(parts.found.len() - 1);
        }
        if let Some((number, _)) = parts.numbers.get(&address) {
            return Ok(*number);
        }
        let part = if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            Part::List(value.clone())
        } else if value.is_instance(classes::compound(py)?)? {
            let name = value.getattr(intern!(py, "name"))?;
            parts.found.push(Some(Part::Leaf(Term::atom(name.cast::<PyString>()?.to_str()?))));
            Part::Compound(parts.found.len() - 1, value.getattr(intern!(py, "args"))?)
        } else {
            Part::Leaf(self.leaf(&value)?)
        };
        parts.found.push(Some(part));
        parts.numbers.insert(address, (parts.found.len() - 1, value));
        Ok(parts.found.len() - 1)
    }

    fn leaf(&self, value: &Bound<'_, PyAny>) -> PyResult<Term> {
        let (py, address) = (value.py(), value.as_ptr().addr());
        if let Ok(text) = value.cast::<PyString>() {
            let is_string = value.is_instance(classes::string(py)?)?;
            Ok(if is_string { Term::string(text.to_str()?) } else { Term::atom(text.to_str()?) })
        } else if let Ok(truth) = value.cast::<PyBool>() {
            Ok(truth.is_true().into())
        } else if let Ok(float) = value.cast::<PyFloat>() {
            Ok(Term::float(float.value()))
        } else if value.is_instance(classes::variable(py)?)? {
            Ok(match self.originals.and_then(|originals| originals.get(&address)) {
                Some((_, original)) => original.clone(),
                None => Term::variable(value.getattr(intern!(py, "_key"))?.extract::<String>()?),
            })
        } else if value.is_instance(classes::handle(py)?)? {
            let object = value.getattr(intern!(py, "value"))?;
            Ok(self.handles.map_or_else(|| Term::atom("handle"), |handles| handles.handle(object).into()))
        } else if value.hasattr(intern!(py, "__index__"))? {
            big_integer(value).map(Term::big_integer)
        } else if value.is_instance(classes::fraction(py)?)? {
            let part = |name| big_integer(&value.getattr(name)?);
            let rational = Rational::new(part("numerator")?, part("denominator")?);
            rational
                .map(Term::rational)
                .ok_or_else(|| PyValueError::new_err("a Fraction has the denominator 0"))
        } else if value.is_none() {
            Err(PyTypeError::new_err(
                "None has no term, and as a variable it would match anything: give an atom, or Variable() for any",
            ))
        } else {
            let kind = value.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "`{kind}` has no term: convert the value, or wrap it in a Handle"
            )))
        }
    }
}

/// The term of a float, an integer that fits in a word, or a text of up to so many bytes.
#[inline]
fn plain_leaf(value: &Bound<'_, PyAny>, longest: usize) -> PyResult<Option<Term>> {
    Ok(if let Ok(text) = value.cast_exact::<PyString>() {
        Some(text.to_str()?).filter(|text| text.len() <= longest).map(Term::atom)
    } else if value.is_exact_instance_of::<PyInt>() {
        value.extract().ok().map(Term::integer)
    } else {
        value.cast_exact::<PyFloat>().ok().map(|float| Term::float(float.value()))
    })
}

/// By way of bytes, since Python's decimal text is slow and has a limit.
fn big_integer(value: &Bound<'_, PyAny>) -> PyResult<BigInteger> {
    let (value, options) = (value.call_method0("__index__")?, PyDict::new(value.py()));
    options.set_item("signed", true)?;
    let length = value.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let bytes = value.call_method("to_bytes", (length, "little"), Some(&options))?;
    Ok(BigInteger::from_le_bytes(bytes.extract()?))
}
