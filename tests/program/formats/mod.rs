//! The files that players keep. `tests/samples/` has one of each version of each, never edited.

mod players_text;

use super::*;

#[test]
fn a_version_1_input_script_keys_its_messages() {
    let folder = scratch("input-v1");
    fs::copy(sample("input-v1.txt"), folder.join("dive.txt")).unwrap();
    let chat = |ticks: u32| {
        run(
            &folder,
            &format!("--ticks {ticks} --input dive.txt --set fish=0"),
        )["chat"]
            .to_string()
    };
    assert_eq!(
        [390, 391, 779, 781].map(chat),
        ["[]", r#"["SOS"]"#, r#"["SOS"]"#, r#"["SOS","HI"]"#]
    );
}

#[test]
fn version_1_settings_apply_only_when_asked_for_and_yield_to_set() {
    let folder = scratch("settings-v1");
    fs::copy(sample("settings-v1.toml"), folder.join("settings.toml")).unwrap();
    let seen = |options: &str| {
        let report = run(&folder, &format!("--ticks 1 {options}"));
        [&report["school"]["count"], &report["frame"]["eyes"]]
            .map(|number| number.as_u64().unwrap())
    };
    assert_eq!(
        ["", "--data .", "--data . --set fish=7"].map(seen),
        [[4096, 2], [1000, 1], [7, 1]]
    );
}

#[test]
fn version_1_console_options_are_read() {
    let folder = scratch("args-v1");
    fs::copy(sample("args-v1.txt"), folder.join("args.txt")).unwrap();
    assert_eq!(
        printed(&folder, "check args.txt"),
        "args.txt: console options, ok\n"
    );
}

#[test]
fn a_version_1_list_of_servers_is_read() {
    let folder = scratch("servers-v1");
    fs::copy(sample("servers-v1.txt"), folder.join("servers.txt")).unwrap();
    assert_eq!(
        printed(&folder, "check servers.txt"),
        "servers.txt: servers, ok\n"
    );
}

#[test]
fn version_1_keys_and_mutes_are_known_by_their_text_and_used_only_under_their_names() {
    let folder = scratch("keys-v1");
    let files = [
        ("identity-v1.key", "identity.key", "a secret key"),
        ("mutes-v1.txt", "mutes.txt", "mutes"),
        ("server-keys-v1.txt", "server-keys.txt", "servers' keys"),
    ];
    for (sample_name, proper_name, kind) in files {
        for name in [sample_name, proper_name] {
            fs::copy(sample(sample_name), folder.join(name)).unwrap();
            let checked = printed(&folder, &format!("check {name}"));
            assert_eq!(checked, format!("{name}: {kind}, ok\n"));
        }
    }
    let report: Value = serde_json::from_str(&printed(&folder, "run --ticks 1 --data .")).unwrap();
    let advice = files.map(|(name, proper, _)| format!("{name}: is not used: call it `{proper}`"));
    assert_eq!(report["notices"], serde_json::json!(advice));
}

#[test]
fn all_the_games_own_content_passes_its_check() {
    let romfs = Path::new(env!("CARGO_MANIFEST_DIR")).join("romfs");
    let mut folders = vec![romfs.clone()];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path)
            } else {
                files.push(path.strip_prefix(&romfs).unwrap().display().to_string())
            }
        }
    }
    let verdicts = printed(&romfs, &format!("check {}", files.join(" ")));
    assert_eq!(
        verdicts
            .lines()
            .filter(|line| line.ends_with(", ok"))
            .count(),
        files.len()
    );
    assert!(verdicts.contains("reef.toml: a map"));
}

#[test]
fn a_mistake_in_content_is_named_with_its_line() {
    let folder = scratch("content");
    let reef = include_str!("../../../romfs/maps/reef.toml");
    for (right, wrong, cause) in [
        ("blocks = 12", "blocks = 4000", "4000 is not from 6 to 20"),
        ("relief_m = 9", "relief_m = nan", "NaN is not from 0 to 40"),
        ("hills =", "hils =", "unknown field `hils`"),
        ("\"wreck\"", "\"palace\"", "there is no model `palace`"),
    ] {
        fs::write(folder.join("map.toml"), reef.replacen(right, wrong, 1)).unwrap();
        let line = 1 + reef.lines().position(|line| line.contains(right)).unwrap();
        let message = String::from_utf8(halocline(&folder, "check map.toml").stderr).unwrap();
        assert!(
            message.starts_with(&format!("halocline: map.toml:{line}: {cause}")),
            "{message}"
        );
    }
}

#[test]
fn palettes_of_each_kind_are_read() {
    let folder = scratch("palette-samples");
    for name in ["palette.hex", "palette.gpl", "palette.pal"] {
        fs::copy(sample(name), folder.join(name)).unwrap();
        let said = printed(&folder, &format!("check {name}"));
        assert_eq!(said, format!("{name}: a palette, ok\n"));
    }
}

