//! Counts what the player does in a mission, and keeps their last message and their score.

use glam::Vec3Swizzles;

use super::forces::Forces;
use super::script::StatKind;
use crate::base::maths::StateHasher;
use crate::chat::morse::MorsePattern;
use crate::sim::combat::{Battle, BattleEvent, PLAYER, ShipKind, Target, Team};
use crate::sim::sea::World;

/// Consecutive hits multiply what a hit scores, up to this factor.
const MAX_STREAK: u32 = 4;
/// What a hit scores for each metre of range.
const POINTS_PER_M: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub struct MissionStats {
    /// `points`, less what the misses have cost.
    pub score: u32,
    /// For tonnage, range and accuracy.
    points: u32,
    /// The last message sent during this objective, in capitals and without spaces.
    message: String,
    has_new_message: bool,
    /// Whether the player has chosen the bow view.
    pub is_at_the_bow: bool,
    /// Whether a searchlight is on the player's boat.
    pub is_lit: bool,
    /// A bit for each [`StatKind`]: true in this tick, and true at any time during this objective.
    doing: u32,
    done: u32,
    /// How many times each has turned from false to true.
    counts: [u16; StatKind::ALL.len()],
    streak: u32,
    misses: u32,
    /// The points that a miss takes away.
    miss_cost: u32,
}

impl MissionStats {
    pub fn new(miss_cost: u32) -> Self {
        Self {
            miss_cost,
            ..Self::default()
        }
    }

    /// Call after each step of the battle.
    pub fn update(&mut self, battle: &Battle, forces: &Forces, world: &World) {
        let before = std::mem::take(&mut self.doing);
        for stat in StatKind::ALL {
            if self.is_happening(stat, battle, forces, world) {
                self.doing |= 1 << stat as u16;
                let count = &mut self.counts[stat as usize];
                *count = count.saturating_add(u16::from(before & 1 << stat as u16 == 0));
            }
        }
        self.done |= self.doing;
        self.has_new_message = false;
        self.update_score(battle);
    }

    fn is_happening(
        &self,
        stat: StatKind,
        battle: &Battle,
        forces: &Forces,
        world: &World,
    ) -> bool {
        let own = &battle.subs[PLAYER];
        let mut events = battle.events.iter();
        let me = Target::Sub(PLAYER);
        match stat {
            StatKind::Ahead => own.boat.speed_m_per_s() > own.stats.speed_m_per_s * 0.4,
            StatKind::Fire => {
                events.any(|event| matches!(event, BattleEvent::Launch { by: PLAYER, .. }))
            }
            StatKind::Homing => events.any(|event| {
                matches!(
                    event,
                    BattleEvent::Launch {
                        by: PLAYER,
                        homing: true,
                        ..
                    }
                )
            }),
            StatKind::Ping => events.any(|event| *event == BattleEvent::Ping(PLAYER)),
            StatKind::Mask => own.is_masked,
            StatKind::Surface => own.is_surfaced(),
            StatKind::Periscope => own.periscope.is_some(),
            StatKind::Supplied => {
                events.any(|event| matches!(event, BattleEvent::Supplied(PLAYER, _)))
            }
            StatKind::Hurt => events
                .any(|event| matches!(event, BattleEvent::Hit { target, .. } if *target == me)),
            StatKind::Found => battle
                .contacts(Team::Red)
                .iter()
                .any(|contact| contact.target == me && contact.is_live),
            StatKind::Message => self.has_new_message,
            StatKind::Order => forces.has_orders(battle),
            StatKind::Lit => self.is_lit,
            StatKind::Bow => self.is_at_the_bow,
            StatKind::Below => world.is_below_halocline(own.boat.position) == Some(true),
            StatKind::Aired => own.air_s >= own.stats.air_s,
            StatKind::Parried => (forces.bosses().filter_map(|(_, boss)| boss.parry))
                .any(|parry| parry.by == PLAYER && parry.tick == battle.tick),
        }
    }

