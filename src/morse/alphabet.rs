//! The letters, digits and punctuation of ITU-R M.1677-1.

/// What a pattern that is no letter decodes to.
pub const UNKNOWN: char = '#';

#[rustfmt::skip]
const ALPHABET: [(char, &str); 50] = [
    ('A', ".-"), ('B', "-..."), ('C', "-.-."), ('D', "-.."), ('E', "."), ('F', "..-."),
    ('G', "--."), ('H', "...."), ('I', ".."), ('J', ".---"), ('K', "-.-"), ('L', ".-.."),
    ('M', "--"), ('N', "-."), ('O', "---"), ('P', ".--."), ('Q', "--.-"), ('R', ".-."),
    ('S', "..."), ('T', "-"), ('U', "..-"), ('V', "...-"), ('W', ".--"), ('X', "-..-"),
    ('Y', "-.--"), ('Z', "--.."), ('É', "..-.."),
    ('1', ".----"), ('2', "..---"), ('3', "...--"), ('4', "....-"), ('5', "....."),
    ('6', "-...."), ('7', "--..."), ('8', "---.."), ('9', "----."), ('0', "-----"),
    ('.', ".-.-.-"), (',', "--..--"), (':', "---..."), ('?', "..--.."), ('\'', ".----."),
    ('-', "-....-"), ('/', "-..-."), ('(', "-.--."), (')', "-.--.-"), ('"', ".-..-."),
    ('=', "-...-"), ('+', ".-.-."), ('@', ".--.-."),
];

/// The alphabet by [`Pattern`]'s bits.
const LETTERS: [char; 128] = {
    let mut letters = [UNKNOWN; 128];
    let mut entry = 0;
    while entry < ALPHABET.len() {
        let (letter, marks) = ALPHABET[entry];
        letters[Pattern::written(marks).0 as usize] = letter;
        entry += 1;
    }
    letters
};

/// The marks of one letter: a leading 1, then a bit for each, set for a dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// No marks.
    pub const EMPTY: Self = Self(1);

    const fn written(marks: &str) -> Self {
        let mut pattern = Self::EMPTY;
        while pattern.len() < marks.len() {
            pattern = pattern.then(marks.as_bytes()[pattern.len()] == b'-');
        }
        pattern
    }

    /// The marks of a letter, if it has any.
    pub fn of(letter: char) -> Option<Self> {
        ALPHABET
            .iter()
            .find(|entry| entry.0 == letter)
            .map(|entry| Self::written(entry.1))
    }

    /// With one more mark. Those past the fifteenth are dropped: it is no letter long before then.
    pub const fn then(self, dash: bool) -> Self {
        if self.len() == 15 {
            self
        } else {
            Self(self.0 << 1 | dash as u16)
        }
    }

    const fn len(self) -> usize {
        self.0.ilog2() as usize
    }

    /// Each mark in turn, `true` for a dash.
    pub fn marks(self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.len()).rev().map(move |bit| self.0 >> bit & 1 == 1)
    }

    /// Whether this is `start` with any further marks.
    pub fn starts_with(self, start: Self) -> bool {
        self.len() >= start.len() && self.0 >> (self.len() - start.len()) == start.0
    }

    /// The letter, or [`UNKNOWN`].
    pub fn letter(self) -> char {
        LETTERS.get(usize::from(self.0)).copied().unwrap_or(UNKNOWN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_letters_share_a_pattern() {
        for (letter, _) in ALPHABET {
            assert_eq!(Pattern::of(letter).unwrap().letter(), letter);
        }
    }

    #[test]
    fn endless_dots_are_an_unknown_letter() {
        assert_eq!(
            (0..40).fold(Pattern::EMPTY, |p, _| p.then(false)).letter(),
            UNKNOWN
        );
    }
}
