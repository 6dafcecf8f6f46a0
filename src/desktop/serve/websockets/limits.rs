//! How many sockets there may be, and for how long each may say nothing.

use std::time::Duration;

use crate::net::transport::ConnectionLimits;

/// Sockets beyond a machine's connections, so that the game itself can say that it has too many.
const SPARE_SOCKETS: usize = 8;
/// The files and sockets that the rest of the server needs.
const OTHER_FILES: usize = 96;
/// Over twice the silence after which the game gives up on a player.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SocketLimits {
    pub total: usize,
    /// The most from one machine.
    pub per_address: usize,
    /// The time that a socket has for its whole request, and then for each datagram.
    pub patience: Duration,
}

impl SocketLimits {
    /// A game that only shows the server in its list holds a socket too, so there are twice as many as
    /// connections. One machine can never have over half.
    pub fn for_connections(connections: ConnectionLimits) -> Self {
        Self {
            total: 2 * (connections.total + SPARE_SOCKETS),
            per_address: connections.per_address.min(connections.total) + SPARE_SOCKETS,
            patience: PATIENCE,
        }
    }

    /// Asks the system to allow that many open files, and lowers the total to what it does allow.
    pub fn fitted_to_system(self) -> Self {
        let wanted = (self.total + OTHER_FILES) as u64;
        let allowed = rlimit::increase_nofile_limit(wanted).map_or(wanted, |it| it.min(wanted));
        let total = (allowed as usize).saturating_sub(OTHER_FILES);
        Self { total, ..self }
    }
}
