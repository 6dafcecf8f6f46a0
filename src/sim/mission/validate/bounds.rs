//! How far the rules of play let each quantity go, given what may be in the water.

use glam::{Vec2, Vec3Swizzles};

use super::possibilities::{
    DRIFT_M, FASTEST_M_PER_S, ForceFlags, Possibilities, WEAKEST_DAMAGE, is_target,
};
use super::variables::{Bound, Interval, Variable};
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};
use crate::sim::combat::{PERISCOPE_DEPTH_M, Ship, ShipKind, Sub, Supply, Team, Torpedo};
use crate::sim::mission::script::{Force, ForceId, ForceKind, RouteEnd, StatKind};
use crate::sim::mission::{Castaway, stats};

/// How far waves may lift or lower a boat that holds its depth.
const HEAVE_M: f32 = 3.0;
/// The current stops the fastest boat this far beyond the map.
const OFF_MAP_M: f32 = 40.0;
/// From a boat's middle to the farthest crate that it could take.
const CRATE_M: f32 = 10.0;

const NOT_SPAWNED: &str = "nothing has spawned that force by then";
const AT_PERISCOPE: &str = "with `periscope_only` the boat can only aim and fire";
const NO_TARGET: &str = "no red boat or ship has been spawned to hit";
const UNHARMED: &str = "nothing has been spawned that could harm the player";

/// The values that a variable may have at any tick of the objective.
pub fn interval(possible: &Possibilities, variable: Variable) -> Interval {
    let zero = Bound::new(0.0, "it is never below 0");
    let one = Bound::new(1.0, "it is never above 1");
    let (mut low, high) = match variable {
        Variable::ObjectiveTicks => (Bound::new(1.0, ""), Bound::NONE),
        Variable::MissionTicks => {
            let why = "the stages before it take longer than that";
            let low = Bound::new(possible.earliest_start() + 1.0, why);
            (low, Bound::NONE)
        }
        Variable::Damage => (zero, max_damage(possible)),
        Variable::Score => (zero, max_score(possible)),
        Variable::Rescued => (zero, max_rescued(possible)),
        Variable::Accuracy if possible.has_target() => (Bound::new(-1.0, ""), one),
        Variable::Accuracy => (Bound::new(-1.0, ""), Bound::new(-1.0, NO_TARGET)),
        Variable::Doing(stat) | Variable::Did(stat) | Variable::Count(stat) => {
            (zero, max_count(possible, stat))
        }
        Variable::Sunk(force) if possible.forces[force].contains(ForceFlags::BE_ABSENT) => {
            (Bound::new(-1.0, ""), max_sunk(possible, force))
        }
        Variable::Sunk(force) => {
            let why = "that force has no members";
            (Bound::new(0.0, why), max_sunk(possible, force))
        }
        Variable::Hull(force) => (min_hull(possible, force), one),
        Variable::Distance(id) => match possible.script.force(id) {
            Some(force) => (min_distance(possible, id, force), Bound::NONE),
            None => (
                zero,
                Bound::new(0.0, "the player is always near the player"),
            ),
        },
        Variable::Arrived(force) => (zero, max_arrived(possible, force)),
        Variable::Gone(_) => (zero, one),
    };
    if let Some(lower_bound) = possible
        .lower_bound(variable)
        .filter(|lower_bound| *lower_bound > low.value)
    {
        low = Bound::new(
            lower_bound,
            "what an earlier stage waits for has ruled it out",
        );
    }
    Interval { low, high }
}

