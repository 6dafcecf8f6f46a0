//! Marks the glyphs that are innocent: words that the lists allow, numbers, and the ends of
//! contractions.

use super::compounds::is_written_as_name;
use super::glyph::{GlyphGap, GlyphKind, WordGlyph};
use super::trie::{ListSource, ROOT, SPACE, Trie, TrieNodeId, WordRoles};

/// What may follow a number: a point of the compass, metres, or the K that means "over".
const UNITS: &str = "nsewmk";

/// Fills in `allowed_by` and `joined_allowed_by`.
pub fn mark_allowed(words: &Trie, glyphs: &mut [WordGlyph]) {
    mark_figures(glyphs);
    for start in 0..glyphs.len() {
        follow(words, &mut glyphs[start..], 0, ROOT);
    }
}

fn mark_figures(glyphs: &mut [WordGlyph]) {
    let is_number =
        |glyphs: &[WordGlyph]| glyphs.iter().all(|glyph| glyph.kind == GlyphKind::Digit);
    let mut after_figure = false;
    for word in glyphs.chunk_by_mut(|_, next| next.gap != GlyphGap::Words) {
        let is_figure = match &*word {
            _ if is_number(word) => true,
            [unit] => after_figure && unit.is_one_of(UNITS),
            [column, row] => column.is_latin() && row.kind == GlyphKind::Digit,
            [column, tens, row] if column.is_one_of("abcdefghijkl") => {
                tens.is_one_of("1") && row.kind == GlyphKind::Digit
            }
            // No latitude has four digits.
            [_, _, _, _, .., unit] if unit.is_one_of("s") => false,
            [number @ .., unit] => is_number(number) && unit.is_one_of(UNITS),
            [] => false,
        };
        if is_figure || word[0].is_contraction {
            allow(word, ListSource::Game);
        }
        if is_figure && after_figure {
            word[0].joined_allowed_by = ListSource::Game;
        }
        after_figure = is_figure;
    }
}

/// Follows the trie from the node that the first `count` glyphs led to. An allowed word must be
/// spelt plainly, with gaps only where the list has them.
fn follow(words: &Trie, glyphs: &mut [WordGlyph], count: usize, id: TrieNodeId) {
    let node = words.node(id);
    if node.roles.contains(WordRoles::ALLOW) {
        let needed = match (glyphs[0].may_start_word, glyphs[count - 1].may_end_word) {
            (true, true) => WordRoles::ALLOW,
            (true, false) => WordRoles::ALLOW_AT_START,
            (false, true) => WordRoles::ALLOW_AT_END,
            (false, false) => WordRoles::ALLOW_WITHIN,
        };
        if node.roles.contains(needed) {
            // If any letters may follow, the last may be stretched: PLSSS.
            let is_open = node.roles.contains(WordRoles::ALLOW_AT_START);
            let is_repeat = |glyph: &&WordGlyph| {
                is_open && glyph.symbol == node.symbol && glyph.gap == GlyphGap::None
            };
            let end = count + glyphs[count..].iter().take_while(is_repeat).count();
            allow(
                &mut glyphs[..end],
                node.roles.source(WordRoles::PLAYER_ALLOWS),
            );
        }
    }
    if node.roles.contains(WordRoles::NAME) && is_written_as_name(glyphs, count) {
        allow(&mut glyphs[..count], ListSource::Game);
    }
    let Some(&glyph) = glyphs.get(count) else {
        return;
    };
    if id != ROOT
        && let Some(space) = words.child(id, SPACE)
    {
        follow(words, glyphs, count, space);
    }
    if glyph.gap == GlyphGap::Words && id != ROOT && node.symbol != SPACE {
        return;
    }
    if let Some(child) = words.child(id, glyph.symbol) {
        follow(words, glyphs, count + 1, child);
    }
}

fn allow(word: &mut [WordGlyph], source: ListSource) {
    for (place, glyph) in word.iter_mut().enumerate() {
        glyph.allowed_by = glyph.allowed_by.max(source);
        if place > 0 {
            glyph.joined_allowed_by = glyph.joined_allowed_by.max(source);
        }
    }
}
