//! The autopilot in a mission: a bot that follows the objective, as a player does.

use glam::{Vec3, Vec3Swizzles};

use super::runner::MissionRunner;
use super::script::{Condition, StatKind};
use crate::base::maths::{TICK_S, bearing_of, wrap_rad};
use crate::sim::Tune;
use crate::sim::bots::{Bot, NavGrid, Order};
use crate::sim::combat::{Battle, PLAYER, ShipKind, Target, Team, intercept_point};
use crate::sim::sea::{Controls, World};

/// How long the autopilot leaves a tutorial's instruction on screen before it obeys.
const READING_TICKS: u32 = 150;
/// How long it takes to key a word: about as long as a beginner.
const KEYING_TICKS: u32 = 300;
const ESCORT_M: f32 = 60.0;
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
    let is_surface_ship = |target| matches!(target, Target::Ship(index) if battle.ships[index].kind != ShipKind::Relay);
    let is_friend = |target| {
        battle
            .afloat(target)
            .is_some_and(|(team, ..)| team == Team::Blue)
    };
    let until = &runner.objective().until;
    let view = runner.objective_view(battle);
    let position = battle.subs[PLAYER].boat.position;
    let quietly = runner.music == Some(Tune::Stealth);
    bot.order = match (until, runner.marked_target(battle), view.marker) {
        (Condition::Near(..), _, Some(point)) | (_, None, Some(point)) => {
            Order::GoTo { point, quietly }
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
        (Condition::Did(_) | Condition::Morse(_), ..) => Order::Hold,
        _ if quietly && !runner.objective().unmarked => Order::GoTo {
            point: position,
            quietly,
        },
        _ => Order::Fight,
    };
    let controls = bot.think(battle.perception(PLAYER), world, nav_grid);
    match until {
        Condition::Did(stat) if runner.objective_ticks() > READING_TICKS => {
            controls_for(*stat, battle).unwrap_or(controls)
        }
        _ => controls,
    }
}

/// The word that the objective asks for, in the one tick when the autopilot finishes keying it.
pub fn message(runner: &MissionRunner) -> Option<String> {
    match &runner.objective().until {
        Condition::Morse(word)
            if runner.objective_ticks() == KEYING_TICKS && runner.cutscene.is_none() =>
        {
            Some(word.get_ref().to_ascii_uppercase())
        }
        _ => None,
    }
}

/// The controls that make a statistic come true, if the player can cause it.
fn controls_for(stat: StatKind, battle: &Battle) -> Option<Controls> {
    let perception = battle.perception(PLAYER);
    let idle = Controls::default();
    let boat = &perception.own.boat;
    Some(match stat {
        StatKind::Ahead => Controls {
            throttle: 1.0,
            ..idle
        },
        StatKind::Fire => Controls { fire: true, ..idle },
        StatKind::Ping => Controls { ping: true, ..idle },
        StatKind::Mask => Controls {
            toggle_mask: true,
            ..idle
        },
        StatKind::Surface => Controls {
            ballast: 1.0,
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
        StatKind::Supplied | StatKind::Hurt | StatKind::Found | StatKind::Message => return None,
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
