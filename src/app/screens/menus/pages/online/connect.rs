//! The multiplayer page: local wireless, LAN or a server.

use glam::Vec2;

use crate::app::input::Buttons;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::widgets::{ellipsize, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon};
use crate::app::ui::{AMBER, DIM, PHOSPHOR, RED, Shape, text_style};
use crate::net::NetworkKind;

const NAME_BUTTON: Shape = Shape::rectangle(10.0, 34.0, 300.0, 26.0);
const WAYS: Shape = Shape::rectangle(10.0, 64.0, 300.0, 138.0);

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let has_wireless = view.comms.session.has_wireless();
    let is_in_browser = view.comms.session.is_in_browser();
    let [wireless_help, server_line, server_help] = if is_in_browser {
        [
            "To play with a console from here, use a server.",
            "With consoles, computers and browsers",
            "Type the address of a server that takes browsers, or open a friend's link.",
        ]
    } else {
        [
            "To play with a console from here, use a LAN or a server.",
            "Or a direct address, anywhere",
            "Type the address of a server, or of a player who is hosting.",
        ]
    };
    let ways = [
        if has_wireless {
            (
                Icon::Wireless,
                "Local wireless",
                "Consoles in the same room",
                "Host a room or join one, with no router between you.",
                MenuAction::Online(OnlineAction::Browse(NetworkKind::Wireless)),
            )
        } else {
            (
                Icon::Wireless,
                "Local wireless",
                "Needs a 3DS",
                wireless_help,
                MenuAction::Refuse,
            )
        },
        if is_in_browser {
            (
                Icon::Lan,
                "LAN",
                "Needs the desktop game or a 3DS",
                "A browser can't host a room or look for one nearby. Meet on a server.",
                MenuAction::Refuse,
            )
        } else {
            (
                Icon::Lan,
                "LAN",
                "Consoles and computers on your network",
                "Host a room on your network, or join one that is there.",
                MenuAction::Online(OnlineAction::Browse(NetworkKind::LAN)),
            )
        },
        (
            Icon::Globe,
            "Server",
            server_line,
            server_help,
            MenuAction::Open(Page::Servers),
        ),
    ];
    layout.heading(view, "MULTIPLAYER");
    let refused = (ways.iter()).take_while(|(.., action)| *action == MenuAction::Refuse);
    let shown = layout.begin_buttons(refused.count());
    for (index, (icon, name, line, _, action)) in ways.into_iter().enumerate() {
        let shape = grid_cell(WAYS, [1, ways.len()], index);
        let colour = layout.blank_button(shape, ButtonRole::Plain, "Choose", action);
        let [tint, colour, small] = match action {
            MenuAction::Refuse => [DIM, DIM, RED],
            _ if index == shown => [PHOSPHOR, colour, PHOSPHOR],
            _ => [AMBER, colour, DIM],
        };
        let bottom = &mut layout.bottom;
        let middle = shape.centre.y;
        bottom.add(DrawItem::Icon(icon, Vec2::new(32.0, middle), tint));
        bottom.text(52.0, middle - 15.0, text_style(colour).large(), name);
        bottom.text(52.0, middle + 6.0, text_style(small), line);
    }
    let rename = MenuAction::Open(Page::NAME);
    let colour = layout.blank_button(NAME_BUTTON, ButtonRole::Plain, "Change", rename);
    let name = (view.comms.inbox).clean_name(&view.profile.settings.shown_name());
    let top = NAME_BUTTON.centre.y - 4.0;
    layout
        .bottom
        .text(22.0, top, text_style(colour), "Your name");
    layout
        .bottom
        .text(298.0, top, text_style(AMBER).right_aligned(), name);
    let privacy = MenuAction::Open(Page::Privacy);
    layout.middle_button(view, Buttons::X, "Privacy", privacy);
    layout.footer(view, Some(("Back", MenuAction::Back)));

    let (title, help) = match ways.get(shown) {
        Some(&(_, name, _, help, _)) => (name, help),
        None => ("Your name", "What the other captains see."),
    };
    layout.banner(
        view,
        "FOUR AGAINST FOUR, WITH BOTS IN THE EMPTY SEATS",
        title,
    );
    layout.caption(view, help);
}

pub fn confirm_link(layout: &mut PageLayout, view: &MenuView) {
    let address = view.comms.called_address().unwrap_or_default();
    let address = ellipsize(view, &view.comms.inbox.clean_text(address), 280.0);
    let cost = format!(
        "{address}\nYou have not played there before.\nIt will learn your name and your address."
    );
    let join = ("Join", MenuAction::Online(OnlineAction::FollowLink));
    layout.heading(view, "MULTIPLAYER");
    layout.confirmation(view, ["Join this server?", &cost], join);
    layout.banner(view, "MULTIPLAYER", "A link to a server");
}
