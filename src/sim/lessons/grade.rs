//! The score of an exercise, and the medal that it earns.

use crate::sim::mission::Medal;

/// The share of its letters and words that must come right, sooner or later, for bronze.
pub const PASS_PERCENT: u32 = 60;
/// The share of all answers that must be right for silver.
pub const SILVER_PERCENT: u32 = 80;
/// The share of right answers for gold, and the words a minute that gold needs as well.
pub const GOLD: (u32, u32) = (90, 5);

/// How the pupil has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grade {
    /// How many letters and words the exercise has.
    pub cards: u32,
    pub right: u32,
    pub wrong: u32,
    /// How many words came right, and the sum of their speeds.
    words: (u32, f32),
}

impl Grade {
    pub(super) fn new(cards: usize) -> Self {
        Self {
            cards: cards as u32,
            ..Self::default()
        }
    }

    /// Only words are timed: a lone letter is too short to give a speed.
    pub(super) fn record_word_speed(&mut self, wpm: f32) {
        self.words = (self.words.0 + 1, self.words.1 + wpm);
    }

    /// The share of answers that were right, once there is one.
    pub fn percent(&self) -> Option<u32> {
        (100 * self.right).checked_div(self.right + self.wrong)
    }

    /// The mean speed of the words that came right, once one has.
    pub fn wpm(&self) -> Option<u32> {
        let (words, sum) = self.words;
        (words > 0).then(|| (sum / words as f32 + 0.5) as u32)
    }

    /// Whether the goals for bronze, silver and gold are each met.
    pub fn goals_met(&self) -> [bool; 3] {
        [
            100 * self.right >= PASS_PERCENT * self.cards,
            self.percent() >= Some(SILVER_PERCENT),
            self.percent() >= Some(GOLD.0) && self.wpm() >= Some(GOLD.1),
        ]
    }

    /// The best medal whose goal is met, along with all lower ones.
    pub fn medal(&self) -> Option<Medal> {
        let ranks = [Medal::Bronze, Medal::Silver, Medal::Gold].into_iter();
        let earned = ranks
            .zip(self.goals_met())
            .take_while(|&(_, is_met)| is_met);
        earned.last().map(|(medal, _)| medal)
    }
}
