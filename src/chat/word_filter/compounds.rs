//! Tells a compound, such as DICKWIZARD, from a name that holds the same letters, such as Dickens,
//! Shital or Rakshit, by its shape and with no list of either.

use super::glyph::{GlyphGap, GlyphKind, VOWELS, WordGlyph};
use super::trie::{ListSource, bit};

/// The fewest letters that count as a word before a rude one.
const MIN_BEFORE: usize = 4;
/// The fewest that count as a word after it, and the fewest in both together.
const MIN_AFTER: usize = 3;
const MIN_COMPOUND: usize = 7;

/// The consonants that an English word may start with, beside single ones.
const CLUSTERS: [&str; 38] = [
    "bl", "br", "ch", "cl", "cr", "dr", "dw", "fl", "fr", "gh", "gl", "gn", "gr", "kn", "kr", "ph",
    "pl", "pr", "sc", "scr", "sh", "shr", "sk", "sl", "sm", "sn", "sp", "spl", "spr", "sq", "st",
    "str", "sw", "th", "thr", "tr", "wh", "wr",
];

/// Whether the first `count` glyphs are a whole word that is written as a name is: with a capital
/// first and nowhere else, and no letter three times running.
pub fn is_written_as_name(glyphs: &[WordGlyph], count: usize) -> bool {
    let is_apart =
        |place: usize| (glyphs.get(place)).is_none_or(|glyph| glyph.gap == GlyphGap::Words);
    let is_stretch =
        |three: &[WordGlyph]| three.iter().all(|glyph| glyph.symbol == three[0].symbol);
    is_apart(0)
        && is_apart(count)
        && glyphs[0].kind == GlyphKind::Uppercase
        && (glyphs[1..count].iter())
            .all(|glyph| glyph.kind == GlyphKind::Lowercase && glyph.gap == GlyphGap::None)
        && !glyphs[..count].windows(3).any(is_stretch)
}

/// Whether a word could end just before this place.
pub fn is_word_before(glyphs: &[WordGlyph], place: usize) -> bool {
    place >= MIN_BEFORE
        && (glyphs[place + 1 - MIN_BEFORE..=place].iter()).all(|glyph| !glyph.may_start_word)
}

/// Whether a word could start just after `length` letters that end at this place. Letters that
/// start with a vowel, or with the same letter again, are more often the rest of a name. So is an
/// allowed ending, such as SON.
pub fn is_word_after(glyphs: &[WordGlyph], place: usize, length: usize) -> bool {
    let rest = &glyphs[place + 1..];
    let near = rest.iter().take(MIN_AFTER + 1);
    let rest = &rest[..near
        .take_while(|glyph| glyph.gap != GlyphGap::Words)
        .count()];
    if rest.len() < MIN_AFTER
        || length + rest.len() < MIN_COMPOUND
        || rest[0].allowed_by != ListSource::Unlisted
        || rest[0].symbol == glyphs[place].symbol
    {
        return false;
    }
    let Some(vowel) = rest.iter().position(is_vowel) else {
        return false;
    };
    let consonants = rest[..vowel].iter().map(|glyph| glyph.symbol);
    let is_cluster = |cluster: &&str| cluster.encode_utf16().eq(consonants.clone());
    vowel == 1 && rest[0].is_latin() || CLUSTERS.iter().any(is_cluster)
}

fn is_vowel(glyph: &WordGlyph) -> bool {
    if glyph.is_latin() {
        bit(glyph.symbol) & VOWELS != 0 || glyph.is_one_of("y")
    } else {
        glyph.lookalikes & VOWELS != 0
    }
}
