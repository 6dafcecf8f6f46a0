//! The quick part of the trials.

use std::collections::BTreeMap;

use super::figures::wins_percent;
use super::*;
use crate::combat::Team;
use crate::content::Checkout;

#[test]
fn on_every_map_aces_sink_green_captains_and_no_boat_is_stuck_or_aground() {
    let grounds = Grounds::load(&Checkout).unwrap();
    let results = grounds.fight(skills_fixtures(4 * MAPS.len()));
    let figures = Figures::of(&results, &results, BTreeMap::new());
    assert!(figures.ace_beats_green_percent >= 85.0, "{figures:?}");
    assert!(
        figures.latest_contact_s < 20.0 && figures.ended_by_sinking_percent > 60.0,
        "{figures:?}"
    );
    assert!(
        figures.longest_stuck_s < 20.0 && figures.aground == 0,
        "{figures:?}"
    );
}

#[test]
fn each_boat_meets_each_other_as_often_from_either_side() {
    let fixtures = boats_fixtures(200);
    for blue in 0..BOATS.len() {
        for red in 0..BOATS.len() {
            let meetings = fixtures
                .iter()
                .filter(|fixture| fixture.teams.map(|team| team.0) == [blue, red]);
            assert_eq!(meetings.count(), if blue == red { 0 } else { 10 });
        }
    }
}

#[test]
fn a_boat_that_always_wins_is_a_missed_figure() {
    let result = |fixture: Fixture| {
        let winner = if fixture.teams[1].0 == 0 {
            Team::Red
        } else {
            Team::Blue
        };
        (
            fixture,
            Bout {
                winner: Some(winner),
                ticks: 15_000,
                ..Bout::default()
            },
        )
    };
    let results: Vec<_> = boats_fixtures(1).into_iter().map(result).collect();
    assert_eq!(
        Figures::of(&[], &results, BTreeMap::new()).missed,
        ["ace beats green (%)", "dabchick wins (%)"]
    );
}

#[test]
fn each_skill_beats_the_one_below() {
    let grounds = Grounds::load(&Checkout).unwrap();
    for [better, worse] in [[Skill::Ace, Skill::Able], [Skill::Able, Skill::Green]] {
        let teams = [better, worse].map(|skill| (0, skill));
        let fixtures = (0..MAPS.len()).flat_map(|turn| both_ways(teams, turn));
        let results = grounds.fight(fixtures.collect());
        let wins = wins_percent(&results, |(_, skill)| skill == better);
        assert!(wins > 70.0, "{better:?}: {wins}");
    }
}
