//! Watches a heist tick by tick, and spots feats.

use super::feats::{Feat, Feats};
use crate::sim::heist::play::{Alert, Heist, HeistPhase, Rating};

#[derive(Debug, Default)]
pub struct HeistWatch {
    /// As it stood after the last tick.
    pub rating: Rating,
    is_chased: bool,
}

impl HeistWatch {
    pub fn update(&mut self, heist: &Heist) -> Feats {
        let rating = *heist.rating();
        let is_night = heist.phase() == HeistPhase::Night && !heist.is_changing_scene();
        let floor = heist.floor_state().filter(|_| is_night);
        let mut guards = floor.iter().flat_map(|floor| &floor.guards.members);
        let is_chased = guards.any(|guard| guard.alert == Alert::Chasing);
        let is_same_night =
            (rating.floors, rating.caught) == (self.rating.floors, self.rating.caught);
        let is_won = heist.result() == Some(true);
        let mut feats = Feats::default();
        feats.add_if(
            Feat::GaveThemTheSlip,
            self.is_chased && !is_chased && is_night && is_same_night,
        );
        feats.add_if(Feat::Ghost, is_won && rating.is_unseen());
        feats.add_if(Feat::TotalRecall, is_won && rating.memory_ticks == 0);
        feats.add_if(
            Feat::FullFathomFive,
            heist.def().is_endless() && rating.floors >= 5,
        );
        *self = Self { rating, is_chased };
        feats
    }
}
