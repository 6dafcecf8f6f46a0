//! What is about to hit the player, from which side, and what they can do about it.

use glam::{Vec3, Vec3Swizzles};

use crate::base::maths::{Capsule, bearing_of, wrap_rad};
use crate::sim::combat::{LaidMine, Perception, Sub, Torpedo};
use crate::sim::mission::SpecialAttack;
use crate::sim::sea::World;

/// A torpedo that will pass this near to the hull is warned of, since a turn may bring them together.
const NEAR_MISS_M: f32 = 3.0;
/// Long enough for a torpedo to come from as far as it is heard.
const LOOK_AHEAD_S: f32 = 4.0;
/// A depth charge this near, seen from above, is warned of.
const CHARGE_NEAR_M: f32 = 25.0;
/// A laid mine is warned of as soon as it is seen, if the boat will pass within this of it.
const LAID_MINE_PASS_M: f32 = 17.0;
/// Moored ones have a short reach and lie in fields, so they are warned of only this long ahead.
const MOORED_MINE_S: f32 = 3.0;
/// A boat that will pass no nearer than this to a moored mine gets no warning.
const MOORED_MINE_PASS_M: f32 = 5.5;
/// A mine that is this far ahead can be shot without harm.
const SAFE_SHOT_M: f32 = 22.0;
/// A torpedo sets off a mine that is this near to its line.
const SHOT_PASS_M: f32 = 2.5;
/// A dodge needs this much water over or under the boat.
const DODGE_ROOM_M: f32 = 6.0;
/// What is steeper than this sine, 40 degrees, is above or below.
const STEEP: f32 = 0.64;
/// A warning outlasts its cause by this long, so that a near miss does not make it flicker.
const LINGER_TICKS: u8 = 12;

/// In the order of their urgency. Masking takes one press, so a homing torpedo comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThreatKind {
    Homing,
    Special(SpecialAttack),
    Ram,
    Torpedo,
    Mine,
    Lock,
    Charges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Ahead,
    Astern,
    Port,
    Starboard,
    Above,
    Below,
}

