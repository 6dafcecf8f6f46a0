//! A [`Network`] on `std::net`, with no local wireless, for a front end to lend to the game.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::{Arc, LazyLock};
use std::task::Poll;
use std::thread::{self, JoinHandle};

use super::WorkerThread;
use crate::net::transport::{Link, NetAddress, Network, Worker};

/// A read may fail because of one earlier datagram, so it is tried this many times.
const READ_ATTEMPTS: u32 = 4;
/// A socket whose reads have failed for a second on end is broken.
const MAX_FAILURES: u32 = 60 * READ_ATTEMPTS;

/// The machine's UDP sockets and its look-up of names.
#[derive(Default)]
pub struct Sockets {
    is_loopback_only: bool,
    /// The name that is being looked up, and the thread that waits for it.
    look_up: Option<(String, JoinHandle<Option<IpAddr>>)>,
}

impl Sockets {
    /// Sockets that reach wherever the machine does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sockets that never bind or send beyond 127.0.0.0/8 and ::1, and look up no name.
    pub fn loopback_only() -> Self {
        Self {
            is_loopback_only: true,
            look_up: None,
        }
    }

    /// Whether a thread still waits for a name, and so uses the system's sockets.
    pub fn is_looking_up(&self) -> bool {
        (self.look_up.as_ref()).is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// Opens a UDP socket that never blocks. An error is a plain sentence.
    pub fn bind(&self, bind: SocketAddr) -> Result<UdpSocket, String> {
        self.bind_with(bind, open)
    }

    /// As [`Self::bind`], for whatever kind of socket `open` makes.
    pub fn bind_with<T>(
        &self,
        mut bind: SocketAddr,
        open: fn(SocketAddr) -> io::Result<T>,
    ) -> Result<T, String> {
        if self.is_loopback_only && bind.ip().is_unspecified() {
            bind.set_ip(match bind {
                SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
            });
        }
        self.permit(bind.ip())?;
        open(bind).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => format!("Port {} is already in use.", bind.port()),
            ErrorKind::AddrNotAvailable => format!("{} is not this machine's.", bind.ip()),
            _ => format!("{bind} can't be opened: {error}."),
        })
    }

    fn permit(&self, ip: IpAddr) -> Result<IpAddr, String> {
        if self.is_loopback_only && !ip.is_loopback() {
            return Err(format!("{ip} is out of reach: only loopback is allowed."));
        }
        Ok(ip)
    }

    /// Runs one thread at a time, so an abandoned look-up finishes before the next starts.
    fn look_up(&mut self, host: &str) -> Poll<Option<IpAddr>> {
        if self.is_looking_up() {
            return Poll::Pending;
        }
        if let Some((_, thread)) = self.look_up.take().filter(|(name, _)| name == host) {
            return Poll::Ready(thread.join().ok().flatten());
        }
        let name = host.to_owned();
        let find = move || preferred((name, 0).to_socket_addrs().ok()?);
        let thread = thread::Builder::new().stack_size(256 << 10);
        match thread.spawn(find) {
            Ok(thread) => self.look_up = Some((host.to_owned(), thread)),
            Err(_) => return Poll::Ready(None),
        }
        Poll::Pending
    }
}

