//! What a session is sent to do, kept so that it can be done again.

use crate::net::{Code, Door, Reach, Session, Want};
use crate::options::{Options, Venue};

/// A way to other players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// To look for rooms nearby.
    Browse(Reach),
    /// To make one in the player's own game.
    Host(Reach, Option<Code>),
    /// To call a host, for a room or for its list of rooms.
    Call(Door, Option<Want>),
}

impl Errand {
    /// The one that a run starts on.
    pub fn of(options: &Options) -> Option<Self> {
        Some(match options.venue.as_ref()? {
            Venue::Join(address) => Self::Call(
                Door::Named(address.clone()),
                Some(options.room.map_or(Want::Quick, Want::RoomOrNew)),
            ),
            Venue::Host(reach) => Self::Host(*reach, options.room),
            Venue::Nearby(reach) => Self::Browse(*reach),
        })
    }

    /// Starts it, in place of whatever the session was doing.
    pub fn start(&self, session: &mut Session) {
        match self {
            Self::Browse(reach) => session.browse(*reach),
            Self::Host(reach, code) => session.host(*reach, *code),
            Self::Call(door, want) => session.call(door.clone(), *want),
        }
    }
}
