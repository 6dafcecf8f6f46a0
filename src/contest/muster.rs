//! Where things start: the boats at their homes, the crates and the prize, and a boat that comes back.

use glam::{Vec2, Vec3};

use super::{Contest, Mode, SEATS, Signals, Standing, TEAM_BOATS, team_of};
use crate::bots::{Bot, Skill};
use crate::combat::{Battle, Crate, Prize, Sub, Supply, Team};
use crate::maths::{Dice, bearing_of};
use crate::sea::{Place, Stats};

/// Where a team's boats lie, to starboard of its home and ahead of it.
const STATIONS_M: [(f32, f32); TEAM_BOATS] = [(0.0, 0.0), (-14.0, 6.0), (14.0, 6.0), (28.0, 0.0)];
const CRATE_HEIGHT_M: f32 = 5.0;
/// The prize is put out with this much clear water all round it.
const PRIZE_BERTH_M: f32 = 8.0;
/// A boat comes back masked if an enemy is this near.
const AMBUSH_M: f32 = 110.0;

impl Contest {
    /// Puts the teams at a map's bases and the crates out, and gives each boat a captain.
    pub fn muster(
        place: &Place,
        mode: Mode,
        seats: [(Stats, Skill); SEATS],
        seed: u64,
    ) -> (Battle, Self) {
        let mut dice = Dice::new(seed, "muster");
        let mut battle = Battle::new(place);
        let mut bots = Vec::with_capacity(SEATS);
        let homes = [0, 1].map(|side| {
            let base = on_the_seabed(place, place.map.bases[side].0);
            base.with_y(base.y * 0.55)
        });
        for (seat, (stats, skill)) in seats.into_iter().enumerate() {
            let team = team_of(seat);
            let sub = launch(&battle, place, homes, (seat, team, stats), &mut dice);
            battle.subs.push(sub);
            bots.push(Bot::new(skill, dice.bits().into()));
        }
        battle.homes = Some(homes);
        battle.crates.extend(crates(place));
        battle.prize = (mode == Mode::Salvage).then(|| Prize::new(prize_berth(place), None));
        let contest = Self {
            standing: Standing::new(mode),
            bots,
            is_bot: [true; SEATS],
            signals: Signals::default(),
        };
        (battle, contest)
    }
}

fn on_the_seabed(place: &Place, spot: Vec2) -> Vec3 {
    Vec3::new(spot.x, place.seabed.height(spot.x, spot.y), spot.y)
}

/// A sound boat at its seat's station, facing the other team's home.
fn launch(
    battle: &Battle,
    place: &Place,
    homes: [Vec3; 2],
    (seat, team, stats): (usize, Team, Stats),
    dice: &mut Dice,
) -> Sub {
    let [home, other] = [team, team.other()].map(|team| homes[team as usize]);
    let ahead = (other - home).with_y(0.0).normalize_or(Vec3::X);
    let (abeam_m, ahead_m) = STATIONS_M[seat % TEAM_BOATS];
    let station = home + ahead.cross(Vec3::Y) * abeam_m + ahead * ahead_m;
    // Where a station is foul, ever further spots are tried.
    let is_free = |point: &Vec3| {
        point.y < -4.0
            && place.way_back(*point) == Vec3::ZERO
            && place.escape(*point, stats.length_m / 2.0 + 1.0).is_none()
            && (battle.subs.iter().filter(|sub| sub.is_afloat()))
                .all(|sub| sub.boat.position.distance(*point) > stats.length_m + 1.0)
    };
    let position = (0..200u8)
        .map(|tries| station + dice.in_ball() * (2.0 + f32::from(tries) * 0.3))
        .find(is_free);
    Sub::new(team, stats, position.unwrap_or(station), bearing_of(ahead))
}

/// Gives a sunk captain a new boat at home. They keep their record.
pub fn relaunch(battle: &mut Battle, seat: usize, place: &Place) {
    let Some(homes) = battle.homes else { return };
    let wreck = &battle.subs[seat];
    let mut dice = Dice::new(battle.tick.into(), "relaunch");
    let boat = (seat, wreck.team, wreck.stats.clone());
    let sub = launch(battle, place, homes, boat, &mut dice);
    let is_masked = battle.subs.iter().any(|foe| {
        foe.team != sub.team
            && foe.is_afloat()
            && foe.boat.position.distance(sub.boat.position) < AMBUSH_M
    });
    battle.subs[seat] = Sub {
        is_masked,
        tally: wreck.tally,
        ..sub
    };
}

/// The two that are furthest from the middle hold repairs, so mending means leaving the fight.
fn crates(place: &Place) -> impl Iterator<Item = Crate> {
    let map = &place.map;
    let middle = map.bases[0].0.midpoint(map.bases[1].0);
    map.crates.iter().map(move |spot| {
        let further =
            (map.crates.iter()).filter(|other| other.0.distance(middle) > spot.0.distance(middle));
        Crate {
            position: on_the_seabed(place, spot.0) + Vec3::Y * CRATE_HEIGHT_M,
            supply: if further.count() < 2 {
                Supply::Repair
            } else {
                Supply::Ammo
            },
            wait_ticks: 0,
        }
    })
}

/// Where the prize is put out: the open water nearest to the middle that is as far from either home.
pub fn prize_berth(place: &Place) -> Vec3 {
    let [one, other] = [0, 1].map(|side| place.map.bases[side].0);
    let (middle, across) = (
        one.midpoint(other),
        (other - one).perp().normalize_or_zero(),
    );
    let spots = (0..24u8)
        .flat_map(|step| [1.0, -1.0].map(|side| middle + across * side * 5.0 * f32::from(step)));
    spots
        .flat_map(|spot| [0.0, 4.0, -4.0, 8.0].map(|up_m| place.midwater(spot) + Vec3::Y * up_m))
        .find(|point| point.y < -PRIZE_BERTH_M && place.escape(*point, PRIZE_BERTH_M).is_none())
        .unwrap_or_else(|| place.midwater(middle))
}
