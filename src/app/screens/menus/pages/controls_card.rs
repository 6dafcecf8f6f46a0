//! The card on the top screen that lists the controls.

use crate::app::input::keymap::{ActionGroup, ControlKind, KeyAction};
use crate::app::input::{Buttons, HeistAction, InputAction};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::ui::menu::NinePatch;
use crate::app::ui::{AMBER, IVORY, Keycaps, LINE, RED, text_style};

const COLUMN_WIDTH: f32 = 162.0;
const COLUMN_GAP: f32 = 28.0;
const NO_CONTROL: &str = "none";

/// Lists the controls at sea or aboard, on the device in the player's hands.
pub fn controls_card(layout: &mut PageLayout, view: &MenuView, is_aboard: bool) {
    match view.ui.keycaps.device().kind() {
        Some(_) if is_aboard => keymap_card(layout, view, ActionGroup::Aboard),
        Some(_) => keymap_card(layout, view, ActionGroup::AtSea),
        None => console_card(layout, view, is_aboard),
    }
}

pub fn console_card(layout: &mut PageLayout, view: &MenuView, is_aboard: bool) {
    let has_c_stick = view.ui.keycaps.has_c_stick;
    let keycaps = &Keycaps::CONSOLE;
    let bindings = &view.profile.settings.bindings();
    let name = |text| keycaps.expand(text, bindings).to_string();
    let steer = if is_aboard {
        "Walk, turn"
    } else {
        "Steer, dive"
    };
    let mut rows = vec![(steer, name("{steer}"))];
    rows.extend(has_c_stick.then(|| ("Look about", name("{look}"))));
    if is_aboard {
        let cap = |action| keycaps.of_heist_action(action, bindings);
        rows.extend(HeistAction::ALL.map(|action| (action.label(), cap(action).into())));
    } else {
        for action in InputAction::ALL {
            let mut cap = keycaps.of(bindings.of(action)).to_string();
            let spare = bindings.spare(action);
            if has_c_stick && !spare.is_empty() {
                cap = format!("{cap} or {}", keycaps.of(spare));
            }
            rows.push((action.label(), cap));
        }
    }
    let fixed = [("Morse key", Buttons::Y), ("Pause", Buttons::START)];
    rows.extend(fixed.map(|(name, button)| (name, keycaps.of(button).into())));
    add_card(layout, rows);
}

/// Lists a group's actions. Those of a mode of play come with the others that it needs.
pub fn keymap_card(layout: &mut PageLayout, view: &MenuView, group: ActionGroup) {
    let row = |action: KeyAction| (action.label(), controls_text(view, action));
    let mut rows = Vec::from_iter(group.actions().map(row));
    if matches!(group, ActionGroup::AtSea | ActionGroup::Aboard) {
        let has_mouse = view.ui.keycaps.device().kind() == Some(ControlKind::Key);
        if has_mouse && group == ActionGroup::AtSea {
            rows.insert(0, ("Steer, dive", "Mouse".into()));
            rows.push(row(KeyAction::FreeLook));
        }
        if has_mouse && group == ActionGroup::Aboard {
            rows.push(("Look about", view.name_controls("Mouse or {look}")));
            rows.push(row(KeyAction::FreeMouse));
        } else {
            rows.push(("Look about", view.name_controls("{look}")));
        }
        rows.push(row(KeyAction::Morse));
        rows.extend((group == ActionGroup::AtSea).then(|| row(KeyAction::Message)));
        rows.push(row(KeyAction::PauseGame));
    }
    add_card(layout, rows);
}

/// An action's first two controls, in full if they fit beside its label.
fn controls_text(view: &MenuView, action: KeyAction) -> String {
    let device = view.ui.keycaps.device();
    let kind = device.kind().unwrap_or(ControlKind::Key);
    let controls = view.profile.settings.keymap.controls(action, kind);
    let names = || {
        controls
            .iter()
            .take(2)
            .map(|control| control.keycap(device))
    };
    let full = Vec::from_iter(names()).join(" or ");
    let font = view.ui.font();
    if controls.is_empty() {
        NO_CONTROL.into()
    } else if font.width(action.label()) + 8.0 + font.width(&full) <= COLUMN_WIDTH {
        full
    } else {
        Vec::from_iter(names().map(Keycaps::shorten)).join(" or ")
    }
}

fn add_card(layout: &mut PageLayout, rows: Vec<(&str, String)>) {
    let per_column = rows.len().div_ceil(2);
    // The tallest card must stay under the banner.
    let pitch = match per_column {
        ..=8 => LINE + 2.0,
        9 => LINE + 1.0,
        _ => LINE,
    };
    let height = per_column as f32 * pitch + 14.0;
    layout
        .top
        .plate(NinePatch::Card, 10.0, 202.0 - height, 380.0, height);
    for (index, (name, cap)) in rows.into_iter().enumerate() {
        let left = 24.0 + (index / per_column) as f32 * (COLUMN_WIDTH + COLUMN_GAP);
        let top = 213.0 - height + (index % per_column) as f32 * pitch;
        let colour = if cap == NO_CONTROL { RED } else { AMBER };
        layout.top.text(left, top, text_style(IVORY), name);
        layout.top.text(
            left + COLUMN_WIDTH,
            top,
            text_style(colour).right_aligned(),
            cap,
        );
    }
}
