//! Meshes for the people aboard: a guard in each pose of his walk, the marks over his head, and
//! what the player sees from a hiding place or a blanket.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::atlas::TileColours;
use super::beam;
use super::furniture::{on_deck, shadow};
use super::lighting::Lamp;
use super::palette_mesh::{FINE_STEPS_PER_M, PaletteMesh, PaletteVertex};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, bearing_of, floor, ramp, rotation, unit_vector};
use crate::render::mesh::{GpuMesh, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera};

const POSES: usize = 16;
/// How far a guard walks in two steps.
const STRIDE_M: f32 = 1.3;
/// Where a guard holds his lamp, in his own space.
const LAMP: Vec3 = Vec3::new(0.24, 1.1, -0.42);
const COAT: Colour = Colour::hex(0x3c5498);
const TROUSERS: Colour = Colour::hex(0x303860);
const BLACK: Colour = Colour::hex(0x201c28);
const SKIN: Colour = Colour::hex(0xf0b488);
const WHITE: Colour = Colour::hex(0xf4f0e0);
const BRASS: Colour = Colour::hex(0xf0c050);
const FLAME: Colour = Colour::hex(0xfff4c0);

/// What the renderer needs to know of a guard.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GuardFigure {
    pub position: Vec2,
    pub bearing_rad: f32,
    /// Total distance walked, which picks the pose of his legs.
    pub walked_m: f32,
    /// Above 0 a question mark grows over him, and at 1 it is an exclamation mark.
    pub suspicion: f32,
}

impl GuardFigure {
    fn to_world(self) -> Affine3A {
        Affine3A::from_rotation_translation(
            rotation(Vec3::Y, -self.bearing_rad),
            on_deck(self.position),
        )
    }

    /// The light that he carries, at `share` of its full power. It falls ahead of him.
    pub(super) fn lamp(self, share: f32) -> Lamp {
        Lamp {
            position: self.to_world().transform_point3(Vec3::new(0.1, 1.1, -0.9)),
            power: 0.45 * share,
            reach_m: 3.4,
            coolness: 0.0,
        }
    }
}

/// The figures that follow the guard's poses in the shared mesh.
#[derive(Clone, Copy, Debug)]
pub enum FigureKind {
    LampBeam,
    Question,
    Exclamation,
    /// Modelled in the camera's space.
    Slats,
    /// Modelled from the deck under the sleeper's head, with the feet towards -z.
    Sleeper,
    Prize,
}

/// Every pose and figure, in one mesh.
#[derive(Clone, Debug)]
pub struct FigureMeshes {
    mesh: GpuMesh,
    ranges: Vec<Range<usize>>,
}

impl FigureMeshes {
    pub fn new(prize: PaletteMesh, tiles: &mut TileColours, resources: &mut GpuResources) -> Self {
        let torso = torso(tiles);
        let mut all: Vec<_> = (0..POSES)
            .map(|pose| guard(&torso, pose as f32 / POSES as f32, tiles))
            .collect();
        let hook = [
            [-0.07, 0.24],
            [-0.05, 0.3],
            [0.02, 0.32],
            [0.075, 0.27],
            [0.06, 0.21],
            [0.0, 0.16],
            [0.0, 0.09],
        ];
        all.extend([
            lamp_beam(tiles),
            punctuation_mark(&hook, Colour::hex(0xffd860), tiles),
            punctuation_mark(&[[0.0, 0.33], [0.0, 0.1]], Colour::hex(0xff4830), tiles),
            slats(tiles),
            sleeper(tiles),
            prize,
        ]);
        let mut whole = PaletteMesh::default();
        let add = |mesh| {
            let first = whole.triangles.len();
            whole.append(mesh, Affine3A::IDENTITY);
            first..whole.triangles.len()
        };
        Self {
            ranges: all.iter().map(add).collect(),
            mesh: whole.upload(FINE_STEPS_PER_M, resources),
        }
    }

    fn draw_range(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        run: usize,
        to_world: Affine3A,
    ) {
        if let Some(geometry) = self.mesh.geometry(self.ranges[run].clone()) {
            let placed = Affine3A::from_translation(-camera.position) * to_world;
            builder.draw(
                draw_state,
                &model_matrix(placed, FINE_STEPS_PER_M),
                geometry,
            );
        }
    }

    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        kind: FigureKind,
        to_world: Affine3A,
    ) {
        self.draw_range(builder, camera, draw_state, POSES + kind as usize, to_world);
    }

    /// Draws a guard, and the mark over him.
    pub fn draw_guard(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        guard: &GuardFigure,
    ) {
        let pose = floor(guard.walked_m / STRIDE_M * POSES as f32).rem_euclid(POSES as i32);
        self.draw_range(builder, camera, draw_state, pose as usize, guard.to_world());
        if guard.suspicion > 0.0 {
            let over = on_deck(guard.position).with_y(1.9);
            let facing = rotation(Vec3::Y, -bearing_of(over - camera.position));
            let size = Vec3::splat(0.6 + 0.6 * ramp(guard.suspicion, 0.0, 1.0));
            let kind = if guard.suspicion < 1.0 {
                FigureKind::Question
            } else {
                FigureKind::Exclamation
            };
            let to_world = Affine3A::from_scale_rotation_translation(size, facing, over);
            self.draw(builder, camera, draw_state, kind, to_world);
        }
    }

    /// Draws the beam of a guard's lamp, which shows where he is looking.
    pub fn draw_beam(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        guard: &GuardFigure,
    ) {
        self.draw(
            builder,
            camera,
            draw_state,
            FigureKind::LampBeam,
            guard.to_world(),
        );
    }
}

fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Rings for a vertical tube, each given as a height and a radius.
fn upright<const N: usize>(rings: [(f32, f32); N]) -> [(Vec3, f32); N] {
    rings.map(|(y, radius)| (Vec3::Y * y, radius))
}

/// Sets the glow of all the vertices that `draw` adds.
fn glowing(mesh: &mut PaletteMesh, glow: f32, draw: impl FnOnce(&mut PaletteMesh)) {
    let first = mesh.vertices.len();
    draw(mesh);
    mesh.vertices[first..]
        .iter_mut()
        .for_each(|vertex| vertex.glow = glow);
}

/// The parts of a guard that do not swing: coat, head, cap, and the arm with the lamp.
fn torso(tiles: &mut TileColours) -> PaletteMesh {
    let [coat, black, skin, white, brass, flame] =
        [COAT, BLACK, SKIN, WHITE, BRASS, FLAME].map(|it| tiles.tile_for(it));
    let mut it = PaletteMesh::default();
    it.add_tube(
        &upright([(0.66, 0.2), (1.0, 0.165), (1.36, 0.19), (1.46, 0.06)]),
        7,
        1.3,
        coat,
    );
    it.add_tube(&upright([(0.97, 0.175), (1.03, 0.175)]), 7, 1.3, black);
    glowing(&mut it, 0.5, |it| {
        it.add_tube(
            &upright([(1.43, 0.05), (1.51, 0.105), (1.7, 0.115)]),
            6,
            1.0,
            skin,
        )
    });
    it.add_tube(&upright([(1.66, 0.125), (1.72, 0.125)]), 6, 1.0, black);
    glowing(&mut it, 0.55, |it| {
        it.add_tube(
            &upright([(1.72, 0.125), (1.77, 0.17), (1.81, 0.0)]),
            6,
            1.0,
            white,
        );
    });
    it.add_block(at(-0.1, 1.655, -0.2), at(0.1, 1.67, -0.08), black);
    it.add_tube(
        &[(at(0.0, 1.6, -0.09), 0.03), (at(0.0, 1.57, -0.15), 0.0)],
        3,
        1.0,
        skin,
    );
    let patches = [
        ([-0.045, 1.615, -0.112], [0.014, 0.014], black),
        ([0.045, 1.615, -0.112], [0.014, 0.014], black),
        ([0.0, 1.54, -0.115], [0.06, 0.014], black),
        ([0.0, 1.72, -0.15], [0.022, 0.022], brass),
        ([0.0, 1.0, -0.182], [0.035, 0.03], brass),
    ];
    let buttons = [1.14, 1.28]
        .into_iter()
        .flat_map(|y| [-0.07, 0.07].map(|x| ([x, y, -0.188], [0.016; 2], brass)));
    for (centre, half, tile) in patches.into_iter().chain(buttons) {
        let corner =
            |sign: [f32; 2]| Vec3::from(centre) + (Vec2::from(sign) * Vec2::from(half)).extend(0.0);
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        it.extend(
            corners.map(|sign| PaletteVertex::new(corner(sign), -Vec3::Z, tile)),
            [[0, 1, 2], [0, 2, 3]],
        );
    }
    let hand = LAMP + at(0.0, 0.17, 0.03);
    it.add_tube(
        &[
            (at(0.22, 1.38, 0.0), 0.065),
            (at(0.3, 1.16, -0.12), 0.06),
            (hand + Vec3::Z * 0.05, 0.045),
        ],
        4,
        1.0,
        coat,
    );
    it.add_block(hand - 0.04, hand + 0.04, skin);
    let lantern = |rings: &[(f32, f32)]| {
        Vec::from_iter(
            rings
                .iter()
                .map(|&(y, radius)| (LAMP + Vec3::Y * y, radius)),
        )
    };
    it.add_tube(&lantern(&[(0.06, 0.08), (0.14, 0.0)]), 5, 1.0, brass);
    it.add_tube(&lantern(&[(-0.1, 0.0), (-0.07, 0.08)]), 5, 1.0, brass);
    glowing(&mut it, 1.25, |it| {
        it.add_tube(&lantern(&[(-0.07, 0.06), (0.07, 0.065)]), 5, 1.0, flame)
    });
    it
}

