//! The desktop player.

pub mod pica;
