//! The list of unfinished patrols, to continue or to delete.

use crate::app::input::Buttons;
use crate::app::save::SAVED_PATROLS;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, grid_cell, scene_overline};
use crate::app::settings::DIFFICULTIES;
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{Clock, IVORY, Shape, text_style};
use crate::sim::mission::Scene;
use crate::sim::patrol::{LEGS, PatrolKey, PatrolState};

/// The patrols. Each has a button to its right that deletes it.
const LIST: Shape = Shape::rectangle(10.0, 32.0, 236.0, 170.0);
const DELETE_WIDTH_PX: f32 = 60.0;

/// Where a patrol was left, and which it is.
pub fn describe(state: &PatrolState) -> [String; 2] {
    let difficulty = DIFFICULTIES[usize::from(state.difficulty.clamp(1, 3)) - 1];
    let (leg, hull) = (state.leg_number(), state.hull_percent);
    [
        format!("Leg {leg} of {LEGS}, hull {hull}%"),
        format!("{difficulty}, seed {}", state.seed),
    ]
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let patrols = &view.profile.progress.patrols;
    let saved = Vec::from_iter(patrols.unfinished());
    heading(layout, view);
    let visible = layout.visible_range(saved.len(), SAVED_PATROLS);
    let shown = layout.begin_changing_buttons(visible.len(), 0);
    let delete = |state: &PatrolState| MenuAction::Open(Page::ConfirmDiscardPatrol(state.key()));
    for (row, state) in saved[visible.clone()].iter().enumerate() {
        let shape = grid_cell(LIST, [1, SAVED_PATROLS], row);
        let action = MenuAction::Game(GameRequest::ContinuePatrol(state.key()));
        let colour = layout.blank_button(shape, ButtonRole::Item, "Continue", action);
        for (line, text) in (0u8..).zip(describe(state)) {
            let top = shape.centre.y - 10.0 + 12.0 * f32::from(line);
            layout.bottom.text(22.0, top, text_style(colour), text);
        }
        let left = BODY.centre.x + BODY.half.x - DELETE_WIDTH_PX;
        let beside = Shape::rectangle(left, shape.corner().y, DELETE_WIDTH_PX, 2.0 * shape.half.y);
        layout.bottom.add(DrawItem::Plate(NinePatch::Steel, beside));
        let label = match row == shown {
            true => format!("{}: Delete", view.ui.keycaps.of(Buttons::X)),
            false => "Delete".into(),
        };
        layout.label(beside, IVORY, label);
        layout.touch_area(beside, delete(state));
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    layout.pager(view, saved.len(), SAVED_PATROLS);
    let Some(state) = saved[visible].get(shown) else {
        return layout.caption(view, "No patrol is unfinished.");
    };
    layout.shortcuts.push((Buttons::X, delete(state)));
    let mut caption = format!(
        "In the {}. Refits: {}. Time: {}.",
        view.content.catalogue.class(&state.loadout).name,
        state.refits.len(),
        Clock::from_ticks(state.ticks)
    );
    if patrols.is_full() {
        caption += " Finish or delete one to make room for a new patrol.";
    }
    layout.caption(view, &caption);
}

/// Asks before one is deleted.
pub fn confirm_discard(layout: &mut PageLayout, view: &MenuView, key: PatrolKey) {
    heading(layout, view);
    let state = view.profile.progress.patrols.get(key);
    let which = state.map(|it| describe(it).join("\n")).unwrap_or_default();
    let action = MenuAction::DiscardPatrol(key);
    layout.confirmation(view, ["Delete this patrol?", &which], ("Delete", action));
}

fn heading(layout: &mut PageLayout, view: &MenuView) {
    layout.heading(view, "SAVED PATROLS");
    layout.banner(view, scene_overline(Scene::PATROL), "Patrol");
}
