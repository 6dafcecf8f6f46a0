//! What lies over the sea on the top screen, in the screen's own plane.

use std::f32::consts::TAU;

use glam::Vec2;

use super::shape::Shape;
use super::sheet::Type;
use super::{AMBER, BOTTOM_SIZE, INK, IVORY, PHOSPHOR, Sheet};
use crate::gfx::{Lens, TOP_SIZE};
use crate::maths::{TICK_S, ramp, wrap_rad};
use crate::sea::{Dive, Place};

/// The sight marks where a torpedo will be after this far.
const SIGHT_M: f32 = 45.0;
const COMPASS_PX_PER_RAD: f32 = 62.0;
const COMPASS_HALF_WIDTH_PX: f32 = 70.0;
const CHAT_LINES: usize = 4;
const CHAT_SHOWN_S: f32 = 10.0;
const MIDDLE: f32 = TOP_SIZE.x / 2.0;

/// Draws the compass, the sight, the depth and the tubes.
pub fn instruments(sheet: &mut Sheet, dive: &Dive, place: &Place, lens: &Lens) {
    let boat = &dive.boat;
    for mark in 0..24u8 {
        let x = wrap_rad(f32::from(mark) / 24.0 * TAU - boat.bearing_rad) * COMPASS_PX_PER_RAD;
        let colour = IVORY.with_alpha(ramp(x.abs(), COMPASS_HALF_WIDTH_PX, 40.0));
        match ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][usize::from(mark / 3)] {
            _ if colour[3] == 0 => {}
            point if mark % 3 == 0 => sheet.text(
                Vec2::new(MIDDLE + x, 6.0),
                Type::new(colour).centred().shadowed(),
                point,
            ),
            _ => sheet.fill(Shape::rectangle(MIDDLE + x, 8.0, 1.0, 4.0), colour),
        }
    }
    sheet.polygon(
        [(0.0, 16.0), (4.0, 21.0), (-4.0, 21.0), (0.0, 16.0)]
            .map(|(x, y)| Vec2::new(MIDDLE + x, y)),
        AMBER.opaque(),
    );

    let tubes = boat.tubes_loaded(&dive.design);
    let sight = lens.pixel(boat.position + boat.forward() * SIGHT_M - lens.position);
    let colour = if tubes.contains(&1.0) {
        IVORY.with_alpha(0.9)
    } else {
        AMBER.with_alpha(0.6)
    };
    for (left, top, width, height) in [
        (-11.0, 0.0, 6.0, 1.0),
        (6.0, 0.0, 6.0, 1.0),
        (0.0, -8.0, 1.0, 4.0),
        (0.0, 0.0, 1.0, 1.0),
    ] {
        sheet.fill(
            Shape::rectangle(sight.x + left + 1.0, sight.y + top + 1.0, width, height),
            INK.with_alpha(0.5),
        );
        sheet.fill(
            Shape::rectangle(sight.x + left, sight.y + top, width, height),
            colour,
        );
    }

    let plain = Type::new(IVORY.opaque()).shadowed();
    let depth_m = (0.5 - boat.position.y) as u32;
    sheet.text(Vec2::new(8.0, 216.0), plain.large(), depth_m);
    sheet.text(
        Vec2::new(10.0 + 2.0 * sheet.width(depth_m), 224.0),
        plain,
        'm',
    );
    for (top, loaded) in [217.0, 226.0].into_iter().zip(tubes) {
        let colour = if loaded < 1.0 { AMBER } else { PHOSPHOR }.opaque();
        sheet.fill(
            Shape::rectangle(361.0, top - 1.0, 32.0, 7.0),
            INK.with_alpha(0.55),
        );
        sheet.fill(Shape::rectangle(362.0, top, 26.0 * loaded, 5.0), colour);
        if loaded == 1.0 {
            sheet.polygon(
                [(388.0, 0.0), (392.0, 2.5), (388.0, 5.0), (388.0, 0.0)]
                    .map(|(x, y)| Vec2::new(x, top + y)),
                colour,
            );
        }
    }
    if place.way_back(boat.position) != glam::Vec3::ZERO {
        sheet.text(
            Vec2::new(MIDDLE, 34.0),
            Type::new(AMBER.opaque()).centred().shadowed(),
            "Strong current: turn back",
        );
    }
}

