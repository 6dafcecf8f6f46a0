//! Builds what holds the furniture: deck, walls, hull, ceiling, ribs, pipes and doorways.
//!
//! All is in a room's own frame. Panels are cut finely, since light is worked out at their corners,
//! and run a little past where they meet, so that no crack shows between them.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::atlas::{Ink, Inks};
use super::sketch::{Dot, Sketch};
use crate::content::Colour;
use crate::gfx::mesh::grid_triangles;
use crate::maths::smooth_ramp;
use crate::salvage::RoomKind;
use crate::salvage::measures::{DOOR_HEIGHT_M, DOOR_WIDTH_M, HEADROOM_M, WALL_M};

/// About how far apart a panel's corners are.
const MESH_M: f32 = 0.56;
const LAP_M: f32 = 0.02;
const SKIRTING_M: f32 = 0.12;
const DADO_M: f32 = 0.92;
const RAIL_M: f32 = 0.97;
/// The hull is upright to here, and then leans in by [`LEAN_M`].
const KNUCKLE_M: f32 = 1.7;
const LEAN_M: f32 = 0.6;
const RIB_GAP_M: f32 = 1.4;
/// A corner's shade reaches this far out from it.
const SHADE_M: f32 = 0.7;
const PLANK_M: f32 = 0.44;
const PIPES: [(Colour, f32, f32); 2] = [
    (Colour::hex(0xb86c3c), 0.2, 0.055),
    (Colour::hex(0x6c8488), 0.37, 0.04),
];

/// A room, or a stretch of the passage, to be built.
pub struct Shell<'a> {
    pub kind: &'a RoomKind,
    /// The corners of its inside.
    pub low: Vec2,
    pub high: Vec2,
    /// Whether its wall at -x is the hull.
    pub has_hull: bool,
    /// What is on each side: -x, +x, -z and +z.
    pub sides: [Side; 4],
}

/// What bounds one side of a shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// More passage.
    Open,
    Wall,
    /// A wall with a doorway, across from the origin.
    Door,
}

/// Even cuts from one place to another.
fn cuts(from: f32, to: f32, about_m: f32) -> Vec<f32> {
    let count = (((to - from) / about_m + 0.5) as usize).max(1);
    let cut = |index| from + (to - from) * index as f32 / count as f32;
    (0..=count).map(cut).collect()
}

