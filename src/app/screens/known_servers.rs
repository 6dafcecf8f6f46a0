//! What the player knows of the servers that they call by address: their keys and passwords.

use crate::app::profile::Profile;
use crate::app::server_keys::{self, ServerKey, ServerKeys};
use crate::app::servers::is_same;
use crate::base::assets::Storage;
use crate::net::transport::Fingerprint;
use crate::net::{Credentials, HostKey, Password};

pub struct KnownServers {
    keys: ServerKeys,
    /// By address. They are never written down.
    passwords: Vec<(String, Password)>,
}

impl KnownServers {
    pub fn load(storage: &dyn Storage, profile: &mut Profile) -> Self {
        Self {
            keys: profile.read_list(storage),
            passwords: Vec::new(),
        }
    }

    pub fn reload(&mut self, storage: &dyn Storage, profile: &mut Profile) {
        self.keys = profile.read_list(storage);
    }

    pub fn key(&self, address: &str) -> Option<&ServerKey> {
        self.keys.get(address)
    }

    /// Whether a key must match is for the server that was met before to say, and not for whoever
    /// answers now.
    pub fn credentials(&self, address: &str) -> Credentials {
        let password = (self.passwords.iter()).find(|(known, _)| is_same(known, address));
        Credentials {
            expected_key: (self.key(address).filter(|key| key.is_kept)).map(|key| key.fingerprint),
            password: password.map(|&(_, password)| password),
        }
    }

    pub fn set_password(&mut self, address: &str, password: Password) {
        self.passwords.retain(|(known, _)| !is_same(known, address));
        self.passwords.push((address.into(), password));
    }

    /// Notes the key of a host that has answered, and tells the player if a temporary one has changed.
    pub fn note_key(
        &mut self,
        address: &str,
        shown: HostKey,
        profile: &mut Profile,
        storage: &dyn Storage,
    ) {
        let known = self.key(address).map(|key| (key.fingerprint, key.is_kept));
        match known {
            None if !shown.is_server => return,
            Some(known) if known == (shown.fingerprint, shown.is_kept) => return,
            Some((fingerprint, _)) if shown.is_server && fingerprint != shown.fingerprint => {
                profile.notify(format!(
                    "{address} has a new key. It made a new one at each start, so the game can't \
                     tell whether this is the same server."
                ));
            }
            _ => {}
        }
        self.store(address, shown.fingerprint, shown.is_kept, profile, storage);
    }

    /// Expects another key of a server from here on.
    pub fn trust(
        &mut self,
        address: &str,
        fingerprint: Fingerprint,
        profile: &mut Profile,
        storage: &dyn Storage,
    ) {
        self.store(address, fingerprint, true, profile, storage);
    }

    fn store(
        &mut self,
        address: &str,
        fingerprint: Fingerprint,
        is_kept: bool,
        profile: &mut Profile,
        storage: &dyn Storage,
    ) {
        let key = ServerKey {
            address: address.into(),
            fingerprint,
            is_kept,
        };
        let forgotten = self.keys.insert(key.clone());
        profile.write_list(storage, "The servers' keys", |folder| {
            server_keys::write(storage, folder, &key, forgotten.as_deref())
        });
    }
}
