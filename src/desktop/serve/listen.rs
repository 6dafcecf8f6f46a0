//! Opens the sockets that a server listens on.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::SockRef;

use crate::app::platform::Sockets;
use crate::base::assets::Diagnostic;
use crate::desktop::Outcome;
use crate::net::DEFAULT_PORT;

/// A tick of a full server's datagrams, which are made faster than a network carries them.
const SEND_BUFFER_BYTES: usize = 4 << 20;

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
