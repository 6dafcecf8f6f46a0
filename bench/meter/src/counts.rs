//! What a piece of work cost, and the model that turns that into cycles.

use std::ops::AddAssign;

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
