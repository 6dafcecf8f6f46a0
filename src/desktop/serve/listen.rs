//! Opens the sockets that a server listens on.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use socket2::{Domain, SockRef, Socket, Type};

use crate::app::platform::Sockets;
use crate::base::assets::Diagnostic;
use crate::desktop::Outcome;
use crate::net::DEFAULT_PORT;

/// A tick of a full server's datagrams, which are made faster than a network carries them.
const SEND_BUFFER_BYTES: usize = 4 << 20;
/// The connections that may wait to be accepted, as when a full server has restarted.
const BACKLOG: i32 = 1024;
/// Each UDP socket has two threads of its own.
pub const MAX_BINDS: usize = 16;

pub fn parse_bind(word: &str) -> Result<SocketAddr, String> {
    word.parse().map_err(|_| {
        let word = word.escape_debug();
        format!("`{word}` is not an ADDR:PORT, such as 0.0.0.0:47311 or [::]:47311")
    })
}

/// Opens each of `binds`, or with none, the usual port for IPv4 and, where it can, for IPv6. Returns
/// the sockets, and the lines for the log.
pub fn open(network: &Sockets, binds: &[SocketAddr]) -> Outcome<(Vec<UdpSocket>, Vec<String>)> {
    let usual = [SocketAddr::from((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT))];
    let needed = if binds.is_empty() { &usual } else { binds };
    let mut sockets = (needed.iter().map(|&bind| network.bind(bind)))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|cause| Diagnostic::new(format!("--bind: {cause}")))?;
    let mut no_ipv6 = None;
    if binds.is_empty() {
        match network.bind((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into()) {
            Ok(socket) => sockets.push(socket),
            Err(cause) => no_ipv6 = Some(format!("serving IPv4 only: {cause}")),
        }
    }
    let mut lines = Vec::new();
    for socket in &sockets {
        // A system that allows less still serves.
        _ = SockRef::from(socket).set_send_buffer_size(SEND_BUFFER_BYTES);
        lines.push(format!("listening on {}", socket.local_addr()?));
    }
    lines.extend(no_ipv6);
    Ok((sockets, lines))
}

/// Opens each of `binds` for WebSockets. Returns the listeners, and the lines for the log.
pub fn open_tcp(
    network: &Sockets,
    binds: &[SocketAddr],
) -> Outcome<(Vec<TcpListener>, Vec<String>)> {
    let mut listeners = Vec::new();
    let mut lines = Vec::new();
    for &bind in binds {
        let listener = (network.bind_with(bind, listen_on))
            .map_err(|cause| Diagnostic::new(format!("--websocket: {cause}")))?;
        lines.push(format!("taking WebSockets on {}", listener.local_addr()?));
        listeners.push(listener);
    }
    Ok((listeners, lines))
}

fn listen_on(bind: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(bind), Type::STREAM, None)?;
    if bind.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    // Unix needs it to restart at once. On Windows it would let another program take the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&bind.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}
