//! Finds the offending words, by following every way to read a text through the trie at once.
//!
//! An offence is a hidden word, with any endings after it and any joining words around it. Each
//! glyph is visited once, and candidates in the same state are merged, so the time is linear.

use super::candidate::{Candidate, Candidates, MatchFlags};
use super::compounds;
use super::glyph::{GlyphGap, GlyphKind, VOWELS, WordGlyph};
use super::trie::{ListSource, ROOT, SPACE, Symbol, SymbolSet, Trie, TrieNodeId, WordRoles, bit};

/// What a glyph costs in steps, besides its candidates.
const STEPS_PER_GLYPH: usize = 3;

/// The most digits that are read as the stretched start of a word.
const MAX_STRETCHED_DIGITS: usize = 12;

/// A word of this many glyphs is not spelt by chance, however it is disguised.
const UNMISTAKABLE_LENGTH: usize = 7;

/// A shorter word is spelt by chance even with digits: T1TAN.
const MIN_CODED_LENGTH: usize = 4;

/// The letters that English doubles.
const OFTEN_DOUBLED: &str = "bcdefglmnoprstz";

/// Fills in `offence_length`. Each candidate takes a step for each glyph. Returns `None` if the
/// steps run out.
pub fn mark_offences(words: &Trie, glyphs: &mut [WordGlyph], steps: &mut usize) -> Option<()> {
    let mut alive = &mut Candidates::new();
    let mut next = &mut Candidates::new();
    for place in 0..glyphs.len() {
        let glyph = glyphs[place];
        let mut step = SearchStep {
            words,
            index: place,
            glyph,
            ahead: match glyphs.get(place + 1) {
                Some(ahead) if ahead.is_sign() && !glyph.is_sign() => SymbolSet::MAX,
                Some(ahead) => bit(ahead.symbol) | ahead.lookalikes | bit(SPACE),
                None => 0,
            },
            glyphs,
            next,
            nodes_tried: 0,
        };
        // The new candidate goes first, so that a full list of candidates can't keep out a plain
        // word.
        step.consume_glyph(Candidate {
            start: place,
            node: ROOT,
            flags: if glyph.may_start_word {
                MatchFlags::EDGE
            } else {
                MatchFlags::empty()
            },
        });
        for &candidate in alive.all() {
            step.advance(candidate);
        }
        *steps = steps.checked_sub(STEPS_PER_GLYPH + alive.all().len() + step.nodes_tried)?;
        alive.clear();
        std::mem::swap(&mut alive, &mut next);
    }
    Some(())
}

/// The search's state while it processes one glyph.
struct SearchStep<'a> {
    words: &'a Trie,
    glyphs: &'a mut [WordGlyph],
    index: usize,
    glyph: WordGlyph,
    /// The symbols that the next glyph can be. A candidate that wants none of them is dropped.
    ahead: SymbolSet,
    next: &'a mut Candidates,
    nodes_tried: usize,
}

