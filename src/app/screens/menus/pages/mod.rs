//! The function that lays out each page.

use crate::app::screens::menus::context::MenuView;
use crate::app::screens::menus::layout::PageLayout;
use crate::app::screens::menus::page::Page;

mod bench;
mod berths;
mod boat_families;
pub mod briefing;
mod captains;
mod chart;
mod controls;
mod controls_card;
mod crew_notes;
mod ending;
pub mod keyboard;
pub mod keymap;
mod lessons;
mod level_select;
mod logbook;
pub mod online;
mod paint_colours;
mod patrol;
mod pause;
mod promotion;
pub mod replays;
mod rescues;
mod results;
mod saved_heists;
mod settings;
mod shipyard;
mod speed;
mod standings;
mod story;
mod title;

/// Fills an empty layout with a page: its two screens, its buttons and its sounds.
pub fn lay_out(page: Page, layout: &mut PageLayout, view: &MenuView) {
    match page {
        Page::Title => title::lay_out(layout, view),
        Page::LevelSelect(scene) => level_select::lay_out(layout, view, scene),
        Page::Briefing(scene, line) => briefing::lay_out(layout, view, scene, line),
        Page::PatrolStart => patrol::lay_out_start(layout, view),
        Page::SavedPatrols => patrol::lay_out_saved(layout, view),
        Page::ConfirmDiscardPatrol(key) => patrol::confirm_discard(layout, view, key),
        Page::Patrol => (view.patrol.iter()).for_each(|it| patrol::lay_out(layout, view, it)),
        Page::PatrolBoat => {
            (view.patrol.iter()).for_each(|it| patrol::lay_out_boat(layout, view, it))
        }
        Page::Shipyard(kind) => shipyard::lay_out(layout, view, kind),
        Page::ConfirmPurchase(item) => shipyard::confirm_purchase(layout, view, item),
        Page::PaintColours(slot) => paint_colours::lay_out(layout, view, slot),
        Page::Ending(scene, card) => ending::lay_out(layout, view, scene, card),
        Page::SpeedTrainer(skill) => speed::lay_out(layout, view, skill),
        Page::Settings(tab) => settings::lay_out(layout, view, tab),
        Page::Binding(action) => controls::binding_page(layout, view, action),
        Page::ConsoleButtons => controls::console_page(layout, view),
        Page::Keys(group) => keymap::list_page(layout, view, group),
        Page::KeyBinding(slot) => keymap::binding_page(layout, view, slot),
        Page::ConfirmRestoreKeys => keymap::confirm_restore(layout, view),
        Page::Pause(scene) => pause::lay_out(layout, view, scene),
        Page::ConfirmAbandon(scene, request) => {
            pause::confirm_abandon(layout, view, scene, request)
        }
        Page::SavedHeists(scene) => saved_heists::lay_out(layout, view, scene),
        Page::ConfirmDiscardHeist(scene, checkpoint) => {
            saved_heists::confirm_discard(layout, view, scene, checkpoint)
        }
        Page::Replays => replays::lay_out(layout, view),
        Page::ConfirmDeleteReplay(index) => replays::confirm_delete(layout, view, index),
        Page::Results => {
            if let Some(result) = view.result {
                results::lay_out(layout, view, result);
            }
        }
        Page::Earnings => promotion::lay_out(layout, view, None),
        Page::Promotion(from) => promotion::lay_out(layout, view, Some(from)),
        Page::Logbook(tab) => logbook::lay_out(layout, view, tab),
        Page::Multiplayer => online::connect::lay_out(layout, view),
        Page::Servers => online::servers::lay_out_saved(layout, view),
        Page::ConfirmLink => online::connect::confirm_link(layout, view),
        Page::Privacy => online::privacy::lay_out(layout, view),
        Page::Keyboard(field) => keyboard::lay_out(layout, view, field),
        Page::Online => online::lay_out(layout, view),
        Page::ChooseLounge => online::lounge::choose(layout, view),
        Page::Scores => online::scores::lay_out(layout, view),
        Page::ConfirmLeaveRoom => online::lobby::confirm_leave(layout, view),
        Page::Invite => online::invite::lay_out(layout, view),
        Page::Bench => {
            if let Some(bench_result) = view.bench_result {
                bench::lay_out(layout, view, bench_result);
            }
        }
        Page::Captains => captains::lay_out(layout, view),
        Page::ConfirmKick(key) => captains::confirm_kick(layout, view, key),
        Page::Lessons(exercise) => lessons::lay_out(layout, view, exercise),
        Page::Grade => {
            if let Some(run) = view.run {
                lessons::lay_out_grade(layout, view, run);
            } else if let Some(run) = view.speed_run {
                speed::lay_out_result(layout, view, run);
            }
        }
    }
}
