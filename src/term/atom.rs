//! Atoms and the table that holds their text.
//!
//! An atom belongs to one table. It lives until a collection finds no use of it, unless it is pinned.
//!
//! A *hidden* atom is not found by its text, so no program can write or build it. The library's modules and the
//! machine's own goals have such names, which is what keeps them private.

use std::borrow::Cow;
use std::hash::Hasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

use super::char_index::index_characters;
use super::{Cell, SharedVec};

/// The number of an entry in an [`AtomTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom(u32);

/// The atom of each ASCII character has the character's code as its number.
const ASCII_ATOMS: usize = 128;

const ASCII_TEXT: &str = {
    const BYTES: [u8; ASCII_ATOMS] = {
        let mut bytes = [0; ASCII_ATOMS];
        let mut code = 0;
        while code < ASCII_ATOMS {
            bytes[code] = code as u8;
            code += 1;
        }
        bytes
    };
    match std::str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
};

/// Declares the atoms that every table starts with, so that Rust code can match on them.
macro_rules! known_atoms {
    ($($name:ident $text:literal)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum KnownAtom { $($name),* }
        const KNOWN_TEXTS: &[&str] = &[$($text),*];
        impl Atom {
            $(pub const $name: Self = Self(ASCII_ATOMS as u32 + KnownAtom::$name as u32);)*
        }
    };
}

// Only atoms on hot paths belong here. Cold code interns a name, or matches on an atom's text.
known_atoms! {
    NIL "[]" CURLY "{}" EMPTY ""
    TRUE "true" FALSE "false" FAIL "fail" CALL "call"
    NECK ":-" MATCHES "=>" QUERY "?-" GRAMMAR "-->" IF_THEN "->" SOFT_IF "*->" NOT_PROVABLE "\\+"
    NOT_UNIFIABLE "\\=" IDENTICAL "==" NOT_IDENTICAL "\\=="
    BEFORE "@<" AFTER "@>" NOT_AFTER "@=<" NOT_BEFORE "@>="
    IS "is" NUMBER_EQUAL "=:=" NUMBER_UNEQUAL "=\\=" AT_MOST "=<" AT_LEAST ">="
    VAR "var" NONVAR "nonvar" ATOM "atom" NUMBER "number" INTEGER "integer" FLOAT "float"
    ATOMIC "atomic" COMPOUND "compound" CALLABLE "callable"
    FORALL "forall" IGNORE "ignore" NOT "not" COMPARE "compare" CEILING "ceiling"
    ONCE "once" ARG "arg" FUNCTOR "functor"
    INTEGER_DIVIDE "//" MOD "mod" REM "rem" DIV "div" MIN "min" MAX "max" ABS "abs" XOR "xor"
    SHIFT_LEFT "<<" SHIFT_RIGHT ">>" BIT_AND "/\\" BIT_OR "\\/" POWER "**"
    SIGN "sign" GCD "gcd" TRUNCATE "truncate" FLOOR "floor" ROUND "round"
    SQRT "sqrt" EXP "exp" LOG "log" SIN "sin" COS "cos"
    STREAM "$stream" USER_INPUT "user_input" USER_OUTPUT "user_output" USER_ERROR "user_error"
    ERROR "error" CONTEXT "context" USER "user" SYSTEM "system"
    TERM_EXPANSION "term_expansion" GOAL_EXPANSION "goal_expansion"
    SOLVER "$fd" SIMPLEX "$simplex" RANGE ".."
    FD_EQUAL "#=" FD_UNEQUAL "#\\=" FD_LESS "#<" FD_AT_MOST "#=<" FD_GREATER "#>" FD_AT_LEAST "#>="
    ATT "att" BETWEEN "between" UNIFY_HOOK "attr_unify_hook"  THROW "throw" NUMBERED_VARIABLE "$VAR" END_OF_FILE "end_of_file"
     TRACE "trace" SET_PROLOG_FLAG "set_prolog_flag" OCCURS_CHECK "occurs_check" ABORTED "$aborted"
    SETARG "setarg" NB_SETARG "nb_setarg" NB_LINKARG "nb_linkarg"
    // These are hidden, and come last.
    LIBRARY "system"  CLEAN_UP "$clean_up" LAMBDA "$lambda" MARK "$mark" LAZY_LIST "$pure_input"
}

