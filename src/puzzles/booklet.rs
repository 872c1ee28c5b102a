//! The printable HTML booklet: numbered puzzles, none split across pages, answers at the back.
//!
//! Fragments are trusted HTML, so whoever builds one passes all of a user's text through [`escape`].

use std::io::{self, Write};

const STYLE: &str = "\
@page { margin: 15mm; }
body { font: 11pt/1.35 Georgia, 'Times New Roman', serif; color: #000; max-width: 180mm; margin: 0 auto; }
h1 { font-size: 18pt; margin: 0 0 1mm; break-after: avoid; }
h2 { font-size: 13pt; margin: 0 0 2mm; }
table { border-collapse: collapse; }
.note { font-size: 9pt; color: #555; margin: 0 0 5mm; break-after: avoid; }
.puzzle, .answer { break-inside: avoid; margin: 0 0 8mm; }
.answers { break-before: page; }
.answers h1 { margin-bottom: 5mm; }
.answer { display: inline-block; vertical-align: top; margin-right: 8mm; font-size: 9pt; }
.answer h2 { font-size: 11pt; }
";

/// `text` as HTML character data, also safe inside a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            other => escaped.push(other),
        }
    }
    escaped
}

/// One puzzle of a booklet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// Plain text that follows the puzzle's number. It may be empty.
    pub(crate) title: String,
    /// The HTML of the puzzle.
    pub(crate) puzzle: String,
    /// The HTML of its answer.
    pub(crate) answer: String,
}

/// A booklet being written. Puzzles go out at once, and only the answers are held back.
pub(crate) struct Booklet<W> {
    output: W,
    answers: String,
}

impl<W: Write> Booklet<W> {
    /// `title` and `note` (rules, seed, version) are plain text, and `style` is the family's own CSS.
    pub(crate) fn begin(mut output: W, title: &str, note: &str, style: &str) -> io::Result<Self> {
        let (title, note) = (escape(title), escape(note));
        writeln!(output, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(output, "<title>{title}</title>\n<style>\n{STYLE}{style}</style>\n</head>\n<body>")?;
        writeln!(output, "<h1>{title}</h1>\n<p class=\"note\">{note}</p>")?;
        Ok(Self { output, answers: String::new() })
    }

    /// Item `i` of a batch is number `i + 1`, so that the booklets of a split batch continue each other.
    pub(crate) fn add(&mut self, number: u64, entry: &Entry) -> io::Result<()> {
        let heading = match entry.title.as_str() {
            "" => format!("<h2>Puzzle {number}</h2>"),
            title => format!("<h2>Puzzle {number}: {}</h2>", escape(title)),
        };
        self.answers += &format!("<section class=\"answer\">\n{heading}\n{}\n</section>\n", entry.answer);
        writeln!(self.output, "<section class=\"puzzle\">\n{heading}\n{}\n</section>", entry.puzzle)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        writeln!(self.output, "<div class=\"answers\">\n<h1>Answers</h1>\n{}</div>", self.answers)?;
        writeln!(self.output, "</body>\n</html>")?;
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_follow_all_puzzles_and_titles_stay_text() {
        let mut bytes = Vec::new();
        let mut booklet = Booklet::begin(&mut bytes, "<b>", "\"R&D\"", "").unwrap();
        for number in [1, 2] {
            let entry =
                Entry { title: "<i>".into(), puzzle: format!("P{number}"), answer: format!("A{number}") };
            booklet.add(number, &entry).unwrap();
        }
        booklet.finish().unwrap();
        let html = String::from_utf8(bytes).unwrap();
        assert!(["P1", "P2", "A1", "A2"].map(|part| html.find(part).unwrap()).is_sorted());
        assert!(!html.contains("<b>") && !html.contains("<i>"));
        assert!(html.contains("&quot;R&amp;D&quot;"));
    }
}
