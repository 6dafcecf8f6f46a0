//! A request to browse, host or connect, kept so that it can be retried.

use super::known_servers::KnownServers;
use crate::app::options::{NetTarget, Options};
use crate::net::{
    Advert, Credentials, HostAddress, JoinRequest, NetSession, NetworkKind, RoomCode, RoomListing,
    RoomOptions, ServerList,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectRequest {
    /// Look for rooms nearby.
    Browse(NetworkKind),
    /// Ask after the servers that another one lists.
    Survey(ServerList),
    /// Host a room in the player's own game.
    Host(NetworkKind, Option<RoomCode>, RoomOptions),
    /// Connect to a host, to join a room or with `None` to list its rooms.
    Connect(HostAddress, Option<JoinRequest>),
}

impl ConnectRequest {
    /// The request that the command line makes, if any.
    pub fn from_options(options: &Options) -> Option<Self> {
        let room_options = RoomOptions {
            kind: options.room_kind,
            is_private: options.room.is_some(),
        };
        Some(match options.net_target.as_ref()? {
            NetTarget::Join(address) => {
                let join = match options.room {
                    Some(code) => JoinRequest::RoomOrNew(code, room_options),
                    None => JoinRequest::Quick(options.room_kind),
                };
                Self::Connect(HostAddress::Named(address.clone()), Some(join))
            }
            NetTarget::Host(kind) => Self::Host(*kind, options.room, room_options),
            NetTarget::Nearby(kind) => Self::Browse(*kind),
        })
    }

    /// Connects to a host that was found nearby. A server is called as if its address had been
    /// typed, so that its key is checked.
    pub fn for_nearby(listing: &RoomListing, join: Option<JoinRequest>) -> Self {
        let address = match (&listing.address, listing.advert) {
            (HostAddress::Ip(address), Advert::Server(_)) => {
                HostAddress::Named(address.to_string())
            }
            (address, _) => address.clone(),
        };
        Self::Connect(address, join)
    }

    /// The address under which the host's key and password are kept.
    pub fn named_address(&self) -> Option<&str> {
        match self {
            Self::Connect(HostAddress::Named(address), _) => Some(address),
            _ => None,
        }
    }

    /// Starts the request, in place of whatever the session was doing.
    pub fn start(&self, session: &mut NetSession, known: &KnownServers) {
        match self {
            Self::Browse(kind) => session.browse(*kind),
            Self::Survey(list) => session.survey(list),
            Self::Host(kind, code, options) => session.host(*kind, *code, *options),
            Self::Connect(address, request) => {
                let credentials = (self.named_address())
                    .map_or(Credentials::default(), |address| known.credentials(address));
                session.connect(address.clone(), *request, credentials);
            }
        }
    }
}
