//! The autopilot in a mission: a bot that follows the objective, as a player does.

mod duel;
mod rescue;

use glam::{Vec3, Vec3Swizzles};

use super::runner::MissionRunner;
use super::script::{Condition, StatKind};
use crate::base::maths::{TICK_S, bearing_of, wrap_rad};
use crate::sim::Tune;
use crate::sim::bots::{Bot, NavGrid, Order};
use crate::sim::combat::{Battle, PLAYER, ShipKind, Target, Team, intercept_point};
use crate::sim::sea::{Controls, World};
use duel::{Duel, Move};
pub use rescue::come_alongside;

/// How long the autopilot leaves a tutorial's instruction on screen before it obeys.
const READING_TICKS: u32 = 150;
/// How long it takes to key a word: about as long as a beginner.
const KEYING_TICKS: u32 = 300;
/// How often it looks to see whether its friends need their order again.
const REMINDING_TICKS: u32 = 900;
/// How long it looks from the bow, when it is asked to.
const LOOKING_TICKS: u32 = 180;
/// In a duel it turns on another boat that is this near.
const PESTERED_M: f32 = 40.0;
/// It keeps this near to a friend that moves, and to one on the seabed.
const ESCORT_M: f32 = 60.0;
const STATION_GUARD_M: f32 = 30.0;
/// It breaks off a fight this far from that station, until it is this near again.
const STATION_LEASH_M: [f32; 2] = [55.0, 30.0];
/// It closes to this range before it stops to use the periscope.
const CLOSE_TO_M: f32 = 170.0;
const SCOPE_TURN_RAD_PER_S: f32 = 0.9;
const SCOPE_RANGE_M: f32 = 260.0;

/// The autopilot's controls for the coming tick.
pub fn steer(
    bot: &mut Bot,
    runner: &MissionRunner,
    battle: &Battle,
    world: &World,
    nav_grid: &NavGrid,
) -> Controls {
    if runner.script.periscope_only {
        return aim_periscope(battle);
    }
    if let Some(duel) = duel(runner, battle, world) {
        let next_move = duel.next_move();
        bot.order = match next_move {
            Move::SailTo(point) => Order::Race(point),
            Move::Steer(_) => Order::Hold,
        };
        let controls = bot.think(battle.perception(PLAYER), world, nav_grid);
        let is_chased = battle.perception(PLAYER).chasing_torpedo().is_some();
        let chosen = match next_move {
            Move::SailTo(_) => controls,
            Move::Steer(chosen) => chosen,
        };
        return Controls {
            fire: matches!(next_move, Move::Steer(_)) && chosen.fire && !is_chased,
            toggle_mask: is_chased != battle.subs[PLAYER].is_masked,
            ..chosen
        };
    }
    if let Some(castaway) = runner.wanted_castaway(battle) {
        bot.order = Order::Race(castaway);
        let controls = bot.think(battle.perception(PLAYER), world, nav_grid);
        return come_alongside(&battle.subs[PLAYER], castaway).unwrap_or(controls);
    }
    let is_surface_ship = |target| matches!(target, Target::Ship(index) if battle.ships[index].kind != ShipKind::Relay);
    let is_friend = |target| {
        battle
            .afloat(target)
            .is_some_and(|(team, ..)| team == Team::Blue)
    };
    let until = &runner.objective().until;
    let deed = asked_deed(until, runner, battle);
    let view = runner.objective_view(battle);
    let position = battle.subs[PLAYER].boat.position;
    let quietly = runner.music == Some(Tune::Stealth);
    let is_timed = runner.objective().too_late.is_some();
    bot.order = match (until, runner.marked_target(battle), view.marker) {
        (Condition::Reach(_), _, Some(point)) if is_timed && !quietly => Order::Race(point),
        (Condition::Near(..), _, Some(point)) | (_, None, Some(point)) => {
            Order::GoTo { point, quietly }
        }
        (_, Some((target @ Target::Ship(_), at)), _)
            if is_friend(target) && !is_surface_ship(target) =>
        {
            let point = at + Vec3::Y * 10.0;
            let is_fetched = bot.order == Order::Race(point);
            if at.distance(position) > STATION_LEASH_M[usize::from(is_fetched)] {
                Order::Race(point)
            } else {
                Order::Guard {
                    point,
                    radius_m: STATION_GUARD_M,
                }
            }
        }
        (_, Some((target, at)), _) if is_friend(target) => Order::Guard {
            point: at.with_y(-14.0),
            radius_m: ESCORT_M,
        },
        (_, Some((target, at)), _)
            if is_surface_ship(target) && at.distance(position) > CLOSE_TO_M =>
        {
            Order::GoTo {
                point: at.with_y(-6.0),
                quietly: false,
            }
        }
        (_, Some((target, _)), _) if is_surface_ship(target) => Order::Periscope,
        (_, Some((target, at)), _) => Order::Attack(target, at),
        (Condition::Morse(_), ..) => Order::Hold,
        _ if deed.is_some() => Order::Hold,
        _ if quietly && !runner.objective().unmarked => Order::GoTo {
            point: position,
            quietly,
        },
        _ => Order::Fight,
    };
    let controls = bot.think(battle.perception(PLAYER), world, nav_grid);
    deed.filter(|_| runner.objective_ticks() > READING_TICKS)
        .and_then(|(stat, is_wanted)| controls_for(stat, is_wanted, battle))
        .unwrap_or(controls)
}

