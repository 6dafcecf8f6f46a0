//! Draws a rank: its insignia, the chip by a captain's name, the bar of experience and a promotion.
//!
//! All are plain quads, so they take no texture, and batch with text.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;

use crate::app::ui::{AMBER, DIM, INK, IVORY, PHOSPHOR, Painter2d, Shape, blips, text_style};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, cycle_phase, ramp, smooth_ramp, unit_vector};
use crate::base::rank::Rank;

/// An insignia gains a mark with each rank, and after this many a new metal and longer wings.
const RANKS_PER_GRADE: usize = 5;
/// Each grade's name, its metal, and the enamel of its shield.
const GRADES: [(&str, u32, u32); 6] = [
    ("Iron", 0x9cb0b4, 0x1c3440),
    ("Bronze", 0xe0904c, 0x3c2014),
    ("Silver", 0xdce8f4, 0x1c4c94),
    ("Gold", 0xffcc38, 0x142c64),
    ("Coral", 0xffd870, 0xa01c28),
    ("Pearl", 0xf4fff8, 0x6428a8),
];
/// The ages of a page between which its bar fills.
pub const FILL_TICKS: Range<u32> = 45..115;
/// The age of a promotion's page at which the new insignia lands.
pub const REVEAL_TICK: u32 = 50;
const CEREMONY_SCALE: f32 = 4.0;

/// A part of a page that shows a rank.
#[derive(Clone, Copy, Debug)]
pub enum RankItem {
    /// An insignia, by its middle. At a scale of 1 it is at most 36 by 24 pixels.
    Insignia {
        centre: Vec2,
        rank: Rank,
        scale: f32,
        is_held: bool,
    },
    /// The rank's number on its grade's metal, 15 by 11 pixels, by its middle.
    Chip(Vec2, Rank),
    /// The insignia, the title and a bar that fills from one sum of experience to another.
    Strip(Shape, [u32; 2]),
    /// One insignia gives way to another.
    Ceremony(Vec2, [Rank; 2]),
}

impl RankItem {
    pub fn draw(self, painter: &mut Painter2d, age: u32) {
        match self {
            Self::Insignia {
                centre,
                rank,
                scale,
                is_held,
            } => {
                let wash = (INK.mix(DIM, 0.12), if is_held { 0.0 } else { 0.68 });
                draw_insignia(painter, centre, rank, scale, wash);
            }
            Self::Chip(centre, rank) => {
                let corner = centre - Vec2::new(7.0, 6.0);
                let shape = Shape::rectangle(corner.x, corner.y, 15.0, 11.0);
                let [metal, enamel] = colours(rank);
                painter.fill(shape, metal.scaled(0.7).opaque());
                // Two digits leave no room for a rim at the sides.
                let field = Shape::rectangle(corner.x, corner.y + 1.0, 15.0, 9.0);
                painter.fill(field, enamel.opaque());
                let style = text_style(metal.mix(Colour::WHITE, 0.5)).centred();
                painter.text(corner + Vec2::new(7.5, 2.0), style, rank);
            }
            Self::Strip(shape, experience) => draw_strip(painter, shape, experience, age),
            Self::Ceremony(centre, ranks) => draw_ceremony(painter, centre, ranks, age),
        }
    }
}

/// The name of the grade of insignia that starts at a rank, if one does.
pub fn new_grade(rank: Rank) -> Option<&'static str> {
    let is_first = rank.index().is_multiple_of(RANKS_PER_GRADE) && rank != Rank::FIRST;
    is_first.then(|| GRADES[rank.index() / RANKS_PER_GRADE].0)
}

fn colours(rank: Rank) -> [Colour; 2] {
    let (_, metal, enamel) = GRADES[rank.index() / RANKS_PER_GRADE];
    [metal, enamel].map(Colour::hex)
}

