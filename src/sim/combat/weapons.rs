//! A boat's tubes: straight torpedoes, and the lock that a homing one needs.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::ability::spring_ambush;
use super::contact::Contact;
use super::damage::VesselsMut;
use super::detection::Detection;
use super::event::BattleEvent;
use super::id::{SubId, Target};
use super::senses::has_line_of_sight;
use super::sub::{HomingLock, Sub};
use super::torpedo::{STRAIGHT_M_PER_S, Torpedo, Torpedoes};
use super::vessels::Vessels;
use crate::base::maths::{FastMinMax, direction};
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// How long a lock must be held.
pub const LOCK_TICKS: u16 = ticks(1.5) as u16;
/// Line of sight is costly, so a lock's is checked only as it starts and then this often.
const SIGHT_CHECK_TICKS: u16 = 6;
const LOCK_RANGE_M: f32 = 90.0;
/// The cosines of how far off the bow a lock can start (20°) and can be kept (35°).
const LOCK_CONES: [f32; 2] = [0.94, 0.82];
/// The second tube waits this long after the first, so that one press fires one.
pub(super) const SALVO_GAP_TICKS: u16 = ticks(0.5) as u16;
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

/// Holds a boat's lock and fires its tubes, as its controls say.
pub(super) fn use_weapons(
    id: SubId,
    vessels: &mut VesselsMut,
    detection: &Detection,
    torpedoes: &mut Torpedoes,
    world: &World,
) {
    let sub = &vessels.subs[id];
    if !sub.is_afloat() {
        return;
    }
    let lock = if sub.controls.lock && sub.homing > 0 && !sub.is_masked {
        FireControl::new(sub, detection).hold_lock(vessels.view(), world)
    } else {
        None
    };
    let sub = &mut vessels.subs[id];
    sub.lock = lock;
    if torpedoes.is_full() {
        return;
    }
    if let Some(shot) = spend_torpedo(sub) {
        launch(id, shot, vessels, detection, torpedoes);
    }
}

#[cold]
fn launch(
    id: SubId,
    (side, homes_on): (f32, Option<Target>),
    vessels: &mut VesselsMut,
    detection: &Detection,
    torpedoes: &mut Torpedoes,
) {
    let sub = &mut vessels.subs[id];
    let (at, heading) = FireControl::new(sub, detection).launch_line(side);
    let mut torpedo = Torpedo::launch(id, sub, at, heading, homes_on);
    torpedo.damage *= spring_ambush(sub);
    torpedoes.push(torpedo);
    sub.combat_stats.shots = sub.combat_stats.shots.saturating_add(1);
    sub.set_mask(id, false, vessels.events);
    vessels.events.push(BattleEvent::Launch {
        by: id,
        at,
        homing: homes_on.is_some(),
    });
}

/// Takes a torpedo from a boat, if its lock is made or it fires a loaded tube. Returns the side that
/// the torpedo leaves from (-1 is port, 0 the keel, 1 starboard), and what it homes on.
fn spend_torpedo(sub: &mut Sub) -> Option<(f32, Option<Target>)> {
    if let Some(lock) = sub.lock.take_if(|lock| lock.ticks >= LOCK_TICKS) {
        sub.homing -= 1;
        return Some((0.0, Some(lock.target)));
    }
    if !sub.controls.fire {
        return None;
    }
    let tube = sub.reload_ticks.iter().position(|&left| left == 0)?;
    sub.reload_ticks = sub.reload_ticks.map(|left| left.max(SALVO_GAP_TICKS));
    sub.reload_ticks[tube] = ticks(sub.stats.reload_s) as u16;
    Some((if tube == 0 { -1.0 } else { 1.0 }, None))
}

/// Aims one boat's weapons at its team's contacts.
#[derive(Clone, Copy)]
pub(super) struct FireControl<'a> {
    sub: &'a Sub,
    contacts: &'a [Contact],
}

impl<'a> FireControl<'a> {
    pub fn new(sub: &'a Sub, detection: &'a Detection) -> Self {
        Self {
            sub,
            contacts: detection.contacts(sub.team),
        }
    }

