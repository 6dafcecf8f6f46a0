//! Builds a room's structure: deck, walls, hull, ceiling, ribs, pipes and doorways.
//!
//! Everything is in the room's own space. Panels are finely subdivided, since light is computed at
//! vertices, and overlap a little where they meet, so that no crack shows.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::atlas::{PaletteTile, TileColours};
use super::palette_mesh::{PaletteMesh, PaletteVertex};
use crate::base::assets::Colour;
use crate::base::maths::smooth_ramp;
use crate::render::mesh::grid_triangles;
use crate::sim::heist::dimensions::{DOOR_HEIGHT_M, DOOR_WIDTH_M, HEADROOM_M, WALL_M};
use crate::sim::heist::{Lining, RoomKind};

const VERTEX_SPACING_M: f32 = 0.56;
const OVERLAP_M: f32 = 0.02;
const SKIRTING_M: f32 = 0.12;
const DADO_M: f32 = 0.92;
const RAIL_M: f32 = 0.97;
/// The hull is upright to here, and then leans in by [`LEAN_M`].
const KNUCKLE_M: f32 = 1.7;
const LEAN_M: f32 = 0.6;
const RIB_GAP_M: f32 = 1.4;
/// How far the shading of a corner of the room reaches out from it.
const SHADE_M: f32 = 0.7;
const PLANK_M: f32 = 0.44;
const PIPES: [(Colour, f32, f32); 2] = [
    (Colour::hex(0xb86c3c), 0.2, 0.055),
    (Colour::hex(0x6c8488), 0.37, 0.04),
];

