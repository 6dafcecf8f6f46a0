//! How bots use their abilities, and how they counter an enemy's.

use super::*;
use crate::sim::combat::{BattleEvent, SubId};
use crate::sim::loadout::BOATS;

const ENEMY: SubId = SubId(1);

#[test]
fn in_a_duel_a_bot_uses_the_ability_of_every_boat() {
    let mut sea = TestBattle::on_map("roads");
    for boat in BOATS {
        sea.begin(boat, START, Bot::new(Skill::Able, 1))
            .add(Team::Red, "limpet", START + Vec3::X * 65.0)
            .add(Team::Blue, "limpet", START + Vec3::Z * 15.0);
        sea.bots
            .extend([2, 3].map(|seed| Bot::new(Skill::Able, seed)));
        let is_used = sea.run_until(90, |battle| battle.subs[PLAYER].ability.is_active());
        assert!(is_used, "{boat}");
    }
}

#[test]
fn a_bot_does_not_mend_a_sound_hull_or_use_an_ability_with_nobody_near() {
    let mut sea = TestBattle::on_map("roads");
    for boat in ["dabchick", "sprat", "garfish", "grebe", "pike", "lamprey"] {
        sea.begin(boat, START, Bot::new(Skill::Ace, 1));
        assert!(!sea.run_until(10, |battle| battle.subs[PLAYER].ability.is_active()));
    }
}

/// How often, in ten tries, a bot that sails east is harmed by an enemy that lies `range_m` ahead,
/// faces it, and uses its ability once.
fn times_harmed(sea: &mut TestBattle, skill: Skill, enemy: &str, range_m: f32) -> usize {
    let is_harmed = |&seed: &u64| {
        let mut bot = Bot::new(skill, seed);
        bot.order = Order::Race(START + Vec3::X * 300.0);
        let offset = Vec3::new(range_m, 0.0, seed as f32 * 0.2);
        sea.begin("dabchick", START, bot)
            .add(Team::Red, enemy, START + offset);
        sea.battle.subs[PLAYER].reload_ticks = [u16::MAX; 2];
        sea.run_until(12, |battle| {
            battle.subs[ENEMY].controls.ability = battle.tick == 30;
            let is_hit = |event: &BattleEvent| matches!(event, BattleEvent::Hit { .. });
            battle.events.iter().any(is_hit)
        })
    };
    (0..10).filter(is_harmed).count()
}

#[test]
fn an_ace_avoids_the_rams_and_mines_that_catch_a_green_captain() {
    let mut sea = TestBattle::on_map("roads");
    for (enemy, range_m) in [("garfish", 55.0), ("nautilus", 85.0)] {
        let [ace, green] =
            [Skill::Ace, Skill::Green].map(|skill| times_harmed(&mut sea, skill, enemy, range_m));
        assert!(ace <= 2 && green >= 5, "{enemy}: {ace}, {green}");
    }
}

#[test]
fn an_ace_pings_at_a_decoy_and_a_green_captain_does_not() {
    let mut sea = TestBattle::on_map("roads");
    let pings = [Skill::Ace, Skill::Green].map(|skill| {
        sea.begin("dabchick", START, Bot::new(skill, 1)).add(
            Team::Red,
            "cuttle",
            START + Vec3::X * 65.0,
        );
        sea.run_until(5, |battle| {
            battle.subs[ENEMY].controls.ability = true;
            battle.events.contains(&BattleEvent::Ping(PLAYER))
        })
    });
    assert_eq!(pings, [true, false]);
}
