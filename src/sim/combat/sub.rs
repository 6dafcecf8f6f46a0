//! A submarine in a battle: its hull, air and tubes, and how it sails, masks and pings.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ability::{self, AbilityState, Decoy};
use super::event::BattleEvent;
use super::id::{SubId, Target, Team};
use crate::base::id_vec::IdVec;
use crate::base::maths::{Capsule, FastMinMax, StateHasher, TICK_S, snap_to_zero, wrap_rad};
use crate::sim::sea::{Ability, Boat, BoatStats, Controls, Family, World};
use crate::sim::time::ticks;

/// The periscope reaches the air from this depth.
pub const PERISCOPE_DEPTH_M: f32 = 7.0;
/// On the surface, empty tanks fill in this long.
const REFILL_S: f32 = 4.0;
const BREATHLESS: f32 = 0.3;
/// Starting the masker costs this much air, so flicking it is no saving.
const MASK_START_S: f32 = 2.0;
/// A ping shows others, and gives the boat away, for this long.
pub(super) const PING_TICKS: u16 = ticks(4.0) as u16;
const STIRS_HALOCLINE_M: f32 = 8.0;
const LEAK_HULL_PER_S: f32 = 0.6;
/// A tug's screw gives this share of its speed.
const TOWING_SHARE: f32 = 0.75;
/// How fast a wreck goes down. After this long it has settled, and need cost nothing.
const SINK_M_PER_S: f32 = 2.2;
const SETTLED_TICKS: u16 = ticks(30.0) as u16;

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
    /// Position and motion.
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
    pub ability: AbilityState,
    /// Only while it is masked.
    pub decoy: Option<Decoy>,
    /// The tick at which it was sunk.
    pub sunk_at: Option<u32>,
    pub combat_stats: CombatStats,
}

/// A battle's submarines, sunk or not.
pub type Subs = IdVec<SubId, Sub>;

impl Sub {
    /// Above this depth the tower is out of the water.
    pub const SURFACED_M: f32 = 2.5;
    /// From one ping to the next.
    pub const SONAR_COOLDOWN_TICKS: u16 = ticks(9.0) as u16;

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
            ability: AbilityState::default(),
            decoy: None,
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

    /// Whether it is under a roof, with so little air that it should make for a pocket.
    pub fn is_breathless(&self, world: &World) -> bool {
        world.roof.is_some() && self.air_s < self.stats.air_s * BREATHLESS && !self.is_surfaced()
    }

    /// Whether it is shallow enough for the periscope.
    pub fn can_raise_periscope(&self) -> bool {
        self.is_afloat() && self.boat.position.y > -PERISCOPE_DEPTH_M
    }

    /// Whether it has the air to start the masker.
    pub fn can_mask(&self) -> bool {
        self.air_s > MASK_START_S
    }

    pub fn family(&self) -> Option<Family> {
        self.stats.ability.as_ref().map(Ability::family)
    }

    /// Its ability, while that is active.
    pub fn active_ability(&self) -> Option<&Ability> {
        (self.stats.ability.as_ref()).filter(|_| self.ability.is_active())
    }

    /// Whether it is of some family, and its ability is active.
    pub fn is_using(&self, family: Family) -> bool {
        self.ability.is_active() && self.family() == Some(family)
    }

    /// Whether a silent drive hides it.
    pub fn is_silent(&self) -> bool {
        self.ability.silent_ticks > 0
    }

    /// Whether it is masked, with no decoy to be found in its place.
    pub fn is_hidden(&self) -> bool {
        self.is_masked && self.decoy.is_none()
    }

    /// What the other side senses of it: its decoy, while it has one.
    pub fn apparent_boat(&self) -> &Boat {
        match &self.decoy {
            Some(decoy) => &decoy.boat,
            None => &self.boat,
        }
    }

    /// The whole boat that the other side takes its decoy for.
    #[inline(never)]
    pub fn double(&self) -> Option<Self> {
        let boat = self.decoy.as_ref()?.boat.clone();
        let lever = |value: f32, full: f32| (value / full).clamp(-1.0, 1.0);
        Some(Self {
            controls: Controls {
                throttle: lever(boat.speed_m_per_s(), self.stats.speed_m_per_s),
                rudder: lever(boat.turn_rad_per_s, self.stats.turn_deg_per_s.to_radians()),
                ..Controls::default()
            },
            boat,
            is_masked: false,
            ability: AbilityState::default(),
            decoy: None,
            ..self.clone()
        })
    }

