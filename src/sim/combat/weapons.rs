//! A boat's tubes: straight torpedoes, and the lock that a homing one needs.

use glam::{Vec3, Vec3Swizzles};

use super::torpedo::STRAIGHT_M_PER_S;
use super::{
    Battle, BattleEvent, Contact, HomingLock, MAX_TORPEDOES, Target, Torpedo, has_line_of_sight,
    ticks,
};
use crate::base::maths::{FastMinMax, direction};
use crate::sim::sea::World;

/// How long a lock must be held.
pub const LOCK_TICKS: u16 = ticks(1.5);
const LOCK_RANGE_M: f32 = 90.0;
/// The cosines of how far off the bow a lock can start (20°) and can be kept (35°).
const LOCK_CONES: [f32; 2] = [0.94, 0.82];
/// The second tube waits this long after the first, so that one press fires one.
const SALVO_GAP_TICKS: u16 = ticks(0.5);
/// The crew set a torpedo's depth for a contact within 25° of the bow. Its bearing is the captain's job.
const DEPTH_SETTING_CONE: f32 = 0.906;
const DEPTH_SETTING_RANGE_M: f32 = 110.0;
/// The steepest that a tube can shoot, as rise over run.
const STEEPEST: f32 = 0.75;
/// A tube lies this far from the keel in any boat, so that a true aim hits from a broad boat too.
const TUBE_ABEAM_M: f32 = 0.9;

/// Where a straight torpedo fired now from `from` would meet something that holds its course.
pub fn intercept_point(from: Vec3, position: Vec3, velocity: Vec3) -> Vec3 {
    // A torpedo takes a moment to come up to speed.
    let meeting = |aim: Vec3| position + velocity * (aim.distance(from) / STRAIGHT_M_PER_S + 0.1);
    meeting(meeting(meeting(position)))
}

impl Battle {
    pub(super) fn use_weapons(&mut self, index: usize, world: &World) {
        let sub = &self.subs[index];
        if !sub.is_afloat() {
            return;
        }
        let (controls, can_lock) = (sub.controls, sub.homing > 0 && !sub.is_masked);
        let lock = (controls.lock && can_lock)
            .then(|| self.hold_lock(index, world))
            .flatten();
        self.subs[index].lock = lock;
        if self.torpedoes.len() >= MAX_TORPEDOES {
            return;
        }
        if let Some(lock) = lock.filter(|lock| lock.ticks >= LOCK_TICKS) {
            let sub = &mut self.subs[index];
            (sub.lock, sub.homing) = (None, sub.homing - 1);
            self.launch(index, 0.0, Some(lock.target));
        } else if controls.fire
            && let sub = &mut self.subs[index]
            && let Some(tube) = sub.reload_ticks.iter().position(|&left| left == 0)
        {
            sub.reload_ticks = sub.reload_ticks.map(|left| left.max(SALVO_GAP_TICKS));
            sub.reload_ticks[tube] = ticks(sub.stats.reload_s);
            self.launch(index, if tube == 0 { -1.0 } else { 1.0 }, None);
        }
    }

    /// The live contact that is nearest to a boat's line of fire, seen from above, within a cone
    /// and a range.
    fn contact_ahead(
        &self,
        index: usize,
        cone: f32,
        range_m: f32,
        aim: impl Fn(&Contact) -> Vec3,
    ) -> Option<&Contact> {
        let sub = &self.subs[index];
        let ahead = direction(sub.periscope.unwrap_or(sub.boat.bearing_rad), 0.0).xz();
        let squareness = |contact: &Contact| {
            let offset = aim(contact) - sub.boat.position;
            let cosine = offset.xz().normalize_or_zero().dot(ahead);
            (contact.is_live && cosine > cone && offset.length() < range_m).then_some(cosine)
        };
        let ahead = self
            .contacts(sub.team)
            .iter()
            .filter_map(|contact| Some((squareness(contact)?, contact)));
        ahead
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, contact)| contact)
    }

    /// The contact for which a boat's next torpedo would have its depth set, and where to aim at it.
    pub fn firing_solution(&self, index: usize) -> Option<(Target, Vec3)> {
        let aim = |contact: &Contact| {
            intercept_point(
                self.subs[index].boat.position,
                contact.position,
                contact.velocity,
            )
        };
        self.contact_ahead(index, DEPTH_SETTING_CONE, DEPTH_SETTING_RANGE_M, aim)
            .map(|contact| (contact.target, aim(contact)))
    }

    fn hold_lock(&self, index: usize, world: &World) -> Option<HomingLock> {
        let sub = &self.subs[index];
        let lock = match sub.lock {
            Some(lock) => HomingLock {
                ticks: lock.ticks.saturating_add(1).min(LOCK_TICKS),
                ..lock
            },
            None => HomingLock {
                target: self
                    .contact_ahead(index, LOCK_CONES[0], LOCK_RANGE_M, |contact| {
                        contact.position
                    })?
                    .target,
                ticks: 0,
            },
        };
        let (_, hull, _) = self
            .afloat(lock.target)
            .filter(|_| !self.is_masked(lock.target))?;
        let (from, to) = (sub.boat.position, hull.a.midpoint(hull.b));
        let ahead = direction(sub.periscope.unwrap_or(sub.boat.bearing_rad), 0.0).xz();
        let is_held = (to - from).xz().normalize_or_zero().dot(ahead) > LOCK_CONES[1]
            && from.distance(to) < LOCK_RANGE_M * 1.1;
        // Line of sight is costly, so it is checked only ten times a second.
        (is_held && (lock.ticks % 6 != 0 || has_line_of_sight(world, from, to))).then_some(lock)
    }

    pub(super) fn is_masked(&self, target: Target) -> bool {
        matches!(target, Target::Sub(index) if self.subs[index].is_masked)
    }

    fn launch(&mut self, by: usize, side: f32, homes_on: Option<Target>) {
        let sub = &self.subs[by];
        let (boat, stats) = (&sub.boat, &sub.stats);
        let at = boat.position
            + boat.attitude() * Vec3::new(side * TUBE_ABEAM_M, -0.4, -stats.length_m * 0.3);
        let heading = match (sub.periscope, self.firing_solution(by)) {
            // Through the periscope a torpedo rises to the surface and runs along it.
            (Some(bearing_rad), _) => direction(bearing_rad, 0.3),
            (None, Some((_, aim))) => {
                let rise = (aim.y - at.y) / aim.xz().distance(at.xz()).at_least(1.0);
                (direction(boat.bearing_rad, 0.0) + Vec3::Y * rise.clamp(-STEEPEST, STEEPEST))
                    .normalize()
            }
            (None, None) => boat.forward(),
        };
        self.torpedoes
            .push(Torpedo::launch(by, sub, at, heading, homes_on));
        let combat_stats = &mut self.subs[by].combat_stats;
        combat_stats.shots = combat_stats.shots.saturating_add(1);
        self.set_mask(by, false);
        self.events.push(BattleEvent::Launch {
            by,
            at,
            homing: homes_on.is_some(),
        });
    }
}
