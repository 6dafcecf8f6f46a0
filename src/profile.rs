//! What is the player's own, their settings, progress and servers, and when each is written.

use std::path::{Path, PathBuf};

use crate::content::{Mistake, Storage};
use crate::options::Options;
use crate::save::{Progress, Slots};
use crate::servers::{self, MAX_SERVERS};
use crate::settings::{self, Settings};

/// Settings are written once they have rested this long, so that a held button is one write.
const REST_TICKS: u32 = 45;
/// How long a notice is shown.
const NOTICE_TICKS: u32 = 12 * 60;

/// The player's settings and progress.
pub struct Profile {
    /// Those in force. Change them through [`Self::choose`].
    pub settings: Settings,
    /// Call [`Self::save`] after a change.
    pub progress: Progress,
    /// The addresses that they have typed. Change them through [`Self::remember`] and [`Self::forget`].
    pub servers: Vec<String>,
    /// All that the player has been told about their files, the latest last.
    pub notices: Vec<String>,
    notice_ticks: u32,
    folder: Option<PathBuf>,
    /// The settings without `--set`: as the file has them, and as it should.
    written: Settings,
    chosen: Settings,
    ticks_to_write: Option<u32>,
    slots: Option<Slots>,
    is_unsaved: bool,
}

impl Profile {
    /// Reads the files of `--data`. Without it, nothing is read or ever written.
    pub fn open(storage: &dyn Storage, options: &Options) -> Result<Self, Mistake> {
        let folder = options.data.as_deref();
        let written = folder
            .map(|folder| settings::file::read(storage, folder))
            .transpose()?
            .unwrap_or_default();
        let mut profile = Self {
            settings: written.clone(),
            progress: Progress::default(),
            servers: Vec::new(),
            notices: Vec::new(),
            notice_ticks: 0,
            folder: options.data.clone(),
            chosen: written.clone(),
            written,
            ticks_to_write: None,
            slots: None,
            is_unsaved: false,
        };
        for (key, value) in &options.set {
            profile.settings.set(key, value).map_err(Mistake::new)?;
        }
        if let Some(found) = folder.map(|folder| Slots::open(storage, folder)) {
            (profile.progress, profile.slots) = (found.progress, found.slots);
            found
                .notice
                .into_iter()
                .for_each(|notice| profile.tell(notice));
        }
        if let Some((known, mistake)) = folder.map(|folder| servers::read(storage, folder)) {
            profile.servers = known;
            mistake
                .into_iter()
                .for_each(|mistake| profile.tell(mistake.to_string()));
        }
        Ok(profile)
    }

    /// Adds a server's address, unless it is known or the list is full.
    pub fn remember(&mut self, storage: &dyn Storage, address: &str) {
        let is_known = self.servers.iter().any(|it| servers::is_same(it, address));
        if !is_known && self.servers.len() < MAX_SERVERS {
            self.servers.push(address.into());
            self.write_server(storage, address, true);
        }
    }

    /// Takes one off the list.
    pub fn forget(&mut self, storage: &dyn Storage, index: usize) {
        let address = self.servers.remove(index);
        self.write_server(storage, &address, false);
    }

    fn write_server(&mut self, storage: &dyn Storage, address: &str, is_kept: bool) {
        let written =
            (self.folder()).map(|folder| servers::write(storage, folder, address, is_kept));
        if let Some(Err(cause)) = written {
            self.tell(format!(
                "Your servers could not be saved ({cause}). The list holds until you quit."
            ));
        }
    }

    /// Changes a setting for good, and says whether it took the value.
    pub fn choose(&mut self, key: &str, value: &str) -> bool {
        self.ticks_to_write = Some(REST_TICKS);
        self.settings
            .set(key, value)
            .and(self.chosen.set(key, value))
            .is_ok()
    }

    /// Saves the progress, or says why it can't.
    pub fn save(&mut self, storage: &dyn Storage) {
        let saved = self
            .slots
            .as_mut()
            .map_or(Ok(()), |slots| slots.save(storage, &self.progress));
        self.is_unsaved = saved.is_err();
        if let Err(error) = saved {
            self.tell(format!("Progress could not be saved ({}). Is the card full or locked? You can play on, and the game will try again.", error.kind()));
        }
    }

    /// Lets a tick pass.
    pub fn tick(&mut self, storage: &dyn Storage) {
        self.notice_ticks = self.notice_ticks.saturating_sub(1);
        if self.ticks_to_write == Some(0) {
            self.write_settings(storage);
        }
        self.ticks_to_write = self.ticks_to_write.and_then(|ticks| ticks.checked_sub(1));
    }

    /// Writes whatever is not yet written.
    pub fn close(&mut self, storage: &dyn Storage) {
        self.write_settings(storage);
        if self.is_unsaved {
            self.save(storage);
        }
    }

    /// Where the player's files are, if they have any.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The notice to show now.
    pub fn notice(&self) -> Option<&str> {
        self.notices
            .last()
            .filter(|_| self.notice_ticks > 0)
            .map(String::as_str)
    }

    fn write_settings(&mut self, storage: &dyn Storage) {
        let changes = self.chosen.changes_from(&self.written);
        let Some(folder) = self.folder.as_ref().filter(|_| !changes.is_empty()) else {
            return;
        };
        match settings::file::write(storage, folder, &changes) {
            Ok(()) => self.written = self.chosen.clone(),
            Err(cause) => self.tell(format!(
                "Settings could not be saved ({cause}). They hold until you quit."
            )),
        }
    }

    /// Shows the player a notice.
    pub fn tell(&mut self, notice: String) {
        self.notices.retain(|earlier| *earlier != notice);
        self.notices.push(notice);
        self.notice_ticks = NOTICE_TICKS;
    }
}
