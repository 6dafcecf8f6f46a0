//! Draws foam that lies on the water and rides its swell: torpedoes' tracks, wakes and bow waves.
//!
//! The sea is drawn with so few triangles that it would hide half of what lies at its true height.
//! So a track is brought nearer, at the same size on screen, and is drawn before the ships, which
//! then cover it. Only a bow wave is drawn after them, where it is.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::at_height;
use super::ocean::RIPPLE_TEXELS;
use crate::base::assets::Colour;
use crate::base::maths::{Capsule, FastMinMax, floor, ramp};
use crate::render::underwater::SeaLight;
use crate::render::{FlatVertex, QuadBatch, QuadMaterial, StereoCamera};
use crate::sim::sea::SeaSurface;

const MAX_LENGTHS: usize = 20;
const NEARER: f32 = 0.9;
const FOAM_TEXELS: f32 = RIPPLE_TEXELS as f32;
const FOAM_TILE_M: f32 = 16.0;
/// A packed texture coordinate overflows not far beyond this.
const MAX_FOAM_TEXELS: f32 = 1700.0;
/// A wake is as long as its ship sails in this time.
const WAKE_S: f32 = 8.0;
/// The arms of a wake spread by this much for each metre astern, and can be made out this far off.
const ARM_SPREAD: f32 = 0.3;
const ARMS_SEEN_M: f32 = 110.0;
/// A bow wave's ribs: how far along the ship each is, as a share, how far out in half beams, and its
/// height as a share of the highest.
const BOW_WAVE: [(f32, f32, f32); 7] = [
    (0.035, 0.0, 0.3),
    (0.08, 0.42, 1.0),
    (0.18, 0.9, 0.7),
    (0.32, 1.12, 0.3),
    (0.55, 1.12, 0.2),
    (0.8, 1.08, 0.25),
    (1.0, 0.6, 0.4),
];

/// The foam of one frame.
pub struct Wakes<'a> {
    pub(super) foam: &'a QuadMaterial,
    pub(super) colour: Colour,
    pub(super) camera: &'a StereoCamera,
    pub(super) light: &'a SeaLight,
    pub(super) surface: &'a SeaSurface,
    pub(super) tick: u32,
}

/// A cut across a strip of foam.
#[derive(Clone, Copy)]
struct Rib {
    middle: Vec2,
    /// From the middle to an edge.
    half: Vec2,
    /// How far the middle stands out of the water.
    ridge_m: f32,
    thickness: f32,
}

