//! The option lists of the puzzle predicates. An option that is not known is an error, never ignored.

use crate::{Context, Error, FromTerm, Result, Term, View};

/// A list of `name(Value)` terms, all with known names.
pub(super) struct Options(Vec<Term>);

fn parts(option: &Term) -> Option<(&str, crate::TermRef<'_>)> {
    let View::Compound(name, arguments) = option.view() else { return None };
    arguments.to_array().map(|[value]| (name, value))
}

impl Options {
    pub fn new(options: Vec<Term>, names: &[&str]) -> Result<Self> {
        match options.iter().find(|option| parts(option).is_none_or(|(name, _)| !names.contains(&name))) {
            None => Ok(Self(options)),
            Some(option) if matches!(option.view(), View::Variable(_)) => {
                Err(Error::type_error("option", option))
            }
            Some(option) => {
                let known: Vec<String> = names.iter().map(|name| format!("{name}(_)")).collect();
                Err(Error::domain_error("option", option, &format!("the options are {}", known.join(", "))))
            }
        }
    }

    /// The value of the first option with this name.
    pub fn get<T: FromTerm>(&self, name: &str) -> Result<Option<T>> {
        let found = self.0.iter().filter_map(parts).find(|(own, _)| *own == name);
        found.map(|(_, value)| T::from_term(value)).transpose()
    }

    /// What an option's word stands for.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(word) = self.get::<String>(name)? else { return Ok(None) };
        let chosen = choices.iter().find(|(own, _)| *own == word).map(|&(_, value)| Some(value));
        chosen.ok_or_else(|| {
            let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
            Error::domain_error(name, word, &format!("write one of {}", words.join(", ")))
        })
    }

    /// The `seed` option, or else a seed from the engine's generator, short enough to type again.
    pub fn seed(&self, context: &mut Context<'_>) -> Result<u64> {
        Ok(self.get("seed")?.unwrap_or_else(|| context.random() >> 32))
    }
}
