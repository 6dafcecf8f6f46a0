//! A guard's meshes below the neck: his trunk with the lamp, his legs in each pose, his free arm, and
//! the accomplice's spanner.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Gait;
use super::looks::Build;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp, rough_sine, unit_vector};
use crate::render::interior::atlas::{PaletteTile, TileColours};
use crate::render::interior::beam;
use crate::render::interior::furniture::shadow;
use crate::render::interior::palette_mesh::{PaletteMesh, PaletteVertex, at, glowing};

/// The heights of a middling man's joints.
pub const HIP_M: f32 = 0.8;
pub const SHOULDER_M: f32 = 1.35;
pub const NECK_M: f32 = 1.43;
/// From a shoulder to the elbow, and from there to the wrist.
pub const BONE_M: f32 = 0.27;
/// From a shoulder to the jaws of the spanner.
pub const SPANNER_REACH_M: f32 = 0.95;
/// Where he holds his lamp, from the deck under him.
const LAMP: Vec3 = Vec3::new(0.27, 1.08, -0.42);
pub const BLACK: Colour = Colour::hex(0x201c28);
pub const WHITE: Colour = Colour::hex(0xf4f0e0);
pub const BRASS: Colour = Colour::hex(0xf0c050);
const TROUSERS: Colour = Colour::hex(0x303860);
const TIE: Colour = Colour::hex(0xc84434);
const FLAME: Colour = Colour::hex(0xfff4c0);
const GLOVE_GLOW: f32 = 0.55;

/// What his free hand is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Fist,
    Open,
    /// A fist with the player's tie in it.
    Tie,
}

impl Grip {
    pub const ALL: [Self; 3] = [Self::Fist, Self::Open, Self::Tie];
}

/// Rings for a vertical tube, each given as a height and a radius.
pub fn upright<const N: usize>(rings: [(f32, f32); N]) -> [(Vec3, f32); N] {
    rings.map(|(y, radius)| (Vec3::Y * y, radius))
}

fn add_fist(mesh: &mut PaletteMesh, wrist: Vec3, along: Vec3, glove: PaletteTile) {
    let rings = [
        (-0.02, 0.058),
        (0.01, 0.04),
        (0.06, 0.062),
        (0.11, 0.048),
        (0.12, 0.0),
    ];
    mesh.add_tube(
        &rings.map(|(out, radius)| (wrist + along * out, radius)),
        5,
        1.0,
        glove,
    );
}

