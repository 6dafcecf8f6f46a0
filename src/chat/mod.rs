//! Chat: what captains say to each other, and how it reaches the player.

mod command;
mod inbox;
pub mod morse;
mod name;
#[cfg(test)]
mod tests;
pub mod word_filter;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

pub use command::{CommandVerb, ParsedCommand};
pub use inbox::Inbox;
pub use name::{MAX_NAME_CHARS, PlayerName, is_name_char, parse_name};

use crate::chat::morse::{MAX_MESSAGE_CHARS, MorsePattern, UNKNOWN_LETTER};

/// A message's words. É takes two bytes.
pub type MessageText = ArrayString<{ 2 * MAX_MESSAGE_CHARS }>;

/// Whom a message is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    /// The sender's own side.
    #[default]
    Team,
    /// Both sides.
    Everybody,
}

/// Something said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatMessage {
    /// Whom it is for.
    pub audience: Audience,
    /// What it says.
    pub text: MessageText,
}

/// Who a sender is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SenderRelation {
    /// The player.
    Own,
    /// One of their side.
    Friend,
    /// One of the other.
    Enemy,
}

impl ChatMessage {
    /// As much of a text as a message holds, in capitals, with [`UNKNOWN_LETTER`] for what has no morse.
    pub fn new(audience: Audience, text: &str) -> Self {
        let mut held = MessageText::new();
        for letter in text.chars().take(MAX_MESSAGE_CHARS) {
            let letter = match letter {
                'é' => 'É',
                _ => letter.to_ascii_uppercase(),
            };
            let is_known =
                matches!(letter, ' ' | '*') || MorsePattern::for_letter(letter).is_some();
            _ = held.try_push(if is_known { letter } else { UNKNOWN_LETTER });
        }
        Self {
            audience,
            text: held,
        }
    }
}