    /// How long ago it pinged, while the ping lasts.
    pub fn ping_age_ticks(&self) -> Option<u16> {
        Self::SONAR_COOLDOWN_TICKS
            .checked_sub(self.sonar_ticks)
            .filter(|&age| age < PING_TICKS)
    }

    /// How loud its screw is: the share of its top speed that it makes, or nothing while it is masked
    /// or silent.
    pub fn noise(&self) -> f32 {
        if self.is_masked || self.is_silent() {
            0.0
        } else {
            self.effort().sqrt()
        }
    }

    /// Whether it makes enough way to frighten fish from afar: three fifths of its top speed.
    pub fn is_running_fast(&self) -> bool {
        self.effort() > 0.6 * 0.6
    }

    /// Whether it runs fast so near to the halocline that it puts up the fish which live there, and
    /// so shows from the other side.
    pub fn stirs_halocline(&self, halocline_y: f32) -> bool {
        self.is_running_fast() && (self.boat.position.y - halocline_y).abs() < STIRS_HALOCLINE_M
    }

    /// The square of the share of its top speed that it makes.
    pub(super) fn effort(&self) -> f32 {
        let top = self.stats.speed_m_per_s;
        (self.boat.velocity.length_squared() / (top * top)).at_most(1.0)
    }

    /// How far each tube is loaded, from 0 to 1.
    pub fn tubes_loaded(&self) -> [f32; 2] {
        self.reload_ticks
            .map(|left| 1.0 - (f32::from(left) * TICK_S / self.stats.reload_s).at_most(1.0))
    }

    /// The hull, from stern to bow.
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

    /// Whether it is afloat, with its middle within a range of a point.
    pub fn is_near(&self, point: Vec3, range_m: f32) -> bool {
        self.boat.position.distance_squared(point) < range_m * range_m && self.is_afloat()
    }

    /// Where a tow line is made fast.
    pub fn hitch(&self) -> Vec3 {
        self.boat.position - self.boat.forward() * (self.stats.length_m / 2.0)
    }

    /// Moves the boat and updates all but its weapons. Returns where its hull struck and how fast,
    /// if it did.
    pub(super) fn step(
        &mut self,
        id: SubId,
        is_tug: bool,
        world: &World,
        tick: u32,
        events: &mut Vec<BattleEvent>,
    ) -> Option<(Vec3, f32)> {
        if let Some(sunk_at) = self.sunk_at {
            if tick.wrapping_sub(sunk_at) < SETTLED_TICKS.into() {
                self.sink(world, tick);
            }
            return None;
        }
        let bump = self.drive(is_tug, world, tick);
        let controls = self.controls;
        self.reload_ticks = self.reload_ticks.map(|left| left.saturating_sub(1));
        self.sonar_ticks = self.sonar_ticks.saturating_sub(1);
        self.periscope = (controls.periscope)
            .filter(|bearing| bearing.is_finite() && self.can_raise_periscope())
            .map(wrap_rad)
            .map(snap_to_zero);
        self.update_leak();
        if self.stats.knacks.mending.0 > 0 {
            self.mend();
        }
        self.update_air();
        if let Some(roof) = &world.map.roof {
            self.breathe(*roof.air_lasts_s);
        }

        let pings = controls.ping && self.sonar_ticks == 0;
        if pings {
            self.sonar_ticks = Self::SONAR_COOLDOWN_TICKS;
            events.push(BattleEvent::Ping(id));
        }
        let masks = if self.is_masked {
            !controls.toggle_mask && (self.air_s > 0.0 || self.is_using(Family::Decoy))
        } else {
            controls.toggle_mask && self.can_mask()
        };
        self.set_mask(id, masks && !pings && !is_tug, events);
        bump
    }

