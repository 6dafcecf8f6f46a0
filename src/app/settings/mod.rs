//! The player's settings: `settings.toml`, version 1, and `--set`.
//!
//! The file holds `key = value` lines, and may have `version = 1`.

pub mod file;
mod parse;

use crate::app::input::{Bindings, Buttons, InputAction};
use crate::base::assets::help_text;
use crate::base::assets::palette::DEFAULT_STEPS;
use crate::chat::{MAX_NAME_CHARS, PlayerName, parse_name};
use crate::net::sanitize_name;
use crate::render::boids::MAX_FISH;
use crate::sim::match_rules::MatchMode;

/// With more than this between each pair, a palette no longer looks posterised.
pub const MAX_PALETTE_STEPS: u8 = 7;
/// The top of each volume's scale.
pub const MAX_VOLUME: u8 = 10;
/// The top of the scale of stereo strength.
pub const MAX_STEREO: u8 = 10;
/// What the paddle's dash can be put on: all that neither pauses, keys nor edits a message.
pub const DASH_BUTTONS: [Buttons; 8] = [
    Buttons::A,
    Buttons::B,
    Buttons::X,
    Buttons::L,
    Buttons::R,
    Buttons::ZL,
    Buttons::ZR,
    Buttons::DOWN,
];

/// How the desktop window shows the top screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowView {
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
    /// How much depth the slider gives, up to [`MAX_STEREO`].
    pub stereo: u8,
    /// Whether blasts and blows shake the view.
    pub shake: bool,
    /// Whether distant things blur.
    pub dof: bool,
    /// Whether the top screen has instruments.
    pub hud: bool,
    /// The size of the school, unless that is left to the game.
    pub fish: Option<usize>,
    /// Whether detail is shed to keep frames on time.
    pub governor: bool,
    /// Whether frame times are shown in play.
    pub timings: bool,
    /// From 1 to 3.
    pub difficulty: u8,
    /// What a battle is played for.
    pub mode: MatchMode,
    /// See [`WindowView`].
    pub view: WindowView,
    /// Whether pushing the Circle Pad up dives.
    pub invert_y: bool,
    /// Whether turning the console turns the periscope.
    pub gyro: bool,
    /// The volume of all but the music, up to [`MAX_VOLUME`].
    pub sound: u8,
    /// The music's.
    pub music: u8,
    /// Whether the sounds that matter are also written.
    pub captions: bool,
    /// Which button does what.
    pub bindings: Bindings,
    /// How many colours are put between neighbours in the Salvager's palettes.
    pub palette_steps: u8,
    /// What other players see.
    pub name: PlayerName,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: sanitize_name(""),
            slider: None,
            stereo: MAX_STEREO,
            shake: true,
            palette_steps: DEFAULT_STEPS as u8,
            dof: true,
            hud: true,
            fish: None,
            governor: true,
            timings: false,
            difficulty: 2,
            mode: MatchMode::default(),
            view: WindowView::Mono,
            invert_y: false,
            gyro: true,
            sound: MAX_VOLUME,
            music: 8,
            captions: false,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    /// How far apart the eyes are, from 0 to 1, with the real 3D slider at a position.
    pub fn stereo_depth(&self, real_slider: f32) -> f32 {
        self.slider.unwrap_or(real_slider) * (f32::from(self.stereo) / f32::from(MAX_STEREO))
    }

    /// What pushing a stick up comes to: 1 for up, or -1 for down.
    pub fn y_sign(&self) -> f32 {
        if self.invert_y { -1.0 } else { 1.0 }
    }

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
        let up_to = |most: u8| {
            word.parse()
                .ok()
                .filter(|&level| level <= most)
                .ok_or_else(|| wrong(&format!("a whole number from 0 to {most}")))
        };
        if let Some(action) = InputAction::ALL
            .into_iter()
            .find(|action| action.key() == key)
        {
            let button = Buttons::from_name(&word.to_ascii_uppercase())
                .filter(|&button| Bindings::allows(button));
            self.bindings.bind(
                action,
                button.ok_or_else(|| {
                    wrong("A, B, X, L, R, ZL, ZR, SELECT, UP, DOWN, LEFT or RIGHT")
                })?,
            );
            return Ok(());
        }
        match key.as_str() {
            "invert_y" => self.invert_y = switch()?,
            "gyro" => self.gyro = switch()?,
            "paddle" => self.bindings.has_paddle = switch()?,
            "button_dash" => {
                let button = DASH_BUTTONS
                    .into_iter()
                    .find(|button| button.name().eq_ignore_ascii_case(&word));
                self.bindings.dash =
                    button.ok_or_else(|| wrong("A, B, X, L, R, ZL, ZR or DOWN"))?;
            }
            "name" => {
                let wanted = || wrong(&format!("1 to {MAX_NAME_CHARS} letters, digits or spaces"));
                self.name = parse_name(value).map_err(|cause| format!("{}: {cause}", wanted()))?;
            }
            "palette_steps" => self.palette_steps = up_to(MAX_PALETTE_STEPS)?,
            "sound" => self.sound = up_to(MAX_VOLUME)?,
            "music" => self.music = up_to(MAX_VOLUME)?,
            "captions" => self.captions = switch()?,
            "stereo" => self.stereo = up_to(MAX_STEREO)?,
            "shake" => self.shake = switch()?,
            "slider" => {
                let position = word
                    .parse()
                    .ok()
                    .filter(|position| (0.0..=1.0).contains(position));
                self.slider = Some(position.ok_or_else(|| wrong("from 0 to 1"))?);
            }
            "dof" => self.dof = switch()?,
            "hud" => self.hud = switch()?,
            "governor" => self.governor = switch()?,
            "timings" => self.timings = switch()?,
            "fish" if word == "auto" => self.fish = None,
            "fish" => {
                let count = word.parse().ok().filter(|&count| count <= MAX_FISH);
                let wanted = || wrong(&format!("auto, or a count from 0 to {MAX_FISH}"));
                self.fish = Some(count.ok_or_else(wanted)?);
            }
            "difficulty" => {
                self.difficulty = match word.as_str() {
                    "1" | "easy" => 1,
                    "2" | "normal" => 2,
                    "3" | "hard" => 3,
                    _ => return Err(wrong("1, 2 or 3")),
                }
            }
            "mode" => {
                let mode = MatchMode::ALL.into_iter().find(|mode| mode.key() == word);
                self.mode = mode.ok_or_else(|| wrong("afloat, timed or salvage"))?;
            }
            "view" => {
                self.view = match word.as_str() {
                    "mono" => WindowView::Mono,
                    "anaglyph" => WindowView::Anaglyph,
                    "side-by-side" => WindowView::SideBySide,
                    _ => return Err(wrong("mono, anaglyph or side-by-side")),
                }
            }
            _ => {
                return Err(format!("`{key}` is not a setting: {}", help_text::SETTINGS));
            }
        }
        Ok(())
    }

    /// The keys to write, with their values as TOML, for a file that says `old` to say this. They
    /// are those that the menu can change.
    pub fn changes_from(&self, old: &Self) -> Vec<(&'static str, String)> {
        let entries = |settings: &Self| {
            let switch = |is_on| if is_on { "\"on\"" } else { "\"off\"" }.to_string();
            [
                ("difficulty", settings.difficulty.to_string()),
                ("mode", format!("\"{}\"", settings.mode.key())),
                ("invert_y", switch(settings.invert_y)),
                ("gyro", switch(settings.gyro)),
                ("hud", switch(settings.hud)),
                ("paddle", switch(settings.bindings.has_paddle)),
                (
                    "button_dash",
                    format!("\"{}\"", settings.bindings.dash.name()),
                ),
                ("name", format!("\"{}\"", settings.name)),
                ("palette_steps", settings.palette_steps.to_string()),
                ("sound", settings.sound.to_string()),
                ("music", settings.music.to_string()),
                ("captions", switch(settings.captions)),
                ("stereo", settings.stereo.to_string()),
                ("shake", switch(settings.shake)),
                ("dof", switch(settings.dof)),
                (
                    "fish",
                    (settings.fish).map_or("\"auto\"".into(), |fish| fish.to_string()),
                ),
                ("governor", switch(settings.governor)),
                ("timings", switch(settings.timings)),
            ]
        };
        let changed = entries(self)
            .into_iter()
            .zip(entries(old))
            .filter(|(new, old)| new != old);
        // Each binding swaps two buttons, so only the whole set reads the same in any order.
        let is_rebound = self.bindings.buttons() != old.bindings.buttons();
        let actions = InputAction::ALL.into_iter().filter(|_| is_rebound);
        let bound = actions.map(|action| {
            (
                action.key(),
                format!("\"{}\"", self.bindings.of(action).name()),
            )
        });
        changed.map(|(new, _)| new).chain(bound).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(pairs: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        for (key, value) in pairs {
            settings.set(key, value).unwrap();
        }
        settings
    }

    #[test]
    fn stereo_strength_scales_the_real_slider_and_a_held_one() {
        assert_eq!(with(&[]).stereo_depth(0.7), 0.7);
        assert_eq!(with(&[("stereo", "5")]).stereo_depth(0.5), 0.25);
        assert_eq!(with(&[("stereo", "0")]).stereo_depth(1.0), 0.0);
        assert_eq!(
            with(&[("stereo", "5"), ("slider", "1")]).stereo_depth(0.0),
            0.5
        );
        assert_eq!(
            with(&[]).set("stereo", "11").unwrap_err(),
            "`stereo` must be a whole number from 0 to 10, not `11`"
        );
    }

    #[test]
    fn only_what_was_changed_is_written() {
        let chosen = [
            ("paddle", "on"),
            ("captions", "on"),
            ("stereo", "4"),
            ("shake", "off"),
        ];
        let changes = with(&chosen).changes_from(&Settings::default());
        let written = changes
            .iter()
            .map(|(key, value)| (*key, value.trim_matches('"')));
        assert_eq!(written.collect::<Vec<_>>(), chosen);
    }
}
