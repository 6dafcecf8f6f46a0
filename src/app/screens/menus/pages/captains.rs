//! The captains page: the chat log, and for each other captain a mute switch and a way to kick them.

use glam::Vec2;

use super::online::room_texts::kick_tally;
use crate::app::input::Buttons;
use crate::app::mutes::Speaker;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::widgets::{badge, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{
    AIR, ALARM, AMBER, DIM, INK, IVORY, PHOSPHOR, Painter2d, RED, Shape, hud, text_style,
};
use crate::chat::{Inbox, SenderRelation};
use crate::net::transport::Fingerprint;

const LIST: Shape = Shape::rectangle(10.0, 50.0, 300.0, 152.0);
/// The usual size of a team.
const ROWS: usize = 4;
const KICK_WIDTH: f32 = 32.0;
const LOG: Shape = Shape::rectangle(10.0, 64.0, 380.0, 166.0);
const LOG_LINES: usize = 11;

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let captains = &view.comms.captains;
    let columns = columns(view);
    let rows = (columns.iter()).fold(ROWS, |rows, column| rows.max(column.speakers.len()));
    layout.heading(view, "CAPTAINS");
    layout.captains = Some(captains.clone());
    // Captains come and go while the page is open.
    layout.cursor.focus = layout.cursor.focus.filter(|&focus| focus < captains.len());
    if captains.is_empty() {
        layout.label(LIST, DIM, "Nobody else is here yet.");
    } else {
        layout.begin_buttons(0);
    }
    let mut kicks = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let place = |row| grid_cell(LIST, [columns.len(), rows], row * columns.len() + index);
        let style = text_style(if column.is_foe { ALARM } else { AIR }).shadowed();
        layout
            .bottom
            .text(place(0).corner().x + 4.0, 37.0, style, column.title);
        for (row, &speaker) in column.speakers.iter().enumerate() {
            let kick = kick_button(view, speaker);
            let (corner, size) = (place(row).corner(), place(row).half * 2.0);
            let width = size.x - kick.map_or(0.0, |_| KICK_WIDTH + 2.0);
            let shape = Shape::rectangle(corner.x, corner.y, width, size.y);
            add_captain(layout, view, shape, speaker, column.is_foe);
            let side = Shape::rectangle(corner.x + width + 2.0, corner.y, KICK_WIDTH, size.y);
            kicks.push(kick.map(|kick| (side, kick)));
        }
    }
    // These come last, so that a captain's index among the buttons is their index here.
    for &(shape, (label, action)) in kicks.iter().flatten() {
        layout.bottom.add(DrawItem::Plate(NinePatch::Steel, shape));
        layout.label(shape, IVORY, label);
        layout.touch_area(shape, action);
    }
    if let Some((_, (label, action))) = layout.cursor.focus.and_then(|focus| kicks[focus]) {
        layout.middle_button(view, Buttons::X, label, action);
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    add_log(layout, view);
}

/// Asks a room's owner before they kick somebody.
pub fn confirm_kick(layout: &mut PageLayout, view: &MenuView, key: Fingerprint) {
    let room = view.comms.session.room().map(|(_, room)| room);
    let question = match room.and_then(|room| room.seats[room.seat_of(key)?]) {
        Some(player) => format!("Kick {}?", player.name),
        None => "They have left.".into(),
    };
    layout.heading(view, "CAPTAINS");
    let kick = ("Kick", MenuAction::Online(OnlineAction::Kick(Some(key))));
    let cost = "Somebody who is kicked can't come back to this room.";
    layout.confirmation(view, [&question, cost], kick);
    add_log(layout, view);
}

struct Column {
    title: &'static str,
    is_foe: bool,
    speakers: Vec<Speaker>,
}

