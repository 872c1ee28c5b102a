//! What an interactive session needs of its engine besides queries.

use super::{Engine, Error, Result};
use crate::database::Definition;
use crate::load::Loader;
use crate::stream::{Buffering, StreamId};
use crate::term::{Atom, Fallible, Term};

/// What is behind the process's standard streams.
#[derive(Clone, Copy)]
pub(crate) struct Terminals {
    pub input: bool,
    pub output: bool,
    pub output_takes_colour: bool,
    pub errors_take_colour: bool,
}

impl Engine {
    /// Gives the program the process's standard streams.
    pub(crate) fn use_standard_streams(&mut self, terminals: Terminals) {
        self.set_input(std::io::stdin());
        self.set_error_output(std::io::stderr());
        self.set_flag("color_term", terminals.output_takes_colour.into());
        let m = &mut *self.machine;
        let buffering = if terminals.output { Buffering::Line } else { Buffering::Full };
        m.streams.set_user_output(Box::new(std::io::stdout()), buffering);
        let streams = [
            (StreamId::USER_INPUT, terminals.input && terminals.output),
            (StreamId::USER_OUTPUT, terminals.output),
        ];
        for (id, is_terminal) in streams {
            m.streams.get_mut(id).into_iter().for_each(|stream| stream.is_terminal = is_terminal);
        }
        Loader::of(m).colour = terminals.errors_take_colour;
    }

    /// Sets one of the flags that only programs read, such as `argv`.
    pub(crate) fn set_flag(&mut self, name: &str, value: Term) {
        self.machine.flags.other.insert(name.to_owned(), value);
    }

    pub(crate) fn collect_at_every_call(&mut self) {
        self.machine.flags.always_collect = true;
    }

    pub(crate) fn compile_nothing(&mut self) {
        self.machine.flags.interpret = true;
    }

    /// Compiles each goal that is called as a term at its first call, to check that code.
    pub(crate) fn compile_calls_at_once(&mut self) {
        self.machine.flags.eager = true;
    }

    pub(crate) fn reads_iso_only(&self) -> bool {
        self.machine.flags.read.iso
    }

    /// The name and the arity of each predicate that the program defines, in any module.
    pub(crate) fn own_predicates(&self) -> impl Iterator<Item = (&str, usize)> {
        let (database, store) = (&self.machine.database, &self.machine.store);
        let own = database.ids().map(|id| &database[id]).filter(|predicate| {
            predicate.definition() != Definition::Undefined && !database.is_library(predicate.module)
        });
        own.map(|predicate| (store.text(predicate.functor.name()), predicate.functor.arity()))
    }

    /// Whether any clause is the program's own.
    pub(crate) fn has_program(&self) -> bool {
        let database = &self.machine.database;
        database.ids().any(|id| database[id].has_clauses() && !database.is_library(database[id].module))
    }

    /// The names of the library's predicates, in order, once for each arity.
    pub(crate) fn library_names() -> impl Iterator<Item = &'static str> {
        crate::catalogue::public().map(|(name, ..)| name)
    }

    /// The text of the next query on `user_input`, so that `read/1` finds what follows it.
    pub(crate) fn read_query_text(&mut self) -> Result<Option<String>> {
        let m = &mut *self.machine;
        let mut read = || -> Fallible<Option<String>> {
            let mut input = m.streams.input(&mut m.store, Some(Atom::USER_INPUT.into()), None)?;
            let text = input.clause_text(&m.flags.read)?;
            // The blank end of the query's line is not the program's input.
            while text.is_some() && matches!(input.peek_character()?, Some(' ' | '\t' | '\r' | '\n')) {
                if input.character()? == Some('\n') {
                    break;
                }
            }
            Ok(text)
        };
        read().map_err(|fault| Error::from_fault(m, fault))
    }
}
