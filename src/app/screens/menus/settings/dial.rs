//! The settings that the menu steps through: their names, their values, and how a step is taken.

use crate::app::input::Buttons;
use crate::app::profile::Profile;
use crate::app::settings::{DASH_BUTTONS, MAX_PALETTE_STEPS, MAX_STEREO, MAX_VOLUME, Settings};

/// The sizes of school that the menu offers. The file may name any.
const SCHOOLS: [usize; 9] = [0, 512, 1024, 2048, 4096, 6144, 8192, 16384, AUTO];
/// Stands for as many as there is room for.
pub const AUTO: usize = usize::MAX;

/// A setting that is stepped through its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingRow {
    Difficulty,
    InvertY,
    Gyro,
    Hud,
    Paddle,
    DashButton,
    Sound,
    Music,
    Captions,
    Stereo,
    Shake,
    Dof,
    Fish,
    PaletteSteps,
    Governor,
    Timings,
}

impl SettingRow {
    /// Its key in the file, its name, and what it does.
    pub(super) fn words(self) -> [&'static str; 3] {
        match self {
            Self::Difficulty => [
                "difficulty",
                "Difficulty",
                "How hard the enemy fights, from your next dive.",
            ],
            Self::InvertY => [
                "invert_y",
                "Invert Y",
                "When on, {steer} up dives, like a pilot's stick.",
            ],
            Self::Gyro => [
                "gyro",
                "Gyroscope aiming",
                "Turn the console to turn the periscope.",
            ],
            Self::Hud => [
                "hud",
                "HUD",
                "The sight, compass and gauges on the top screen.",
            ],
            Self::Paddle => [
                "paddle",
                "Morse paddle",
                "When on, {morse} keys a dot and another button keys a dash.",
            ],
            Self::DashButton => [
                "button_dash",
                "Paddle's dash",
                "While no message is open, this button has its usual job.",
            ],
            Self::Sound => ["sound", "Sound", "The sea, the boats, and the morse key."],
            Self::Music => ["music", "Music", "The tunes of the menus and the fights."],
            Self::Captions => [
                "captions",
                "Captions",
                "Writes the sounds that matter, with an arrow to their side.",
            ],
            Self::Stereo => [
                "stereo",
                "3D strength",
                "How much depth the 3D slider gives. Less is easier on the eyes.",
            ],
            Self::Shake => ["shake", "Screen shake", "Blasts and blows shake the view."],
            Self::PaletteSteps => [
                "palette_steps",
                "Palette steps",
                "Shades between the Salvager's colours, from your next boarding. Fewer look bolder.",
            ],
            Self::Dof => ["dof", "Depth of field", "Blurs what is far away."],
            Self::Fish => [
                "fish",
                "Fish",
                "The most that swim round you, from your next dive. Auto is 4096, or up to 16384 on a New 3DS.",
            ],
            Self::Governor => [
                "governor",
                "Keep up the pace",
                "Thins the fish and the scenery when frames would be late. Play is never affected.",
            ],
            Self::Timings => [
                "timings",
                "Show frame times",
                "The mean and worst milliseconds of the CPU and the GPU, and what has been thinned.",
            ],
        }
    }

    /// Its value, and all that it can have, in order. A switch is 0 or 1, and a button its bits.
    pub(super) fn values(self, settings: &Settings) -> (usize, Vec<usize>) {
        let switch = |is_on: bool| (is_on.into(), vec![0, 1]);
        let up_to = |level: u8, most: u8| (level.into(), (0..=most.into()).collect());
        match self {
            Self::Difficulty => (settings.difficulty.into(), vec![1, 2, 3]),
            Self::InvertY => switch(settings.invert_y),
            Self::Gyro => switch(settings.gyro),
            Self::Hud => switch(settings.hud),
            Self::Paddle => switch(settings.bindings.has_paddle),
            Self::DashButton => {
                let bits = |button: Buttons| usize::from(button.bits());
                (bits(settings.bindings.dash), DASH_BUTTONS.map(bits).into())
            }
            Self::Dof => switch(settings.dof),
            Self::Sound => up_to(settings.sound, MAX_VOLUME),
            Self::Music => up_to(settings.music, MAX_VOLUME),
            Self::Captions => switch(settings.captions),
            Self::Stereo => up_to(settings.stereo, MAX_STEREO),
            Self::Shake => switch(settings.shake),
            Self::PaletteSteps => up_to(settings.palette_steps, MAX_PALETTE_STEPS),
            Self::Fish => (settings.fish.unwrap_or(AUTO), SCHOOLS.into()),
            Self::Governor => switch(settings.governor),
            Self::Timings => switch(settings.timings),
        }
    }

    fn is_switch(self) -> bool {
        matches!(
            self,
            Self::InvertY
                | Self::Gyro
                | Self::Hud
                | Self::Paddle
                | Self::Captions
                | Self::Shake
                | Self::Dof
                | Self::Governor
                | Self::Timings
        )
    }

    /// See [`Act::Step`]. Says whether it moved.
    pub fn step(self, step: i8, profile: &mut Profile) -> bool {
        let (now, values) = self.values(&profile.settings);
        let above = values.iter().find(|&&value| value > now);
        let new = match step {
            _ if step == 0 || self.is_switch() => above.or(values.first()),
            1.. => above,
            _ => values.iter().rfind(|&&value| value < now),
        };
        let word = |&value: &usize| {
            if self.is_switch() {
                ["off", "on"][value].into()
            } else if self == Self::DashButton {
                Buttons::from_bits_truncate(value as u16).name().into()
            } else if value == AUTO {
                "auto".into()
            } else {
                value.to_string()
            }
        };
        new.is_some_and(|value| profile.change_setting(self.words()[0], &word(value)))
    }
}
