//! The part of a save that holds experience, feats, totals and bests.
//!
//! Each figure has a fixed place, and there are spare places. So a new one goes at the end of its
//! enum and needs no new version, and a game that does not know it keeps and merges it.

use serde::{Deserialize, Serialize};

use super::merge::{changed, shifted};
use crate::app::career::{Feat, Feats};
use crate::base::rank::Rank;

/// A figure that adds up.
#[derive(Clone, Copy, Debug)]
pub enum Total {
    Seconds,
    Shots,
    Hits,
    Sinkings,
    Losses,
    Prizes,
    Messages,
    Floors,
    OnlineBattles,
    OnlineWins,
}

/// A figure of which the highest is kept.
#[derive(Clone, Copy, Debug)]
pub enum Best {
    BoatHitM,
    ShipHitM,
    BattleSinkings,
    BattleHits,
    /// Of a sortie with enough shots to tell.
    AccuracyPercent,
    EndlessFloors,
    SendingWpm,
}

/// A time of which the shortest is kept.
#[derive(Clone, Copy, Debug)]
pub enum Quickest {
    /// A win in Last afloat.
    Battle,
    /// The nights on one of the Salvager's boats, from 1.
    Heist(u8),
    /// A patrol that was won.
    Patrol,
}

impl Quickest {
    fn index(self) -> usize {
        match self {
            Self::Battle => 0,
            Self::Heist(number) => number.into(),
            Self::Patrol => 7,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logbook {
    experience: u32,
    feats: Feats,
    totals: [u32; 16],
    bests: [u32; 16],
    /// In ticks, or 0 for none.
    times: [u32; 8],
}

impl Logbook {
    pub fn experience(&self) -> u32 {
        self.experience
    }

    pub fn rank(&self) -> Rank {
        Rank::at(self.experience)
    }

    pub fn feats(&self) -> Feats {
        self.feats
    }

    pub fn total(&self, total: Total) -> u32 {
        self.totals[total as usize]
    }

    pub fn best(&self, best: Best) -> Option<u32> {
        Some(self.bests[best as usize]).filter(|&figure| figure > 0)
    }

    pub fn quickest_ticks(&self, time: Quickest) -> Option<u32> {
        Some(self.times[time.index()]).filter(|&ticks| ticks > 0)
    }

    pub fn gain(&mut self, experience: u32) {
        self.experience = self.experience.saturating_add(experience);
    }

    /// Enters feats with their experience, and returns those that are new.
    pub fn award(&mut self, feats: Feats) -> Feats {
        let new = feats.without(self.feats);
        self.feats.extend(new);
        self.gain(new.iter().map(Feat::experience).sum());
        new
    }

    pub fn add(&mut self, total: Total, count: u32) {
        self.totals[total as usize] = self.total(total).saturating_add(count);
    }

    pub fn offer(&mut self, best: Best, figure: u32) {
        let kept = &mut self.bests[best as usize];
        *kept = figure.max(*kept);
    }

    pub fn offer_time(&mut self, time: Quickest, ticks: u32) {
        let kept = &mut self.times[time.index()];
        *kept = shorter(*kept, ticks);
    }

    /// Takes in what another game has saved. A feat that both have earned pays once.
    pub(super) fn merge(&mut self, base: &Self, theirs: &Self) {
        let Self {
            experience,
            feats,
            totals,
            bests,
            times,
        } = self;
        let shared = (theirs.feats.without(base.feats).iter()).filter(|&feat| feats.contains(feat));
        let paid_twice: u32 = shared.map(Feat::experience).sum();
        let sum = shifted(theirs.experience, base.experience, *experience);
        *experience = sum.saturating_sub(paid_twice).max(sum.min(*experience));
        *feats = feats.without(base.feats.without(theirs.feats));
        feats.extend(theirs.feats.without(base.feats));
        for (index, ours) in totals.iter_mut().enumerate() {
            *ours = shifted(theirs.totals[index], base.totals[index], *ours);
        }
        for (index, ours) in bests.iter_mut().enumerate() {
            *ours = changed(theirs.bests[index], base.bests[index], *ours, u32::max);
        }
        for (index, ours) in times.iter_mut().enumerate() {
            *ours = changed(theirs.times[index], base.times[index], *ours, shorter);
        }
    }
}

/// The shorter of two times, where 0 is none.
fn shorter(one: u32, other: u32) -> u32 {
    let times = [one, other].into_iter().filter(|&ticks| ticks > 0);
    times.min().unwrap_or(0)
}
