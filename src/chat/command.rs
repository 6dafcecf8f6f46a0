//! Finds the few words of a chat message that bots act on, such as `ATK B4`.

use arrayvec::ArrayVec;

use super::Square;
use crate::chat::morse::{MAX_MESSAGE_CHARS, UNKNOWN_LETTER};

/// What a message asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandVerb {
    Help,
    Attack,
    Defend,
    Follow,
    /// Say where you are, and where the enemy is.
    Report,
    /// Good game.
    Compliment,
}

const VERBS: [(&str, CommandVerb); 12] = [
    ("SOS", CommandVerb::Help),
    ("HELP", CommandVerb::Help),
    ("MAYDAY", CommandVerb::Help),
    ("ATK", CommandVerb::Attack),
    ("ATTACK", CommandVerb::Attack),
    ("DEF", CommandVerb::Defend),
    ("DEFEND", CommandVerb::Defend),
    ("FLW", CommandVerb::Follow),
    ("FOLLOW", CommandVerb::Follow),
    ("WHERE", CommandVerb::Report),
    ("QTH", CommandVerb::Report),
    ("GG", CommandVerb::Compliment),
];

/// The order in a message, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParsedCommand {
    /// The first verb in the message.
    pub verb: Option<CommandVerb>,
    /// The first map square in the message.
    pub square: Option<Square>,
    /// Whether the message holds a pattern that is no letter.
    pub is_garbled: bool,
}

impl ParsedCommand {
    /// Beginners get their gaps wrong first, so a known word may have spaces inside it, and needs
    /// none before the next known word. It does not count as part of an unknown word or of a call
    /// sign.
    pub fn parse(text: &str) -> Self {
        // The letters and digits, and for each whether it starts a word.
        let mut letters = ArrayVec::<u8, MAX_MESSAGE_CHARS>::new();
        let mut starts = [false; MAX_MESSAGE_CHARS + 1];
        starts[0] = true;
        for letter in text.chars().take(MAX_MESSAGE_CHARS) {
            if letter.is_ascii_alphanumeric() {
                letters.push(letter.to_ascii_uppercase() as u8)
            } else {
                starts[letters.len()] = true
            }
        }
        starts[letters.len()] = true;
        let mut command = Self {
            is_garbled: text.contains(UNKNOWN_LETTER),
            ..Self::default()
        };
        let mut at = 0;
        while at < letters.len() {
            let found = starts[at].then(|| parse_known_words(&letters[at..], &starts[at..]));
            let (found, length) = found.flatten().unwrap_or((Self::default(), 1));
            command.verb = command.verb.or(found.verb);
            command.square = command.square.or(found.square);
            at += length;
        }
        command
    }
}

/// Parses known words from the start of `letters` up to the end of a word. Also returns how many
/// letters they take.
fn parse_known_words(letters: &[u8], starts: &[bool]) -> Option<(ParsedCommand, usize)> {
    let verbs = VERBS
        .iter()
        .filter(|(word, _)| letters.starts_with(word.as_bytes()))
        .map(|&(word, verb)| (Some(verb), None, word.len()));
    let square = letters
        .first_chunk()
        .and_then(|&[letter, digit]| Square::named(letter, digit))
        .map(|square| (None, Some(square), 2));
    verbs.chain(square).find_map(|(verb, square, length)| {
        let (rest, more) = if starts[length] {
            Default::default()
        } else {
            parse_known_words(&letters[length..], &starts[length..])?
        };
        let command = ParsedCommand {
            verb: verb.or(rest.verb),
            square: square.or(rest.square),
            ..rest
        };
        Some((command, length + more))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> (Option<CommandVerb>, String) {
        let command = ParsedCommand::parse(text);
        let square = command.square.map(|square| square.to_string());
        (command.verb, square.unwrap_or_default())
    }

    #[test]
    fn an_order_is_understood_wherever_its_gaps_fall() {
        for text in [
            "ATK B4",
            "ATKB4",
            "A T K B 4",
            "B4 ATTACK",
            "PLS ATK AT B4.",
        ] {
            assert_eq!(
                parse(text),
                (Some(CommandVerb::Attack), "B4".into()),
                "{text}"
            );
        }
        assert_eq!(parse("SOSSOS"), (Some(CommandVerb::Help), String::new()));
    }

    #[test]
    fn a_call_sign_or_a_part_of_a_word_is_no_order() {
        for text in ["G4ABC", "DEFINITELY", "EGG", "B45", "I9", "SUB4", "", "É É"] {
            assert_eq!(parse(text), (None, String::new()), "{text}");
        }
    }
}
