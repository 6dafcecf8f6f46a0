//! The pages of network play.

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::net::SessionStatus;

pub mod connect;
mod failure;
pub mod invite;
pub mod lobby;
pub mod lounge;
mod maps;
pub mod privacy;
pub mod room_texts;
mod rooms;
pub mod scores;
pub mod servers;
mod watching;

/// Lays out the page that suits the session's status.
pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    match view.comms.session.status() {
        SessionStatus::Offline | SessionStatus::Connecting => rooms::connecting(layout, view),
        SessionStatus::Surveying => servers::lay_out_listed(layout, view),
        SessionStatus::Browsing => rooms::browsing(layout, view),
        SessionStatus::InRoom if view.comms.is_in_lounge() => lounge::lay_out(layout, view),
        SessionStatus::InRoom => lobby::lay_out(layout, view),
        SessionStatus::Watching => watching::lay_out(layout, view),
        SessionStatus::Reconnecting => rooms::reconnecting(layout, view),
        SessionStatus::Failed(why) => failure::lay_out(layout, view, &why),
    }
}
