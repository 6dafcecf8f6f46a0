//! The results of a whole patrol: the way that it went, and its figures.

use glam::Vec2;

use super::cards::icon_of;
use crate::app::screens::menus::context::{MenuView, SceneResult};
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction};
use crate::app::screens::menus::pages::{promotion, results};
use crate::app::screens::menus::widgets::{CHOICE_ROW, rule};
use crate::app::ui::menu::{DrawItem, NinePatch};
use crate::app::ui::{AMBER, Clock, IVORY, PHOSPHOR, RED, text_style};
use crate::sim::patrol::Patrol;

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol, result: &SceneResult) {
    let state = patrol.state();
    layout.follows_play = true;
    results::add_sounds(layout, &result.debrief);
    results::add_verdict(layout, view, result);
    let bottom = &mut layout.bottom;
    bottom.plate(NinePatch::Glass, 10.0, 33.0, 300.0, 124.0);
    for (id, visit) in patrol.visited().zip(&state.route) {
        let centre = Vec2::new(28.0 + 24.0 * id.depth as f32, 50.0);
        let tint = if visit.is_lost { RED } else { AMBER };
        bottom.add(DrawItem::Icon(
            icon_of(patrol.kind(id).emblem),
            centre,
            tint,
        ));
    }
    rule(bottom, 24.0, 66.0, 272.0);
    let [tried, won] = state.boardings;
    let stats = state.combat_stats;
    let rows = [
        ("Seed", state.seed.to_string()),
        ("Time", Clock::from_ticks(state.ticks).to_string()),
        ("Sunk", stats.sinkings.to_string()),
        ("Boardings won", format!("{won} of {tried}")),
        ("Salvage earned", state.salvage.to_string()),
        ("Score", result.debrief.score.unwrap_or(0).to_string()),
    ];
    for (row, (name, value)) in (0u8..).zip(rows) {
        let top = 73.0 + 13.0 * f32::from(row);
        bottom.text(24.0, top, text_style(IVORY), name);
        bottom.text(296.0, top, text_style(PHOSPHOR).right_aligned(), value);
    }
    let [new, again, leave] = [
        GameRequest::NewPatrol(None),
        GameRequest::NewPatrol(Some(state.seed)),
        GameRequest::Leave,
    ]
    .map(MenuAction::Game);
    layout.begin_buttons(0);
    let choices = [("New patrol", new), ("Same seed", again), ("Menu", leave)];
    layout.button_row(CHOICE_ROW, &choices);
    layout.footer(view, Some(("Menu", leave)));
    promotion::add_earnings(layout, view);
}
