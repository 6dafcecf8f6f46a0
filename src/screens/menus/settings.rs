//! The pages of settings.

mod dial;

pub use dial::Dial;

use super::controls::buttons;
use super::layout::{DIFFICULTIES, DIM, Layout, UNDER_TABS, cell, ink};
use super::page::{Act, Facts, Page, Wish};
use crate::maths::Limit;
use crate::mission::Scene;
use crate::ui::menu::{Mark, Plate, Role, Shape};
use crate::ui::{INK, PHOSPHOR};
use dial::AUTO;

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
