//! Abilities: when a boat can use its own, and what all six have in common.
//!
//! The silent drive has no step of its own. The [senses](super::senses) read it from the boat.

mod decoy;
mod mend;
mod mine;
mod ram;
mod spread;

use glam::Vec3;

pub use decoy::Decoy;
pub use mine::{LaidMine, LaidMines};
pub use ram::RAM_WIND_UP_TICKS;

use super::cause::Cause;
use super::damage::VesselsMut;
use super::detection::Detection;
use super::event::BattleEvent;
use super::id::{SubId, Target};
use super::sub::Sub;
use super::torpedo::Torpedoes;
use crate::base::maths::{FastMinMax, StateHasher};
use crate::sim::sea::{Ability, AbilityEffect, BoatStats, Controls, Family, World};

/// No ability drives a boat faster. A snapshot can tell little more.
const FASTEST_M_PER_S: f32 = 20.0;
/// A giant's plates let through this share of a ram or a blast, so that a boss's armour still counts.
const GIANT_SHARE: f32 = 0.25;

/// The clocks of a boat's ability. All zeros is one that is ready.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AbilityState {
    /// How long until it can be used again.
    pub wait_ticks: u16,
    /// How long it goes on.
    pub active_ticks: u16,
    /// How long a silent drive hides the boat: its own, or a friend's.
    pub silent_ticks: u16,
    /// How many of its uses are spent, if they are limited.
    pub used: u8,
}

/// Why a boat can't use its ability now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbilityRefusal {
    HasNone,
    Sunk,
    UsedUp,
    NotReady,
    Towing,
    /// A ram needs the rudder, which a raised periscope has.
    PeriscopeUp,
}

impl AbilityState {
    pub(super) fn tick(&mut self) {
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        self.active_ticks = self.active_ticks.saturating_sub(1);
        self.silent_ticks = self.silent_ticks.saturating_sub(1);
    }

    pub fn is_active(self) -> bool {
        self.active_ticks > 0
    }

    /// How long ago it started, while it is active.
    pub fn age_ticks(self, ability: &Ability) -> u16 {
        ability.lasts_ticks().saturating_sub(self.active_ticks)
    }

    pub fn uses_left(self, ability: &Ability) -> Option<u8> {
        (ability.uses).map(|uses| (*uses as u8).saturating_sub(self.used))
    }

    /// While it is active, the share of its time that is left. Otherwise how near it is to being ready.
    pub fn share(self, ability: &Ability) -> f32 {
        if self.is_active() {
            (f32::from(self.active_ticks) / f32::from(ability.lasts_ticks())).at_most(1.0)
        } else if self.uses_left(ability) == Some(0) {
            0.0
        } else {
            1.0 - (f32::from(self.wait_ticks) / f32::from(ability.cooldown_ticks())).at_most(1.0)
        }
    }

    /// No longer than a boat with this ability could have, for a state that came from outside.
    pub fn limited_to(self, ability: Option<&Ability>) -> Self {
        let lasts_ticks = ability.map_or(0, Ability::lasts_ticks);
        let cooldown_ticks = ability.map_or(0, Ability::cooldown_ticks);
        Self {
            wait_ticks: self.wait_ticks.min(lasts_ticks + cooldown_ticks),
            active_ticks: self.active_ticks.min(lasts_ticks),
            ..self
        }
    }

    fn start(&mut self, ability: &Ability) {
        self.active_ticks = ability.lasts_ticks();
        self.wait_ticks = self.active_ticks + ability.cooldown_ticks();
        self.used = self.used.saturating_add(ability.uses.is_some().into());
        if ability.family() == Family::Silent {
            self.silent_ticks = self.silent_ticks.max(self.active_ticks);
        }
    }

    /// Ends it early, which starts its cooldown early too.
    fn end(&mut self) {
        self.wait_ticks = (self.wait_ticks).saturating_sub(std::mem::take(&mut self.active_ticks));
    }

