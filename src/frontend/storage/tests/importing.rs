//! Files that come in and go out, as players really have them.

use std::io::{Cursor, Write};

use super::super::import::Status::{self, *};
use super::super::zip_file::{Unpacker, pack};
use super::*;
use crate::app::game::Destination;
use crate::app::save::{self, SaveSlots};
use crate::base::assets::palette::{PaletteKind, Palettes};
use crate::base::testing::FakeSdCard;

struct Page {
    folder: MemoryFolder,
    game: Game,
    import: Import,
}

impl Page {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = folder_with(files);
        Self {
            game: game_on(&folder),
            import: Import::new(&folder),
            folder,
        }
    }

    fn drop_files(&mut self, files: &[(&str, &[u8])]) -> Vec<Status> {
        self.import = Import::new(&self.folder);
        for (path, bytes) in files {
            if self.import.admit(path, bytes.len() as u64) {
                self.import.add(path, bytes);
            }
        }
        self.check()
    }

    fn check(&mut self) -> Vec<Status> {
        while self.import.step(&mut self.game) > 0 {}
        self.import.items().iter().map(|it| it.status).collect()
    }

    fn answer(&mut self, index: usize, choice: Option<usize>) {
        self.import.answer(index, choice, &mut self.game);
    }

    fn said(&self) -> String {
        Vec::from_iter(self.import.items().iter().flat_map(|it| it.lines.clone())).join("\n")
    }

    /// The running game's report, once it has loaded.
    fn report(&mut self) -> serde_json::Value {
        step(&mut self.game, &[]);
        report(&self.game)
    }

    fn follow(&mut self) -> serde_json::Value {
        self.game.go_to(self.import.destination().unwrap());
        self.report()
    }
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    pack(&folder_with(files).snapshot())
}

fn unzip(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = Unpacker::open(bytes).unwrap();
    let files = zip.files().into_iter();
    files
        .map(|(index, name, size)| (name, zip.read(index, size).unwrap()))
        .collect()
}

/// Each sample's path within `tests/samples/`.
fn sample_paths(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new("tests/samples").join(folder)).unwrap();
    let paths = entries.map(Result::unwrap).flat_map(|entry| {
        let path = folder.join(entry.file_name());
        if entry.path().is_dir() {
            sample_paths(&path)
        } else {
            vec![path.display().to_string()]
        }
    });
    // A map's bundle and a batch are never files of their own.
    paths
        .filter(|it| !it.starts_with("map-bundle") && !it.starts_with("browser-"))
        .collect()
}

#[test]
fn every_sample_is_imported_whole_and_comes_back_from_an_export() {
    let samples = Vec::from_iter(sample_paths(root()).into_iter().map(|it| (sample(&it), it)));
    let files = Vec::from_iter(
        samples
            .iter()
            .map(|(bytes, path)| (path.as_str(), &bytes[..])),
    );
    let mut page = Page::with(&[]);
    let statuses = page.drop_files(&[("samples.zip", &zip_of(&files))]);
    assert_eq!(statuses.len(), files.len());
    assert!(!statuses.contains(&Refused), "{}", page.said());
    (0..files.len()).for_each(|index| page.answer(index, Some(0)));
    let exported = unzip(&listing::export(&page.folder, true));
    let progress = |bytes| save::decode(bytes).ok().map(|(_, progress)| progress);
    for (name, bytes) in files {
        let is_it = |other| {
            other == bytes || progress(bytes).is_some() && progress(other) == progress(bytes)
        };
        assert!(exported.iter().any(|(_, other)| is_it(other)), "{name}");
    }
    assert_eq!(page.report()["notices"], serde_json::json!([]));
}

