//! Network play: rooms, and a match that one host runs and its guests see.
//!
//! A [`Host`] keeps rooms, on a [`Server`] or in a player's own game. Each room has a `lobby`, and
//! at times a `bout`, of which each guest gets `snapshot`s. A player's [`Session`] finds a room and
//! stays in it whatever becomes of its host, and their [`Replica`] turns snapshots into a battle to
//! draw. `protocol` has all that is said, and `docs/protocol.md` the reasons.

mod atlas;
mod bout;
mod clock;
mod deckhand;
mod exact;
mod helm;
mod host;
mod lobby;
mod post;
mod prediction;
mod protocol;
pub mod regatta;
mod replica;
mod room;
mod server;
mod session;
mod snapshot;
#[cfg(test)]
mod tests;

pub use deckhand::Deckhand;
pub use lobby::{Choice, Fixture, Results, Rig, Roster, tidy_name};
pub use protocol::{Advert, Code, PORT, Want, code};
pub use replica::Replica;
pub use room::Rules;
pub use server::Server;
pub use session::{Door, Listing, Mail, Reach, Session, Status, split_address};
pub use snapshot::Act;

pub use crate::contest::team_of;
use crate::maths::TICKS_PER_SECOND as SECOND;
