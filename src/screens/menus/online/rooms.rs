//! A session that is in no room: calling, the rooms that it has found, and why it gave up.

use glam::Vec2;

use super::super::keyboard::Field;
use super::super::layout::{BODY, DIM, LINE, Layout, RED, cell, fit, ink};
use super::super::page::{Act, Facts, Page};
use super::Request;
use super::lobby::map_name;
use crate::contest::SEATS;
use crate::input::Buttons;
use crate::net::{Door, Listing, Reach, Want};
use crate::screens::Errand;
use crate::ui::menu::{Icon, Mark, Plate, Role, Shape};
use crate::ui::{AMBER, IVORY, PHOSPHOR};

const RETREAT: Act = Act::Request(Request::Retreat);
const OFFERS: Shape = Shape::rectangle(10.0, 34.0, 300.0, 54.0);
const LIST: Shape = Shape::rectangle(10.0, 94.0, 300.0, 108.0);
const ROOMS_SHOWN: usize = 4;
/// Where a failure is told.
const NEWS: Shape = Shape::rectangle(10.0, 34.0, 300.0, 124.0);

/// Whether a listing is a server on the LAN, with rooms of its own.
pub fn is_server(listing: &Listing) -> bool {
    listing.advert.code.is_empty() && !matches!(listing.door, Door::Station(_))
}

/// Puts the way that the player has taken at the head of the top screen.
fn banner(layout: &mut Layout, facts: &Facts) {
    let name = match facts.shack.errands.last() {
        Some(Errand::Call(Door::Named(address), _)) => fit(facts, address, 176.0),
        Some(Errand::Call(Door::At(address), _)) => address.to_string(),
        Some(Errand::Browse(Reach::Lan(_)) | Errand::Host(Reach::Lan(_), _)) => "LAN".into(),
        _ => "Local wireless".into(),
    };
    layout.banner(facts, "MULTIPLAYER", &name);
}

fn waiting(layout: &mut Layout, facts: &Facts, [heading, line, verb]: [&str; 3]) {
    layout.heading(facts, heading);
    layout.bottom.add(Mark::Plate(Plate::Glass, BODY));
    let trace = Shape::rectangle(60.0, 76.0, 200.0, 48.0);
    layout.bottom.add(Mark::Voice(trace, usize::MAX));
    layout.bottom.text(160.0, 146.0, ink(IVORY).centred(), line);
    // A second press of the A that led here must not cancel.
    layout.shortcuts.push((Buttons::A, Act::Refuse));
    layout.foot(facts, Some((verb, RETREAT)));
    banner(layout, facts);
}

pub fn connecting(layout: &mut Layout, facts: &Facts) {
    let line = match facts.shack.errands.last() {
        Some(Errand::Host(..)) => "Opening your room...",
        _ => "Waiting for an answer...",
    };
    waiting(layout, facts, ["CONNECTING", line, "Cancel"]);
}

pub fn reconnecting(layout: &mut Layout, facts: &Facts) {
    waiting(
        layout,
        facts,
        ["RECONNECTING", "The host is not answering.", "Leave"],
    );
    layout.caption(
        facts,
        "Looking for the host, or for whoever takes the room over.",
    );
}

pub fn failed(layout: &mut Layout, facts: &Facts, why: &str) {
    layout.heading(facts, "NO CONTACT");
    layout.bottom.add(Mark::Plate(Plate::Glass, NEWS));
    let lines: Vec<_> = facts.kit.font().wrap(why, 270.0).collect();
    let top = NEWS.centre.y + 14.0 - lines.len() as f32 * LINE / 2.0;
    layout
        .bottom
        .add(Mark::Icon(Icon::Aerial, Vec2::new(160.0, top - 20.0), RED));
    for (row, line) in lines.into_iter().enumerate() {
        let line = fit(facts, line, 280.0);
        layout
            .bottom
            .text(160.0, top + row as f32 * LINE, ink(IVORY).centred(), line);
    }
    layout.begin(0);
    let row = Shape::rectangle(10.0, 164.0, 300.0, 38.0);
    layout.button(
        cell(row, [2, 1], 1),
        "Try again",
        Act::Request(Request::Retry),
    );
    layout.button(cell(row, [2, 1], 0), "Back", RETREAT);
    layout.foot(facts, Some(("Back", RETREAT)));
    banner(layout, facts);
}

