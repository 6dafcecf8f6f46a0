//! A mission's forces: putting them in the water, and giving their captains orders.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::script::{Duty, Force, Grade, Graded, Kind, Name, PLAYER_NAME, RouteEnd, Script};
use super::{Orders, PLAYER};
use crate::bots::{Bot, Chart, Order, Skill};
use crate::combat::{Battle, Crate, Happening, Mine, Ship, Sub, Target, Team};
use crate::content::{Mistake, Storage};
use crate::fleet::Design;
use crate::maths::{Dice, Digest, Limit, bearing_of};
use crate::sea::{Controls, Place};

/// The most mines in the water at once.
pub const MAX_MINES: usize = 64;
/// What an enemy boat keeps of its hull, of its torpedoes' damage and of its rate of fire.
const ENEMY_HULL: Graded<f32> = Graded([0.6, 0.65, 0.75]);
const ENEMY_DAMAGE: Graded<f32> = Graded([0.38, 0.42, 0.55]);
const ENEMY_RATE: Graded<f32> = Graded([0.7, 0.75, 0.9]);
const SKILLS: Graded<Grade> = Graded([Grade::Green, Grade::Able, Grade::Ace]);
/// Scattered mines keep this far from each other, so that a boat can pass between.
const MINE_SPACING_M: f32 = 13.0;
const WAYPOINT_M: f32 = 14.0;
/// A ship that leaves sails on this far, well out of sight.
const OFFING_M: f32 = 3000.0;
/// A strike sinks one hull in this many ticks.
const STRIKE_TICKS: u32 = 50;

/// Where something is, sunk or not, and its bearing.
pub fn pose(battle: &Battle, target: Target) -> (Vec3, f32) {
    match target {
        Target::Sub(index) => (
            battle.subs[index].boat.position,
            battle.subs[index].boat.bearing_rad,
        ),
        Target::Ship(index) => (
            battle.ships[index].position,
            battle.ships[index].bearing_rad,
        ),
    }
}

/// A force that is in the water.
#[derive(Clone, Debug, Default)]
struct Muster {
    subs: Range<usize>,
    ships: Range<usize>,
    /// For a ship that leaves, the leg at which it has got away.
    away_leg: Option<usize>,
    is_struck: bool,
}

#[derive(Clone, Debug)]
struct Captain {
    bot: Bot,
    force: usize,
    duty: Duty,
    post: Vec3,
    leg: usize,
}

/// Every force of a mission, spawned or not.
#[derive(Clone, Debug)]
pub struct Forces {
    /// Each kind of boat that may appear, by its id.
    pub designs: Vec<(String, Design)>,
    /// For each boat but the player's, its place in `designs`.
    pub looks: Vec<usize>,
    musters: Vec<(String, Option<Muster>)>,
    /// For each boat but the player's.
    captains: Vec<Captain>,
    difficulty: u8,
    dice: Dice,
}

impl Forces {
    /// Reads their boats. None is in the water yet.
    pub fn new(script: &Script, orders: &Orders, storage: &dyn Storage) -> Result<Self, Mistake> {
        let mut designs: Vec<(String, Design)> = Vec::new();
        for id in script.boats().map(Name::get_ref) {
            if designs.iter().all(|(known, _)| known != id) {
                designs.push((id.clone(), Design::load(storage, id)?));
            }
        }
        let forces = script
            .forces
            .iter()
            .map(|force| (force.name.get_ref().clone(), None));
        let player = Muster {
            subs: PLAYER..PLAYER + 1,
            ..Muster::default()
        };
        Ok(Self {
            designs,
            looks: Vec::new(),
            musters: forces.chain([(PLAYER_NAME.into(), Some(player))]).collect(),
            captains: Vec::new(),
            difficulty: orders.difficulty,
            dice: Dice::new(orders.seed, "forces"),
        })
    }

    fn index(&self, name: &Name) -> Option<usize> {
        self.musters
            .iter()
            .position(|(known, _)| known == name.get_ref())
    }

    fn muster(&self, name: &Name) -> Option<&Muster> {
        self.musters[self.index(name)?].1.as_ref()
    }

    /// Whether a force has appeared.
    pub fn is_spawned(&self, name: &Name) -> bool {
        self.muster(name).is_some()
    }

    /// The places of a force's boats in the battle.
    pub fn subs(&self, name: &Name) -> Range<usize> {
        self.muster(name).map_or(0..0, |muster| muster.subs.clone())
    }

    /// A force's boats and ships, sunk or not.
    pub fn members(&self, name: &Name) -> impl Iterator<Item = Target> + use<> {
        let Muster { subs, ships, .. } = self.muster(name).cloned().unwrap_or_default();
        subs.map(Target::Sub).chain(ships.map(Target::Ship))
    }

    /// Whether one of a force is a ship that has come to the end of its route.
    pub fn has_arrived(&self, name: &Name, target: Target, battle: &Battle) -> bool {
        let Target::Ship(index) = target else {
            return false;
        };
        let ship = &battle.ships[index];
        match self.muster(name).and_then(|muster| muster.away_leg) {
            Some(leg) => ship.is_afloat() && ship.leg >= leg,
            None => ship.route.len() > 1 && ship.has_arrived(),
        }
    }

