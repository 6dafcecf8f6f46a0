//! What an operator says of their server: `server.toml`, version 1. Every key may be left out.
//!
//! ```toml
//! version = 1
//! name = "North Sea"
//! message = "Be kind."
//! password = "open sesame"
//! servers = ["south.example", "192.0.2.7:5000"]
//! websockets = ["127.0.0.1:47311"]
//! proxies = ["127.0.0.1"]
//! page = "https://sea.example/"
//! ```

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;

use ipnet::IpNet;
use serde::Deserialize;
use toml::Spanned;

use super::listen::{MAX_BINDS, parse_bind};
use super::websockets::{MAX_PROXIES, parse_proxy};
use crate::base::assets::{
    Diagnostic, Diagnostics, FormatVersion, Storage, TextFile, at_most, is_blank, is_double_quote,
    is_single_quote, parse_toml, read_optional_text, resolve_path,
};
use crate::net::{
    ListedServer, MAX_LISTED_SERVERS, PageLink, Password, ServerConfig, ServerGreeting, ServerName,
    parse_listed_server, parse_page_link, parse_password, parse_server_message, parse_server_name,
};

const NAME: &str = "server.toml";
const TEXT_KEYS: [&str; 4] = ["name", "message", "password", "page"];

/// What the file or the flags give.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ServerSettings {
    pub name: Option<ServerName>,
    pub message: Option<ServerGreeting>,
    pub password: Option<Password>,
    pub other_servers: Vec<ListedServer>,
    /// Where to listen for browsers.
    pub websockets: Vec<SocketAddr>,
    pub proxies: Vec<IpNet>,
    pub page: Option<PageLink>,
}

/// An unknown key is refused, or a misspelt `password` would leave the server open.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfigFile {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    name: Option<Spanned<String>>,
    message: Option<Spanned<String>>,
    password: Option<Spanned<String>>,
    #[serde(default, deserialize_with = "at_most::<_, _, MAX_LISTED_SERVERS>")]
    servers: Vec<Spanned<String>>,
    #[serde(default, deserialize_with = "at_most::<_, _, MAX_BINDS>")]
    websockets: Vec<Spanned<String>>,
    #[serde(default, deserialize_with = "at_most::<_, _, MAX_PROXIES>")]
    proxies: Vec<Spanned<String>>,
    page: Option<Spanned<String>>,
}

impl ServerSettings {
    /// The settings of a data folder, which are none if it has no file.
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Self, Diagnostic> {
        let file = read_optional_text(storage, &resolve_path(storage, folder, NAME))?;
        Ok((file.as_ref().map(Self::parse).transpose()?).unwrap_or_default())
    }

    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        check_quotes(file)?;
        let keys: ConfigFile = parse_toml(file)?;
        let mut errors = Diagnostics::new(file);
        let settings = Self {
            name: (keys.name).and_then(|it| value(it, parse_server_name, &mut errors)),
            message: (keys.message).and_then(|it| value(it, parse_server_message, &mut errors)),
            password: (keys.password).and_then(|it| value(it, parse_password, &mut errors)),
            other_servers: values(keys.servers, parse_listed_server, &mut errors),
            websockets: values(keys.websockets, parse_bind, &mut errors),
            proxies: values(keys.proxies, parse_proxy, &mut errors),
            page: (keys.page).and_then(|it| value(it, parse_page_link, &mut errors)),
        };
        errors.finish().map(|()| settings)
    }

    /// These settings, with `others` for each that they leave out.
    pub fn or(self, others: Self) -> Self {
        fn either<T>(ours: Vec<T>, theirs: Vec<T>) -> Vec<T> {
            if ours.is_empty() { theirs } else { ours }
        }
        Self {
            name: self.name.or(others.name),
            message: self.message.or(others.message),
            password: self.password.or(others.password),
            other_servers: either(self.other_servers, others.other_servers),
            websockets: either(self.websockets, others.websockets),
            proxies: either(self.proxies, others.proxies),
            page: self.page.or(others.page),
        }
    }

    /// Sets what games are told and asked.
    pub fn apply_to(&self, config: &mut ServerConfig) {
        config.info.name = self.name.unwrap_or(config.info.name);
        config.info.message = self.message.unwrap_or_default();
        config.password = self.password;
        config.other_servers = self.other_servers.clone();
        config.page = self.page;
    }
}

/// Refuses a text that would not be read as it is written. This comes before parsing, which would
/// cut it short in silence, or quote a password in its message.
fn check_quotes(file: &TextFile) -> Result<(), Diagnostic> {
    let is_quote = |letter| is_double_quote(letter) || is_single_quote(letter);
    let mut errors = Diagnostics::new(file);
    for (number, line) in (1..).zip(file.text.lines()) {
        let Some((key, written)) = line.split_once('=') else {
            continue;
        };
        let key = key
            .trim_matches(|it| is_blank(it) || is_quote(it))
            .to_lowercase();
        let written = written.trim_matches(is_blank);
        if TEXT_KEYS.contains(&key.as_str())
            && !written.starts_with(is_quote)
            && !is_bare_text(written)
        {
            let cause = format_args!("the {key} can't be read as it is written: put it in quotes");
            errors.add_on_line(number, cause);
        }
    }
    errors.finish()
}

