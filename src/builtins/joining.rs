//! Joining text, and the splitting that undoes it.

use super::arguments::text_of;
use super::text::{Form, append_simple, atomic_text, bind_text, operand_text, string_text, unify_text};
use crate::machine::{Attempt, Machine, Outcome};
use crate::term::{Atom, Cell, Fallible, Fault, ListEnd, Store};

/// The three arguments are the front, the back and the whole, and each that is bound is atomic.
fn concatenate(m: &mut Machine, form: Form) -> Fallible<Outcome> {
    let [front, back, whole] = [0, 1, 2].map(|position| m.argument(position));
    let both = |store: &Store, text: &mut String| {
        [front, back].into_iter().try_for_each(|part| append_simple(store, part, text))
    };
    if !m.flags.iso && bind_text(m, whole, form, both).is_some() {
        return Ok(Outcome::True);
    }
    if whole.is_variable() && (front.is_variable() || back.is_variable()) {
        return Err(Fault::instantiation());
    }
    let known = |term: Cell| (!term.is_variable()).then(|| operand_text(m, term, form, "atomic")).transpose();
    let (unknown, text) = match (known(front)?, known(back)?, known(whole)?) {
        (Some(a), Some(b), Some(all)) => return Ok((all.strip_prefix(&*a) == Some(&b)).into()),
        (Some(a), Some(b), None) => {
            m.store.reserve(2 * (a.len() + b.len()))?;
            (whole, Some([&*a, &*b].concat()))
        }
        (Some(a), None, Some(all)) => (back, all.strip_prefix(&*a).map(str::to_owned)),
        (None, Some(b), Some(all)) => (front, all.strip_suffix(&*b).map(str::to_owned)),
        _ => return Ok(each_split(form)),
    };
    text.map_or(Ok(false), |text| unify_text(m, unknown, &text, form)).map(Outcome::from)
}

fn each_split(form: Form) -> Outcome {
    let mut offset = 0;
    Outcome::search(move |m| {
        let whole = text_of(&m.store, m.argument(2))?.into_owned();
        let (front, back) = whole.split_at(offset);
        offset += back.chars().next().map_or(0, char::len_utf8);
        let unified = unify_text(m, m.argument(0), front, form)? && unify_text(m, m.argument(1), back, form)?;
        Ok(Attempt { unified, more: !back.is_empty() })
    })
}

/// %! atom_concat(?Front, ?Back, ?Whole) is nondet.
/// The atom Whole is Front followed by Back. Given only Whole, gives each way to split it.
/// @iso
pub(crate) fn atom_concat(m: &mut Machine) -> Fallible<Outcome> {
    concatenate(m, Form::Atom)
}

/// %! string_concat(?Front, ?Back, ?Whole) is nondet.
/// The string Whole is Front followed by Back. Given only Whole, gives each way to split it.
pub(crate) fn string_concat(m: &mut Machine) -> Fallible<Outcome> {
    concatenate(m, Form::String)
}

/// %! text_concat(?Front, ?Back, ?Whole) is nondet.
/// As `atom_concat/3` for any text. What it makes is a string if it was given one, or else a list if it was given one.
pub(crate) fn text_concat(m: &mut Machine) -> Fallible<Outcome> {
    let arguments = [0, 1, 2].map(|position| m.argument(position));
    let list_form = |&term: &Cell| {
        let first = m.store.heads(term).next();
        first.map(|first| if first.as_atom().is_some() { Form::Chars } else { Form::Codes })
    };
    let has_string = arguments.iter().any(|&term| m.store.cells().string(term).is_some());
    let form =
        if has_string { Form::String } else { arguments.iter().find_map(list_form).unwrap_or(Form::Atom) };
    for (position, term) in arguments.into_iter().enumerate() {
        if term.is_compound() || term == Cell::NIL {
            let text = string_text(&m.store, term)?.into_owned();
            let string = m.store.string(&text);
            m.set_argument(position, string);
        }
    }
    concatenate(m, form)
}

