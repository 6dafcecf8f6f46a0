//! What a session is sent to do, kept so that it can be done again.

use crate::app::options::{NetTarget, Options};
use crate::net::{HostAddress, JoinRequest, NetSession, NetworkKind, RoomCode};

/// A way to other players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectRequest {
    /// To look for rooms nearby.
    Browse(NetworkKind),
    /// To make one in the player's own game.
    Host(NetworkKind, Option<RoomCode>),
    /// To call a host, for a room or for its list of rooms.
    Connect(HostAddress, Option<JoinRequest>),
}

impl ConnectRequest {
    /// The one that a run starts on.
    pub fn from_options(options: &Options) -> Option<Self> {
        Some(match options.net_target.as_ref()? {
            NetTarget::Join(address) => Self::Connect(
                HostAddress::Named(address.clone()),
                Some(
                    options
                        .room
                        .map_or(JoinRequest::Quick, JoinRequest::RoomOrNew),
                ),
            ),
            NetTarget::Host(kind) => Self::Host(*kind, options.room),
            NetTarget::Nearby(kind) => Self::Browse(*kind),
        })
    }

    /// Starts it, in place of whatever the session was doing.
    pub fn start(&self, session: &mut NetSession) {
        match self {
            Self::Browse(kind) => session.browse(*kind),
            Self::Host(kind, code) => session.host(*kind, *code),
            Self::Connect(address, request) => session.connect(address.clone(), *request),
        }
    }
}
