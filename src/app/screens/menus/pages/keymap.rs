//! The pages that bind keys, mouse buttons and gamepad controls.

use glam::Vec2;

use super::controls::prompt;
use super::controls_card::{console_card, keymap_card};
use crate::app::input::Buttons;
use crate::app::input::keymap::{ActionGroup, Control, ControlKind, KeyAction, Keymap};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{MenuAction, Page};
use crate::app::screens::menus::rebinding::{KeySlot, Rebinding};
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell, paragraph};
use crate::app::ui::menu::{ButtonRole, Direction, NinePatch};
use crate::app::ui::{AMBER, DIM, IVORY, Keycaps, PHOSPHOR, RED, Shape, text_style};

/// The actions on one screen of a list.
const ROWS: usize = 8;
const KEY_SLOTS: usize = ControlKind::Key.slots();
const SLOTS_PER_ROW: usize = KEY_SLOTS + ControlKind::Gamepad.slots();
const SLOT_WIDTH: f32 = 42.0;

/// The Buttons tab for a keyboard or a gamepad: a button for each list of actions.
pub fn groups_tab(layout: &mut PageLayout, view: &MenuView) {
    let groups = ActionGroup::ALL;
    let count = groups.len() + 2;
    let first = if view.is_aboard {
        ActionGroup::Aboard as usize
    } else {
        0
    };
    let shown = layout.begin_changing_buttons(layout.buttons.len() + count, first);
    let cell = |index| grid_cell(UNDER_TABS, [2, count.div_ceil(2)], index);
    let keymap = &view.profile.settings.keymap;
    for (index, group) in groups.into_iter().enumerate() {
        let open = MenuAction::Open(Page::Keys(group));
        let colour = layout.blank_button(cell(index), ButtonRole::Plain, "Change", open);
        let lacks_one = group.actions().any(|action| lacks_control(keymap, action));
        layout.label(
            cell(index),
            if lacks_one { RED } else { colour },
            group.label(),
        );
    }
    let console = MenuAction::Open(Page::ConsoleButtons);
    layout.button(cell(groups.len()), "3DS buttons", console);
    let restore = MenuAction::Open(Page::ConfirmRestoreKeys);
    layout.button(cell(groups.len() + 1), "Restore all", restore);

    layout.has_chart = true;
    if shown == groups.len() {
        layout.banner(view, "SETTINGS", "3DS buttons");
        console_card(layout, view, view.is_aboard);
    } else {
        let group = groups.get(shown).unwrap_or(&groups[first]);
        layout.banner(view, "SETTINGS", group.label());
        keymap_card(layout, view, *group);
    }
    if !view.note.is_empty() {
        layout.caption(view, view.note);
    }
}

pub fn confirm_restore(layout: &mut PageLayout, view: &MenuView) {
    layout.heading(view, "SETTINGS");
    let cost = "Every key, mouse button and gamepad button\ngoes back to its first job.";
    let restore = MenuAction::Rebind(Rebinding::RestoreKeys);
    layout.confirmation(view, ["Restore all?", cost], ("Restore", restore));
}

/// A group's actions, each with a row of slots.
pub fn list_page(layout: &mut PageLayout, view: &MenuView, group: ActionGroup) {
    let all = Vec::from_iter(group.actions());
    let actions = &all[layout.visible_range(all.len(), ROWS)];
    let slots = Vec::from_iter(actions.iter().flat_map(|&action| slots_of(action)));
    // The last screen of a list is shorter than the others.
    if let Some(focus) = layout
        .cursor
        .focus
        .as_mut()
        .filter(|it| **it >= slots.len())
    {
        *focus = slots.len() - SLOTS_PER_ROW + *focus % SLOTS_PER_ROW;
    }
    let focused = slots[layout.begin_buttons(0)];
    let keymap = &view.profile.settings.keymap;
    for (index, &slot) in slots.iter().enumerate() {
        add_slot(layout, view, slot, slot_shape(index));
    }
    for (row, &action) in actions.iter().enumerate() {
        let colour = match action == focused.action {
            _ if lacks_control(keymap, action) => RED,
            true => AMBER,
            false => IVORY,
        };
        let top = slot_shape(row * SLOTS_PER_ROW).centre.y - 4.0;
        layout
            .bottom
            .text(11.0, top, text_style(colour).shadowed(), action.label());
    }
    for (title, [first, last]) in [
        ("KEYS AND MOUSE", [0, KEY_SLOTS - 1]),
        ("GAMEPAD", [KEY_SLOTS, SLOTS_PER_ROW - 1]),
    ] {
        let middle = (slot_shape(first).centre.x + slot_shape(last).centre.x) / 2.0;
        layout
            .bottom
            .text(middle, 34.0, text_style(DIM).centred().shadowed(), title);
    }

    let title = group.label().to_uppercase();
    layout
        .bottom
        .text(13.0, 10.0, text_style(AMBER).large().shadowed(), title);
    for (left, button, verb, change) in [
        (142.0, Buttons::X, "Clear", Rebinding::ClearKey(focused)),
        (
            228.0,
            Buttons::Y,
            "Reset",
            Rebinding::RestoreAction(focused.action),
        ),
    ] {
        let (shape, action) = (
            Shape::rectangle(left, 8.0, 82.0, 20.0),
            MenuAction::Rebind(change),
        );
        let cap = view.ui.keycaps.short(button);
        layout.keycap_button(view, shape, NinePatch::Steel, [cap, verb], action);
        layout.shortcuts.push((button, action));
    }
    layout.pager(view, all.len(), ROWS);
    layout.footer(view, Some(("Back", MenuAction::Back)));

    layout.banner(view, "SETTINGS", focused.action.label());
    layout.has_chart = true;
    describe(layout, view, focused.action);
    if !view.note.is_empty() {
        layout.caption(view, view.note);
    }
}

