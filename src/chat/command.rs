//! The few words that mean something to the game. `docs/morse.md` lists them for players.

use arrayvec::ArrayVec;

use crate::chat::morse::{MAX_MESSAGE_CHARS, UNKNOWN_LETTER};
use crate::sim::sea::Square;

/// What a message asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandVerb {
    /// Come and help.
    Help,
    /// Attack.
    Attack,
    /// Stand guard.
    Defend,
    /// Follow me.
    Follow,
    /// Good game.
    Compliment,
}

const VERBS: [(&str, CommandVerb); 9] = [
    ("SOS", CommandVerb::Help),
    ("HELP", CommandVerb::Help),
    ("ATK", CommandVerb::Attack),
    ("ATTACK", CommandVerb::Attack),
    ("DEF", CommandVerb::Defend),
    ("DEFEND", CommandVerb::Defend),
    ("FLW", CommandVerb::Follow),
    ("FOLLOW", CommandVerb::Follow),
    ("GG", CommandVerb::Compliment),
];

/// What can be made of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParsedCommand {
    /// The first verb in it.
    pub verb: Option<CommandVerb>,
    /// The first square.
    pub square: Option<Square>,
    /// Whether some of it was no letter.
    pub is_garbled: bool,
}

impl ParsedCommand {
    /// Reads a message. A beginner's gaps are the first thing to go wrong, so a word may have spaces
    /// in it and need have none before the next one that means something; but one that is only a
    /// part of some other word, or of a call sign, means nothing.
    pub fn parse(text: &str) -> Self {
        // Each letter or digit, and whether it starts a word.
        let mut letters = ArrayVec::<u8, MAX_MESSAGE_CHARS>::new();
        let mut starts = [false; MAX_MESSAGE_CHARS + 1];
        starts[0] = true;
        for letter in text.chars().take(MAX_MESSAGE_CHARS) {
            match letter.is_ascii_alphanumeric() {
                true => letters.push(letter.to_ascii_uppercase() as u8),
                false => starts[letters.len()] = true,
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

/// The known words that run from the start of `letters` to the end of a word, and their length.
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
        let (rest, more) = match starts[length] {
            true => Default::default(),
            false => parse_known_words(&letters[length..], &starts[length..])?,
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
