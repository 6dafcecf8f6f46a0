//! A [`Browser`] on the simulated network. Each WebSocket is a socket there, to the URL's host and port.

use std::cell::{Cell, RefCell};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;

use super::{Browser, WebSocket, WebSocketState};
use crate::net::testing::SimHost;
use crate::net::transport::{Link, NetAddress, Network};

/// A clone is the same browser. A test opens and closes its sockets.
#[derive(Clone)]
pub struct SimBrowser(Rc<BrowserState>);

struct BrowserState {
    machine: RefCell<SimHost>,
    /// The state of each new socket.
    next: Cell<WebSocketState>,
    opened: RefCell<Vec<(String, Rc<SocketState>)>>,
}

struct SocketState {
    state: Cell<WebSocketState>,
    is_silent: Cell<bool>,
}

impl SimBrowser {
    pub fn new(machine: SimHost) -> Self {
        Self(Rc::new(BrowserState {
            machine: machine.into(),
            next: WebSocketState::Open.into(),
            opened: RefCell::default(),
        }))
    }

    /// The URL of each socket that has been asked for.
    pub fn urls(&self) -> Vec<String> {
        Vec::from_iter(self.0.opened.borrow().iter().map(|(url, _)| url.clone()))
    }

    pub fn set_new_sockets(&self, state: WebSocketState) {
        self.0.next.set(state);
    }

    pub fn set_last_socket(&self, state: WebSocketState) {
        self.0.opened.borrow().last().unwrap().1.state.set(state);
    }

    /// The last socket stays open, but nothing more comes on it.
    pub fn silence_last_socket(&self) {
        self.0.opened.borrow().last().unwrap().1.is_silent.set(true);
    }
}

impl Browser for SimBrowser {
    fn open(&self, url: &str) -> Result<Box<dyn WebSocket>, String> {
        let server = url.split('/').nth(2).unwrap().parse().ok();
        let any = (Ipv4Addr::UNSPECIFIED, 0).into();
        let (link, _) = self.0.machine.borrow_mut().udp(any)?;
        let shared = Rc::new(SocketState {
            state: server
                .map_or(WebSocketState::Failed, |_| self.0.next.get())
                .into(),
            is_silent: false.into(),
        });
        self.0
            .opened
            .borrow_mut()
            .push((url.into(), shared.clone()));
        Ok(Box::new(SimWebSocket {
            link,
            server,
            shared,
        }))
    }

    fn entropy(&self) -> [u8; 32] {
        self.0.machine.borrow_mut().entropy()
    }
}

struct SimWebSocket {
    link: Box<dyn Link>,
    server: Option<SocketAddr>,
    shared: Rc<SocketState>,
}

impl WebSocket for SimWebSocket {
    fn state(&self) -> WebSocketState {
        self.shared.state.get()
    }

    fn send(&mut self, bytes: &[u8]) {
        assert_eq!(self.state(), WebSocketState::Open);
        self.link.send(NetAddress::Ip(self.server.unwrap()), bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let (_, length) = self.link.receive(buffer)?;
        (self.state() == WebSocketState::Open && !self.shared.is_silent.get()).then_some(length)
    }
}
