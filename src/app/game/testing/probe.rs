//! What the soak may see of a game, and do to it, beyond what a front end can.

use crate::app::game::online::OnlinePlay;
use crate::app::game::{Game, report};
use crate::app::options::NetTarget;
use crate::app::profile::Profile;
use crate::app::screens::Page;
use crate::sim::heist::play::HeistPhase;
use crate::sim::mission::Scene;
#[cfg(test)]
use crate::{
    app::bench::ProbeState,
    app::game::scene_loader::SceneState,
    gpu::frame::Frame,
    render::{Detail, FrameBuilder},
};

/// The scene that is loaded or loading. All the parts of a patrol count as one.
pub fn scene(game: &Game) -> Scene {
    let scene = game.flow.loader.scene;
    if scene.is_patrol() {
        Scene::PATROL
    } else {
        scene
    }
}

/// What the player is looking at, named as in the report, or else `loading`, `day` or `night`.
pub fn screen(game: &Game) -> &'static str {
    let heist = game.flow.loader.heist_screen().filter(|_| !has_menus(game));
    match heist.map(|screen| screen.heist.phase()) {
        _ if game.is_loading() => "loading",
        Some(HeistPhase::Inspection) => "day",
        Some(HeistPhase::Night) => "night",
        _ => report::screen_name(&game.flow, &game.services),
    }
}

/// The boats at sea, sunk or not. A mission adds some as it goes.
pub fn boats(game: &Game) -> usize {
    (game.sea_screen()).map_or(0, |it| it.session.battle.subs.len())
}

pub fn has_menus(game: &Game) -> bool {
    game.flow.menus.is_some()
}

/// Whether the shipyard's preview is loaded.
pub fn is_in_shipyard(game: &Game) -> bool {
    game.flow.shipyard.is_some()
}

pub fn profile_mut(game: &mut Game) -> &mut Profile {
    &mut game.services.profile
}

/// Leaves the menus to the player from here on. A scene that is under way keeps its autopilot.
pub fn stop_autopilot(game: &mut Game) {
    game.services.options.autopilot = false;
}

/// Goes on as if the player had not quit, and says whether they had.
pub fn refuse_to_end(game: &mut Game) -> bool {
    std::mem::take(&mut game.flow.has_ended)
}

/// Changes to a scene from wherever the game is, as the menus would.
pub fn send_to(game: &mut Game, scene: Scene, autopilot: bool) {
    game.services.options.autopilot = autopilot;
    let pages = Vec::from_iter((scene == Scene::Title).then_some(Page::Title));
    game.flow.change_scene(scene, pages, &mut game.services);
}

/// Connects to a room, with the autopilot on so that the player is marked ready.
pub fn send_online(game: &mut Game, target: NetTarget) {
    let services = &mut game.services;
    services.options.autopilot = true;
    services.options.net_target = Some(target);
    (game.flow).change_scene(Scene::Title, Page::ONLINE.into(), services);
    game.online = OnlinePlay::new(services);
    game.online.connect(services);
}

/// Starts to load a bundle's map from wherever the game is, as a room or a replay would.
#[cfg(test)]
pub fn send_bundle(game: &mut Game, bundle: crate::sim::sea::MapBundle) {
    (game.flow).load_bundle(bundle.into(), None, &mut game.services);
}

#[cfg(test)]
pub fn bench_probes(game: &Game) -> &ProbeState {
    &game.flow.perf.probes
}

/// Draws the sea's world alone, in stereo, at a level of detail.
#[cfg(test)]
pub fn draw_sea(game: &mut Game, detail: Detail, frame: &mut Frame, stream: &mut [u32]) {
    let builder = &mut FrameBuilder::new(frame, stream);
    builder.detail = detail;
    let services = &mut game.services;
    if let SceneState::Sea(screen) = &mut game.flow.loader.state {
        let settings = &services.profile.settings;
        screen.draw_top(builder, &services.ui, settings, 1.0, None, |_| {});
    }
    services.resources.flush_uploads(frame);
}

/// The ranks that the open page shows by names.
#[cfg(test)]
pub fn chips(game: &Game) -> Vec<crate::base::rank::Rank> {
    game.flow.menus.iter().flat_map(|it| it.chips()).collect()
}

#[cfg(test)]
pub fn heist_mut(game: &mut Game) -> &mut crate::sim::heist::play::Heist {
    match &mut game.flow.loader.state {
        SceneState::Heist(screen) => &mut screen.heist,
        _ => panic!("no heist is loaded"),
    }
}
