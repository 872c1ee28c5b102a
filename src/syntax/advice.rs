//! Puts a syntax error into words, with its likely cause and fix.
//!
//! The parser only knows where it could not go on. The mistake is often earlier, so the clause is split into
//! tokens again and searched for the mistakes that learners make.

use super::characters::{is_alphanumeric, is_curly_quote, is_layout, is_visible};
use super::lexer::{Lexer, RawSyntaxError, Token, TokenKind};
use super::{Span, SyntaxError, head, tail};

/// The bytes of one token, one line or one stretch of layout that are searched for a clue.
const REACH: usize = 1 << 16;

/// Operators of other languages, with what Prolog has for them.
const FOREIGN: &[(&str, &str)] = &[
    ("<=", "write `=<` for \"at most\""),
    ("≤", "write `=<` for \"at most\""),
    ("≥", "write `>=` for \"at least\""),
    ("!=", UNEQUAL),
    ("!==", "write `\\==` for \"not identical\""),
    ("=!", UNEQUAL),
    ("<>", UNEQUAL),
    ("/=", UNEQUAL),
    ("=/=", UNEQUAL),
    ("~=", UNEQUAL),
    ("≠", UNEQUAL),
    ("===", "write `==` for \"identical\", or `=:=` to compare numbers"),
    ("&&", "write a comma for \"and\""),
    ("&", "write a comma for \"and\""),
    ("and", "write a comma for \"and\""),
    ("||", "write `;` for \"or\""),
    ("or", "write `;` for \"or\""),
    ("<-", "write `:-` between the head and the body"),
    ("-:", "write `:-` between the head and the body"),
    ("if", "write `:-` between the head and the body"),
    ("then", "write `( Condition -> Then ; Else )`"),
    ("+=", COUNTER),
    ("-=", COUNTER),
    ("++", COUNTER),
    ("−", "write the plain minus sign `-`"),
    ("–", "write the plain minus sign `-`"),
];
const UNEQUAL: &str = "write `\\=` for \"does not unify\", or `=\\=` to compare numbers";
const NO_DICTS: &str = "use a list of pairs or library(assoc)";
const COUNTER: &str = "a variable keeps its value, so give the result a new name: `Next is N + 1`";

/// What the tokens of a clause show, up to the place where the parser gave up.
struct ErrorContext<'a> {
    text: &'a str,
    mistake: RawSyntaxError,
    /// The token before the mistake.
    previous: Option<Token<'a>>,
    /// The brackets that are open there, the innermost last.
    brackets: Vec<Span>,
    /// The first quoted token that runs over a line's end.
    runaway: Option<Span>,
    /// The column at which the clause starts, in bytes.
    margin: usize,
    /// The last comma outside brackets that ends a line.
    last_comma: Option<Span>,
    is_operator: &'a dyn Fn(&str) -> bool,
}

