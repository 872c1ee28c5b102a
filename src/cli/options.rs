//! The options of every command that runs Prolog, and the engine that they make.

use std::io::{self, IsTerminal};
use std::time::Duration;

use console::{Key, Term};

use crate::api::Terminals;
use crate::teach::screen::takes_colour;
use crate::{Engine, Limits};

const MARKING_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineOptions {
    /// Follow the ISO standard throughout
    #[arg(long)]
    pub iso: bool,
    /// Seed the random numbers
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop each query after this many inferences
    #[arg(long, value_name = "N")]
    max_inferences: Option<u64>,
    /// The memory limit, such as 512M or 2G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = size)]
    max_memory: usize,
    /// Stop each query after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Run the engine in a way that checks it
    #[arg(long, hide = true)]
    self_check: Option<SelfCheck>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum SelfCheck {
    /// Collect garbage at every call
    Collect,
    /// Compile each goal that is called as a term at its first call
    Eager,
    /// Compile nothing
    Interpret,
}

fn size(text: &str) -> Result<usize, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_lowercase().trim_end_matches('b').trim_end_matches('i') {
        "" => Some(0),
        "k" => Some(10),
        "m" => Some(20),
        "g" => Some(30),
        _ => None,
    };
    let bytes =
        shift.zip(number.trim().parse::<f64>().ok()).map(|(shift, number)| number * f64::from(1 << shift));
    match bytes {
        Some(bytes) if (f64::from(1 << 20)..=16.0 * f64::from(1 << 30)).contains(&bytes) => {
            Ok(bytes as usize)
        }
        Some(_) => Err("the limit must be from 1M to 16G".to_owned()),
        None => Err("expected a size such as 512M or 2G".to_owned()),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2.5")
}

/// The tracer's next command. Ctrl-C and Ctrl-D abort.
fn read_tracer_key() -> io::Result<char> {
    Ok(match Term::stderr().read_key_raw()? {
        Key::CtrlC | Key::Char('\u{4}') => 'a',
        Key::Char(key) => key,
        Key::Enter => 'c',
        _ => 'h',
    })
}

impl EngineOptions {
    /// `limits` are those that hold where the options set none.
    fn engine_within(&self, limits: Limits) -> Engine {
        let mut engine = Engine::new();
        let limits = limits.memory(self.max_memory);
        let limits = self.max_inferences.map_or(limits, |most| limits.inferences(most));
        engine.set_limits(self.timeout.map_or(limits, |time| limits.time(time)));
        engine.set_iso(self.iso);
        self.seed.into_iter().for_each(|seed| engine.set_seed(seed));
        engine
    }

    /// An engine for a program that is being marked: it always ends, reaches nothing, and gives the same each time.
    pub fn closed_engine(&self, inferences: u64) -> Engine {
        let mut engine = self.engine_within(Limits::default().inferences(inferences).time(MARKING_TIME));
        engine.set_seed(self.seed.unwrap_or(0));
        engine
    }

    /// An engine with the process's streams and files.
    pub fn engine(&self) -> Engine {
        let mut engine = self.engine_within(Limits::default());
        engine.set_system_access(true);
        engine.use_standard_streams(Terminals {
            input: io::stdin().is_terminal(),
            output: io::stdout().is_terminal(),
            output_takes_colour: takes_colour(&io::stdout()),
            errors_take_colour: takes_colour(&io::stderr()),
        });
        if io::stdin().is_terminal() && io::stderr().is_terminal() {
            engine.steer_tracer_by(read_tracer_key);
        }
        match self.self_check {
            Some(SelfCheck::Collect) => engine.collect_at_every_call(),
            Some(SelfCheck::Eager) => engine.compile_calls_at_once(),
            Some(SelfCheck::Interpret) => engine.compile_nothing(),
            None => {}
        }
        engine
    }
}
