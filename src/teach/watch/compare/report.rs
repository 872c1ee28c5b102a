//! A comparison as a table, and as JSON.

use std::time::Duration;

use serde_json::json;

use super::{Comparison, Ending, Extent, Limit, Round, Trial};
use crate::teach::watch::layout::{Align, Column, bar, clipped, grouped, table};

const WIDEST_GOAL: usize = 48;

impl Trial {
    pub(super) fn is_finished(&self) -> bool {
        matches!(self.ending, Ending::Finished)
    }

    pub(super) fn solver_work(&self) -> u64 {
        self.cost.guesses + self.cost.propagations
    }

    pub(super) fn short_goal(&self) -> String {
        clipped(self.goal.trim(), WIDEST_GOAL)
    }

    /// A figure, which is only a lower bound if the goal did not finish.
    pub(super) fn figure(&self, figure: u64) -> String {
        format!("{}{}", if matches!(self.ending, Ending::Stopped(_)) { "≥ " } else { "" }, grouped(figure))
    }

    pub(super) fn remark(&self) -> &'static str {
        match (&self.ending, self.same_answers) {
            (Ending::Stopped(Limit::Inferences), _) => "stopped: inference limit",
            (Ending::Stopped(Limit::Time), _) => "stopped: time limit",
            (Ending::Stopped(Limit::Memory), _) => "stopped: memory limit",
            (Ending::Raised(_), _) => "error",
            (Ending::Finished, Some(false)) => "different answers",
            (Ending::Finished, _) => "",
        }
    }
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.2} ms", seconds * 1000.0),
    }
}

/// How many times `base` the count is.
fn multiple(count: u64, base: Option<u64>) -> String {
    match base.filter(|&base| base > 0).map(|base| count as f64 / base as f64) {
        None => String::new(),
        Some(ratio @ 100.0..) => format!("{}×", grouped(ratio.round() as u64)),
        Some(ratio) => format!("{ratio:.1}×"),
    }
}

impl Round {
    fn json(&self) -> String {
        let line = |trial: &Trial| {
            let stopped = match trial.ending {
                Ending::Finished => None,
                Ending::Stopped(Limit::Inferences) => Some("inferences"),
                Ending::Stopped(Limit::Time) => Some("time"),
                Ending::Stopped(Limit::Memory) => Some("memory"),
                Ending::Raised(_) => Some("error"),
            };
            let fields = [
                ("goal", json!(trial.goal)),
                ("n", json!(self.size)),
                ("answers", json!(trial.answers)),
                ("inferences", json!(trial.cost.inferences)),
                ("guesses", json!(trial.cost.guesses)),
                ("propagations", json!(trial.cost.propagations)),
                ("seconds", json!(trial.cost.wall.as_micros() as f64 / 1e6)),
                ("same_answers", json!(trial.same_answers)),
                ("stopped", json!(stopped)),
            ];
            format!("{{{}}}\n", fields.map(|(name, value)| format!("\"{name}\":{value}")).join(","))
        };
        self.trials.iter().map(line).collect()
    }

    /// The trial's inferences as a multiple of the fewest that a goal finished in.
    pub(super) fn ratio(&self, trial: &Trial) -> String {
        let least = self.trials.iter().filter(|own| own.is_finished()).map(|own| own.cost.inferences).min();
        let ratio = multiple(trial.cost.inferences, least);
        match trial.ending {
            Ending::Stopped(_) if !ratio.is_empty() => format!("≥ {ratio}"),
            Ending::Finished => ratio,
            _ => String::new(),
        }
    }
}

/// One line of the table.
struct Row<'a> {
    round: &'a Round,
    trial: &'a Trial,
    is_first: bool,
    /// The same goal in the round before.
    before: Option<&'a Trial>,
}

