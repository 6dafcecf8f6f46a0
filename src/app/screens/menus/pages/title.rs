//! The title page, which leads to all the others.

use glam::Vec2;

use super::promotion::add_strip;
use crate::app::input::Buttons;
use crate::app::input::keymap::Device;
use crate::app::save::ItemKind;
use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, LogbookTab, MenuAction, Page};
use crate::app::screens::menus::rewards::next_reward;
use crate::app::screens::menus::widgets::grid_cell;
use crate::app::settings::SettingsTab;
use crate::app::ui::menu::{ButtonRole, DrawItem, Icon};
use crate::app::ui::{AMBER, DIM, PHOSPHOR, Shape, text_style};
use crate::sim::mission::Scene;
use crate::sim::sea::map::MAPS;

/// Under the buttons of the campaign and of Patrol are two rows of three, and then one of four.
const GRID: Shape = Shape::rectangle(10.0, 86.0, 300.0, 116.0);
const IN_COLUMNS: usize = 6;
/// The left edge and the width of each button in the last row.
const LAST_ROW: [(f32, f32); 4] = [(10.0, 78.0), (92.0, 78.0), (174.0, 75.0), (253.0, 56.0)];

/// The campaign's button is number 0, and Patrol's is the last.
const PATROL: usize = 1 + IN_COLUMNS + LAST_ROW.len();

fn button_shape(index: usize) -> Shape {
    match index {
        0 => Shape::rectangle(10.0, 34.0, 199.0, 48.0),
        PATROL => Shape::rectangle(213.0, 34.0, 96.0, 48.0),
        1..=IN_COLUMNS => grid_cell(GRID, [3, 3], index - 1),
        _ => {
            let row = grid_cell(GRID, [1, 3], 2);
            let (left, width) = LAST_ROW[index - IN_COLUMNS - 1];
            Shape::rectangle(left, row.corner().y, width, 2.0 * row.half.y)
        }
    }
}

pub fn lay_out(layout: &mut PageLayout, view: &MenuView) {
    let progress = &view.profile.progress;
    let next = Scene::Mission(progress.next_mission().unwrap_or(Scene::MISSIONS));
    let open = |page| MenuAction::Open(page);
    let choices = [
        (
            Icon::Flag,
            "Campaign",
            "Twelve missions, and three boardings to end the story. The first will teach you the boat.",
            open(Page::LevelSelect(next)),
        ),
        (
            Icon::Aerial,
            "Multiplayer",
            "Four against four with other people: local wireless, LAN or a server.",
            open(if view.profile.needs_name() {
                Page::NAME
            } else {
                Page::Multiplayer
            }),
        ),
        (
            Icon::Battle,
            "Battle",
            "You and three bots against four, in any waters.",
            open(Page::LevelSelect(Scene::Battle(MAPS[0]))),
        ),
        (
            Icon::Key,
            "Salvager",
            "Board a submarine, learn it by day, and by night spot what has changed.",
            open(Page::LevelSelect(Scene::Salvage(1))),
        ),
        (
            Icon::Periscope,
            "Periscope",
            "Sink ships from periscope depth, for a high score.",
            open(Page::LevelSelect(Scene::Periscope(1))),
        ),
        (
            Icon::Fish,
            "Free dive",
            "The reef, the fish, and nobody shooting.",
            MenuAction::Game(GameRequest::Play(Scene::Reef)),
        ),
        (
            Icon::Morse,
            "Morse",
            "Morse school: learn to send and to listen, a few letters at a time.",
            open(Page::Lessons(
                progress
                    .next_exercise(&view.content.syllabus)
                    .unwrap_or_default(),
            )),
        ),
        (
            Icon::Anchor,
            "Shipyard",
            "Spend your salvage on boats, crew and paint.",
            open(Page::Shipyard(ItemKind::Boats)),
        ),
        (
            Icon::Wheel,
            "Settings",
            "Controls, sound and picture.",
            open(Page::Settings(SettingsTab::Play)),
        ),
        (
            Icon::Play,
            "Replays",
            "Watch your saved battles again, from any boat.",
            open(Page::Replays),
        ),
        (
            Icon::Hatch,
            "Quit",
            "Leave the game.",
            MenuAction::Game(GameRequest::Quit),
        ),
        (
            Icon::Compass,
            "Patrol",
            "Plot a way across a new chart every time, and bring the boat home.",
            open(Page::PatrolStart),
        ),
    ];
    let shown = layout.begin_buttons(0);
    for (index, (icon, name, _, action)) in choices.into_iter().enumerate() {
        let shape = button_shape(index);
        let colour = layout.blank_button(shape, ButtonRole::Plain, "Choose", action);
        let left = shape.corner().x;
        let middle = shape.centre.y;
        let left = left
            - if (IN_COLUMNS + 1..PATROL).contains(&index) {
                3.0
            } else {
                0.0
            };
        layout.bottom.add(DrawItem::Icon(
            icon,
            Vec2::new(left + if index == 0 { 22.0 } else { 17.0 }, middle),
            if index == shown { PHOSPHOR } else { AMBER },
        ));
        match index {
            0 => layout
                .bottom
                .text(left + 42.0, middle - 16.0, text_style(colour).large(), name),
            PATROL => {
                let under = (progress.patrols.latest())
                    .map_or("New chart".into(), |it| format!("Leg {}", it.leg_number()));
                (layout.bottom).text(left + 32.0, middle - 11.0, text_style(colour), name);
                (layout.bottom).text(left + 32.0, middle + 3.0, text_style(PHOSPHOR), under);
            }
            _ => layout
                .bottom
                .text(left + 32.0, middle - 4.0, text_style(colour), name),
        }
    }
    let ahead = (progress.next_in_story()).and_then(|next| view.content.info(next));
    let is_told = |scene: &Scene| progress.has_reached(*scene) && progress.has_won(*scene);
    layout.bottom.text(
        52.0,
        66.0,
        text_style(PHOSPHOR),
        ahead.map_or("The story is told".into(), |info| {
            format!("Next: {}", info.name)
        }),
    );
    layout.bottom.text(
        201.0,
        46.0,
        text_style(AMBER).right_aligned(),
        format!(
            "{} / {}",
            Scene::story().filter(is_told).count(),
            Scene::story().count()
        ),
    );
    layout.bottom.text(
        164.0,
        216.0,
        text_style(DIM).centred(),
        view.name_controls(match view.ui.keycaps.device() {
            Device::Console => "{menu} or touch",
            _ => "{menu} or click",
        }),
    );
    layout.footer(view, None);
    add_rank(layout, view);

    layout.top.add(DrawItem::Logo(Vec2::new(200.0, 52.0)));
    layout.caption(view, choices[shown].2);
}

/// Adds the player's rank and its next reward, and the ways into the logbook.
fn add_rank(layout: &mut PageLayout, view: &MenuView) {
    let progress = &view.profile.progress;
    let logbook = Page::Logbook(LogbookTab::Ranks);
    let cap = view.ui.keycaps.of(Buttons::X);
    layout.footer_button(view, false, cap, "Logbook", MenuAction::Open(logbook));
    layout
        .shortcuts
        .push((Buttons::X, MenuAction::Open(logbook)));
    let next = next_reward(view.content, progress).map(|it| format!("Next: {}", it.name));
    add_strip(layout, view, 0, &next.unwrap_or_default(), Some(logbook));
    // For a player who left the results before it came.
    layout.promotion_tick = Some(1);
}
