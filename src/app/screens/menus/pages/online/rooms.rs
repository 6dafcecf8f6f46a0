//! The pages of a session that is on its way to a room: connecting, and the list of rooms.

use glam::Vec2;

use super::maps::map_name;
use crate::app::input::Buttons;
use crate::app::screens::ConnectRequest;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::widgets::{BODY, ellipsize, grid_cell, key_in_groups, paragraph};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon, NinePatch};
use crate::app::ui::{AIR, AMBER, DIM, IVORY, LINE, PHOSPHOR, Shape, text_style};
use crate::net::{
    Advert, HostAddress, JoinRequest, NetworkKind, RoomInfo, RoomKind, RoomOptions, ServerDetails,
};
use crate::sim::match_rules::SEATS;

pub const CANCEL: MenuAction = MenuAction::Online(OnlineAction::Cancel);
const OFFERS: Shape = Shape::rectangle(10.0, 34.0, 300.0, 54.0);
const LIST: Shape = Shape::rectangle(10.0, 94.0, 300.0, 108.0);
const ROOMS_SHOWN: usize = 4;

/// Names the host or the network at the top of the top screen.
pub fn banner(layout: &mut PageLayout, view: &MenuView) {
    let place = match view.comms.connect_requests.last() {
        Some(ConnectRequest::Connect(HostAddress::Named(address), _)) => {
            view.comms.inbox.clean_text(address)
        }
        Some(ConnectRequest::Connect(HostAddress::Ip(address), _)) => address.to_string(),
        Some(
            ConnectRequest::Browse(NetworkKind::Lan(_))
            | ConnectRequest::Host(NetworkKind::Lan(_), ..),
        ) => "LAN".into(),
        _ => "Local wireless".into(),
    };
    let (over, name) = match view.comms.session.server() {
        Some(server) => (ellipsize(view, &place, 352.0), server.info.name.as_str()),
        None => ("MULTIPLAYER".into(), place.as_str()),
    };
    layout.banner(view, over, &ellipsize(view, name, 176.0));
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
    let room = view.comms.session.room();
    let help = match room.and_then(|(_, room)| room.backup_host) {
        Some(_) => "Looking for the host, or for whoever takes the room over.",
        None => "Looking for the host. Your seat is kept for a minute.",
    };
    layout.caption(view, help);
}

/// A button over the list of rooms: its label, its help and its action.
type Offer = (&'static str, &'static str, MenuAction);

