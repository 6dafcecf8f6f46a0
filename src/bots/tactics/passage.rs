//! The ways of sailing with no target: to a point, by stealth, round a beat, or in search of the foe.

use glam::{Vec3, Vec3Swizzles};

use super::Bridge;
use crate::bots::Bot;
use crate::bots::pilot::Course;
use crate::combat::{Contact, Target};
use crate::maths::{Limit, bearing_of, direction, ramp};

/// At this throttle a boat is heard from no further than a ship would find it anyway.
const QUIET_THROTTLE: f32 = 0.5;
/// A quiet boat masks this near to a boat, and to a ship or a station.
const WATCHER_M: [f32; 2] = [78.0, 52.0];
const ARRIVED_M: f32 = 4.0;

impl Bot {
    pub(super) fn sail_to(&mut self, point: Vec3, throttle: f32, bridge: Bridge) -> Course {
        self.pilot
            .course_for(point, throttle, bridge.lookout.own, bridge.waters)
    }

    /// Sails to a point, and stops there.
    pub(super) fn make_for(&mut self, point: Vec3, throttle: f32, bridge: Bridge) -> Course {
        let own = bridge.lookout.own;
        if point.distance(bridge.position()) < ARRIVED_M {
            return Course {
                height_m: point.y,
                ..Course::stopped(own)
            };
        }
        let coast_m = own.stats.speed_m_per_s * own.stats.inertia_s;
        self.sail_to(
            point,
            throttle.at_most(0.15 + point.distance(bridge.position()) / coast_m * 0.6),
            bridge,
        )
    }

    pub(super) fn creep(&mut self, point: Vec3, bridge: Bridge) -> Course {
        let is_watching = |contact: &Contact| {
            let range_m = WATCHER_M[usize::from(matches!(contact.target, Target::Ship(_)))];
            contact.position.distance(bridge.position())
                < range_m
                    + if bridge.lookout.own.is_masked {
                        6.0
                    } else {
                        0.0
                    }
        };
        self.intent.target = None;
        let own = bridge.lookout.own;
        let is_watched = bridge.lookout.contacts().iter().any(is_watching);
        let is_loud =
            own.boat.velocity.length() > own.stats.speed_m_per_s * (QUIET_THROTTLE + 0.12);
        self.intent.masks = is_watched || own.is_masked && is_loud;
        // Nobody hears a masked boat, so it hurries while its air lasts.
        let hurries = own.is_masked && is_watched && own.air_s > 3.5;
        self.make_for(point, if hurries { 1.0 } else { QUIET_THROTTLE }, bridge)
    }

    pub(super) fn patrol(&mut self, centre: Vec3, radius_m: f32, bridge: Bridge) -> Course {
        let centre = centre.with_y(centre.y.at_most(-10.0));
        let way = bridge.position() - centre;
        let point =
            centre + direction(bearing_of(way) + 0.9, 0.0) * (radius_m * 0.7).at_least(12.0);
        self.sail_to(
            point,
            0.45 + 0.55 * ramp(way.length(), radius_m * 0.8, radius_m + 15.0),
            bridge,
        )
    }

    /// Goes where the other team may be: first to the far base, then from crate to crate with its leader.
    pub(super) fn search(&mut self, bridge: Bridge) -> Course {
        let (lookout, map, at) = (bridge.lookout, &bridge.place.map, bridge.position());
        let spot = match self.intent.search {
            None => map
                .bases
                .iter()
                .map(|base| base.0)
                .max_by_key(|base| base.distance(at.xz()) as u32),
            Some(point) if point.xz().distance(at.xz()) < 25.0 || self.dice.below(300) == 0 => {
                let spots = map.crates.iter().chain(&map.bases);
                spots
                    .clone()
                    .nth(self.dice.below(spots.count()))
                    .map(|spot| spot.0)
            }
            Some(_) => None,
        };
        let point = spot
            .map(|spot| bridge.midwater(spot))
            .or(self.intent.search)
            .unwrap_or(at);
        self.intent.search = Some(point);
        let leader = lookout
            .friends()
            .next()
            .filter(|(index, _)| *index < lookout.index && self.skill.knack().is_wily);
        match leader
            .map(|(_, leader)| leader.boat.position)
            .filter(|leader| leader.distance(at) > 80.0)
        {
            Some(leader) => self.sail_to(leader, 1.0, bridge),
            None => self.sail_to(point, 0.85, bridge),
        }
    }
}
