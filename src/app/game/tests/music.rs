//! Whole games: which music each scene has, and how it follows play.

use super::posing::{sea_screen, tick_without_bots};
use super::*;
use crate::audio::{Intensity, SoundRenderer};
use crate::base::assets::{RepoStorage, TextFile};
use crate::base::testing::FakeSdCard;
use crate::sim::Tune;
use crate::sim::combat::SubId;
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::validate_mission;

fn game_in(options: &str) -> Game {
    start(&FakeSdCard::default(), options)
}

fn tunes(game: &Game) -> Vec<Tune> {
    game.sound.soundtrack().unwrap().tunes()
}

fn intensity(game: &Game) -> Intensity {
    game.services.mixer.music().unwrap().1
}

#[test]
fn scene_after_scene_plays_its_own_tune_and_the_dsp_refuses_nothing() {
    let mut game = game_in("");
    let mut dsp = SoundRenderer::default();
    let mut battles = Vec::new();
    for (scene, tune) in [
        (Scene::Reef, Tune::Dive),
        (Scene::PATROL, Tune::Chart),
        (Scene::Salvage(1), Tune::Inspection),
        (Scene::Battle("reef"), Tune::Battle),
        (Scene::Battle("reef"), Tune::Battle),
    ] {
        let Game { flow, services, .. } = &mut game;
        flow.change_scene(scene, Vec::new(), services);
        let mut ticks = 0;
        while ticks < 5 {
            game.tick(&[]).unwrap();
            ticks += dsp.render(game.sound()).unwrap().iter().count();
        }
        assert_eq!(game.services.mixer.music().unwrap().0, tune);
        battles.extend(tunes(&game).into_iter().filter(|_| scene.is_battle()));
    }
    assert_ne!(battles[0], battles[1]);
}

#[test]
fn a_battles_music_goes_from_the_hunt_to_the_fight_to_its_peak() {
    // Longer than a bar of any tune for a battle.
    const BAR_TICKS: u32 = 130;
    let mut game = game_in("--scene battle-reef");
    wait(&mut game, BAR_TICKS);
    assert_eq!(intensity(&game), Intensity::Low);
    let battle = &mut sea_screen(&mut game).unwrap().session.battle;
    battle.subs[SubId(4)].boat.position = battle.subs[PLAYER].boat.position + glam::Vec3::Z * 18.0;
    wait(&mut game, BAR_TICKS);
    assert_eq!(intensity(&game), Intensity::High);
    let battle = &mut sea_screen(&mut game).unwrap().session.battle;
    battle.tick = MatchMode::LastAfloat.limit_ticks() - 10 * BAR_TICKS;
    wait(&mut game, BAR_TICKS);
    assert_eq!(intensity(&game), Intensity::Peak);
}

#[test]
fn the_music_does_not_give_away_a_masked_enemy() {
    let beside_an_enemy = |is_masked| {
        let mut game = game_in("--scene battle-reef");
        let battle = &mut sea_screen(&mut game).unwrap().session.battle;
        let at = battle.subs[PLAYER].boat.position + glam::Vec3::Y * 3.0 + glam::Vec3::Z * 25.0;
        let enemy = &mut battle.subs[SubId(4)];
        enemy.boat.position = at;
        enemy.is_masked = is_masked;
        tick_without_bots(&mut game, 30);
        // The first tick of the music is its first bar line.
        wait(&mut game, 1);
        intensity(&game)
    };
    assert_eq!(
        [true, false].map(beside_an_enemy),
        [Intensity::Low, Intensity::High]
    );
}

#[test]
fn a_mission_with_more_tunes_than_a_scene_can_hold_is_refused() {
    let validate = |tunes: &[&str]| {
        let stage =
            |tune| format!("[[stage]]\ntask = 'Go'\nuntil.did = 'ping'\nmusic = '{tune}'\n");
        let stages: String = tunes.iter().map(stage).collect();
        let text = format!("name = 'A'\nmap = 'reef'\nstart = [180, 296, 7]\n{stages}");
        validate_mission(&TextFile::from_text(&text), &RepoStorage, 1..=1).map(drop)
    };
    validate(&["menu", "battle", "stealth", "battle"]).unwrap();
    let said = validate(&["menu", "battle", "stealth", "dive"]).unwrap_err();
    assert!(
        said.to_string().ends_with("at most 3 different tunes"),
        "{said}"
    );
}
