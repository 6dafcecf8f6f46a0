//! Test helpers that every folder may use.

mod sd_card;

#[cfg(test)]
use proptest::test_runner::{Config, RngSeed};

pub use sd_card::FakeSdCard;

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
