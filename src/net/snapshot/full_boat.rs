//! A boat's state without loss, for a client's own boat and for the backup host.
//!
//! Every struct here is taken apart with no `..`, so a new field of a boat does not compile until it
//! is either sent or left out with a reason.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::quantize::{QuantizedAngle, SeatByte};
use crate::base::maths::{snap_to_zero, wrap_rad};
use crate::sim::combat::{AbilityState, HomingLock, LOCK_TICKS, Sub, Target};
use crate::sim::match_rules::Seat;
use crate::sim::sea::Boat;

/// No position, speed or amount in a battle is larger.
const MAX_VALUE: f32 = 2000.0;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct FullBoatState {
    position: [f32; 3],
    velocity: [f32; 3],
    bearing_rad: f32,
    turn_rad_per_s: f32,
    pitch_rad: f32,
    hull: f32,
    air_s: f32,
    reload_ticks: [u16; 2],
    sonar_ticks: u16,
    homing: u8,
    is_masked: u8,
    ability_wait_ticks: u16,
    ability_active_ticks: u16,
    ability_used: u16,
    silent_ticks: u16,
    leak_ticks: u16,
    lock_target: SeatByte,
    lock_ticks: u8,
    has_periscope: u8,
    is_sunk: u8,
    periscope: QuantizedAngle,
    sunk_at: u32,
}

impl FullBoatState {
    pub fn of(sub: &Sub) -> Self {
        let Sub {
            boat:
                Boat {
                    position,
                    velocity,
                    bearing_rad,
                    turn_rad_per_s,
                    pitch_rad,
                },
            hull,
            air_s,
            reload_ticks,
            sonar_ticks,
            leak_ticks,
            homing,
            is_masked,
            lock,
            periscope,
            sunk_at,
            ability:
                AbilityState {
                    wait_ticks,
                    active_ticks,
                    silent_ticks,
                    used,
                },
            // Snapshots and `MigrationState` have lists of these.
            decoy: _,
            // Every machine works these out from the match's setup.
            team: _,
            stats: _,
            // Whoever steps the boat sets these before each step.
            controls: _,
            is_unsinkable: _,
            // Only the backup host needs it, and `MigrationState` has it.
            combat_stats: _,
        } = *sub;
        Self {
            position: position.to_array(),
            velocity: velocity.to_array(),
            bearing_rad,
            turn_rad_per_s,
            pitch_rad,
            hull,
            air_s,
            reload_ticks,
            sonar_ticks,
            leak_ticks,
            homing,
            is_masked: is_masked.into(),
            ability_wait_ticks: wait_ticks,
            ability_active_ticks: active_ticks,
            ability_used: used.into(),
            silent_ticks,
            lock_target: SeatByte::of(lock.and_then(|lock| Seat::of_target(lock.target))),
            lock_ticks: lock.map_or(0, |HomingLock { ticks, target: _ }| ticks as u8),
            has_periscope: periscope.is_some().into(),
            is_sunk: sunk_at.is_some().into(),
            periscope: periscope.map_or(QuantizedAngle::zeroed(), QuantizedAngle::of),
            sunk_at: sunk_at.unwrap_or(0),
        }
    }

    /// Whether every float is in range, and none is NaN.
    pub fn is_valid(&self) -> bool {
        let Self {
            position,
            velocity,
            bearing_rad,
            turn_rad_per_s,
            pitch_rad,
            hull,
            air_s,
            // `restore` makes any value of these safe.
            reload_ticks: _,
            sonar_ticks: _,
            leak_ticks: _,
            homing: _,
            is_masked: _,
            ability_wait_ticks: _,
            ability_active_ticks: _,
            ability_used: _,
            silent_ticks: _,
            lock_target: _,
            lock_ticks: _,
            has_periscope: _,
            is_sunk: _,
            periscope: _,
            sunk_at: _,
        } = *self;
        let is_in_range = |values: &[f32]| values.iter().all(|value| value.abs() < MAX_VALUE);
        is_in_range(&position)
            && is_in_range(&velocity)
            && is_in_range(&[bearing_rad, turn_rad_per_s, pitch_rad, hull, air_s])
    }

    /// Applies a valid state to a boat, in a battle that is at `tick` and is seen from seat `own`.
    pub fn restore(&self, sub: &mut Sub, tick: u32, own: Seat) {
        let Sub {
            boat,
            hull,
            air_s,
            reload_ticks,
            sonar_ticks,
            leak_ticks,
            homing,
            is_masked,
            lock,
            periscope,
            sunk_at,
            ability,
            stats,
            // Not sent: `of` says why.
            decoy: _,
            team: _,
            controls: _,
            is_unsinkable: _,
            combat_stats: _,
        } = sub;
        *boat = Boat {
            position: Vec3::from(self.position),
            velocity: Vec3::from(self.velocity),
            // Wrapping rounds, so a bearing that is about in range is left exact.
            bearing_rad: if self.bearing_rad.abs() < 4.0 {
                self.bearing_rad
            } else {
                wrap_rad(self.bearing_rad)
            },
            turn_rad_per_s: self.turn_rad_per_s.clamp(-2.0, 2.0),
            pitch_rad: self.pitch_rad.clamp(-1.0, 1.0),
        };
        *hull = snap_to_zero(self.hull.clamp(0.0, stats.hull));
        *air_s = snap_to_zero(self.air_s.clamp(0.0, stats.air_s));
        *reload_ticks = self.reload_ticks;
        *sonar_ticks = self.sonar_ticks.min(Sub::SONAR_COOLDOWN_TICKS);
        *leak_ticks = self.leak_ticks;
        *homing = self.homing;
        *is_masked = self.is_masked != 0;
        let sent = AbilityState {
            wait_ticks: self.ability_wait_ticks,
            active_ticks: self.ability_active_ticks,
            silent_ticks: self.silent_ticks,
            used: self.ability_used as u8,
        };
        *ability = sent.limited_to(stats.ability.as_ref());
        *lock = self.lock_target.seat().map(|seat| HomingLock {
            target: Target::Sub(seat.sub_seen_from(own)),
            ticks: u16::from(self.lock_ticks).min(LOCK_TICKS),
        });
        *periscope = (self.has_periscope != 0).then(|| self.periscope.radians());
        *sunk_at = (self.is_sunk != 0).then(|| self.sunk_at.min(tick));
    }
}
