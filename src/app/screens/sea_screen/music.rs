//! Chooses a sea scene's tunes and ambience, and how intensely the music plays.

use crate::audio::{Intensity, Soundtrack};
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::{Contact, SubId, Target};
use crate::sim::match_rules::{MatchMode, PRIZES_TO_WIN, Scoreboard, TEAM_BOATS};
use crate::sim::mission::{PlaySession, Scene, SceneParams};
use crate::sim::sea::Map;
use crate::sim::{Ambience, Tune};

/// An enemy that is found within this range is being fought, and no longer hunted.
const FIGHT_M: f32 = 100.0;
/// In a mission, a fight is at its peak once the player or a boss has this share of hull or less.
const DESPERATE_HEALTH: f32 = 0.35;
/// A match is at its peak with this long to go.
const CLOSING_TICKS: u32 = 45 * TICKS_PER_SECOND;

pub fn soundtrack(params: &SceneParams, map: &Map, session: &PlaySession) -> Soundtrack {
    let variety = params.seed.wrapping_add(map.seed.into());
    match params.scene {
        Scene::Title => Soundtrack::new([Tune::Menu], map.ambience, variety),
        // Nothing must be mistaken for a dot.
        Scene::MorseSchool => Soundtrack::new([], Ambience::Sea, variety),
        _ => Soundtrack::new(session.tunes(), map.ambience, variety),
    }
}

/// What is at stake for a boat, by what its captain's instruments show and nothing else.
#[cold]
pub fn intensity(session: &PlaySession, watched: SubId, is_threatened: bool) -> Intensity {
    let battle = &session.battle;
    let perception = battle.perception(watched);
    let own = perception.own;
    let is_close = |contact: &&Contact| {
        contact.is_live && contact.position.distance_squared(own.boat.position) < FIGHT_M * FIGHT_M
    };
    let mut close = perception.contacts().iter().filter(is_close);
    let is_fighting = is_threatened || close.clone().next().is_some();
    let is_dying_boss = |contact: &Contact| {
        contact.health <= DESPERATE_HEALTH
            && matches!(contact.target, Target::Sub(id) if battle.subs[id].stats.is_giant())
    };
    let is_peak = match session.scoreboard() {
        Some(scoreboard) => {
            let tug = perception.tug().map(|(_, team)| team as usize);
            is_deciding(&scoreboard, battle.tick, tug)
        }
        None => is_fighting && (own.health() <= DESPERATE_HEALTH || close.any(is_dying_boss)),
    };
    if is_peak {
        Intensity::Peak
    } else if is_fighting {
        Intensity::High
    } else {
        Intensity::Low
    }
}

/// Whether the next sinking, the prize that a team is towing, or the clock may end a match.
fn is_deciding(scoreboard: &Scoreboard, tick: u32, towing_team: Option<usize>) -> bool {
    let points = scoreboard.points;
    let is_closing = scoreboard.limit_ticks.saturating_sub(tick) <= CLOSING_TICKS;
    is_closing
        || match scoreboard.mode {
            MatchMode::LastAfloat => points.iter().any(|&it| usize::from(it) + 1 >= TEAM_BOATS),
            MatchMode::Timed => false,
            MatchMode::Salvage => towing_team.is_some_and(|team| points[team] >= PRIZES_TO_WIN - 1),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_peaks_at_the_last_boat_the_winning_tow_and_the_closing_seconds() {
        let deciding = |mode, points, left_s: u32, tug| {
            let scoreboard = Scoreboard {
                points,
                ..Scoreboard::new(mode)
            };
            let tick = scoreboard.limit_ticks - left_s * TICKS_PER_SECOND;
            is_deciding(&scoreboard, tick, tug)
        };
        assert!(!deciding(MatchMode::LastAfloat, [2, 2], 100, None));
        assert!(deciding(MatchMode::LastAfloat, [3, 0], 100, None));
        assert!(deciding(MatchMode::LastAfloat, [1, 3], 100, None));
        assert!(!deciding(MatchMode::Timed, [3, 9], 46, None));
        assert!(deciding(MatchMode::Timed, [0, 0], 45, None));
        assert!(!deciding(MatchMode::Salvage, [2, 1], 100, None));
        assert!(!deciding(MatchMode::Salvage, [2, 1], 100, Some(1)));
        assert!(deciding(MatchMode::Salvage, [2, 1], 100, Some(0)));
    }
}
