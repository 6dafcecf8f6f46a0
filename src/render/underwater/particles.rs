//! Draws particles. Each is one vertex, and a geometry shader makes its square.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::SeaLight;
use super::sprite_sheets::{AdditiveSprite, AlphaSprite};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp, to_i16, to_u8};
use crate::gpu::frame::Program;
use crate::render::bubbles::Bubbles;
use crate::render::effects::{Effects, Particle, ParticleKind};
use crate::render::{
    Detail, DrawState, FrameBuilder, QuadMaterial, SCREENS_PER_PIXEL, StereoCamera, TOP_SIZE,
};

/// Fill is scarce, and a near blast is large. Each group in turn may cover this share of the
/// screen, plus what the group before left unused.
const CLOUD_FILL: f32 = 0.12;
const FIRE_FILL: f32 = 0.17;
const ADDITIVE_FILL: f32 = 0.22;
/// So that a whole blast fits those budgets, any sprite's radius is at most the first share of half
/// the screen's height, and that of a cloud, a fireball or a flare at most the second.
const LARGEST_SPRITE: f32 = 0.52;
const LARGEST_BURST: f32 = 0.36;
/// Particles are fogged as if at this share of their distance, so that a hit shows as far as a hull.
const FOG_SHARE: f32 = 0.7;
/// A radius is packed in these steps.
const STEPS_PER_M: f32 = 1024.0;
const SOOT: Colour = Colour::hex(0x18141c);
const STEEL: Colour = Colour::hex(0x383840);
const FROTH: Colour = Colour::hex(0xe8fcff);
pub(super) const EMBER: Colour = Colour::hex(0xf04c10);
pub(super) const FLAME: Colour = Colour::hex(0xffb830);

/// A vertex of `sprite.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ParticleVertex {
    position: [f32; 3],
    radius: i16,
    sprite: i16,
    colour: [u8; 4],
}

impl ParticleVertex {
    /// A sprite at a point relative to the camera.
    #[inline(always)]
    pub fn new(sprite: i16, at: Vec3, radius_m: f32, colour: [u8; 4], alpha: f32) -> Self {
        let [red, green, blue, _] = colour;
        Self {
            position: at.to_array(),
            radius: to_i16(radius_m * STEPS_PER_M),
            sprite,
            colour: [red, green, blue, to_u8(alpha * 255.0 + 0.5)],
        }
    }

    /// Records a draw of the first `count` free vertices of the stream, if there are any.
    #[inline(never)]
    pub fn draw(
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        quad_material: &QuadMaterial,
        count: usize,
    ) {
        if count > 0 {
            let points = builder.commit_vertices::<Self>(count);
            let axis = |way: Vec3| (way / STEPS_PER_M).extend(0.0).to_array();
            let textures = [Some(quad_material.texture), None, None];
            let draw_state = DrawState(Program::Sprite, quad_material.material, textures);
            builder.draw(draw_state, &[axis(camera.right), axis(camera.up)], points);
        }
    }
}

/// Writes one view's particles into the vertex stream, within a budget of fill.
struct ParticleBatch<'a, 'f> {
    builder: &'a mut FrameBuilder<'f>,
    /// Vertices that are in the stream, and not yet in a draw.
    pending: usize,
    camera: &'a StereoCamera,
    light: &'a SeaLight,
    /// The camera's [spread](StereoCamera::spread).
    spread: Vec2,
    fill_left_px: f32,
}

#[inline(never)]
pub(super) fn draw(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    light: &SeaLight,
    effects: &Effects,
    detail: &Detail,
    [blended, additive]: [&QuadMaterial; 2],
) {
    let particles = effects.particles();
    let mut batch = ParticleBatch {
        builder,
        pending: 0,
        camera,
        light,
        spread: camera.spread(),
        fill_left_px: 0.0,
    };
    batch.add_fill_budget(CLOUD_FILL);
    add_clouds(&mut batch, particles, detail.fill);
    batch.add_fill_budget(FIRE_FILL);
    add_fire_and_wreckage(&mut batch, particles);
    batch.flush(blended);
    batch.add_fill_budget(ADDITIVE_FILL);
    add_flashes(&mut batch, particles);
    add_bubbles(&mut batch, effects.bubbles());
    batch.flush(additive);
}