/// A guard at `phase` (0 to 1) of his stride. At 0 his feet are together.
fn guard(torso: &PaletteMesh, phase: f32, tiles: &mut TileColours) -> PaletteMesh {
    let [coat, trousers, black, skin] = [COAT, TROUSERS, BLACK, SKIN].map(|it| tiles.tile_for(it));
    let Vec2 { x: lift, y: swing } = unit_vector(phase * TAU);
    let dip = Vec3::Y * -0.035 * swing * swing;
    let mut it = shadow(
        Vec2::splat(0.2),
        PaletteVertex::new(Vec3::ZERO, Vec3::Y, black),
    );
    it.append(torso, Affine3A::from_translation(dip));
    for side in [-1.0f32, 1.0] {
        let raised = (lift * side).at_least(0.0) * 0.05;
        let foot = at(side * 0.1, raised, -side * swing * 0.28);
        let knee = at(foot.x, 0.46, foot.z * 0.6 - raised * 1.5);
        let hip = at(foot.x, 0.8, 0.0) + dip;
        it.add_tube(
            &[(foot + Vec3::Y * 0.08, 0.06), (knee, 0.075), (hip, 0.095)],
            5,
            1.0,
            trousers,
        );
        it.add_block(
            foot - at(0.06, 0.0, 0.17),
            foot + at(0.06, 0.1, 0.07),
            black,
        );
    }
    let hand = at(-0.31, 0.84, -swing * 0.2) + dip;
    it.add_tube(
        &[
            (at(-0.22, 1.38, 0.0) + dip, 0.065),
            (at(-0.3, 1.1, hand.z * 0.3), 0.06),
            (hand, 0.045),
        ],
        4,
        1.0,
        coat,
    );
    it.add_block(
        hand - at(0.035, 0.08, 0.035),
        hand + at(0.035, 0.0, 0.035),
        skin,
    );
    it
}

fn lamp_beam(tiles: &mut TileColours) -> PaletteMesh {
    let mut cone = PaletteMesh::default();
    let way = at(-0.1, -0.45, -1.5);
    cone.add_tube(
        &[(LAMP, 0.06), (LAMP + way, 0.5)],
        6,
        1.0,
        tiles.tile_for(Colour::hex(0xffdc90)),
    );
    beam::from_shape(&cone, |at| {
        0.45 * ramp(at.distance(LAMP), way.length(), 0.0)
    })
}

/// A question or exclamation mark: a stroke over a dot.
fn punctuation_mark(stroke: &[[f32; 2]], colour: Colour, tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let tile = tiles.tile_for(colour);
    let rings: Vec<_> = stroke
        .iter()
        .map(|&[x, y]| (at(x, y, 0.0), 0.036))
        .collect();
    glowing(&mut it, 1.0, |it| {
        it.add_tube(&rings, 4, 1.0, tile);
        it.add_block(at(-0.028, 0.0, -0.028), at(0.028, 0.055, 0.028), tile);
    });
    it
}

/// The inside of a louvred door, just beyond the screen's plane.
fn slats(tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let tile = tiles.tile_for(Colour::hex(0x585060));
    for slat in -2..=3 {
        let y = (slat as f32 - 0.5) * 0.095;
        it.add_block(at(-0.4, y - 0.014, -0.47), at(0.4, y + 0.014, -0.44), tile);
    }
    for side in [-1.0, 1.0] {
        it.add_block(
            at(side * 0.33, -0.3, -0.47),
            at(side * 0.6, 0.3, -0.42),
            tile,
        );
        it.add_block(
            at(-0.5, side * 0.225, -0.47),
            at(0.5, side * 0.3, -0.43),
            tile,
        );
    }
    it
}

/// The player, under a striped blanket, with boots showing.
fn sleeper(tiles: &mut TileColours) -> PaletteMesh {
    let [blanket, stripe, boots] =
        [0xb04038, 0xe8d8b0, 0x8c5c38].map(|it| tiles.tile_for(Colour::hex(it)));
    let mut it = PaletteMesh::default();
    let rings = [
        (0.15, 0.2),
        (0.5, 0.19),
        (0.58, 0.185),
        (0.95, 0.17),
        (1.03, 0.16),
        (1.3, 0.13),
    ];
    for (index, pair) in rings.windows(2).enumerate() {
        let pair = [pair[0], pair[1]].map(|(ahead, radius)| (at(0.0, 0.02, -ahead), radius));
        it.add_tube(&pair, 10, 1.8, [blanket, stripe][index % 2]);
    }
    for side in [-1.0, 1.0] {
        let boot = [
            (0.1, 0.0, 0.06),
            (0.13, 0.2, 0.065),
            (0.16, 0.3, 0.05),
            (0.17, 0.33, 0.0),
        ];
        it.add_tube(
            &boot.map(|(x, y, radius)| (at(side * x, y, -1.32 - y * 0.2), radius)),
            6,
            1.0,
            boots,
        );
    }
    it
}
