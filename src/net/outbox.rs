//! Who a host's guests are, what it has to send them, and how often each may speak.

use std::fmt;

use super::SECOND;
use super::protocol::{Refusal, ServerMessage};
use crate::net::transport::ConnectionId;

/// A guest may say this many things at once, and then one a second.
const BURST_MESSAGES: u32 = 5;

/// Who is on a line, or in the host's own game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClientId {
    Local,
    Remote(ConnectionId),
}

/// How much a guest has said lately, in ticks of silence owed.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter(u32);

impl RateLimiter {
    pub fn tick(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }

    /// Says whether there is enough for one more.
    pub fn try_spend(&mut self) -> bool {
        let has_enough = self.0 <= (BURST_MESSAGES - 1) * SECOND;
        self.0 += if has_enough { SECOND } else { 0 };
        has_enough
    }
}

/// What a host has to send, and to log.
#[derive(Default)]
pub struct Outbox {
    pub messages: Vec<(ClientId, ServerMessage)>,
    /// Kept only by a host that has one.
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
