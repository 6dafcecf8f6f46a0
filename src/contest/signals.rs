//! The bots' wireless: the orders that they take from players, their answers, and their calls.
//!
//! They take no orders from each other, so a battle with no player's message in it is fought as if
//! there were no wireless.

use std::fmt::{self, Write};

use arrayvec::ArrayVec;
use glam::Vec3;

use super::SEATS;
use crate::bots::Order;
use crate::chat::{Audience, Gist, Message, Text, Verb};
use crate::combat::{Battle, Target};
use crate::maths::{Digest, TICKS_PER_SECOND as SECOND};
use crate::sea::{Place, Square};

/// How long a bot takes to answer.
const ANSWER_TICKS: u32 = SECOND / 2;
/// How long an order holds.
const HELP_TICKS: u32 = 45 * SECOND;
const ORDER_TICKS: u32 = 90 * SECOND;
/// An escort keeps this near, a guard this, and this near to a square a bot has arrived.
const ESCORT_M: f32 = 14.0;
const GUARD_M: f32 = 25.0;
const ARRIVED_M: f32 = 25.0;
/// An escort that is further off than this drops everything to get there.
const HURRY_M: f32 = 45.0;
/// A team's bots leave the air free this long after any message, and call the same boat no more
/// often than this.
const QUIET_TICKS: u32 = 14 * SECOND;
const RECALL_TICKS: u32 = 45 * SECOND;
/// A bot with less than this share of its hull calls for help, once.
const DISTRESS_SHARE: f32 = 0.3;

/// What a bot has been told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Duty {
    /// Stay with a boat.
    Escort(usize),
    Guard(Vec3),
    /// Go there, and then fight as it sees fit.
    Scout(Vec3),
    Sink(Target, Vec3),
}

/// All that the bots have been told, and have yet to say.
#[derive(Clone, Debug, Default)]
pub struct Signals {
    /// By seat, each with the tick at which it lapses.
    duties: [Option<(Duty, u32)>; SEATS],
    /// Each with its tick and its speaker.
    answers: ArrayVec<(u32, usize, Message), SEATS>,
    /// By team.
    quiet_until: [u32; 2],
    /// By seat: when the other team may next call it out, and whether it has called for help.
    recall_at: [u32; SEATS],
    has_cried: [bool; SEATS],
}

/// The battle, and which of its boats bots command.
#[derive(Clone, Copy)]
pub struct Air<'a> {
    pub battle: &'a Battle,
    pub place: &'a Place,
    pub is_bot: [bool; SEATS],
}

impl Air<'_> {
    /// The bots of a boat's team that are afloat, the nearest to a point first.
    fn crew(self, of: usize, near: Vec3) -> ArrayVec<usize, SEATS> {
        let friends = self.battle.lookout(of).friends().map(|(seat, _)| seat);
        let mut crew: ArrayVec<_, SEATS> = friends.filter(|&seat| self.is_bot[seat]).collect();
        crew.sort_unstable_by_key(|&seat| (self.position(seat).distance(near) as u32, seat));
        crew
    }

    fn position(self, seat: usize) -> Vec3 {
        self.battle.subs[seat].boat.position
    }
}

fn message(audience: Audience, words: fmt::Arguments) -> Message {
    let mut text = Text::new();
    _ = text.write_fmt(words);
    Message { audience, text }
}