/// A room, or a stretch of the passage, to be built.
pub struct RoomGeometry<'a> {
    pub kind: &'a RoomKind,
    /// The corners of the floor area inside the walls.
    pub low: Vec2,
    pub high: Vec2,
    /// Whether its wall at -x is the hull.
    pub has_hull: bool,
    /// What is on each side: -x, +x, -z and +z.
    pub sides: [RoomSide; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomSide {
    /// No wall: the passage goes on.
    Open,
    Wall,
    /// A wall with a doorway, centred on the room's origin.
    Door,
}

/// Evenly spaced values from `from` to `to`, about `about_m` apart.
fn subdivide(from: f32, to: f32, about_m: f32) -> Vec<f32> {
    let count = (((to - from) / about_m + 0.5) as usize).max(1);
    let cut = |index| from + (to - from) * index as f32 / count as f32;
    (0..=count).map(cut).collect()
}

impl RoomGeometry<'_> {
    /// The meshes, each of which is culled as a whole. A rib stops short of the deck where
    /// `is_taken` says that something stands against the hull at its z.
    pub fn pieces(
        &self,
        tiles: &mut TileColours,
        is_taken: impl Fn(f32) -> bool,
    ) -> Vec<PaletteMesh> {
        let mut all = vec![self.wall(0, tiles), self.wall(2, tiles)];
        all.extend([self.deck(tiles), self.ceiling(tiles, is_taken)]);
        all.extend([self.wall(1, tiles), self.wall(3, tiles)]);
        all
    }

    /// Ambient occlusion: the share of light that reaches a point, which is less near other
    /// surfaces.
    fn openness(&self, at: Vec3, normal: Vec3) -> f32 {
        let (low, high) = (at.xz() - self.low, self.high - at.xz());
        let walls = [low.x, high.x, low.y, high.y].into_iter().zip(self.sides);
        let gaps = walls.map(|(gap, side)| if side == RoomSide::Open { SHADE_M } else { gap });
        let inward = [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z, Vec3::Y, -Vec3::Y];
        (gaps.chain([at.y, HEADROOM_M - at.y]).zip(inward))
            .filter(|(_, inward)| inward.dot(normal) < 0.5)
            .map(|(gap, _)| 0.7 + 0.3 * smooth_ramp(gap, -0.2, SHADE_M))
            .product()
    }

    /// Adds a flat grid that faces along a normal.
    fn panel(
        &self,
        mesh: &mut PaletteMesh,
        (across, up): (&[f32], &[f32]),
        place: impl Fn(f32, f32) -> Vec3,
        normal: Vec3,
        (tile, shade): (PaletteTile, f32),
    ) {
        let corners = up.iter().flat_map(|&v| across.iter().map(move |&u| (u, v)));
        let vertices: Vec<_> = corners
            .map(|(u, v)| PaletteVertex {
                shade: shade * self.openness(place(u, v), normal),
                ..PaletteVertex::new(place(u, v), normal, tile)
            })
            .collect();
        let spoke = |corner: usize| vertices[corner].position - vertices[0].position;
        let is_backward = spoke(across.len()).cross(spoke(1)).dot(normal) < 0.0;
        let triangles = grid_triangles(across.len(), up.len()).into_iter();
        let turned = |[a, b, c]: [u16; 3]| if is_backward { [a, c, b] } else { [a, b, c] };
        mesh.extend(vertices, triangles.map(turned));
    }

    /// The z of each row of vertices. The rows meet those of the next stretch of passage.
    fn lengthwise(&self) -> Vec<f32> {
        subdivide(
            self.low.y - OVERLAP_M,
            self.high.y + OVERLAP_M,
            VERTEX_SPACING_M * 1.25,
        )
    }

    fn deck(&self, tiles: &mut TileColours) -> PaletteMesh {
        let mut mesh = PaletteMesh::default();
        let along = self.lengthwise();
        let tile = tiles.tile_for(self.kind.floor);
        let plank_m = PLANK_M
            * if self.kind.lining == Lining::Armoured {
                1.7
            } else {
                1.0
            };
        let edges = subdivide(self.low.x - OVERLAP_M, self.high.x + OVERLAP_M, plank_m);
        for (index, plank) in edges.windows(2).enumerate() {
            let paint = (tile, [1.1, 0.95, 1.04, 0.9][index % 4]);
            let place = |x, z| Vec3::new(x, 0.0, z);
            self.panel(&mut mesh, (plank, &along), place, Vec3::Y, paint);
        }
        mesh
    }

    fn wall(&self, side: usize, tiles: &mut TileColours) -> PaletteMesh {
        let mut mesh = PaletteMesh::default();
        let (plane, normal) = [
            (self.low.x, Vec3::X),
            (self.high.x, -Vec3::X),
            (self.low.y, Vec3::Z),
            (self.high.y, -Vec3::Z),
        ][side];
        let (axis, way) = if side < 2 { (1, Vec3::Z) } else { (0, Vec3::X) };
        let (from, to) = (self.low[axis] - OVERLAP_M, self.high[axis] + OVERLAP_M);
        let place = |along: f32, y: f32| way * along + Vec3::Y * y + normal.abs() * plane;
        let jamb = DOOR_WIDTH_M / 2.0;
        let stretches = match self.sides[side] {
            RoomSide::Open => return mesh,
            RoomSide::Wall => vec![subdivide(from, to, VERTEX_SPACING_M)],
            RoomSide::Door => vec![
                subdivide(from, -jamb, VERTEX_SPACING_M),
                subdivide(jamb, to, VERTEX_SPACING_M),
            ],
        };
        let walls = tiles.tile_for(self.kind.walls);
        let dado = tiles.tile_for(self.kind.dado);
        let is_hull = side == 0 && self.has_hull;
        let upper: &[f32] = if is_hull {
            &[RAIL_M, 1.35, KNUCKLE_M]
        } else {
            &[RAIL_M, 1.5, DOOR_HEIGHT_M, HEADROOM_M + OVERLAP_M]
        };
        for along in &stretches {
            for (heights, paint) in [
                (&[-OVERLAP_M, SKIRTING_M][..], (dado, 0.6)),
                (&[SKIRTING_M, DADO_M], (dado, 1.1)),
                (&[DADO_M, RAIL_M], (dado, 0.55)),
                (upper, (walls, 1.0)),
            ] {
                self.panel(&mut mesh, (along, heights), place, normal, paint);
            }
        }
        if self.sides[side] == RoomSide::Door {
            let lintel = (&[-jamb, 0.0, jamb][..], &upper[2..]);
            self.panel(&mut mesh, lintel, place, normal, (walls, 1.0));
        }
        if is_hull {
            let lean = |along, share: f32| {
                place(along, KNUCKLE_M + share * (HEADROOM_M - KNUCKLE_M)) + normal * share * LEAN_M
            };
            let normal = Vec3::new(HEADROOM_M - KNUCKLE_M, -LEAN_M, 0.0).normalize();
            let grid = (&stretches[0][..], &[0.0, 0.5, 1.02][..]);
            self.panel(&mut mesh, grid, lean, normal, (walls, 0.92));
        }
        mesh
    }

    fn ceiling(&self, tiles: &mut TileColours, is_taken: impl Fn(f32) -> bool) -> PaletteMesh {
        let mut mesh = PaletteMesh::default();
        let along = self.lengthwise();
        let (low, high) = (self.low.x, self.high.x);
        let start = if self.has_hull { low + LEAN_M } else { low };
        let across = subdivide(start - OVERLAP_M, high + OVERLAP_M, VERTEX_SPACING_M * 1.25);
        let paint = (tiles.tile_for(self.kind.ceiling), 1.0);
        let place = |x, z| Vec3::new(x, HEADROOM_M, z);
        self.panel(&mut mesh, (&across, &along), place, -Vec3::Y, paint);

        if self.kind.lining != Lining::Ribbed {
            self.add_lining(&mut mesh, tiles);
            return mesh;
        }
        let steel = tiles.tile_for(self.kind.walls.mix(self.kind.dado, 0.6));
        for bay in subdivide(self.low.y, self.high.y, RIB_GAP_M).windows(2) {
            let z = bay[0].midpoint(bay[1]);
            let mut course: Vec<_> = (subdivide(start, high, 1.1).into_iter())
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
            rib(&mut mesh, &course, z, steel, !self.has_hull);
        }
        for (colour, from_wall_m, radius_m) in PIPES {
            let centre = |z| Vec3::new(high - from_wall_m, HEADROOM_M - 0.17, z);
            let rings: Vec<_> = (subdivide(self.low.y, self.high.y, RIB_GAP_M).into_iter())
                .map(|z| (centre(z), radius_m))
                .collect();
            mesh.add_tube(&rings, 5, 1.0, tiles.tile_for(colour));
        }
        mesh
    }

    /// Adds a passage's coving, and the frames that stand along it clear of the doors.
    fn add_lining(&self, mesh: &mut PaletteMesh, tiles: &mut TileColours) {
        let kind = self.kind;
        let is_armoured = kind.lining == Lining::Armoured;
        // How far the coving comes in and down, and its colour.
        let (cove, colour) = if is_armoured {
            (Vec2::new(0.5, 0.38), kind.walls.mix(kind.ceiling, 0.5))
        } else {
            (Vec2::splat(0.2), kind.dado)
        };
        let (coving, frame) = (tiles.tile_for(colour), tiles.tile_for(kind.dado));
        let along = self.lengthwise();
        let half_m = self.high.x;
        for side in [-1.0, 1.0] {
            let place = |z, share: f32| {
                Vec3::new(
                    side * (half_m - share * cove.x),
                    HEADROOM_M - (1.0 - share) * cove.y,
                    z,
                )
            };
            let normal = Vec3::new(-side * cove.y, -cove.x, 0.0).normalize();
            self.panel(mesh, (&along, &[-0.02, 1.02]), place, normal, (coving, 1.0));
        }
        let port = [
            [half_m, 0.0],
            [half_m, RAIL_M],
            [half_m, HEADROOM_M - cove.y],
            [half_m - cove.x, HEADROOM_M],
        ];
        let port = port.map(|[x, y]| Vec2::new(-x, y));
        let course = Vec::from_iter(
            port.into_iter()
                .chain(port.into_iter().rev().map(|it| it.with_x(-it.x))),
        );
        let frames: &[f32] = if is_armoured {
            &[-2.85]
        } else {
            &[-2.85, -0.98, 0.98]
        };
        for &z in frames {
            rib(mesh, &course, z, frame, false);
        }
    }
}

