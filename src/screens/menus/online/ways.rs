//! The three ways to other players, and the servers that the player has typed.

use glam::Vec2;

use super::super::keyboard::Field;
use super::super::layout::{DIM, Layout, RED, cell, fit, ink};
use super::super::page::{Act, Facts, Page};
use super::Request;
use crate::net::Reach;
use crate::servers::MAX_SERVERS;
use crate::ui::menu::{Icon, Mark, Role, Shape};
use crate::ui::{AMBER, PHOSPHOR};

const NAME_KEY: Shape = Shape::rectangle(10.0, 34.0, 300.0, 26.0);
const WAYS: Shape = Shape::rectangle(10.0, 64.0, 300.0, 138.0);
const SERVERS_SHOWN: usize = 4;

pub fn lay_out(layout: &mut Layout, facts: &Facts) {
    let has_wireless = facts.shack.session.has_wireless();
    let ways = [
        match has_wireless {
            true => (
                Icon::Wireless,
                "Local wireless",
                "Consoles in the same room",
                "Host a room or join one, with no router between you.",
                Act::Request(Request::Browse(Reach::Wireless)),
            ),
            false => (
                Icon::Wireless,
                "Local wireless",
                "Needs a 3DS",
                "To play with a console from here, use a LAN or a server.",
                Act::Refuse,
            ),
        },
        (
            Icon::Lan,
            "LAN",
            "Consoles and computers on your network",
            "Host a room on your network, or join one that is there.",
            Act::Request(Request::Browse(Reach::LAN)),
        ),
        (
            Icon::Globe,
            "Server",
            "Or a direct address, anywhere",
            "Type the address of a server, or of a player who is hosting.",
            Act::Open(Page::Servers),
        ),
    ];
    layout.heading(facts, "MULTIPLAYER");
    let shown = layout.begin(usize::from(!has_wireless));
    for (index, (icon, name, line, _, act)) in ways.into_iter().enumerate() {
        let shape = cell(WAYS, [1, ways.len()], index);
        let colour = layout.key(shape, Role::Button, "Choose", act);
        let [tint, colour, small] = match act {
            Act::Refuse => [DIM, DIM, RED],
            _ if index == shown => [PHOSPHOR, colour, PHOSPHOR],
            _ => [AMBER, colour, DIM],
        };
        let (bottom, middle) = (&mut layout.bottom, shape.centre.y);
        bottom.add(Mark::Icon(icon, Vec2::new(32.0, middle), tint));
        bottom.text(52.0, middle - 15.0, ink(colour).large(), name);
        bottom.text(52.0, middle + 6.0, ink(small), line);
    }
    let rename = Act::Open(Page::Keyboard(Field::Name));
    let colour = layout.key(NAME_KEY, Role::Button, "Change", rename);
    let name = facts.shack.inbox.clean_name(&facts.profile.settings.name);
    let top = NAME_KEY.centre.y - 4.0;
    layout.bottom.text(22.0, top, ink(colour), "Your name");
    layout
        .bottom
        .text(298.0, top, ink(AMBER).to_the_left(), name);
    layout.foot(facts, Some(("Back", Act::Back)));

    let (title, help) = match ways.get(shown) {
        Some(&(_, name, _, help, _)) => (name, help),
        None => ("Your name", "What the other captains see."),
    };
    layout.banner(
        facts,
        "FOUR AGAINST FOUR, WITH BOTS IN THE EMPTY SEATS",
        title,
    );
    layout.caption(facts, help);
}

pub fn servers(layout: &mut Layout, facts: &Facts) {
    let servers = &facts.profile.servers;
    let leaf = layout.leaf(servers.len(), SERVERS_SHOWN);
    layout.heading(facts, "SERVERS");
    let shown = layout.begin_among(1 + 2 * leaf.len(), usize::from(!servers.is_empty()));
    let is_full = servers.len() >= MAX_SERVERS;
    let add = match is_full {
        true => Act::Refuse,
        false => Act::Open(Page::Keyboard(Field::Address)),
    };
    layout.button(NAME_KEY, "Add an address", add);
    let mut help = match servers.len() {
        _ if is_full => format!("{MAX_SERVERS} are the most. Forget one to add another."),
        0 => "The game comes with no server. Anybody can run one on a computer, and give you its address.".into(),
        _ => "Type another server's address. The game remembers it.".into(),
    };
    for (row, index) in leaf.enumerate() {
        let (top, address) = (64.0 + 35.0 * row as f32, &servers[index]);
        let call = Act::Request(Request::Server(index));
        let shape = Shape::rectangle(10.0, top, 240.0, 31.0);
        let colour = layout.key(shape, Role::Button, "Call", call);
        let middle = Vec2::new(28.0, shape.centre.y);
        layout.bottom.add(Mark::Icon(Icon::Globe, middle, AMBER));
        let address = fit(facts, address, 196.0);
        layout
            .bottom
            .text(45.0, middle.y - 4.0, ink(colour), &address);
        let shape = Shape::rectangle(254.0, top, 56.0, 31.0);
        layout.key(
            shape,
            Role::Item,
            "Forget",
            Act::Request(Request::Forget(index)),
        );
        layout.label(shape, RED, "Forget");
        match shown.checked_sub(1 + 2 * row) {
            Some(0) => help = format!("Call {address}, and see its rooms."),
            Some(1) => help = format!("Take {address} off the list."),
            _ => {}
        }
    }
    if servers.is_empty() {
        layout.label(WAYS, DIM, "You have typed none yet.");
    }
    layout.leaves(facts, servers.len(), SERVERS_SHOWN);
    layout.foot(facts, Some(("Back", Act::Back)));
    layout.banner(facts, "MULTIPLAYER", "Server or direct address");
    layout.caption(facts, &help);
}
