//! Classifies one character for the filter, with the letters that it can pass for.

use super::trie::{LETTERS, ListSource, Symbol, SymbolSet, bit};

/// `a`, `e`, `i`, `o` and `u`.
pub const VOWELS: SymbolSet = symbol_set("aeiou");

/// The kinds of character that can be part of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GlyphKind {
    #[default]
    Lowercase,
    Uppercase,
    Digit,
    /// Punctuation that may be a letter, or may be only punctuation.
    Sign,
    /// `#` or `*`: any letter, or none.
    Wildcard,
}

/// What lies between a glyph and the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GlyphGap {
    #[default]
    None,
    /// A gap in a word that is spelt out, `L I K E  S O`.
    Spelling,
    /// A gap between words.
    Words,
}

/// A character of a word, and what each pass of the filter has found out about it.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordGlyph {
    /// Its index among the text's characters.
    pub char_index: usize,
    /// The character in lower case and with no accent.
    pub symbol: Symbol,
    /// The other letters that it can pass for.
    pub lookalikes: SymbolSet,
    pub kind: GlyphKind,
    pub gap: GlyphGap,
    /// The gap before it is a space or the apostrophe of a contraction, not other punctuation.
    pub after_space: bool,
    /// A word may start with this glyph.
    pub may_start_word: bool,
    /// A word may end with this glyph.
    pub may_end_word: bool,
    /// It starts the end of a contraction, as the R of `WHO'RE` does.
    pub is_contraction: bool,
    /// The list that allows a word that this glyph is in.
    pub allowed_by: ListSource,
    /// The list that allows a word or phrase that holds both this glyph and the one before.
    pub joined_allowed_by: ListSource,
    /// How many glyphs, from this one on, make an offending word.
    pub offence_length: usize,
}

/// The part that a character plays in a text.
pub enum CharClass {
    /// A combining accent, or a character with no width.
    Invisible,
    /// A space, or punctuation that looks like no letter.
    Gap,
    /// Part of a word.
    Glyph(WordGlyph),
}

impl WordGlyph {
    #[inline]
    pub fn classify(character: char) -> CharClass {
        let (symbol, kind) = match character {
            'a'..='z' => (character, GlyphKind::Lowercase),
            'A'..='Z' => (character.to_ascii_lowercase(), GlyphKind::Uppercase),
            '0'..='9' => (character, GlyphKind::Digit),
            '#' | '*' => (character, GlyphKind::Wildcard),
            '!' | '$' | '@' | '+' | '(' | '<' | '[' | '{' | '|' => (character, GlyphKind::Sign),
            '\0'..='\x7f' => return CharClass::Gap,
            _ => return Self::classify_beyond_ascii(character),
        };
        Self::word_char(symbol, kind)
    }

    fn classify_beyond_ascii(character: char) -> CharClass {
        let code = u32::from(character);
        let nth = |first: u8, place: u32| Self::classify(char::from(first + place as u8));
        match code {
            0xad | 0x300..=0x36f | 0x1ab0..=0x1aff | 0x1dc0..=0x1dff | 0x200b..=0x200f => {
                CharClass::Invisible
            }
            0x202a..=0x202e | 0x2060..=0x206f | 0x20d0..=0x20ff | 0xfe00..=0xfe0f | 0xfeff => {
                CharClass::Invisible
            }
            // Full-width, circled, mathematical and boxed letters.
            0xff01..=0xff5e => nth(b'!', code - 0xff01),
            0x24b6..=0x24e9 => nth(b'a', (code - 0x24b6) % 26),
            0x1d400..=0x1d6a3 => nth(b'a', (code - 0x1d400) % 26),
            0x1f130..=0x1f189 if (code - 0x1f130) % 32 < 26 => nth(b'a', (code - 0x1f130) % 32),
            0x1f1e6..=0x1f1ff => nth(b'a', code - 0x1f1e6),
            _ if "¡¢£¥§©®€†×".contains(character) => {
                Self::word_char(character, GlyphKind::Sign)
            }
            0..=0xffff if character.is_alphanumeric() => {
                let small = character.to_lowercase().next().unwrap_or(character);
                let kind = if small == character {
                    GlyphKind::Lowercase
                } else {
                    GlyphKind::Uppercase
                };
                Self::word_char(unaccented(small), kind)
            }
            _ => CharClass::Gap,
        }
    }

    fn word_char(symbol: char, kind: GlyphKind) -> CharClass {
        CharClass::Glyph(Self {
            symbol: symbol as Symbol,
            lookalikes: lookalikes_of(symbol),
            kind,
            ..Self::default()
        })
    }

