//! Lines that carry messages over datagrams, for a game that this module knows nothing of.
//!
//! A shell lends a [`Network`], which makes a [`Link`]; an [`Endpoint`] on that link makes and takes
//! calls. Time is the count of [`Endpoint::tick`]s. docs/protocol.md has the formats and the limits.
//!
//! | Module | Holds |
//! |---|---|
//! | `exchange`, `circuit` | All the lines on a link; and one, from its call to its goodbye |
//! | `door` | Who may open a line: cookies and limits |
//! | `notice` | The datagrams that pass before there is a line |
//! | `seal` | The header of a line's datagrams: their tag, their order and the round trip |
//! | `channels`, `vet` | A line's two channels, and the check of what reaches renet |
//! | `link`, `sockets`, `ether` | What a shell lends; that on `std::net`; and that in memory |

mod auth;
mod channels;
mod connection;
mod endpoint;
mod gate;
mod handshake;
mod link;
mod sim_network;
mod sockets;
#[cfg(test)]
mod tests;
mod validate;

pub use bytes::Bytes;
pub use channels::{MAX_MESSAGE, NetChannel};
pub use connection::DisconnectReason;
pub use endpoint::{ConnectionId, Endpoint, TransportEvent};
pub use gate::ConnectionLimits;
pub use link::{Link, MAX_ADVERT_BYTES, MAX_DATAGRAM_BYTES, NetAddress, Network, WirelessHost};
pub use sim_network::{LinkConditions, SimHost, SimNetwork, Traffic};
pub use sockets::Sockets;

/// A count of ticks since an exchange was made.
type Tick = u64;

const TICKS_PER_SECOND: Tick = 60;
