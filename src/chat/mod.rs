//! Chat: morse in and out, the messages that it makes, and the word filter.

mod command;
mod inbox;
pub mod morse;
mod name;
mod square;
#[cfg(test)]
mod tests;
pub mod word_filter;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

pub use command::{CommandVerb, ParsedCommand};
pub use inbox::{Inbox, InboxEntry};
pub use name::{MAX_NAME_CHARS, PlayerName, is_name_char, parse_name};
pub use square::Square;

use crate::chat::morse::{MAX_MESSAGE_CHARS, MorsePattern, UNKNOWN_LETTER};

/// Two bytes for each character, because of É.
pub type MessageText = ArrayString<{ 2 * MAX_MESSAGE_CHARS }>;

/// Whom a message is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Audience {
    /// The sender's own side.
    #[default]
    Team,
    /// Both sides.
    Everybody,
}

/// One chat message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatMessage {
    pub audience: Audience,
    pub text: MessageText,
}

/// Who a sender is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SenderRelation {
    Own,
    Friend,
    Enemy,
}

impl ChatMessage {
    /// Cuts a text to a message's length and puts it in capitals. A character that has no morse
    /// becomes [`UNKNOWN_LETTER`].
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
