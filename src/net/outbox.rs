//! The outgoing messages of a host or of one of its rooms, and the ids of its clients.

use std::fmt;

use super::protocol::ServerMessage;
use super::refusal::Refusal;
use crate::net::transport::ConnectionId;

/// A host's client: the player in the host's own game, or one on a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClientId {
    Local,
    Remote(ConnectionId),
}

/// The messages that have yet to be sent, and the lines that have yet to be logged.
pub struct Outbox {
    pub messages: Vec<(ClientId, ServerMessage)>,
    /// Only a server keeps a log.
    log: Option<Vec<String>>,
}

impl Outbox {
    pub fn new(keeps_log: bool) -> Self {
        Self {
            messages: Vec::new(),
            log: keeps_log.then(Vec::new),
        }
    }

    pub fn keeps_log(&self) -> bool {
        self.log.is_some()
    }

    pub fn send(&mut self, to: ClientId, message: ServerMessage) {
        self.messages.push((to, message));
    }

    /// The host disconnects the client once it has sent this.
    pub fn refuse(&mut self, client_id: ClientId, refusal: Refusal) {
        self.send(client_id, ServerMessage::Refused(refusal));
    }

    pub fn log(&mut self, line: fmt::Arguments) {
        if let Some(log) = &mut self.log {
            log.push(line.to_string());
        }
    }

    /// Moves another outbox's lines to the end of this one's.
    pub fn take_log_of(&mut self, other: &mut Self) {
        if let Some((log, lines)) = self.log.as_mut().zip(other.log.as_mut()) {
            log.append(lines);
        }
    }

    pub fn drain_log(&mut self) -> impl Iterator<Item = String> {
        self.log.iter_mut().flat_map(|log| log.drain(..))
    }
}
