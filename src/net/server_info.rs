//! What an operator says of a server, and the limits of each text. An error is a cause to show.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::session::ServerAddress;
use crate::base::unicode::{composed, describe_char, is_printable, straightened};
use crate::chat::is_name_char;

const MAX_SERVER_NAME_CHARS: usize = 24;
const MAX_SERVER_MESSAGE_CHARS: usize = 160;
pub const MAX_PASSWORD_CHARS: usize = 32;
const MAX_ADDRESS_CHARS: usize = 80;
/// The most other servers that one may list.
pub const MAX_LISTED_SERVERS: usize = 16;

/// It fits an advert, since no character that it may hold takes over two bytes.
pub type ServerName = ArrayString<{ 2 * MAX_SERVER_NAME_CHARS }>;
pub type ServerGreeting = ArrayString<{ 3 * MAX_SERVER_MESSAGE_CHARS }>;
/// Another server's address, as a player would type it.
pub type ListedServer = ArrayString<{ 2 * MAX_ADDRESS_CHARS }>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerInfo {
    pub name: ServerName,
    pub message: ServerGreeting,
}

/// Its `Debug` shows nothing of it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Password(ArrayString<{ 2 * MAX_PASSWORD_CHARS }>);

impl fmt::Debug for Password {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Password")
    }
}

/// It may hold only what the console's keyboard page can type.
pub fn parse_password(text: &str) -> Result<Password, String> {
    let text = straightened(text);
    parse_text("a password", &text, 1, MAX_PASSWORD_CHARS, is_name_char).map(Password)
}

pub fn parse_server_name(text: &str) -> Result<ServerName, String> {
    let is_allowed = |letter: char| is_printable(letter) && letter.len_utf8() <= 2;
    let text = straightened(text);
    parse_text("a name", &text, 1, MAX_SERVER_NAME_CHARS, is_allowed)
}

/// The game wraps the message itself, so line breaks and runs of spaces count as one space.
pub fn parse_server_message(text: &str) -> Result<ServerGreeting, String> {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let most = MAX_SERVER_MESSAGE_CHARS;
    parse_text("a message", &text, 0, most, is_printable)
}

pub fn parse_listed_server(text: &str) -> Result<ListedServer, String> {
    ServerAddress::parse(&composed(text))?;
    parse_text("an address", text, 1, MAX_ADDRESS_CHARS, is_printable)
}

fn parse_text<const BYTES: usize>(
    what: &str,
    text: &str,
    least_chars: usize,
    most_chars: usize,
    is_allowed: impl Fn(char) -> bool,
) -> Result<ArrayString<BYTES>, String> {
    let text = composed(text.trim());
    if let Some(letter) = text.chars().find(|&letter| !is_allowed(letter)) {
        return Err(format!("{what} can't hold {}", describe_char(letter)));
    }
    let count = text.chars().count();
    let kept = ArrayString::from(&text).ok();
    kept.filter(|_| (least_chars..=most_chars).contains(&count))
        .ok_or_else(|| format!("{what} has {least_chars} to {most_chars} characters, not {count}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operators_text_is_kept_whole_or_refused_with_its_cause() {
        let name = parse_server_name(" Jo\u{308}rg’s sea ").unwrap();
        assert_eq!(name.as_str(), "Jörg's sea");
        let message = parse_server_message("Be kind.\r\n  €0 to play.").unwrap();
        assert_eq!(message.as_str(), "Be kind. €0 to play.");
        assert!(parse_server_message(&"€".repeat(160)).is_ok());
        assert_eq!(
            parse_server_name(&"É".repeat(25)).unwrap_err(),
            "a name has 1 to 24 characters, not 25"
        );
        let refusal = parse_password("p@ss").unwrap_err();
        assert!(refusal.starts_with("a password can't hold `@`"));
        assert!(parse_listed_server("udp://sea.example").is_err());
    }

    #[test]
    fn a_password_is_the_same_however_its_accents_were_typed_and_never_prints() {
        let password = parse_password("sésame").unwrap();
        assert_eq!(parse_password("se\u{301}same"), Ok(password));
        assert_ne!(parse_password("Sésame"), Ok(password));
        assert!(!format!("{password:?}").contains("same"));
    }
}