    /// Moves the boat as its controls and its ability say. Returns where its hull struck and how
    /// fast, if it did.
    pub(super) fn drive(&mut self, is_tug: bool, world: &World, tick: u32) -> Option<(Vec3, f32)> {
        let mut controls = self.controls;
        if is_tug {
            controls.throttle = controls.throttle.clamp(-1.0, 1.0) * TOWING_SHARE;
        }
        self.ability.tick();
        if self.ability.is_active() {
            let (stats, controls) = ability::handling(self, controls);
            return self.boat.step(&stats, controls, world, tick);
        }
        self.boat.step(&self.stats, controls, world, tick)
    }

    fn sink(&mut self, world: &World, tick: u32) {
        let sinking = Controls {
            ballast: -SINK_M_PER_S / self.stats.climb_m_per_s,
            ..Controls::default()
        };
        self.boat.step(&self.stats, sinking, world, tick);
    }

    fn update_leak(&mut self) {
        if self.leak_ticks > 0 {
            // On the surface the pumps win. A leak alone never sinks a boat.
            self.leak_ticks = if self.is_surfaced() {
                0
            } else {
                self.leak_ticks - 1
            };
            self.weaken();
        }
    }

    fn weaken(&mut self) {
        self.hull = (self.hull - LEAK_HULL_PER_S * TICK_S).at_least(self.hull.at_most(1.0));
    }

    /// Under a roof the crew live on the tanks. With those empty, they can't keep the pumps going.
    fn breathe(&mut self, air_lasts_s: f32) {
        if !self.is_surfaced() {
            let breath_s = self.stats.air_s * TICK_S / air_lasts_s;
            self.air_s = snap_to_zero((self.air_s - breath_s).at_least(0.0));
            if self.air_s == 0.0 && !self.is_unsinkable {
                self.weaken();
            }
        }
    }

    #[inline(never)]
    fn mend(&mut self) {
        if !self.is_running_fast() {
            let mended = self.stats.hull * self.stats.knacks.mending.share() * TICK_S / 60.0;
            let most = self.stats.hull * (1.0 - self.stats.knacks.old_damage.share());
            self.hull = (self.hull + mended).at_most(most.at_least(self.hull));
        }
    }

    fn update_air(&mut self) {
        if self.is_masked && !self.is_using(Family::Decoy) {
            self.air_s = snap_to_zero((self.air_s - TICK_S).at_least(0.0));
        } else if self.is_surfaced() && !self.is_masked {
            self.air_s =
                (self.air_s + self.stats.air_s * TICK_S / REFILL_S).at_most(self.stats.air_s);
        }
    }

    pub(super) fn set_mask(&mut self, id: SubId, masks: bool, events: &mut Vec<BattleEvent>) {
        if std::mem::replace(&mut self.is_masked, masks) != masks {
            self.air_s -= if masks { MASK_START_S } else { 0.0 };
            events.push(BattleEvent::Mask(id, masks));
            Decoy::burst(id, self, events);
        }
    }

    /// Every field is named, so a new one does not compile until it is hashed or left out here.
    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            ref boat,
            hull,
            air_s,
            periscope,
            leak_ticks,
            sonar_ticks,
            lock,
            homing,
            is_masked,
            reload_ticks,
            ability,
            ref decoy,
            // Set from outside the step, which never changes them.
            team: _,
            stats: _,
            controls: _,
            is_unsinkable: _,
            // Records of what the hashed fields have already shown.
            sunk_at: _,
            combat_stats: _,
        } = *self;
        // A lock's target shows in where its torpedo goes.
        let lock_ticks = lock.map_or(0, |HomingLock { ticks, target: _ }| ticks);
        boat.hash_into(hasher);
        ability.hash_into(hasher);
        if let Some(Decoy { boat, hits }) = decoy {
            boat.hash_into(hasher);
            hasher.write_u32((*hits).into());
        }
        hasher.write_f32s(&[hull, air_s, periscope.unwrap_or(f32::MAX)]);
        let counts = [
            leak_ticks,
            sonar_ticks,
            lock_ticks,
            homing.into(),
            is_masked.into(),
        ];
        for count in counts.into_iter().chain(reload_ticks) {
            hasher.write_u32(count.into());
        }
    }
}
