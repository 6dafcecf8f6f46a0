//! The bots' chat: the orders that they take from players, their answers, and their calls.
//!
//! They take no orders from each other, so a battle in which no player sends a message plays as if
//! there were no chat.

use std::fmt::{self, Write};

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::base::maths::{StateHasher, TICKS_PER_SECOND as SECOND};
use crate::chat::{Audience, ChatMessage, CommandVerb, MessageText, ParsedCommand};
use crate::sim::bots::Order;
use crate::sim::combat::{Battle, MAX_SUBS, SubId, Target};
use crate::sim::sea::World;

/// How long a bot takes to answer.
const ANSWER_TICKS: u32 = SECOND / 2;
/// How long an order holds.
const HELP_TICKS: u32 = 45 * SECOND;
const ORDER_TICKS: u32 = 90 * SECOND;
/// An escort keeps within `ESCORT_M` and a guard within `GUARD_M`. A scout has arrived within
/// `ARRIVED_M`.
const ESCORT_M: f32 = 14.0;
const GUARD_M: f32 = 25.0;
const ARRIVED_M: f32 = 25.0;
/// An escort that is further off than this drops everything to get there.
const HURRY_M: f32 = 45.0;
/// A team's bots send no call for `QUIET_TICKS` after any message, and call out the same enemy at
/// most once in `CALLOUT_COOLDOWN_TICKS`.
const QUIET_TICKS: u32 = 14 * SECOND;
const CALLOUT_COOLDOWN_TICKS: u32 = 45 * SECOND;
/// The most answers that wait to be sent.
const MAX_ANSWERS: usize = 8;
/// The most bots that answer `WHERE`.
const MAX_REPORTS: usize = 3;
/// A bot with less than this share of its hull calls for help, once.
const DISTRESS_SHARE: f32 = 0.3;

/// What a bot has been told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Assignment {
    /// Stay with a boat.
    Escort(SubId),
    Guard(Vec3),
    /// Go there, and then fight as it sees fit.
    Scout(Vec3),
    Sink(Target, Vec3),
}

/// The orders that the bots have been given, and the answers that they have yet to send.
#[derive(Clone, Debug, Default)]
pub struct BotComms {
    /// By boat, each with the tick at which it lapses.
    assignments: [Option<(Assignment, u32)>; MAX_SUBS],
    /// Each with the tick at which it is due, and its sender.
    answers: ArrayVec<(u32, SubId, ChatMessage), MAX_ANSWERS>,
    /// By team.
    quiet_until: [u32; 2],
    /// By boat: when the other team may next call this boat out.
    next_callout_tick: [u32; MAX_SUBS],
    has_sent_sos: [bool; MAX_SUBS],
}

/// The battle, and which of its boats bots command.
#[derive(Clone, Copy)]
pub struct CommsContext<'a> {
    pub battle: &'a Battle,
    pub world: &'a World,
    /// By boat. Any beyond its end is no bot.
    pub bots: &'a [bool],
}

impl CommsContext<'_> {
    fn is_bot(self, id: SubId) -> bool {
        self.bots.get(id.0) == Some(&true)
    }

    /// The other bots afloat in a boat's team, the nearest to a point first.
    fn friendly_bots(self, of: SubId, near: Vec3) -> ArrayVec<SubId, MAX_SUBS> {
        let friends = self.battle.perception(of).friends().map(|(id, _)| id);
        let mut bots: ArrayVec<_, MAX_SUBS> = friends.filter(|&id| self.is_bot(id)).collect();
        bots.sort_unstable_by_key(|&id| (self.position(id).distance(near) as u32, id.0));
        bots
    }

    fn position(self, id: SubId) -> Vec3 {
        self.battle.subs[id].boat.position
    }
}

fn message(audience: Audience, words: fmt::Arguments) -> ChatMessage {
    let mut text = MessageText::new();
    _ = text.write_fmt(words);
    ChatMessage { audience, text }
}

