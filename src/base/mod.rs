//! What every other folder builds on: deterministic maths, reading files, and Unicode.

pub mod assets;
pub mod id_vec;
pub mod maths;
#[cfg(test)]
pub mod testing;
pub mod unicode;
