//! Data folders as players leave them.

use std::cell::Cell;
use std::io;

use super::*;
use crate::app::file_kind::FileKind;
use crate::base::assets::{CUSTOM_FOLDERS, RepoStorage, read_romfs_text};
use crate::base::testing::FakeSdCard;

const MISSION: &str = "name = \"Raid\"\nbriefing = []\n[[Stage]]\ntask = \"Wait";
const MAP: &str = "blocks = 8\n[seabed]\n[[fish]]";
const PAINT_NET: &str = ";paint.net Palette File\nFF000000\nFFffffff\n";
const RECORDING: &str = "version 1\n# recorded with --seed 1\n0 pad 0 1\n";

/// Counts the times that a card is asked for anything.
struct Counted(FakeSdCard, Cell<usize>);

impl Storage for Counted {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.read_romfs(name)
    }

    fn read_at_most(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.1.update(|count| count + 1);
        self.0.read_at_most(path, max_bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.1.update(|count| count + 1);
        self.0.list(folder)
    }
}

fn card(files: &[(impl AsRef<str>, &str)]) -> Counted {
    let files: Vec<_> = (files.iter())
        .map(|(name, text)| (name.as_ref(), text.as_bytes()))
        .collect();
    Counted(FakeSdCard::with_files(&files), Cell::new(0))
}

/// The notices of a whole search, and how many steps it took.
fn search(search: &mut UnusedFileSearch, card: &Counted) -> (Vec<String>, usize) {
    let mut notices = Vec::new();
    let mut steps = 0;
    search.start(Path::new(""));
    while search.is_searching() {
        notices.extend(search.step(card).iter().map(Diagnostic::to_string));
        assert_eq!(card.1.take(), 1);
        steps += 1;
    }
    (notices, steps)
}

fn notices(files: &[(impl AsRef<str>, &str)]) -> Vec<String> {
    search(&mut UnusedFileSearch::default(), &card(files)).0
}

#[test]
fn a_file_that_looks_meant_for_the_game_is_told_its_name_or_its_place() {
    let any_kind = "call it `day.hex`, `night.hex`, `memory.hex` or `cutscene.hex`";
    let [settings, words] = ["call it `settings.toml`", "call it `words.txt`"];
    let [palettes, missions] = ["move it to `palettes/`", "move it to `missions/`"];
    for (name, text, advice) in [
        ("palettes/tide-4.hex", "", any_kind),
        (
            "Palettes/tide-4.txt",
            PAINT_NET,
            &any_kind.replace("hex", "txt"),
        ),
        (
            "palettes/tide-4-8x.png",
            "",
            &any_kind.replace("hex", "png"),
        ),
        ("palettes/Night (1).gpl", "", "call it `night.gpl`"),
        ("palettes/night", "000000\nffffff", "call it `night.hex`"),
        (
            "palettes/night.ase",
            "",
            "export it as HEX, which the game reads, and call it `night.hex`",
        ),
        (
            "palettes/day.jpg",
            "",
            "export it as HEX, which the game reads, and call it `day.hex`",
        ),
        ("palettes/mine/day.pal", "", palettes),
        ("palette/day.png", "", palettes),
        ("maps/day.hex", "", palettes),
        ("day.txt", PAINT_NET, palettes),
        (
            "night-32x.png",
            "",
            "move it to `palettes/`, and call it `night.png`",
        ),
        ("raid.toml", MISSION, missions),
        ("mission/raid.toml", MISSION, missions),
        ("missions/mine/raid.toml", MISSION, missions),
        ("pack-1.2/missions/raid.toml", MISSION, missions),
        ("models/raid.toml", MISSION, missions),
        ("palettes/cove.toml", MAP, "move it to `maps/`"),
        ("missions/raid.txt", MISSION, "call it `raid.toml`"),
        ("missions/raid", MISSION, "call it `raid.toml`"),
        ("missions/pack.zip", "", "unpack it"),
        ("setting.toml", "music = 1", settings),
        ("setings.toml", "music = 1", settings),
        ("settigns.toml", "music = 1", settings),
        ("settings.txt", "music = 1", settings),
        ("Settings.INI", "", settings),
        ("settings", "music = 1", settings),
        ("settings (1).toml", "music = 1", settings),
        ("settings - Copy.toml", "music = 1", settings),
        ("settings.toml.toml", "music = 1", settings),
        ("config.toml", "music = 1", settings),
        ("mine.toml", "dof = off\nfish = 8", settings),
        (
            "settings.rtf",
            "",
            "save it as plain text, called `settings.toml`",
        ),
        (
            "halocline/settings.toml",
            "",
            "move it to the top of the data folder",
        ),
        ("word.txt", "barnacle", words),
        ("rude.txt", "version 1\nhide barnacle\nAllow limpet", words),
        ("server.txt", "192.0.2.7", "call it `servers.txt`"),
        (
            "config.toml",
            "name = Sea\npassword = x",
            "call it `server.toml`",
        ),
        ("banlist.txt", "192.0.2.7", "call it `bans.txt`"),
        ("arg.txt", "--seed 1", "call it `args.txt`"),
        (
            "boats/pike.toml",
            "",
            "the game takes only its own file of that kind",
        ),
        (
            "weather.toml",
            "",
            "the game takes only its own file of that kind",
        ),
    ] {
        assert_eq!(
            notices(&[(name, text)]),
            [format!("{name}: is not used: {advice}")]
        );
    }
}

