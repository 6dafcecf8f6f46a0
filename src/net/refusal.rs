//! Why a host turns a client away, and what the player is told.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    NoSuchRoom,
    /// The room was in a list, but is gone.
    RoomClosed,
    /// A player's private room was asked for without a code.
    CodeNeeded,
    RoomFull,
    NoMoreRooms,
    /// The client runs a copy of this room too, and this host is the one that gives way.
    GivesWay,
    NoRoomChosen,
    Idle,
    /// Another connection with the same key has taken the seat.
    Replaced,
    /// The client has the hosting player's own key.
    HostsKey,
    KickedByOwner,
    KickedByVote,
    /// The client was kicked from this room before.
    Barred,
    Banned,
    PasswordNeeded,
    WrongPassword,
    TooManyGuesses,
    Closing,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoSuchRoom => "There is no room with that code.",
            Self::RoomClosed => "That room has closed.",
            Self::CodeNeeded => "That room is private. Ask its host for the code.",
            Self::RoomFull => "That room is full, and has no place left to watch from.",
            Self::NoMoreRooms => "The server has no space for another room.",
            Self::GivesWay => "That player no longer hosts the room.",
            Self::NoRoomChosen => "The host hung up, because no room was chosen.",
            Self::Idle => "You were idle, so the room went on without you.",
            Self::Replaced => {
                "You have joined this room again from somewhere else. If that was somebody with \
                 a copy of your data folder, delete identity.key from the copy."
            }
            Self::HostsKey => {
                "The host has the same key as you, so one data folder is a copy of the other. \
                 Delete identity.key from the copy."
            }
            Self::KickedByOwner => "The room's owner has kicked you out.",
            Self::KickedByVote => "The others have voted to kick you out.",
            Self::Barred => "You were kicked out of that room, and can't go back.",
            Self::Banned => "You are banned from this server.",
            Self::PasswordNeeded => "This server needs a password.",
            Self::WrongPassword => "That is not this server's password.",
            Self::TooManyGuesses => {
                "Too many wrong codes or passwords have come from your address. Wait a minute."
            }
            Self::Closing => "The server is shutting down.",
        })
    }
}
