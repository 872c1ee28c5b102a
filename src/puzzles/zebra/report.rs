//! What the commands say about a puzzle: its solutions, its audit, a verdict, a worked solution.

use std::fmt::Write;

use super::audit::{Verdict, no_solution};
use super::deduction::explain::Step;
use super::english::grammar::{clue_numbers, joined};
use super::english::riddle::RiddleOptions;
use super::error::Result;
use super::layout::{Category, Item, Line};
use super::notation::text::Notation;
use super::puzzle::Puzzle;
use super::solution::Solution;
use crate::puzzles::Control;
use crate::term::TermRef;

/// Lines of text, and whether they amount to yes.
pub(crate) struct Report {
    pub(crate) text: String,
    pub(crate) is_yes: bool,
}

/// The solutions of a puzzle, counted up to a cap.
pub(crate) struct Census {
    pub(crate) first: Option<Solution>,
    pub(crate) count: u64,
    /// Whether there are more than were counted.
    pub(crate) is_capped: bool,
}

impl Census {
    pub(crate) fn is_unique(&self) -> bool {
        self.count == 1 && !self.is_capped
    }
}

impl Puzzle {
    pub(crate) fn census(&self, cap: u64, control: &mut Control<'_>) -> Result<Census> {
        let mut search = self.search();
        let mut census = Census { first: None, count: 0, is_capped: false };
        while let Some(solution) = search.next(control)? {
            if census.count == cap {
                return Ok(Census { is_capped: true, ..census });
            }
            census.first.get_or_insert(solution);
            census.count += 1;
        }
        Ok(census)
    }

    /// The heading, then each of these clues on a line with its number.
    fn citing(&self, heading: &str, clues: &[usize]) -> String {
        let mut notation = Notation::new();
        let lines = clues.iter().map(|&clue| {
            format!("{:>4}. {}\n", clue + 1, notation.write(&self.categories.clue_term(&self.clues[clue])))
        });
        format!("{heading}\n{}", lines.collect::<String>())
    }

    fn conflict_report(&self, control: &mut Control<'_>) -> Result<Report> {
        let conflict = self.conflict(&mut self.search(), control)?;
        Ok(Report { text: self.citing(&no_solution(&conflict), &conflict), is_yes: false })
    }

    pub(crate) fn solve_report(&self, cap: u64, control: &mut Control<'_>) -> Result<Report> {
        let census = self.census(cap, control)?;
        let text = match &census.first {
            None => return self.conflict_report(control),
            Some(solution) if census.is_unique() => {
                self.table(solution) + &self.answered(|line| Some(solution.partner(line)))
            }
            Some(_) => {
                let more = if census.is_capped { "more than " } else { "" };
                let noun = if census.count == 1 { "solution" } else { "solutions" };
                format!(
                    "{more}{} {noun}; these cells are certain:\n{}",
                    census.count,
                    self.certain_cells(control)?
                )
            }
        };
        Ok(Report { text, is_yes: true })
    }

    fn answered(&self, answer: impl Fn(Line) -> Option<Item>) -> String {
        let questions = self.worded(&RiddleOptions::default()).questions.into_iter().zip(&self.questions);
        let answer = |line| {
            answer(line).map_or_else(|| "(not certain)".to_owned(), |item| self.categories.value_text(item))
        };
        questions.map(|(question, &line)| format!("{question} {}\n", answer(line))).collect()
    }

    fn certain_cells(&self, control: &mut Control<'_>) -> Result<String> {
        let (groups, layout) = (self.certain_groups(control)?, self.layout());
        let partner = |line: Line| {
            let group = groups.iter().find(|group| group.contains(&line.item)).map_or(&[][..], Vec::as_slice);
            group.iter().copied().chain([line.item]).find(|item| item.category == line.category)
        };
        let cell =
            |line| partner(line).map_or_else(|| "?".to_owned(), |item| self.categories.value_text(item));
        let row = |item: Item| layout.categories().map(|category| cell(item.against(category))).collect();
        let mut text = self.draw_table(&layout.items_of(Category::FIRST).map(row).collect::<Vec<_>>());
        for group in groups.iter().filter(|group| group[0].category != Category::FIRST) {
            text += &format!(
                "{} go together\n",
                joined(group.iter().map(|&item| self.categories.item_text(item)), "and")
            );
        }
        Ok(text + &self.answered(partner))
    }

