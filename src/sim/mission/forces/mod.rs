//! A mission's forces: spawns them, and commands their boats.

mod boss;
mod captain;
mod groups;
mod masking;
mod mines;
mod names;
mod ship_variation;
mod spawn;
mod stalk;
mod strike;

use glam::Vec3;

use super::SceneParams;
use super::script::{Armour, Duty, ForceId, ForceName, MissionScript, SpecialAttack};
use crate::base::assets::{AssetId, Diagnostic, Storage};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::ChatMessage;
use crate::sim::bot_comms::{BotComms, CommsContext};
use crate::sim::bots::NavGrid;
use crate::sim::combat::{Battle, MAX_SUBS, PLAYER, SubId, Target, Team};
use crate::sim::loadout::BoatClass;
use crate::sim::sea::{Controls, World};
pub use boss::{Attack, AttackPhase, Boss, is_in_stream, maw};
use captain::Captain;
pub use groups::{Groups, pose};
use masking::Masking;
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
    pub fn vary_ships(&mut self, script: &MissionScript) {
        let centre = script.start.get_ref().xz();
        self.ship_variation = Some(ShipVariation::roll(
            centre,
            self.ship_variation,
            &mut self.rng,
        ));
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

    fn captains_of(&mut self, force: ForceId) -> impl Iterator<Item = &mut Captain> {
        (self.captains.iter_mut()).filter(move |captain| captain.force == force)
    }

    pub fn set_duty(&mut self, force: ForceId, duty: &Duty) {
        for captain in self.captains_of(force) {
            captain.duty = duty.clone();
        }
    }

    pub fn set_masked(&mut self, force: ForceId, is_masked: bool) {
        for captain in self.captains_of(force) {
            captain.masking = is_masked.then(Masking::default);
        }
    }

    pub fn set_armour(&mut self, force: ForceId, armour: Armour) {
        for captain in self.captains_of(force) {
            captain.boss.armour = armour;
        }
    }

    pub fn unleash(&mut self, force: ForceId, attack: SpecialAttack) {
        let difficulty = self.difficulty;
        for captain in self.captains_of(force) {
            captain.boss.unleash(attack, difficulty);
        }
    }

    /// Whether a friend is following an order of the player's.
    pub fn has_orders(&self, battle: &Battle) -> bool {
        (self.captains.iter()).any(|it| it.is_under_orders && battle.subs[it.sub].is_afloat())
    }

    /// Calls off every special attack.
    pub fn cancel_attacks(&mut self) {
        for captain in &mut self.captains {
            captain.boss.attack = None;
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
            captain.keep_masked(&mut battle.subs[captain.sub]);
        }
    }

    /// Call after each step of the battle.
    pub fn update_bosses(&mut self, battle: &mut Battle, world: &World) {
        for captain in self.captains.iter_mut().filter(|it| it.boss.is_active()) {
            captain.boss.update(captain.sub, battle, world);
        }
    }

    /// The boats that have armour, or are making a special attack.
    pub fn bosses(&self) -> impl Iterator<Item = (SubId, &Boss)> {
        let captains = self.captains.iter().filter(|it| it.boss.is_active());
        captains.map(|captain| (captain.sub, &captain.boss))
    }

    /// A special attack that the player has yet to get clear of, and the way to the boat that makes it.
    pub fn special_threat(&self, battle: &Battle, world: &World) -> Option<(SpecialAttack, Vec3)> {
        self.bosses().find_map(|(id, boss)| {
            let sub = &battle.subs[id];
            let attack = boss
                .attack
                .filter(|it| it.endangers_player(sub, battle, world))?;
            let way = sub.boat.position - battle.subs[PLAYER].boat.position;
            Some((attack.kind, way))
        })
    }

    /// A boat's armour and attack, if the mission and not its bot decides how it fights.
    pub fn scripted_boat(&self, id: SubId) -> Option<&Boss> {
        let captain = self.captains.iter().find(|captain| captain.sub == id)?;
        let is_stalker = matches!(captain.duty, Duty::Stalk);
        (is_stalker || captain.masking.is_some() || captain.boss.is_active())
            .then_some(&captain.boss)
    }

    /// For a boss that no torpedo harms, the mine that is nearest to the player.
    pub fn bait_for(&self, target: Target, battle: &Battle) -> Option<Vec3> {
        (self.bosses())
            .find(|&(id, boss)| Target::Sub(id) == target && boss.armour == Armour::All)?;
        let at = battle.subs[PLAYER].boat.position;
        let mines = battle.hazards.mines.iter().map(|mine| mine.position);
        mines.min_by_key(|mine| mine.distance_squared(at) as u32)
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
