//! Where the parts of a term and its comments were written, for the options of `read_term/2` that ask.
//!
//! The parser keeps only the span of each argument. The rest is found in the tokens, so plain reading pays nothing.

use super::{Lexer, Parsed, ReadOptions, Span, TokenKind};
use crate::term::{Atom, Cell, Fallible, HeapIndex, Store};

/// A token's bytes in the text, its characters in the stream, and its first byte unless it is a name.
#[derive(Clone, Copy, Default)]
struct PlacedToken {
    bytes: Span,
    from: usize,
    to: usize,
    mark: u8,
}

#[derive(Default)]
pub(crate) struct TermLayout {
    tokens: Vec<PlacedToken>,
    /// A run of lines that each start with `%` is one comment.
    pub comments: Vec<Span>,
    /// The number of the character after the text.
    end: usize,
}

/// A term that is still to be described: its first and last token, and the cell that is to hold its position.
type PendingSubterm = (Cell, [usize; 2], HeapIndex);

impl TermLayout {
    /// The layout of the part of a text that ends with a clause. Its first character is number `start` of its stream.
    pub fn of(store: &Store, text: &str, part: Span, options: &ReadOptions, start: usize) -> Fallible<Self> {
        let mut layout = Self { end: start, ..Self::default() };
        let text = text.get(..part.end).unwrap_or(text);
        let (mut lexer, mut offset) = (Lexer::following(text, part.start, options), part.start);
        while let Ok(token) = lexer.token() {
            store.reserve(4 * size_of_val(&layout.tokens[..]))?;
            layout.find_comments(text, Span::new(offset, token.span.start));
            let from = layout.end + text[offset..token.span.start].chars().count();
            (offset, layout.end) = (token.span.end, from + token.span.of(text).chars().count());
            let mark = match token.kind {
                TokenKind::EndOfText => break,
                TokenKind::FullStop => continue,
                TokenKind::Name(_) => 0,
                _ => text.as_bytes()[token.span.start],
            };
            layout.tokens.push(PlacedToken { bytes: token.span, from, to: layout.end, mark });
        }
        Ok(layout)
    }

    /// Notes the comments between two tokens.
    fn find_comments(&mut self, text: &str, mut gap: Span) {
        while let Some(start) = gap.of(text).find(['%', '/']).map(|at| gap.start + at) {
            let rest = &text[start..gap.end];
            let length = match rest.strip_prefix("/*") {
                Some(inside) => inside.find("*/").map(|at| at + 4),
                None => {
                    rest.match_indices('\n').map(|(at, _)| at).find(|at| !rest[at + 1..].starts_with('%'))
                }
            };
            gap.start = start + length.unwrap_or(rest.len());
            self.comments.push(Span::new(start, gap.start));
        }
    }

    fn token(&self, number: usize) -> PlacedToken {
        self.tokens.get(number).copied().unwrap_or_default()
    }

    /// The first and the last token of a span.
    fn within(&self, span: Span) -> [usize; 2] {
        let before = |offset| self.tokens.partition_point(|token| token.bytes.start < offset);
        [before(span.start), before(span.end).saturating_sub(1)]
    }

    /// The term of the option `subterm_positions`. `None` is the end of the text.
    pub fn positions(&self, store: &mut Store, parsed: Option<&Parsed>) -> Fallible<Cell> {
        let Some(parsed) = parsed else {
            return Ok(store.compound(Atom::MINUS, &[Cell::count(self.end); 2]));
        };
        let root = store.heap.push(Cell::NIL);
        let mut open = vec![(parsed.term, self.within(parsed.span), root)];
        while let Some((term, tokens, place)) = open.pop() {
            store.reserve((store.heap.top().0 - root.0) * size_of::<Cell>())?;
            let position = self.position(store, parsed, term, tokens, &mut open);
            store.heap.set(place, position);
        }
        Ok(store.cells().at(root))
    }

    /// The position of one term, with holes for those of its parts, which are added to `open`.
    fn position(
        &self,
        store: &mut Store,
        parsed: &Parsed,
        term: Cell,
        [first, last]: [usize; 2],
        open: &mut Vec<PendingSubterm>,
    ) -> Cell {
        let [from, to] = [self.token(first).from, self.token(last).to].map(Cell::count);
        let argument = |store: &Store, term: Cell, position: usize| {
            let slot = store.cells().argument_range(term).0 + position;
            Some((store.cells().at(slot), self.within(parsed.argument_span(slot)?)))
        };
        let arity = if term.is_compound() { store.cells().arguments(term).len() } else { 0 };
        let mut parts: Vec<_> = (0..arity).map_while(|position| argument(store, term, position)).collect();
        // An infix or a postfix operator follows an operand that starts where the whole term does.
        let left = parts.first().map(|part| part.1).filter(|&[start, _]| start == first);
        let is_canonical = |name_length: usize| self.token(first + name_length).mark == b'(';
        let wrapping = |store: &mut Store, open: &mut Vec<PendingSubterm>, name, (inner, tokens)| {
            let position = store.named(name, &[from, to, Cell::NIL]);
            open.push((inner, tokens, position.index() + 3));
            position
        };
        let name = match (left, self.token(first).mark) {
            (Some([_, end]), _) => [end + 1; 2],
            (None, b'(') if first + 1 < last => {
                return wrapping(store, open, "parentheses_term_position", (term, [first + 1, last - 1]));
            }
            (None, b'"' | b'`') => return store.named("string_position", &[from, to]),
            _ if !term.is_compound() => return store.compound(Atom::MINUS, &[from, to]),
            (None, b'[' | b'{') if matches!(self.token(first + 1).mark, b']' | b'}') && is_canonical(2) => {
                [first, first + 1]
            }
            (None, b'{') if parts.len() == 1 => {
                return wrapping(store, open, "brace_term_position", parts[0]);
            }
            (None, b'[') => {
                let (mut list, mut tail) = (term, None);
                parts.clear();
                while let Some(item) =
                    Some(list).filter(|it| it.is_compound()).and_then(|it| argument(store, it, 0))
                {
                    parts.push(item);
                    let (rest, next) = (argument(store, list, 1), self.token(item.1[1] + 1).mark);
                    tail = rest.filter(|_| next == b'|');
                    list = rest.filter(|_| next == b',').map_or(Cell::NIL, |rest| rest.0);
                }
                let arguments = [from, to, holes(store, &parts, open), store.atom("none")];
                let position = store.named("list_position", &arguments);
                open.extend(tail.map(|(tail, tokens)| (tail, tokens, position.index() + 4)));
                return position;
            }
            (None, _) => [first; 2],
        };
        let [name_from, name_to] = [self.token(name[0]).from, self.token(name[1]).to].map(Cell::count);
        let arguments = [from, to, name_from, name_to, holes(store, &parts, open)];
        store.named("term_position", &arguments)
    }
}

/// A list with a hole for the position of each part.
fn holes(store: &mut Store, parts: &[(Cell, [usize; 2])], open: &mut Vec<PendingSubterm>) -> Cell {
    parts.iter().rev().fold(Cell::NIL, |rest, &(part, tokens)| {
        let list = store.cons(Cell::NIL, rest);
        open.push((part, tokens, store.cells().argument_range(list).0));
        list
    })
}
