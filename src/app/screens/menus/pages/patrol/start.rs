//! The title's page for Patrol: go on with one, or start another.

use glam::Vec2;

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::pages::level_select::{add_difficulty_tabs, add_high_scores};
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell, medal_rank, scene_overline};
use crate::app::settings::DIFFICULTIES;
use crate::app::ui::menu::{ButtonRole, Icon};
use crate::app::ui::{DIM, PHOSPHOR, text_style};
use crate::sim::mission::Scene;
use crate::sim::patrol::{LEGS, PatrolState};

struct Entry {
    name: &'static str,
    under: String,
    help: &'static str,
    action: MenuAction,
}

fn unfinished(state: &PatrolState) -> Entry {
    let difficulty = DIFFICULTIES[usize::from(state.difficulty.clamp(1, 3)) - 1];
    Entry {
        name: "Continue",
        under: format!(
            "Leg {} of {LEGS}, hull {}%, {difficulty}, seed {}",
            state.leg_number(),
            state.hull_percent,
            state.seed
        ),
        help: "Your boat is as you left it. A new patrol takes this one's place once you sail its first leg.",
        action: MenuAction::Game(GameRequest::Play(Scene::PATROL)),
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let progress = &view.profile.progress;
    let record = progress.record(Scene::PATROL);
    let boat = &view.content.catalogue.class(&progress.outfit).name;
    let mut entries = Vec::from_iter(progress.patrol.as_ref().map(unfinished));
    entries.push(Entry {
        name: "New patrol",
        under: match record.played {
            0 => format!("In the {boat}"),
            played => format!("In the {boat}. Won {} of {played}", record.won),
        },
        help: "Plot a way through twelve legs and two bosses. Damage stays with you, and so do refits. It is saved as you go.",
        action: MenuAction::Game(GameRequest::NewPatrol(None)),
    });
    entries.push(Entry {
        name: "From a seed",
        under: "Sail the same chart as a friend".into(),
        help: "The same seed gives the same chart and the same legs. The chart shows yours.",
        action: MenuAction::Open(Page::Keyboard(TextField::Seed(Scene::PATROL))),
    });

    layout.heading(view, "PATROL");
    layout.has_chart = true;
    add_difficulty_tabs(layout, view);
    let shown = layout.begin_buttons(0);
    for (index, entry) in entries.iter().enumerate() {
        let shape = grid_cell(UNDER_TABS, [1, 3], index);
        let colour = layout.blank_button(shape, ButtonRole::Plain, "Choose", entry.action);
        let (left, middle) = (shape.corner().x + 12.0, shape.centre.y);
        let bottom = &mut layout.bottom;
        bottom.text(left, middle - 15.0, text_style(colour).large(), entry.name);
        let under = if index == shown { PHOSPHOR } else { DIM };
        bottom.text(left, middle + 7.0, text_style(under), &entry.under);
        if entry.action == MenuAction::Game(GameRequest::NewPatrol(None)) {
            let medal = medal_rank(record.medal(view.profile.settings.difficulty));
            bottom.icon(Icon::Pip(medal), 297.0, middle);
        }
    }
    layout.footer(view, Some(("Back", MenuAction::Back)));
    layout.banner(view, scene_overline(Scene::PATROL), "Patrol");
    let corner = Vec2::new(240.0, 10.0);
    add_high_scores(&mut layout.top, view, Scene::PATROL, corner, None);
    layout.caption(view, entries[shown].help);
}