impl Shell<'_> {
    /// Its pieces, each of which is drawn or left out whole. A rib stops short of the deck where
    /// `is_taken` says that something stands against the hull at its z.
    pub fn pieces(&self, inks: &mut Inks, is_taken: impl Fn(f32) -> bool) -> Vec<Sketch> {
        let mut all = vec![self.wall(0, inks), self.wall(2, inks)];
        all.extend([self.deck(inks), self.ceiling(inks, is_taken)]);
        all.extend([self.wall(1, inks), self.wall(3, inks)]);
        all
    }

    /// How much light reaches a point of a surface: less, near the other surfaces.
    fn openness(&self, at: Vec3, normal: Vec3) -> f32 {
        let (low, high) = (at.xz() - self.low, self.high - at.xz());
        let walls = [low.x, high.x, low.y, high.y].into_iter().zip(self.sides);
        let gaps = walls.map(|(gap, side)| if side == Side::Open { SHADE_M } else { gap });
        let inward = [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z, Vec3::Y, -Vec3::Y];
        (gaps.chain([at.y, HEADROOM_M - at.y]).zip(inward))
            .filter(|(_, inward)| inward.dot(normal) < 0.5)
            .map(|(gap, _)| 0.7 + 0.3 * smooth_ramp(gap, -0.2, SHADE_M))
            .product()
    }

    /// Adds a flat grid that faces along a normal.
    fn panel(
        &self,
        sketch: &mut Sketch,
        (across, up): (&[f32], &[f32]),
        place: impl Fn(f32, f32) -> Vec3,
        normal: Vec3,
        (ink, shade): (Ink, f32),
    ) {
        let corners = up.iter().flat_map(|&v| across.iter().map(move |&u| (u, v)));
        let dots: Vec<_> = corners
            .map(|(u, v)| Dot {
                shade: shade * self.openness(place(u, v), normal),
                ..Dot::new(place(u, v), normal, ink)
            })
            .collect();
        let spoke = |corner: usize| dots[corner].position - dots[0].position;
        let is_backward = spoke(across.len()).cross(spoke(1)).dot(normal) < 0.0;
        let triangles = grid_triangles(across.len(), up.len()).into_iter();
        let turned = |[a, b, c]: [u16; 3]| if is_backward { [a, c, b] } else { [a, b, c] };
        sketch.add(dots, triangles.map(turned));
    }

    /// The cuts along its length, which meet those of the next stretch of passage.
    fn lengthwise(&self) -> Vec<f32> {
        cuts(self.low.y - LAP_M, self.high.y + LAP_M, MESH_M * 1.25)
    }

    fn deck(&self, inks: &mut Inks) -> Sketch {
        let (mut sketch, along) = (Sketch::default(), self.lengthwise());
        let ink = inks.of(self.kind.floor);
        let edges = cuts(self.low.x - LAP_M, self.high.x + LAP_M, PLANK_M);
        for (index, plank) in edges.windows(2).enumerate() {
            let paint = (ink, [1.1, 0.95, 1.04, 0.9][index % 4]);
            let place = |x, z| Vec3::new(x, 0.0, z);
            self.panel(&mut sketch, (plank, &along), place, Vec3::Y, paint);
        }
        sketch
    }

    fn wall(&self, side: usize, inks: &mut Inks) -> Sketch {
        let mut sketch = Sketch::default();
        let (plane, normal) = [
            (self.low.x, Vec3::X),
            (self.high.x, -Vec3::X),
            (self.low.y, Vec3::Z),
            (self.high.y, -Vec3::Z),
        ][side];
        let (axis, way) = if side < 2 { (1, Vec3::Z) } else { (0, Vec3::X) };
        let (from, to) = (self.low[axis] - LAP_M, self.high[axis] + LAP_M);
        let place = |along: f32, y: f32| way * along + Vec3::Y * y + normal.abs() * plane;
        let jamb = DOOR_WIDTH_M / 2.0;
        let stretches = match self.sides[side] {
            Side::Open => return sketch,
            Side::Wall => vec![cuts(from, to, MESH_M)],
            Side::Door => vec![cuts(from, -jamb, MESH_M), cuts(jamb, to, MESH_M)],
        };
        let (walls, dado) = (inks.of(self.kind.walls), inks.of(self.kind.dado));
        let is_hull = side == 0 && self.has_hull;
        let upper: &[f32] = match is_hull {
            true => &[RAIL_M, 1.35, KNUCKLE_M],
            false => &[RAIL_M, 1.5, DOOR_HEIGHT_M, HEADROOM_M + LAP_M],
        };
        for along in &stretches {
            for (heights, paint) in [
                (&[-LAP_M, SKIRTING_M][..], (dado, 0.6)),
                (&[SKIRTING_M, DADO_M], (dado, 1.1)),
                (&[DADO_M, RAIL_M], (dado, 0.55)),
                (upper, (walls, 1.0)),
            ] {
                self.panel(&mut sketch, (along, heights), place, normal, paint);
            }
        }
        if self.sides[side] == Side::Door {
            let lintel = (&[-jamb, 0.0, jamb][..], &upper[2..]);
            self.panel(&mut sketch, lintel, place, normal, (walls, 1.0));
        }
        if is_hull {
            let lean = |along, share: f32| {
                place(along, KNUCKLE_M + share * (HEADROOM_M - KNUCKLE_M)) + normal * share * LEAN_M
            };
            let normal = Vec3::new(HEADROOM_M - KNUCKLE_M, -LEAN_M, 0.0).normalize();
            let grid = (&stretches[0][..], &[0.0, 0.5, 1.02][..]);
            self.panel(&mut sketch, grid, lean, normal, (walls, 0.92));
        }
        sketch
    }

    fn ceiling(&self, inks: &mut Inks, is_taken: impl Fn(f32) -> bool) -> Sketch {
        let (mut sketch, along) = (Sketch::default(), self.lengthwise());
        let (low, high) = (self.low.x, self.high.x);
        let start = if self.has_hull { low + LEAN_M } else { low };
        let across = cuts(start - LAP_M, high + LAP_M, MESH_M * 1.25);
        let paint = (inks.of(self.kind.ceiling), 1.0);
        let place = |x, z| Vec3::new(x, HEADROOM_M, z);
        self.panel(&mut sketch, (&across, &along), place, -Vec3::Y, paint);

        let steel = inks.of(self.kind.walls.mix(self.kind.dado, 0.6));
        for bay in cuts(self.low.y, self.high.y, RIB_GAP_M).windows(2) {
            let z = bay[0].midpoint(bay[1]);
            let mut course: Vec<_> = (cuts(start, high, 1.1).into_iter())
                .map(|x| Vec2::new(x, HEADROOM_M))
                .collect();
            if self.has_hull {
                let heights = [0.0, DADO_M, KNUCKLE_M].map(|y| Vec2::new(low, y));
                course.splice(
                    ..0,
                    heights.into_iter().skip(if is_taken(z) { 2 } else { 0 }),
                );
            } else {
                course[0].x += 0.3;
                course.insert(0, Vec2::new(low, HEADROOM_M - 0.34));
                course.pop();
                course.extend(
                    [(high - 0.3, 0.0), (high, 0.34)]
                        .map(|(x, drop)| Vec2::new(x, HEADROOM_M - drop)),
                );
            }
            rib(&mut sketch, &course, z, steel, !self.has_hull);
        }
        for (colour, from_wall_m, radius_m) in PIPES {
            let centre = |z| Vec3::new(high - from_wall_m, HEADROOM_M - 0.17, z);
            let rings: Vec<_> = (cuts(self.low.y, self.high.y, RIB_GAP_M).into_iter())
                .map(|z| (centre(z), radius_m))
                .collect();
            sketch.tube(&rings, 5, 1.0, inks.of(colour));
        }
        sketch
    }
}

