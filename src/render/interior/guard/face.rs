//! A guard's expressions: flat patches of colour that lie on the front of any head.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::body::{BLACK, BRASS, WHITE};
use super::head::radius_at;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, unit_vector};
use crate::render::interior::atlas::{PaletteTile, TileColours};
use crate::render::interior::palette_mesh::{PaletteMesh, PaletteVertex, at, glowing};

/// Each layer of patches stands this far off the one under it.
const LAYER_M: f32 = 0.0035;
/// The middle of the eye at +x, and of the mouth.
const EYE: Vec2 = Vec2::new(0.056, 0.182);
const MOUTH: Vec2 = Vec2::new(0.0, 0.066);
const THROAT: Colour = Colour::hex(0x782828);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expression {
    Calm,
    Blink,
    Yawn,
    /// One eye narrowed, and the other brow up.
    Wary,
    Whistle,
    Shout,
    Smug,
    Smile,
    Wink,
}

impl Expression {
    pub const ALL: [Self; 9] = [
        Self::Calm,
        Self::Blink,
        Self::Yawn,
        Self::Wary,
        Self::Whistle,
        Self::Shout,
        Self::Smug,
        Self::Smile,
        Self::Wink,
    ];
}

#[derive(Clone, Copy)]
enum Eye {
    /// Its half height, and how far down its lid is at the inner and the outer corner, from 0 to 1.
    Open(f32, [f32; 2]),
    /// A line that arches by this much.
    Shut(f32),
}

/// Paints patches on a head, in its x and y.
pub struct FacePainter<'a> {
    pub mesh: &'a mut PaletteMesh,
    /// -1 mirrors all that is painted.
    pub side: f32,
}

impl FacePainter<'_> {
    /// A patch that can all be seen from its first corner.
    pub fn patch(&mut self, corners: &[Vec2], layer: u8, tile: PaletteTile) {
        let spokes = corners
            .windows(2)
            .map(|it| (it[0] - corners[0]).perp_dot(it[1] - corners[0]));
        let is_backward = spokes.sum::<f32>() * self.side > 0.0;
        let vertices = corners.iter().map(|&Vec2 { x, y }| {
            let radius = radius_at(y) + LAYER_M * f32::from(layer);
            let place = at(
                x * self.side,
                y,
                -(radius * radius - x * x).at_least(0.0).sqrt(),
            );
            PaletteVertex::new(place, place.with_y(0.0), tile)
        });
        let fan = (2..corners.len() as u16).map(|it| {
            if is_backward {
                [0, it, it - 1]
            } else {
                [0, it - 1, it]
            }
        });
        self.mesh.extend(vertices, fan);
    }

    /// A line through points, `half_m` thick above and below them.
    fn stroke(&mut self, points: &[Vec2], half_m: f32, layer: u8, tile: PaletteTile) {
        let up = Vec2::Y * half_m;
        for pair in points.windows(2) {
            self.patch(
                &[pair[0] - up, pair[0] + up, pair[1] + up, pair[1] - up],
                layer,
                tile,
            );
        }
    }

    fn eye(&mut self, eye: Eye, [inner_m, outer_m]: [f32; 2], [white, black]: [PaletteTile; 2]) {
        let spot = |x: f32, y: f32| EYE + Vec2::new(x, y);
        match eye {
            Eye::Open(half_m, lids) => {
                let [inner, outer] = lids.map(|lid| half_m * (1.0 - 2.0 * lid));
                let lid_at = |x: f32| EYE.y + inner + (outer - inner) * ((x - EYE.x) / 0.066 + 0.5);
                let under_lid = |it: Vec2| it.with_y(it.y.at_most(lid_at(it.x)));
                let ball = oval::<8>(EYE, Vec2::new(0.034, half_m)).map(under_lid);
                let pupil = oval::<6>(spot(-0.005, -0.003), Vec2::new(0.015, 0.018)).map(under_lid);
                glowing(self.mesh, 0.95, |mesh| {
                    FacePainter {
                        mesh,
                        side: self.side,
                    }
                    .patch(&ball, 1, white)
                });
                self.patch(&pupil, 2, black);
                if lids != [0.0; 2] {
                    self.stroke(&[spot(-0.034, inner), spot(0.036, outer)], 0.004, 3, black);
                }
            }
            Eye::Shut(arch_m) => {
                let line = [spot(-0.032, -arch_m), spot(0.0, 0.0), spot(0.032, -arch_m)];
                self.stroke(&line.map(|it| it - Vec2::Y * 0.004), 0.006, 2, black);
            }
        }
        self.stroke(
            &[spot(-0.038, inner_m), spot(0.04, outer_m)],
            0.009,
            3,
            black,
        );
    }

    /// Half of an open mouth whose corners are raised by `smile_m`, with its upper teeth.
    fn open_mouth(&mut self, half: Vec2, smile_m: f32, [inside, teeth]: [PaletteTile; 2]) {
        let spot = |x: f32, y: f32| MOUTH + Vec2::new(x, y) * half + Vec2::Y * smile_m * x * x;
        let lips = [
            spot(0.0, 0.7),
            spot(1.0, 0.6),
            spot(0.9, -0.4),
            spot(0.5, -1.0),
            spot(0.0, -1.15),
        ];
        self.patch(&lips, 2, inside);
        let foot = (0.55 - 0.016 / half.y).at_least(-0.6);
        let row = [
            spot(0.0, 0.55),
            spot(0.85, 0.45),
            spot(0.75, foot),
            spot(0.0, foot),
        ];
        glowing(self.mesh, 0.95, |mesh| {
            FacePainter {
                mesh,
                side: self.side,
            }
            .patch(&row, 3, teeth)
        });
    }
}

