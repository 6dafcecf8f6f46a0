//! The transition between scenes.

use super::*;
use crate::gfx::frame::{Frame, STREAM_BYTES, Target, Upload};
use crate::gfx::splotch::DISSOLVE_TICKS;
use crate::input::Buttons;

fn tap(player: &mut Player, button: Buttons) {
    act(player, Action::Press(button));
    act(player, Action::Release(button));
}

fn eyes(player: &mut Player) -> [Picture; 2] {
    player.draw().unwrap();
    [Target::Left, Target::Right].map(|eye| player.pica.picture(eye))
}

#[test]
fn each_eyes_last_picture_stays_through_the_load_and_then_goes_a_whole_pixel_at_a_time() {
    // The second is never drawn in the old scene, so it has nothing to dissolve.
    let mut players = [(); 2].map(|()| played("--scene salvage-1 --set slider=1", 30));
    let old = eyes(&mut players[0]);
    assert_ne!(old[0], old[1]);
    for player in &mut players {
        tap(player, Buttons::B);
    }
    assert!(players[0].game.is_loading());
    assert_eq!(eyes(&mut players[0]), old);
    for player in &mut players {
        while player.game.is_loading() {
            player.tick(&[]).unwrap();
        }
    }
    let mut left_before = usize::MAX;
    for _ in 0..3 {
        players
            .iter_mut()
            .for_each(|player| wait(player, DISSOLVE_TICKS / 3));
        let [shown, new] = players.each_mut().map(eyes);
        let mut left = 0;
        for eye in 0..2 {
            let [shown, old, new] = [&shown, &old, &new].map(|it| it[eye].rgb.as_chunks::<3>().0);
            assert!((0..shown.len()).all(|at| shown[at] == old[at] || shown[at] == new[at]));
            left += shown
                .iter()
                .zip(new)
                .filter(|(shown, new)| shown != new)
                .count();
        }
        assert!(
            left < left_before && (left > 0) == (left_before > 96_000),
            "{left}"
        );
        left_before = left;
    }
    assert_eq!(left_before, 0);
}

#[test]
fn all_of_a_scene_is_retired_before_any_of_the_next_is_made() {
    let mut player = played("--scene salvage-1", 0);
    let is_retirement =
        |upload: &Upload| matches!(upload, Upload::RetireBuffer(_) | Upload::RetireTexture(_));
    let (mut frame, mut stream) = (Frame::default(), vec![0; STREAM_BYTES / 4]);
    let mut uploads_until_loaded = |player: &mut Player| {
        let mut uploads = Vec::new();
        loop {
            player.game.draw(&mut frame, &mut stream);
            uploads.extend(frame.uploads.iter().map(is_retirement));
            if !player.game.is_loading() {
                return uploads;
            }
            player.tick(&[]).unwrap();
        }
    };
    player.draw().unwrap();
    // From the opening to the first floor, and from there to dusk.
    tap(&mut player, Buttons::B);
    let into_the_floor = uploads_until_loaded(&mut player);
    wait(&mut player, 1);
    act(&mut player, Action::Press(Buttons::X));
    for _ in 0..600 {
        if !player.game.is_loading() {
            wait(&mut player, 1);
        }
    }
    let into_dusk = uploads_until_loaded(&mut player);
    let count =
        |uploads: &[bool], retired: bool| uploads.iter().filter(|&&it| it == retired).count();
    assert!(count(&into_the_floor, false) > 10);
    assert_eq!(count(&into_dusk, true), count(&into_the_floor, false));
    assert!(
        [into_the_floor, into_dusk]
            .iter()
            .all(|uploads| uploads.is_sorted_by(|a, b| a >= b))
    );
}
