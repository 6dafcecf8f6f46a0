//! Names, palettes and stray files, as they lie in a player's folder.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{halocline, printed, run, sample, scratch};

const COLOURS: [u8; 9] = [0x10, 0x20, 0x30, 0x80, 0x60, 0x40, 0xf0, 0xe0, 0xd0];

fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// What a command that must fail prints.
fn refusal(folder: &Path, words: &str) -> String {
    let output = halocline(folder, words);
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_name_that_a_script_types_is_saved_whole_and_a_foreign_letter_is_refused_by_name() {
    let folder = scratch("typed-name");
    // Into Multiplayer and "Your name", and erase CAPTAIN.
    let buttons = "DOWN LEFT A UP UP A B B B B B B B".split(' ');
    let mut script: String = (1..)
        .zip(buttons)
        .map(|(tick, it)| format!("{tick} +{it}\n{tick}.1 -{it}\n"))
        .collect();
    script += "14 type J\n14 type ö\n14 type r\n14 type g\n16 +A\n17 -A";
    put(&folder, "keys.txt", &script);
    printed(&folder, "run --ticks 20 --input keys.txt --data d");
    let saved = fs::read_to_string(folder.join("d/settings.toml")).unwrap();
    assert_eq!(saved, "version = 1\nname = \"Jörg\"\n");
    assert!(refusal(&folder, "run --ticks 1 --set name=Michał").contains("`ł` (U+0142)"));
}

#[test]
fn paint_net_png_and_riff_palettes_pass_the_check_and_are_used() {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 3, 1);
    encoder.set_color(png::ColorType::Rgb);
    (encoder.write_header().unwrap().write_image_data(&COLOURS)).unwrap();
    let mut riff = b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\x03\x03\0".to_vec();
    riff.extend(COLOURS.chunks(3).flat_map(|colour| [colour, &[0]].concat()));
    let text = b";paint.net Palette File\r\nFF102030\r\nFF806040\r\nFFF0E0D0\r\n";
    for (ending, bytes) in [("txt", text.into()), ("png", picture), ("pal", riff)] {
        let folder = scratch(&format!("palette-{ending}"));
        for name in [
            format!("palettes/cutscene.{ending}"),
            format!("../download.{ending}"),
        ] {
            let data = folder.join("d");
            put(&data, &name, &bytes);
            assert_eq!(
                printed(&data, &format!("check {name}")),
                format!("{name}: a palette, ok\n")
            );
        }
        let words = "run --scene salvage-1 --ticks 1 --data d --set palette_steps=0";
        let report: Value = serde_json::from_str(&printed(&folder, words)).unwrap();
        assert_eq!(
            report["salvage"]["palette"],
            json!(["102030", "806040", "f0e0d0"])
        );
        assert_eq!(report["notices"], json!([]));
    }
}

#[test]
fn the_game_and_the_check_both_say_what_to_call_a_downloaded_palette() {
    let folder = scratch("downloaded-palette");
    put(
        &folder,
        "palettes/ember-4.hex",
        fs::read(sample("palette.hex")).unwrap(),
    );
    let advice = "palettes/ember-4.hex: is not used: \
                  call it `day.hex`, `night.hex`, `memory.hex` or `cutscene.hex`";
    assert_eq!(
        run(&folder, "--ticks 1 --data .")["notices"],
        json!([advice])
    );
    assert!(refusal(&folder, "check palettes/ember-4.hex").contains(advice));
}

#[test]
fn a_map_among_the_missions_and_settings_with_no_ending_are_pointed_out_at_the_title() {
    let folder = scratch("misplaced");
    put(
        &folder,
        "missions/reef.toml",
        include_str!("../../../romfs/maps/reef.toml"),
    );
    put(&folder, "settings", "music = 1");
    fs::create_dir(folder.join("servers")).unwrap();
    let report: Value = serde_json::from_str(&printed(&folder, "run --ticks 1 --data .")).unwrap();
    assert_eq!(
        report["notices"],
        json!([
            "settings: is not used: call it `settings.toml`",
            "missions/reef.toml: is not used: move it to `maps/`"
        ])
    );
    assert!(refusal(&folder, "check missions/reef.toml").ends_with("move it to `maps/`\n"));
}
