//! The text around the queries of a lesson file: captions above them, and answers in `%@` comments under them.
//!
//! A query is its place in the text, as [`Engine::load_lesson`](crate::Engine::load_lesson) gives it. A place that is
//! not in the text has nothing around it.
//!
//! ```
//! use grevy::teach::recording;
//!
//! let (text, query) = ("% Sums\n?- X is 1 + 1.\n%@ X = 3.\n", 7..21);
//! assert_eq!(recording::caption(text, &query), "% Sums\n");
//! assert_eq!(recording::recorded(text, &query), "%@ X = 3.\n");
//! let mended = recording::with_replies(text, &[(query, "X = 2.\n".into())]);
//! assert_eq!(mended, "% Sums\n?- X is 1 + 1.\n%@ X = 2.\n");
//! ```

use std::ops::Range;

/// The `%` comments on the lines right above a query, which say what it is for.
pub fn caption<'a>(text: &'a str, query: &Range<usize>) -> &'a str {
    let before = text.get(..query.start).unwrap_or_default();
    let lines = before.split_inclusive('\n').rev();
    let comments = lines.take_while(|line| line.starts_with("% ") && line.ends_with('\n'));
    &before[before.len() - comments.map(str::len).sum::<usize>()..]
}

/// The `%@` lines that follow a query, with their newlines.
pub fn recorded<'a>(text: &'a str, query: &Range<usize>) -> &'a str {
    &text[place_of_reply(text, query)]
}

fn place_of_reply(text: &str, query: &Range<usize>) -> Range<usize> {
    let newline = text.get(query.end..).and_then(|rest| rest.find('\n'));
    let start = newline.map_or(text.len(), |newline| query.end + newline + 1);
    let lines = text[start..].split_inclusive('\n').take_while(|line| is_recorded(line));
    start..start + lines.map(str::len).sum::<usize>()
}

/// Whether a line is part of a recorded answer.
pub fn is_recorded(line: &str) -> bool {
    line.trim_start().starts_with("%@")
}

/// The text with each of these queries' recorded answers replaced by a reply. The queries are in the text's order.
pub fn with_replies(text: &str, replies: &[(Range<usize>, String)]) -> String {
    let (mut updated, mut copied) = (String::new(), 0);
    for (query, reply) in replies {
        // Queries that share a line share the lines after it.
        let old = place_of_reply(text, query);
        updated += text.get(copied..old.start).unwrap_or_default();
        updated.extend((!updated.ends_with('\n')).then_some('\n'));
        // Where a file mixes its line endings, the reply follows its query.
        let ending = if updated.ends_with("\r\n") { "\r\n" } else { "\n" };
        for line in reply.lines() {
            updated += format!("%@ {line}").trim_end();
            updated += ending;
        }
        copied = copied.max(old.end);
    }
    updated + &text[copied..]
}

/// What ends the last answer of a reply so that it reads back: a full stop and a newline, after a space if need be.
pub fn full_stop(answer: &str) -> &'static str {
    if answer.ends_with(crate::syntax::is_symbol) { " .\n" } else { ".\n" }
}