impl Atom {
    pub const DOT: Self = Self::ascii(b'.');
    pub const COMMA: Self = Self::ascii(b',');
    pub const SEMICOLON: Self = Self::ascii(b';');
    pub const BAR: Self = Self::ascii(b'|');
    pub const COLON: Self = Self::ascii(b':');
    pub const CUT: Self = Self::ascii(b'!');
    pub const EQUAL: Self = Self::ascii(b'=');
    pub const LESS: Self = Self::ascii(b'<');
    pub const GREATER: Self = Self::ascii(b'>');
    pub const PLUS: Self = Self::ascii(b'+');
    pub const MINUS: Self = Self::ascii(b'-');
    pub const STAR: Self = Self::ascii(b'*');
    pub const SLASH: Self = Self::ascii(b'/');
    pub const CARET: Self = Self::ascii(b'^');

    /// The atom of one ASCII character.
    pub const fn ascii(code: u8) -> Self {
        debug_assert!(code.is_ascii());
        Self(code as u32)
    }

    /// `<`, `=` or `>`, whose codes follow each other.
    #[inline(always)]
    pub const fn of_order(order: std::cmp::Ordering) -> Self {
        Self::ascii(b'='.wrapping_add_signed(order as i8))
    }

    #[inline(always)]
    pub const fn number(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) const fn from_number(number: u32) -> Self {
        Self(number)
    }
}

#[derive(Clone)]
struct AtomEntry {
    text: Cow<'static, str>,
    characters: u32,
    life: Life,
    /// Whether it stands for an object of the host's. Its text then does not lead to it.
    is_handle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    Free,
    Collectable,
    /// Pinned until a savepoint is rolled back.
    Provisional,
    Pinned,
    /// Pinned, and not found by its text.
    Hidden,
}

/// How many atoms had been pinned provisionally when a savepoint began.
pub(crate) struct PinMark(usize);

/// What an atom costs besides its text: its entry, its hash slot and the allocator's share.
const OVERHEAD: usize = size_of::<AtomEntry>() + 32;

/// A clone copies a table with fewer atoms than this, and shares a larger one.
const MIN_SHARED: usize = 1 << 10;

/// The text of every atom in one engine.
#[derive(Clone)]
pub(crate) struct AtomTable {
    entries: SharedVec<AtomEntry>,
    by_text: HashTable<Atom>,
    /// The atoms that there were when the entries were last shared. Some may have been freed, or have another text now.
    shared_by_text: Option<Arc<HashTable<Atom>>>,
    /// Besides those that are known.
    hidden: Vec<Atom>,
    free: Vec<Atom>,
    char_index: Arc<FxHashMap<Atom, Box<[u64]>>>,
    bytes: usize,
    /// The savepoints that are open, and the atoms that have been pinned under them.
    savepoints: usize,
    provisional: Vec<Atom>,
    /// Whether pins are the library's, which no savepoint takes back.
    pub pins_for_good: bool,
}