/// Silt, haze, a wreck's air, and the smoke that a blast leaves. `scale` shrinks and thins them.
fn add_clouds(batch: &mut ParticleBatch, particles: &[Particle], scale: f32) {
    for cloud in particles {
        let (stuff, share, thickness) = match cloud.kind {
            ParticleKind::Cloud => (Colour::hex(0x9a947c), 0.55, 0.7),
            ParticleKind::Smoke => (SOOT, 0.8, 1.5),
            ParticleKind::Air => (FROTH, 0.8, 2.2),
            ParticleKind::Haze => (FROTH, 0.7, 0.9),
            _ => continue,
        };
        let age = cloud.age();
        let water = batch.light.colour(cloud.position.y, 0.0);
        batch.add(
            AlphaSprite::Cloud as i16,
            cloud.position - batch.camera.position,
            batch.burst_radius_m(cloud, 1.0) * (0.55 + 0.6 * age) * scale,
            water.mix(stuff, share).opaque(),
            thickness * ramp(age, 0.0, 0.08) * (1.0 - age) * scale,
        );
    }
}

/// A fireball hides the water, since light that was added to blue would come out white.
fn add_fire_and_wreckage(batch: &mut ParticleBatch, particles: &[Particle]) {
    for particle in particles {
        let at = particle.position - batch.camera.position;
        match particle.kind {
            ParticleKind::Flash => {
                let left = 1.0 - particle.age();
                let radius_m =
                    batch.burst_radius_m(particle, 1.0) * (0.95 - 0.6 * left * left * left);
                let rim = SOOT.mix(EMBER, ramp(left, 0.15, 0.6));
                let heart = EMBER.mix(FLAME, ramp(left, 0.2, 0.75));
                // The alpha is far over 1, so that a blast shows through the fog.
                for (share, colour) in [(1.0, rim), (0.3 + 0.55 * left, heart)] {
                    batch.add(
                        AlphaSprite::Billow as i16,
                        at,
                        radius_m * share,
                        colour.opaque(),
                        left * 5.0,
                    );
                }
            }
            // A fragment tumbles as it cools.
            ParticleKind::Spark => {
                let age = particle.age();
                let turns = (age * 7.0 + particle.radius_m() * 50.0) as i32;
                let face = [AlphaSprite::Shard, AlphaSprite::Splinter][turns as usize & 1];
                let colour = EMBER.mix(STEEL, ramp(age, 0.15, 0.6)).opaque();
                batch.add(
                    face as i16,
                    at,
                    particle.radius_m() * 1.4,
                    colour,
                    (1.0 - age) * 6.0,
                );
            }
            _ => {}
        }
    }
}

fn add_bubbles(batch: &mut ParticleBatch, bubbles: &Bubbles) {
    for bubble in bubbles.iter() {
        batch.add_inline(
            AdditiveSprite::Bubble as i16,
            bubble.position - batch.camera.position,
            bubble.radius_m,
            const { Colour::hex(0xc8f0ff).opaque() },
            ((1.0 - bubble.age) * 2.5).at_most(0.75),
        );
    }
}

/// The light of a blast, and the glints of fish.
fn add_flashes(batch: &mut ParticleBatch, particles: &[Particle]) {
    for particle in particles {
        let left = 1.0 - particle.age();
        let (sprite, radius_m, colour, alpha) = match particle.kind {
            ParticleKind::Spark => (
                AdditiveSprite::Glow,
                particle.radius_m() * 2.0 * left,
                const { FLAME.opaque() },
                left * 6.0 - 2.4,
            ),
            ParticleKind::Flash => (
                AdditiveSprite::Flare,
                batch.burst_radius_m(particle, 1.6) * 1.3 * left * left,
                const { Colour::hex(0xfff0c0).opaque() },
                left * 10.0 - 3.0,
            ),
            ParticleKind::Ring => (
                AdditiveSprite::Ring,
                batch.burst_radius_m(particle, 1.0) * (1.3 - 1.05 * left * left),
                const { Colour::hex(0xd8f6ff).opaque() },
                left * 1.8,
            ),
            ParticleKind::Glint => (
                AdditiveSprite::Flare,
                particle.radius_m() * (0.4 + 0.6 * left),
                const { FROTH.opaque() },
                left * 5.0,
            ),
            ParticleKind::Bubble
            | ParticleKind::Cloud
            | ParticleKind::Smoke
            | ParticleKind::Air
            | ParticleKind::Haze => continue,
        };
        let at = particle.position - batch.camera.position;
        batch.add(sprite as i16, at, radius_m, colour, alpha);
    }
}