/// The most times that the player can do something.
fn max_count(possible: &Possibilities, stat: StatKind) -> Bound {
    let lies_still = possible.script.periscope_only;
    let depth_m = -possible.start.y;
    let too_deep = "with `periscope_only` the boat stays at the depth of `start`";
    let never = match stat {
        StatKind::Ahead | StatKind::Homing | StatKind::Ping | StatKind::Mask if lies_still => {
            AT_PERISCOPE
        }
        StatKind::Surface if lies_still && depth_m > Sub::SURFACED_M + HEAVE_M => too_deep,
        StatKind::Periscope if lies_still && depth_m > PERISCOPE_DEPTH_M + HEAVE_M => too_deep,
        StatKind::Order if !has_friend(possible) => "no blue boat has been spawned to take one",
        StatKind::Lit if possible.script.searchlights.is_empty() => "there is no searchlight",
        StatKind::Bow if lies_still => AT_PERISCOPE,
        StatKind::Below if possible.world.halocline_y().is_none() => "this map has no layer",
        StatKind::Parried if !possible.has_armour() => "nothing has been given `armour` by then",
        StatKind::Homing if !possible.has_target() => NO_TARGET,
        StatKind::Supplied if !has_crate(possible) => "no crate has been spawned within reach",
        StatKind::Hurt if !possible.has_weapons() => UNHARMED,
        // Elsewhere a ping gives the boat away, even to an empty sea.
        StatKind::Found if lies_still && !has_spotter(possible) => {
            "no red boat, escort or relay has been spawned to find the player"
        }
        _ => return Bound::NONE,
    };
    Bound::new(0.0, never)
}

fn max_rescued(possible: &Possibilities) -> Bound {
    let spots = (possible.script.castaways.iter()).map(|it| it.at.get_ref().xz());
    let in_reach = spots.filter(|&spot| gap_m(possible, spot) < CRATE_M + Castaway::ALONGSIDE_M);
    Bound::new(
        in_reach.count() as f32,
        "there are not so many castaways within reach",
    )
}

fn has_periscope_up(possible: &Possibilities) -> bool {
    possible.script.periscope_only && -possible.start.y < PERISCOPE_DEPTH_M - HEAVE_M
}

fn has_friend(possible: &Possibilities) -> bool {
    (possible.present())
        .any(|(force, _)| force.team() == Team::Blue && matches!(force.of, ForceKind::Boats(_)))
}

fn has_crate(possible: &Possibilities) -> bool {
    let crates = (possible.present()).filter(|(force, _)| matches!(force.of, ForceKind::Crates(_)));
    let mut points = crates.flat_map(|(force, _)| force.start_points(possible.difficulty));
    points.any(|point| gap_m(possible, point.xz()) < CRATE_M)
}

fn has_spotter(possible: &Possibilities) -> bool {
    let keeps_watch = |(kind, _): (ShipKind, Vec2)| kind.hunts() || kind == ShipKind::Relay;
    possible.present().any(|(force, _)| {
        is_target(force)
            && (matches!(force.of, ForceKind::Boats(_)) || possible.ships(force).any(keeps_watch))
    })
}

/// The most damage that the player can take. A boat that moves can always ram something.
fn max_damage(possible: &Possibilities) -> Bound {
    let is_hull =
        |(it, _): (&Force, ForceFlags)| matches!(it.of, ForceKind::Boats(_) | ForceKind::Ships(_));
    let is_safe = possible.script.periscope_only && !possible.has_weapons();
    // The seabed itself may strike a boat that starts close to it.
    let is_clear = || {
        possible
            .world
            .sphere_push_out(possible.start, DRIFT_M)
            .is_none()
    };
    if is_safe && !possible.present().any(is_hull) && is_clear() {
        Bound::new(0.0, UNHARMED)
    } else {
        Bound::NONE
    }
}

