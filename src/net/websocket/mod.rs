//! A page's [`Network`], on which one binary WebSocket message is one datagram.
//!
//! A session sends to IP addresses, so each URL is given one that stands for it. A link opens a
//! WebSocket when it first sends to such an address.

mod link;
#[cfg(test)]
pub mod testing;

use std::cell::RefCell;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use super::transport::{Job, Link, Network, Worker};
use link::WebSocketLink;

/// The code with which a server closes a WebSocket that is one too many: "try again later".
pub const CLOSE_BUSY: u16 = 1013;
/// And one whose player's address it can't tell. It is from the range for applications.
pub const CLOSE_BAD_PROXY: u16 = 4000;

const SERVERS_ONLY: &str = "A browser can play only on a server.";

/// What a page lends of its browser.
pub trait Browser {
    /// Starts to open a WebSocket. An error is the browser's reason for not even trying.
    fn open(&self, url: &str) -> Result<Box<dyn WebSocket>, String>;

    /// Random bytes that nobody else can guess.
    fn entropy(&self) -> [u8; 32];
}

/// It never blocks, and dropping it closes it.
pub trait WebSocket {
    fn state(&self) -> WebSocketState;

    /// It is called only while the socket is open, and may drop the message.
    fn send(&mut self, bytes: &[u8]);

    /// The length of the next message, which is cut short if `buffer` is too small.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebSocketState {
    Opening,
    Open,
    /// It never opened. A browser does not tell a page why.
    Failed,
    /// It was open, and has closed with this code.
    Closed(u16),
}

pub struct WebSocketNetwork {
    page_url: String,
    dialler: Rc<Dialler>,
}

/// What a network shares with its links.
struct Dialler {
    browser: Box<dyn Browser>,
    /// The port of the address that stands for a URL is its place here.
    urls: RefCell<Vec<String>>,
}

impl WebSocketNetwork {
    /// It contacts nobody until the game does.
    pub fn new(browser: Box<dyn Browser>, page_url: String) -> Self {
        let urls = RefCell::default();
        Self {
            page_url,
            dialler: Rc::new(Dialler { browser, urls }),
        }
    }
}

impl Network for WebSocketNetwork {
    /// Only a host asks for a particular port.
    fn udp(&mut self, bind: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String> {
        if bind.port() != 0 {
            return Err(SERVERS_ONLY.into());
        }
        Ok((Box::new(WebSocketLink::new(self.dialler.clone())), bind))
    }

    fn resolve(&mut self, _: &str, _: u16) -> Poll<Result<SocketAddr, String>> {
        Poll::Ready(Err(SERVERS_ONLY.into()))
    }

    fn page_url(&self) -> Option<&str> {
        Some(&self.page_url)
    }

    fn resolve_websocket(&mut self, url: &str, ip: IpAddr) -> Result<SocketAddr, String> {
        let mut urls = self.dialler.urls.borrow_mut();
        let place = urls.iter().position(|it| it == url).unwrap_or(urls.len());
        let port = u16::try_from(place).map_err(|_| "Reload the page to call more servers.")?;
        if place == urls.len() {
            urls.push(url.into());
        }
        Ok(SocketAddr::new(ip, port))
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        Vec::new()
    }

    fn entropy(&mut self) -> [u8; 32] {
        self.dialler.browser.entropy()
    }

    fn worker(&mut self) -> Arc<dyn Worker> {
        Arc::new(InlineWorker)
    }
}

/// A page has one thread, and whatever runs a browser is quick enough for a key exchange in a frame.
struct InlineWorker;

impl Worker for InlineWorker {
    fn submit(&self, job: Job) {
        job();
    }
}
