//! The periscope's eyepiece: its dark rim, its graticule, and the range of what it is on.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles};

use super::{MIDDLE, PLAIN};
use crate::app::ui::shape::Shape;
use crate::app::ui::{INK, IVORY, Layer, Painter2d, blips};
use crate::base::maths::unit_vector;
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::combat::{Perception, Target, intercept_point};
use crate::sim::sea::marker_colours::GOAL;

const SIDES: u8 = 40;
const GLASS_HALF: Vec2 = Vec2::new(186.0, 138.0);
/// The scale, with the lead's pointer over it and the figures under it. No label covers these.
pub const EYEPIECE_SCALE: Shape = Shape::rectangle(72.0, 136.0, 256.0, 38.0);

/// With `shows_lead`, a pointer shows where to aim at the ship that is nearest to the line of
/// sight.
#[inline(never)]
pub fn draw_eyepiece(
    painter: &mut Painter2d,
    perception: Perception,
    camera: &StereoCamera,
    zoom: f32,
    shows_lead: bool,
) {
    painter.layer(Layer::Backdrop, &(), |painter, ()| draw_glass(painter));
    let tenths = (zoom * 10.0 + 0.5) as u32;
    painter.text(
        Vec2::new(260.0, 162.0),
        PLAIN.right_aligned(),
        format_args!("x{}.{}", tenths / 10, tenths % 10),
    );

    let from = perception.own.boat.position;
    let ahead = camera.forward.xz().normalize_or_zero();
    let ships = perception
        .contacts()
        .iter()
        .filter(|contact| matches!(contact.target, Target::Ship(_)) && contact.position.y > -3.0);
    let aims = ships.map(|ship| intercept_point(from, ship.position, ship.velocity));
    let squareness = |aim: &glam::Vec3| (*aim - from).xz().normalize_or_zero().dot(ahead);
    let Some(aim) = aims
        .max_by(|a, b| squareness(a).total_cmp(&squareness(b)))
        .filter(|aim| squareness(aim) > 0.9)
    else {
        return;
    };
    painter.text(
        Vec2::new(140.0, 162.0),
        PLAIN,
        format_args!("{} m", aim.distance(from) as u32),
    );
    if shows_lead {
        let x = camera.project(aim - camera.position).x;
        blips::pointer(
            painter,
            Vec2::new(x.clamp(80.0, 320.0), 143.0),
            Vec2::NEG_Y,
            GOAL.opaque(),
        );
    }
}

/// Draws the rim and the graticule.
fn draw_glass(painter: &mut Painter2d) {
    let centre = TOP_SIZE / 2.0;
    let step = unit_vector(TAU / f32::from(SIDES));
    let mut way = Vec2::X;
    for _ in 0..SIDES {
        let next = step.rotate(way);
        let at = |way: Vec2, share: f32| centre + way * GLASS_HALF * share;
        painter.polygon(
            [at(way, 1.0), at(next, 1.0), at(next, 1.5), at(way, 1.5)],
            INK.opaque(),
        );
        painter.fade(
            [at(way, 1.0), at(next, 1.0)],
            [at(next, 0.9), at(way, 0.9)],
            INK,
            1.0,
        );
        way = next;
    }
    for (shift, colour) in [(1.0, IVORY.with_alpha(0.3)), (0.0, INK.with_alpha(0.8))] {
        painter.fill(Shape::rectangle(MIDDLE + shift, 24.0, 1.0, 190.0), colour);
        painter.fill(Shape::rectangle(80.0, 150.0 + shift, 241.0, 1.0), colour);
        for mark in -6..=6i8 {
            let length = if mark % 3 == 0 { 7.0 } else { 4.0 };
            painter.fill(
                Shape::rectangle(MIDDLE + shift + 20.0 * f32::from(mark), 151.0, 1.0, length),
                colour,
            );
        }
    }
}
