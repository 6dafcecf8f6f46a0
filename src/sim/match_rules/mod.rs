//! The rules of a four-against-four match: its seats, score, respawns and bots.

mod bot_comms;
mod scoreboard;
mod spawn;
#[cfg(test)]
mod tests;

use glam::Vec3Swizzles;

pub use scoreboard::{MatchMode, PRIZES_TO_WIN, Scoreboard};

use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::StateHasher;
use crate::chat::{ChatMessage, PlayerName};
use crate::sim::bots::{Bot, NavGrid};
use crate::sim::combat::{Battle, BattleEvent, Prize, Target, Team};
use crate::sim::sea::{Controls, World};
use bot_comms::{BotComms, CommsContext};

/// The seats of a match, one for each boat. The first half are blue.
pub const SEATS: usize = 8;
pub const TEAM_BOATS: usize = SEATS / 2;
/// A tug this near to its home, at any depth, has brought the prize in.
pub const HOME_M: f32 = 14.0;

/// What the bot in each seat is called.
const CALL_SIGNS: [&str; SEATS] = [
    "ALDER", "BRINE", "CORAL", "DRIFT", "EBB", "FATHOM", "GALE", "HAWSER",
];

/// The side that a seat is on.
pub fn team_of(seat: usize) -> Team {
    if seat < TEAM_BOATS {
        Team::Blue
    } else {
        Team::Red
    }
}

/// The name of the bot in a seat.
pub fn call_sign(seat: usize) -> PlayerName {
    PlayerName::from(CALL_SIGNS[seat]).unwrap_or_default()
}

/// A world and its navigation grid, ready for matches.
#[derive(Clone, Debug)]
pub struct Arena {
    pub world: World,
    pub nav_grid: NavGrid,
}

impl Arena {
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Self, Diagnostic> {
        let world = World::load(storage, name)?;
        Ok(Self {
            nav_grid: NavGrid::new(&world),
            world,
        })
    }
}

/// All the state of a match besides its [`Battle`].
#[derive(Clone, Debug)]
pub struct MatchState {
    pub scoreboard: Scoreboard,
    /// One for each seat. It steers the boat in any tick in which no player does.
    bots: Vec<Bot>,
    is_bot: [bool; SEATS],
    comms: BotComms,
}

impl MatchState {
    /// Plays a tick, given the controls of each seat that a player has. Returns the message that a
    /// bot sends in it, if any, and that bot's seat.
    pub fn step(
        &mut self,
        battle: &mut Battle,
        players: [Option<Controls>; SEATS],
        world: &World,
        nav_grid: &NavGrid,
    ) -> Option<(usize, ChatMessage)> {
        self.is_bot = players.map(|controls| controls.is_none());
        let is_bot = self.is_bot;
        for (seat, (bot, controls)) in self.bots.iter_mut().zip(players).enumerate() {
            let controls = controls.unwrap_or_else(|| {
                let context = CommsContext {
                    battle,
                    world,
                    is_bot,
                };
                // A tug ignores chat orders, so that it keeps on its way home.
                let chat_order = self
                    .comms
                    .order(context, seat)
                    .filter(|_| !battle.is_tug(seat));
                bot.order = chat_order
                    .unwrap_or_else(|| self.scoreboard.bot_order(battle.perception(seat)));
                bot.think(battle.perception(seat), world, nav_grid)
            });
            battle.set_controls(seat, controls);
        }
        // Nothing that is still in the water can change the result.
        let is_decided = self.scoreboard.verdict.is_some();
        (battle.subs.iter_mut()).for_each(|sub| sub.is_unsinkable |= is_decided);
        battle.step(world);
        if !is_decided {
            self.update_score(battle, world);
            self.scoreboard.verdict = self.scoreboard.judge(battle);
        }
        for seat in 0..battle.subs.len() {
            if self
                .scoreboard
                .respawn_ticks(&battle.subs[seat], battle.tick)
                == Some(0)
            {
                spawn::respawn(battle, seat, world);
            }
        }
        self.comms.next_message(CommsContext {
            battle,
            world,
            is_bot,
        })
    }

    fn update_score(&mut self, battle: &mut Battle, world: &World) {
        if self.scoreboard.mode != MatchMode::Salvage {
            for event in &battle.events {
                if let BattleEvent::Sunk {
                    target: Target::Sub(seat),
                    ..
                } = *event
                {
                    self.scoreboard.score(battle.subs[seat].team.other());
                }
            }
            return;
        }
        let arrival = battle
            .tug()
            .zip(battle.homes)
            .and_then(|((_, tug), homes)| {
                let way = homes[tug.team as usize] - tug.boat.position;
                (way.xz().length() < HOME_M).then_some(tug.team)
            });
        arrival
            .into_iter()
            .for_each(|team| self.scoreboard.score(team));
        if arrival.is_some() || battle.prize.is_none_or(|prize| prize.is_abandoned()) {
            battle.prize = Some(Prize::new(spawn::prize_spawn_point(world), None));
        }
    }

    /// Passes a player's chat message to the bots.
    pub fn receive_chat(
        &mut self,
        battle: &Battle,
        world: &World,
        from: usize,
        message: &ChatMessage,
    ) {
        let is_bot = self.is_bot;
        self.comms.receive(
            CommsContext {
                battle,
                world,
                is_bot,
            },
            from,
            message,
        );
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        self.scoreboard.hash_into(hasher);
        self.bots.iter().for_each(|bot| bot.hash_into(hasher));
        self.comms.hash_into(hasher);
    }
}