impl Wakes<'_> {
    /// Lays a track, thin and fading at `from`, and fresh at `to`. Draw it before the ships.
    #[inline(never)]
    pub fn draw_track(&self, quads: &mut QuadBatch, from: Vec3, to: Vec3, width_m: f32) {
        let track = (from - to).xz();
        if !self.sees(from, to, width_m) {
            return;
        }
        let side = track.normalize_or(Vec2::X).perp();
        let lengths = ((track.length() * 0.3) as usize).clamp(3, MAX_LENGTHS);
        let per_length = 1.0 / lengths as f32;
        let rib = |index: usize| {
            let old = index as f32 * per_length;
            Rib {
                middle: to.xz() + track * old,
                half: side * (width_m * if index == 0 { 0.4 } else { 0.65 + 0.5 * old }),
                ridge_m: 0.2,
                thickness: (1.1 - 0.4 * old) * ramp(old, 1.0, 0.8),
            }
        };
        self.draw_strip(quads, track, NEARER, lengths, &rib);
    }

    /// Lays the wake of a hull: churned water astern, and an arm from each bow. Draw it before the ships.
    #[inline(never)]
    pub fn draw_wake(&self, quads: &mut QuadBatch, hull: &Capsule, speed_m_per_s: f32) {
        let ahead = (hull.b - hull.a).normalize_or(Vec3::X);
        let end = hull.a - ahead * (speed_m_per_s * WAKE_S);
        self.draw_track(quads, end, hull.a, hull.radius * 1.5);
        if hull.b.distance_squared(self.camera.position) < ARMS_SEEN_M * ARMS_SEEN_M {
            for side in [-1.0, 1.0] {
                let out = ahead.cross(Vec3::Y) * side;
                let end = hull.a + out * (hull.radius + ARM_SPREAD * hull.a.distance(hull.b));
                self.draw_track(quads, end, hull.b + out * (0.6 * hull.radius), 1.3);
            }
        }
    }

    /// Draws the water that a hull throws aside, on each side that shows. Draw it after the ships.
    #[inline(never)]
    pub fn draw_bow_wave(&self, quads: &mut QuadBatch, hull: &Capsule, speed_m_per_s: f32) {
        if !self.sees(hull.a, hull.b, hull.radius) {
            return;
        }
        let ahead = (hull.b - hull.a).xz().normalize_or(Vec2::X);
        let stem = hull.b.xz() + ahead * hull.radius;
        let length = hull.a.xz() - ahead * hull.radius - stem;
        let height_m = (0.2 * speed_m_per_s).at_most(1.0);
        let to_eye = self.camera.position.xz() - stem;
        for out in [ahead.perp(), -ahead.perp()] {
            if out.dot(to_eye) > -0.3 * ahead.dot(to_eye).abs() {
                let rib = |index: usize| {
                    let (along, beams, height) = BOW_WAVE[index];
                    Rib {
                        middle: stem + length * along + out * (hull.radius * beams),
                        half: out * (0.2 + 0.6 * beams + height),
                        ridge_m: height * height_m,
                        thickness: 0.8 + 0.5 * height,
                    }
                };
                self.draw_strip(quads, length, 1.0, BOW_WAVE.len() - 1, &rib);
            }
        }
    }

    fn sees(&self, from: Vec3, to: Vec3, width_m: f32) -> bool {
        let middle = from.midpoint(to).with_y(0.0) - self.camera.position;
        let reach = (from - to).with_y(0.0).abs() / 2.0 + width_m + 3.0;
        self.camera.sees(middle, reach, self.light.visibility_m())
    }

    /// Joins ribs 0 to `last`, which run about the way and the length of `track`.
    #[inline(never)]
    fn draw_strip(
        &self,
        quads: &mut QuadBatch,
        track: Vec2,
        nearer: f32,
        last: usize,
        rib: &dyn Fn(usize) -> Rib,
    ) {
        let camera = self.camera;
        let length_m = track.length() + 1.0;
        let texels_per_m = (FOAM_TEXELS / FOAM_TILE_M).at_most(MAX_FOAM_TEXELS / length_m);
        let along = track.normalize_or(Vec2::X) * texels_per_m;
        // The pattern lies still in the water as the head moves on.
        let head = rib(0).middle;
        let first_texel = floor(head.dot(along) * (1.0 / FOAM_TEXELS)) as f32 * FOAM_TEXELS;
        let towards_eye = if camera.position.y
            < self
                .surface
                .height(camera.position.x, camera.position.z, self.tick)
        {
            -1.0
        } else {
            1.0
        };
        let corners = |index: usize| {
            let Rib {
                middle,
                half,
                ridge_m,
                thickness,
            } = rib(index);
            let height_m = self.surface.height(middle.x, middle.y, self.tick);
            let at = at_height(middle, height_m) - camera.position;
            let ahead_m = at.dot(camera.forward).abs();
            // From afar, flat foam would be thinner than a pixel.
            let crest = Vec3::Y * (towards_eye * (ridge_m + 0.002 * ahead_m));
            let clarity = self.light.clarity(ahead_m) * camera.near_fade(at * nearer);
            let thickness = thickness * clarity * (2.0 - clarity);
            let texel = middle.dot(along) - first_texel;
            let (edge, across) = (
                at_height(half, 0.0),
                half.length() * FOAM_TEXELS / FOAM_TILE_M,
            );
            [
                (-edge, -across, 0.25),
                (crest, 0.0, 1.0),
                (edge, across, 0.25),
            ]
            .map(|(offset, across, share)| {
                FlatVertex::new(
                    (at + offset) * nearer,
                    Vec2::new(across, texel),
                    self.colour.with_alpha(thickness * share),
                )
            })
        };
        let mut newer = corners(0);
        for older in (1..=last).map(corners) {
            for edge in [0, 2] {
                quads.add(self.foam, [newer[1], newer[edge], older[edge], older[1]]);
            }
            newer = older;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::gpu::frame::{Frame, STREAM_BYTES};
    use crate::render::above_water::AboveWater;
    use crate::render::{FrameBuilder, GpuResources};
    use crate::sim::sea::{Weather, World};

    #[test]
    fn a_bow_wave_rides_the_swell_and_climbs_a_hull_by_little_over_a_metre() {
        let mut world = World::reef();
        Weather::Storm.apply_to(&mut world, &RepoStorage).unwrap();
        let resources = &mut GpuResources::default();
        let above_water = AboveWater::new(&RepoStorage, &world, Weather::Storm, resources).unwrap();
        let indices = QuadBatch::create_indices(resources);
        let camera = StereoCamera::new(Vec3::new(0.0, 4.0, 50.0), Vec3::NEG_Z, Vec3::X, 900.0, 0.0);
        let hull = Capsule {
            a: Vec3::X * -18.0,
            b: Vec3::X * 18.0,
            radius: 4.0,
        };
        let (mut lowest_m, mut highest_m) = (0.0, 0.0);
        for tick in [0, 90, 200] {
            let (mut frame, mut stream) = (Frame::default(), vec![0; STREAM_BYTES / 4]);
            let wakes = above_water.wakes(&camera, above_water.light(), &world, tick);
            let builder = &mut FrameBuilder::new(&mut frame, &mut stream);
            wakes.draw_bow_wave(&mut QuadBatch::new(builder, indices), &hull, 9.0);
            let foam = &frame.draws[0].geometry;
            let words: &[f32] = bytemuck::cast_slice(&stream[foam.offset / 4..]);
            // Each quad starts on the crest.
            for crest in words.chunks(foam.stride).take(foam.vertex_count / 4) {
                let at = Vec3::from_slice(crest) + camera.position;
                let water_m = world.surface.height(at.x, at.z, tick);
                assert!(
                    (0.0..1.2).contains(&(at.y - water_m)),
                    "{at} over {water_m}"
                );
                lowest_m = water_m.at_most(lowest_m);
                highest_m = water_m.at_least(highest_m);
            }
        }
        assert!(highest_m - lowest_m > 1.5);
    }
}
