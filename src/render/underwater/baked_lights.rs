//! Bakes the pools of light that a map's lamps and pockets throw on its scenery.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::base::maths::{FastMinMax, to_u8};
use crate::render::mesh::MeshPacker;
use crate::sim::sea::Lights;
use crate::sim::sea::map::BLOCK_M;

/// A block is baked in one tick, so it takes no more lights than this, however a map piles them up.
const MAX_LIGHTS: usize = 16;
/// A block's rock and landmarks are lit as far as this from its middle.
const BLOCK_REACH_M: f32 = BLOCK_M * 0.8;
/// Beside a light, a surface gains this many times its own colour, and so many levels besides.
const GAIN: f32 = 2.6;
const LEVELS: f32 = 70.0;

/// Brightens all that has been packed of the block whose north-west corner is at `origin`.
pub fn bake_lights(packer: &mut MeshPacker, origin: Vec3, lights: &Lights) {
    let middle = origin + Vec3::new(BLOCK_M, 0.0, BLOCK_M) / 2.0;
    let near = lights.reaching(middle, BLOCK_REACH_M).take(MAX_LIGHTS);
    let near: ArrayVec<_, MAX_LIGHTS> = near
        .map(|it| {
            (
                it.position - origin,
                1.0 / (it.reach_m * it.reach_m),
                it.colour.0,
            )
        })
        .collect();
    if near.is_empty() {
        return;
    }
    packer.recolour(|at, colour| {
        let mut light = Vec3::ZERO;
        for &(position, per_m2, tint) in &near {
            let share = 1.0 - position.distance_squared(at) * per_m2;
            if share > 0.0 {
                light += tint * (share * share);
            }
        }
        if light != Vec3::ZERO {
            let own = Vec3::new(colour[0].into(), colour[1].into(), colour[2].into());
            let lit = own + (own * GAIN + LEVELS) * light;
            // What is too bright keeps its hue.
            let most = lit.x.at_least(lit.y).at_least(lit.z);
            let lit = if most > 255.0 {
                lit * (255.0 / most)
            } else {
                lit
            };
            *colour = [to_u8(lit.x), to_u8(lit.y), to_u8(lit.z)];
        }
    });
}
