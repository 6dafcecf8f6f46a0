//! Makes the meshes of the seabed, and of the molten cracks in it.

use glam::{Vec2, Vec3};

use super::rocks::mottle;
use crate::content::Colour;
use crate::gfx::mesh::{Mesh, Vertex, grid_triangles};
use crate::maths::{Dice, Limit, ramp, smooth_ramp};
use crate::sea::{Place, Seabed};

/// Cells along the side of a quarter of a block.
const CELLS: usize = Seabed::CELLS_PER_BLOCK / 2;
/// A solid darkens the ground this far from it.
const SHADE_M: f32 = 4.0;
/// How often the layers of a cliff repeat, in radians for each metre of height.
const STRATA_RAD_PER_M: f32 = 0.62;
/// A crack changes its way this often, and lies this far above the ground so as not to dip under.
const CRACK_STEP_M: f32 = 2.2;
const CRACK_LIFT_M: f32 = 0.25;

/// A quarter of a block, counted in quarters, in the world's space. It has the very corners and
/// diagonals that [`Seabed::height`] uses.
pub fn quarter(place: &Place, east: usize, south: usize) -> Mesh {
    let row = |row| (0..=CELLS).map(move |column| (east * CELLS + column, south * CELLS + row));
    let corners = (0..=CELLS).flat_map(row);
    Mesh {
        vertices: (corners.map(|(east, south)| corner(place, east as i32, south as i32))).collect(),
        triangles: grid_triangles(CELLS + 1, CELLS + 1),
    }
}

fn corner(place: &Place, east: i32, south: i32) -> Vertex {
    let (seabed, look) = (&place.seabed, &place.map.seabed);
    let (lowest, highest) = seabed.range_m();
    let spot = Vec2::new(east as f32, south as f32) * Seabed::CELL_M;
    let at = Vec3::new(spot.x, seabed.corner(east, south), spot.y);
    let fall = |dx, dz| seabed.corner(east - dx, south - dz) - seabed.corner(east + dx, south + dz);
    let normal = Vec3::new(fall(1, 0), 2.0 * Seabed::CELL_M, fall(0, 1)).normalize();

    let mut colour = (look.trough).mix(look.peak, ramp(at.y, lowest - 0.01, highest));
    if let Some([dark, light]) = look.strata {
        let layer = smooth_ramp(libm::sinf(at.y * STRATA_RAD_PER_M), -0.6, 0.6);
        colour = colour.mix(dark.mix(light, layer), smooth_ramp(normal.y, 0.94, 0.8));
    }
    let mut glow = 0.0;
    if let Some((form, share)) = seabed.stain(&place.map, east, south) {
        colour = colour.mix(form.colour.unwrap_or(colour), share);
        glow = form.lava.map_or(0.0, |_| share);
    }
    // The map's rim is left plain, since it must meet its own far side.
    if spot.min(place.map.size_m() - spot).min_element() > 0.0 {
        let solids = place.solids_near(at, SHADE_M);
        let nearest_m = solids
            .map(|solid| solid.distance(at))
            .fold(SHADE_M, f32::at_most);
        let shade = 0.55 + 0.45 * smooth_ramp(nearest_m, -1.0, SHADE_M);
        colour = colour.times(shade * (1.0 + 0.16 * mottle(place.map.seed, at, 9.0)));
    }
    Vertex {
        normal,
        glow,
        ..Vertex::new(at, colour)
    }
}

/// Every molten crack, as short lengths in the world's space.
pub fn cracks(place: &Place) -> Vec<Mesh> {
    let mut dice = Dice::new(place.map.seed.into(), "cracks");
    let mut lengths = Vec::new();
    for form in place.map.ridges.iter().chain(&place.map.channels) {
        let Some(lava) = form.lava else { continue };
        let (course, rim) = (form.course(), form.colour.unwrap_or(lava));
        // Across the crack, from rim to rim.
        let rung = |middle: Vec2, half: Vec2| {
            [(-1.0, rim), (0.0, lava), (1.0, rim)].map(|(side, colour): (f32, Colour)| {
                let spot = middle + half * side;
                let height = place.seabed.height(spot.x, spot.y) + CRACK_LIFT_M;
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
                    + way.perp() * dice.between(-0.9, 0.9);
                let next = rung(middle, way.perp() * -dice.between(0.4, 1.5));
                lengths.extend(last.replace(next).map(|last| join(last, next)));
                if dice.below(3) == 0 {
                    let out =
                        way.perp() * [-1.0, 1.0][dice.below(2)] + way * dice.between(-0.8, 0.8);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seabed_that_is_drawn_is_the_one_that_is_collided_with() {
        let place = Place::reef();
        let mesh = quarter(&place, 6, 22);
        let mut dice = Dice::new(1, "points");
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[usize::from(corner)].position);
            let point = a
                .lerp(b, dice.between(0.0, 1.0))
                .lerp(c, dice.between(0.0, 1.0));
            let height = place.seabed.height(point.x, point.z);
            assert!((height - point.y).abs() < 0.001);
        }
    }
}
