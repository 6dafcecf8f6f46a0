//! Torpedoes, straight and homing.

use std::ops::Deref;

use glam::Vec3;

use super::ability::Decoy;
use super::cause::Cause;
use super::damage::VesselsMut;
use super::event::BattleEvent;
use super::hazards::Hazards;
use super::id::{SubId, Target, Team};
use super::sub::Sub;
use super::vessels::Vessels;
use crate::base::maths::{StateHasher, TICK_S, ease, snap_to_zero};
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// With this many running, tubes hold their fire.
pub(super) const MAX_TORPEDOES: usize = 64;
pub(super) const STRAIGHT_M_PER_S: f32 = 28.0;
const HOMING_M_PER_S: f32 = 18.0;
const HOMING_TURN_RAD_PER_S: f32 = 1.1;
/// A homing torpedo is scarce, so it does this much more damage.
const HOMING_POWER: f32 = 1.4;
const STRAIGHT_RUN_TICKS: u16 = ticks(3.6) as u16;
const HOMING_RUN_TICKS: u16 = ticks(9.0) as u16;
const SURFACE_RUN_TICKS: u16 = ticks(13.0) as u16;
/// A homing torpedo that has lost its target veers off, and destroys itself after this long.
const LOST_RUN_TICKS: u16 = ticks(1.5) as u16;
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
    pub by: SubId,
    /// That boat's side, which it passes harmlessly.
    pub team: Team,
    pub is_homing: bool,
    /// What it is still chasing.
    pub target: Option<Target>,
    /// How long it has run.
    pub age_ticks: u16,
    /// How long it can run.
    pub run_ticks: u16,
    pub damage: f32,
}

impl Torpedo {
    /// A running torpedo is heard from this far.
    pub const HEARD_M: f32 = 70.0;
    /// None runs longer than one that is aimed through the periscope.
    pub const LONGEST_RUN_S: f32 = SURFACE_RUN_TICKS as f32 * TICK_S;
    /// The range of one that is aimed through the periscope.
    pub const RANGE_M: f32 = STRAIGHT_M_PER_S * Self::LONGEST_RUN_S;

