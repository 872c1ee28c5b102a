//! A self-contained SVG picture. All text goes through [`escaped`], so it stays text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

/// The size of the text, and the room that a column and a line of it take, in pixels.
const FONT_SIZE: usize = 13;
pub(super) const COLUMN: f64 = 7.9;
pub(super) const LINE: f64 = 16.0;

pub(super) const INK: &str = "#1f2328";
pub(super) const GREY: &str = "#656d76";
pub(super) const PALE: &str = "#d8dee4";

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => out.push(char::REPLACEMENT_CHARACTER),
            _ if character.is_control() => out.push(' '),
            _ => out.push(character),
        }
    }
    out
}

pub(super) fn text_width(text: &str) -> f64 {
    text.width() as f64 * COLUMN
}

#[derive(Clone, Copy)]
pub(super) struct Point(pub f64, pub f64);

/// The point of a text that is given.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub colour: &'static str,
    pub width: f64,
    pub is_dashed: bool,
}

impl Stroke {
    pub const fn thin(colour: &'static str) -> Self {
        Self { colour, width: 1.0, is_dashed: false }
    }

    fn attributes(self) -> String {
        let width =
            if self.width == 1.0 { String::new() } else { format!(r#" stroke-width="{}""#, self.width) };
        format!(
            r#"stroke="{}"{width}{}"#,
            self.colour,
            if self.is_dashed { r#" stroke-dasharray="4 3""# } else { "" }
        )
    }
}

#[derive(Default)]
pub(super) struct Picture(String);

impl Picture {
    fn add(&mut self, element: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }

    /// One line of text, whose top is at the point.
    pub fn text(&mut self, Point(x, top): Point, anchor: Anchor, colour: &str, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let (y, text) = (top + 0.77 * LINE, escaped(text));
        self.add(format_args!(r#"<text x="{x:.0}" y="{y:.0}" fill="{colour}"{anchor}>{text}</text>"#));
    }

    pub fn rectangle(&mut self, Point(x, y): Point, Point(width, height): Point, fill: &str, stroke: Stroke) {
        let size = format!(r#"width="{width:.0}" height="{height:.0}" rx="3""#);
        self.add(format_args!(
            r#"<rect x="{x:.0}" y="{y:.0}" {size} fill="{fill}" {}/>"#,
            stroke.attributes()
        ));
    }

    pub fn dot(&mut self, Point(x, y): Point, fill: &str, stroke: Stroke) {
        self.add(format_args!(
            r#"<circle cx="{x:.0}" cy="{y:.0}" r="4" fill="{fill}" {}/>"#,
            stroke.attributes()
        ));
    }

    pub fn line(&mut self, points: &[Point], stroke: Stroke) {
        let points: Vec<String> = points.iter().map(|Point(x, y)| format!("{x:.0},{y:.0}")).collect();
        self.add(format_args!(
            r#"<polyline points="{}" fill="none" {}/>"#,
            points.join(" "),
            stroke.attributes()
        ));
    }

    /// The document, with a white ground so that it reads on any page.
    pub fn finish(self, title: &str, Point(width, height): Point) -> String {
        let (width, height) = (width.ceil(), height.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" \
             font-size=\"{FONT_SIZE}\" role=\"img\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            escaped(title),
            self.0
        )
    }
}