pub fn browsing(layout: &mut Layout, facts: &Facts) {
    let ask = |want| Act::Request(Request::Ask(want));
    let (offers, none) = match facts.shack.errands.last() {
        Some(&Errand::Browse(reach)) => (
            vec![(
                "Host a room",
                "It runs in your game. If you leave, a guest takes it over.",
                Act::Request(Request::Host(reach)),
            )],
            "Looking for rooms...",
        ),
        _ => (
            vec![
                (
                    "Quick match",
                    "Join the public room that is nearest to starting, or open one.",
                    ask(Want::Quick),
                ),
                (
                    "Join by code",
                    "Type the code that a friend has given you.",
                    Act::Open(Page::Keyboard(Field::Code)),
                ),
                (
                    "New public room",
                    "Open a room that anybody can find and join.",
                    ask(Want::New { is_private: false }),
                ),
                (
                    "New private room",
                    "Open a room that only its code leads to.",
                    ask(Want::New { is_private: true }),
                ),
            ],
            "No public room is open.",
        ),
    };
    let listings = facts.shack.session.listings();
    let leaf = layout.leaf(listings.len(), ROOMS_SHOWN);
    layout.heading(facts, "ROOMS");
    let shown = layout.begin_among(offers.len() + leaf.len(), 0);
    if let [(name, _, act)] = offers[..] {
        let colour = layout.key(OFFERS, Role::Button, "Host", act);
        let (bottom, middle) = (&mut layout.bottom, OFFERS.centre.y);
        bottom.add(Mark::Icon(Icon::Aerial, Vec2::new(32.0, middle), AMBER));
        bottom.text(52.0, middle - 8.0, ink(colour).large(), name);
    } else {
        for (index, &(name, _, act)) in offers.iter().enumerate() {
            layout.button(cell(OFFERS, [2, 2], index), name, act);
        }
    }
    let mut help = offers.get(shown).map(|(_, help, _)| help.to_string());
    for (row, index) in leaf.enumerate() {
        let shape = cell(LIST, [1, ROOMS_SHOWN], row);
        let line = listing(layout, facts, shape, index);
        if shown == offers.len() + row {
            help = Some(line);
        }
    }
    if listings.is_empty() {
        layout.label(LIST, DIM, none);
        if offers.len() == 1 {
            let trace = Shape::rectangle(110.0, 158.0, 100.0, 16.0);
            layout.bottom.add(Mark::Voice(trace, usize::MAX));
        }
    }
    layout.leaves(facts, listings.len(), ROOMS_SHOWN);
    layout.foot(facts, Some(("Back", RETREAT)));
    banner(layout, facts);
    layout.caption(facts, &help.unwrap_or_default());
}

/// Adds a listing's key, and returns a line about it.
fn listing(layout: &mut Layout, facts: &Facts, shape: Shape, index: usize) -> String {
    let listing = &facts.shack.session.listings()[index];
    let (advert, act) = (listing.advert, Act::Request(Request::Listing(index)));
    let (players, top) = (usize::from(advert.players), shape.centre.y - 4.0);
    let (state, line) = match (&listing.door, advert.playing) {
        (Door::At(address), _) if is_server(listing) => (
            address.to_string(),
            "A server on your network. See its rooms.".into(),
        ),
        (_, Some((map, mode))) => (
            mode.name().into(),
            format!(
                "A match is on at {}. You would take over a bot's boat.",
                map_name(facts, map)
            ),
        ),
        (_, None) => (
            "In the lobby".into(),
            format!("Room {} is between matches.", advert.code),
        ),
    };
    let verb = if is_server(listing) { "Call" } else { "Join" };
    let colour = layout.key(shape, Role::Button, verb, act);
    let bottom = &mut layout.bottom;
    bottom.text(20.0, top, ink(colour), advert.name);
    let tint = advert.playing.map_or(PHOSPHOR, |_| AMBER);
    bottom.text(124.0, top, ink(tint), state);
    if is_server(listing) {
        bottom.text(
            300.0,
            top,
            ink(IVORY).to_the_left(),
            format!("{players} here"),
        );
        return line;
    }
    for seat in 0..SEATS {
        let pip = Shape::rectangle(226.0 + 6.0 * seat as f32, top, 4.0, 8.0);
        let alpha = if seat < players { 1.0 } else { 0.2 };
        bottom.add(Mark::Fill(pip, tint.with_alpha(alpha)));
    }
    let count = format!("{}/{SEATS}", players.min(SEATS));
    bottom.text(301.0, top, ink(IVORY).to_the_left(), count);
    line
}
