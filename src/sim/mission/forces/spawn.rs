//! Spawns one force's boats, ships, crates and mines.

use glam::{Vec2, Vec3};

use super::captain::Captain;
use super::groups::SpawnedGroup;
use super::mines::{lay_mine, scatter_mine};
use super::names::Names;
use super::ship_variation::ShipVariation;
use crate::base::assets::AssetId;
use crate::base::maths::{FastMinMax, Rng, bearing_of};
use crate::sim::bots::{Bot, Skill};
use crate::sim::combat::{Battle, Crate, PLAYER, Ship, ShipId, ShipKind, Sub, SubId, Target, Team};
use crate::sim::loadout::BoatClass;
use crate::sim::mission::script::{Force, ForceId, ForceKind, PerDifficulty, RouteEnd};
use crate::sim::sea::World;

/// Scales for an enemy boat's hull, torpedo damage and rate of fire.
const ENEMY_HULL: PerDifficulty<f32> = PerDifficulty([0.6, 0.65, 0.75]);
const ENEMY_DAMAGE: PerDifficulty<f32> = PerDifficulty([0.38, 0.42, 0.55]);
const ENEMY_RATE: PerDifficulty<f32> = PerDifficulty([0.7, 0.75, 0.9]);
/// A ship that leaves sails on this far, well out of sight.
const DEPARTURE_M: f32 = 3000.0;

/// Spawns one force.
pub(super) struct Spawner<'a> {
    pub id: ForceId,
    pub force: &'a Force,
    pub difficulty: u8,
    pub boat_classes: &'a [(AssetId, BoatClass)],
    /// Gains a captain for each boat.
    pub captains: &'a mut Vec<Captain>,
    pub names: &'a mut Names,
    pub ship_variation: Option<ShipVariation>,
    pub rng: &'a mut Rng,
}

impl Spawner<'_> {
    pub fn spawn(mut self, battle: &mut Battle, world: &World) -> SpawnedGroup {
        let force = self.force;
        let subs = battle.subs.len();
        let ships = battle.ships.len();
        let variation = self.ship_variation.filter(|_| !force.route.is_empty());
        // With a `count`, a new order would also change which kinds sail.
        let first_kind = match variation {
            Some(_) if force.count.is_none() => self.rng.below(force.at.len()),
            _ => 0,
        };
        for (index, point) in force.start_points(self.difficulty).enumerate() {
            let position = point.position(world);
            let place = (first_kind + index) % force.at.len();
            let name = force.names.get(place).map(|name| &**name);
            match &force.of {
                ForceKind::Boats(ids) => self.spawn_boat(
                    ids[index % ids.len()].get_ref(),
                    name,
                    position,
                    battle,
                    world,
                ),
                ForceKind::Ships(kinds) => {
                    let kind = kinds[place % kinds.len()];
                    let id = Target::Ship(ShipId(battle.ships.len()));
                    self.names.add(id, name.unwrap_or(kind.name()));
                    let ship = new_ship(force, kind, point.xz(), variation, world);
                    battle.ships.push(ship);
                }
                ForceKind::Crates(supplies) => battle.hazards.crates.push(Crate {
                    position,
                    supply: supplies[index % supplies.len()],
                    respawn_ticks: 0,
                }),
                ForceKind::Mines => lay_mine(position, battle),
                ForceKind::Minefield {
                    each,
                    spread_m: [east, south, up],
                } => {
                    let spread = Vec3::new(**east, **up, **south);
                    (0..*each.at(self.difficulty))
                        .for_each(|_| scatter_mine(self.rng, position, spread, battle, world));
                }
            }
        }
        SpawnedGroup {
            subs: subs..battle.subs.len(),
            ships: ships..battle.ships.len(),
            escaped_at_leg: (force.then == RouteEnd::Leave).then_some(force.route.len() + 1),
            is_struck: false,
        }
    }

    fn spawn_boat(
        &mut self,
        class_id: &AssetId,
        name: Option<&str>,
        post: Vec3,
        battle: &mut Battle,
        world: &World,
    ) {
        let force = self.force;
        let class_index = self
            .boat_classes
            .iter()
            .position(|(known, _)| known == class_id)
            .unwrap_or(0);
        let mut stats = self.boat_classes[class_index].1.stats();
        stats.ability = stats.ability.filter(|_| force.abilities);
        let team = force.team();
        stats.hull *= force.hull.map_or(1.0, |share| *share);
        if team == Team::Red {
            stats.hull *= ENEMY_HULL.at(self.difficulty);
            stats.damage *= ENEMY_DAMAGE.at(self.difficulty);
            stats.reload_s /= ENEMY_RATE.at(self.difficulty);
        }
        let facing = force
            .route
            .first()
            .map_or(battle.subs[PLAYER].boat.position, |point| {
                point.get_ref().position(world)
            });
        let bearing_rad = force
            .bearing_deg
            .map_or(bearing_of(facing - post), |degrees| degrees.to_radians());
        let mut sub = Sub::new(team, stats, post, bearing_rad);
        sub.boat.collide(&sub.boat.clone(), &sub.stats, world);
        let sub_id = SubId(battle.subs.len());
        battle.subs.push(sub);
        let class_name = &self.boat_classes[class_index].1.name;
        (self.names).add(Target::Sub(sub_id), name.unwrap_or(class_name));
        let named = force.skill.map(|skills| skills.at(self.difficulty));
        let skill = named.unwrap_or(Skill::at_difficulty(self.difficulty));
        let bot = Bot::new(skill, self.rng.next_u32().into());
        self.captains.push(Captain {
            bot,
            sub: sub_id,
            class_index,
            force: self.id,
            duty: force.duty.clone(),
            post,
            leg: 0,
            stalk: Default::default(),
            masking: None,
            is_under_orders: false,
            boss: Default::default(),
        });
    }
}

/// Makes one of a force's ships, under way from `start`.
fn new_ship(
    force: &Force,
    kind: ShipKind,
    start: Vec2,
    variation: Option<ShipVariation>,
    world: &World,
) -> Ship {
    let spots = force.route.iter().map(|point| point.get_ref().xz());
    let mut route: Vec<Vec2> = [start].into_iter().chain(spots).collect();
    let mut speed_m_per_s = force.speed_m_per_s();
    if let Some(variation) = variation {
        route
            .iter_mut()
            .for_each(|spot| *spot = variation.apply(*spot));
        speed_m_per_s *= variation.pace;
    }
    if let (RouteEnd::Leave, &[.., before, last]) = (force.then, route.as_slice()) {
        route.push(last + (last - before).normalize_or_zero() * DEPARTURE_M);
    }
    let mut ship = Ship::new(kind, force.team(), route, speed_m_per_s, world);
    ship.patrols = force.then == RouteEnd::Loop;
    ship.bearing_rad = force
        .bearing_deg
        .filter(|_| variation.is_none())
        .map_or(ship.bearing_rad, |degrees| degrees.to_radians());
    ship.hull *= force.hull.map_or(1.0, |share| share.at_most(1.0));
    ship
}