impl Side {
    /// That of a unit vector, for somebody who faces along a bearing.
    pub fn of(way: Vec3, bearing_rad: f32) -> Self {
        if way.y.abs() > STEEP {
            return if way.y > 0.0 {
                Self::Above
            } else {
                Self::Below
            };
        }
        match wrap_rad(bearing_of(way) - bearing_rad).to_degrees() {
            -35.0..=35.0 => Self::Ahead,
            35.0..=135.0 => Self::Starboard,
            -135.0..=-35.0 => Self::Port,
            _ => Self::Astern,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Advice {
    Mask,
    /// For a boat that can't mask.
    FindCover,
    Climb,
    Dive,
    /// The stick turns the periscope while that is up.
    LowerPeriscope,
    Run,
    LeaveTheLine,
    Shoot,
    TurnToPort,
    TurnToStarboard,
    ClimbThroughLayer,
    DiveThroughLayer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub kind: ThreatKind,
    /// From the boat to it. A lock has only a direction, and so a unit vector.
    pub offset: Vec3,
    pub side: Side,
    pub advice: Advice,
    /// How long it has been warned of.
    pub age_ticks: u32,
    linger_ticks: u8,
}

impl Threat {
    /// The most urgent threat, a tick after `last` was. `lock` is the way from which one is heard,
    /// and `special` a boss's attack with the way to the boss.
    pub fn next(
        last: Option<Self>,
        perception: Perception,
        lock: Option<Vec3>,
        special: Option<(SpecialAttack, Vec3)>,
        world: &World,
    ) -> Option<Self> {
        if !perception.own.is_afloat() {
            return None;
        }
        match most_urgent(perception, lock, special) {
            Some(found) => Some(Self::new(found, last, perception, world)),
            None => last.and_then(|last| {
                Some(Self {
                    linger_ticks: last.linger_ticks.checked_sub(1)?,
                    ..last
                })
            }),
        }
    }

    #[inline(never)]
    fn new(
        (kind, offset): (ThreatKind, Vec3),
        last: Option<Self>,
        perception: Perception,
        world: &World,
    ) -> Self {
        let own = perception.own;
        let last = last.filter(|last| last.kind == kind);
        let is_tug = perception.is_tug();
        let advice = match (kind, last.map(|last| last.advice)) {
            (ThreatKind::Homing | ThreatKind::Lock, _) if own.can_mask() && !is_tug => Advice::Mask,
            (ThreatKind::Homing | ThreatKind::Lock, _) => escape(own, world),
            (ThreatKind::Charges, _) => Advice::Run,
            _ if own.periscope.is_some() => Advice::LowerPeriscope,
            (ThreatKind::Special(SpecialAttack::Ram | SpecialAttack::Inhale), _) => {
                Advice::LeaveTheLine
            }
            (ThreatKind::Mine, _) if can_shoot(offset, perception) => Advice::Shoot,
            (ThreatKind::Mine, last) => turn_from(offset, own, last),
            (ThreatKind::Special(_), _) => match world.halocline_y() {
                Some(y) if own.boat.position.y < y => Advice::ClimbThroughLayer,
                Some(_) => Advice::DiveThroughLayer,
                None => Advice::Mask,
            },
            // Advice that changed its mind would undo the dodge.
            (_, Some(dodge @ (Advice::Climb | Advice::Dive))) => dodge,
            _ => dodge(own, world),
        };
        Self {
            kind,
            offset,
            side: Side::of(offset.normalize_or(Vec3::Y), own.boat.bearing_rad),
            advice,
            age_ticks: last.map_or(0, |last| last.age_ticks + 1),
            linger_ticks: LINGER_TICKS,
        }
    }

    /// Whether there is something to point at. A barrage comes from all round.
    pub fn has_side(&self) -> bool {
        self.is_live() && self.kind != ThreatKind::Special(SpecialAttack::Barrage)
    }

    /// Whether its cause is still there.
    pub fn is_live(&self) -> bool {
        self.linger_ticks == LINGER_TICKS
    }
}

fn most_urgent(
    perception: Perception,
    lock: Option<Vec3>,
    special: Option<(SpecialAttack, Vec3)>,
) -> Option<(ThreatKind, Vec3)> {
    let own = perception.own;
    let here = own.boat.position;
    let nearer = |a: &Vec3, b: &Vec3| a.length_squared().total_cmp(&b.length_squared());
    if let Some(torpedo) = perception.chasing_torpedo() {
        return Some((ThreatKind::Homing, torpedo.position - here));
    }
    if let Some((attack, offset)) = special {
        return Some((ThreatKind::Special(attack), offset));
    }
    if let Some(rammer) = perception.rammer() {
        return Some((ThreatKind::Ram, rammer.position - here));
    }
    let straight = (perception.torpedoes())
        .filter(|it| it.team != own.team && !it.is_homing && is_on_course(it, own))
        .map(|torpedo| torpedo.position - here);
    if let Some(offset) = straight.min_by(nearer) {
        return Some((ThreatKind::Torpedo, offset));
    }
    let mines = (perception.laid_mines())
        .filter(|mine| mine.team != own.team)
        .map(|mine| (mine.position - here, own.boat.velocity - mine.velocity))
        .filter(|&(offset, closing)| {
            is_in_the_way(offset, closing, LaidMine::SEEN_M, LAID_MINE_PASS_M)
        })
        .map(|(offset, _)| offset);
    let moored = (perception.mines().map(|mine| mine.position - here)).filter(|&offset| {
        let range_m = own.stats.length_m + own.boat.velocity.length() * MOORED_MINE_S;
        is_in_the_way(offset, own.boat.velocity, range_m, MOORED_MINE_PASS_M)
    });
    if let Some(offset) = mines.chain(moored).min_by(nearer) {
        return Some((ThreatKind::Mine, offset));
    }
    if let Some(way) = lock {
        return Some((ThreatKind::Lock, way));
    }
    let charges = (perception.charges().map(|charge| charge.position - here))
        .filter(|offset| offset.xz().length_squared() < CHARGE_NEAR_M * CHARGE_NEAR_M);
    Some((ThreatKind::Charges, charges.min_by(nearer)?))
}

/// Whether a straight torpedo would hit a boat that holds its course, or nearly.
#[inline(never)]
fn is_on_course(torpedo: &Torpedo, own: &Sub) -> bool {
    let closing = torpedo.heading * torpedo.speed_m_per_s - own.boat.velocity;
    let run = Capsule {
        a: torpedo.position,
        b: torpedo.position + closing * LOOK_AHEAD_S,
        radius: 0.0,
    };
    let hull = own.capsule();
    let (passing, nearest) = run.nearest_points(&hull);
    closing.dot(own.boat.position - torpedo.position) > 0.0
        && passing.distance(nearest) < hull.radius + NEAR_MISS_M
}

/// Whether a mine at an offset is in range and closing, and will pass within `pass_m`.
#[inline(never)]
fn is_in_the_way(offset: Vec3, closing: Vec3, range_m: f32, pass_m: f32) -> bool {
    offset.length() < range_m
        && closing.dot(offset) > offset.length()
        && offset.reject_from(closing).length() < pass_m
}

/// Whether a torpedo would set off a mine, and from far enough. One that creeps can't be steered
/// round, so it is worth turning to.
fn can_shoot(offset: Vec3, perception: Perception) -> bool {
    let own = perception.own;
    let ahead = own.boat.forward();
    let creeps = (perception.laid_mines())
        .any(|mine| mine.position - own.boat.position == offset && mine.velocity.dot(offset) < 0.0);
    let pass_m = if creeps {
        LAID_MINE_PASS_M
    } else {
        SHOT_PASS_M
    };
    // With a contact ahead, the crew would set the torpedo for that contact's depth.
    own.reload_ticks.contains(&0)
        && !own.is_masked
        && offset.dot(ahead) > SAFE_SHOT_M
        && offset.reject_from(ahead).length() < pass_m
        && (offset.y - ahead.y * offset.length()).abs() < SHOT_PASS_M
        && perception.firing_solution().is_none()
}

/// The shorter way round a mine. For one that is nearly dead ahead it keeps to its last advice.
fn turn_from(offset: Vec3, own: &Sub, last: Option<Advice>) -> Advice {
    let starboard_m = offset.dot(own.boat.forward().cross(Vec3::Y));
    match last {
        Some(turn @ (Advice::TurnToPort | Advice::TurnToStarboard))
            if starboard_m.abs() < own.stats.radius_m =>
        {
            turn
        }
        _ if starboard_m > 0.0 => Advice::TurnToPort,
        _ => Advice::TurnToStarboard,
    }
}

/// The way out of a lock for a boat that can't mask. The halocline breaks one too.
fn escape(own: &Sub, world: &World) -> Advice {
    let at = own.boat.position;
    let over_seabed = |y: &f32| *y > world.seabed.height(at.x, at.z) + own.stats.radius_m;
    match world.halocline_y().filter(over_seabed).map(|y| y - at.y) {
        Some(rise_m) if rise_m.abs() > DODGE_ROOM_M => Advice::FindCover,
        Some(0.0..) => Advice::ClimbThroughLayer,
        Some(_) => Advice::DiveThroughLayer,
        None => Advice::FindCover,
    }
}

/// A hull is far longer than it is tall, so the quickest way out is up or down. The shot was set for
/// the way that the boat was going, so the other is best.
fn dodge(own: &Sub, world: &World) -> Advice {
    let at = own.boat.position;
    let [over_m, under_m] = [
        world.ceiling_height(at.x, at.z) - at.y,
        at.y - world.seabed.height(at.x, at.z),
    ];
    let climbs = match own.boat.velocity.y {
        _ if over_m < DODGE_ROOM_M || under_m < DODGE_ROOM_M => over_m > under_m,
        ..-0.5 => true,
        0.5.. => false,
        _ => over_m > under_m,
    };
    if climbs { Advice::Climb } else { Advice::Dive }
}
