//! `halocline check` says what the game would, of any file, and neither steers a terminal.

use super::*;

const MAP: &str = "name = 'Pond'\nbases = [[80, 180], [280, 180]]\n";
const MISSION: &str = "name = 'Wait'\nmap = 'reef'\nstart = [122, 280, 10]\n\
    [[stage]]\ntask = 'Wait'\nuntil = { after_s = 1 }\n";
const DECK: &str = "name = 'Tub'\n[[floor]]\nrooms = ['cell', 'cell', 'cell', 'cell']\n";
const ROOM: &str = "name = 'Cell'\n[[object]]\nprop = 'brick'\n\
    [[object.difference]]\neffects = [{ disable = 'self' }]\n";
const PROP: &str =
    "name = 'Brick'\n[[part]]\nshape.block = { from = [0, 0, 0], to = [0.3, 0.3, 0.3] }\n";

fn folder_with(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = scratch(name);
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    folder
}

/// Runs the program with words that may hold spaces.
fn output(folder: &Path, words: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_halocline"));
    command.current_dir(folder).args(words).output().unwrap()
}

fn complaints(folder: &Path, words: &[&str]) -> String {
    let said = String::from_utf8(output(folder, words).stderr).unwrap();
    said.replace("./", "")
}

#[test]
fn every_sample_is_recognised_as_what_it_is() {
    let kinds = [
        ("args-", "console options"),
        ("bans-", "bans"),
        ("battle-", "a replay"),
        ("identity-", "a secret key"),
        ("input-", "an input script"),
        ("mutes-", "mutes"),
        ("palette", "a palette"),
        ("save-", "a save"),
        ("server-keys-", "servers' keys"),
        ("server-v", "a server's settings"),
        ("servers-", "servers"),
        ("settings-", "settings"),
        ("words-", "a word list"),
    ];
    let paths = fs::read_dir(sample(""))
        .unwrap()
        .map(|it| it.unwrap().path());
    // A map's bundle is never a file of its own. The replay holds one.
    for path in paths.filter(|it| it.is_file() && !it.ends_with("map-bundle-v1.bin")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (_, kind) = kinds.iter().find(|it| name.starts_with(it.0)).expect(name);
        let said = printed(&sample(""), &format!("check {name}"));
        assert_eq!(said, format!("{name}: {kind}, ok\n"));
    }
}

#[test]
fn a_text_file_with_any_name_is_known_by_what_it_says() {
    let files = [
        ("rude.txt", "hide barnacle"),
        ("launch.txt", "--scene reef"),
        ("servers-test.txt", "10 +A"),
    ];
    let folder = folder_with("check-kinds", &files);
    assert_eq!(
        printed(&folder, "check rude.txt launch.txt servers-test.txt"),
        "rude.txt: a word list, ok\nlaunch.txt: console options, ok\nservers-test.txt: an input script, ok\n"
    );
    let save = fs::read(sample("save-v1.bin")).unwrap();
    fs::write(folder.join("save-1a.bin"), &save[..save.len() - 1]).unwrap();
    assert!(complaints(&folder, &["check", "save-1a.bin"]).contains("damaged"));
}

#[test]
fn content_with_only_its_required_keys_is_played_and_lacking_one_is_told_which() {
    let files = [
        ("maps/a.toml", MAP),
        ("missions/a.toml", MISSION),
        ("decks/a.toml", DECK),
        ("rooms/cell.toml", ROOM),
        ("props/brick.toml", PROP),
    ];
    let folder = folder_with("check-defaults", &files);
    for (scene, ticks, outcome) in [
        ("maps/a", 600, None),
        ("missions/a", 600, Some("won")),
        ("decks/a", 9, None),
    ] {
        let words =
            format!("run --data . --scene {scene} --autopilot --ticks {ticks} --set fish=64");
        let report: Value = serde_json::from_str(&printed(&folder, &words)).unwrap();
        assert_eq!(report["scene"], scene);
        assert!(outcome.is_none_or(|it| report["outcome"] == it), "{report}");
    }
    for (name, text) in files {
        let loose = name.replace('/', "-");
        fs::create_dir_all(folder.join("loose")).unwrap();
        fs::write(folder.join("loose").join(&loose), text).unwrap();
        let kind = |path: &str| printed(&folder, &format!("check {path}")).replace(path, "");
        assert_eq!(kind(&format!("loose/{loose}")), kind(name));
        for line in text.lines().filter(|it| it.contains(" = ")) {
            fs::write(folder.join(name), text.replace(line, "")).unwrap();
            let key = line.split([' ', '.']).next().unwrap();
            let said = complaints(&folder, &["check", name]);
            assert!(said.contains(&format!("`{key}`")), "{key}: {said}");
        }
        fs::write(folder.join(name), text).unwrap();
    }
}

