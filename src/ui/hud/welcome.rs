//! What a scene opens with: the name of the place, and a list of the controls.

use glam::Vec2;

use super::{BED_ALPHA, MIDDLE};
use crate::maths::{Limit, TICK_S, ramp};
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{AMBER, INK, IVORY, Sheet};

const NAMED_S: f32 = 3.5;
/// How long a dive opens with the list.
pub(super) const LISTED_S: f32 = 8.0;
const LIST_TOP: f32 = 142.0;
/// Where the controls of each column end, and its rows. The boat shows between the two.
const COLUMNS: [(f32, [(&str, &str); 4]); 2] = [
    (
        63.0,
        [
            ("{throttle}", "throttle"),
            ("{steer}", "steer, depth"),
            ("{fire}", "torpedo"),
            ("{morse}", "morse key"),
        ],
    ),
    (
        323.0,
        [
            ("{homing}", "hold to lock"),
            ("{masker}", "masker"),
            ("{sonar}", "sonar"),
            ("{pause}", "pause"),
        ],
    ),
];

/// Names a place, in the first ticks there.
pub fn name_place(sheet: &mut Sheet, name: &str, tick: u32) {
    let alpha = ramp(tick as f32 * TICK_S, NAMED_S, NAMED_S - 0.8);
    if alpha > 0.0 {
        let style = Type::new(IVORY.with_alpha(alpha)).large().centred();
        sheet.text(Vec2::new(MIDDLE, 76.0), style.shadowed(), name);
    }
}

/// Lists the controls in the first ticks of a dive, and says whether it did.
pub fn list_controls(sheet: &mut Sheet, tick: u32) -> bool {
    let (kit, alpha) = (
        sheet.kit,
        ramp(tick as f32 * TICK_S, LISTED_S, LISTED_S - 1.0),
    );
    if alpha == 0.0 {
        return false;
    }
    let looks = [None, kit.keycaps.look.map(|stick| (stick, "look about"))];
    // Some gamepads have long names for the throttle's two buttons.
    let spills = [
        (sheet.width(kit.spell("{throttle}")) - 56.0).at_least(0.0),
        0.0,
    ];
    for (((edge, rows), look), spill) in COLUMNS.into_iter().zip(looks).zip(spills) {
        let mut top = LIST_TOP - if look.is_some() { 12.0 } else { 0.0 };
        sheet.fill(
            Shape::rectangle(edge - 60.0, top, 134.0 + spill, LIST_TOP + 53.0 - top),
            INK.with_alpha(BED_ALPHA * alpha),
        );
        let edge = edge + spill;
        for (control, deed) in look.into_iter().chain(rows) {
            let style = Type::new(AMBER.with_alpha(alpha)).to_the_left();
            sheet.text(Vec2::new(edge, top + 4.0), style, kit.spell(control));
            sheet.text(
                Vec2::new(edge + 7.0, top + 4.0),
                Type::new(IVORY.with_alpha(alpha)),
                deed,
            );
            top += 12.0;
        }
    }
    true
}
