//! The transition between scenes.

use super::*;
use crate::app::input::Buttons;
use crate::gpu::frame::{Frame, RenderTarget, STREAM_BYTES, Upload};
use crate::render::dissolve::DISSOLVE_TICKS;

fn tap(runner: &mut Runner, button: Buttons) {
    act(runner, EventKind::Press(button));
    act(runner, EventKind::Release(button));
}

fn eyes(runner: &mut Runner) -> [Screenshot; 2] {
    runner.draw().unwrap();
    [RenderTarget::Left, RenderTarget::Right].map(|eye| runner.pica.screenshot(eye))
}

#[test]
fn each_eyes_last_picture_stays_through_the_load_and_then_goes_a_whole_pixel_at_a_time() {
    // The second run never draws the old scene, so it has nothing to dissolve.
    let mut runners = [(); 2].map(|()| played("--scene salvage-1 --set slider=1", 30));
    let old = eyes(&mut runners[0]);
    assert_ne!(old[0], old[1]);
    for runner in &mut runners {
        tap(runner, Buttons::B);
    }
    assert!(runners[0].game.is_loading());
    assert_eq!(eyes(&mut runners[0]), old);
    for runner in &mut runners {
        while runner.game.is_loading() {
            runner.tick(&[]).unwrap();
        }
    }
    let mut left_before = usize::MAX;
    for _ in 0..3 {
        runners
            .iter_mut()
            .for_each(|runner| wait(runner, DISSOLVE_TICKS / 3));
        let [shown, new] = runners.each_mut().map(eyes);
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
fn a_picture_that_the_home_menu_may_have_overwritten_is_not_shown_again() {
    for is_captured in [false, true] {
        let mut runner = played("--scene salvage-1 --set slider=1", 30);
        let old = eyes(&mut runner);
        tap(&mut runner, Buttons::B);
        if is_captured {
            assert_eq!(eyes(&mut runner), old);
        }
        runner.game.pause();
        assert!(runner.game.is_loading());
        assert_ne!(eyes(&mut runner)[0], old[0]);
    }
}

#[test]
fn all_of_a_scene_is_retired_before_any_of_the_next_is_made() {
    let mut runner = played("--scene salvage-1", 0);
    let is_retirement =
        |upload: &Upload| matches!(upload, Upload::RetireBuffer(_) | Upload::RetireTexture(_));
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    let mut uploads_until_loaded = |runner: &mut Runner| {
        let mut uploads = Vec::new();
        loop {
            runner.game.draw(&mut frame, &mut stream);
            uploads.extend(frame.uploads.iter().map(is_retirement));
            if !runner.game.is_loading() {
                return uploads;
            }
            runner.tick(&[]).unwrap();
        }
    };
    runner.draw().unwrap();
    // From the opening to the first floor, and from there to dusk.
    tap(&mut runner, Buttons::B);
    let into_the_floor = uploads_until_loaded(&mut runner);
    wait(&mut runner, 1);
    tap(&mut runner, Buttons::X);
    wait(&mut runner, 1);
    act(&mut runner, EventKind::Press(Buttons::X));
    for _ in 0..600 {
        if !runner.game.is_loading() {
            wait(&mut runner, 1);
        }
    }
    let into_dusk = uploads_until_loaded(&mut runner);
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
