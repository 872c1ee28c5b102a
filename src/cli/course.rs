//! The built-in lessons and exercises, and the text of a lesson as a learner sees it.

use anstyle::{AnsiColor, Style};

use super::screen::{BOLD, painted};
use grevy::teach::recording::is_recorded;

/// The first line of a built-in lesson is this and a number, which gives its place in the list.
const ORDER: &str = "% order:";
const EXERCISES_LINE: &str = "% exercises:";
const HEADING: Style = BOLD.underline();
const CODE: Style = AnsiColor::Cyan.on_default();

/// A lesson or an exercise that is compiled in.
pub(super) struct BuiltIn {
    /// The name of its file, without `.pl`.
    pub name: &'static str,
    pub text: &'static str,
}

static LESSONS: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
static EXERCISES: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/exercises.rs"));

/// The exercises that a lesson names in its `% exercises:` line.
pub(super) fn exercises_of(lesson: &str) -> Vec<&str> {
    let listed = lesson.lines().filter_map(|line| line.strip_prefix(EXERCISES_LINE));
    listed.flat_map(|names| names.split(',')).map(str::trim).filter(|name| !name.is_empty()).collect()
}

impl BuiltIn {
    /// In the order in which to take them.
    pub fn lessons() -> Vec<&'static Self> {
        let mut lessons: Vec<_> = LESSONS.iter().collect();
        lessons.sort_by_key(|lesson| lesson.order().unwrap_or(u32::MAX));
        lessons
    }

    /// In the order of their lessons.
    pub fn exercises() -> Vec<&'static Self> {
        Self::lessons()
            .iter()
            .flat_map(|lesson| exercises_of(lesson.text))
            .filter_map(Self::exercise)
            .collect()
    }

    pub fn lesson(name: &str) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.name == name)
    }

    pub fn exercise(name: &str) -> Option<&'static Self> {
        EXERCISES.iter().find(|exercise| exercise.name == name)
    }

    /// The command for the step of the course that follows this one.
    pub fn next_command(&self) -> Option<String> {
        let mut steps = Self::lessons().into_iter().flat_map(|lesson| {
            let exercises = exercises_of(lesson.text).into_iter().map(|name| ("exercise", name));
            [("lesson", lesson.name)].into_iter().chain(exercises)
        });
        steps.find(|step| step.1 == self.name)?;
        steps.next().map(|(command, name)| format!("grevy {command} {name}"))
    }

    fn order(&self) -> Option<u32> {
        self.text.lines().next()?.strip_prefix(ORDER)?.trim().parse().ok()
    }

    /// The first heading.
    pub fn title(&self) -> Option<&'static str> {
        self.text.lines().find_map(|line| line.trim_start_matches("/*").trim_start().strip_prefix("# "))
    }
}

/// The text between two queries, ready to show. Each part but the first starts with a heading.
///
/// Prose is a block comment that opens at the start of a line. Recorded answers are left out, unless they are
/// wanted, as in an exercise.
pub(super) fn sections(text: &str, colour: bool, with_answers: bool) -> Vec<String> {
    let (mut sections, mut section) = (Vec::new(), String::new());
    let mut is_prose = false;
    let is_shown = |line: &&str| with_answers || !is_recorded(line);
    for line in text
        .lines()
        .filter(is_shown)
        .filter(|line| !line.starts_with(ORDER) && !line.starts_with(EXERCISES_LINE))
    {
        let opened = line.strip_prefix("/*").filter(|_| !is_prose).map(str::trim_start);
        let line = if is_prose || opened.is_some() {
            let line = opened.unwrap_or(line);
            let (prose, after) = line.split_once("*/").unzip();
            is_prose = prose.is_none();
            let prose = prose.unwrap_or(line).trim_end();
            match prose
                .trim_start_matches('#')
                .strip_prefix(char::is_whitespace)
                .filter(|_| prose.starts_with('#'))
            {
                Some(heading) => {
                    sections.push(std::mem::take(&mut section));
                    painted(colour, HEADING, heading)
                }
                None => with_code_spans(prose, colour) + after.unwrap_or_default().trim_end(),
            }
        } else if is_recorded(line) {
            format!("  {}", line.trim().trim_start_matches("%@"))
        } else {
            painted(colour, CODE, line.trim_end())
        };
        if !line.is_empty() || !(section.is_empty() || section.ends_with("\n\n")) {
            section = section + &line + "\n";
        }
    }
    sections.push(section);
    sections
}

/// Colour takes the place of the backticks, where there is colour.
fn with_code_spans(prose: &str, colour: bool) -> String {
    let styled = |(index, part): (usize, &str)| match painted(colour, CODE, part) {
        _ if index % 2 == 0 => part.to_owned(),
        painted if painted == part => format!("`{part}`"),
        painted => painted,
    };
    if prose.matches('`').count() % 2 == 1 {
        prose.to_owned()
    } else {
        prose.split('`').enumerate().map(styled).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_has_a_title_and_a_place_of_its_own() {
        let lessons = BuiltIn::lessons();
        for lesson in &lessons {
            assert!(lesson.title().is_some() && lesson.order().is_some(), "{}", lesson.name);
        }
        assert!(lessons.windows(2).all(|pair| pair[0].order() < pair[1].order()));
    }

    #[test]
    fn every_lesson_has_exercises_and_every_exercise_one_lesson() {
        let mut named = Vec::new();
        for lesson in LESSONS {
            assert!(!exercises_of(lesson.text).is_empty(), "{} has no exercises", lesson.name);
            named.extend(exercises_of(lesson.text));
        }
        let mut present: Vec<&str> = EXERCISES.iter().map(|exercise| exercise.name).collect();
        present.sort_unstable();
        named.sort_unstable();
        assert_eq!(named, present);
        assert!(EXERCISES.iter().all(|it| it.title().is_some() && BuiltIn::lesson(it.name).is_none()));
    }
}