pub fn browsing(layout: &mut PageLayout, view: &MenuView) {
    let nearby = nearby_network(view);
    let server = view.comms.session.server();
    let offers = nearby.map_or_else(|| host_offers(server), nearby_offers);
    let listings = view.comms.session.listings();
    let visible = layout.visible_range(listings.len(), ROOMS_SHOWN);
    layout.heading(view, "ROOMS");
    let shown = layout.begin_changing_buttons(offers.len() + visible.len(), 0);
    if nearby.is_some() {
        add_nearby_offers(layout, &offers);
    } else {
        let columns = offers.len().min(3);
        for (index, &(name, _, action)) in offers.iter().enumerate() {
            let shape = grid_cell(OFFERS, [columns, offers.len() / columns], index);
            let colour = layout.blank_button(shape, ButtonRole::Plain, "Choose", action);
            let is_refused = action == MenuAction::Refuse;
            layout.label(shape, if is_refused { DIM } else { colour }, name);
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
    if listings.is_empty() && nearby.is_some() {
        layout.label(LIST, DIM, "Looking for rooms...");
        let trace = Shape::rectangle(110.0, 158.0, 100.0, 16.0);
        layout.bottom.add(DrawItem::Waveform(trace, usize::MAX));
    } else if listings.is_empty() {
        layout.label(LIST, DIM, "No public room is open.");
    }
    layout.pager(view, listings.len(), ROOMS_SHOWN);
    layout.footer(view, Some(("Back", CANCEL)));
    banner(layout, view);
    if let Some(server) = server {
        add_server_card(layout, view, server);
    }
    layout.caption(view, &help.unwrap_or_default());
}

/// The network that is being searched, unless the list is one host's.
pub fn nearby_network(view: &MenuView) -> Option<NetworkKind> {
    match view.comms.connect_requests.last()? {
        ConnectRequest::Browse(kind) => Some(*kind),
        _ => None,
    }
}

fn nearby_offers(kind: NetworkKind) -> Vec<Offer> {
    let host = |options| MenuAction::Online(OnlineAction::Host(kind, options));
    vec![
        (
            "Host a room",
            "It runs in your game. If you leave, a guest nearby takes it over.",
            host(RoomOptions::default()),
        ),
        (
            "Private room",
            "Host a room that lets in only those who have its code.",
            host(RoomOptions::PRIVATE),
        ),
        LOUNGE,
    ]
}

const LOUNGE: Offer = (
    "Morse lounge",
    "A room with no match, where people only key to each other.",
    MenuAction::Open(Page::ChooseLounge),
);

/// What a server offers, or else a player who is hosting.
fn host_offers(server: Option<&ServerDetails>) -> Vec<Offer> {
    let ask = |request| MenuAction::Online(OnlineAction::Join(request));
    let by_code = (
        "Join by code",
        "Type the code that a friend has given you.",
        MenuAction::Open(Page::Keyboard(TextField::Code)),
    );
    let quick = |help| ("Quick match", help, ask(JoinRequest::QUICK_MATCH));
    let Some(server) = server else {
        return vec![quick("Join this player's room."), by_code];
    };
    let (others_help, others) = if server.others.addresses.is_empty() {
        ("This server names no others.", MenuAction::Refuse)
    } else {
        (
            "See the servers that this one's operator names.",
            MenuAction::Online(OnlineAction::ListOtherServers),
        )
    };
    vec![
        quick("Join the public room that is nearest to starting, or open one."),
        by_code,
        LOUNGE,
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
        ("Other servers", others_help, others),
    ]
}

fn add_nearby_offers(layout: &mut PageLayout, offers: &[Offer]) {
    let icons = [Icon::Aerial, Icon::Lock, Icon::Morse];
    for (index, (&(name, _, action), icon)) in offers.iter().zip(icons).enumerate() {
        let shape = grid_cell(OFFERS, [offers.len(), 1], index);
        let colour = layout.blank_button(shape, ButtonRole::Plain, "Host", action);
        let icon_centre = shape.centre - Vec2::Y * 8.0;
        layout.bottom.add(DrawItem::Icon(icon, icon_centre, AMBER));
        layout.label(shape.at(shape.centre + Vec2::Y * 13.0), colour, name);
    }
}

/// The operator's message, and the key that they may have published.
fn add_server_card(layout: &mut PageLayout, view: &MenuView, server: &ServerDetails) {
    let message = server.info.message.as_str();
    let lines = view.ui.font().wrap(message, 356.0);
    let lines = lines.filter(|line| !line.is_empty()).count() as f32;
    let top = &mut layout.top;
    top.plate(
        NinePatch::Card,
        10.0,
        62.0,
        380.0,
        26.0 + lines * (LINE + 1.0),
    );
    paragraph(top, view, Vec2::new(22.0, 71.0), 356.0, IVORY, message);
    let key = (view.comms.called_address()).and_then(|it| view.comms.known_servers.key(it));
    if let Some(key) = key {
        let kind = if key.is_kept { "Key" } else { "Temporary key" };
        let line = format!("{kind}  {}", key_in_groups(key.fingerprint));
        top.text(22.0, 71.0 + lines * (LINE + 1.0), text_style(DIM), line);
    }
}

/// Adds a listing's button, and returns a line that describes it.
fn add_listing(layout: &mut PageLayout, view: &MenuView, shape: Shape, index: usize) -> String {
    let listing = &view.comms.session.listings()[index];
    let action = MenuAction::Online(OnlineAction::JoinListing(index));
    let verb = match listing.room() {
        None => "Call",
        Some(room) if room.offers_watching() => "Watch",
        Some(_) => "Join",
    };
    let colour = layout.blank_button(shape, ButtonRole::Plain, verb, action);
    let place = match &listing.address {
        HostAddress::Ip(address) => address.to_string(),
        _ => "A console".into(),
    };
    let (name, note, line) = match listing.advert {
        Advert::Room(info) => {
            let top = shape.centre.y - 4.0;
            layout.bottom.text(20.0, top, text_style(colour), info.name);
            return add_room(layout, view, shape, &info);
        }
        Advert::Server(server) => (
            server.name.to_string(),
            format!("Server, {} here", server.players),
            format!("A server on your network, at {place}. See its rooms."),
        ),
        Advert::OtherVersion => (
            place,
            "Other version".into(),
            "It has another version of the game. You need the same one.".into(),
        ),
    };
    let top = shape.centre.y - 4.0;
    let bottom = &mut layout.bottom;
    bottom.text(20.0, top, text_style(colour), ellipsize(view, &name, 180.0));
    bottom.text(301.0, top, text_style(IVORY).right_aligned(), note);
    line
}

fn add_room(layout: &mut PageLayout, view: &MenuView, shape: Shape, info: &RoomInfo) -> String {
    let (state, tint, mut line) = match (info.options.kind, info.playing) {
        (RoomKind::Lounge, _) => (
            "Morse lounge",
            AIR,
            "People only key to each other here.".into(),
        ),
        _ if info.offers_watching() => (
            "Full: watch",
            AIR,
            "You would watch its matches a minute late, and wait in line for a seat.".into(),
        ),
        _ if info.is_full() => (
            "Full",
            DIM,
            "It has no seat, and no place to watch from.".into(),
        ),
        (RoomKind::Battle, Some((map, mode))) => (
            mode.name(),
            AMBER,
            format!(
                "A match is on at {}. You would take over a bot's boat.",
                map_name(view, map)
            ),
        ),
        (RoomKind::Battle, None) => (
            "In the lobby",
            PHOSPHOR,
            format!("{}'s room is between matches.", info.name),
        ),
    };
    let players = usize::from(info.players).min(SEATS);
    let top = shape.centre.y - 4.0;
    let bottom = &mut layout.bottom;
    if info.options.is_private {
        bottom.add(DrawItem::Icon(
            Icon::Lock,
            Vec2::new(211.0, shape.centre.y),
            AMBER,
        ));
        line += " It is private, and will ask for its code.";
    }
    bottom.text(124.0, top, text_style(tint), state);
    for seat in 0..SEATS {
        let pip = Shape::rectangle(226.0 + 6.0 * seat as f32, top, 4.0, 8.0);
        let alpha = if seat < players { 1.0 } else { 0.2 };
        bottom.add(DrawItem::Fill(pip, tint.with_alpha(alpha)));
    }
    let count = format!("{players}/{SEATS}");
    bottom.text(301.0, top, text_style(IVORY).right_aligned(), count);
    line
}
