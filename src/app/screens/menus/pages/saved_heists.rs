//! Offers to continue the heists that were left unfinished on a boat.

use super::briefing;
use crate::app::input::Buttons;
use crate::app::save::SAVED_HEISTS;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, grid_cell, scene_overline};
use crate::app::settings::DIFFICULTIES;
use crate::app::ui::menu::ButtonRole;
use crate::app::ui::{Clock, DIM, text_style};
use crate::sim::heist::play::Checkpoint;
use crate::sim::mission::Scene;

/// Where a heist was left, in a few words.
fn describe_checkpoint(checkpoint: &Checkpoint) -> String {
    let time = if checkpoint.is_night { "night" } else { "day" };
    format!("Floor {}, by {time}", u32::from(checkpoint.depth) + 1)
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, scene: Scene) {
    let mut saved = view.profile.progress.saved_heists(scene);
    saved.truncate(SAVED_HEISTS);
    heading(layout, view, scene);
    let shown = layout.begin_changing_buttons(saved.len() + 1, 0);
    let row = |index| grid_cell(BODY, [1, SAVED_HEISTS + 1], index);
    for (index, checkpoint) in saved.iter().enumerate() {
        let shape = row(index);
        let action = MenuAction::Game(GameRequest::ContinueHeist(scene, *checkpoint));
        let colour = layout.blank_button(shape, ButtonRole::Item, "Continue", action);
        let top = shape.centre.y - 4.0;
        let difficulty = DIFFICULTIES[usize::from(checkpoint.difficulty.clamp(1, 3)) - 1];
        let name = format!("Continue: {}", describe_checkpoint(checkpoint));
        layout.bottom.text(22.0, top, text_style(colour), name);
        (layout.bottom).text(298.0, top, text_style(DIM).right_aligned(), difficulty);
    }
    let afresh = briefing::start_action(scene, view.content);
    let colour = layout.blank_button(row(saved.len()), ButtonRole::Item, "Board", afresh);
    let top = row(saved.len()).centre.y - 4.0;
    (layout.bottom).text(22.0, top, text_style(colour), "Start a new heist");
    layout.footer(view, Some(("Back", MenuAction::Back)));

    let Some(&checkpoint) = saved.get(shown) else {
        return layout.caption(
            view,
            "From the inspection. Any heist that is saved is kept.",
        );
    };
    let discard = MenuAction::Open(Page::ConfirmDiscardHeist(scene, checkpoint));
    layout.middle_button(view, Buttons::X, "Delete", discard);
    let rating = checkpoint.rating;
    let so_far = format!(
        "Floors cleared: {}. Times caught: {}. Time by night: {}.",
        rating.floors,
        rating.caught,
        Clock::from_ticks(rating.night_ticks)
    );
    layout.caption(view, &so_far);
}

/// Asks before one is deleted.
pub fn confirm_discard(
    layout: &mut PageLayout,
    view: &MenuView,
    scene: Scene,
    checkpoint: Checkpoint,
) {
    heading(layout, view, scene);
    let action = MenuAction::DiscardHeist(scene, checkpoint);
    layout.confirmation(
        view,
        ["Delete this heist?", &describe_checkpoint(&checkpoint)],
        ("Delete", action),
    );
}

fn heading(layout: &mut PageLayout, view: &MenuView, scene: Scene) {
    layout.heading(view, "SAVED HEISTS");
    if let Some(info) = view.content.info(scene) {
        layout.banner(view, scene_overline(scene), &info.name);
    }
}
