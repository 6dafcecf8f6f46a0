//! With the HUD off, a player can see what they fire at, and what is fired at them.

use glam::Vec3;

use super::*;
use crate::app::game::testing::posing::{sea_screen, tick_without_bots};
use crate::desktop::testing::shots::{SHOTS, Shot, first_shots};
use crate::gpu::frame::RenderTarget;
use crate::render::distance_m;
use crate::sim::combat::{PLAYER, SubId, Target, Torpedo};
use crate::sim::sea::{Boat, Controls};

const ENEMY: SubId = SubId(4);
const OPEN_WATER: Vec3 = Vec3::new(300.0, -12.0, 300.0);

/// A target that is found at a glance in `make sheets` has at least this many pixels that stand out,
/// and this mean contrast.
const LEAST_PIXELS: usize = 100;
const LEAST_CONTRAST: u32 = 160;

#[test]
fn sweep_the_target_can_be_seen_in_22_of_24_shots_and_the_players_boat_is_never_in_the_way() {
    let shots = first_shots();
    assert_eq!(shots.len(), SHOTS);
    let table: String = shots.iter().map(|shot| format!("\n{shot}")).collect();
    let is_seen = |it: &&Shot| it.target_pixels >= LEAST_PIXELS && it.contrast >= LEAST_CONTRAST;
    assert!(shots.iter().filter(is_seen).count() >= 22, "{table}");
    assert!(shots.iter().all(|shot| shot.own_share < 0.02), "{table}");
}

/// The player in open water, with no fish, and an enemy lying 55 m ahead.
fn face_to_face(options: &str) -> Runner {
    face_to_face_at(OPEN_WATER, &format!("--scene battle-roads {options}"))
}

fn face_to_face_at(own: Vec3, options: &str) -> Runner {
    let usual = "--set hud=off --set fish=0 --set slider=0";
    let mut runner = played(&format!("{usual} {options}"), 0);
    let subs = &mut sea_screen(&mut runner.game).unwrap().session.battle.subs;
    for (id, ahead_m) in [(PLAYER, 0.0), (ENEMY, 55.0)] {
        subs[id].controls = Controls::default();
        subs[id].boat = Boat {
            position: own + Vec3::NEG_Z * ahead_m,
            ..Boat::default()
        };
    }
    tick_without_bots(&mut runner.game, 90);
    runner
}

fn picture(runner: &mut Runner) -> Screenshot {
    runner.draw().unwrap();
    runner.pica.screenshot(RenderTarget::Left)
}

/// How many pixels differ plainly.
fn changed(a: &Screenshot, b: &Screenshot) -> usize {
    let pairs = a.rgb.as_chunks().0.iter().zip(b.rgb.as_chunks().0);
    pairs.filter(|&(&a, &b)| difference(a, b) >= 120).count()
}

#[test]
fn an_enemy_shows_through_the_smoke_of_a_vent() {
    // A smoker stands at 150 east and 165 south, and this is the depth of its smoke.
    let mut runner = face_to_face_at(Vec3::new(150.0, -23.0, 190.0), "--scene battle-vents");
    let with = picture(&mut runner);
    sea_screen(&mut runner.game).unwrap().hide_boat(ENEMY);
    let pixels = changed(&with, &picture(&mut runner));
    assert!(pixels >= LEAST_PIXELS, "{pixels}");
}

#[test]
fn the_blur_spares_an_enemy() {
    let [blurred, sharp] = ["on", "off"].map(|dof| {
        let mut runner = face_to_face(&format!("--set dof={dof}"));
        let with = picture(&mut runner);
        let depths = runner.pica.left_depths();
        sea_screen(&mut runner.game).unwrap().hide_boat(ENEMY);
        picture(&mut runner);
        let pairs = depths.into_iter().zip(runner.pica.left_depths());
        let hull = (0..).zip(pairs).filter(|(_, (with, without))| {
            with != without && distance_m(*with).is_some_and(|metres| metres > 60.0)
        });
        Vec::from_iter(hull.map(|(index, _)| pixel(&with, index % 400, index / 400)))
    });
    assert!(blurred.len() > 100 && blurred == sharp);
}

#[test]
fn a_torpedo_is_plain_head_on_from_afar_and_a_homing_one_looks_different() {
    let mut runner = face_to_face("");
    let [clear, straight, homing] =
        [None, Some(None), Some(Some(Target::Sub(PLAYER)))].map(|shot| {
            let battle = &mut sea_screen(&mut runner.game).unwrap().session.battle;
            let from = OPEN_WATER + Vec3::new(9.0, 0.0, -58.0);
            let heading = (OPEN_WATER - from).normalize();
            battle.torpedoes.clear();
            if let Some(target) = shot {
                let torpedo = Torpedo::launch(ENEMY, &battle.subs[ENEMY], from, heading, target);
                battle.torpedoes.push(torpedo);
            }
            picture(&mut runner)
        });
    let counts = [(&clear, &straight), (&clear, &homing), (&straight, &homing)];
    let counts = counts.map(|(a, b)| changed(a, b));
    assert!(counts.iter().all(|&pixels| pixels > 80), "{counts:?}");
}
