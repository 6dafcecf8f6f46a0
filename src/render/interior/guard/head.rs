//! A guard's head without its expression: skull, ears, nose, hair, whiskers and hat. Its origin is
//! under the chin.

use glam::{Vec2, Vec3};

use super::body::{BLACK, BRASS, WHITE, upright};
use super::face::FacePainter;
use super::looks::{Hat, Looks, Nose, Whiskers};
use crate::base::assets::Colour;
use crate::base::maths::ramp;
use crate::render::interior::atlas::{PaletteTile, TileColours};
use crate::render::interior::palette_mesh::{PaletteMesh, at, glowing};

/// The skull's height and radius, from the chin up to the hat.
const SKULL: [(f32, f32); 4] = [(-0.01, 0.075), (0.035, 0.135), (0.12, 0.152), (0.29, 0.135)];
/// The least light on a head, so that a face can be read in the dark.
const HEAD_GLOW: f32 = 0.66;
const WOOL: Colour = Colour::hex(0x4c9058);
const RED: Colour = Colour::hex(0xc84434);

/// The skull's radius at a height.
pub fn radius_at(y: f32) -> f32 {
    let rises = SKULL
        .windows(2)
        .map(|it| (it[1].1 - it[0].1) * ramp(y, it[0].0, it[1].0));
    SKULL[0].1 + rises.sum::<f32>()
}

pub fn head(looks: &Looks, uniform: Colour, tiles: &mut TileColours) -> PaletteMesh {
    let ruddy = Colour(looks.skin.0 * Vec3::new(0.97, 0.76, 0.72));
    let [skin, ruddy, hair] = [looks.skin, ruddy, looks.hair].map(|it| tiles.tile_for(it));
    let mut mesh = PaletteMesh::default();
    glowing(&mut mesh, HEAD_GLOW, |it| {
        it.add_tube(&upright(SKULL), 10, 1.0, skin);
        let back_hair = [(0.09, 0.11), (0.17, 0.142), (0.29, 0.138)];
        it.add_tube(
            &back_hair.map(|(y, radius)| (at(0.0, y, 0.03), radius)),
            6,
            1.1,
            hair,
        );
        for side in [-1.0, 1.0] {
            let ear = [(0.11, 0.0), (0.14, 0.026), (0.19, 0.032), (0.215, 0.0)];
            it.add_tube(
                &ear.map(|(y, radius)| (at(side * (0.14 + y * 0.14), y, -0.02), radius)),
                4,
                1.0,
                ruddy,
            );
            add_whiskers(it, looks.whiskers, side, hair);
        }
        // Each ring's height, how far forward it is, and its radius.
        let nose: &[_] = match looks.nose {
            Nose::Bulb => &[
                (0.14, 0.14, 0.022),
                (0.134, 0.18, 0.038),
                (0.13, 0.208, 0.026),
                (0.13, 0.216, 0.0),
            ],
            Nose::Beak => &[(0.15, 0.135, 0.03), (0.135, 0.2, 0.02), (0.108, 0.255, 0.0)],
            Nose::Snub => &[
                (0.132, 0.14, 0.034),
                (0.134, 0.176, 0.027),
                (0.138, 0.19, 0.0),
            ],
        };
        let rings = Vec::from_iter(
            nose.iter()
                .map(|&(y, out, radius)| (at(0.0, y, -out), radius)),
        );
        it.add_tube(&rings, 6, 1.0, ruddy);
        add_hat(it, looks.hat, uniform, tiles);
    });
    // His own lamp is near, and would bleach him.
    mesh.vertices.iter_mut().for_each(|it| it.shade = 0.85);
    mesh
}

