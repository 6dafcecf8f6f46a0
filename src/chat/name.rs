//! The rules for a player's name.

use arrayvec::ArrayString;

use crate::base::unicode::{composed, describe_char, is_letter_or_digit, straightened};

pub const MAX_NAME_CHARS: usize = 12;
/// What a name may hold besides letters and digits. `*` is what the word filter leaves.
const PUNCTUATION: &str = " -_.'!?¡¿«»*";

/// No character of a name takes over two bytes.
pub type PlayerName = ArrayString<{ 2 * MAX_NAME_CHARS }>;

/// Whether a name may hold a character.
pub fn is_name_char(letter: char) -> bool {
    is_letter_or_digit(letter) || PUNCTUATION.contains(letter)
}

/// Validates a name as typed. It is never cut short: the error says why it is refused.
pub fn parse_name(written: &str) -> Result<PlayerName, String> {
    let text = straightened(&composed(written.trim()));
    if let Some(letter) = text.chars().find(|&letter| !is_name_char(letter)) {
        return Err(format!("a name can't hold {}", describe_char(letter)));
    }
    let count = text.chars().count();
    let name = PlayerName::from(&text).ok();
    name.filter(|_| (1..=MAX_NAME_CHARS).contains(&count))
        .ok_or_else(|| format!("it has {count} characters"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_kept_whole_however_its_accents_and_apostrophes_were_typed() {
        for (written, kept) in [
            (" Jörg ", "Jörg"),
            ("Jo\u{308}rg", "Jörg"),
            ("D’Arcy–Noël", "D'Arcy-Noël"),
            ("«¿Qué?»", "«¿Qué?»"),
            ("ÞþŒœŠšŽžŸÿßÆ", "ÞþŒœŠšŽžŸÿßÆ"),
            (&"e\u{301}".repeat(12), "éééééééééééé"),
        ] {
            assert_eq!(parse_name(written).unwrap().as_str(), kept);
        }
    }

    #[test]
    fn any_other_name_is_refused_with_its_cause() {
        for (written, cause) in [
            ("Michał", "a name can't hold `ł` (U+0142)"),
            ("Dvor\u{30c}ák", "a name can't hold `ř` (U+0159)"),
            ("a#b", "a name can't hold `#`"),
            (&"é".repeat(13), "it has 13 characters"),
            (" ", "it has 0 characters"),
        ] {
            assert_eq!(parse_name(written).unwrap_err(), cause);
        }
    }
}
