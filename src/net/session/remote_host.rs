//! What a session knows of the host that it has called: its key, and what a server says of itself.

use super::survey::ServerList;
use crate::chat::word_filter::WordFilter;
use crate::net::lobby::displayable_text;
use crate::net::protocol::Welcome;
use crate::net::room_link::{PageLink, parse_page_link};
use crate::net::server_info::{MAX_LISTED_SERVERS, Password, ServerInfo, parse_listed_server};
use crate::net::transport::Fingerprint;

/// What a player expects of a host, and offers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Credentials {
    /// A host with any other key is hung up on.
    pub expected_key: Option<Fingerprint>,
    pub password: Option<Password>,
}

/// The key that a host has proved that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostKey {
    pub fingerprint: Fingerprint,
    pub is_server: bool,
    /// Whether it is a server that says that it will have this key after a restart.
    pub is_kept: bool,
}

#[derive(Clone, Debug)]
pub struct ServerDetails {
    /// Sanitized and filtered.
    pub info: ServerInfo,
    /// The other servers that it lists. The addresses are valid, but not filtered.
    pub others: ServerList,
    /// The page through which browsers reach it. It is valid, but not filtered.
    pub(super) page: Option<PageLink>,
    pub(super) run_id: u32,
}

/// It outlasts a failure, so that the player can be told which server refused them.
#[derive(Default)]
pub struct RemoteHost {
    /// As it was typed, if it was.
    pub address: Option<String>,
    pub credentials: Credentials,
    /// The key of the host that was called. A host migration does not change it.
    pub key: Option<Fingerprint>,
    pub server: Option<ServerDetails>,
    /// Set by the host's welcome, until the game takes it.
    pub new_key: Option<HostKey>,
}

impl RemoteHost {
    pub fn welcome(&mut self, welcome: &Welcome, is_nearby: bool, filter: &WordFilter) {
        self.new_key = self.key.map(|fingerprint| HostKey {
            fingerprint,
            is_server: *welcome != Welcome::Player,
            is_kept: matches!(
                welcome,
                Welcome::Server {
                    is_key_kept: true,
                    ..
                }
            ),
        });
        self.server = match welcome {
            Welcome::Player => None,
            Welcome::Server {
                info, page, run_id, ..
            } => Some(ServerDetails {
                info: ServerInfo {
                    name: displayable_text(&info.name, filter),
                    message: displayable_text(&info.message, filter),
                },
                others: ServerList {
                    addresses: Vec::new(),
                    may_be_nearby: is_nearby,
                },
                page: page.and_then(|page| parse_page_link(&page).ok()),
                run_id: *run_id,
            }),
        };
    }

    /// Whether the welcome on a new connection comes from a later run of the same server.
    pub fn has_restarted(&self, welcome: &Welcome) -> bool {
        self.server.as_ref().is_some_and(
            |known| !matches!(welcome, Welcome::Server { run_id, .. } if *run_id == known.run_id),
        )
    }

    pub fn add_listed_server(&mut self, address: &str) {
        if let Some(ServerDetails { others, .. }) = &mut self.server
            && others.addresses.len() < MAX_LISTED_SERVERS
            && let Ok(address) = parse_listed_server(address)
        {
            others.addresses.push(address.to_string());
        }
    }
}
