//! Makes the meshes of the molten cracks in a seabed.

use glam::{Vec2, Vec3};

use crate::base::assets::Colour;
use crate::base::maths::Rng;
use crate::render::mesh::{Mesh, Vertex, grid_triangles};
use crate::sim::sea::World;

/// A crack changes direction this often, and lies this far above the ground so as not to dip under.
const CRACK_STEP_M: f32 = 2.2;
const CRACK_LIFT_M: f32 = 0.25;

/// Every molten crack, as short lengths in the world's space.
pub fn cracks(world: &World) -> Vec<Mesh> {
    let mut rng = Rng::new(world.map.seed.into(), "cracks");
    let mut lengths = Vec::new();
    for form in world.map.ridges.iter().chain(&world.map.channels) {
        let Some(lava) = form.lava else { continue };
        let course = form.centre_line();
        let rim = form.colour.unwrap_or(lava);
        // Across the crack, from rim to rim.
        let rung = |middle: Vec2, half: Vec2| {
            [(-1.0, rim), (0.0, lava), (1.0, rim)].map(|(side, colour): (f32, Colour)| {
                let spot = middle + half * side;
                let height = world.seabed.height(spot.x, spot.y) + CRACK_LIFT_M;
                Vertex {
                    glow: 1.0,
                    ..Vertex::new(Vec3::new(spot.x, height, spot.y), colour)
                }
            })
        };
        let mut last = None;
        for leg in course.windows(2) {
            let way = (leg[1] - leg[0]).normalize_or(Vec2::X);
            let steps = (leg[0].distance(leg[1]) / CRACK_STEP_M) as usize + 1;
            for step in 0..steps {
                let middle = leg[0].lerp(leg[1], step as f32 / steps as f32)
                    + way.perp() * rng.between(-0.9, 0.9);
                let next = rung(middle, way.perp() * -rng.between(0.4, 1.5));
                lengths.extend(last.replace(next).map(|last| join(last, next)));
                if rng.below(3) == 0 {
                    let out = way.perp() * [-1.0, 1.0][rng.below(2)] + way * rng.between(-0.8, 0.8);
                    let bend = rung(middle + out * 2.2 + way * 0.6, out.perp() * -0.4);
                    lengths.push(join(rung(middle, out.perp() * -0.6), bend));
                    lengths.push(join(bend, rung(middle + out * 4.5, Vec2::ZERO)));
                }
            }
        }
    }
    lengths
}

fn join(from: [Vertex; 3], to: [Vertex; 3]) -> Mesh {
    Mesh {
        vertices: [from, to].concat(),
        triangles: grid_triangles(3, 2),
    }
}
