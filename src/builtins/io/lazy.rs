//! Lazy lists: the codes of a stream, read as a grammar gets to them.
//!
//! The tail of such a list is an attributed variable that stands for a block of the text. Binding it builds that block's
//! codes, so backtracking takes them off the heap again and the collector takes those that have been passed.
//!
//! The stream is read only once, and need not be one that can be moved back: the blocks are kept as text. Each variable
//! holds an atom that is named after its block, and a block is dropped once that atom and the earlier ones are collected.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::machine::catalogue::prelude_module;
use crate::machine::{Machine, Outcome, SavedState, State};
use crate::stream::StreamId;
use crate::syntax::Form;
use crate::term::{Atom, Cell, Fallible, Fault, Store, Tag};

/// A block's codes are built again whenever backtracking has passed its start, so it is short.
const BLOCK_BYTES: usize = 1 << 11;
/// What a block, or a text, costs besides its characters.
const OVERHEAD: usize = 128;
/// A text of at most this many characters is a plain list from the start.
const SHORT_TEXT: usize = 1 << 20;
/// `remainder//1` makes a plain list of a text of at most this many bytes.
const MEDIUM_TEXT: usize = 24 << 20;
/// The least growth of the blocks between two collections.
const MIN_GROWTH: usize = 4 << 20;

struct Text {
    number: usize,
    stream: StreamId,
    /// Those from number `first` on that have been read. None is empty.
    blocks: VecDeque<String>,
    first: usize,
    bytes_read: usize,
    has_ended: bool,
    /// Whether its list has been handed out. Until then no atom keeps its blocks.
    is_started: bool,
    /// Whether it is meant to be read to its end, so that waiting for that is right.
    is_for_phrase: bool,
    /// Once it has been made a plain list, that list from the start of each block.
    lists: Vec<Cell>,
}

fn token(text: usize, block: usize) -> String {
    format!("$block{text}_{block}")
}

impl Text {
    fn is_named(&self, store: &Store, block: usize) -> bool {
        !self.is_started || store.atoms.find(&token(self.number, block)).is_some()
    }

    /// Drops the blocks that no list leads to, and says whether any list is left.
    fn drop_passed(&mut self, store: &mut Store) -> bool {
        while !self.is_named(store, self.first) {
            let Some(block) = self.blocks.pop_front() else { return false };
            store.release(block.len() + OVERHEAD);
            self.first += 1;
        }
        true
    }

    fn bytes(&self) -> usize {
        OVERHEAD + self.blocks.iter().map(|block| block.len() + OVERHEAD).sum::<usize>()
    }

    fn push(&mut self, store: &mut Store, block: String) {
        store.charge(block.len() + OVERHEAD);
        self.bytes_read += block.len();
        self.blocks.push_back(block);
    }
}

/// The texts of the running query.
#[derive(Default)]
struct LazyTexts {
    texts: FxHashMap<usize, Text>,
    made: usize,
    /// The bytes that have been read since the collector was last asked for.
    growth: usize,
}

impl State for LazyTexts {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }

    fn visit_roots(&mut self, _: &Store, visit: &mut dyn FnMut(&mut Cell)) {
        self.texts.values_mut().flat_map(|text| &mut text.lists).for_each(visit);
    }

    fn end_query(&mut self, store: &mut Store) {
        self.texts.drain().for_each(|(_, text)| store.release(text.bytes()));
    }
}

fn text_numbered(m: &mut Machine, number: usize) -> Fallible<(&mut Text, &mut Store)> {
    let (LazyTexts { texts, .. }, store) = m.state();
    let gone = || {
        Fault::existence("lazy_list", Cell::count(number))
            .with_message("its input has been closed; a grammar must take what it needs from a large file")
    };
    Ok((texts.get_mut(&number).ok_or_else(gone)?, store))
}

fn add_text(m: &mut Machine, stream: StreamId, is_for_phrase: bool) -> usize {
    // Its hook is found in this module.
    prelude_module(m, "pure_input");
    m.allow_coroutines();
    m.program.has_attribute_hooks = true;
    note_growth(m, OVERHEAD);
    let (LazyTexts { texts, made, .. }, store) = m.state();
    *made += 1;
    let (blocks, first, bytes_read, has_ended, is_started, lists) = Default::default();
    texts.insert(
        *made,
        Text {
            number: *made,
            stream,
            blocks,
            first,
            bytes_read,
            has_ended,
            is_started,
            is_for_phrase,
            lists,
        },
    );
    store.charge(OVERHEAD);
    *made
}

