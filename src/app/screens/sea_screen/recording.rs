//! Records a battle that this game plays by itself.

use std::sync::Arc;

use crate::base::assets::Diagnostic;
use crate::chat::PlayerName;
use crate::sim::combat::PLAYER;
use crate::sim::loadout::{BOATS, Catalogue};
use crate::sim::match_rules::Seat;
use crate::sim::mission::PlaySession;
use crate::sim::replay::{Recorder, Replay, ReplayInfo};
use crate::sim::sea::{MapBundle, World};

use super::SeaScreen;

/// The recording of a battle that is under way.
pub struct Recording {
    /// Or why the map can't go in a replay. That stops nobody from playing on it.
    recorder: Result<Box<Recorder>, Diagnostic>,
    world: Arc<World>,
}

impl Recording {
    /// For a screen that has just loaded, if it shows a match.
    pub fn start(
        screen: &SeaScreen,
        map: Result<MapBundle, Diagnostic>,
        catalogue: &Catalogue,
        player: PlayerName,
    ) -> Option<Self> {
        let session = &screen.session;
        let scoreboard = session.scoreboard()?;
        let classes = Seat::ALL.map(|seat| {
            let model = &session.models[session.model_indices[seat.index()]];
            let index = catalogue.boats.iter().position(|it| it.model == *model);
            BOATS[index.unwrap_or(0)]
        });
        let mut info = ReplayInfo::new(&screen.info.name, classes, &session.battle, &scoreboard);
        info.set_owner(Some((Seat::of(PLAYER), &screen.params.loadout.paint)));
        let recorder = map.map(|map| {
            let mut recorder = Box::new(Recorder::new(info, map.to_bytes()));
            recorder.reserve();
            recorder.set_player(Seat::of(PLAYER), Some(player));
            recorder
        });
        Some(Self {
            recorder,
            world: screen.world.clone(),
        })
    }

    /// Call after every step of the session.
    pub(super) fn record(&mut self, session: &PlaySession) {
        if let (Ok(recorder), Some(scoreboard)) = (&mut self.recorder, session.scoreboard()) {
            recorder.record(&session.battle, &scoreboard, &self.world);
        }
    }

    /// Ends the recording, and returns it.
    pub fn finish(&mut self, session: &PlaySession) -> Result<&Replay, Diagnostic> {
        let recorder = self.recorder.as_mut().map_err(|cause| cause.clone())?;
        session
            .scoreboard()
            .inspect(|scoreboard| recorder.finish(scoreboard));
        Ok(recorder.replay())
    }
}
