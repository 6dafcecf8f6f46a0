//! What lies in the water: mines, depth charges and crates.

use glam::Vec3;
use serde::Deserialize;

use super::{Battle, BattleEvent, ticks};
use crate::base::maths::{FastMinMax, TICK_S};
use crate::sim::sea::World;

/// A hull this near to a mine's centre sets it off, masked or not, and so does a torpedo.
const MINE_TRIGGER_M: f32 = 3.0;
const MINE_BLAST_M: f32 = 10.0;
const MINE_DAMAGE: f32 = 30.0;
const CHARGE_SINK_M_PER_S: f32 = 6.0;
const CHARGE_BLAST_M: f32 = 10.0;
const CHARGE_DAMAGE: f32 = 18.0;
/// A hull this near to a crate takes it.
const CRATE_REACH_M: f32 = 3.5;
const CRATE_RESPAWN_TICKS: u16 = ticks(60.0);
const REPAIRED_HULL: f32 = 35.0;
const CRATED_HOMING: u8 = 2;

/// A moored mine. It harms either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mine {
    pub position: Vec3,
}

/// A depth charge on its way down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthCharge {
    pub position: Vec3,
    pub fuse_height_m: f32,
}

/// What a crate holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Supply {
    /// Mends the hull and stops a leak.
    Repair,
    /// Two homing torpedoes, and loads both tubes.
    Ammo,
}

/// A place where a crate appears, and comes back a minute after it is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crate {
    pub position: Vec3,
    pub supply: Supply,
    /// Zero while the crate is there.
    pub respawn_ticks: u16,
}

impl Battle {
    pub(super) fn update_hazards(&mut self, world: &World) {
        while let Some(index) = self.mines.iter().position(|mine| {
            self.subs
                .iter()
                .any(|sub| sub.is_within(mine.position, MINE_TRIGGER_M))
        }) {
            self.detonate_mine(index);
        }

        self.charges
            .iter_mut()
            .for_each(|charge| charge.position.y -= CHARGE_SINK_M_PER_S * TICK_S);
        let is_due = |charge: &DepthCharge| {
            charge.position.y < charge.fuse_height_m
                || world.sphere_push_out(charge.position, 0.5).is_some()
        };
        while let Some(index) = self.charges.iter().position(is_due) {
            let charge = self.charges.swap_remove(index);
            self.explode(charge.position, CHARGE_BLAST_M, CHARGE_DAMAGE);
        }

        for supply in &mut self.crates {
            supply.respawn_ticks = supply.respawn_ticks.saturating_sub(1);
            let near = self.subs.iter_mut().enumerate().find(|(_, sub)| {
                supply.respawn_ticks == 0 && sub.is_within(supply.position, CRATE_REACH_M)
            });
            let Some((index, sub)) = near else { continue };
            match supply.supply {
                Supply::Repair => {
                    (sub.hull, sub.leak_ticks) =
                        ((sub.hull + REPAIRED_HULL).at_most(sub.stats.hull), 0)
                }
                Supply::Ammo => {
                    (sub.homing, sub.reload_ticks) = (
                        sub.homing
                            .saturating_add(CRATED_HOMING)
                            .min(sub.stats.homing + CRATED_HOMING),
                        [0; 2],
                    )
                }
            }
            supply.respawn_ticks = CRATE_RESPAWN_TICKS;
            self.events
                .push(BattleEvent::Supplied(index, supply.supply));
        }
    }

    /// Detonates a mine that a torpedo at this point has reached, and returns whether there was
    /// one.
    pub(super) fn shoot_mine(&mut self, at: Vec3) -> bool {
        let reached = self
            .mines
            .iter()
            .position(|mine| mine.position.distance_squared(at) < MINE_TRIGGER_M * MINE_TRIGGER_M);
        reached.map(|index| self.detonate_mine(index)).is_some()
    }

    fn detonate_mine(&mut self, index: usize) {
        let mine = self.mines.swap_remove(index);
        self.explode(mine.position, MINE_BLAST_M, MINE_DAMAGE);
    }
}
