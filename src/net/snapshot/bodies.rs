//! A boat, a torpedo and the prize, as they are sent.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::steps::{Angle, Seat, Spot, lever, share, to_lever, to_share};
use crate::combat::{Prize, Sub, Target, Torpedo};
use crate::maths::{Limit, to_u8};
use crate::sea::{Boat, Controls};

const STEPS_PER_M_PER_S: f32 = 6.0;

/// What can be seen of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    at: Spot,
    velocity: [i8; 3],
    bearing: Angle,
    /// In half radians, and radians a second.
    pitch: i8,
    turn: i8,
    levers: [i8; 3],
    hull: u8,
    is_masked: bool,
    is_leaking: bool,
    sunk_at: Option<u32>,
    /// For its own team: its air, each tube's wait and its sonar's, in eights of ticks, and its homing torpedoes.
    stores: Option<[u8; 5]>,
}

impl Pose {
    pub fn of(sub: &Sub, is_friend: bool) -> Self {
        let (boat, controls) = (&sub.boat, sub.controls);
        let [port, starboard] = sub.reload_ticks;
        let [port, starboard, sonar] =
            [port, starboard, sub.sonar_ticks].map(|ticks| (ticks / 8) as u8);
        let air = to_share(sub.air_s / sub.stats.air_s.at_least(1.0));
        Self {
            at: Spot::of(boat.position),
            velocity: boat
                .velocity
                .to_array()
                .map(|speed| to_lever(speed * STEPS_PER_M_PER_S / 127.0)),
            bearing: Angle::of(boat.bearing_rad),
            pitch: to_lever(boat.pitch_rad * 2.0),
            turn: to_lever(boat.turn_rad_per_s),
            levers: [controls.throttle, controls.rudder, controls.ballast].map(to_lever),
            hull: to_share(sub.soundness()),
            is_masked: sub.is_masked,
            is_leaking: sub.leak_ticks > 0,
            sunk_at: sub.sunk_at,
            stores: is_friend.then_some([air, port, starboard, sonar, sub.homing]),
        }
    }

    pub fn boat(&self) -> Boat {
        Boat {
            position: self.at.point(),
            velocity: Vec3::from_array(self.velocity.map(f32::from)) / STEPS_PER_M_PER_S,
            bearing_rad: self.bearing.radians(),
            turn_rad_per_s: lever(self.turn),
            pitch_rad: lever(self.pitch) / 2.0,
        }
    }

    /// Gives a boat all of this but its place and motion.
    pub fn dress(&self, sub: &mut Sub, tick: u32) {
        let [throttle, rudder, ballast] = self.levers.map(lever);
        let [air, port, starboard, sonar, homing] = self.stores.unwrap_or_default();
        sub.controls = Controls {
            throttle,
            rudder,
            ballast,
            ..Controls::default()
        };
        (sub.hull, sub.air_s) = (
            share(self.hull) * sub.stats.hull,
            share(air) * sub.stats.air_s,
        );
        (sub.is_masked, sub.leak_ticks) = (self.is_masked, self.is_leaking.into());
        (sub.reload_ticks, sub.homing) = (
            [port, starboard].map(|eights| u16::from(eights) * 8),
            homing,
        );
        sub.sonar_ticks = (u16::from(sonar) * 8).min(Sub::SONAR_REST_TICKS);
        sub.sunk_at = self.sunk_at.map(|sunk_at| sunk_at.min(tick));
        (sub.lock, sub.periscope) = (None, None);
    }
}

/// A running torpedo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    at: Spot,
    heading: [i8; 3],
    /// In eighths of a metre a second, and fours of ticks.
    speed: u8,
    age: u8,
    by: Seat,
    is_homing: bool,
    target: Option<Seat>,
}

impl Track {
    pub fn of(torpedo: &Torpedo) -> Self {
        Self {
            at: Spot::of(torpedo.position),
            heading: torpedo.heading.to_array().map(to_lever),
            speed: to_u8(torpedo.speed_m_per_s * 8.0),
            age: torpedo.age_ticks.div_ceil(4) as u8,
            by: Seat::of(torpedo.by),
            is_homing: torpedo.is_homing,
            target: torpedo.target.and_then(Seat::of_target),
        }
    }

    pub fn torpedo(&self, subs: &[Sub], own: usize) -> Torpedo {
        let by = self.by.index(own);
        let heading = Vec3::from_array(self.heading.map(lever)).normalize_or(Vec3::X);
        let homes = self.is_homing.then_some(Target::Sub(by));
        let mut torpedo = Torpedo::launch(by, &subs[by], self.at.point(), heading, homes);
        torpedo.speed_m_per_s = f32::from(self.speed) / 8.0;
        torpedo.age_ticks = u16::from(self.age) * 4;
        torpedo.target = self.target.map(|seat| Target::Sub(seat.index(own)));
        torpedo
    }
}

/// Where the prize is, and who has it in tow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tow(Spot, Option<Seat>);

impl Tow {
    pub fn of(prize: Prize) -> Self {
        Self(Spot::of(prize.position), prize.tug.map(Seat::of))
    }

    pub fn prize(self, own: usize) -> Prize {
        Prize::new(self.0.point(), self.1.map(|seat| seat.index(own)))
    }
}