/// Whether a value with no quotes is text, and any `#` after it is plainly a comment's.
fn is_bare_text(written: &str) -> bool {
    let (text, is_cut) = match written.split_once('#') {
        Some((text, rest)) => (
            text,
            !text.ends_with(is_blank) || rest.starts_with(char::is_numeric),
        ),
        None => (written, false),
    };
    let alone = TextFile::new(NAME.into(), Ok(format!("text = {text}").into()));
    !is_cut && alone.is_ok_and(|it| parse_toml::<BTreeMap<String, String>>(&it).is_ok())
}

fn value<T>(
    text: Spanned<String>,
    parse: fn(&str) -> Result<T, String>,
    errors: &mut Diagnostics,
) -> Option<T> {
    let report = |cause| errors.add_at(text.span().start, cause);
    parse(text.get_ref()).map_err(report).ok()
}

fn values<T>(
    texts: Vec<Spanned<String>>,
    parse: fn(&str) -> Result<T, String>,
    errors: &mut Diagnostics,
) -> Vec<T> {
    Vec::from_iter(texts.into_iter().filter_map(|it| value(it, parse, errors)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../../tests/samples/server-v1.toml");

    fn errors(text: &str) -> Vec<String> {
        let diagnostic = ServerSettings::parse(&TextFile::from_text(text)).unwrap_err();
        diagnostic.all().map(|it| it.to_string()).collect()
    }

    #[test]
    fn the_version_1_sample_reads_the_same_however_it_is_saved() {
        let settings = ServerSettings::parse(&TextFile::from_text(SAMPLE)).unwrap();
        assert_eq!(settings.name.unwrap().as_str(), "North Sea");
        assert_eq!(&settings.message.unwrap(), "Be kind. New maps on Fridays.");
        assert_eq!(settings.password, parse_password("open sesame").ok());
        let listed = Vec::from_iter(settings.other_servers.iter().map(|it| it.as_str()));
        assert_eq!(listed, ["south.example", "192.0.2.7:5000", "[2001:db8::7]"]);

        let typed = SAMPLE.replace("password = \"open sesame\"", "Password=“open sesame”");
        let bytes = format!("\u{feff}{}", typed.replace('\n', "\r\n")).into();
        let file = TextFile::new(NAME.into(), Ok(bytes)).unwrap();
        assert_eq!(ServerSettings::parse(&file), Ok(settings));
    }

    #[test]
    fn every_mistake_is_refused_with_its_line_and_a_wrong_password_is_not_quoted() {
        let misspelt = errors("name = \"Sea\"\npasword = \"sesame\"");
        assert!(misspelt[0].starts_with("test:2: unknown field `pasword`"));
        assert!(!misspelt[0].contains("sesame"));
        assert_eq!(
            errors("password = \"\"\nname = \" \""),
            [
                "test:1: a password has 1 to 32 characters, not 0",
                "test:2: a name has 1 to 24 characters, not 0"
            ]
        );
        let address = errors("servers = [\n\"one.example\",\n\"udp://two.example\"]");
        assert!(address[0].starts_with("test:3: `udp://two.example` is not"));
        let crowd = errors(&format!("servers = [{}]", "\"a\",".repeat(17)));
        assert!(crowd[0].starts_with("test:1: there may be at most 16"));
        assert!(errors("version = 2")[0].contains("not version 2"));
    }

    #[test]
    fn a_text_that_needs_quotes_is_neither_cut_short_nor_quoted() {
        for key in TEXT_KEYS {
            for written in [
                "hunter#2",
                "hunter#two",
                "Be kind #1 rule",
                "#1",
                "4ever",
                "123456",
                "1.5",
                "true",
                "2026-12-25",
                "!x",
                "a=b",
                "[1]",
                "",
            ] {
                let refusal =
                    format!("test:2: the {key} can't be read as it is written: put it in quotes");
                let text = format!("version = 1\n {} = {written}", key.to_uppercase());
                assert_eq!(errors(&text), [refusal], "{written}");
            }
        }
        let text = "name = North Sea # ours\nmessage = 'Be kind #1 rule'#2\npassword = \"123456\"\n# name = 1";
        let settings = ServerSettings::parse(&TextFile::from_text(text)).unwrap();
        assert_eq!(settings.name.unwrap().as_str(), "North Sea");
        assert_eq!(&settings.message.unwrap(), "Be kind #1 rule");
        assert_eq!(
            settings.password.unwrap(),
            parse_password("123456").unwrap()
        );
    }
}
