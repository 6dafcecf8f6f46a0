//! What drives a session's battle: nothing, a match's rules, a mission, a host or a replay.

use super::online::OnlineMatch;
use crate::base::maths::StateHasher;
use crate::chat::ChatMessage;
use crate::sim::Tune;
use crate::sim::bots::{Bot, NavGrid, TourPilot};
use crate::sim::combat::{Battle, PLAYER};
use crate::sim::match_rules::{MatchState, Scoreboard, Seat};
use crate::sim::mission::runner::MissionRunner;
use crate::sim::mission::{CutsceneCamera, autopilot};
use crate::sim::replay::Playback;
use crate::sim::sea::{Controls, World};

#[derive(Clone, Debug)]
pub(super) enum SessionKind {
    FreeDive(TourPilot),
    Match(NavGrid, Box<MatchState>),
    Mission(NavGrid, Box<MissionRunner>),
    Online(Box<OnlineMatch>),
    Replay(Box<Playback>),
}

impl SessionKind {
    #[inline]
    pub fn runner(&self) -> Option<&MissionRunner> {
        match self {
            Self::Mission(_, runner) => Some(runner),
            _ => None,
        }
    }

    #[inline]
    pub fn runner_mut(&mut self) -> Option<&mut MissionRunner> {
        match self {
            Self::Mission(_, runner) => Some(runner),
            _ => None,
        }
    }

    #[inline]
    pub fn online(&self) -> Option<&OnlineMatch> {
        match self {
            Self::Online(online) => Some(online),
            _ => None,
        }
    }

    #[inline]
    pub fn playback(&self) -> Option<&Playback> {
        match self {
            Self::Replay(playback) => Some(playback),
            _ => None,
        }
    }

    #[inline]
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        match self {
            Self::Match(_, match_state) => Some(match_state.scoreboard),
            Self::Online(online) => Some(online.scoreboard()),
            Self::Replay(playback) => Some(playback.scoreboard()),
            _ => None,
        }
    }

    #[inline]
    pub fn cutscene(&self) -> Option<CutsceneCamera> {
        match self {
            Self::Online(online) => online.camera,
            _ => Some(self.runner()?.cutscene.as_ref()?.camera),
        }
    }

    #[inline]
    pub fn music(&self) -> Option<Tune> {
        match self {
            Self::FreeDive(_) => Some(Tune::Dive),
            Self::Mission(_, runner) => runner.music,
            _ => Some(Tune::Battle),
        }
    }

    /// What `bot` would do in the player's seat in the coming tick.
    pub fn autopilot_controls(
        &mut self,
        bot: &mut Bot,
        battle: &Battle,
        world: &World,
    ) -> Controls {
        if let Some(scoreboard) = self.scoreboard() {
            bot.order = scoreboard.bot_order(battle.perception(PLAYER));
        }
        match self {
            Self::FreeDive(tour_pilot) => {
                tour_pilot.steer(&battle.subs[PLAYER].boat, world, battle.tick)
            }
            Self::Match(nav_grid, _) => bot.think(battle.perception(PLAYER), world, nav_grid),
            Self::Online(online) => online.autopilot_controls(bot, battle, world),
            Self::Replay(_) => Controls::default(),
            _ if !battle.subs[PLAYER].is_afloat() => Controls::default(),
            Self::Mission(_, runner) if runner.cutscene.is_some() => Controls::default(),
            Self::Mission(nav_grid, runner) => {
                autopilot::steer(bot, runner, battle, world, nav_grid)
            }
        }
    }

    /// Takes a message that the player has sent in morse.
    pub fn receive_message(&mut self, message: &ChatMessage, battle: &Battle, world: &World) {
        match self {
            Self::FreeDive(_) | Self::Online(_) | Self::Replay(_) => {}
            Self::Match(_, match_state) => {
                match_state.receive_chat(battle, world, Seat::of(PLAYER), message)
            }
            Self::Mission(_, runner) => {
                runner.stats.record_message(&message.text);
                runner.forces.receive_message(message, battle, world);
            }
        }
    }

    /// Hashes the rules' state, where this game runs them.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        match self {
            Self::FreeDive(_) | Self::Online(_) | Self::Replay(_) => {}
            Self::Match(_, match_state) => match_state.hash_into(hasher),
            Self::Mission(_, runner) => runner.hash_into(hasher),
        }
    }
}
