//! The player's settings, progress, servers and notices, and when each file is written.

mod notices;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::app::career::Career;
use crate::app::identity_file;
use crate::app::options::Options;
use crate::app::save::{Progress, SaveSlots};
use crate::app::servers::{self, MAX_SERVERS, SavedServers};
use crate::app::settings::{self, Settings};
use crate::base::assets::{Diagnostic, FileLock, ListFile, Storage, help_text, write_lock};
use crate::net::transport::Identity;
use notices::NoticeQueue;

/// Settings are written once they have been left alone this long, so that a held button makes one
/// write.
const WRITE_DELAY_TICKS: u32 = 45;
/// The most notices that are kept for the report.
const MAX_NOTICES: usize = 256;
/// The screen shows this many of a file's errors, and then says that there are more.
const SHOWN_ERRORS_PER_FILE: usize = 4;
/// The first game in a data folder locks this file for as long as it runs, so that a second knows.
pub const GAME_LOCK: &str = ".game.lock";
const SHARED_FOLDER_NOTICE: &str = "Another game is using this data folder. The progress of both is kept: \
    each takes in the other's when it saves. Online, this one has a key of its own until you quit.";
const TEMPORARY_KEY: &str = "Until you quit, you have a temporary key online.";

/// Everything that belongs to the player.
pub struct Profile {
    /// The settings in force. Change them through [`Self::change_settings`].
    pub settings: Settings,
    /// Call [`Self::save`] after a change.
    pub progress: Progress,
    pub career: Career,
    /// The addresses that the player has typed. Change them through [`Self::add_server`] and
    /// [`Self::remove_server`].
    pub servers: Vec<String>,
    /// What the player has been told about their files, the latest last.
    pub notices: Vec<String>,
    /// Notices that are shown only while the queue is not held. The `urgent` ones are always shown.
    queued: NoticeQueue,
    is_queue_held: bool,
    urgent: NoticeQueue,
    folder: Option<PathBuf>,
    /// The settings without `--set`: `written` as the file has them, and `chosen` as it should.
    written: Settings,
    chosen: Settings,
    ticks_to_write: Option<u32>,
    slots: Option<SaveSlots>,
    is_unsaved: bool,
    /// Not in a run that a script or the autopilot plays, or that is recorded to be replayed: the
    /// question would take presses that were meant for other pages.
    may_ask_for_name: bool,
    /// A new key for the folder, which is written when the player first goes online.
    unwritten_key: Option<Identity>,
    /// Whether another game was using the folder when this one started.
    is_shared: bool,
    _lock: FileLock,
}

impl Profile {
    /// Reads the files in `--data`. Without that option nothing is read or ever written. An error
    /// in a file is only a notice, since a console that would not start could not be used to mend
    /// it.
    pub fn open(storage: &dyn Storage, options: &Options) -> Result<Self, Diagnostic> {
        let folder = options.data.as_deref();
        let (written, diagnostic) = folder
            .map(|folder| settings::file::read(storage, folder))
            .unwrap_or_default();
        let lock = folder.map(|folder| storage.lock(&folder.join(GAME_LOCK), Duration::ZERO));
        let is_shared = matches!(lock, Some(Err(_)));
        let mut profile = Self {
            settings: written.clone(),
            progress: Progress::default(),
            career: Career::default(),
            servers: Vec::new(),
            notices: Vec::new(),
            queued: NoticeQueue::default(),
            is_queue_held: false,
            urgent: NoticeQueue::default(),
            folder: options.data.clone(),
            chosen: written.clone(),
            written,
            ticks_to_write: None,
            slots: None,
            is_unsaved: false,
            may_ask_for_name: !options.is_repeatable() && !options.autopilot,
            unwritten_key: None,
            is_shared,
            _lock: lock.and_then(Result::ok).flatten(),
        };
        if is_shared {
            profile.notify(SHARED_FOLDER_NOTICE.into());
        }
        for (key, value) in &options.set {
            profile.settings.set(key, value).map_err(Diagnostic::new)?;
        }
        profile.load_progress(storage);
        diagnostic
            .iter()
            .for_each(|diagnostic| profile.notify_errors(diagnostic));
        profile.servers = profile.read_list::<SavedServers>(storage).0;
        Ok(profile)
    }

