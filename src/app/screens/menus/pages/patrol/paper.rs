//! The chart's background: shoals, islands and a grid, which differ with the seed.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::app::ui::Shape;
use crate::app::ui::menu::{DisplayList, DrawItem};
use crate::base::assets::Colour;
use crate::base::maths::{Rng, unit_vector};

/// On each sheet: the deep, two shoals, the beach and the land.
const TINTS: [[u32; 5]; 2] = [
    [0x0b3350, 0x10496a, 0x1a6884, 0xc8b47c, 0x5c8850],
    [0x151c3c, 0x202c58, 0x324474, 0x9890a0, 0x4c4868],
];
/// How far each shoal, the beach and the land reach past an island's own radius.
const REACH_PX: [f32; 4] = [15.0, 7.0, 1.5, 0.0];
const CORNERS: usize = 14;
const GRID_PX: f32 = 34.0;

struct Island {
    centre: Vec2,
    /// The way to each corner, and how far it is.
    corners: [(Vec2, f32); CORNERS],
}

impl Island {
    fn new(centre: Vec2, radius: f32, rng: &mut Rng) -> Self {
        let [long_rad, lumpy_rad] = [(); 2].map(|()| rng.between(0.0, TAU));
        let corners = std::array::from_fn(|corner| {
            let angle_rad = corner as f32 * TAU / CORNERS as f32;
            let swell = 0.25 * unit_vector(2.0 * angle_rad + long_rad).x
                + 0.18 * unit_vector(3.0 * angle_rad + lumpy_rad).x;
            let share = 1.0 + swell + rng.between(-0.1, 0.1);
            (unit_vector(angle_rad), radius * share)
        });
        Self { centre, corners }
    }
}

/// Fills an area with sea. It has coasts at the top and the bottom, and islets at some of `gaps`.
pub fn add_paper(list: &mut DisplayList, area: Shape, gaps: &[Vec2], sheet: usize, seed: u32) {
    let rng = &mut Rng::new(u64::from(seed) * 2 + sheet as u64, "paper");
    let [low, high] = [area.corner(), area.centre + area.half];
    let mut islands = Vec::new();
    for step in 0..8u8 {
        let x = low.x + (f32::from(step) + rng.between(0.1, 0.9)) * area.half.x / 4.0;
        let y = [low.y - 7.0, high.y + 7.0][usize::from(step % 2)];
        islands.push(Island::new(Vec2::new(x, y), rng.between(11.0, 22.0), rng));
    }
    for &gap in gaps {
        if rng.below(2) == 0 {
            islands.push(Island::new(gap, rng.between(2.5, 6.5), rng));
        }
    }

    let [deep, tints @ ..] = TINTS[sheet % TINTS.len()].map(|rgb| Colour::hex(rgb).opaque());
    let across = [low, high.with_y(low.y), high, low.with_y(high.y)];
    list.add(DrawItem::Underlay(across, deep));
    for (reach_px, tint) in REACH_PX.into_iter().zip(tints) {
        for island in &islands {
            let corner = |index: usize| {
                let (way, radius) = island.corners[index % CORNERS];
                island.centre + way * (radius + reach_px)
            };
            for first in (0..CORNERS).step_by(2) {
                let fan = [
                    island.centre,
                    corner(first),
                    corner(first + 1),
                    corner(first + 2),
                ];
                list.add(DrawItem::Underlay(fan.map(|it| it.clamp(low, high)), tint));
            }
        }
    }
    let faint = Colour::WHITE.with_alpha(0.07);
    let lines =
        |length: f32| (1..=(length / GRID_PX) as u8).map(|it| f32::from(it) * GRID_PX - 0.5);
    for x in lines(high.x - low.x).map(|along| low.x + along) {
        add_line(list, [low.with_x(x), high.with_x(x)], 1.0, faint);
    }
    for y in lines(high.y - low.y).map(|along| low.y + along) {
        add_line(list, [low.with_y(y), high.with_y(y)], 1.0, faint);
    }
}

pub fn add_line(list: &mut DisplayList, [from, to]: [Vec2; 2], width_px: f32, colour: [u8; 4]) {
    let side = (to - from).perp().normalize_or_zero() * width_px / 2.0;
    let corners = [from - side, to - side, to + side, from + side];
    list.add(DrawItem::Underlay(corners, colour));
}
