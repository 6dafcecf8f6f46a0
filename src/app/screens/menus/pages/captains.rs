//! The captains page: the chat log, and a mute switch for each other captain.

use glam::Vec2;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::widgets::{badge, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{
    AIR, ALARM, AMBER, DIM, INK, PHOSPHOR, Painter2d, RED, Shape, hud, text_style,
};
use crate::chat::{Inbox, SenderRelation};

const LIST: Shape = Shape::rectangle(10.0, 50.0, 300.0, 152.0);
/// The usual size of a team.
const ROWS: usize = 4;
const LOG: Shape = Shape::rectangle(10.0, 64.0, 380.0, 166.0);
const LOG_LINES: usize = 11;

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let captains = &view.comms.captains;
    let side = |is_foe| {
        captains
            .iter()
            .filter(move |(_, relation)| (*relation == SenderRelation::Enemy) == is_foe)
    };
    let sides: Vec<_> = [(false, "YOUR SIDE", AIR), (true, "THE OTHER SIDE", ALARM)]
        .into_iter()
        .filter(|&(is_foe, ..)| side(is_foe).next().is_some())
        .collect();
    let rows = side(false).count().max(side(true).count()).max(ROWS);
    layout.heading(view, "CAPTAINS");
    layout.captains = Some(captains.clone());
    layout.draw_chat = Some(draw_log);
    // Captains come and go while the page is open.
    layout.cursor.focus = layout.cursor.focus.filter(|&focus| focus < captains.len());
    if !captains.is_empty() {
        layout.begin_buttons(0);
    }
    for (column, &(is_foe, title, tint)) in sides.iter().enumerate() {
        let place = |row| grid_cell(LIST, [sides.len(), rows], row * sides.len() + column);
        layout.bottom.text(
            place(0).corner().x + 4.0,
            37.0,
            text_style(tint).shadowed(),
            title,
        );
        for (row, &(speaker, _)) in side(is_foe).enumerate() {
            let shape = place(row);
            let is_muted = view.comms.mutes.contains(&speaker);
            let verb = if is_muted { "Unmute" } else { "Mute" };
            let colour = layout.blank_button(
                shape,
                ButtonRole::Plain,
                verb,
                MenuAction::ToggleMute(speaker),
            );
            let bottom = &mut layout.bottom;
            let middle = shape.centre.y;
            let [left, right] = [-1.0, 1.0].map(|way| shape.centre.x + way * shape.half.x);
            badge(bottom, Vec2::new(left + 12.0, middle), is_foe, 1.0);
            bottom.text(
                left + 22.0,
                middle - 4.0,
                text_style(if is_muted { DIM } else { colour }),
                speaker.name,
            );
            let (word, ground, letters) = if is_muted {
                ("MUTED", RED, INK)
            } else {
                ("HEARD", INK, PHOSPHOR)
            };
            bottom.add(DrawItem::Fill(
                Shape::rectangle(right - 42.0, middle - 7.0, 36.0, 14.0),
                ground.opaque(),
            ));
            bottom.text(
                right - 24.0,
                middle - 4.0,
                text_style(letters).centred(),
                word,
            );
        }
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    layout.banner(view, "MUTED CAPTAINS ARE LEFT OUT", "Signal log");
    layout.top.add(DrawItem::Plate(NinePatch::Card, LOG));
}

/// Draws the latest messages, which may arrive while the page is open.
fn draw_log(painter: &mut Painter2d, inbox: &Inbox) {
    if inbox.shown().next().is_none() {
        painter.text(
            LOG.centre - Vec2::Y * 4.0,
            text_style(AMBER).centred(),
            "Nothing has been said.",
        );
    }
    hud::draw_chat(painter, inbox, LOG.corner() + 6.0, LOG_LINES, false);
}