#[test]
fn a_wrong_value_is_named_with_its_key() {
    let folder = folder_with("check-keys", &[("maps/a.toml", "")]);
    for (more, key) in [
        ("blocks = 99", "blocks"),
        ("[seabed]\ndepth_m = 'deep'", "seabed.depth_m"),
        ("[water]\ncolours = ['ffffff']", "water.colours"),
        (
            "[[growth]]\nmodel = 'kelp'\non.patch.at = [1, -2]",
            "growth.on.patch.at",
        ),
        ("[[spire]]", "spire"),
        ("crates = [[900, 1]]", "crates"),
        ("seed = .5", "seed"),
        ("blurb = 'open", "blurb"),
    ] {
        fs::write(folder.join("maps/a.toml"), format!("{MAP}{more}")).unwrap();
        let said = complaints(&folder, &["check", "maps/a.toml"]);
        assert!(said.ends_with(&format!(" (in `{key}`)\n")), "{said}");
    }
}

#[test]
fn check_and_the_game_name_the_same_mistakes_in_the_same_words() {
    let unwinnable = MISSION.replace("after_s = 1", "did = 'supplied'");
    let buried = ROOM.replace("'brick'", "'brick'\nat = [0, -0.32, 0]");
    let doorstop = PROP.replace("[[part]]", "solid = [3, 3]\n[[part]]");
    for (scene, change, cause) in [
        (
            "missions/a",
            ("missions/a.toml", &*unwinnable),
            "missions/a.toml:6: the mission can't be won",
        ),
        (
            "missions/a",
            ("models/mine.toml", "wrong = 1"),
            "models/mine.toml:1: ",
        ),
        (
            "missions/a",
            ("models/dabchick.toml", "wrong = 1"),
            "models/dabchick.toml:1: ",
        ),
        ("missions/a", ("maps/reef.toml", "name = 'Reef'"), "`bases`"),
        (
            "maps/a",
            ("models/pike.toml", "wrong = 1"),
            "models/pike.toml:1: ",
        ),
        (
            "decks/a",
            ("rooms/cell.toml", &*buried),
            "rooms/cell.toml:6: this difference of `brick` can't be seen",
        ),
        (
            "decks/a",
            ("props/ladder.toml", &*doorstop),
            "decks/a.toml:2: with seed 0",
        ),
    ] {
        let files = [
            ("maps/a.toml", MAP),
            ("missions/a.toml", MISSION),
            ("decks/a.toml", DECK),
            ("rooms/cell.toml", ROOM),
            ("props/brick.toml", PROP),
            change,
        ];
        let folder = folder_with("check-agrees", &files);
        let checked = complaints(&folder, &["check", &format!("{scene}.toml")]);
        let played = complaints(
            &folder,
            &["run", "--data", ".", "--scene", scene, "--ticks", "1"],
        );
        assert!(checked.contains(cause), "{checked}");
        assert_eq!(checked.lines().next(), played.lines().next());
    }
}