    /// Reads the latest save, in place of the progress so far.
    pub fn load_progress(&mut self, storage: &dyn Storage) {
        let Some(folder) = self.folder() else {
            return;
        };
        // Otherwise a save that another game is writing would look damaged.
        let _turn = write_lock(storage, folder);
        let found = SaveSlots::open(storage, folder);
        self.career = Career::new(&found.progress.logbook);
        self.progress = found.progress;
        self.slots = found.slots;
        found.notice.into_iter().for_each(|it| self.notify(it));
    }

    /// Reads the settings and the servers again, and returns the folder's key if it is this game's
    /// to use. Call [`Self::close`] before the files change.
    pub fn reload(&mut self, storage: &dyn Storage, options: &Options) -> Option<Identity> {
        let folder = self.folder.clone()?;
        let (written, diagnostic) = settings::file::read(storage, &folder);
        self.settings = written.clone();
        self.chosen = written.clone();
        self.written = written;
        for (key, value) in &options.set {
            // They were found good when the profile was opened.
            _ = self.settings.set(key, value);
        }
        diagnostic.iter().for_each(|it| self.notify_errors(it));
        self.servers = self.read_list::<SavedServers>(storage).0;
        (identity_file::read(storage, &folder).ok()?).filter(|_| !self.is_shared)
    }

    /// The key that the player is known by: their folder's, or else one made of `entropy`. A second
    /// game in one folder is somebody else, so that two windows can play each other.
    pub fn load_key(&mut self, storage: &dyn Storage, entropy: [u8; 32]) -> Identity {
        let folder = self.folder().filter(|_| !self.is_shared);
        match folder.map(|folder| identity_file::read(storage, folder)) {
            Some(Ok(Some(kept))) => return kept,
            Some(Ok(None)) => {
                return self
                    .unwritten_key
                    .insert(Identity::from_secret(entropy))
                    .clone();
            }
            Some(Err(error)) => {
                let cause = self.describe_error(&error.diagnostic);
                let advice = if error.is_malformed {
                    " Delete the file to get a new one."
                } else {
                    ""
                };
                self.notify(format!("{cause}. {TEMPORARY_KEY}{advice}"));
            }
            None => {}
        }
        Identity::from_secret(entropy)
    }

    /// Writes the player's key, if their folder has none yet.
    pub fn keep_key(&mut self, storage: &dyn Storage) {
        if let Some(key) = self.unwritten_key.take()
            && let Some(folder) = self.folder()
            && let Err(diagnostic) = identity_file::read_or_create(storage, folder, key)
        {
            let cause = self.describe_error(&diagnostic);
            self.notify(format!(
                "Your key could not be saved ({cause}). {TEMPORARY_KEY}"
            ));
        }
    }

    /// Adds a server's address, unless it is known or the list is full.
    pub fn add_server(&mut self, storage: &dyn Storage, address: &str) {
        let is_known = self.servers.iter().any(|it| servers::is_same(it, address));
        if !is_known && self.servers.len() < MAX_SERVERS {
            self.servers.push(address.into());
            self.write_server(storage, address, true);
        }
    }

    pub fn remove_server(&mut self, storage: &dyn Storage, index: usize) {
        let address = self.servers.remove(index);
        self.write_server(storage, &address, false);
    }

    fn write_server(&mut self, storage: &dyn Storage, address: &str, is_kept: bool) {
        self.write_list(storage, "Your servers", |folder| {
            servers::write(storage, folder, address, is_kept)
        });
    }

    /// Reads one of the player's lists, if they have a folder, and shows notices for its errors.
    pub fn read_list<T: ListFile>(&mut self, storage: &dyn Storage) -> T {
        let read = |folder| T::read(storage, folder);
        let (list, diagnostic) = self.folder().map(read).unwrap_or_default();
        if let Some(diagnostic) = diagnostic {
            self.notify_errors(&diagnostic);
        }
        list
    }

