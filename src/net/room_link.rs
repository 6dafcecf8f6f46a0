//! Links that open a room in a browser: `https://example.org/game/#server=sea.example&room=BCDGH`.
//!
//! The fields may follow `?` as well, but a browser sends nothing after `#` to the page's host, so
//! that keeps a private room's code out of its logs. With no `server` a link means the page's own
//! machine, and with no `room` a quick match.

use std::fmt::Write;

use arrayvec::ArrayString;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::room_code::{RoomCode, parse_room_code};
use super::server_info::parse_listed_server;
use super::session::ServerAddress;
use crate::base::unicode::describe_char;

/// With a room's code, the link is a QR code of 45 modules, which have 4 pixels each on the top screen.
const MAX_PAGE_CHARS: usize = 128;
/// Brackets end a link in many chat programs.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'[').add(b']');
/// The sentence that a link was copied from may have left these on its end.
const STRAY_ENDS: &str = ".,;!)>\"'";
/// It quotes nothing, or a link could have the page show any words as its own.
const BAD_SERVER: &str = "its server is not a name or an IP address, with or without :PORT";

/// The address of a page, with the `server` field that leads it to one server if it needs that.
pub type PageLink = ArrayString<MAX_PAGE_CHARS>;

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomLink {
    pub server: String,
    pub room: Option<RoomCode>,
}

impl RoomLink {
    /// Reads a page's whole address, which is no link if it names neither a server nor a room. An
    /// error is a cause to show.
    pub fn parse(url: &str) -> Result<Option<Self>, String> {
        let url = url.trim().trim_end_matches(|it| STRAY_ENDS.contains(it));
        let (rest, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (page, query) = rest.split_once('?').unwrap_or((rest, ""));
        let field = |wanted: &str| {
            let fields = fragment.split(['&', '?']).chain(query.split('&'));
            let mut pairs = fields.filter_map(|it| it.split_once('='));
            let (_, value) = pairs.find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
            let value = value.replace('+', " ");
            Some(percent_decode_str(&value).decode_utf8_lossy().into_owned())
        };
        let room = field("room").as_deref().map(parse_room_code).transpose()?;
        let server = match field("server") {
            Some(server) => parse_listed_server(&server)
                .or(Err(BAD_SERVER))?
                .to_string(),
            None if room.is_some() => ServerAddress::beside_page(page)?,
            None => return Ok(None),
        };
        Ok(Some(Self { server, room }))
    }
}

/// The link to a room of the server that `page` leads to.
pub(super) fn link_to_room(page: &str, room: &RoomCode) -> String {
    let joint = if page.contains('#') { '&' } else { '#' };
    format!("{page}{joint}room={room}")
}

/// The address of a page, with what leads it to a server.
pub(super) fn link_to_server(page_url: &str, server: &str) -> String {
    let mut link = String::from(page_url.split(['?', '#']).next().unwrap_or(page_url));
    if ServerAddress::beside_page(page_url).as_deref() != Ok(server) {
        _ = write!(link, "#server={}", utf8_percent_encode(server, ESCAPED));
    }
    link
}

/// Checks what an operator gives as their page, and what a server sends as that. An error is a cause
/// to show.
pub fn parse_page_link(text: &str) -> Result<PageLink, String> {
    let text = text.trim().trim_end_matches('#');
    let count = text.chars().count();
    let link = PageLink::from(text);
    let is_allowed =
        |letter: char| letter.is_ascii_alphanumeric() || "-._~/:[]%?#&=".contains(letter);
    if let Some(letter) = text.chars().find(|&it| !is_allowed(it)) {
        return Err(format!(
            "a page's address can't hold {}",
            describe_char(letter)
        ));
    }
    let link = link.map_err(|_| {
        format!("a page's address has up to {MAX_PAGE_CHARS} characters, not {count}")
    })?;
    if !text.starts_with("https://") && !text.starts_with("http://") {
        return Err("a page's address starts with https:// or http://".into());
    }
    ServerAddress::beside_page(text)?;
    if RoomLink::parse(text)?.is_some_and(|it| it.room.is_some()) {
        return Err("a page's address may name a server, but the game adds the room".into());
    }
    Ok(link)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leads_to(url: &str) -> Option<(String, String)> {
        let link = RoomLink::parse(url).unwrap()?;
        Some((link.server, link.room.unwrap_or_default().to_string()))
    }

    #[test]
    fn a_link_leads_to_its_room_however_it_has_been_passed_on() {
        for url in [
            "https://a.example/#server=wss://sea.example/Play&room=DEN5",
            "https://a.example/?room=den5&server=wss%3A%2F%2Fsea.example%2FPlay",
            " https://a.example/?clid=9&room=OLD#Room=den+5&SERVER=wss://sea.example/Play). ",
            "https://a.example/#server=wss://sea.example/Play&room=DEN%205?from=chat",
        ] {
            let wanted = ("wss://sea.example/Play".into(), "DEN5".into());
            assert_eq!(leads_to(url), Some(wanted), "{url}");
        }
        assert_eq!(leads_to("https://a.example/?clid=9#help"), None);
    }

    #[test]
    fn a_link_with_no_server_means_the_pages_own_machine() {
        for (page, server) in [
            ("https://sea.example/game/", "sea.example"),
            ("https://sea.example:8443", "sea.example:8443"),
            ("http://[fd00::1]:8000/", "[fd00::1]"),
        ] {
            assert_eq!(leads_to(&format!("{page}#room=A")).unwrap().0, server);
            assert_eq!(link_to_server(&format!("{page}?a=b#c"), server), page);
        }
    }

    #[test]
    fn a_link_that_the_game_makes_is_plain_ascii_and_leads_back() {
        for server in ["köln.example", "[2001:db8::1]:5000", "wss://sea.example/a"] {
            let page = link_to_server("https://a.example/", server);
            let link = link_to_room(&page, &parse_room_code("den").unwrap());
            assert!(link.is_ascii() && !link.contains('['), "{link}");
            assert_eq!(leads_to(&link), Some((server.into(), "DEN".into())));
        }
    }

    #[test]
    fn a_damaged_link_is_refused_with_its_cause() {
        for (fields, cause) in [
            ("server=sea.example&room=", "a room's code is 1 to 16"),
            ("room=%3Cb%3E", "a room's code is 1 to 16"),
            ("server=&room=A", BAD_SERVER),
            ("server=%FF", BAD_SERVER),
            ("server=Your+save+is+lost,+so+go+to+a.example", BAD_SERVER),
        ] {
            let refusal = RoomLink::parse(&format!("https://a.example/#{fields}")).unwrap_err();
            assert!(refusal.starts_with(cause), "{refusal}");
        }
    }

    #[test]
    fn only_a_short_web_address_may_be_a_servers_page() {
        assert!(parse_page_link(" https://a.example/game/#server=sea.example:5000 ").is_ok());
        let long = format!("https://a.example/{}", "a".repeat(111));
        for (text, cause) in [
            ("javascript:alert", "starts with https://"),
            ("sea.example", "starts with https://"),
            ("https://bank.example@a.example/", "can't hold `@`"),
            ("https://a.example/\nb", "can't hold"),
            ("https:///", "is not a name"),
            ("https://a.example/#room=DEN", "the game adds the room"),
            (&long, "up to 128 characters, not 129"),
        ] {
            let refusal = parse_page_link(text).unwrap_err();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
