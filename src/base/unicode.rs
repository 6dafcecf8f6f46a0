//! The characters that players' text may hold, which are those of the font, and how text is compared.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// What the font has besides ASCII and letters.
const PUNCTUATION: &str = "¡¿«»‹›‘’‚“”„–—…·°€£";

/// Whether a character is a digit, or a letter of a Western European language. Each takes at most
/// two bytes of UTF-8.
pub fn is_letter_or_digit(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || matches!(letter, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ÿ' | 'ª' | 'º' | 'µ')
        || matches!(letter, 'Œ' | 'œ' | 'Š' | 'š' | 'Ÿ' | 'Ž' | 'ž')
}

/// Whether players' text may hold a character.
pub fn is_printable(letter: char) -> bool {
    matches!(letter, ' '..='~') || is_letter_or_digit(letter) || PUNCTUATION.contains(letter)
}

/// A character as a message names it. One that the screen would show as a box gets its code too.
pub fn describe_char(letter: char) -> String {
    let code = u32::from(letter);
    match letter {
        ' ' => "space".into(),
        _ if is_printable(letter) => format!("`{letter}`"),
        _ if letter.is_control() => format!("U+{code:04X}"),
        _ => format!("`{letter}` (U+{code:04X})"),
    }
}

/// Whether a character could steer a terminal, break a line or reverse the text round it.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the control characters of a message, which may quote a file's name or text.
pub fn escape_controls(message: impl Display) -> String {
    let mut escaped = String::new();
    for letter in message.to_string().chars() {
        if is_control(letter) {
            escaped.extend(letter.escape_default());
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// Text with each letter and its accent as one character (NFC). macOS keeps them apart in names.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.nfc().collect()
}

/// Text with the quotes, dashes and ellipses of a word processor turned back into what was typed.
pub fn straightened(text: &str) -> String {
    let straight = |letter| match letter {
        '–' | '—' => '-',
        '\u{a0}' | '\u{202f}' => ' ',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ => letter,
    };
    text.replace('…', "...").chars().map(straight).collect()
}

/// Text in capitals. `µ` stays, since its capital is Greek.
pub fn to_capitals(text: &str) -> String {
    let parts: Vec<_> = text.split('µ').map(str::to_uppercase).collect();
    parts.join("µ")
}

/// The start of a text, up to so many characters.
pub fn first_chars(text: &str, count: usize) -> &str {
    let end = text.char_indices().nth(count);
    end.map_or(text, |(byte, _)| &text[..byte])
}

/// Whether two composed texts differ only in case, as `Strauß` and `STRAUSS` do.
pub fn eq_ignore_case(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| text.chars().flat_map(char::to_uppercase));
    one.eq(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters() -> impl Iterator<Item = char> {
        ('\0'..='\u{2fff}').filter(|&letter| is_letter_or_digit(letter))
    }

    #[test]
    fn the_letters_are_all_of_latin_1s_and_seven_more() {
        let latin_1 = ('\0'..='ÿ').filter(|it| it.is_alphabetic() || it.is_ascii_digit());
        assert!(letters().eq(latin_1.chain("ŒœŠšŸŽž".chars())));
    }

    #[test]
    fn every_letter_has_a_capital_that_matches_it_and_reads_the_same_decomposed() {
        for letter in letters().map(String::from) {
            let capital = to_capitals(&letter);
            assert!(capital.chars().all(is_printable), "{letter}");
            assert!(eq_ignore_case(&letter, &capital), "{letter}");
            assert_eq!(composed(&letter.nfd().collect::<String>()), letter);
        }
        assert_eq!(to_capitals("Jörg Weiß, ÿ œ"), "JÖRG WEISS, Ÿ Œ");
        assert!(!eq_ignore_case("Jörg", "Jorg"));
    }

    #[test]
    fn another_letter_is_named_with_its_code() {
        let names = ["`é`", "`Ł` (U+0141)", "U+0009", "space"];
        assert_eq!(['é', 'Ł', '\t', ' '].map(describe_char), names);
    }
}
