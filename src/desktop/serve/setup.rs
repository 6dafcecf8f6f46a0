//! Gathers what a server starts with, from its flags and its data folder.

use std::net::SocketAddr;
use std::path::Path;

use super::ban_file::{BanFile, BanWatcher};
use super::config_file::ServerSettings;
use super::flags::ServeFlags;
use super::websockets::Proxies;
use crate::app::identity_file;
use crate::app::unused_files::UnusedFileSearch;
use crate::base::assets::{Diagnostic, Storage};
use crate::net::ServerConfig;
use crate::net::transport::Identity;

const KEY_NOT_KEPT: &str = "it is new at each start, so games can't tell this server from an \
                            impostor: give --data DIR to keep one";
const NO_WEBSOCKETS: &str = "a page or a proxy is named, but no browser could connect: give \
                             --websocket ADDR:PORT, or `websockets` in server.toml";

pub struct ServerSetup {
    pub config: ServerConfig,
    /// Where to listen for browsers, which by default is nowhere.
    pub websockets: Vec<SocketAddr>,
    pub proxies: Proxies,
    /// Only a server with a data folder has any.
    pub bans: Option<(BanWatcher, BanFile)>,
    /// For the log.
    pub notes: Vec<String>,
}

impl ServerSetup {
    /// `fresh` is the server's key, unless its folder already has one.
    pub fn read(
        flags: &ServeFlags,
        fresh: Identity,
        storage: &dyn Storage,
    ) -> Result<Self, Diagnostic> {
        let filed = (flags.data.as_ref()).map(|folder| ServerSettings::read(storage, folder));
        let settings = (flags.settings.clone()).or(filed.transpose()?.unwrap_or_default());
        if settings.websockets.is_empty()
            && (settings.page.is_some() || !settings.proxies.is_empty())
        {
            return Err(Diagnostic::new(NO_WEBSOCKETS));
        }
        let mut setup = Self {
            config: ServerConfig::new(flags.rules, fresh),
            websockets: settings.websockets.clone(),
            proxies: Proxies(settings.proxies.clone()),
            bans: None,
            notes: Vec::new(),
        };
        match &flags.data {
            Some(folder) => setup.read_folder(folder, storage)?,
            None => setup.note_key(KEY_NOT_KEPT),
        }
        let config = &mut setup.config;
        settings.apply_to(config);
        config.per_address = flags.per_address.unwrap_or(config.per_address);
        let access = match config.password {
            Some(_) => "with a password",
            None => "open to all",
        };
        (setup.notes).push(format!("serving as \"{}\", {access}", config.info.name));
        Ok(setup)
    }

    fn read_folder(&mut self, folder: &Path, storage: &dyn Storage) -> Result<(), Diagnostic> {
        self.bans = Some(BanWatcher::open(storage, folder)?);

        let fresh = self.config.identity.clone();
        let kept = identity_file::read_or_create(storage, folder, fresh)?;
        let is_new = kept.fingerprint() == self.config.identity.fingerprint();
        self.config.identity = kept;
        self.config.is_key_kept = true;
        let verb = if is_new { "new, and kept in" } else { "from" };
        let path = folder.join(identity_file::NAME);
        self.note_key(&format!("{verb} {}", path.display()));

        // A `server.toml.txt` would otherwise leave the server open without a word.
        let mut search = UnusedFileSearch::default();
        search.start(folder);
        while search.is_searching() {
            (self.notes).extend(search.step(storage).iter().map(Diagnostic::to_string));
        }
        Ok(())
    }

    fn note_key(&mut self, remark: &str) {
        let key = self.config.identity.fingerprint();
        self.notes.push(format!("server key {key}: {remark}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;

    fn setup(flags: &str, files: &[(&str, &[u8])]) -> ServerSetup {
        let words = Vec::from_iter(flags.split_whitespace().map(Into::into));
        let mut flags = ServeFlags::parse(&words).unwrap();
        flags.data = Some("".into());
        let card = FakeSdCard::with_files(files);
        ServerSetup::read(&flags, Identity::from_secret([1; 32]), &card).unwrap()
    }

    #[test]
    fn each_flag_wins_over_its_key_of_the_file_and_leaves_the_others() {
        let sample = include_bytes!("../../../tests/samples/server-v1.toml");
        let files = [("server.toml", &sample[..])];
        let filed = setup("", &files).config;
        assert_eq!(filed.other_servers.len(), 3);
        let flags = "--message= --list-server one.example --list-server two.example";
        let config = setup(flags, &files).config;
        assert_eq!(config.info.message.as_str(), "");
        let listed = Vec::from_iter(config.other_servers.iter().map(|it| it.as_str()));
        assert_eq!(listed, ["one.example", "two.example"]);
        assert_eq!(config.info.name, filed.info.name);
        assert_eq!(config.password, filed.password);
        assert_ne!(
            setup("--password x", &files).config.password,
            filed.password
        );
    }

    #[test]
    fn browsers_are_taken_only_where_the_file_or_a_flag_says() {
        assert_eq!(setup("", &[]).websockets, []);
        let sample = include_bytes!("../../../tests/samples/server-v1-browsers.toml");
        let files = [("server.toml", &sample[..])];
        let filed = setup("", &files);
        assert_eq!(filed.websockets.len(), 2);
        assert!(filed.proxies.contains([10, 8, 0, 5].into()));
        let page = "https://example.org/halocline/#server=sea.example";
        assert_eq!(filed.config.page.as_deref(), Some(page));
        let flagged = setup("--websocket 127.0.0.1:9", &files);
        assert_eq!(flagged.websockets, ["127.0.0.1:9".parse().unwrap()]);
        assert_eq!(flagged.proxies, filed.proxies);
    }

    #[test]
    fn a_misnamed_file_is_noted_and_so_is_the_open_door_that_it_leaves() {
        let notes = setup("", &[("server.toml.txt", b"password = sesame")]).notes;
        assert_eq!(
            notes[1..],
            [
                "server.toml.txt: take the last `.txt` off its name",
                "serving as \"Server\", open to all"
            ]
        );
    }
}