#[test]
fn litter_backups_the_games_own_files_and_unrelated_ones_are_left_in_peace() {
    let names = "settings.toml Words.TXT servers.txt args.txt Palettes/Night.PNG palettes/day.txt \
        .DS_Store ._settings.toml palettes/._day.hex Thumbs.db palettes/Thumbs.db desktop.ini \
        missions/desktop.ini __MACOSX/palettes/day.hex .git/config settings.toml~ settings.toml.bak \
        #settings.toml# .settings.toml.swp settings.old.toml settings-backup.toml palettes/day.hex~ \
        palettes/day.hex.bak backup/settings.toml palettes/old/day.hex save-1a.bin save-1b.bin \
        report.json bench.json error.txt settings.part settings.new servers.new server.toml bans.txt lock halocline.3dsx \
        README.txt palettes/readme.txt missions/notes.txt works.txt server.log server-notes.txt \
        top.png out/top.png out/sound.wav night-dive.png holiday.zip todo.toml";
    let mut files: Vec<_> = names.split(' ').map(|name| (name, "music = 1")).collect();
    files.extend([
        ("missions/raid.toml", MISSION),
        ("missions/raid.toml~", MISSION),
        ("models/buoy.toml", "[[part]]\nshape.block = {}"),
        ("dive.txt", RECORDING),
        ("server-2.txt", RECORDING),
        ("night.txt", RECORDING),
        (
            "Cargo.toml",
            "[package]\nname = \"stage\"\n[dependencies]\nwater = \"1\"",
        ),
    ]);
    assert_eq!(notices(&files), [""; 0]);
}

#[test]
fn each_of_the_games_own_files_is_known_for_what_it_is() {
    for folder in CUSTOM_FOLDERS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("romfs")
            .join(folder);
        for name in RepoStorage.list(&path).unwrap() {
            let file = read_romfs_text(&RepoStorage, &format!("{folder}/{name}")).unwrap();
            assert_eq!(
                FileKind::guess(&file),
                Some(FileKind::Content(folder)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_collection_of_palettes_is_counted_and_hides_no_other_file() {
    let mut files: Vec<_> = (10..60)
        .map(|it| (format!("palettes/{it}.hex"), ""))
        .collect();
    files.push(("palettes/z.toml".into(), MAP));
    let notices = notices(&files);
    assert_eq!(notices.len(), 4, "{notices:?}");
    assert!(notices[2].starts_with("palettes/12.hex: "));
    assert!(notices[2].ends_with("The same goes for 47 more beside it"));
    assert!(notices[3].starts_with("palettes/z.toml: "));
}

#[test]
fn a_search_is_bounded_takes_the_games_folders_first_and_reads_no_innocent_file_twice() {
    let mut files: Vec<_> = (0..200)
        .map(|it| (format!("dive-{it}.txt"), RECORDING))
        .collect();
    files.push(("palettes/tide.hex".into(), ""));
    let card = card(&files);
    let mut unused = UnusedFileSearch::default();
    let steps = [(); 3].map(|()| {
        let (notices, steps) = search(&mut unused, &card);
        assert_eq!(notices.len(), 1);
        steps
    });
    assert_eq!(steps, [MAX_STEPS, 84, 2]);
}

#[test]
fn a_scene_in_the_wrong_folder_and_a_palette_of_the_wrong_name_can_be_asked_about() {
    let card = card(&[("d/missions/cove.toml", MAP), ("d/maps/cove.toml", MAP)]);
    let said = |path| check_misplaced(&card, Path::new(path)).map(|it| it.to_string());
    let advice = "d/missions/cove.toml: is not used: move it to `maps/`";
    assert_eq!(said("d/missions/cove.toml").as_deref(), Some(advice));
    assert_eq!(said("d/maps/cove.toml"), None);
    let paths = ["d/Palettes/tide.hex", "d/Palettes/Day.hex", "d/tide.hex"];
    assert_eq!(
        paths.map(|it| validate_palette_name(Path::new(it)).is_ok()),
        [false, true, true]
    );
}
