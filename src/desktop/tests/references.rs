//! Compares pictures of the game with the images in `tests/reference/`.
//!
//! Each is posed by an input script or by placing the boats. No bot or autopilot has a say, so tuning
//! one changes no picture. After a change to the look, run with `UPDATE_REFERENCES=1`, and look at
//! each image.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use glam::Vec3;

use super::*;
use crate::app::game::testing::posing;
use crate::base::maths::{bearing_of, direction};
use crate::chat::{Audience, ChatMessage};
use crate::sim::combat::{PLAYER, SubId};
use crate::sim::match_rules::Seat;
use crate::sim::sea::Controls;

/// A run that writes its pictures as `--out` does.
struct Pose {
    name: &'static str,
    folder: PathBuf,
    runner: Runner,
}

impl Pose {
    /// Loads a scene that will play an input script.
    fn new(name: &'static str, scene: &str, script: &str) -> Self {
        let folder = std::env::temp_dir().join(format!("halocline-{name}-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        let input = folder.join("input.txt");
        fs::write(&input, script).unwrap();
        let mut options = Options::parse(["--scene", scene, "--seed", "1"]).unwrap();
        options.input = Some(input);
        options.out = Some(folder.clone());
        let mut runner = loaded(options);
        if let Some(screen) = posing::sea_screen(&mut runner.game) {
            screen.stop_autopilot();
        }
        Self {
            name,
            folder,
            runner,
        }
    }

    /// Plays for `ticks` of the script's time, in which loading does not count.
    fn after(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            wait(&mut self.runner, 1);
            while self.runner.game.is_loading() {
                wait(&mut self.runner, 1);
            }
        }
        self
    }

    /// The software GPU gives the same bits everywhere, so the pictures must be equal. One that is
    /// not stays in the run's folder.
    fn assert_looks_as_before(mut self, screens: &[&str]) {
        self.runner.draw().unwrap();
        self.runner.finish().unwrap();
        for screen in screens {
            let drawn = self.folder.join(format!("{screen}.png"));
            let reference = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(format!("tests/reference/{}-{screen}.png", self.name));
            if std::env::var_os("UPDATE_REFERENCES").is_some() {
                fs::copy(&drawn, &reference).unwrap();
            }
            assert!(
                read_png(&drawn) == read_png(&reference),
                "{} is not {}",
                drawn.display(),
                reference.display()
            );
        }
        fs::remove_dir_all(self.folder).unwrap();
    }
}

/// A PNG's width and height, and its bytes.
fn read_png(path: &Path) -> ((u32, u32), Vec<u8>) {
    let file = BufReader::new(File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    ((info.width, info.height), bytes)
}

#[test]
fn the_arch_looks_as_before() {
    let script = "0 slider 1
        0 +X    # ahead, towards the arch
        40 -X
        260 +A  # a torpedo
        263 -A";
    let pose = Pose::new("arch", "reef", script).after(335);
    pose.assert_looks_as_before(&["left", "right", "bottom"]);
}

#[test]
fn a_blast_and_the_morse_panel_look_as_before() {
    let script = "0 slider 1
        0 pad 0 -1  # dive
        70 +A       # fire at the seabed
        72 -A
        144 +Y      # start a letter
        148 -Y";
    let pose = Pose::new("blast", "reef", script).after(150);
    pose.assert_looks_as_before(&["left", "bottom"]);
}

#[test]
fn a_hit_through_the_periscope_looks_as_before() {
    let script = "0 slider 1
        30 +A        # two torpedoes at the convoy
        32 -A
        60 +A
        62 -A
        230 pad 0 1  # zoom in
        260 pad 0 0
        270 +A       # a third, for its wake
        272 -A";
    let pose = Pose::new("periscope", "periscope-1", script).after(320);
    pose.assert_looks_as_before(&["left"]);
}

#[test]
fn a_room_aboard_looks_as_before() {
    let script = "0 slider 1
        30 +B         # skip the opening
        32 -B
        60 pad 0 1    # walk to the first door
        148 pad 0 0
        160 pad -1 0  # face it
        200 pad 0 0
        210 +A        # open it
        212 -A
        240 pad 0 1   # step into the doorway
        252 pad 0 0";
    let pose = Pose::new("aboard", "salvage-1", script).after(270);
    pose.assert_looks_as_before(&["left", "bottom"]);
}

#[test]
fn the_title_looks_as_before() {
    let mut pose = Pose::new("title", "title", "0 slider 1");
    let battle = &mut posing::sea_screen(&mut pose.runner.game)
        .unwrap()
        .session
        .battle;
    // In front of the arch.
    battle.subs[PLAYER].boat.position = Vec3::new(180.0, -19.0, 268.0);
    pose.after(300).assert_looks_as_before(&["left", "bottom"]);
}

#[test]
fn a_lesson_looks_as_before() {
    let pose = Pose::new("lesson", "morse-school", "0 slider 1").after(36);
    pose.assert_looks_as_before(&["left"]);
}

#[test]
fn a_battle_looks_as_before() {
    // Each boat's metres to the player's right, above and ahead: three allies, then four enemies.
    const PLACES: [[f32; 3]; 8] = [
        [0.0, 0.0, 0.0],
        [-13.0, 0.0, 14.0],
        [-24.0, 3.0, 40.0],
        [30.0, 2.0, -20.0],
        [12.0, 2.0, 24.0],
        [-6.0, 5.0, 48.0],
        [26.0, 4.0, 60.0],
        [10.0, 3.0, 85.0],
    ];
    let mut pose = Pose::new("battle", "battle-reef", "");
    let game = &mut pose.runner.game;
    // Long enough for the opening titles to have gone.
    posing::tick_without_bots(game, 900);

    let session = &mut posing::sea_screen(game).unwrap().session;
    let own = session.battle.subs[PLAYER].boat.clone();
    let ahead = direction(own.bearing_rad, 0.0);
    for (index, [right_m, up_m, ahead_m]) in PLACES.into_iter().enumerate() {
        let sub = &mut session.battle.subs[SubId(index)];
        let offset = ahead.cross(Vec3::Y) * right_m + Vec3::Y * up_m + ahead * ahead_m;
        sub.boat.position = own.position + offset;
        sub.controls.throttle = 0.5;
        if index >= 4 {
            sub.boat.bearing_rad = bearing_of(-offset) + 0.6;
            sub.hull *= index as f32 / 8.0;
        }
    }
    session.battle.subs[PLAYER].controls = Controls {
        throttle: 0.5,
        ping: true,
        ..Controls::default()
    };
    session.bot_message = Some((Seat::ALL[1].sub(), ChatMessage::new(Audience::Team, "E4")));
    posing::tick_without_bots(game, 120);
    pose.assert_looks_as_before(&["left", "bottom"]);
}