/// The error for a mistake in the clause at `start`, and the offset from which to look for that clause's end.
#[cold]
pub(super) fn explain(
    text: &str,
    start: usize,
    options: &super::ReadOptions,
    mistake: RawSyntaxError,
    is_operator: &dyn Fn(&str) -> bool,
) -> (SyntaxError, usize) {
    let mut context = ErrorContext {
        text,
        mistake,
        previous: None,
        brackets: Vec::new(),
        runaway: None,
        margin: 0,
        last_comma: None,
        is_operator,
    };
    let mut lexer = Lexer::following(text, start, options);
    while let Ok(token) = lexer.token()
        && token.span.start < mistake.span.start
    {
        let written = token.span.of(text);
        match &context.previous {
            None => context.margin = indentation(text, token.span).unwrap_or(0),
            Some(comma)
                if comma.is(b',')
                    && context.brackets.is_empty()
                    && indentation(text, token.span).is_some() =>
            {
                context.last_comma = Some(comma.span);
            }
            Some(_) => {}
        }
        match token.kind {
            TokenKind::Punctuation(b'(' | b'[' | b'{') => context.brackets.push(token.span),
            TokenKind::Punctuation(b')' | b']' | b'}') => drop(context.brackets.pop()),
            _ if written.starts_with(['\'', '"', '`']) && has_plain_newline(head(written, REACH)) => {
                context.runaway.get_or_insert(Span::new(token.span.start, token.span.start + 1));
            }
            _ => {}
        }
        context.previous = Some(token);
    }
    // A quote that runs on may meet what it takes for a bad escape before it meets another quote.
    let after = context.previous.as_ref().map_or(start, |token| token.span.end);
    let next = after + Lexer::following(text, after, options).layout_length();
    let quoted = text.get(next..mistake.span.end).filter(|rest| rest.starts_with(['\'', '"', '`']));
    if next < mistake.span.start && quoted.is_some_and(|quoted| has_plain_newline(head(quoted, REACH))) {
        context.runaway.get_or_insert(Span::new(next, next + 1));
    }
    let (span, message, hint) = (context.runaway.and_then(|quote| context.unclosed_quote(quote)))
        .or_else(|| context.bad_token())
        .or_else(|| context.handling_rule(start))
        .or_else(|| context.foreign_operator())
        .or_else(|| context.foreign_comment())
        .or_else(|| context.run_together())
        .or_else(|| context.inner_dot())
        .or_else(|| context.unbalanced())
        .or_else(|| context.missing_full_stop())
        .or_else(|| context.bad_functor())
        .or_else(|| context.plain())
        .unwrap_or_default();
    // After an apostrophe the quotes are out of step, so the rest of the clause is looked for beyond the last.
    let is_out_of_step = span.of(text) == "'" && span.end == mistake.span.start;
    let line =
        text.get(span.end..).filter(|_| is_out_of_step).and_then(|rest| head(rest, REACH).lines().next());
    let past_apostrophe = line.and_then(|line| line.find('\'')).map(|quote| span.end + quote + 1);
    let resume = context.runaway.map(|quote| quote.end).or(past_apostrophe).unwrap_or(start);
    (
        SyntaxError { cause: mistake.cause, message, hint: Some(hint).filter(|hint| !hint.is_empty()), span },
        resume,
    )
}

/// The bytes of blank space before a token, if it is the first on its line.
pub(crate) fn indentation(text: &str, token: Span) -> Option<usize> {
    let before = tail(text.get(..token.start)?, REACH);
    let rest = before.trim_end_matches(|character| character != '\n' && is_layout(character));
    (rest.is_empty() && before.len() == token.start || rest.ends_with('\n'))
        .then_some(before.len() - rest.len())
}

fn has_plain_newline(quoted: &str) -> bool {
    quoted.lines().rev().skip(1).any(|line| !line.ends_with('\\') && !line.ends_with("\\c"))
}

/// A place, what is wrong there, and a hint, which may be empty.
type Advice = (Span, String, String);

