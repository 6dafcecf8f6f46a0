//! The most urgent warning, at the bottom of the screen, and the glow of damage at its edges.

use glam::Vec2;

use super::MIDDLE;
use crate::app::ui::painter::TextStyle;
use crate::app::ui::{AIR, ALARM, AMBER, IVORY, Painter2d};
use crate::base::assets::Colour;
use crate::render::TOP_SIZE;
use crate::sim::combat::Perception;

const GLOW_PX: f32 = 34.0;

/// Tints the screen's two sides, by a share from 0 to 1.
pub fn draw_edge_glow(painter: &mut Painter2d, colour: Colour, share: f32) {
    if share <= 0.02 {
        return;
    }
    for (edge, inner) in [(0.0, GLOW_PX), (TOP_SIZE.x, TOP_SIZE.x - GLOW_PX)] {
        painter.fade(
            [Vec2::new(edge, 0.0), Vec2::new(edge, TOP_SIZE.y)],
            [Vec2::new(inner, TOP_SIZE.y), Vec2::new(inner, 0.0)],
            colour,
            0.8 * share,
        );
    }
}

/// Names the worst of the boat's troubles, or with none, gives any hint.
pub fn draw_warnings(
    painter: &mut Painter2d,
    perception: Perception,
    is_off_the_map: bool,
    hint: Option<&str>,
    is_at_helm: bool,
) {
    let own = perception.own;
    let is_tug = perception
        .tug()
        .is_some_and(|(tug, _)| tug == perception.id);
    let (text, colour, blinks) = match hint {
        _ if perception.chasing_torpedo().is_some() && (is_tug || !is_at_helm) => {
            ("HOMING TORPEDO!", ALARM, true)
        }
        _ if perception.chasing_torpedo().is_some() => {
            ("HOMING TORPEDO! {masker} to mask", ALARM, true)
        }
        _ if perception.is_being_locked() => ("ENEMY LOCK!", ALARM, true),
        _ if perception.charges().next().is_some() => ("DEPTH CHARGES!", ALARM, true),
        _ if is_off_the_map => ("Strong current: turn back", AMBER, false),
        _ if own.leak_ticks > 0 => ("LEAKING: surface or find a crate", AMBER, false),
        _ if own.is_masked => ("MASKED", AIR, own.air_s < 4.0),
        Some(hint) => (hint, IVORY, false),
        _ if own.is_surfaced() && own.air_s < own.stats.air_s => ("Taking in air", AIR, false),
        _ => return,
    };
    let is_blinking = blinks && (perception.tick() / 10).is_multiple_of(2);
    draw_banner(painter, text, if is_blinking { IVORY } else { colour });
}

/// Shows a line between the gauges.
pub(super) fn draw_banner(painter: &mut Painter2d, text: &str, colour: Colour) {
    let ui = painter.ui;
    let style = TextStyle::new(colour.opaque()).centred().with_backing();
    painter.text(
        Vec2::new(MIDDLE + 8.0, 226.0),
        style,
        ui.name_controls(text),
    );
}
