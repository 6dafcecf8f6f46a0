//! What a scene opens with: the name of the place, and a list of the controls.

use glam::Vec2;

use super::layout::Layout;
use super::{BACKING_ALPHA, MIDDLE, opening_alpha};
use crate::app::input::keymap::{ControlKind, Device};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{AMBER, Exact, INK, IVORY, Layer, Painter2d};
use crate::base::maths::FastMinMax;

const NAMED_S: f32 = 3.5;
/// How long the list of controls is shown at the start of a dive.
pub(super) const LISTED_S: f32 = 8.0;
const LIST_TOP: f32 = 142.0;
/// The left edge of each column, which has this much room for its controls' names and spreads to the
/// middle if they need more. The boat shows between the two.
const COLUMN_LEFTS: [f32; 2] = [3.0, 263.0];
const NAME_WIDTH: f32 = 56.0;
const COLUMN_WIDTH: f32 = 134.0;

/// Names a place, in the first ticks there.
pub fn draw_place_name(painter: &mut Painter2d, layout: &mut Layout, name: &str, tick: u32) {
    let place = |width: f32| Shape::rectangle(MIDDLE - width, 72.0, 2.0 * width, 24.0);
    if let Some(alpha) = opening_alpha(tick, NAMED_S, 0.8)
        && layout.claim(place(painter.ui.font().width(name)))
    {
        painter.layer(Layer::Feed, &(name, alpha), |painter, &(name, alpha)| {
            let style = TextStyle::new(IVORY.with_alpha(alpha.0)).large().centred();
            painter.text(Vec2::new(MIDDLE, 76.0), style.shadowed(), name);
        });
    }
}

/// Lists the controls in the first ticks of a dive.
pub fn draw_controls_list(painter: &mut Painter2d, layout: &mut Layout, tick: u32) {
    let Some(alpha) = opening_alpha(tick, LISTED_S, 1.0) else {
        return;
    };
    let places =
        COLUMN_LEFTS.map(|left| Shape::rectangle(left, LIST_TOP - 12.0, COLUMN_WIDTH, 65.0));
    if layout.claim(places[0]) {
        // The overlay of frame times makes way by itself.
        layout.reserve(places[1]);
        painter.layer(Layer::Backdrop, &alpha, draw_columns);
    }
}

fn draw_columns(painter: &mut Painter2d, &Exact(alpha): &Exact<f32>) {
    let ui = painter.ui;
    let ability = ("{ability}", "ability");
    let [throttle, fire, morse] = [
        ("{throttle}", "throttle"),
        ("{fire}", "torpedo"),
        ("{morse}", "morse key"),
    ];
    let mut left = [ability, throttle, ("{steer}", "steer, depth"), fire, morse];
    let mut right = [
        ("{look}", "look about"),
        ("{homing}", "hold to lock"),
        ("{masker}", "masker"),
        ("{sonar}", "sonar"),
        ("{pause}", "pause"),
    ];
    if ui.keycaps.device().kind() == Some(ControlKind::Key) {
        left = [
            throttle,
            ("{turn}", "steer"),
            ("{depth}", "rise, dive"),
            fire,
            morse,
        ];
        right[0] = ability;
    }
    if ui.keycaps.device() == Device::Mouse {
        left[1] = ("Mouse", "steer, depth");
        left[2] = ("{free_look}", "hold to look");
    }
    let columns = [&left[..], &right[usize::from(!ui.keycaps.has_c_stick)..]];
    for (side, rows) in columns.into_iter().enumerate() {
        let widths = rows
            .iter()
            .map(|row| painter.width(ui.name_controls(row.0)));
        let spill = widths.fold(NAME_WIDTH, f32::at_least) - NAME_WIDTH;
        let left = COLUMN_LEFTS[side] - spill * side as f32;
        let mut top = LIST_TOP + 48.0 - 12.0 * rows.len() as f32;
        painter.fill(
            Shape::rectangle(left, top, COLUMN_WIDTH + spill, LIST_TOP + 53.0 - top),
            INK.with_alpha(BACKING_ALPHA * alpha),
        );
        let edge = left + 4.0 + NAME_WIDTH + spill;
        for &(control, verb) in rows {
            let style = TextStyle::new(AMBER.with_alpha(alpha)).right_aligned();
            painter.text(Vec2::new(edge, top + 4.0), style, ui.name_controls(control));
            painter.text(
                Vec2::new(edge + 7.0, top + 4.0),
                TextStyle::new(IVORY.with_alpha(alpha)),
                verb,
            );
            top += 12.0;
        }
    }
}
