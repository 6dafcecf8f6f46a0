//! Four against four: the captains of a battle, whether players or bots, and what passes between them.

mod signals;
#[cfg(test)]
mod tests;

pub use crate::bots::skirmish::SEATS;
use crate::bots::{Bot, Chart, Order};
use crate::chat::{Message, Name};
use crate::combat::Battle;
use crate::maths::Digest;
use crate::sea::{Controls, Place};
use signals::{Air, Signals};

/// What the bot in each seat is called.
const CALL_SIGNS: [&str; SEATS] = [
    "ALDER", "BRINE", "CORAL", "DRIFT", "EBB", "FATHOM", "GALE", "HAWSER",
];

/// The name of the bot in a seat.
pub fn call_sign(seat: usize) -> Name {
    Name::from(CALL_SIGNS[seat]).unwrap_or_default()
}

/// All of a four-against-four battle besides what moves in it.
#[derive(Clone, Debug)]
pub struct Contest {
    /// One for each seat. It sails the boat in any tick in which no player does.
    bots: Vec<Bot>,
    is_bot: [bool; SEATS],
    signals: Signals,
}

impl Contest {
    /// Starts one.
    pub fn new(bots: Vec<Bot>) -> Self {
        Self {
            bots,
            is_bot: [true; SEATS],
            signals: Signals::default(),
        }
    }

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
                bot.order = self.signals.order(air, seat).unwrap_or(Order::Fight);
                bot.think(battle.lookout(seat), place, chart)
            });
            battle.command(seat, controls);
        }
        battle.step(place);
        self.signals.speak(Air {
            battle,
            place,
            is_bot,
        })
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
        self.bots.iter().for_each(|bot| bot.digest(digest));
        self.signals.digest(digest);
    }
}
