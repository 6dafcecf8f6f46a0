//! Draws the school. Each fish in sight is one vertex, and a geometry shader builds its body.

use glam::Vec3;

use super::SeaLight;
use super::uniforms::fade_out_by;
use crate::base::maths::{TICK_S, cycle_phase};
use crate::gpu::frame::{Material, Program, Sampled, TEXTURE_UNITS};
use crate::render::boids::{
    BODY_LENGTH_M, BOX_M, Frustum, School, VELOCITY_UNITS_PER_M_PER_S, VisibleSet,
};
use crate::render::{DrawState, FrameBuilder, StereoCamera, materials};
use crate::sim::sea::map::{SPECIES, Species};

/// Fish have faded away by here, while they are still over 4 pixels long and inside the box.
pub const FISH_SIGHT_M: f32 = 42.0;
/// A cluster that comes within this has whole bodies. Beyond it, depth of field hides the
/// difference.
const NEAR_M: usize = 23;
/// By species: its length as a share of the usual, and the period of its tail in ticks.
const BODY_SHAPES: [(f32, u32); SPECIES] = [(1.0, 17), (0.9, 14), (1.1, 22), (1.0, 19)];
const _: () = assert!(FISH_SIGHT_M < VisibleSet::BANDS as f32);

type FishMaterial = (&'static Material, [Option<Sampled>; TEXTURE_UNITS]);

/// A vertex of `fish.v.pica`: a fish's own 16 bytes.
type FishVertex = [u32; 4];

/// Culls and draws the school. Its buffers are reused from frame to frame.
#[derive(Debug, Default)]
pub struct FishRenderer {
    visible: VisibleSet,
}

impl FishRenderer {
    /// Finds the clusters that either eye can see.
    pub fn cull(&mut self, school: &School, camera: &StereoCamera) {
        let [per_m, at_the_eye] = StereoCamera::NEAR_FADE;
        let frustum = Frustum {
            eye: camera.position,
            forward: camera.forward,
            right: camera.right / StereoCamera::SPREAD.x,
            up: camera.up / StereoCamera::SPREAD.y,
            near_m: StereoCamera::NEAR_M,
            faded_in_m: (1.0 - at_the_eye) / per_m,
            far_m: FISH_SIGHT_M,
        };
        self.visible.cull(school, &frustum);
    }

    /// Draws the fish that [`cull`](Self::cull) found, within a budget of triangles, and returns
    /// how many. Over the budget, bodies give way to outlines, and then the farthest fade sooner.
    #[expect(
        clippy::too_many_arguments,
        reason = "each is a separate part of the scene"
    )]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        school: &School,
        species: &[Species; SPECIES],
        tick: u32,
        budget: usize,
    ) -> usize {
        let DrawState(_, material, textures) = light.fog_state(Program::NearFish, &materials::THIN);
        // Silver catches what light there is, so fish dim less than the water does.
        let looks = (&[(material, textures)][..], 0.65 + 0.35 * light.daylight());
        self.draw_with(
            builder,
            camera.position,
            (school, species),
            looks,
            tick,
            budget,
        )
    }

    /// Like [`draw`](Self::draw), but once with each of several materials, and at a given
    /// brightness. The budget is for each material.
    pub fn draw_with(
        &self,
        builder: &mut FrameBuilder,
        eye: Vec3,
        (school, species): (&School, &[Species; SPECIES]),
        (materials, daylight): (&[FishMaterial], f32),
        tick: u32,
        budget: usize,
    ) -> usize {
        let (body, outline) = (
            Program::NearFish.triangles_per_point(),
            Program::FarFish.triangles_per_point(),
        );
        let vertices = builder.free_vertices::<FishVertex>();
        let most = budget / outline;
        // The last cluster that fits needs room even for those of its fish that are out of sight.
        let slots = self
            .visible
            .max_fish()
            .min(most + VisibleSet::MAX_RUN_FISH)
            .min(vertices.len());
        let (counts, bands) = self.visible.copy(school, &mut vertices[..slots]);
        let (bands, drawn) = nearest_that_fit(&counts[..bands], most);
        let (_, near) = nearest_that_fit(
            &counts[..bands.min(NEAR_M)],
            (budget - drawn * outline) / (body - outline),
        );

        // The fish lie at the end of the buffer, from far to near, so a fading one hides no other.
        builder.commit_vertices::<FishVertex>(slots - drawn);

        let mut uniforms = [[0.0; 4]; 3 + 3 * SPECIES];
        let centre = Vec3::from_array(school.wrapped_centre().map(f32::from));
        uniforms[0] = (0.5 - centre / 65536.0).extend(1.0 / 65536.0).into();
        uniforms[1] = (school.centre() - eye - BOX_M / 2.0).extend(BOX_M).into();
        uniforms[2] = fade_out_by((bands as f32).clamp(1.0, FISH_SIGHT_M));
        for (kind, (look, (length, beat_ticks))) in species.iter().zip(BODY_SHAPES).enumerate() {
            let half = length * BODY_LENGTH_M / 2.0;
            uniforms[3 + kind] = [
                half,
                half * *look.height,
                half * 0.17,
                cycle_phase(tick, beat_ticks),
            ];
            let coasted_s = school.ticks_coasted(kind as u8) as f32 * TICK_S;
            let coasting = coasted_s / VELOCITY_UNITS_PER_M_PER_S;
            uniforms[3 + SPECIES + kind] = (look.back.0 * daylight).extend(coasting).into();
            uniforms[3 + 2 * SPECIES + kind] = (look.flank.0 * daylight).extend(0.0).into();
        }
        for (program, count) in [(Program::FarFish, drawn - near), (Program::NearFish, near)] {
            if count > 0 {
                let points = builder.commit_vertices::<FishVertex>(count);
                for &(material, textures) in materials {
                    builder.draw(DrawState(program, material, textures), &uniforms, points);
                }
            }
        }
        drawn
    }
}

/// How many of the nearest bands hold no more than `most` fish, and how many they hold.
fn nearest_that_fit(counts: &[usize], most: usize) -> (usize, usize) {
    let totals = counts.iter().scan(0, |total, count| {
        *total += count;
        Some(*total)
    });
    (1..)
        .zip(totals)
        .take_while(|&(_, total)| total <= most)
        .last()
        .unwrap_or((0, 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::FastMinMax;

    #[test]
    fn the_smallest_fish_has_faded_away_before_it_is_three_pixels_long() {
        let shortest_m = BODY_SHAPES
            .iter()
            .map(|build| build.0)
            .fold(1.0, f32::at_most)
            * BODY_LENGTH_M;
        assert!(shortest_m * StereoCamera::FOCAL_PX / FISH_SIGHT_M > 3.0);
        let [per_m, at_the_eye, ..] = fade_out_by(FISH_SIGHT_M);
        assert!(FISH_SIGHT_M * per_m + at_the_eye < 1.0 / 512.0);
    }
}
