//! Shooting: where to point, when to fire, and when to spend a homing torpedo.

use glam::{Vec3, Vec3Swizzles};

use super::skill::SkillParams;
use crate::base::maths::{Rng, StateHasher, TICK_S, bearing_of, wrap_rad};
use crate::sim::combat::{Contact, MAX_SHIPS, Perception, Target, intercept_point};
use crate::sim::sea::Controls;

/// The aiming error that is accepted against a boat, and against a ship.
const TOLERANCE_M: [f32; 2] = [1.6, 4.0];
/// A homing torpedo needs room to turn, and gives too much warning from afar.
const HOMING_RANGE_M: std::ops::Range<f32> = 22.0..68.0;
/// A mine is shot from beyond its blast.
const MINE_RANGE_M: std::ops::Range<f32> = 24.0..48.0;
const SCOPE_RANGE_M: f32 = 300.0;
/// Through the periscope, each ship gets this many torpedoes before the next has its turn.
const SALVO: u8 = 2;

#[derive(Clone, Debug, Default)]
pub struct Gunner {
    /// The next shot's aiming error, and the share of its target's speed that it allows for.
    error_rad: f32,
    lead_factor: f32,
    /// The boat's count of shots when the aiming error was last rolled.
    shots: Option<u32>,
    next_shot_tick: u32,
    next_homing_tick: u32,
    homing: u8,
    scope_rad: Option<f32>,
    /// For each ship, the torpedoes of the present salvo, and when the last should have arrived.
    salvos: [(u8, u32); MAX_SHIPS],
}

impl Gunner {
    /// After each shot, rolls a new aiming error and sets the wait before the next.
    pub fn update_aim(&mut self, perception: Perception, params: &SkillParams, rng: &mut Rng) {
        let own = perception.own;
        let tick = perception.tick();
        if self.shots == Some(own.combat_stats.shots) {
            return;
        }
        if self.shots.is_none() || own.homing < self.homing {
            // A full rack is spent more freely than the last one or two.
            let rest =
                params.homing_cooldown_ticks as f32 * 3.0 / f32::from(own.homing.clamp(1, 5) + 1);
            self.next_homing_tick = tick.saturating_add((rest * rng.between(0.6, 1.4)) as u32);
        }
        self.shots = Some(own.combat_stats.shots);
        self.homing = own.homing;
        self.next_shot_tick =
            tick.saturating_add((params.shot_cooldown_share * own.stats.reload_s / TICK_S) as u32);
        self.error_rad = rng.between(-1.0, 1.0) * params.aim_error_rad;
        self.lead_factor = rng.between(params.lead_factor[0], params.lead_factor[1]);
    }

    /// The bearing that the bot believes would hit, its aiming error included.
    pub fn aim_bearing_rad(&self, from: Vec3, contact: &Contact) -> f32 {
        bearing_of(
            intercept_point(from, contact.position, contact.velocity * self.lead_factor) - from,
        ) + self.error_rad
    }

    /// Fires or locks, if the boat bears on a contact that it has a clear line to.
    pub fn attack(
        &self,
        contact: &Contact,
        bearing_rad: f32,
        perception: Perception,
        params: &SkillParams,
        controls: &mut Controls,
    ) {
        let own = perception.own;
        let tick = perception.tick();
        let range_m = contact.position.distance(own.boat.position);
        let off_rad = wrap_rad(bearing_rad - own.boat.bearing_rad).abs();
        let is_ship = matches!(contact.target, Target::Ship(_));
        controls.lock = own.lock.is_some()
            || !is_ship
                && own.homing > 0
                && tick >= self.next_homing_tick
                && off_rad < 0.3
                && HOMING_RANGE_M.contains(&range_m);
        controls.fire = self.has_shot(contact, perception, params);
    }

    /// Whether a tube is ready, and the boat points at a contact in range.
    pub fn has_shot(
        &self,
        contact: &Contact,
        perception: Perception,
        params: &SkillParams,
    ) -> bool {
        let own = perception.own;
        let at = perception.own.boat.position;
        let range_m = contact.position.distance(at);
        let is_ship = matches!(contact.target, Target::Ship(_));
        let off_rad = || wrap_rad(self.aim_bearing_rad(at, contact) - own.boat.bearing_rad).abs();
        perception.tick() >= self.next_shot_tick
            && own.reload_ticks.contains(&0)
            && range_m < params.range_m + if is_ship { 15.0 } else { 0.0 }
            && off_rad() * range_m < TOLERANCE_M[usize::from(is_ship)]
            && perception.firing_solution().is_some()
    }

