//! Turns the text of `settings.toml` into settings, a line at a time, so that a bad line costs no other.

use std::ops::Range;

use toml::de::DeValue;

use super::{Settings, keys, old_buttons};
use crate::app::input::keymap::Keymap;
use crate::base::assets::{
    Diagnostic, Diagnostics, FormatVersion, TextFile, is_blank, is_double_quote, is_single_quote,
};

/// A line that gives a key a value.
pub(super) struct SettingLine {
    /// Counted from 1.
    pub line: usize,
    /// In lower case.
    pub key: String,
    value: String,
    /// Where the value is in the text, with its quotes.
    pub span: Range<usize>,
}

/// What a settings file holds.
pub(super) struct SettingsFile {
    /// The lines that count: for each key, the last that is good.
    pub entries: Vec<SettingLine>,
    /// Where the first `[table]` starts, or else the end. Nothing after it is a setting.
    pub end: usize,
    /// Why the file is not to be changed, if a later game wrote it.
    pub newer_version: Option<Diagnostic>,
    diagnostic: Option<Diagnostic>,
}

impl SettingsFile {
    pub fn parse(file: &TextFile) -> Self {
        let mut entries = Vec::<SettingLine>::new();
        let mut diagnostics = Diagnostics::new(file);
        let mut later = None;
        let mut end = 0;
        for (number, line) in (1..).zip(file.text.split_inclusive('\n')) {
            if let Some(name) = heading(line) {
                let cause = format!("nothing under `{name}` is used: take this line out");
                diagnostics.add_on_line(number, cause);
                break;
            }
            let read = SettingLine::read(line, number, end);
            end += line.len();
            let entry = match read {
                Ok(Some(entry)) => entry,
                Ok(None) => continue,
                Err(cause) => {
                    diagnostics.add_on_line(number, cause);
                    continue;
                }
            };
            if let Err(cause) = entry.apply(&mut Settings::default()) {
                if entry.key == "version" && FormatVersion::is_later(&entry.value) {
                    later = Some(Diagnostic::on_line(&file.name, number, &cause));
                }
                diagnostics.add_on_line(number, cause);
                continue;
            }
            if let Some(index) = entries.iter().position(|other| other.key == entry.key) {
                let SettingLine { line, key, .. } = entries.remove(index);
                let cause = format!("`{key}` is set again on line {number}, and that one counts");
                diagnostics.add_on_line(line, cause);
            }
            entries.push(entry);
        }
        let mut keymap = Keymap::default();
        for SettingLine {
            line, key, value, ..
        } in &entries
        {
            if let Some(cause) = keys::clash(&keymap, key, value) {
                diagnostics.add_on_line(*line, cause);
            }
            keys::set(&mut keymap, key, value);
        }
        Self {
            entries,
            end,
            // Its other lines may be right for the game that wrote them.
            diagnostic: later.clone().or(diagnostics.finish().err()),
            newer_version: later,
        }
    }

    /// What its lines come to.
    pub fn settings(&self) -> Settings {
        let as_written = self.settings_with(Keymap::default());
        if old_buttons::is_old(self) {
            self.settings_with(old_buttons::keymap(&as_written))
        } else {
            as_written
        }
    }

    /// What its lines make of the defaults, with this keymap to start from.
    pub fn settings_with(&self, keymap: Keymap) -> Settings {
        let mut settings = Settings {
            keymap,
            ..Settings::default()
        };
        for entry in &self.entries {
            // Each was validated when the file was parsed.
            let _ = entry.apply(&mut settings);
        }
        settings
    }
}

/// The name of the table that a line opens, with its brackets.
fn heading(line: &str) -> Option<&str> {
    let statement = TextFile::statement(line);
    let name = statement.strip_prefix('[')?.strip_suffix(']')?;
    (!name.contains([',', '='])).then_some(statement)
}

impl SettingLine {
    /// Parses a line that starts at byte `start` of the file. A blank line or a comment gives None.
    fn read(text: &str, line: usize, start: usize) -> Result<Option<Self>, String> {
        let statement = TextFile::statement(text);
        if statement.is_empty() {
            return Ok(None);
        }
        let (key, rest) = (text.split_once('='))
            .filter(|_| statement.contains('='))
            .ok_or_else(|| format!("`{statement}` is not KEY = VALUE"))?;
        let rest = rest.trim_start_matches(is_blank);
        // No setting's value has a `#` in it.
        let written = TextFile::statement(rest);
        let from = start + text.len() - rest.len();
        let key = key.trim_matches(|letter| is_blank(letter) || is_quote(letter));
        let value = match DeValue::parse(written).map(|value| value.into_inner()) {
            Ok(DeValue::String(value)) => value.into(),
            Ok(DeValue::Integer(_) | DeValue::Float(_)) => written.replace('_', ""),
            _ if written.is_empty() => return Err(format!("`{key}` has no value")),
            _ => match written.strip_prefix(is_quote) {
                Some(rest) => (rest.strip_suffix(is_quote))
                    .ok_or_else(|| format!("`{key}` has a quote that is not closed"))?
                    .into(),
                None => written.into(),
            },
        };
        Ok(Some(Self {
            line,
            key: key.to_ascii_lowercase(),
            value,
            span: from..from + written.len(),
        }))
    }

