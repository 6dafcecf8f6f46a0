//! What makes one story of the missions and the boardings on the campaign's page: the boardings'
//! buttons, the chart of the whole voyage, and who is still missing.

use glam::Vec2;

use super::level_select::start_action;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::MenuAction;
use crate::app::screens::menus::widgets::{UNDER_TABS, grid_cell, medal_rank, paragraph};
use crate::app::ui::menu::{ButtonRole, DisplayList, DrawItem, Icon, NinePatch};
use crate::app::ui::{AMBER, DIM, INK, IVORY, LINE, PHOSPHOR, RED, Shape, text_style};
use crate::sim::loadout::CrewMember;
use crate::sim::mission::Scene;

/// Six rows of missions, and one of boardings.
const ROWS: usize = 7;
const CHART: Shape = Shape::rectangle(240.0, 64.0, 150.0, 104.0);
const CHART_COLUMNS: usize = 4;
const CHART_PITCH: Vec2 = Vec2::new(36.0, 22.0);

/// Where the button of a part of the story is, by its place from 0.
pub fn button_shape(index: usize) -> Shape {
    match index.checked_sub(Scene::MISSIONS.into()) {
        None => grid_cell(UNDER_TABS, [2, ROWS], index),
        Some(boat) => {
            let row = grid_cell(UNDER_TABS, [1, ROWS], ROWS - 1);
            grid_cell(row, [Scene::HEISTS.into(), 1], boat)
        }
    }
}

pub fn add_boarding_button(layout: &mut PageLayout, view: &MenuView, shape: Shape, scene: Scene) {
    let progress = &view.profile.progress;
    let Some(info) = view
        .content
        .info(scene)
        .filter(|_| progress.has_reached(scene))
    else {
        layout.blank_button(shape, ButtonRole::Item, "Locked", MenuAction::Refuse);
        return (layout.bottom).add(DrawItem::Icon(Icon::Lock, shape.centre, DIM.scaled(0.6)));
    };
    let colour = layout.blank_button(shape, ButtonRole::Item, "Board", start_action(view, scene));
    let Vec2 { x, y } = shape.centre;
    (layout.bottom).text(
        shape.corner().x + 7.0,
        y - 4.0,
        text_style(colour),
        &info.name,
    );
    let medal = medal_rank(
        progress
            .record(scene)
            .medal(view.profile.settings.difficulty),
    );
    (layout.bottom).icon(Icon::Pip(medal), x + shape.half.x - 10.0, y);
}

/// The crew member who is a castaway in a scene, rescued or not.
pub fn castaway_of<'a>(view: &MenuView<'a>, scene: Scene) -> Option<&'a CrewMember> {
    (view.content.catalogue.crew.iter()).find(|member| member.found_in() == Some(scene))
}

/// Whether the player has been through a scene, and has left somebody behind in it.
pub fn has_left_somebody(view: &MenuView, scene: Scene) -> bool {
    let progress = &view.profile.progress;
    progress.has_won(scene) && castaway_of(view, scene).is_some_and(|it| progress.is_missing(it))
}

/// Adds the chart, with a ring round one scene, and a card about any castaway there.
pub fn describe(top: &mut DisplayList, view: &MenuView, shown: Scene) {
    add_voyage_chart(top, view, shown);
    let progress = &view.profile.progress;
    let Some(member) = castaway_of(view, shown).filter(|_| progress.has_reached(shown)) else {
        return;
    };
    let (heading, colour, words) = match progress.is_missing(member) {
        false => ("RESCUED", PHOSPHOR, &*member.blurb),
        true if progress.has_won(shown) => ("STILL MISSING", RED, &*member.hint),
        true => (
            "MISSING",
            AMBER,
            "Listen for an SOS, and come alongside slowly.",
        ),
    };
    let rows = view.ui.font().wrap(words, 196.0).count() as f32;
    top.plate(NinePatch::Card, 10.0, 64.0, 220.0, 28.0 + rows * LINE);
    top.text(
        22.0,
        72.0,
        text_style(colour),
        format!("{heading}: {}", member.name),
    );
    paragraph(top, view, Vec2::new(22.0, 86.0), 196.0, IVORY, words);
}

