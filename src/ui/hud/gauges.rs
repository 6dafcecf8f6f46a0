//! The HUD's account of the player's own boat and team.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{MIDDLE, PLAIN, bar};
use crate::combat::{Lookout, Sub};
use crate::content::Colour;
use crate::maths::{Limit, ramp, wrap_rad};
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{AIR, ALARM, AMBER, INK, IVORY, PHOSPHOR, Sheet, blips};

const COMPASS_PX_PER_RAD: f32 = 56.0;
const COMPASS_HALF_WIDTH_PX: f32 = 58.0;

/// Draws the compass tape.
pub fn compass(sheet: &mut Sheet, bearing_rad: f32) {
    for mark in 0..24u8 {
        let x = wrap_rad(f32::from(mark) / 24.0 * TAU - bearing_rad) * COMPASS_PX_PER_RAD;
        let colour = IVORY.with_alpha(ramp(x.abs(), COMPASS_HALF_WIDTH_PX, 36.0));
        match ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][usize::from(mark / 3)] {
            _ if colour[3] == 0 => {}
            point if mark % 3 == 0 => sheet.text(
                Vec2::new(MIDDLE + x, 5.0),
                Type::new(colour).centred().shadowed(),
                point,
            ),
            _ => sheet.fill(Shape::rectangle(MIDDLE + x, 7.0, 1.0, 4.0), colour),
        }
    }
    blips::diamond(
        sheet,
        Vec2::new(MIDDLE, 17.0),
        Vec2::new(3.0, 2.5),
        AMBER.opaque(),
    );
}

/// Draws the hull, the air and the depth on the left, and the tubes on the right.
pub fn gauges(sheet: &mut Sheet, own: &Sub) {
    let hull = own.hull / own.stats.hull;
    let levels = [
        ("HULL", hull, if hull < 0.35 { ALARM } else { PHOSPHOR }),
        ("AIR", own.air_s / own.stats.air_s.at_least(1.0), AIR),
    ];
    for (top, (name, share, colour)) in [214.0, 226.0].into_iter().zip(levels) {
        sheet.text(Vec2::new(6.0, top), PLAIN, name);
        bar(
            sheet,
            Shape::rectangle(34.0, top + 1.0, 64.0, 6.0),
            share,
            colour,
        );
    }
    sheet.text(
        Vec2::new(6.0, 201.0),
        PLAIN,
        format_args!("{} m", (0.5 - own.boat.position.y) as u32),
    );

    for (top, loaded) in [215.0, 227.0].into_iter().zip(own.tubes_loaded()) {
        bar(
            sheet,
            Shape::rectangle(358.0, top, 30.0, 6.0),
            loaded,
            if loaded < 1.0 { AMBER } else { PHOSPHOR },
        );
        if loaded == 1.0 {
            sheet.polygon(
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
    sheet.text(
        Vec2::new(393.0, 201.0),
        Type::new(colour).shadowed().to_the_left(),
        format_args!("HOMING {}", own.homing),
    );
}

/// Names the worst of the boat's troubles, and reddens the screen's edges by `hurt`, from 0 to 1.
pub fn warnings(sheet: &mut Sheet, lookout: Lookout, is_off_the_map: bool, hurt: f32) {
    if hurt > 0.02 {
        for (edge, inner) in [(0.0, 34.0), (400.0, 366.0)] {
            sheet.fade(
                [Vec2::new(edge, 0.0), Vec2::new(edge, 240.0)],
                [Vec2::new(inner, 240.0), Vec2::new(inner, 0.0)],
                ALARM,
                0.8 * hurt,
            );
        }
    }
    let own = lookout.own;
    let is_tug = lookout.tug().is_some_and(|(tug, _)| tug == lookout.index);
    let (text, colour, blinks) = match () {
        _ if lookout.chaser().is_some() && is_tug => ("HOMING TORPEDO!", ALARM, true),
        _ if lookout.chaser().is_some() => ("HOMING TORPEDO! {masker} to mask", ALARM, true),
        _ if lookout.is_being_locked() => ("ENEMY LOCK!", ALARM, true),
        _ if lookout.charges().next().is_some() => ("DEPTH CHARGES!", ALARM, true),
        _ if is_off_the_map => ("Strong current: turn back", AMBER, false),
        _ if own.leak_ticks > 0 => ("LEAKING: surface or find a crate", AMBER, false),
        _ if own.is_masked => ("MASKED", AIR, own.air_s < 4.0),
        _ if own.is_surfaced() && own.air_s < own.stats.air_s => ("Taking in air", AIR, false),
        _ => return,
    };
    let is_blinking = blinks && (lookout.tick() / 10).is_multiple_of(2);
    banner(sheet, text, if is_blinking { IVORY } else { colour });
}

/// Shows a line at the foot of the screen, between the gauges.
pub fn banner(sheet: &mut Sheet, text: &str, colour: Colour) {
    let kit = sheet.kit;
    let text = kit.keycaps.spell(text, &kit.bindings);
    let width = sheet.width(&text) + 9.0;
    sheet.fill(
        Shape::rectangle(MIDDLE - width / 2.0, 223.0, width, 14.0),
        INK.with_alpha(0.7),
    );
    sheet.text(
        Vec2::new(MIDDLE, 226.0),
        Type::new(colour.opaque()).centred(),
        text,
    );
}
