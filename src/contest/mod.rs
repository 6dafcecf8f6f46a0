//! Four against four: the captains of a battle, whether players or bots, and what passes between them.

mod muster;
mod signals;
mod standing;
#[cfg(test)]
mod tests;

use glam::Vec3Swizzles;

pub use standing::{Mode, PRIZES_TO_WIN, Standing};

use crate::bots::{Bot, Chart};
use crate::chat::{Message, Name};
use crate::combat::{Battle, Happening, Prize, Target, Team};
use crate::content::{Mistake, Storage};
use crate::maths::Digest;
use crate::sea::{Controls, Place};
use signals::{Air, Signals};

/// The boats of a battle. The first half are blue.
pub const SEATS: usize = 8;
/// The boats of a team.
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
pub fn call_sign(seat: usize) -> Name {
    Name::from(CALL_SIGNS[seat]).unwrap_or_default()
}

/// A map, ready for battles.
#[derive(Clone, Debug)]
pub struct Arena {
    /// The map.
    pub place: Place,
    /// Its chart.
    pub chart: Chart,
}

impl Arena {
    /// Reads and charts a map.
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Self, Mistake> {
        let place = Place::load(storage, name)?;
        Ok(Self {
            chart: Chart::new(&place),
            place,
        })
    }
}

/// All of a four-against-four battle besides what moves in it.
#[derive(Clone, Debug)]
pub struct Contest {
    /// How it stands.
    pub standing: Standing,
    /// One for each seat. It sails the boat in any tick in which no player does.
    bots: Vec<Bot>,
    is_bot: [bool; SEATS],
    signals: Signals,
}

impl Contest {
    /// Plays a tick, with the controls of each seat that a player has. Returns what a bot says in
    /// it, and its seat.
    pub fn step(
        &mut self,
        battle: &mut Battle,
        players: [Option<Controls>; SEATS],
        place: &Place,
        chart: &Chart,
    ) -> Option<(usize, Message)> {
        self.is_bot = players.map(|controls| controls.is_none());
        let is_bot = self.is_bot;
        for (seat, (bot, controls)) in self.bots.iter_mut().zip(players).enumerate() {
            let controls = controls.unwrap_or_else(|| {
                let air = Air {
                    battle,
                    place,
                    is_bot,
                };
                // No signal turns a tug from its way home.
                let told = self
                    .signals
                    .order(air, seat)
                    .filter(|_| !battle.is_tug(seat));
                bot.order = told.unwrap_or_else(|| self.standing.order(battle.lookout(seat)));
                bot.think(battle.lookout(seat), place, chart)
            });
            battle.command(seat, controls);
        }
        // Nothing that is still in the water can change the result.
        let is_decided = self.standing.verdict.is_some();
        (battle.subs.iter_mut()).for_each(|sub| sub.is_unsinkable |= is_decided);
        battle.step(place);
        if !is_decided {
            self.keep_score(battle, place);
            self.standing.verdict = self.standing.judge(battle);
        }
        for seat in 0..battle.subs.len() {
            if self.standing.return_ticks(&battle.subs[seat], battle.tick) == Some(0) {
                muster::relaunch(battle, seat, place);
            }
        }
        self.signals.speak(Air {
            battle,
            place,
            is_bot,
        })
    }

    fn keep_score(&mut self, battle: &mut Battle, place: &Place) {
        if self.standing.mode != Mode::Salvage {
            for happening in &battle.happenings {
                if let Happening::Sunk {
                    target: Target::Sub(seat),
                    ..
                } = *happening
                {
                    self.standing.score(battle.subs[seat].team.other());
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
            .for_each(|team| self.standing.score(team));
        if arrival.is_some() || battle.prize.is_none_or(|prize| prize.is_forsaken()) {
            battle.prize = Some(Prize::new(muster::prize_berth(place), None));
        }
    }

    /// Gives the bots a player's message.
    pub fn hear(&mut self, battle: &Battle, place: &Place, from: usize, message: &Message) {
        let is_bot = self.is_bot;
        self.signals.hear(
            Air {
                battle,
                place,
                is_bot,
            },
            from,
            message,
        );
    }

    /// Adds its state to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        self.standing.digest(digest);
        self.bots.iter().for_each(|bot| bot.digest(digest));
        self.signals.digest(digest);
    }
}
