//! Tabs that share one store.

use super::super::memory_folder::Files;
use super::*;
use crate::app::save::Progress;
use crate::app::save::testing::{note_win, rich, save_of};
use crate::base::maths::Rng;
use crate::sim::mission::Scene;

struct Tab {
    synced: SyncedFolder,
    profile: Profile,
    batch_count: u32,
}

impl Tab {
    fn open(store: &Files) -> Self {
        let mut synced = SyncedFolder::new(MemoryFolder::default());
        for (path, bytes) in store {
            synced.set_stored(path, Some(bytes.to_vec()));
        }
        synced.refresh();
        Self {
            profile: profile_of(synced.folder()),
            synced,
            batch_count: 0,
        }
    }

    fn folder(&self) -> MemoryFolder {
        self.synced.folder().clone()
    }

    fn earn(&mut self, salvage: u32) {
        self.profile.progress.salvage += salvage;
        self.profile.save(self.synced.folder());
    }

    /// As an import or a deletion does.
    fn replace_progress(&mut self, new: &Progress) {
        let folder = self.folder();
        progress::replace(&folder, &mut game_on(&folder), new);
        self.profile.load_progress(&folder);
    }

    /// Queues what has been written, by way of its encoding.
    fn capture(&mut self) {
        self.profile.close(self.synced.folder());
        for batch in self.synced.take_batches() {
            self.batch_count += 1;
            let batch = Batch::from_bytes(&batch.to_bytes()).unwrap();
            self.synced.queue(&self.batch_count.to_string(), batch);
        }
    }

    fn read(&mut self, store: &Files) {
        self.capture();
        for path in self.folder().paths().iter().chain(store.keys()) {
            self.synced
                .set_stored(path, store.get(path).map(|it| it.to_vec()));
        }
        self.synced.refresh();
    }

    fn sync(&mut self, store: &mut Files) {
        self.read(store);
        let ids = Vec::from_iter(self.synced.waiting_ids().map(String::from));
        for (path, bytes) in self.synced.writes_for(&ids) {
            match bytes {
                Some(bytes) => store.insert(path, bytes),
                None => store.remove(&path),
            };
        }
        ids.iter().for_each(|id| self.synced.dequeue(id));
        self.read(store);
    }
}

/// The store after two tabs that opened on it have each done something, unaware of the other.
fn after_both(mut store: Files, act: impl Fn(usize, &mut Tab)) -> MemoryFolder {
    for (index, mut tab) in [Tab::open(&store), Tab::open(&store)]
        .into_iter()
        .enumerate()
    {
        act(index, &mut tab);
        tab.sync(&mut store);
    }
    MemoryFolder::with_files(store)
}

#[test]
fn however_three_tabs_save_read_and_store_each_coin_counts_once() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed, "tabs");
        let mut store = Files::new();
        let mut tabs = [(); 3].map(|()| Tab::open(&store));
        let mut earned = 0;
        for _ in 0..40 {
            let tab = &mut tabs[rng.below(3)];
            match rng.below(5) {
                0 => tab.sync(&mut store),
                // As when the store can be read, but is full.
                1 => tab.read(&store),
                _ => {
                    let salvage = 1 + rng.below(99) as u32;
                    earned += salvage;
                    tab.earn(salvage);
                }
            }
        }
        tabs.iter_mut().for_each(|tab| tab.sync(&mut store));
        let next = Tab::open(&store).profile;
        assert_eq!(
            (next.progress.salvage, next.notices),
            (earned, vec![]),
            "seed {seed}"
        );
    }
}

#[test]
fn two_tabs_keep_both_their_wins_their_settings_and_their_servers() {
    let before = folder_with(&[
        ("settings.toml", b"# mine\nmusic = 1\n"),
        ("servers.txt", b"old.example\nkept.example\n"),
    ]);
    let folder = after_both(before.snapshot(), |index, tab| {
        let folder = tab.folder();
        note_win(&mut tab.profile.progress, Scene::Mission(1 + index as u8));
        tab.earn(10);
        tab.profile
            .add_server(&folder, ["a.example", "b.example"][index]);
        if index == 0 {
            tab.profile.change_settings(|it| it.music = 2);
        } else {
            tab.profile.change_settings(|it| it.sound = 3);
            tab.profile.remove_server(&folder, 0);
        }
    });
    let next = profile_of(&folder);
    assert_eq!(
        (next.progress.missions_won(), next.progress.salvage),
        (2, 20)
    );
    assert_eq!(
        text(&folder, "settings.toml"),
        "# mine\nmusic = 2\nsound = 3\n"
    );
    assert_eq!(next.servers, ["kept.example", "a.example", "b.example"]);
}

