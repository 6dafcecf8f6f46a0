//! Spawning: where the boats, the crates and the prize start, and where a sunk boat comes back.

use glam::{Vec2, Vec3};

use super::muster::Muster;
use super::{MatchMode, SEATS, Seat, TEAM_BOATS};
use crate::base::maths::{Rng, bearing_of};
use crate::sim::bots::{Bot, Skill};
use crate::sim::combat::{Battle, Crate, Prize, Sub, Supply, Team};
use crate::sim::sea::{BoatStats, World};

const CRATE_HEIGHT_M: f32 = 5.0;
/// The prize spawns with this much clear water all round it.
const PRIZE_CLEARANCE_M: f32 = 8.0;
/// A boat respawns masked if an enemy is this near.
const AMBUSH_M: f32 = 110.0;
/// In a face-off, each team has come this share of the way to the other's home.
const FACE_OFF_SHARE: f32 = 0.33;

/// The battle as a match starts, and a bot for each seat.
pub fn battle_and_bots(
    world: &World,
    mode: MatchMode,
    seats: [(BoatStats, Skill); SEATS],
    seed: u64,
) -> (Battle, Vec<Bot>) {
    let mut rng = Rng::new(seed, "muster");
    let mut battle = Battle::new(world);
    let mut bots = Vec::with_capacity(SEATS);
    let homes = [0, 1].map(|side| {
        let base = world.map.bases[side].0;
        Vec3::new(base.x, world.height_in_column(base, 0.55), base.y)
    });
    let musters = Muster::choose(world, mode, homes, &mut rng);
    for (seat, (stats, skill)) in Seat::ALL.into_iter().zip(seats) {
        let team = seat.team();
        let sub = spawn_sub(
            &battle,
            world,
            musters[team as usize],
            (seat, team, stats),
            &mut rng,
        );
        battle.subs.push(sub);
        bots.push(Bot::new(skill, rng.next_u32().into()));
    }
    battle.homes = Some(homes);
    battle.hazards.crates.extend(crates(world));
    battle.prize = (mode == MatchMode::Salvage).then(|| Prize::new(prize_spawn_point(world), None));
    (battle, bots)
}

/// Puts the teams of a new match face to face between their homes, for a benchmark that has no time
/// for the hunt.
pub fn face_off(battle: &mut Battle, world: &World) {
    let Some([blue, red]) = battle.homes else {
        return;
    };
    let rng = &mut Rng::new(0, "face-off");
    let musters = [(blue, red), (red, blue)]
        .map(|(home, other)| Muster::facing(home.lerp(other, FACE_OFF_SHARE), other));
    for seat in Seat::ALL {
        let boat = (seat, seat.team(), battle.subs[seat.sub()].stats.clone());
        let muster = musters[seat.team() as usize];
        battle.subs[seat.sub()] = spawn_sub(battle, world, muster, boat, rng);
    }
}

fn on_the_seabed(world: &World, spot: Vec2) -> Vec3 {
    Vec3::new(spot.x, world.seabed.height(spot.x, spot.y), spot.y)
}

/// An undamaged boat at its seat's station in a muster.
fn spawn_sub(
    battle: &Battle,
    world: &World,
    muster: Muster,
    (seat, team, stats): (Seat, Team, BoatStats),
    rng: &mut Rng,
) -> Sub {
    let station = muster.station(seat.index() % TEAM_BOATS);
    // If the spawn point is blocked, random points ever further from it are tried.
    let is_free = |point: &Vec3| {
        point.y < -4.0
            && world.offset_to_bounds(*point) == Vec3::ZERO
            && world
                .sphere_push_out(*point, stats.length_m / 2.0 + 1.0)
                .is_none()
            && (battle.subs.iter().filter(|sub| sub.is_afloat()))
                .all(|sub| sub.boat.position.distance(*point) > stats.length_m + 1.0)
    };
    let position = (0..200u8)
        .map(|tries| station + rng.in_ball() * (2.0 + f32::from(tries) * 0.3))
        .find(is_free);
    Sub::new(
        team,
        stats,
        position.unwrap_or(station),
        bearing_of(muster.ahead),
    )
}

/// Gives a sunk captain a new boat at home. They keep their combat stats.
#[cold]
pub fn respawn(battle: &mut Battle, seat: Seat, world: &World) {
    let Some(homes) = battle.homes else { return };
    let wreck = &battle.subs[seat.sub()];
    let mut rng = Rng::new(battle.tick.into(), "relaunch");
    let boat = (seat, wreck.team, wreck.stats.clone());
    let [home, other] = [wreck.team, wreck.team.other()].map(|team| homes[team as usize]);
    let sub = spawn_sub(battle, world, Muster::facing(home, other), boat, &mut rng);
    let is_masked = battle.subs.iter().any(|enemy| {
        enemy.team != sub.team
            && enemy.is_afloat()
            && enemy.boat.position.distance(sub.boat.position) < AMBUSH_M
    });
    battle.subs[seat.sub()] = Sub {
        is_masked,
        combat_stats: wreck.combat_stats,
        ..sub
    };
}

/// The two crates furthest from the middle hold repairs, so mending means leaving the fight.
fn crates(world: &World) -> impl Iterator<Item = Crate> {
    let map = &world.map;
    let middle = map.bases[0].0.midpoint(map.bases[1].0);
    map.crates.iter().map(move |spot| {
        let further =
            (map.crates.iter()).filter(|other| other.0.distance(middle) > spot.0.distance(middle));
        Crate {
            position: on_the_seabed(world, spot.0) + Vec3::Y * CRATE_HEIGHT_M,
            supply: if further.count() < 2 {
                Supply::Repair
            } else {
                Supply::Ammo
            },
            respawn_ticks: 0,
        }
    })
}

/// The open water nearest to the middle that is equally far from both homes.
pub fn prize_spawn_point(world: &World) -> Vec3 {
    let [one, other] = [0, 1].map(|side| world.map.bases[side].0);
    let middle = one.midpoint(other);
    let across = (other - one).perp().normalize_or_zero();
    let spots = (0..24u8)
        .flat_map(|step| [1.0, -1.0].map(|side| middle + across * side * 5.0 * f32::from(step)));
    spots
        .flat_map(|spot| [0.0, 4.0, -4.0, 8.0].map(|up_m| world.midwater(spot) + Vec3::Y * up_m))
        .find(|point| {
            point.y < -PRIZE_CLEARANCE_M
                && world.sphere_push_out(*point, PRIZE_CLEARANCE_M).is_none()
        })
        .unwrap_or_else(|| world.midwater(middle))
}
