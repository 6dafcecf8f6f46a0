//! When a bot uses its boat's ability, and when it pings for an enemy's decoy.

use glam::Vec3;

use super::tactics::{BotContext, FACING, Intent};
use crate::base::maths::{FastMinMax, Rng, TICK_S, bearing_of, direction, wrap_rad};
use crate::sim::combat::{
    AbilityRefusal, Contact, Perception, RAM_WIND_UP_TICKS, SILENT_SEEN_M, Sub, Target,
    intercept_point,
};
use crate::sim::sea::{Ability, AbilityEffect, Family, MendStats, MineStats, SpreadStats};

/// An enemy that points at a boat from this near has it in its sights.
const IN_THE_SIGHTS_M: f32 = 65.0;
/// A silent drive is started with an enemy this near.
const SILENT_FROM_M: f32 = 80.0;
/// A ram is started for a target this far along the dash at most, and with this much clear water
/// beyond it.
const DASH_SHARE: f32 = 0.9;
const OVERRUN_M: f32 = 10.0;
/// A mine is dropped for an enemy that will be this near to it, besides its trigger's reach.
const MINE_MARGIN_M: f32 = 6.0;
/// One that creeps is dropped for any enemy this near.
const CREEP_FROM_M: f32 = 40.0;

pub fn is_ready(perception: Perception) -> bool {
    AbilityRefusal::of(perception.own, perception.is_tug()).is_none()
}

/// Whether to use an ability that is ready.
#[inline(never)]
pub fn is_wanted(context: BotContext, intent: Intent, rng: &mut Rng) -> bool {
    let perception = context.perception;
    let Some(ability) = &perception.own.stats.ability else {
        return false;
    };
    let target = (perception.contacts().iter())
        .find(|contact| contact.is_live && Some(contact.target) == intent.target);
    let aimed_at = target.filter(|_| intent.is_aiming);
    let is_useful = match ability.does {
        AbilityEffect::Mend(stats) => is_time_to_mend(ability, stats, context),
        AbilityEffect::Decoy(_) => context.uses_stealth && is_threatened(perception),
        AbilityEffect::Silent(_) => {
            let is_worth_hiding_from = |contact: &Contact| {
                (SILENT_SEEN_M..SILENT_FROM_M).contains(&range_m(contact, perception.own))
            };
            context.uses_stealth && target.is_some_and(is_worth_hiding_from)
        }
        AbilityEffect::Ram(_) => aimed_at.is_some_and(|it| can_ram(it, ability, context)),
        AbilityEffect::Spread(stats) => aimed_at.is_some_and(|it| has_spread(it, stats, context)),
        AbilityEffect::Mine(stats) => {
            enemy_boats(perception).any(|contact| would_meet_mine(contact, stats, perception.own))
        }
    };
    is_useful && rng.between(0.0, 1.0) < context.params.initiative
}

/// Whether to ping at a target, since its kind may have left a decoy in its place.
pub fn suspects_decoy(context: BotContext, intent: Intent, rng: &mut Rng) -> bool {
    let is_suspect = |contact: &Contact| {
        Some(contact.target) == intent.target && contact.family == Some(Family::Decoy)
    };
    intent.is_aiming
        && context.uses_stealth
        && context.perception.contacts().iter().any(is_suspect)
        && rng.between(0.0, 1.0) < context.params.suspicion
}

/// Where a boat that rams at some speed would meet a contact.
pub fn ram_point(contact: &Contact, own: &Sub, ability: &Ability) -> Vec3 {
    let seconds = range_m(contact, own) / dash_m_per_s(own, ability);
    contact.position + contact.velocity * seconds.at_most(2.0)
}

fn dash_m_per_s(own: &Sub, ability: &Ability) -> f32 {
    (own.stats.speed_m_per_s * *ability.speed).at_least(1.0)
}

fn range_m(contact: &Contact, own: &Sub) -> f32 {
    contact.position.distance(own.boat.position)
}

fn off_the_bow_rad(point: Vec3, own: &Sub) -> f32 {
    wrap_rad(bearing_of(point - own.boat.position) - own.boat.bearing_rad).abs()
}

fn enemy_boats(perception: Perception<'_>) -> impl Iterator<Item = &Contact> {
    (perception.contacts().iter()).filter(|it| it.is_live && matches!(it.target, Target::Sub(_)))
}

fn points_at(contact: &Contact, own: &Sub) -> bool {
    let offset = own.boat.position - contact.position;
    offset.length() < IN_THE_SIGHTS_M
        && direction(contact.bearing_rad, 0.0).dot(offset) > offset.length() * FACING
}

/// Whether an enemy has the boat in its sights, or a homing torpedo is on its way.
fn is_threatened(perception: Perception) -> bool {
    perception.chasing_torpedo().is_some()
        || !perception.own.is_masked
            && enemy_boats(perception).any(|it| points_at(it, perception.own))
}

/// It waits until little would be wasted. A tactical bot also waits until no hit is likely to stop it.
fn is_time_to_mend(ability: &Ability, stats: MendStats, context: BotContext) -> bool {
    let perception = context.perception;
    let own = perception.own;
    let gain = |sub: &Sub, most: f32| (sub.stats.hull - sub.hull).at_most(most);
    let near =
        (perception.friends()).filter(|(_, it)| it.is_near(own.boat.position, *stats.range_m));
    let for_friends: f32 = near.map(|(_, friend)| gain(friend, *stats.friends)).sum();
    let is_worth_it = gain(own, *stats.own) + for_friends >= stats.own.at_least(*stats.friends);
    let is_safe =
        *ability.armour > 0.0 || !context.params.is_tactical || !is_threatened(perception);
    is_worth_it && !own.is_masked && (is_safe || own.health() < 0.25)
}

fn can_ram(contact: &Contact, ability: &Ability, context: BotContext) -> bool {
    let own = context.perception.own;
    let at = own.boat.position;
    let way = ram_point(contact, own, ability) - at;
    let dash_s = *ability.lasts_s - f32::from(RAM_WIND_UP_TICKS) * TICK_S;
    let beyond = at + way + way.normalize_or_zero() * OVERRUN_M;
    matches!(contact.target, Target::Sub(_))
        && way.length() < dash_m_per_s(own, ability) * dash_s * DASH_SHARE
        && way.y.abs() < 3.0 + way.length() * 0.15
        && off_the_bow_rad(at + way, own) < 0.35
        && (!context.params.is_tactical || context.nav.is_clear_between(at, beyond))
}

/// A spread holds up the tubes, so a tactical bot fires those first.
fn has_spread(contact: &Contact, stats: SpreadStats, context: BotContext) -> bool {
    let own = context.perception.own;
    let aim = intercept_point(own.boat.position, contact.position, contact.velocity);
    range_m(contact, own) < (*stats.range_m * 0.8).at_most(context.params.range_m)
        && off_the_bow_rad(aim, own) < 0.08
        && !(context.params.is_tactical && own.reload_ticks == [0; 2])
}

fn would_meet_mine(contact: &Contact, stats: MineStats, own: &Sub) -> bool {
    if *stats.creep_m_per_s > 0.0 {
        return range_m(contact, own) < CREEP_FROM_M;
    }
    let spot = own.boat.position + own.boat.forward() * *stats.throw_m;
    let reach_m = *stats.trigger_m * (1.0 + 0.5 * (*stats.count - 1) as f32) + MINE_MARGIN_M;
    [1.5, 3.0, 4.5]
        .into_iter()
        .any(|seconds| (contact.position + contact.velocity * seconds).distance(spot) < reach_m)
}
