//! Online play: from the command line into a room, and from the room into each match and out again.

use super::Game;
use super::scene_loader::SceneState;
use crate::app::screens::{ConnectRequest, Menus, Page};
use crate::base::assets::Diagnostic;
use crate::net::{LobbyChoice, SessionEvent, SessionStatus};
use crate::sim::loadout::LoadoutIds;
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::Scene;
use crate::sim::sea::map::MAPS;

impl Game {
    /// Connects as the options ask, with their scene as the player's vote.
    pub(super) fn go_online(&mut self) {
        let (options, session) = (&self.options, &mut self.comms.session);
        let Some(connect_request) = ConnectRequest::from_options(options) else {
            return;
        };
        session.choose(LobbyChoice {
            loadout: LoadoutIds::of(&self.profile.progress.outfit, &self.content.catalogue),
            map: MAPS
                .iter()
                .position(|map| options.scene == Scene::Battle(map))
                .map(|map| map as u8),
            mode: Some(self.profile.settings.mode).filter(|mode| *mode != MatchMode::default()),
            is_ready: false,
        });
        connect_request.start(session);
        self.joins_first_room = matches!(connect_request, ConnectRequest::Browse(_));
    }

    /// Ticks the session, delivers its events and follows the room into or out of a match.
    pub(super) fn update_session(&mut self) -> Result<(), Diagnostic> {
        let comms = &mut self.comms;
        if comms.session.is_idle() {
            return Ok(());
        }
        comms.session.tick(&*self.storage, comms.inbox.filter())?;
        while let Some(mail) = comms.session.mail() {
            let replica = match &mut self.loader.state {
                SceneState::Sea(sea_screen) => sea_screen.replica.as_mut(),
                _ => None,
            };
            match (mail, replica) {
                (SessionEvent::Chat(name, relation, message), _) => {
                    _ = comms.inbox.receive(name, relation, message)
                }
                (SessionEvent::ChatRateLimited, _) => self
                    .profile
                    .notify_now("That was not sent: one message a second is the most.".into()),
                (SessionEvent::Snapshot(snapshot), Some(replica)) => replica.receive(snapshot),
                (SessionEvent::Reconnected, Some(replica)) => replica.reconnect(),
                (_, None) => {}
            }
        }
        let session = &mut comms.session;
        let is_wanted = |code| self.options.room.is_none_or(|wanted| wanted == code);
        let first = session
            .listings()
            .iter()
            .find(|listing| is_wanted(listing.info.code));
        if let Some(listing) = first.filter(|_| self.joins_first_room).cloned() {
            self.joins_first_room = false;
            session.connect(listing.address.clone(), Some(listing.join_request()));
        }
        if self.options.autopilot && session.room().is_some_and(|(_, room)| room.setup.is_none()) {
            session.choose(LobbyChoice {
                is_ready: true,
                ..session.choice()
            });
        }
        self.follow_room();
        Ok(())
    }

    fn follow_room(&mut self) {
        let room = self.comms.session.room();
        let seat_in_match = room.and_then(|(seat, room)| Some((room.setup?, seat)));
        let results = room.and_then(|(_, room)| room.results);
        let is_in_room = room.is_some();
        let round = self.loader.seat.map(|(played, _)| played.round);
        let results = results.filter(|results| Some(results.round) == round);
        if let Some(results) = results {
            self.save_match(results);
        }
        if !is_in_room && self.failure().is_some() {
            self.has_ended = true;
        } else if let Some((fixture, _)) =
            seat_in_match.filter(|_| seat_in_match != self.loader.seat)
        {
            self.load_scene(Scene::Battle(fixture.map_name()), seat_in_match, Vec::new());
        } else if !is_in_room && self.loader.seat.is_some() {
            self.load_scene(Scene::Title, None, Page::ONLINE.into());
        } else if seat_in_match.is_none()
            && let SceneState::Sea(sea_screen) = &mut self.loader.state
            && self.loader.seat.take().is_some()
        {
            // The sea stays as it was left, behind the results and the lobby.
            if let Some(results) = results {
                sea_screen.session.apply_results(results);
            }
            if sea_screen.session.debrief().is_some() {
                self.has_ended |= self.options.stops_at_outcome();
            }
            self.comms.key.release(&mut self.mixer);
            self.open_menus(&Page::ONLINE, None);
            if self.has_ended {
                self.menus.iter_mut().for_each(Menus::finish_animations);
            }
        }
    }

    /// Whether a network session is open, so that time can't be made to wait for a slow frame.
    pub fn is_online(&self) -> bool {
        !self.comms.session.is_idle()
    }

    /// Why an unattended run could not get into its room, or stay there.
    pub fn failure(&self) -> Option<String> {
        let is_unattended =
            self.options.net_target.is_some() && self.options.tick_limit().is_some();
        match self.comms.session.status() {
            SessionStatus::Failed(why) if is_unattended => Some(why),
            _ => None,
        }
    }

    /// Tells the session that the front end has run no tick for a while, as under a closed lid.
    pub fn wake(&mut self, away_ms: u64) {
        let ticks = away_ms.saturating_mul(crate::base::maths::TICKS_PER_SECOND.into()) / 1000;
        self.comms
            .session
            .wake(ticks.try_into().unwrap_or(u32::MAX));
    }
}
