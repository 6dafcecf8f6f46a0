//! What a scene opens with: the name of the place, and a list of the controls.

use glam::Vec2;

use super::layout::Layout;
use super::{BACKING_ALPHA, MIDDLE, opening_alpha};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{AMBER, Exact, INK, IVORY, Layer, Painter2d};
use crate::base::maths::FastMinMax;

const NAMED_S: f32 = 3.5;
/// How long the list of controls is shown at the start of a dive.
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
        COLUMNS.map(|(edge, _)| Shape::rectangle(edge - 60.0, LIST_TOP - 12.0, 134.0, 65.0));
    if layout.claim(places[0]) {
        // The overlay of frame times makes way by itself.
        layout.reserve(places[1]);
        painter.layer(Layer::Backdrop, &alpha, draw_columns);
    }
}

fn draw_columns(painter: &mut Painter2d, &Exact(alpha): &Exact<f32>) {
    let ui = painter.ui;
    let first_rows = [
        Some(("{ability}", "ability")),
        ui.keycaps.look.map(|stick| (stick, "look about")),
    ];
    // Some gamepads have long names for the throttle's two buttons.
    let spills = [
        (painter.width(ui.name_controls("{throttle}")) - 56.0).at_least(0.0),
        0.0,
    ];
    for (((edge, rows), first_row), spill) in COLUMNS.into_iter().zip(first_rows).zip(spills) {
        let mut top = LIST_TOP - if first_row.is_some() { 12.0 } else { 0.0 };
        painter.fill(
            Shape::rectangle(edge - 60.0, top, 134.0 + spill, LIST_TOP + 53.0 - top),
            INK.with_alpha(BACKING_ALPHA * alpha),
        );
        let edge = edge + spill;
        for (control, verb) in first_row.into_iter().chain(rows) {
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
