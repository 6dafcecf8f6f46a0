//! Lays a pattern of growth over a shape, or trims the shape where no pattern can be drawn.

use glam::{Vec2, Vec3Swizzles};

use super::Mesh;
use crate::base::assets::model::{GrowthPattern, PartShape};
use crate::base::maths::to_u8;

/// Gives each vertex its place on a pattern, which fills the shape's box. On a ribbon it runs from
/// edge to edge.
pub fn spread(mesh: &mut Mesh, shape: &PartShape, pattern: GrowthPattern) {
    let (centre, half) = mesh.bounds();
    let half = half + 0.001;
    for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
        let within = (vertex.position - centre) / half;
        let place = match (shape, pattern) {
            (PartShape::Ribbon { .. }, _) => Vec2::new([-1.0, 1.0][index % 2], within.y),
            (_, GrowthPattern::Rosette | GrowthPattern::Maze) => within.xz(),
            _ => within.xy(),
        };
        vertex.on_pattern = (place * 127.5 + 128.0).to_array().map(to_u8);
    }
}

/// Narrows a sheet to about what its pattern would leave of it, as for the Salvager's portholes.
pub fn narrow(mesh: &mut Mesh, pattern: GrowthPattern) {
    let [at_root, at_tip] = match pattern {
        GrowthPattern::Fronds => [0.6, 0.6],
        GrowthPattern::Feather => [0.8, 0.5],
        GrowthPattern::Antlers => [0.6, 0.1],
        GrowthPattern::Whips => [0.2, 0.05],
        GrowthPattern::Blades | GrowthPattern::Tentacles => [0.5, 0.0],
        _ => return,
    };
    let middle = mesh.bounds().0.x;
    for vertex in &mut mesh.vertices {
        let share = at_root + (at_tip - at_root) * f32::from(vertex.on_pattern[1]) / 255.0;
        vertex.position.x = middle + (vertex.position.x - middle) * share;
    }
}