fn oval<const N: usize>(centre: Vec2, half: Vec2) -> [Vec2; N] {
    std::array::from_fn(|corner| {
        centre + half * unit_vector((corner as f32 + 0.5) * (TAU / N as f32))
    })
}

pub fn face(expression: Expression, tiles: &mut TileColours) -> PaletteMesh {
    use Expression::*;
    let [white, black, throat, brass] = [WHITE, BLACK, THROAT, BRASS].map(|it| tiles.tile_for(it));
    let mut mesh = PaletteMesh::default();
    for side in [-1.0, 1.0] {
        let mut painter = FacePainter {
            mesh: &mut mesh,
            side,
        };
        let is_first = side < 0.0;
        // Each brow's height over its eye, at its inner end and its outer.
        let (eye, brow) = match expression {
            Calm => (Eye::Open(0.032, [0.3, 0.34]), [0.046, 0.042]),
            Blink => (Eye::Shut(-0.008), [0.044, 0.04]),
            Yawn => (Eye::Shut(0.012), [0.056, 0.036]),
            Wary if is_first => (Eye::Open(0.026, [0.48, 0.38]), [0.022, 0.032]),
            Wary => (Eye::Open(0.036, [0.0; 2]), [0.052, 0.066]),
            Whistle => (Eye::Open(0.04, [0.0; 2]), [0.062, 0.056]),
            Shout => (Eye::Open(0.036, [0.4, 0.02]), [0.02, 0.06]),
            Smug if is_first => (Eye::Open(0.03, [0.42, 0.34]), [0.028, 0.044]),
            Smug => (Eye::Open(0.03, [0.36, 0.28]), [0.044, 0.064]),
            Wink if is_first => (Eye::Shut(0.014), [0.03, 0.032]),
            Smile | Wink => (Eye::Open(0.034, [0.0; 2]), [0.058, 0.05]),
        };
        painter.eye(eye, brow, [white, black]);
        let lip = |x: f32, y: f32| MOUTH + Vec2::new(x, y);
        let open = [throat, white];
        match expression {
            Calm | Blink => painter.stroke(&[MOUTH, lip(0.042, -0.006)], 0.006, 2, throat),
            Wary => painter.stroke(&[MOUTH, lip(0.034, 0.01 * side - 0.004)], 0.006, 2, throat),
            Yawn => painter.open_mouth(Vec2::new(0.036, 0.04), -0.008, [throat; 2]),
            Whistle => painter.patch(&oval::<6>(lip(0.008, 0.0), Vec2::splat(0.018)), 2, throat),
            Shout => painter.open_mouth(Vec2::new(0.06, 0.036), -0.014, open),
            Smug => painter.open_mouth(Vec2::new(0.068, 0.018), 0.018 + 0.008 * side, open),
            Smile | Wink => painter.open_mouth(Vec2::new(0.06, 0.024), 0.018, open),
        }
    }
    if expression == Whistle {
        let lips = MOUTH.extend(-radius_at(MOUTH.y));
        let rings = [
            (0.0, 0.012),
            (0.06, 0.012),
            (0.07, 0.028),
            (0.11, 0.024),
            (0.115, 0.0),
        ];
        let rings =
            rings.map(|(out_m, radius)| (lips + Vec3::new(0.0, -0.25, -1.0) * out_m, radius));
        glowing(&mut mesh, 0.9, |it| it.add_tube(&rings, 5, 1.0, brass));
    }
    mesh
}
