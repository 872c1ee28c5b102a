//! The command line: arguments, the REPL and rendering.

mod abc;

mod batch;
mod book;
mod check;
mod compare;
mod course;
mod exercise;
mod grids;
mod input;
mod junit;
mod lesson;
mod logic;
mod marking;
mod options;
mod output;
mod pencil;
mod printer;
mod program;
mod repl;
mod run;
mod screen;
mod signals;
mod status;
mod sudoku;
mod terminal;
mod test;
mod toplevel;

mod tree;
mod words;
mod zebra;

use std::ffi::OsString;

use clap::{Args, Parser, Subcommand};

use status::{CommandResult, Status};

/// A Prolog for solving puzzles by describing them, and for seeing what a search costs.
#[derive(Parser)]
#[command(name = "grevy", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:\n  grevy lesson\n  grevy family.pl\n  grevy family.pl -g main -t halt")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    toplevel: toplevel::Arguments,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Lesson(lesson::Arguments),
    Exercise(exercise::Arguments),
    Check(check::Arguments),
    Compare(compare::Arguments),
    Tree(tree::Arguments),
    Test(test::Arguments),
    Zebra(zebra::Arguments),
    Sudoku(sudoku::Arguments),
    Abc(abc::Arguments),
    Book(book::Arguments),
    Logic(logic::Arguments),
}

/// Runs the command that the process's arguments name.
/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn main(mut words: Vec<OsString>) -> u8 {
    let is_command = |word: &str| word == "help" || Command::has_subcommand(word);
    if words.get(1).is_some_and(|first| !first.to_str().is_some_and(is_command)) {
        let mut options = toplevel::Arguments::augment_args(clap::Command::new("").version(""));
        options.build();
        words::mark_program_arguments(&options, &mut words);
    }
    status::exit_code(match Arguments::try_parse_from(words) {
        Ok(arguments) => run(arguments),
        Err(reply) => reply.print().map_err(Into::into).map(|()| match reply.use_stderr() {
            true => Status::Error,
            false => Status::Done,
        }),
    })
}

/// A remark for a file that cannot be read, if its name is nearly that of a command.
fn command_like(file: &std::path::Path) -> String {
    let (word, commands) = (file.to_string_lossy(), Command::augment_subcommands(clap::Command::new("")));
    let mut names = commands.get_subcommands().map(clap::Command::get_name);
    let near = names.find(|name| strsim::osa_distance(name, &word) <= name.len() / 4);
    near.map(|name| format!("; did you mean `grevy {name}`?")).unwrap_or_default()
}

fn run(arguments: Arguments) -> CommandResult {
    match arguments.command {
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Lesson(arguments)) => lesson::run(arguments),
        Some(Command::Exercise(arguments)) => exercise::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Compare(arguments)) => compare::run(arguments),
        Some(Command::Tree(arguments)) => tree::run(arguments),
        Some(Command::Test(arguments)) => test::run(arguments),
        Some(Command::Sudoku(arguments)) => sudoku::run(arguments),
        Some(Command::Abc(arguments)) => abc::run(arguments),
        Some(Command::Book(arguments)) => book::run(arguments),
        Some(Command::Logic(arguments)) => logic::run(arguments),
        Some(Command::Zebra(arguments)) => zebra::run(arguments),
        None => toplevel::run(arguments.toplevel),
    }
}
