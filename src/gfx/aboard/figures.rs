//! The people aboard: a guard in each pose of his walk, the signs of his suspicion, and what the
//! player sees of a hiding place and of a blanket.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::atlas::Inks;
use super::beam;
use super::furniture::{level, shadow};
use super::lighting::Lamp;
use super::sketch::{Dot, FINE_STEPS_PER_M, Sketch};
use crate::content::Colour;
use crate::gfx::canvas::Look;
use crate::gfx::mesh::{Uploaded, placing};
use crate::gfx::{Canvas, Lens, Stock};
use crate::maths::{Limit, bearing_of, floor, ramp, rotation, unit};

const POSES: usize = 16;
/// How far a guard walks in two steps.
const STRIDE_M: f32 = 1.3;
/// Where he holds his lamp, in his own frame.
const LAMP: Vec3 = Vec3::new(0.24, 1.1, -0.42);
const COAT: Colour = Colour::hex(0x3c5498);
const TROUSERS: Colour = Colour::hex(0x303860);
const BLACK: Colour = Colour::hex(0x201c28);
const SKIN: Colour = Colour::hex(0xf0b488);
const WHITE: Colour = Colour::hex(0xf4f0e0);
const BRASS: Colour = Colour::hex(0xf0c050);
const FLAME: Colour = Colour::hex(0xfff4c0);

/// A guard, as he is to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    /// Where he stands.
    pub at: Vec2,
    /// The way he faces.
    pub bearing_rad: f32,
    /// How far he has walked in all, which swings his legs.
    pub walked_m: f32,
    /// Above 0 a question mark grows over him, and at 1 it is an exclamation mark.
    pub suspicion: f32,
}

impl Figure {
    fn to_world(self) -> Affine3A {
        Affine3A::from_rotation_translation(rotation(Vec3::Y, -self.bearing_rad), level(self.at))
    }

    /// The light that he carries, at a share of its power. It falls ahead of him.
    pub(super) fn lamp(self, share: f32) -> Lamp {
        Lamp {
            at: self.to_world().transform_point3(Vec3::new(0.1, 1.1, -0.9)),
            power: 0.45 * share,
            reach_m: 3.4,
            coolness: 0.0,
        }
    }
}

/// One of the things in the figures' mesh, after the poses.
#[derive(Clone, Copy, Debug)]
pub enum Extra {
    Beam,
    Question,
    Exclamation,
    /// Given in the lens's frame.
    Slats,
    /// Given from the deck under the sleeper's head, with the feet towards -z.
    Sleeper,
    Prize,
}

/// All of them, in one mesh.
#[derive(Clone, Debug)]
pub struct Figures {
    mesh: Uploaded,
    runs: Vec<Range<usize>>,
}

impl Figures {
    pub fn new(prize: Sketch, inks: &mut Inks, stock: &mut Stock) -> Self {
        let trunk = trunk(inks);
        let mut all: Vec<_> = (0..POSES)
            .map(|pose| guard(&trunk, pose as f32 / POSES as f32, inks))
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
            lamp_beam(inks),
            mark(&hook, Colour::hex(0xffd860), inks),
            mark(&[[0.0, 0.33], [0.0, 0.1]], Colour::hex(0xff4830), inks),
            slats(inks),
            sleeper(inks),
            prize,
        ]);
        let mut whole = Sketch::default();
        let add = |sketch| {
            let first = whole.triangles.len();
            whole.append(sketch, Affine3A::IDENTITY);
            first..whole.triangles.len()
        };
        Self {
            runs: all.iter().map(add).collect(),
            mesh: whole.upload(FINE_STEPS_PER_M, stock),
        }
    }

    fn draw_run(
        &self,
        canvas: &mut Canvas,
        lens: &Lens,
        look: Look,
        run: usize,
        to_world: Affine3A,
    ) {
        if let Some(geometry) = self.mesh.geometry(self.runs[run].clone()) {
            let placed = Affine3A::from_translation(-lens.position) * to_world;
            canvas.draw(look, &placing(placed, FINE_STEPS_PER_M), geometry);
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        lens: &Lens,
        look: Look,
        extra: Extra,
        to_world: Affine3A,
    ) {
        self.draw_run(canvas, lens, look, POSES + extra as usize, to_world);
    }

    /// Draws a guard, and the mark over him.
    pub fn draw_guard(&self, canvas: &mut Canvas, lens: &Lens, look: Look, guard: &Figure) {
        let pose = floor(guard.walked_m / STRIDE_M * POSES as f32).rem_euclid(POSES as i32);
        self.draw_run(canvas, lens, look, pose as usize, guard.to_world());
        if guard.suspicion > 0.0 {
            let over = level(guard.at).with_y(1.9);
            let facing = rotation(Vec3::Y, -bearing_of(over - lens.position));
            let size = Vec3::splat(0.6 + 0.6 * ramp(guard.suspicion, 0.0, 1.0));
            let extra = if guard.suspicion < 1.0 {
                Extra::Question
            } else {
                Extra::Exclamation
            };
            let to_world = Affine3A::from_scale_rotation_translation(size, facing, over);
            self.draw(canvas, lens, look, extra, to_world);
        }
    }

    /// Draws the beam of his lamp, which shows the way that he looks.
    pub fn draw_beam(&self, canvas: &mut Canvas, lens: &Lens, look: Look, guard: &Figure) {
        self.draw(canvas, lens, look, Extra::Beam, guard.to_world());
    }
}

fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Upright rings, each a height and a radius.
fn upright<const N: usize>(rings: [(f32, f32); N]) -> [(Vec3, f32); N] {
    rings.map(|(y, radius)| (Vec3::Y * y, radius))
}

/// Adds what `draw` draws, glowing.
fn glowing(sketch: &mut Sketch, glow: f32, draw: impl FnOnce(&mut Sketch)) {
    let first = sketch.dots.len();
    draw(sketch);
    sketch.dots[first..]
        .iter_mut()
        .for_each(|dot| dot.glow = glow);
}

/// All of a guard that does not swing: coat, head, cap, and the arm with the lamp.
fn trunk(inks: &mut Inks) -> Sketch {
    let [coat, black, skin, white, brass, flame] =
        [COAT, BLACK, SKIN, WHITE, BRASS, FLAME].map(|it| inks.of(it));
    let mut it = Sketch::default();
    it.tube(
        &upright([(0.66, 0.2), (1.0, 0.165), (1.36, 0.19), (1.46, 0.06)]),
        7,
        1.3,
        coat,
    );
    it.tube(&upright([(0.97, 0.175), (1.03, 0.175)]), 7, 1.3, black);
    glowing(&mut it, 0.5, |it| {
        it.tube(
            &upright([(1.43, 0.05), (1.51, 0.105), (1.7, 0.115)]),
            6,
            1.0,
            skin,
        )
    });
    it.tube(&upright([(1.66, 0.125), (1.72, 0.125)]), 6, 1.0, black);
    glowing(&mut it, 0.55, |it| {
        it.tube(
            &upright([(1.72, 0.125), (1.77, 0.17), (1.81, 0.0)]),
            6,
            1.0,
            white,
        );
    });
    it.block(at(-0.1, 1.655, -0.2), at(0.1, 1.67, -0.08), black);
    it.tube(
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
    for (centre, half, ink) in patches.into_iter().chain(buttons) {
        let corner =
            |sign: [f32; 2]| Vec3::from(centre) + (Vec2::from(sign) * Vec2::from(half)).extend(0.0);
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        it.add(
            corners.map(|sign| Dot::new(corner(sign), -Vec3::Z, ink)),
            [[0, 1, 2], [0, 2, 3]],
        );
    }
    let hand = LAMP + at(0.0, 0.17, 0.03);
    it.tube(
        &[
            (at(0.22, 1.38, 0.0), 0.065),
            (at(0.3, 1.16, -0.12), 0.06),
            (hand + Vec3::Z * 0.05, 0.045),
        ],
        4,
        1.0,
        coat,
    );
    it.block(hand - 0.04, hand + 0.04, skin);
    let lantern = |rings: &[(f32, f32)]| {
        Vec::from_iter(
            rings
                .iter()
                .map(|&(y, radius)| (LAMP + Vec3::Y * y, radius)),
        )
    };
    it.tube(&lantern(&[(0.06, 0.08), (0.14, 0.0)]), 5, 1.0, brass);
    it.tube(&lantern(&[(-0.1, 0.0), (-0.07, 0.08)]), 5, 1.0, brass);
    glowing(&mut it, 1.25, |it| {
        it.tube(&lantern(&[(-0.07, 0.06), (0.07, 0.065)]), 5, 1.0, flame)
    });
    it
}

/// A guard at a share of his stride. At 0 he stands with his feet together.
fn guard(trunk: &Sketch, phase: f32, inks: &mut Inks) -> Sketch {
    let [coat, trousers, black, skin] = [COAT, TROUSERS, BLACK, SKIN].map(|it| inks.of(it));
    let Vec2 { x: lift, y: swing } = unit(phase * TAU);
    let dip = Vec3::Y * -0.035 * swing * swing;
    let mut it = shadow(Vec2::splat(0.2), Dot::new(Vec3::ZERO, Vec3::Y, black));
    it.append(trunk, Affine3A::from_translation(dip));
    for side in [-1.0f32, 1.0] {
        let raised = (lift * side).at_least(0.0) * 0.05;
        let foot = at(side * 0.1, raised, -side * swing * 0.28);
        let knee = at(foot.x, 0.46, foot.z * 0.6 - raised * 1.5);
        let hip = at(foot.x, 0.8, 0.0) + dip;
        it.tube(
            &[(foot + Vec3::Y * 0.08, 0.06), (knee, 0.075), (hip, 0.095)],
            5,
            1.0,
            trousers,
        );
        it.block(
            foot - at(0.06, 0.0, 0.17),
            foot + at(0.06, 0.1, 0.07),
            black,
        );
    }
    let hand = at(-0.31, 0.84, -swing * 0.2) + dip;
    it.tube(
        &[
            (at(-0.22, 1.38, 0.0) + dip, 0.065),
            (at(-0.3, 1.1, hand.z * 0.3), 0.06),
            (hand, 0.045),
        ],
        4,
        1.0,
        coat,
    );
    it.block(
        hand - at(0.035, 0.08, 0.035),
        hand + at(0.035, 0.0, 0.035),
        skin,
    );
    it
}

fn lamp_beam(inks: &mut Inks) -> Sketch {
    let (mut cone, way) = (Sketch::default(), at(-0.1, -0.45, -1.5));
    cone.tube(
        &[(LAMP, 0.06), (LAMP + way, 0.5)],
        6,
        1.0,
        inks.of(Colour::hex(0xffdc90)),
    );
    beam::of(&cone, |at| {
        0.45 * ramp(at.distance(LAMP), way.length(), 0.0)
    })
}

/// A stroke over a dot.
fn mark(stroke: &[[f32; 2]], colour: Colour, inks: &mut Inks) -> Sketch {
    let (mut it, ink) = (Sketch::default(), inks.of(colour));
    let rings: Vec<_> = stroke
        .iter()
        .map(|&[x, y]| (at(x, y, 0.0), 0.036))
        .collect();
    glowing(&mut it, 1.0, |it| {
        it.tube(&rings, 4, 1.0, ink);
        it.block(at(-0.028, 0.0, -0.028), at(0.028, 0.055, 0.028), ink);
    });
    it
}

/// The inside of a louvred door, just beyond the screen's plane.
fn slats(inks: &mut Inks) -> Sketch {
    let (mut it, ink) = (Sketch::default(), inks.of(Colour::hex(0x585060)));
    for slat in -2..=3 {
        let y = (slat as f32 - 0.5) * 0.095;
        it.block(at(-0.4, y - 0.014, -0.47), at(0.4, y + 0.014, -0.44), ink);
    }
    for side in [-1.0, 1.0] {
        it.block(
            at(side * 0.33, -0.3, -0.47),
            at(side * 0.6, 0.3, -0.42),
            ink,
        );
        it.block(
            at(-0.5, side * 0.225, -0.47),
            at(0.5, side * 0.3, -0.43),
            ink,
        );
    }
    it
}

/// The player, under a striped blanket, with boots showing.
fn sleeper(inks: &mut Inks) -> Sketch {
    let [blanket, stripe, boots] =
        [0xb04038, 0xe8d8b0, 0x8c5c38].map(|it| inks.of(Colour::hex(it)));
    let mut it = Sketch::default();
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
        it.tube(&pair, 10, 1.8, [blanket, stripe][index % 2]);
    }
    for side in [-1.0, 1.0] {
        let boot = [
            (0.1, 0.0, 0.06),
            (0.13, 0.2, 0.065),
            (0.16, 0.3, 0.05),
            (0.17, 0.33, 0.0),
        ];
        it.tube(
            &boot.map(|(x, y, radius)| (at(side * x, y, -1.32 - y * 0.2), radius)),
            6,
            1.0,
            boots,
        );
    }
    it
}