impl Network for Sockets {
    fn udp(&mut self, bind: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String> {
        let socket = self.bind(bind)?;
        // Without this a probe reaches only loopback, and all else still works.
        _ = socket.set_broadcast(!self.is_loopback_only);
        let bound = socket.local_addr();
        let link = UdpLink {
            socket,
            is_loopback_only: self.is_loopback_only,
            failures: 0,
        };
        Ok((Box::new(link), bound.unwrap_or(bind)))
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddr, String>> {
        let ip = match host.parse::<IpAddr>() {
            Ok(ip) => Some(ip.to_canonical()),
            Err(_) if host.eq_ignore_ascii_case("localhost") => Some(Ipv4Addr::LOCALHOST.into()),
            Err(_) if self.is_loopback_only => None,
            Err(_) => std::task::ready!(self.look_up(&dns_name(host))),
        };
        let ip = ip.ok_or_else(|| format!("No address was found for {host}."))?;
        Poll::Ready(Ok(SocketAddr::new(self.permit(ip)?, port)))
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        [Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST]
            .into_iter()
            .filter(|&ip| self.permit(ip.into()).is_ok())
            .collect()
    }

    /// Asks which address a probe would leave by. Nothing is sent.
    fn own_address(&self) -> Option<Ipv4Addr> {
        if self.is_loopback_only {
            return Some(Ipv4Addr::LOCALHOST);
        }
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
        socket.set_broadcast(true).ok()?;
        socket.connect((Ipv4Addr::BROADCAST, 1)).ok()?;
        match socket.local_addr().ok()?.ip() {
            IpAddr::V4(ip) => Some(ip),
            IpAddr::V6(_) => None,
        }
    }

    fn entropy(&mut self) -> [u8; 32] {
        let mut bytes = [0; _];
        getrandom::fill(&mut bytes).expect("the system should have a source of random bytes");
        bytes
    }

    /// One thread serves the whole program, however many `Sockets` it has.
    fn worker(&mut self) -> Arc<dyn Worker> {
        static WORKER: LazyLock<Arc<WorkerThread>> =
            LazyLock::new(|| Arc::new(WorkerThread::spawn(|job| job())));
        WORKER.clone()
    }
}

#[cfg(not(target_os = "horizon"))]
fn open(bind: SocketAddr) -> io::Result<UdpSocket> {
    use socket2::{Domain, Socket, Type};

    let socket = Socket::new(Domain::for_address(bind), Type::DGRAM, None)?;
    // Systems differ in whether it would take IPv4's port too.
    if bind.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    socket.bind(&bind.into())?;
    socket.set_nonblocking(true)?;
    // Linux's usual buffer holds under 300 small datagrams, which a full server gets in one tick.
    _ = socket.set_recv_buffer_size(4 << 20);
    Ok(socket.into())
}

#[cfg(target_os = "horizon")]
fn open(bind: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(bind)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// A name's first IPv4 address, which more players can reach, or else its first.
fn preferred(found: impl Iterator<Item = SocketAddr>) -> Option<IpAddr> {
    found.map(|it| it.ip()).min_by_key(IpAddr::is_ipv6)
}

struct UdpLink {
    socket: UdpSocket,
    is_loopback_only: bool,
    failures: u32,
}

impl Link for UdpLink {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        if let NetAddress::Ip(to) = to
            && (!self.is_loopback_only || to.ip().is_loopback())
        {
            // A datagram that can't be sent counts as lost.
            _ = self.socket.send_to(bytes, to);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        for _ in 0..READ_ATTEMPTS {
            match self.socket.recv_from(buffer) {
                Ok((length, from)) => {
                    self.failures = 0;
                    return Some((NetAddress::Ip(from), length));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.failures = 0;
                    break;
                }
                Err(_) => self.failures = self.failures.saturating_add(1),
            }
        }
        None
    }

    fn is_broken(&self) -> bool {
        self.failures >= MAX_FAILURES
    }
}

/// A host's name as DNS knows it, with each part that has accents in Punycode.
fn dns_name(host: &str) -> String {
    let label = |label: &str| match punycode::encode(label) {
        Ok(encoded) if !label.is_ascii() => format!("xn--{encoded}"),
        _ => label.to_owned(),
    };
    let labels: Vec<_> = host.to_lowercase().split('.').map(label).collect();
    labels.join(".")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::transport::{
        ConnectionLimits, Endpoint, Identity, MAX_MESSAGE, NetChannel, TransportEvent,
    };

    const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

    #[test]
    fn a_host_is_found_and_joined_over_real_sockets() {
        let mut sockets = Sockets::loopback_only();
        let identity = Identity::from_secret(sockets.entropy());
        let [(mut host, at), (mut client, _)] = [(); 2].map(|()| {
            let (link, bound) = sockets.udp(ANY_PORT).unwrap();
            (Endpoint::new(link, 1, &identity, &mut sockets), bound)
        });
        assert_eq!(sockets.neighbours(), [at.ip()]);
        host.listen(Some(ConnectionLimits {
            total: 1,
            per_address: 1,
        }));
        host.advertise(b"here");
        client.probe(NetAddress::Ip(at));
        let connection_id = client.connect(NetAddress::Ip(at));
        client.send(connection_id, NetChannel::Reliable, &[9; MAX_MESSAGE]);
        let mut events = Vec::new();
        while events.len() < 3 {
            std::thread::sleep(std::time::Duration::from_millis(5));
            host.tick();
            while let Some(event) = host.next_event() {
                if let TransportEvent::Message(connection_id, channel, message) = event {
                    host.send(connection_id, channel, &message);
                }
            }
            client.tick();
            events.extend(client.next_event());
            assert!(!matches!(
                events.last(),
                Some(TransportEvent::Disconnected(..))
            ));
        }
        let echo = TransportEvent::Message(
            connection_id,
            NetChannel::Reliable,
            vec![9; MAX_MESSAGE].into(),
        );
        let TransportEvent::Discovered(from, advert, _) = &events[0] else {
            panic!("{events:?}");
        };
        assert_eq!((*from, &advert[..]), (NetAddress::Ip(at), &b"here"[..]));
        let connected = TransportEvent::Connected(connection_id, identity.fingerprint());
        assert_eq!(events[1..], [connected, echo]);
    }

    #[test]
    fn sockets_say_plainly_what_they_cannot_do() {
        let mut sockets = Sockets::loopback_only();
        let (_link, taken) = sockets.udp(ANY_PORT).unwrap();
        let in_use = format!("Port {} is already in use.", taken.port());
        assert_eq!(sockets.udp(taken).err(), Some(in_use));
        for name in ["127.0.0.1", "localhost"] {
            assert_eq!(sockets.resolve(name, taken.port()), Poll::Ready(Ok(taken)));
        }
        // A literal is only parsed, so nothing is sent even if this guard fails.
        let refusal = "192.0.2.1 is out of reach: only loopback is allowed.".to_owned();
        assert_eq!(sockets.resolve("192.0.2.1", 1), Poll::Ready(Err(refusal)));
        let refusal = "Local wireless needs a 3DS.".to_owned();
        assert_eq!(sockets.scan_wireless(), Poll::Ready(Err(refusal)));
        assert_ne!(sockets.entropy(), sockets.entropy());
    }

    #[test]
    fn a_name_with_both_kinds_of_address_is_reached_by_its_first_ipv4_one() {
        let found = ["[2001:db8::1]:0", "192.0.2.1:0", "192.0.2.2:0"];
        let found = found.map(|it| it.parse::<SocketAddr>().unwrap());
        assert_eq!(preferred(found.into_iter()), Some(found[1].ip()));
        assert_eq!(preferred(found.into_iter().take(1)), Some(found[0].ip()));
    }

    #[test]
    fn an_ipv6_socket_carries_datagrams_on_loopback_and_no_further() {
        let mut sockets = Sockets::loopback_only();
        let any_port = SocketAddr::new(Ipv6Addr::UNSPECIFIED.into(), 0);
        let (mut link, at) = sockets.udp(any_port).unwrap();
        assert_eq!(sockets.resolve("::1", at.port()), Poll::Ready(Ok(at)));
        link.send(NetAddress::Ip(at), b"ahoy");
        let reads = std::iter::repeat_with(|| {
            thread::sleep(std::time::Duration::from_millis(1));
            link.receive(&mut [0; 9])
        });
        let heard = reads.take(5000).flatten().next();
        assert_eq!(heard, Some((NetAddress::Ip(at), 4)));
        // A literal is only parsed, so nothing is sent even if this guard fails.
        let refusal = "2001:db8::1 is out of reach: only loopback is allowed.".to_owned();
        assert_eq!(sockets.resolve("2001:db8::1", 1), Poll::Ready(Err(refusal)));
    }

    #[test]
    fn a_name_with_accents_is_looked_up_in_punycode() {
        assert_eq!(
            dns_name("Sea.MÜNCHEN.example"),
            "sea.xn--mnchen-3ya.example"
        );
        assert_eq!(dns_name("sea-1.example."), "sea-1.example.");
    }
}
