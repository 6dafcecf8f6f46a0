//! Submits one list of draws once for each eye, with depth of field.
//!
//! The GPU has no pixel shaders, so blur is a half-size copy of the picture, blended in by the depth
//! buffer, which is read as a texture.

use std::ops::Range;

use glam::Vec2;

use super::depth::FULL_BLUR_M;
use super::stereo_camera::screen_to_clip;
use super::{FlatVertex, FrameBuilder, QuadBatch, QuadMaterial, StereoCamera, TOP_SIZE, materials};
use crate::base::maths::{FastMinMax, floor, ramp, to_u8};
use crate::gpu::frame::{BufferId, Eye, FrameStep, RenderTarget, Sampled};

/// What is drawn after the blur may be this many times as far as the rest, since lamps and blasts show
/// through the murk.
const SHARP_REACH: f32 = 2.0;

/// Where the blur is cut short for want of fill, it fades out over this many rows.
const FEATHER_ROWS: f32 = 20.0;

/// The draws of a 3D scene, recorded once for both eyes.
pub struct WorldDraws<'a> {
    pub clear_colour: [u8; 3],
    /// The uniforms that follow the projection.
    pub light: &'a [[f32; 4]],
    /// How far above the eye a surface hides all beyond it: the sea's, or the halocline. It is
    /// negative for one that lies below.
    pub surface_m: Option<f32>,
    /// The draws that write depth, and are blurred.
    pub solid: Range<usize>,
    /// The draws that follow the blur: what must stay sharp, and what writes no depth and so would
    /// take the blur of the far water behind it.
    pub translucent: Range<usize>,
}

/// The heights on the screen that are blurred, and the blur's strength at the lowest and the highest.
struct BlurredBand {
    rows: Range<f32>,
    ends: [f32; 2],
}

impl BlurredBand {
    fn strength_at(&self, row: f32) -> f32 {
        let from_end = |end: f32, rows: f32| end + (1.0 - end) * ramp(rows, 0.0, FEATHER_ROWS);
        from_end(self.ends[0], row - self.rows.start)
            .at_most(from_end(self.ends[1], self.rows.end - row))
    }
}

/// Turns a scene's draws into each eye's passes on the top screen.
pub struct StereoPass<'a> {
    pub camera: &'a StereoCamera,
    pub depth_of_field: bool,
    /// See [`QuadBatch::create_indices`].
    pub quad_indices: BufferId,
}

