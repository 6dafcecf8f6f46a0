//! The player's settings: `settings.toml`, version 1, and `--set`. None of them changes play in
//! the reef.
//!
//! The file holds `key = value` lines, and may have `version = 1`.

use toml::de::DeValue;

use crate::content::{Mistake, TextFile, Version, parse_table};
use crate::input::Bindings;
use crate::school::{DEFAULT_FISH, MAX_FISH};

/// The file's name in the data folder.
pub const FILE_NAME: &str = "settings.toml";

/// How the desktop window shows the top screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// One picture.
    Mono,
    /// Both eyes, for red and cyan glasses.
    Anaglyph,
    /// The left eye beside the right.
    SideBySide,
}

/// Every setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Holds the 3D slider at this position, from 0 to 1, whatever the real one says.
    pub slider: Option<f32>,
    /// Whether distant things blur.
    pub dof: bool,
    /// Whether the top screen has instruments.
    pub hud: bool,
    /// The size of the school.
    pub fish: usize,
    /// From 1 to 3.
    pub difficulty: u8,
    /// See [`View`].
    pub view: View,
    /// Whether pushing the Circle Pad up dives.
    pub invert_y: bool,
    /// Whether turning the console turns the periscope.
    pub gyro: bool,
    /// Which button does what.
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            slider: None,
            dof: true,
            hud: true,
            fish: DEFAULT_FISH,
            difficulty: 2,
            view: View::Mono,
            invert_y: false,
            gyro: true,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    /// Changes one setting, or says why not.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let key = key.trim().to_ascii_lowercase();
        let word = value.trim().to_ascii_lowercase();
        let wrong = |wanted: &str| format!("`{key}` must be {wanted}, not `{value}`");
        let switch = || match word.as_str() {
            "on" | "true" => Ok(true),
            "off" | "false" => Ok(false),
            _ => Err(wrong("on or off")),
        };
        match key.as_str() {
            "slider" => {
                let position = word
                    .parse()
                    .ok()
                    .filter(|position| (0.0..=1.0).contains(position));
                self.slider = Some(position.ok_or_else(|| wrong("from 0 to 1"))?);
            }
            "dof" => self.dof = switch()?,
            "hud" => self.hud = switch()?,
            "fish" => {
                let count = word.parse().ok().filter(|&count| count <= MAX_FISH);
                self.fish = count.ok_or_else(|| wrong(&format!("a count from 0 to {MAX_FISH}")))?;
            }
            "difficulty" => {
                let level = word.parse().ok().filter(|level| (1..=3).contains(level));
                self.difficulty = level.ok_or_else(|| wrong("1, 2 or 3"))?;
            }
            "view" => {
                self.view = match word.as_str() {
                    "mono" => View::Mono,
                    "anaglyph" => View::Anaglyph,
                    "side-by-side" => View::SideBySide,
                    _ => return Err(wrong("mono, anaglyph or side-by-side")),
                }
            }
            _ => {
                return Err(format!(
                    "`{key}` is not a setting: use slider, dof, hud, fish, difficulty or view"
                ));
            }
        }
        Ok(())
    }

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

    fn parse(text: &str) -> Result<Settings, String> {
        Settings::parse(&TextFile::saying(text)).map_err(|mistake| mistake.to_string())
    }

    #[test]
    fn a_file_changes_only_what_it_names() {
        let settings = parse("version = 1\nFish = 16_384\ndof = \"Off\"\nhud = false").unwrap();
        assert_eq!(
            settings,
            Settings {
                fish: 16384,
                dof: false,
                hud: false,
                ..Settings::default()
            }
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, expected) in [
            (
                "\nfish = 16385",
                "test:2: `fish` must be a count from 0 to 16384, not `16385`",
            ),
            (
                "slider = nan",
                "test:1: `slider` must be from 0 to 1, not `nan`",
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
