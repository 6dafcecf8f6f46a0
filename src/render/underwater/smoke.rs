//! Draws the smoke that rises from landmarks, as puffs that keep no state.
//!
//! It writes no depth and comes before the enemy's boats, so it hides nothing that the rules say is seen.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::SeaLight;
use super::particles::{EMBER, FLAME, ParticleVertex};
use super::sprite_sheets::AlphaSprite;
use crate::base::assets::Colour;
use crate::base::assets::model::point;
use crate::base::maths::{FastMinMax, cycle_phase, floor, ramp, rough_sine};
use crate::render::{FrameBuilder, QuadMaterial, StereoCamera, TOP_SIZE};
use crate::sim::sea::World;

/// All the puffs of a frame shrink together, to cover at most this share of the screen.
const FILL: f32 = 0.25;
/// A column has this many puffs. Each takes so long to rise so far, and grows between these radii.
const PUFFS: u8 = 10;
const RISE_TICKS: u32 = 400;
const RISE_M: f32 = 15.0;
const RADII_M: [f32; 2] = [1.6, 4.0];
/// Four columns. Any more that are in view are left out.
const MAX_PUFFS: usize = 4 * PUFFS as usize;
const ASH: Colour = Colour::hex(0x887078);
/// The opacity of smoke that is under the halocline, to an eye above it.
const ACROSS_OPACITY: f32 = 0.45;

/// Where a column of smoke starts.
#[derive(Clone, Copy, Debug)]
pub struct SmokeSource {
    at: Vec3,
    scale: f32,
}

impl SmokeSource {
    /// Those of a world's landmarks.
    pub fn all(world: &World) -> Vec<Self> {
        let sources = world.landmarks.iter().filter_map(|landmark| {
            let mouth = point(landmark.model.smoke.as_ref()?);
            Some(Self {
                at: landmark.to_world.transform_point3(mouth),
                scale: landmark.to_world.matrix3.y_axis.length(),
            })
        });
        sources.collect()
    }
}

struct Puff {
    /// From the eye.
    at: Vec3,
    radius_m: f32,
    age: f32,
    alpha: f32,
}

/// `halocline_m` is the layer's height over the eye.
#[inline(never)]
pub(super) fn draw(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    (light, material): (&SeaLight, &QuadMaterial),
    sources: &[SmokeSource],
    halocline_m: Option<f32>,
    tick: u32,
) {
    let mut puffs = ArrayVec::<Puff, MAX_PUFFS>::new();
    let mut area_px = 0.0;
    let ceiling_m = (halocline_m.filter(|it| *it > 0.0)).unwrap_or(-camera.position.y);
    let floor_m = (halocline_m.filter(|it| *it < 0.0)).unwrap_or(f32::MIN);
    let risen = cycle_phase(tick, RISE_TICKS) * f32::from(PUFFS);
    let newest = floor(risen);
    for &SmokeSource { at: mouth, scale } in sources {
        let foot = mouth - camera.position;
        let half = Vec3::new(0.4, 0.7, 0.4) * (RISE_M * scale);
        if !camera.sees(foot + Vec3::Y * half.y, half, light.visibility_m()) {
            continue;
        }
        // The oldest first, so that the hot ones lie over them.
        for older in (0..i32::from(PUFFS)).rev() {
            let age = (risen - (newest - older) as f32) / f32::from(PUFFS);
            // A puff keeps its own way to the side as it rises.
            let turns = (newest - older) as f32 * 0.3 + mouth.x;
            let aside = Vec3::new(rough_sine(turns), 0.0, rough_sine(turns + 0.25)) * 1.9;
            let at = foot + (aside + Vec3::Y * RISE_M * (0.6 + 0.4 * age)) * (age * scale);
            let ahead_m = at.dot(camera.forward);
            let radius_m = scale * (RADII_M[0] + (RADII_M[1] - RADII_M[0]) * age);
            let alpha = 2.2
                * ramp(age, 0.0, 0.04)
                * ramp(age, 1.0, 0.45)
                * ramp(ceiling_m - at.y, -radius_m, radius_m)
                * ramp(at.y - floor_m, -4.0, 2.0).at_least(ACROSS_OPACITY)
                * ramp(ahead_m, StereoCamera::NEAR_M + 2.0, 20.0)
                * light.clarity(at.length());
            if alpha > 0.02 && !puffs.is_full() {
                let side_px = 2.0 * camera.focal_px() * radius_m / ahead_m;
                area_px += side_px * side_px;
                puffs.push(Puff {
                    at,
                    radius_m,
                    age,
                    alpha,
                });
            }
        }
    }
    let room_px = FILL * builder.detail.fill * TOP_SIZE.element_product();
    let shrink = (room_px / area_px.at_least(1.0)).at_most(1.0).sqrt();
    let mut count = 0;
    for Puff {
        at,
        radius_m,
        age,
        alpha,
    } in puffs
    {
        let colour = FLAME
            .mix(EMBER, ramp(age, 0.04, 0.22))
            .mix(ASH, ramp(age, 0.15, 0.55));
        if let Some(slot) = builder.free_vertex(count) {
            let sprite = AlphaSprite::Cloud as i16;
            *slot = ParticleVertex::new(sprite, at, radius_m * shrink, colour.opaque(), alpha);
            count += 1;
        }
    }
    ParticleVertex::draw(builder, camera, material, count);
}