    /// The contact for which the next torpedo would have its depth set, and where to aim at it.
    pub fn firing_solution(self) -> Option<(Target, Vec3)> {
        let from = self.sub.boat.position;
        let aim = |contact: &Contact| intercept_point(from, contact.position, contact.velocity);
        self.contact_ahead(DEPTH_SETTING_CONE, DEPTH_SETTING_RANGE_M, |it| {
            Some(aim(it))
        })
        .map(|contact| (contact.target, aim(contact)))
    }

    /// The way that the periscope points, or else the bow, seen from above.
    fn line_of_fire(self) -> Vec2 {
        direction(self.sub.periscope.unwrap_or(self.sub.boat.bearing_rad), 0.0).xz()
    }

    /// The live contact that is nearest to the line of fire, within a cone and a range, of those for
    /// which `aim` gives a point.
    fn contact_ahead(
        self,
        cone: f32,
        range_m: f32,
        aim: impl Fn(&Contact) -> Option<Vec3>,
    ) -> Option<&'a Contact> {
        let ahead = self.line_of_fire();
        let alignment = |contact: &Contact| {
            let offset = aim(contact)? - self.sub.boat.position;
            let cosine = offset.xz().normalize_or_zero().dot(ahead);
            (contact.is_live && cosine > cone && offset.length() < range_m).then_some(cosine)
        };
        (self.contacts.iter())
            .filter_map(|contact| Some((alignment(contact)?, contact)))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, contact)| contact)
    }

    /// The boat's lock a tick later: started, held a tick longer, or lost.
    #[inline(never)]
    fn hold_lock(self, vessels: Vessels, world: &World) -> Option<HomingLock> {
        let from = self.sub.boat.position;
        let lock = match self.sub.lock {
            Some(lock) => HomingLock {
                ticks: lock.ticks.saturating_add(1).min(LOCK_TICKS),
                ..lock
            },
            None => {
                let on_this_side = |contact: &Contact| {
                    Some(contact.position).filter(|&at| !world.crosses_halocline(from, at))
                };
                let contact = self.contact_ahead(LOCK_CONES[0], LOCK_RANGE_M, on_this_side)?;
                let head_start =
                    (f32::from(LOCK_TICKS) * self.sub.stats.knacks.lock.share()) as u16;
                HomingLock {
                    target: contact.target,
                    ticks: head_start - head_start % SIGHT_CHECK_TICKS,
                }
            }
        };
        let (_, hull, _) = vessels
            .apparent(lock.target)
            .filter(|_| !vessels.is_hidden(lock.target))?;
        let to = hull.a.midpoint(hull.b);
        let is_held = (to - from)
            .xz()
            .normalize_or_zero()
            .dot(self.line_of_fire())
            > LOCK_CONES[1]
            && from.distance(to) < LOCK_RANGE_M * 1.1
            && !world.crosses_halocline(from, to);
        let is_due = lock.ticks % SIGHT_CHECK_TICKS == 0;
        (is_held && (!is_due || has_line_of_sight(world, from, to))).then_some(lock)
    }

    /// Where a torpedo leaves the boat, and its heading.
    pub fn launch_line(self, side: f32) -> (Vec3, Vec3) {
        let Sub {
            boat,
            stats,
            periscope,
            ..
        } = self.sub;
        let at = boat.position
            + boat.attitude() * Vec3::new(side * TUBE_ABEAM_M, -0.4, -stats.length_m * 0.3);
        let heading = match (*periscope, self.firing_solution()) {
            // Through the periscope a torpedo rises to the surface and runs along it.
            (Some(bearing_rad), _) => direction(bearing_rad, 0.3),
            (None, Some((_, aim))) => {
                let rise = (aim.y - at.y) / aim.xz().distance(at.xz()).at_least(1.0);
                (direction(boat.bearing_rad, 0.0) + Vec3::Y * rise.clamp(-STEEPEST, STEEPEST))
                    .normalize()
            }
            (None, None) => boat.forward(),
        };
        (at, heading)
    }
}
