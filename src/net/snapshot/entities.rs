//! The quantized forms of a boat, a torpedo and the prize.
//!
//! Every struct here is taken apart with no `..`, so a new field does not compile until it is either
//! sent or left out with a reason.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::quantize::{
    QuantizedAngle, QuantizedPos, QuantizedVelocity, SeatByte, dequantize_axis,
    dequantize_fraction, quantize_axis, quantize_fraction,
};
use crate::base::maths::{FastMinMax, to_u8};
use crate::sim::combat::{AbilityState, Prize, Sub, Subs, Target, Torpedo};
use crate::sim::match_rules::Seat;
use crate::sim::sea::{Boat, Controls};

const TICKS_PER_WAIT_STEP: u16 = 8;

const MASKED: u8 = 1;
const LEAKING: u8 = 2;
const SUNK: u8 = 4;
const USING_ABILITY: u8 = 8;
const SILENT: u8 = 16;

/// What can be seen of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct NetBoat {
    position: QuantizedPos,
    velocity: QuantizedVelocity,
    bearing: QuantizedAngle,
    /// In half radians, and radians a second.
    pitch: i8,
    turn: i8,
    axes: [i8; 3],
    hull: u8,
    flags: u8,
    /// All zeros but for its own team.
    stores: NetStores,
    sunk_at: [u8; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct NetStores {
    air: u8,
    homing: u8,
    /// These two are in steps of [`TICKS_PER_WAIT_STEP`].
    reload: [u8; 2],
    sonar: u8,
}

impl NetBoat {
    #[inline(never)]
    pub fn of(sub: &Sub, is_friend: bool) -> Self {
        let Sub {
            boat:
                Boat {
                    position,
                    velocity,
                    bearing_rad,
                    turn_rad_per_s,
                    pitch_rad,
                },
            controls:
                Controls {
                    throttle,
                    rudder,
                    ballast,
                    // Others see only what comes of these.
                    fire: _,
                    lock: _,
                    toggle_mask: _,
                    ping: _,
                    ability: _,
                    periscope: _,
                },
            ref stats,
            hull,
            air_s,
            reload_ticks,
            sonar_ticks,
            leak_ticks,
            homing,
            is_masked,
            sunk_at,
            ability,
            // The snapshot has a list of these.
            decoy: _,
            // Known from the seat.
            team: _,
            // Nobody else can see these.
            lock: _,
            periscope: _,
            is_unsinkable: _,
            combat_stats: _,
        } = *sub;
        let flag = |is_set: bool, bit: u8| u8::from(is_set) * bit;
        let wait = |ticks: u16| (ticks / TICKS_PER_WAIT_STEP) as u8;
        Self {
            position: QuantizedPos::of(position),
            velocity: QuantizedVelocity::of(velocity),
            bearing: QuantizedAngle::of(bearing_rad),
            pitch: quantize_axis(pitch_rad * 2.0),
            turn: quantize_axis(turn_rad_per_s),
            axes: [throttle, rudder, ballast].map(quantize_axis),
            hull: quantize_fraction(hull / stats.hull),
            flags: flag(is_masked, MASKED)
                | flag(leak_ticks > 0, LEAKING)
                | flag(sunk_at.is_some(), SUNK)
                | flag(ability.is_active(), USING_ABILITY)
                | flag(ability.silent_ticks > 0, SILENT),
            stores: if is_friend {
                NetStores {
                    air: quantize_fraction(air_s / stats.air_s.at_least(1.0)),
                    homing,
                    reload: reload_ticks.map(wait),
                    sonar: wait(sonar_ticks),
                }
            } else {
                NetStores::zeroed()
            },
            sunk_at: sunk_at.unwrap_or(0).to_le_bytes(),
        }
    }

    #[inline(never)]
    pub fn boat(&self) -> Boat {
        Boat {
            position: self.position.point(),
            velocity: self.velocity.vector(),
            bearing_rad: self.bearing.radians(),
            turn_rad_per_s: dequantize_axis(self.turn),
            pitch_rad: dequantize_axis(self.pitch) / 2.0,
        }
    }

    /// Applies everything but position and motion to a boat.
    pub fn apply_status(&self, sub: &mut Sub, tick: u32) {
        let Sub {
            controls,
            hull,
            air_s,
            reload_ticks,
            sonar_ticks,
            leak_ticks,
            homing,
            is_masked,
            sunk_at,
            lock,
            periscope,
            ability,
            stats,
            // The caller interpolates these.
            boat: _,
            decoy: _,
            // Not sent: `of` says why.
            team: _,
            is_unsinkable: _,
            combat_stats: _,
        } = sub;
        let [throttle, rudder, ballast] = self.axes.map(dequantize_axis);
        let stores = self.stores;
        let has = |bit: u8| self.flags & bit != 0;
        let ticks = |wait: u8| u16::from(wait) * TICKS_PER_WAIT_STEP;
        *controls = Controls {
            throttle,
            rudder,
            ballast,
            fire: false,
            lock: false,
            toggle_mask: false,
            ping: false,
            ability: false,
            periscope: None,
        };
        *hull = dequantize_fraction(self.hull) * stats.hull;
        *air_s = dequantize_fraction(stores.air) * stats.air_s;
        *reload_ticks = stores.reload.map(ticks);
        *sonar_ticks = ticks(stores.sonar).min(Sub::SONAR_COOLDOWN_TICKS);
        *leak_ticks = has(LEAKING).into();
        *homing = stores.homing;
        *is_masked = has(MASKED);
        *sunk_at = has(SUNK).then(|| u32::from_le_bytes(self.sunk_at).min(tick));
        *ability = AbilityState {
            active_ticks: has(USING_ABILITY).into(),
            silent_ticks: has(SILENT).into(),
            ..AbilityState::default()
        };
        *lock = None;
        *periscope = None;
    }
}

/// A running torpedo.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct NetTorpedo {
    position: QuantizedPos,
    heading: [i8; 3],
    /// In eighths of a metre a second, and fours of ticks.
    speed: u8,
    age: u8,
    by: SeatByte,
    is_homing: u8,
    target: SeatByte,
}

