//! Draws shafts of light under the surface or a pocket of air, and the streaks in a current. Each is
//! one vertex, and a geometry shader shapes it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::SeaLight;
use crate::base::maths::{
    Capsule, FastMinMax, TICK_S, cycle_phase, floor, hash_cell, ramp, rough_sine, smooth_ramp,
    to_u8, unit_vector,
};
use crate::gpu::frame::{Program, Sampled};
use crate::render::mesh::STEPS_PER_M;
use crate::render::{DrawState, FrameBuilder, StereoCamera, materials};
use crate::sim::sea::Currents;
use crate::sim::sea::map::RoofDef;

/// One shaft may hang from each square of this size.
const GRID_M: f32 = 17.0;
/// Shafts show between these distances.
const NEAREST_M: f32 = 18.0;
const REACH_M: f32 = 62.0;
const LENGTH_M: f32 = 27.0;
/// From a shaft's top to its end.
const DOWN: Vec3 = Vec3::new(
    SeaLight::TO_SUN.x * -LENGTH_M,
    SeaLight::TO_SUN.y * -LENGTH_M,
    SeaLight::TO_SUN.z * -LENGTH_M,
);

/// The most screens that shafts fill. They narrow as what is left of the frame's goal falls from the
/// second figure to the first.
const FILL: f32 = 0.3;
const SPARE_FILL: [f32; 2] = [0.0, 0.45];

/// A pocket has this many shafts, which are this long and show from this far.
const POCKET_SHAFTS: u8 = 4;
const POCKET_DOWN: Vec3 = Vec3::new(-3.0, -42.0, -2.0);
const POCKET_REACH_M: f32 = 100.0;
/// One streak may run through each square of this size, in a box of so many ahead of the eye.
const STREAK_GRID_M: f32 = 6.0;
const STREAK_SQUARES: i32 = 10;
const STREAK_M: f32 = 9.0;
const STREAK_TICKS: u32 = 150;
/// Streaks lie at heights that repeat over this.
const STREAK_COLUMN_M: f32 = 20.0;

/// A vertex of `shaft.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShaftVertex {
    middle: [i16; 3],
    half_width_cm: u8,
    alpha: u8,
}

/// Writes shafts that all lie one way into the vertex stream.
pub(super) struct ShaftBatch<'a, 'f> {
    pub builder: &'a mut FrameBuilder<'f>,
    pub count: usize,
}

impl ShaftBatch<'_, '_> {
    /// `middle` is relative to the camera, and must be within 128 m for its steps to fit.
    pub fn add(&mut self, middle: Vec3, half_width_cm: f32, alpha: f32) {
        if alpha >= 0.01
            && let Some(slot) = self.builder.free_vertex(self.count)
        {
            let steps = (middle * STEPS_PER_M).as_ivec3();
            *slot = ShaftVertex {
                middle: [steps.x as i16, steps.y as i16, steps.z as i16],
                half_width_cm: to_u8(half_width_cm),
                alpha: to_u8(alpha * 255.0 + 0.5),
            };
            self.count += 1;
        }
    }

    /// Records the one draw. `down` runs from the bright end of each to its faint one.
    pub fn finish(self, sheet: Sampled, down: Vec3) {
        if self.count > 0 {
            let points = self.builder.commit_vertices::<ShaftVertex>(self.count);
            let draw_state = DrawState(Program::Shaft, &materials::GLOW, [Some(sheet), None, None]);
            (self.builder).draw(draw_state, &[down.extend(0.0).into()], points);
        }
    }
}

/// The share of their width that shafts have room for.
fn affordable_share(builder: &FrameBuilder) -> f32 {
    ramp(builder.spare_fill(), SPARE_FILL[0], SPARE_FILL[1])
}

/// `sheet` is the additive one. `share` scales the shafts' width and brightness.
#[inline(never)]
pub(super) fn draw(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    light: &SeaLight,
    sheet: Sampled,
    tick: u32,
    share: f32,
) {
    let share = share * affordable_share(builder);
    let brightness = light.daylight();
    let strength = 0.3 * (share * 3.0).at_most(1.0) * brightness * brightness;
    let span =
        |metres: f32| floor((metres - REACH_M) / GRID_M)..floor((metres + REACH_M) / GRID_M) + 1;
    let to_middle = DOWN / 2.0 - camera.position;
    let eastward = span(camera.position.x);
    let mut batch = ShaftBatch { builder, count: 0 };
    for south in span(camera.position.z) {
        for east in eastward.clone() {
            let bits = hash_cell(4, east, south);
            let byte = |number: u32| (bits >> (8 * number) & 255) as f32 / 256.0;
            let top = Vec3::new(east as f32 + byte(0), 0.0, south as f32 + byte(1)) * GRID_M;
            let middle = top + to_middle;
            if middle.dot(camera.forward) < -LENGTH_M / 2.0 {
                continue;
            }
            let distance_m = middle.with_y(0.0).length();
            if !(NEAREST_M..REACH_M).contains(&distance_m)
                || !camera.sees(middle, DOWN.abs() / 2.0 + 3.0, REACH_M)
            {
                continue;
            }
            let girth = byte(3);
            let shimmer = rough_sine(cycle_phase(tick, 260 + (girth * 200.0) as u32) + byte(2));
            let alpha = strength
                * (light.clarity(distance_m) * 4.0).at_most(1.0)
                * (0.55 + 0.45 * shimmer)
                * smooth_ramp(distance_m, NEAREST_M, 28.0)
                * smooth_ramp(distance_m, REACH_M, 36.0);
            batch.add(middle, (90.0 + 150.0 * girth) * share * brightness, alpha);
        }
    }
    if batch.count > 0 {
        batch.builder.spend_fill(FILL * share * brightness);
    }
    batch.finish(sheet, DOWN);
}