/// The focus and the action that turn to another screen of the list, if the focus would otherwise wrap
/// round this one.
pub fn scroll(
    layout: &PageLayout,
    [from, to]: [usize; 2],
    direction: Direction,
) -> Option<(usize, MenuAction)> {
    let (row, button) = match direction {
        Direction::Down if to < from => (0, Buttons::R),
        Direction::Up if to > from => (ROWS - 1, Buttons::L),
        _ => return None,
    };
    Some((
        row * SLOTS_PER_ROW + from % SLOTS_PER_ROW,
        layout.shortcut(button)?,
    ))
}

/// Waits for the control that is to go in a slot.
pub fn binding_page(layout: &mut PageLayout, view: &MenuView, slot: KeySlot) {
    let KeySlot {
        action,
        kind,
        index,
    } = slot;
    layout.heading(view, "SETTINGS");
    let old = view
        .profile
        .settings
        .keymap
        .controls(action, kind)
        .get(index)
        .copied();
    let aside = match old.filter(|&old| action.fixed(kind) != Some(old)) {
        Some(old) => format!("in place of {}", old.keycap(view.ui.keycaps.device())),
        None => String::new(),
    };
    prompt(
        layout,
        [
            "Press a key, a mouse button or a gamepad button for",
            action.label(),
            &aside,
        ],
    );
    let (text, colour) = match view.note {
        "" => (
            "The wheel and the sticks can be bound too. For the left mouse button, click the \
            other screen.",
            DIM,
        ),
        refusal => (refusal, RED),
    };
    layout
        .bottom
        .plate(NinePatch::Glass, 10.0, 112.0, 300.0, 46.0);
    paragraph(
        &mut layout.bottom,
        view,
        Vec2::new(22.0, 124.0),
        276.0,
        colour,
        text,
    );
    let cancel = view.ui.keycaps.of(Buttons::START);
    layout.footer_button(view, false, cancel, "Cancel", MenuAction::Back);
    let clear = Shape::rectangle(234.0, 208.0, 76.0, 24.0);
    layout
        .bottom
        .plate(NinePatch::Steel, 234.0, 208.0, 76.0, 24.0);
    layout.label(clear, IVORY, "Clear");
    layout.touch_area(clear, MenuAction::Rebind(Rebinding::ClearKey(slot)));
    layout.banner(view, "SETTINGS", action.label());
    describe(layout, view, action);
}

fn lacks_control(keymap: &Keymap, action: KeyAction) -> bool {
    (ControlKind::ALL.into_iter()).any(|kind| keymap.is_unbound(action, kind))
}

fn slots_of(action: KeyAction) -> impl Iterator<Item = KeySlot> {
    (ControlKind::ALL.into_iter()).flat_map(move |kind| {
        (0..kind.slots()).map(move |index| KeySlot {
            action,
            kind,
            index,
        })
    })
}

fn slot_shape(index: usize) -> Shape {
    let (row, column) = (index / SLOTS_PER_ROW, index % SLOTS_PER_ROW);
    let gap = if column < KEY_SLOTS { 0.0 } else { 4.0 };
    let left = 88.0 + (SLOT_WIDTH + 2.0) * column as f32 + gap;
    Shape::rectangle(left, 45.0 + 20.0 * row as f32, SLOT_WIDTH, 18.0)
}

fn add_slot(layout: &mut PageLayout, view: &MenuView, slot: KeySlot, shape: Shape) {
    let open = MenuAction::Open(Page::KeyBinding(slot));
    layout.blank_button(shape, ButtonRole::Plain, "Change", open);
    let controls = view
        .profile
        .settings
        .keymap
        .controls(slot.action, slot.kind);
    let Some(&control) = controls.get(slot.index) else {
        return;
    };
    let mut name = control.keycap(view.ui.keycaps.device());
    if view.ui.font().width(name) > SLOT_WIDTH - 6.0 {
        name = Keycaps::shorten(name);
    }
    let is_fixed = slot.action.fixed(slot.kind) == Some(control);
    layout.label(shape, if is_fixed { DIM } else { PHOSPHOR }, name);
}

/// Gives the full names of an action's controls, on the top screen.
fn describe(layout: &mut PageLayout, view: &MenuView, action: KeyAction) {
    let device = view.ui.keycaps.device();
    let keymap = &view.profile.settings.keymap;
    layout.top.plate(NinePatch::Card, 10.0, 112.0, 380.0, 58.0);
    for (top, title, kind) in [
        (127.0, "Keys and mouse", ControlKind::Key),
        (147.0, "Gamepad", ControlKind::Gamepad),
    ] {
        let name = |&control: &Control| {
            // An arrow alone does not say what it is on.
            let name = match (
                control.is_direction(),
                control.keycap(device).chars().count(),
                kind,
            ) {
                (true, 1, ControlKind::Key) => format!("{control} arrow"),
                (true, 1, ControlKind::Gamepad) => {
                    format!("D-pad {}", control.name().to_lowercase())
                }
                (true, ..) => control.name().into(),
                (false, ..) => control.keycap(device).into(),
            };
            if action.fixed(kind) == Some(control) {
                name + " (always)"
            } else {
                name
            }
        };
        let names = Vec::from_iter(keymap.controls(action, kind).iter().map(name));
        let (text, colour) = match names.join(",  ") {
            _ if keymap.is_unbound(action, kind) => ("none".into(), RED),
            _ if names.is_empty() => ("none".into(), DIM),
            text => (text, AMBER),
        };
        layout.top.text(24.0, top, text_style(IVORY), title);
        layout.top.text(124.0, top, text_style(colour), text);
    }
}
