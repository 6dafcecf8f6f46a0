//! The pages that choose which of the console's buttons does what.

use super::controls_card::console_card;
use crate::app::input::keymap::Device;
use crate::app::input::{Buttons, HeistAction, InputAction};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::rebinding::{ButtonAction, Rebinding};
use crate::app::screens::menus::widgets::{BODY, UNDER_TABS, grid_cell};
use crate::app::ui::menu::{ButtonRole, NinePatch};
use crate::app::ui::{DIM, IVORY, Keycaps, PHOSPHOR, Shape, text_style};

/// Two columns, with a cell for each action and one for "Restore all".
const GRID: [usize; 2] = [2, (InputAction::ALL.len() + 1).div_ceil(2)];
const _: () = assert!(
    HeistAction::ALL.len() < GRID[0] * GRID[1],
    "the actions aboard must fit too"
);

/// The list as a page of its own, for a player who has another device in hand.
pub fn console_page(layout: &mut PageLayout, view: &MenuView) {
    layout.heading(view, "3DS BUTTONS");
    let note = "For a console, and for the pad that a phone draws.";
    layout
        .bottom
        .text(160.0, 40.0, text_style(DIM).centred(), note);
    buttons_list(layout, view);
    layout.footer(view, Some(("Back", MenuAction::Back)));
}

/// Lists the actions at sea or those aboard, and begins with the mode that is paused.
pub fn buttons_list(layout: &mut PageLayout, view: &MenuView) {
    let part = layout.cursor.list_page % 2;
    let is_aboard = (part == 1) != view.is_aboard;
    let actions = ButtonAction::all(is_aboard);
    layout.begin_changing_buttons(layout.buttons.len() + actions.len() + 1, 0);
    for (index, &action) in actions.iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, GRID, index);
        let colour = layout.blank_button(
            shape,
            ButtonRole::Plain,
            "Change",
            MenuAction::Open(Page::Binding(action)),
        );
        let top = shape.centre.y - 4.0;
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
            Keycaps::CONSOLE.of(action.button(&view.profile.settings)),
        );
    }
    layout.button(
        grid_cell(UNDER_TABS, GRID, actions.len()),
        "Restore all",
        MenuAction::Rebind(Rebinding::RestoreButtons { is_aboard }),
    );
    let (title, other) = if is_aboard {
        ("Buttons aboard", "At sea")
    } else {
        ("Buttons at sea", "Aboard")
    };
    layout.middle_button(view, Buttons::X, other, MenuAction::ShowListPage(1 - part));
    layout.banner(view, "SETTINGS", title);
    layout.has_chart = true;
    console_card(layout, view, is_aboard);
    if !view.note.is_empty() {
        layout.caption(view, view.note);
    }
}

pub fn binding_page(layout: &mut PageLayout, view: &MenuView, action: ButtonAction) {
    let is_console = view.ui.keycaps.device() == Device::Console;
    layout.heading(view, "SETTINGS");
    let lead = if is_console {
        "Press or touch a button for"
    } else {
        "Choose the console's button for"
    };
    prompt(
        layout,
        [lead, action.label(), "One that is in use changes places."],
    );
    let free = Vec::from_iter(action.choices().iter());
    let own = action.button(&view.profile.settings);
    layout.begin_buttons(free.iter().position(|&button| button == own).unwrap_or(0));
    for (index, button) in free.into_iter().enumerate() {
        let area = Shape::rectangle(10.0, 110.0, BODY.half.x * 2.0, 92.0);
        layout.button(
            grid_cell(area, [5, 3], index),
            Keycaps::CONSOLE.of(button),
            MenuAction::Rebind(Rebinding::Button(action, button)),
        );
    }
    if is_console {
        let cancel = view.ui.keycaps.of(Buttons::START);
        layout.footer_button(view, false, cancel, "Cancel", MenuAction::Back);
    } else {
        layout.footer(view, Some(("Cancel", MenuAction::Back)));
    }
    layout.banner(view, "SETTINGS", action.label());
    let rule = if action.is_aboard() {
        "At a lock, Y is the morse key. START always pauses."
    } else {
        "Y is always the morse key, and START always pauses."
    };
    layout.caption(view, rule);
}

/// Asks for an action's new control, at the top of the touch screen.
pub fn prompt(layout: &mut PageLayout, [lead, action, aside]: [&str; 3]) {
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 72.0);
    bottom.text(160.0, 42.0, text_style(DIM).centred(), lead);
    bottom.text(160.0, 57.0, text_style(IVORY).large().centred(), action);
    bottom.text(160.0, 86.0, text_style(DIM).centred(), aside);
}
