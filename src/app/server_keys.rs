//! The key that each server showed when it was last called: `server-keys.txt`, version 1.
//!
//! ```text
//! version 1                                                    # may be left out
//! sea.example     00112233445566778899aabbccddeeff  kept       # an address and a fingerprint
//! 192.0.2.7:5000  ffeeddccbbaa99887766554433221100  temporary  # it makes a key at each start
//! ```

use std::fmt;
use std::path::Path;

use super::servers::is_same;
use crate::base::assets::{Diagnostic, ListFile, Storage, TextFile, edit_list_file, is_blank};
use crate::base::unicode::composed;
use crate::net::ServerAddress;
use crate::net::transport::Fingerprint;

pub const NAME: &str = "server-keys.txt";
pub const MAX_SERVER_KEYS: usize = 256;
const KEPT: &str = "kept";
const TEMPORARY: &str = "temporary";

/// A line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerKey {
    pub address: String,
    pub fingerprint: Fingerprint,
    /// Whether the server said that it keeps this key when it restarts.
    pub is_kept: bool,
}

impl ServerKey {
    pub fn parse(statement: &str) -> Result<Self, String> {
        let statement = composed(statement);
        let parts = (statement.split_once(is_blank)).and_then(|(address, rest)| {
            Some((address, rest.trim_matches(is_blank).rsplit_once(is_blank)?))
        });
        let Some((address, (fingerprint, kind))) = parts else {
            return Err(format!(
                "`{statement}` is not an address, a key, and `{KEPT}` or `{TEMPORARY}`"
            ));
        };
        ServerAddress::parse(address)?;
        Ok(Self {
            address: address.into(),
            fingerprint: fingerprint.trim_matches(is_blank).parse()?,
            is_kept: match kind.to_ascii_lowercase().as_str() {
                KEPT => true,
                TEMPORARY => false,
                _ => return Err(format!("`{kind}` is not `{KEPT}` or `{TEMPORARY}`")),
            },
        })
    }
}

impl fmt::Display for ServerKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_kept { KEPT } else { TEMPORARY };
        write!(out, "{}  {}  {kind}", self.address, self.fingerprint)
    }
}

/// The keys, oldest first.
#[derive(Debug, Default)]
pub struct ServerKeys(Vec<ServerKey>);

impl ListFile for ServerKeys {
    const NAME: &str = NAME;

    fn add_line(&mut self, statement: &str, _: &str) -> Result<(), String> {
        let key = ServerKey::parse(statement)?;
        if self.0.len() == MAX_SERVER_KEYS {
            return Err(format!("{MAX_SERVER_KEYS} keys are the most"));
        }
        self.0.push(key);
        Ok(())
    }
}

impl ServerKeys {
    /// Of two lines for one address, the later counts.
    pub fn get(&self, address: &str) -> Option<&ServerKey> {
        self.0.iter().rfind(|key| is_same(&key.address, address))
    }

    /// Adds a key in place of that address's old one. A full list makes room by forgetting its
    /// oldest temporary key, or else its oldest. Returns the address that was forgotten.
    pub fn insert(&mut self, new: ServerKey) -> Option<String> {
        self.0.retain(|key| !is_same(&key.address, &new.address));
        let forgotten = (self.0.len() == MAX_SERVER_KEYS).then(|| {
            let oldest = self.0.iter().position(|key| !key.is_kept);
            self.0.remove(oldest.unwrap_or(0)).address
        });
        self.0.push(new);
        forgotten
    }
}

/// Makes the file agree with [`ServerKeys::insert`], and leaves its other lines alone.
pub fn write(
    storage: &dyn Storage,
    folder: &Path,
    new: &ServerKey,
    forgotten: Option<&str>,
) -> Result<(), Diagnostic> {
    let is_dropped = |key: ServerKey| {
        let mut dropped = forgotten.into_iter().chain([new.address.as_str()]);
        dropped.any(|address| is_same(address, &key.address))
    };
    edit_list_file(storage, folder, NAME, Some(&new.to_string()), |line| {
        (!ServerKey::parse(TextFile::statement(line)).is_ok_and(is_dropped)).then_some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;

    fn key(address: &str, number: usize, is_kept: bool) -> ServerKey {
        ServerKey {
            address: address.into(),
            fingerprint: format!("{number:032x}").parse().unwrap(),
            is_kept,
        }
    }

    /// Adds a key to the list on a card, and reads the card again.
    fn added(card: &FakeSdCard, new: &ServerKey) -> (ServerKeys, Option<Diagnostic>) {
        let forgotten = ServerKeys::read(card, Path::new("")).0.insert(new.clone());
        write(card, Path::new(""), new, forgotten.as_deref()).unwrap();
        ServerKeys::read(card, Path::new(""))
    }

    #[test]
    fn the_version_1_sample_knows_a_server_however_its_address_is_spelt() {
        let sample = TextFile::from_text(include_str!("../../tests/samples/server-keys-v1.txt"));
        let (keys, diagnostic) = ServerKeys::parse(&sample);
        assert_eq!(diagnostic, None);
        let known = ["SEA.example:47311", "192.0.2.7:5000", "192.0.2.7"];
        assert_eq!(
            known.map(|address| keys.get(address).cloned()),
            [
                Some(key("sea.example", 0xab, true)),
                Some(key("192.0.2.7:5000", 0xcd, false)),
                None
            ]
        );
    }

    #[test]
    fn a_new_key_replaces_its_servers_line_and_a_bad_line_is_named_and_kept() {
        let bad = format!("# mine\r\nb.example {:032x} always\r\n", 2);
        let text = format!("{}\r\n{bad}", key("a.example", 1, true));
        let card = FakeSdCard::with_files(&[(NAME, text.as_bytes())]);
        let new = key("A.example:47311", 3, false);
        let (_, diagnostic) = added(&card, &new);
        assert_eq!(
            diagnostic.unwrap().to_string(),
            "server-keys.txt:2: `always` is not `kept` or `temporary`"
        );
        let wanted = format!("{bad}{new}\r\n");
        assert_eq!(card.bytes(NAME).unwrap(), wanted.as_bytes());
    }

    #[test]
    fn a_full_list_forgets_a_temporary_key_before_its_oldest() {
        let line = |number| format!("{}\n", key(&format!("s{number}"), number, number != 9));
        let text = String::from_iter((0..MAX_SERVER_KEYS).map(line));
        let card = FakeSdCard::with_files(&[(NAME, text.as_bytes())]);
        for (new, has_oldest) in [("one", true), ("two", false)] {
            let (keys, diagnostic) = added(&card, &key(new, 1, true));
            let known = [new, "s9", "s0", "s1"].map(|address| keys.get(address).is_some());
            assert_eq!((known, diagnostic), ([true, false, has_oldest, true], None));
        }
    }

    #[test]
    fn a_key_may_be_typed_in_groups_as_it_is_shown() {
        let line = "sea.example  0000 0000 0000 0000  0000 0000 0000 00AB  kept";
        assert_eq!(ServerKey::parse(line), Ok(key("sea.example", 0xab, true)));
        assert!(ServerKey::parse(&line.replace("kept", "")).is_err());
    }
}
