//! The privacy page: what the player's game may do among strangers, and whom they have muted.

use glam::Vec2;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::widgets::{grid_cell, paragraph};
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, PHOSPHOR, Shape, text_style};

const SWITCH: Shape = Shape::rectangle(10.0, 34.0, 300.0, 30.0);
const MUTED: Shape = Shape::rectangle(10.0, 86.0, 300.0, 116.0);
const GRID: [usize; 2] = [2, 4];
const MUTED_SHOWN: usize = GRID[0] * GRID[1];
/// Enough of a key to tell two namesakes apart.
const KEY_DIGITS_SHOWN: usize = 4;

const MIGRATION_COSTS: [&str; 3] = [
    "Your address is given to the room.",
    "Your game may open a port, and become the host.",
    "The backup host is sent the whole match, so a changed game could see every boat.",
];

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let muted = view.comms.mutes.all();
    let visible = layout.visible_range(muted.len(), MUTED_SHOWN);
    layout.heading(view, "PRIVACY");
    let shown = layout.begin_changing_buttons(1 + visible.len(), 0);
    add_switch(layout, view);
    (layout.bottom).text(14.0, 73.0, text_style(AMBER).shadowed(), "MUTED CAPTAINS");
    for (place, speaker) in muted[visible].iter().enumerate() {
        let shape = grid_cell(MUTED, GRID, place);
        let unmute = MenuAction::ToggleMute(*speaker);
        let colour = layout.blank_button(shape, ButtonRole::Item, "Unmute", unmute);
        let name = match view.comms.inbox.clean_name(&speaker.name) {
            name if name.is_empty() => "Somebody".into(),
            name => name.to_string(),
        };
        let (tag, help) = match speaker.key {
            Some(key) => (
                format!("{key:.KEY_DIGITS_SHOWN$}"),
                format!("Muted under any name. Their key is {key}."),
            ),
            None => ("bot".into(), "Muted until you quit.".into()),
        };
        let top = shape.centre.y - 4.0;
        let [left, right] = [-1.0, 1.0].map(|way| shape.centre.x + way * (shape.half.x - 9.0));
        layout.bottom.text(left, top, text_style(colour), &name);
        (layout.bottom).text(right, top, text_style(DIM).right_aligned(), tag);
        if shown == 1 + place {
            layout.banner(view, "MUTED", &name);
            layout.caption(view, &help);
        }
    }
    if muted.is_empty() {
        layout.bottom.add(DrawItem::Plate(NinePatch::Glass, MUTED));
        layout.label(MUTED, DIM, "Nobody. Mute from a room's Captains page.");
    }
    if shown == 0 {
        explain_migration(layout, view);
    }
    layout.pager(view, muted.len(), MUTED_SHOWN);
    layout.footer(view, Some(("Back", MenuAction::Back)));
}

fn add_switch(layout: &mut PageLayout, view: &MenuView) {
    let is_on = view.profile.settings.internet_migration;
    let change = MenuAction::AllowInternetMigration(!is_on);
    let role = ButtonRole::Stepper(change, change);
    let colour = layout.blank_button(SWITCH, role, "Change", change);
    let (word, tint) = if is_on {
        ("On", PHOSPHOR)
    } else {
        ("Off", DIM)
    };
    let top = SWITCH.centre.y - 4.0;
    let bottom = &mut layout.bottom;
    bottom.text(22.0, top, text_style(colour), "Hand over internet rooms");
    bottom.text(298.0, top, text_style(tint).right_aligned(), word);
}

fn explain_migration(layout: &mut PageLayout, view: &MenuView) {
    layout.banner(view, "PRIVACY", "Hand over internet rooms");
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 10.0, 76.0, 380.0, 154.0);
    let mut y = paragraph(
        top,
        view,
        Vec2::new(22.0, 88.0),
        356.0,
        IVORY,
        "When a player who hosts leaves, a guest's game can take the room over. Across the \
         internet that happens only if both have turned this on. It costs this:",
    ) + 6.0;
    for cost in MIGRATION_COSTS {
        let bullet = Shape::rectangle(26.0, y + 2.0, 3.0, 3.0);
        top.add(DrawItem::Fill(bullet, AMBER.opaque()));
        y = paragraph(top, view, Vec2::new(36.0, y), 342.0, AMBER, cost) + 2.0;
    }
    let nearby = if view.comms.session.is_in_browser() {
        "A browser never hosts, so here this changes nothing."
    } else {
        "On a LAN or local wireless a room is always handed over."
    };
    top.text(22.0, 210.0, text_style(DIM), nearby);
}
