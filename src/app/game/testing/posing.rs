//! Lets the pictures of tests and contact sheets place boats at sea by hand, and step them.

use crate::app::game::Game;
use crate::app::game::scene_loader::SceneState;
use crate::app::game::services::Services;
use crate::app::screens::SeaScreen;
use crate::sim::combat::SubId;

/// The scene at sea, if one is loaded.
pub fn sea_screen(game: &mut Game) -> Option<&mut SeaScreen> {
    match &mut game.flow.loader.state {
        SceneState::Sea(screen) => Some(screen),
        _ => None,
    }
}

fn screen_and_services(game: &mut Game) -> (&mut SeaScreen, &mut Services) {
    let SceneState::Sea(screen) = &mut game.flow.loader.state else {
        panic!("no scene at sea is loaded");
    };
    (screen, &mut game.services)
}

/// Calls [`SeaScreen::dress_boat`].
pub fn dress_boat(game: &mut Game, id: SubId, class: &str) {
    let (screen, services) = screen_and_services(game);
    screen.dress_boat(id, class, &mut services.resources);
}

/// Calls [`SeaScreen::dress_ships`].
pub fn dress_ships(game: &mut Game) {
    let (screen, services) = screen_and_services(game);
    screen.dress_ships(&mut services.resources);
}

/// Plays ticks of [`SeaScreen::tick_without_bots`].
pub fn tick_without_bots(game: &mut Game, ticks: u32) {
    let (screen, services) = screen_and_services(game);
    for _ in 0..ticks {
        screen.tick_without_bots(&mut services.comms, &mut services.mixer);
    }
}

/// Plays a tick at sea with no input, in which the fish stay where they are.
pub fn tick_without_fish(game: &mut Game) {
    let (screen, services) = screen_and_services(game);
    screen.tick(
        None,
        &services.profile.settings,
        &mut services.comms,
        &mut services.mixer,
    );
}