    /// Writes one of the player's lists, if they have a folder, or shows a notice that says why it
    /// can't be.
    pub fn write_list(
        &mut self,
        storage: &dyn Storage,
        what: &str,
        write: impl FnOnce(&Path) -> Result<(), Diagnostic>,
    ) {
        let written = self.folder().map(|folder| {
            let _turn = write_lock(storage, folder)?;
            write(folder)
        });
        if let Some(Err(cause)) = written {
            self.notify(format!(
                "{what} could not be saved ({cause}). The list holds until you quit."
            ));
        }
    }

    /// Whether the player must choose a name before they go online.
    pub fn needs_name(&self) -> bool {
        self.may_ask_for_name && self.settings.name.is_none()
    }

    /// Changes settings for good. `change` runs twice: on the settings in force, and on those
    /// without `--set`, which are the ones that are written.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        self.ticks_to_write = Some(WRITE_DELAY_TICKS);
        change(&mut self.settings);
        change(&mut self.chosen);
    }

    /// Saves the progress, or shows a notice that says why it can't.
    pub fn save(&mut self, storage: &dyn Storage) {
        self.career.is_unsaved = false;
        let Some((folder, slots)) = self.folder.as_ref().zip(self.slots.as_mut()) else {
            return;
        };
        let saved =
            write_lock(storage, folder).and_then(|_turn| slots.save(storage, &mut self.progress));
        self.is_unsaved = saved.is_err();
        if let Err(cause) = saved {
            self.notify(format!(
                "Progress could not be saved ({cause}). You can play on, and the game will try again."
            ));
        }
    }

    /// Whether all progress is on the card.
    pub fn is_saved(&self) -> bool {
        self.slots.is_some() && !self.is_unsaved
    }

    /// Times the notices, and writes changed settings after their delay.
    pub fn tick(&mut self, storage: &dyn Storage) {
        if self.urgent.shown().is_some() {
            self.urgent.tick();
        } else if !self.is_queue_held {
            self.queued.tick();
        }
        if self.ticks_to_write == Some(0) {
            self.write_settings(storage);
        }
        self.ticks_to_write = self.ticks_to_write.and_then(|ticks| ticks.checked_sub(1));
    }

    /// Writes whatever is not yet written.
    pub fn close(&mut self, storage: &dyn Storage) {
        self.write_settings(storage);
        if self.is_unsaved || self.career.is_unsaved {
            self.save(storage);
        }
    }

    /// Where the player's files are, if they have any.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn notice(&self) -> Option<&str> {
        (self.urgent.shown()).or(self.queued.shown().filter(|_| !self.is_queue_held))
    }

    /// Holds notices back, or lets them be shown. In play they would cover the sight.
    pub fn hold_notices(&mut self, is_held: bool) {
        self.is_queue_held = is_held;
    }

    fn write_settings(&mut self, storage: &dyn Storage) {
        let changes = self.chosen.changes_from(&self.written);
        let Some(folder) = self.folder.as_ref().filter(|_| !changes.is_empty()) else {
            return;
        };
        let written = write_lock(storage, folder)
            .and_then(|_turn| settings::file::write(storage, folder, &changes));
        match written {
            Ok(()) => self.written = self.chosen.clone(),
            Err(cause) => self.notify(format!(
                "Settings could not be saved ({cause}). They hold until you quit."
            )),
        }
    }

    /// Shows the player a notice, after any that are waiting.
    pub fn notify(&mut self, notice: String) {
        self.queued.push(&notice);
        self.record(notice);
    }

    /// Shows a notice at once, even in play, since it answers what the player has just done.
    pub fn notify_now(&mut self, notice: String) {
        self.urgent.push(&notice);
        self.record(notice);
    }

    /// A file's first error, with its path relative to the player's folder.
    pub fn describe_error(&self, diagnostic: &Diagnostic) -> String {
        let folder = self.folder().map(|it| it.join("").display().to_string());
        let whole = diagnostic.to_string();
        (folder.and_then(|it| whole.strip_prefix(&it).map(Into::into))).unwrap_or(whole)
    }

    /// Shows notices for a file's errors, and records them all for the report.
    pub fn notify_errors(&mut self, diagnostic: &Diagnostic) {
        for (index, diagnostic) in diagnostic.all().enumerate() {
            let notice = &self.describe_error(&diagnostic);
            if index < SHOWN_ERRORS_PER_FILE {
                self.queued.push(notice);
            } else if index == SHOWN_ERRORS_PER_FILE {
                let file = notice.split(':').next().unwrap_or(notice);
                self.queued.push(&format!(
                    "{file} has more mistakes. {}",
                    help_text::MORE_DIAGNOSTICS
                ));
            }
            self.record(notice.into());
        }
    }

    fn record(&mut self, notice: String) {
        self.notices.retain(|earlier| *earlier != notice);
        if self.notices.len() == MAX_NOTICES {
            self.notices.remove(0);
        }
        self.notices.push(notice);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;

    fn open(card: &FakeSdCard) -> Profile {
        let options = Options::parse(["--data", "far/away"]).unwrap();
        Profile::open(card, &options).unwrap()
    }

    /// Every notice that comes to the screen.
    fn shown(profile: &mut Profile, card: &FakeSdCard) -> Vec<String> {
        let mut shown = Vec::new();
        while let Some(notice) = profile.notice() {
            shown.push(notice.to_owned());
            shown.dedup();
            profile.tick(card);
        }
        shown
    }

    #[test]
    fn ten_thousand_bad_lines_neither_flood_the_screen_nor_hide_other_news() {
        let text = format!("{}fish = 8", "wrong\n".repeat(10_000));
        let card = FakeSdCard::with_files(&[
            ("far/away/settings.toml", text.as_bytes()),
            ("far/away/SERVERS.TXT", b"sea.example\nnot one"),
        ]);
        let mut profile = open(&card);
        profile.notify("There is no sound.".into());
        assert_eq!((profile.settings.fish, profile.servers.len()), (Some(8), 1));
        assert_eq!(profile.notices[100], "settings.toml: and 9900 more");
        let starts: Vec<String> = (shown(&mut profile, &card).iter())
            .map(|notice| notice[..16].into())
            .collect();
        assert_eq!(
            starts,
            [
                "settings.toml:1:",
                "settings.toml:2:",
                "settings.toml:3:",
                "settings.toml:4:",
                "settings.toml ha",
                "SERVERS.TXT:2: `",
                "There is no soun"
            ]
        );
    }

    #[test]
    fn settings_and_servers_that_change_at_every_start_are_kept_on_a_new_card() {
        let card = FakeSdCard::default();
        // What version 1 left on a console, where its renames failed.
        for stale in ["far/away/settings.new", "far/away/settings.part"] {
            for music in 1..=3 {
                let mut profile = open(&card);
                profile.change_settings(|settings| settings.music = music);
                profile.add_server(&card, &format!("sea{music}.example"));
                profile.close(&card);
                let again = open(&card);
                assert_eq!(
                    (again.settings.music, again.servers),
                    (music, profile.servers)
                );
                assert_eq!([profile.notices, again.notices].concat(), [""; 0]);
            }
            card.write(Path::new(stale), b"music = 9").unwrap();
        }
        assert_eq!(open(&card).settings.music, 3);
    }

    #[test]
    fn a_choice_is_saved_beside_bad_lines_and_is_there_at_the_next_start() {
        let card =
            FakeSdCard::with_files(&[("far/away/settings.toml", b"# mine\nmusic = loud\n= = [")]);
        let mut profile = open(&card);
        profile.change_settings(|settings| settings.music = 3);
        profile.close(&card);
        let text = card.bytes("far/away/settings.toml").unwrap();
        assert_eq!(text, b"# mine\nmusic = loud\n= = [\nmusic = 3\n");
        assert_eq!(open(&card).settings.music, 3);
    }
}
