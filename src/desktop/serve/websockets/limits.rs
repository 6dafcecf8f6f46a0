//! How many sockets there may be, and for how long each may say nothing.

use std::time::Duration;

use crate::net::transport::ConnectionLimits;

/// Sockets beyond a machine's connections, so that the game itself can say that it has too many.
const SPARE_SOCKETS: usize = 8;
/// A player opens one socket to list a server, one to join it, and more if their network fails.
const NEW_SOCKETS_PER_PLACE: usize = 4;
/// The files and sockets that the rest of the server needs.
const OTHER_FILES: usize = 96;
/// Over twice the silence after which the game gives up on a player.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SocketLimits {
    pub total: usize,
    /// The most from one machine.
    pub per_address: usize,
    /// The most that one machine may open in each `patience`, since each may send a burst.
    pub new_per_address: usize,
    /// The time that a socket has for its whole request, and then for each datagram.
    pub patience: Duration,
}

impl SocketLimits {
    /// A game that only shows the server in its list holds a socket too, so there are twice as many as
    /// connections. One machine can never have over half.
    pub fn for_connections(connections: ConnectionLimits) -> Self {
        let per_address = connections.per_address.min(connections.total) + SPARE_SOCKETS;
        Self {
            total: 2 * (connections.total + SPARE_SOCKETS),
            per_address,
            new_per_address: NEW_SOCKETS_PER_PLACE * per_address,
            patience: PATIENCE,
        }
    }

    /// Asks the system to allow that many open files, and lowers the limits to what it does allow.
    pub fn fitted_to_system(self) -> Self {
        let wanted = (self.total + OTHER_FILES) as u64;
        let allowed = rlimit::increase_nofile_limit(wanted).map_or(wanted, |it| it.min(wanted));
        self.fitted_to(allowed as usize)
    }

    fn fitted_to(self, open_files: usize) -> Self {
        let total = open_files.saturating_sub(OTHER_FILES);
        Self {
            total,
            per_address: self.per_address.min(total.div_ceil(2)),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_machine_has_no_more_than_half_of_what_the_system_allows() {
        let wanted = SocketLimits::for_connections(ConnectionLimits {
            total: 1016,
            per_address: 500,
        });
        assert_eq!(wanted.fitted_to(wanted.total + OTHER_FILES), wanted);
        let fitted = wanted.fitted_to(256);
        assert_eq!((fitted.total, fitted.per_address), (160, 80));
    }
}
