//! Detection: what each team knows of the other, by sight, ear and sonar. A team shares all that it
//! finds.

use glam::Vec3;

use super::{Battle, ShipKind, Sub, Target, Team, ticks};
use crate::base::maths::{Capsule, FastMinMax};
use crate::sim::sea::World;

/// Each target is looked for once in this many ticks, and followed in between.
const LOOK_EVERY_TICKS: u32 = 8;
/// A lost contact is remembered for this long, at its last known position.
const MEMORY_TICKS: u32 = ticks(15.0) as u32;
/// A boat at full speed is heard from this far, through rock. At half speed, from a quarter as far.
const FULL_SPEED_HEARD_M: f32 = 120.0;
/// A ship's screws are heard from this far.
const SHIP_HEARD_M: f32 = 420.0;
/// Even a masked boat is noticed from this near.
const MASKED_NOTICED_M: f32 = 9.0;
/// Ships and stations find a quiet boat from this near, and a surfaced one or a periscope from this.
const WATCH_M: [f32; 2] = [38.0, 100.0];

/// An enemy boat or ship that a team has detected, now or lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub target: Target,
    /// Where it was last known to be.
    pub position: Vec3,
    /// How it was moving then.
    pub velocity: Vec3,
    /// The share of its hull that was left.
    pub health: f32,
    /// The tick at which it was last detected.
    pub tick: u32,
    /// Whether it is detected now.
    pub is_live: bool,
}

/// Whether no rock or seabed lies between two points.
pub fn has_line_of_sight(world: &World, from: Vec3, to: Vec3) -> bool {
    let steps = (from.distance(to) / 6.0) as u16 + 1;
    let over_ground = (1..steps).all(|step| {
        let point = from.lerp(to, f32::from(step) / f32::from(steps));
        point.y > world.seabed.height(point.x, point.z)
    });
    let line = Capsule {
        a: from,
        b: to,
        radius: 0.0,
    };
    let blocks = |solid: &Capsule| {
        let (here, there) = line.nearest_points(solid);
        here.distance_squared(there) < solid.radius * solid.radius
    };
    over_ground
        && !world
            .solids_near(from.midpoint(to), (to - from).abs().max_element() / 2.0)
            .any(blocks)
}

impl Battle {
    /// What a team knows of the other.
    pub fn contacts(&self, team: Team) -> &[Contact] {
        &self.contacts[team as usize]
    }

    /// Sets a client's contacts from a snapshot: each enemy boat for which `live` holds is detected
    /// now, and the rest are remembered for a while.
    pub fn set_contacts(&mut self, team: Team, live: impl Fn(usize) -> bool) {
        let (tick, subs) = (self.tick, &self.subs);
        let contacts = &mut self.contacts[team as usize];
        contacts.retain_mut(|contact| {
            contact.is_live = false;
            // A client's clock may be set back.
            contact.tick = contact.tick.min(tick);
            tick - contact.tick <= MEMORY_TICKS
                && matches!(contact.target, Target::Sub(index) if subs[index].is_afloat())
        });
        let enemies =
            (subs.iter().enumerate()).filter(|(_, sub)| sub.team != team && sub.is_afloat());
        for (index, sub) in enemies.filter(|(index, _)| live(*index)) {
            let found = Contact {
                target: Target::Sub(index),
                position: sub.boat.position,
                velocity: sub.boat.velocity,
                health: sub.health(),
                tick,
                is_live: true,
            };
            match contacts
                .iter_mut()
                .find(|known| known.target == found.target)
            {
                Some(known) => *known = found,
                None => contacts.push(found),
            }
        }
    }

    pub(super) fn update_contacts(&mut self, world: &World) {
        for (place_in_list, target) in (0..).zip(self.targets()) {
            let turn = self.tick.wrapping_add(place_in_list);
            let (team, position, velocity, health) = match target {
                Target::Sub(index) => {
                    let sub = &self.subs[index];
                    (sub.team, sub.boat.position, sub.boat.velocity, sub.health())
                }
                Target::Ship(index) => {
                    let ship = &self.ships[index];
                    (
                        ship.team,
                        ship.position,
                        ship.velocity(),
                        ship.hull / ship.kind.hull(),
                    )
                }
            };
            let seeker = team.other();
            let known = self
                .contacts(seeker)
                .iter()
                .position(|contact| contact.target == target);
            let is_live = match turn % LOOK_EVERY_TICKS == 0 || self.is_masked(target) {
                true => health > 0.0 && self.detects(seeker, target, position, world),
                false => known.is_some_and(|index| self.contacts(seeker)[index].is_live),
            };
            let found = Contact {
                target,
                position,
                velocity,
                health,
                tick: self.tick,
                is_live,
            };
            let contacts = &mut self.contacts[seeker as usize];
            match known {
                Some(index)
                    if health == 0.0
                        || self.tick.wrapping_sub(contacts[index].tick) > MEMORY_TICKS =>
                {
                    _ = contacts.remove(index)
                }
                Some(index) if is_live => contacts[index] = found,
                Some(index) => contacts[index].is_live = false,
                None if is_live => contacts.push(found),
                None => {}
            }
        }
    }

    fn detects(&self, seeker: Team, target: Target, at: Vec3, world: &World) -> bool {
        let mut boats = self
            .subs
            .iter()
            .filter(|sub| sub.team == seeker && sub.is_afloat());
        let mut ships = self
            .ships
            .iter()
            .filter(|ship| ship.team == seeker && ship.is_afloat());
        let (heard_m, watched_m) = match target {
            Target::Sub(index) if self.is_tug(index) => return true,
            Target::Sub(index) if self.subs[index].is_masked => {
                return boats.any(|sub| {
                    sub.boat.position.distance_squared(at) < MASKED_NOTICED_M * MASKED_NOTICED_M
                });
            }
            Target::Sub(index) if self.subs[index].ping_age_ticks().is_some() => return true,
            Target::Sub(index) => {
                let sub = &self.subs[index];
                let effort = sub.boat.velocity.length_squared()
                    / (sub.stats.speed_m_per_s * sub.stats.speed_m_per_s);
                (
                    FULL_SPEED_HEARD_M * effort.at_most(1.0),
                    WATCH_M[usize::from(sub.is_surfaced() || sub.periscope.is_some())],
                )
            }
            Target::Ship(index) if self.ships[index].kind == ShipKind::Relay => (0.0, 0.0),
            Target::Ship(_) => (SHIP_HEARD_M, 0.0),
        };
        let notices = |sub: &Sub| {
            let distance_m = sub.boat.position.distance(at);
            distance_m < heard_m
                || sub.ping_age_ticks().is_some() && distance_m < sub.stats.sonar_m
                || distance_m < self.sight_m && has_line_of_sight(world, sub.boat.position, at)
        };
        ships.any(|ship| {
            (ship.kind.hunts() || ship.kind == ShipKind::Relay)
                && ship.position.distance(at) < heard_m.at_least(watched_m)
        }) || boats.any(notices)
    }
}
