//! The title's page for Patrol: go on with one, or start another.

use glam::Vec2;

use super::saved::describe;
use crate::app::input::Buttons;
use crate::app::save::SavedPatrols;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::draft::TextField;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::pages::level_select::{add_difficulty_tabs, add_high_scores};
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell, medal_rank, scene_overline};
use crate::app::ui::menu::{ButtonRole, Icon};
use crate::app::ui::{DIM, PHOSPHOR, text_style};
use crate::sim::mission::Scene;

struct Entry {
    name: &'static str,
    under: String,
    help: &'static str,
    action: MenuAction,
}

const OPEN_LIST: MenuAction = MenuAction::Open(Page::SavedPatrols);

fn unfinished(patrols: &SavedPatrols) -> Option<Entry> {
    let latest = patrols.latest()?;
    let (under, action) = match patrols.unfinished().count() {
        1 => (
            describe(latest).join(", "),
            MenuAction::Game(GameRequest::ContinuePatrol(latest.key())),
        ),
        count => (
            format!("Choose among {count} unfinished patrols"),
            OPEN_LIST,
        ),
    };
    Some(Entry {
        name: "Continue",
        under,
        help: "Your boat is as you left it. An unfinished patrol is kept until you end it or delete it.",
        action,
    })
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let progress = &view.profile.progress;
    let record = progress.record(Scene::PATROL);
    let boat = &view.content.catalogue.class(&progress.outfit).name;
    let mut entries = Vec::from_iter(unfinished(&progress.patrols));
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
    if progress.patrols.is_full() {
        for entry in &mut entries[1..] {
            entry.under = "First finish or delete an unfinished patrol".into();
            entry.action = OPEN_LIST;
        }
    }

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
    if progress.patrols.latest().is_some() {
        layout.middle_button(view, Buttons::X, "Saved", OPEN_LIST);
    }
    layout.banner(view, scene_overline(Scene::PATROL), "Patrol");
    let corner = Vec2::new(240.0, 10.0);
    add_high_scores(&mut layout.top, view, Scene::PATROL, corner, None);
    layout.caption(view, entries[shown].help);
}