/// A column for each side that has anybody, or in a lounge as many as it takes.
fn columns(view: &MenuView) -> Vec<Column> {
    let side = |title, is_foe| {
        let captains = view.comms.captains.iter();
        let on_side =
            captains.filter(|(_, relation)| (*relation == SenderRelation::Enemy) == is_foe);
        Column {
            title,
            is_foe,
            speakers: on_side.map(|&(speaker, _)| speaker).collect(),
        }
    };
    let mut columns = vec![side("YOUR SIDE", false), side("THE OTHER SIDE", true)];
    if view.comms.is_in_lounge() {
        let first = &mut columns[0];
        first.title = "IN THE LOUNGE";
        columns[1] = Column {
            title: "",
            is_foe: false,
            speakers: first.speakers.split_off(ROWS.min(first.speakers.len())),
        };
    }
    columns.retain(|column| !column.speakers.is_empty());
    columns
}

/// The label and the action of the button that kicks a captain, if the player can.
fn kick_button(view: &MenuView, speaker: Speaker) -> Option<(&'static str, MenuAction)> {
    let (own, room) = view.comms.session.room()?;
    let key = speaker.key?;
    let seat = room.seat_of(key).filter(|&seat| room.owner != Some(seat))?;
    let vote = |target| MenuAction::Online(OnlineAction::Kick(target));
    let [_, needed] = room.kick_votes(seat);
    if room.owner == Some(own) {
        Some(("Kick", MenuAction::Open(Page::ConfirmKick(key))))
    } else if room.seats[own]?.kick_vote == Some(seat) {
        Some(("Undo", vote(None)))
    } else {
        // They would hardly vote against themselves.
        (room.present().count() > needed).then_some(("Kick", vote(Some(key))))
    }
}

fn add_captain(
    layout: &mut PageLayout,
    view: &MenuView,
    shape: Shape,
    speaker: Speaker,
    is_foe: bool,
) {
    let is_muted = view.comms.mutes.contains(&speaker);
    let (verb, word, ground, letters) = if is_muted {
        ("Unmute", "MUTED", RED, INK)
    } else {
        ("Mute", "HEARD", INK, PHOSPHOR)
    };
    let colour = layout.blank_button(
        shape,
        ButtonRole::Plain,
        verb,
        MenuAction::ToggleMute(speaker),
    );
    let bottom = &mut layout.bottom;
    let left = shape.corner().x + 21.0;
    let [upper, lower] = [-11.0, 3.0].map(|down| shape.centre.y + down);
    let player = (view.comms.session.room().zip(speaker.key))
        .and_then(|((_, room), key)| room.seats[room.seat_of(key)?]);
    let beside = |down: f32| Vec2::new(left - 10.0, down + 4.0);
    if let Some(player) = player {
        bottom.rank_chip(beside(upper), player.choice.rank);
    }
    let badge_top = if player.is_some() {
        lower
    } else {
        shape.centre.y - 4.0
    };
    badge(bottom, beside(badge_top), is_foe, 1.0);
    bottom.text(
        left,
        upper,
        text_style(if is_muted { DIM } else { colour }),
        speaker.name,
    );
    bottom.add(DrawItem::Fill(
        Shape::rectangle(left, lower - 2.0, 36.0, 11.0),
        ground.opaque(),
    ));
    bottom.text(left + 18.0, lower, text_style(letters).centred(), word);

    let Some((_, room)) = view.comms.session.room() else {
        return;
    };
    let seat = speaker.key.and_then(|key| room.seat_of(key));
    let (note, tint) = match seat.and_then(|seat| kick_tally(room, seat)) {
        Some([votes, needed]) => (format!("kick {votes}/{needed}"), RED),
        None if seat.is_none() => ("bot".into(), DIM),
        None if seat == room.owner => ("owner".into(), AMBER),
        None => return,
    };
    bottom.text(left + 41.0, lower, text_style(tint), note);
}

fn add_log(layout: &mut PageLayout, view: &MenuView) {
    layout.banner(view, "MUTED CAPTAINS ARE LEFT OUT", "Signal log");
    layout.top.add(DrawItem::Plate(NinePatch::Card, LOG));
    layout.draw_chat = Some(draw_log);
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
    hud::draw_chat(painter, inbox, LOG.corner() + 6.0, LOG_LINES);
}
