//! The pages of a session that is in no room: connecting, the list of rooms, and failure.

use glam::Vec2;

use super::lobby::map_name;
use crate::app::input::Buttons;
use crate::app::screens::ConnectRequest;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::session::is_server;
use crate::app::screens::menus::widgets::{BODY, ellipsize, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::net::{Advert, HostAddress, JoinRequest, NetworkKind, RoomOptions};
use crate::sim::match_rules::SEATS;

const CANCEL: MenuAction = MenuAction::Online(OnlineAction::Cancel);
const OFFERS: Shape = Shape::rectangle(10.0, 34.0, 300.0, 54.0);
const LIST: Shape = Shape::rectangle(10.0, 94.0, 300.0, 108.0);
const ROOMS_SHOWN: usize = 4;
const FAILURE_BOX: Shape = Shape::rectangle(10.0, 34.0, 300.0, 124.0);

/// Names the host or the network at the top of the top screen.
fn banner(layout: &mut PageLayout, view: &MenuView) {
    let name = match view.comms.connect_requests.last() {
        Some(ConnectRequest::Connect(HostAddress::Named(address), _)) => {
            ellipsize(view, address, 176.0)
        }
        Some(ConnectRequest::Connect(HostAddress::Ip(address), _)) => address.to_string(),
        Some(
            ConnectRequest::Browse(NetworkKind::Lan(_))
            | ConnectRequest::Host(NetworkKind::Lan(_), _),
        ) => "LAN".into(),
        _ => "Local wireless".into(),
    };
    layout.banner(view, "MULTIPLAYER", &name);
}

fn waiting(layout: &mut PageLayout, view: &MenuView, [heading, line, verb]: [&str; 3]) {
    layout.heading(view, heading);
    layout.bottom.add(DrawItem::Plate(NinePatch::Glass, BODY));
    let trace = Shape::rectangle(60.0, 76.0, 200.0, 48.0);
    layout.bottom.add(DrawItem::Waveform(trace, usize::MAX));
    layout
        .bottom
        .text(160.0, 146.0, text_style(IVORY).centred(), line);
    // A second press of the A that led here must not cancel.
    layout.shortcuts.push((Buttons::A, MenuAction::Refuse));
    layout.footer(view, Some((verb, CANCEL)));
    banner(layout, view);
}

pub fn connecting(layout: &mut PageLayout, view: &MenuView) {
    let line = match view.comms.connect_requests.last() {
        Some(ConnectRequest::Host(..)) => "Opening your room...",
        _ => "Waiting for an answer...",
    };
    waiting(layout, view, ["CONNECTING", line, "Cancel"]);
}

pub fn reconnecting(layout: &mut PageLayout, view: &MenuView) {
    waiting(
        layout,
        view,
        ["RECONNECTING", "The host is not answering.", "Leave"],
    );
    layout.caption(
        view,
        "Looking for the host, or for whoever takes the room over.",
    );
}

pub fn failed(layout: &mut PageLayout, view: &MenuView, why: &str) {
    layout.heading(view, "NO CONTACT");
    layout
        .bottom
        .add(DrawItem::Plate(NinePatch::Glass, FAILURE_BOX));
    let lines: Vec<_> = view.ui.font().wrap(why, 270.0).collect();
    let top = FAILURE_BOX.centre.y + 14.0 - lines.len() as f32 * LINE / 2.0;
    layout.bottom.add(DrawItem::Icon(
        Icon::Aerial,
        Vec2::new(160.0, top - 20.0),
        RED,
    ));
    for (row, line) in lines.into_iter().enumerate() {
        let line = ellipsize(view, line, 280.0);
        layout.bottom.text(
            160.0,
            top + row as f32 * LINE,
            text_style(IVORY).centred(),
            line,
        );
    }
    layout.begin_buttons(0);
    let row = Shape::rectangle(10.0, 164.0, 300.0, 38.0);
    layout.button(
        grid_cell(row, [2, 1], 1),
        "Try again",
        MenuAction::Online(OnlineAction::Retry),
    );
    layout.button(grid_cell(row, [2, 1], 0), "Back", CANCEL);
    layout.footer(view, Some(("Back", CANCEL)));
    banner(layout, view);
}

pub fn browsing(layout: &mut PageLayout, view: &MenuView) {
    let ask = |request| MenuAction::Online(OnlineAction::Join(request));
    let (offers, none) = match view.comms.connect_requests.last() {
        Some(&ConnectRequest::Browse(kind)) => (
            vec![(
                "Host a room",
                "It runs in your game. If you leave, a guest takes it over.",
                MenuAction::Online(OnlineAction::Host(kind)),
            )],
            "Looking for rooms...",
        ),
        _ => (
            vec![
                (
                    "Quick match",
                    "Join the public room that is nearest to starting, or open one.",
                    ask(JoinRequest::QUICK_MATCH),
                ),
                (
                    "Join by code",
                    "Type the code that a friend has given you.",
                    MenuAction::Open(Page::Keyboard(TextField::Code)),
                ),
                (
                    "New public room",
                    "Open a room that anybody can find and join.",
                    ask(JoinRequest::New(RoomOptions::default())),
                ),
                (
                    "New private room",
                    "Open a room that only its code leads to.",
                    ask(JoinRequest::New(RoomOptions::PRIVATE)),
                ),
            ],
            "No public room is open.",
        ),
    };
    let listings = view.comms.session.listings();
    let visible = layout.visible_range(listings.len(), ROOMS_SHOWN);
    layout.heading(view, "ROOMS");
    let shown = layout.begin_changing_buttons(offers.len() + visible.len(), 0);
    if let [(name, _, action)] = offers[..] {
        let colour = layout.blank_button(OFFERS, ButtonRole::Plain, "Host", action);
        let bottom = &mut layout.bottom;
        let middle = OFFERS.centre.y;
        bottom.add(DrawItem::Icon(Icon::Aerial, Vec2::new(32.0, middle), AMBER));
        bottom.text(52.0, middle - 8.0, text_style(colour).large(), name);
    } else {
        for (index, &(name, _, action)) in offers.iter().enumerate() {
            layout.button(grid_cell(OFFERS, [2, 2], index), name, action);
        }
    }
    let mut help = offers.get(shown).map(|(_, help, _)| help.to_string());
    for (row, index) in visible.enumerate() {
        let shape = grid_cell(LIST, [1, ROOMS_SHOWN], row);
        let line = add_listing(layout, view, shape, index);
        if shown == offers.len() + row {
            help = Some(line);
        }
    }
    if listings.is_empty() {
        layout.label(LIST, DIM, none);
        if offers.len() == 1 {
            let trace = Shape::rectangle(110.0, 158.0, 100.0, 16.0);
            layout.bottom.add(DrawItem::Waveform(trace, usize::MAX));
        }
    }
    layout.pager(view, listings.len(), ROOMS_SHOWN);
    layout.footer(view, Some(("Back", CANCEL)));
    banner(layout, view);
    layout.caption(view, &help.unwrap_or_default());
}

/// Adds a listing's button, and returns a line that describes it.
fn add_listing(layout: &mut PageLayout, view: &MenuView, shape: Shape, index: usize) -> String {
    let listing = &view.comms.session.listings()[index];
    let (name, players, playing) = match &listing.advert {
        Advert::Room(info) => (info.name.as_str(), info.players.into(), info.playing),
        Advert::Server(summary) => (summary.name.as_str(), summary.players.into(), None),
        Advert::OtherVersion => ("Unknown", 0, None),
    };
    let action = MenuAction::Online(OnlineAction::JoinListing(index));
    let top = shape.centre.y - 4.0;
    let (state, line) = match (&listing.address, playing) {
        (HostAddress::Ip(address), _) if is_server(listing) => (
            address.to_string(),
            "A server on your network. See its rooms.".into(),
        ),
        (_, Some((map, mode))) => (
            mode.name().into(),
            format!(
                "A match is on at {}. You would take over a bot's boat.",
                map_name(view, map)
            ),
        ),
        (_, None) => (
            "In the lobby".into(),
            "That room is between matches.".into(),
        ),
    };
    let verb = if is_server(listing) { "Call" } else { "Join" };
    let colour = layout.blank_button(shape, ButtonRole::Plain, verb, action);
    let bottom = &mut layout.bottom;
    bottom.text(20.0, top, text_style(colour), name);
    let tint = playing.map_or(PHOSPHOR, |_| AMBER);
    bottom.text(124.0, top, text_style(tint), state);
    if is_server(listing) {
        bottom.text(
            300.0,
            top,
            text_style(IVORY).right_aligned(),
            format!("{players} here"),
        );
        return line;
    }
    for seat in 0..SEATS {
        let pip = Shape::rectangle(226.0 + 6.0 * seat as f32, top, 4.0, 8.0);
        let alpha = if seat < players { 1.0 } else { 0.2 };
        bottom.add(DrawItem::Fill(pip, tint.with_alpha(alpha)));
    }
    let count = format!("{}/{SEATS}", players.min(SEATS));
    bottom.text(301.0, top, text_style(IVORY).right_aligned(), count);
    line
}
