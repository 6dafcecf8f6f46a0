//! Morse: the alphabet, a decoder that needs no speed set, and the message being keyed.

mod alphabet;
mod composer;
mod decoder;
#[cfg(test)]
pub mod fists;
mod hand;
mod keyer;
mod playback;
mod transcript;

pub use alphabet::{Pattern, UNKNOWN};
pub use composer::Composer;
pub use decoder::decode_line;
pub use keyer::Keyer;
pub use playback::{Pace, Playback};
pub use transcript::MESSAGE_LETTERS;
