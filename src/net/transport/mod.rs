//! Connections that carry messages over datagrams. This module knows nothing of the game.
//!
//! A front end lends a [`Network`], which opens a [`Link`]. An [`Endpoint`] on that link opens and
//! accepts connections. Time is the count of [`Endpoint::tick`]s. `docs/developing/protocol.md` has
//! the formats and the limits.
//!
//! | Module | Holds |
//! |---|---|
//! | `link` | The traits that a front end implements |
//! | `identity` | The key that a player or a server is known by |
//! | `endpoint` | All the connections on a link |
//! | `connection` | One connection, from its handshake to its disconnect |
//! | `gate` | Who may connect: cookies and limits |
//! | `handshake` | The packets that belong to no connection |
//! | `auth` | A datagram's header and tag: forgery, replays and the round trip |
//! | `channels` | The reliable and unreliable channels |
//! | `validate` | The check of each packet before renet reads it |

mod auth;
mod channels;
mod connection;
mod endpoint;
mod gate;
mod handshake;
mod identity;
mod link;
#[cfg(test)]
mod tests;
mod validate;

pub use bytes::Bytes;
pub use channels::{MAX_MESSAGE, NetChannel};
pub use connection::DisconnectReason;
pub use endpoint::{ConnectionId, Endpoint, TransportEvent};
pub use gate::ConnectionLimits;
pub use identity::{Fingerprint, Identity};
pub use link::{Link, MAX_ADVERT_BYTES, MAX_DATAGRAM_BYTES, NetAddress, Network, WirelessHost};

/// A count of ticks since an endpoint was made.
pub(super) type Tick = u64;

pub(super) const TICKS_PER_SECOND: Tick = 60;
