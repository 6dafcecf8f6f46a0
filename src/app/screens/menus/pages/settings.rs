//! The settings' pages, laid out from the table in `settings/table.rs`.

use super::{controls, keymap};
use crate::app::input::MouseState;
use crate::app::input::keymap::Device;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell};
use crate::app::settings::{SettingRow, SettingsTab, Step, ValueLook};
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{DIM, INK, Keycaps, PHOSPHOR, Shape, text_style};
use crate::base::maths::FastMinMax;
use crate::sim::mission::Scene;

/// A tab with fewer rows than this leaves room empty, so that its rows are no taller.
const MIN_ROWS: usize = 5;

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
        SettingsTab::Buttons if view.ui.keycaps.device() == Device::Console => {
            controls::buttons_list(layout, view)
        }
        SettingsTab::Buttons => keymap::groups_tab(layout, view),
        SettingsTab::Speed => rows_tab(layout, view, tab, Some(bench_button(view))),
        _ => rows_tab(layout, view, tab, None),
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
}

/// A plain button under a tab's settings.
#[derive(Clone, Copy)]
struct ExtraButton {
    label: &'static str,
    help: &'static str,
    action: MenuAction,
}

fn bench_button(view: &MenuView) -> ExtraButton {
    let label = "Run the bench";
    if view.is_pause {
        ExtraButton {
            label,
            help: "It would end this dive, so it starts only from the title's settings.",
            action: MenuAction::Refuse,
        }
    } else {
        ExtraButton {
            label,
            help: "Flies a fixed route for 40 seconds, and shows and saves how long its frames took.",
            action: MenuAction::Game(GameRequest::Play(Scene::Bench)),
        }
    }
}

fn rows_tab(
    layout: &mut PageLayout,
    view: &MenuView,
    tab: SettingsTab,
    extra: Option<ExtraButton>,
) {
    let has_mouse = view.ui.mouse != MouseState::Absent;
    let rows = || tab.rows().filter(|row| (row.is_shown)(has_mouse));
    let mut texts = Vec::from_iter(rows().map(|row| (row.label, row.help)));
    texts.extend(extra.map(|button| (button.label, button.help)));
    let (label, help) = (texts.get(layout.begin_buttons(0)).copied()).unwrap_or_default();
    layout.banner(view, "SETTINGS", label);
    layout.caption(view, &view.name_controls(help));
    let cell = |index| grid_cell(UNDER_TABS, [1, texts.len().max(MIN_ROWS)], index);
    for (index, row) in rows().enumerate() {
        add_row(layout, view, row, cell(index));
    }
    if let Some(ExtraButton { label, action, .. }) = extra {
        let shape = cell(texts.len() - 1);
        let colour = layout.blank_button(shape, ButtonRole::Plain, "Start", action);
        let is_refused = action == MenuAction::Refuse;
        layout.label(shape, if is_refused { DIM } else { colour }, label);
    }
    // The arrows come last, so that a row's index among the buttons is its index in `texts`.
    for (index, row) in rows().enumerate() {
        add_arrows(layout, row, cell(index));
    }
}

fn add_row(layout: &mut PageLayout, view: &MenuView, row: &'static SettingRow, shape: Shape) {
    let [down, up, cycle] =
        [Step::Down, Step::Up, Step::Cycle].map(|step| MenuAction::StepSetting(row, step));
    let colour = layout.blank_button(shape, ButtonRole::Stepper(down, up), "Change", cycle);
    let top = shape.centre.y - 4.0;
    layout.bottom.text(22.0, top, text_style(colour), row.label);
    let settings = &view.profile.settings;
    let mut is_lit = (row.is_active)(settings);
    let text = match (row.look)(settings) {
        ValueLook::Bars { lit, total } => {
            return add_bars(layout, shape, if is_lit { lit } else { 0 }, total);
        }
        ValueLook::Text(text) => text,
        ValueLook::Button(button) => Keycaps::CONSOLE.of(button).into(),
        ValueLook::Switch(is_on) => {
            is_lit &= is_on;
            if is_on { "On" } else { "Off" }.into()
        }
    };
    let style = text_style(if is_lit { PHOSPHOR } else { DIM });
    layout.bottom.text(232.0, top, style.centred(), text);
}

fn add_bars(layout: &mut PageLayout, row: Shape, lit: u8, total: u8) {
    for bar in 0..total {
        let left = 198.0 + f32::from(bar) * 7.0;
        let height = 5.0 + f32::from(bar);
        let shape = Shape::rectangle(left, row.centre.y + 7.0 - height, 5.0, height);
        let colour = if bar < lit {
            PHOSPHOR
        } else {
            INK.mix(DIM, 0.35)
        };
        layout.bottom.add(DrawItem::Fill(shape, colour.opaque()));
    }
}

fn add_arrows(layout: &mut PageLayout, row: &'static SettingRow, cell: Shape) {
    for (left, arrow, step) in [(160.0, "←", Step::Down), (276.0, "→", Step::Up)] {
        let half_height = (cell.half.y - 2.0).at_most(11.0);
        let shape = Shape::rectangle(left, cell.centre.y - half_height, 28.0, 2.0 * half_height);
        layout.bottom.add(DrawItem::Plate(NinePatch::Brass, shape));
        layout.label(shape, INK, arrow);
        layout.touch_area(shape.grown(3.0), MenuAction::StepSetting(row, step));
    }
}