    /// Which of a force is afloat and nearest to a point, and where it is.
    pub fn nearest(&self, name: &Name, to: Vec3, battle: &Battle) -> Option<(Target, Vec3)> {
        let afloat = self
            .members(name)
            .filter(|&target| battle.afloat(target).is_some());
        let placed = afloat.map(|target| (target, pose(battle, target).0));
        placed.min_by(|a, b| {
            a.1.distance_squared(to)
                .total_cmp(&b.1.distance_squared(to))
        })
    }

    /// The share that is left of all of a force's hulls.
    pub fn soundness(&self, name: &Name, battle: &Battle) -> f32 {
        let hulls = self.members(name).map(|target| match target {
            Target::Sub(index) => Vec2::new(battle.subs[index].hull, battle.subs[index].stats.hull),
            Target::Ship(index) => {
                Vec2::new(battle.ships[index].hull, battle.ships[index].kind.hull())
            }
        });
        let Vec2 { x: left, y: whole } = hulls.sum();
        if whole > 0.0 { left / whole } else { 1.0 }
    }

    /// Puts a force in the water, unless it is there already.
    pub fn spawn(&mut self, name: &Name, script: &Script, battle: &mut Battle, place: &Place) {
        let Some(index) = self.index(name).filter(|_| !self.is_spawned(name)) else {
            return;
        };
        let force = &script.forces[index];
        let (subs, ships) = (battle.subs.len(), battle.ships.len());
        for (turn, point) in force.places(self.difficulty).enumerate() {
            let position = point.within(place);
            match &force.of {
                Kind::Boats(ids) => self.launch(
                    index,
                    force,
                    &ids[turn % ids.len()],
                    position,
                    battle,
                    place,
                ),
                Kind::Ships(kinds) => {
                    let spots = force.route.iter().map(|point| point.get_ref().spot());
                    let mut route: Vec<Vec2> = [point.spot()].into_iter().chain(spots).collect();
                    if let (RouteEnd::Leave, &[.., before, last]) = (force.then, route.as_slice()) {
                        route.push(last + (last - before).normalize_or_zero() * OFFING_M);
                    }
                    let speed = force.speed_m_per_s.map_or(4.0, |speed| *speed);
                    let mut ship = Ship::new(
                        kinds[turn % kinds.len()],
                        force.team.unwrap_or(Team::Red),
                        route,
                        speed,
                        place,
                    );
                    ship.patrols = force.then == RouteEnd::Loop;
                    ship.bearing_rad = force
                        .bearing_deg
                        .map_or(ship.bearing_rad, |degrees| degrees.to_radians());
                    ship.hull *= force.hull.map_or(1.0, |share| share.at_most(1.0));
                    battle.ships.push(ship);
                }
                Kind::Crates(supplies) => battle.crates.push(Crate {
                    position,
                    supply: supplies[turn % supplies.len()],
                    wait_ticks: 0,
                }),
                Kind::Mines => lay(position, battle),
                Kind::Minefield {
                    each,
                    spread_m: [east, south, up],
                } => {
                    let spread = Vec3::new(**east, **up, **south);
                    (0..*each.at(self.difficulty))
                        .for_each(|_| self.scatter_mine(position, spread, battle, place));
                }
            }
        }
        self.musters[index].1 = Some(Muster {
            subs: subs..battle.subs.len(),
            ships: ships..battle.ships.len(),
            away_leg: (force.then == RouteEnd::Leave).then_some(force.route.len() + 1),
            is_struck: false,
        });
    }

