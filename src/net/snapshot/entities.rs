//! The quantized forms of a boat, a torpedo and the prize.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::quantize::{
    QuantizedAngle, QuantizedPos, dequantize_axis, dequantize_fraction, quantize_axis,
    quantize_fraction,
};
use crate::base::maths::{FastMinMax, to_u8};
use crate::sim::combat::{Prize, Sub, Subs, Target, Torpedo};
use crate::sim::match_rules::Seat;
use crate::sim::sea::{Boat, Controls};

const STEPS_PER_M_PER_S: f32 = 6.0;

/// What can be seen of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetBoat {
    position: QuantizedPos,
    velocity: [i8; 3],
    bearing: QuantizedAngle,
    /// In half radians, and radians a second.
    pitch: i8,
    turn: i8,
    axes: [i8; 3],
    hull: u8,
    is_masked: bool,
    is_leaking: bool,
    sunk_at: Option<u32>,
    /// For its own team: its air, each tube's wait and its sonar's, in eights of ticks, and its homing torpedoes.
    stores: Option<[u8; 5]>,
}

impl NetBoat {
    pub fn of(sub: &Sub, is_friend: bool) -> Self {
        let (boat, controls) = (&sub.boat, sub.controls);
        let [port, starboard] = sub.reload_ticks;
        let [port, starboard, sonar] =
            [port, starboard, sub.sonar_ticks].map(|ticks| (ticks / 8) as u8);
        let air = quantize_fraction(sub.air_s / sub.stats.air_s.at_least(1.0));
        Self {
            position: QuantizedPos::of(boat.position),
            velocity: boat
                .velocity
                .to_array()
                .map(|speed| quantize_axis(speed * STEPS_PER_M_PER_S / 127.0)),
            bearing: QuantizedAngle::of(boat.bearing_rad),
            pitch: quantize_axis(boat.pitch_rad * 2.0),
            turn: quantize_axis(boat.turn_rad_per_s),
            axes: [controls.throttle, controls.rudder, controls.ballast].map(quantize_axis),
            hull: quantize_fraction(sub.health()),
            is_masked: sub.is_masked,
            is_leaking: sub.leak_ticks > 0,
            sunk_at: sub.sunk_at,
            stores: is_friend.then_some([air, port, starboard, sonar, sub.homing]),
        }
    }

    pub fn boat(&self) -> Boat {
        Boat {
            position: self.position.point(),
            velocity: Vec3::from_array(self.velocity.map(f32::from)) / STEPS_PER_M_PER_S,
            bearing_rad: self.bearing.radians(),
            turn_rad_per_s: dequantize_axis(self.turn),
            pitch_rad: dequantize_axis(self.pitch) / 2.0,
        }
    }

    /// Applies everything but position and motion to a boat.
    pub fn apply_status(&self, sub: &mut Sub, tick: u32) {
        let [throttle, rudder, ballast] = self.axes.map(dequantize_axis);
        let [air, port, starboard, sonar, homing] = self.stores.unwrap_or_default();
        sub.controls = Controls {
            throttle,
            rudder,
            ballast,
            ..Controls::default()
        };
        (sub.hull, sub.air_s) = (
            dequantize_fraction(self.hull) * sub.stats.hull,
            dequantize_fraction(air) * sub.stats.air_s,
        );
        (sub.is_masked, sub.leak_ticks) = (self.is_masked, self.is_leaking.into());
        (sub.reload_ticks, sub.homing) = (
            [port, starboard].map(|eights| u16::from(eights) * 8),
            homing,
        );
        sub.sonar_ticks = (u16::from(sonar) * 8).min(Sub::SONAR_COOLDOWN_TICKS);
        sub.sunk_at = self.sunk_at.map(|sunk_at| sunk_at.min(tick));
        (sub.lock, sub.periscope) = (None, None);
    }
}

/// A running torpedo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetTorpedo {
    position: QuantizedPos,
    heading: [i8; 3],
    /// In eighths of a metre a second, and fours of ticks.
    speed: u8,
    age: u8,
    by: Seat,
    is_homing: bool,
    target: Option<Seat>,
}

impl NetTorpedo {
    pub fn of(torpedo: &Torpedo) -> Self {
        Self {
            position: QuantizedPos::of(torpedo.position),
            heading: torpedo.heading.to_array().map(quantize_axis),
            speed: to_u8(torpedo.speed_m_per_s * 8.0),
            age: torpedo.age_ticks.div_ceil(4) as u8,
            by: Seat::of(torpedo.by),
            is_homing: torpedo.is_homing,
            target: torpedo.target.and_then(Seat::of_target),
        }
    }

    pub fn torpedo(&self, subs: &Subs, own: Seat) -> Torpedo {
        let by = self.by.sub_seen_from(own);
        let heading = Vec3::from_array(self.heading.map(dequantize_axis)).normalize_or(Vec3::X);
        let homes = self.is_homing.then_some(Target::Sub(by));
        let mut torpedo = Torpedo::launch(by, &subs[by], self.position.point(), heading, homes);
        torpedo.speed_m_per_s = f32::from(self.speed) / 8.0;
        torpedo.age_ticks = u16::from(self.age) * 4;
        torpedo.target = self.target.map(|seat| Target::Sub(seat.sub_seen_from(own)));
        torpedo
    }
}

/// Where the prize is, and who has it in tow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetPrize(QuantizedPos, Option<Seat>);

impl NetPrize {
    pub fn of(prize: Prize) -> Self {
        Self(QuantizedPos::of(prize.position), prize.tug.map(Seat::of))
    }

    pub fn prize(self, own: Seat) -> Prize {
        Prize::new(self.0.point(), self.1.map(|seat| seat.sub_seen_from(own)))
    }
}
