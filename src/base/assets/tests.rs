//! Files as people save and type them, and files that are meant to do harm.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::encoding::Encoding;
use super::model::Model;
use super::normalize::{MAX_BYTES, MAX_DEPTH, MAX_TABLES, MAX_VALUES, NormalizedToml};
use super::*;
use crate::app::save::tests::FakeSdCard;

fn text(bytes: &[u8]) -> Result<String, String> {
    let file = TextFile::new("f".into(), Ok(bytes.into()));
    file.map(|file| file.text).map_err(|it| it.to_string())
}

#[test]
fn text_reads_the_same_however_it_was_saved_and_is_written_back_alike() {
    let windows = "\u{feff}“é”\r\nb\r\n";
    let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let (mac, ansi) = ("“é”\rb\r".as_bytes(), b"\x93\xe9\x94\nb\n");
    for bytes in [windows.as_bytes(), &little, &big, mac, ansi] {
        let (text, encoding) = Encoding::decode(bytes.into()).unwrap();
        assert_eq!(text, "“é”\nb\n");
        assert_eq!(encoding.encode(&text), bytes);
    }
    let any_code_page: Vec<u8> = (14..=255).collect();
    let (text, encoding) = Encoding::decode(any_code_page.clone()).unwrap();
    assert_eq!(encoding.encode(&text), any_code_page);
}

