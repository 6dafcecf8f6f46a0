//! Real sockets on loopback, some of which misbehave.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::{ClientRequestBuilder, Error, Message, WebSocket};

use super::*;
use crate::net::transport::MAX_DATAGRAM_BYTES;
use crate::net::websocket::CLOSE_BUSY;

const PATIENCE: Duration = Duration::from_secs(120);
/// No socket's time is up before the test gives up.
const ROOMY: SocketLimits = SocketLimits {
    total: 16,
    per_address: 16,
    new_per_address: usize::MAX,
    patience: Duration::from_secs(3600),
};

type Client = WebSocket<TcpStream>;

struct Rig {
    link: WebSockets,
    address: SocketAddr,
    /// How many datagrams the link has said that it dropped.
    dropped: usize,
}

impl Rig {
    fn new(limits: SocketLimits, proxies: &[&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let config = WebSocketConfig {
            limits,
            proxies: Proxies(Vec::from_iter(
                proxies.iter().flat_map(|it| parse_proxy(it)),
            )),
            page: None,
        };
        Self {
            address: listener.local_addr().unwrap(),
            link: WebSockets::start(vec![listener], config).unwrap(),
            dropped: 0,
        }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn try_open(&self, forwarded_for: Option<&str>) -> Option<Client> {
        let mut request = ClientRequestBuilder::new("ws://localhost/any/path".parse().unwrap());
        if let Some(player) = forwarded_for {
            request = request.with_header("X-Forwarded-For", player);
        }
        Some(tungstenite::client(request, self.connect()).ok()?.0)
    }

    fn open(&self) -> Client {
        self.try_open(None).unwrap()
    }

    /// Has a datagram go there and back, and returns the address that the game knows the client by.
    fn echo(&mut self, client: &mut Client) -> NetAddress {
        let datagram = vec![9; MAX_DATAGRAM_BYTES];
        client.send(Message::binary(datagram.clone())).unwrap();
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        let (from, length) = wait_for(|| self.link.receive(&mut buffer).filter(|it| it.1 > 1));
        self.link.send(from, &buffer[..length]);
        self.dropped += self.link.flush();
        assert_eq!(client.read().unwrap(), Message::binary(datagram));
        from
    }
}

#[track_caller]
fn wait_for<T>(mut it: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(it) = it() {
            return it;
        }
        assert!(start.elapsed() < PATIENCE, "it never came");
        thread::sleep(Duration::from_millis(1));
    }
}

#[track_caller]
fn assert_is_hung_up_on(stream: &mut TcpStream) {
    let end = stream.read_to_end(&mut Vec::new()).map_err(|it| it.kind());
    let is_closed = matches!(end, Ok(_) | Err(io::ErrorKind::ConnectionReset));
    assert!(is_closed, "{end:?}");
}

#[track_caller]
fn assert_is_busy(client: &mut Client) {
    let refusal = client.read().unwrap();
    assert!(matches!(refusal, Message::Close(Some(it)) if it.code == CLOSE_BUSY.into()));
}

#[test]
fn a_binary_message_is_a_datagram_from_the_peers_own_address() {
    let mut rig = Rig::new(ROOMY, &[]);
    for mut client in [rig.open(), rig.open()] {
        let own = client.get_ref().local_addr().unwrap();
        assert_eq!(rig.echo(&mut client), NetAddress::Ip(own));
        client.close(None).unwrap();
        assert_eq!(client.read().unwrap(), Message::Close(None));
        assert!(matches!(client.read(), Err(Error::ConnectionClosed)));
    }
}

#[test]
fn text_a_long_message_or_a_flood_ends_that_socket_and_no_other() {
    let mut rig = Rig::new(ROOMY, &[]);
    let mut bystander = rig.open();
    for message in [
        Message::text("ahoy"),
        Message::binary(vec![0; MAX_DATAGRAM_BYTES + 1]),
    ] {
        let mut client = rig.open();
        client.send(message).unwrap();
        assert_is_hung_up_on(client.get_mut());
    }
    // Whole messages of a byte, and empty parts of a message that never ends.
    for (first, frame) in [
        (0x82, &[0x82, 0x81, 0, 0, 0, 0, 7][..]),
        (2, &[0, 0x80, 0, 0, 0, 0]),
    ] {
        let mut stream = rig.open().into_inner();
        stream.write_all(&[first, 0x80, 0, 0, 0, 0]).unwrap();
        let frames = frame.repeat(20_000);
        wait_for(|| stream.write_all(&frames).err());
    }
    rig.echo(&mut bystander);
}

#[test]
fn a_peer_that_never_reads_loses_datagrams_and_holds_nobody_up() {
    let mut rig = Rig::new(ROOMY, &[]);
    let mut deaf = rig.open();
    let address = rig.echo(&mut deaf);
    wait_for(|| {
        (0..100).for_each(|_| rig.link.send(address, &[1; MAX_DATAGRAM_BYTES]));
        rig.dropped += rig.link.flush();
        // A new one each time, which no number of tries takes past its limit on traffic.
        let mut bystander = wait_for(|| rig.try_open(None));
        rig.echo(&mut bystander);
        (rig.dropped > 0).then_some(())
    });
    // Once it reads again, it gets whole messages, and in the end new ones.
    wait_for(|| {
        rig.link.send(address, b"new");
        rig.link.flush();
        let bytes = deaf.read().unwrap().into_data();
        assert!(bytes == b"new"[..] || bytes == [1; MAX_DATAGRAM_BYTES][..]);
        (bytes.len() == 3).then_some(())
    });
}

#[test]
fn a_socket_that_says_nothing_or_only_pings_is_closed() {
    let patience = Duration::from_millis(300);
    let rig = Rig::new(SocketLimits { patience, ..ROOMY }, &[]);
    let [mut silent, mut halting] = [rig.connect(), rig.connect()];
    _ = halting.write_all(b"GET / HTTP/1.1\r\nHost: ");
    let mut pinger = wait_for(|| rig.try_open(None));
    wait_for(|| {
        thread::sleep(patience / 10);
        pinger.send(Message::Ping(Default::default())).err()
    });
    assert_is_hung_up_on(&mut silent);
    assert_is_hung_up_on(&mut halting);
}

#[test]
fn a_socket_past_either_limit_is_refused_until_another_closes() {
    for (total, per_address) in [(2, 16), (16, 2)] {
        let rig = Rig::new(
            SocketLimits {
                total,
                per_address,
                ..ROOMY
            },
            &[],
        );
        let [first, _second] = [rig.open(), rig.open()];
        assert!(rig.try_open(None).is_none());
        drop(first);
        wait_for(|| rig.try_open(None));
    }
}

#[test]
fn behind_a_proxy_the_limit_is_each_players_own() {
    let mut rig = Rig::new(
        SocketLimits {
            per_address: 1,
            ..ROOMY
        },
        &["127.0.0.1"],
    );
    let _players = ["192.0.2.1", "2001:db8::1"].map(|ip| {
        let mut client = rig.try_open(Some(ip)).unwrap();
        let port = client.get_ref().local_addr().unwrap().port();
        let wanted = SocketAddr::new(ip.parse().unwrap(), port);
        assert_eq!(rig.echo(&mut client), NetAddress::Ip(wanted));
        client
    });
    assert_is_busy(&mut rig.try_open(Some("2001:db8::2")).unwrap());
}

#[test]
fn a_machine_that_opens_socket_after_socket_must_wait_and_another_need_not() {
    let new_per_address = 2;
    let mut limits = SocketLimits {
        new_per_address,
        ..ROOMY
    };
    let mut rig = Rig::new(limits, &["127.0.0.1"]);
    for ip in ["192.0.2.1", "192.0.2.1", "192.0.2.2"] {
        let mut client = rig.try_open(Some(ip)).unwrap();
        rig.echo(&mut client);
    }
    assert_is_busy(&mut rig.try_open(Some("192.0.2.1")).unwrap());

    let rig = Rig::new(limits, &[]);
    drop([rig.open(), rig.open()]);
    assert!(rig.try_open(None).is_none());
    limits.patience = Duration::from_millis(300);
    let rig = Rig::new(limits, &[]);
    for _ in 0..=new_per_address {
        wait_for(|| rig.try_open(None));
    }
}

#[test]
fn refused_sockets_that_a_proxy_holds_open_keep_no_player_out() {
    let limits = SocketLimits {
        total: 3,
        per_address: 1,
        ..ROOMY
    };
    let mut rig = Rig::new(limits, &["127.0.0.1"]);
    let mut first = rig.try_open(Some("192.0.2.1")).unwrap();
    let _refused = [(); 4].map(|()| {
        let mut client = rig.try_open(Some("192.0.2.1")).unwrap();
        assert_is_busy(&mut client);
        client
    });
    let mut second = rig.try_open(Some("192.0.2.2")).unwrap();
    rig.echo(&mut second);
    rig.echo(&mut first);
}

#[test]
fn any_other_request_is_told_what_this_is() {
    let rig = Rig::new(ROOMY, &[]);
    let endless = format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(17 << 10));
    for request in [
        "GET / HTTP/1.1\r\n\r\n",
        "POST / HTTP/1.0\r\n\r\n",
        "\x16\x03\x01",
        &endless,
    ] {
        let mut stream = rig.connect();
        stream.write_all(request.as_bytes()).unwrap();
        let answer = io::read_to_string(stream).unwrap();
        assert!(answer.starts_with("HTTP/1.1 426 ") && answer.contains("a Halocline server"));
    }
}