/// The duel that the objective asks for, if it is with a boat that the mission itself commands.
fn duel<'a>(runner: &'a MissionRunner, battle: &'a Battle, world: &'a World) -> Option<Duel<'a>> {
    let subject = (runner.conditions(battle)).nearest_subject(&runner.objective().until);
    let Some((Target::Sub(id), _)) = subject else {
        return None;
    };
    let boss = runner.forces.scripted_boat(id)?;
    let at = battle.subs[PLAYER].boat.position;
    let is_pestered = battle.contacts(Team::Blue).iter().any(|contact| {
        matches!(contact.target, Target::Sub(other) if other != id)
            && contact.is_live
            && contact.position.distance(at) < PESTERED_M
    });
    (!is_pestered || boss.attack.is_some_and(|attack| attack.is_threat())).then_some(Duel {
        boss,
        enemy: &battle.subs[id],
        battle,
        world,
    })
}

/// The deed that a condition waits for, and whether it is to be done or to be stopped. Of several,
/// the first that is not yet as it should be.
fn asked_deed(
    condition: &Condition,
    runner: &MissionRunner,
    battle: &Battle,
) -> Option<(StatKind, bool)> {
    match condition {
        Condition::Did(stat) | Condition::Doing(stat) => Some((*stat, true)),
        Condition::Not(inner) => {
            asked_deed(inner, runner, battle).map(|(stat, is_wanted)| (stat, !is_wanted))
        }
        Condition::All(parts) => (parts.iter())
            .filter_map(|part| Some((part, asked_deed(part, runner, battle)?)))
            .min_by_key(|(part, _)| runner.conditions(battle).is_met(part))
            .map(|(_, deed)| deed),
        _ => None,
    }
}

fn asks_for(condition: &Condition, deed: StatKind) -> bool {
    match condition {
        Condition::Did(stat) | Condition::Doing(stat) => *stat == deed,
        Condition::All(parts) => parts.iter().any(|part| asks_for(part, deed)),
        _ => false,
    }
}

/// Whether it presses the view's switch: once to look from the bow, and once to come back.
pub fn switches_view(runner: &MissionRunner) -> bool {
    [READING_TICKS, READING_TICKS + LOOKING_TICKS].contains(&runner.objective_ticks())
        && runner.cutscene.is_none()
        && asks_for(&runner.objective().until, StatKind::Bow)
}

/// The word that the objective asks for, in the one tick when the autopilot finishes keying it. Once
/// it has given friends an order, it renews that whenever it has lapsed.
pub fn message(runner: &MissionRunner) -> Option<String> {
    let ticks = runner.objective_ticks();
    if ticks % REMINDING_TICKS != KEYING_TICKS || runner.cutscene.is_some() {
        return None;
    }
    let stats = &runner.stats;
    let has_lapsed = stats.count(StatKind::Order) > 0 && !stats.is_doing(StatKind::Order);
    match &runner.objective().until {
        Condition::Morse(word) => Some(word.get_ref().to_ascii_uppercase()),
        until => (has_lapsed || asks_for(until, StatKind::Order)).then(|| "FLW".into()),
    }
}

