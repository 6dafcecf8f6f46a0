//! Encrypted connections that carry messages over datagrams. This module knows nothing of the game.
//!
//! A front end lends a [`Network`], which opens a [`Link`]. An [`Endpoint`] on that link opens and
//! accepts connections. Time is the count of [`Endpoint::tick`]s. `docs/developing/protocol.md` has
//! the formats and the limits.
//!
//! | Part | Module | Holds |
//! |---|---|---|
//! | What it is given | `link`, `worker` | The traits that a front end implements |
//! | | `address`, `identity` | Where a peer is, and who |
//! | The endpoint | `endpoint`, `table` | All the connections on a link |
//! | | `context` | What they share: the links, the clock and the worker |
//! | | `connection` | One connection, from its handshake to its disconnect |
//! | | `path` | Where a client is sent to, when its address changes |
//! | The handshake | `handshake` | Its packets, and those of the search for games |
//! | | `cookie`, `gate` | Who may start one, and how often |
//! | | `initiator`, `responder` | The client's steps and the host's |
//! | | `noise` | The key exchange, which runs on the worker |
//! | A datagram | `cipher` | Its header, its encryption and the replay window |
//! | | `round_trip`, `bandwidth` | How long datagrams take, and how many may pass |
//! | | `parts` | What its body holds |
//! | Messages | `channels`, `reliable`, `bulk` | The three channels |

mod address;
mod bandwidth;
mod bulk;
mod channels;
mod cipher;
mod connection;
mod context;
mod cookie;
mod endpoint;
mod gate;
mod handshake;
mod identity;
mod initiator;
mod link;
mod noise;
mod parts;
mod path;
mod reliable;
mod responder;
mod round_trip;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub use address::{Machine, NetAddress};
pub use bulk::MAX_BULK_BYTES;
pub use bytes::Bytes;
pub use channels::NetChannel;
pub use connection::DisconnectReason;
pub use endpoint::{Endpoint, TransportEvent};
pub use gate::ConnectionLimits;
pub use identity::{Fingerprint, Identity};
pub use link::{Link, MAX_ADVERT_BYTES, MAX_DATAGRAM_BYTES, Network, WirelessHost};
pub use parts::MAX_MESSAGE;
pub use table::ConnectionId;
pub use worker::{Job, Worker};

/// A count of ticks since an endpoint was made.
pub(super) type Tick = u64;

pub(super) const TICKS_PER_SECOND: Tick = 60;