/// Adds a rib along `course`, which runs across the boat, clockwise as seen from aft. A filled
/// rib's sides reach up to the ceiling, which makes brackets of its ends.
fn rib(mesh: &mut PaletteMesh, course: &[Vec2], z: f32, tile: PaletteTile, is_filled: bool) {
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
                mesh,
                [from[face], to[face], to[face + 1], from[face + 1]],
                normal,
                tile,
                0.85,
            );
        }
    }
}

/// Adds a quad that faces along a normal, whichever way round its corners go.
fn quad(
    mesh: &mut PaletteMesh,
    mut corners: [Vec3; 4],
    normal: Vec3,
    tile: PaletteTile,
    shade: f32,
) {
    if (corners[2] - corners[0])
        .cross(corners[3] - corners[1])
        .dot(normal)
        < 0.0
    {
        corners.reverse();
    }
    let vertices = corners.map(|corner| PaletteVertex {
        shade,
        ..PaletteVertex::new(corner, normal, tile)
    });
    mesh.extend(vertices, [[0, 1, 2], [0, 2, 3]]);
}

/// The inner faces of a doorway, placed by the door's transform.
pub fn doorway(tile: PaletteTile, to_here: Affine3A) -> PaletteMesh {
    let mut mesh = PaletteMesh::default();
    let jamb = DOOR_WIDTH_M / 2.0 - 0.002;
    let (sill, lintel) = (0.003, DOOR_HEIGHT_M - 0.002);
    let round = [[-jamb, sill], [-jamb, lintel], [jamb, lintel], [jamb, sill]].map(Vec2::from);
    let half = WALL_M / 2.0 + 0.002;
    for side in 0..4 {
        let (from, to) = (round[side], round[(side + 1) % 4]);
        let corners = [(from, -half), (to, -half), (to, half), (from, half)]
            .map(|(spot, z)| to_here.transform_point3(spot.extend(z)));
        let normal = to_here.transform_vector3(-(to - from).perp().extend(0.0));
        quad(&mut mesh, corners, normal, tile, 0.7);
    }
    mesh
}
