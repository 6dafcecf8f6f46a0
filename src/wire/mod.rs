//! Lines that carry messages over datagrams, for a game that this module knows nothing of.
//!
//! A shell lends a [`Network`], which makes a [`Link`]; an [`Exchange`] on that link makes and takes
//! calls. Time is the count of [`Exchange::tick`]s. docs/protocol.md has the formats and the limits.
//!
//! | Module | Holds |
//! |---|---|
//! | `exchange`, `circuit` | All the lines on a link; and one, from its call to its goodbye |
//! | `door` | Who may open a line: cookies and limits |
//! | `notice` | The datagrams that pass before there is a line |
//! | `seal` | The header of a line's datagrams: their tag, their order and the round trip |
//! | `channels`, `vet` | A line's two channels, and the check of what reaches renet |
//! | `link`, `sockets`, `ether` | What a shell lends; that on `std::net`; and that in memory |

mod channels;
mod circuit;
mod door;
mod ether;
mod exchange;
mod link;
mod notice;
mod seal;
mod sockets;
#[cfg(test)]
mod tests;
mod vet;

pub use bytes::Bytes;
pub use channels::{Channel, MAX_MESSAGE};
pub use circuit::Why;
pub use door::Limits;
pub use ether::{Aerial, Ether, Traffic, Weather};
pub use exchange::{Event, Exchange, Line};
pub use link::{Address, Link, MAX_ADVERT, MAX_DATAGRAM, Network, Station};
pub use sockets::Sockets;

/// A count of ticks since an exchange was made.
type Tick = u64;

const TICKS_PER_SECOND: Tick = 60;
