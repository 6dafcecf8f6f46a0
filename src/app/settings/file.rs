//! Reads `settings.toml`, and writes changes into it with all else left as the player had it.

use std::path::Path;

use super::parse::SettingsFile;
use super::{Settings, old_buttons};
use crate::base::assets::{Diagnostic, Storage, TextFile, edit_text_file, read_edited_text};

pub const NAME: &str = "settings.toml";

/// The settings in a folder, or the defaults where it has none that are good, and what is wrong.
pub fn read(storage: &dyn Storage, folder: &Path) -> (Settings, Option<Diagnostic>) {
    match read_edited_text(storage, folder, NAME) {
        Ok(file) => file.as_ref().map(Settings::parse).unwrap_or_default(),
        Err(diagnostic) => (Settings::default(), Some(diagnostic)),
    }
}

/// Gives keys new values, each written as TOML.
pub fn write(
    storage: &dyn Storage,
    folder: &Path,
    changes: &[(&str, String)],
) -> Result<(), Diagnostic> {
    edit_text_file(storage, folder, NAME, "version = 1\n", |file| {
        let kept = old_buttons::lines_to_add(&SettingsFile::parse(file), changes);
        (kept.iter().chain(changes)).try_for_each(|(key, value)| edit(file, key, value))
    })
}

/// Changes the line that counts, or adds one. Bad lines are left for the player to mend.
fn edit(file: &mut TextFile, key: &str, value: &str) -> Result<(), Diagnostic> {
    let contents = SettingsFile::parse(file);
    contents.newer_version.map_or(Ok(()), Err)?;
    let text = &mut file.text;
    let end = contents.end;
    match contents.entries.into_iter().find(|entry| entry.key == key) {
        Some(entry) => text.replace_range(entry.span, value),
        None if end == 0 || text[..end].ends_with('\n') => {
            text.insert_str(end, &format!("{key} = {value}\n"));
        }
        None => text.insert_str(end, &format!("\n{key} = {value}\n")),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;
    use crate::chat::{MAX_NAME_CHARS, is_name_char};

    fn set_fish(card: &FakeSdCard, fish: usize) -> Result<(), Diagnostic> {
        write(
            card,
            Path::new(""),
            &[("fish", fish.to_string()), ("dof", "\"off\"".into())],
        )
    }

    #[test]
    fn comments_unknown_lines_and_line_ends_are_kept() {
        let card = FakeSdCard::with_files(&[(
            NAME,
            b"# mine\r\n  Fish  = 1_000 # few\r\nlater = 3\r\n[mod]\r\nfish = 2",
        )]);
        set_fish(&card, 512).unwrap();
        let text = String::from_utf8(card.bytes(NAME).unwrap()).unwrap();
        assert_eq!(
            text,
            "# mine\r\n  Fish  = 512 # few\r\nlater = 3\r\ndof = \"off\"\r\n[mod]\r\nfish = 2"
        );
    }

    #[test]
    fn bad_lines_are_left_as_they_are_and_the_change_still_counts() {
        let card =
            FakeSdCard::with_files(&[(NAME, b"dof = on\nDof = 'on'\ndof = dim\nfish = = 3")]);
        set_fish(&card, 512).unwrap();
        assert_eq!(
            card.bytes(NAME).unwrap(),
            b"dof = on\nDof = \"off\"\ndof = dim\nfish = = 3\nfish = 512\n"
        );
        let (settings, _) = read(&card, Path::new(""));
        assert_eq!((settings.fish, settings.dof), (Some(512), false));
    }

    #[test]
    fn a_change_goes_to_the_file_that_is_there_and_makes_it_utf_8_with_the_same_line_ends() {
        fn utf16(text: &str) -> Vec<u8> {
            let text = format!("\u{feff}# 海\r{text}");
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        fn ansi(text: &str) -> Vec<u8> {
            [b"# \x93caf\xe9\x94\r", text.as_bytes()].concat()
        }
        for (save, comment) in [(utf16 as fn(&str) -> _, "海"), (ansi, "“café”")] {
            let card = FakeSdCard::with_files(&[("Settings.TOML", &save("fish = 1\r"))]);
            set_fish(&card, 512).unwrap();
            let wanted = format!("# {comment}\rfish = 512\rdof = \"off\"\r").into_bytes();
            assert_eq!(card.bytes("Settings.TOML").unwrap(), wanted);
            assert_eq!(card.list(Path::new("")).unwrap(), ["Settings.TOML"]);
        }
    }

    #[test]
    fn every_letter_of_a_name_survives_being_written_to_a_file_of_any_encoding() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            let units = "\u{feff}name = Zoë".encode_utf16();
            units.flat_map(unit).collect()
        };
        let letters: Vec<_> = ('!'..='\u{2fff}').filter(|&it| is_name_char(it)).collect();
        let names = letters.chunks(MAX_NAME_CHARS).map(String::from_iter);
        // In Windows-1252 these two are valid UTF-8 as well.
        let names: Vec<_> = names.chain(["ÉŠ".into(), "Ã«".into()]).collect();
        for bytes in [
            b"name = Zo\xeb".into(),
            b"name = Zo\xeb # caf\xe9".into(),
            "name = Zoe\u{308}".into(),
            "\u{feff}name = “Zoë”".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            for name in &names {
                let card = FakeSdCard::with_files(&[(NAME, &bytes)]);
                let (old, _) = read(&card, Path::new(""));
                assert_eq!(old.shown_name().as_str(), "Zoë");
                let mut new = old.clone();
                new.set("name", name).unwrap();
                write(&card, Path::new(""), &new.changes_from(&old)).unwrap();
                let (kept, diagnostic) = read(&card, Path::new(""));
                assert_eq!(
                    (kept.shown_name().as_str(), diagnostic),
                    (name.as_str(), None)
                );
            }
        }
    }

    #[test]
    fn a_later_games_file_or_one_that_is_not_text_is_never_overwritten() {
        for bytes in [&b"fish = 3\n Version = 2"[..], b"fish\0"] {
            let card = FakeSdCard::with_files(&[(NAME, bytes)]);
            assert!(set_fish(&card, 512).is_err());
            assert_eq!(card.bytes(NAME).unwrap(), bytes);
        }
    }

    #[test]
    fn power_lost_at_any_step_of_two_writes_leaves_the_old_settings_or_the_new() {
        for (first, second) in (0..32).flat_map(|first| (0..32).map(move |second| (first, second)))
        {
            let card = FakeSdCard::with_files(&[(NAME, b"fish = 1000")]);
            let mut before = 1000;
            for (steps, fish) in [(first, 2000), (second, 3000)] {
                card.steps_left.set(Some(steps));
                let is_written = set_fish(&card, fish).is_ok();
                let now = read(&card, Path::new("")).0.fish.unwrap();
                assert!(
                    now == fish || now == before && !is_written,
                    "{first}, {second}: {now}"
                );
                before = now;
            }
        }
    }
}