/// The course winds down the card, and is inked in as far as the player has sailed it.
fn add_voyage_chart(top: &mut DisplayList, view: &MenuView, shown: Scene) {
    let progress = &view.profile.progress;
    top.add(DrawItem::Plate(NinePatch::Card, CHART));
    let place = |index: usize| {
        let (row, along) = (index / CHART_COLUMNS, index % CHART_COLUMNS);
        let column = if row % 2 == 0 {
            along
        } else {
            CHART_COLUMNS - 1 - along
        };
        CHART.corner() + Vec2::new(21.0, 19.0) + Vec2::new(column as f32, row as f32) * CHART_PITCH
    };
    for (index, scene) in Scene::story().enumerate().skip(1) {
        let [from, to] = [index - 1, index].map(place);
        let corner = from.min(to) - 1.0;
        let size = (to - from).abs() + 2.0;
        let ink = if progress.has_reached(scene) {
            AMBER.opaque()
        } else {
            DIM.with_alpha(0.25)
        };
        top.add(DrawItem::Fill(
            Shape::rectangle(corner.x, corner.y, size.x, size.y),
            ink,
        ));
    }
    for (index, scene) in Scene::story().enumerate() {
        let Vec2 { x, y } = place(index);
        let (face, ink) = match (progress.has_won(scene), progress.has_reached(scene)) {
            (true, true) => (AMBER, INK),
            (_, true) => (PHOSPHOR, INK),
            _ => (INK.mix(DIM, 0.25), DIM),
        };
        let stop = Shape::rectangle(x - 9.0, y - 6.0, 18.0, 13.0);
        if scene == shown {
            top.add(DrawItem::Fill(stop.grown(3.0), IVORY.opaque()));
            top.add(DrawItem::Fill(stop.grown(1.0), INK.opaque()));
        }
        top.add(DrawItem::Fill(stop, face.opaque()));
        top.text(x, y - 3.0, text_style(ink).centred(), index + 1);
        if has_left_somebody(view, scene) {
            top.add(DrawItem::Fill(
                Shape::circle(x + 9.0, y - 6.0, 3.5),
                INK.opaque(),
            ));
            top.add(DrawItem::Fill(
                Shape::circle(x + 9.0, y - 6.0, 2.5),
                RED.opaque(),
            ));
        }
    }
}

/// Adds a card to a results page, which says who was rescued or left behind, and what comes next.
pub fn add_news(top: &mut DisplayList, view: &MenuView, scene: Scene, sequel: Option<Scene>) {
    let progress = &view.profile.progress;
    let rescued = &view.profile.career.earnings.rescued;
    let crew = castaway_of(view, scene).map(|member| &member.name);
    let rescue = match crew {
        Some(name) if rescued.contains(name) => {
            Some((PHOSPHOR, format!("Rescued: {name}, who joins your crew")))
        }
        _ if !rescued.is_empty() => Some((PHOSPHOR, format!("Rescued: {}", rescued.join(", ")))),
        Some(name) if has_left_somebody(view, scene) => {
            Some((RED, format!("{name} is still out there, tapping SOS")))
        }
        _ => None,
    };
    let boarding = sequel.filter(|next| next.is_heist() && progress.has_won(Scene::LAST_MISSION));
    let next = (boarding.and_then(|next| view.content.info(next))).map(|info| {
        (
            AMBER,
            format!(
                "The story goes on aboard {}",
                info.name.replace("The ", "the ")
            ),
        )
    });
    let lines = Vec::from_iter(rescue.into_iter().chain(next));
    if lines.is_empty() {
        return;
    }
    let height = lines.len() as f32 * LINE + 9.0;
    top.plate(NinePatch::Card, 30.0, 133.0 - height, 340.0, height);
    for (row, (colour, line)) in lines.into_iter().enumerate() {
        top.text(
            200.0,
            140.0 - height + row as f32 * LINE,
            text_style(colour).centred(),
            line,
        );
    }
}