    pub(super) fn hash_into(self, hasher: &mut StateHasher) {
        let Self {
            wait_ticks,
            active_ticks,
            silent_ticks,
            used,
        } = self;
        for count in [wait_ticks, active_ticks, silent_ticks, used.into()] {
            hasher.write_u32(count.into());
        }
    }
}

impl AbilityRefusal {
    /// It depends only on the boat, so that a client can predict it.
    pub fn of(sub: &Sub, is_tug: bool) -> Option<Self> {
        let Some(ability) = &sub.stats.ability else {
            return Some(Self::HasNone);
        };
        Some(match ability.family() {
            _ if !sub.is_afloat() => Self::Sunk,
            _ if sub.ability.uses_left(ability) == Some(0) => Self::UsedUp,
            _ if sub.ability.wait_ticks > 0 => Self::NotReady,
            family if is_tug && is_barred_to_a_tug(family) => Self::Towing,
            Family::Ram if sub.periscope.is_some() => Self::PeriscopeUp,
            _ => return None,
        })
    }
}

/// A tug can neither hide nor charge.
fn is_barred_to_a_tug(family: Family) -> bool {
    matches!(family, Family::Decoy | Family::Silent | Family::Ram)
}

/// Starts a boat's clocks if its controls ask and it can, and returns whether it did.
pub(super) fn start_if_asked(sub: &mut Sub, is_tug: bool) -> bool {
    let starts = sub.controls.ability && AbilityRefusal::of(sub, is_tug).is_none();
    if let Some(ability) = sub.stats.ability.as_ref().filter(|_| starts) {
        sub.ability.start(ability);
    }
    starts
}

/// The stats and controls that move a boat while its ability is active.
#[inline(never)]
pub(super) fn handling(sub: &Sub, mut controls: Controls) -> (BoatStats, Controls) {
    let mut stats = sub.stats.clone();
    let Some(ability) = &sub.stats.ability else {
        return (stats, controls);
    };
    let boosted = (stats.speed_m_per_s * *ability.speed).at_most(FASTEST_M_PER_S);
    if ability.family() == Family::Ram {
        ram::take_helm(sub.ability, ability, boosted, &mut stats, &mut controls);
    } else if *ability.speed < 1.0 {
        controls.throttle = controls.throttle.clamp(-1.0, 1.0) * *ability.speed;
    } else {
        stats.speed_m_per_s = boosted;
    }
    (stats, controls)
}

/// All that an ability can act on.
pub(super) struct AbilityContext<'a, 'v> {
    pub vessels: &'a mut VesselsMut<'v>,
    pub detection: &'a Detection,
    pub torpedoes: &'a mut Torpedoes,
    pub mines: &'a mut LaidMines,
    pub world: &'a World,
}

impl AbilityContext<'_, '_> {
    /// Starts a boat's ability if it is asked to, and plays a tick of one that is active.
    #[inline(never)]
    pub fn step(&mut self, id: SubId, is_tug: bool) {
        let sub = &mut self.vessels.subs[id];
        let is_new = start_if_asked(sub, is_tug);
        let Some(&ability) = sub.active_ability() else {
            return;
        };
        if is_tug && is_barred_to_a_tug(ability.family()) {
            sub.ability.silent_ticks = 0;
            sub.decoy = None;
            return sub.ability.end();
        }
        let at = sub.boat.position;
        if is_new {
            (self.vessels.events).push(BattleEvent::Ability { by: id, at });
        }
        match ability.does {
            AbilityEffect::Mend(stats) => mend::step(id, stats, &ability, is_new, self.vessels),
            AbilityEffect::Decoy(stats) => decoy::step(id, stats, is_new, self.vessels, self.world),
            AbilityEffect::Ram(stats) => ram::step(id, stats, &ability, is_new, self.vessels),
            AbilityEffect::Spread(stats) => spread::step(id, stats, &ability, self),
            AbilityEffect::Mine(stats) if is_new => {
                self.mines.lay(id, &self.vessels.subs[id], stats)
            }
            AbilityEffect::Silent(stats) if is_new && *stats.covers_m > 0.0 => {
                for friend in friends_within(id, *stats.covers_m, self.vessels) {
                    let ticks = &mut friend.ability.silent_ticks;
                    *ticks = ability.lasts_ticks().max(*ticks);
                }
            }
            AbilityEffect::Mine(_) | AbilityEffect::Silent(_) => {}
        }
    }
}

