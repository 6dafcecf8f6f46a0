//! The camera that watches a giant go down, between the blow that wins a mission and its ending.

use glam::Vec3;

use crate::base::maths::{FastMinMax, TICK_S, TICKS_PER_SECOND, direction};
use crate::render::Obstacles;
use crate::sim::combat::{PLAYER, Sub, has_line_of_sight};
use crate::sim::mission::{CutsceneCamera, Outcome, PlaySession};
use crate::sim::sea::World;

/// The player sees their own hit land before the cut.
const CUT_TICKS: u32 = TICKS_PER_SECOND / 2;
/// A giant that was sunk longer ago than this is old news.
const LAST_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// Angles from the bow that the camera tries, best first, each on the player's side and then the other.
const ANGLES_RAD: [f32; 4] = [1.3, 1.8, 0.8, 2.3];
const ORBIT_RAD_PER_S: f32 = 0.06;
/// It stands this many of the hull's lengths off, and draws back by this many in a second.
const RANGE: [f32; 2] = [1.05, 0.04];
const ELEVATION_RAD: f32 = 0.12;
const CLEARANCE_M: f32 = 3.2;

#[derive(Clone, Copy, Debug, Default)]
pub struct DeathCamera {
    /// From the wreck to the camera at the cut, once that is chosen.
    bearing_rad: Option<f32>,
}

impl DeathCamera {
    /// This tick's shot, if there is a giant to watch.
    pub fn shot(&mut self, session: &PlaySession, world: &World) -> Option<CutsceneCamera> {
        (session.result()).filter(|result| result.outcome == Outcome::Won)?;
        let battle = &session.battle;
        let (giant, age_ticks) = battle.subs.iter().find_map(|sub| {
            let age_ticks = battle.tick.wrapping_sub(sub.sunk_at?);
            (sub.stats.is_giant() && (CUT_TICKS..LAST_TICKS).contains(&age_ticks))
                .then_some((sub, age_ticks))
        })?;
        let player = battle.subs[PLAYER].boat.position;
        let bearing_rad =
            *(self.bearing_rad).get_or_insert_with(|| clearest_bearing(giant, player, world));
        let eye = eye(giant, bearing_rad, age_ticks as f32 * TICK_S, world);
        let eye = Obstacles { world, hulls: &[] }.push_out(eye, CLEARANCE_M);
        Some(CutsceneCamera {
            eye: eye.with_y(eye.y.at_most(-CLEARANCE_M)),
            subject: giant.boat.position,
        })
    }
}

fn eye(giant: &Sub, bearing_rad: f32, age_s: f32, world: &World) -> Vec3 {
    let range_m = giant.stats.length_m * (RANGE[0] + RANGE[1] * age_s);
    let way = direction(bearing_rad + ORBIT_RAD_PER_S * age_s, ELEVATION_RAD);
    let eye = giant.boat.position + way * range_m;
    eye.with_y(
        eye.y
            .at_least(world.seabed.height(eye.x, eye.z) + CLEARANCE_M),
    )
}

/// The bearing from which the least of the shot has rock, or the player's boat, in the way.
#[cold]
fn clearest_bearing(giant: &Sub, player: Vec3, world: &World) -> f32 {
    let boat = &giant.boat;
    let side = (player - boat.position)
        .dot(boat.forward().cross(Vec3::Y))
        .signum();
    let blocked_count = |bearing_rad: &f32| {
        let eyes = [0.5, 4.0, 7.5].map(|age_s| eye(giant, *bearing_rad, age_s, world));
        let is_blocked = |&&eye: &&Vec3| {
            world.sphere_push_out(eye, CLEARANCE_M - 0.5).is_some()
                || !has_line_of_sight(world, eye, boat.position)
                || player.distance(eye.midpoint(boat.position)) < 0.4 * giant.stats.length_m
        };
        eyes.iter().filter(is_blocked).count()
    };
    let turns = ANGLES_RAD
        .into_iter()
        .flat_map(|it| [it * side, -it * side]);
    let bearings = turns.map(|turn| boat.bearing_rad + turn);
    bearings
        .min_by_key(blocked_count)
        .unwrap_or(boat.bearing_rad)
}
