//! The panel's button for the boat's ability, which fills as that recharges.

use glam::Vec2;

use super::draw_keycap;
use crate::app::input::InputAction;
use crate::app::ui::control_state::ABILITY_BUTTON;
use crate::app::ui::{FamilyText, INK, PHOSPHOR, Painter2d, Shape, text_style};
use crate::sim::combat::Sub;

/// Draws what goes over the button's bare cap.
#[inline(never)]
pub fn draw_ability_button(painter: &mut Painter2d, own: &Sub) {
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
    let label = FamilyText::of(ability.family()).label;
    painter.text_str(
        face.centre - Vec2::Y * 5.0,
        text_style(INK).centred(),
        label,
    );
    let keycap = painter.ui.keycap(InputAction::Ability);
    draw_keycap(painter, face.centre + Vec2::Y * 7.0, keycap);
}
