//! The pages that choose which button does what, and the card that lists the controls.

use crate::app::input::{Buttons, HeistAction, InputAction};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, UNDER_TABS, grid_cell};
use crate::app::ui::menu::{ButtonRole, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, LINE, PHOSPHOR, Shape, text_style};

/// Two columns, with a cell for each action and one for "Restore all".
const GRID: [usize; 2] = [2, (InputAction::ALL.len() + 1).div_ceil(2)];

pub fn buttons_tab(layout: &mut PageLayout, view: &MenuView) {
    layout.begin_buttons(0);
    for (index, action) in InputAction::ALL.into_iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, GRID, index);
        let colour = layout.blank_button(
            shape,
            ButtonRole::Plain,
            "Change",
            MenuAction::Open(Page::Binding(action)),
        );
        let top = shape.centre.y - 4.0;
        let button = view.profile.settings.bindings().of(action);
        layout.bottom.text(
            shape.corner().x + 9.0,
            top,
            text_style(colour),
            action.label(),
        );
        layout.bottom.text(
            shape.centre.x + shape.half.x - 9.0,
            top,
            text_style(PHOSPHOR).right_aligned(),
            view.ui.keycaps.of(button),
        );
    }
    layout.button(
        grid_cell(UNDER_TABS, GRID, InputAction::ALL.len()),
        "Restore all",
        MenuAction::ResetBindings,
    );
    layout.banner(view, "SETTINGS", "Buttons");
    layout.has_chart = true;
    controls_card(layout, view, false);
}

pub fn binding_page(layout: &mut PageLayout, view: &MenuView, action: InputAction) {
    let keycaps = &view.ui.keycaps;
    let bindings = &view.profile.settings.bindings();
    layout.heading(view, "SETTINGS");
    layout
        .bottom
        .plate(NinePatch::Glass, 10.0, 33.0, 300.0, 72.0);
    layout.bottom.text(
        160.0,
        42.0,
        text_style(DIM).centred(),
        "Press or touch a button for",
    );
    layout.bottom.text(
        160.0,
        57.0,
        text_style(IVORY).large().centred(),
        action.label(),
    );
    layout.bottom.text(
        160.0,
        86.0,
        text_style(DIM).centred(),
        "One that is in use changes places.",
    );
    let free: Vec<_> = Buttons::BINDABLE.iter().collect();
    layout.begin_buttons(
        free.iter()
            .position(|&button| button == bindings.of(action))
            .unwrap_or(0),
    );
    for (index, button) in free.into_iter().enumerate() {
        let area = Shape::rectangle(10.0, 110.0, BODY.half.x * 2.0, 92.0);
        layout.button(
            grid_cell(area, [5, 3], index),
            keycaps.of(button),
            MenuAction::Bind(action, button),
        );
    }
    layout.footer_button(
        view,
        false,
        keycaps.of(Buttons::START),
        "Cancel",
        MenuAction::Back,
    );
    layout.banner(view, "SETTINGS", action.label());
    layout.caption(
        view,
        &view.name_controls("{morse} is always the morse key, and {pause} always pauses."),
    );
}

/// Lists every control on the top screen.
pub fn controls_card(layout: &mut PageLayout, view: &MenuView, is_aboard: bool) {
    let keycaps = &view.ui.keycaps;
    let bindings = &view.profile.settings.bindings();
    let steer = if is_aboard {
        "Walk, turn"
    } else {
        "Steer, dive"
    };
    let mut rows = vec![(steer, keycaps.steer.to_string())];
    rows.extend(keycaps.look.map(|stick| ("Look about", stick.into())));
    if is_aboard {
        let cap = |action| keycaps.of(bindings.heist_buttons.of(action));
        rows.extend(HeistAction::ALL.map(|action| (action.label(), cap(action).into())));
    } else {
        for action in InputAction::ALL {
            let mut cap = keycaps.of(bindings.of(action)).to_string();
            let spare = bindings.spare(action);
            if keycaps.look.is_some() && !spare.is_empty() {
                cap = format!("{cap} or {}", keycaps.of(spare));
            }
            rows.push((action.label(), cap));
        }
    }
    let fixed = [("Morse key", Buttons::Y), ("Pause", Buttons::START)];
    rows.extend(fixed.map(|(name, button)| (name, keycaps.of(button).into())));
    let per_column = rows.len().div_ceil(2);
    let pitch = LINE + 2.0;
    let height = per_column as f32 * pitch + 14.0;
    layout
        .top
        .plate(NinePatch::Card, 30.0, 202.0 - height, 340.0, height);
    for (index, (name, cap)) in rows.into_iter().enumerate() {
        let left = 44.0 + (index / per_column) as f32 * 168.0;
        let top = 213.0 - height + (index % per_column) as f32 * pitch;
        layout.top.text(left, top, text_style(IVORY), name);
        layout
            .top
            .text(left + 144.0, top, text_style(AMBER).right_aligned(), cap);
    }
}
