//! The addresses that the player has typed: `servers.txt`, version 1.
//!
//! ```text
//! version 1             # may be left out
//! sea.example           # a name or an IPv4 address on each line
//! 192.0.2.7:5000        # with its port, if that is not the usual one
//! ```

use std::path::Path;

use crate::content::{Mistake, Storage, TextFile, Version, rewrite, rewritten_text};
use crate::net::split_address;

/// The most that are kept.
pub const MAX_SERVERS: usize = 16;
const NAME: &str = "servers.txt";

/// The addresses in a file, and what is wrong with its first line that is not one.
pub fn parse(file: &TextFile) -> (Vec<String>, Option<Mistake>) {
    let (mut servers, mut mistake) = (Vec::<String>::new(), None);
    let heading = match version_line(file) {
        Ok(heading) => heading,
        Err(mistake) => return (servers, Some(mistake)),
    };
    for (line, address) in file.statements().skip(heading.into()) {
        let cause = match split_address(address) {
            Err(cause) => cause,
            Ok(_) if servers.iter().any(|known| is_same(known, address)) => continue,
            Ok(_) if servers.len() == MAX_SERVERS => format!("{MAX_SERVERS} servers are the most"),
            Ok(_) => {
                servers.push(address.into());
                continue;
            }
        };
        mistake.get_or_insert_with(|| Mistake::on_line(&file.name, line, cause));
    }
    (servers, mistake)
}

/// Whether a file opens with its version, which must be one that this game reads.
fn version_line(file: &TextFile) -> Result<bool, Mistake> {
    let first = file.statements().next().and_then(|(line, statement)| {
        let (word, number) = statement.split_once(char::is_whitespace)?;
        word.eq_ignore_ascii_case("version")
            .then_some((line, number))
    });
    first.map_or(Ok(false), |(line, number)| {
        let version = number.trim().parse::<Version>();
        version
            .map(|_| true)
            .map_err(|cause| Mistake::on_line(&file.name, line, cause))
    })
}

/// Whether two addresses name one host and port.
pub fn is_same(one: &str, other: &str) -> bool {
    match (split_address(one), split_address(other)) {
        (Ok(one), Ok(other)) => one.0.eq_ignore_ascii_case(other.0) && one.1 == other.1,
        _ => false,
    }
}

/// As [`parse`], for the file in a folder, if it has one.
pub fn read(storage: &dyn Storage, folder: &Path) -> (Vec<String>, Option<Mistake>) {
    match rewritten_text(storage, &folder.join(NAME)) {
        Ok(file) => file.as_ref().map(parse).unwrap_or_default(),
        Err(mistake) => (Vec::new(), Some(mistake)),
    }
}

/// Puts an address at the end of the file, or takes it out. Every other line stays as it is.
pub fn write(
    storage: &dyn Storage,
    folder: &Path,
    address: &str,
    is_kept: bool,
) -> Result<(), Mistake> {
    rewrite(storage, folder, NAME, "version 1\n", |file| {
        version_line(file)?;
        let is_another = |line: &&str| !is_same(line.split('#').next().unwrap_or(""), address);
        let lines = file.text.lines().filter(is_another);
        file.text = (lines.chain(is_kept.then_some(address)))
            .flat_map(|line| [line, "\n"])
            .collect();
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::tests::Card;

    fn parsed(text: &str) -> (Vec<String>, String) {
        let (servers, mistake) = parse(&TextFile::saying(text));
        (
            servers,
            mistake.map(|it| it.to_string()).unwrap_or_default(),
        )
    }

    #[test]
    fn the_version_1_sample_lists_each_server_once() {
        let (servers, mistake) = parsed(include_str!("../tests/samples/servers-v1.txt"));
        assert_eq!(servers, ["sea.example", "192.0.2.7:5000", "localhost"]);
        assert_eq!(mistake, "");
    }

    #[test]
    fn a_bad_line_is_named_and_costs_no_other() {
        let (servers, mistake) = parsed("one.example\nudp://two.example\nthree.example");
        assert_eq!(servers, ["one.example", "three.example"]);
        assert!(mistake.starts_with("test:2: `udp://two.example` is not a name"));
        let many: String = (0..40).map(|host| format!("192.0.2.{host}\n")).collect();
        let (servers, mistake) = parsed(&many);
        assert_eq!(servers.len(), MAX_SERVERS);
        assert_eq!(mistake, "test:17: 16 servers are the most");
    }

    #[test]
    fn a_change_keeps_the_players_other_lines_and_their_line_ends() {
        let text = b"\xef\xbb\xbf# mine\r\nOld.example:47311 # gone\r\nnot one\r\nkept.example";
        let card = Card::holding(&[(NAME, text)]);
        write(&card, Path::new(""), "old.example", false).unwrap();
        write(&card, Path::new(""), "new.example", true).unwrap();
        assert_eq!(
            card.bytes(NAME).unwrap(),
            b"# mine\r\nnot one\r\nkept.example\r\nnew.example\r\n"
        );
    }

    #[test]
    fn a_later_versions_file_is_neither_read_nor_written() {
        let text = b"version 2\nsea.example";
        let card = Card::holding(&[(NAME, text)]);
        let (servers, mistake) = read(&card, Path::new(""));
        assert!(servers.is_empty() && mistake.unwrap().to_string().contains("not version 2"));
        assert!(write(&card, Path::new(""), "new.example", true).is_err());
        assert_eq!(card.bytes(NAME).unwrap(), text);
    }
}
