//! The lists of servers, each with its players and ping: the player's own, and those that a server
//! names.

use glam::Vec2;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::widgets::ellipsize;
use crate::app::servers::{MAX_SERVERS, is_same};
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon};
use crate::app::ui::{AMBER, DIM, IVORY, PHOSPHOR, RED, Shape, text_style};
use crate::net::{Advert, SurveyResult};

const ADD_BUTTON: Shape = Shape::rectangle(10.0, 34.0, 300.0, 26.0);
const SAVED: Shape = Shape::rectangle(10.0, 64.0, 300.0, 138.0);
const SAVED_SHOWN: usize = 4;
const LISTED_TOP: f32 = 32.0;
const LISTED_SHOWN: usize = 5;
const ROW_PITCH: f32 = 35.0;
/// Up to the first ping a match feels local. Past the second, shots must be led by eye.
const PING_GRADES_MS: [u16; 2] = [80, 200];

pub fn lay_out_saved(layout: &mut PageLayout, view: &MenuView) {
    let servers = &view.profile.servers;
    let visible = layout.visible_range(servers.len(), SAVED_SHOWN);
    layout.heading(view, "SERVERS");
    let shown =
        layout.begin_changing_buttons(1 + 2 * visible.len(), usize::from(!servers.is_empty()));
    let is_full = servers.len() >= MAX_SERVERS;
    let add = if is_full {
        MenuAction::Refuse
    } else {
        MenuAction::Open(Page::Keyboard(TextField::Address))
    };
    layout.button(ADD_BUTTON, "Add an address", add);
    let mut help = match servers.len() {
        _ if is_full => full_list(),
        0 => "The game comes with no server. Anybody can run one on a computer, and give you its address.".into(),
        _ => "Type another server's address. The game remembers it.".into(),
    };
    for (row, index) in visible.enumerate() {
        let top = SAVED.corner().y + ROW_PITCH * row as f32;
        let address = &servers[index];
        let mut surveyed = view.comms.session.surveyed_servers().iter();
        let result = (surveyed.find(|it| it.address == *address))
            .map_or(&SurveyResult::Asking, |server| &server.result);
        let call = MenuAction::Online(OnlineAction::ConnectToServer(index));
        let address = ellipsize(view, address, 140.0);
        let line = add_server(layout, view, top, (&address, result), call);
        let forget = MenuAction::Online(OnlineAction::ForgetServer(index));
        layout.blank_button(side_button(top), ButtonRole::Item, "Forget", forget);
        layout.label(side_button(top), RED, "Forget");
        match shown.checked_sub(1 + 2 * row) {
            Some(0) => help = line,
            Some(1) => help = format!("Take {address} off the list."),
            _ => {}
        }
    }
    if servers.is_empty() {
        layout.label(SAVED, DIM, "You have typed none yet.");
    }
    layout.pager(view, servers.len(), SAVED_SHOWN);
    layout.footer(view, Some(("Back", MenuAction::Back)));
    let title = if view.comms.session.is_in_browser() {
        "Servers"
    } else {
        "Server or direct address"
    };
    layout.banner(view, "MULTIPLAYER", title);
    layout.caption(view, &help);
}