/// Has the atoms collected once enough has been read to pay for that.
fn note_growth(m: &mut Machine, bytes: usize) {
    let (LazyTexts { texts, growth, .. }, store) = m.state();
    *growth += bytes;
    if *growth
        > MIN_GROWTH.min(store.memory_limit / 16).max((store.memory_used() / 4).min(store.memory_left() / 2))
    {
        *growth = 0;
        texts.retain(|_, text| {
            let stays = !text.lists.is_empty() || text.drop_passed(store);
            store.release(if stays { 0 } else { text.bytes() });
            stays
        });
        m.collect_soon();
    }
}

/// Reads one more block of a text, unless it has ended.
fn read_block(m: &mut Machine, number: usize) -> Fallible<()> {
    let (text, store) = text_numbered(m, number)?;
    store.check_room(BLOCK_BYTES)?;
    let stream = text.stream.to_term(store);
    let (block, has_ended) = m.env.streams.input(&mut m.store, Some(stream), None)?.at_hand(BLOCK_BYTES)?;
    note_growth(m, block.len());
    let (text, store) = text_numbered(m, number)?;
    text.drop_passed(store);
    text.has_ended = has_ended;
    if !block.is_empty() {
        text.push(store, block);
    }
    Ok(())
}

/// The variable for the codes from a block on.
fn variable(store: &mut Store, text: usize, block: usize) -> Cell {
    let parts = [Cell::count(text), Cell::count(block), store.atom(&token(text, block))];
    let (variable, attribute) = (store.variable(), store.structure(Atom::MINUS, &parts));
    store.set_attribute(variable, Atom::LAZY_LIST, Some(attribute));
    store.deref(variable)
}

/// The numbers of the text and of the block in a variable's attribute.
fn place(store: &Store, attribute: Cell) -> Option<(usize, usize)> {
    let [text, block, _] = store.matching(attribute, Atom::MINUS)?;
    Some((text.as_small()?.try_into().ok()?, block.as_small()?.try_into().ok()?))
}

/// The list that a variable with this attribute stands for. `None` if it clearly does not unify with `pattern`.
fn codes(m: &mut Machine, attribute: Cell, pattern: Cell) -> Fallible<Option<Cell>> {
    let (number, block) =
        place(&m.store, attribute).ok_or_else(|| Fault::expected("lazy_list", attribute))?;
    let (text, _) = text_numbered(m, number)?;
    if block == text.first + text.blocks.len() && !text.has_ended {
        read_block(m, number)?;
    }
    let (text, store) = text_numbered(m, number)?;
    let position = block.checked_sub(text.first).ok_or_else(|| Fault::existence("lazy_list", attribute))?;
    if let Some(&list) = text.lists.get(position) {
        return Ok(Some(list));
    }
    let Some(own) = text.blocks.get(position) else { return Ok(Some(Cell::NIL)) };
    let differs =
        |(code, character): (Cell, char)| code.is_immediate() && code != Cell::count(character as usize);
    if pattern == Cell::NIL || store.heads(pattern).zip(own.chars()).any(differs) {
        return Ok(None);
    }
    let is_last = text.has_ended && position + 1 == text.blocks.len();
    let tail = if is_last { Cell::NIL } else { variable(store, number, block + 1) };
    Form::Codes.build_with_tail(store, own, tail).map(Some)
}

/// The dereferenced list, whose start has been read if it is lazy.
pub(super) fn forced(m: &mut Machine, list: Cell) -> Fallible<Cell> {
    let list = m.store.deref(list);
    let Some(attribute) =
        list.is(Tag::Attributed).then(|| m.store.attribute(list, Atom::LAZY_LIST)).flatten()
    else {
        return Ok(list);
    };
    Ok(codes(m, attribute, list)?.unwrap_or(list))
}

/// %! lazy_block(+Attribute, ?Codes) is semidet.
/// Codes are those that a variable with this Attribute stands for.
/// @private
pub(crate) fn lazy_block(m: &mut Machine, attribute: Cell, wanted: Cell) -> Fallible<bool> {
    Ok(codes(m, attribute, wanted)?.is_some_and(|list| m.unify(wanted, list)))
}

