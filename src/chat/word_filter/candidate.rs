//! The partial matches that the search carries from one glyph to the next.

use bitflags::bitflags;

use super::trie::TrieNodeId;

/// Bounds the work for a glyph. Only text that is dense with wildcards has more candidates, and
/// loses some.
const MAX_CANDIDATES: usize = 64;

bitflags! {
    /// What a candidate has passed over so far.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MatchFlags: u32 {
        /// It began where a word may begin.
        const EDGE = 1;
        /// A joining word, so it is in a compound.
        const JOINER = 1 << 1;
        /// A hidden word that no list allows.
        const OFFENCE = 1 << 2;
        /// The hidden word was the last thing read, so an ending may come.
        const STEM = 1 << 3;
        /// A space inside the word, so it takes endings but makes no compounds.
        const SPACED = 1 << 4;
        /// A gap inside the word, so it must fill the words that it touches.
        const GAP = 1 << 5;
        /// The last glyph was passed over as punctuation.
        const SKIP = 1 << 6;
        /// A wildcard.
        const WILD = 1 << 7;
        /// A second wildcard.
        const WILD_AGAIN = 1 << 8;
        /// A wildcard for the first letter.
        const WILD_FIRST = 1 << 9;
        /// A sign for a letter.
        const SIGN = 1 << 10;
        /// A true letter, or two signs, so this is not just a number or a word of another script.
        const WRITING = 1 << 11;
        /// A glyph that the game's lists don't allow.
        const NOT_GAMES = 1 << 12;
        /// A glyph that the player's list doesn't allow.
        const NOT_PLAYERS = 1 << 13;
        /// One letter for another, such as Z for S.
        const SWAP = 1 << 14;
        /// A letter that is doubled, as it might be in an honest word.
        const DOUBLED = 1 << 15;
        /// A digit, a sign or a foreign letter for a letter, which no name has.
        const CODED = 1 << 16;
        /// An X for a vowel, which is seldom chance inside a word.
        const CROSSED = 1 << 17;
        /// A small letter over again, in a word that starts with a capital.
        const STRETCHED = 1 << 18;
        /// A short word with a letter swapped or repeated, which many a name is by chance.
        const NEAR_MISS = 1 << 19;
    }
}

/// One way to read the glyphs from `start` on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// The index of its first glyph.
    pub start: usize,
    /// The trie node that it has reached.
    pub node: TrieNodeId,
    pub flags: MatchFlags,
}

impl Candidate {
    /// Whether it has met any of these.
    pub fn has(self, flags: MatchFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// The candidate with these flags added.
    pub fn with(mut self, flags: MatchFlags) -> Self {
        self.flags |= flags;
        self
    }
}

/// The live candidates.
pub struct Candidates {
    all: [Candidate; MAX_CANDIDATES],
    count: usize,
    /// A bit for the low byte of each candidate's node, which saves most searches for a duplicate.
    nodes: [u32; 8],
}

impl Candidates {
    pub fn new() -> Self {
        Self {
            all: [Candidate::default(); _],
            count: 0,
            nodes: [0; _],
        }
    }

    pub fn all(&self) -> &[Candidate] {
        &self.all[..self.count]
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.nodes = [0; _];
    }

    /// Adds a candidate, or merges it with one that differs only in where it began.
    pub fn add(&mut self, candidate: Candidate) {
        let word = usize::from(candidate.node >> 5) % 8;
        let bit = 1 << (candidate.node % 32);
        let mut alive = self.all[..self.count].iter_mut();
        if self.nodes[word] & bit != 0
            && let Some(twin) =
                alive.find(|twin| twin.node == candidate.node && twin.flags == candidate.flags)
        {
            twin.start = twin.start.min(candidate.start);
        } else if let Some(place) = self.all.get_mut(self.count) {
            *place = candidate;
            self.count += 1;
            self.nodes[word] |= bit;
        }
    }
}
