//! Linked code, and the freeing of what is no longer current.
//!
//! Replaced code is only retired. It is freed once no word on the stack could be an address within it, and no
//! continuation goes on in it.

use std::cell::Cell as Mutable;

use rustc_hash::FxHashMap;

use super::jit::{Pages, Tier};
use super::registers::{Address, EntryAddress, Handler};
use super::sites::Sites;
use super::{ClauseGoal, Machine, fixed, steps};
use crate::compile::{Emitted, LinkTarget, LiveMap, Op, Operands, SourceGoal};
use crate::database::{CodeId, PredId};
use crate::term::{AtomMarks, Cell, ColdSort, Flat};

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Instruction {
    pub handler: Handler,
    pub operands: Operands,
    pub tier: Tier,
}

const _: () = assert!(size_of::<Instruction>() == if cfg!(jit) { 56 } else { 32 });

pub(super) struct Code {
    pub instructions: Box<[Mutable<Instruction>]>,
    /// The templates and hash tables that the instructions point into.
    pub data: Box<[u64]>,
    pub native: Pages,
    /// Kept for their atoms, and for the sites.
    clauses: Vec<Flat>,
    /// The goal of each instruction that calls or can raise an error, by the instruction's position.
    sites: Box<[(usize, SourceGoal)]>,
    /// The predicates whose entries it holds.
    callees: Box<[PredId]>,
}

impl Code {
    pub fn start(&self) -> Address {
        Address::of(self.instructions.as_ptr().cast())
    }

    pub fn position_of(&self, at: Address) -> Option<usize> {
        let position = at.0.checked_sub(self.start().0)? / size_of::<Instruction>();
        (position < self.instructions.len()).then_some(position)
    }

    fn bytes(&self) -> usize {
        let for_reports = size_of_val(&self.clauses[..]) + size_of_val(&*self.sites);
        size_of_val(&*self.instructions)
            + size_of_val(&*self.data)
            + size_of_val(&*self.callees)
            + self.native.bytes()
            + for_reports
            + 128
    }
}

pub(super) struct CodeTable {
    current: Vec<Option<Code>>,
    free: Vec<CodeId>,
    retired: Vec<Code>,
    retired_bytes: usize,
    live_maps: Vec<LiveMap>,
    live_map_numbers: FxHashMap<LiveMap, i32>,
    pub sites: Sites,
}

pub(super) const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The first slot to try for a key in a table of `2 ^ (64 - shift)` slots.
#[inline(always)]
pub(super) fn switch_slot(key: Cell, shift: u8) -> usize {
    ((key.bits() ^ key.bits() >> 29).wrapping_mul(HASH_MULTIPLIER) >> (shift % 64)) as usize
}

impl CodeTable {
    pub fn new() -> Self {
        Self {
            current: Vec::new(),
            free: Vec::new(),
            retired: Vec::new(),
            retired_bytes: 0,
            live_maps: fixed::live_maps(),
            live_map_numbers: FxHashMap::default(),
            sites: Sites::default(),
        }
    }

    /// The live map of an instruction that has one.
    #[inline]
    pub fn live_map(&self, at: Address) -> &LiveMap {
        &self.live_maps[at.operands().other() as usize]
    }

    fn live_map_number(&mut self, map: LiveMap) -> i32 {
        *self.live_map_numbers.entry(map).or_insert_with(|| {
            self.live_maps.push(map);
            self.live_maps.len() as i32 - 1
        })
    }

    fn free_id(&mut self) -> CodeId {
        self.free.pop().unwrap_or_else(|| {
            self.current.push(None);
            CodeId::at(self.current.len() - 1)
        })
    }

    #[cfg(jit)]
    pub fn get_mut(&mut self, id: CodeId) -> Option<&mut Code> {
        self.current[id.place()].as_mut()
    }

    #[inline]
    pub fn start(&self, id: CodeId) -> Address {
        self.current[id.place()].as_ref().map_or(fixed::fail(), Code::start)
    }

    /// The code that holds an address, and the position there.
    fn holder(&self, at: Address) -> Option<(&Code, usize)> {
        self.current
            .iter()
            .flatten()
            .chain(&self.retired)
            .find_map(|code| Some((code, code.position_of(at)?)))
    }

    pub fn clauses_at(&self, at: Address) -> &[Flat] {
        self.holder(at).map_or(&[], |(code, _)| &code.clauses)
    }

    pub fn spot(&self, at: Address) -> Option<ClauseGoal> {
        let (code, position) = self.holder(at)?;
        let &(_, SourceGoal { clause, goal, term, .. }) =
            code.sites.iter().find(|site| site.0 == position)?;
        Some(ClauseGoal { clause: code.clauses.get(clause)?.clone(), goal, term })
    }

    pub fn retire(&mut self, id: CodeId) {
        if let Some(code) = self.current[id.place()].take() {
            self.retired_bytes += code.bytes();
            self.retired.push(code);
            self.free.push(id);
        }
    }

    pub fn retired_bytes(&self) -> usize {
        self.retired_bytes
    }

