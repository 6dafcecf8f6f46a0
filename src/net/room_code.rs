//! The two names of a room: a code that admits whoever knows it, and a number that anybody may see.

use std::fmt;

use arrayvec::ArrayString;
use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

pub const MAX_CODE_LETTERS: usize = 16;
/// With no vowels, a random code can't spell a word.
const RANDOM_LETTERS: &[u8] = b"BCDGHJLMNPQRSVWXZ";
/// A public room's code only has to be easy to pass on. A private room's is one of 2 million million.
const PUBLIC_CODE_LETTERS: usize = 5;
const PRIVATE_CODE_LETTERS: usize = 10;

/// A room's code. It goes only to those who are in the room: never into a list, an advert or a log.
pub type RoomCode = ArrayString<MAX_CODE_LETTERS>;

/// What lists, adverts and the log call a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomId(pub u32);

impl fmt::Display for RoomId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "room {}", self.0)
    }
}

/// A code as it is shown: one that a host has made for a private room is in two halves, to be read
/// out.
pub fn code_in_groups(code: &RoomCode) -> String {
    let is_random = code.bytes().all(|letter| RANDOM_LETTERS.contains(&letter));
    let mut shown = code.to_string();
    if is_random && code.len() == PRIVATE_CODE_LETTERS {
        shown.insert(PRIVATE_CODE_LETTERS / 2, ' ');
    }
    shown
}

/// Parses a room code that a player has typed, with any spaces. An error is a sentence to show them.
pub fn parse_room_code(text: &str) -> Result<RoomCode, String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    RoomCode::from(&String::from_iter(text.split_whitespace()).to_ascii_uppercase())
        .ok()
        .filter(|code| !code.is_empty() && code.chars().all(is_allowed))
        .ok_or_else(|| format!("a room's code is 1 to {MAX_CODE_LETTERS} letters, digits, - or _"))
}

/// A host's cryptographic randomness, so that the codes that a player has seen predict no other.
pub struct SecretRng(Box<ChaCha20Rng>);

impl SecretRng {
    pub fn new(entropy: [u8; 32]) -> Self {
        Self(Box::new(ChaCha20Rng::from_seed(entropy)))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn room_code(&mut self, is_private: bool) -> RoomCode {
        let length = if is_private {
            PRIVATE_CODE_LETTERS
        } else {
            PUBLIC_CODE_LETTERS
        };
        let mut code = RoomCode::new();
        for _ in 0..length {
            code.push(RANDOM_LETTERS[self.next_u32() as usize % RANDOM_LETTERS.len()].into());
        }
        code
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_private_code_can_be_typed_and_is_one_of_over_a_million_million() {
        let mut rng = SecretRng::new([1; 32]);
        let codes = Vec::from_iter((0..400).map(|_| rng.room_code(true)));
        assert!(codes.iter().all(|code| parse_room_code(code) == Ok(*code)));
        let letters_at = |place| BTreeSet::from_iter(codes.iter().map(|it| it.as_bytes()[place]));
        let choices = (0..codes[0].len()).map(|place| letters_at(place).len() as u64);
        assert!(choices.product::<u64>() > 1_000_000_000_000);
    }
}
