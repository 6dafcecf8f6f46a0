//! A submarine in a battle: its hull, air and tubes, and how it sails, masks and pings.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::prize::TOWING_SHARE;
use super::{Battle, BattleEvent, Target, Team, ticks};
use crate::base::maths::{Capsule, FastMinMax, StateHasher, TICK_S, snap_to_zero, wrap_rad};
use crate::sim::sea::{Boat, BoatStats, Controls, World};

/// The periscope reaches the air from this depth.
pub const PERISCOPE_DEPTH_M: f32 = 7.0;
/// On the surface, empty tanks fill in this long.
const REFILL_S: f32 = 4.0;
/// Starting the masker costs this much air, so flicking it is no saving.
const MASK_START_S: f32 = 2.0;
/// A ping shows others, and gives the boat away, for this long.
pub(super) const PING_TICKS: u16 = ticks(4.0);
const LEAK_HULL_PER_S: f32 = 0.6;
/// A softer touch than this makes no noise.
const BUMP_M_PER_S: f32 = 0.8;
/// A harder one than this does damage: so much for each metre a second more.
const HARMLESS_M_PER_S: f32 = 3.5;
const DAMAGE_PER_M_PER_S: f32 = 1.5;
/// How fast a wreck goes down. After this long it has settled, and need cost nothing.
const SINK_M_PER_S: f32 = 2.2;
const SETTLED_TICKS: u16 = ticks(30.0);

/// The lock that a homing torpedo needs, while it is being held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HomingLock {
    pub target: Target,
    /// How long it has been held.
    pub ticks: u16,
}

/// A boat's record in a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CombatStats {
    /// Torpedoes launched.
    pub shots: u32,
    /// Torpedoes that hit a hull.
    pub hits: u32,
    /// Boats and ships sunk.
    pub sinkings: u32,
    /// The times that it has been sunk.
    pub losses: u32,
    pub damage_taken: f32,
}

/// A submarine in a battle.
#[derive(Clone, Debug)]
pub struct Sub {
    pub team: Team,
    pub stats: BoatStats,
    /// Its position and motion.
    pub boat: Boat,
    /// The controls that it holds until they are next set.
    pub controls: Controls,
    /// The damage that it can still take.
    pub hull: f32,
    /// Whether nothing can harm it, as in a free dive.
    pub is_unsinkable: bool,
    /// How long it goes on leaking.
    pub leak_ticks: u16,
    /// How long it can still mask.
    pub air_s: f32,
    pub is_masked: bool,
    /// How long until each tube is loaded.
    pub reload_ticks: [u16; 2],
    /// The homing torpedoes that it has left.
    pub homing: u8,
    pub lock: Option<HomingLock>,
    /// How long until it can ping again.
    pub sonar_ticks: u16,
    /// The bearing of its periscope, while that is up.
    pub periscope: Option<f32>,
    /// The tick at which it was sunk.
    pub sunk_at: Option<u32>,
    pub combat_stats: CombatStats,
}

impl Sub {
    /// Above this depth the tower is out of the water.
    pub const SURFACED_M: f32 = 2.5;
    /// From one ping to the next.
    pub const SONAR_COOLDOWN_TICKS: u16 = ticks(9.0);

    /// An undamaged boat at rest.
    pub fn new(team: Team, stats: BoatStats, position: Vec3, bearing_rad: f32) -> Self {
        Self {
            team,
            boat: Boat {
                position,
                bearing_rad,
                ..Boat::default()
            },
            controls: Controls::default(),
            hull: stats.hull,
            is_unsinkable: false,
            leak_ticks: 0,
            air_s: stats.air_s,
            is_masked: false,
            reload_ticks: [0; 2],
            homing: stats.homing,
            lock: None,
            sonar_ticks: 0,
            periscope: None,
            sunk_at: None,
            combat_stats: CombatStats::default(),
            stats,
        }
    }

    pub fn is_afloat(&self) -> bool {
        self.sunk_at.is_none()
    }

    /// The share of its hull that is left.
    #[inline(always)]
    pub fn health(&self) -> f32 {
        self.hull / self.stats.hull
    }

    /// Whether it is on the surface, where it takes in air.
    pub fn is_surfaced(&self) -> bool {
        self.boat.position.y > -Self::SURFACED_M
    }

    /// Whether it is shallow enough for the periscope.
    pub fn can_raise_periscope(&self) -> bool {
        self.is_afloat() && self.boat.position.y > -PERISCOPE_DEPTH_M
    }

    /// Whether it has the air to start the masker.
    pub fn can_mask(&self) -> bool {
        self.air_s > MASK_START_S
    }

    /// How long ago it pinged, while the ping lasts.
    pub fn ping_age_ticks(&self) -> Option<u16> {
        Self::SONAR_COOLDOWN_TICKS
            .checked_sub(self.sonar_ticks)
            .filter(|&age| age < PING_TICKS)
    }

