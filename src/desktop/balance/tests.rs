//! A short run of the trials, and tests of how they are drawn up and judged.

use std::collections::BTreeMap;

use super::matchup::both_ways;
use super::report::wins_percent;
use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::bots::Skill;
use crate::sim::combat::Team;
use crate::sim::loadout::BOATS;

fn assert_aces_win_cleanly(matchups: Vec<Matchup>) {
    let assets = TrialAssets::load(&RepoStorage).unwrap();
    let results = assets.run(matchups);
    let report = BalanceReport::of(&results, &results, BTreeMap::new());
    assert!(report.ace_beats_green_percent >= 85.0, "{report:?}");
    assert!(
        report.latest_contact_s < 20.0 && report.ended_by_sinking_percent > 60.0,
        "{report:?}"
    );
    assert!(
        report.longest_stuck_s < 20.0 && report.aground == 0,
        "{report:?}"
    );
}

#[test]
fn on_every_map_aces_sink_green_captains_and_no_boat_is_stuck_or_aground() {
    let matchups = skill_matchups(4 * MAPS.len());
    let one_a_map = matchups.chunks(2).map(|sides| sides[sides[0].map % 2]);
    assert_aces_win_cleanly(one_a_map.collect());
}

#[test]
fn sweep_aces_sink_green_captains_from_either_side_of_every_map() {
    assert_aces_win_cleanly(skill_matchups(4 * MAPS.len()));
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
                ..TrialResult::default()
            },
        )
    };
    let results: Vec<_> = boat_matchups(1).into_iter().map(result).collect();
    assert_eq!(
        BalanceReport::of(&[], &results, BTreeMap::new()).missed,
        ["ace beats green (%)", "dabchick wins (%)"]
    );
}

#[test]
fn sweep_each_skill_beats_the_one_below() {
    let assets = TrialAssets::load(&RepoStorage).unwrap();
    for [better, worse] in [[Skill::Ace, Skill::Able], [Skill::Able, Skill::Green]] {
        let teams = [better, worse].map(|skill| (0, skill));
        let matchups = (0..MAPS.len()).flat_map(|turn| both_ways(teams, turn));
        let results = assets.run(matchups.collect());
        let wins = wins_percent(&results, |(_, skill)| skill == better);
        assert!(wins > 70.0, "{better:?}: {wins}");
    }
}
