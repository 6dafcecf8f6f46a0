//! Counts the instructions and cache misses of a span, from the emulator's hooks.

use crate::cache::Cache;
use crate::call_tree::CallTree;
use crate::counts::Counts;
use crate::image::{ElfImage, INSTRUCTION_BYTES};

pub struct SpanCounter<'a> {
    image: &'a ElfImage<'a>,
    /// What the open span has cost.
    span: Option<Counts>,
    data: Cache,
    code: Cache,
    /// The address after the last instruction that ran.
    next: u32,
    pub calls: CallTree,
}

impl<'a> SpanCounter<'a> {
    pub fn new(image: &'a ElfImage) -> Self {
        Self {
            image,
            span: None,
            data: Cache::empty(),
            code: Cache::empty(),
            next: 0,
            calls: CallTree::default(),
        }
    }

    /// Opens a span, with both caches cold.
    pub fn start(&mut self) {
        self.span = Some(Counts::default());
        self.next = 0;
        self.data = Cache::empty();
        self.code = Cache::empty();
    }

    pub fn stop(&mut self) -> Counts {
        self.span.take().unwrap_or_default()
    }

    /// Notes a run of instructions with no branch before its end.
    pub fn count_block(&mut self, address: u32, bytes: u32) {
        let Some(span) = &mut self.span else { return };
        let next = std::mem::replace(&mut self.next, address + bytes);
        if address != next {
            if self.image.follows_a_call(next) {
                self.calls.enter(address, next)
            } else {
                self.calls.jump_to(address)
            }
        }
        let counts = Counts {
            instructions: (bytes / INSTRUCTION_BYTES).into(),
            data_misses: 0,
            code_misses: self.code.touch(address, bytes),
        };
        *span += counts;
        *self.calls.current_counts() += counts;
    }

    /// Notes a load or a store.
    pub fn count_access(&mut self, address: u32, bytes: u32) {
        let Some(span) = &mut self.span else { return };
        let misses = self.data.touch(address, bytes);
        if misses > 0 {
            span.data_misses += misses;
            self.calls.current_counts().data_misses += misses;
        }
    }
}
