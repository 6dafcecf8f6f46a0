//! The queue of feats that have yet to be announced.

use super::feats::{Feat, Feats};
use crate::base::maths::TICKS_PER_SECOND;

#[derive(Debug, Default)]
pub struct Announcer {
    waiting: Feats,
    /// The feat on the screen, and for how many ticks it has been.
    shown: Option<(Feat, u32)>,
}

impl Announcer {
    pub const SHOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;

    pub fn push(&mut self, feats: Feats) {
        self.waiting.extend(feats);
    }

    /// Returns whether a feat has come on to the screen in this tick.
    pub fn tick(&mut self) -> bool {
        if let Some((_, age)) = &mut self.shown {
            *age += 1;
            self.shown.take_if(|(_, age)| *age >= Self::SHOWN_TICKS);
            return false;
        }
        if !self.waiting.is_empty() {
            self.shown = self.waiting.pop().map(|feat| (feat, 0));
        }
        self.shown.is_some()
    }

    pub fn shown(&self) -> Option<(Feat, u32)> {
        self.shown
    }
}