#[test]
fn an_export_opens_on_a_card_over_a_later_save_and_holds_no_key_unless_asked() {
    let key = sample("identity-v1.key");
    let folder = folder_with(&[
        ("save-1a.bin", &save_with(5)),
        ("settings.toml", b"music = 2"),
        ("identity.key", &key),
        ("backup/1/identity.key", &key),
    ]);
    let card = FakeSdCard::with_files(&[("save-1b.bin", &save_with(900))]);
    for (name, bytes) in unzip(&listing::export(&folder, false)) {
        assert_ne!(bytes, key);
        card.write(Path::new(&name), &bytes).unwrap();
    }
    let profile = Profile::open(&card, &options()).unwrap();
    assert_eq!((profile.progress.salvage, profile.settings.music), (5, 2));
    assert_eq!(unzip(&listing::export(&folder, true)).len(), 5);
}

#[test]
fn an_export_holds_no_password_unless_asked() {
    let folder = folder_with(&[
        ("args.txt", b"--join sea.example --password sesame"),
        ("backup/1/args.txt", b"--join sea.example"),
        ("backup/2/server.toml", b"password = 'sesame'"),
        ("words.txt", b"hide password"),
    ]);
    let names = |with_key| {
        let files = unzip(&listing::export(&folder, with_key));
        Vec::from_iter(files.into_iter().map(|(name, _)| name))
    };
    assert!(listing::has_secrets(&folder));
    assert_eq!(names(false), ["backup/1/args.txt", "words.txt"]);
    assert_eq!(names(true), folder.paths());
}

#[test]
fn a_zip_of_a_card_as_a_mac_or_windows_makes_it_gives_its_latest_save_and_its_settings() {
    let zip = zip_of(&[
        ("backup/2026/3DS/Halocline/SAVE-1A.BIN", &save_with(7)),
        ("backup/2026/3DS/Halocline/SAVE-1B.BIN", &save_with(8)),
        (
            "backup\\2026\\3DS\\Halocline\\Settings.toml.txt",
            b"\xef\xbb\xbfmusic = 2\r\n",
        ),
        ("backup/2026/3DS/Halocline/.game.lock", b""),
        ("backup/2026/3DS/Halocline/Thumbs.db", b"\0"),
        ("__MACOSX/backup/._SAVE-1A.BIN", b"\0\x05"),
    ]);
    let mut page = Page::with(&[]);
    assert_eq!(
        page.drop_files(&[("My card (1).ZIP", &zip)]),
        [Taken, Taken]
    );
    assert_eq!(
        page.folder.paths(),
        ["save-1a.bin", "save-1b.bin", "settings.toml"]
    );
    assert_eq!(page.report()["progress"]["salvage"], 8);
    assert_eq!(page.game.settings().music, 2);
    assert_eq!(page.drop_files(&[("again.zip", &zip)]), [Skipped, Skipped]);
}

#[test]
fn progress_is_replaced_only_when_the_player_says_so_and_the_old_can_be_restored() {
    let mut page = Page::with(&[("save-1b.bin", &save_with(900))]);
    let before = page.folder.snapshot();
    for choice in [None, Some(0)] {
        assert_eq!(page.drop_files(&[("save (1).bin", &save_with(5))]), [Asks]);
        assert!(
            page.said().contains("5 salvage.\nYours now") && page.said().contains("900 salvage")
        );
        assert_eq!(page.folder.snapshot(), before);
        page.answer(0, choice);
    }
    assert_eq!(page.report()["progress"]["salvage"], 5);
    assert_eq!(SaveSlots::open(&page.folder, root()).progress.salvage, 5);

    let backup = listing::list(&page.folder).pop().unwrap();
    assert!(backup.detail.ends_with("900 salvage"));
    page.import = Import::new(&page.folder);
    page.import.add_backup(&backup.path);
    assert_eq!(page.check(), [Asks]);
    page.answer(0, Some(0));
    assert_eq!(page.report()["progress"]["salvage"], 900);
}

