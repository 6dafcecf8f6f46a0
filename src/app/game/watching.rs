//! Follows a room that the player watches: into the viewer once a match's stream can be played, and
//! back to the room's page when that is over.

use super::flow::Flow;
use super::scene_loader::SceneState;
use super::services::Services;
use crate::app::screens::Page;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::mission::Scene;
use crate::sim::sea::MapBundle;

/// The verdict stays on the screen for this long.
const VERDICT_TICKS: u32 = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Watching {
    /// The id of the last stream that was shown.
    shown: Option<u32>,
    over_ticks: u32,
}

impl Watching {
    pub fn update(&mut self, flow: &mut Flow, services: &mut Services) {
        let session = &services.comms.session;
        let stream = session.watched_stream();
        let Some((_, id)) = flow.loader.stream else {
            let is_new = stream.is_some_and(|it| {
                self.shown != Some(it.id) && it.replay.playable_ticks().is_some()
            });
            if is_new && !flow.loader.is_loading() {
                self.open_stream(flow, services);
            }
            return;
        };
        if let SceneState::Sea(screen) = &mut flow.loader.state
            && let Some((playback, _)) = screen.session.playback_mut()
        {
            match stream.filter(|it| it.id == id) {
                Some(stream) => playback.replay.catch_up(&stream.replay),
                None => playback.replay.cut_off(),
            }
            let is_over = playback.is_over() && flow.menus.is_none();
            self.over_ticks = if is_over { self.over_ticks + 1 } else { 0 };
        }
        if session.room().is_some() {
            (services.profile).notify_now("A seat has come free, and it is yours.".into());
        } else if session.watch_state().is_some() && self.over_ticks < VERDICT_TICKS {
            return;
        }
        flow.load_scene(Scene::Title, None, Page::ONLINE.into(), services);
    }

    fn open_stream(&mut self, flow: &mut Flow, services: &mut Services) {
        let Some(stream) = services.comms.session.watched_stream() else {
            return;
        };
        let (round, id, replay) = (stream.round, stream.id, stream.replay.clone());
        self.shown = Some(id);
        self.over_ticks = 0;
        match MapBundle::of_replay(&replay.map) {
            Ok(bundle) => {
                flow.load_scene(Scene::Bundled, None, Vec::new(), services);
                flow.loader.set_replay(replay, bundle);
                flow.loader.stream = Some((round, id));
            }
            Err(cause) => {
                (services.profile).notify_now(format!("This match can't be watched: {cause}."));
            }
        }
    }
}
