//! The mines that boats lay. Unlike a mission's moored ones they spare their own side, and don't last.

use std::ops::Deref;

use glam::Vec3;

use super::{Blow, nearest_enemy};
use crate::base::maths::{FastMinMax, StateHasher, TICK_S, direction, ease, snap_to_zero};
use crate::sim::combat::damage::VesselsMut;
use crate::sim::combat::{Cause, Sub, SubId, Team};
use crate::sim::sea::{AbilityEffect, MineStats, World};
use crate::sim::time::ticks;

/// It takes this long to lose two thirds of the speed with which it was laid.
const DRAG_S: f32 = 1.0;
/// One that creeps hears an enemy from this far.
const HEARS_M: f32 = 45.0;
/// A line of them is spaced by this many times their trigger's reach.
const SPACING: f32 = 1.7;
/// The blast reaches this much further than the trigger.
const BLAST_MARGIN_M: f32 = 2.0;
/// Each looks for a hull, and for rock, once in this many ticks.
const LOOK_EVERY_TICKS: u16 = 4;
const RADIUS_M: f32 = 1.0;
const SHALLOWEST_M: f32 = 2.0;
/// An enemy's torpedo this near sets one off.
const SHOT_M: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaidMine {
    pub position: Vec3,
    pub velocity: Vec3,
    pub by: SubId,
    pub team: Team,
    pub age_ticks: u16,
}

impl LaidMine {
    /// The other side sees one from this far, or with a ping from as far as that reaches.
    pub const SEEN_M: f32 = 40.0;
    /// It is harmless until it is this old, and sinks away at that.
    pub const ARMING_TICKS: u16 = ticks(1.5) as u16;
    pub const LIFE_TICKS: u16 = ticks(45.0) as u16;

    pub fn is_known_to(&self, sub: &Sub) -> bool {
        let range_m = (sub.ping_age_ticks()).map_or(Self::SEEN_M, |_| sub.stats.sonar_m);
        sub.team == self.team || sub.is_near(self.position, range_m)
    }

    /// `None` only if a message or a file has named a layer that lays no mines.
    pub fn stats(layer: &Sub) -> Option<MineStats> {
        match layer.stats.ability?.does {
            AbilityEffect::Mine(stats) => Some(stats),
            _ => None,
        }
    }

    fn blow(&self, stats: MineStats, margin_m: f32) -> Blow {
        Blow {
            by: self.by,
            at: self.position,
            reach_m: *stats.trigger_m + margin_m,
            damage: *stats.damage,
            cause: Cause::Mine,
        }
    }

    /// Returns whether it is still there.
    fn step(&mut self, vessels: &mut VesselsMut, world: &World) -> bool {
        self.age_ticks += 1;
        self.position += self.velocity * TICK_S;
        if !self.age_ticks.is_multiple_of(LOOK_EVERY_TICKS) {
            return true;
        }
        let Some(stats) = Self::stats(&vessels.subs[self.by]) else {
            return false;
        };
        let is_armed = self.age_ticks >= Self::ARMING_TICKS;
        if is_armed && self.blow(stats, 0.0).reaches_any(vessels) {
            self.blow(stats, BLAST_MARGIN_M).land(vessels, &|_| {});
            return false;
        }
        let creeps = is_armed && *stats.creep_m_per_s > 0.0;
        let prey = creeps.then(|| nearest_enemy(self.by, self.position, HEARS_M, vessels, world));
        let goal = prey.flatten().map_or(Vec3::ZERO, |at| {
            (at - self.position).normalize_or_zero() * *stats.creep_m_per_s
        });
        if self.velocity != goal {
            let lag_s = DRAG_S / f32::from(LOOK_EVERY_TICKS);
            let speeds = [0, 1, 2].map(|axis| ease(self.velocity[axis], goal[axis], lag_s));
            self.velocity = Vec3::from_array(speeds);
            if let Some(escape) = world.sphere_push_out(self.position, RADIUS_M) {
                self.position += escape;
                self.velocity = Vec3::ZERO;
            }
            self.position.y = self.position.y.at_most(-SHALLOWEST_M);
        }
        self.age_ticks < Self::LIFE_TICKS
    }
}

/// The laid mines that are in the water, oldest first.
#[derive(Clone, Debug)]
pub struct LaidMines(Vec<LaidMine>);

impl LaidMines {
    /// With this many of a boat's in the water, its oldest makes way for its next.
    const MAX_OF_A_BOAT: usize = 3;
    /// Room for all those of a match. Past it, in a crowded mission, the oldest of all goes.
    pub const MAX: usize = 8 * Self::MAX_OF_A_BOAT;

    pub(in crate::sim::combat) fn new() -> Self {
        Self(Vec::with_capacity(Self::MAX))
    }

    pub fn push(&mut self, mine: LaidMine) {
        if self.0.len() == Self::MAX {
            self.0.remove(0);
        }
        self.0.push(mine);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn lay(&mut self, by: SubId, sub: &Sub, stats: MineStats) {
        let abeam = direction(sub.boat.bearing_rad, 0.0).cross(Vec3::Y);
        let ahead = sub.boat.forward();
        let end = if *stats.throw_m > 0.0 { 0.5 } else { -0.5 };
        for number in 0..*stats.count {
            let mut own = (0..self.len()).rev().filter(|&index| self[index].by == by);
            if let Some(oldest) = own.nth(Self::MAX_OF_A_BOAT - 1) {
                self.0.remove(oldest);
            }
            let place = number as f32 - (*stats.count - 1) as f32 / 2.0;
            let way = ahead * *stats.throw_m + abeam * (place * SPACING * *stats.trigger_m);
            self.push(LaidMine {
                position: sub.boat.position + ahead * (sub.stats.length_m * end),
                velocity: (way / DRAG_S).map(snap_to_zero),
                by,
                team: sub.team,
                age_ticks: 0,
            });
        }
    }

    #[inline(never)]
    pub(in crate::sim::combat) fn step(&mut self, vessels: &mut VesselsMut, world: &World) {
        self.0.retain_mut(|mine| mine.step(vessels, world));
    }

    /// Sets off the mine that a team's torpedo at a point has reached, and returns whether there was
    /// one.
    #[inline(never)]
    pub(in crate::sim::combat) fn shoot(
        &mut self,
        at: Vec3,
        team: Team,
        vessels: &mut VesselsMut,
    ) -> bool {
        let is_reached = |mine: &LaidMine| {
            mine.team != team && mine.position.distance_squared(at) < SHOT_M * SHOT_M
        };
        let Some(index) = self.0.iter().position(is_reached) else {
            return false;
        };
        let mine = self.0.remove(index);
        if let Some(stats) = LaidMine::stats(&vessels.subs[mine.by]) {
            mine.blow(stats, BLAST_MARGIN_M).land(vessels, &|_| {});
        }
        true
    }

    pub(in crate::sim::combat) fn hash_into(&self, hasher: &mut StateHasher) {
        for mine in &self.0 {
            let LaidMine {
                position,
                age_ticks,
                velocity: _, // Shows in the position.
                // Fixed as it is laid.
                by: _,
                team: _,
            } = *mine;
            hasher.write_f32s(&position.to_array());
            hasher.write_u32(age_ticks.into());
        }
    }
}

impl Deref for LaidMines {
    type Target = [LaidMine];

    fn deref(&self) -> &[LaidMine] {
        &self.0
    }
}
