//! What the meter counts in a span.

use std::ops::AddAssign;

use crate::cache::Cache;
use crate::calls::Calls;
use crate::image::{INSTRUCTION_BYTES, Image};

/// What a miss of either cache is taken to cost.
const MISS_CYCLES: u64 = 150;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub instructions: u64,
    pub data_misses: u64,
    pub code_misses: u64,
}

impl Counts {
    pub fn cycles(self) -> u64 {
        self.instructions + MISS_CYCLES * (self.data_misses + self.code_misses)
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.data_misses += other.data_misses;
        self.code_misses += other.code_misses;
    }
}

pub struct Tally<'a> {
    image: &'a Image<'a>,
    /// What the open span has cost.
    span: Option<Counts>,
    data: Cache,
    code: Cache,
    /// The address after the last instruction that ran.
    next: u32,
    pub calls: Calls,
}

impl<'a> Tally<'a> {
    pub fn new(image: &'a Image) -> Self {
        Self {
            image,
            span: None,
            data: Cache::empty(),
            code: Cache::empty(),
            next: 0,
            calls: Calls::default(),
        }
    }

    /// Opens a span, with both caches cold.
    pub fn start(&mut self) {
        (self.span, self.next) = (Some(Counts::default()), 0);
        (self.data, self.code) = (Cache::empty(), Cache::empty());
    }

    pub fn stop(&mut self) -> Counts {
        self.span.take().unwrap_or_default()
    }

    /// Notes a run of instructions with no branch before its end.
    pub fn run(&mut self, address: u32, bytes: u32) {
        let Some(span) = &mut self.span else { return };
        let next = std::mem::replace(&mut self.next, address + bytes);
        if address != next {
            match self.image.follows_a_call(next) {
                true => self.calls.enter(address, next),
                false => self.calls.reach(address),
            }
        }
        let counts = Counts {
            instructions: (bytes / INSTRUCTION_BYTES).into(),
            data_misses: 0,
            code_misses: self.code.touch(address, bytes),
        };
        *span += counts;
        *self.calls.account() += counts;
    }

    /// Notes a load or a store.
    pub fn access(&mut self, address: u32, bytes: u32) {
        let Some(span) = &mut self.span else { return };
        let misses = self.data.touch(address, bytes);
        if misses > 0 {
            span.data_misses += misses;
            self.calls.account().data_misses += misses;
        }
    }
}
