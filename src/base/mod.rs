//! What every other folder builds on: deterministic maths, reading files, ranks and Unicode.

pub mod assets;
pub mod controls;
pub mod id_vec;
pub mod maths;
pub mod rank;
pub mod shared_seed;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
pub mod unicode;
