//! Lets the pictures of tests and contact sheets place boats at sea by hand, and step them.

use crate::app::game::Game;
use crate::app::game::scene_loader::SceneState;
use crate::app::screens::SeaScreen;

/// The scene at sea, if one is loaded.
pub fn sea_screen(game: &mut Game) -> Option<&mut SeaScreen> {
    match &mut game.flow.loader.state {
        SceneState::Sea(screen) => Some(screen),
        _ => None,
    }
}

/// Plays ticks of [`SeaScreen::tick_without_bots`].
pub fn tick_without_bots(game: &mut Game, ticks: u32) {
    let SceneState::Sea(screen) = &mut game.flow.loader.state else {
        panic!("no scene at sea is loaded");
    };
    for _ in 0..ticks {
        screen.tick_without_bots(&mut game.services.comms, &mut game.services.mixer);
    }
}

/// Plays a tick at sea with no input, in which the fish stay where they are.
pub fn tick_without_fish(game: &mut Game) {
    let SceneState::Sea(screen) = &mut game.flow.loader.state else {
        panic!("no scene at sea is loaded");
    };
    let services = &mut game.services;
    screen.tick(
        None,
        &services.profile.settings,
        &mut services.comms,
        &mut services.mixer,
    );
}
