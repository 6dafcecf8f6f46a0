//! The faces on the shipyard's crew page: the candidate's on the left, and the berths on the right.

use glam::Vec2;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::shop_item::{ShopItem, aboard};
use crate::app::ui::menu::{DisplayList, DrawItem, NinePatch};
use crate::app::ui::{DIM, PortraitPlace, text_style};
use crate::render::portrait::PortraitSize;
use crate::sim::loadout::CREW_SLOTS;

/// A candidate introduces themselves for as long as so many letters take to say.
const GREETING_LETTERS: usize = 24;
const BERTH_PX: f32 = 44.0;

pub fn lay_out(top: &mut DisplayList, view: &MenuView, candidate: ShopItem) {
    let add = |top: &mut DisplayList, member: ShopItem, corner, size, letters| {
        let name = member.label(view.content).name.into();
        top.add(DrawItem::Portrait(
            PortraitPlace { corner, size },
            name,
            letters,
        ));
    };
    add(
        top,
        candidate,
        Vec2::new(8.0, 55.0),
        PortraitSize::Large,
        GREETING_LETTERS,
    );
    let mut crew = aboard(&view.profile.progress.outfit, view.content);
    for berth in 0..CREW_SLOTS {
        let Vec2 { x, y } = Vec2::new(350.0, 52.0 + berth as f32 * BERTH_PX);
        if let Some(member) = crew.next() {
            add(top, member, Vec2::new(x, y) + 2.0, PortraitSize::Small, 0);
        } else {
            top.plate(NinePatch::Card, x, y, BERTH_PX, BERTH_PX);
            for (down, word) in [(12.0, "Empty"), (24.0, "berth")] {
                top.text(
                    x + BERTH_PX / 2.0,
                    y + down,
                    text_style(DIM).centred(),
                    word,
                );
            }
        }
    }
}