/// Names the place and the controls, for the first seconds of a dive.
pub fn welcome(sheet: &mut Sheet, place: &Place, tick: u32) {
    let seconds = tick as f32 * TICK_S;
    if seconds < 4.0 {
        let colour = IVORY.with_alpha(ramp(seconds, 4.0, 3.0));
        sheet.text(
            Vec2::new(MIDDLE, 48.0),
            Type::new(colour).large().centred().shadowed(),
            &place.map.name,
        );
    }
    if seconds < 9.0 {
        let alpha = ramp(seconds, 9.0, 8.0);
        sheet.fill(
            Shape::rectangle(4.0, 142.0, 138.0, 66.0),
            INK.with_alpha(0.5 * alpha),
        );
        controls(sheet, Vec2::new(66.0, 147.0), alpha);
    }
}

fn controls(sheet: &mut Sheet, mut anchor: Vec2, alpha: f32) {
    let keys = sheet.kit.keycaps;
    for (keycap, deed) in [
        (keys.throttle, "throttle"),
        (keys.steer, "steer, depth"),
        (keys.fire, "torpedo"),
        (keys.morse, "morse key"),
        (keys.pause, "pause"),
    ] {
        sheet.text(
            anchor - Vec2::X * 3.0,
            Type::new(AMBER.with_alpha(alpha)).to_the_left(),
            keycap,
        );
        sheet.text(
            anchor + Vec2::X * 4.0,
            Type::new(IVORY.with_alpha(alpha)),
            deed,
        );
        anchor.y += 12.0;
    }
}

/// Shows the latest messages, each with the tick at which it was sent.
pub fn chat(sheet: &mut Sheet, messages: &[(u32, String)], tick: u32) {
    let mut top = 28.0;
    for (sent, text) in &messages[messages.len().saturating_sub(CHAT_LINES)..] {
        let alpha = ramp(
            tick.wrapping_sub(*sent) as f32 * TICK_S,
            CHAT_SHOWN_S,
            CHAT_SHOWN_S - 1.0,
        );
        if alpha > 0.0 {
            sheet.fill(
                Shape::rectangle(4.0, top, sheet.width(text) + 10.0, 14.0),
                INK.with_alpha(0.6 * alpha),
            );
            sheet.fill(
                Shape::rectangle(4.0, top, 2.0, 14.0),
                AMBER.with_alpha(alpha),
            );
            sheet.text(
                Vec2::new(10.0, top + 3.0),
                Type::new(PHOSPHOR.with_alpha(alpha)),
                text,
            );
            top += 16.0;
        }
    }
}

/// Says that play is paused, and how to go on.
pub fn paused(sheet: &mut Sheet) {
    let card = Shape::rectangle(124.0, 52.0, 152.0, 136.0);
    sheet.fill(card, INK.with_alpha(0.85));
    sheet.text(
        Vec2::new(MIDDLE, 62.0),
        Type::new(IVORY.opaque()).large().centred(),
        "Paused",
    );
    controls(sheet, Vec2::new(MIDDLE, 90.0), 1.0);
    let keys = sheet.kit.keycaps;
    for (top, keycap, deed) in [(158.0, keys.pause, "dive on"), (170.0, keys.quit, "quit")] {
        sheet.text(
            Vec2::new(MIDDLE, top),
            Type::new(PHOSPHOR.opaque()).centred(),
            format_args!("{keycap} to {deed}"),
        );
    }
}

/// Covers the top screen with the game's name and how much has loaded, from 0 to 1.
pub fn loading(sheet: &mut Sheet, share: f32) {
    blank(sheet, TOP_SIZE);
    sheet.text(
        Vec2::new(MIDDLE, 100.0),
        Type::new(IVORY.opaque()).large().centred(),
        "HALOCLINE",
    );
    sheet.fill(
        Shape::rectangle(140.0, 128.0, 120.0, 2.0),
        PHOSPHOR.with_alpha(0.2),
    );
    sheet.fill(
        Shape::rectangle(140.0, 128.0, 120.0 * share, 2.0),
        PHOSPHOR.opaque(),
    );
}

/// Covers the touch screen.
pub fn blank_below(sheet: &mut Sheet) {
    blank(sheet, BOTTOM_SIZE);
}

fn blank(sheet: &mut Sheet, size: Vec2) {
    sheet.fill(Shape::rectangle(0.0, 0.0, size.x, size.y), INK.opaque());
}
