//! The prize of a salvage race: how it is taken in tow, trails astern, and is cut loose.

use glam::Vec3;

use super::{Battle, BattleEvent, Sub, Target, ticks};
use crate::base::maths::{FastMinMax, StateHasher, snap_to_zero};
use crate::sim::sea::World;

/// A tug's screw gives this share of its speed.
pub(super) const TOWING_SHARE: f32 = 0.75;
const RADIUS_M: f32 = 1.2;
/// A hull this near to the prize's centre takes it in tow.
const REACH_M: f32 = 4.5;
/// Any longer, and the prize would trail out of its tug's chase view.
const LINE_M: f32 = 3.5;
/// A prize that rock holds back until its line is this long is hauled in.
const SNAGGED_M: f32 = 10.0;
/// It floats up to this much above the stern, and no nearer to the surface than this.
const LIFT_M: f32 = 2.2;
const SHALLOWEST_M: f32 = 2.0;
/// A boat whose line has been cut needs this long to rig another.
const RIGGING_TICKS: u16 = ticks(4.0);
/// A prize that has lain loose for this long may be where no boat can reach it.
const ABANDONED_TICKS: u16 = ticks(30.0);

/// What the teams race for. Every captain knows where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prize {
    pub position: Vec3,
    /// The boat that has it in tow.
    pub tug: Option<usize>,
    /// The boat that last lost the prize.
    last_tug: Option<usize>,
    /// How long it has been loose.
    loose_ticks: u16,
}

impl Prize {
    pub fn new(position: Vec3, tug: Option<usize>) -> Self {
        Self {
            position,
            tug,
            last_tug: None,
            loose_ticks: 0,
        }
    }

    /// Whether it has been loose for so long that it should respawn.
    pub fn is_abandoned(&self) -> bool {
        self.loose_ticks >= ABANDONED_TICKS
    }

    /// Follows a tug on its line, round whatever is in the way.
    fn follow(&mut self, tug: &Sub, world: &World) {
        let stern = tug.capsule().a;
        let hitch = tug.hitch();
        let hitch = hitch.with_y((hitch.y + LIFT_M).at_most(-SHALLOWEST_M));
        let mut position = hitch + (self.position - hitch).clamp_length_max(LINE_M);
        // A step as short as this can't pass through anything.
        position = self.position + (position - self.position).clamp_length_max(RADIUS_M / 2.0);
        // A push out of a rock may lead into the seabed, so check again.
        for _ in 0..4 {
            let Some(escape) = world.sphere_push_out(position, RADIUS_M) else {
                break;
            };
            position += escape;
        }
        let is_free = position.distance(hitch) < SNAGGED_M
            && world.sphere_push_out(position, RADIUS_M * 0.8).is_none();
        self.position = if is_free { position } else { stern }.map(snap_to_zero);
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_f32s(&self.position.to_array());
        hasher.write_u32(self.tug.map_or(u32::MAX, |tug| tug as u32));
    }
}

impl Sub {
    /// Where a tow line is made fast.
    pub fn hitch(&self) -> Vec3 {
        self.boat.position - self.boat.forward() * (self.stats.length_m / 2.0)
    }
}

impl Battle {
    /// The boat that has the prize in tow.
    pub fn tug(&self) -> Option<(usize, &Sub)> {
        let index = self.prize?.tug?;
        Some((index, self.subs.get(index)?))
    }

    pub fn is_tug(&self, index: usize) -> bool {
        self.prize.is_some_and(|prize| prize.tug == Some(index))
    }

    pub(super) fn update_prize(&mut self, world: &World) {
        let Some(mut prize) = self.prize else { return };
        let is_hit = |index| {
            self.events.iter().any(
                |event| matches!(*event, BattleEvent::Hit { target, .. } if target == Target::Sub(index)),
            )
        };
        match self.tug() {
            Some((index, tug)) if tug.is_afloat() && !is_hit(index) => prize.follow(tug, world),
            Some((index, _)) => {
                (prize.tug, prize.last_tug, prize.loose_ticks) = (None, Some(index), 0)
            }
            None => match self.next_tug(&prize) {
                Some(tug) => {
                    prize = Prize::new(prize.position, Some(tug));
                    self.set_mask(tug, false);
                }
                None => {
                    (prize.tug, prize.loose_ticks) = (None, prize.loose_ticks.saturating_add(1))
                }
            },
        }
        self.prize = Some(prize);
    }

    /// The nearest boat that can take a loose prize in tow.
    fn next_tug(&self, prize: &Prize) -> Option<usize> {
        let is_rigging = |index| prize.last_tug == Some(index) && prize.loose_ticks < RIGGING_TICKS;
        (self.subs.iter().enumerate())
            .filter(|&(index, sub)| sub.is_within(prize.position, REACH_M) && !is_rigging(index))
            .map(|(index, sub)| (index, sub.capsule().distance(prize.position)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}
