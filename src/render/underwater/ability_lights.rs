//! The lights by which abilities are seen: a laid mine's lamp, a ram's bow wave and a mender's torches.
//!
//! Each is a formula of the battle's state and the tick, so none needs a particle.

use std::f32::consts::TAU;

use glam::Vec3;

use super::LampBatch;
use super::rim::team_colour;
use crate::base::assets::Colour;
use crate::base::maths::{cycle_phase, direction, ramp, rough_sine, unit_vector};
use crate::sim::combat::{Battle, LaidMine, Sub, SubId};
use crate::sim::sea::{AbilityEffect, MendStats};

const DANGER: Colour = Colour::hex(0xff2818);
const HEAT: Colour = Colour::hex(0xffa030);
const TORCH: Colour = Colour::hex(0xfff0a0);
/// Under three beats a second, which is safe for eyes that flashes trouble.
const PULSE_TICKS: u32 = 30;
/// The largest radius on the screen.
const LARGEST_PX: f32 = 8.0;
/// A ring round a mine shows its trigger's reach, from this near.
const RING_LIGHTS: u8 = 10;
const RING_SEEN_M: [f32; 2] = [60.0, 50.0];
const WAVE_LIGHTS: u8 = 12;
const TORCH_LIGHTS: u8 = 5;
const BEAM_LIGHTS: u8 = 7;

/// Adds the lights that a boat can see. `opacity` says how plainly each boat shows.
#[inline(never)]
pub fn add_ability_lights(
    lamps: &mut LampBatch,
    battle: &Battle,
    watched: SubId,
    opacity: &dyn Fn(SubId) -> f32,
) {
    let mut lights = Lights {
        lamps,
        tick: battle.tick,
    };
    let perception = battle.perception(watched);
    let own = perception.own;
    // Every mine has its lamp, however little room that leaves for the rest.
    for mine in perception.laid_mines() {
        lights.mine_lamp(mine, own);
    }
    for (id, sub) in battle.subs.with_ids() {
        let alpha = if id == watched { 1.0 } else { opacity(id) };
        match sub
            .active_ability()
            .filter(|_| alpha > 0.0)
            .map(|it| it.does)
        {
            Some(AbilityEffect::Ram(stats)) => lights.bow_wave(sub, *stats.reach_m, alpha),
            Some(AbilityEffect::Mend(stats)) => lights.mending(id, stats, battle, opacity, alpha),
            _ => {}
        }
    }
    for mine in perception.laid_mines().filter(|it| it.team != own.team) {
        lights.mine_ring(mine, battle, own);
    }
}

struct Lights<'a, 'b, 'f> {
    lamps: &'a mut LampBatch<'b, 'f>,
    tick: u32,
}

impl Lights<'_, '_, '_> {
    fn glow(&mut self, at: Vec3, radius_m: f32, colour: Colour, alpha: f32) {
        (self.lamps).add_light(at, radius_m, LARGEST_PX, colour, alpha);
    }

    /// The place in a cycle of one of some lights that are evenly spaced round it, from 0 to 1.
    fn phase(&self, number: u8, count: u8, period_ticks: u32) -> f32 {
        let start = u32::from(number) * period_ticks / u32::from(count);
        cycle_phase(self.tick.wrapping_add(start), period_ticks)
    }

    /// A lamp in its side's colour. An enemy's throbs.
    fn mine_lamp(&mut self, mine: &LaidMine, own: &Sub) {
        let lamp = mine.position + Vec3::Y * 1.3;
        if mine.team == own.team {
            return self.glow(lamp, 0.6, team_colour(mine.team), 1.0);
        }
        let pulse = rough_sine(cycle_phase(self.tick, PULSE_TICKS));
        self.glow(lamp, 1.1 + 0.3 * pulse, DANGER, 1.0);
    }

    /// A ring round an enemy's mine, which swells as that arms.
    fn mine_ring(&mut self, mine: &LaidMine, battle: &Battle, own: &Sub) {
        let range_m = mine.position.distance(own.boat.position);
        let alpha = 0.8 * ramp(range_m, RING_SEEN_M[0], RING_SEEN_M[1]);
        let Some(stats) = LaidMine::stats(&battle.subs[mine.by]).filter(|_| alpha > 0.0) else {
            return;
        };
        let armed = ramp(mine.age_ticks.into(), 0.0, LaidMine::ARMING_TICKS.into());
        for number in 0..RING_LIGHTS {
            let way = direction(self.phase(number, RING_LIGHTS, 900) * TAU, 0.0);
            self.glow(
                mine.position + way * *stats.trigger_m * armed,
                0.4,
                DANGER,
                alpha,
            );
        }
    }

    /// A cone of hot water that streams back from the bow, and is as wide as the ram reaches.
    fn bow_wave(&mut self, sub: &Sub, reach_m: f32, alpha: f32) {
        let ahead = sub.boat.forward();
        let abeam = direction(sub.boat.bearing_rad, 0.0).cross(Vec3::Y);
        let tip = sub.boat.position + ahead * (sub.stats.length_m / 2.0 + 0.5);
        self.glow(tip, 1.6, HEAT, alpha);
        for number in 0..WAVE_LIGHTS {
            let back = self.phase(number, WAVE_LIGHTS, 24);
            let spoke = unit_vector(f32::from(number) * 2.4) * (reach_m * back.sqrt());
            let at = tip - ahead * (back * 5.0) + abeam * spoke.x + Vec3::Y * (spoke.y * 0.7);
            self.glow(at, 0.7, HEAT, alpha * ramp(back, 1.0, 0.6));
        }
    }

    /// Torches that wander over the hull, and a stream of them to each friend that is being mended.
    fn mending(
        &mut self,
        id: SubId,
        stats: MendStats,
        battle: &Battle,
        opacity: &dyn Fn(SubId) -> f32,
        alpha: f32,
    ) {
        let sub = &battle.subs[id];
        let (from, hull) = (sub.boat.position, sub.capsule());
        let abeam = direction(sub.boat.bearing_rad, 0.0).cross(Vec3::Y);
        for number in 0..TORCH_LIGHTS {
            let along = self.phase(number, TORCH_LIGHTS, 100);
            let spoke = unit_vector(f32::from(number) * 2.4 + along * 9.0) * (hull.radius + 0.7);
            let at = hull.a.lerp(hull.b, along) + abeam * spoke.x + Vec3::Y * spoke.y;
            self.glow(at, 0.45, TORCH, alpha * ramp((along - 0.5).abs(), 0.5, 0.4));
        }
        for (other, friend) in battle.subs.with_ids() {
            let is_mended = other != id
                && friend.team == sub.team
                && friend.is_near(from, *stats.range_m)
                && friend.health() < 1.0;
            for number in (0..BEAM_LIGHTS).filter(|_| is_mended && opacity(other) > 0.0) {
                let at = from.lerp(friend.boat.position, self.phase(number, BEAM_LIGHTS, 70));
                self.glow(at, 0.5, TORCH, alpha);
            }
        }
    }
}
