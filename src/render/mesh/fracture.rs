//! Cuts a hull across its middle, for its wreck.

use std::ops::Range;

use glam::Vec3;

use super::builder::MAX_VERTICES;
use super::{Mesh, Vertex};
use crate::base::assets::Colour;
use crate::base::maths::rough_sine;

const SOOT: Colour = Colour::hex(0x201418);
const EMBER: Colour = Colour::hex(0xff7018);
/// The most vertices that cutting one triangle adds.
const VERTICES_PER_CUT: usize = 2;

impl Mesh {
    /// Adds the triangles of the fore half and then of the aft, and returns their ranges. Each is
    /// scorched towards a ragged edge at z = 0, and closed by a glowing face. They share the whole
    /// mesh's vertices, whose own triangles stay as they are. `radius_m` is that of the hull.
    pub fn add_halves(&mut self, radius_m: f32) -> [Range<usize>; 2] {
        let whole = self.triangles.len();
        let mut halves = [Vec::with_capacity(whole), Vec::with_capacity(whole)];
        if self.vertices.len() + VERTICES_PER_CUT * whole + 2 < MAX_VERTICES {
            let hubs = [-1.0, 1.0].map(|side| {
                self.add_vertex(Vertex {
                    glow: 1.0,
                    ..Vertex::new(Vec3::Z * (side * 0.3 * radius_m), EMBER)
                })
            });
            for index in 0..whole {
                self.cut(self.triangles[index], hubs, radius_m, &mut halves);
            }
        }
        halves.map(|half| {
            let first = self.triangles.len();
            self.triangles.extend(half);
            first..self.triangles.len()
        })
    }

    fn cut(
        &mut self,
        mut corners: [u16; 3],
        hubs: [u16; 2],
        radius_m: f32,
        halves: &mut [Vec<[u16; 3]>; 2],
    ) {
        let sides = corners.map(|it| usize::from(self.vertices[usize::from(it)].position.z > 0.0));
        let is_alone =
            |&at: &usize| sides[at] != sides[(at + 1) % 3] && sides[at] != sides[(at + 2) % 3];
        let Some(alone) = (0..3).find(is_alone) else {
            return halves[sides[0]].push(corners);
        };
        corners.rotate_left(alone);
        let [a, b, c] = corners;
        let [ab, ac] = [b, c].map(|other| self.add_torn_vertex(a, other, radius_m));
        let (near, far) = (sides[alone], 1 - sides[alone]);
        halves[near].extend([[a, ab, ac], [ac, ab, hubs[near]]]);
        halves[far].extend([[ab, b, c], [ab, c, ac], [ab, ac, hubs[far]]]);
    }

    /// Where an edge tears. That depends only on where it crosses the middle, so neighbours agree.
    fn add_torn_vertex(&mut self, from: u16, to: u16, radius_m: f32) -> u16 {
        let [from, to] = [from, to].map(|it| self.vertices[usize::from(it)]);
        let share = from.position.z / (from.position.z - to.position.z);
        let at = from.position.lerp(to.position, share);
        let ragged = rough_sine((1.3 * at.x + 1.9 * at.y) / radius_m);
        self.add_vertex(Vertex {
            normal: from.normal.lerp(to.normal, share),
            skin_row: from.skin_row + (f32::from(to.skin_row - from.skin_row) * share) as i16,
            ..Vertex::new(at.with_z(0.25 * radius_m * ragged), SOOT)
        })
    }

    fn add_vertex(&mut self, vertex: Vertex) -> u16 {
        self.vertices.push(vertex);
        (self.vertices.len() - 1) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::shapes;

    #[test]
    fn a_hull_breaks_into_two_closed_halves_that_add_up_to_it() {
        let rings = [(-9.0, 0.0), (-6.0, 2.0), (6.0, 2.0), (9.0, 0.0)];
        let rings = rings.map(|(z, radius)| (Vec3::Z * z, radius, Colour::WHITE));
        let mut hull = shapes::tube(&rings, 8, 1.0);
        let whole = 0..hull.triangles.len();
        let [fore, aft] = hull.add_halves(2.0);
        // Only a closed mesh that faces outward has the same volume from any point.
        let volume = |triangles: &Range<usize>, from: Vec3| {
            let cones = hull.triangles[triangles.clone()].iter().map(|corners| {
                let [a, b, c] = corners.map(|it| hull.vertices[usize::from(it)].position - from);
                a.cross(b).dot(c) / 6.0
            });
            cones.sum::<f32>()
        };
        for (half, side) in [(&fore, -1.0), (&aft, 1.0)] {
            let own = volume(half, Vec3::ZERO);
            assert!((own - volume(half, Vec3::new(3.0, 5.0, 7.0))).abs() < 0.05);
            assert!((0.45..0.51).contains(&(own / volume(&whole, Vec3::ZERO))));
            let mut corners = hull.triangles[half.clone()].iter().flatten();
            assert!(corners.all(|&it| hull.vertices[usize::from(it)].position.z * side > -0.6));
        }
    }
}