/// Adds the half of some whiskers that is on one side.
fn add_whiskers(mesh: &mut PaletteMesh, whiskers: Whiskers, side: f32, hair: PaletteTile) {
    let mut tuft = |rings: &[[f32; 4]]| {
        let rings = rings
            .iter()
            .map(|&[x, y, out, radius]| (at(side * x, y, -out), radius));
        mesh.add_tube(&Vec::from_iter(rings), 4, 1.0, hair);
    };
    match whiskers {
        Whiskers::Shaven => {}
        Whiskers::Walrus => tuft(&[
            [0.0, 0.108, 0.165, 0.018],
            [0.05, 0.098, 0.158, 0.028],
            [0.088, 0.06, 0.135, 0.018],
            [0.095, 0.025, 0.12, 0.0],
        ]),
        Whiskers::Handlebar => tuft(&[
            [0.0, 0.104, 0.165, 0.01],
            [0.05, 0.096, 0.158, 0.018],
            [0.105, 0.104, 0.145, 0.011],
            [0.125, 0.15, 0.14, 0.0],
        ]),
        Whiskers::Chops => tuft(&[
            [0.128, 0.25, 0.05, 0.016],
            [0.132, 0.12, 0.07, 0.036],
            [0.11, 0.055, 0.09, 0.04],
            [0.085, 0.02, 0.11, 0.0],
        ]),
        Whiskers::Beard => {
            tuft(&[
                [0.128, 0.2, 0.055, 0.014],
                [0.118, 0.07, 0.065, 0.04],
                [0.04, -0.018, 0.105, 0.06],
                [-0.012, -0.075, 0.14, 0.0],
            ]);
            let mut painter = FacePainter { mesh, side };
            for [from, to] in [[0.0, 0.045], [0.045, 0.085], [0.085, 0.12]] {
                let corners = [[from, 0.035], [from, 0.112], [to, 0.112], [to, 0.035]];
                painter.patch(&corners.map(Vec2::from), 1, hair);
            }
            painter.patch(
                &[[0.0, -0.01], [0.0, 0.035], [0.05, 0.035], [0.05, -0.01]].map(Vec2::from),
                1,
                hair,
            );
        }
    }
}

fn add_hat(mesh: &mut PaletteMesh, hat: Hat, uniform: Colour, tiles: &mut TileColours) {
    let [black, white, brass, red, cloth] =
        [BLACK, WHITE, BRASS, RED, uniform].map(|it| tiles.tile_for(it));
    let bobble = |mesh: &mut PaletteMesh, y: f32, tile| {
        mesh.add_tube(
            &upright([(y, 0.015), (y + 0.03, 0.04), (y + 0.065, 0.0)]),
            5,
            1.0,
            tile,
        );
    };
    let badge = |mesh: &mut PaletteMesh, y: f32, out: f32| {
        mesh.add_tube(
            &[(at(0.0, y, -out), 0.032), (at(0.0, y, -out - 0.015), 0.0)],
            5,
            1.0,
            brass,
        );
    };
    match hat {
        Hat::Peaked => {
            mesh.add_tube(&upright([(0.27, 0.155), (0.315, 0.155)]), 8, 1.0, black);
            let crown = [
                (at(0.0, 0.315, 0.0), 0.155),
                (at(0.0, 0.375, -0.01), 0.205),
                (at(0.0, 0.41, 0.0), 0.0),
            ];
            mesh.add_tube(&crown, 8, 1.0, white);
            let peak = [(0.268, 0.0), (0.27, 0.135), (0.3, 0.0)];
            mesh.add_tube(
                &peak.map(|(y, radius)| (at(0.0, y, -0.1), radius)),
                6,
                1.0,
                black,
            );
            badge(mesh, 0.335, 0.195);
        }
        Hat::Sailor => {
            mesh.add_tube(&upright([(0.27, 0.153), (0.305, 0.15)]), 8, 1.0, cloth);
            mesh.add_tube(
                &upright([(0.305, 0.15), (0.34, 0.2), (0.365, 0.0)]),
                8,
                1.0,
                white,
            );
            bobble(mesh, 0.355, red);
        }
        Hat::Woolly => {
            let wool = tiles.tile_for(WOOL);
            mesh.add_tube(
                &upright([(0.262, 0.14), (0.268, 0.168), (0.32, 0.162)]),
                8,
                1.0,
                wool,
            );
            mesh.add_tube(
                &upright([(0.32, 0.155), (0.385, 0.11), (0.415, 0.0)]),
                8,
                1.0,
                wool,
            );
            bobble(mesh, 0.4, white);
        }
        Hat::Helmet => {
            mesh.add_tube(
                &upright([(0.275, 0.13), (0.262, 0.2), (0.295, 0.155)]),
                8,
                1.0,
                black,
            );
            mesh.add_tube(
                &upright([(0.295, 0.155), (0.39, 0.135), (0.45, 0.07), (0.465, 0.0)]),
                8,
                1.0,
                cloth,
            );
            badge(mesh, 0.345, 0.15);
        }
    }
}
