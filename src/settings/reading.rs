//! Turns the text of `settings.toml` into settings.

use toml::de::DeValue;

use super::Settings;
use crate::content::{Mistake, TextFile, Version, parse_table};

impl Settings {
    /// Reads a settings file. What it leaves out keeps its default.
    pub fn parse(file: &TextFile) -> Result<Self, Mistake> {
        let mut settings = Self::default();
        let mut entries: Vec<_> = parse_table(file)?.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let text = match value.get_ref() {
                DeValue::String(text) => text.to_string(),
                _ => file.text[value.span()].replace('_', ""),
            };
            let outcome = match key.get_ref().eq_ignore_ascii_case("version") {
                true => text.parse::<Version>().map(drop),
                false => settings.set(key.get_ref(), &text),
            };
            outcome.map_err(|cause| file.mistake_at(key.span().start, cause))?;
        }
        Ok(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Deed;

    fn parse(text: &str) -> Result<Settings, String> {
        Settings::parse(&TextFile::saying(text)).map_err(|mistake| mistake.to_string())
    }

    #[test]
    fn a_file_changes_only_what_it_names() {
        let settings = parse("version = 1\nFish = 16_384\ndof = \"Off\"\nhud = false").unwrap();
        assert_eq!(
            settings,
            Settings {
                fish: Some(16384),
                dof: false,
                hud: false,
                ..Settings::default()
            }
        );
    }

    #[test]
    fn the_size_of_the_school_can_be_left_to_the_game_again() {
        let chosen = parse("fish = 4096").unwrap();
        let changes = Settings::default().changes_from(&chosen);
        assert_eq!(changes, [("fish", "\"auto\"".to_string())]);
        assert_eq!(parse("fish = \"auto\""), Ok(Settings::default()));
    }

    #[test]
    fn taking_a_button_that_is_in_use_swaps_and_the_morse_key_is_not_to_be_had() {
        let bindings = parse("button_fire = \"l\"").unwrap().bindings;
        assert_eq!(
            [Deed::Fire, Deed::Masker].map(|deed| bindings.of(deed).name()),
            ["L", "A"]
        );
        assert!(
            ["Y", "START"]
                .iter()
                .all(|button| parse(&format!("button_fire = '{button}'")).is_err())
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, expected) in [
            (
                "\nfish = 16385",
                "test:2: `fish` must be auto, or a count from 0 to 16384, not `16385`",
            ),
            (
                "slider = nan",
                "test:1: `slider` must be from 0 to 1, not `nan`",
            ),
            (
                "button_dash = 'UP'",
                "test:1: `button_dash` must be A, B, X",
            ),
            (
                "mode = 'tag'",
                "test:1: `mode` must be afloat, timed or salvage, not `tag`",
            ),
            ("hud = true\nfsh = 1", "test:2: `fsh` is not a setting"),
            ("version = 2\nnew = 1", "test:1: this game reads version 1"),
            ("\n\nfish =", "test:3: "),
        ] {
            let message = parse(text).unwrap_err();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