    fn update_score(&mut self, battle: &Battle) {
        let own = &battle.subs[PLAYER];
        for event in &battle.events {
            match *event {
                BattleEvent::Hit {
                    by: Some(PLAYER),
                    cause,
                    from,
                    ..
                } if cause.is_torpedo() => {
                    self.streak = (self.streak + 1).min(MAX_STREAK);
                    self.points += (from.xz().distance(own.boat.position.xz()) * POINTS_PER_M)
                        as u32
                        * self.streak;
                }
                BattleEvent::Sunk {
                    by: Some(PLAYER),
                    target: Target::Ship(index),
                    ..
                } => self.points += bounty(battle.ships[index].kind),
                _ => {}
            }
        }
        let running = battle
            .torpedoes
            .iter()
            .filter(|torpedo| torpedo.by == PLAYER)
            .count() as u32;
        let misses = own
            .combat_stats
            .shots
            .saturating_sub(own.combat_stats.hits + running);
        if std::mem::replace(&mut self.misses, misses) < misses {
            self.streak = 0;
        }
        self.score = (self.points).saturating_sub(misses.saturating_mul(self.miss_cost));
    }

    /// Forgets what was done and sent during the previous objective.
    pub fn reset_objective(&mut self) {
        self.done = 0;
        self.message.clear();
    }

    pub fn record_message(&mut self, message: &str) {
        self.message.clear();
        self.message.extend(
            message
                .chars()
                .filter(|letter| *letter != ' ')
                .map(|letter| letter.to_ascii_uppercase()),
        );
        self.has_new_message = true;
    }

    pub fn is_doing(&self, stat: StatKind) -> bool {
        self.doing & 1 << stat as u16 != 0
    }

    /// Whether it has happened during this objective.
    pub fn has_done(&self, stat: StatKind) -> bool {
        self.done & 1 << stat as u16 != 0
    }

    /// How many times it has begun in the whole mission.
    pub fn count(&self, stat: StatKind) -> usize {
        self.counts[stat as usize].into()
    }

    /// Whether the last message passes for `word`: it contains the word, or has one letter wrong,
    /// missing or extra, or has the right dots and dashes with the gaps in the wrong places.
    pub fn has_sent(&self, word: &str) -> bool {
        let sent = self.message.as_bytes();
        let meant = word.as_bytes();
        let head = sent
            .iter()
            .zip(meant)
            .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
            .count();
        let tail = sent[head..]
            .iter()
            .rev()
            .zip(meant[head..].iter().rev())
            .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
            .count();
        let is_one_off = sent.len().max(meant.len()) - head - tail <= 1;
        self.message.contains(word)
            || is_one_off
            || MorsePattern::marks_of(&self.message).eq(MorsePattern::marks_of(word))
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            points,
            score: _, // It follows from the points and the misses.
            ref message,
            has_new_message,
            is_at_the_bow: _, // Shows in `doing`.
            is_lit: _,        // The same.
            doing,
            done,
            counts,
            streak,
            misses,
            miss_cost: _, // Fixed for the whole mission.
        } = *self;
        hasher.write_bytes(message.as_bytes());
        let flags = [doing, done, has_new_message.into()];
        for number in flags
            .into_iter()
            .chain(counts.map(u32::from))
            .chain([points, streak, misses])
        {
            hasher.write_u32(number);
        }
    }
}

/// The most that `hits` hits can score from a range, plus the bounty if the target is a ship.
pub fn max_score(hits: u32, range_m: f32, ship: Option<ShipKind>) -> u32 {
    hits * (range_m * POINTS_PER_M) as u32 * MAX_STREAK + ship.map_or(0, bounty)
}

/// What sinking a ship scores: a point for ten tons.
const fn bounty(kind: ShipKind) -> u32 {
    match kind {
        ShipKind::Tanker => 600,
        ShipKind::Destroyer => 400,
        ShipKind::Freighter | ShipKind::Tender => 300,
        ShipKind::Corvette => 150,
        ShipKind::Relay => 50,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::{Cause, Sub};
    use crate::sim::loadout::BoatClass;
    use glam::Vec3;

    #[test]
    fn only_a_torpedo_scores_for_its_range() {
        let mut battle = Battle::new(&World::reef());
        let boat = BoatClass::load(&RepoStorage, "nautilus").unwrap().stats();
        (battle.subs).push(Sub::new(Team::Blue, boat, Vec3::ZERO, 0.0));
        let scores = [Cause::Torpedo, Cause::Mine].map(|cause| {
            battle.events = vec![BattleEvent::Hit {
                target: Target::Sub(PLAYER),
                by: Some(PLAYER),
                cause,
                from: Vec3::X * 100.0,
            }];
            let mut stats = MissionStats::default();
            stats.update_score(&battle);
            stats.score
        });
        assert_eq!(scores, [25, 0]);
    }
}
