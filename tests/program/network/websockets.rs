//! A server that takes WebSockets. A relay carries a desktop game's datagrams to it, as a page would.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;
use std::sync::Arc;

use socket2::{Domain, Socket, Type};
use tungstenite::{ClientRequestBuilder, Error, Message, WebSocket};

use super::*;

const BUSY: &str = "The host has too many connections. Try again soon.";

/// Starts a server, and returns it with the address of its WebSockets.
fn serve(folder: &Path, flags: &str) -> (Server, SocketAddr) {
    let flags = format!("--websocket {ANY_PORT} --match-seconds 2 {flags}");
    let mut server = Server::start(folder, &flags, usize::MAX);
    let address = server.logged_after("taking WebSockets on ");
    (server, address.parse().unwrap())
}

fn tcp_socket() -> Socket {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    let any_port: SocketAddr = ANY_PORT.parse().unwrap();
    socket.bind(&any_port.into()).unwrap();
    socket
}

fn open(socket: Socket, server: SocketAddr, forwarded_for: Option<&str>) -> WebSocket<TcpStream> {
    socket.connect(&server.into()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut request = ClientRequestBuilder::new(format!("ws://{server}/").parse().unwrap());
    if let Some(player) = forwarded_for {
        request = request.with_header("X-Forwarded-For", player);
    }
    tungstenite::client(request, socket.into()).unwrap().0
}

/// A UDP port whose datagrams go on to a server by another way, until it is dropped.
struct Relay(Arc<UdpSocket>);

impl Relay {
    /// `exchange` sends a datagram if it is given one, and returns one if any has come.
    fn start(mut exchange: impl FnMut(Option<&[u8]>) -> Option<Vec<u8>> + Send + 'static) -> Self {
        let socket = Arc::new(UdpSocket::bind(ANY_PORT).unwrap());
        socket
            .set_read_timeout(Some(Duration::from_millis(4)))
            .unwrap();
        let shared = Arc::downgrade(&socket);
        thread::spawn(move || {
            let mut buffer = [0; 2048];
            let mut game = None;
            while let Some(socket) = shared.upgrade() {
                let from_game = socket.recv_from(&mut buffer).ok();
                game = from_game.map(|(_, from)| from).or(game);
                let mut datagram = from_game.map(|(length, _)| &buffer[..length]);
                while let Some((answer, game)) = exchange(datagram.take()).zip(game) {
                    _ = socket.send_to(&answer, game);
                }
            }
        });
        Self(socket)
    }

    /// It opens its WebSocket at the game's first datagram, so that none idles while the game starts.
    fn by_websocket(
        socket: Socket,
        server: SocketAddr,
        forwarded_for: Option<&'static str>,
    ) -> Self {
        let mut unused = Some(socket);
        let mut websocket = None;
        Self::start(move |datagram| {
            if let Some(bytes) = datagram {
                let websocket = websocket.get_or_insert_with(|| {
                    let opened = open(
                        unused.take().unwrap_or_else(tcp_socket),
                        server,
                        forwarded_for,
                    );
                    opened.get_ref().set_nonblocking(true).unwrap();
                    opened.get_ref().set_nodelay(true).unwrap();
                    opened
                });
                _ = websocket.send(Message::binary(bytes.to_vec()));
            }
            match websocket.as_mut()?.read() {
                Ok(message) => return Some(message.into_data().into()),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => websocket = None,
            }
            None
        })
    }

    fn by_udp(socket: UdpSocket, server: &str) -> Self {
        socket.connect(server).unwrap();
        socket.set_nonblocking(true).unwrap();
        Self::start(move |datagram| {
            _ = datagram.map(|bytes| socket.send(bytes));
            let mut buffer = [0; 2048];
            let length = socket.recv(&mut buffer).ok()?;
            Some(buffer[..length].into())
        })
    }

    fn player(&self, folder: &Path, options: &str) -> Process {
        let address = self.0.local_addr().unwrap();
        Process::player(folder, &format!("--join {address} --room den {options}"))
    }
}

#[test]
fn players_on_a_websocket_and_on_udp_with_one_address_and_port_finish_a_match_and_have_its_link() {
    let folder = scratch("websocket-match");
    let page = "https://example.org/game/#server=sea.example";
    let (mut server, websockets) = serve(&folder, &format!("--page {page}"));
    let (tcp, udp) = wait_for(|| {
        let tcp = tcp_socket();
        let udp = UdpSocket::bind(tcp.local_addr().unwrap().as_socket()?).ok()?;
        Some((tcp, udp))
    });
    let address = udp.local_addr().unwrap();
    let relays = [
        Relay::by_websocket(tcp, websockets, None),
        Relay::by_udp(udp, &server.address),
    ];
    // The room waits 30 s for a player who is not ready, so no match starts before the others are in.
    let waiter = server.player(&folder, "");
    server.logs(1, "joined");
    let players = (relays.each_ref()).map(|relay| relay.player(&folder, "--autopilot"));
    server.logs(2, &format!("joined from {address} "));
    waiter.signal("INT");

    let [one, other] = players.map(Process::report);
    assert_eq!(
        (&one["screen"], &one["hash"]),
        (&"results".into(), &other["hash"])
    );
    assert_ne!(one["net"]["key"], other["net"]["key"]);
    assert_eq!(other["net"]["link"], format!("{page}&room=DEN"));
}

#[test]
fn behind_a_named_proxy_the_log_the_bans_and_the_limit_go_by_the_players_own_address() {
    let folder = scratch("websocket-proxy");
    fs::create_dir(folder.join("sea")).unwrap();
    fs::write(folder.join("sea/server.toml"), "proxies = ['127.0.0.1']").unwrap();
    fs::write(folder.join("sea/bans.txt"), "198.51.100.0/24").unwrap();
    let (mut server, websockets) = serve(&folder, "--data sea --per-address 1");
    let relay = |header| Relay::by_websocket(tcp_socket(), websockets, Some(header));
    let _on_udp = server.player(&folder, "");
    server.logs(1, "joined from 127.0.0.1:");

    // Each header starts with the player's own lie.
    let [banned, neighbour, stranger] = [
        "192.0.2.1, 198.51.100.7",
        "127.0.0.1",
        "198.51.100.7, 192.0.2.9",
    ]
    .map(relay);
    let _stranger = stranger.player(&folder, "");
    (banned.player(&folder, "")).assert_fails(1, "You are banned from this server.");
    neighbour.player(&folder, "").assert_fails(1, BUSY);
    server.logs(1, "joined from 192.0.2.9:");
    server.logs(1, " 198.51.100.7:");
}

#[test]
fn a_proxy_that_is_not_named_is_refused_and_plain_http_is_sent_to_the_page() {
    let folder = scratch("websocket-strangers");
    let (mut server, websockets) = serve(&folder, "--page https://sea.example/");
    let refusal = open(tcp_socket(), websockets, Some("192.0.2.9")).read();
    assert!(matches!(refusal, Ok(Message::Close(Some(it))) if it.code == 4000.into()));
    server.logs(1, "refusing WebSockets: 127.0.0.1 seems to be a proxy");

    let mut stream = TcpStream::connect(websockets).unwrap();
    stream
        .write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
        .unwrap();
    assert!(all_of(Some(stream)).ends_with("To play, open https://sea.example/\n"));

    let serve = |flags: &str| Process::start(&folder, &format!("serve --bind {ANY_PORT} {flags}"));
    let in_use = format!("--websocket: Port {} is already in use.", websockets.port());
    serve(&format!("--websocket {websockets}")).assert_fails(2, &in_use);
    let (status, cause) = serve("--page https://sea.example/").end();
    assert!(status == Some(2) && cause.contains("no browser could connect"));
}
