//! The PlDoc comment that declares a predicate, in the prelude and in Rust alike.
//!
//! ```text
//! %!  atom_length(+Text, ?Length) is det.
//! %   True when Length is the number of characters in Text.
//! %   @iso
//! ```

/// One or more headers and the text that they share.
#[derive(Default)]
pub struct Declaration {
    /// Each predicate's name and arity.
    pub predicates: Vec<(String, usize)>,
    /// The header lines, then the description.
    pub documentation: String,
    /// `@iso`: a builtin of the standard, which a program may not redefine.
    pub iso: bool,
    /// `@private`: for the library's own use.
    pub private: bool,
}

impl Declaration {
    /// Takes one line of the comment, without its comment sign.
    pub fn add_line(&mut self, line: &str) -> Result<(), String> {
        match line.trim() {
            "@iso" => self.iso = true,
            "@private" => self.private = true,
            text => {
                let header = text.strip_prefix("%!").map(str::trim_start);
                if let Some(header) = header {
                    self.predicates
                        .push(indicator(header).ok_or_else(|| format!("malformed header `{header}`"))?);
                }
                self.documentation += header.unwrap_or(text);
                self.documentation.push('\n');
            }
        }
        Ok(())
    }
}

/// The name and the arity in `name(+A, -B) is det.` or `name(+A)// is det.` An odd name is in quotes.
fn indicator(header: &str) -> Option<(String, usize)> {
    let (head, determinism) = header.rsplit_once(" is ")?;
    ["det.", "semidet.", "nondet.", "multi.", "failure.", "erroneous."]
        .contains(&determinism)
        .then_some(())?;
    let (head, hidden) = head.strip_suffix("//").map_or((head, 0), |head| (head, 2));
    let (name, arguments) = match head.strip_prefix('\'') {
        Some(quoted) => quoted.split_once('\'')?,
        None => head.split_at(head.find('(').unwrap_or(head.len())),
    };
    let mut depth = 0;
    let mut arity = usize::from(!arguments.is_empty());
    for character in arguments.chars() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 1 => arity += 1,
            _ => {}
        }
    }
    (depth == 0 && !name.contains(' ')).then(|| (name.to_owned(), arity + hidden))
}
