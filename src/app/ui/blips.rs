//! The blips on the sonar scope and the map. The teams differ by shape as well as colour.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::painter::snap_to_pixel;
use super::shape::Shape;
use super::{AIR, ALARM, AMBER, INK, IVORY, Painter2d};
use crate::base::maths::unit_vector;
use crate::sim::combat::{Bearing, BearingKind, Perception, Supply, Target};
use crate::sim::sea::marker_colours::{ENEMY, GOAL};

/// Plots all that a captain knows of, and where they should go. `pixel` places a point, and is told
/// whether the point matters enough to be held at the edge when it lies beyond.
#[inline(never)]
pub fn plot(
    painter: &mut Painter2d,
    perception: Perception,
    marker: Option<Vec3>,
    pixel: &dyn Fn(Vec3, bool) -> Option<Vec2>,
) {
    let mut mark = |at: Vec3, is_vital: bool, draw: &dyn Fn(&mut Painter2d, Vec2)| {
        pixel(at, is_vital)
            .into_iter()
            .for_each(|pixel| draw(painter, pixel))
    };
    for supply in perception.crates() {
        let colour = if supply.supply == Supply::Repair {
            IVORY.opaque()
        } else {
            AMBER.opaque()
        };
        mark(supply.position, false, &|painter, pixel| {
            for half in [Vec2::new(2.5, 0.5), Vec2::new(0.5, 2.5)] {
                painter.fill(
                    Shape {
                        centre: pixel,
                        half,
                        rounding: 0.0,
                    },
                    colour,
                );
            }
        });
    }
    let homes = perception.homes().filter(|_| perception.prize().is_some());
    for (at, colour) in homes.into_iter().flatten().zip([AIR, ALARM]) {
        mark(at, false, &|painter, pixel| {
            ring(painter, pixel, 6.0, colour.opaque())
        });
    }
    let hazard = &|painter: &mut Painter2d, pixel| square(painter, pixel, 1.5, ALARM.opaque());
    for mine in perception.mines() {
        mark(mine.position, false, hazard);
    }
    for mine in perception.laid_mines() {
        let is_ours = mine.team == perception.own.team;
        let colour = if is_ours { AIR } else { ALARM }.opaque();
        mark(mine.position, false, &|it, pixel| {
            ring(it, pixel, 1.5, colour)
        });
    }
    for charge in perception.charges() {
        mark(charge.position, false, hazard);
    }
    for torpedo in perception.torpedoes() {
        let colour = if torpedo.team == perception.own.team {
            IVORY.opaque()
        } else {
            ALARM.opaque()
        };
        mark(torpedo.position, false, &|painter, pixel| {
            square(painter, pixel, 1.0, colour)
        });
    }
    for (_, sub) in perception.friends() {
        mark(sub.boat.position, true, &|it, pixel| friend(it, pixel, 2.5));
    }
    for (_, ship) in perception.friendly_ships() {
        mark(ship.position, true, &|it, pixel| friend(it, pixel, 3.5));
    }
    for contact in perception.contacts() {
        let half = if matches!(contact.target, Target::Ship(_)) {
            Vec2::new(6.0, 3.5)
        } else {
            Vec2::splat(4.0)
        };
        mark(contact.position, true, &|painter, pixel| {
            diamond(painter, pixel, half + 1.5, INK.with_alpha(0.8));
            diamond(
                painter,
                pixel,
                half,
                ENEMY.with_alpha(if contact.is_live { 1.0 } else { 0.4 }),
            );
        });
    }
    if let Some(prize) = perception.prize() {
        mark(prize.position, true, &|painter, pixel| {
            chest(painter, pixel, AMBER.opaque())
        });
    }
    if let Some(at) = marker {
        let radius = if perception.prize().is_some() {
            6.5
        } else {
            3.5
        };
        mark(at, true, &|painter, pixel| {
            ring(
                painter,
                pixel,
                radius + (perception.tick() / 15 % 2) as f32,
                GOAL.opaque(),
            )
        });
    }
}

/// Draws a bearing as a beam from `centre` that brightens towards its end, `reach` away. The enemy
/// may be anywhere along it. `up_rad` is the bearing that points up the screen.
#[inline(never)]
pub fn beam(painter: &mut Painter2d, centre: Vec2, reach: f32, bearing: Bearing, up_rad: f32) {
    let way = -unit_vector(bearing.rad - up_rad).perp();
    let colour = match bearing.kind {
        BearingKind::Screws => ENEMY,
        BearingKind::Ping => IVORY,
    };
    let bands = [(0.15, 0.3), (0.6, 0.35), (0.92, 1.3)];
    for (from, alpha) in bands {
        let corners = [(from, -0.1), (1.0, -0.1), (1.0, 0.1), (from, 0.1)];
        painter.polygon(
            corners.map(|(along, across)| centre + (way + way.perp() * across) * along * reach),
            colour.with_alpha(alpha * (0.4 + bearing.strength)),
        );
    }
}

fn square(painter: &mut Painter2d, centre: Vec2, half: f32, colour: [u8; 4]) {
    painter.fill(Shape::circle(centre.x, centre.y, half), colour);
}

fn friend(painter: &mut Painter2d, centre: Vec2, half: f32) {
    square(painter, centre, half + 1.0, INK.opaque());
    square(painter, centre, half, AIR.opaque());
}

/// The prize's shape: a box, and its lid.
#[inline(never)]
pub fn chest(painter: &mut Painter2d, centre: Vec2, colour: [u8; 4]) {
    let Vec2 { x, y } = snap_to_pixel(centre);
    painter.fill(Shape::rectangle(x - 3.0, y - 3.0, 6.0, 2.0), colour);
    painter.fill(Shape::rectangle(x - 4.0, y, 8.0, 3.0), colour);
}

/// The other team's shape.
#[inline(never)]
pub fn diamond(painter: &mut Painter2d, centre: Vec2, half: Vec2, colour: [u8; 4]) {
    let Vec2 { x, y } = snap_to_pixel(centre);
    let tips = [
        Vec2::new(x + half.x, y),
        Vec2::new(x, y + half.y),
        Vec2::new(x - half.x, y),
        Vec2::new(x, y - half.y),
    ];
    painter.polygon(tips, colour);
}

/// A thin circle.
#[inline(never)]
pub fn ring(painter: &mut Painter2d, centre: Vec2, radius: f32, colour: [u8; 4]) {
    let sides = if radius < 8.0 { 8 } else { 24 };
    let step = unit_vector(TAU / sides as f32);
    let mut way = Vec2::X;
    for _ in 0..sides {
        let next = step.rotate(way);
        painter.polygon(
            [
                way * radius,
                next * radius,
                next * (radius + 1.4),
                way * (radius + 1.4),
            ]
            .map(|pixel| centre + pixel),
            colour,
        );
        way = next;
    }
}

/// The player's own boat, turned clockwise from pointing up.
pub fn arrow(painter: &mut Painter2d, centre: Vec2, turn_rad: f32) {
    pointer(
        painter,
        centre,
        unit_vector(turn_rad).rotate(Vec2::NEG_Y),
        AMBER.opaque(),
    );
}

/// An arrowhead that points along a unit vector.
#[inline(never)]
pub fn pointer(painter: &mut Painter2d, centre: Vec2, way: Vec2, colour: [u8; 4]) {
    let outline = [(6.0, 0.0), (-5.0, 4.0), (-2.5, 0.0), (-5.0, -4.0)];
    painter.polygon(
        outline.map(|(along, across)| centre + way.rotate(Vec2::new(along, across))),
        colour,
    );
}
