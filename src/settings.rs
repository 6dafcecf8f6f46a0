//! The player's settings: `settings.toml`, version 1, and `--set`.
//!
//! The file holds `key = value` lines, and may have `version = 1`.

pub mod file;
mod reading;

use crate::chat::{NAME_LETTERS, Name};
use crate::content::palette::DEFAULT_STEPS;
use crate::contest::Mode;
use crate::input::{Bindings, Buttons, Deed};
use crate::net::tidy_name;
use crate::school::MAX_FISH;

/// With more than this between each pair, a palette no longer looks posterised.
pub const MOST_PALETTE_STEPS: u8 = 7;
/// The top of each volume's scale.
pub const LOUDEST: u8 = 10;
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
    /// The size of the school, unless that is left to the game.
    pub fish: Option<usize>,
    /// Whether detail is shed to keep frames on time.
    pub governor: bool,
    /// Whether frame times are shown in play.
    pub timings: bool,
    /// From 1 to 3.
    pub difficulty: u8,
    /// What a battle is played for.
    pub mode: Mode,
    /// See [`View`].
    pub view: View,
    /// Whether pushing the Circle Pad up dives.
    pub invert_y: bool,
    /// Whether turning the console turns the periscope.
    pub gyro: bool,
    /// The volume of all but the music, up to [`LOUDEST`].
    pub sound: u8,
    /// The music's.
    pub music: u8,
    /// Which button does what.
    pub bindings: Bindings,
    /// Whether morse is keyed on two buttons, one for dots and one for dashes.
    pub paddle: bool,
    /// The one for dashes. It may have a deed too, which it does while no message is open.
    pub button_dash: Buttons,
    /// How many colours are put between neighbours in the Salvager's palettes.
    pub palette_steps: u8,
    /// What other players see.
    pub name: Name,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: tidy_name(""),
            slider: None,
            palette_steps: DEFAULT_STEPS as u8,
            dof: true,
            hud: true,
            fish: None,
            governor: true,
            timings: false,
            difficulty: 2,
            mode: Mode::default(),
            view: View::Mono,
            invert_y: false,
            gyro: true,
            sound: LOUDEST,
            music: 8,
            bindings: Bindings::default(),
            paddle: false,
            button_dash: Buttons::R,
        }
    }
}

impl Settings {
    /// The paddle's button for a dash, if the paddle is on.
    pub fn dash_button(&self) -> Option<Buttons> {
        self.paddle.then_some(self.button_dash)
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
        let volume = || {
            word.parse()
                .ok()
                .filter(|&level| level <= LOUDEST)
                .ok_or_else(|| wrong(&format!("a whole number from 0 to {LOUDEST}")))
        };
        if let Some(deed) = Deed::ALL.into_iter().find(|deed| deed.key() == key) {
            let button = Buttons::from_name(&word.to_ascii_uppercase())
                .filter(|&button| Bindings::allows(button));
            self.bindings.bind(
                deed,
                button.ok_or_else(|| {
                    wrong("A, B, X, L, R, ZL, ZR, SELECT, UP, DOWN, LEFT or RIGHT")
                })?,
            );
            return Ok(());
        }
        match key.as_str() {
            "invert_y" => self.invert_y = switch()?,
            "gyro" => self.gyro = switch()?,
            "paddle" => self.paddle = switch()?,
            "button_dash" => {
                let button = DASH_BUTTONS
                    .into_iter()
                    .find(|button| button.name().eq_ignore_ascii_case(&word));
                self.button_dash = button.ok_or_else(|| wrong("A, B, X, L, R, ZL, ZR or DOWN"))?;
            }
            "name" if tidy_name(value).as_str() == value.trim() => self.name = tidy_name(value),
            "name" => {
                return Err(wrong(&format!(
                    "1 to {NAME_LETTERS} letters, digits, spaces, - _ or ."
                )));
            }
            "palette_steps" => {
                let steps = word
                    .parse()
                    .ok()
                    .filter(|&steps| steps <= MOST_PALETTE_STEPS);
                self.palette_steps = steps.ok_or_else(|| {
                    wrong(&format!("a whole number from 0 to {MOST_PALETTE_STEPS}"))
                })?;
            }
            "sound" => self.sound = volume()?,
            "music" => self.music = volume()?,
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
                let level = word.parse().ok().filter(|level| (1..=3).contains(level));
                self.difficulty = level.ok_or_else(|| wrong("1, 2 or 3"))?;
            }
            "mode" => {
                let mode = Mode::ALL.into_iter().find(|mode| mode.key() == word);
                self.mode = mode.ok_or_else(|| wrong("afloat, timed or salvage"))?;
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
                    "`{key}` is not a setting: `halocline --help` lists them"
                ));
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
                ("paddle", switch(settings.paddle)),
                (
                    "button_dash",
                    format!("\"{}\"", settings.button_dash.name()),
                ),
                ("name", format!("\"{}\"", settings.name)),
                ("palette_steps", settings.palette_steps.to_string()),
                ("sound", settings.sound.to_string()),
                ("music", settings.music.to_string()),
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
        let deeds = Deed::ALL
            .into_iter()
            .filter(|_| self.bindings != old.bindings);
        let bound =
            deeds.map(|deed| (deed.key(), format!("\"{}\"", self.bindings.of(deed).name())));
        changed.map(|(new, _)| new).chain(bound).collect()
    }
}
