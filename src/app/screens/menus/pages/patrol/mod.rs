//! Patrol's pages: the one that starts a patrol, and those between its legs.

mod boat;
mod cards;
mod chart;
mod choices;
mod paper;
mod saved;
mod start;
mod summary;

pub use boat::lay_out as lay_out_boat;
pub use saved::{confirm_discard, lay_out as lay_out_saved};
pub use start::lay_out as lay_out_start;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::sim::patrol::{Patrol, Phase};

/// Lays out whatever the patrol waits for.
pub fn lay_out(layout: &mut PageLayout, view: &MenuView, patrol: &Patrol) {
    layout.has_chart = true;
    match (patrol.state().phase, patrol.here(), view.result) {
        (Phase::Won | Phase::Lost, _, Some(result)) => {
            summary::lay_out(layout, view, patrol, result)
        }
        (Phase::Refitting, Some(id), _) => choices::refit(layout, view, patrol, id),
        (Phase::Alongside | Phase::Aboard(_), Some(id), _) => {
            choices::boarding(layout, view, patrol, id)
        }
        _ => chart::lay_out(layout, view, patrol),
    }
}
