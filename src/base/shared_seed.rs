//! The seeds that players tell each other, which must be short.

pub const SEED_DIGITS: usize = 6;

/// The last digits of a seed.
pub fn shared_seed(seed: u64) -> u32 {
    (seed % 10_u64.pow(SEED_DIGITS as u32)) as u32
}
