//! One playing of a scene: all the state of play, which the report's `hash` covers.

use super::{Debrief, Line, Orders, PLAYER, Plan, Shot, Task};
use crate::bots::Tourist;
use crate::combat::{Battle, Sub, Team};
use crate::content::{Mistake, Storage};
use crate::fleet::Catalogue;
use crate::maths::{Dice, Digest, bearing_of};
use crate::sea::{Controls, Place};

/// A battle, its captains and its story.
#[derive(Clone, Debug)]
pub struct Sortie {
    /// All that moves.
    pub battle: Battle,
    /// The model of every kind of boat that may appear, the player's first.
    pub models: Vec<String>,
    /// For each of the battle's boats, its place in `models`.
    pub looks: Vec<usize>,
    tourist: Tourist,
}

impl Sortie {
    /// Sets the scene.
    pub fn new(
        _: &Plan,
        place: &Place,
        catalogue: &Catalogue,
        orders: &Orders,
        _: &dyn Storage,
    ) -> Result<Self, Mistake> {
        let position = place.tour_stop(0) + Dice::new(orders.seed, "start").in_ball();
        let sub = Sub::new(
            Team::Blue,
            catalogue.stats(&orders.outfit),
            position,
            bearing_of(place.tour_stop(1) - position),
        );
        let mut battle = Battle::new(place);
        battle.subs.push(Sub {
            is_unsinkable: true,
            ..sub
        });
        Ok(Self {
            battle,
            models: vec![catalogue.design(&orders.outfit).model.clone()],
            looks: vec![0],
            tourist: Tourist::default(),
        })
    }

    /// What a bot would do in the player's seat in the coming tick.
    pub fn pilot(&mut self, place: &Place) -> Controls {
        self.tourist
            .steer(&self.battle.subs[PLAYER].boat, place, self.battle.tick)
    }

    /// A message that the bot in the player's seat sends in the coming tick.
    pub fn pilot_message(&mut self) -> Option<String> {
        None
    }

    /// Plays a tick.
    pub fn step(&mut self, place: &Place, player: Controls) {
        self.battle.command(PLAYER, player);
        self.battle.step(place);
    }

    /// Takes a message that the player has sent in morse.
    pub fn hear(&mut self, _message: &str) {}

    /// What the player should be doing.
    pub fn task(&self) -> Option<Task<'_>> {
        None
    }

    /// What is being said, and for how many ticks it has been.
    pub fn radio(&self) -> Option<(&Line, u32)> {
        None
    }

    /// The camera, while a cutscene plays and the player has no control.
    pub fn cutscene(&self) -> Option<Shot> {
        None
    }

    /// Ends the cutscene that is playing.
    pub fn skip(&mut self) {}

    /// The music that suits the moment.
    pub fn music(&self) -> Option<crate::audio::Tune> {
        None
    }

    /// The score so far, in a scene that keeps one.
    pub fn score(&self) -> Option<u32> {
        None
    }

    /// What came of it, once it is over and any closing scene has played.
    pub fn debrief(&self) -> Option<&Debrief> {
        None
    }

    /// The hash of the state of play.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.battle.digest(&mut digest);
        digest.finish()
    }
}
