//! Reads `settings.toml`, and writes changes into it with all else left as the player had it.

use std::path::Path;

use super::Settings;
use crate::content::{Mistake, Storage, TextFile, parse_table, rewrite, rewritten_text};

const NAME: &str = "settings.toml";

/// The settings in a folder, or the defaults if it has none.
pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Settings, Mistake> {
    let file = rewritten_text(storage, &folder.join(NAME))?;
    file.map_or(Ok(Settings::default()), |file| Settings::parse(&file))
}

/// Gives keys new values, each written as TOML.
pub fn write(
    storage: &dyn Storage,
    folder: &Path,
    changes: &[(&str, String)],
) -> Result<(), Mistake> {
    rewrite(storage, folder, NAME, "version = 1\n", |file| {
        (changes.iter()).try_for_each(|(key, value)| edit(file, key, value))
    })
}

fn edit(file: &mut TextFile, key: &str, value: &str) -> Result<(), Mistake> {
    let table = parse_table(file)?;
    // Keys may differ only in case, and then the last is the one that counts.
    let named = table
        .iter()
        .filter(|(name, _)| name.get_ref().trim().eq_ignore_ascii_case(key));
    let old = named
        .map(|(_, value)| value.span())
        .max_by_key(|span| span.start);
    drop(table);
    let text = &mut file.text;
    if let Some(span) = old {
        text.replace_range(span, value);
        return Ok(());
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let before_tables = text
        .split_inclusive('\n')
        .take_while(|line| !line.trim_start().starts_with('['));
    text.insert_str(
        before_tables.map(str::len).sum(),
        &format!("{key} = {value}\n"),
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::tests::Card;

    fn set_fish(card: &Card, fish: usize) -> Result<(), Mistake> {
        write(
            card,
            Path::new(""),
            &[("fish", fish.to_string()), ("dof", "\"off\"".into())],
        )
    }

    #[test]
    fn comments_unknown_lines_and_line_ends_are_kept() {
        let card = Card::holding(&[(
            NAME,
            b"# mine\r\n  Fish  = 1_000 # few\r\nlater = 3\r\n[mod]\r\nfish = 2",
        )]);
        set_fish(&card, 512).unwrap();
        let text = String::from_utf8(card.bytes(NAME).unwrap()).unwrap();
        assert_eq!(
            text,
            "# mine\r\n  Fish  = 512 # few\r\nlater = 3\r\ndof = \"off\"\r\n[mod]\r\nfish = 2\r\n"
        );
    }

    #[test]
    fn a_file_that_no_longer_parses_is_left_alone() {
        let card = Card::holding(&[(NAME, b"fish = = 3")]);
        assert!(set_fish(&card, 512).is_err());
        assert_eq!(card.bytes(NAME).unwrap(), b"fish = = 3");
    }

    #[test]
    fn power_lost_at_any_step_of_two_writes_leaves_the_old_settings_or_the_new() {
        for (first, second) in (0..32).flat_map(|first| (0..32).map(move |second| (first, second)))
        {
            let card = Card::holding(&[(NAME, b"fish = 1000")]);
            let mut before = 1000;
            for (steps, fish) in [(first, 2000), (second, 3000)] {
                card.steps_left.set(Some(steps));
                let is_written = set_fish(&card, fish).is_ok();
                let now = read(&card, Path::new("")).unwrap().fish.unwrap();
                assert!(
                    now == fish || now == before && !is_written,
                    "{first}, {second}: {now}"
                );
                before = now;
            }
        }
    }
}