fn join(store: &Store, parts: Cell, separator: &str, whole: &mut String) -> Fallible<()> {
    if store.scan_list(parts).1 != ListEnd::Nil {
        store.items(parts)?;
    }
    for (position, part) in store.heads(parts).enumerate() {
        if position > 0 && !separator.is_empty() {
            whole.push_str(separator);
        }
        if append_simple(store, part, whole).is_none() {
            let text = atomic_text(store, part, "text")?;
            store.reserve(2 * (whole.len() + text.len()))?;
            store.watch.spend(text.len() / 8)?;
            whole.push_str(&text);
        }
        store.reserve(2 * whole.len())?;
        store.watch.spend(8 + separator.len() / 8)?;
    }
    Ok(())
}

/// `separator` is atomic.
fn unify_joined(m: &mut Machine, parts: Cell, separator: Cell, whole: Cell, form: Form) -> Fallible<bool> {
    let joined = m.store.with_text_buffer(|store, text| {
        join(store, parts, &atomic_text(store, separator, "text")?, text)?;
        form.build(store, text)
    })?;
    Ok(m.unify(whole, joined))
}

/// %! atomic_list_concat(+Parts, -Atom) is det.
/// %! concat_atom(+Parts, -Atom) is det.
/// Atom is the text of the atoms, numbers and strings in Parts, joined end to end.
pub(crate) fn atomic_list_concat(m: &mut Machine, parts: Cell, whole: Cell) -> Fallible<bool> {
    unify_joined(m, parts, Atom::EMPTY.into(), whole, Form::Atom)
}

/// %! atomic_list_concat(?Parts, +Separator, ?Atom) is det.
/// %! concat_atom(?Parts, +Separator, ?Atom) is det.
/// Atom is Parts with Separator between them. If Parts is not known, Atom is split into atoms at each Separator.
pub(crate) fn atomic_list_concat_with(
    m: &mut Machine,
    parts: Cell,
    separator: Cell,
    whole: Cell,
) -> Fallible<bool> {
    let is_open = match m.store.scan_list(parts).1 {
        ListEnd::Nil => m.store.heads(parts).any(Cell::is_variable),
        end => matches!(end, ListEnd::Variable(_)),
    };
    if !is_open {
        return unify_joined(m, parts, separator, whole, Form::Atom);
    }
    let between = atomic_text(&m.store, separator, "text")?.into_owned();
    let text = atomic_text(&m.store, whole, "atomic")?.into_owned();
    if between.is_empty() {
        return Err(Fault::domain("non_empty_atom", separator));
    }
    let mut atoms = Vec::new();
    for part in text.split(&between) {
        m.store.reserve(atoms.len() * 3 * size_of::<Cell>())?;
        m.store.watch.spend(8)?;
        atoms.push(m.store.atom(part));
    }
    let list = m.store.list(&atoms);
    Ok(m.unify(parts, list))
}

/// %! atomics_to_string(+Parts, -String) is det.
/// %! atomics_to_string(+Parts, +Separator, -String) is det.
/// String is the text of the atoms, numbers and strings in Parts, with Separator between them.
pub(crate) fn atomics_to_string(m: &mut Machine, parts: Cell, second: Cell) -> Fallible<bool> {
    let separator = if m.arity() == 3 { second } else { Atom::EMPTY.into() };
    unify_joined(m, parts, separator, m.argument(m.arity() - 1), Form::String)
}

/// %! atomic_concat(+Front, +Back, -Atom) is det.
/// Atom is the text of Front followed by that of Back.
pub(crate) fn atomic_concat(m: &mut Machine, front: Cell, back: Cell, whole: Cell) -> Fallible<bool> {
    let parts = m.store.list(&[front, back]);
    unify_joined(m, parts, Atom::EMPTY.into(), whole, Form::Atom)
}