impl BotComms {
    /// Turns a player's message into assignments and an answer.
    pub fn receive(&mut self, context: CommsContext, from: SubId, received: &ChatMessage) {
        let command = ParsedCommand::parse(&received.text);
        let sender = &context.battle.subs[from];
        let tick = context.battle.tick;
        self.quiet_until[sender.team as usize] = tick.saturating_add(QUIET_TICKS);
        let point = command
            .square
            .map(|square| context.world.square_centre(square));
        let bots = context.friendly_bots(from, point.unwrap_or(sender.boat.position));
        let mut answer = |id: Option<&SubId>, audience, words: fmt::Arguments| {
            if let Some(&id) = id {
                _ = self.answers.try_push((
                    tick.saturating_add(ANSWER_TICKS),
                    id,
                    message(audience, words),
                ));
            }
        };
        if command.verb == Some(CommandVerb::Compliment) {
            let mut boats = context.battle.subs.with_ids();
            let enemy = boats.find(|(id, sub)| context.is_bot(*id) && sub.team != sender.team);
            let id = match received.audience {
                Audience::Team => bots.first(),
                Audience::Everybody => enemy.as_ref().map(|(id, _)| id).or(bots.first()),
            };
            return answer(id, received.audience, format_args!("GG"));
        }
        let perception = context.battle.perception(from);
        // The contact in the sender's sights, or else the nearest.
        let quarry = || {
            let aimed_at = perception.firing_solution().map(|(target, _)| target);
            perception.contacts().iter().min_by_key(|contact| {
                let range_m = contact.position.distance(sender.boat.position) as u32;
                (Some(contact.target) != aimed_at, !contact.is_live, range_m)
            })
        };
        if command.verb == Some(CommandVerb::Report) {
            for id in bots.iter().take(MAX_REPORTS) {
                let square = context.world.square_at(context.position(*id));
                answer(Some(id), Audience::Team, format_args!("AT {square}"));
            }
            // Last, since the last square that is named is the one marked in the water.
            if let Some(contact) = quarry() {
                let square = context.world.square_at(contact.position);
                answer(bots.first(), Audience::Team, format_args!("SUB {square}"));
            }
            return;
        }
        let here = sender.is_afloat().then_some(from);
        let sink = || quarry().map(|contact| Assignment::Sink(contact.target, contact.position));
        let (assignment, bot_count, word) = match (command.verb, point, here) {
            (Some(CommandVerb::Help), _, Some(id)) => (Some(Assignment::Escort(id)), 2, "OMW"),
            (Some(CommandVerb::Follow), _, Some(id)) => {
                (Some(Assignment::Escort(id)), MAX_SUBS, "R FLW")
            }
            (Some(CommandVerb::Attack), _, _) => (
                point.map(Assignment::Scout).or_else(sink),
                MAX_SUBS,
                "R ATK",
            ),
            (Some(CommandVerb::Defend), Some(point), _) => {
                (Some(Assignment::Guard(point)), 2, "R DEF")
            }
            (Some(CommandVerb::Defend), None, Some(id)) => {
                (Some(Assignment::Guard(context.position(id))), 2, "R DEF")
            }
            (_, Some(point), _) => (Some(Assignment::Scout(point)), 1, "R"),
            _ if command.verb.is_some() || command.is_garbled => {
                return answer(bots.first(), Audience::Team, format_args!("AGN?"));
            }
            _ => return,
        };
        match command
            .square
            .filter(|_| !matches!(assignment, Some(Assignment::Escort(_))))
        {
            Some(square) => answer(
                bots.first(),
                Audience::Team,
                format_args!("{word} {square}"),
            ),
            None => answer(bots.first(), Audience::Team, format_args!("{word}")),
        }
        let ticks = if command.verb == Some(CommandVerb::Help) {
            HELP_TICKS
        } else {
            ORDER_TICKS
        };
        for &id in bots.iter().take(bot_count) {
            self.assignments[id.0] =
                assignment.map(|assignment| (assignment, tick.saturating_add(ticks)));
        }
    }

