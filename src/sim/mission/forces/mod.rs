//! A mission's forces: spawns them, and commands their boats.

mod captain;
mod groups;
mod mines;
mod names;
mod ship_variation;
mod spawn;
mod strike;

use super::SceneParams;
use super::script::{Duty, ForceId, ForceName, MissionScript};
use crate::base::assets::{AssetId, Diagnostic, Storage};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::ChatMessage;
use crate::sim::bot_comms::{BotComms, CommsContext};
use crate::sim::bots::NavGrid;
use crate::sim::combat::{Battle, MAX_SUBS, PLAYER, SubId, Team};
use crate::sim::loadout::BoatClass;
use crate::sim::sea::{Controls, World};
use captain::Captain;
pub use groups::{Groups, pose};
pub use mines::{MAX_MINES, lay_in_wakes};
use names::Names;
use ship_variation::ShipVariation;
use spawn::Spawner;
pub use strike::{STRIKE_TICKS, land_shell};

/// Every force of a mission, spawned or not.
#[derive(Clone, Debug)]
pub struct Forces {
    /// Each class of boat that may appear, with its id.
    pub boat_classes: Vec<(AssetId, BoatClass)>,
    pub groups: Groups,
    pub names: Names,
    /// One for each boat but the player's, in the battle's order.
    captains: Vec<Captain>,
    /// By boat: whether it takes the player's orders.
    is_friend: [bool; MAX_SUBS],
    comms: BotComms,
    /// Set in a mission that varies its ships.
    ship_variation: Option<ShipVariation>,
    difficulty: u8,
    rng: Rng,
}

impl Forces {
    /// Loads the boat classes that the script names. Nothing is spawned yet.
    pub fn new(
        script: &MissionScript,
        params: &SceneParams,
        storage: &dyn Storage,
    ) -> Result<Self, Diagnostic> {
        let mut boat_classes: Vec<(AssetId, BoatClass)> = Vec::new();
        for id in script.boats().map(|id| id.get_ref()) {
            if boat_classes.iter().all(|(known, _)| known != id) {
                boat_classes.push((id.clone(), BoatClass::load(storage, id)?));
            }
        }
        Ok(Self {
            boat_classes,
            groups: Groups::new(script),
            names: Names::default(),
            captains: Vec::new(),
            is_friend: [false; MAX_SUBS],
            comms: BotComms::default(),
            ship_variation: None,
            difficulty: params.difficulty,
            rng: Rng::new(params.seed, "forces"),
        })
    }

    /// For each boat but the player's, an index into `boat_classes`.
    pub fn class_indices(&self) -> impl Iterator<Item = usize> {
        self.captains.iter().map(|captain| captain.class_index)
    }

    /// Does nothing if the force has been spawned already.
    pub fn spawn(
        &mut self,
        name: &ForceName,
        script: &MissionScript,
        battle: &mut Battle,
        world: &World,
    ) {
        let id = script.force_id(name);
        let Some(force) = script.force(id).filter(|_| !self.groups.is_spawned(name)) else {
            return;
        };
        let spawner = Spawner {
            id,
            force,
            difficulty: self.difficulty,
            boat_classes: &self.boat_classes,
            captains: &mut self.captains,
            names: &mut self.names,
            ship_variation: self.ship_variation,
            rng: &mut self.rng,
        };
        self.groups.insert(id, spawner.spawn(battle, world));
        for sub in self.groups.subs(name) {
            self.is_friend[sub.0] = force.team() == Team::Blue;
        }
    }

    /// Picks how the ships that spawn from now on are varied.
    pub fn vary_ships(&mut self, script: &MissionScript, max_turn_rad: f32) {
        let centre = script.start.get_ref().xz();
        self.ship_variation = Some(ShipVariation::roll(centre, max_turn_rad, &mut self.rng));
    }

    /// Lets the player's friends hear a message.
    pub fn receive_message(&mut self, message: &ChatMessage, battle: &Battle, world: &World) {
        let context = CommsContext {
            battle,
            world,
            bots: &self.is_friend,
        };
        self.comms.receive(context, PLAYER, message);
    }

    /// What a friend answers in this tick. They make no calls unasked, since the radio has those.
    pub fn next_answer(&mut self, battle: &Battle, world: &World) -> Option<(SubId, ChatMessage)> {
        self.comms.next_answer(CommsContext {
            battle,
            world,
            bots: &self.is_friend,
        })
    }

    pub fn set_duty(&mut self, force: ForceId, duty: &Duty) {
        for captain in self
            .captains
            .iter_mut()
            .filter(|captain| captain.force == force)
        {
            captain.duty = duty.clone();
        }
    }

    /// Sets every bot's controls for the tick. Once the mission is over, the boats stop.
    pub fn update_bots(
        &mut self,
        script: &MissionScript,
        is_over: bool,
        battle: &mut Battle,
        world: &World,
        nav_grid: &NavGrid,
    ) {
        for captain in &mut self.captains {
            let controls = if is_over || !battle.subs[captain.sub].is_afloat() {
                Controls::default()
            } else {
                let context = CommsContext {
                    battle,
                    world,
                    bots: &self.is_friend,
                };
                let order = self.comms.order(context, captain.sub);
                captain.think(order, script, &self.groups, battle, world, nav_grid)
            };
            battle.set_controls(captain.sub, controls);
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            boat_classes: _,
            names: _,
            groups,
            captains,
            comms,
            // These show in the boats and ships that spawn.
            is_friend: _,
            ship_variation: _,
            difficulty: _,
            rng,
        } = self;
        hasher.write_u32(rng.clone().next_u32());
        groups.hash_into(hasher);
        comms.hash_into(hasher);
        for captain in captains {
            captain.hash_into(hasher);
        }
    }
}
