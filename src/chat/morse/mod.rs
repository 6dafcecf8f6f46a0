//! Morse: the alphabet, a decoder that needs no speed set, and the message being keyed.

mod alphabet;
mod composer;
mod decoder;
mod keyer;
mod playback;
#[cfg(test)]
pub mod testing;
mod timing_model;
mod transcript;

pub use alphabet::{MorsePattern, UNKNOWN_LETTER};
pub use composer::MessageComposer;
pub use decoder::{BOUNCE_MS, decode_line};
pub use keyer::PaddleKeyer;
pub use playback::{KeyingSpeed, MorsePlayback};
pub use transcript::MAX_MESSAGE_CHARS;
