//! Dodging torpedoes and rams, and shaking off a homing torpedo with the masker or the halocline.

use glam::Vec3;

use super::course::Course;
use super::skill::SkillParams;
use crate::base::maths::{FastMinMax, Rng, StateHasher, TICKS_PER_SECOND};
use crate::sim::combat::{Perception, Torpedo};

/// A torpedo that would pass this near to the hull is dodged.
const NEAR_MISS_M: f32 = 2.6;
/// A homing torpedo is shaken off from this near, which leaves time to get out of its line.
const SHAKE_OFF_M: f32 = 42.0;
const SHAKE_OFF_TICKS: u32 = 40;
/// A bot that takes over a masked boat keeps it masked for this long.
const SPAWN_MASK_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// A dodge needs this much water above or below.
const ROOM_M: f32 = 3.5;
/// The halocline is no use against a torpedo unless the boat can be through it this long before.
const CROSSING_MARGIN_S: f32 = 1.8;

#[derive(Clone, Debug)]
pub struct Evasion {
    /// Decides which torpedoes this bot overlooks.
    seed: u32,
    /// The dodge goes on until this tick, rising or diving.
    dodge_until: u32,
    rises: bool,
    mask_until: u32,
}

impl Evasion {
    pub fn new(rng: &mut Rng) -> Self {
        Self {
            seed: rng.next_u32(),
            dodge_until: 0,
            rises: false,
            mask_until: 0,
        }
    }

    /// Starts a dodge or a mask if a torpedo threatens. `roof_m` and `floor_m` are the highest and
    /// lowest that the boat can go, and `halocline_y` is given if the bot hides behind that.
    pub fn update(
        &mut self,
        perception: Perception,
        params: &SkillParams,
        [roof_m, floor_m]: [f32; 2],
        halocline_y: Option<f32>,
    ) {
        let own = perception.own;
        let tick = perception.tick();
        let at = own.boat.position;
        let seed = self.seed;
        let is_noticed = |torpedo: &&Torpedo| {
            // Seeded by the launch, so a torpedo gets the same roll each time that it is checked.
            let launch_tick = tick.wrapping_sub(torpedo.age_ticks.into());
            let roll = Rng::new(u64::from(seed ^ launch_tick) << 8 | torpedo.by.0 as u64, "")
                .between(0.0, 1.0);
            torpedo.age_ticks >= params.reaction_ticks && roll < params.alertness
        };
        if let Some(torpedo) = perception.chasing_torpedo().filter(is_noticed) {
            let range_m = torpedo.position.distance(at);
            let is_in_time = |y: &f32| {
                let crossing_s = (y - at.y).abs() / own.stats.climb_m_per_s + CROSSING_MARGIN_S;
                (floor_m + 1.0..roof_m - 1.0).contains(y)
                    && range_m > crossing_s * torpedo.speed_m_per_s
            };
            if let Some(y) = halocline_y.filter(is_in_time) {
                self.rises = y > at.y;
                self.dodge_until = tick.saturating_add(SHAKE_OFF_TICKS);
            } else if range_m < SHAKE_OFF_M {
                self.mask_until = tick.saturating_add(SHAKE_OFF_TICKS);
            }
        }
        if tick < self.dodge_until {
            return;
        }
        let rise = |prefers_up: bool| {
            let (has_headroom, has_depth) = (roof_m - at.y > ROOM_M, at.y - floor_m > ROOM_M);
            if has_headroom == has_depth {
                prefers_up
            } else {
                has_headroom
            }
        };
        // Each second gets a roll of its own, so that a careless bot is late and not just blind.
        let is_alert = || {
            let roll = Rng::new(u64::from(seed ^ (tick / TICKS_PER_SECOND)), "").between(0.0, 1.0);
            roll < params.alertness * params.alertness
        };
        if let Some(rammer) = perception.rammer().filter(|_| is_alert()) {
            self.rises = rise(at.y > rammer.position.y);
            self.dodge_until = tick.saturating_add(TICKS_PER_SECOND);
            return;
        }
        let threat = |torpedo: &Torpedo| {
            let offset = at - torpedo.position;
            let closing = torpedo.heading * torpedo.speed_m_per_s - own.boat.velocity;
            let meeting_s = offset.dot(closing) / closing.length_squared().at_least(1.0);
            let miss: Vec3 = offset - closing * meeting_s;
            let reach_m = own.stats.radius_m + NEAR_MISS_M;
            let is_near =
                miss.y.abs() < reach_m && miss.length() < reach_m + own.stats.length_m / 2.0;
            (meeting_s > 0.0 && is_near).then_some((
                (meeting_s.at_most(3.0) * TICKS_PER_SECOND as f32) as u32,
                miss.y,
            ))
        };
        let hostile = perception
            .torpedoes()
            .filter(|torpedo| torpedo.team != own.team && !torpedo.is_lost())
            .filter(is_noticed);
        if let Some((ticks, above_m)) = hostile.filter_map(threat).min_by_key(|(ticks, _)| *ticks) {
            // A boat that is already climbing or diving leaves the line soonest by stopping.
            self.rises = rise(above_m - own.boat.velocity.y * 0.8 > 0.0);
            self.dodge_until = tick.saturating_add(ticks + 6);
        }
    }

    /// Changes a course's height while a dodge lasts.
    pub fn dodge(&self, course: &mut Course, tick: u32, [roof_m, floor_m]: [f32; 2]) {
        if tick < self.dodge_until {
            course.height_m = if self.rises { roof_m } else { floor_m };
        }
    }

    /// Keeps the masker on while the boat gathers way.
    pub fn keep_masked(&mut self, tick: u32) {
        self.mask_until = tick.saturating_add(SPAWN_MASK_TICKS);
    }

    /// Whether the masker is needed, against a homing torpedo or an ambush.
    pub fn needs_mask(&self, tick: u32) -> bool {
        tick < self.mask_until
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        [self.dodge_until, self.rises.into(), self.mask_until]
            .into_iter()
            .for_each(|number| hasher.write_u32(number));
    }
}
