//! A request to browse, host or connect, kept so that it can be retried.

use crate::app::options::{NetTarget, Options};
use crate::net::{
    Credentials, HostAddress, JoinRequest, NetSession, NetworkKind, RoomCode, RoomOptions,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectRequest {
    /// Look for rooms nearby.
    Browse(NetworkKind),
    /// Host a room in the player's own game.
    Host(NetworkKind, Option<RoomCode>),
    /// Connect to a host, to join a room or with `None` to list its rooms.
    Connect(HostAddress, Option<JoinRequest>),
}

impl ConnectRequest {
    /// The request that the command line makes, if any.
    pub fn from_options(options: &Options) -> Option<Self> {
        Some(match options.net_target.as_ref()? {
            NetTarget::Join(address) => Self::Connect(
                HostAddress::Named(address.clone()),
                Some(options.room.map_or(JoinRequest::QUICK_MATCH, |code| {
                    JoinRequest::RoomOrNew(code, RoomOptions::PRIVATE)
                })),
            ),
            NetTarget::Host(kind) => Self::Host(*kind, options.room),
            NetTarget::Nearby(kind) => Self::Browse(*kind),
        })
    }

    /// Starts the request, in place of whatever the session was doing.
    pub fn start(&self, session: &mut NetSession) {
        match self {
            Self::Browse(kind) => session.browse(*kind),
            Self::Host(kind, code) => {
                let options = RoomOptions {
                    is_private: code.is_some(),
                    ..RoomOptions::default()
                };
                session.host(*kind, *code, options)
            }
            Self::Connect(address, request) => {
                session.connect(address.clone(), *request, Credentials::default())
            }
        }
    }
}
