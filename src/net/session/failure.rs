//! Why a session has given up, and what the player is told.

use std::fmt;

use crate::net::protocol::PROTOCOL_VERSION;
use crate::net::refusal::Refusal;
use crate::net::transport::{DisconnectReason, Fingerprint};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionFailure {
    Refused(Refusal),
    /// The host showed this key in place of the expected one. It was sent no name, code or password.
    KeyChanged(Fingerprint),
    ServerRestarted,
    HostLost,
    /// The room's custom map can't be played, for this cause, which has been filtered.
    MapRefused(String),
    /// A sentence for the player.
    Network(String),
}

impl fmt::Display for SessionFailure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(out),
            Self::KeyChanged(_) => out.write_str(
                "The server's key has changed. Its operator may have set it up again, or somebody \
                 may be posing as it.",
            ),
            Self::ServerRestarted => out.write_str("The server has restarted, and lost its rooms."),
            Self::HostLost => out.write_str("The connection to the host was lost."),
            Self::MapRefused(cause) => write!(out, "The host's map can't be played: {cause}"),
            Self::Network(why) => out.write_str(why),
        }
    }
}

impl From<DisconnectReason> for SessionFailure {
    fn from(reason: DisconnectReason) -> Self {
        Self::Network(match reason {
            DisconnectReason::NoAnswer => {
                "Nobody answered. Check the address, and that the host is running.".into()
            }
            DisconnectReason::Version { theirs } => {
                let age = if theirs > PROTOCOL_VERSION {
                    "a newer"
                } else {
                    "an older"
                };
                format!(
                    "The host has {age} version of the game (protocol {theirs}; yours is \
                     {PROTOCOL_VERSION}). You need the same one."
                )
            }
            DisconnectReason::Busy => "The host has too many connections. Try again soon.".into(),
            DisconnectReason::TimedOut
            | DisconnectReason::ClosedByPeer
            | DisconnectReason::Replaced
            | DisconnectReason::ProtocolViolation => return Self::HostLost,
        })
    }
}