    /// Whether a torpedo fired now would clear a mine from the boat's path.
    pub fn has_mine_ahead(&self, perception: Perception) -> bool {
        let own = perception.own;
        let is_ahead = |offset: Vec3| {
            let along_m = offset.dot(own.boat.forward());
            MINE_RANGE_M.contains(&along_m) && offset.length_squared() - along_m * along_m < 4.0
        };
        let laid = perception.laid_mines().filter(|mine| mine.team != own.team);
        perception.tick() >= self.next_shot_tick
            && (perception.mines().map(|mine| mine.position))
                .chain(laid.map(|mine| mine.position))
                .any(|at| is_ahead(at - own.boat.position))
            && perception.firing_solution().is_none()
    }

    /// The ship to turn the periscope on: near, close to its bearing, and with no salvo on its way.
    pub fn pick_ship(&self, perception: Perception) -> Option<Target> {
        let from = perception.own.boat.position;
        let scope_rad = self.scope_rad.unwrap_or(perception.own.boat.bearing_rad);
        let cost = |contact: &Contact| {
            let Target::Ship(index) = contact.target else {
                return None;
            };
            let offset = intercept_point(from, contact.position, contact.velocity) - from;
            let (fired, due_tick) = *self.salvos.get(index.0)?;
            let is_served = fired == 0 && perception.tick() < due_tick;
            let cost = offset.length()
                + wrap_rad(bearing_of(offset) - scope_rad).abs() * 70.0
                + if is_served { 150.0 } else { 0.0 };
            (contact.is_live && contact.position.y > -3.0 && offset.length() < SCOPE_RANGE_M)
                .then_some((cost as u32, contact.target))
        };
        perception
            .contacts()
            .iter()
            .filter_map(cost)
            .min_by_key(|(cost, _)| *cost)
            .map(|(_, target)| target)
    }

    /// Turns the periscope on a ship and fires, or sweeps the horizon.
    pub fn use_periscope(
        &mut self,
        ship: Option<&Contact>,
        perception: Perception,
        params: &SkillParams,
        controls: &mut Controls,
    ) {
        let own = perception.own;
        let tick = perception.tick();
        let from = own.boat.position;
        let scope_rad = self.scope_rad.unwrap_or(own.boat.bearing_rad);
        // Magnified, and on a target that holds its course, anybody aims better.
        let aim = ship.map(|ship| {
            intercept_point(
                from,
                ship.position,
                ship.velocity * (0.75 + 0.25 * self.lead_factor),
            ) - from
        });
        let off_rad = aim.map_or(0.05, |offset| {
            wrap_rad(bearing_of(offset) + self.error_rad * 0.3 - scope_rad)
        });
        let turn_rad =
            (off_rad * 6.0).clamp(-params.scope_rad_per_s, params.scope_rad_per_s) * TICK_S;
        self.scope_rad = Some(wrap_rad(scope_rad + turn_rad));
        controls.periscope = self.scope_rad;
        if let (
            Some(&Contact {
                target: Target::Ship(index),
                ..
            }),
            Some(offset),
        ) = (ship, aim)
        {
            let range_m = offset.xz().length();
            let is_ready = own.periscope.is_some()
                && own.reload_ticks.contains(&0)
                && tick >= self.next_shot_tick;
            controls.fire = is_ready && off_rad.abs() * range_m < TOLERANCE_M[1];
            if let Some((fired, due_tick)) = self.salvos.get_mut(index.0).filter(|_| controls.fire)
            {
                *fired = (*fired + 1) % SALVO;
                *due_tick = tick + (range_m * 2.5) as u32;
            }
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_f32s(&[
            self.error_rad,
            self.lead_factor,
            self.scope_rad.unwrap_or(f32::MAX),
        ]);
        hasher.write_u32(self.next_shot_tick);
        hasher.write_u32(self.next_homing_tick);
    }
}