/// What a torpedo's damage is multiplied by as it leaves. It may end a silent run.
pub(super) fn spring_ambush(sub: &mut Sub) -> f32 {
    let Some(AbilityEffect::Silent(stats)) = sub.active_ability().map(|ability| ability.does)
    else {
        return 1.0;
    };
    if stats.one_shot {
        sub.ability.end();
        sub.ability.silent_ticks = 0;
    }
    *stats.power
}

/// A hit stops a boat's mending, unless it is armoured while it mends.
pub(super) fn interrupt(sub: &mut Sub) {
    let is_frail = |ability: &Ability| ability.family() == Family::Mend && *ability.armour == 0.0;
    if sub.active_ability().is_some_and(is_frail) {
        sub.ability.end();
    }
}

/// For an ability that is too loud to mask: unmasks the boat as it starts, and ends if the boat masks
/// again. Returns whether it goes on.
fn stays_unmasked(id: SubId, is_new: bool, vessels: &mut VesselsMut) -> bool {
    let sub = &mut vessels.subs[id];
    if is_new {
        sub.set_mask(id, false, vessels.events);
    } else if sub.is_masked {
        sub.ability.end();
    }
    sub.ability.is_active()
}

/// A boat, and those of its friends that are afloat within a range of it.
fn friends_within<'a>(
    id: SubId,
    range_m: f32,
    vessels: &'a mut VesselsMut,
) -> impl Iterator<Item = &'a mut Sub> {
    let (team, at) = (vessels.subs[id].team, vessels.subs[id].boat.position);
    (vessels.subs.iter_mut()).filter(move |sub| sub.team == team && sub.is_near(at, range_m))
}

/// A blow at a point, which harms only the other side.
#[derive(Clone, Copy)]
struct Blow {
    by: SubId,
    at: Vec3,
    reach_m: f32,
    damage: f32,
    cause: Cause,
}

impl Blow {
    fn reaches(self, target: Target, vessels: &VesselsMut) -> bool {
        (vessels.view().afloat(target)).is_some_and(|(team, hull, _)| {
            team != vessels.subs[self.by].team && hull.distance(self.at) < self.reach_m
        })
    }

    fn reaches_any(self, vessels: &VesselsMut) -> bool {
        (vessels.view().targets()).any(|target| self.reaches(target, vessels))
    }

    /// Hits every enemy that it reaches, and passes each boat among them to `then`.
    #[cold]
    fn land(self, vessels: &mut VesselsMut, then: &dyn Fn(&mut Sub)) {
        vessels.events.push(BattleEvent::Blast(self.at));
        for target in vessels.view().targets() {
            if !self.reaches(target, vessels) {
                continue;
            }
            let mut damage = self.damage;
            if let Target::Sub(id) = target {
                let sub = &mut vessels.subs[id];
                damage *= sub.stats.knacks.padding.less();
                if sub.stats.is_giant() {
                    damage *= GIANT_SHARE;
                } else {
                    then(sub);
                }
            }
            vessels.hit(target, damage, Some(self.by), self.cause, self.at);
        }
    }
}

/// Where the nearest boat of the other side seems to be from a point, if one can be heard from there.
fn nearest_enemy(
    by: SubId,
    from: Vec3,
    range_m: f32,
    vessels: &VesselsMut,
    world: &World,
) -> Option<Vec3> {
    let team = vessels.subs[by].team;
    (vessels.subs.iter())
        .filter(|sub| sub.team != team && sub.is_afloat() && !sub.is_hidden() && !sub.is_silent())
        .map(|sub| sub.apparent_boat().position)
        .filter(|at| at.distance_squared(from) < range_m * range_m)
        .filter(|&at| !world.crosses_halocline(from, at))
        .min_by_key(|at| at.distance_squared(from) as u32)
}
