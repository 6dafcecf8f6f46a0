//! The pages of settings.

mod dial;

pub use dial::SettingRow;

use super::context::MenuView;
use super::controls::buttons_tab;
use super::layout::PageLayout;
use super::page::{GameRequest, MenuAction, Page};
use super::widgets::{DIFFICULTIES, UNDER_TABS, grid_cell};
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{DIM, INK, PHOSPHOR, Shape, text_style};
use crate::base::maths::FastMinMax;
use crate::sim::mission::Scene;
use dial::AUTO;

/// A tab of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsTab {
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

pub(super) fn lay_out(layout: &mut PageLayout, view: &MenuView, tab: SettingsTab) {
    let tabs = [
        ("Play", SettingsTab::Play),
        ("Sound", SettingsTab::Sound),
        ("Buttons", SettingsTab::Buttons),
        ("Screen", SettingsTab::Screen),
        ("Speed", SettingsTab::Speed),
    ];
    layout.heading(view, "SETTINGS");
    layout.tabs(
        view,
        tabs.map(|(name, tab)| (name, MenuAction::Replace(Page::Settings(tab)))),
        tab as usize,
    );
    match tab {
        SettingsTab::Play => dials(
            layout,
            view,
            [
                SettingRow::Difficulty,
                SettingRow::InvertY,
                SettingRow::Gyro,
                SettingRow::Hud,
                SettingRow::Paddle,
                SettingRow::DashButton,
            ],
            None,
        ),
        SettingsTab::Sound => dials(
            layout,
            view,
            [SettingRow::Sound, SettingRow::Music, SettingRow::Captions],
            None,
        ),
        SettingsTab::Screen => dials(
            layout,
            view,
            [
                SettingRow::Stereo,
                SettingRow::Shake,
                SettingRow::Dof,
                SettingRow::Fish,
                SettingRow::PaletteSteps,
            ],
            None,
        ),
        SettingsTab::Buttons => buttons_tab(layout, view),
        SettingsTab::Speed => dials(
            layout,
            view,
            [SettingRow::Governor, SettingRow::Timings],
            Some(bench(view)),
        ),
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
}

/// A button under the dials: its name, its purpose and what it does.
type Extra = (&'static str, &'static str, MenuAction);

fn bench(view: &MenuView) -> Extra {
    let (purpose, action) = match view.is_pause {
        true => (
            "It would end this dive, so it starts only from the title's settings.",
            MenuAction::Refuse,
        ),
        false => (
            "Flies a fixed route for 40 seconds, and shows and saves how long its frames took.",
            MenuAction::Game(GameRequest::Play(Scene::Bench)),
        ),
    };
    ("Run the bench", purpose, action)
}

fn dials<const COUNT: usize>(
    layout: &mut PageLayout,
    view: &MenuView,
    dials: [SettingRow; COUNT],
    extra: Option<Extra>,
) {
    let words = dials
        .into_iter()
        .map(SettingRow::words)
        .map(|[_, name, purpose]| (name, purpose));
    let mut words = words.chain(extra.map(|(name, purpose, _)| (name, purpose)));
    let (name, purpose) = words.nth(layout.begin_buttons(0)).unwrap_or_default();
    layout.banner(view, "SETTINGS", name);
    layout.caption(view, &view.name_controls(purpose));
    let row = |index| grid_cell(UNDER_TABS, [1, COUNT.max(5)], index);
    for (index, dial) in dials.into_iter().enumerate() {
        let colour = layout.blank_button(
            row(index),
            ButtonRole::Stepper(
                MenuAction::StepSetting(dial, -1),
                MenuAction::StepSetting(dial, 1),
            ),
            "Change",
            MenuAction::StepSetting(dial, 0),
        );
        let (bottom, middle, (value, values)) = (
            &mut layout.bottom,
            row(index).centre.y,
            dial.values(&view.profile.settings),
        );
        bottom.text(22.0, middle - 4.0, text_style(colour), dial.words()[1]);
        let (colour, word) = match dial {
            SettingRow::Sound | SettingRow::Music | SettingRow::Stereo => {
                for notch in 0..values.len() - 1 {
                    let (height, colour) = (
                        5.0 + notch as f32,
                        if notch < value {
                            PHOSPHOR
                        } else {
                            INK.mix(DIM, 0.35)
                        },
                    );
                    bottom.add(DrawItem::Fill(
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
            SettingRow::Difficulty => (PHOSPHOR, DIFFICULTIES[value - 1].into()),
            SettingRow::Fish if value == AUTO => (PHOSPHOR, "Auto".into()),
            SettingRow::Fish | SettingRow::PaletteSteps => (PHOSPHOR, value.to_string()),
            SettingRow::DashButton => {
                let bindings = &view.profile.settings.bindings;
                let keycap = view.ui.keycaps.of(bindings.dash);
                (
                    if bindings.has_paddle { PHOSPHOR } else { DIM },
                    keycap.into(),
                )
            }
            _ if value == 1 => (PHOSPHOR, "On".into()),
            _ => (DIM, "Off".into()),
        };
        bottom.text(232.0, middle - 4.0, text_style(colour).centred(), word);
    }
    if let Some((name, _, action)) = extra {
        let colour = layout.blank_button(row(COUNT), ButtonRole::Plain, "Start", action);
        layout.label(
            row(COUNT),
            if action == MenuAction::Refuse {
                DIM
            } else {
                colour
            },
            name,
        );
    }
    for (index, dial) in dials.into_iter().enumerate() {
        for (left, arrow, step) in [(160.0, "←", -1), (276.0, "→", 1)] {
            let reach = (row(index).half.y - 2.0).at_most(11.0);
            let shape = Shape::rectangle(left, row(index).centre.y - reach, 28.0, 2.0 * reach);
            layout.bottom.add(DrawItem::Plate(NinePatch::Brass, shape));
            layout.label(shape, INK, arrow);
            layout.touch_area(shape.grown(3.0), MenuAction::StepSetting(dial, step));
        }
    }
}
