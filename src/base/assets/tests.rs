//! Files as people save and type them, and files that are meant to do harm.

use std::path::Path;

use super::encoding::encode_like;
use super::model::Model;
use super::*;
use crate::base::testing::FakeSdCard;
use crate::base::unicode::is_printable;

fn text(bytes: &[u8]) -> Result<String, String> {
    let file = TextFile::new("f".into(), Ok(bytes.into()));
    file.map(|file| file.text).map_err(|it| it.to_string())
}

#[test]
fn text_reads_the_same_however_it_was_saved_and_is_written_as_utf_8_with_its_line_ends() {
    let windows = "\u{feff}“é”\r\nb\r\n";
    let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (bytes, written) in [
        (windows.as_bytes(), windows),
        (&little, "“é”\r\nb\r\n"),
        (&big, "“é”\r\nb\r\n"),
        ("“é”\rb\r".as_bytes(), "“é”\rb\r"),
        (b"\x93\xe9\x94\nb\n", "“é”\nb\n"),
        (b"\xef\xbb\xbf\x93\xe9\x94\nb\n", "\u{feff}“é”\nb\n"),
    ] {
        let text = text(bytes).unwrap();
        assert_eq!(text, "“é”\nb\n");
        assert_eq!(encode_like(&text, bytes), written.as_bytes());
    }
}

#[test]
fn one_windows_1252_character_in_a_short_file_is_not_taken_for_another_code_page() {
    let letters = ('\u{80}'..='\u{2fff}').filter(|&it| is_printable(it));
    let words = letters.flat_map(|it| [format!("{it}"), format!("Ma{it}ra"), format!("{it}ra")]);
    let names = "château Muñoz Þórný Aßmann Bœuf Søren João Päivä Šárka Maud’s ¿Qué?".split(' ');
    for word in words.chain(names.map(String::from)) {
        for line in [format!("hide {word}\n"), format!("name = “{word}”")] {
            assert_eq!(text(&encoding_rs::WINDOWS_1252.encode(&line).0), Ok(line));
        }
    }
}

#[test]
fn a_file_in_another_old_code_page_is_read_in_its_own_script() {
    for (encoding, line) in [
        (
            encoding_rs::WINDOWS_1251,
            "# слова, которые я не хочу видеть в чате\nhide дурак\n",
        ),
        (encoding_rs::SHIFT_JIS, "# これは設定ファイルです\n"),
    ] {
        assert_eq!(text(&encoding.encode(line).0).unwrap(), line);
    }
}

#[test]
fn a_binary_or_huge_file_is_refused_by_name() {
    for bytes in [&b"\x01\0\x02"[..], b"\xff\xfea\0\0\xd8"] {
        assert_eq!(text(bytes).unwrap_err(), "f: is not text: save it as UTF-8");
    }
    let huge = vec![b' '; TextFile::MAX_LONG_BYTES + 1];
    assert_eq!(text(&huge).unwrap_err(), "f: is larger than 8 MiB");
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
