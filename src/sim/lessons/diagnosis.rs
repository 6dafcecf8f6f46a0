//! Times the pupil's presses, to explain why the decoder read something other than what was asked.
//!
//! The decoder's reading decides whether a word is right, as it will in battle. But a lone letter
//! of equal marks could be dots or dashes to a decoder that has not learnt the pupil's timing. The
//! teacher knows what was meant, and gives the benefit of the doubt.

use arrayvec::ArrayVec;

use super::letters;
use crate::base::maths::{FastMinMax, StateHasher};
use crate::chat::morse::{MorsePattern, UNKNOWN_LETTER};

/// More than the longest word has.
const MAX_PRESSES: usize = 48;
/// Until the pupil's dot length is known: the longest dot, and the shortest dash.
const FIRST_DOT_TICKS: f32 = 24.0;
const FIRST_DASH_TICKS: f32 = 12.0;
/// Once it is known: the same limits, as multiples of it.
const MAX_DOT_RATIO: f32 = 2.2;
const MIN_DASH_RATIO: f32 = 1.7;

/// What went wrong with an answer at the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyingFault {
    /// Marks are missing.
    TooFew,
    /// There are marks to spare.
    TooMany,
    /// A dash was as short as a dot.
    ShortDash,
    /// There was both a short dash and a long dot.
    LongDot,
    /// Both of those.
    Muddled,
    /// The marks were right, but letters ran into each other.
    RanTogether,
    /// The marks were right, but a letter fell apart.
    BrokenUp,
    /// The marks were right, but their rhythm was not.
    Uneven,
}

/// The presses of the current answer, and the pupil's dot length.
#[derive(Clone, Debug, Default)]
pub struct KeyingDiagnosis {
    press_ticks: ArrayVec<f32, MAX_PRESSES>,
    was_down: bool,
    /// The length of the decoded text in the previous tick.
    read_bytes: usize,
    /// The ticks since the pupil last did anything.
    pub rest_ticks: u32,
    /// The mean dot length in the last right answer that had a dot.
    dot_ticks: Option<f32>,
}

impl KeyingDiagnosis {
    /// Takes one tick of the key, and the text decoded so far.
    pub fn observe_key(&mut self, is_down: bool, read: &str) {
        if is_down && !self.was_down {
            _ = self.press_ticks.try_push(0.0);
        }
        if let Some(ticks) = self.press_ticks.last_mut().filter(|_| is_down) {
            *ticks += 1.0;
        }
        let is_idle = !is_down && !self.was_down;
        if is_idle && !read.contains(UNKNOWN_LETTER) {
            // Forget the presses of any letters that were erased.
            self.press_ticks
                .truncate(MorsePattern::marks_of(read).count());
        }
        self.rest_ticks = if is_idle && read.len() == self.read_bytes {
            self.rest_ticks.saturating_add(1)
        } else {
            0
        };
        self.was_down = is_down;
        self.read_bytes = read.len();
    }

    /// Whether there have been as many presses as a text needs.
    pub fn has_enough_for(&self, asked: &str) -> bool {
        self.press_ticks.len() >= MorsePattern::marks_of(asked).count()
    }

    /// What is wrong with an answer, if anything.
    pub fn fault(&self, asked: &str, read: &str) -> Option<KeyingFault> {
        if letters(read).eq(letters(asked)) {
            return None;
        } else if !self.has_enough_for(asked) {
            return Some(KeyingFault::TooFew);
        } else if self.press_ticks.len() > MorsePattern::marks_of(asked).count() {
            return Some(KeyingFault::TooMany);
        }
        let [longest_dot, shortest_dash] = self.limits(asked);
        let has_short_dash = self
            .presses_meant_as(asked, true)
            .any(|ticks| ticks < shortest_dash);
        let has_long_dot = self
            .presses_meant_as(asked, false)
            .any(|ticks| ticks > longest_dot);
        let [wanted, made] = [asked, read].map(|text| letters(text).count());
        Some(match (has_short_dash, has_long_dot) {
            (true, true) => KeyingFault::Muddled,
            (true, false) => KeyingFault::ShortDash,
            (false, true) => KeyingFault::LongDot,
            _ if made < wanted => KeyingFault::RanTogether,
            _ if made > wanted => KeyingFault::BrokenUp,
            _ if wanted == 1 => return None,
            _ => KeyingFault::Uneven,
        })
    }

    /// Call after a right answer.
    pub fn learn_dot_length(&mut self, asked: &str) {
        let dots = self.presses_meant_as(asked, false).count();
        if dots > 0 {
            self.dot_ticks = Some(self.presses_meant_as(asked, false).sum::<f32>() / dots as f32);
        }
    }

    /// Forgets the presses, and keeps the dot length.
    pub fn reset(&mut self) {
        *self = Self {
            dot_ticks: self.dot_ticks,
            ..Self::default()
        };
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            press_ticks,
            was_down: _,
            read_bytes: _,
            rest_ticks,
            dot_ticks,
        } = self;
        hasher.write_f32s(press_ticks);
        hasher.write_f32s(dot_ticks.as_slice());
        hasher.write_u32(*rest_ticks);
    }

    /// The lengths of the presses that should have been dashes, or dots.
    fn presses_meant_as(&self, asked: &str, dash: bool) -> impl Iterator<Item = f32> {
        let pairs = MorsePattern::marks_of(asked).zip(&self.press_ticks);
        pairs.filter_map(move |(mark, &ticks)| (mark == dash).then_some(ticks))
    }

    /// The longest acceptable dot and the shortest acceptable dash, in ticks.
    fn limits(&self, asked: &str) -> [f32; 2] {
        let presses = self.press_ticks.iter().copied();
        let least = presses.clone().fold(f32::MAX, f32::at_most);
        let most = presses.fold(0.0, f32::at_least);
        let is_mixed = MorsePattern::marks_of(asked).any(|dash| dash)
            && MorsePattern::marks_of(asked).any(|dash| !dash);
        match self.dot_ticks {
            _ if is_mixed && most >= 2.0 * least => [(least * most).sqrt(); 2],
            Some(dot) if is_mixed => [MIN_DASH_RATIO * dot; 2],
            None if is_mixed => [FIRST_DASH_TICKS; 2],
            Some(dot) => [MAX_DOT_RATIO * dot, MIN_DASH_RATIO * dot],
            None => [FIRST_DOT_TICKS, FIRST_DASH_TICKS],
        }
    }
}