#[inline]
fn hash(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

fn index_by_text(entries: &SharedVec<AtomEntry>, capacity: usize) -> HashTable<Atom> {
    let mut by_text = HashTable::with_capacity(capacity);
    for (number, entry) in entries.iter().enumerate().skip(ASCII_ATOMS) {
        if !matches!(entry.life, Life::Free | Life::Hidden) && !entry.is_handle {
            by_text.insert_unique(hash(&entry.text), Atom(number as u32), |atom: &Atom| {
                hash(&entries[atom.0 as usize].text)
            });
        }
    }
    by_text
}

impl AtomTable {
    pub fn new() -> Self {
        let ascii = (0..ASCII_ATOMS).map(|code| &ASCII_TEXT[code..=code]);
        let mut entries: Vec<AtomEntry> = ascii
            .chain(KNOWN_TEXTS.iter().copied())
            .map(|text| AtomEntry {
                text: text.into(),
                characters: text.len() as u32,
                life: Life::Pinned,
                is_handle: false,
            })
            .collect();
        entries[Atom::LIBRARY.0 as usize..].iter_mut().for_each(|entry| entry.life = Life::Hidden);
        let entries = SharedVec::from(entries);
        let (hidden, free, char_index, provisional) = Default::default();
        Self {
            by_text: index_by_text(&entries, 2 * KNOWN_TEXTS.len()),
            entries,
            shared_by_text: None,
            hidden,
            free,
            char_index,
            bytes: 0,
            savepoints: 0,
            provisional,
            pins_for_good: false,
        }
    }

    /// The atom with this text, if there is one.
    #[inline]
    pub fn find(&self, text: &str) -> Option<Atom> {
        match text.as_bytes() {
            &[code] => Some(Atom::ascii(code)),
            _ => self.find_hashed(text, hash(text)),
        }
    }

    #[inline(always)]
    fn find_hashed(&self, text: &str, hash: u64) -> Option<Atom> {
        let own = self.by_text.find(hash, |&atom| self.text(atom) == text).copied();
        own.or_else(|| self.find_shared(self.shared_by_text.as_ref()?, text, hash))
    }

    #[inline(never)]
    fn find_shared(&self, shared: &HashTable<Atom>, text: &str, hash: u64) -> Option<Atom> {
        let has_text = |entry: &AtomEntry| entry.life != Life::Free && !entry.is_handle && entry.text == text;
        shared.find(hash, |atom| has_text(&self.entries[atom.0 as usize])).copied()
    }

    #[inline]
    pub fn intern(&mut self, text: &str) -> Atom {
        if let &[code] = text.as_bytes() {
            return Atom::ascii(code);
        }
        let hash = hash(text);
        self.find_hashed(text, hash).unwrap_or_else(|| self.insert(text, Some(hash)))
    }

    /// The hidden atom with this text, which is made if need be and kept for good.
    pub fn hidden(&mut self, text: &str) -> Atom {
        let known = (Atom::LIBRARY.0..(ASCII_ATOMS + KNOWN_TEXTS.len()) as u32).map(Atom);
        known.chain(self.hidden.iter().copied()).find(|&atom| self.text(atom) == text).unwrap_or_else(|| {
            self.entries.push(AtomEntry {
                text: text.to_owned().into(),
                characters: text.chars().count() as u32,
                life: Life::Hidden,
                is_handle: false,
            });
            self.hidden.push(Atom(self.entries.len() as u32 - 1));
            Atom(self.entries.len() as u32 - 1)
        })
    }

    /// A new atom for a handle.
    pub(super) fn new_handle(&mut self, text: &str) -> Atom {
        self.insert(text, None)
    }

    #[inline]
    pub(super) fn is_handle(&self, atom: Atom) -> bool {
        self.entries[atom.0 as usize].is_handle
    }

    /// Only a handle has no hash.
    fn insert(&mut self, text: &str, own_hash: Option<u64>) -> Atom {
        let (characters, marks) = index_characters(text);
        let entry = AtomEntry {
            text: text.to_owned().into(),
            characters: characters as u32,
            life: Life::Collectable,
            is_handle: own_hash.is_none(),
        };

        let atom = match self.free.pop() {
            Some(atom) => {
                self.entries[atom.0 as usize] = entry;
                atom
            }
            None => {
                self.entries.push(entry);
                Atom(self.entries.len() as u32 - 1)
            }
        };
        let entries = &self.entries;
        if let Some(own_hash) = own_hash {
            self.by_text.insert_unique(own_hash, atom, |atom| hash(&entries[atom.0 as usize].text));
        }
        self.bytes += text.len() + OVERHEAD;
        if !marks.is_empty() {
            self.bytes += size_of_val(&marks[..]);
            Arc::make_mut(&mut self.char_index).insert(atom, marks.into());
        }
        atom
    }

    #[inline]
    pub fn text(&self, atom: Atom) -> &str {
        let entry = &self.entries[atom.0 as usize];
        debug_assert!(entry.life != Life::Free, "use of a collected atom");
        &entry.text
    }

    /// The number of characters in the atom's text.
    #[inline]
    pub fn length(&self, atom: Atom) -> usize {
        self.entries[atom.0 as usize].characters as usize
    }

    pub(super) fn char_index(&self, atom: Atom) -> &[u64] {
        self.char_index.get(&atom).map_or(&[], |marks| marks)
    }

    /// Keeps the atom for good, unless a savepoint that is open is rolled back. Rust code that stores an atom between
    /// calls must pin it or mark it.
    pub fn pin(&mut self, atom: Atom) -> Atom {
        let life = match self.entries[atom.0 as usize].life {
            Life::Collectable | Life::Provisional if self.savepoints == 0 || self.pins_for_good => {
                Life::Pinned
            }
            Life::Collectable => {
                self.provisional.push(atom);
                Life::Provisional
            }
            _ => return atom,
        };
        self.entries[atom.0 as usize].life = life;
        atom
    }

    pub fn begin(&mut self) -> PinMark {
        self.savepoints += 1;
        PinMark(self.provisional.len())
    }

    pub fn commit(&mut self) {
        self.savepoints -= 1;
        if self.savepoints == 0 {
            self.settle_pins(0, Life::Pinned);
        }
    }

    pub fn roll_back(&mut self, PinMark(from): PinMark) {
        self.savepoints -= 1;
        self.settle_pins(from, Life::Collectable);
    }

    /// A copy for another engine, which has no savepoint open. A large table is shared with it.
    pub fn duplicate(&mut self) -> Self {
        if self.entries.share(MIN_SHARED) {
            let own = std::mem::take(&mut self.by_text);
            let is_whole = self.shared_by_text.take().is_none();
            let all = if is_whole { own } else { index_by_text(&self.entries, self.entries.len()) };
            self.shared_by_text = Some(Arc::new(all));
        }
        let mut copy = Self { savepoints: 0, ..self.clone() };
        copy.settle_pins(0, Life::Pinned);
        copy
    }

    fn settle_pins(&mut self, from: usize, settled: Life) {
        for atom in self.provisional.drain(from..) {
            let life = &mut self.entries[atom.0 as usize].life;
            if *life == Life::Provisional {
                *life = settled;
            }
        }
    }

    /// The memory that the atoms take.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Starts a collection, with no atom marked.
    pub fn marks(&self) -> AtomMarks {
        AtomMarks(vec![false; self.entries.len()])
    }

    /// Frees every atom that is neither marked nor pinned.
    pub fn sweep(&mut self, marks: &AtomMarks) {
        for (number, _) in marks.0.iter().enumerate().filter(|(_, is_marked)| !**is_marked) {
            if self.entries[number].life == Life::Collectable {
                let free = AtomEntry { text: "".into(), characters: 0, life: Life::Free, is_handle: false };
                let (atom, entry) = (Atom(number as u32), std::mem::replace(&mut self.entries[number], free));
                self.bytes -= entry.text.len() + OVERHEAD;
                if entry.text.len() != entry.characters as usize && self.char_index.contains_key(&atom) {
                    let marks = Arc::make_mut(&mut self.char_index).remove(&atom);
                    self.bytes -= marks.map_or(0, |marks| size_of_val(&*marks));
                }
                self.free.push(atom);
            }
        }
        self.by_text.retain(|atom| self.entries[atom.0 as usize].life != Life::Free);
    }
}

/// The atoms found in use during a collection.
pub(crate) struct AtomMarks(Vec<bool>);

impl AtomMarks {
    /// Marks the atom or the functor's name in a word. Any word may be given: a false find only keeps an atom.
    #[inline]
    pub fn word(&mut self, word: Cell) {
        if let Some(atom) = word.as_atom().or(word.as_functor().map(|functor| functor.name()))
            && let Some(mark) = self.0.get_mut(atom.0 as usize)
        {
            *mark = true;
        }
    }

    pub fn words(&mut self, words: &[Cell]) {
        words.iter().for_each(|&word| self.word(word));
    }
}