    pub(crate) fn audit_report(&self, control: &mut Control<'_>) -> Result<Report> {
        let audit = self.audit(control)?;
        if !audit.conflict.is_empty() {
            return Ok(Report {
                text: self.citing(&no_solution(&audit.conflict), &audit.conflict),
                is_yes: false,
            });
        }
        let uniqueness = if audit.is_unique {
            "unique: there is one solution"
        } else {
            "not unique: there are several solutions"
        };
        let redundancy = match audit.redundant[..] {
            [] if audit.is_unique => "minimal: every clue is needed".to_owned(),
            [] => "every clue is needed".to_owned(),
            [_] => format!("redundant: {}", clue_numbers(&audit.redundant)),
            _ => format!(
                "redundant: {} (any one can go, though perhaps not all)",
                clue_numbers(&audit.redundant)
            ),
        };
        Ok(Report {
            text: format!("{uniqueness}\n{}", self.citing(&redundancy, &audit.redundant)),
            is_yes: audit.is_unique,
        })
    }

    pub(crate) fn verdict_report(&self, clue: TermRef<'_>, control: &mut Control<'_>) -> Result<Report> {
        let verdict = self.judge(clue, control)?;
        let (name, clues) = (verdict.name(), verdict.responsible());
        let reason = match (&verdict, clue_numbers(clues), clues.is_empty()) {
            (Verdict::Ok, ..) => "it adds information".to_owned(),
            (Verdict::Duplicate(_), numbers, _) => format!("it says the same as {numbers}"),
            (Verdict::Implied(_), _, true) => "it always holds".to_owned(),
            (Verdict::Implied(_), numbers, _) => format!("it follows from {numbers}"),
            (Verdict::Conflicting(_), _, true) => "it can never hold".to_owned(),
            (Verdict::Conflicting(_), numbers, _) => format!("it has no solution with {numbers}"),
            (Verdict::Invalid(_), _, true) => "it is false of the known solution".to_owned(),
            (Verdict::Invalid(_), numbers, _) => {
                format!("it is false of the known solution, and has no solution with {numbers}")
            }
        };
        Ok(Report { text: self.citing(&format!("{name}: {reason}"), clues), is_yes: verdict == Verdict::Ok })
    }

    /// Gives the worked solution to `print` piece by piece, since with grids it can be very long. With
    /// `hint` it is only the next step. True if no mark is wrong and the steps do not get stuck.
    pub(crate) fn tell_explanation<E: From<super::Error>>(
        &self,
        hint: bool,
        with_grids: bool,
        control: &mut Control<'_>,
        mut print: impl FnMut(&str) -> std::result::Result<(), E>,
    ) -> std::result::Result<bool, E> {
        if self.search().first(control)?.is_none() {
            return print(&self.conflict_report(control)?.text).map(|()| false);
        }
        let (mut explanation, mut notation) = (self.explain(control)?, Notation::new());
        let wrong_marks = explanation.wrong_marks();
        for mark in &wrong_marks {
            print(&format!("wrong mark: {}\n", notation.write(mark)))?;
        }
        if !hint && !self.clues.is_empty() {
            print(&(self.citing("clues:", &Vec::from_iter(0..self.clues.len())) + "\nsteps:\n"))?;
        }
        let mut number = 0;
        while let Some(step) = explanation.next_step(control)? {
            number += 1;
            print(&step_text(&if hint { "hint:".to_owned() } else { format!("{number:>4}.") }, &step))?;
            if hint {
                print(&self.citing("", &step.clues)[1..])?;
            }
            if with_grids {
                print(&format!("\n{}\n", explanation.grid()))?;
            }
            if hint {
                return Ok(wrong_marks.is_empty());
            }
        }
        match self.only_solution(control)? {
            None => print("the techniques get no further: the puzzle has several solutions\n")?,
            Some(_) if hint => print("the grid is finished\n")?,
            Some(solution) => {
                let answers = self.answered(|line| Some(solution.partner(line)));
                print(&format!(
                    "\n{}{answers}grade: {}\n",
                    self.table(&solution),
                    self.grade_of_unique(control)?
                ))?;
            }
        }
        Ok(wrong_marks.is_empty() && explanation.is_finished())
    }
}

fn step_text(label: &str, step: &Step) -> String {
    let mut text = format!("{label} {}", step.technique);
    if step.technique != super::Technique::Clue && !step.clues.is_empty() {
        let _ = write!(text, " ({})", clue_numbers(&step.clues));
    }
    format!("{text}: {}\n", step.to_string().replace('\n', "\n      "))
}

impl Verdict {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Duplicate(_) => "duplicate",
            Self::Implied(_) => "implied",
            Self::Conflicting(_) => "conflicting",
            Self::Invalid(_) => "invalid",
        }
    }

    pub(crate) fn responsible(&self) -> &[usize] {
        match self {
            Self::Ok => &[],
            Self::Duplicate(clue) => std::slice::from_ref(clue),
            Self::Implied(clues) | Self::Conflicting(clues) | Self::Invalid(clues) => clues,
        }
    }
}