#[test]
fn deleted_progress_is_gone_from_the_game_and_kept_as_a_backup() {
    let mut page = Page::with(&[("save-1a.bin", &save_with(900))]);
    listing::delete(&page.folder, &mut page.game, progress::PATH);
    assert_eq!(page.report()["progress"]["salvage"], 0);
    let paths = Vec::from_iter(listing::list(&page.folder).into_iter().map(|it| it.path));
    assert_eq!(paths, ["backup/1/save-1a.bin"]);
}

#[test]
fn a_save_does_not_end_a_mission_unasked() {
    let mut page = Page::with(&[]);
    page.report();
    assert_eq!(press(&mut page.game, "A A START")["screen"], "voyage");
    assert_eq!(page.drop_files(&[("save-1a.bin", &save_with(5))]), [Asks]);
    assert!(page.game.has_unsaved_play());
    page.answer(0, Some(0));
    assert_eq!(page.report()["screen"], "title");
}

#[test]
fn a_loose_map_needs_its_model_and_is_then_shown_in_its_list() {
    let [map, model] = ["own-v1/maps/cove.toml", "own-v1/models/beacon.toml"].map(sample);
    let map = String::from_utf8(map)
        .unwrap()
        .replace("beacon", "tower")
        .into_bytes();
    let mut page = Page::with(&[]);
    assert_eq!(page.drop_files(&[("Cove (2).TOML", &map)]), [Refused]);
    assert_eq!(page.said(), "Cove (2).TOML:74: there is no model `tower`");
    assert!(page.folder.paths().is_empty());
    let both = [("Cove (2).TOML", &map[..]), ("tower.toml", &model)];
    assert_eq!(page.drop_files(&both), [Taken, Taken]);
    assert_eq!(page.folder.paths(), ["maps/Cove.toml", "models/tower.toml"]);
    assert_eq!(page.follow()["screen"], "battle");
    assert_eq!(press(&mut page.game, "A")["scene"], "maps/cove");
}

#[test]
fn a_replay_plays_at_once_and_never_takes_anothers_place() {
    let [old, new] = ["battle-v1.replay", "battle-v2.replay"].map(sample);
    let mut page = Page::with(&[("replays/best.replay", &old)]);
    assert_eq!(page.drop_files(&[("Best", &new)]), [Taken]);
    assert_eq!(
        page.folder.paths(),
        ["replays/Best (2).replay", "replays/best.replay"]
    );
    assert_eq!(page.follow()["screen"], "replay");
    assert_eq!(page.drop_files(&[("copy.replay", &old)]), [Skipped]);
    assert_eq!(
        page.import.destination(),
        Some(Destination::Replay("replays/best.replay".into()))
    );
}

#[test]
fn a_palette_goes_where_the_player_says_in_place_of_one_of_any_format() {
    let mut page = Page::with(&[("palettes/night.hex", b"000000\nffffff")]);
    assert_eq!(
        page.drop_files(&[("sunset-4.gpl", &sample("palette.gpl"))]),
        [Asks]
    );
    assert_eq!(page.import.items()[0].choices[1], "Night");
    page.answer(0, Some(1));
    assert_eq!(
        page.folder.paths(),
        ["backup/1/palettes/night.hex", "palettes/night.gpl"]
    );
    assert_eq!(
        page.drop_files(&[("DAY (1).hex", b"\xef\xbb\xbf010203\r\n040506")]),
        [Taken]
    );
    let palettes = Palettes::load(&page.folder, Some(root()), 0).unwrap();
    let first = [PaletteKind::Day, PaletteKind::Night].map(|it| palettes.get(it).colours()[0]);
    assert_eq!(
        (first, palettes.notices),
        ([[1, 2, 3], [0x10, 8, 0x20]], vec![])
    );
}

#[test]
fn a_key_is_never_taken_unasked_and_then_serves_at_once() {
    let mut page = Page::with(&[]);
    assert_eq!(
        page.drop_files(&[("identity.key", &sample("identity-v1.key"))]),
        [Asks]
    );
    assert!(page.folder.paths().is_empty());
    page.answer(0, Some(0));
    let key = crate::app::identity_file::read(&page.folder, root())
        .unwrap()
        .unwrap();
    assert_eq!(
        crate::app::game::testing::fingerprint(&page.game),
        key.fingerprint()
    );
}

