//! A host's outgoing messages, the ids of its clients, and the limit on how often each may chat.

use std::fmt;

use super::SECOND;
use super::protocol::{Refusal, ServerMessage};
use crate::net::transport::ConnectionId;

/// A client may send this many chat messages or list requests at once, and then one a second.
const BURST_MESSAGES: u32 = 5;

/// A host's client: the player in the host's own game, or one on a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClientId {
    Local,
    Remote(ConnectionId),
}

/// A leaky bucket. It holds the ticks of silence that a client owes.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter(u32);

impl RateLimiter {
    pub fn tick(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }

    /// Returns whether one more message is allowed, and counts it if so.
    pub fn try_spend(&mut self) -> bool {
        let has_enough = self.0 <= (BURST_MESSAGES - 1) * SECOND;
        self.0 += if has_enough { SECOND } else { 0 };
        has_enough
    }
}

/// The messages that a host has yet to send, and the lines that it has yet to log.
#[derive(Default)]
pub struct Outbox {
    pub messages: Vec<(ClientId, ServerMessage)>,
    /// Only a server keeps a log.
    pub log: Option<Vec<String>>,
}

impl Outbox {
    pub fn send(&mut self, to: ClientId, message: ServerMessage) {
        self.messages.push((to, message));
    }

    pub fn refuse(&mut self, client_id: ClientId, refusal: Refusal) {
        self.send(client_id, ServerMessage::Refused(refusal));
    }

    pub fn log(&mut self, line: fmt::Arguments) {
        self.log
            .iter_mut()
            .for_each(|log| log.push(line.to_string()));
    }
}