/// His coat, and the arm with the lamp. The origin is at the foot of his neck.
pub fn trunk(build: Build, uniform: Colour, tiles: &mut TileColours) -> PaletteMesh {
    let [coat, black, white, brass, flame] =
        [uniform, BLACK, WHITE, BRASS, FLAME].map(|it| tiles.tile_for(it));
    let mut it = PaletteMesh::default();
    let (waist, chest) = (0.175 * build.belly, 0.18 * build.width.at_most(1.15));
    let width = 1.25 * build.width * 0.18 / chest.at_least(waist * 0.9);
    // A belly sticks out in front.
    let ring = |y: f32, radius: f32| (at(0.0, y, (chest - radius).at_most(0.0) * 0.5), radius);
    let rings = [
        ring(-0.76, waist.at_least(0.19)),
        ring(-0.44, waist),
        ring(-0.27, waist.midpoint(chest) + 0.01),
        ring(-0.09, chest),
        ring(0.0, 0.08),
    ];
    it.add_tube(&rings, 8, width, coat);
    it.add_tube(
        &[ring(-0.48, waist + 0.012), ring(-0.41, waist + 0.012)],
        8,
        width,
        black,
    );
    let front = |(centre, radius): (Vec3, f32)| centre - Vec3::Z * radius;
    let mut stud = |place: Vec3, radius: f32| {
        glowing(&mut it, 0.7, |it| {
            it.add_tube(
                &[(place, radius), (place - Vec3::Z * 0.02, 0.0)],
                4,
                1.0,
                brass,
            )
        });
    };
    stud(front(rings[1]) - Vec3::Z * 0.02, 0.05);
    for share in [0.0, 0.6] {
        stud(front(rings[2]).lerp(front(rings[3]), share), 0.024);
    }
    glowing(&mut it, GLOVE_GLOW, |it| {
        it.add_tube(&upright([(-0.045, 0.135), (0.02, 0.1)]), 6, 1.0, white)
    });

    let shoulder = at(build.shoulder_m(), SHOULDER_M - NECK_M, 0.0);
    let lamp = LAMP - Vec3::Y * NECK_M;
    let wrist = lamp + at(0.0, 0.16, 0.08);
    let elbow = shoulder + at(0.08, -0.22, -0.1);
    it.add_tube(
        &[
            (shoulder + Vec3::Y * 0.06, 0.0),
            (shoulder, 0.075),
            (elbow, 0.062),
            (wrist, 0.048),
        ],
        5,
        1.0,
        coat,
    );
    glowing(&mut it, GLOVE_GLOW, |it| {
        add_fist(it, wrist, Vec3::NEG_Z, white)
    });
    let lantern = |rings: [(f32, f32); 2]| rings.map(|(y, radius)| (lamp + Vec3::Y * y, radius));
    it.add_tube(&lantern([(0.06, 0.08), (0.14, 0.0)]), 5, 1.0, brass);
    it.add_tube(&lantern([(-0.1, 0.0), (-0.07, 0.08)]), 5, 1.0, brass);
    glowing(&mut it, 1.25, |it| {
        it.add_tube(&lantern([(-0.07, 0.06), (0.07, 0.065)]), 5, 1.0, flame)
    });
    it
}

/// How far his hips rise, and how far he rolls, at a `stride` from 0 to 1.
pub fn bob(gait: Gait, stride: f32) -> (f32, f32) {
    let swing = rough_sine(stride);
    match gait {
        Gait::Standing => (0.0, 0.0),
        Gait::Walking => (-0.035 * swing * swing, 0.035 * swing),
        Gait::Running => (0.06 * swing * swing - 0.05, 0.06 * swing),
    }
}

/// His legs and his shadow, at a `stride` from 0 to 1. At 0 his feet are together.
pub fn legs(gait: Gait, stride: f32, tiles: &mut TileColours) -> PaletteMesh {
    let [trousers, black] = [TROUSERS, BLACK].map(|it| tiles.tile_for(it));
    let Vec2 { x: lift, y: swing } = unit_vector(stride * TAU);
    let (lift_m, reach_m, apart_m) = match gait {
        Gait::Standing => (0.0, 0.0, 0.13),
        Gait::Walking => (0.06, 0.28, 0.1),
        Gait::Running => (0.26, 0.4, 0.1),
    };
    let mut it = shadow(
        Vec2::splat(0.2),
        PaletteVertex::new(Vec3::ZERO, Vec3::Y, black),
    );
    for side in [-1.0f32, 1.0] {
        let raised = (lift * side).at_least(0.0) * lift_m;
        let foot = at(side * apart_m, raised, -side * swing * reach_m);
        let knee = at(foot.x, 0.46 + raised * 0.5, foot.z * 0.6 - raised * 1.2);
        let hip = at(side * 0.1, HIP_M, 0.0);
        it.add_tube(
            &[(foot + Vec3::Y * 0.06, 0.06), (knee, 0.075), (hip, 0.095)],
            4,
            1.0,
            trousers,
        );
        let boot = [(0.08, 0.0), (0.05, 0.06), (-0.15, 0.068), (-0.21, 0.0)];
        let boot = boot.map(|(z, radius)| (foot + at(-side * z * 0.2, 0.055, z), radius));
        it.add_tube(&boot, 4, 1.15, black);
    }
    it
}

