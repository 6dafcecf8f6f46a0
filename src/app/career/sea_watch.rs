//! Watches the player's boat tick by tick, counts what they do, and spots feats.
//!
//! It reads only what a network client has too. There the boat's own state comes a little before the
//! events that explain it, so a feat asks how lately something was so, and not whether it is now.

use glam::{Vec3, Vec3Swizzles};

use super::feats::{Feat, Feats};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::chat::{ChatMessage, CommandVerb, ParsedCommand};
use crate::sim::combat::{
    Battle, BattleEvent, Cause, CombatStats, PLAYER, ShipKind, SubId, Supply, Target,
};
use crate::sim::match_rules::{MatchMode, Scoreboard, TEAM_BOATS};
use crate::sim::sea::{AbilityEffect, World};

/// The most by which an event trails the boat's own state.
const LAG_TICKS: u32 = SECOND / 2;
/// From a launch to the end of a straight torpedo's run.
const RUN_TICKS: u32 = 4 * SECOND;
/// An escape counts once it has held for this long.
const SAFE_TICKS: u32 = 2 * SECOND;
const STILL_M_PER_S: f32 = 1.0;

/// What the player has done with their own hands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub shots: u32,
    /// With torpedoes, and with anything else: a ram, a mine or a decoy.
    pub hits: u32,
    pub blows: u32,
    pub sinkings: u32,
    pub losses: u32,
    pub prizes: u32,
    pub pings: u32,
    pub messages: u32,
    pub longest_boat_hit_m: u32,
    pub longest_ship_hit_m: u32,
}

impl Tally {
    pub fn hits_and_blows(self) -> u32 {
        self.hits + self.blows
    }

    /// With the last salvo, which a host's results bring before it is shown. Whatever else the host
    /// has counted was done by a bot, while the player was away or idle.
    pub fn with_results(self, stats: CombatStats) -> Self {
        let shots = stats.shots.min(self.shots);
        let hits = stats.hits.min(self.hits + 2).min(shots);
        Self {
            shots,
            hits,
            sinkings: stats.sinkings.min(self.sinkings + 1).min(hits + self.blows),
            ..self
        }
    }
}

/// The ticks since something was last so.
#[derive(Clone, Copy, Debug)]
struct Since(u32);

impl Default for Since {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl Since {
    const NOW: Self = Self(0);

    fn update(&mut self, is_so: bool) {
        self.0 = if is_so { 0 } else { self.0.saturating_add(1) };
    }

    fn is_within(self, ticks: u32) -> bool {
        self.0 <= ticks
    }
}

/// A tick at sea.
#[derive(Clone, Copy)]
pub struct SeaTick<'a> {
    pub battle: &'a Battle,
    pub world: &'a World,
    pub scoreboard: Option<Scoreboard>,
}

#[derive(Debug, Default)]
pub struct SeaWatch {
    pub tally: Tally,
    points: u8,
    sinkings_in_this_boat: u32,
    masked_ticks: u32,
    still_ticks: u32,
    /// A bit for each boat that was a live contact: in the last tick, and just before the last ping.
    found: u32,
    found_before_ping: u32,
    is_below: Option<bool>,
    /// The last boat to tow the prize.
    tug: Option<SubId>,
    towing: Since,
    ping: Since,
    long_masked: Since,
    long_still: Since,
    badly_hurt: Since,
    hit: Since,
    locked: Since,
    chased: Since,
    crossed_under_lock: Since,
    sinking: Since,
}

impl SeaWatch {
    /// Takes a tick in which the player had the helm.
    pub fn update(&mut self, tick: SeaTick) -> Feats {
        let mut feats = Feats::default();
        self.follow_boat(tick);
        for &event in &tick.battle.events {
            self.take_event(event, tick, &mut feats);
        }
        if let Some(scoreboard) = tick.scoreboard.filter(|it| it.mode == MatchMode::Salvage) {
            self.follow_race(scoreboard, tick.battle, &mut feats);
        }
        let contacts = tick.battle.perception(PLAYER).contacts().iter();
        self.found = contacts.fold(0, |found, contact| match contact.target {
            Target::Sub(id) => found | u32::from(contact.is_live) << id.0,
            Target::Ship(_) => found,
        });
        if self.chased.0 == SAFE_TICKS || self.crossed_under_lock.0 == LAG_TICKS {
            self.judge_escape(tick.battle, &mut feats);
        }
        feats
    }