impl Signals {
    /// Takes a player's message.
    pub fn hear(&mut self, air: Air, from: usize, heard: &Message) {
        let (gist, sender, tick) = (
            Gist::of(&heard.text),
            &air.battle.subs[from],
            air.battle.tick,
        );
        self.quiet_until[sender.team as usize] = tick.saturating_add(QUIET_TICKS);
        let point = gist.square.map(|square| square.middle(air.place));
        let crew = air.crew(from, point.unwrap_or(sender.boat.position));
        let mut answer = |seat: Option<&usize>, audience, words: fmt::Arguments| {
            if let Some(&seat) = seat {
                _ = self.answers.try_push((
                    tick.saturating_add(ANSWER_TICKS),
                    seat,
                    message(audience, words),
                ));
            }
        };
        if gist.verb == Some(Verb::Compliment) {
            let foes: ArrayVec<_, SEATS> = (0..SEATS)
                .filter(|&seat| air.is_bot[seat] && air.battle.subs[seat].team != sender.team)
                .collect();
            let seat = match heard.audience {
                Audience::Team => crew.first(),
                Audience::Everybody => foes.first().or(crew.first()),
            };
            return answer(seat, heard.audience, format_args!("GG"));
        }
        let here = sender.is_afloat().then_some(from);
        let quarry = || {
            let lookout = air.battle.lookout(from);
            let aimed_at = lookout.solution().map(|(target, _)| target);
            let contact = lookout.contacts().iter().min_by_key(|contact| {
                let range_m = contact.position.distance(sender.boat.position) as u32;
                (Some(contact.target) != aimed_at, !contact.is_live, range_m)
            });
            contact.map(|contact| Duty::Sink(contact.target, contact.position))
        };
        let (duty, hands, word) = match (gist.verb, point, here) {
            (Some(Verb::Help), _, Some(seat)) => (Some(Duty::Escort(seat)), 2, "OMW"),
            (Some(Verb::Follow), _, Some(seat)) => (Some(Duty::Escort(seat)), SEATS, "R FLW"),
            (Some(Verb::Attack), _, _) => (point.map(Duty::Scout).or_else(quarry), SEATS, "R ATK"),
            (Some(Verb::Defend), Some(point), _) => (Some(Duty::Guard(point)), 2, "R DEF"),
            (Some(Verb::Defend), None, Some(seat)) => {
                (Some(Duty::Guard(air.position(seat))), 2, "R DEF")
            }
            (_, Some(point), _) => (Some(Duty::Scout(point)), 1, "R"),
            _ if gist.verb.is_some() || gist.is_garbled => {
                return answer(crew.first(), Audience::Team, format_args!("AGN?"));
            }
            _ => return,
        };
        match gist
            .square
            .filter(|_| !matches!(duty, Some(Duty::Escort(_))))
        {
            Some(square) => answer(
                crew.first(),
                Audience::Team,
                format_args!("{word} {square}"),
            ),
            None => answer(crew.first(), Audience::Team, format_args!("{word}")),
        }
        let ticks = if gist.verb == Some(Verb::Help) {
            HELP_TICKS
        } else {
            ORDER_TICKS
        };
        for &seat in crew.iter().take(hands) {
            self.duties[seat] = duty.map(|duty| (duty, tick.saturating_add(ticks)));
        }
    }

    /// What a bot has been told to do, while that holds.
    pub fn order(&mut self, air: Air, seat: usize) -> Option<Order> {
        let holds = |&(duty, until): &(Duty, u32)| {
            air.battle.tick < until
                && air.battle.subs[seat].is_afloat()
                && match duty {
                    Duty::Escort(other) => air.battle.subs[other].is_afloat(),
                    Duty::Guard(_) => true,
                    Duty::Scout(point) => {
                        (point - air.position(seat)).with_y(0.0).length() > ARRIVED_M
                    }
                    Duty::Sink(target, _) => air.battle.afloat(target).is_some(),
                }
        };
        self.duties[seat] = self.duties[seat].filter(holds);
        let guard = |point, radius_m| Order::Guard { point, radius_m };
        Some(match self.duties[seat]?.0 {
            Duty::Escort(other) if air.position(other).distance(air.position(seat)) > HURRY_M => {
                Order::Race(air.position(other))
            }
            Duty::Escort(other) => guard(air.position(other), ESCORT_M),
            Duty::Guard(point) => guard(point, GUARD_M),
            Duty::Scout(point) => guard(point, ARRIVED_M / 2.0),
            Duty::Sink(target, point) => Order::Attack(target, point),
        })
    }

    /// What a bot says in this tick, and its seat. One seat has its turn to call in each tick.
    pub fn speak(&mut self, air: Air) -> Option<(usize, Message)> {
        let tick = air.battle.tick;
        if let Some(index) = self.answers.iter().position(|answer| answer.0 <= tick) {
            let (_, seat, message) = self.answers.remove(index);
            return air.is_bot[seat].then_some((seat, message));
        }
        let seat = tick as usize % SEATS;
        let lookout = air.battle.lookout(seat);
        let (own, team) = (lookout.own, lookout.own.team as usize);
        let is_hurt = own.hull < DISTRESS_SHARE * own.stats.hull;
        self.has_cried[seat] &= is_hurt;
        if !air.is_bot[seat] || !own.is_afloat() || tick < self.quiet_until[team] {
            return None;
        }
        let (word, at) = if is_hurt && !self.has_cried[seat] {
            self.has_cried[seat] = true;
            ("SOS", own.boat.position)
        } else {
            let (foe, at) = lookout.contacts().iter().find_map(|contact| {
                let Target::Sub(foe) = contact.target else {
                    return None;
                };
                let range = |from: Vec3| from.distance_squared(contact.position);
                let is_nearest = || {
                    let mut bots = lookout.friends().filter(|(friend, _)| air.is_bot[*friend]);
                    bots.all(|(_, bot)| range(bot.boat.position) >= range(own.boat.position))
                };
                (contact.is_live && tick >= self.recall_at[foe] && is_nearest())
                    .then_some((foe, contact.position))
            })?;
            self.recall_at[foe] = tick.saturating_add(RECALL_TICKS);
            ("SUB", at)
        };
        self.quiet_until[team] = tick.saturating_add(QUIET_TICKS);
        let square = Square::at(at, air.place);
        Some((
            seat,
            message(Audience::Team, format_args!("{word} {square}")),
        ))
    }

    /// Adds the orders to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        for duty in self.duties {
            digest.number(duty.map_or(0, |(_, until)| until));
        }
    }
}
