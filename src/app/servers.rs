//! The addresses that the player has typed: `servers.txt`, version 1.
//!
//! ```text
//! version 1             # may be left out
//! sea.example           # a name or an IP address on each line
//! 192.0.2.7:5000        # with its port, if that is not the usual one
//! 2001:db8::1
//! [2001:db8::1]:5000    # an IPv6 address needs brackets before a port
//! wss://sea.example/a   # a WebSocket's, which only a page can call
//! ```

use std::path::Path;

use crate::base::assets::{Diagnostic, ListFile, Storage, TextFile, edit_list_file};
use crate::base::unicode::composed;
use crate::net::ServerAddress;

pub const MAX_SERVERS: usize = 16;
const NAME: &str = "servers.txt";

/// The addresses, each once.
#[derive(Debug, Default)]
pub struct SavedServers(pub Vec<String>);

impl ListFile for SavedServers {
    const NAME: &str = NAME;

    fn add_line(&mut self, statement: &str, _: &str) -> Result<(), String> {
        let address = address(statement);
        ServerAddress::parse(&address)?;
        if self.0.iter().any(|known| is_same(known, &address)) {
            return Ok(());
        }
        if self.0.len() == MAX_SERVERS {
            return Err(format!("{MAX_SERVERS} servers are the most"));
        }
        self.0.push(address);
        Ok(())
    }
}

/// Normalises a line: accents composed, and no spaces round its last colon.
fn address(statement: &str) -> String {
    let statement = composed(statement);
    match statement.rsplit_once(':') {
        Some((host, port)) => format!("{}:{}", host.trim_end(), port.trim_start()),
        None => statement.into(),
    }
}

/// Whether two addresses name one server.
pub fn is_same(one: &str, other: &str) -> bool {
    match (ServerAddress::parse(one), ServerAddress::parse(other)) {
        (Ok(one), Ok(other)) => one.is_same(other),
        _ => false,
    }
}

/// Adds an address at the end of the file, or removes it. All else stays, even that line's comment.
pub fn write(
    storage: &dyn Storage,
    folder: &Path,
    address: &str,
    is_kept: bool,
) -> Result<(), Diagnostic> {
    edit_list_file(storage, folder, NAME, is_kept.then_some(address), |line| {
        if is_same(&self::address(TextFile::statement(line)), address) {
            line.find('#').map(|comment| &line[comment..])
        } else {
            Some(line)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;

    fn parsed(text: &str) -> (Vec<String>, String) {
        let (SavedServers(servers), diagnostic) = SavedServers::parse(&TextFile::from_text(text));
        (
            servers,
            diagnostic.map(|it| it.to_string()).unwrap_or_default(),
        )
    }

    #[test]
    fn the_version_1_sample_lists_each_server_once() {
        let (servers, error) = parsed(include_str!("../../tests/samples/servers-v1.txt"));
        assert_eq!(servers, ["sea.example", "192.0.2.7:5000", "localhost"]);
        assert_eq!(error, "");
    }

    #[test]
    fn a_bad_line_is_named_and_costs_no_other() {
        let (servers, error) = parsed("one.example\nudp://two.example\nthree.example : 7");
        assert_eq!(servers, ["one.example", "three.example:7"]);
        assert!(error.starts_with("test:2: `udp://two.example` is not a name"));
        let many: String = (0..40).map(|host| format!("192.0.2.{host}\n")).collect();
        let (servers, error) = parsed(&many);
        assert_eq!(servers.len(), MAX_SERVERS);
        assert_eq!(error, "test:17: 16 servers are the most");
    }

    #[test]
    fn an_ipv6_address_is_listed_once_however_it_is_spelt() {
        let text =
            "2001:db8::1\n[2001:DB8:0::1]:47311\n[2001:db8::1] : 5000\n::1\n2001:db8::1:50000";
        let (servers, error) = parsed(text);
        assert_eq!(servers, ["2001:db8::1", "[2001:db8::1]:5000", "::1"]);
        assert!(error.starts_with("test:5: `2001:db8::1:50000` is not an IPv6 address"));
    }

    #[test]
    fn an_address_may_have_accents_and_another_letter_is_named() {
        let (servers, error) = parsed("ko\u{308}ln.example\nKÖLN.example\nłódź.example");
        assert_eq!(servers, ["köln.example"]);
        assert_eq!(error, "test:3: an address can't hold `ł` (U+0142)");
    }

    #[test]
    fn a_change_keeps_the_players_other_lines_and_their_line_ends() {
        let text = b"\xef\xbb\xbf# mine\r\nOld.example:47311 # gone\r\nnot one\r\nkept.example";
        let card = FakeSdCard::with_files(&[(NAME, text)]);
        write(&card, Path::new(""), "old.example", false).unwrap();
        write(&card, Path::new(""), "new.example", true).unwrap();
        assert_eq!(
            card.bytes(NAME).unwrap(),
            b"\xef\xbb\xbf# mine\r\n# gone\r\nnot one\r\nkept.example\r\nnew.example\r\n"
        );
    }

    #[test]
    fn a_later_versions_file_is_neither_read_nor_written() {
        let text = b"version 2\nsea.example";
        let card = FakeSdCard::with_files(&[(NAME, text)]);
        let (SavedServers(servers), diagnostic) = SavedServers::read(&card, Path::new(""));
        assert!(servers.is_empty() && diagnostic.unwrap().to_string().contains("not version 2"));
        assert!(write(&card, Path::new(""), "new.example", true).is_err());
        assert_eq!(card.bytes(NAME).unwrap(), text);
    }
}
