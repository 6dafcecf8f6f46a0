//! What an operator says of their server: `server.toml`, version 1. Every key may be left out.
//!
//! ```toml
//! version = 1
//! name = "North Sea"
//! message = "Be kind."
//! password = "open sesame"
//! servers = ["south.example", "192.0.2.7:5000"]
//! ```

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use crate::base::assets::{
    Diagnostic, Diagnostics, FormatVersion, Storage, TextFile, at_most, parse_toml,
    read_optional_text, resolve_path,
};
use crate::net::{
    ListedServer, MAX_LISTED_SERVERS, Password, ServerConfig, ServerGreeting, ServerName,
    parse_listed_server, parse_password, parse_server_message, parse_server_name,
};

const NAME: &str = "server.toml";

/// What the file or the flags give.
#[derive(Debug, Default, PartialEq)]
pub struct ServerSettings {
    pub name: Option<ServerName>,
    pub message: Option<ServerGreeting>,
    pub password: Option<Password>,
    pub other_servers: Vec<ListedServer>,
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
}

impl ServerSettings {
    /// The settings of a data folder, which are none if it has no file.
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Self, Diagnostic> {
        let file = read_optional_text(storage, &resolve_path(storage, folder, NAME))?;
        Ok((file.as_ref().map(Self::parse).transpose()?).unwrap_or_default())
    }

    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let keys: ConfigFile = parse_toml(file)?;
        let mut errors = Diagnostics::new(file);
        let settings = Self {
            name: (keys.name).and_then(|it| value(it, parse_server_name, &mut errors)),
            message: (keys.message).and_then(|it| value(it, parse_server_message, &mut errors)),
            password: (keys.password).and_then(|it| value(it, parse_password, &mut errors)),
            other_servers: (keys.servers.into_iter())
                .filter_map(|it| value(it, parse_listed_server, &mut errors))
                .collect(),
        };
        errors.finish().map(|()| settings)
    }

    /// Replaces those parts of a configuration that these settings have.
    pub fn apply_to(&self, config: &mut ServerConfig) {
        let Self {
            name,
            message,
            password,
            ref other_servers,
        } = *self;
        config.info.name = name.unwrap_or(config.info.name);
        config.info.message = message.unwrap_or(config.info.message);
        config.password = password.or(config.password);
        if !other_servers.is_empty() {
            config.other_servers = other_servers.clone();
        }
    }
}

fn value<T>(
    text: Spanned<String>,
    parse: fn(&str) -> Result<T, String>,
    errors: &mut Diagnostics,
) -> Option<T> {
    let report = |cause| errors.add_at(text.span().start, cause);
    parse(text.get_ref()).map_err(report).ok()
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
}
