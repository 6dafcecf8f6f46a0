//! Spawns a mission's boats, ships, crates and mines.

use glam::{Vec2, Vec3};

use super::{Captain, Forces, MAX_MINES, SpawnedGroup};
use crate::base::maths::{FastMinMax, bearing_of};
use crate::sim::bots::{Bot, Skill};
use crate::sim::combat::{Battle, Crate, Mine, PLAYER, Ship, ShipKind, Sub, Team};
use crate::sim::mission::script::{
    Force, ForceKind, ForceName, MissionScript, PerDifficulty, RouteEnd,
};
use crate::sim::sea::World;

/// Scales for an enemy boat's hull, torpedo damage and rate of fire.
const ENEMY_HULL: PerDifficulty<f32> = PerDifficulty([0.6, 0.65, 0.75]);
const ENEMY_DAMAGE: PerDifficulty<f32> = PerDifficulty([0.38, 0.42, 0.55]);
const ENEMY_RATE: PerDifficulty<f32> = PerDifficulty([0.7, 0.75, 0.9]);
/// Scattered mines keep this far from each other, so that a boat can pass between.
const MINE_SPACING_M: f32 = 13.0;
/// A ship that leaves sails on this far, well out of sight.
const DEPARTURE_M: f32 = 3000.0;

impl Forces {
    /// Does nothing if the force has been spawned already.
    pub fn spawn(
        &mut self,
        name: &ForceName,
        script: &MissionScript,
        battle: &mut Battle,
        world: &World,
    ) {
        let Some(index) = self.index(name).filter(|_| !self.is_spawned(name)) else {
            return;
        };
        let force = &script.forces[index];
        let (subs, ships) = (battle.subs.len(), battle.ships.len());
        for (turn, point) in force.start_points(self.difficulty).enumerate() {
            let position = point.position(world);
            match &force.of {
                ForceKind::Boats(ids) => self.spawn_boat(
                    index,
                    force,
                    &ids[turn % ids.len()],
                    position,
                    battle,
                    world,
                ),
                ForceKind::Ships(kinds) => {
                    let kind = kinds[turn % kinds.len()];
                    battle.ships.push(new_ship(force, kind, point.xz(), world));
                }
                ForceKind::Crates(supplies) => battle.hazards.crates.push(Crate {
                    position,
                    supply: supplies[turn % supplies.len()],
                    respawn_ticks: 0,
                }),
                ForceKind::Mines => lay_mine(position, battle),
                ForceKind::Minefield {
                    each,
                    spread_m: [east, south, up],
                } => {
                    let spread = Vec3::new(**east, **up, **south);
                    (0..*each.at(self.difficulty))
                        .for_each(|_| self.scatter_mine(position, spread, battle, world));
                }
            }
        }
        self.groups[index].1 = Some(SpawnedGroup {
            subs: subs..battle.subs.len(),
            ships: ships..battle.ships.len(),
            escaped_at_leg: (force.then == RouteEnd::Leave).then_some(force.route.len() + 1),
            is_struck: false,
        });
    }

    fn spawn_boat(
        &mut self,
        index: usize,
        force: &Force,
        id: &ForceName,
        post: Vec3,
        battle: &mut Battle,
        world: &World,
    ) {
        let class_index = self
            .boat_classes
            .iter()
            .position(|(known, _)| known == id.get_ref())
            .unwrap_or(0);
        let (mut stats, team) = (self.boat_classes[class_index].1.stats(), force.team());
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
        battle.subs.push(sub);
        let named = force.skill.map(|skills| skills.at(self.difficulty));
        let skill = named.unwrap_or(Skill::at_difficulty(self.difficulty));
        let bot = Bot::new(skill, self.rng.next_u32().into());
        self.captains.push(Captain {
            bot,
            force: index,
            duty: force.duty.clone(),
            post,
            leg: 0,
        });
        self.class_indices.push(class_index);
    }

    fn scatter_mine(&mut self, centre: Vec3, spread: Vec3, battle: &mut Battle, world: &World) {
        let mut tries = (0..24).map(|_| {
            centre + spread * Vec3::from_array([(); 3].map(|()| self.rng.between(-1.0, 1.0)))
        });
        let is_free = |at: &Vec3| {
            let mines = battle.hazards.mines.iter().map(|mine| mine.position);
            let mut others = mines.chain(battle.subs.iter().map(|sub| sub.boat.position));
            at.y < -2.5
                && others.all(|other| other.distance(*at) > MINE_SPACING_M)
                && world.sphere_push_out(*at, 2.0).is_none()
        };
        if let Some(position) = tries.find(is_free) {
            lay_mine(position, battle);
        }
    }

    /// Has each of a force's boats leave a mine in its wake.
    pub fn lay_mines(&self, name: &ForceName, battle: &mut Battle, world: &World) {
        for index in self.subs(name) {
            let sub = &battle.subs[index];
            let wake = sub.boat.position - sub.boat.forward() * (sub.stats.length_m / 2.0 + 8.0);
            let is_fair = battle.subs[PLAYER].capsule().distance(wake) > 10.0;
            if sub.is_afloat()
                && is_fair
                && sub.boat.speed_m_per_s() > 1.0
                && world.sphere_push_out(wake, 1.5).is_none()
            {
                lay_mine(wake, battle);
            }
        }
    }
}

/// Makes one of a force's ships, under way from `start`.
fn new_ship(force: &Force, kind: ShipKind, start: Vec2, world: &World) -> Ship {
    let spots = force.route.iter().map(|point| point.get_ref().xz());
    let mut route: Vec<Vec2> = [start].into_iter().chain(spots).collect();
    if let (RouteEnd::Leave, &[.., before, last]) = (force.then, route.as_slice()) {
        route.push(last + (last - before).normalize_or_zero() * DEPARTURE_M);
    }
    let mut ship = Ship::new(kind, force.team(), route, force.speed_m_per_s(), world);
    ship.patrols = force.then == RouteEnd::Loop;
    ship.bearing_rad = force
        .bearing_deg
        .map_or(ship.bearing_rad, |degrees| degrees.to_radians());
    ship.hull *= force.hull.map_or(1.0, |share| share.at_most(1.0));
    ship
}

fn lay_mine(position: Vec3, battle: &mut Battle) {
    if battle.hazards.mines.len() < MAX_MINES {
        battle.hazards.mines.push(Mine { position });
    }
}
