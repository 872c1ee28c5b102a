//! Sites: the places at which a delimited continuation can go on.
//!
//! A program may build any term, so the term for a frame holds only what any term could stand in for. The code address,
//! the barriers and the library's own goals are in the site, which the term names with an atom. A site lasts, and keeps
//! its code from being freed, until that atom is collected.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ports::MARK;
use super::registers::Address;
use super::{Machine, Supervisor, fixed};
use crate::compile::Goal;
use crate::database::PredId;
use crate::term::{Atom, AtomMarks, Cell, Fallible, Functor, Store, Tag};

/// In a pattern, the place of the item's next argument, and that of a cut barrier.
const HOLE: Cell = Cell::mark(0);
const BARRIER: Cell = Cell::mark(1);
/// The words at the start of a pattern that tell the kinds of site apart.
const KIND_WORDS: usize = 2;
/// No clause of the library nests its goals more deeply.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum SiteKind {
    Frame { continuation: Address, slots: usize },
    Reset,
    Supervised { renew: fn() -> Box<dyn Supervisor>, module: Atom, predicate: Option<PredId> },
}

/// What a word of a frame is, which decides how much of it the site keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// All of it.
    Constant,
    /// Its control constructs and the functors of its goals, which may be private or free of charge.
    Goal,
    /// The module in front of it, if it has one.
    Argument,
    /// None of it.
    Opaque,
}

/// The words of a frame in prefix order, with holes for the terms that go into its item.
#[derive(Default)]
pub(super) struct Pattern {
    tokens: Vec<Cell>,
    holes: Vec<Cell>,
}

impl Pattern {
    pub fn start(&mut self, kind: SiteKind) {
        self.holes.clear();
        self.tokens.clear();
        self.tokens.extend::<[Cell; KIND_WORDS]>(match kind {
            SiteKind::Frame { continuation, .. } => [continuation.word(), Cell::NIL],
            SiteKind::Reset => [fixed::reset_exit().word(), Cell::NIL],
            SiteKind::Supervised { module, predicate, .. } => {
                [predicate.map_or(Cell::NIL, |id| Cell::count(id.0 as usize)), module.into()]
            }
        });
    }

    pub fn add(&mut self, m: &Machine, word: Cell, role: Role) -> Fallible<()> {
        if word.is(Tag::Header) {
            self.tokens.push(BARRIER);
            return Ok(());
        }
        self.add_term(m, word, role, 0)
    }

    fn add_term(&mut self, m: &Machine, term: Cell, role: Role, depth: usize) -> Fallible<()> {
        let (cells, term) = (m.store.cells(), m.store.deref(term));
        m.store.budget.spend(1)?;
        let qualified =
            m.store.matching(term, Atom::COLON).and_then(|[module, inner]| Some((module.as_atom()?, inner)));
        let database = &m.program.database;
        match (role, qualified) {
            (Role::Constant | Role::Goal, _) if term.is_immediate() => self.tokens.push(term),
            (Role::Opaque, _) => self.add_hole(term),
            _ if depth == MAX_DEPTH => self.add_hole(term),
            (_, Some((Atom::LIBRARY, inner)))
                if cells.functor(inner) == Some(Functor::new(Atom::LAMBDA, 1)) =>
            {
                // The parts of a prepared lambda begin with the lambda as it was written.
                return self.add_term(m, cells.argument(cells.argument(inner, 0), 0), role, depth + 1);
            }
            (_, Some((module, inner)))
                if module == Atom::USER
                    || database.is_library(module)
                    || database.modules.contains_key(&module) =>
            {
                let is_goal = role == Role::Goal || m.has_special_rights(module);
                self.tokens.extend([Functor::new(Atom::COLON, 2).cell(), module.into()]);
                return self.add_term(m, inner, if is_goal { Role::Goal } else { Role::Opaque }, depth + 1);
            }
            (Role::Goal, _) if term.is(Tag::Structure) => {
                let holds_goals =
                    cells.at(term.index()) == MARK.cell() || Goal::of(cells, term).parts().next().is_some();
                self.tokens.push(cells.at(term.index()));
                for &argument in cells.arguments(term) {
                    self.add_term(m, argument, if holds_goals { role } else { Role::Argument }, depth + 1)?;
                }
            }
            _ => self.add_hole(term),
        }
        Ok(())
    }

    fn add_hole(&mut self, term: Cell) {
        self.tokens.push(HOLE);
        self.holes.push(term);
    }
}