/// `wash` is a colour to mix into all of it, and how much.
fn draw_insignia(
    painter: &mut Painter2d,
    centre: Vec2,
    rank: Rank,
    scale: f32,
    wash: (Colour, f32),
) {
    let grade = rank.index() / RANKS_PER_GRADE;
    let marks = rank.index() % RANKS_PER_GRADE + 1;
    let [metal, enamel] = colours(rank);
    // Draws the right half of something, and its mirror image, which the light falls on.
    let mut pair = |corners: [(f32, f32); 4], colour: Colour| {
        for (side, light) in [(1.0, 0.8), (-1.0, 1.0)] {
            let place = |(x, y): (f32, f32)| centre + Vec2::new(x * side, y) * scale;
            let colour = colour.scaled(light).mix(wash.0, wash.1);
            painter.polygon(corners.map(place), colour.opaque());
        }
    };
    for feather in 0..grade {
        let top = -8.0 + 3.0 * feather as f32;
        let tip = 10.0 + 1.6 * (grade - feather) as f32;
        let lift = (tip - 7.0) * 0.3;
        let corners = [
            (6.0, top),
            (tip, top - lift),
            (tip - 1.5, top + 2.2 - lift),
            (6.0, top + 2.2),
        ];
        pair(corners, metal.scaled(1.0 - 0.07 * feather as f32));
    }
    pair([(0.0, -10.0), (7.0, -10.0), (7.0, 6.0), (0.0, 11.0)], metal);
    pair([(0.0, -9.0), (6.0, -9.0), (6.0, 5.4), (0.0, 9.7)], enamel);
    if rank == Rank::LAST {
        pair(
            [(0.0, -10.0), (0.0, -14.0), (2.5, -11.0), (2.5, -10.0)],
            AMBER,
        );
        pair(
            [(2.0, -10.0), (2.5, -11.0), (6.0, -13.5), (5.0, -10.0)],
            AMBER,
        );
    }
    for mark in 0..marks {
        let down = 3.0 * mark as f32 - 1.5 * (marks - 1) as f32 - 1.0;
        if grade < 2 {
            pair(
                [
                    (0.0, down),
                    (4.5, down - 2.0),
                    (4.5, down),
                    (0.0, down + 2.0),
                ],
                metal,
            );
        } else if grade < 4 {
            let top = down - 1.0;
            pair(
                [(0.0, top), (4.0, top), (4.0, top + 2.0), (0.0, top + 2.0)],
                metal,
            );
        } else {
            // Stars, as on a die.
            const ROWS: [&[(f32, f32)]; RANKS_PER_GRADE] = [
                &[(0.0, -1.0)],
                &[(0.0, -4.5), (0.0, 2.5)],
                &[(0.0, 3.0), (3.0, -4.0)],
                &[(3.0, -5.0), (3.0, 2.0)],
                &[(0.0, -1.5), (3.0, -6.0), (3.0, 3.0)],
            ];
            if let Some(&(x, y)) = ROWS[marks - 1].get(mark) {
                let reach = if marks == 1 { 4.0 } else { 2.4 };
                let left = (x - reach).at_least(0.0);
                pair(
                    [
                        (x, y - reach * 1.3),
                        (x + reach, y),
                        (x, y + reach * 1.3),
                        (left, y),
                    ],
                    metal,
                );
            }
        }
    }
}

fn draw_strip(painter: &mut Painter2d, shape: Shape, [from, to]: [u32; 2], age: u32) {
    let share = ramp(age as f32, FILL_TICKS.start as f32, FILL_TICKS.end as f32);
    let gained = ((to - from) as f32 * share) as u32;
    let experience = from.saturating_add(gained);
    let rank = Rank::at(experience);
    let corner = shape.corner();
    let centre = Vec2::new(corner.x + 20.0, shape.centre.y);
    draw_insignia(painter, centre, rank, 1.0, (INK, 0.0));
    let left = corner.x + 41.0;
    let width = shape.half.x * 2.0 - 47.0;
    let line = Vec2::new(left, corner.y + 4.0);
    painter.text(line, text_style(AMBER), rank);
    let after = Vec2::X * (painter.width(rank) + 4.0);
    painter.text(line + after, text_style(IVORY), rank.title());
    for (share, colour) in [
        (1.0, INK.mix(DIM, 0.25)),
        (rank.share(experience), PHOSPHOR),
        (rank.share(from) * f32::from(rank == Rank::at(from)), AMBER),
    ] {
        let bar = Shape::rectangle(left, corner.y + 16.0, width * share, 4.0);
        painter.fill(bar, colour.opaque());
    }
}

fn draw_ceremony(painter: &mut Painter2d, centre: Vec2, [old, new]: [Rank; 2], age: u32) {
    let since = age as f32 - REVEAL_TICK as f32;
    if since < 0.0 {
        let heat = ramp(since, -40.0, 0.0);
        let shake = unit_vector(since * 2.4) * 2.5 * heat * heat;
        let scale = CEREMONY_SCALE - 0.8 * heat;
        return draw_insignia(
            painter,
            centre + shake,
            old,
            scale,
            (Colour::WHITE, heat * heat),
        );
    }
    const RAYS: u8 = 12;
    let [metal, _] = colours(new);
    let reach = Vec2::new(125.0, 58.0) * smooth_ramp(since, 0.0, 14.0);
    for ray in 0..RAYS {
        let turn = (f32::from(ray) / f32::from(RAYS) + cycle_phase(age, 1200)) * TAU;
        let ends = [-0.13, 0.13].map(|aside| centre + unit_vector(turn + aside) * reach);
        painter.fade([centre; 2], ends, metal.mix(AMBER, 0.5), 0.8);
        let flight = ramp(since, 0.0, 45.0);
        if flight < 1.0 {
            let way = unit_vector(f32::from(ray) * 2.4) * Vec2::new(1.7, 0.9);
            let at = centre + way * (30.0 + 45.0 * flight * (2.0 - flight));
            blips::diamond(
                painter,
                at,
                Vec2::splat(4.0),
                IVORY.with_alpha(1.0 - flight),
            );
        }
    }
    let settled = smooth_ramp(since, 0.0, 18.0);
    let scale = CEREMONY_SCALE + 1.6 * (1.0 - settled);
    draw_insignia(painter, centre, new, scale, (Colour::WHITE, 1.0 - settled));
}