    fn launch(
        &mut self,
        index: usize,
        force: &Force,
        id: &Name,
        post: Vec3,
        battle: &mut Battle,
        place: &Place,
    ) {
        let look = self
            .designs
            .iter()
            .position(|(known, _)| known == id.get_ref())
            .unwrap_or(0);
        let (mut stats, team) = (
            self.designs[look].1.stats(),
            force.team.unwrap_or(Team::Red),
        );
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
                point.get_ref().within(place)
            });
        let bearing_rad = force
            .bearing_deg
            .map_or(bearing_of(facing - post), |degrees| degrees.to_radians());
        let mut sub = Sub::new(team, stats, post, bearing_rad);
        sub.boat.collide(&sub.boat.clone(), &sub.stats, place);
        battle.subs.push(sub);
        let skill = match force.skill.unwrap_or(SKILLS).at(self.difficulty) {
            Grade::Green => Skill::Green,
            Grade::Able => Skill::Able,
            Grade::Ace => Skill::Ace,
        };
        let bot = Bot::new(skill, self.dice.bits().into());
        self.captains.push(Captain {
            bot,
            force: index,
            duty: force.duty.clone(),
            post,
            leg: 0,
        });
        self.looks.push(look);
    }

    fn scatter_mine(&mut self, centre: Vec3, spread: Vec3, battle: &mut Battle, place: &Place) {
        let mut tries = (0..24).map(|_| {
            centre + spread * Vec3::from_array([(); 3].map(|()| self.dice.between(-1.0, 1.0)))
        });
        let is_free = |at: &Vec3| {
            let mines = battle.mines.iter().map(|mine| mine.position);
            let mut others = mines.chain(battle.subs.iter().map(|sub| sub.boat.position));
            at.y < -2.5
                && others.all(|other| other.distance(*at) > MINE_SPACING_M)
                && place.escape(*at, 2.0).is_none()
        };
        if let Some(position) = tries.find(is_free) {
            lay(position, battle);
        }
    }

    /// Has each of a force's boats leave a mine in its wake.
    pub fn lay_mines(&self, name: &Name, battle: &mut Battle, place: &Place) {
        for index in self.subs(name) {
            let sub = &battle.subs[index];
            let wake = sub.boat.position - sub.boat.forward() * (sub.stats.length_m / 2.0 + 8.0);
            let is_fair = battle.subs[PLAYER].capsule().distance(wake) > 10.0;
            if sub.is_afloat()
                && is_fair
                && sub.boat.speed_m_per_s() > 1.0
                && place.escape(wake, 1.5).is_none()
            {
                lay(wake, battle);
            }
        }
    }

    /// Gives a force's boats a new duty.
    pub fn order(&mut self, name: &Name, duty: &Duty) {
        self.subs(name)
            .for_each(|index| self.captains[index - 1].duty = duty.clone());
    }

    /// Dooms a force, whose hulls then blow up one after another.
    pub fn strike(&mut self, name: &Name) {
        if let Some(muster) = self
            .index(name)
            .and_then(|index| self.musters[index].1.as_mut())
        {
            muster.is_struck = true;
        }
    }

    /// Lands the next shell of any strike, at so many ticks of play.
    pub fn shell(&self, ticks: u32, battle: &mut Battle) {
        let struck = self
            .musters
            .iter()
            .filter_map(|(_, muster)| muster.as_ref().filter(|muster| muster.is_struck));
        let mut doomed = struck.flat_map(|muster| {
            muster
                .subs
                .clone()
                .map(Target::Sub)
                .chain(muster.ships.clone().map(Target::Ship))
        });
        let Some((target, hull)) =
            doomed.find_map(|target| Some((target, battle.afloat(target)?.1)))
        else {
            return;
        };
        // Shells walk along the hull, and the last sinks it.
        let beat = ticks % STRIKE_TICKS;
        if beat.is_multiple_of(20) {
            battle
                .happenings
                .push(Happening::Blast(hull.a.lerp(hull.b, beat as f32 / 40.0)));
        }
        if beat == 40 {
            battle.harm(target, 10_000.0, None);
        }
    }

    /// Has every captain choose their controls. Once it is all over, they stop.
    pub fn command(
        &mut self,
        script: &Script,
        is_over: bool,
        battle: &mut Battle,
        place: &Place,
        chart: &Chart,
    ) {
        for index in 1..=self.captains.len() {
            if is_over || !battle.subs[index].is_afloat() {
                battle.command(index, Controls::default());
                continue;
            }
            let position = battle.subs[index].boat.position;
            let Captain {
                force, post, leg, ..
            } = self.captains[index - 1];
            let order = match &self.captains[index - 1].duty {
                Duty::Fight => Order::Fight,
                Duty::Hold => Order::Hold,
                Duty::Guard(radius_m) => Order::Guard {
                    point: post,
                    radius_m: **radius_m,
                },
                Duty::Attack(quarry) => self
                    .nearest(quarry, position, battle)
                    .map_or(Order::Fight, |(target, at)| Order::Attack(target, at)),
                Duty::Patrol => {
                    let route = &script.forces[force].route;
                    let point = route[leg].get_ref().within(place);
                    if point.xz().distance(position.xz()) < WAYPOINT_M {
                        self.captains[index - 1].leg =
                            if leg + 1 < route.len() { leg + 1 } else { 0 };
                    }
                    Order::GoTo {
                        point,
                        quietly: true,
                    }
                }
            };
            let captain = &mut self.captains[index - 1];
            captain.bot.order = order;
            let controls = captain.bot.think(battle.lookout(index), place, chart);
            let is_armed = !matches!(captain.duty, Duty::Hold);
            battle.command(
                index,
                Controls {
                    fire: controls.fire && is_armed,
                    lock: controls.lock && is_armed,
                    ..controls
                },
            );
        }
    }

    /// Adds all of its state to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.dice.clone().bits());
        for (_, muster) in &self.musters {
            digest.number(
                muster
                    .as_ref()
                    .map_or(0, |muster| 1 + u32::from(muster.is_struck)),
            );
        }
        for captain in &self.captains {
            captain.bot.digest(digest);
            digest.number(captain.leg as u32);
        }
    }
}

fn lay(position: Vec3, battle: &mut Battle) {
    if battle.mines.len() < MAX_MINES {
        battle.mines.push(Mine { position });
    }
}