impl NetTorpedo {
    #[inline(never)]
    pub fn of(torpedo: &Torpedo) -> Self {
        let Torpedo {
            position,
            heading,
            speed_m_per_s,
            age_ticks,
            by,
            is_homing,
            target,
            // Follows from the boat that fired it.
            team: _,
            // Only the backup host needs these, and `MigrationState` has them.
            damage: _,
            run_ticks: _,
        } = *torpedo;
        Self {
            position: QuantizedPos::of(position),
            heading: heading.to_array().map(quantize_axis),
            speed: to_u8(speed_m_per_s * 8.0),
            age: age_ticks.div_ceil(4) as u8,
            by: SeatByte::of(Some(Seat::of(by))),
            is_homing: is_homing.into(),
            target: SeatByte::of(target.and_then(Seat::of_target)),
        }
    }

    /// The torpedo in a battle that is seen from seat `own`.
    pub fn torpedo(&self, subs: &Subs, own: Seat) -> Torpedo {
        let by = self.by.seat().unwrap_or(Seat::FIRST).sub_seen_from(own);
        let is_homing = self.is_homing != 0;
        let position = self.position.point();
        let heading = Vec3::from_array(self.heading.map(dequantize_axis)).normalize_or(Vec3::X);
        // Any target makes `launch` give a homing torpedo's run and damage.
        let any_target = is_homing.then_some(Target::Sub(by));
        let launched = Torpedo::launch(by, &subs[by], position, heading, any_target);
        Torpedo {
            position,
            heading,
            speed_m_per_s: f32::from(self.speed) / 8.0,
            age_ticks: u16::from(self.age) * 4,
            by,
            is_homing,
            target: (self.target.seat()).map(|seat| Target::Sub(seat.sub_seen_from(own))),
            team: launched.team,
            damage: launched.damage,
            run_ticks: launched.run_ticks,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetPrize {
    position: QuantizedPos,
    tug: Option<Seat>,
}

impl NetPrize {
    pub fn of(prize: Prize) -> Self {
        let Prize {
            position,
            tug,
            // Only a host uses these. A new host treats a loose prize as just spawned.
            last_tug: _,
            loose_ticks: _,
        } = prize;
        Self {
            position: QuantizedPos::of(position),
            tug: tug.map(Seat::of),
        }
    }

    /// The prize in a battle that is seen from seat `own`.
    pub fn prize(self, own: Seat) -> Prize {
        Prize {
            position: self.position.point(),
            tug: self.tug.map(|seat| seat.sub_seen_from(own)),
            last_tug: None,
            loose_ticks: 0,
        }
    }
}
