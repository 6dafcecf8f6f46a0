//! A short run of the trials, and tests of how they are drawn up and judged.

use std::collections::BTreeMap;

use super::matchup::both_ways;
use super::report::wins_percent;
use super::trial::MAX_STUCK_S;
use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::combat::Team;
use crate::sim::loadout::BOATS;
use crate::sim::match_rules::MatchMode;

const SKILLS: [Captain; 2] = [Captain::Bot(Skill::Ace), Captain::Bot(Skill::Green)];

/// The tests play the seeds that tuning uses.
fn assets() -> TrialAssets {
    TrialAssets::load(&RepoStorage, 0).unwrap()
}

#[test]
fn on_every_map_aces_sink_green_captains_and_no_boat_is_stuck_or_aground() {
    let matchups = captain_matchups(SKILLS, 2 * MAPS.len());
    let one_a_map = matchups.chunks(2).map(|sides| sides[sides[0].map % 2]);
    let results = assets().run(one_a_map.collect());
    let series = Series {
        skills: &results,
        boats: &results,
        ..Series::default()
    };
    let report = BalanceReport::of(series, BTreeMap::new());
    assert!(report.ace_beats_green_percent >= 85.0, "{report:?}");
    assert!(
        report.longest_lull_s < 90.0 && report.ended_by_sinking_percent > 60.0,
        "{report:?}"
    );
    assert!(
        report.longest_stuck_s < MAX_STUCK_S && report.aground == 0,
        "{report:?}"
    );
}

#[test]
fn sweep_a_short_series_meets_every_figure_but_those_of_single_boats() {
    let assets = assets();
    let stealth = [Captain::Bot(Skill::Able), Captain::Plain(Skill::Able)];
    let series = Series {
        skills: &assets.run(captain_matchups(SKILLS, 14)),
        boats: &assets.run(mode_matchups(MatchMode::LastAfloat, 36)),
        stealth: &assets.run(captain_matchups(stealth, 56)),
        ace_duels: &assets.run(duel_matchups(Skill::Ace, 336)),
        green_duels: &assets.run(duel_matchups(Skill::Green, 24)),
    };
    let report = BalanceReport::of(series, BTreeMap::new());
    // A boat's share of wins takes hundreds of battles to measure.
    let is_of_a_boat = |name: &String| BOATS.iter().any(|boat| name.starts_with(boat));
    assert!(report.missed.iter().all(is_of_a_boat), "{report:?}");
}

#[test]
fn each_boat_meets_each_other_as_often_from_either_side() {
    let matchups = boat_matchups(200);
    for blue in 0..BOATS.len() {
        for red in 0..BOATS.len() {
            let meetings = matchups
                .iter()
                .filter(|matchup| matchup.teams.map(|team| team.0) == [blue, red]);
            assert_eq!(meetings.count(), if blue == red { 0 } else { 10 });
        }
    }
}

#[test]
fn a_boat_that_always_wins_is_a_missed_figure() {
    let result = |matchup: Matchup| {
        let winner = if matchup.teams[1].0 == 0 {
            Team::Red
        } else {
            Team::Blue
        };
        (
            matchup,
            TrialResult {
                winner: Some(winner),
                ticks: 15_000,
                shot_tick: 2400,
                ..TrialResult::default()
            },
        )
    };
    let results: Vec<_> = boat_matchups(1).into_iter().map(result).collect();
    let series = Series {
        boats: &results,
        ..Series::default()
    };
    assert_eq!(
        BalanceReport::of(series, BTreeMap::new()).missed,
        [
            "ace beats green (%)",
            "stealth beats none (%)",
            "rusher beats green (%)",
            "dabchick wins (%)"
        ]
    );
}

#[test]
fn sweep_each_skill_beats_the_one_below() {
    let assets = assets();
    for [better, worse] in [[Skill::Ace, Skill::Able], [Skill::Able, Skill::Green]] {
        let teams = [better, worse].map(|skill| (0, Captain::Bot(skill)));
        let matchups = (0..MAPS.len()).flat_map(|turn| both_ways(teams, turn));
        let results = assets.run(matchups.collect());
        let wins = wins_percent(&results, |(_, it)| it == Captain::Bot(better));
        assert!(wins > 70.0, "{better:?}: {wins}");
    }
}
