//! What the meter has counted: in the open span, and by function.

use std::cmp::Reverse;

use crate::cache::Cache;

/// ARM instructions are all this long. The program must not use Thumb.
const INSTRUCTION_BYTES: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub instructions: u64,
    pub data_misses: u64,
    pub code_misses: u64,
}

struct Span {
    counts: Counts,
    data: Cache,
    code: Cache,
}

#[derive(Default)]
pub struct Tally {
    span: Option<Span>,
    /// For each instruction's address, what the blocks that start there have cost.
    blocks: Vec<Counts>,
    block: usize,
}

impl Tally {
    /// Opens a span, with both caches cold.
    pub fn start(&mut self) {
        self.span = Some(Span {
            counts: Counts::default(),
            data: Cache::empty(),
            code: Cache::empty(),
        });
    }

    pub fn stop(&mut self) -> Option<Counts> {
        self.span.take().map(|span| span.counts)
    }

    /// Notes a run of instructions with no branch before its end.
    pub fn run(&mut self, address: u32, bytes: u32) {
        let Some(span) = &mut self.span else { return };
        let instructions = u64::from(bytes / INSTRUCTION_BYTES);
        span.counts.instructions += instructions;
        span.counts.code_misses += span.code.touch(address, bytes);
        self.block = (address / INSTRUCTION_BYTES) as usize;
        if let Some(block) = self.blocks.get_mut(self.block) {
            block.instructions += instructions;
        }
    }

    /// Notes a load or a store.
    pub fn access(&mut self, address: u32, bytes: u32) {
        let Some(span) = &mut self.span else { return };
        let misses = span.data.touch(address, bytes);
        span.counts.data_misses += misses;
        if let Some(block) = self.blocks.get_mut(self.block) {
            block.data_misses += misses;
        }
    }

    /// Keeps a profile of the code below this address.
    pub fn profile_below(&mut self, address: u32) {
        self.blocks = vec![Counts::default(); (address / INSTRUCTION_BYTES) as usize];
    }

    /// The cost of each function since the last call, dearest first. `functions` are addresses and
    /// names, in order.
    pub fn take_profile<'a>(&mut self, functions: &'a [(u32, String)]) -> Vec<(&'a str, Counts)> {
        let mut profile: Vec<(&str, Counts)> = Vec::new();
        let mut blocks = self.blocks.as_mut_slice();
        for (address, name) in functions.iter().rev() {
            let start = ((address / INSTRUCTION_BYTES) as usize).min(blocks.len());
            let own;
            (blocks, own) = blocks.split_at_mut(start);
            let mut total = Counts::default();
            for block in own.iter_mut().map(std::mem::take) {
                total.instructions += block.instructions;
                total.data_misses += block.data_misses;
            }
            profile.push((name, total));
        }
        profile.sort_by_key(|(_, counts)| Reverse(counts.instructions));
        profile
    }
}
