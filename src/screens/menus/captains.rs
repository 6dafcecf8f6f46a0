//! The other captains, each with a switch that mutes them, under what has been said.

use glam::Vec2;

use super::layout::{DIM, Layout, RED, cell, ink};
use super::page::{Act, Facts};
use crate::chat::{Inbox, Kin};
use crate::ui::menu::{Mark, Plate, Role, Shape};
use crate::ui::{AIR, ALARM, AMBER, INK, PHOSPHOR, Sheet, hud};

const LIST: Shape = Shape::rectangle(10.0, 50.0, 300.0, 152.0);
/// A side's usual strength.
const ROWS: usize = 4;
const LOG: Shape = Shape::rectangle(10.0, 64.0, 380.0, 166.0);
const LOG_LINES: usize = 11;

pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    let (company, inbox) = (&facts.shack.company, &facts.shack.inbox);
    let side = |is_foe| {
        company
            .iter()
            .filter(move |(_, kin)| (*kin == Kin::Foe) == is_foe)
    };
    let sides: Vec<_> = [(false, "YOUR SIDE", AIR), (true, "THE OTHER SIDE", ALARM)]
        .into_iter()
        .filter(|&(is_foe, ..)| side(is_foe).next().is_some())
        .collect();
    let rows = side(false).count().max(side(true).count()).max(ROWS);
    layout.heading(facts, "CAPTAINS");
    layout.company.clone_from(company);
    // Captains come and go while the page is open.
    layout.cursor.focus = layout.cursor.focus.filter(|&focus| focus < company.len());
    if !company.is_empty() {
        layout.begin(0);
    }
    for (column, &(is_foe, title, tint)) in sides.iter().enumerate() {
        let place = |row| cell(LIST, [sides.len(), rows], row * sides.len() + column);
        layout
            .bottom
            .text(place(0).corner().x + 4.0, 37.0, ink(tint).shadowed(), title);
        for (row, &(name, _)) in side(is_foe).enumerate() {
            let (shape, is_muted) = (place(row), inbox.is_muted(&name));
            let verb = if is_muted { "Unmute" } else { "Mute" };
            let colour = layout.key(shape, Role::Button, verb, Act::Mute(name));
            let (bottom, middle) = (&mut layout.bottom, shape.centre.y);
            let [left, right] = [-1.0, 1.0].map(|way| shape.centre.x + way * shape.half.x);
            bottom.add(match is_foe {
                true => Mark::Diamond(Vec2::new(left + 12.0, middle), tint.opaque()),
                false => Mark::Fill(Shape::circle(left + 12.0, middle, 4.0), tint.opaque()),
            });
            bottom.text(
                left + 22.0,
                middle - 4.0,
                ink(if is_muted { DIM } else { colour }),
                name,
            );
            let (word, ground, letters) = match is_muted {
                true => ("MUTED", RED, INK),
                false => ("HEARD", INK, PHOSPHOR),
            };
            bottom.add(Mark::Fill(
                Shape::rectangle(right - 42.0, middle - 7.0, 36.0, 14.0),
                ground.opaque(),
            ));
            bottom.text(right - 24.0, middle - 4.0, ink(letters).centred(), word);
        }
    }
    layout.foot(facts, Some(("Back", Act::Back)));
    layout.banner(facts, "MUTED CAPTAINS ARE LEFT OUT", "Signal log");
    layout.top.add(Mark::Plate(Plate::Card, LOG));
}

/// Draws the latest messages, which may arrive while the page is open.
pub fn draw_log(sheet: &mut Sheet, inbox: &Inbox) {
    if inbox.shown().next().is_none() {
        sheet.text(
            LOG.centre - Vec2::Y * 4.0,
            ink(AMBER).centred(),
            "Nothing has been said.",
        );
    }
    hud::chat(sheet, inbox, LOG.corner() + 6.0, LOG_LINES, false);
}
