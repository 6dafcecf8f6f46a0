//! Where the chase camera puts the autopilot's boat, over a whole match.

use super::*;
use crate::app::game::testing::posing::tick_without_fish;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::PLAYER;

#[test]
fn sweep_in_the_cavern_the_boat_is_low_in_the_middle_of_the_picture_three_quarters_of_the_time() {
    let (mut ticks, mut framed) = (0, 0);
    for seed in 1..=3 {
        let options = format!("--scene battle-cavern --seed {seed} --autopilot --set mode=timed");
        let mut runner = played(&options, 0);
        for _ in 0..290 * TICKS_PER_SECOND {
            tick_without_fish(&mut runner.game);
            let screen = runner.game.sea_screen().unwrap();
            let (sub, camera) = (&screen.session.battle.subs[PLAYER], screen.camera(0.0));
            let pixel = camera.project(sub.boat.position - camera.position);
            ticks += u32::from(sub.is_afloat());
            framed +=
                u32::from(sub.is_afloat() && pixel.y >= 160.0 && (pixel.x - 200.0).abs() < 60.0);
        }
    }
    assert!(framed * 4 > ticks * 3, "{framed} of {ticks}");
}