/// The highest score: every hit on every target from the longest range, in one streak.
fn max_score(possible: &Possibilities) -> Bound {
    if !possible.has_target() {
        return Bound::new(0.0, NO_TARGET);
    }
    let retreat_m = if possible.script.periscope_only {
        2.0 * DRIFT_M
    } else {
        FASTEST_M_PER_S * Torpedo::LONGEST_RUN_S
    };
    let best = |hull: f32, ship: Option<ShipKind>| {
        let hits = (hull / WEAKEST_DAMAGE) as u32 + 1;
        stats::max_score(hits, Torpedo::RANGE_M + retreat_m, ship) as f32
    };
    let has_repairs = possible.present().any(|(force, _)| {
        matches!(&force.of, ForceKind::Crates(supplies) if supplies.contains(&Supply::Repair))
    });
    let mut total = 0.0;
    for (force, may) in possible.present().filter(|(force, _)| is_target(force)) {
        let ForceKind::Boats(ids) = &force.of else {
            let ships = possible
                .ships(force)
                .map(|(it, _)| best(it.hull(), Some(it)));
            total += ships.sum::<f32>();
            continue;
        };
        if has_repairs || may.contains(ForceFlags::HAVE_BEEN_SHIELDED) {
            return Bound::NONE;
        }
        for (id, _) in ids
            .iter()
            .cycle()
            .zip(force.start_points(possible.difficulty))
        {
            let hulls = possible.hulls.iter().filter(|it| it.0 == id.get_ref());
            let hull = hulls.fold(0.0, |most, it| it.1.at_least(most));
            total += best(hull * force.hull.map_or(1.0, |share| *share), None);
        }
    }
    Bound::new(total, "hitting and sinking every target scores less")
}

/// How near the player can get to a point on the map.
fn gap_m(possible: &Possibilities, spot: Vec2) -> f32 {
    let gap_m = if possible.script.periscope_only {
        spot.distance(possible.start.xz()) - DRIFT_M
    } else {
        possible
            .world
            .offset_to_bounds(spot.extend(0.0).xzy())
            .length()
            - OFF_MAP_M
    };
    gap_m.at_least(0.0)
}

/// How near the player can get to a ship, wherever it may sail.
fn ship_gap_m(possible: &Possibilities, force: &Force, (kind, spot): (ShipKind, Vec2)) -> f32 {
    let has_course = !force.route.is_empty() || force.then == RouteEnd::Loop;
    let sails = kind.hunts() || has_course && force.speed_m_per_s() > 0.0;
    if sails && kind != ShipKind::Relay {
        0.0
    } else {
        gap_m(possible, spot)
    }
}

fn min_distance(possible: &Possibilities, id: ForceId, force: &Force) -> Bound {
    if !possible.forces[id].intersects(ForceFlags::BE_PRESENT) {
        Bound::new(f32::INFINITY, NOT_SPAWNED)
    } else if possible.size(id) == 0.0 {
        Bound::new(f32::INFINITY, "that force has no members")
    } else {
        let gaps = possible
            .ships(force)
            .map(|ship| ship_gap_m(possible, force, ship));
        let why = "the player can never get that near to those ships";
        Bound::new(gaps.reduce(f32::at_most).unwrap_or(0.0), why)
    }
}

/// How many of a force can be harmed, and so sunk.
fn max_sunk(possible: &Possibilities, id: ForceId) -> Bound {
    let may = possible.forces[id];
    let all = Bound::new(possible.size(id), "");
    let Some(force) = possible.script.force(id) else {
        return Bound::new(0.0, "the mission is lost once the player is sunk");
    };
    if !may.intersects(ForceFlags::BE_PRESENT) {
        return Bound::new(-1.0, NOT_SPAWNED);
    }
    if !may.contains(ForceFlags::HAVE_BEEN_EXPOSED) {
        return Bound::new(0.0, "nothing has dropped that force's `shield` by then");
    }
    // Boats of either side can be rammed.
    if matches!(force.of, ForceKind::Boats(_))
        || may.contains(ForceFlags::BE_STRUCK)
        || possible.has_armed_boats(force.team().other())
    {
        return all;
    }
    if force.team() == Team::Blue {
        let why = "only a `strike`, or a red boat that fires, can harm a blue ship";
        return Bound::new(0.0, why);
    }
    let is_in_range = |&(kind, spot): &(ShipKind, Vec2)| {
        // A torpedo that is aimed through the periscope runs along the surface.
        let is_too_deep = kind == ShipKind::Relay
            && has_periscope_up(possible)
            && possible.world.seabed.height(spot.x, spot.y) < possible.start.y - 2.0 * DRIFT_M;
        let gap_m = ship_gap_m(possible, force, (kind, spot)) - kind.length_m();
        !is_too_deep && gap_m < Torpedo::RANGE_M
    };
    let in_range = possible.ships(force).filter(is_in_range).count();
    Bound::new(in_range as f32, "no torpedo can reach that far")
}

