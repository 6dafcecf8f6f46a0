//! The events of a match that the player is told of. They are found by comparing one tick with the
//! last, since a network client has nothing else to go by.

use glam::Vec3;

use crate::audio::Sound;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::{Battle, PLAYER, SubId, Team};
use crate::sim::match_rules::{MatchMode, Scoreboard};

const FINAL_WARNING_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// A loose prize that moves this far in one tick has respawned.
const MOVED_M: f32 = 10.0;

/// The part of a match's state whose changes the player is told of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchSnapshot {
    scoreboard: Scoreboard,
    prize: Vec3,
    tug: Option<(SubId, Team)>,
    is_afloat: bool,
    is_masked: bool,
    is_ending: bool,
}

impl MatchSnapshot {
    pub fn of(scoreboard: Scoreboard, battle: &Battle) -> Self {
        let perception = battle.perception(PLAYER);
        Self {
            scoreboard,
            prize: battle.prize.map_or(Vec3::ZERO, |prize| prize.position),
            tug: perception.tug(),
            is_afloat: perception.own.is_afloat(),
            is_masked: perception.own.is_masked,
            is_ending: scoreboard.limit_ticks.saturating_sub(battle.tick) <= FINAL_WARNING_TICKS,
        }
    }

    /// The text and the sound of the most important event since an earlier snapshot.
    pub fn event_since(self, before: Self) -> Option<(&'static str, Sound)> {
        let [won, lost] =
            [0, 1].map(|team| self.scoreboard.points[team] > before.scoreboard.points[team]);
        let is_race = self.scoreboard.mode == MatchMode::Salvage;
        Some(match (before.tug, self.tug) {
            _ if before.scoreboard.verdict.is_some() => return None,
            _ if is_race && won => ("A prize is home!", Sound::Point),
            _ if is_race && lost => ("They have towed a prize home", Sound::Setback),
            _ if before.is_afloat && !self.is_afloat => ("You are sunk", Sound::Setback),
            _ if won => ("An enemy is sunk", Sound::Point),
            _ if lost => ("A friend is sunk", Sound::Setback),
            (old, Some(new)) if old != Some(new) => match new {
                (PLAYER, _) => ("You have the prize!", Sound::Hitch),
                (_, Team::Blue) => ("Your side has the prize", Sound::Hitch),
                (_, Team::Red) => ("They have the prize", Sound::Snatch),
            },
            (Some((PLAYER, _)), None) => ("Your line is cut!", Sound::Cut),
            (Some(_), None) => ("The prize is loose", Sound::Cut),
            (None, None) if self.prize.distance(before.prize) > MOVED_M => {
                ("The prize is back in the middle", Sound::Objective)
            }
            _ if self.is_afloat && !before.is_afloat => {
                if self.is_masked {
                    ("Enemy near: you start masked", Sound::Mask)
                } else {
                    ("A new boat", Sound::Repair)
                }
            }
            _ if self.is_ending && !before.is_ending => ("30 seconds left", Sound::Objective),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::bots::Skill;
    use crate::sim::combat::{Prize, Target};
    use crate::sim::loadout::BoatClass;
    use crate::sim::match_rules::MatchState;
    use crate::sim::sea::World;

    #[test]
    fn a_client_in_a_red_seat_is_told_each_turn_of_a_race_from_its_own_side() {
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        let seats = std::array::from_fn(|_| (stats.clone(), Skill::Able));
        let (mut battle, match_state) =
            MatchState::spawn(&World::reef(), MatchMode::Salvage, seats, 1);
        battle.mirror(SubId(6));
        let mut scoreboard = match_state.scoreboard;
        let mut announced = |change: &dyn Fn(&mut Scoreboard, &mut Battle)| {
            let before = MatchSnapshot::of(scoreboard.mirrored(), &battle);
            change(&mut scoreboard, &mut battle);
            let news = MatchSnapshot::of(scoreboard.mirrored(), &battle).event_since(before);
            news.map_or("", |(text, _)| text)
        };
        for (tug, text) in [
            (Some(PLAYER), "You have the prize!"),
            (Some(PLAYER), ""),
            (None, "Your line is cut!"),
            (Some(SubId(5)), "They have the prize"),
            (Some(SubId(1)), "Your side has the prize"),
        ] {
            assert_eq!(
                announced(&|_, battle| battle.prize = Some(Prize::new(Vec3::ZERO, tug))),
                text
            );
        }
        assert_eq!(
            announced(&|scoreboard, _| scoreboard.points[1] = 1),
            "A prize is home!"
        );
        assert_eq!(
            announced(&|_, battle| battle.damage(Target::Sub(PLAYER), 999.0, None)),
            "You are sunk"
        );
        assert_eq!(
            announced(&|scoreboard, _| scoreboard.limit_ticks = 0),
            "30 seconds left"
        );
    }
}
