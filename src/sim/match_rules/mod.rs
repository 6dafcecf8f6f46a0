//! The rules of a four-against-four match: its seats, score, respawns and bots.

mod muster;
mod scoreboard;
mod seat;
mod setup;
mod spawn;
#[cfg(test)]
mod tests;

use glam::Vec3Swizzles;

pub use scoreboard::{MatchMode, PRIZES_TO_WIN, Scoreboard};
pub use seat::{SEATS, Seat, TEAM_BOATS};
pub use setup::{MatchResults, MatchSetup, ResultRow, Round};
pub use spawn::face_off;

use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::StateHasher;
use crate::chat::ChatMessage;
use crate::sim::bot_comms::{BotComms, CommsContext};
use crate::sim::bots::{Bot, NavGrid, Skill};
use crate::sim::combat::{Battle, BattleEvent, Prize, Target};
use crate::sim::sea::{BoatStats, Controls, World};

/// A tug this near to its home, at any depth, has brought the prize in.
pub const HOME_M: f32 = 14.0;

/// A world and its navigation grid, ready for matches.
#[derive(Clone, Debug)]
pub struct Arena {
    pub world: World,
    pub nav_grid: NavGrid,
}

impl Arena {
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Self, Diagnostic> {
        World::load(storage, name).map(Self::new)
    }

    pub fn new(world: World) -> Self {
        Self {
            nav_grid: NavGrid::new(&world),
            world,
        }
    }
}

/// All the state of a match besides its [`Battle`].
#[derive(Clone, Debug)]
pub struct MatchState {
    pub scoreboard: Scoreboard,
    /// One for each seat. It steers the boat in any tick in which no player does.
    pub bots: Vec<Bot>,
    is_bot: [bool; SEATS],
    comms: BotComms,
}

impl MatchState {
    /// Spawns the teams where the seed has them start, and the crates, and gives each seat a bot.
    pub fn spawn(
        world: &World,
        mode: MatchMode,
        seats: [(BoatStats, Skill); SEATS],
        seed: u64,
    ) -> (Battle, Self) {
        let (battle, bots) = spawn::battle_and_bots(world, mode, seats, seed);
        let match_state = Self {
            scoreboard: Scoreboard::new(mode),
            bots,
            is_bot: [true; SEATS],
            comms: BotComms::default(),
        };
        (battle, match_state)
    }

    /// The part that a new host needs to continue the match.
    pub fn saved(&self) -> Scoreboard {
        let Self {
            scoreboard,
            // Bots soon make their plans again.
            bots: _,
            comms: _,
            // Set by each step.
            is_bot: _,
        } = *self;
        scoreboard
    }

    /// Plays a tick, given the controls of each seat that a player has. Returns the message that a
    /// bot sends in it, if any, and that bot's seat.
    pub fn step(
        &mut self,
        battle: &mut Battle,
        players: [Option<Controls>; SEATS],
        world: &World,
        nav_grid: &NavGrid,
    ) -> Option<(Seat, ChatMessage)> {
        self.is_bot = players.each_ref().map(Option::is_none);
        for id in battle.subs.ids() {
            let seat = Seat::of(id);
            let controls =
                players[seat].unwrap_or_else(|| self.bot_controls(seat, battle, world, nav_grid));
            battle.set_controls(id, controls);
        }
        // Nothing that is still in the water can change the result.
        let is_decided = self.scoreboard.verdict.is_some();
        if is_decided {
            (battle.subs.iter_mut()).for_each(|sub| sub.is_unsinkable = true);
        }
        battle.step(world);
        if !is_decided {
            self.update_score(battle, world);
            self.scoreboard.verdict = self.scoreboard.judge(battle);
        }
        for id in battle.subs.ids() {
            if self.scoreboard.respawn_ticks(&battle.subs[id], battle.tick) == Some(0) {
                spawn::respawn(battle, Seat::of(id), world);
            }
        }
        let context = CommsContext {
            battle,
            world,
            bots: &self.is_bot,
        };
        let (id, message) =
            (self.comms.next_answer(context)).or_else(|| self.comms.next_call(context))?;
        Some((Seat::of(id), message))
    }

    #[inline(never)]
    fn bot_controls(
        &mut self,
        seat: Seat,
        battle: &Battle,
        world: &World,
        nav_grid: &NavGrid,
    ) -> Controls {
        let context = CommsContext {
            battle,
            world,
            bots: &self.is_bot,
        };
        let perception = battle.perception(seat.sub());
        // A tug ignores chat orders, so that it keeps on its way home.
        let chat_order =
            (self.comms.order(context, seat.sub())).filter(|_| !battle.is_tug(seat.sub()));
        let bot = &mut self.bots[seat.index()];
        bot.order = chat_order.unwrap_or_else(|| self.scoreboard.bot_order(perception));
        bot.think(perception, world, nav_grid)
    }

    fn update_score(&mut self, battle: &mut Battle, world: &World) {
        if self.scoreboard.mode != MatchMode::Salvage {
            for event in &battle.events {
                if let BattleEvent::Sunk {
                    target: Target::Sub(id),
                    ..
                } = *event
                {
                    self.scoreboard.score(battle.subs[id].team.other());
                }
            }
            return;
        }
        let arrival = battle
            .tug()
            .zip(battle.homes)
            .and_then(|((_, tug), homes)| {
                let offset = homes[tug.team as usize] - tug.boat.position;
                (offset.xz().length() < HOME_M).then_some(tug.team)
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
        from: Seat,
        message: &ChatMessage,
    ) {
        let context = CommsContext {
            battle,
            world,
            bots: &self.is_bot,
        };
        self.comms.receive(context, from.sub(), message);
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            scoreboard,
            bots,
            comms,
            is_bot: _, // Input, which each step sets afresh.
        } = self;
        scoreboard.hash_into(hasher);
        bots.iter().for_each(|bot| bot.hash_into(hasher));
        comms.hash_into(hasher);
    }
}
