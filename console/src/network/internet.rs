//! UDP on the console: the library's [`Sockets`], with the socket service under them.

use std::cell::RefCell;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use ctru::services::soc::Soc;
use halocline::platform::Sockets;
use halocline::platform::transport::{Link, NetAddress, Network};

/// The buffer that we lend to the socket service. The usual 1 MiB is meant for many TCP streams.
const BUFFER_BYTES: usize = 384 << 10;
/// The console is said to refuse port 0, so we choose among the dynamic ports ourselves.
const DYNAMIC_PORTS: u16 = 0xc000;
const PORT_TRIES: usize = 4;
/// At exit, a look-up that is under way is given this many tenths of a second.
const EXIT_TENTHS: usize = 20;

const NO_SERVICE: &str = "The console's network service would not start. Restart the game.";
const NO_IPV6: &str =
    "That is an IPv6 address, and a 3DS has only IPv4. Ask for the host's IPv4 address.";
const NO_WIFI: &str = "There is no Wi-Fi. Check that wireless is on and that a connection is set up \
                       in System Settings. After local wireless, it takes a few seconds to come back.";

#[derive(Default)]
pub struct Internet(Rc<RefCell<SocketService>>);

/// Shared with every link, so that the service outlasts their sockets.
#[derive(Default)]
struct SocketService {
    sockets: Sockets,
    /// Links that were dropped during a look-up, when closing one would block the frame.
    closing: Vec<Box<dyn Link>>,
    /// Tried only once, because a failure loses the buffer.
    soc: Option<ctru::Result<Soc>>,
}

impl SocketService {
    fn connect(&mut self) -> Result<&mut Sockets, String> {
        if !self.sockets.is_looking_up() {
            self.closing.clear();
        }
        let soc = (self.soc).get_or_insert_with(|| Soc::init_with_buffer_size(BUFFER_BYTES));
        let soc = soc.as_ref().map_err(|_| NO_SERVICE)?;
        if !self.sockets.is_looking_up()
            && [Ipv4Addr::UNSPECIFIED, Ipv4Addr::BROADCAST].contains(&soc.host_address())
        {
            return Err(NO_WIFI.into());
        }
        Ok(&mut self.sockets)
    }
}

impl Drop for SocketService {
    fn drop(&mut self) {
        for _ in 0..EXIT_TENTHS {
            if !self.sockets.is_looking_up() {
                return;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        // Closing the service would wait for the look-up. The system closes it for us.
        std::mem::forget((std::mem::take(&mut self.closing), self.soc.take()));
    }
}

impl Internet {
    pub fn udp(&mut self, bind: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String> {
        if bind.is_ipv6() {
            return Err(NO_IPV6.into());
        }
        let mut service = self.0.borrow_mut();
        let sockets = service.connect()?;
        let mut attempt = || {
            let [low, high, ..] = sockets.entropy();
            let port = match bind.port() {
                0 => DYNAMIC_PORTS | u16::from_le_bytes([low, high]),
                port => port,
            };
            sockets.udp(SocketAddr::new(bind.ip(), port))
        };
        let first = attempt();
        let (link, bound) = (1..PORT_TRIES).fold(first, |last, _| last.or_else(|_| attempt()))?;
        let service = Rc::clone(&self.0);
        Ok((
            Box::new(Socket {
                link: Some(link),
                service,
            }),
            bound,
        ))
    }

    pub fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddr, String>> {
        if host.parse::<Ipv6Addr>().is_ok() {
            return Poll::Ready(Err(NO_IPV6.into()));
        }
        // Even a literal waits, since the socket that is opened next would block the frame.
        if self.0.borrow().sockets.is_looking_up() {
            return Poll::Pending;
        }
        self.0.borrow_mut().connect()?.resolve(host, port)
    }

    pub fn own_address(&self) -> Option<Ipv4Addr> {
        let service = self.0.borrow();
        let soc = service.soc.as_ref()?.as_ref().ok()?;
        (!service.sockets.is_looking_up()).then(|| soc.host_address())
    }

    /// The subnet's own broadcast address too, in case the console will not send to the general one.
    pub fn neighbours(&self) -> Vec<Ipv4Addr> {
        let service = self.0.borrow();
        let subnet = match &service.soc {
            Some(Ok(soc)) if !service.sockets.is_looking_up() => subnet(soc),
            _ => None,
        };
        let subnet = subnet.filter(|ip| !ip.is_broadcast() && !ip.is_unspecified());
        [Ipv4Addr::BROADCAST].into_iter().chain(subnet).collect()
    }
}

/// The broadcast address of the network that the console is on.
#[allow(unsafe_code)]
fn subnet(_: &Soc) -> Option<Ipv4Addr> {
    let [mut ours, mut mask, mut all] = [libc::in_addr { s_addr: 0 }; 3];
    // SAFETY: the service is running, and the three outputs are live.
    let result = unsafe { ctru_sys::SOCU_GetIPInfo(&mut ours, &mut mask, &mut all) };
    (result == 0).then(|| all.s_addr.to_ne_bytes().into())
}

/// A socket that drops traffic during a DNS look-up. The service handles a program's requests one
/// at a time, so a send or receive would block the frame until the name was found.
struct Socket {
    /// `None` only while it is being dropped.
    link: Option<Box<dyn Link>>,
    service: Rc<RefCell<SocketService>>,
}

impl Socket {
    fn link_if_free(&mut self) -> Option<&mut Box<dyn Link>> {
        let is_free = !self.service.borrow().sockets.is_looking_up();
        self.link.as_mut().filter(|_| is_free)
    }
}

impl Link for Socket {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        if let Some(link) = self.link_if_free() {
            link.send(to, bytes);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        self.link_if_free()?.receive(buffer)
    }

    fn is_broken(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.is_broken())
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if self.link_if_free().is_none() {
            self.service.borrow_mut().closing.extend(self.link.take());
        }
    }
}
