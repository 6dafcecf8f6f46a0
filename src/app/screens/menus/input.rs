//! Turns a tick's buttons and touches into the action of a menu button.

use super::layout::{Cursor, PageLayout};
use super::page::{MenuAction, Page};
use super::pages::keymap;
use super::rebinding::Rebinding;
use crate::app::input::keymap::Device;
use crate::app::input::{Buttons, Input};
use crate::app::ui::menu::{ButtonRole, Direction, neighbour};

/// The action that the input asks for, if any. It also moves the cursor's focus.
pub fn read_action(
    page: Page,
    layout: &PageLayout,
    cursor: &mut Cursor,
    input: &Input,
    direction: Option<Direction>,
) -> Option<MenuAction> {
    let buttons = &layout.buttons;
    let focus = cursor.focus.unwrap_or(0);
    if let Some(tap) = input.tap {
        let (index, button) = buttons
            .iter()
            .enumerate()
            .rfind(|(_, button)| button.shape.grown(1.5).contains(tap))?;
        let under = buttons.iter().position(|button| {
            button.role != ButtonRole::TouchOnly && button.shape.grown(1.5).contains(tap)
        });
        cursor.focus = under.or(cursor.focus);
        return Some(if button.role == ButtonRole::Item && index != focus {
            MenuAction::FocusMoved
        } else {
            button.action
        });
    }
    match (page, input.unbound) {
        (Page::Binding(action), _) if input.device == Device::Console => {
            return Some(match input.pressed.iter().next()? {
                Buttons::START => MenuAction::Back,
                button if !action.choices().contains(button) => MenuAction::Refuse,
                button => MenuAction::Rebind(Rebinding::Button(action, button)),
            });
        }
        (Page::KeyBinding(slot), Some(control)) => {
            return Some(MenuAction::Rebind(Rebinding::Key(slot, control)));
        }
        (Page::KeyBinding(_), None) => {
            let cancels = input.pressed.intersects(Buttons::START | Buttons::B);
            return cancels.then_some(MenuAction::Back);
        }
        _ => {}
    }
    let button = buttons.get(focus);
    if let Some(action) = layout.shortcut(input.pressed) {
        return Some(action);
    } else if input.pressed.contains(Buttons::A) {
        return button.map(|button| button.action);
    }
    Some(match (direction?, button?.role) {
        (Direction::Left, ButtonRole::Stepper(action, _))
        | (Direction::Right, ButtonRole::Stepper(_, action)) => action,
        (direction, _) => {
            let next = neighbour(buttons, focus, direction)?;
            let scrolled = matches!(page, Page::Keys(_))
                .then(|| keymap::scroll(layout, [focus, next], direction));
            let (next, action) = scrolled.flatten().unwrap_or((next, MenuAction::FocusMoved));
            cursor.focus = Some(next);
            action
        }
    })
}