impl Comparison {
    pub(super) fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.rounds.iter().flat_map(|round| &round.trials)
    }

    /// The latest round, as one JSON object a line.
    pub fn json(&self) -> String {
        self.rounds.last().map(Round::json).unwrap_or_default()
    }

    /// A line for each goal that raised an exception, and each different exception of it.
    pub fn errors(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for trial in self.trials() {
            if let Ending::Raised(error) = &trial.ending {
                let line = format!("error: {}: {error}\n", trial.short_goal());
                lines.extend((!lines.contains(&line)).then_some(line));
            }
        }
        lines.concat()
    }

    /// Whether the goals give the same answers, in a sentence.
    pub(super) fn verdict(&self) -> &'static str {
        let verdicts: Vec<Option<bool>> = self
            .rounds
            .iter()
            .flat_map(|round| round.trials.iter().skip(1))
            .map(|own| own.same_answers)
            .collect();
        match self.extent {
            Extent::FirstAnswer => "Each goal ran to its first answer, so the answers are not compared.",
            _ if verdicts.is_empty() => "",
            _ if verdicts.contains(&Some(false)) => "The goals do not give the same answers.",
            _ if !verdicts.contains(&None) => "The goals give the same answers.",
            _ if verdicts.contains(&Some(true)) => "The goals give the same answers wherever they finished.",
            _ => "The answers are not compared, because a goal did not finish.",
        }
    }

    /// The table, and the plot of growth if there are several rounds.
    pub fn text(&self) -> String {
        self.report(true)
    }

    /// Only if `is_live` has it times, guesses and propagations.
    pub(super) fn report(&self, is_live: bool) -> String {
        let mut rows = Vec::new();
        for (number, round) in self.rounds.iter().enumerate() {
            rows.extend(round.trials.iter().enumerate().map(|(position, trial)| {
                let before = number.checked_sub(1).map(|before| &self.rounds[before].trials[position]);
                Row { round, trial, is_first: position == 0, before }
            }));
        }
        let column = |heading, align, cell: &dyn Fn(&Row<'_>) -> String| {
            Column(heading, align, rows.iter().map(cell).collect())
        };
        let has_solver = is_live && self.trials().any(|trial| trial.solver_work() > 0);
        let size = |row: &Row<'_>| {
            row.round.size.filter(|_| row.is_first).map(|size| size.to_string()).unwrap_or_default()
        };
        let growth = |Row { trial, before, .. }: &Row<'_>| {
            let before = before.filter(|before| before.is_finished() && trial.is_finished());
            multiple(trial.cost.inferences, before.map(|before| before.cost.inferences))
        };
        let bar = |Row { round, trial, .. }: &Row<'_>| {
            bar(trial.cost.inferences, round.trials.iter().map(|own| own.cost.inferences).max().unwrap_or(0))
        };
        let columns = [
            self.variable.as_deref().map(|name| column(name, Align::Right, &size)),
            Some(column("goal", Align::Left, &|row| row.trial.short_goal())),
            Some(column("answers", Align::Right, &|row| row.trial.figure(row.trial.answers))),
            Some(column("inferences", Align::Right, &|row| row.trial.figure(row.trial.cost.inferences))),
            has_solver.then(|| column("guesses", Align::Right, &|row| grouped(row.trial.cost.guesses))),
            has_solver
                .then(|| column("propagations", Align::Right, &|row| grouped(row.trial.cost.propagations))),
            (self.rounds.len() > 1).then(|| column("growth", Align::Right, &growth)),
            is_live.then(|| column("time", Align::Right, &|row| duration(row.trial.cost.wall))),
            Some(column("ratio", Align::Right, &|row| row.round.ratio(row.trial))),
            Some(column("", Align::Left, &bar)),
            Some(column("", Align::Left, &|row| row.trial.remark().to_owned())),
        ];
        let mut text = table(&columns.into_iter().flatten().collect::<Vec<_>>());
        if self.rounds.len() > 1 {
            text = text + "\n" + &self.text_plot();
        }
        let caution = if has_solver {
            "The ratio is of inferences alone: a native solver's work is in its guesses and propagations."
        } else {
            ""
        };
        let differs = self.trials().any(|trial| trial.same_answers == Some(false));
        let residue = if differs && self.trials().any(|trial| trial.has_constraints) {
            "The constraints left on an answer count as they are written: label the variables to compare solutions."
        } else {
            ""
        };
        let remarks: String = [self.verdict(), residue, caution]
            .iter()
            .filter(|own| !own.is_empty())
            .flat_map(|own| [own, "\n"])
            .collect();
        if remarks.is_empty() { text } else { text + "\n" + &remarks }
    }
}