fn advice(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Option<Advice> {
    Some((span, message.into(), hint.into()))
}

/// A variable's name with a small first letter.
pub(crate) fn as_atom_name(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

impl ErrorContext<'_> {
    /// The text of a span, cut short enough for a sentence.
    fn shown(&self, span: Span) -> String {
        let text = span.of(self.text);
        crate::render::shortened(text, 30).unwrap_or_else(|| text.into())
    }

    /// The layout between the previous token and the mistake.
    fn gap(&self) -> Span {
        Span::new(self.previous.as_ref().map_or(0, |token| token.span.end), self.mistake.span.start)
    }

    fn unclosed_quote(&self, quote: Span) -> Option<Advice> {
        let mark = quote.of(self.text);
        let hint = format!("end the text with another {mark}, and write \\{mark} for one inside it");
        advice(quote, "this quote is not closed on its line", hint)
    }

    fn bad_token(&self) -> Option<Advice> {
        let (span, shown) = (self.mistake.span, self.shown(self.mistake.span));
        let first = shown.chars().next().unwrap_or(' ');
        match self.mistake.cause {
            "end_of_file_in_quoted" => self.unclosed_quote(span),
            "end_of_file_in_block_comment" => {
                advice(span, "this comment is never closed", "end it with `*/`")
            }
            "illegal_character" if is_curly_quote(first) => {
                let straight = if first < '\u{201c}' { '\'' } else { '"' };
                advice(
                    span,
                    format!("{first} is a curly quote"),
                    format!("type the straight quote {straight} in its place"),
                )
            }
            "illegal_character" if is_visible(first) => {
                advice(span, format!("`{first}` cannot stand here"), "put it between quotes, or remove it")
            }
            "illegal_character" => advice(
                span,
                format!("there is an invisible character here, U+{:04X}", u32::from(first)),
                "remove it",
            ),
            "undefined_char_escape" => {
                advice(span, format!("`{shown}` is not an escape sequence"), "write `\\\\` for a backslash")
            }
            "float_overflow" => advice(span, "this number is too large for a float", ""),
            "integer_too_large" => advice(span, "this integer has too many digits", ""),
            "illegal_number" => advice(span, "this is not a number", ""),
            "back_quoted_string" => {
                advice(span, "standard Prolog has no back-quoted text", "use double quotes")
            }
            "variable_name_too_long" => advice(span, "this variable's name is too long", ""),
            "max_arity" => advice(span, "this term has too many arguments", "use a list"),
            _ => None,
        }
    }

    fn foreign_operator(&self) -> Option<Advice> {
        let here = self.mistake.span;
        let rest = self.text.get(here.start..)?;
        // `!=` and `||` are two tokens each, and the parser may stop at either.
        let joined = self.previous.as_ref().map(|token| token.span.to(here));
        let candidates = [
            joined,
            Some(Span::new(here.start, here.start + 2)).filter(|_| rest.starts_with("!=")),
            Some(here),
            // `=!` and `<=-1`
            self.previous.as_ref().map(|token| Span::new(token.span.start.saturating_sub(1), token.span.end)),
            Some(Span::new(here.start, here.end.saturating_sub(1)))
                .filter(|_| here.of(self.text).ends_with('-')),
        ];
        candidates.into_iter().flatten().find_map(|span| {
            let (name, hint) =
                FOREIGN.iter().find(|(name, _)| *name == span.of(self.text) && !(self.is_operator)(name))?;
            advice(span, format!("`{name}` is not an operator in Prolog"), *hint)
        })
    }

    /// A rule or a declaration of CHR, whose operators the program has not declared for some use of its own.
    fn handling_rule(&self, start: usize) -> Option<Advice> {
        let mut lexer = Lexer::new(self.text, start, false);
        let tokens = std::iter::from_fn(|| lexer.token().ok());
        let mut clause =
            tokens.take_while(|it| !matches!(it.kind, TokenKind::FullStop | TokenKind::EndOfText));
        let names = ["<=>", "==>", "chr_constraint", "chr_type"];
        let is_chr = |name| names.contains(&name) && !(self.is_operator)(name);
        let sign =
            clause.by_ref().take(1 << 10).map(|token| token.span).find(|span| is_chr(span.of(self.text)))?;
        let name = sign.of(self.text);
        let hint = "it belongs to CHR, which is out of scope; for a use of your own, declare it with op/3";
        advice(sign, format!("`{name}` is not an operator here"), hint)
    }

    fn foreign_comment(&self) -> Option<Advice> {
        let mut candidates =
            self.previous.as_ref().map(|token| token.span).into_iter().chain([self.mistake.span]);
        let mark = candidates.find(|span| {
            let line_so_far = tail(&self.text[..span.start], REACH).rsplit('\n').next().unwrap_or("").trim();
            matches!(span.of(self.text), "//" | "#" | "--")
                && (line_so_far.is_empty() || line_so_far.ends_with(['.', ',']))
        })?;
        advice(mark, format!("`{}` does not start a comment", mark.of(self.text)), "start it with `%`")
    }

    /// Tokens with no space between them that were meant to be read otherwise.
    fn run_together(&self) -> Option<Advice> {
        let (span, previous) = (self.mistake.span, self.previous.as_ref()?.span);
        let (before, found) = (previous.of(self.text), span.of(self.text));
        let is_word = previous.end == span.start && found.starts_with(is_alphanumeric);
        if let Some(operator) =
            found.strip_suffix('-').filter(|rest| (self.is_operator)(rest) && !(self.is_operator)(found))
        {
            let hint = format!("put a space before the minus sign: `{operator} -`");
            advice(span, format!("`{found}` is read as one name"), hint)
        } else if is_word && before.starts_with('\'') {
            let apostrophe = Span::new(previous.end - 1, previous.end);
            advice(apostrophe, "this apostrophe ends the quoted text", "write \\' for one inside it")
        } else if is_word && before == "!" {
            advice(previous, "`!` is the cut, and does not mean \"not\"", "write `\\+ Goal`")
        } else {
            None
        }
    }

    /// A dot between two words inside brackets, as in `consult(family.pl)` or `writeln(Point.x)`.
    fn inner_dot(&self) -> Option<Advice> {
        let (dot, previous) = (self.mistake.span, self.previous.as_ref()?);
        let rest = head(self.text.get(dot.end..)?, REACH);
        let length = rest.find(|next| !is_alphanumeric(next)).unwrap_or(rest.len());
        if dot.of(self.text) != "."
            || previous.span.end != dot.start
            || length == 0
            || self.brackets.is_empty()
        {
            return None;
        }
        let whole = Span::new(previous.span.start, dot.end + length);
        match previous.kind {
            TokenKind::Variable(_) if matches!(&rest[..length], "get" | "put") => {
                advice(whole, "dicts are not supported", NO_DICTS)
            }
            // In `a(b.c(d).` the bracket is at fault.
            _ if rest[length..].starts_with('(') => None,
            TokenKind::Name(_) => {
                let hint = format!("put it between quotes: `'{}'`", self.shown(whole));
                advice(whole, "a name cannot have a dot in it", hint)
            }
            TokenKind::Variable(_) => advice(whole, "dicts are not supported", NO_DICTS),
            _ => None,
        }
    }

    fn unbalanced(&self) -> Option<Advice> {
        let (span, found) = (self.mistake.span, self.mistake.span.of(self.text));
        let is_closer = matches!(found, ")" | "]" | "}");
        let Some(&open) = self.brackets.last() else {
            let hint = "remove it, or add the bracket that opens it";
            return advice(span, format!("this `{found}` closes nothing"), hint).filter(|_| is_closer);
        };
        let bracket = open.of(self.text);
        let closer = match bracket {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        let place = match found {
            "" => "at the end".to_owned(),
            "." => "before the full stop".to_owned(),
            _ if is_closer && found != closer => format!("before the `{found}`"),
            _ => return None,
        };
        advice(open, format!("this `{bracket}` is never closed"), format!("add `{closer}` {place}"))
    }

    fn missing_full_stop(&self) -> Option<Advice> {
        let (previous, gap, found) = (self.previous.as_ref()?, self.gap(), self.mistake.span.of(self.text));
        let end = Span::new(gap.start, gap.start);
        let is_new_line = head(gap.of(self.text), REACH).contains('\n') && self.brackets.is_empty();
        let is_indented = indentation(self.text, self.mistake.span).is_none_or(|own| own > self.margin);
        if self.mistake.cause == "end_of_file" && !previous.is(b',') {
            advice(end, "the last clause has no full stop", "add `.` at its end")
        } else if previous.is(b',') && self.brackets.is_empty() && matches!(found, "" | ".") {
            advice(
                previous.span,
                "no goal follows this comma",
                "end the clause with a full stop in its place",
            )
        } else if found.starts_with('.')
            && found != ".."
            && self.mistake.cause == "operator_expected"
            && gap.start == gap.end
        {
            let hint = "put a space or a new line after a full stop; dicts are not supported";
            advice(self.mistake.span, "this dot does not end the clause", hint)
        } else if is_new_line && self.mistake.cause == "operator_expected" && is_indented {
            advice(end, "a comma is missing after this goal", "add `,` to go on, or `.` to end the clause")
        } else if is_new_line && (self.mistake.cause == "operator_expected" || found == ":-") && !is_indented
        {
            advice(end, "this clause has no full stop", "add `.` at the end of the line")
        } else {
            None
        }
    }

    fn bad_functor(&self) -> Option<Advice> {
        let (previous, gap) = (self.previous.as_ref()?, self.gap());
        let name = self.shown(previous.span);
        match (&previous.kind, self.mistake.span.of(self.text)) {
            (TokenKind::Variable(_), "(") => {
                let lower = as_atom_name(name.trim_start_matches('_'));
                let hint = format!(
                    "start a name with a small letter, `{lower}(`, or call a variable with `call({name}, ...)`"
                );
                advice(previous.span, format!("`{name}` is a variable, so it cannot take arguments"), hint)
            }
            (TokenKind::Name(_), "(") => {
                let message = format!("there is a space between `{name}` and its arguments");
                advice(gap, message, format!("remove the space: `{name}(`"))
            }
            (TokenKind::Name(_) | TokenKind::Variable(_), "{") if gap.start == gap.end => {
                advice(self.mistake.span, "dicts are not supported", NO_DICTS)
            }
            _ => None,
        }
    }

    fn plain(&self) -> Option<Advice> {
        let (span, found) = (self.mistake.span, self.shown(self.mistake.span));
        let previous = self.previous.as_ref().map(|token| self.shown(token.span)).unwrap_or_default();
        let is_constraint =
            (found.starts_with('#') && found.len() > 1) || matches!(&*found, "in" | "ins" | "..");
        match self.mistake.cause {
            "operator_expected" if matches!(&*found, "#<=" | "#=>" | "#==" | "#!=" | "#<>" | "#/=") => {
                advice(
                    span,
                    format!("`{found}` is not an operator"),
                    "the constraints that compare are `#=`, `#\\=`, `#<`, `#>`, `#=<` and `#>=`",
                )
            }
            "operator_expected" if is_constraint => advice(
                span,
                format!("`{found}` is not an operator here"),
                "add `:- use_module(library(clpfd)).`",
            ),
            "operator_expected" if previous == "not" => {
                advice(span, "`not` is not an operator", "write `\\+ Goal` or `not(Goal)`")
            }
            "operator_expected" => {
                let hint = "add a comma or an operator, or put text that has spaces between quotes";
                advice(span, format!("an operator is missing between `{previous}` and `{found}`"), hint)
            }
            "operator_clash" if found == ":-" && self.brackets.is_empty() => advice(
                self.last_comma.unwrap_or(span),
                "this clause runs on into a second `:-`",
                "end the clause before that with a full stop, not a comma",
            ),
            "operator_clash" if found == "=>" => {
                advice(span, "`=>` is not a comparison", "write `>=` for \"at least\"")
            }
            "operator_clash" => {
                let hint = "add parentheses, or split a chain such as `A < B < C` into `A < B, B < C`";
                advice(span, format!("the priority of `{found}` does not allow it here"), hint)
            }
            "list_rest" => {
                advice(span, "only one term may follow `|` in a list", "write `[First, Second|Rest]`")
            }
            _ if previous.is_empty() => {
                advice(span, format!("a clause cannot start with `{found}`"), "remove it")
            }
            _ => advice(span, format!("a term is missing after `{previous}`"), ""),
        }
    }
}