impl ParticleBatch<'_, '_> {
    /// Lets the batch cover `share` more of the screen.
    fn add_fill_budget(&mut self, share: f32) {
        self.fill_left_px += share * TOP_SIZE.element_product();
    }

    /// A large particle's radius times `scale`, limited when it is near.
    fn burst_radius_m(&self, particle: &Particle, scale: f32) -> f32 {
        let ahead_m = (particle.position - self.camera.position).dot(self.camera.forward);
        // The blast that breaks a great hull may be as large as any sprite.
        let radius_m = particle.radius_m();
        let largest = LARGEST_BURST + (LARGEST_SPRITE - LARGEST_BURST) * ramp(radius_m, 7.0, 12.0);
        (radius_m * scale).at_most(largest * self.spread.y * ahead_m)
    }

    /// Adds a sprite at a point relative to the camera, if it is in sight.
    #[inline(never)]
    fn add(&mut self, sprite: i16, at: Vec3, radius_m: f32, colour: [u8; 4], alpha: f32) {
        self.add_inline(sprite, at, radius_m, colour, alpha);
    }

    /// [`Self::add`], for a loop that is long enough to be worth its own copy.
    #[inline(always)]
    fn add_inline(&mut self, sprite: i16, at: Vec3, radius_m: f32, colour: [u8; 4], alpha: f32) {
        if let Some(ahead_m) = self.ahead_m(at, radius_m) {
            let radius_m = radius_m.at_most(LARGEST_SPRITE * self.spread.y * ahead_m);
            self.add_visible((sprite, colour), at, ahead_m, radius_m, alpha);
        }
    }

    /// How far ahead a sphere is, if it is in sight.
    #[inline(always)]
    fn ahead_m(&self, at: Vec3, radius_m: f32) -> Option<f32> {
        let ahead_m = at.dot(self.camera.forward);
        let reach = self.spread * ahead_m + radius_m;
        let is_seen = ahead_m >= StereoCamera::NEAR_M
            && at.dot(self.camera.up).abs() <= reach.y
            && at.dot(self.camera.right).abs() <= reach.x;
        is_seen.then_some(ahead_m)
    }

    #[inline(always)]
    fn add_visible(
        &mut self,
        (sprite, colour): (i16, [u8; 4]),
        at: Vec3,
        ahead_m: f32,
        radius_m: f32,
        alpha: f32,
    ) {
        // A large one is brought nearer, at the same size on screen, so the ground does not slice it.
        let per_m = 1.0 / ahead_m;
        let nearer = (1.0 - radius_m * 0.6 * per_m).at_least(0.75);
        let near_fade = ahead_m * nearer * StereoCamera::NEAR_FADE[0] + StereoCamera::NEAR_FADE[1];
        let alpha = alpha * near_fade.at_most(1.0) * self.light.clarity(ahead_m * FOG_SHARE);
        let side_px = 2.0 * self.camera.focal_px() * radius_m * per_m;
        if alpha > 0.01
            && side_px * side_px < self.fill_left_px
            && let Some(slot) = self.builder.free_vertex(self.pending)
        {
            self.fill_left_px -= side_px * side_px;
            self.pending += 1;
            *slot = ParticleVertex::new(sprite, at * nearer, radius_m * nearer, colour, alpha);
            self.builder
                .spend_fill(side_px * side_px * SCREENS_PER_PIXEL);
        }
    }

    /// Records a draw of the pending sprites.
    fn flush(&mut self, quad_material: &QuadMaterial) {
        let count = std::mem::take(&mut self.pending);
        ParticleVertex::draw(self.builder, self.camera, quad_material, count);
    }
}
