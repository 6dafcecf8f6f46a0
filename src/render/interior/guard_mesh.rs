//! A guard's meshes: his body in each pose of his walk, his lamp's beam, and the accomplice's wink
//! and spanner.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use super::atlas::TileColours;
use super::beam;
use super::furniture::shadow;
use super::palette_mesh::{PaletteMesh, PaletteVertex, at, glowing};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp, unit_vector};

/// The shoulder of his free arm, in his own space.
pub const SHOULDER: Vec3 = Vec3::new(-0.22, 1.38, 0.0);
/// From that shoulder to the jaws of the spanner.
pub const SPANNER_REACH_M: f32 = 0.92;
/// Where a guard holds his lamp, in his own space.
const LAMP: Vec3 = Vec3::new(0.24, 1.1, -0.42);
const COAT: Colour = Colour::hex(0x3c5498);
const TROUSERS: Colour = Colour::hex(0x303860);
const BLACK: Colour = Colour::hex(0x201c28);
const SKIN: Colour = Colour::hex(0xf0b488);
const WHITE: Colour = Colour::hex(0xf4f0e0);
const BRASS: Colour = Colour::hex(0xf0c050);
const FLAME: Colour = Colour::hex(0xfff4c0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expression {
    Stern,
    Smile,
    Wink,
}

impl Expression {
    /// The eyes and the mouth, as dark patches: the x and y of each, and half its size.
    fn patches(self) -> Vec<([f32; 2], [f32; 2])> {
        let open_eye = |x| ([x, 1.615], [0.014, 0.014]);
        let smile = [
            ([0.0, 1.53], [0.036, 0.008]),
            ([-0.044, 1.541], [0.009, 0.011]),
            ([0.044, 1.541], [0.009, 0.011]),
        ];
        let shut_eye = [
            ([-0.045, 1.617], [0.016, 0.004]),
            ([-0.066, 1.611], [0.007, 0.004]),
            ([-0.024, 1.611], [0.007, 0.004]),
        ];
        match self {
            Self::Stern => vec![
                open_eye(0.045),
                open_eye(-0.045),
                ([0.0, 1.54], [0.06, 0.014]),
            ],
            Self::Smile => [&[open_eye(0.045), open_eye(-0.045)][..], &smile].concat(),
            Self::Wink => [&[open_eye(0.045)][..], &shut_eye, &smile].concat(),
        }
    }
}

/// Rings for a vertical tube, each given as a height and a radius.
fn upright<const N: usize>(rings: [(f32, f32); N]) -> [(Vec3, f32); N] {
    rings.map(|(y, radius)| (Vec3::Y * y, radius))
}

/// The parts of a guard that do not swing: coat, head, cap, and the arm with the lamp.
pub fn torso(expression: Expression, tiles: &mut TileColours) -> PaletteMesh {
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
        ([0.0, 1.72, -0.15], [0.022, 0.022], brass),
        ([0.0, 1.0, -0.182], [0.035, 0.03], brass),
    ];
    let buttons = [1.14, 1.28]
        .into_iter()
        .flat_map(|y| [-0.07, 0.07].map(|x| ([x, y, -0.188], [0.016; 2], brass)));
    let face =
        (expression.patches().into_iter()).map(|([x, y], half)| ([x, y, -0.113], half, black));
    for (centre, half, tile) in face.chain(patches).chain(buttons) {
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

/// How far his body sinks with his legs at a `swing` from -1 to 1.
fn dip(swing: f32) -> Vec3 {
    Vec3::Y * -0.035 * swing * swing
}

/// A guard without his free arm, at `phase` (0 to 1) of his stride. At 0 his feet are together.
pub fn body(torso: &PaletteMesh, phase: f32, tiles: &mut TileColours) -> PaletteMesh {
    let [trousers, black] = [TROUSERS, BLACK].map(|it| tiles.tile_for(it));
    let Vec2 { x: lift, y: swing } = unit_vector(phase * TAU);
    let dip = dip(swing);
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
    it
}

/// A whole guard at `phase` of his stride.
pub fn walking(torso: &PaletteMesh, phase: f32, tiles: &mut TileColours) -> PaletteMesh {
    let [coat, skin] = [COAT, SKIN].map(|it| tiles.tile_for(it));
    let swing = unit_vector(phase * TAU).y;
    let dip = dip(swing);
    let mut it = body(torso, phase, tiles);
    let hand = at(-0.31, 0.84, -swing * 0.2) + dip;
    it.add_tube(
        &[
            (SHOULDER + dip, 0.065),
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

pub fn lamp_beam(tiles: &mut TileColours) -> PaletteMesh {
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

/// The free arm, straight up from the origin, with a spanner in its hand.
pub fn spanner_arm(tiles: &mut TileColours) -> PaletteMesh {
    let [coat, skin, steel] = [COAT, SKIN, Colour::hex(0xc8d8e0)].map(|it| tiles.tile_for(it));
    let mut it = PaletteMesh::default();
    let sleeve = upright([(-0.05, 0.0), (0.0, 0.07), (0.25, 0.06), (0.48, 0.047)]);
    it.add_tube(&sleeve, 5, 1.0, coat);
    glowing(&mut it, 0.5, |it| {
        it.add_block(at(-0.042, 0.48, -0.042), at(0.042, 0.58, 0.042), skin)
    });
    let jaws_m = SPANNER_REACH_M - 0.08;
    glowing(&mut it, 0.9, |it| {
        it.add_block(at(-0.022, 0.5, -0.012), at(0.022, jaws_m, 0.012), steel);
        it.add_block(
            at(-0.07, jaws_m - 0.05, -0.015),
            at(0.07, jaws_m, 0.015),
            steel,
        );
        for side in [-1.0, 1.0] {
            let tip = at(side * 0.07, SPANNER_REACH_M, 0.015);
            it.add_block(at(side * 0.03, jaws_m, -0.015), tip, steel);
        }
    });
    it
}

/// A four-pointed star about the origin, which faces -z: a twinkle, or the spark of a blow.
pub fn spark(tiles: &mut TileColours) -> PaletteMesh {
    let tile = tiles.tile_for(Colour::hex(0xffd040));
    let mut it = PaletteMesh::default();
    for way in [Vec2::X, Vec2::Y] {
        let corners = [-way, way.perp() * 0.2, way, way.perp() * -0.2];
        let vertices = corners.map(|corner| PaletteVertex {
            glow: 1.0,
            ..PaletteVertex::new(corner.extend(0.0), -Vec3::Z, tile)
        });
        it.extend(vertices, [[0, 1, 2], [0, 2, 3]]);
    }
    it
}
