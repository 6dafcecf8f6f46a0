//! Places all that is neither a boat nor a ship: weapons, crates, the beacon and the prize.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::placer::Placer;
use crate::base::maths::{bearing_of, cycle_phase, rotation};
use crate::sim::combat::{Battle, PLAYER, SubId, Supply, Team};
use crate::sim::mission::PlaySession;

/// Measures of the models: the tow line's length, and the depth of the middle of a team's home.
const TOWLINE_M: f32 = 4.0;
const HOME_DEPTH_M: f32 = 35.0;
/// A loose prize is drawn this much larger, to be seen from afar.
const LOOSE_SCALE: f32 = 2.0;

/// Something other than a boat or a ship.
#[derive(Clone, Copy)]
enum Prop {
    Torpedo,
    Homing,
    Mine,
    LaidMine,
    Charge,
    Repair,
    Ammo,
    Beacon,
    Prize,
    Towline,
    BlueHome,
    RedHome,
}

impl Prop {
    fn place(self, placer: &mut Placer, at: Vec3, scale: f32, turn: &dyn Fn() -> Quat) {
        placer.prop(self as usize, at, scale, turn);
    }
}

/// In the order of [`Prop`]. Their meshes come first.
pub const PROP_MODELS: [&str; 12] = [
    "torpedo",
    "homing",
    "mine",
    "laid-mine",
    "charge",
    "crate-repair",
    "crate-ammo",
    "beacon",
    "prize",
    "towline",
    "home-blue",
    "home-red",
];

/// Places the props of a salvage race: the prize, its tow line and the teams' homes.
#[inline(never)]
fn salvage_props(battle: &Battle, at: Vec3, turning: &dyn Fn() -> Quat, placer: &mut Placer) {
    if let Some((_, tug)) = battle.tug() {
        let line = tug.hitch() - at;
        let turn = rotation(Vec3::Y, -bearing_of(line));
        let along = Quat::from_rotation_arc(
            Vec3::NEG_Z,
            (turn.inverse() * line).normalize_or(Vec3::NEG_Z),
        );
        Prop::Prize.place(placer, at, 1.0, &|| turn);
        Prop::Towline.place(placer, at, line.length() / TOWLINE_M, &|| turn * along);
    } else {
        Prop::Prize.place(placer, at, LOOSE_SCALE, turning);
    }
    let homes = battle.homes.into_iter().flatten();
    for (home, prop) in homes.zip([Prop::BlueHome, Prop::RedHome]) {
        prop.place(placer, home.with_y(-HOME_DEPTH_M), 1.0, &|| Quat::IDENTITY);
    }
}

/// Where the objective's beacon is, if it has one.
pub fn beacon(session: &PlaySession) -> Option<Vec3> {
    // Only a mission has one, so a battle's frame need not ask.
    if session.scoreboard().is_some() {
        return None;
    }
    session.objective().filter(|it| it.has_beacon)?.marker
}

/// Places them all, the most important first.
pub fn place_props(session: &PlaySession, watched: SubId, placer: &mut Placer) {
    let battle = &session.battle;
    let tick = battle.tick;
    let spun =
        |axis: Vec3, period_ticks: u32| rotation(axis, cycle_phase(tick, period_ticks) * TAU);
    let turning = || spun(Vec3::Y, 300);
    if let Some(prize) = &battle.prize {
        salvage_props(battle, prize.position, &turning, placer);
    }
    if let Some(at) = beacon(session) {
        Prop::Beacon.place(placer, at, 1.0, &turning);
    }
    for torpedo in battle.torpedoes.iter() {
        let prop = if torpedo.is_homing {
            Prop::Homing
        } else {
            Prop::Torpedo
        };
        let turn = || Quat::from_rotation_arc(Vec3::NEG_Z, torpedo.heading) * spun(Vec3::Z, 11);
        prop.place(placer, torpedo.position, 1.0, &turn);
    }
    for charge in battle.hazards.charges.iter() {
        Prop::Charge.place(placer, charge.position, 1.0, &|| {
            turning() * spun(Vec3::X, 70)
        });
    }
    for mine in battle.perception(watched).laid_mines() {
        if mine.team == Team::Red {
            placer.mine(Prop::LaidMine as usize, mine.position, &turning);
        } else {
            Prop::LaidMine.place(placer, mine.position, 1.0, &turning);
        }
    }
    // The near mines first: they are the ones that matter.
    let eye = placer.camera.position;
    for is_near in [true, false] {
        for mine in battle.hazards.mines.iter() {
            if (mine.position.distance_squared(eye) < 45.0 * 45.0) == is_near {
                placer.mine(Prop::Mine as usize, mine.position, &|| Quat::IDENTITY);
            }
        }
    }
    for supply in battle.perception(PLAYER).crates() {
        let prop = if supply.supply == Supply::Repair {
            Prop::Repair
        } else {
            Prop::Ammo
        };
        prop.place(placer, supply.position, 1.0, &turning);
    }
}
