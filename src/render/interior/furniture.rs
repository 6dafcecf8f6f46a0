//! Turns props into meshes: glass, solid parts, beams, and the shadow under a standing prop.

use glam::{Vec2, Vec3};

use super::atlas::TileColours;
use super::beam;
use super::palette_mesh::{PaletteMesh, PaletteVertex};
use crate::base::maths::{FastMinMax, ramp};
use crate::sim::heist::{LightRole, Prop};

/// The parts of a window that glow at least this much are its glass.
const GLASS_GLOW: f32 = 0.5;
/// The share of pixels that a beam covers where it starts.
const BEAM_DENSITY: f32 = 0.5;

/// The groups of triangles that are drawn in separate passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellLayer {
    Glass,
    Solid,
    Beam,
}

/// A prop's mesh for each [`CellLayer`].
pub fn prop_meshes(prop: &Prop, tiles: &mut TileColours) -> [PaletteMesh; 3] {
    let mut all: [PaletteMesh; 3] = Default::default();
    let has_glow = prop.parts.iter().any(|part| *part.glow >= GLASS_GLOW);
    for part in &prop.parts {
        let layer = match prop.role {
            Some(LightRole::Window) if *part.glow >= GLASS_GLOW || !has_glow => CellLayer::Glass,
            Some(LightRole::Shaft) => CellLayer::Beam,
            _ => CellLayer::Solid,
        };
        all[layer as usize].add_part(part, tiles);
    }
    let shape = &all[CellLayer::Beam as usize];
    let length_m =
        (shape.vertices.iter().map(|vertex| vertex.position.length())).fold(0.1, f32::at_least);
    all[CellLayer::Beam as usize] =
        beam::from_shape(shape, |at| BEAM_DENSITY * ramp(at.length(), length_m, 0.0));
    all
}

/// The point at deck height with this x and z.
pub fn on_deck(spot: Vec2) -> Vec3 {
    Vec3::new(spot.x, 0.0, spot.y)
}

/// A patch of darker deck, a little larger than a footprint, with its corners cut.
pub fn shadow(half: Vec2, deck: PaletteVertex) -> PaletteMesh {
    let (inner, outer) = (half - 0.02, half + 0.07);
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(Vec2::from);
    let rim = corners.into_iter().flat_map(|sign| {
        let pair = [inner.with_y(outer.y), inner.with_x(outer.x)];
        (if sign.x == sign.y {
            pair
        } else {
            [pair[1], pair[0]]
        })
        .map(|spot| spot * sign)
    });
    let vertices = rim.map(|spot| PaletteVertex {
        position: on_deck(spot).with_y(0.003),
        shade: 0.5,
        ..deck
    });
    let mut mesh = PaletteMesh::default();
    mesh.extend(
        Vec::from_iter(vertices),
        (2..8).map(|corner| [0, corner - 1, corner]),
    );
    mesh
}