pub fn lay_out_listed(layout: &mut PageLayout, view: &MenuView) {
    let servers = view.comms.session.surveyed_servers();
    let saved = &view.profile.servers;
    let visible = layout.visible_range(servers.len(), LISTED_SHOWN);
    layout.heading(view, "OTHER SERVERS");
    let shown = layout.begin_changing_buttons(2 * visible.len(), 0);
    for (row, index) in visible.enumerate() {
        let top = LISTED_TOP + ROW_PITCH * row as f32;
        let server = &servers[index];
        // Until it has been looked up, a stranger's address may yet lead into the player's network.
        let is_checked = matches!(
            server.result,
            SurveyResult::Answered { .. } | SurveyResult::Silent
        );
        let allowed = |is_allowed, action| {
            if is_allowed {
                MenuAction::Online(action)
            } else {
                MenuAction::Refuse
            }
        };
        let address = ellipsize(view, &view.comms.inbox.clean_text(&server.address), 140.0);
        let call = allowed(is_checked, OnlineAction::ConnectToListed(index));
        let line = add_server(layout, view, top, (&address, &server.result), call);

        let is_kept = saved.iter().any(|it| is_same(it, &server.address));
        let is_full = saved.len() >= MAX_SERVERS;
        let may_keep = is_checked && !is_kept && !is_full;
        let keep = allowed(may_keep, OnlineAction::KeepListed(index));
        let colour = layout.blank_button(side_button(top), ButtonRole::Plain, "Keep", keep);
        let (word, colour, keep_help) = match () {
            () if is_kept => ("Kept", PHOSPHOR, "It is among your servers.".into()),
            () if is_full => ("Keep", DIM, full_list()),
            () if !is_checked => ("Keep", DIM, line.clone()),
            () => ("Keep", colour, format!("Add {address} to your servers.")),
        };
        layout.label(side_button(top), colour, word);
        match shown.checked_sub(2 * row) {
            Some(0) => layout.caption(view, &line),
            Some(1) => layout.caption(view, &keep_help),
            _ => {}
        }
    }
    layout.pager(view, servers.len(), LISTED_SHOWN);
    let back = MenuAction::Online(OnlineAction::Cancel);
    layout.footer(view, Some(("Back", back)));
    layout.banner(view, "NAMED BY THE SERVER THAT YOU CALLED", "Other servers");
}

fn full_list() -> String {
    format!("{MAX_SERVERS} are the most. Forget one to add another.")
}

fn side_button(top: f32) -> Shape {
    Shape::rectangle(262.0, top, 48.0, 31.0)
}

/// Adds a server's button, and returns a line that describes it.
fn add_server(
    layout: &mut PageLayout,
    view: &MenuView,
    top: f32,
    (address, result): (&str, &SurveyResult),
    call: MenuAction,
) -> String {
    let shape = Shape::rectangle(10.0, top, 248.0, 31.0);
    let colour = layout.blank_button(shape, ButtonRole::Plain, "Call", call);
    let bottom = &mut layout.bottom;
    let icon_centre = Vec2::new(27.0, shape.centre.y);
    let (name, players, is_locked, ping_ms) = match *result {
        SurveyResult::Answered {
            advert: Advert::Server(server),
            ping_ms,
        } => (
            server.name.to_string(),
            server.players,
            server.has_password,
            ping_ms,
        ),
        SurveyResult::Answered {
            advert: Advert::Room(room),
            ping_ms,
        } => (
            format!("{}'s room", room.name),
            room.players.into(),
            room.options.is_private,
            ping_ms,
        ),
        _ => {
            let (word, tint, line) = match result {
                SurveyResult::Asking => (
                    "Asking...",
                    DIM,
                    format!("Waiting for {address} to answer."),
                ),
                SurveyResult::Silent => (
                    "No answer",
                    RED,
                    format!(
                        "{address} does not answer. It may be down, or the address may be wrong."
                    ),
                ),
                SurveyResult::Unreachable(why) => {
                    ("Not found", RED, view.comms.inbox.clean_text(why))
                }
                SurveyResult::Answered { .. } => (
                    "Other version",
                    AMBER,
                    format!("{address} has another version of the game. You need the same one."),
                ),
            };
            let middle = shape.centre.y - 4.0;
            bottom.add(DrawItem::Icon(Icon::Globe, icon_centre, DIM));
            bottom.text(42.0, middle, text_style(colour), address);
            bottom.text(251.0, middle, text_style(tint).right_aligned(), word);
            return line;
        }
    };
    let icon = if is_locked { Icon::Lock } else { Icon::Globe };
    let grade = PING_GRADES_MS
        .iter()
        .filter(|&&most| ping_ms > most)
        .count();
    let [upper, lower] = [top + 6.0, top + 17.0];
    bottom.add(DrawItem::Icon(icon, icon_centre, AMBER));
    bottom.text(
        42.0,
        upper,
        text_style(colour),
        ellipsize(view, &name, 154.0),
    );
    bottom.text(42.0, lower, text_style(DIM), address);
    let here = format!("{players} here");
    bottom.text(251.0, upper, text_style(IVORY).right_aligned(), here);
    let style = text_style([PHOSPHOR, AMBER, RED][grade]).right_aligned();
    bottom.text(251.0, lower, style, format!("{ping_ms} ms"));
    if is_locked {
        format!("Call {name}. It lets in only those who know its password or code.")
    } else {
        format!("Call {name}, and see its rooms.")
    }
}