#[test]
fn a_binary_or_huge_file_is_refused_by_name() {
    assert_eq!(
        text(&[1, 0, 2]).unwrap_err(),
        "f: is not text: save it as UTF-8"
    );
    let huge = vec![b' '; TextFile::MAX_LONG_BYTES + 1];
    assert_eq!(text(&huge).unwrap_err(), "f: is larger than 8 MiB");
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Chart {
    version: Option<i64>,
    title: String,
    #[serde(default, deserialize_with = "at_most::<_, _, 3>")]
    buoy: Vec<Buoy>,
    #[serde(default)]
    notes: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Buoy {
    model: Spanned<AssetId>,
    at: [BoundedF32<0, 9>; 2],
    light: Option<Light>,
    #[serde(default)]
    afloat: bool,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Light {
    Dark,
    Flashes(Colour, BoundedUsize<1, 5>),
}

fn chart(text: &str) -> Result<Chart, Vec<String>> {
    parse_toml(&TextFile::from_text(text)).map_err(|it| it.all().map(|it| it.to_string()).collect())
}

#[test]
fn case_spaces_and_quotes_change_nothing_but_the_text_that_players_see() {
    let wanted = chart(
        "title = \"Maud’s Cove\"\n\
         [[buoy]]\nmodel = \"bell\"\nat = [1, 2]\nlight = \"dark\"\nafloat = true\n\
         [[buoy]]\nmodel = \"can\"\nat = [3, 4]\nlight = { flashes = [\"ff8000\", 2] }\n\
         [[buoy]]\nmodel = \"spar\"\nat = [5, 6]\n\
         [notes]\nSOS = \"Help\"",
    )
    .unwrap();
    assert_eq!(
        (&*wanted.title, &*wanted.notes["SOS"]),
        ("Maud’s Cove", "Help")
    );
    let typed = "\n  TITLE\u{a0}= “Maud’s Cove”  # it's \"mine\n\n\
         [[Buoy]]\nModel = \" BELL \"\nAT=[1,2]\n\" Light \" = ' Dark '\nafloat = True\n\
         [ [ buoy ] ]\nmodel = Can\nat = [3, 4]\nlight = { FLASHES = [‘ #FF8000 ’, 2] }\n\
         [[BUOY]]\nmodel = \"Spar”\nat = [5, 6]\nafloat = off\n\
         [Notes]\nSOS = Help # a word";
    let read = chart(typed).unwrap();
    assert_eq!(read, wanted);
    let lines = read.buoy.iter().map(|it| it.model.span().start);
    let lines: Vec<_> = lines
        .map(|at| TextFile::from_text(typed).line_at(at))
        .collect();
    assert_eq!(lines, [5, 10, 14]);
}

#[test]
fn strings_and_comments_hide_what_is_in_them_from_the_tidying() {
    let strict =
        "a = \"\"\"\nB = [[{ \\\"\"\" \"\"\"\" # [[{ “\nc = 'D\\'\ne = [1E3, -inf, 0xFF, \"]\"]";
    let file = TextFile::from_text(strict);
    assert_eq!(NormalizedToml::new(&file).unwrap().text, strict);
    assert_eq!(top_level_keys(&file).unwrap(), ["a", "c", "e"]);
}

#[test]
fn every_wrong_value_is_named_with_its_line_and_nothing_that_only_follows_from_it() {
    let wrong = "Title = 7\n\
         [[buoy]]\nmodel = \"../../x\"\nat = [1, 2, 3]\nlight = Dim\n\
         [[buoy]]\nmodl = can\nat = [\n3,\n40]\n\
         [[buoy]]\nat = [1, 1]\nmodel = a\nlight = flashes";
    assert_eq!(
        chart(wrong).unwrap_err(),
        [
            "test:1: this should be text in quotes, not `7` (in `title`)",
            "test:3: `../../x` is not a plain name: it may not start with . or hold / \\ or : (in `buoy.model`)",
            "test:4: this should be a list of 2, not a list of 3 (in `buoy.at`)",
            "test:5: unknown variant `Dim`, expected `dark` or `flashes` (in `buoy.light`)",
            "test:7: unknown field `modl`, expected one of `model`, `at`, `light`, `afloat` (in `buoy`)",
            "test:10: 40 is not from 0 to 9 (in `buoy.at`)",
            "test:14: write `{ flashes = ... }`, with its value (in `buoy.light`)",
        ]
    );
    let buoys = "[[buoy]]\nmodel = a\nat = [1, 1]\n".repeat(9);
    for (text, said) in [
        (
            &*format!("title = a\n{buoys}"),
            "11: there may be at most 3 of these (in `buoy`)",
        ),
        (
            "title = a\n\n[[buoy]]\nmodel = a",
            "3: missing field `at` (in `buoy`)",
        ),
        (
            "title = a\n\nTitle = b",
            "3: duplicate key: it is given twice, or a list's heading lacks its two brackets (in `Title`)",
        ),
        (
            "\ntitle = “a\nb = 1",
            "2: a quote is not closed (in `title`)",
        ),
        (
            "new = 1\nversion = 2",
            "2: this game reads version 1 of the format, not version 2",
        ),
    ] {
        assert_eq!(chart(text).unwrap_err(), [format!("test:{said}")]);
    }
}

#[test]
fn what_would_cost_too_much_is_refused_before_it_is_parsed() {
    for (text, said) in [
        (
            format!("a = [{}]", "1,".repeat(MAX_VALUES)),
            "at most 8000 values",
        ),
        ("#".repeat(MAX_BYTES + 1), "test: is larger than 64 KiB"),
        (
            format!("a = {}", "[".repeat(MAX_DEPTH + 1)),
            "nest at most 16",
        ),
        (
            format!("[{}a]", "a.".repeat(MAX_DEPTH + 1)),
            "nest at most 16",
        ),
        (
            format!("a = [{}]", "{},".repeat(MAX_TABLES)),
            "at most 3000 tables",
        ),
    ] {
        let mut mistakes = Vec::new();
        let cost = allocation_counter::measure(|| mistakes = chart(&text).unwrap_err());
        assert!(mistakes[0].contains(said), "{mistakes:?}");
        assert!(cost.bytes_max < 2 * MAX_BYTES as u64);
    }
}

#[test]
fn the_dearest_file_within_the_limits_fits_in_what_the_console_has_spare() {
    let tables = format!("a = [{}", "{a=1},".repeat(MAX_TABLES - 1));
    let values = format!("{tables}{}]", "1,".repeat(MAX_VALUES - 2 * MAX_TABLES));
    let text = format!("{values}{}", "\n".repeat(MAX_BYTES - values.len()));
    let cost =
        allocation_counter::measure(|| assert!(chart(&text).unwrap_err()[0].contains("`a`")));
    println!("{} bytes", cost.bytes_max);
    // Nearly all that a parse keeps is pointers and places, which are half the size on the console.
    let most_mib = if cfg!(target_pointer_width = "32") {
        5
    } else {
        8
    };
    assert!(cost.bytes_max < most_mib << 20);
}

#[test]
fn a_model_is_refused_before_it_is_built_if_it_makes_too_much_or_nothing() {
    let tube = "tube = { sides = 24, rings = [[0, 0, 0, 1], [0, 0, 1, 1]] }";
    for (shape, more, said) in [
        (
            tube,
            "copies = 16\nmirror = true\nat = [[0, 0, 0], [1, 0, 0], [2, 0, 0]]",
            "2: a model has from 1 to 4000 triangles, not 4608 (in `part`)",
        ),
        (
            &tube.replace(", 1]", ", 0]"),
            "",
            "4: a tube needs a ring with a radius (in `part.shape`)",
        ),
        (
            "plate = { outline = [] }",
            "",
            "4: this shape has from 3 to 64 corners, not 0 (in `part.shape`)",
        ),
    ] {
        let text = format!("version = 1\n[[part]]\ncolours = []\nshape.{shape}\n{more}");
        let diagnostic = parse_toml::<Model>(&TextFile::from_text(&text)).unwrap_err();
        assert_eq!(diagnostic.to_string(), format!("test:{said}"));
    }
}

#[test]
fn no_name_leads_out_of_the_games_folders_or_the_players() {
    let card = FakeSdCard::with_files(&[("d/maps/../../secret.toml", b"a = 1")]);
    let overlay = OverlayStorage::new(&card, Path::new("d"));
    assert!(RepoStorage.read_romfs("maps/../../Cargo.toml").is_ok());
    for name in [
        "../../Cargo",
        "../../secret",
        "..\\x",
        "/etc/x",
        "sdmc:x",
        "",
        "a\0",
    ] {
        assert!(name.parse::<AssetId>().is_err(), "{name}");
        let diagnostic = read_romfs_text(&overlay, &format!("maps/{name}.toml")).unwrap_err();
        assert!(
            diagnostic.to_string().contains("not a name within"),
            "{name}"
        );
    }
}

#[test]
fn a_players_files_are_found_in_any_case_and_lie_over_the_games() {
    let card = FakeSdCard::with_files(&[
        ("d/Maps/REEF.Toml", b"mine"),
        ("d/Maps/Él - Copy (2).toml", b"copy"),
        ("d/Maps/._reef.toml", b"\0"),
        ("d/Maps/notes.txt", b""),
        ("d/boats/pike.toml", b"faster"),
    ]);
    let data = Path::new("d");
    let maps = ["notes.txt", "REEF.Toml", "Él - Copy (2).toml"];
    let maps = maps.map(|name| data.join("Maps").join(name));
    assert_eq!(list_folder(&card, data, "maps").unwrap(), maps);
    assert!(list_folder(&card, data, "decks").unwrap().is_empty());
    let read = |name| read_romfs_text(&OverlayStorage::new(&card, data), name).unwrap();
    let reef = read("maps/reef.toml");
    assert_eq!((&*reef.name, &*reef.text), ("d/Maps/REEF.Toml", "mine"));
    assert_eq!(read("maps/él - copy (2).toml").text, "copy");
    for name in ["maps/ice.toml", "boats/pike.toml"] {
        assert_eq!(read(name).name, format!("romfs/{name}"));
    }
}
