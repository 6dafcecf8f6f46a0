//! The panel's button for the boat's ability, which fills as that recharges.

use glam::Vec2;

use super::draw_keycap;
use crate::app::input::InputAction;
use crate::app::ui::control_state::ABILITY_BUTTON;
use crate::app::ui::{FamilyText, INK, PHOSPHOR, Painter2d, Shape, text_style};
use crate::sim::combat::Sub;
use crate::sim::sea::Family;

/// Shades the button's bare cap by how much is left to run, or to recharge.
pub(super) fn draw_ability_level(painter: &mut Painter2d, own: &Sub) {
    let face = ABILITY_BUTTON.grown(-1.0);
    let Some(ability) = &own.stats.ability else {
        return painter.fill(face, INK.with_alpha(0.55));
    };
    let share = own.ability.share(ability);
    let (corner, size) = (face.corner(), face.half * 2.0);
    let level = size.y * (1.0 - share);
    if own.ability.is_active() {
        let left = Shape::rectangle(corner.x, corner.y + level, size.x, size.y - level);
        painter.fill(left, PHOSPHOR.with_alpha(0.7));
    } else if share < 1.0 {
        let empty = Shape::rectangle(corner.x, corner.y, size.x, level);
        painter.fill(empty, INK.with_alpha(0.55));
    }
}

/// Draws the ability's name, and its button's.
pub(super) fn draw_ability_names(painter: &mut Painter2d, family: Family) {
    let centre = ABILITY_BUTTON.centre;
    let label = FamilyText::of(family).label;
    painter.text_str(centre - Vec2::Y * 5.0, text_style(INK).centred(), label);
    let keycap = painter.ui.keycap(InputAction::Ability);
    draw_keycap(painter, centre + Vec2::Y * 7.0, keycap);
}