#[test]
fn a_room_with_an_unseen_difference_is_still_played_if_another_can_be_seen() {
    let buried = ROOM.replace("'brick'", "'brick'\nname = 'buried'\nat = [0, -0.32, 0]");
    let both = buried.clone() + ROOM.trim_start_matches("name = 'Cell'\n");
    for (room, status) in [(&buried, 2), (&both, 0)] {
        let files = [
            ("decks/a.toml", DECK),
            ("rooms/cell.toml", room),
            ("props/brick.toml", PROP),
        ];
        let folder = folder_with("check-unseen", &files);
        let checked = complaints(&folder, &["check", "decks/a.toml"]);
        assert!(checked.contains("can't be seen"), "{checked}");
        let run = ["run", "--data", ".", "--scene", "decks/a", "--ticks", "1"];
        assert_eq!(complaints(&folder, &run), checked);
        assert_eq!(output(&folder, &run).status.code(), Some(status));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn check_and_the_game_refuse_the_same_names_in_the_same_words() {
    let folder = folder_with("check-names", &[("missions/twin.toml", MISSION)]);
    let add =
        |name: &str| fs::write(folder.join(format!("missions/{name}.toml")), MISSION).unwrap();
    let check = |name: &str| complaints(&folder, &["check", &format!("missions/{name}.toml")]);
    let notices = || {
        complaints(
            &folder,
            &["run", "--data", ".", "--scene", "title", "--ticks", "1"],
        )
    };
    let longest = format!("a{}", "é".repeat(39));
    let too_long = "b".repeat(41);
    let refused = [&*too_long, "a:b", "a\\b", "gap ", "TWIN"];
    refused.into_iter().chain([&*longest]).for_each(add);
    assert_eq!(check("twin") + &check(&longest), "");
    let told = notices();
    assert_eq!(told.lines().count(), refused.len(), "{told}");
    for said in refused.map(check) {
        assert!(!said.is_empty() && told.contains(&said), "{said}{told}");
    }

    (2..60).for_each(|number| add(&format!("m{number}")));
    add("z");
    assert!(check("z").contains("a list holds 60") && notices().contains(&check("z")));
    assert_eq!(check("twin"), "");
}

#[cfg(unix)]
#[test]
fn no_control_character_of_a_files_name_or_text_is_printed() {
    const STEERS: &str = "\u{1b}[31m\u{7f}\u{9b}\u{202e}\u{7}";
    let names = [
        format!("{STEERS}.txt"),
        format!("d{STEERS}/maps/{STEERS}.toml"),
        format!("d{STEERS}/maps/b\u{9b}\u{7f}.toml"),
        format!("d{STEERS}/settings.toml"),
        format!("d{STEERS}/words.txt"),
        format!("d{STEERS}/save-1a.bin/a"),
        format!("d{STEERS}/missions/a.toml"),
    ];
    let texts = [
        "0 +A",
        MAP,
        MAP,
        STEERS,
        STEERS,
        "",
        &format!("\"{STEERS}\" = '{STEERS}'"),
    ];
    let files: Vec<_> = names.iter().map(String::as_str).zip(texts).collect();
    let folder = folder_with("check-escapes", &files);
    let data = format!("d{STEERS}");
    let check: Vec<&str> = ["check"]
        .into_iter()
        .chain(files.iter().map(|it| it.0))
        .collect();
    let run = |more: &[&'static str]| [&["run", "--ticks", "1", "--data", &*data], more].concat();
    for words in [
        check,
        run(&["--scene", "title"]),
        run(&["--scene", "maps/b\u{9b}\u{7f}"]),
        run(&["--input", STEERS]),
        vec!["run", "--ticks", "1", "--out", &format!("{}/out", names[0])],
        vec!["morse", "filter", "--data", &data],
    ] {
        let output = output(&folder, &words);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_clean = !said.contains(|it| STEERS.replace("[31m", "").contains(it));
        assert!(is_clean && said.contains("\\u"), "{words:?}: {said:?}");
    }
}

#[test]
fn a_valid_map_that_is_too_heavy_to_share_passes_with_a_line_that_says_so() {
    let ridge = "[[ridge]]\npath = [[0, 0], [360, 360]]\ndepth_m = 40\nwidth_m = 200\n";
    let map = |ridges| {
        format!(
            "name = Sea\nbases = [[40, 40], [200, 200]]\n{}",
            ridge.repeat(ridges)
        )
    };
    let folder = folder_with(
        "check-shared",
        &[("maps/light.toml", &map(1)), ("maps/heavy.toml", &map(12))],
    );
    assert_eq!(
        printed(&folder, "check maps/light.toml"),
        "maps/light.toml: a map, ok\n"
    );
    let said = printed(&folder, "check maps/heavy.toml");
    let start = "maps/heavy.toml: a map, ok\nmaps/heavy.toml: its ridges, channels, curtains and currents sweep ";
    assert!(
        said.starts_with(start) && said.ends_with("too much to share\n"),
        "{said}"
    );
}
