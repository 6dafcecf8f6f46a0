//! The prize: its mesh, the rays behind it, and where it is as it comes out of the strongbox.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use super::atlas::TileColours;
use super::lighting::Lamp;
use super::palette_mesh::{PaletteMesh, PaletteVertex};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, rotation, smooth_ramp, unit_vector};
use crate::sim::heist::{Floor, Prop};

/// Any prize is scaled to this radius, so that it fits both the strongbox and the picture.
const RADIUS_M: f32 = 0.27;
/// Where it is held up, in the strongbox's space.
const SHOWN_AT: Vec3 = Vec3::new(0.0, 1.35, -0.5);
const RISE_S: f32 = 1.1;
const RAYS: usize = 14;

/// How far the prize has come out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PrizePose {
    /// How long ago it was taken. Until then it lies in the strongbox.
    pub taken_s: Option<f32>,
}

impl PrizePose {
    /// Where the prize is held up, in the floor's space.
    pub fn shown_at(floor: &Floor) -> Vec3 {
        strongbox(floor).transform_point3(SHOWN_AT)
    }

    fn risen(self) -> f32 {
        smooth_ramp(self.taken_s.unwrap_or(0.0), 0.0, RISE_S)
    }

    /// The prize comes up with the lid, which is `open` from 0 to 1. Once taken it spins up to the
    /// player, and then sways with its top tipped towards them.
    pub(super) fn to_world(self, floor: &Floor, open: f32) -> Affine3A {
        let top_m = floor.objects[floor.goal_object()].prop.bounds.max.y;
        let lying = Vec3::Y * top_m * (0.35 + 0.5 * open);
        let risen = self.risen();
        let sway_rad = 0.5 * unit_vector(self.taken_s.unwrap_or(0.0) * 2.0).y;
        let turn = rotation(Vec3::Y, risen * (TAU + sway_rad)) * rotation(Vec3::X, -0.7 * risen);
        strongbox(floor) * Affine3A::from_rotation_translation(turn, lying.lerp(SHOWN_AT, risen))
    }

    /// The rays spread and wheel behind the prize, once it has all but risen.
    pub(super) fn rays_to_world(self, floor: &Floor) -> Option<Affine3A> {
        let taken_s = self.taken_s.filter(|&it| it > 0.7 * RISE_S)?;
        let size = Vec3::splat(smooth_ramp(taken_s, 0.6 * RISE_S, 1.3 * RISE_S));
        let turn = rotation(Vec3::Z, taken_s * 0.5);
        let behind = SHOWN_AT + Vec3::Z * (RADIUS_M + 0.02);
        Some(strongbox(floor) * Affine3A::from_scale_rotation_translation(size, turn, behind))
    }

    /// The glow that comes out of the strongbox.
    pub(super) fn lamp(floor: &Floor, open: f32) -> Lamp {
        Lamp {
            position: strongbox(floor).transform_point3(Vec3::new(0.1, 1.5, -0.95)),
            power: 0.35 * open,
            reach_m: 2.8,
            coolness: 0.0,
        }
    }
}

fn strongbox(floor: &Floor) -> Affine3A {
    floor.day_layout().objects[floor.goal_object()].to_world
}

/// A prop's mesh as a prize: about the origin, and of a prize's size.
pub fn fitted(prop: &Prop, mesh: &PaletteMesh) -> PaletteMesh {
    let scale = RADIUS_M / prop.bounds.half_size().length().at_least(0.01);
    let mut fitted = PaletteMesh::default();
    fitted.append(
        mesh,
        Affine3A::from_scale(Vec3::splat(scale))
            * Affine3A::from_translation(-prop.bounds.centre()),
    );
    fitted
}

/// A sunburst that faces -z.
pub fn rays(tiles: &mut TileColours) -> PaletteMesh {
    let golds = [0xffd468, 0xdca040].map(|it| tiles.tile_for(Colour::hex(it)));
    let mut mesh = PaletteMesh::default();
    for ray in 0..RAYS {
        let way = unit_vector(ray as f32 / RAYS as f32 * TAU);
        let length_m = [1.05, 0.75][ray % 2];
        let corners = [(0.3, 0.0), (0.5, 0.045), (length_m, 0.0), (0.5, -0.045)];
        let vertices = corners.map(|corner| PaletteVertex {
            glow: 1.0,
            ..PaletteVertex::new(
                way.rotate(Vec2::from(corner)).extend(0.0),
                -Vec3::Z,
                golds[ray % 2],
            )
        });
        mesh.extend(vertices, [[0, 1, 2], [0, 2, 3]]);
    }
    mesh
}
