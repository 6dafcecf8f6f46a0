//! A mission's searchlights. A beam shows any boat that it falls on to the other team.

use glam::Vec3;

use crate::base::maths::{Capsule, cycle_phase, direction, rough_sine};
use crate::sim::combat::{Battle, PLAYER, Sub, has_line_of_sight};
use crate::sim::mission::script::SearchlightDef;
use crate::sim::sea::World;
use crate::sim::time::ticks;

const BEAM_RADIUS_M: f32 = 1.5;

#[derive(Clone, Debug)]
pub struct Searchlight {
    pub position: Vec3,
    bearing_rad: f32,
    swing_rad: f32,
    period_ticks: u32,
}

impl Searchlight {
    pub const REACH_M: f32 = 26.0;

    pub(super) fn new(def: &SearchlightDef, world: &World) -> Self {
        Self {
            position: def.at.get_ref().position(world),
            bearing_rad: def.bearing_deg.to_radians(),
            swing_rad: def.swing_deg.to_radians(),
            period_ticks: ticks(*def.period_s),
        }
    }

    /// From the lamp to the end of its beam, at a tick of the battle.
    #[inline(never)]
    pub fn beam(&self, tick: u32) -> Vec3 {
        let swung_rad = self.swing_rad * rough_sine(cycle_phase(tick, self.period_ticks));
        direction(self.bearing_rad, swung_rad - std::f32::consts::FRAC_PI_2) * Self::REACH_M
    }

    fn falls_on(&self, sub: &Sub, tick: u32, world: &World) -> bool {
        let reach_m = Self::REACH_M + sub.stats.length_m;
        if sub.boat.position.distance_squared(self.position) > reach_m * reach_m {
            return false;
        }
        let beam = Capsule {
            a: self.position,
            b: self.position + self.beam(tick),
            radius: BEAM_RADIUS_M,
        };
        let hull = sub.capsule();
        let (in_beam, on_hull) = beam.nearest_points(&hull);
        in_beam.distance(on_hull) < beam.radius + hull.radius
            && has_line_of_sight(world, self.position, on_hull)
    }
}

/// Makes a contact of each unmasked boat in a beam, and returns whether the player's is one.
#[inline(never)]
pub(super) fn reveal_lit_boats(lights: &[Searchlight], battle: &mut Battle, world: &World) -> bool {
    let mut is_player_lit = false;
    for id in battle.subs.ids() {
        let sub = &battle.subs[id];
        if sub.is_afloat()
            && !sub.is_masked
            && (lights.iter()).any(|light| light.falls_on(sub, battle.tick, world))
        {
            battle.reveal(id);
            is_player_lit |= id == PLAYER;
        }
    }
    is_player_lit
}
