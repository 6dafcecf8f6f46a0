//! Torpedoes, straight and homing.

use glam::Vec3;

use super::{Battle, BattleEvent, Sub, Target, Team, ticks};
use crate::base::maths::{StateHasher, TICK_S, ease, snap_to_zero};
use crate::sim::sea::World;

pub(super) const STRAIGHT_M_PER_S: f32 = 28.0;
const HOMING_M_PER_S: f32 = 18.0;
const HOMING_TURN_RAD_PER_S: f32 = 1.1;
/// A homing torpedo is scarce, so it does this much more damage.
const HOMING_POWER: f32 = 1.4;
const STRAIGHT_RUN_TICKS: u16 = ticks(3.6);
const HOMING_RUN_TICKS: u16 = ticks(9.0);
const SURFACE_RUN_TICKS: u16 = ticks(13.0);
const RADIUS_M: f32 = 0.3;
/// It goes off this near to a hull.
const FUSE_M: f32 = 1.0;
/// One that would leave the water levels off at this depth.
const SHALLOWEST_M: f32 = 1.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Torpedo {
    pub position: Vec3,
    /// A unit vector.
    pub heading: Vec3,
    pub speed_m_per_s: f32,
    /// The boat that fired it.
    pub by: usize,
    /// That boat's side, which it passes harmlessly.
    pub team: Team,
    pub is_homing: bool,
    /// What it is still chasing.
    pub target: Option<Target>,
    /// How long it has run.
    pub age_ticks: u16,
    /// How long it can run.
    pub run_ticks: u16,
    damage: f32,
}

impl Torpedo {
    /// None runs longer than one that is aimed through the periscope.
    pub const LONGEST_RUN_S: f32 = SURFACE_RUN_TICKS as f32 * TICK_S;
    /// The range of one that is aimed through the periscope.
    pub const RANGE_M: f32 = STRAIGHT_M_PER_S * Self::LONGEST_RUN_S;

    /// A torpedo that leaves a boat, and homes on `target` if there is one.
    pub fn launch(
        by: usize,
        sub: &Sub,
        position: Vec3,
        heading: Vec3,
        target: Option<Target>,
    ) -> Self {
        let (run_ticks, power) = match (target, sub.periscope) {
            (Some(_), _) => (HOMING_RUN_TICKS, HOMING_POWER),
            (None, Some(_)) => (SURFACE_RUN_TICKS, 1.0),
            (None, None) => (STRAIGHT_RUN_TICKS, 1.0),
        };
        Self {
            position,
            heading,
            speed_m_per_s: 16.0,
            by,
            team: sub.team,
            is_homing: target.is_some(),
            target,
            age_ticks: 0,
            run_ticks,
            damage: sub.stats.damage * power,
        }
    }

    fn step(&mut self, towards: Option<Vec3>) {
        self.age_ticks = self.age_ticks.saturating_add(1);
        self.speed_m_per_s = ease(
            self.speed_m_per_s,
            if self.is_homing {
                HOMING_M_PER_S
            } else {
                STRAIGHT_M_PER_S
            },
            0.25,
        );
        if let Some(point) = towards {
            let desired = (point - self.position).normalize_or(self.heading);
            let turn = (desired - self.heading)
                .reject_from_normalized(self.heading)
                .clamp_length_max(HOMING_TURN_RAD_PER_S * TICK_S);
            self.heading = (self.heading + turn)
                .normalize_or(desired)
                .map(snap_to_zero);
        }
        if self.position.y > -SHALLOWEST_M && self.heading.y > 0.0 {
            self.heading = self.heading.with_y(0.0).normalize_or(Vec3::X);
        }
        self.position += self.heading * self.speed_m_per_s * TICK_S;
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_f32s(&self.position.to_array());
        hasher.write_f32s(&self.heading.to_array());
        hasher.write_f32s(&[self.speed_m_per_s]);
        hasher.write_u32(self.age_ticks.into());
    }
}

impl Battle {
    pub(super) fn step_torpedoes(&mut self, world: &World) {
        let mut torpedoes = std::mem::take(&mut self.torpedoes);
        torpedoes.retain_mut(|torpedo| {
            // A target that masks, even for a moment, is lost for good.
            let chased = torpedo
                .target
                .filter(|&target| !self.is_masked(target))
                .and_then(|target| self.afloat(target));
            torpedo.target = torpedo.target.filter(|_| chased.is_some());
            torpedo
                .step(chased.map(|(_, hull, velocity)| hull.a.midpoint(hull.b) + velocity * 0.3));

            let at = torpedo.position;
            let struck = self
                .targets()
                .find(|&target| self.is_struck(target, torpedo));
            let is_spent = struck.is_some()
                || self.shoot_mine(at)
                || torpedo.age_ticks >= torpedo.run_ticks
                || world.sphere_push_out(at, RADIUS_M).is_some();
            if is_spent {
                self.events.push(BattleEvent::Blast(at));
            }
            if let Some(target) = struck {
                let combat_stats = &mut self.subs[torpedo.by].combat_stats;
                combat_stats.hits = combat_stats.hits.saturating_add(1);
                self.hit(target, torpedo.damage, Some(torpedo.by), at);
            }
            !is_spent
        });
        self.torpedoes = torpedoes;
    }

    fn is_struck(&self, target: Target, torpedo: &Torpedo) -> bool {
        let (centre, length_m) = self.extent(target);
        centre.distance_squared(torpedo.position) < length_m * length_m
            && self.afloat(target).is_some_and(|(team, hull, _)| {
                team != torpedo.team && hull.distance(torpedo.position) < FUSE_M
            })
    }
}