/// Copies the sample of a player's content, with each name and text passed through a function.
fn own_content(folder: &Path, name: fn(&str) -> String, save: fn(&str) -> Vec<u8>) -> Vec<String> {
    let files = [
        "maps/cove.toml",
        "models/beacon.toml",
        "missions/errand.toml",
        "decks/ferry.toml",
        "rooms/pantry.toml",
        "props/hamper.toml",
    ];
    let copy = |file: &str| {
        let text = fs::read_to_string(sample("own-v1").join(file)).unwrap();
        let path = folder.join(name(file));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, save(&text)).unwrap();
        name(file)
    };
    files.map(copy).into()
}

fn own_scene(folder: &Path, scene: &str, ticks: u32) -> Value {
    let words = format!("run --data . --scene {scene} --autopilot --ticks {ticks} --set fish=0");
    let report: Value = serde_json::from_str(&printed(folder, &words)).unwrap();
    assert_eq!(report["notices"], serde_json::json!([]));
    assert_eq!(report["scene"], scene);
    report
}

#[test]
fn version_1_content_of_a_players_is_read_and_can_be_played() {
    let folder = scratch("own-v1");
    let files = own_content(&folder, str::to_owned, |text| text.into());
    let verdicts = printed(&folder, &format!("check {}", files.join(" ")));
    let kinds: Vec<_> = verdicts
        .lines()
        .filter_map(|it| it.split(": a ").nth(1))
        .collect();
    assert_eq!(
        kinds.join(" "),
        "map, ok model, ok mission, ok deck file, ok room, ok prop, ok"
    );
    assert_eq!(
        own_scene(&folder, "missions/errand", 18_000)["outcome"],
        "won"
    );
    let floors = &own_scene(&folder, "decks/ferry", 1)["salvage"]["floors"];
    assert_eq!(floors.as_array().unwrap().len(), 2);
    assert_eq!(floors[1]["budget"], 50);
}

/// In capitals but for what players read, with spaces inside curly quotes, as UTF-16 with CRLF.
fn shouted(text: &str) -> Vec<u8> {
    let shout = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_uppercase().replace('=', " \t= "),
        _ if piece.contains(char::is_uppercase) => format!("“{}”", piece.replace('\'', "’")),
        _ => format!("“ {} ”", piece.to_uppercase()),
    };
    let text: String = text.split('"').enumerate().map(shout).collect();
    let text = format!("\u{feff}\n{text}").replace('\n', " \r\n\r\n  ");
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_players_content_plays_the_same_however_it_is_named_typed_and_saved() {
    let plain = scratch("own-plain");
    let odd = scratch("own-odd");
    own_content(&plain, str::to_owned, |text| text.into());
    own_content(&odd, str::to_uppercase, shouted);
    for scene in ["maps/cove", "missions/errand", "decks/ferry"] {
        assert_eq!(own_scene(&odd, scene, 300), own_scene(&plain, scene, 300));
    }
}

#[test]
fn bad_settings_are_notices_in_a_run_and_each_a_line_of_its_check() {
    let folder = scratch("bad-settings");
    let text = b"# caf\xe9\r\nfsh = 1\r\nFISH = 12\r\ndof = = \r\nhud = \x93off\x94";
    fs::write(folder.join("Settings.TOML"), text).unwrap();
    let report = run(&folder, "--ticks 1 --data .");
    assert_eq!(report["school"]["count"], 12);
    let notices = report["notices"].as_array().unwrap();
    let notices: Vec<&str> = notices.iter().filter_map(Value::as_str).collect();
    assert!(matches!(notices[..], [one, two]
        if one.starts_with("Settings.TOML:2: `fsh`") && two.starts_with("Settings.TOML:4: `dof`")));
    let checked = halocline(&folder, "check Settings.TOML");
    let wanted = format!("halocline: {}\nhalocline: {}\n", notices[0], notices[1]);
    assert_eq!(String::from_utf8(checked.stderr).unwrap(), wanted);
    assert_eq!(checked.status.code(), Some(2));
    assert_eq!(fs::read(folder.join("Settings.TOML")).unwrap(), text);
}

#[cfg(unix)]
#[test]
fn a_pipe_a_folder_a_broken_link_or_a_huge_file_gets_a_notice() {
    let folder = scratch("not-files");
    let made = Command::new("mkfifo")
        .arg(folder.join("settings.toml"))
        .status();
    assert!(made.unwrap().success());
    fs::create_dir(folder.join("save-1a.bin")).unwrap();
    std::os::unix::fs::symlink("nowhere", folder.join("servers.txt")).unwrap();
    let words = fs::File::create(folder.join("words.txt")).unwrap();
    words.set_len(8 << 20).unwrap();
    let notices = run(&folder, "--ticks 1 --data . --set fish=0")["notices"].to_string();
    for said in [
        "settings.toml: is a pipe",
        "save-1a.bin can't be read (is a folder",
        "servers.txt: is a link to nothing",
        "words.txt: is larger than 256 KiB",
    ] {
        assert!(notices.contains(said), "{notices}");
    }
    assert_eq!(
        halocline(&folder, "check settings.toml").status.code(),
        Some(2)
    );
}