fn min_hull(possible: &Possibilities, id: ForceId) -> Bound {
    let Some(force) = possible.script.force(id) else {
        let Bound { value, why } = max_damage(possible);
        return if value == 0.0 {
            Bound::new(1.0, why)
        } else {
            Bound::new(0.0, "a hull is never below 0")
        };
    };
    let sinkable = max_sunk(possible, id);
    if sinkable.value > 0.0 {
        return Bound::new(0.0, "a hull is never below 0");
    }
    let starts_damaged = sinkable.value == 0.0 && possible.ships(force).next().is_some();
    let share = force.hull.filter(|share| starts_damaged && **share < 1.0);
    let why = if possible.size(id) == 0.0 {
        "that force has no members"
    } else {
        sinkable.why
    };
    // Less a little, for the rounding of a sum of hulls.
    Bound::new(share.map_or(1.0, |share| *share - 1e-4), why)
}

/// 1 if a ship of a force can come to the end of its route, or else 0.
fn max_arrived(possible: &Possibilities, id: ForceId) -> Bound {
    let force = possible.script.force(id);
    let Some(force) = force.filter(|it| matches!(it.of, ForceKind::Ships(_))) else {
        return Bound::new(0.0, "only ships arrive, and boats never do");
    };
    let why = if !possible.forces[id].intersects(ForceFlags::BE_PRESENT) {
        NOT_SPAWNED
    } else if force.then == RouteEnd::Loop {
        "with `then = \"loop\"` a route has no end"
    } else if force.then == RouteEnd::Stop && force.route.is_empty() {
        "that force has no `route`"
    } else if possible.size(id) == 0.0 {
        "that force has no members"
    } else if route_s(possible, force) == f32::INFINITY {
        "those ships never move"
    } else {
        return Bound::new(1.0, "");
    };
    Bound::new(0.0, why)
}

/// The least time in which a ship of a force can sail its route.
fn route_s(possible: &Possibilities, force: &Force) -> f32 {
    let time_s = |(kind, start): (ShipKind, Vec2)| {
        if kind == ShipKind::Relay && !force.route.is_empty() {
            return f32::INFINITY;
        }
        let mut at = start;
        let mut within_m = 0.0;
        let mut distance_m = 0.0;
        for spot in force.route.iter().map(|point| point.get_ref().xz()) {
            distance_m += (spot.distance(at) - within_m - Ship::WAYPOINT_M).at_least(0.0);
            at = spot;
            within_m = Ship::WAYPOINT_M;
        }
        let hunting = if kind.hunts() {
            Ship::HUNT_M_PER_S
        } else {
            0.0
        };
        if distance_m > 0.0 {
            distance_m / force.speed_m_per_s().at_least(hunting)
        } else {
            0.0
        }
    };
    (possible.ships(force).map(time_s)).fold(f32::INFINITY, f32::at_most)
}

/// The first tick of this objective at which a ship of a force can have arrived.
pub fn earliest_arrival_ticks(possible: &Possibilities, id: ForceId) -> f32 {
    let is_new = !possible.before[id].intersects(ForceFlags::BE_PRESENT);
    let force = possible.script.force(id).filter(|_| is_new);
    force.map_or(0.0, |force| {
        (route_s(possible, force) * TICKS_PER_SECOND as f32).floor()
    })
}
