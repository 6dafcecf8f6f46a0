//! The files that players keep. `tests/samples/` has one of each version of each, never edited.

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
fn all_the_games_own_content_passes_its_check() {
    let romfs = Path::new(env!("CARGO_MANIFEST_DIR")).join("romfs");
    let (mut folders, mut files) = (vec![romfs.clone()], Vec::new());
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
    let reef = include_str!("../../romfs/maps/reef.toml");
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
    let folder = scratch("palettes");
    for name in ["palette.hex", "palette.gpl", "palette.pal"] {
        fs::copy(sample(name), folder.join(name)).unwrap();
        let said = printed(&folder, &format!("check {name}"));
        assert_eq!(said, format!("{name}: a palette, ok\n"));
    }
}