    /// The order that follows from a bot's assignment, while that holds.
    pub fn order(&mut self, context: CommsContext, id: SubId) -> Option<Order> {
        let holds = |&(assignment, until): &(Assignment, u32)| {
            context.battle.tick < until
                && context.battle.subs[id].is_afloat()
                && match assignment {
                    Assignment::Escort(other) => context.battle.subs[other].is_afloat(),
                    Assignment::Guard(_) => true,
                    Assignment::Scout(point) => {
                        (point - context.position(id)).with_y(0.0).length() > ARRIVED_M
                    }
                    Assignment::Sink(target, _) => context.battle.afloat(target).is_some(),
                }
        };
        self.assignments[id.0] = self.assignments[id.0].filter(holds);
        let guard = |point, radius_m| Order::Guard { point, radius_m };
        Some(match self.assignments[id.0]?.0 {
            Assignment::Escort(other)
                if context.position(other).distance(context.position(id)) > HURRY_M =>
            {
                Order::Race(context.position(other))
            }
            Assignment::Escort(other) => guard(context.position(other), ESCORT_M),
            Assignment::Guard(point) => guard(point, GUARD_M),
            Assignment::Scout(point) => guard(point, ARRIVED_M / 2.0),
            Assignment::Sink(target, point) => Order::Attack(target, point),
        })
    }

    /// The answer that a bot sends in this tick, and its boat.
    pub fn next_answer(&mut self, context: CommsContext) -> Option<(SubId, ChatMessage)> {
        let tick = context.battle.tick;
        let index = self.answers.iter().position(|answer| answer.0 <= tick)?;
        let (_, id, message) = self.answers.remove(index);
        context.is_bot(id).then_some((id, message))
    }

    /// The call that a bot makes unasked in this tick, and its boat. The boats take turns, one in
    /// each tick.
    pub fn next_call(&mut self, context: CommsContext) -> Option<(SubId, ChatMessage)> {
        let tick = context.battle.tick;
        let id = SubId((tick as usize).checked_rem(context.bots.len())?);
        let perception = context.battle.perception(id);
        let own = perception.own;
        let team = perception.own.team as usize;
        let is_hurt = own.hull < DISTRESS_SHARE * own.stats.hull;
        self.has_sent_sos[id.0] &= is_hurt;
        if !context.is_bot(id) || !own.is_afloat() || tick < self.quiet_until[team] {
            return None;
        }
        let (word, at) = if is_hurt && !self.has_sent_sos[id.0] {
            self.has_sent_sos[id.0] = true;
            ("SOS", own.boat.position)
        } else {
            let (enemy, at) = perception.contacts().iter().find_map(|contact| {
                let Target::Sub(enemy) = contact.target else {
                    return None;
                };
                let range = |from: Vec3| from.distance_squared(contact.position);
                let is_nearest = || {
                    let mut bots = perception
                        .friends()
                        .filter(|(friend, _)| context.is_bot(*friend));
                    bots.all(|(_, bot)| range(bot.boat.position) >= range(own.boat.position))
                };
                (contact.is_live && tick >= self.next_callout_tick[enemy.0] && is_nearest())
                    .then_some((enemy, contact.position))
            })?;
            self.next_callout_tick[enemy.0] = tick.saturating_add(CALLOUT_COOLDOWN_TICKS);
            ("SUB", at)
        };
        self.quiet_until[team] = tick.saturating_add(QUIET_TICKS);
        let square = context.world.square_at(at);
        Some((id, message(Audience::Team, format_args!("{word} {square}"))))
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            assignments,
            // These decide only what bots say, which no bot acts on.
            answers: _,
            quiet_until: _,
            next_callout_tick: _,
            has_sent_sos: _,
        } = self;
        for assignment in assignments {
            hasher.write_u32(assignment.map_or(0, |(_, until)| until));
        }
    }
}
