//! Draws the school. Each fish in sight is one vertex, and a geometry shader builds its body.

use glam::{Vec3, Vec4};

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
/// Fish that are this far across the halocline have faded to this.
const FADE_ACROSS_M: f32 = 2.0;
const ALPHA_ACROSS: f32 = 0.22;
const _: () = assert!(FISH_SIGHT_M < VisibleSet::BANDS as f32);

type FishMaterial = (&'static Material, [Option<Sampled>; TEXTURE_UNITS]);

/// A vertex of `fish.v.pica`: a fish's own 16 bytes.
type FishVertex = [u32; 4];

/// Culls and draws the school. Its buffers are reused from frame to frame.
#[derive(Debug, Default)]
pub struct FishRenderer {
    visible: VisibleSet,
    pub clearing: Option<FishClearing>,
    /// How far above the eye the halocline is drawn. Fish beyond it are faint.
    pub halocline_m: Option<f32>,
}

/// A cone about the way to the player's target, in which fish fade out.
#[derive(Clone, Copy, Debug)]
pub struct FishClearing {
    /// A unit vector from the eye.
    pub way: Vec3,
    pub radius_rad: f32,
    /// From 0, at which it changes nothing, to 1.
    pub strength: f32,
}

/// The draw's uniforms of `fish.v.pica`.
pub(super) struct FishUniforms(pub [[f32; 4]; Self::FIRST_SPECIES + 3 * SPECIES]);

impl FishUniforms {
    const FIRST_SPECIES: usize = 5;

    /// For fish in a box whose middle is at `wrapped` in their own units, and at `centre` from the
    /// eye. They fade out by `reach_m`.
    #[inline(always)]
    pub fn new(wrapped: Vec3, centre: Vec3, box_m: f32, reach_m: f32) -> Self {
        let [per_m, at_the_eye, ..] = fade_out_by(reach_m);
        let mut uniforms = [[0.0; 4]; _];
        uniforms[0] = (0.5 - wrapped / 65536.0).extend(1.0 / 65536.0).into();
        uniforms[1] = (centre - box_m / 2.0).extend(box_m).into();
        uniforms[2] = [per_m, at_the_eye, 1.0, 1.0];
        Self(uniforms)
    }

    fn fade(&mut self, clearing: Option<FishClearing>, halocline_m: Option<f32>) {
        if let Some(FishClearing {
            way,
            radius_rad,
            strength,
        }) = clearing
        {
            // Alpha goes by the cosine, and is whole again at 1.4 times the radius.
            let dip = radius_rad * radius_rad / 2.0;
            self.0[3] = (way / -dip).extend(0.0).into();
            self.0[2][3] = (1.0 - dip) / dip + 2.0 * (1.0 - strength);
        }
        if let Some(height_m) = halocline_m {
            let per_m = -(1.0 / FADE_ACROSS_M).copysign(height_m);
            self.0[4] = [0.0, per_m, 0.0, 1.0 - per_m * height_m];
            self.0[2][2] = ALPHA_ACROSS;
        }
    }

    #[inline(always)]
    pub fn set_species(&mut self, kind: usize, shape: [f32; 4], back: Vec4, flank: Vec3) {
        let species = &mut self.0[Self::FIRST_SPECIES..];
        species[kind] = shape;
        species[SPECIES + kind] = back.into();
        species[2 * SPECIES + kind] = flank.extend(0.0).into();
    }
}

impl FishRenderer {
    /// Finds the clusters that either eye can see.
    pub fn cull(&mut self, school: &School, camera: &StereoCamera) {
        let [per_m, at_the_eye] = StereoCamera::NEAR_FADE;
        let frustum = Frustum {
            eye: camera.position,
            forward: camera.forward,
            right: camera.right / camera.spread().x,
            up: camera.up / camera.spread().y,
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
        let looks = (&[(material, textures)][..], light.fish_brightness());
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

        let mut uniforms = FishUniforms::new(
            Vec3::from_array(school.wrapped_centre().map(f32::from)),
            school.centre() - eye,
            BOX_M,
            (bands as f32).clamp(1.0, FISH_SIGHT_M),
        );
        uniforms.fade(self.clearing, self.halocline_m);
        for (kind, (look, (length, beat_ticks))) in species.iter().zip(BODY_SHAPES).enumerate() {
            let half = length * BODY_LENGTH_M / 2.0;
            let shape = [
                half,
                half * *look.height,
                half * 0.17,
                cycle_phase(tick, beat_ticks),
            ];
            let coasted_s = school.ticks_coasted(kind as u8) as f32 * TICK_S;
            let back = (look.back.0 * daylight).extend(coasted_s / VELOCITY_UNITS_PER_M_PER_S);
            uniforms.set_species(kind, shape, back, look.flank.0 * daylight);
        }
        for (program, count) in [(Program::FarFish, drawn - near), (Program::NearFish, near)] {
            if count > 0 {
                let points = builder.commit_vertices::<FishVertex>(count);
                for &(material, textures) in materials {
                    builder.draw(DrawState(program, material, textures), &uniforms.0, points);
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
