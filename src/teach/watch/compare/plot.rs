//! A comparison as a picture: growth on a log scale, in the terminal and as SVG, or else bars.

use super::{Comparison, Ending, Trial};
use crate::teach::watch::layout::grouped;
use crate::teach::watch::svg::{Anchor, COLUMN, GREY, INK, LINE, PALE, Picture, Point, Stroke, text_width};

/// Told apart with any kind of colour vision.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const MARGIN: f64 = 16.0;
/// The part of a picture that holds the curves or the bars.
const FIELD: Point = Point(520.0, 300.0);
/// The most columns and rows of the plot in the terminal.
const TEXT_FIELD: (usize, usize) = (64, 18);

/// One count of one goal, over the rounds.
struct Series {
    goal: usize,
    name: String,
    is_solver_work: bool,
    /// The count's logarithm, and whether the goal finished. A goal that raised an exception has no point.
    points: Vec<Option<(f64, bool)>>,
}

impl Series {
    fn letter(&self) -> char {
        char::from(if self.is_solver_work { b'a' } else { b'A' } + (self.goal % 26) as u8)
    }

    fn stroke(&self) -> Stroke {
        Stroke { colour: COLOURS[self.goal % COLOURS.len()], width: 2.0, is_dashed: self.is_solver_work }
    }
}

/// The powers of ten between which all the points lie.
fn decades(series: &[Series]) -> (u32, u32) {
    let heights = || series.iter().flat_map(|own| own.points.iter().flatten()).map(|point| point.0);
    let low = heights().reduce(f64::min).unwrap_or(0.0).floor() as u32;
    (low, (heights().fold(0.0, f64::max).ceil() as u32).max(low + 1))
}

fn power_of_ten(decade: u32) -> String {
    grouped(10u64.saturating_pow(decade))
}

impl Comparison {
    fn series(&self) -> Vec<Series> {
        let mut series = Vec::new();
        for (goal, first) in self.rounds.iter().take(1).flat_map(|round| &round.trials).enumerate() {
            let trials = || self.rounds.iter().map(|round| &round.trials[goal]);
            let points = |count: fn(&Trial) -> u64| {
                let point = |trial: &Trial| (libm::log10(count(trial).max(1) as f64), trial.is_finished());
                trials()
                    .map(|trial| (!matches!(trial.ending, Ending::Raised(_))).then(|| point(trial)))
                    .collect()
            };
            let name = first.short_goal();
            let solver = format!("{name}: guesses and propagations");
            series.push(Series {
                goal,
                name,
                is_solver_work: false,
                points: points(|trial| trial.cost.inferences),
            });
            if trials().any(|trial| trial.solver_work() > 0) {
                series.push(Series {
                    goal,
                    name: solver,
                    is_solver_work: true,
                    points: points(Trial::solver_work),
                });
            }
        }
        series
    }

    fn sizes(&self) -> Vec<String> {
        self.rounds.iter().map(|round| round.size.unwrap_or_default().to_string()).collect()
    }

    fn has_stops(&self) -> bool {
        self.trials().any(|trial| matches!(trial.ending, Ending::Stopped(_)))
    }

    pub(super) fn text_plot(&self) -> String {
        let (series, sizes) = (self.series(), self.sizes());
        let (low, high) = decades(&series);
        let rows_per_decade = (TEXT_FIELD.1 / (high - low) as usize).clamp(1, 4);
        // Each series has a column of its own at each size, so that no point hides another.
        let narrowest = sizes.iter().map(String::len).fold(series.len(), usize::max) + 2;
        let stride = sizes.len().div_ceil((TEXT_FIELD.0 / narrowest).max(2));
        let shown: Vec<usize> = (0..sizes.len()).step_by(stride).collect();
        let slot = (TEXT_FIELD.0 / shown.len()).min(9).max(narrowest);
        let mut grid = vec![vec![' '; slot * shown.len()]; (high - low) as usize * rows_per_decade + 1];
        for (column, own) in series.iter().enumerate() {
            for (position, point) in shown.iter().map(|&round| own.points[round]).enumerate() {
                let Some((height, is_finished)) = point else { continue };
                let row = ((f64::from(high) - height) * rows_per_decade as f64).round() as usize;
                grid[row][slot * position + 2 + column] = if is_finished { own.letter() } else { '^' };
            }
        }
        let margin = power_of_ten(high).len();
        let mut text = "inferences, on a log scale\n".to_owned();
        for (row, cells) in grid.iter().enumerate() {
            let decade =
                (row % rows_per_decade == 0).then(|| power_of_ten(high - (row / rows_per_decade) as u32));
            let (axis, cells) = (if decade.is_some() { '┤' } else { '│' }, String::from_iter(cells));
            text += &format!("{:>margin$} {axis}{}\n", decade.unwrap_or_default(), cells.trim_end());
        }
        let labels: String = shown.iter().map(|&round| format!("{:slot$}", sizes[round])).collect();
        let (name, rule) = (self.variable.as_deref().unwrap_or_default(), "─".repeat(slot * shown.len()));
        text += &format!("{:margin$} └{rule}\n{name:>margin$}    {}\n", "", labels.trim_end());
        text.extend(series.iter().map(|own| format!("{:margin$}  {} {}\n", "", own.letter(), own.name)));
        text.extend(
            self.has_stops()
                .then(|| format!("{:margin$}  ^ stopped by a limit: the true count is higher\n", "")),
        );
        text
    }

    /// The plot of growth if there are several rounds, and otherwise bars.
    pub fn svg(&self) -> String {
        if self.rounds.len() > 1 { self.growth_svg() } else { self.bars_svg() }
    }

