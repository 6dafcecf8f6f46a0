//! The HUD's compass, and its gauges of the player's own boat.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{MIDDLE, PLAIN, draw_bar};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Painter2d, blips};
use crate::base::maths::{FastMinMax, ramp, wrap_rad};
use crate::sim::combat::Sub;

const COMPASS_PX_PER_RAD: f32 = 56.0;
const COMPASS_HALF_WIDTH_PX: f32 = 58.0;

pub fn draw_compass(painter: &mut Painter2d, bearing_rad: f32) {
    for side in [-1.0, 1.0] {
        let [inner, outer] = [0.0, side * (COMPASS_HALF_WIDTH_PX + 6.0)]
            .map(|x| [2.0, 16.0].map(|y| Vec2::new(MIDDLE + x, y)));
        painter.fade(inner, [outer[1], outer[0]], INK, 0.65);
    }
    for mark in 0..24u8 {
        let x = wrap_rad(f32::from(mark) / 24.0 * TAU - bearing_rad) * COMPASS_PX_PER_RAD;
        let colour = IVORY.with_alpha(ramp(x.abs(), COMPASS_HALF_WIDTH_PX, 36.0));
        match ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][usize::from(mark / 3)] {
            _ if colour[3] == 0 => {}
            point if mark % 3 == 0 => painter.text(
                Vec2::new(MIDDLE + x, 5.0),
                TextStyle::new(colour).centred().shadowed(),
                point,
            ),
            _ => painter.fill(Shape::rectangle(MIDDLE + x, 7.0, 1.0, 4.0), colour),
        }
    }
    blips::diamond(
        painter,
        Vec2::new(MIDDLE, 17.0),
        Vec2::new(3.0, 2.5),
        AMBER.opaque(),
    );
}

/// Draws the hull, the air and the depth on the left, and the tubes on the right.
pub fn draw_gauges(painter: &mut Painter2d, own: &Sub) {
    for (edge, inner) in [(0.0, 56.0), (400.0, 316.0)] {
        let [edge, inner] = [edge, inner].map(|x| [198.0, 237.0].map(|y| Vec2::new(x, y)));
        painter.fade(edge, [inner[1], inner[0]], INK, 0.72);
    }
    let hull = own.hull / own.stats.hull;
    let levels = [
        ("HULL", hull, if hull < 0.35 { ALARM } else { PHOSPHOR }),
        ("AIR", own.air_s / own.stats.air_s.at_least(1.0), AIR),
    ];
    for (top, (name, share, colour)) in [214.0, 226.0].into_iter().zip(levels) {
        painter.text(Vec2::new(6.0, top), PLAIN, name);
        draw_bar(
            painter,
            Shape::rectangle(34.0, top + 1.0, 64.0, 6.0),
            share,
            colour,
        );
    }
    painter.text(
        Vec2::new(6.0, 201.0),
        PLAIN,
        format_args!("{} m", (0.5 - own.boat.position.y) as u32),
    );

    painter.text(Vec2::new(353.0, 220.0), PLAIN.right_aligned(), "TUBES");
    for (top, loaded) in [215.0, 227.0].into_iter().zip(own.tubes_loaded()) {
        draw_bar(
            painter,
            Shape::rectangle(358.0, top, 30.0, 6.0),
            loaded,
            if loaded < 1.0 { AMBER } else { PHOSPHOR },
        );
        if loaded == 1.0 {
            painter.polygon(
                [(388.0, 0.0), (393.0, 3.0), (388.0, 6.0), (388.0, 0.0)]
                    .map(|(x, y)| Vec2::new(x, top + y)),
                PHOSPHOR.opaque(),
            );
        }
    }
    let colour = if own.homing > 0 {
        AMBER.opaque()
    } else {
        IVORY.with_alpha(0.5)
    };
    painter.text(
        Vec2::new(393.0, 201.0),
        TextStyle::new(colour).shadowed().right_aligned(),
        format_args!("HOMING {}", own.homing),
    );
}