impl StereoPass<'_> {
    /// Adds the steps that draw the world, and then the HUD in the screen's plane.
    pub fn submit(&self, builder: &mut FrameBuilder, world: &WorldDraws, hud: Range<usize>) {
        let fish = builder.first_geometry_shader(world.solid.clone());
        let has_points = fish.or(builder.first_geometry_shader(world.translucent.clone()));
        let cut = fish.unwrap_or(world.solid.end);
        let solid = |builder: &mut FrameBuilder, eye: Eye, draws| {
            let to_clip = self.camera.to_clip(eye.side());
            builder.pass(eye.target(), &[&to_clip, world.light], draws);
        };
        let eyes = begin_eyes(builder, self.camera, world.clear_colour, |builder, eye| {
            solid(builder, eye, world.solid.start..cut);
        });
        if has_points.is_some() {
            builder.step(FrameStep::PassThrough);
        }
        // Depth does not depend on the far plane, so the two passes' depths still compare.
        let mut far_seeing = self.camera.clone();
        far_seeing.far_m *= SHARP_REACH;
        let band = (self.depth_of_field && builder.detail.depth_of_field > 0.0)
            .then(|| self.blurred_band(world.surface_m, builder.spare_fill()))
            .flatten();
        for &eye in eyes {
            solid(builder, eye, cut..world.solid.end);
            if let Some(band) = &band {
                self.blur(builder, eye, band);
            }
            let to_clip = far_seeing.to_clip(eye.side());
            builder.pass(
                eye.target(),
                &[&to_clip, world.light],
                world.translucent.clone(),
            );
            builder.pass(eye.target(), &[&screen_to_clip(TOP_SIZE)], hud.clone());
        }
    }

    /// As many of the [rows](Self::blurred_rows) as `screens` of fill pay for. It keeps those
    /// nearest to the horizon, where things are farthest.
    fn blurred_band(&self, surface_m: Option<f32>, screens: f32) -> Option<BlurredBand> {
        let all = self.blurred_rows(surface_m);
        let height = floor(screens * TOP_SIZE.y) as f32;
        if height >= all.end - all.start {
            return Some(BlurredBand {
                rows: all,
                ends: [1.0; 2],
            });
        }
        let horizon = self.camera.share_under(0.0) * TOP_SIZE.y;
        let start = (floor(horizon - height / 2.0) as f32)
            .at_most(all.end - height)
            .at_least(all.start);
        let lost = [start - all.start, all.end - start - height];
        (height >= 4.0).then(|| BlurredBand {
            rows: start..start + height,
            ends: lost.map(|rows| ramp(rows, FEATHER_ROWS, 0.0)),
        })
    }

    /// The heights on the screen at which anything can be blurred. Elsewhere the surface is too near.
    fn blurred_rows(&self, surface_m: Option<f32>) -> Range<f32> {
        let camera = self.camera;
        let Some(surface_m) = surface_m.filter(|_| camera.up.y > 0.0) else {
            return 0.0..TOP_SIZE.y;
        };
        // What a line of sight rises in a metre ahead, at the end of the middle row that is farther
        // from the surface.
        let rise = camera.forward.y - camera.right.y.copysign(surface_m) * camera.spread().x;
        let slope = (surface_m / (FULL_BLUR_M / 2.0) - rise) / camera.up.y;
        let pixels = TOP_SIZE.y / 2.0 + slope * camera.focal_px();
        let row = floor(pixels.clamp(0.0, TOP_SIZE.y - 1.0)) as f32;
        if surface_m > 0.0 {
            0.0..row + 1.0
        } else {
            row..TOP_SIZE.y
        }
    }

    /// Halves an eye's picture, and stretches that back over what is far, within a band.
    fn blur(&self, builder: &mut FrameBuilder, eye: Eye, band: &BlurredBand) {
        let size = Vec2::from_array(RenderTarget::EYE_SIZE.map(|pixels| pixels as f32));
        let strength = builder.detail.depth_of_field * 255.0;
        let is_feathered = band.ends != [1.0; 2];
        let material = if to_u8(strength) == u8::MAX && !is_feathered {
            &materials::BLEND_BY_DEPTH
        } else {
            &materials::FADING_BLEND_BY_DEPTH
        };
        let quad_material = QuadMaterial {
            second_texture: Some((Sampled::Depth(eye), size)),
            ..QuadMaterial::new(material, Sampled::Half, size / 2.0)
        };
        // The filter would read past the viewport at two edges, so the last row and column of pixels
        // are quads of their own, held at the centre of the last texel.
        let rows = &band.rows;
        let outer = viewport().with_x(rows.end);
        let inner = outer - 1.0;
        let feather = FEATHER_ROWS.at_most((inner.x - rows.start) / 2.0);
        let cuts: &[f32] = if is_feathered {
            &[
                rows.start,
                rows.start + feather,
                inner.x - feather,
                inner.x,
                outer.x,
            ]
        } else {
            &[rows.start, inner.x, outer.x]
        };
        let corner = |spot: Vec2| {
            let texel = spot.min(viewport() - 1.0) / 2.0;
            let alpha = to_u8(strength * band.strength_at(spot.x));
            FlatVertex::new(spot.extend(0.0), texel, [255, 255, 255, alpha])
        };
        let draws = builder.record(|builder| {
            let mut quads = QuadBatch::new(builder, self.quad_indices);
            for across in cuts.windows(2) {
                for (low, high) in [(0.0, inner.y), (inner.y, outer.y)] {
                    let [low, high] = [Vec2::new(across[0], low), Vec2::new(across[1], high)];
                    let spots = [low, low.with_x(high.x), high, high.with_x(low.x)];
                    quads.add(&quad_material, spots.map(corner));
                }
            }
        });
        builder.step(FrameStep::Downscale(eye));
        builder.pass(eye.target(), &[&target_to_clip()], draws);
    }
}

/// Clears each eye, and calls `passes` with each to add all that comes before the first geometry
/// shader. Both eyes do that first, since the geometry stage can't be turned off again and takes one
/// of the four shader units. Returns the eyes that are drawn.
pub fn begin_eyes(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    colour: [u8; 3],
    mut passes: impl FnMut(&mut FrameBuilder, Eye),
) -> &'static [Eye] {
    let eyes = &Eye::BOTH[..if camera.slider > 0.0 { 2 } else { 1 }];
    for eye in eyes {
        let target = eye.target();
        builder.step(FrameStep::Clear { target, colour });
    }
    for &eye in eyes {
        passes(builder, eye);
    }
    eyes
}

fn viewport() -> Vec2 {
    Vec2::from_array(RenderTarget::Left.viewport().map(|pixels| pixels as f32))
}

/// The rows of the matrix from the pixels of an eye's target to clip space.
pub fn target_to_clip() -> [[f32; 4]; 4] {
    let scale = 2.0 / viewport();
    [
        [scale.x, 0.0, 0.0, -1.0],
        [0.0, scale.y, 0.0, -1.0],
        [0.0, 0.0, 0.0, -0.5],
        [0.0, 0.0, 0.0, 1.0],
    ]
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::base::maths::direction;
    use crate::render::GpuResources;

    #[test]
    fn with_little_fill_to_spare_the_blur_keeps_to_the_horizon_and_fades_out_at_its_edges() {
        let band = |pitch_rad, screens| {
            let camera =
                &StereoCamera::new(Vec3::ZERO, direction(0.0, pitch_rad), Vec3::X, 90.0, 0.0);
            let pass = StereoPass {
                camera,
                depth_of_field: true,
                quad_indices: QuadBatch::create_indices(&mut GpuResources::default()),
            };
            let band = pass.blurred_band(None, screens)?;
            let strengths = [0.0, 120.0, 240.0].map(|row| band.strength_at(row));
            Some((band.rows, strengths))
        };
        assert_eq!(band(0.0, 1.0), Some((0.0..240.0, [1.0; 3])));
        assert_eq!(band(0.0, 0.5), Some((60.0..180.0, [0.0, 1.0, 0.0])));
        assert_eq!(band(-0.5, 0.75), Some((60.0..240.0, [0.0, 1.0, 1.0])));
        assert_eq!(band(0.0, -0.2), None);
    }
}