    fn growth_svg(&self) -> String {
        let (mut picture, series, sizes) = (Picture::default(), self.series(), self.sizes());
        let (low, high) = decades(&series);
        let name = self.variable.as_deref().unwrap_or_default();
        let title = format!("Inferences as {name} grows, on a log scale");
        picture.text(Point(MARGIN, MARGIN), Anchor::Start, INK, &title);
        let (left, top) = (MARGIN + text_width(&power_of_ten(high)) + COLUMN, MARGIN + 2.5 * LINE);
        let (right, bottom) = (left + FIELD.0, top + FIELD.1);
        let step = FIELD.0 / sizes.len() as f64;
        let x = |round: usize| left + step * (round as f64 + 0.5);
        let y = |height: f64| bottom - FIELD.1 * (height - f64::from(low)) / f64::from(high - low);
        for decade in low..=high {
            let level = y(decade.into());
            picture.line(
                &[Point(left, level), Point(right, level)],
                Stroke::thin(if decade == low { GREY } else { PALE }),
            );
            picture.text(Point(left - COLUMN, level - LINE / 2.0), Anchor::End, GREY, &power_of_ten(decade));
        }
        let widest = sizes.iter().map(|size| text_width(size)).fold(0.0, f64::max) + 2.0 * COLUMN;
        for (round, size) in sizes.iter().enumerate().step_by((widest / step).ceil() as usize) {
            picture.line(&[Point(x(round), bottom), Point(x(round), bottom + 5.0)], Stroke::thin(GREY));
            picture.text(Point(x(round), bottom + 7.0), Anchor::Middle, GREY, size);
        }
        picture.text(Point(left + FIELD.0 / 2.0, bottom + 9.0 + LINE), Anchor::Middle, INK, name);
        let (mut row, mut width) = (bottom + 3.0 * LINE, right.max(MARGIN + text_width(&title)));
        let mut key = |picture: &mut Picture, text: &str, mark: &dyn Fn(&mut Picture, f64)| {
            mark(picture, row + LINE / 2.0);
            picture.text(Point(left + 36.0, row), Anchor::Start, INK, text);
            (row, width) = (row + LINE + 4.0, width.max(left + 36.0 + text_width(text)));
        };
        for own in &series {
            let (stroke, solid) = (own.stroke(), Stroke { is_dashed: false, ..own.stroke() });
            let points = own.points.iter().enumerate().filter_map(|(round, point)| Some((round, (*point)?)));
            let points: Vec<(Point, bool)> =
                points.map(|(round, (height, whole))| (Point(x(round), y(height)), whole)).collect();
            picture.line(&points.iter().map(|point| point.0).collect::<Vec<_>>(), stroke);
            for &(point, is_finished) in points.iter().filter(|point| step >= 10.0 || !point.1) {
                picture.dot(point, if is_finished { stroke.colour } else { "#fff" }, solid);
            }
            key(&mut picture, &own.name, &|picture, y| {
                picture.line(&[Point(left, y), Point(left + 28.0, y)], stroke)
            });
        }
        if self.has_stops() {
            let hollow = |picture: &mut Picture, y| {
                picture.dot(Point(left + 14.0, y), "#fff", Stroke { width: 2.0, ..Stroke::thin(GREY) })
            };
            key(&mut picture, "stopped by a limit: the true count is higher", &hollow);
        }
        picture.text(Point(MARGIN, row + 4.0), Anchor::Start, GREY, self.verdict());
        picture.finish(
            &title,
            Point(width.max(MARGIN + text_width(self.verdict())) + MARGIN, row + 4.0 + LINE + MARGIN),
        )
    }

    fn bars_svg(&self) -> String {
        let (mut picture, mut row, mut width) =
            (Picture::default(), MARGIN, MARGIN + text_width(self.verdict()));
        let most = self.trials().map(|trial| trial.cost.inferences).max().unwrap_or(0).max(1);
        for (round, (goal, trial)) in
            self.rounds.iter().flat_map(|round| round.trials.iter().enumerate().map(move |own| (round, own)))
        {
            let (colour, length) = (
                COLOURS[goal % COLOURS.len()],
                (FIELD.0 * trial.cost.inferences as f64 / most as f64).max(1.0),
            );
            let solver = (trial.solver_work() > 0).then(|| {
                format!(
                    "{} guesses, {} propagations",
                    grouped(trial.cost.guesses),
                    grouped(trial.cost.propagations)
                )
            });
            let parts = [
                format!(
                    "{} inference{}",
                    trial.figure(trial.cost.inferences),
                    if trial.cost.inferences == 1 { "" } else { "s" }
                ),
                round.ratio(trial),
                solver.unwrap_or_default(),
                trial.remark().to_owned(),
            ];
            let figures = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
            picture.text(Point(MARGIN, row), Anchor::Start, INK, &trial.short_goal());
            picture.rectangle(
                Point(MARGIN, row + LINE + 3.0),
                Point(length, LINE),
                colour,
                Stroke::thin(colour),
            );
            picture.text(Point(MARGIN + length + COLUMN, row + LINE + 3.0), Anchor::Start, GREY, &figures);
            width = width
                .max(MARGIN + text_width(&trial.short_goal()))
                .max(MARGIN + length + COLUMN + text_width(&figures));
            row += 3.0 * LINE;
        }
        picture.text(Point(MARGIN, row), Anchor::Start, GREY, self.verdict());
        picture.finish("The inferences that each goal takes", Point(width + MARGIN, row + LINE + MARGIN))
    }
}
