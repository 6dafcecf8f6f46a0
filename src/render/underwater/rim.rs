//! The rim light that shows a boat's team, whatever its paint.
//!
//! It is a small texture. Across it runs how squarely a surface faces the eye, and down each team's
//! half the rim grows broader. An enemy is dark within its rim, and a friend is pale, so the two
//! differ by more than hue and each shows against both bright water and dark.

use crate::base::assets::Colour;
use crate::base::maths::{ramp, smooth_ramp};
use crate::gpu::frame::{Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image};
use crate::sim::combat::Team;
use crate::sim::sea::marker_colours::ENEMY;

const COLUMNS: usize = 16;
const ROWS_PER_TEAM: usize = 4;
/// A rim is thinnest up to the first distance from the eye, and broadest from the second.
const BROADENS_M: [f32; 2] = [18.0, 60.0];

/// The colour of a team's rims and lamps. The enemy's is that of its markers, which no fish has.
pub fn team_colour(team: Team) -> Colour {
    match team {
        Team::Blue => Colour::hex(0x90e8ff),
        Team::Red => ENEMY.mix(Colour::WHITE, 0.14),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rims(pub(super) Sampled);

impl Rims {
    pub fn new(resources: &mut GpuResources) -> Self {
        let image = Image::from_fn(COLUMNS, 2 * ROWS_PER_TEAM, |x, y| {
            let facing = (x as f32 + 0.5) / COLUMNS as f32;
            let far = (y % ROWS_PER_TEAM) as f32 / (ROWS_PER_TEAM - 1) as f32;
            let inner = 0.4 + 0.22 * far;
            let rim = smooth_ramp(facing, inner, inner - 0.3);
            let (team, body, cover) = if y < ROWS_PER_TEAM {
                (Team::Blue, Colour::hex(0xd8f4ff), 0.18)
            } else {
                (Team::Red, Colour::hex(0x200418), 0.7)
            };
            let body_alpha = cover * far;
            let alpha = body_alpha + (0.75 + 0.25 * far - body_alpha) * rim;
            // Its outer edge is pale, to show against water of the team's own hue.
            let light = team_colour(team).mix(Colour::WHITE, 0.45 * ramp(facing, 0.4, 0.1));
            let colour = body.mix(light, rim / (rim + body_alpha * (1.0 - rim) + 1e-3));
            colour.with_alpha(alpha)
        });
        Self(resources.create_texture(image.to_texture(
            TextureFormat::Rgba8,
            TextureFilter::Linear,
            Wrap::Clamp,
        )))
    }

    /// The texture coordinate of a team's rim at a distance from the eye.
    pub(super) fn row(team: Team, distance_m: f32) -> f32 {
        let first = if team == Team::Blue { 0 } else { ROWS_PER_TEAM };
        let broader = ramp(distance_m, BROADENS_M[0], BROADENS_M[1]) * (ROWS_PER_TEAM - 1) as f32;
        (first as f32 + 0.5 + broader) / (2 * ROWS_PER_TEAM) as f32
    }
}
