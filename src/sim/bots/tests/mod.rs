//! Tests of each order, and of each thing that a bot should be able to do.

mod abilities;
mod fighting;
mod sailing;
mod waters;

use glam::{Vec2, Vec3};

use super::*;
use crate::base::assets::RepoStorage;
use crate::base::maths::{TICKS_PER_SECOND, bearing_of};
use crate::sim::combat::{Battle, PLAYER, Ship, ShipKind, Sub, Target, Team};
use crate::sim::loadout::BoatClass;

/// A point in the open water of the `roads` map.
const START: Vec3 = Vec3::new(200.0, -14.0, 300.0);

/// A battle in which the first boats have bots, and the rest hold their controls.
struct TestBattle {
    world: World,
    nav_grid: NavGrid,
    battle: Battle,
    bots: Vec<Bot>,
}

impl TestBattle {
    fn on_map(map: &str) -> Self {
        let world = World::load(&RepoStorage, map).unwrap();
        Self {
            nav_grid: NavGrid::new(&world),
            battle: Battle::new(&world),
            bots: Vec::new(),
            world,
        }
    }

    /// Clears the sea, and puts one bot in it, facing east.
    fn begin(&mut self, boat: &str, at: Vec3, bot: Bot) -> &mut Self {
        self.battle = Battle::new(&self.world);
        self.bots = vec![bot];
        self.add(Team::Blue, boat, at)
    }

    fn add(&mut self, team: Team, boat: &str, at: Vec3) -> &mut Self {
        let stats = BoatClass::load(&RepoStorage, boat).unwrap().stats();
        let way = if team == Team::Blue {
            Vec3::X
        } else {
            Vec3::NEG_X
        };
        self.battle
            .subs
            .push(Sub::new(team, stats, at, bearing_of(way)));
        self
    }

    fn add_ship(&mut self, kind: ShipKind, team: Team, route: &[[f32; 2]]) {
        let route = route.iter().map(|&spot| Vec2::from(spot)).collect();
        self.battle
            .ships
            .push(Ship::new(kind, team, route, 4.0, &self.world));
    }

    /// Plays until a condition holds, and returns whether it did in time.
    fn run_until(&mut self, seconds: u32, mut condition: impl FnMut(&mut Battle) -> bool) -> bool {
        (0..seconds * TICKS_PER_SECOND).any(|_| {
            for (id, bot) in self.battle.subs.ids().zip(&mut self.bots) {
                let controls = bot.think(self.battle.perception(id), &self.world, &self.nav_grid);
                self.battle.set_controls(id, controls);
            }
            self.battle.step(&self.world);
            condition(&mut self.battle)
        })
    }

    fn reaches(&mut self, seconds: u32, point: Vec3) -> bool {
        self.run_until(seconds, |battle| {
            battle.subs[PLAYER].boat.position.distance(point) < 8.0
        })
    }

    /// Where a crate would lie.
    fn crate_over(&self, spot: Vec2) -> Vec3 {
        let height_m = self.world.seabed.height(spot.x, spot.y) + 5.0;
        Vec3::new(spot.x, height_m, spot.y)
    }

    fn own(&self) -> &Sub {
        &self.battle.subs[PLAYER]
    }
}

fn able(order: Order) -> Bot {
    Bot {
        order,
        ..Bot::new(Skill::Able, 1)
    }
}