pub(super) struct Site {
    pub kind: SiteKind,
    /// How many were made before it.
    number: usize,
    name: String,
    tokens: Box<[Cell]>,
    holes: usize,
}

impl Site {
    /// The words of the frame that a dereferenced item of this site stands for.
    pub fn fill(&self, store: &mut Store, item: Cell, barrier: Cell) -> SmallVec<[Cell; 8]> {
        let (mut words, mut holes) = (SmallVec::<[Cell; 8]>::new(), self.holes);
        for &token in self.tokens[KIND_WORDS..].iter().rev() {
            let word = match (token, token.as_functor()) {
                (HOLE, _) => {
                    holes -= 1;
                    store.cells().argument(item, holes)
                }
                (BARRIER, _) => barrier,
                (_, Some(functor)) => {
                    let first = words.len() - functor.arity();
                    words[first..].reverse();
                    let term = store.structure(functor.name(), &words[first..]);
                    words.truncate(first);
                    term
                }
                (constant, None) => constant,
            };
            words.push(word);
        }
        words.reverse();
        words
    }

    fn bytes(&self) -> usize {
        2 * (size_of::<Self>() + self.name.len() + size_of_val(&*self.tokens))
    }
}

#[derive(Default)]
pub(super) struct Sites {
    by_name: FxHashMap<String, Arc<Site>>,
    by_tokens: FxHashMap<Box<[Cell]>, Arc<Site>>,
    /// How many have been made, and how many were left when those out of use were last dropped.
    pub made: usize,
    kept: usize,
}

impl Sites {
    /// The addresses that continuations may go on at.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.by_name.values().filter_map(|site| match site.kind {
            SiteKind::Frame { continuation, .. } => Some(continuation),
            _ => None,
        })
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.by_name.values().for_each(|site| marks.words(&site.tokens));
    }

    /// Drops those that no term names any more.
    pub fn drop_unused(&mut self, store: &mut Store) {
        self.retain(store, &|store, site| store.atoms.find(&site.name).is_some());
    }

    /// Goes back to when this many had been made.
    pub fn roll_back(&mut self, store: &mut Store, made: usize) {
        if std::mem::replace(&mut self.made, made) != made {
            self.retain(store, &|_, site| site.number < made);
        }
    }

    fn retain(&mut self, store: &mut Store, is_kept: &dyn Fn(&Store, &Site) -> bool) {
        self.by_name.retain(|_, site| {
            let stays = is_kept(store, site);
            if !stays {
                self.by_tokens.remove(&site.tokens);
                store.release(site.bytes());
            }
            stays
        });
        self.kept = self.by_name.len();
    }

    #[cold]
    fn add(&mut self, store: &mut Store, kind: SiteKind, pattern: &Pattern) -> Fallible<Atom> {
        if self.by_name.len() > 2 * self.kept + 64 {
            self.drop_unused(store);
        }
        let (number, tokens, holes) = (self.made, pattern.tokens[..].into(), pattern.holes.len());
        let site = Arc::new(Site { kind, number, name: format!("$frame{number}"), tokens, holes });
        store.claim(site.bytes())?;
        self.made += 1;
        self.by_name.insert(site.name.clone(), Arc::clone(&site));
        self.by_tokens.insert(site.tokens.clone(), Arc::clone(&site));
        Ok(store.intern(&site.name))
    }
}

impl Machine {
    /// Whether goals in a module can call what a program cannot: it is the library's, or a sandbox trusts it.
    pub(super) fn has_special_rights(&self, module: Atom) -> bool {
        self.program.database.is_library(module) && module != Atom::SYSTEM
            || self.named_module(module) != module
    }

    /// The term for a frame with this pattern.
    pub(super) fn item_for(&mut self, kind: SiteKind, pattern: &Pattern) -> Fallible<Cell> {
        let sites = &mut self.program.code.sites;
        let name = match sites.by_tokens.get(&pattern.tokens[..]) {
            Some(site) => self.store.intern(&site.name),
            None => sites.add(&mut self.store, kind, pattern)?,
        };
        Ok(self.store.compound(name, &pattern.holes))
    }

    /// The site that a dereferenced term is an item of, if any.
    pub(super) fn site_of(&self, item: Cell) -> Option<Arc<Site>> {
        let (name, arity) = self.store.cells().functor(item)?.parts();
        self.program.code.sites.by_name.get(self.store.text(name)).filter(|site| site.holes == arity).cloned()
    }
}
