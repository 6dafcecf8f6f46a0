//! Saves the replay of a battle, when the player or `--save-replay` asks. That of an online match
//! has to be fetched from its host first.

use std::collections::VecDeque;

use super::scene_loader::{SceneLoader, SceneState};
use super::services::Services;
use crate::app::replays::{SaveProgress, folder};
use crate::app::ui::Clock;
use crate::base::assets::Diagnostic;
use crate::net::ReplayDownload;
use crate::sim::match_rules::{Round, Seat};
use crate::sim::replay::Replay;

const NO_FOLDER: &str = "this run has no data folder";

/// An online match, and the player's seat in it unless they watched.
type OnlineMatch = (Round, Option<Seat>);

#[derive(Default)]
pub struct ReplaySaver {
    /// The online match that was last on the screen, for as long as the player stays in its room.
    shown: Option<OnlineMatch>,
    /// The first of these is being fetched.
    wanted: VecDeque<OnlineMatch>,
    /// Those that have come in mid-match, when a write would stall the console.
    held: Vec<(Round, Box<Replay>)>,
    /// The last that `--save-replay` asked for, and the last that was saved.
    told: Option<Round>,
    saved: Option<Round>,
    /// One that has come but could not be written. A host sends it only once.
    unwritten: Option<(Round, Box<Replay>)>,
}

impl ReplaySaver {
    /// Saves the battle that was last on the screen, or asks its host for it.
    pub fn save(&mut self, loader: &mut SceneLoader, services: &mut Services) {
        let Some(shown @ (round, _)) = self.shown else {
            return save_local(loader, services);
        };
        if services.profile.folder().is_none() {
            refuse(&Diagnostic::new(NO_FOLDER), services);
        } else if let Some((_, replay)) = self.unwritten.take_if(|(it, _)| *it == round) {
            self.write(round, replay, services);
        } else if self.saved != Some(round) && !self.holds(round) && !self.wanted.contains(&shown) {
            self.wanted.push_back(shown);
            if self.wanted.len() == 1 {
                services.comms.session.request_replay(round);
            }
        }
    }

    pub fn is_fetching(&self) -> bool {
        !self.wanted.is_empty()
    }

    fn holds(&self, round: Round) -> bool {
        self.held.iter().any(|(it, _)| *it == round)
    }

    /// Follows the room and the download, once in every tick. It writes only under a menu or a load.
    pub fn update(&mut self, loader: &mut SceneLoader, has_menus: bool, services: &mut Services) {
        let session = &services.comms.session;
        if session.room().is_none() && session.watch_state().is_none() {
            if self.shown.is_some() {
                self.finish("the connection ended before it had come", services);
                *self = Self::default();
            }
            return;
        }
        let played = (loader.seat).map(|(setup, seat)| (setup.round, Some(seat)));
        let watched = loader.stream.map(|(round, _)| (round, None));
        self.shown = played.or(watched).or(self.shown);
        let Some(shown @ (round, seat)) = self.shown else {
            return;
        };
        let results = session.room().and_then(|(_, room)| room.results.as_ref());
        let is_due = seat.is_none() || results.is_some_and(|it| it.round == round);
        if services.options.save_replay && is_due && self.told.replace(round) != Some(round) {
            self.save(loader, services);
        }
        let percent = self.poll(services);
        if has_menus || loader.is_loading() {
            self.write_held(services);
        }
        services.replays.is_fetching = self.is_fetching();
        services.replays.download_percent = percent;
        services.replays.progress = match self.wanted.iter().position(|it| *it == shown) {
            Some(0) => percent.map_or(SaveProgress::Waiting, SaveProgress::Downloading),
            Some(_) => SaveProgress::Waiting,
            None if self.saved == Some(round) => SaveProgress::Saved,
            None if self.holds(round) => SaveProgress::Waiting,
            None => SaveProgress::NotAsked,
        };
        services.replays.has_online_match = true;
    }

    /// Holds the download if it has ended, or returns how much of it has come.
    fn poll(&mut self, services: &mut Services) -> Option<u8> {
        let &(round, seat) = self.wanted.front()?;
        match services.comms.session.poll_replay()? {
            ReplayDownload::Waiting => return None,
            ReplayDownload::Receiving(percent) => return Some(percent),
            ReplayDownload::Failed(cause) => refuse(&Diagnostic::new(cause), services),
            ReplayDownload::Done(mut replay) => {
                let progress = &services.profile.progress;
                let paint = progress.in_own_colours(progress.outfit.clone()).paint;
                replay
                    .info
                    .set_owner(seat.map(|seat| (seat, paint.as_str())));
                self.held.push((round, replay));
            }
        }
        self.wanted.pop_front();
        if let Some(&(next, _)) = self.wanted.front() {
            services.comms.session.request_replay(next);
        }
        None
    }

    pub fn write_held(&mut self, services: &mut Services) {
        for (round, replay) in std::mem::take(&mut self.held) {
            self.write(round, replay, services);
        }
    }

    fn write(&mut self, round: Round, replay: Box<Replay>, services: &mut Services) {
        if write(&replay, services) {
            self.saved = Some(round);
        } else {
            self.unwritten = Some((round, replay));
        }
    }

    /// Writes the replays that have come, and says that any other is lost.
    pub fn finish(&mut self, cause: &str, services: &mut Services) {
        self.write_held(services);
        if self.is_fetching() {
            self.wanted.clear();
            refuse(&Diagnostic::new(cause), services);
        }
        services.replays.is_fetching = false;
        services.replays.download_percent = None;
        services.replays.has_online_match = false;
    }
}

/// Saves the battle that this game has played by itself, if it has one, as far as that has gone.
pub fn save_local(loader: &mut SceneLoader, services: &mut Services) {
    let SceneState::Sea(screen) = &mut loader.state else {
        return;
    };
    let is_unsaved = services.replays.progress != SaveProgress::Saved;
    let recording = screen.recording.as_mut().filter(|_| is_unsaved);
    match recording.map(|it| it.finish(&screen.session)) {
        Some(Ok(replay)) if write(replay, services) => {
            services.replays.progress = SaveProgress::Saved;
        }
        Some(Err(cause)) => refuse(&cause, services),
        _ => {}
    }
}

/// Returns whether it is on the card. If not, the player has been told why.
fn write(replay: &Replay, services: &mut Services) -> bool {
    let map_name = (services.comms.inbox.filter()).sanitise(replay.info.map_name());
    let written = match services.profile.folder() {
        None => Err(Diagnostic::new(NO_FOLDER)),
        Some(_) if replay.playable_ticks().is_none() => {
            Err(Diagnostic::new("too little of the battle was played"))
        }
        Some(data) => folder::save(&*services.storage, data, replay, &map_name),
    };
    let Ok(path) = written.inspect_err(|cause| refuse(cause, services)) else {
        return false;
    };
    services.replays.saved.push(path);
    services.replays.forget_list();
    if let Some(missed @ 1..) = replay.ending.map(|ending| ending.missed_ticks()) {
        services.profile.notify_now(format!(
            "The replay is saved from {} on. What came before was lost when the host changed.",
            Clock::from_ticks(missed)
        ));
    }
    true
}

fn refuse(cause: &Diagnostic, services: &mut Services) {
    let cause = services.profile.describe_error(cause);
    (services.profile).notify_now(format!("The replay could not be saved ({cause})."));
}
