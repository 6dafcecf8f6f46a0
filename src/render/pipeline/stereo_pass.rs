//! Submits one list of draws once for each eye, with depth of field.
//!
//! The GPU has no pixel shaders, so blur is a half-size copy of the picture, blended in by one byte
//! of the depth buffer: bits 15-8, which are the blue channel when D24S8 is read as a texture.

use std::ops::Range;

use glam::Vec2;

use super::depth::FULL_BLUR_M;
use super::stereo_camera::screen_to_clip;
use super::{FlatVertex, FrameBuilder, QuadBatch, QuadMaterial, StereoCamera, TOP_SIZE, materials};
use crate::gpu::frame::{BufferId, FrameStep, Material, RenderTarget, Sampled};

/// The opaque copy lies two steps of the byte short of the wrap, so no rounding can open a gap.
const COVER_M: f32 = FULL_BLUR_M * 254.0 / 256.0;

/// The draws of a 3D scene, recorded once for both eyes.
pub struct WorldDraws<'a> {
    pub clear_colour: [u8; 3],
    /// The uniforms that follow the projection, for the solid draws.
    pub light: &'a [[f32; 4]],
    /// The draws that write depth, and are blurred.
    pub solid: Range<usize>,
    /// The draws that write no depth. Drawn before the blur, they would take the blur of the far
    /// water behind them.
    pub translucent: Range<usize>,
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
        let blur = (self.depth_of_field && builder.detail.depth_of_field).then(|| {
            let depth = Some((Sampled::SceneDepth, scene_size()));
            (
                self.half_scene(builder, &materials::BLEND_BY_DEPTH, depth),
                self.half_scene(builder, &materials::COPY_OVER_FARTHER, None),
            )
        });
        let fish = builder.first_geometry_shader(world.solid.clone());
        let has_points = fish.or(builder.first_geometry_shader(world.translucent.clone()));
        let cut = fish.unwrap_or(world.solid.end);
        let solid = |builder: &mut FrameBuilder, side, draws| {
            builder.pass(
                RenderTarget::Scene,
                &[&self.camera.to_clip(side), world.light],
                draws,
            );
        };
        let eyes = begin_eyes(builder, self.camera, world.clear_colour, |builder, side| {
            solid(builder, side, world.solid.start..cut);
        });
        if has_points.is_some() {
            builder.step(FrameStep::PassThrough);
        }
        for &(screen, side) in eyes {
            let to_clip = self.camera.to_clip(side);
            builder.step(FrameStep::SelectScene(screen));
            solid(builder, side, cut..world.solid.end);
            if let Some((by_depth, beyond_wrap)) = blur.clone() {
                builder.step(FrameStep::Downscale);
                builder.pass(RenderTarget::Scene, &[&target_to_clip(1.0)], by_depth);
                builder.pass(
                    RenderTarget::Scene,
                    &[&target_to_clip(COVER_M)],
                    beyond_wrap,
                );
            }
            builder.pass(RenderTarget::Scene, &[&to_clip], world.translucent.clone());
            builder.step(FrameStep::Present(screen));
            builder.pass(screen, &[&screen_to_clip(TOP_SIZE)], hud.clone());
        }
    }

    /// Records the draws that stretch the half-size picture over the scene.
    fn half_scene(
        &self,
        builder: &mut FrameBuilder,
        material: &'static Material,
        under: Option<(Sampled, Vec2)>,
    ) -> Range<usize> {
        let quad_material = QuadMaterial {
            second_texture: under,
            ..QuadMaterial::new(material, Sampled::HalfScene, scene_size() / 2.0)
        };
        // The filter would read past the viewport at two edges, so the last row and column of pixels
        // are quads of their own, held at the centre of the last texel.
        let (inner, outer) = (viewport() - 1.0, viewport());
        let texel = |spot: Vec2| spot.min(inner) / 2.0;
        builder.record(|builder| {
            let mut quads = QuadBatch::new(builder, self.quad_indices);
            for (left, right) in [(0.0, inner.x), (inner.x, outer.x)] {
                for (low, high) in [(0.0, inner.y), (inner.y, outer.y)] {
                    quads.add(
                        &quad_material,
                        corners(Vec2::new(left, low), Vec2::new(right, high), texel),
                    );
                }
            }
        })
    }
}

/// Clears each eye's scene buffer, and calls `passes` with each eye's side (-1 or 1) to add all
/// that comes before the first geometry shader. Both eyes do that first, since the geometry stage
/// can't be turned off again and takes one of the four shader units. Returns each eye's screen and
/// side.
pub fn begin_eyes(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    colour: [u8; 3],
    mut passes: impl FnMut(&mut FrameBuilder, f32),
) -> &'static [(RenderTarget, f32)] {
    const EYES: &[(RenderTarget, f32)] = &[(RenderTarget::Left, -1.0), (RenderTarget::Right, 1.0)];
    let eyes = &EYES[..if camera.slider > 0.0 { 2 } else { 1 }];
    for &(screen, _) in eyes {
        builder.step(FrameStep::SelectScene(screen));
        builder.step(FrameStep::Clear {
            target: RenderTarget::Scene,
            colour,
        });
    }
    for &(screen, side) in eyes {
        builder.step(FrameStep::SelectScene(screen));
        passes(builder, side);
    }
    eyes
}

fn scene_size() -> Vec2 {
    Vec2::from_array(RenderTarget::Scene.size().map(|pixels| pixels as f32))
}

fn viewport() -> Vec2 {
    Vec2::from_array(RenderTarget::Scene.viewport().map(|pixels| pixels as f32))
}

fn corners(low: Vec2, high: Vec2, texel: impl Fn(Vec2) -> Vec2) -> [FlatVertex; 4] {
    [low, low.with_x(high.x), high, high.with_x(low.x)]
        .map(|spot| FlatVertex::new(spot.extend(0.0), texel(spot), [255; 4]))
}

/// The rows of the matrix from a target's own pixels to clip space, at a distance from the eye.
pub fn target_to_clip(distance_m: f32) -> [[f32; 4]; 4] {
    let scale = 2.0 / viewport();
    let rows = [
        [scale.x, 0.0, 0.0, -1.0],
        [0.0, scale.y, 0.0, -1.0],
        [0.0, 0.0, 0.0, -0.5],
        [0.0, 0.0, 0.0, 1.0],
    ];
    rows.map(|row| row.map(|term| term * distance_m))
}