    /// How far each tube is loaded, from 0 to 1.
    pub fn tubes_loaded(&self) -> [f32; 2] {
        self.reload_ticks
            .map(|left| 1.0 - (f32::from(left) * TICK_S / self.stats.reload_s).at_most(1.0))
    }

    /// Its hull, from stern to bow.
    pub fn capsule(&self) -> Capsule {
        self.boat.hull(&self.stats)
    }

    /// Whether it is afloat, with some part of its hull within a range of a point.
    pub(super) fn is_within(&self, point: Vec3, range_m: f32) -> bool {
        let reach_m = self.stats.length_m + range_m;
        self.boat.position.distance_squared(point) < reach_m * reach_m
            && self.is_afloat()
            && self.capsule().distance(point) < range_m
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.boat.hash_into(hasher);
        hasher.write_f32s(&[self.hull, self.air_s, self.periscope.unwrap_or(f32::MAX)]);
        let lock_ticks = self.lock.map_or(0, |lock| lock.ticks);
        let counts = [
            self.leak_ticks,
            self.sonar_ticks,
            lock_ticks,
            self.homing.into(),
            self.is_masked.into(),
        ];
        counts
            .into_iter()
            .chain(self.reload_ticks)
            .for_each(|count| hasher.write_u32(count.into()));
    }
}

impl Battle {
    /// Moves a boat that is afloat as its controls say, and does nothing else. Clients predict
    /// their own boat with this.
    pub fn predict_movement(&mut self, index: usize, world: &World) {
        if self.subs[index].is_afloat() {
            self.drive(index, world);
        }
    }

    /// Moves a boat, and returns where its hull struck and how fast, if it did.
    fn drive(&mut self, index: usize, world: &World) -> Option<(Vec3, f32)> {
        let mut controls = self.subs[index].controls;
        if self.is_tug(index) {
            controls.throttle = controls.throttle.clamp(-1.0, 1.0) * TOWING_SHARE;
        }
        let sub = &mut self.subs[index];
        sub.boat.step(&sub.stats, controls, world, self.tick)
    }

    /// Moves a boat, and updates all but its weapons.
    pub(super) fn step_sub(&mut self, index: usize, world: &World) {
        let sub = &mut self.subs[index];
        if !sub.is_afloat() {
            let sinking = Controls {
                ballast: -SINK_M_PER_S / sub.stats.climb_m_per_s,
                ..Controls::default()
            };
            if sub
                .sunk_at
                .is_some_and(|tick| self.tick.wrapping_sub(tick) < SETTLED_TICKS.into())
            {
                sub.boat.step(&sub.stats, sinking, world, self.tick);
            }
            return;
        }
        let bump = self.drive(index, world);
        let sub = &mut self.subs[index];
        let controls = sub.controls;
        sub.reload_ticks = sub.reload_ticks.map(|left| left.saturating_sub(1));
        sub.sonar_ticks = sub.sonar_ticks.saturating_sub(1);
        sub.periscope = controls
            .periscope
            .filter(|bearing| bearing.is_finite() && sub.can_raise_periscope())
            .map(wrap_rad)
            .map(snap_to_zero);

        if sub.leak_ticks > 0 {
            // On the surface the pumps win. A leak alone never sinks a boat.
            sub.leak_ticks = if sub.is_surfaced() {
                0
            } else {
                sub.leak_ticks - 1
            };
            sub.hull = (sub.hull - LEAK_HULL_PER_S * TICK_S).at_least(sub.hull.at_most(1.0));
        }
        if sub.is_masked {
            sub.air_s = snap_to_zero((sub.air_s - TICK_S).at_least(0.0));
        } else if sub.is_surfaced() {
            sub.air_s = (sub.air_s + sub.stats.air_s * TICK_S / REFILL_S).at_most(sub.stats.air_s);
        }
        let pings = controls.ping && sub.sonar_ticks == 0;
        if pings {
            sub.sonar_ticks = Sub::SONAR_COOLDOWN_TICKS;
            self.events.push(BattleEvent::Ping(index));
        }
        let masks = match sub.is_masked {
            true => !controls.toggle_mask && sub.air_s > 0.0,
            false => controls.toggle_mask && sub.can_mask(),
        };
        self.set_mask(index, masks && !pings && !self.is_tug(index));
        if let Some((at, speed)) = bump {
            self.bump(index, at, speed);
        }
    }

    pub(super) fn set_mask(&mut self, index: usize, masks: bool) {
        let sub = &mut self.subs[index];
        if std::mem::replace(&mut sub.is_masked, masks) != masks {
            sub.air_s -= if masks { MASK_START_S } else { 0.0 };
            self.events.push(BattleEvent::Mask(index, masks));
        }
    }

    pub(super) fn bump(&mut self, by: usize, at: Vec3, speed: f32) {
        if speed > BUMP_M_PER_S {
            self.events.push(BattleEvent::Bump { by, at, speed });
        }
        if speed > HARMLESS_M_PER_S {
            self.damage(
                Target::Sub(by),
                (speed - HARMLESS_M_PER_S) * DAMAGE_PER_M_PER_S,
                None,
            );
        }
    }
}
