//! The page that lists a patrol's refits, and what they come to.

use glam::Vec2;

use super::cards::{add_effects, add_hull, add_title, good_or_bad};
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::widgets::{BODY, grid_cell};
use crate::app::settings::DIFFICULTIES;
use crate::app::ui::menu::{ButtonRole, DrawItem, NinePatch};
use crate::app::ui::{DIM, LINE, Shape, text_style};
use crate::sim::patrol::{LEGS, Patrol, stat_changes, stat_label};

/// There is room for a refit after each leg but the last, and for a prize on each sheet.
const GRID: [usize; 2] = [2, 7];
const TOTALS_IN_A_ROW: usize = 4;

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol) {
    let state = patrol.state();
    let refits = Vec::from_iter(patrol.refits().take(GRID[0] * GRID[1]));
    add_hull(layout, view, patrol, 0);
    let shown = refits.get(layout.begin_buttons(0));
    for (index, refit) in refits.iter().enumerate() {
        let shape = grid_cell(BODY, GRID, index);
        let colour = layout.blank_button(shape, ButtonRole::Item, "Back", MenuAction::Back);
        layout.label(shape, colour, &*refit.name);
    }
    if refits.is_empty() {
        layout.bottom.add(DrawItem::Plate(NinePatch::Glass, BODY));
        layout.label(
            BODY,
            DIM,
            "No refits yet. Each leg that you win offers one.",
        );
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));

    let top = &mut layout.top;
    let difficulty = DIFFICULTIES[usize::from(state.difficulty) - 1];
    let note = format!("{difficulty}, leg {} of {LEGS}", state.leg_number());
    let Some(refit) = shown else {
        let class = view.content.catalogue.class(&state.loadout);
        return add_title(top, &class.name, &note, &class.blurb);
    };
    add_title(top, &refit.name, &note, &refit.blurb);
    top.plate(NinePatch::Card, 6.0, 53.0, 388.0, 19.0);
    add_effects(top, view, Vec2::new(16.0, 58.0), refit);
    let mut totals = stat_changes(patrol.refits());
    totals.retain(|&(_, change)| change != 0);
    let height = (totals.len().div_ceil(TOTALS_IN_A_ROW) + 1) as f32 * LINE + 9.0;
    let card = Shape::rectangle(6.0, 234.0 - height, 388.0, height);
    top.add(DrawItem::Plate(NinePatch::Card, card));
    let corner = card.corner() + Vec2::new(10.0, 6.0);
    let heading = format!("In all, with {} salvage earned so far", state.salvage);
    top.text(corner.x, corner.y, text_style(DIM), heading);
    for (index, (stat, change)) in totals.into_iter().enumerate() {
        let x = corner.x + 94.0 * (index % TOTALS_IN_A_ROW) as f32;
        let y = corner.y + LINE * (1 + index / TOTALS_IN_A_ROW) as f32;
        let style = text_style(good_or_bad(change > 0));
        top.text(x, y, style, stat_label(stat, change.into()));
    }
}
