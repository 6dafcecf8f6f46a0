//! The rules of finding and being found: who can see, hear or ping whom.
//!
//! Each way of finding also gives the finder away, and the halocline stops them all beyond
//! [`SIGHT_ACROSS_M`]. Only a ping is heard through it, and then only as a [`Bearing`].

use glam::{Vec3, Vec3Swizzles};

use super::bearing::Bearing;
use super::darkness::{lamplight, sight_range_m};
use super::ship::{Ship, ShipKind};
use super::sub::Sub;
use crate::base::maths::{Capsule, FastMinMax, direction, ramp};
use crate::sim::sea::{Family, World};

/// Beyond this share of the water's visibility, a hull is lost in the murk.
pub const SIGHT_SHARE: f32 = 0.8;
/// Nothing on the other side of the halocline is found from further than this.
pub const SIGHT_ACROSS_M: f32 = 30.0;
/// A boat at full speed is a contact from this far, through rock. At half speed, from a quarter as
/// far.
const FULL_SPEED_FOUND_M: f32 = 120.0;
/// It is a bearing from this far. At half speed, from half as far.
const FULL_SPEED_HEARD_M: f32 = 400.0;
/// A boat at full speed loses this share of its own hearing.
const DEAFNESS: f32 = 0.5;
/// A ship's screws are heard from this far.
const SHIP_HEARD_M: f32 = 420.0;
/// A boat that pings is a contact from this far, and a bearing from anywhere.
const PING_FOUND_M: f32 = 220.0;
/// Even a masked boat is noticed from this near.
const MASKED_NOTICED_M: f32 = 9.0;
/// A boat on its silent drive makes no noise. It is seen from only this near, and pinged from that.
pub const SILENT_SEEN_M: f32 = 20.0;
const SILENT_PINGED_M: f32 = 40.0;
/// Ships and stations find a quiet boat from this near.
const WATCH_M: f32 = 38.0;
/// A tower or a periscope that is out of the water, or a boat that is mending, is found from this far.
const EXPOSED_M: f32 = 100.0;
/// A periscope finds the boats that are shallow enough to stir the surface, within this range and
/// 20° of where it points.
const PERISCOPE_M: f32 = 200.0;
const PERISCOPE_CONE: f32 = 0.94;
const WAKE_DEPTH_M: f32 = 15.0;

/// Whether no rock, seabed or roof lies between two points.
pub fn has_line_of_sight(world: &World, from: Vec3, to: Vec3) -> bool {
    let steps = (from.distance(to) / 6.0) as u16 + 1;
    let over_ground = (1..steps).all(|step| {
        let point = from.lerp(to, f32::from(step) / f32::from(steps));
        world.is_between_seabed_and_roof(point)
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

/// How far each thing that a boat or a ship does carries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signature {
    at: Vec3,
    is_masked: bool,
    is_silent: bool,
    shows_lamps: bool,
    /// How far its screws give it away to a listener at rest.
    screws_m: f32,
    /// How far a ping, a periscope or a tower gives it away to anybody.
    exposed_m: f32,
}

impl Signature {
    pub fn of_boat(sub: &Sub, world: &World) -> Self {
        if let Some(decoy) = &sub.decoy {
            return Self {
                at: decoy.boat.position,
                is_masked: false,
                is_silent: false,
                shows_lamps: world.is_dark(decoy.boat.position)
                    && sub.double().is_some_and(|it| lamplight(&it, world) > 0.0),
                screws_m: FULL_SPEED_FOUND_M,
                exposed_m: 0.0,
            };
        }
        let effort = if sub.is_silent() { 0.0 } else { sub.effort() };
        let exposed_m = if sub.ping_age_ticks().is_some() {
            PING_FOUND_M
        } else if sub.is_surfaced() || sub.periscope.is_some() || sub.is_using(Family::Mend) {
            EXPOSED_M
        } else {
            0.0
        };
        Self {
            at: sub.boat.position,
            is_masked: sub.is_masked,
            is_silent: sub.is_silent(),
            shows_lamps: lamplight(sub, world) > 0.0,
            screws_m: FULL_SPEED_FOUND_M * effort * sub.stats.knacks.quiet.less(),
            exposed_m,
        }
    }

    pub fn of_ship(ship: &Ship) -> Self {
        let is_silent = ship.kind == ShipKind::Relay;
        Self {
            at: ship.position,
            is_masked: false,
            is_silent: false,
            shows_lamps: false,
            screws_m: 0.0,
            exposed_m: if is_silent { 0.0 } else { SHIP_HEARD_M },
        }
    }

    /// Whether a boat has it as a contact, in water where a hull is seen from `sight_m`.
    pub fn is_found_by_boat(self, seeker: &Sub, sight_m: f32, world: &World) -> bool {
        let from = seeker.boat.position;
        let range_m = from.distance(self.at);
        if self.is_masked {
            return range_m < MASKED_NOTICED_M;
        }
        let sonar_m = if self.is_silent {
            SILENT_PINGED_M
        } else {
            seeker.stats.sonar_m
        };
        let is_pinged = || seeker.ping_age_ticks().is_some() && range_m < sonar_m;
        let is_spotted = |scope_rad: f32| {
            let along_m = (self.at - from).xz().dot(direction(scope_rad, 0.0).xz());
            self.at.y > -WAKE_DEPTH_M && range_m < PERISCOPE_M && along_m > range_m * PERISCOPE_CONE
        };
        !self.is_behind_halocline(from, world)
            && (range_m < self.exposed_m.at_least(self.screws_m * hearing(seeker))
                || is_pinged()
                || seeker.periscope.is_some_and(is_spotted)
                || (!self.is_silent || range_m < SILENT_SEEN_M)
                    && range_m < sight_range_m(seeker, self.at, self.shows_lamps, sight_m, world)
                    && has_line_of_sight(world, from, self.at))
    }

    /// Whether a ship or a station has it as a contact. Only escorts and stations keep watch.
    pub fn is_found_by_ship(self, seeker: &Ship, world: &World) -> bool {
        let reach_m = self.screws_m.at_least(self.exposed_m).at_least(WATCH_M);
        (seeker.kind.hunts() || seeker.kind == ShipKind::Relay)
            && !self.is_masked
            && seeker.position.distance(self.at) < reach_m
            && !self.is_behind_halocline(seeker.position, world)
    }

    fn is_behind_halocline(self, from: Vec3, world: &World) -> bool {
        world.crosses_halocline(from, self.at)
            && from.distance_squared(self.at) > SIGHT_ACROSS_M * SIGHT_ACROSS_M
    }
}

/// The share of its hearing that a boat's own screw leaves it.
fn hearing(listener: &Sub) -> f32 {
    1.0 - DEAFNESS * listener.effort()
}

/// What a boat hears of another, if anything.
pub(super) fn listen(listener: &Sub, source: &Sub, world: &World) -> Option<Bearing> {
    let (from, to) = (listener.boat.position, source.apparent_boat().position);
    if source.is_hidden() {
        return None;
    }
    if source.ping_age_ticks().is_some() {
        return Some(Bearing::of_ping(to - from));
    }
    let noise = match source.decoy {
        Some(_) => 1.0,
        None => source.noise() * source.stats.knacks.quiet.less(),
    };
    let reach_m = FULL_SPEED_HEARD_M * noise * hearing(listener);
    let range_m = from.distance(to);
    (range_m < reach_m && !world.crosses_halocline(from, to))
        .then(|| Bearing::of_screws(to - from, ramp(range_m, reach_m, reach_m * 0.4)))
}