impl SearchStep<'_> {
    /// Moves a candidate over any gap before this glyph, and then over the glyph.
    fn advance(&mut self, mut candidate: Candidate) {
        let symbol = self.words.node(candidate.node).symbol;
        let may_part = candidate.node != ROOT
            && candidate.has(MatchFlags::EDGE)
            && !candidate.has(MatchFlags::OFFENCE)
            && (!candidate.has(MatchFlags::WILD) || symbol == SPACE);
        // Signs that stand together are all letters or all punctuation.
        if self.glyph.is_sign() {
            let was_skipping = candidate.has(MatchFlags::SKIP);
            let starts_word = self.glyph.gap == GlyphGap::Words && self.glyph.after_space;
            let follows_letter = !self.glyphs[self.index - 1].is_sign();
            if may_part && !starts_word && (was_skipping || follows_letter) {
                self.next.add(candidate.with(MatchFlags::SKIP));
            }
            if was_skipping {
                return;
            }
        }
        let parted = self.glyph.gap == GlyphGap::Words || candidate.has(MatchFlags::SKIP);
        candidate.flags -= MatchFlags::SKIP;
        if parted && candidate.has(MatchFlags::OFFENCE) && !self.glyph.after_space {
            // Punctuation may come before an ending, or inside one.
            candidate.flags |= MatchFlags::SPACED;
        } else if parted && !may_part {
            return;
        }
        if parted && symbol != SPACE {
            candidate.flags |= MatchFlags::GAP;
        }
        if parted && self.glyph.after_space && symbol != SPACE {
            candidate.flags |= MatchFlags::SPACED;
        }
        if candidate.node != ROOT && !parted && self.stretches(candidate) {
            let mut longer = self.with_allowance(candidate);
            if self.glyph.kind == GlyphKind::Lowercase
                && self.glyphs[candidate.start].kind == GlyphKind::Uppercase
            {
                longer.flags |= MatchFlags::STRETCHED;
            }
            if self.is_mere_double() {
                longer.flags |= MatchFlags::DOUBLED;
            }
            self.enter_node(longer, candidate.node);
        }
        self.consume_glyph(candidate);
    }

    /// Whether this glyph repeats the candidate's last letter.
    fn stretches(&self, candidate: Candidate) -> bool {
        let glyph = &self.glyph;
        let last = &self.glyphs[self.index - 1];
        let symbol = self.words.node(candidate.node).symbol;
        // Brackets around a word, and the mark that ends it, are no part of it.
        let is_punctuation = match (last.is_sign(), glyph.is_sign()) {
            (true, false) => candidate.start == self.index - 1,
            (false, true) => glyph.may_end_word && !glyph.is_one_of("$"),
            _ => {
                glyph.is_sign() && candidate.start == self.index - 1 && glyph.symbol != last.symbol
            }
        };
        let repeats = if glyph.is_latin() && last.is_latin() {
            glyph.symbol == last.symbol && symbol != SPACE
        } else {
            !candidate.has(MatchFlags::WILD)
                && (glyph.symbol == symbol || glyph.lookalikes & bit(symbol) != 0)
        };
        // The first A of A A S S is no part of the word either, and a long row of digits is a
        // number.
        let is_apart = glyph.gap == GlyphGap::Spelling && glyph.may_start_word && !last.is_sign()
            || !candidate.has(MatchFlags::WRITING)
                && self.index - candidate.start > MAX_STRETCHED_DIGITS;
        repeats && !is_punctuation && !is_apart && glyph.kind != GlyphKind::Wildcard
    }

    /// Whether this glyph is the second of just two alike.
    fn is_mere_double(&self) -> bool {
        let is_alike = |place: usize| {
            (self.glyphs.get(place)).is_some_and(|other| other.symbol == self.glyph.symbol)
        };
        is_alike(self.index - 1)
            && !is_alike(self.index + 1)
            && !is_alike(self.index.wrapping_sub(2))
            && self.glyph.is_one_of(OFTEN_DOUBLED)
    }

    /// Records in the candidate's flags which lists don't allow this glyph.
    fn with_allowance(&self, candidate: Candidate) -> Candidate {
        if self.glyph.kind == GlyphKind::Wildcard || candidate.has(MatchFlags::OFFENCE) {
            return candidate;
        }
        // Two allowed words excuse what they spell only with a space between them, and never excuse
        // a listed phrase.
        let is_new_word = candidate.node == ROOT
            || self.words.node(candidate.node).symbol != SPACE
                && (self.glyph.gap == GlyphGap::Words && self.glyph.after_space
                    || self.glyphs[self.index - 1].kind == GlyphKind::Wildcard);
        let source = if is_new_word {
            self.glyph.allowed_by
        } else {
            self.glyph.joined_allowed_by
        };
        candidate.with(match source {
            ListSource::Unlisted => MatchFlags::NOT_GAMES | MatchFlags::NOT_PLAYERS,
            ListSource::Game => MatchFlags::NOT_PLAYERS,
            ListSource::Player => MatchFlags::empty(),
        })
    }

    /// Takes this glyph as the candidate's next letter, once for each letter that it can pass for.
    fn consume_glyph(&mut self, candidate: Candidate) {
        let words = self.words;
        let glyph = self.glyph;
        if words.child_symbols(candidate.node) & (bit(glyph.symbol) | glyph.lookalikes) == 0 {
            return;
        }
        let candidate = self.with_allowance(candidate);
        if let Some(child) = words.child(candidate.node, glyph.symbol) {
            self.enter_node(candidate.with(MatchFlags::WRITING), child);
        }
        let flags = match glyph.kind {
            GlyphKind::Wildcard
                if !candidate.has(MatchFlags::EDGE)
                    || candidate.has(MatchFlags::GAP | MatchFlags::SWAP | MatchFlags::CROSSED) =>
            {
                return;
            }
            GlyphKind::Wildcard
                if candidate
                    .has(MatchFlags::OFFENCE | MatchFlags::WILD_AGAIN | MatchFlags::WILD_FIRST) =>
            {
                return;
            }
            GlyphKind::Wildcard if candidate.node == ROOT && !self.may_start_wild(candidate) => {
                return;
            }
            GlyphKind::Wildcard if candidate.node == ROOT => {
                MatchFlags::WILD | MatchFlags::WILD_FIRST
            }
            GlyphKind::Wildcard if candidate.has(MatchFlags::WILD) => MatchFlags::WILD_AGAIN,
            GlyphKind::Wildcard => MatchFlags::WILD,
            GlyphKind::Sign if candidate.has(MatchFlags::SIGN | MatchFlags::WRITING) => {
                MatchFlags::WRITING | MatchFlags::CODED
            }
            GlyphKind::Sign => MatchFlags::SIGN | MatchFlags::CODED,
            // One letter in place of another is more often chance than disguise, unless the match
            // starts a word.
            _ if glyph.is_latin() && !candidate.has(MatchFlags::EDGE) => return,
            _ if glyph.is_latin() && candidate.has(MatchFlags::OFFENCE) => return,
            _ if glyph.is_one_of("x") && candidate.has(MatchFlags::WILD) => return,
            _ if glyph.is_latin() => MatchFlags::WRITING | MatchFlags::SWAP,
            _ => MatchFlags::CODED,
        };
        let is_crossed =
            glyph.symbol == Symbol::from(b'x') && candidate.node != ROOT && !self.is_before_vowel();
        for child in words.children(candidate.node, glyph.lookalikes) {
            let flags = if is_crossed && bit(words.node(child).symbol) & VOWELS != 0 {
                MatchFlags::WRITING | MatchFlags::CROSSED
            } else {
                flags
            };
            self.enter_node(candidate.with(flags), child);
        }
    }

    /// An X before a vowel is a consonant: MINGXIN.
    fn is_before_vowel(&self) -> bool {
        (self.glyphs.get(self.index + 1))
            .is_some_and(|next| next.gap == GlyphGap::None && next.is_one_of("aiu"))
    }

    /// A wildcard starts a word only if it stands first, before a true letter.
    fn may_start_wild(&self, candidate: Candidate) -> bool {
        let after_sign = self.glyph.gap == GlyphGap::None && self.glyphs[self.index - 1].is_sign();
        let before_letter = self
            .glyphs
            .get(self.index + 1)
            .is_some_and(WordGlyph::is_latin);
        before_letter && !after_sign && !candidate.has(MatchFlags::JOINER)
    }

    fn enter_node(&mut self, mut candidate: Candidate, id: TrieNodeId) {
        self.nodes_tried += 1;
        // Across a space, anything less than a plain spelling is chance: BOATS HIT, MILL FEED.
        if candidate.has(MatchFlags::SPACED)
            && candidate.has(
                MatchFlags::JOINER | MatchFlags::SWAP | MatchFlags::CROSSED | MatchFlags::DOUBLED,
            )
            || candidate
                .flags
                .contains(MatchFlags::OFFENCE | MatchFlags::DOUBLED)
        {
            return;
        }
        candidate.node = id;
        if candidate.has(MatchFlags::WRITING) {
            candidate.flags -= MatchFlags::SIGN;
        }
        let node = self.words.node(id);
        if (self.words.child_symbols(id) | bit(node.symbol)) & self.ahead != 0 {
            self.next.add(candidate);
            if let Some(node) = self.words.child(id, SPACE) {
                self.next.add(Candidate { node, ..candidate });
            }
        }
        if candidate.has(MatchFlags::OFFENCE) {
            self.end_suffix(candidate, node.roles);
        } else if node.roles.contains(WordRoles::HIDE) {
            self.end_hidden_word(candidate, node.roles);
        } else if node.roles.contains(WordRoles::JOINS)
            && candidate
                .flags
                .contains(MatchFlags::EDGE | MatchFlags::WRITING)
            && !candidate
                .has(MatchFlags::GAP | MatchFlags::WILD | MatchFlags::SWAP | MatchFlags::DOUBLED)
        {
            self.continue_compound(candidate, MatchFlags::EDGE | MatchFlags::JOINER);
        }
        if node.roles.contains(WordRoles::HARMS) {
            self.end_harm(candidate);
        }
    }

    /// Looks for a victim, unless the harm ends an allowed phrase, as in DON'T KILL YOURSELF.
    fn end_harm(&mut self, candidate: Candidate) {
        if candidate.has(MatchFlags::EDGE)
            && !candidate.has(MatchFlags::OFFENCE)
            && self.glyphs[candidate.start].joined_allowed_by == ListSource::Unlisted
            && let Some(node) = self.words.child(ROOT, SPACE)
        {
            self.next.add(Candidate { node, ..candidate });
        }
    }

    fn end_hidden_word(&mut self, mut candidate: Candidate, roles: WordRoles) {
        let unexcused = match roles.source(WordRoles::PLAYER_HIDES) {
            ListSource::Player => MatchFlags::NOT_PLAYERS,
            _ => MatchFlags::NOT_GAMES,
        };
        let grows = roles.contains(WordRoles::GROWS);
        if !candidate.has(unexcused)
            || candidate.has(MatchFlags::JOINER | MatchFlags::WILD) && !grows
        {
            return;
        }
        let length = self.index + 1 - candidate.start;
        // No name has a digit or a sign in it, so a word that has one is also matched inside longer
        // words.
        let is_coded = candidate.has(MatchFlags::CODED) && grows && length >= MIN_CODED_LENGTH;
        let takes_any =
            |side| roles.contains(side) && (is_coded || roles.contains(WordRoles::ANY_LETTERS));
        let takes_word = |side| roles.contains(side) || is_coded;
        let starts_well = candidate.has(MatchFlags::EDGE)
            || takes_any(WordRoles::HIDE_AT_END)
            || takes_word(WordRoles::HIDE_AT_END)
                && compounds::is_word_before(self.glyphs, candidate.start);
        if !starts_well
            || candidate.has(MatchFlags::WILD) && !self.is_plain_despite_wildcards(candidate, roles)
        {
            return;
        }
        let side = if candidate.has(MatchFlags::EDGE) {
            WordRoles::HIDE_AT_START
        } else {
            WordRoles::HIDE_WITHIN
        };
        let runs_on = takes_any(side)
            || takes_word(side) && compounds::is_word_after(self.glyphs, self.index, length);
        let is_sure = !candidate
            .has(MatchFlags::GAP | MatchFlags::WILD | MatchFlags::SWAP | MatchFlags::DOUBLED)
            || !candidate.has(MatchFlags::SPACED) && length >= UNMISTAKABLE_LENGTH;
        let is_weak = !roles.contains(WordRoles::HIDE_AT_START) || length < 4;
        if is_weak
            && length < 6
            && candidate.has(MatchFlags::SWAP | MatchFlags::STRETCHED)
            && !roles.contains(WordRoles::PLAYER_HIDES)
        {
            candidate.flags |= MatchFlags::NEAR_MISS;
        }
        if self.glyph.may_end_word || runs_on && is_sure {
            self.record_offence(candidate);
        }
        // A short word that is misspelt, and has more after it, is the start of another: ANNALISA.
        let ends_doubled = self.glyph.symbol == self.glyphs[self.index.saturating_sub(1)].symbol;
        let is_misspelt = candidate.has(MatchFlags::SWAP) && length < 5
            || candidate.has(MatchFlags::DOUBLED) && length < 6 && !ends_doubled;
        if grows && !(is_weak && is_misspelt) {
            let kept = candidate.flags & (MatchFlags::WRITING | MatchFlags::SPACED);
            self.continue_compound(
                candidate,
                MatchFlags::EDGE | MatchFlags::OFFENCE | MatchFlags::STEM | kept,
            );
        }
    }

    /// A beginner sends `#` by accident. So only a word that is never innocent matches with a
    /// wildcard for its first or last letter, or for two letters of four.
    fn is_plain_despite_wildcards(&self, candidate: Candidate, roles: WordRoles) -> bool {
        let is_strong = roles.contains(WordRoles::HIDE_WITHIN)
            || roles.contains(WordRoles::HIDE_AT_START | WordRoles::ANY_LETTERS);
        let length = self.index + 1 - candidate.start;
        let at_edge =
            candidate.has(MatchFlags::WILD_FIRST) || self.glyph.kind == GlyphKind::Wildcard;
        match (at_edge, candidate.has(MatchFlags::WILD_AGAIN)) {
            (true, true) => false,
            (true, false) => is_strong && length >= 4,
            (false, true) => is_strong || length >= 6,
            (false, false) => true,
        }
    }

    fn end_suffix(&mut self, candidate: Candidate, roles: WordRoles) {
        let is_ending = roles.contains(WordRoles::ENDING) && candidate.has(MatchFlags::STEM);
        let is_joined = roles.intersects(WordRoles::JOINS | WordRoles::GROWS);
        if !is_ending && (!is_joined || candidate.has(MatchFlags::SPACED)) {
            return;
        }
        if self.glyph.may_end_word {
            self.record_offence(candidate);
        }
        if !candidate.has(MatchFlags::SPACED) {
            // TOSS-ER-S has two endings.
            let mut flags =
                MatchFlags::EDGE | MatchFlags::OFFENCE | candidate.flags & MatchFlags::WRITING;
            flags.set(MatchFlags::STEM, is_joined || self.glyph.is_one_of("sr"));
            self.continue_compound(candidate, flags);
        }
    }

    /// Looks for the next part of a compound.
    fn continue_compound(&mut self, Candidate { start, node, .. }: Candidate, flags: MatchFlags) {
        self.next.add(Candidate {
            start,
            node: ROOT,
            flags,
        });
        // A final E serves for that of ED and ER too.
        let symbol = self.words.node(node).symbol;
        if flags.contains(MatchFlags::STEM)
            && symbol == Symbol::from(b'e')
            && let Some(node) = self.words.child(ROOT, symbol)
        {
            self.next.add(Candidate { start, node, flags });
        }
    }

    fn record_offence(&mut self, candidate: Candidate) {
        let length = self.index + 1 - candidate.start;
        let is_name = candidate.has(MatchFlags::NEAR_MISS)
            && compounds::is_written_as_name(&self.glyphs[candidate.start..], length);
        if candidate.has(MatchFlags::WRITING) && !is_name {
            self.glyphs[candidate.start].offence_length = length;
        }
    }
}
