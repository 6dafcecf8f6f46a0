//! A bot's planning: the choice between `attack`, `stalk`, `resupply`, `hunt` and plain `movement`.

mod attack;
mod context;
mod hunt;
mod movement;
mod resupply;
mod stalk;

pub use context::{BotContext, FACING, Intent, Steering};

use super::course::Course;
use super::gunner::Gunner;
use super::order::Order;
use crate::base::maths::{FastMinMax, Rng};
use attack::{Attack, pick_target};
use hunt::Hunt;
use movement::{arrive_at, patrol, sneak_to};
use resupply::Resupply;
use stalk::Stalk;

/// For this long after it loses a target, a tactical bot may ping for it.
const LOST_TICKS: u32 = 900;
const PERISCOPE_HEIGHT_M: f32 = -5.5;

/// What a bot remembers from one plan to the next.
#[derive(Clone, Debug, Default)]
pub struct Tactics {
    pub intent: Intent,
    attack: Attack,
    resupply: Resupply,
    stalk: Stalk,
    hunt: Hunt,
    /// When it last had a target.
    fought_tick: Option<u32>,
}

impl Tactics {
    pub fn is_lying_in_wait(&self) -> bool {
        self.hunt.is_lying_in_wait()
    }

    /// Updates the intent, and returns where to go. A stalk or a retreat comes first, then supplies,
    /// then a target, and last the order.
    pub fn decide(&mut self, context: BotContext, gunner: &Gunner, rng: &mut Rng) -> Steering {
        let BotContext {
            order, perception, ..
        } = context;
        let previous_target = self.intent.target;
        self.intent = Intent::default();
        let stopped = Course::stopped(perception.own);
        if order != Order::Fight {
            self.hunt.break_cover(context);
        }
        match order {
            Order::Periscope => {
                self.intent.target = gunner.pick_ship(perception);
                return Steering::Course(Course {
                    height_m: PERISCOPE_HEIGHT_M,
                    ..stopped
                });
            }
            Order::GoTo {
                point,
                quietly: true,
            } => return sneak_to(point, context, &mut self.intent),
            Order::Race(point) => {
                self.intent.target = perception.firing_solution().map(|(target, _)| target);
                return Steering::sail_to(point, 1.0);
            }
            _ => {}
        }

        let contact = pick_target(context, previous_target, self.fought_tick.is_some())
            .filter(|contact| order != Order::Fight || !self.hunt.lets_approach(contact, context));
        self.intent.target = contact.map(|contact| contact.target);
        if let Some(contact) = contact {
            self.hunt.remember(contact, context);
            self.fought_tick = Some(perception.tick());
        }
        self.intent.pings = self.could_ping(context) && rng.below(12) == 0;

        let is_holding = order == Order::Hold && self.fought_tick.is_none();
        let mut diversion = contact
            .and_then(|contact| self.stalk.update(contact, context, &mut self.intent))
            .or_else(|| self.attack.retreat(context, &mut self.intent));
        if diversion.is_none() && !is_holding {
            diversion = self.resupply.update(context, &mut self.intent, rng);
        }
        if let Some(steering) = diversion {
            self.hunt.break_cover(context);
            self.attack.restart_run(perception.tick());
            return steering;
        }
        if let Some(contact) = contact {
            return self
                .attack
                .engage(contact, context, gunner, &mut self.intent, rng);
        }
        match order {
            Order::GoTo { point, .. } => arrive_at(point, 1.0, context),
            Order::Attack(_, point) => arrive_at(point.with_y(point.y.at_most(-9.0)), 1.0, context),
            Order::Guard { point, radius_m } => patrol(point, radius_m, context),
            _ if is_holding => Steering::Course(stopped),
            _ => context.keep_low(self.hunt.update(context, &mut self.intent, rng)),
        }
    }

    /// Whether the bot is looking for an enemy that it can't detect, and no friend is pinging.
    fn could_ping(&self, context: BotContext) -> bool {
        let BotContext {
            order,
            params,
            perception,
            ..
        } = context;
        let has_live_target = (perception.contacts().iter())
            .any(|contact| contact.is_live && Some(contact.target) == self.intent.target);
        let has_lost_target = (self.fought_tick)
            .is_some_and(|tick| perception.tick().saturating_sub(tick) < LOST_TICKS);
        let is_looking = order == Order::Fight
            || has_lost_target && params.is_tactical && !matches!(order, Order::GoTo { .. });
        is_looking
            && context.uses_stealth
            && !has_live_target
            && perception
                .friends()
                .all(|(_, friend)| friend.ping_age_ticks().is_none())
    }
}
