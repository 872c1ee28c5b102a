//! Exercises: lessons whose queries check a program that someone else is to write.
//!
//! An exercise is a plain Prolog file. A few comment lines say what is asked for and what is secret; the format
//! is in docs/teaching.md. `classroom` runs a program against one, and `marking` judges the answers.

mod classroom;
pub(crate) mod marking;

use std::sync::Arc;

use super::recording::{self, Exchange};
use crate::syntax::{Diagnostic, Lexer, Source, Span};

const PLACEHOLDER: &str = "% Write your answer here.\n";

/// A predicate's name and arity.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Indicator {
    pub name: String,
    pub arity: usize,
}

impl Indicator {
    fn parse(text: &str) -> Option<Self> {
        let (name, arity) = text.trim().rsplit_once('/')?;
        let (name, hidden) = name.strip_suffix('/').map_or((name, 0), |name| (name, 2));
        let arity = usize::from(arity.trim().parse::<u8>().ok()?) + hidden;
        let name = name.trim().parse::<crate::Term>().ok()?.as_ref().as_atom()?.to_owned();
        Some(Self { name, arity })
    }
}

impl std::fmt::Display for Indicator {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}/{}", crate::Term::atom(&self.name), self.arity)
    }
}

pub(crate) struct Exercise {
    pub source: Arc<Source>,
    /// What the learner must define, and the library's predicates that they may not use.
    pub define: Vec<Indicator>,
    pub without: Vec<Indicator>,
    /// The lines from each `% begin secret` to its `% end secret`, both included.
    secrets: Vec<Span>,
    /// Each `% budget:` line, with its number.
    budgets: Vec<(Span, u64)>,
}

/// The keyword and the rest of a comment line such as `% define: last/2`.
fn keyword(line: &str) -> Option<(String, &str)> {
    let comment = line.trim().strip_prefix('%')?.trim_start_matches('%');
    let (words, rest) = comment.split_once(':').unwrap_or((comment.trim_end_matches('.'), ""));
    Some((words.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(), rest.trim()))
}

impl Exercise {
    pub fn read(source: Source) -> Result<Self, Diagnostic> {
        let source = Arc::new(source);
        let (define, without, secrets, budgets) = Default::default();
        let mut exercise = Self { source: Arc::clone(&source), define, without, secrets, budgets };
        let (mut end, mut is_prose, mut open) = (0, false, None::<Span>);
        for line in source.text.split_inclusive('\n') {
            let span = Span::new(end, end + line.len());
            end = span.end;
            is_prose = (is_prose || line.starts_with("/*")) && !line.contains("*/");
            let Some((word, rest)) = keyword(line).filter(|_| !is_prose) else { continue };
            let mistake =
                |message: &str, hint: &str| Diagnostic::error(&source, span, message).with_hint(hint);
            match word.as_str() {
                "define" | "without" => {
                    let listed = rest
                        .trim_end_matches('.')
                        .split(',')
                        .map(Indicator::parse)
                        .collect::<Option<Vec<_>>>();
                    let hint = format!("write them as in `% {word}: last/2, reverse/2`");
                    let listed = listed.ok_or_else(|| mistake("this is not a list of predicates", &hint))?;
                    if word == "define" { &mut exercise.define } else { &mut exercise.without }
                        .extend(listed);
                }
                "budget" => {
                    let digits = rest
                        .trim_end_matches('.')
                        .trim_end_matches("inferences")
                        .trim()
                        .replace([',', '_'], "");
                    let wrong =
                        |_| mistake("this is not a number of inferences", "write it as in `% budget: 5,000`");
                    exercise.budgets.push((span, digits.parse().map_err(wrong)?));
                }
                "begin secret" if open.is_none() => open = Some(span),
                "end secret" if open.is_some() => {
                    exercise.secrets.extend(open.take().map(|first| first.to(span)))
                }
                "begin secret" | "end secret" => {
                    return Err(mistake(
                        "this has no partner",
                        "`% begin secret` and `% end secret` go in pairs",
                    ));
                }
                _ => {}
            }
        }
        if let Some(first) = open {
            let hint = "put `% end secret` on a line after the model answer";
            return Err(Diagnostic::error(&source, first, "this secret is never ended").with_hint(hint));
        } else if exercise.define.is_empty() {
            let hint = "an exercise names what is to be written, in a line such as `% define: last/2`";
            return Err(
                Diagnostic::error(&source, Span::default(), "this file is not an exercise").with_hint(hint)
            );
        }
        Ok(exercise)
    }

    pub fn has_answer(&self) -> bool {
        !self.secrets.is_empty()
    }

    fn is_secret(&self, offset: usize) -> bool {
        self.secrets.iter().any(|answer| (answer.start..answer.end).contains(&offset))
    }

    /// The secret part of the file, or the rest. Blanks stand for the other, so that every place stays the same.
    fn part(&self, is_secret: bool) -> Arc<Source> {
        let mut text = String::new();
        for line in self.source.text.split_inclusive('\n') {
            match self.is_secret(text.len()) == is_secret {
                true => text.push_str(line),
                false => text.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
            }
        }
        Arc::new(Source::new(&self.source.name, text))
    }

    /// The secret parts, but for those that start with a query.
    pub fn answer(&self) -> String {
        let inner = |answer: &Span| {
            let lines: Vec<&str> = answer.of(&self.source.text).lines().collect();
            lines[1..lines.len() - 1].join("\n").trim_matches('\n').to_owned() + "\n"
        };
        let is_program = |part: &String| {
            let mut lexer = Lexer::new(part, 0, false);
            lexer.token().is_ok_and(|first| first.span.of(part) != "?-")
        };
        self.secrets.iter().map(inner).filter(is_program).collect::<Vec<_>>().join("\n")
    }

    /// The file with these replies under its queries, and without its secret parts.
    fn handout(&self, exchanges: &[Exchange]) -> Result<String, Diagnostic> {
        let full = Self::read(Source::new(
            &self.source.name,
            recording::with_replies(&self.source.text, exchanges),
        ))?;
        let (text, mut handout, mut copied) = (&full.source.text, String::new(), 0);
        for (number, answer) in full.secrets.iter().enumerate() {
            handout += &text[copied..answer.start];
            handout += if number == 0 { PLACEHOLDER } else { "" };
            copied = answer.end;
        }
        Ok((handout + &text[copied..]).trim_end().to_owned() + "\n")
    }
}
