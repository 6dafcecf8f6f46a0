//! A short run of the trials, and tests of how they are drawn up and judged.

use std::collections::{BTreeMap, BTreeSet};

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
fn each_boat_fights_the_battles_asked_for_evenly_over_its_rivals_the_sides_and_the_maps() {
    for battles in [2, 46, 200] {
        let matchups = boat_matchups(battles);
        for boat in 0..BOATS.len() {
            let spread =
                |counts: Vec<usize>| counts.iter().max().unwrap() - counts.iter().min().unwrap();
            let count =
                |is_so: &dyn Fn(&Matchup) -> bool| matchups.iter().filter(|it| is_so(it)).count();
            let boats = |matchup: &Matchup| matchup.teams.map(|team| team.0);
            assert_eq!(count(&|it| boats(it).contains(&boat)), battles);
            assert_eq!(count(&|it| boats(it)[0] == boat), battles / 2);
            let rivals = (0..BOATS.len()).filter(|&rival| rival != boat);
            let meetings = rivals.map(|rival| count(&|it| boats(it) == [boat, rival]));
            assert!(spread(meetings.collect()) <= 1);
            let on_map = |map| count(&|it| boats(it)[0] == boat && it.map == map);
            assert!(spread((0..MAPS.len()).map(on_map).collect()) <= 1);
        }
    }
}

#[test]
fn the_other_series_take_every_boat_to_every_map() {
    let matchups = mode_matchups(MatchMode::Timed, BOATS.len() * MAPS.len());
    let pairs = BTreeSet::from_iter(matchups.iter().map(|it| (it.teams[0].0, it.map)));
    assert_eq!(pairs.len(), matchups.len());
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
    let results: Vec<_> = boat_matchups(2 * (BOATS.len() - 1))
        .into_iter()
        .map(result)
        .collect();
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