    /// A torpedo that leaves a boat, and homes on `target` if there is one.
    pub fn launch(
        by: SubId,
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

    /// What it is called when it sinks something.
    pub fn cause(&self) -> Cause {
        if self.is_homing {
            Cause::Homing
        } else {
            Cause::Torpedo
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

    /// Whether it homes, and has lost its target. It is then harmless, so that masking is in time
    /// for as long as the warning shows.
    pub fn is_lost(&self) -> bool {
        self.is_homing && self.target.is_none()
    }

    /// The point that a lost torpedo turns towards: to starboard, and down.
    fn veer_point(&self) -> Vec3 {
        self.position + self.heading.cross(Vec3::Y) - Vec3::Y * 0.5
    }

    /// The first enemy whose hull it has reached.
    fn struck(&self, vessels: Vessels) -> Option<Target> {
        if self.is_lost() {
            return None;
        }
        let is_near = |centre: Vec3, length_m: f32| {
            centre.distance_squared(self.position) < length_m * length_m
        };
        for (id, sub) in vessels.subs.with_ids() {
            // One that chases a decoy passes the boat that launched it.
            if sub.team != self.team
                && (self.target != Some(Target::Sub(id)) || sub.decoy.is_none())
                && is_near(sub.boat.position, sub.stats.length_m)
                && self.reaches(Target::Sub(id), vessels)
            {
                return Some(Target::Sub(id));
            }
        }
        let ships = vessels.ships.with_ids();
        ships
            .filter(|(_, ship)| {
                ship.team != self.team && is_near(ship.position, ship.kind.length_m())
            })
            .map(|(id, _)| Target::Ship(id))
            .find(|&ship| self.reaches(ship, vessels))
    }

    /// The boat whose decoy it has reached.
    fn fooled_by(&self, vessels: Vessels) -> Option<SubId> {
        vessels.subs.find_id(|sub| {
            sub.is_masked
                && sub.team != self.team
                && (sub.decoy.as_ref())
                    .is_some_and(|it| it.boat.hull(&sub.stats).distance(self.position) < FUSE_M)
        })
    }

    #[inline(never)]
    fn reaches(&self, target: Target, vessels: Vessels) -> bool {
        let fuse_m = FUSE_M * vessels.subs[self.by].stats.knacks.fuse.more();
        (vessels.afloat(target)).is_some_and(|(_, hull, _)| hull.distance(self.position) < fuse_m)
    }

    fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            position,
            heading,
            speed_m_per_s,
            age_ticks,
            run_ticks,
            // Fixed at the launch.
            by: _,
            team: _,
            is_homing: _,
            damage: _,
            // Shows in the heading.
            target: _,
        } = *self;
        hasher.write_f32s(&position.to_array());
        hasher.write_f32s(&heading.to_array());
        hasher.write_f32s(&[speed_m_per_s]);
        hasher.write_u32(age_ticks.into());
        hasher.write_u32(run_ticks.into());
    }
}

/// The torpedoes that are running, oldest first.
#[derive(Clone, Debug)]
pub struct Torpedoes(Vec<Torpedo>);

impl Torpedoes {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(MAX_TORPEDOES))
    }

    pub fn push(&mut self, torpedo: Torpedo) {
        self.0.push(torpedo);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Removes all that a team has fired.
    pub fn clear_team(&mut self, team: Team) {
        self.0.retain(|torpedo| torpedo.team != team);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Torpedo> {
        self.0.iter_mut()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_TORPEDOES
    }

    /// Moves each torpedo, and blows it up if it meets a hull, a mine or rock, or has run its course.
    pub(super) fn step(&mut self, vessels: &mut VesselsMut, hazards: &mut Hazards, world: &World) {
        self.0.retain_mut(|torpedo| {
            let view = vessels.view();
            // A target that masks or puts the halocline between them, even for a moment, is lost
            // for good.
            let chased = (torpedo.target)
                .filter(|&target| !view.is_hidden(target))
                .and_then(|target| view.apparent(target))
                .filter(|(_, hull, _)| {
                    !world.crosses_halocline(torpedo.position, hull.a.midpoint(hull.b))
                });
            torpedo.target = torpedo.target.filter(|_| chased.is_some());
            let mut towards =
                chased.map(|(_, hull, velocity)| hull.a.midpoint(hull.b) + velocity * 0.3);
            if torpedo.is_lost() {
                let end_ticks = torpedo.age_ticks.saturating_add(LOST_RUN_TICKS);
                torpedo.run_ticks = torpedo.run_ticks.min(end_ticks);
                towards = Some(torpedo.veer_point());
            }
            torpedo.step(towards);
            torpedo.position += world.current_at(torpedo.position) * TICK_S;

            let at = torpedo.position;
            let fooled_by = torpedo.fooled_by(view);
            let struck = torpedo.struck(view).filter(|_| fooled_by.is_none());
            let is_spent = struck.is_some()
                || fooled_by.is_some()
                || hazards.shoot_mine(at, torpedo.team, vessels)
                || torpedo.age_ticks >= torpedo.run_ticks
                || world.sphere_push_out(at, RADIUS_M).is_some();
            if is_spent {
                vessels.events.push(BattleEvent::Blast(at));
            }
            if let Some(id) = fooled_by {
                Decoy::strike(id, &mut vessels.subs[id], vessels.events);
            }
            if let Some(target) = struck {
                let stats = &mut vessels.subs[torpedo.by].combat_stats;
                stats.hits = stats.hits.saturating_add(1);
                vessels.hit(
                    target,
                    torpedo.damage,
                    Some(torpedo.by),
                    torpedo.cause(),
                    at,
                );
            }
            !is_spent
        });
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.0.iter().for_each(|torpedo| torpedo.hash_into(hasher));
    }
}

impl Deref for Torpedoes {
    type Target = [Torpedo];

    fn deref(&self) -> &[Torpedo] {
        &self.0
    }
}