/// Draws the light that falls from each pocket of a roof.
#[inline(never)]
pub(super) fn draw_under_pockets(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    roof: &RoofDef,
    sheet: Sampled,
    tick: u32,
    share: f32,
) {
    let share = share * affordable_share(builder);
    let mut batch = ShaftBatch { builder, count: 0 };
    for pocket in &roof.pockets {
        let centre =
            Vec3::new(pocket.at.0.x, 0.0, pocket.at.0.y) + POCKET_DOWN / 2.0 - camera.position;
        if !camera.sees(
            centre,
            POCKET_DOWN.abs() / 2.0 + *pocket.radius_m,
            POCKET_REACH_M,
        ) {
            continue;
        }
        for number in 0..POCKET_SHAFTS {
            let place = f32::from(number);
            let out = unit_vector(place * 2.4) * *pocket.radius_m * (0.3 + 0.15 * place);
            let middle = centre + Vec3::new(out.x, 0.0, out.y);
            let distance_m = middle.length();
            let shimmer = rough_sine(cycle_phase(tick, 240 + 37 * u32::from(number)));
            let alpha = (0.3 + 0.1 * shimmer)
                * ramp(distance_m, POCKET_REACH_M, 70.0)
                * smooth_ramp(middle.with_y(0.0).length(), NEAREST_M, 30.0);
            batch.add(middle, 250.0 * share, alpha);
            let shaft = Capsule {
                a: camera.position + middle - POCKET_DOWN / 2.0,
                b: camera.position + middle + POCKET_DOWN / 2.0,
                radius: 3.75 * share,
            };
            batch
                .builder
                .spend_fill(camera.share_covered_by(&shaft) * (alpha * 100.0).at_most(1.0));
        }
    }
    batch.finish(sheet, POCKET_DOWN);
}

/// Draws streaks that run with the water, so that a current shows from outside it.
#[inline(never)]
pub(super) fn draw_streaks(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    currents: &Currents,
    sheet: Sampled,
    tick: u32,
) {
    let half_m = STREAK_GRID_M * STREAK_SQUARES as f32 / 2.0;
    let corner = (camera.position + camera.forward * (half_m + 4.0) - half_m) / STREAK_GRID_M;
    let (west, north) = (floor(corner.x), floor(corner.z));
    let mut batch = ShaftBatch { builder, count: 0 };
    let mut flow = Vec3::ZERO;
    for south in north..north + STREAK_SQUARES {
        for east in west..west + STREAK_SQUARES {
            let spot = Vec2::new(east as f32, south as f32) * STREAK_GRID_M;
            let velocity = currents.at(Vec3::new(spot.x, 0.0, spot.y));
            if velocity.length_squared() < 1.0 {
                continue;
            }
            let [x, y, z, lag] = hash_cell(9, east, south)
                .to_le_bytes()
                .map(|it| f32::from(it) / 256.0);
            let fraction = |number: f32| number - floor(number) as f32;
            let age = fraction(cycle_phase(tick, STREAK_TICKS) + lag);
            let level = fraction(y - camera.position.y / STREAK_COLUMN_M + 0.7);
            let offset = spot + Vec2::new(x - 0.5, z - 0.5) * STREAK_GRID_M;
            let middle = (Vec3::new(offset.x, 0.0, offset.y) - camera.position)
                .with_y((level - 0.7) * STREAK_COLUMN_M)
                + velocity * ((age - 0.5) * STREAK_TICKS as f32 * TICK_S);
            let ahead_m = middle.dot(camera.forward);
            let alpha = 2.0
                * (age * (1.0 - age))
                * ramp(level * (1.0 - level), 0.0, 0.1)
                * ramp(ahead_m, 10.0, 16.0).at_most(ramp(ahead_m, 2.0 * half_m, 1.3 * half_m))
                * ramp(camera.position.y + middle.y, -1.0, -3.0);
            flow += velocity;
            batch.add(middle, 12.0 + 0.5 * ahead_m, alpha);
        }
    }
    batch.finish(sheet, flow.normalize_or(Vec3::X) * -STREAK_M);
}