    /// Takes a tick in which the player did not have the helm.
    pub fn look_away(&mut self) {
        *self = Self {
            tally: self.tally,
            ..Self::default()
        };
    }

    /// Takes a message that the player has sent.
    #[cold]
    pub fn take_message(&mut self, message: &ChatMessage, tick: SeaTick) -> Feats {
        self.tally.messages += 1;
        let command = ParsedCommand::parse(&message.text);
        let is_order = (command.verb).is_some_and(|verb| verb != CommandVerb::Compliment);
        let dangers = [self.hit, self.locked, self.chased];
        let is_under_fire = dangers.iter().any(|it| it.is_within(5 * SECOND));
        let is_afloat = tick.battle.subs[PLAYER].is_afloat();
        let mut feats = Feats::default();
        feats.add_if(Feat::CoolHand, is_order && is_under_fire && is_afloat);
        feats.add_if(
            Feat::ChainOfCommand,
            is_order && command.square.is_some() && tick.scoreboard.is_some(),
        );
        feats
    }

    fn follow_boat(&mut self, SeaTick { battle, world, .. }: SeaTick) {
        let perception = battle.perception(PLAYER);
        let own = perception.own;
        let is_afloat = own.is_afloat();
        let is_still = own.boat.velocity.length_squared() < STILL_M_PER_S * STILL_M_PER_S;
        let run = |ticks: u32, is_so: bool| if is_so { ticks.saturating_add(1) } else { 0 };
        self.masked_ticks = run(self.masked_ticks, own.is_masked);
        self.still_ticks = run(self.still_ticks, is_still && is_afloat);
        self.long_masked.update(self.masked_ticks >= 3 * SECOND);
        self.long_still.update(self.still_ticks >= 10 * SECOND);
        (self.badly_hurt).update(is_afloat && 3.0 * own.hull < own.stats.hull);
        self.locked.update(perception.is_being_locked());
        self.chased.update(perception.chasing_torpedo().is_some());
        let is_below = world.is_below_halocline(own.boat.position) == Some(true);
        let has_crossed = (self.is_below.replace(is_below)).is_some_and(|was| was != is_below);
        (self.crossed_under_lock).update(has_crossed && self.locked.is_within(1));
        for since in [&mut self.ping, &mut self.hit, &mut self.sinking] {
            since.update(false);
        }
    }

    #[cold]
    fn judge_escape(&self, battle: &Battle, feats: &mut Feats) {
        let own = &battle.subs[PLAYER];
        let is_unhit = own.is_afloat() && !self.hit.is_within(SAFE_TICKS + LAG_TICKS);
        feats.add_if(Feat::ShakenOff, self.chased.0 == SAFE_TICKS && is_unhit);
        // A lock also ends when its torpedo leaves, or the boat masks.
        let is_free = !self.locked.is_within(0) && !self.chased.is_within(LAG_TICKS);
        feats.add_if(
            Feat::UnderTheBlanket,
            self.crossed_under_lock.0 == LAG_TICKS && is_free && own.is_afloat() && !own.is_masked,
        );
    }

    #[inline(never)]
    fn follow_race(&mut self, scoreboard: Scoreboard, battle: &Battle, feats: &mut Feats) {
        let points = scoreboard.points[0];
        let has_scored = std::mem::replace(&mut self.points, points) < points;
        if has_scored && self.is_tug(PLAYER) {
            self.tally.prizes += 1;
            feats.add_if(Feat::FindersKeepers, true);
        }
        let tug = battle.tug().map(|(id, _)| id);
        self.tug = tug.or(self.tug);
        self.towing.update(tug.is_some());
    }

    fn is_tug(&self, id: SubId) -> bool {
        self.tug == Some(id) && self.towing.is_within(LAG_TICKS)
    }

