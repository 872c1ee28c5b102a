//! The answers that a file records in `%@` comments under its queries.

use crate::syntax::Span;

/// A query of the file and the reply to it.
pub(crate) struct Exchange {
    /// From the `?-` to the full stop.
    pub query: Span,
    pub reply: String,
}

/// The `%@` lines that follow a query, with their newlines. The span is empty if there are none.
pub(crate) fn recorded(text: &str, query: Span) -> Span {
    let start = text[query.end..].find('\n').map_or(text.len(), |newline| query.end + newline + 1);
    let lines = text[start..].split_inclusive('\n').take_while(|line| is_recorded(line));
    Span::new(start, start + lines.map(str::len).sum::<usize>())
}

pub(crate) fn is_recorded(line: &str) -> bool {
    line.trim_start().starts_with("%@")
}

/// The file's text with each recorded answer replaced by the reply.
pub(crate) fn with_replies(text: &str, exchanges: &[Exchange]) -> String {
    let (mut updated, mut copied) = (String::new(), 0);
    for Exchange { query, reply } in exchanges {
        // Queries that share a line share the lines after it.
        let old = recorded(text, *query);
        updated += text.get(copied..old.start).unwrap_or_default();
        updated.extend((!updated.ends_with('\n')).then_some('\n'));
        // Where a file mixes its line endings, the reply follows its query.
        let ending = if updated.ends_with("\r\n") { "\r\n" } else { "\n" };
        for line in reply.lines() {
            updated += format!("%@ {line}").trim_end();
            updated += ending;
        }
        copied = old.end;
    }
    updated + &text[copied..]
}
