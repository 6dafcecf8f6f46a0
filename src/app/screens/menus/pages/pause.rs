//! The pause page, and the question that it asks before progress is lost.

use glam::Vec2;

use super::controls_card::controls_card;
use super::online::lobby;
use super::online::room_texts::cost_of_leaving;
use super::{lessons, replays, speed};
use crate::app::input::Buttons;
use crate::app::replays::SaveProgress;
use crate::app::screens::menus::context::{MenuView, UnsavedProgress};
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::{GameRequest, MenuAction, Page};
use crate::app::screens::menus::widgets::{BODY, grid_cell, scene_overline};
use crate::app::settings::SettingsTab;
use crate::app::ui::menu::NinePatch;
use crate::app::ui::{DIM, Shape, text_style};
use crate::sim::mission::Scene;

pub fn lay_out(layout: &mut PageLayout, view: &MenuView, scene: Scene) {
    let is_online = view.online_match.is_some();
    let restart = match (view.run, view.speed_run) {
        (Some(run), _) => GameRequest::StartExercise(run.exercise),
        (_, Some(run)) => GameRequest::StartSpeedRun(run.skill),
        _ => GameRequest::Play(scene),
    };
    let [restart, leave, quit] =
        [restart, GameRequest::Leave, GameRequest::Quit].map(|request| match view.unsaved {
            UnsavedProgress::Nothing => MenuAction::Game(request),
            UnsavedProgress::Exercise if request != GameRequest::Quit => MenuAction::Game(request),
            _ => MenuAction::Open(Page::ConfirmAbandon(scene, request)),
        });
    let has_captains = !view.comms.captains.is_empty();
    let (save_label, save) = replays::save_button(view);
    let choices: Vec<_> = [
        Some(("Resume", MenuAction::Game(GameRequest::Resume))),
        (!is_online && !view.is_replay && !scene.is_patrol()).then_some(("Restart", restart)),
        has_captains.then_some(("Captains", MenuAction::Open(Page::Captains))),
        Some((
            "Settings",
            MenuAction::Open(Page::Settings(SettingsTab::Play)),
        )),
        Some((
            "Controls",
            MenuAction::Open(Page::Settings(SettingsTab::Buttons)),
        )),
        (view.is_replay && view.replays.has_online_match).then_some((save_label.as_str(), save)),
        Some(("Leave", leave)),
    ]
    .into_iter()
    .flatten()
    .collect();
    heading(layout, view, scene);
    layout.has_chart = true;
    layout.begin_buttons(0);
    let column = Shape {
        half: Vec2::new(100.0, BODY.half.y - 2.0),
        ..BODY
    };
    for (index, &(name, action)) in choices.iter().enumerate() {
        layout.button(grid_cell(column, [1, choices.len()], index), name, action);
    }
    layout.footer(
        view,
        Some(("Resume", MenuAction::Game(GameRequest::Resume))),
    );
    layout.shortcuts.push((Buttons::SELECT, quit));

    if scene != Scene::MorseSchool && !view.is_replay {
        controls_card(layout, view, scene.is_heist());
    }
    layout.top.plate(NinePatch::Card, 110.0, 208.0, 180.0, 22.0);
    layout.top.text(
        200.0,
        215.0,
        text_style(DIM).centred(),
        format!("{} quits the game", view.ui.keycaps.of(Buttons::SELECT)),
    );
}

/// Asks before a scene is left, started again or quit.
pub fn confirm_abandon(
    layout: &mut PageLayout,
    view: &MenuView,
    scene: Scene,
    request: GameRequest,
) {
    if view.is_pause {
        heading(layout, view, scene);
    } else {
        lobby::frame_question(layout, view);
    }
    let online_cost = cost_of_leaving(view);
    let cost = match (view.unsaved, request) {
        (UnsavedProgress::Nothing, _) if view.replays.progress == SaveProgress::Saved => {
            "The replay is saved."
        }
        (UnsavedProgress::Nothing, _) if view.is_replay || !view.is_pause => &online_cost,
        (UnsavedProgress::Nothing, _) => "The result is saved.",
        (UnsavedProgress::Seat | UnsavedProgress::Replay, _) => &online_cost,
        (UnsavedProgress::Leg, _) if scene.is_heist() => {
            "You can go back aboard, with the tries that you have left."
        }
        (UnsavedProgress::Leg, _) => {
            "The patrol is kept. This leg starts again,\nwith the damage that you have taken.\nA patrol with a leg left wins no gold."
        }
        (UnsavedProgress::Exercise, _) => "Nothing of this exercise is kept.",
        (UnsavedProgress::Floor, GameRequest::Leave | GameRequest::Quit) => {
            "You can continue from the start of this floor."
        }
        _ if !view.profile.career.earnings.rescued.is_empty()
            && super::story::castaway_of(view, scene).is_some() =>
        {
            "Whoever you have rescued stays with you."
        }
        (UnsavedProgress::Floor | UnsavedProgress::Session, _) => "Nothing of this sortie is kept.",
    };
    let (question, verb) = match request {
        GameRequest::Quit => ("Quit the game?", "Quit"),
        GameRequest::Leave => ("Leave?", "Leave"),
        _ => ("Start again?", "Restart"),
    };
    layout.confirmation(view, [question, cost], (verb, MenuAction::Game(request)));
}

fn heading(layout: &mut PageLayout, view: &MenuView, scene: Scene) {
    let is_online = view.online_match.is_some();
    layout.heading(view, if is_online { "STILL AT SEA" } else { "PAUSED" });
    if let Some(run) = view.run {
        let over = lessons::overline(run.exercise);
        layout.banner(view, over, &run.lesson.name);
    } else if let Some(run) = view.speed_run {
        layout.banner(view, speed::OVERLINE, speed::name(run.skill));
    } else if let Some(info) = view.content.info(scene) {
        let over = if is_online {
            "THE MATCH GOES ON MEANWHILE".into()
        } else if view.is_replay {
            "REPLAY".into()
        } else {
            scene_overline(scene)
        };
        layout.banner(view, over, &info.name);
    }
}
