//! Detection: what each team knows of the other, by sight, ear and sonar. A team shares all that it
//! finds.

use glam::Vec3;

use super::contact::Contact;
use super::id::{SubId, Target, Team};
use super::ship::ShipKind;
use super::sub::{Sub, Subs};
use super::vessels::Vessels;
use super::{MAX_SHIPS, MAX_SUBS};
use crate::base::maths::{Capsule, FastMinMax, StateHasher};
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// Beyond this share of the water's visibility, a hull is lost in the murk.
pub const SIGHT_SHARE: f32 = 0.8;
/// Each target is looked for once in this many ticks, and followed in between.
const LOOK_EVERY_TICKS: u32 = 8;
/// A lost contact is remembered for this long, at its last known position.
const MEMORY_TICKS: u32 = ticks(15.0);
/// A boat at full speed is heard from this far, through rock. At half speed, from a quarter as far.
const FULL_SPEED_HEARD_M: f32 = 120.0;
/// A ship's screws are heard from this far.
const SHIP_HEARD_M: f32 = 420.0;
/// Even a masked boat is noticed from this near.
const MASKED_NOTICED_M: f32 = 9.0;
/// Ships and stations find a quiet boat from this near, and a surfaced one or a periscope from this.
const WATCH_M: [f32; 2] = [38.0, 100.0];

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

/// Both teams' contacts.
#[derive(Clone, Debug)]
pub struct Detection {
    /// How far anything can be seen under water.
    pub sight_m: f32,
    /// By [`Team`].
    contacts: [Vec<Contact>; 2],
}

impl Detection {
    pub(super) fn new(world: &World) -> Self {
        Self {
            sight_m: *world.map.water.visibility_m * SIGHT_SHARE,
            contacts: [(); 2].map(|()| Vec::with_capacity(MAX_SUBS + MAX_SHIPS)),
        }
    }

    /// What a team knows of the other.
    pub fn contacts(&self, team: Team) -> &[Contact] {
        &self.contacts[team as usize]
    }

    /// Drops every contact, for a replay that jumps to another moment or another side.
    pub fn forget(&mut self) {
        self.contacts.iter_mut().for_each(Vec::clear);
    }

    pub(super) fn set_contacts(
        &mut self,
        team: Team,
        subs: &Subs,
        tick: u32,
        live: impl Fn(SubId) -> bool,
    ) {
        let contacts = &mut self.contacts[team as usize];
        contacts.retain_mut(|contact| {
            contact.is_live = false;
            // A client's clock may be set back.
            contact.tick = contact.tick.min(tick);
            tick - contact.tick <= MEMORY_TICKS
                && matches!(contact.target, Target::Sub(id) if subs[id].is_afloat())
        });
        let enemies = subs
            .with_ids()
            .filter(|(_, sub)| sub.team != team && sub.is_afloat());
        for (id, sub) in enemies.filter(|(id, _)| live(*id)) {
            let found = Contact {
                target: Target::Sub(id),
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

    /// Finds, follows and forgets contacts. `tug` has the prize in tow, and so can't hide.
    pub(super) fn step(&mut self, vessels: Vessels, tug: Option<SubId>, world: &World, tick: u32) {
        for (stagger, target) in (0..).zip(vessels.targets()) {
            let (team, position, velocity, health) = match target {
                Target::Sub(id) => {
                    let sub = &vessels.subs[id];
                    (sub.team, sub.boat.position, sub.boat.velocity, sub.health())
                }
                Target::Ship(id) => {
                    let ship = &vessels.ships[id];
                    (
                        ship.team,
                        ship.position,
                        ship.velocity(),
                        ship.hull / ship.kind.hull(),
                    )
                }
            };
            let seeker = team.other();
            let known = (self.contacts(seeker).iter()).position(|contact| contact.target == target);
            let is_due = tick.wrapping_add(stagger) % LOOK_EVERY_TICKS == 0;
            let is_live = if is_due || vessels.is_masked(target) {
                health > 0.0
                    && (tug.map(Target::Sub) == Some(target)
                        || self.detects(seeker, target, position, vessels, world))
            } else {
                known.is_some_and(|index| self.contacts(seeker)[index].is_live)
            };
            let found = Contact {
                target,
                position,
                velocity,
                health,
                tick,
                is_live,
            };
            let contacts = &mut self.contacts[seeker as usize];
            match known {
                Some(index)
                    if health == 0.0 || tick.wrapping_sub(contacts[index].tick) > MEMORY_TICKS =>
                {
                    contacts.remove(index);
                }
                Some(index) if is_live => contacts[index] = found,
                Some(index) => contacts[index].is_live = false,
                None if is_live => contacts.push(found),
                None => {}
            }
        }
    }

    fn detects(
        &self,
        seeker: Team,
        target: Target,
        at: Vec3,
        vessels: Vessels,
        world: &World,
    ) -> bool {
        let mut boats = (vessels.subs.iter()).filter(|sub| sub.team == seeker && sub.is_afloat());
        let mut ships =
            (vessels.ships.iter()).filter(|ship| ship.team == seeker && ship.is_afloat());
        let (heard_m, watched_m) = match target {
            Target::Sub(id) if vessels.subs[id].is_masked => {
                return boats.any(|sub| {
                    sub.boat.position.distance_squared(at) < MASKED_NOTICED_M * MASKED_NOTICED_M
                });
            }
            Target::Sub(id) if vessels.subs[id].ping_age_ticks().is_some() => return true,
            Target::Sub(id) => {
                let sub = &vessels.subs[id];
                let effort = sub.boat.velocity.length_squared()
                    / (sub.stats.speed_m_per_s * sub.stats.speed_m_per_s);
                (
                    FULL_SPEED_HEARD_M * effort.at_most(1.0),
                    WATCH_M[usize::from(sub.is_surfaced() || sub.periscope.is_some())],
                )
            }
            Target::Ship(id) if vessels.ships[id].kind == ShipKind::Relay => (0.0, 0.0),
            Target::Ship(_) => (SHIP_HEARD_M, 0.0),
        };
        let notices = |sub: &Sub| {
            let distance_m = sub.boat.position.distance(at);
            let is_pinged = sub.ping_age_ticks().is_some() && distance_m < sub.stats.sonar_m;
            (distance_m < heard_m || is_pinged) && !world.crosses_halocline(sub.boat.position, at)
                || distance_m < self.sight_m && has_line_of_sight(world, sub.boat.position, at)
        };
        ships.any(|ship| {
            (ship.kind.hunts() || ship.kind == ShipKind::Relay)
                && ship.position.distance(at) < heard_m.at_least(watched_m)
        }) || boats.any(notices)
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            contacts,
            sight_m: _, // Fixed by the map.
        } = self;
        for contact in contacts.iter().flatten() {
            let Contact {
                tick,
                // The target's own state at that tick, which was hashed then.
                target: _,
                position: _,
                velocity: _,
                health: _,
                is_live: _,
            } = *contact;
            hasher.write_u32(tick);
        }
    }
}
