//! The pages of a session that has given up: why, and what the player can do about it.

use glam::Vec2;

use super::rooms::{CANCEL, banner};
use crate::app::screens::ConnectRequest;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, OnlineAction, Page};
use crate::app::screens::menus::session::missing_text;
use crate::app::screens::menus::widgets::{ellipsize, grid_cell, key_in_groups, paragraph};
use crate::app::ui::menu::{DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, RED, Shape, text_style};
use crate::net::transport::Fingerprint;
use crate::net::{JoinRequest, Refusal, SessionFailure};

const REASON: Shape = Shape::rectangle(10.0, 34.0, 300.0, 124.0);
const CHOICES: Shape = Shape::rectangle(10.0, 164.0, 300.0, 38.0);
const RETRY: MenuAction = MenuAction::Online(OnlineAction::Retry);

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, failure: &SessionFailure) {
    let (heading, icon) = match failure {
        SessionFailure::KeyChanged(_) => ("A CHANGED KEY", Icon::Key),
        SessionFailure::ServerRestarted => ("SERVER RESTARTED", Icon::Globe),
        SessionFailure::Refused(Refusal::Closing) => ("SERVER CLOSED", Icon::Globe),
        SessionFailure::Refused(Refusal::Idle) => ("MOVED OUT", Icon::Hatch),
        SessionFailure::MapRefused(_) => ("MAP REFUSED", Icon::Hatch),
        _ if is_final(failure) => ("TURNED OUT", Icon::Hatch),
        _ if missing_text(failure).is_some() => ("LOCKED", Icon::Lock),
        _ => ("NO CONTACT", Icon::Aerial),
    };
    layout.heading(view, heading);
    add_reason(layout, view, icon, &failure.to_string());
    layout.begin_buttons(0);
    let [left, right] = [0, 1].map(|half| grid_cell(CHOICES, [2, 1], half));
    if let SessionFailure::KeyChanged(key) = *failure {
        // Going back has the focus, so that a hasty press trusts nothing.
        layout.button(left, "Go back", CANCEL);
        let trust = MenuAction::Online(OnlineAction::TrustKey(key));
        layout.button(right, "Trust the new key", trust);
        compare_keys(layout, view, key);
    } else if is_final(failure) {
        layout.button(CHOICES, "Back", CANCEL);
    } else {
        let (label, action) = remedy(view, failure);
        layout.button(right, label, action);
        layout.button(left, "Back", CANCEL);
    }
    layout.footer(view, Some(("Back", CANCEL)));
    banner(layout, view);
    if has_lost_rooms(failure) && is_rejoining(view) {
        let help = "Once the server is back, Rejoin opens your room again under the same code, \
            where the others can join you.";
        layout.caption(view, help);
    }
}

/// Whether trying again could only be refused again.
fn is_final(failure: &SessionFailure) -> bool {
    use Refusal::{Banned, Barred, KickedByOwner, KickedByVote};
    matches!(
        failure,
        SessionFailure::Refused(Banned | Barred | KickedByOwner | KickedByVote)
    )
}

fn has_lost_rooms(failure: &SessionFailure) -> bool {
    matches!(
        failure,
        SessionFailure::ServerRestarted | SessionFailure::Refused(Refusal::Closing)
    )
}

fn last_join(view: &MenuView) -> Option<JoinRequest> {
    match view.comms.connect_requests.last()? {
        ConnectRequest::Connect(_, join) => *join,
        _ => None,
    }
}

fn is_rejoining(view: &MenuView) -> bool {
    matches!(last_join(view), Some(JoinRequest::RoomOrNew(..)))
}

/// The button that may yet get the player in.
fn remedy(view: &MenuView, failure: &SessionFailure) -> (&'static str, MenuAction) {
    let type_in = |field| MenuAction::Open(Page::Keyboard(field));
    match (failure, missing_text(failure)) {
        (_, Some(field)) => ("Type it", type_in(field)),
        // The room has closed while the player was away, as on a phone that sent its link.
        (SessionFailure::Refused(Refusal::NoSuchRoom), _) if is_rejoining(view) => {
            ("Rejoin", RETRY)
        }
        (SessionFailure::Refused(Refusal::NoSuchRoom), _) => {
            ("Type another", type_in(TextField::Code))
        }
        (SessionFailure::Refused(Refusal::Idle), _) => ("Rejoin", RETRY),
        _ if has_lost_rooms(failure) && is_rejoining(view) => ("Rejoin", RETRY),
        _ => ("Try again", RETRY),
    }
}

fn add_reason(layout: &mut PageLayout, view: &MenuView, icon: Icon, why: &str) {
    let bottom = &mut layout.bottom;
    bottom.add(DrawItem::Plate(NinePatch::Glass, REASON));
    let lines: Vec<_> = view.ui.font().wrap(why, 270.0).collect();
    let top = REASON.centre.y + 14.0 - lines.len() as f32 * LINE / 2.0;
    bottom.add(DrawItem::Icon(icon, Vec2::new(160.0, top - 20.0), RED));
    for (row, line) in lines.into_iter().enumerate() {
        let line = ellipsize(view, line, 280.0);
        bottom.text(
            160.0,
            top + row as f32 * LINE,
            text_style(IVORY).centred(),
            line,
        );
    }
}

fn compare_keys(layout: &mut PageLayout, view: &MenuView, new: Fingerprint) {
    let old = (view.comms.called_address()).and_then(|it| view.comms.known_servers.key(it));
    let top = &mut layout.top;
    top.plate(NinePatch::Card, 10.0, 100.0, 380.0, 130.0);
    let keys = [
        ("It had", old.map(|key| key.fingerprint), IVORY),
        ("It shows", Some(new), AMBER),
    ];
    for (row, (label, key, colour)) in keys.into_iter().enumerate() {
        let y = 114.0 + 18.0 * row as f32;
        top.text(24.0, y, text_style(DIM), label);
        top.text(
            84.0,
            y,
            text_style(colour),
            key.map(key_in_groups).unwrap_or_default(),
        );
    }
    let advice = "Your name, your room's code and your password have not been sent to it. \
        Whoever holds the new key could read them, and all that you say there. Ask the operator \
        whether the key is theirs before you trust it.";
    paragraph(top, view, Vec2::new(24.0, 160.0), 352.0, IVORY, advice);
}
