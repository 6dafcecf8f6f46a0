//! Four against four: how such a battle is set up, and who has won it.

use glam::{Vec2, Vec3};

use super::{Bot, Chart, Skill};
use crate::combat::{Battle, Crate, Sub, Supply, Team};
use crate::maths::{Dice, TICKS_PER_SECOND, bearing_of};
use crate::sea::{Place, Stats};

/// The boats of a battle. The first half are blue.
pub const SEATS: usize = 8;
/// After six minutes the battle goes to the team with more of its hulls left.
pub const LIMIT_TICKS: u32 = 6 * 60 * TICKS_PER_SECOND;
/// Shares of hull that differ by less than this make a draw.
const EVEN_SHARE: f32 = 0.01;
/// Where a team's boats lie, to starboard of its base and ahead of it.
const STATIONS_M: [(f32, f32); SEATS / 2] = [(0.0, 0.0), (-14.0, 6.0), (14.0, 6.0), (28.0, 0.0)];
const CRATE_HEIGHT_M: f32 = 5.0;

/// Puts the teams at a map's bases and the crates out, and gives each boat a captain.
pub fn muster(place: &Place, seats: [(Stats, Skill); SEATS], seed: u64) -> (Battle, Vec<Bot>) {
    let mut dice = Dice::new(seed, "muster");
    let mut battle = Battle::new(place);
    let mut bots = Vec::with_capacity(SEATS);
    let over = |spot: Vec2| Vec3::new(spot.x, place.seabed.height(spot.x, spot.y), spot.y);
    for (seat, (stats, skill)) in seats.into_iter().enumerate() {
        let side = seat / STATIONS_M.len();
        let [base, other] = [side, 1 - side].map(|side| over(place.map.bases[side].0));
        let ahead = (other - base).with_y(0.0).normalize_or(Vec3::X);
        let (abeam_m, ahead_m) = STATIONS_M[seat % STATIONS_M.len()];
        let station = base.with_y(base.y * 0.55) + ahead.cross(Vec3::Y) * abeam_m + ahead * ahead_m;
        // Where a station is foul, ever further spots are tried.
        let is_free = |point: &Vec3| {
            point.y < -4.0
                && place.way_back(*point) == Vec3::ZERO
                && place.escape(*point, stats.length_m / 2.0 + 1.0).is_none()
                && battle
                    .subs
                    .iter()
                    .all(|sub| sub.boat.position.distance(*point) > stats.length_m + 1.0)
        };
        let position = (0..200u8)
            .map(|tries| station + dice.in_ball() * (2.0 + f32::from(tries) * 0.3))
            .find(is_free);
        let team = [Team::Blue, Team::Red][side];
        battle.subs.push(Sub::new(
            team,
            stats,
            position.unwrap_or(station),
            bearing_of(ahead),
        ));
        bots.push(Bot::new(skill, dice.bits().into()));
    }
    // The two crates that are furthest from the middle hold repairs, so mending means leaving the fight.
    let middle = place.map.bases[0].0.midpoint(place.map.bases[1].0);
    for spot in &place.map.crates {
        let further = place
            .map
            .crates
            .iter()
            .filter(|other| other.0.distance(middle) > spot.0.distance(middle));
        let supply = if further.count() < 2 {
            Supply::Repair
        } else {
            Supply::Ammo
        };
        battle.crates.push(Crate {
            position: over(spot.0) + Vec3::Y * CRATE_HEIGHT_M,
            supply,
            wait_ticks: 0,
        });
    }
    (battle, bots)
}

/// Plays a tick in which bots have every seat.
pub fn step(battle: &mut Battle, bots: &mut [Bot], place: &Place, chart: &Chart) {
    for (seat, bot) in bots.iter_mut().enumerate() {
        battle.command(seat, bot.think(battle.lookout(seat), place, chart));
    }
    battle.step(place);
}

/// The mean share of their hulls that a team's boats have left.
pub fn soundness(battle: &Battle, team: Team) -> f32 {
    let boats = battle.subs.iter().filter(|sub| sub.team == team);
    boats
        .clone()
        .map(|sub| sub.hull / sub.stats.hull)
        .sum::<f32>()
        / boats.count().max(1) as f32
}

/// Nothing while the battle goes on, and then its winner, if it has one.
pub fn verdict(battle: &Battle) -> Option<Option<Team>> {
    let is_afloat = |team| {
        battle
            .subs
            .iter()
            .any(|sub| sub.team == team && sub.is_afloat())
    };
    match (is_afloat(Team::Blue), is_afloat(Team::Red)) {
        (true, true) if battle.tick < LIMIT_TICKS => None,
        (true, true) => {
            let lead = soundness(battle, Team::Blue) - soundness(battle, Team::Red);
            Some((lead.abs() >= EVEN_SHARE).then_some(if lead > 0.0 {
                Team::Blue
            } else {
                Team::Red
            }))
        }
        (true, false) => Some(Some(Team::Blue)),
        (false, true) => Some(Some(Team::Red)),
        (false, false) => Some(None),
    }
}
