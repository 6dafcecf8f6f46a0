//! A mesh that is lit once, and then copied into the scenery many times over.

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::packer::{SAND, SWAY_STEPS_PER_M, sway_phase, unit_normal};
use super::{Mesh, MeshBuilder, STEPS_PER_M, SceneryVertex, Sunlight, Vertex};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, to_i8, to_i16};

/// Levels of colour are worked out in whole numbers, in which this is 1.
const ONE: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
struct StampVertex {
    /// In steps.
    position: Vec3,
    /// In steps, for a copy whose root has a phase of 0.
    sway: Vec2,
    /// Its colour in the light at the surface, and by its own glow.
    lit: [u16; 3],
    glowing: [u16; 3],
    pattern: [i8; 2],
}

/// Where a copy of a [`Stamp`] stands, upright.
#[derive(Clone, Copy, Debug)]
pub struct StampPlacement {
    pub root: Vec3,
    /// The cosine and the sine of its turn about y.
    pub turn: Vec2,
    pub scale: f32,
    pub tint: Colour,
}

impl StampPlacement {
    pub fn to_world(self) -> Affine3A {
        let Vec2 { x: cos, y: sin } = self.turn;
        let turn = Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos));
        Affine3A::from_mat3_translation(turn * self.scale, self.root)
    }
}

/// Its light turns with each copy, which nobody can tell on a plant.
#[derive(Clone, Debug, Default)]
pub struct Stamp {
    mesh: MeshBuilder<StampVertex>,
    /// The heights of its lowest and highest points.
    heights_m: [f32; 2],
    /// How far it reaches from its upright, and how much farther it may sway.
    radius_m: f32,
    sway_m: f32,
}

impl Stamp {
    /// Adds a mesh. `pattern` gives each vertex's bytes of that name.
    pub fn add(&mut self, mesh: &Mesh, sunlight: &Sunlight, pattern: impl Fn(&Vertex) -> [i8; 2]) {
        if self.mesh.vertices.is_empty() {
            self.heights_m = [f32::MAX, f32::MIN];
        }
        for Vertex {
            position, sway_m, ..
        } in &mesh.vertices
        {
            let [low, high] = self.heights_m;
            self.heights_m = [low.at_most(position.y), high.at_least(position.y)];
            self.radius_m = self.radius_m.at_least(position.xz().length());
            self.sway_m = self.sway_m.at_least(*sway_m);
        }
        self.mesh.add_converted(mesh, false, |vertex| {
            let levels = |light: Vec3| (vertex.colour.0 * light * ONE).as_u16vec3().to_array();
            StampVertex {
                position: vertex.position * STEPS_PER_M,
                sway: sway_phase(vertex.position) * (vertex.sway_m * SWAY_STEPS_PER_M),
                lit: levels(sunlight.on(unit_normal(vertex.normal), 0.0)),
                glowing: levels(Vec3::splat(vertex.glow)),
                pattern: pattern(vertex),
            }
        });
    }

    pub fn heights_m(&self) -> [f32; 2] {
        self.heights_m
    }

    /// How many vertices and triangles a copy has.
    pub fn size(&self) -> (usize, usize) {
        (self.mesh.vertices.len(), self.mesh.triangles.len())
    }

    /// Packs a copy relative to `origin`, and returns the lowest and highest corners of its box.
    pub(super) fn add_to(
        &self,
        packed: &mut MeshBuilder<SceneryVertex>,
        placement: &StampPlacement,
        origin: Vec3,
        sunlight: &Sunlight,
    ) -> (Vec3, Vec3) {
        let &StampPlacement {
            root,
            turn,
            scale,
            tint,
        } = placement;
        let root = root - origin;
        let [low, high] = self.heights_m.map(|height_m| root.y + height_m * scale);
        let whole = |shares: Vec3| [shares.x, shares.y, shares.z].map(|it| (it * ONE) as u32);
        let lit_tint = whole(tint.0 * sunlight.left_at(low.midpoint(high)));
        let tint = whole(tint.0);
        let (start, turn) = (root * STEPS_PER_M, turn * scale);
        let mut phase = Vec2::ZERO;
        if self.sway_m > 0.0 {
            phase = sway_phase(root) * scale;
        }
        packed.add_converted(&self.mesh, false, |vertex| {
            let Vec3 { x, y, z } = vertex.position;
            let level = |index: usize| {
                let lit = u32::from(vertex.lit[index]).wrapping_mul(lit_tint[index]);
                let glowing = u32::from(vertex.glowing[index]).wrapping_mul(tint[index]);
                (lit.max(glowing) >> 8).min(255) as u8
            };
            SceneryVertex {
                position: [
                    to_i16(start.x + x * turn.x + z * turn.y),
                    to_i16(start.y + y * scale),
                    to_i16(start.z + z * turn.x - x * turn.y),
                ],
                // The sine and the cosine of the sum of the two phases.
                sway: [
                    to_i8(vertex.sway.x * phase.y + vertex.sway.y * phase.x),
                    to_i8(vertex.sway.y * phase.y - vertex.sway.x * phase.x),
                ],
                pattern: vertex.pattern,
                colour: [level(0), level(1), level(2), SAND],
            }
        });
        let reach_m = (self.radius_m + self.sway_m) * scale;
        (
            Vec3::new(root.x - reach_m, low, root.z - reach_m),
            Vec3::new(root.x + reach_m, high, root.z + reach_m),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{RepoStorage, load_toml};
    use crate::base::maths::unit_vector;
    use crate::render::mesh::MeshPacker;
    use crate::render::shapes;
    use crate::sim::sea::World;

    #[test]
    fn a_stamped_copy_is_where_a_transformed_one_is_and_as_bright_and_within_its_box() {
        let sunlight = Sunlight::new(&World::reef().map.water, Vec3::Y);
        let mesh = shapes::model(&load_toml(&RepoStorage, "models", "sponge").unwrap());
        let mut stamp = Stamp::default();
        stamp.add(&mesh, &sunlight, |_| SceneryVertex::LEVEL);
        let placement = StampPlacement {
            root: Vec3::new(40.0, -25.0, 12.0),
            turn: unit_vector(2.0),
            scale: 1.6,
            tint: Colour::hex(0xff8040),
        };
        let mut moved = Mesh::default();
        moved.append(&mesh, placement.to_world(), placement.tint);
        let [mut quick, mut slow] = [(); 2].map(|()| MeshPacker::new(Vec3::X * 30.0, sunlight));
        quick.stamp(&stamp, &placement);
        slow.add(&moved, 1.0);
        assert_eq!(quick.packed.triangles, slow.packed.triangles);
        let (low, high) = quick.take_extent();
        for (a, b) in quick.packed.vertices.iter().zip(&slow.packed.vertices) {
            assert!((0..3).all(|axis| a.position[axis].abs_diff(b.position[axis]) <= 1));
            assert!((0..4).all(|channel| a.colour[channel].abs_diff(b.colour[channel]) <= 6));
            let at = Vec3::from(a.position.map(f32::from)) / STEPS_PER_M;
            assert!(at.abs_diff_eq(at.clamp(low, high), 0.01));
        }
    }
}