/// From the shoulder at the origin, up y.
pub fn upper_arm(uniform: Colour, tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let rings = upright([
        (-0.06, 0.0),
        (0.0, 0.075),
        (BONE_M, 0.062),
        (BONE_M + 0.05, 0.0),
    ]);
    it.add_tube(&rings, 5, 1.0, tiles.tile_for(uniform));
    it
}

/// From the elbow at the origin, up y, with the hand.
pub fn forearm(grip: Grip, uniform: Colour, tiles: &mut TileColours) -> PaletteMesh {
    let [coat, glove] = [uniform, WHITE].map(|it| tiles.tile_for(it));
    let mut it = PaletteMesh::default();
    it.add_tube(&upright([(0.0, 0.062), (BONE_M, 0.048)]), 5, 1.0, coat);
    let wrist = Vec3::Y * BONE_M;
    glowing(&mut it, GLOVE_GLOW, |it| {
        add_fist(it, wrist, Vec3::Y, glove);
        if grip == Grip::Tie {
            for x in [-0.042, -0.014, 0.014, 0.042] {
                let finger = [
                    (-0.06, 0.09, 0.0),
                    (-0.035, 0.115, 0.02),
                    (0.035, 0.115, 0.02),
                    (0.06, 0.09, 0.0),
                ];
                it.add_tube(
                    &finger.map(|(z, y, radius)| (wrist + at(x, y, z), radius)),
                    4,
                    1.0,
                    glove,
                );
            }
        }
        if grip == Grip::Open {
            for (x, length_m) in [(-0.06, 0.13), (-0.028, 0.19), (0.0, 0.2), (0.028, 0.18)] {
                let finger = [(0.07, 0.018), (length_m - 0.015, 0.016), (length_m, 0.0)];
                let finger =
                    finger.map(|(y, radius)| (wrist + at(x * (0.4 + y * 7.0), y, 0.0), radius));
                it.add_tube(&finger, 3, 1.0, glove);
            }
        }
    });
    it
}

/// The player's striped tie, from the fist at the origin, up y.
pub fn tie(tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let edges = [
        (-0.07, 0.0),
        (-0.045, 0.035),
        (0.05, 0.018),
        (0.09, 0.026),
        (0.11, 0.029),
        (0.15, 0.034),
        (0.17, 0.036),
        (BONE_M, 0.04),
    ];
    glowing(&mut it, 0.75, |it| {
        for (index, pair) in edges.windows(2).enumerate() {
            let colour = if index > 1 && index % 2 == 1 {
                BRASS
            } else {
                TIE
            };
            it.add_tube(&upright([pair[0], pair[1]]), 4, 1.0, tiles.tile_for(colour));
        }
    });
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
pub fn spanner_arm(uniform: Colour, tiles: &mut TileColours) -> PaletteMesh {
    // The red handle tells it from his glove.
    let [coat, glove, handle, steel] =
        [uniform, WHITE, TIE, Colour::hex(0xc8d8e0)].map(|it| tiles.tile_for(it));
    let mut it = PaletteMesh::default();
    let sleeve = upright([(-0.05, 0.0), (0.0, 0.07), (0.25, 0.06), (0.48, 0.047)]);
    it.add_tube(&sleeve, 5, 1.0, coat);
    glowing(&mut it, GLOVE_GLOW, |it| {
        add_fist(it, Vec3::Y * 0.47, Vec3::Y, glove)
    });
    let jaws_m = SPANNER_REACH_M - 0.1;
    glowing(&mut it, 0.9, |it| {
        it.add_block(at(-0.03, 0.5, -0.015), at(0.03, jaws_m, 0.015), handle);
        it.add_block(
            at(-0.09, jaws_m - 0.06, -0.02),
            at(0.09, jaws_m, 0.02),
            steel,
        );
        for side in [-1.0, 1.0] {
            let tip = at(side * 0.09, SPANNER_REACH_M, 0.02);
            it.add_block(at(side * 0.04, jaws_m, -0.02), tip, steel);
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
