//! Finds where a text's words begin and end, and stars the characters that an offence covers.

use super::STAR;
use super::glyph::{CharClass, GlyphGap, GlyphKind, WordGlyph};

/// The words of one letter, which may stand next to a word that is spelt out: `A D O L T`.
const LONE_WORDS: &str = "aiu";

/// Turns a text into glyphs in `buffer`, which must be as long as the text.
pub fn split_into_glyphs<'a>(chars: &[char], buffer: &'a mut [WordGlyph]) -> &'a mut [WordGlyph] {
    let mut count = 0;
    let mut gap = GlyphGap::Words;
    let mut after_space = true;
    for (at, &character) in chars.iter().enumerate() {
        match WordGlyph::classify(character) {
            CharClass::Invisible => {}
            CharClass::Glyph(glyph)
                if glyph.kind != GlyphKind::Wildcard || !is_in_run_of_three(chars, at) =>
            {
                buffer[count] = WordGlyph {
                    char_index: at,
                    gap,
                    after_space,
                    ..glyph
                };
                count += 1;
                gap = GlyphGap::None;
                after_space = false;
            }
            _ => {
                gap = GlyphGap::Words;
                after_space |= character.is_whitespace() || character == STAR;
            }
        }
    }
    let glyphs = &mut buffer[..count];
    mark_spelt_out_words(glyphs, chars);
    mark_word_edges(glyphs, chars);
    for word in glyphs.chunk_by_mut(|_, next| next.gap != GlyphGap::Words) {
        split_off_numbers(word);
        split_off_lone_words(word);
    }
    glyphs
}

/// Whether a character is in a run of three alike. So many wildcards spell nothing.
fn is_in_run_of_three(chars: &[char], at: usize) -> bool {
    let near = &chars[at.saturating_sub(2)..chars.len().min(at + 3)];
    near.windows(3).any(|three| three == [chars[at]; 3])
}

/// Three or more lone characters, with like gaps between them, are one word that is spelt out.
fn mark_spelt_out_words(glyphs: &mut [WordGlyph], chars: &[char]) {
    let is_parted = |glyphs: &[WordGlyph], place| {
        (glyphs.get(place)).is_none_or(|glyph: &WordGlyph| glyph.gap != GlyphGap::None)
    };
    // The gap before a glyph, if lone characters stand on both sides of it.
    let gap = |glyphs: &[WordGlyph], place: usize| {
        let lone = (place - 1..=place + 1).all(|place| is_parted(glyphs, place));
        (lone && place < glyphs.len())
            .then(|| &chars[glyphs[place - 1].char_index + 1..glyphs[place].char_index])
    };
    let mut before = None;
    let mut here = gap(glyphs, 1);
    for place in 1..glyphs.len() {
        let after = gap(glyphs, place + 1);
        if here.is_some() && (here == before || here == after) {
            glyphs[place].gap = GlyphGap::Spelling;
        }
        before = here;
        here = after;
    }
}

/// Words split at gaps, at signs, where the script changes, and at the capitals of `NamesLikeThis`.
fn mark_word_edges(glyphs: &mut [WordGlyph], chars: &[char]) {
    let is_small = |glyphs: &[WordGlyph], place: usize| {
        (glyphs.get(place)).is_some_and(|glyph| glyph.kind == GlyphKind::Lowercase)
    };
    let is_foreign = |glyph: &WordGlyph| !glyph.is_latin() && glyph.lookalikes == 0;
    for place in 1..glyphs.len() {
        let last = glyphs[place - 1];
        let glyph = glyphs[place];
        let runs_on = |ahead: usize| {
            is_small(glyphs, place + ahead) && glyphs[place + ahead].gap == GlyphGap::None
        };
        let follows_small =
            last.kind == GlyphKind::Lowercase && is_small(glyphs, place.wrapping_sub(2));
        let hump =
            glyph.kind == GlyphKind::Uppercase && (follows_small || runs_on(1) && runs_on(2));
        let changes_script =
            is_foreign(&last) && glyph.is_latin() || last.is_latin() && is_foreign(&glyph);
        let parted = glyph.gap == GlyphGap::Words || hump || changes_script;
        let contracted = glyph.char_index == last.char_index + 2
            && matches!(chars[last.char_index + 1], '\'' | '’')
            && is_contraction(&glyphs[place..]);
        glyphs[place].is_contraction = contracted;
        glyphs[place].after_space |= contracted;
        glyphs[place].may_start_word = parted && !contracted || last.is_sign();
        glyphs[place - 1].may_end_word = parted || glyph.is_sign();
    }
    if let Some(first) = glyphs.first_mut() {
        first.may_start_word = true;
    }
    if let Some(last) = glyphs.last_mut() {
        last.may_end_word = true;
    }
}

/// Whether the glyphs after an apostrophe are an ending like the S of IT'S, which is no word and
/// starts none.
fn is_contraction(rest: &[WordGlyph]) -> bool {
    let near = &rest[..rest.len().min(3)];
    let word = near.chunk_by(|_, next| next.gap != GlyphGap::Words).next();
    let word = word.unwrap_or_default().iter().map(|glyph| glyph.symbol);
    (["s", "t", "d", "m", "re", "ve", "ll"].iter()).any(|end| end.encode_utf16().eq(word.clone()))
}

/// Digits at either end of a word may be only a number: `NEMO99`.
fn split_off_numbers(word: &mut [WordGlyph]) {
    let is_no_digit = |glyph: &WordGlyph| glyph.kind != GlyphKind::Digit;
    if let Some(first) = word.iter().position(is_no_digit).filter(|&first| first > 0) {
        word[first].may_start_word = true;
    }
    if let Some(last) = word.iter().rposition(is_no_digit) {
        word[last].may_end_word = true;
    }
}

fn split_off_lone_words(word: &mut [WordGlyph]) {
    if let [first, second, ..] = word {
        second.may_start_word |= second.gap == GlyphGap::Spelling && first.is_one_of(LONE_WORDS);
    }
    if let [.., before, last] = word {
        before.may_end_word |= last.gap == GlyphGap::Spelling && last.is_one_of(LONE_WORDS);
    }
}

/// Puts stars over each offence and the rest of its word. Returns whether any star is new.
pub fn star_offences(glyphs: &[WordGlyph], chars: &mut [char]) -> bool {
    let runs_on = |place: usize| {
        let next = glyphs.get(place + 1);
        !glyphs[place].may_end_word
            && next.is_some_and(|next| next.gap == GlyphGap::None && !next.may_start_word)
    };
    let mut changed = false;
    let mut covered = 0;
    for (place, glyph) in glyphs.iter().enumerate() {
        if glyph.offence_length == 0 || place + glyph.offence_length <= covered {
            continue;
        }
        let mut first = place;
        let mut last = place + glyph.offence_length - 1;
        while first > covered && runs_on(first - 1) {
            first -= 1;
        }
        while runs_on(last) {
            last += 1;
        }
        let start = glyphs[first.max(covered.saturating_sub(1))].char_index;
        let accents = chars[glyphs[last].char_index + 1..].iter();
        let accents =
            accents.take_while(|&&next| matches!(WordGlyph::classify(next), CharClass::Invisible));
        let end = glyphs[last].char_index + accents.count();
        let is_bracketed = chars[start] == '(' && chars.get(end + 1) == Some(&')');
        for character in &mut chars[start + usize::from(is_bracketed)..=end] {
            changed |= std::mem::replace(character, STAR) != STAR;
        }
        covered = last + 1;
    }
    changed
}
