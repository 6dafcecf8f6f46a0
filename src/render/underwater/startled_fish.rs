//! Draws the silver fish that a masked or unfound boat puts up.
//!
//! The school can't be relied on for this: it is out of sight at the range of a fight, it may have no
//! shoal at that spot, and it may be shed. So these few are apart from it, and have no state. Each
//! idles by the hull, flashes, darts off and fades, by a formula of the tick.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::fish::FishUniforms;
use crate::base::maths::{Capsule, FastMinMax, TICK_S, cycle_phase, hash_cell, ramp, to_i16};
use crate::gpu::frame::Program;
use crate::render::{DrawState, FrameBuilder, StereoCamera, materials};
use crate::sim::sea::map::SPECIES;

/// How many there are round one boat, and round all of them.
const FISH_PER_BOAT: usize = 36;
const MAX_FISH: usize = 72;
/// A boat's fish are in this many parties, which take fright in turn.
const PARTIES: u32 = 3;
const FRIGHT_TICKS: u32 = 66;
/// The share of that time for which a party idles, before it darts off.
const IDLE_SHARE: f32 = 0.2;
const DART_M: f32 = 4.0;
/// They are this long, but never fewer pixels than this.
const LENGTH_M: f32 = 1.3;
const LENGTH_PX: f32 = 10.0;
/// They lie in a box of this size about the eye.
const BOX_M: f32 = 256.0;
const BACK: Vec3 = Vec3::new(0.55, 0.68, 0.8);
const FLANK: Vec3 = Vec3::new(1.2, 1.2, 1.2);

/// A hull that is not drawn, and that fish betray.
#[derive(Clone, Copy, Debug)]
pub struct HiddenHull {
    pub hull: Capsule,
    pub velocity: Vec3,
    /// How plainly its fish show, from 0 to 1.
    pub strength: f32,
    /// Tells its fish from those of other boats.
    pub seed: u32,
}

impl HiddenHull {
    /// Each hull takes the uniforms of one species.
    pub const MAX: usize = SPECIES;
}

/// A vertex of `fish.v.pica`. Its vectors run east, south and up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FishVertex {
    position: [i16; 3],
    fade_and_species: u8,
    id: u8,
    velocity: [i16; 3],
    turning: i16,
}

/// Draws them after the blur and with no fog, so that they stand out from the school at any range.
#[inline(never)]
pub fn draw_startled_fish(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    hulls: &[HiddenHull],
    tick: u32,
) {
    let mut uniforms = FishUniforms::new(Vec3::ZERO, Vec3::ZERO, BOX_M, BOX_M);
    let mut count = 0;
    for (slot, hidden) in hulls.iter().enumerate().take(HiddenHull::MAX) {
        let Capsule { a, b, radius } = hidden.hull;
        let middle = a.midpoint(b) - camera.position;
        if !camera.sees(middle, (b - a).abs() + radius + DART_M, 2.0 * camera.far_m) {
            continue;
        }
        let half_m = (middle.length() * (LENGTH_PX / camera.focal_px())).at_least(LENGTH_M) / 2.0;
        let shape = [half_m, 0.36 * half_m, 0.17 * half_m, cycle_phase(tick, 8)];
        uniforms.set_species(slot, shape, BACK.extend(0.0), FLANK);
        for number in 0..FISH_PER_BOAT.min(MAX_FISH / hulls.len()) as u32 {
            if let Some(vertex) = builder.free_vertex(count) {
                *vertex = fish(hidden, slot, number, camera, tick);
                count += 1;
            }
        }
    }
    if count > 0 {
        let points = builder.commit_vertices::<FishVertex>(count);
        let draw_state = DrawState(Program::FarFish, &materials::FLASHING, [None; _]);
        builder.draw(draw_state, &uniforms.0, points);
    }
}

#[inline(always)]
fn fish(
    hidden: &HiddenHull,
    slot: usize,
    number: u32,
    camera: &StereoCamera,
    tick: u32,
) -> FishVertex {
    let clock = tick.wrapping_add(number % PARTIES * (FRIGHT_TICKS / PARTIES) + hidden.seed * 7);
    let age = cycle_phase(clock, FRIGHT_TICKS);
    let bits = hash_cell(hidden.seed, (clock / FRIGHT_TICKS) as i32, number as i32).to_le_bytes();
    let [along, across, upward, pace] = bits.map(|byte| f32::from(byte) / 255.0);
    // They flee across the view, where they show their flanks and leave the hull's shape empty.
    let way = (camera.right * (across - 0.5) + camera.up * (0.7 * (upward - 0.5)))
        .normalize_or(camera.up);
    let left = ramp(age, 1.0, IDLE_SHARE);
    let darted_m = DART_M * (0.5 + 0.5 * pace) * (1.0 - left * left * left);
    let Capsule { a, b, radius } = hidden.hull;
    let at = a.lerp(b, along) + way * (radius + 0.4 + darted_m + age)
        - hidden.velocity * (age * FRIGHT_TICKS as f32 * TICK_S * 0.5)
        - camera.position;
    let alpha = hidden.strength * (age * 8.0).at_most(left * 3.0).at_most(1.0);
    let flash = if age < IDLE_SHARE { 0.0 } else { left };
    let packed = |it: Vec3| [to_i16(it.x), to_i16(it.z), to_i16(it.y)];
    FishVertex {
        position: packed(at * (65536.0 / BOX_M)),
        fade_and_species: 8 * (31.5 - 31.0 * alpha) as i32 as u8 + 2 * slot as u8,
        id: bits[3],
        velocity: packed(way * 4096.0),
        turning: to_i16(flash * 600.0),
    }
}
