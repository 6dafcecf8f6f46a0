//! The frames of the README's moving picture: a few clips of the autopilot's play.

use std::fs;
use std::path::Path;

use super::scenes::{LONGEST_TICKS, Moment, moments, play, start};
use super::write;
use crate::desktop::Outcome;
use crate::gpu::frame::RenderTarget;

/// `tools/pictures.sh` shows each frame for this long.
const TICKS_PER_FRAME: u32 = 4;

/// Some seconds of play round a moment. It follows that moment when the rules change.
struct Clip {
    scene: &'static str,
    moment: Moment,
    /// When it starts, in ticks after the moment first comes.
    start_ticks: i32,
    frames: u32,
}

const CLIPS: [Clip; 4] = [
    // Shoals under the arch.
    Clip {
        scene: "reef",
        moment: Moment::Second(12),
        start_ticks: -270,
        frames: 30,
    },
    // A torpedo, and a kill.
    Clip {
        scene: "mission-2",
        moment: Moment::BoatSunk,
        start_ticks: -44,
        frames: 36,
    },
    // A tanker breaks in two.
    Clip {
        scene: "periscope-1",
        moment: Moment::ShipSunk,
        start_ticks: 700,
        frames: 34,
    },
    // Along a corridor, and into a cabin.
    Clip {
        scene: "salvage-1",
        moment: Moment::Screen("day"),
        start_ticks: 28,
        frames: 32,
    },
];

/// Writes `trailer/CLIP-FRAME.png`.
pub fn frames(folder: &Path) -> Outcome {
    let folder = folder.join("trailer");
    fs::create_dir_all(&folder)?;
    for (number, clip) in CLIPS.iter().enumerate() {
        clip.film(&folder, number)?;
    }
    Ok(())
}

impl Clip {
    fn film(&self, folder: &Path, number: usize) -> Outcome {
        let first_tick = self.find_moment()?.saturating_add_signed(self.start_ticks);
        let mut runner = start(&format!("--scene {} --seed 1 --set hud=off", self.scene))?;
        play(&mut runner, first_tick)?;
        for frame in 0..self.frames {
            runner.draw()?;
            let top = runner.pica.screenshot(RenderTarget::Left);
            write(folder, &format!("{number}-{frame:03}"), 1, &[top])?;
            play(&mut runner, TICKS_PER_FRAME)?;
        }
        Ok(())
    }

    /// The moment's tick, from a run without fish, which are most of the cost and never affect play.
    fn find_moment(&self) -> Outcome<u32> {
        let mut runner = start(&format!("--scene {} --seed 1 --set fish=0", self.scene))?;
        for tick in 1..=LONGEST_TICKS {
            play(&mut runner, 1)?;
            if moments(&runner.game, tick).contains(&self.moment) {
                return Ok(tick);
            }
        }
        Err(format!("{} never comes to {:?}", self.scene, self.moment).into())
    }
}