/// The controls that make a statistic come true, or false, if the player can cause that.
fn controls_for(stat: StatKind, is_wanted: bool, battle: &Battle) -> Option<Controls> {
    let perception = battle.perception(PLAYER);
    let idle = Controls::default();
    let boat = &perception.own.boat;
    Some(match stat {
        StatKind::Mask => Controls {
            toggle_mask: is_wanted != perception.own.is_masked,
            ..idle
        },
        StatKind::Below => Controls {
            ballast: if is_wanted { -1.0 } else { 1.0 },
            ..idle
        },
        _ if !is_wanted => idle,
        StatKind::Ahead => Controls {
            throttle: 1.0,
            ..idle
        },
        StatKind::Fire => Controls { fire: true, ..idle },
        StatKind::Ping => Controls { ping: true, ..idle },
        StatKind::Surface | StatKind::Aired => Controls {
            ballast: 1.0,
            toggle_mask: perception.own.is_masked,
            ..idle
        },
        StatKind::Periscope => Controls {
            ballast: (-4.0 - boat.position.y).clamp(-1.0, 1.0),
            periscope: Some(boat.bearing_rad),
            ..idle
        },
        StatKind::Homing => {
            let ways = perception
                .contacts()
                .iter()
                .map(|contact| contact.position - boat.position);
            let way = ways
                .min_by(|a, b| a.length().total_cmp(&b.length()))
                .unwrap_or(boat.forward());
            let rudder = wrap_rad(bearing_of(way) - boat.bearing_rad) * 2.0 - boat.turn_rad_per_s;
            let throttle = if way.length() > 35.0 { 0.7 } else { 0.0 };
            Controls {
                rudder,
                throttle,
                ballast: way.y * 0.1,
                lock: true,
                ping: perception.contacts().is_empty(),
                ..idle
            }
        }
        StatKind::Supplied
        | StatKind::Hurt
        | StatKind::Found
        | StatKind::Message
        | StatKind::Bow
        | StatKind::Parried
        | StatKind::Lit
        | StatKind::Order => return None,
    })
}

/// Turns the periscope to lead the nearest ship that is not already doomed, and fires.
fn aim_periscope(battle: &Battle) -> Controls {
    let perception = battle.perception(PLAYER);
    let from = perception.own.boat.position;
    let scope_rad = perception.own.periscope.unwrap_or(0.0);
    let turn_to = |aim: Vec3| wrap_rad(bearing_of(aim - from) - scope_rad);
    let is_doomed = |target: Target, hull_fraction: f32, aim: Vec3| {
        let Target::Ship(index) = target else {
            return true;
        };
        let way = (aim - from).xz().normalize_or_zero();
        let on_the_way = perception
            .torpedoes()
            .filter(|torpedo| torpedo.heading.xz().normalize_or_zero().dot(way) > 0.997);
        on_the_way.count() as f32 * perception.own.stats.damage
            >= hull_fraction * battle.ships[index].kind.hull()
    };
    let aims = perception
        .contacts()
        .iter()
        .filter(|contact| contact.is_live)
        .filter_map(|contact| {
            let aim = intercept_point(from, contact.position, contact.velocity);
            (aim.distance(from) < SCOPE_RANGE_M && !is_doomed(contact.target, contact.health, aim))
                .then_some(aim)
        });
    let effort = |aim: &Vec3| aim.distance(from) + turn_to(*aim).abs() * 80.0;
    let turn = aims
        .min_by(|a, b| effort(a).total_cmp(&effort(b)))
        .map(turn_to);
    let most = SCOPE_TURN_RAD_PER_S * TICK_S;
    Controls {
        periscope: Some(scope_rad + turn.unwrap_or(0.0).clamp(-most, most)),
        fire: turn.is_some_and(|turn| turn.abs() < most),
        ..Controls::default()
    }
}
