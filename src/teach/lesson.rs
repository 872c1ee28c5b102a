//! The built-in lessons, and the text of a lesson as a learner sees it.

use anstyle::{AnsiColor, Style};

use super::recording::is_recorded;
use super::screen::{BOLD, Screen};

/// The first line of a built-in lesson is this and a number, which gives its place in the list.
const ORDER: &str = "% order:";
const HEADING: Style = BOLD.underline();
const CODE: Style = AnsiColor::Cyan.on_default();

pub(crate) struct Lesson {
    /// The name of its file, without `.pl`.
    pub name: &'static str,
    pub text: &'static str,
}

static LESSONS: &[Lesson] = &include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

impl Lesson {
    /// In the order in which to take them.
    pub fn all() -> Vec<&'static Self> {
        let mut lessons: Vec<_> = LESSONS.iter().collect();
        lessons.sort_by_key(|lesson| lesson.order().unwrap_or(u32::MAX));
        lessons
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
/// Prose is a block comment that opens at the start of a line. Recorded answers are left out.
pub(crate) fn sections(text: &str, screen: &Screen) -> Vec<String> {
    let (mut sections, mut section) = (Vec::new(), String::new());
    let mut is_prose = false;
    for line in text.lines().filter(|line| !is_recorded(line) && !line.starts_with(ORDER)) {
        let opened = line.strip_prefix("/*").filter(|_| !is_prose).map(str::trim_start);
        let line = if is_prose || opened.is_some() {
            let line = opened.unwrap_or(line);
            let (prose, after) = line.split_once("*/").unzip();
            is_prose = prose.is_none();
            let prose = prose.unwrap_or(line).trim_end();
            match prose.trim_start_matches('#').strip_prefix(' ').filter(|_| prose.starts_with('#')) {
                Some(heading) => {
                    sections.push(std::mem::take(&mut section));
                    screen.painted(HEADING, heading)
                }
                None => with_code_spans(prose, screen) + after.unwrap_or_default(),
            }
        } else {
            screen.painted(CODE, line.trim_end())
        };
        if !line.is_empty() || !(section.is_empty() || section.ends_with("\n\n")) {
            section = section + &line + "\n";
        }
    }
    sections.push(section);
    sections
}

/// Colour takes the place of the backticks, where there is colour.
fn with_code_spans(prose: &str, screen: &Screen) -> String {
    let styled = |(index, part): (usize, &str)| match screen.painted(CODE, part) {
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
        let lessons = Lesson::all();
        for lesson in &lessons {
            assert!(lesson.title().is_some() && lesson.order().is_some(), "{}", lesson.name);
        }
        assert!(lessons.windows(2).all(|pair| pair[0].order() < pair[1].order()));
    }
}