/// Adds a rib that follows a course across the boat, clockwise as seen from aft. A filled one's
/// sides reach up to the ceiling, which makes brackets of its ends.
fn rib(sketch: &mut Sketch, course: &[Vec2], z: f32, ink: Ink, is_filled: bool) {
    const DEPTH_M: f32 = 0.08;
    const HALF_M: f32 = 0.05;
    let inward = |corner: usize| {
        let way = course[(corner + 1).min(course.len() - 1)] - course[corner.saturating_sub(1)];
        -way.normalize().perp()
    };
    for corner in 0..course.len() - 1 {
        let edge = |corner: usize| {
            let root = if is_filled {
                course[corner].with_y(HEADROOM_M)
            } else {
                course[corner]
            };
            let way = if is_filled { -Vec2::Y } else { inward(corner) };
            let crest = course[corner] + way * DEPTH_M;
            [
                (root, -HALF_M),
                (crest, -HALF_M),
                (crest, HALF_M),
                (root, HALF_M),
            ]
            .map(|(spot, aft)| spot.extend(z + aft))
        };
        let (from, to) = (edge(corner), edge(corner + 1));
        let under = -(course[corner + 1] - course[corner]).perp().extend(0.0);
        for (face, normal) in [-Vec3::Z, under, Vec3::Z].into_iter().enumerate() {
            quad(
                sketch,
                [from[face], to[face], to[face + 1], from[face + 1]],
                normal,
                ink,
                0.85,
            );
        }
    }
}

/// Adds a quad that faces along a normal, whichever way round its corners go.
fn quad(sketch: &mut Sketch, mut corners: [Vec3; 4], normal: Vec3, ink: Ink, shade: f32) {
    if (corners[2] - corners[0])
        .cross(corners[3] - corners[1])
        .dot(normal)
        < 0.0
    {
        corners.reverse();
    }
    let dots = corners.map(|corner| Dot {
        shade,
        ..Dot::new(corner, normal, ink)
    });
    sketch.add(dots, [[0, 1, 2], [0, 2, 3]]);
}

/// The inside of a doorway, placed by the door's frame.
pub fn doorway(ink: Ink, to_here: Affine3A) -> Sketch {
    let (mut sketch, jamb) = (Sketch::default(), DOOR_WIDTH_M / 2.0 - 0.002);
    let (sill, lintel) = (0.003, DOOR_HEIGHT_M - 0.002);
    let round = [[-jamb, sill], [-jamb, lintel], [jamb, lintel], [jamb, sill]].map(Vec2::from);
    let half = WALL_M / 2.0 + 0.002;
    for side in 0..4 {
        let (from, to) = (round[side], round[(side + 1) % 4]);
        let corners = [(from, -half), (to, -half), (to, half), (from, half)]
            .map(|(spot, z)| to_here.transform_point3(spot.extend(z)));
        let normal = to_here.transform_vector3(-(to - from).perp().extend(0.0));
        quad(&mut sketch, corners, normal, ink, 0.7);
    }
    sketch
}