#[test]
fn a_file_that_is_refused_changes_nothing_and_is_told_why() {
    let save = save_with(5);
    let replay = sample("battle-v2.replay");
    let zip = zip_of(&[("save-1a.bin", &save)]);
    let mut flipped = zip.clone();
    flipped[45] ^= 0x10;
    let mut page = Page::with(&[]);
    for (name, bytes, cause) in [
        ("save-1a.bin", &save[..20], "save-1a.bin: is damaged"),
        ("a.replay", &replay[..999], "a.replay: is "),
        ("a.replay", &vec![0; 2 << 20], "is larger than 1.5 MiB"),
        (
            "settings.toml",
            b"music = loud",
            "settings.toml:1: `music` must be",
        ),
        (
            "settings.toml",
            &vec![b'#'; 300 << 10],
            "is larger than 256 KiB",
        ),
        ("settings.toml", b"", "is empty"),
        ("sea.hex", b"000000\nzebra\nffffff", "sea.hex:2: "),
        ("sea.ase", b"ASEF", "export it as HEX"),
        ("photo.jpg", b"\xff\xd8\xff\0", "is not a save, a replay"),
        ("README.txt", b"Enjoy my maps!", "is not a save, a replay"),
        (
            "Cargo.toml",
            b"[package]\nname = 'x'",
            "is not a save, a replay",
        ),
        ("crew.toml", b"[[crew]]", "only its own file"),
        ("maps.rar", b"Rar!", "unpack it"),
        (
            "a.zip",
            &zip[..zip.len() / 2],
            "a.zip: is damaged, or is not a zip",
        ),
        ("a.zip", &flipped, "save-1a.bin: is damaged in the zip"),
        ("a.zip", &zip_of(&[]), "holds no files"),
        ("a.zip", &zip_of(&[("b.zip", &zip)]), "b.zip: is an archive"),
    ] {
        assert_eq!(page.drop_files(&[(name, bytes)]), [Refused], "{name}");
        assert!(page.said().contains(cause), "{}", page.said());
        assert!(page.folder.paths().is_empty());
    }
}

#[test]
fn too_much_is_refused_by_its_size_alone_and_none_of_it_is_taken() {
    let mut page = Page::with(&[]);
    assert!(!page.import.admit("film.zip", 5 << 30));
    assert_eq!(
        (page.check(), page.said()),
        (vec![Refused], "film.zip: is larger than 128 MiB".into())
    );
    let mut import = Import::new(&page.folder);
    let admitted = (0..200).filter(|_| import.admit("long.replay", 1 << 20));
    assert_eq!((admitted.count(), import.is_full()), (128, true));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for number in 0..5000 {
        zip.start_file(format!("{number}/settings.toml"), stored)
            .unwrap();
        zip.write_all(b"music = 2").unwrap();
    }
    assert_eq!(
        page.drop_files(&[("all.zip", zip.finish().unwrap().get_ref())]),
        [Refused]
    );
    assert!(page.said().ends_with("the most at once is 4096 files"));
}

#[test]
fn a_name_in_a_zip_leads_nowhere_but_to_a_place_that_a_card_can_hold() {
    let replay = sample("battle-v2.replay");
    let zip = zip_of(&[
        ("../../replays/what?.replay", &replay),
        ("backup/1/../../x/mine.hex", b"000000\nffffff"),
    ]);
    let mut page = Page::with(&[]);
    assert_eq!(page.drop_files(&[("a.zip", &zip)]), [Taken, Taken]);
    assert_eq!(
        page.folder.paths(),
        ["backup/1/palettes/day.hex", "replays/what-.replay"]
    );
}