#[test]
fn of_two_files_that_two_tabs_give_one_name_neither_is_lost() {
    let before = folder_with(&[("maps/bay.toml", b"old")]);
    let folder = after_both(before.snapshot(), |index, tab| {
        let bytes = Some([b"first", b"later"][index].as_slice().into());
        for path in ["identity.key", "maps/cove.toml", "replays/0001.replay"] {
            tab.folder().set(path, Clone::clone(&bytes));
        }
        tab.folder()
            .set("maps/bay.toml", bytes.filter(|_| index == 0));
    });
    let files = Vec::from_iter(
        folder
            .paths()
            .iter()
            .map(|it| format!("{it} {}", text(&folder, it))),
    );
    let wanted = [
        "backup/1/identity.key later",
        "backup/2/maps/cove.toml first",
        "identity.key first",
        "maps/bay.toml first",
        "maps/cove.toml later",
        "replays/0001 (2).replay later",
        "replays/0001.replay first",
    ];
    assert_eq!(files, wanted);
}

#[test]
fn play_that_began_while_the_store_could_not_be_read_is_added_to_what_it_held() {
    let mut store = folder_with(&[("save-1a.bin", &save_with(500))]).snapshot();
    let mut tab = Tab::open(&Files::new());
    tab.earn(7);
    tab.sync(&mut store);
    tab.earn(1);
    assert_eq!(tab.profile.progress.salvage, 508);
}

#[test]
fn a_save_imported_while_the_store_could_not_be_read_counts_once_and_what_it_replaces_is_kept() {
    for (stored, backups) in [(500, vec![]), (800, vec![rich(800)])] {
        let mut store = folder_with(&[("save-1a.bin", &save_with(stored))]).snapshot();
        let mut tab = Tab::open(&Files::new());
        tab.replace_progress(&rich(500));
        tab.capture();
        tab.earn(7);
        tab.sync(&mut store);
        tab.earn(1);
        tab.sync(&mut store);
        assert_eq!(Tab::open(&store).profile.progress, rich(508));
        let kept = store
            .iter()
            .filter(|(path, _)| backup::parse(path).is_some());
        let kept = kept.map(|(_, bytes)| crate::app::save::decode(bytes).unwrap().1);
        assert_eq!(Vec::from_iter(kept), backups);
    }
}

#[test]
fn a_tab_in_mid_game_adds_only_what_it_then_earns_to_progress_that_another_has_deleted() {
    let [mut old, mut earned] = [rich(900), rich(8)];
    note_win(&mut old, Scene::Mission(1));
    old.logbook.gain(5000);
    note_win(&mut earned, Scene::Mission(2));
    for has_heard in [false, true] {
        let mut store = folder_with(&[("save-1a.bin", &save_of(&old))]).snapshot();
        let [mut deleting, mut playing] = [(); 2].map(|()| Tab::open(&store));
        deleting.replace_progress(&Progress::default());
        deleting.sync(&mut store);
        if has_heard {
            playing.read(&store);
        }
        note_win(&mut playing.profile.progress, Scene::Mission(2));
        for salvage in [7, 1] {
            playing.earn(salvage);
            playing.sync(&mut store);
        }
        assert_eq!(Tab::open(&store).profile.progress, earned);
        assert_eq!(playing.profile.progress, earned);
    }
}

#[test]
fn a_replay_with_no_room_holds_back_no_save_and_deleting_it_cancels_it() {
    let mut tab = Tab::open(&Files::new());
    tab.folder()
        .write(Path::new("replays/1.replay"), b"long")
        .unwrap();
    tab.earn(1);
    tab.capture();
    tab.folder().remove(Path::new("replays/1.replay")).unwrap();
    tab.capture();
    tab.earn(1);
    tab.capture();
    let [saves, replay] = ["1", "2"].map(|id| tab.synced.group_of(id));
    assert_eq!([&saves, &replay], [&["1", "4"], &["2", "3"]]);
    assert_eq!(
        [saves, replay].map(|it| tab.synced.writes_for(&it).len()),
        [2, 0]
    );
}

#[test]
fn a_refresh_keeps_a_write_that_is_in_no_batch_yet() {
    let mut tab = Tab::open(&Files::new());
    tab.earn(4);
    tab.synced.refresh();
    assert_eq!(profile_of(&tab.folder()).progress.salvage, 4);
}

#[test]
fn the_version_1_sample_of_a_batch_is_stored_and_a_later_or_damaged_one_is_not() {
    let bytes = sample("browser-v1/batch.bin");
    let folder = folder_with(&[("words.txt", b"hide bilge")]);
    Batch::from_bytes(&bytes).unwrap().apply(&folder);
    assert_eq!(folder.paths(), ["settings.toml"]);
    assert_eq!(profile_of(&folder).settings.music, 3);
    assert_eq!(Batch::from_bytes(&[&[2], &bytes[1..]].concat()), None);
    assert!((0..bytes.len()).all(|end| Batch::from_bytes(&bytes[..end]).is_none()));
}

#[test]
fn a_second_tab_is_somebody_else_online_and_says_so() {
    let keys = [false, true].map(|is_in_use| {
        let folder = MemoryFolder::new(is_in_use, || ());
        folder.set("identity.key", Some(sample("identity-v1.key").into()));
        let mut profile = profile_of(&folder);
        assert_eq!(profile.notices.len(), usize::from(is_in_use));
        profile.load_key(&folder, [9; 32]).secret()[1]
    });
    assert_eq!(keys, [1, 9]);
}
