//! A link made of one WebSocket for each server, and what the player is told when one fails.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Poll;

use super::{CLOSE_BAD_PROXY, CLOSE_BUSY, Dialler, SERVERS_ONLY, WebSocket, WebSocketState};
use crate::net::transport::{DisconnectReason, Link, NetAddress};
use crate::net::{SECOND, SessionFailure};

/// A browser would wait for minutes. After many failures it also delays a try by up to 5 s.
const OPENING_TICKS: u32 = 20 * SECOND;
/// When a phone changes networks its sockets fall silent, but do not close.
const SILENT_TICKS: u32 = 6 * SECOND;

/// A socket that has failed stays so: trying again takes a new link.
pub struct WebSocketLink {
    dialler: Rc<Dialler>,
    /// An error is a sentence for the player.
    calls: BTreeMap<NetAddress, Result<Call, String>>,
}

struct Call {
    url: String,
    socket: Box<dyn WebSocket>,
    /// Since it began to open, opened, or last had a message.
    quiet_ticks: u32,
    is_open: bool,
}

impl WebSocketLink {
    pub(super) fn new(dialler: Rc<Dialler>) -> Self {
        Self {
            dialler,
            calls: BTreeMap::new(),
        }
    }

    fn call(&mut self, to: NetAddress) -> &mut Result<Call, String> {
        (self.calls.entry(to)).or_insert_with(|| Call::start(&self.dialler, to))
    }
}

impl Link for WebSocketLink {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        if let Ok(call) = self.call(to)
            && call.socket.state() == WebSocketState::Open
        {
            call.socket.send(bytes);
        }
    }

    /// An endpoint reads until nothing is left, once a tick, so that is when time passes here. It also
    /// means that a server's last words are read before its socket counts as closed.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        for (&from, call) in &mut self.calls {
            if let Ok(call) = call
                && let Some(length) = call.socket.receive(buffer)
            {
                call.quiet_ticks = 0;
                return Some((from, length));
            }
        }
        for call in self.calls.values_mut() {
            if let Ok(Err(why)) = call.as_mut().map(Call::tick) {
                *call = Err(why);
            }
        }
        None
    }

    fn reach(&mut self, to: NetAddress) -> Poll<Result<(), String>> {
        match self.call(to) {
            Ok(call) if call.is_open => Poll::Ready(Ok(())),
            Ok(_) => Poll::Pending,
            Err(why) => Poll::Ready(Err(why.clone())),
        }
    }

    fn is_broken(&self) -> bool {
        self.calls.values().any(Result::is_err)
    }
}

impl Call {
    fn start(dialler: &Dialler, to: NetAddress) -> Result<Self, String> {
        let NetAddress::Ip(to) = to else {
            return Err(SERVERS_ONLY.into());
        };
        let url = dialler.urls.borrow().get(usize::from(to.port())).cloned();
        let url = url.ok_or(SERVERS_ONLY)?;
        let socket = dialler.browser.open(&url);
        Ok(Self {
            socket: socket.map_err(|why| format!("The browser will not call {url}: {why}"))?,
            url,
            quiet_ticks: 0,
            is_open: false,
        })
    }

    fn tick(&mut self) -> Result<(), String> {
        self.quiet_ticks += 1;
        match self.socket.state() {
            WebSocketState::Opening if self.quiet_ticks < OPENING_TICKS => Ok(()),
            WebSocketState::Open if !self.is_open => {
                self.is_open = true;
                self.quiet_ticks = 0;
                Ok(())
            }
            WebSocketState::Open if self.quiet_ticks < SILENT_TICKS => Ok(()),
            WebSocketState::Open => Err(format!("{} does not answer the game.", self.url)),
            WebSocketState::Opening | WebSocketState::Failed => Err(self.never_opened()),
            WebSocketState::Closed(CLOSE_BUSY) => {
                Err(SessionFailure::from(DisconnectReason::Busy).to_string())
            }
            WebSocketState::Closed(CLOSE_BAD_PROXY) => {
                Err("The server's proxy is set up wrongly. \
                 Tell its operator, whose log says how."
                    .into())
            }
            WebSocketState::Closed(_) => Err("The connection to the server has closed.".into()),
        }
    }

    fn never_opened(&self) -> String {
        let url = &self.url;
        let or_tls = if url.starts_with("wss:") {
            ", or have no valid certificate"
        } else {
            ""
        };
        format!(
            "No WebSocket opened at {url}. The server may be down, or take no browsers{or_tls}."
        )
    }
}