    fn apply(&self, settings: &mut Settings) -> Result<(), String> {
        match self.key.as_str() {
            "version" => self.value.parse::<FormatVersion>().map(drop),
            key => settings.set(key, self.value.trim_matches(is_blank)),
        }
    }
}

fn is_quote(letter: char) -> bool {
    is_double_quote(letter) || is_single_quote(letter)
}

impl Settings {
    /// Reads the good lines of a settings file, and names the others. What they leave out keeps its
    /// default.
    pub fn parse(file: &TextFile) -> (Self, Option<Diagnostic>) {
        let contents = SettingsFile::parse(file);
        (contents.settings(), contents.diagnostic)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::InputAction;

    fn read(text: &str) -> (Settings, Vec<String>) {
        let (settings, diagnostic) = Settings::parse(&TextFile::from_text(text));
        let all = diagnostic.iter().flat_map(Diagnostic::all);
        (settings, all.map(|it| it.to_string()).collect())
    }

    fn parse(text: &str) -> Result<Settings, String> {
        let (settings, errors) = read(text);
        errors.into_iter().next().map_or(Ok(settings), Err)
    }

    #[test]
    fn case_spaces_and_any_kind_of_quotes_or_none_mean_the_same() {
        let wanted = parse("dof = \"off\"\nname = \"Sea_Dog 2\"\nfish = 64").unwrap();
        assert!(!wanted.dof && wanted.shown_name().as_str() == "Sea_Dog 2");
        for text in [
            "\n  DOF=OFF  \n\n\tName =  Sea_Dog 2  # me\nFISH = \" 64 \"",
            "\" Dof \" = ' Off '\nname = “Sea_Dog 2”\nfish\u{a0}=\u{a0}6_4\u{a0}",
            "dof = False\n\u{feff}name = ‘Sea_Dog 2’\nfish = +64#few",
        ] {
            assert_eq!(parse(text), Ok(wanted.clone()), "{text}");
        }
    }

    #[test]
    fn every_good_line_counts_and_every_bad_one_is_named() {
        let (settings, errors) = read(
            "fish = 8\nfsh = 1\nhud: off\ndof = off\nname = \"Pip\nFish = 9\nfish = lots\n\
             [oops\nmusic = 1\n[mod]\nsound = 1",
        );
        assert_eq!(Ok(settings), parse("fish = 9\ndof = off\nmusic = 1"));
        let wanted = [
            "test:1: `fish` is set again on line 6",
            "test:2: `fsh` is not a setting",
            "test:3: `hud: off` is not KEY = VALUE",
            "test:5: `name` has a quote that is not closed",
            "test:7: `fish` must be",
            "test:8: `[oops` is not",
            "test:10: nothing under `[mod]` is used",
        ];
        assert_eq!(errors.len(), wanted.len(), "{errors:?}");
        for (error, start) in errors.iter().zip(wanted) {
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    fn a_later_games_file_gives_the_settings_that_this_one_knows() {
        let (settings, errors) = read("new = 1\nversion = 2\nfish = 8");
        assert_eq!(settings.fish, Some(8));
        assert!(matches!(&errors[..], [one] if one.starts_with("test:2: this game reads")));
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
        let bindings = parse("button_fire = \"l\"").unwrap().buttons;
        assert_eq!(
            [InputAction::Fire, InputAction::Masker].map(|action| bindings.of(action).name()),
            ["L", "A"]
        );
        assert!(
            ["Y", "START"]
                .iter()
                .all(|button| parse(&format!("button_fire = '{button}'")).is_err())
        );
    }

    #[test]
    fn an_error_is_named_with_its_line() {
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
            ("name = 'Pip", "test:1: `name` has a quote that is not"),
            (
                "name = Michał",
                "test:1: `name` must be 1 to 12 letters, digits or spaces, not `Michał`: \
                 a name can't hold `ł` (U+0142)",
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
