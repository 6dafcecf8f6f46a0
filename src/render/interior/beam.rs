//! Beams of light. Blending would leave the palette, so a beam is dithered: each pixel is fully
//! drawn or not at all.

use glam::Vec3;

use super::atlas::PaletteAtlas;
use super::materials::BEAM;
use super::palette_mesh::{PaletteMesh, PaletteVertex};
use crate::gpu::frame::{Program, Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::{DrawState, GpuResources, Image};

/// Makes the thresholds of an ordered dither, which `beam.v.pica` lays on the screen's pixels.
pub fn dither_texture(resources: &mut GpuResources) -> Sampled {
    let mut image = Image::new(8, 8);
    for (x, y) in (0..64).map(|index| (index % 8, index / 8)) {
        let digit = |bit: usize| ((x ^ y) >> bit & 1) << 1 | y >> bit & 1;
        let rank = digit(0) << 4 | digit(1) << 2 | digit(2);
        image.set(x, y, [rank as u8 * 4 + 2; 4]);
    }
    resources.create_texture(image.to_texture(
        TextureFormat::Luminance8,
        TextureFilter::Nearest,
        Wrap::Repeat,
    ))
}

/// A pass of beams takes the atlas's uniforms.
pub fn draw_state(atlas: &PaletteAtlas, dither: Sampled) -> DrawState {
    DrawState(
        Program::Beam,
        &BEAM,
        [Some(atlas.texture), Some(dither), None],
    )
}

/// Turns a mesh into a beam. `density` is the share of pixels covered at a point. The shader gives
/// each triangle one depth, so each is cut in four and shares no vertices.
pub fn from_shape(shape: &PaletteMesh, density: impl Fn(Vec3) -> f32) -> PaletteMesh {
    let mut beam = PaletteMesh::default();
    for triangle in &shape.triangles {
        let corners = triangle.map(|corner| shape.vertices[usize::from(corner)]);
        let [a, b, c] = corners.map(|vertex| vertex.position);
        let [ab, bc, ca] = [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
        for quarter in [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]] {
            let middle = quarter.iter().sum::<Vec3>() / 3.0;
            let vertices = quarter.map(|position| PaletteVertex {
                glow: 1.0,
                density: Some(density(position)),
                ..PaletteVertex::new(position, middle - position, corners[0].tile)
            });
            beam.extend(vertices, [[0, 1, 2]]);
        }
    }
    beam
}
