//! The morse lounge: who is here and what they say on the top screen, and the key under it.

use glam::Vec2;

use super::invite;
use super::room_texts::{kick_tally, room_title};
use super::rooms::{banner, nearby_network};
use crate::app::input::Buttons;
use crate::app::mutes::Speaker;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::widgets::{BODY, ellipsize, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::morse_widgets::{draw_marks, marks_width};
use crate::app::ui::{
    AIR, AMBER, DIM, INK, IVORY, PHOSPHOR, Painter2d, RED, Shape, blips, text_style,
};
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;
use crate::chat::morse::MorsePattern;
use crate::chat::{Inbox, SenderRelation};
use crate::net::{JoinRequest, RoomKind, RoomOptions, RoomState, code_in_groups};
use crate::sim::match_rules::{SEATS, Seat};

const HEADER: Shape = Shape::rectangle(4.0, 3.0, 392.0, 52.0);
const ROSTER: Shape = Shape::rectangle(12.0, 25.0, 380.0, 22.0);
const LOG: Shape = Shape::rectangle(4.0, 57.0, 392.0, 142.0);
const LOG_LINES: usize = 10;
const LOG_PITCH: f32 = 13.0;
/// Where the log's names end, and its messages start.
const LOG_MARGIN: f32 = 104.0;
/// Shows the latest message in large letters, over their dots and dashes.
const TAPE: Shape = Shape::rectangle(4.0, 201.0, 392.0, 36.0);
const TAPE_ENDS: [f32; 2] = [42.0, 388.0];
const TAPE_DOT: f32 = 2.0;
/// On either side of the morse panel.
const SIDES: [Shape; 2] = [
    Shape::rectangle(7.0, 6.0, 56.0, 184.0),
    Shape::rectangle(257.0, 6.0, 56.0, 184.0),
];
/// The colours of other people's names. The player's own is amber.
const NAME_COLOURS: [Colour; 5] = [
    AIR,
    PHOSPHOR,
    Colour::hex(0xffa8d0),
    Colour::hex(0xc8b4ff),
    Colour::hex(0xd8f080),
];
/// What operators say, to give a newcomer something to start with.
const PHRASES: [(&str, &str); 6] = [
    ("CQ", "Anybody?"),
    ("R", "Got it"),
    ("AGN", "Again"),
    ("TU", "Thanks"),
    ("K", "Your turn"),
    ("73", "Goodbye"),
];

/// The choice of a lounge that is open to all, or a private one.
pub fn choose(layout: &mut PageLayout, view: &MenuView) {
    let options = |is_private| RoomOptions {
        kind: RoomKind::Lounge,
        is_private,
    };
    let (open_line, [open, private]) = match nearby_network(view) {
        Some(kind) => (
            "Host one that anybody nearby can join",
            [false, true].map(|is_private| OnlineAction::Host(kind, options(is_private))),
        ),
        None => (
            "Join the fullest, or open the first",
            [
                JoinRequest::Quick(RoomKind::Lounge),
                JoinRequest::New(options(true)),
            ]
            .map(OnlineAction::Join),
        ),
    };
    let choices = [
        (Icon::Morse, "Open lounge", open_line, open),
        (
            Icon::Lock,
            "Private lounge",
            "Only its code lets anybody in",
            private,
        ),
    ];
    layout.heading(view, "MORSE LOUNGE");
    let shown = layout.begin_buttons(0);
    for (index, (icon, name, line, action)) in choices.into_iter().enumerate() {
        let shape = grid_cell(BODY.grown(-2.0), [1, choices.len()], index);
        let action = MenuAction::Online(action);
        let colour = layout.blank_button(shape, ButtonRole::Plain, "Choose", action);
        let bottom = &mut layout.bottom;
        let middle = shape.centre.y;
        bottom.add(DrawItem::Icon(icon, Vec2::new(36.0, middle), AMBER));
        bottom.text(58.0, middle - 16.0, text_style(colour).large(), name);
        let small = if index == shown { PHOSPHOR } else { DIM };
        bottom.text(58.0, middle + 7.0, text_style(small), line);
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    banner(layout, view);
    let help =
        "No match and no sides: up to eight people, a key each, and all the time in the world.";
    layout.caption(view, help);
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    add_room(layout, view);
    layout.begin_buttons(0);
    let [captains, count] = [0, 1].map(|half| grid_cell(SIDES[0], [1, 2], half));
    let open = MenuAction::Open(Page::Captains);
    let colour = layout.blank_button(captains, ButtonRole::Plain, "Captains", open);
    let below = |shape: Shape, down: f32| shape.at(shape.centre + Vec2::Y * down);
    let icon_centre = below(captains, -16.0).centre;
    layout
        .bottom
        .add(DrawItem::Icon(Icon::Wheel, icon_centre, AMBER));
    layout.label(below(captains, 10.0), colour, "Mute or");
    layout.label(below(captains, 22.0), colour, "kick");

    let here = (view.comms.session.room()).map_or(0, |(_, room)| room.present().count());
    if view.comms.session.room_link().is_some() {
        let colour = layout.blank_button(count, ButtonRole::Plain, "Invite", invite::OPEN);
        layout.label(below(count, 33.0), colour, "Invite");
        layout.shortcuts.push((Buttons::X, invite::OPEN));
    } else {
        layout.bottom.add(DrawItem::Plate(NinePatch::Glass, count));
    }
    let style = text_style(PHOSPHOR).huge().centred();
    layout
        .bottom
        .text(count.centre.x, count.centre.y - 22.0, style, here);
    layout.label(below(count, 18.0), AMBER, "HERE");

    layout
        .bottom
        .add(DrawItem::Plate(NinePatch::Glass, SIDES[1]));
    for (row, (phrase, meaning)) in PHRASES.into_iter().enumerate() {
        let shape = grid_cell(SIDES[1].grown(-3.0), [1, PHRASES.len()], row);
        layout.label(below(shape, -5.0), AMBER, phrase);
        layout.label(below(shape, 6.0), DIM, meaning);
    }
    layout.has_morse_key = true;
    layout.shows_morse_panel = true;
    let leave = MenuAction::Open(Page::ConfirmLeaveRoom);
    layout.footer(view, Some(("Leave", leave)));
}

/// Fills the top screen.
pub fn add_room(layout: &mut PageLayout, view: &MenuView) {
    let Some((own, room)) = view.comms.session.room() else {
        return;
    };
    let top = &mut layout.top;
    for card in [HEADER, LOG, TAPE] {
        top.add(DrawItem::Plate(NinePatch::Card, card));
    }
    let code = code_in_groups(&room.code);
    let title = room_title(&view.comms.session);
    let title = ellipsize(view, &title, 364.0 - view.ui.font().width(&code));
    let colour = if room.options.is_private {
        PHOSPHOR
    } else {
        IVORY
    };
    top.text(14.0, 11.0, text_style(AMBER), title);
    top.text(386.0, 11.0, text_style(colour).right_aligned(), code);
    for (place, (seat, _)) in room.present().enumerate() {
        let cell = grid_cell(ROSTER, [SEATS / 2, 2], place);
        add_member(layout, view, cell.corner() + 2.0, room, [seat, own]);
    }
    layout.draw_chat = Some(draw_conversation);
}

fn add_member(
    layout: &mut PageLayout,
    view: &MenuView,
    corner: Vec2,
    room: &RoomState,
    [seat, own]: [Seat; 2],
) {
    let speaker = Speaker::in_room(room, seat);
    let is_muted = view.comms.mutes.contains(&speaker);
    let (colour, note) = match kick_tally(room, seat) {
        Some([votes, needed]) => (RED, format!(" {votes}/{needed}")),
        None if is_muted => (DIM.scaled(0.7), String::new()),
        None if seat == own => (AMBER, String::new()),
        None => (name_colour(&speaker.name), String::new()),
    };
    let font = view.ui.font();
    let name = ellipsize(view, &speaker.name, 80.0 - font.width(&note)) + &note;
    let width = font.width(&name);
    let top = &mut layout.top;
    let bullet = corner + Vec2::new(4.0, 4.0);
    top.add(if room.owner == Some(seat) {
        DrawItem::Icon(Icon::Star, bullet, AMBER)
    } else {
        DrawItem::Fill(Shape::circle(bullet.x, bullet.y, 2.0), colour.opaque())
    });
    top.text(corner.x + 12.0, corner.y, text_style(colour), name);
    if is_muted {
        let strike = Shape::rectangle(corner.x + 11.0, corner.y + 4.0, width + 1.0, 1.0);
        top.add(DrawItem::Fill(strike, RED.opaque()));
    }
}

/// It follows from the name, so that the log can colour somebody who has left.
fn name_colour(name: &str) -> Colour {
    let sum: usize = name.bytes().map(usize::from).sum();
    NAME_COLOURS[sum % NAME_COLOURS.len()]
}

fn draw_conversation(painter: &mut Painter2d, inbox: &Inbox) {
    let shown = inbox.shown();
    let count = shown.clone().count();
    if count == 0 {
        let lines = [
            (-12.0, AMBER, "The air is quiet."),
            (4.0, DIM, "Key CQ to ask who is listening."),
        ];
        for (down, colour, line) in lines {
            painter.text(
                LOG.centre + Vec2::Y * down,
                text_style(colour).centred(),
                line,
            );
        }
    }
    let mut top = LOG.corner().y + 9.0;
    // The tape stays with a message that is still sounding, even if the player has sent one since.
    let mut latest = ("", AMBER);
    let mut is_playing = false;
    for (entry, text, _) in shown.skip(count.saturating_sub(LOG_LINES)) {
        let colour = match entry.relation {
            SenderRelation::Own => AMBER,
            _ => name_colour(&entry.display_name),
        };
        let name_style = text_style(colour).right_aligned();
        painter.text(
            Vec2::new(LOG_MARGIN - 4.0, top),
            name_style,
            entry.display_name,
        );
        painter.text(Vec2::new(LOG_MARGIN + 5.0, top), text_style(IVORY), text);
        let rule = Shape::rectangle(LOG_MARGIN, top - 2.0, 1.0, LOG_PITCH - 1.0);
        painter.fill(rule, colour.with_alpha(0.5));
        top += LOG_PITCH;
        if !is_playing {
            latest = (text, colour);
            is_playing = text.len() < entry.message.text.len();
        }
    }
    draw_tape(painter, latest.0, latest.1);
    let lamp = Vec2::new(23.0, TAPE.centre.y);
    let light = if inbox.is_sounding() { 1.0 } else { 0.15 };
    blips::diamond(painter, lamp, Vec2::splat(11.0), INK.opaque());
    blips::diamond(painter, lamp, Vec2::splat(8.0), AMBER.with_alpha(light));
}

/// Draws as much of the end of a message as fits.
fn draw_tape(painter: &mut Painter2d, text: &str, colour: Colour) {
    let pitch = |letter| {
        let marks = MorsePattern::for_letter(letter).map_or(0.0, marks_width);
        (marks * TAPE_DOT).at_least(10.0) + 6.0
    };
    let [start, end] = TAPE_ENDS;
    let width: f32 = text.chars().map(pitch).sum();
    let mut left = start.at_most(end - width);
    for letter in text.chars() {
        let middle = Vec2::new(left + pitch(letter) / 2.0, TAPE.corner().y + 7.0);
        if left >= start {
            painter.text(middle, text_style(IVORY).large().centred(), letter);
            if let Some(pattern) = MorsePattern::for_letter(letter) {
                let under = middle + Vec2::Y * 20.0;
                draw_marks(painter, under, TAPE_DOT, pattern, colour.opaque());
            }
        }
        left += pitch(letter);
    }
}
