//! The pages of network play.

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::net::SessionStatus;

pub mod connect;
pub mod lobby;
pub mod privacy;
mod rooms;
pub mod scores;

/// Lays out the page that suits the session's status.
pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    match view.comms.session.status() {
        SessionStatus::Offline | SessionStatus::Connecting | SessionStatus::Surveying => {
            rooms::connecting(layout, view)
        }
        SessionStatus::Browsing => rooms::browsing(layout, view),
        SessionStatus::InRoom => lobby::lay_out(layout, view),
        SessionStatus::Reconnecting => rooms::reconnecting(layout, view),
        SessionStatus::Failed(why) => rooms::failed(layout, view, &why.to_string()),
    }
}