    #[inline(never)]
    fn take_event(&mut self, event: BattleEvent, tick: SeaTick, feats: &mut Feats) {
        const OWN: Target = Target::Sub(PLAYER);
        match event {
            BattleEvent::Launch { by: PLAYER, .. } => self.tally.shots += 1,
            BattleEvent::Ability { by: PLAYER, .. } => {
                let does = tick.battle.subs[PLAYER].stats.ability.map(|it| it.does);
                if let Some(AbilityEffect::Spread(stats)) = does {
                    self.tally.shots += *stats.count as u32;
                }
            }
            BattleEvent::Ping(PLAYER) => {
                self.tally.pings += 1;
                self.ping = Since::NOW;
                self.found_before_ping = self.found;
            }
            BattleEvent::Supplied(PLAYER, Supply::Repair) => {
                feats.add_if(Feat::PatchedUp, self.badly_hurt.is_within(LAG_TICKS));
            }
            BattleEvent::Hit { target: OWN, .. } => self.hit = Since::NOW,
            BattleEvent::Sunk { target: OWN, .. } => {
                self.tally.losses += 1;
                self.sinkings_in_this_boat = 0;
            }
            BattleEvent::Hit {
                target,
                by: Some(PLAYER),
                cause,
                from,
            } => self.take_hit(target, cause, from, tick.battle, feats),
            BattleEvent::Sunk {
                target,
                by: Some(PLAYER),
                at,
                cause,
            } => self.take_sinking(target, at, cause, tick, feats),
            _ => {}
        }
    }

    #[cold]
    fn take_hit(
        &mut self,
        target: Target,
        cause: Cause,
        at: Vec3,
        battle: &Battle,
        feats: &mut Feats,
    ) {
        let is_tug = matches!(target, Target::Sub(id) if self.is_tug(id));
        feats.add_if(Feat::CutTheLine, is_tug);
        if !cause.is_torpedo() {
            self.tally.blows += 1;
            return;
        }
        self.tally.hits += 1;
        let range_m = at.xz().distance(battle.subs[PLAYER].boat.position.xz()) as u32;
        let Target::Sub(id) = target else {
            self.tally.longest_ship_hit_m = range_m.max(self.tally.longest_ship_hit_m);
            return feats.add_if(Feat::OverTheHorizon, range_m >= 180);
        };
        self.tally.longest_boat_hit_m = range_m.max(self.tally.longest_boat_hit_m);
        let was_unfound = self.found_before_ping >> id.0 & 1 == 0;
        feats.add_if(Feat::LongShot, range_m >= 80);
        feats.add_if(
            Feat::PingAndPounce,
            self.ping.is_within(15 * SECOND) && was_unfound,
        );
        feats.add_if(Feat::LyingInWait, self.long_still.is_within(RUN_TICKS));
        feats.add_if(Feat::Ambush, self.long_masked.is_within(RUN_TICKS));
    }

    #[cold]
    fn take_sinking(
        &mut self,
        target: Target,
        at: Vec3,
        cause: Cause,
        tick: SeaTick,
        feats: &mut Feats,
    ) {
        let own = &tick.battle.subs[PLAYER];
        self.tally.sinkings += 1;
        feats.add_if(Feat::FirstBlood, true);
        feats.add_if(Feat::TwoBirds, self.sinking.is_within(10 * SECOND));
        self.sinking = Since::NOW;
        if let Target::Ship(id) = target {
            let kind = tick.battle.ships[id].kind;
            return feats.add_if(Feat::HunterHunted, kind == ShipKind::Destroyer);
        }
        self.sinkings_in_this_boat += u32::from(own.is_afloat());
        let mode = tick.scoreboard.map(|it| it.mode);
        let is_from_below = [own.boat.position, at].map(|it| tick.world.is_below_halocline(it))
            == [Some(true), Some(false)];
        feats.add_if(Feat::FromBelow, is_from_below && own.is_afloat());
        feats.add_if(Feat::Bloodhound, cause == Cause::Homing);
        feats.add_if(Feat::ByARivet, own.is_afloat() && own.health() < 0.2);
        feats.add_if(Feat::PartingShot, !own.is_afloat());
        feats.add_if(
            Feat::HatTrick,
            mode.is_some() && self.sinkings_in_this_boat >= 3,
        );
        feats.add_if(
            Feat::CleanSweep,
            mode == Some(MatchMode::LastAfloat) && self.tally.sinkings as usize >= TEAM_BOATS,
        );
    }
}
