//! The pages of settings.

use super::controls::buttons;
use super::layout::{DIFFICULTIES, DIM, Layout, UNDER_TABS, cell, ink};
use super::page::{Act, Facts, Page, Wish};
use crate::input::Buttons;
use crate::maths::Limit;
use crate::mission::Scene;
use crate::profile::Profile;
use crate::settings::{DASH_BUTTONS, DEEPEST, LOUDEST, MOST_PALETTE_STEPS, Settings};
use crate::ui::menu::{Mark, Plate, Role, Shape};
use crate::ui::{INK, PHOSPHOR};

/// The sizes of school that the menu offers. The file may name any.
const SCHOOLS: [usize; 9] = [0, 512, 1024, 2048, 4096, 6144, 8192, 16384, AUTO];
/// Stands for as many as there is room for.
const AUTO: usize = usize::MAX;

/// A tab of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// Those that change how it plays.
    Play,
    /// Volumes and captions.
    Sound,
    /// Which button does what.
    Buttons,
    /// The picture.
    Screen,
    /// The governor, the overlay and the bench.
    Speed,
}

/// A setting that is stepped through its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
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

impl Dial {
    /// Its key in the file, its name, and what it does.
    fn words(self) -> [&'static str; 3] {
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
                "Writes the sounds that matter, with an arrow to the side that each comes from.",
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
    fn values(self, settings: &Settings) -> (usize, Vec<usize>) {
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
            Self::Sound => up_to(settings.sound, LOUDEST),
            Self::Music => up_to(settings.music, LOUDEST),
            Self::Captions => switch(settings.captions),
            Self::Stereo => up_to(settings.stereo, DEEPEST),
            Self::Shake => switch(settings.shake),
            Self::PaletteSteps => up_to(settings.palette_steps, MOST_PALETTE_STEPS),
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
    pub(super) fn turn(self, step: i8, profile: &mut Profile) -> bool {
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
        new.is_some_and(|value| profile.choose(self.words()[0], &word(value)))
    }
}

pub(super) fn lay_out(layout: &mut Layout, facts: &Facts, section: Section) {
    let tabs = [
        ("Play", Section::Play),
        ("Sound", Section::Sound),
        ("Buttons", Section::Buttons),
        ("Screen", Section::Screen),
        ("Speed", Section::Speed),
    ];
    layout.heading(facts, "SETTINGS");
    layout.tabs(
        facts,
        tabs.map(|(name, section)| (name, Act::Turn(Page::Settings(section)))),
        section as usize,
    );
    match section {
        Section::Play => dials(
            layout,
            facts,
            [
                Dial::Difficulty,
                Dial::InvertY,
                Dial::Gyro,
                Dial::Hud,
                Dial::Paddle,
                Dial::DashButton,
            ],
            None,
        ),
        Section::Sound => dials(
            layout,
            facts,
            [Dial::Sound, Dial::Music, Dial::Captions],
            None,
        ),
        Section::Screen => dials(
            layout,
            facts,
            [
                Dial::Stereo,
                Dial::Shake,
                Dial::Dof,
                Dial::Fish,
                Dial::PaletteSteps,
            ],
            None,
        ),
        Section::Buttons => buttons(layout, facts),
        Section::Speed => dials(
            layout,
            facts,
            [Dial::Governor, Dial::Timings],
            Some(bench(facts)),
        ),
    }
    layout.foot(facts, Some(("Back", Act::Back)));
}

/// A button under the dials: its name, its purpose and what it does.
type Extra = (&'static str, &'static str, Act);

fn bench(facts: &Facts) -> Extra {
    let (purpose, act) = match facts.is_pause {
        true => (
            "It would end this dive, so it starts only from the title's settings.",
            Act::Refuse,
        ),
        false => (
            "Flies a fixed route for 40 seconds, and shows and saves how long its frames took.",
            Act::Wish(Wish::Play(Scene::Bench)),
        ),
    };
    ("Run the bench", purpose, act)
}

fn dials<const COUNT: usize>(
    layout: &mut Layout,
    facts: &Facts,
    dials: [Dial; COUNT],
    extra: Option<Extra>,
) {
    let words = dials
        .into_iter()
        .map(Dial::words)
        .map(|[_, name, purpose]| (name, purpose));
    let mut words = words.chain(extra.map(|(name, purpose, _)| (name, purpose)));
    let (name, purpose) = words.nth(layout.begin(0)).unwrap_or_default();
    layout.banner(facts, "SETTINGS", name);
    layout.caption(facts, &facts.spell(purpose));
    let row = |index| cell(UNDER_TABS, [1, COUNT.max(5)], index);
    for (index, dial) in dials.into_iter().enumerate() {
        let colour = layout.key(
            row(index),
            Role::Dial(Act::Step(dial, -1), Act::Step(dial, 1)),
            "Change",
            Act::Step(dial, 0),
        );
        let (bottom, middle, (value, values)) = (
            &mut layout.bottom,
            row(index).centre.y,
            dial.values(&facts.profile.settings),
        );
        bottom.text(22.0, middle - 4.0, ink(colour), dial.words()[1]);
        let (colour, word) = match dial {
            Dial::Sound | Dial::Music | Dial::Stereo => {
                for notch in 0..values.len() - 1 {
                    let (height, colour) = (
                        5.0 + notch as f32,
                        if notch < value {
                            PHOSPHOR
                        } else {
                            INK.mix(DIM, 0.35)
                        },
                    );
                    bottom.add(Mark::Fill(
                        Shape::rectangle(
                            198.0 + notch as f32 * 7.0,
                            middle + 7.0 - height,
                            5.0,
                            height,
                        ),
                        colour.opaque(),
                    ));
                }
                continue;
            }
            Dial::Difficulty => (PHOSPHOR, DIFFICULTIES[value - 1].into()),
            Dial::Fish if value == AUTO => (PHOSPHOR, "Auto".into()),
            Dial::Fish | Dial::PaletteSteps => (PHOSPHOR, value.to_string()),
            Dial::DashButton => {
                let bindings = &facts.profile.settings.bindings;
                let keycap = facts.kit.keycaps.of(bindings.dash);
                (
                    if bindings.has_paddle { PHOSPHOR } else { DIM },
                    keycap.into(),
                )
            }
            _ if value == 1 => (PHOSPHOR, "On".into()),
            _ => (DIM, "Off".into()),
        };
        bottom.text(232.0, middle - 4.0, ink(colour).centred(), word);
    }
    if let Some((name, _, act)) = extra {
        let colour = layout.key(row(COUNT), Role::Button, "Start", act);
        layout.label(
            row(COUNT),
            if act == Act::Refuse { DIM } else { colour },
            name,
        );
    }
    for (index, dial) in dials.into_iter().enumerate() {
        for (left, arrow, step) in [(160.0, "←", -1), (276.0, "→", 1)] {
            let reach = (row(index).half.y - 2.0).at_most(11.0);
            let shape = Shape::rectangle(left, row(index).centre.y - reach, 28.0, 2.0 * reach);
            layout.bottom.add(Mark::Plate(Plate::Brass, shape));
            layout.label(shape, INK, arrow);
            layout.touch(shape.grown(3.0), Act::Step(dial, step));
        }
    }
}
