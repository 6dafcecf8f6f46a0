//! Turns a tick's buttons and touches into the action of a menu button.

use super::layout::{Cursor, PageLayout};
use super::page::{MenuAction, Page};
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
    if let Page::Binding(action) = page {
        let button = input.pressed.iter().next()?;
        return Some(match button {
            Buttons::START => MenuAction::Back,
            _ if Buttons::BINDABLE.contains(button) => MenuAction::Bind(action, button),
            _ => MenuAction::Refuse,
        });
    }
    let button = buttons.get(focus);
    if let Some(&(_, action)) = layout
        .shortcuts
        .iter()
        .find(|(buttons, _)| input.pressed.intersects(*buttons))
    {
        return Some(action);
    } else if input.pressed.contains(Buttons::A) {
        return button.map(|button| button.action);
    }
    Some(match (direction?, button?.role) {
        (Direction::Left, ButtonRole::Stepper(action, _))
        | (Direction::Right, ButtonRole::Stepper(_, action)) => action,
        (direction, _) => {
            cursor.focus = Some(neighbour(buttons, focus, direction)?);
            MenuAction::FocusMoved
        }
    })
}
