//! A puzzle as a page of the printed booklet: its riddle, an empty cross-grid, and its answer.
//!
//! The grid is an SVG that shrinks to the room left on the page, and a long riddle is set smaller, so
//! that a puzzle stays on one page.

use unicode_width::UnicodeWidthStr;

use super::drawing::staircase;
use super::english::riddle::{Riddle, RiddleOptions, RiddleStyle};
use super::error::Error;
use super::layout::Category;
use super::puzzle::Puzzle;
use super::solution::Solution;
use crate::puzzles::booklet::escape;
use crate::puzzles::{Control, Page, Theme};

/// The theme of a booklet of zebra puzzles. Each riddle gives its own rules.
pub const THEME: Theme = Theme { title: "Zebra puzzles", rules: "", style: STYLE };

const STYLE: &str = "\
.riddle p, .riddle ul, .riddle ol { margin: 0 0 0.6em; }
.riddle .lists { list-style: none; padding-left: 1.5em; }
.riddle .clues { padding-left: 2.4em; column-gap: 3em; }
.riddle .clues li { break-inside: avoid; }
.riddle .questions { font-weight: bold; }
.cross-grid { display: block; max-width: 100%; font: 11px sans-serif; }
.cross-grid path { fill: none; stroke: #000; }
.cross-grid .heading { font-weight: bold; text-anchor: middle; }
.answer th, .answer td { border: 1px solid #000; padding: 0.1em 0.5em; text-align: left; }
.answer p { margin: 0.4em 0 0; }
";

/// In the units of the SVG.
const CELL: usize = 18;
const LETTER: usize = 7;
/// What a puzzle may take of an A4 or Letter page below the booklet's title, in millimetres.
const PAGE_HEIGHT: f64 = 222.0;
const CELL_MILLIMETRES: f64 = 5.5;

impl Puzzle {
    /// The puzzle as a page of a [`Booklet`](crate::puzzles::Booklet): its riddle, a cross-grid and its solution.
    pub fn page(&self, options: &RiddleOptions, control: &mut Control<'_>) -> Result<Page, Error> {
        let riddle = self.worded(options);
        let (grid, width, height) = self.cross_grid(&riddle);
        let natural =
            (height as f64 * CELL_MILLIMETRES / CELL as f64).min(180.0 * height as f64 / width as f64);
        let fits = |&points: &f64| text_height(&riddle, points) + 0.65 * natural <= PAGE_HEIGHT;
        let points = [11.0, 10.0, 9.0, 8.0, 7.0].into_iter().find(fits).unwrap_or(6.0);
        let room = (PAGE_HEIGHT - text_height(&riddle, points)).max(0.4 * PAGE_HEIGHT).min(natural);
        let grid = format!(
            "<svg class=\"cross-grid\" viewBox=\"-1 -1 {} {}\" style=\"height: {room:.0}mm\">\n{grid}</svg>",
            width + 2,
            height + 2
        );
        let puzzle = riddle_html(&riddle, points) + if self.layout().category_count > 1 { &grid } else { "" };
        let mut search = self.search();
        let found = search.first(control)?;
        let answer = found.map(|found| self.answer_html(&riddle, self.solution.as_ref().unwrap_or(&found)));
        let page = Page::new(riddle.title.unwrap_or_default(), puzzle, answer);
        let has_several = search.next(control)?.is_some();
        Ok(if has_several { page.with_remark("This is one of several solutions.") } else { page })
    }

    fn answer_html(&self, riddle: &Riddle, solution: &Solution) -> String {
        let label = |category: Category, value: usize| escape(&riddle.categories[category.index()].1[value]);
        let mut html = String::from("<table>\n<tr>");
        html.extend(riddle.categories.iter().map(|(heading, _)| format!("<th>{}</th>", escape(heading))));
        for row in 0..solution.row_count() {
            html += "</tr>\n<tr>";
            html.extend(
                self.layout()
                    .categories()
                    .zip(solution.row(row))
                    .map(|(category, value)| format!("<td>{}</td>", label(category, value))),
            );
        }
        html += "</tr>\n</table>";
        for (&question, text) in self.questions.iter().zip(&riddle.questions) {
            html += &format!(
                "<p>{} <b>{}</b></p>",
                escape(text),
                label(question.category, solution.partner(question).value())
            );
        }
        html
    }

    /// The contents of the SVG, with its width and height.
    fn cross_grid(&self, riddle: &Riddle) -> (String, usize, usize) {
        let (bands, block) = (staircase(self.layout()), self.layout().size * CELL);
        let top = bands.first().map_or(&[][..], |(_, columns)| columns);
        let margin = |category: &Category| {
            let widest = riddle.categories[category.index()].1.iter().map(|label| label.width()).max();
            CELL + 8 + LETTER * widest.unwrap_or(0)
        };
        let left = bands.iter().map(|(category, _)| margin(category)).max().unwrap_or(CELL);
        let above = top.iter().map(margin).max().unwrap_or(CELL);
        let (mut svg, mut thin, mut thick) = (String::new(), String::new(), String::new());
        // Text that reads upwards is placed in a frame turned by a quarter, where x runs up the page.
        let upright = |x: usize, y: usize, attributes: &str, text: &str| {
            format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>\n", escape(text))
        };
        let turned = |x: usize, y: usize, attributes: &str, text: &str| {
            format!(
                "<text transform=\"rotate(-90)\" x=\"-{y}\" y=\"{x}\" {attributes}>{}</text>\n",
                escape(text)
            )
        };
        let heading = |text: &str| match text.width() * (LETTER + 1) > block {
            true => {
                format!("class=\"heading\" textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\"", block - 4)
            }
            false => "class=\"heading\"".to_owned(),
        };
        for (index, category) in top.iter().enumerate() {
            let ((name, labels), x) = (&riddle.categories[category.index()], left + index * block);
            svg += &upright(x + block / 2, 13, &heading(name), name);
            svg.extend(
                labels
                    .iter()
                    .enumerate()
                    .map(|(value, label)| turned(x + value * CELL + 13, above - 4, "", label)),
            );
            thick += &format!("M{x} {above}V0h{block}V{above}");
        }
        for (index, (category, columns)) in bands.iter().enumerate() {
            let ((name, labels), y) = (&riddle.categories[category.index()], above + index * block);
            svg += &turned(13, y + block / 2, &heading(name), name);
            svg.extend(labels.iter().enumerate().map(|(value, label)| {
                upright(left - 4, y + value * CELL + 13, "text-anchor=\"end\"", label)
            }));
            thick += &format!("M{left} {y}H0v{block}H{left}");
            for x in (0..columns.len()).map(|column| left + column * block) {
                thick += &format!("M{x} {y}h{block}v{block}h-{block}z");
                thin.extend(
                    (CELL..block)
                        .step_by(CELL)
                        .map(|offset| format!("M{} {y}v{block}M{x} {}h{block}", x + offset, y + offset)),
                );
            }
        }
        svg += &format!(
            "<path stroke-width=\"0.5\" d=\"{thin}\"/>\n<path stroke-width=\"1.5\" d=\"{thick}\"/>\n"
        );
        (svg, left + top.len() * block, above + bands.len() * block)
    }
}

/// Smaller type is set in more columns, to keep its lines short.
fn columns(riddle: &Riddle, points: f64) -> usize {
    if riddle.style == RiddleStyle::Prose || points > 9.0 {
        1
    } else if points > 6.0 {
        2
    } else {
        3
    }
}

/// A generous guess at the riddle's height, in millimetres.
fn text_height(riddle: &Riddle, points: f64) -> f64 {
    let (em, columns) = (points * 0.353, columns(riddle, points));
    let lines = |text: &str, columns: usize| {
        (text.width() as f64 * 0.5 * em / (180.0 / columns as f64 - 3.0 * em)).ceil()
    };
    let lists =
        riddle.lists().map(|(heading, values)| lines(&format!("{heading}: {values}"), 1)).sum::<f64>();
    let rest = [&riddle.opening, &riddle.directions.join(" "), &riddle.questions.join(" ")]
        .map(|text| lines(text, 1));
    let clues =
        riddle.sentences.iter().map(|sentence| lines(sentence, columns)).sum::<f64>() / columns as f64;
    (lists + rest.iter().sum::<f64>() + clues.ceil() + 3.0) * 1.35 * em
}

fn riddle_html(riddle: &Riddle, points: f64) -> String {
    let paragraph = |class: &str, sentences: &[String]| match sentences {
        [] => String::new(),
        _ => format!("<p class=\"{class}\">{}</p>\n", escape(&sentences.join(" "))),
    };
    let lists: String = riddle
        .lists()
        .map(|(heading, values)| format!("<li><b>{}:</b> {}</li>\n", escape(heading), escape(&values)))
        .collect();
    let list = |tag: &str| {
        let items: String =
            riddle.sentences.iter().map(|sentence| format!("<li>{}</li>\n", escape(sentence))).collect();
        format!("<{tag} class=\"clues\" style=\"columns: {}\">\n{items}</{tag}>\n", columns(riddle, points))
    };
    let clues = match riddle.style {
        RiddleStyle::Numbered => list("ol"),
        RiddleStyle::Bullets => list("ul"),
        RiddleStyle::Prose => paragraph("prose", &riddle.sentences),
    };
    format!(
        "<div class=\"riddle\" style=\"font-size: {points}pt\">\n<p>{}</p>\n<ul class=\"lists\">\n{lists}</ul>\n{}{clues}{}</div>\n",
        escape(&riddle.opening),
        paragraph("directions", &riddle.directions),
        paragraph("questions", &riddle.questions),
    )
}