/// %! text_for_phrase(+Stream, -Text) is det.
/// Text is all that is left of Stream as a list of codes if that is short, and otherwise a number for `lazy_codes/2`.
/// @private
pub(crate) fn text_for_phrase(m: &mut Machine, stream: Cell, result: Cell) -> Fallible<bool> {
    let most = SHORT_TEXT.min(m.store.memory_limit / 64);
    let mut input = m.env.streams.input(&mut m.store, Some(stream), None)?;
    let (start, id) = (input.until(most, |_| false)?.0, input.id());
    let text = if input.is_at_end()? {
        Form::Codes.build(&mut m.store, &start)?
    } else {
        let number = add_text(m, id, true);
        let (text, store) = text_numbered(m, number)?;
        let mut rest = &start[..];
        while !rest.is_empty() {
            let end = (BLOCK_BYTES..rest.len()).find(|&end| rest.is_char_boundary(end)).unwrap_or(rest.len());
            text.push(store, rest[..end].into());
            rest = &rest[end..];
        }
        note_growth(m, start.len());
        Cell::count(number)
    };
    Ok(m.unify(result, text))
}

fn number_in(term: Cell) -> usize {
    term.as_small().and_then(|number| number.try_into().ok()).unwrap_or_default()
}

fn start(m: &mut Machine, number: usize, list: Cell) -> Fallible<bool> {
    let (text, store) = text_numbered(m, number)?;
    text.is_started = true;
    let codes = variable(store, number, 0);
    Ok(m.unify(list, codes))
}

/// %! lazy_codes(+Text, -Codes) is det.
/// @private
pub(crate) fn lazy_codes(m: &mut Machine, text: Cell, list: Cell) -> Fallible<bool> {
    start(m, number_in(text), list)
}

/// %! forget_text(+Text) is det.
/// @private
pub(crate) fn forget_text(m: &mut Machine, text: Cell) {
    let (LazyTexts { texts, .. }, store) = m.state();
    store.release(texts.remove(&number_in(text)).map_or(0, |text| text.bytes()));
}

/// %! stream_to_lazy_list(+Stream, -Codes) is det.
/// Codes are the rest of Stream, which is read only as far as unification looks into the list, and waited for only when
/// nothing is at hand. Backtracking reads nothing twice. The list can be used until the query ends.
pub(crate) fn stream_to_lazy_list(m: &mut Machine, stream: Cell, list: Cell) -> Fallible<bool> {
    let id = m.env.streams.input(&mut m.store, Some(stream), None)?.id();
    let number = add_text(m, id, false);
    start(m, number, list)
}

/// %! read_remainder(?Codes, ?List, ?Rest) is det.
/// The shortcut of `remainder//1`, whose Codes may be wanted by a builtin or after the file is closed.
/// @private
pub(crate) fn read_remainder(m: &mut Machine, _codes: Cell, mut list: Cell) -> Fallible<Outcome> {
    if m.existing_state::<LazyTexts>().is_some_and(|state| !state.texts.is_empty()) {
        // The variable comes within a block of where a grammar stands.
        for _ in 0..2 * BLOCK_BYTES {
            let Some([_, tail]) = m.store.matching(list, Atom::DOT) else { break };
            list = tail;
        }
        if let Some(attribute) = m.store.attribute(list, Atom::LAZY_LIST)
            && let Some((number, _)) = place(&m.store, attribute)
            && make_plain(m, number)?
        {
            let rest = forced(m, list)?;
            m.unify(list, rest);
        }
    }
    Ok(m.leave_to_clauses())
}

/// Builds a text's list once and for all, unless that is too long.
fn make_plain(m: &mut Machine, number: usize) -> Fallible<bool> {
    let most = MEDIUM_TEXT.min(m.store.memory_limit / 40);
    loop {
        let (text, _) = text_numbered(m, number)?;
        if !text.is_for_phrase || text.bytes_read > most || !text.lists.is_empty() {
            return Ok(!text.lists.is_empty());
        } else if text.has_ended {
            break;
        }
        read_block(m, number)?;
    }
    let (text, store) = text_numbered(m, number)?;
    let (mut lists, mut list) = (Vec::new(), Cell::NIL);
    for block in text.blocks.iter().rev() {
        list = Form::Codes.build_with_tail(store, block, list)?;
        lists.push(list);
    }
    lists.reverse();
    text.lists = lists;
    m.freeze_heap();
    Ok(true)
}