    pub fn callees(&self) -> impl Iterator<Item = PredId> {
        self.current.iter().flatten().chain(&self.retired).flat_map(|code| &code.callees).copied()
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        let clauses = self.current.iter().flatten().chain(&self.retired).flat_map(|code| &code.clauses);
        clauses.for_each(|clause| marks.words(clause.words()));
        self.sites.mark_atoms(marks);
    }
}

/// A jump in bytes.
fn distance(instructions: i32) -> i32 {
    instructions * size_of::<Instruction>() as i32
}

/// Appends the hash table of a `Switch` to `data`, and returns its shift.
fn link_table(cases: &[(Cell, i32)], default: i32, data: &mut Vec<u64>) -> u8 {
    let slots = (4 * cases.len()).next_power_of_two();
    let shift = 64 - slots.trailing_zeros() as u8;
    let mut table = vec![[0, distance(default) as u64]; slots + cases.len()];
    for &(key, jump) in cases {
        if let Some(slot) = table[switch_slot(key, shift)..].iter_mut().find(|slot| slot[0] == 0) {
            *slot = [key.bits(), distance(jump) as u64];
        }
    }
    data.extend(table.as_flattened());
    shift
}

impl Machine {
    /// Turns the compiler's output into code that can run.
    pub(super) fn link(&mut self, emitted: &[Emitted], clauses: Vec<Flat>) -> CodeId {
        let ops: Vec<Op> = emitted.iter().map(|instruction| instruction.op).collect();
        let (id, mut data) = (self.program.code.free_id(), Vec::new());
        let link = |(position, instruction)| {
            Mutable::new(Instruction {
                handler: steps::handler_for(&ops[position..]),
                operands: self.link_operands(instruction, &mut data),
                tier: Tier::new(ops[position], id),
            })
        };
        let instructions: Box<[Mutable<Instruction>]> = emitted.iter().enumerate().map(link).collect();
        let calls =
            instructions.iter().zip(emitted).filter(|(_, it)| matches!(it.link, LinkTarget::Predicate(_)));
        let callees = calls.map(|(call, _)| EntryAddress(call.get().operands.constant).get().id).collect();
        let sites = emitted.iter().enumerate().filter_map(|(at, it)| Some((at, it.site?))).collect();
        let mut code =
            Code { instructions, data: data.into(), native: Pages::default(), clauses, sites, callees };
        let data_address = code.data.as_ptr().expose_provenance() as u64;
        for (linked, instruction) in code.instructions.iter_mut().zip(emitted) {
            if matches!(instruction.link, LinkTarget::Words(_) | LinkTarget::Table(_)) {
                linked.get_mut().operands.constant += data_address;
            }
        }
        self.store.charge(code.bytes());
        self.program.code.current[id.place()] = Some(code);
        self.cool_down(id);
        id
    }

    /// A constant that is to point into `data` gets its offset there, since the data has no address yet.
    fn link_operands(&mut self, instruction: &Emitted, data: &mut Vec<u64>) -> Operands {
        let mut operands = instruction.operands;
        if let Some(target) = instruction.target {
            operands = operands.with_target(distance(target));
        }
        if let Some(other) = instruction.other {
            operands = operands.with_other(distance(other));
        }
        if let Some(live) = &instruction.live {
            operands = operands.with_other(self.program.code.live_map_number(**live));
        }
        let offset = size_of_val(&data[..]) as u64;
        match &instruction.link {
            LinkTarget::None => {}
            LinkTarget::Predicate(callee) => {
                operands.constant = self.entry_for(callee.module, callee.functor).0
            }
            LinkTarget::Words(words) => {
                operands.constant = offset;
                data.extend(words);
            }
            LinkTarget::Table(cases) => {
                operands.constant = offset;
                operands.registers[1] = link_table(cases, instruction.target.unwrap_or_default(), data);
            }
        }
        operands
    }

    pub(super) fn retire_orphaned_code(&mut self) {
        self.program.database.orphaned_code.drain(..).for_each(|id| self.program.code.retire(id));
    }

    /// Frees the retired code that nothing can return to. No retired code may be running.
    pub(super) fn free_retired_code(&mut self) {
        // The calls that wait for a table hold addresses off the stack.
        if self.program.tables.is_evaluating() || self.program.code.retired.is_empty() {
            return;
        }
        self.program.code.sites.drop_unused(&mut self.store);
        let words = &self.stack.words[..self.stack_words_used()];
        let CodeTable { retired, sites, .. } = &mut self.program.code;
        let others = sites.addresses().chain([self.continuation]);
        retired.cold_sort_by_key(Code::start);
        let mut in_use = vec![false; retired.len()];
        for address in words.iter().map(|&word| Address::in_word(word)).chain(others) {
            if let Some(position) = retired.partition_point(|code| code.start() <= address).checked_sub(1) {
                let code = &retired[position];
                in_use[position] |= address.0 <= code.start().0 + size_of_val(&*code.instructions);
            }
        }
        let mut in_use = in_use.into_iter();
        for code in retired.extract_if(.., |_| in_use.next() == Some(false)) {
            self.store.release(code.bytes());
        }
        self.program.code.retired_bytes = 0;
    }
}