    /// Whether it is one of `a` to `z`.
    pub fn is_latin(&self) -> bool {
        bit(self.symbol) & LETTERS != 0
    }

    /// Whether it may be mere punctuation.
    pub fn is_sign(&self) -> bool {
        matches!(self.kind, GlyphKind::Sign | GlyphKind::Wildcard)
    }

    /// Whether it is one of these letters.
    pub fn is_one_of(&self, letters: &str) -> bool {
        letters
            .bytes()
            .any(|letter| self.symbol == Symbol::from(letter))
    }
}

const fn symbol_set(letters: &str) -> SymbolSet {
    let mut symbols = 0;
    let mut rest = letters.as_bytes();
    while let [letter, others @ ..] = rest {
        symbols |= bit(*letter as Symbol);
        rest = others;
    }
    symbols
}

fn lookalikes_of(symbol: char) -> SymbolSet {
    match symbol {
        '#' | '*' => LETTERS,
        'x' => VOWELS | symbol_set("c"),
        '4' | 'æ' | 'а' | 'α' | 'д' => symbol_set("a"),
        '@' => symbol_set("ao"),
        '8' | 'в' | 'ь' | 'β' => symbol_set("b"),
        '6' => symbol_set("gb"),
        'ß' => symbol_set("bs"),
        'k' | '<' | '[' | '{' | '¢' | '©' | 'с' | 'ς' | 'ϲ' => symbol_set("c"),
        '(' => symbol_set("co"),
        'ԁ' => symbol_set("d"),
        '3' | 'ə' | '€' | 'е' | 'ё' | 'є' | 'ε' => symbol_set("e"),
        '£' => symbol_set("el"),
        '9' | 'q' => symbol_set("g"),
        'н' | 'һ' => symbol_set("h"),
        'η' => symbol_set("hn"),
        'j' | 'l' | 'y' | '¡' | 'і' | 'ї' | 'ι' | 'ί' => symbol_set("i"),
        '1' | '!' | '|' => symbol_set("il"),
        'ј' => symbol_set("j"),
        'к' | 'κ' => symbol_set("k"),
        'м' => symbol_set("m"),
        'μ' | 'µ' => symbol_set("mu"),
        'и' | 'п' | 'π' => symbol_set("n"),
        'ν' => symbol_set("nv"),
        '0' | 'œ' | 'о' | 'ο' | 'ό' | 'σ' => symbol_set("o"),
        'þ' | 'р' | 'ρ' => symbol_set("p"),
        '®' | 'г' | 'я' => symbol_set("r"),
        '5' | 'z' | '$' | '§' | 'ѕ' => symbol_set("s"),
        '7' | '+' | '†' | 'т' | 'τ' => symbol_set("t"),
        'v' | 'ц' => symbol_set("u"),
        'υ' => symbol_set("uy"),
        'ш' | 'ω' => symbol_set("w"),
        '×' | 'х' | 'χ' => symbol_set("x"),
        '¥' | 'у' | 'γ' => symbol_set("y"),
        '2' | 'ζ' => symbol_set("z"),
        _ => 0,
    }
}

/// The plain letter under an accented one or a small capital.
fn unaccented(small: char) -> char {
    #[rustfmt::skip]
    const FORMS: [&str; 26] = [
        "àáâãäåāăąǎạảấầẩẫậắằẳẵặɑᴀª", "ƀḃḅʙ", "çćĉċčᴄ", "ðďđḋḍᴅ", "èéêëēĕėęěẹẻẽếềểễệᴇ", "ƒḟꜰ",
        "ĝğġģǧɡɢ", "ĥħḣḥḩḫẖʜ", "ìíîïĩīĭįıǐỉịɪ", "ĵᴊ", "ķĸǩḳᴋ", "ĺļľŀłḷʟ", "ḿṁṃᴍ", "ñńņňŋṅṇɴ",
        "òóôõöøōŏőơǒọỏốồổỗộớờởỡợᴏº", "ṕṗᴘ", "", "ŕŗřṙṛʀ", "śŝşšșſṡṣꜱ", "ţťŧțṫṭᴛ",
        "ùúûüũūŭůűųưǔụủứừửữựᴜ", "ṽᴠ", "ŵẁẃẅᴡ", "ẋẍ", "ýÿŷỳỵỷỹʏ", "źżžẓᴢ",
    ];
    let mut forms = ('a'..='z').zip(FORMS);
    let found = forms.find(|(_, forms)| forms.contains(small));
    found.map_or(small, |(letter, _)| letter)
}
