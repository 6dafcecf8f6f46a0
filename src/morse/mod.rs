//! Morse: the alphabet, a decoder that needs no speed set, and the message being keyed.

mod alphabet;
mod composer;
mod decoder;
mod playback;

pub use alphabet::{Pattern, UNKNOWN};
pub use composer::{Composer, MESSAGE_LETTERS};
pub use decoder::decode_line;
pub use playback::{Pace, Playback};
