//! `grevy logic`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use super::grids::located;
use super::input::read_input;
use super::status::{CommandResult, Status};
use crate::puzzles::Control;
use crate::puzzles::logic::{Cnf, Formula, Verdict, Verdicts};
use crate::puzzles::source::counted;

/// Decide whether the clauses of a DIMACS file can be satisfied
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'p cnf 2 2\\n1 2 0\\n-1 0\\n' | grevy logic -")]
pub(super) struct Arguments {
    /// The file; `-` is standard input
    file: PathBuf,
}

pub(super) fn run(arguments: Arguments) -> CommandResult {
    let input = read_input(&arguments.file)?;
    if !Cnf::is_dimacs(&input.text) {
        return Err(
            format!("{}: not a DIMACS file: it has no line `p cnf VARIABLES CLAUSES`", input.name).into()
        );
    }
    let cnf: Cnf = input.text.parse().map_err(|error| located(&input.name, &error))?;
    let mut output = BufWriter::new(io::stdout().lock());
    let status = write_answer(&mut output, cnf.solve(&mut Control::default())?.as_deref())?;
    output.flush()?;
    Ok(status)
}

fn write_answer(output: &mut impl Write, model: Option<&[bool]>) -> io::Result<Status> {
    let Some(model) = model else {
        writeln!(output, "s UNSATISFIABLE")?;
        return Ok(Status::No);
    };
    write!(output, "s SATISFIABLE\nv")?;
    for (variable, &value) in (1..).zip(model) {
        write!(output, " {}", if value { variable } else { -variable })?;
    }
    writeln!(output, " 0")?;
    Ok(Status::Done)
}

/// Writes colour codes, so `output` is to be an `anstream` stream, which drops them where they are unwanted.
#[cfg_attr(not(test), expect(dead_code, reason = "no command loads a knowledge base yet"))]
fn write_verdicts(output: &mut impl Write, knowledge: &Formula, verdicts: &Verdicts) -> io::Result<Status> {
    match verdicts {
        Verdicts::Consistent(verdicts) => {
            for (symbol, verdict) in knowledge.symbols().iter().zip(verdicts) {
                let (word, colour) = match verdict {
                    Verdict::Yes => ("YES", AnsiColor::Green),
                    Verdict::Maybe => ("MAYBE", AnsiColor::Yellow),
                    Verdict::No => ("NO", AnsiColor::Red),
                };
                let style = colour.on_default().bold();
                writeln!(output, "{style}{word:<5}{style:#}  {symbol}")?;
            }
            Ok(Status::Done)
        }
        Verdicts::Contradictory(conflict) => {
            let style = Style::new().bold();
            let reason = match conflict.len() {
                1 => "This formula can never hold".to_owned(),
                count => format!("These {} cannot all hold, though any fewer can", counted(count, "formula")),
            };
            writeln!(output, "{style}The knowledge is contradictory.{style:#} {reason}:")?;
            let width = conflict.last().map_or(0, |last| (last + 1).to_string().len());
            for &index in conflict {
                writeln!(
                    output,
                    "  {:>width$}. {}",
                    index + 1,
                    knowledge.fact_text(index).unwrap_or_default()
                )?;
            }
            Ok(Status::No)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Term;

    fn report(knowledge: &str) -> (String, Status) {
        let knowledge = Formula::from_term(knowledge.parse::<Term>().unwrap().as_ref()).unwrap();
        let verdicts = knowledge.verdicts(&mut Control::default()).unwrap();
        let mut bytes = Vec::new();
        let status = write_verdicts(&mut bytes, &knowledge, &verdicts).unwrap();
        (String::from_utf8(bytes).unwrap(), status)
    }

    fn plain(text: &str) -> String {
        anstream::adapter::strip_str(text).to_string()
    }

    #[test]
    fn each_verdict_has_its_colour() {
        let (text, status) = report("[rain, not(dry), or(rain, 'Hose')]");
        assert_eq!(
            (plain(&text).as_str(), status),
            ("MAYBE  'Hose'\nNO     dry\nYES    rain\n", Status::Done)
        );
        assert!(["\x1b[33mMAYBE", "\x1b[31mNO", "\x1b[32mYES"].iter().all(|word| text.contains(word)));
    }

    #[test]
    fn a_contradiction_is_shown_without_the_innocent_formulas() {
        let (text, status) = report("[rain, or(sun, rain), implies(rain, wet), not(wet)]");
        let expected = "The knowledge is contradictory. These 3 formulas cannot all hold, though any fewer can:\n  \
            1. rain\n  3. rain => wet\n  4. ¬wet\n";
        assert_eq!((plain(&text).as_str(), status), (expected, Status::No));
    }
}
