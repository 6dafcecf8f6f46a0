//! The prize of a salvage race: how it is taken in tow, trails astern, and is cut loose.

use glam::Vec3;

use super::damage::VesselsMut;
use super::event::BattleEvent;
use super::id::{SubId, Target};
use super::sub::{Sub, Subs};
use crate::base::maths::{FastMinMax, StateHasher, snap_to_zero};
use crate::sim::sea::World;
use crate::sim::time::ticks;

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
const RIGGING_TICKS: u16 = ticks(4.0) as u16;
/// A prize that has lain loose for this long may be where no boat can reach it.
const ABANDONED_TICKS: u16 = ticks(30.0) as u16;

/// What the teams race for. Every captain knows where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prize {
    pub position: Vec3,
    /// The boat that has it in tow.
    pub tug: Option<SubId>,
    /// The boat that last lost the prize.
    pub last_tug: Option<SubId>,
    /// How long it has been loose.
    pub loose_ticks: u16,
}

impl Prize {
    pub fn new(position: Vec3, tug: Option<SubId>) -> Self {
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

    /// Follows its tug, is cut loose by a hit on the tug, or is taken in tow.
    pub(super) fn step(&mut self, vessels: &mut VesselsMut, world: &World) {
        let is_hit = |id| {
            vessels.events.iter().any(
                |event| matches!(*event, BattleEvent::Hit { target, .. } if target == Target::Sub(id)),
            )
        };
        match self.tug_among(vessels.subs) {
            Some((id, tug)) if tug.is_afloat() && !is_hit(id) => self.follow(tug, world),
            Some((id, _)) => {
                self.tug = None;
                self.last_tug = Some(id);
                self.loose_ticks = 0;
            }
            None => match self.next_tug(vessels.subs) {
                Some(id) => {
                    *self = Self::new(self.position, Some(id));
                    vessels.subs[id].set_mask(id, false, vessels.events);
                }
                None => {
                    self.tug = None;
                    self.loose_ticks = self.loose_ticks.saturating_add(1);
                }
            },
        }
    }

    pub(super) fn tug_among<'a>(&self, subs: &'a Subs) -> Option<(SubId, &'a Sub)> {
        let id = self.tug?;
        Some((id, subs.get(id)?))
    }

    /// The nearest boat that can take the prize in tow.
    fn next_tug(&self, subs: &Subs) -> Option<SubId> {
        let is_rigging = |id| self.last_tug == Some(id) && self.loose_ticks < RIGGING_TICKS;
        subs.with_ids()
            .filter(|&(id, sub)| sub.is_within(self.position, REACH_M) && !is_rigging(id))
            .map(|(id, sub)| (id, sub.capsule().distance(self.position)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            position,
            tug,
            // These show in who takes the prize next, and when it respawns.
            last_tug: _,
            loose_ticks: _,
        } = self;
        hasher.write_f32s(&position.to_array());
        hasher.write_u32(tug.map_or(u32::MAX, |tug| tug.0 as u32));
    }
}
